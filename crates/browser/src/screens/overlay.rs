//! The browser source, with the page's boards. The program serves it, and assets/overlay gives it its look.

use maud::{Markup, html};
use visavis_i18n::{Words, clock_text};
use visavis_rules::Kind;
use visavis_view::{
    Scene,
    broadcast::{Area, Broadcast, Card, Position, QueueNotice, Shape},
};

use super::{board, dice, widgets};

/// Each part carries its place in the whole, which a source for that part alone leaves aside.
pub fn draw_overlay(broadcast: &Broadcast, shape: Shape, numbers_stones: bool, words: Words) -> String {
    let areas = broadcast.areas(shape);
    let [width, height] = shape.size();
    let html = html! {
        main #stream .analysis[broadcast.is_analysis] lang=(words.language()) style={ "--width:" (width) ";--height:" (height) } {
            @if let Some(position) = &broadcast.position {
                #stage .part.stage style=(place(areas.board)) { (stage(position, numbers_stones, words)) }
                @for ((card, area), id) in broadcast.cards.iter().zip(areas.cards).zip(["far", "near"]) {
                    @if let Some(card) = card { (player(id, card, position.game.variant().kind(), area)) }
                }
            }
            @if broadcast.position.is_some() || broadcast.queue.is_some() {
                #caption .part.panel style=(place(areas.caption)) {
                    h1 { (broadcast.headline) }
                    p { (broadcast.details) }
                    @if let Some(bar) = &broadcast.bar { #chance style={ "--chance:" ((bar.black * 100.0) as u8) "%" } {} }
                }
            }
            @if let Some((notice, area)) = broadcast.queue.as_ref().zip(areas.queue) { (queue(notice, area, areas.qr)) }
            @if let Some(lines) = &broadcast.chat {
                #chat .part.panel.crowded[areas.chat.is_none()] style=[areas.chat.map(place)] {
                    @for line in lines { p { b.speaker { bdi { (line.name) } } " " bdi { (line.text) } } }
                }
            }
        }
    };
    html.into_string()
}

fn place([left, top, width, height]: Area) -> String {
    format!("--x:{left};--y:{top};--w:{width};--h:{height}")
}

fn stage(position: &Position, numbers_stones: bool, words: Words) -> Markup {
    match position.scene() {
        Scene::Board(scene) => {
            board::still(&scene, &board::Marks { drawn: &position.marks, numbers_stones, ..Default::default() })
        }
        Scene::Dice(scene) => dice::draw(words, &scene, &position.moves, None),
    }
}

fn player(id: &str, card: &Card, kind: Kind, area: Area) -> Markup {
    html! {
        .part.panel.player.to-move[card.to_move].low[card.clock.is_some_and(|clock| clock.is_low())] id=(id) style=(place(area)) {
            (board::token(kind, card.color))
            div {
                h2 { (card.name) }
                p {
                    @if let Some(score) = &card.score { b.score { (score) } " " }
                    @if let Some(series) = &card.series { span.series { (series) } }
                }
            }
            @if let Some(clock) = card.clock { span.clock { (clock_text(clock.left)) } }
        }
    }
}

fn queue(notice: &QueueNotice, area @ [.., width, height]: Area, qr: Option<Area>) -> Markup {
    html! {
        #queue .part.panel.narrow[width < height] style={ (place(area)) ";--qr:" (qr.map_or(0, |[_, _, side, _]| side)) } {
            @if let Some(link) = &notice.link { (widgets::qr(link, &notice.heading)) }
            div { h2 { (notice.heading) } @for line in &notice.lines { p { (line) } } }
        }
    }
}
