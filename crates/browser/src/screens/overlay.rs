//! The browser source, with the page's boards. The program serves it, and assets/overlay gives it its look.

use maud::{Markup, html};
use visavis_i18n::{Words, clock_text};
use visavis_rules::Kind;
use visavis_session::Speaker;
use visavis_view::{
    Scene,
    broadcast::{Act, Area, Areas, Bar, Broadcast, Card, Position, QueueNotice, Shape, StreamLine, Votes},
};

use super::{board, dice, show, widgets};

/// The streamer's settings that the broadcast does not hold.
#[derive(Clone, Copy)]
pub struct OverlayOptions {
    pub shape: Shape,
    pub numbers_stones: bool,
    pub animates: bool,
}

/// Each part carries its place in the whole, which a source for that part alone leaves aside.
pub fn draw_overlay(broadcast: &Broadcast, options: OverlayOptions, words: Words) -> String {
    let areas = broadcast.areas(options.shape);
    let [width, height] = options.shape.size();
    let has_caption =
        broadcast.position.is_some() || broadcast.queue.is_some() || broadcast.has_header() || broadcast.has_webcam;
    let html = html! {
        main #stream .analysis[broadcast.is_analysis].still[!options.animates] data-look=(broadcast.look) lang=(words.language())
            style={ "--width:" (width) ";--height:" (height) } {
            @if let Some(area) = areas.header { (header(broadcast, area)) }
            @if let Some(area) = areas.webcam { #webcam .part style=(place(area)) {} }
            @if let Some(position) = &broadcast.position {
                @let kind = position.game.variant().kind();
                #stage .part.stage style=(place(areas.board)) {
                    @if let Act::Meeting(meeting, _) = &broadcast.act { (show::meeting(meeting, kind)) }
                    (stage(position, broadcast.votes.as_ref(), options.numbers_stones, words))
                    @if let Some(shares) = &broadcast.bar { (bar(shares, &areas)) }
                }
                @for ((card, area), id) in broadcast.cards.iter().zip(areas.cards).zip(["far", "near"]) {
                    @if let Some(card) = card { (player(id, card, kind, area)) }
                }
            }
            @if has_caption { (caption(broadcast, areas.caption)) }
            @if let Some(notice) = &broadcast.queue { (queue(notice, &areas)) }
            @if let Some(lines) = &broadcast.chat {
                #chat .part.panel.crowded[areas.chat.is_none()] style=[areas.chat.map(place)] {
                    div { @for line in lines { (chat_line(line)) } }
                }
            }
        }
    };
    html.into_string()
}

fn place([left, top, width, height]: Area) -> String {
    format!("--x:{left};--y:{top};--w:{width};--h:{height}")
}

/// About how wide a text is, in ems. The styles make a long one smaller by it.
fn ems(text: &str) -> f32 {
    let hundredths = |letter: char| match letter {
        'W' | 'M' | 'w' | 'm' | '\u{2e80}'.. => 105,
        _ if letter.is_uppercase() => 78,
        _ => 63,
    };
    text.chars().map(hundredths).sum::<u32>().max(100) as f32 / 100.0
}

fn header(broadcast: &Broadcast, area: Area) -> Markup {
    html! {
        #header .part.panel style={ (place(area)) ";--ems:" (ems(&broadcast.title)) } {
            @if let Some(number) = broadcast.logo { img #logo src={ "logo?" (number) } alt=""; }
            @if !broadcast.title.is_empty() { h2 { (broadcast.title) } }
        }
    }
}

fn stage(position: &Position, votes: Option<&Votes>, numbers_stones: bool, words: Words) -> Markup {
    match position.scene() {
        Scene::Board(scene) => {
            let signs = votes.map(|votes| vote_marks(votes, scene.board.size()));
            let marks = board::Marks {
                drawn: &position.marks,
                counted: &position.counted,
                numbers_stones,
                signs,
                ..Default::default()
            };
            board::still(&scene, &marks)
        }
        Scene::Dice(scene) => dice::draw(words, &scene, &position.moves, None),
    }
}

/// Each grows with its share. They are in the board's order, so that none starts anew when another overtakes it.
fn vote_marks(votes: &Votes, size: u8) -> Markup {
    let Some(&(leader, most)) = votes.moves.first() else { return html! {} };
    let mut marks: Vec<_> = votes.moves.iter().filter_map(|&(mv, count)| Some((mv.point()?, count))).collect();
    marks.sort_by_key(|(point, _)| (point.row, point.column));
    // A board of few cells would get huge ones.
    let scale = (f32::from(size) / 6.0).min(1.0);
    html! {
        @for (point, count) in marks {
            g.vote.leading[leader.point() == Some(point)] id={ "vote-" (point.column) "-" (point.row) }
                transform={ "translate(" (point.column) ".5 " (point.row) ".5) scale(" (scale) ")" } {
                circle r=(0.27 + 0.2 * (count as f32 / most.max(1) as f32).sqrt()) {}
                text transform="scale(.01)" { @if count < 1000 { (count) } @else { (count / 1000) "k" } }
            }
        }
    }
}

fn bar(Bar { black, labels }: &Bar, areas: &Areas) -> Markup {
    let [left, _, width, _] = areas.bar;
    html! {
        #chance style={ "--left:" (left.saturating_sub(areas.board[0])) ";--thickness:" (width) ";--black:" (black) } {
            @for label in labels.iter().rev() { span { (label) } }
        }
    }
}

fn player(id: &str, card: &Card, kind: Kind, area: Area) -> Markup {
    html! {
        .part.panel.player.to-move[card.to_move].won[card.has_won].low[card.clock.is_some_and(|clock| clock.is_low())] id=(id) style=(place(area)) {
            (board::token(kind, card.color))
            div {
                @if let Some(emote) = &card.emote { (show::emote(emote)) }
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

fn caption(broadcast: &Broadcast, area: Area) -> Markup {
    html! {
        #caption .part.panel.result[broadcast.is_result()] style=(place(area)) {
            @if matches!(broadcast.act, Act::Result { celebration: Some(_) }) { (show::confetti()) }
            h1 #headline style={ "--ems:" (ems(&broadcast.headline)) } { (broadcast.headline) }
            p #details style={ "--ems:" (ems(&broadcast.details)) } { (broadcast.details) }
        }
    }
}

fn queue(notice: &QueueNotice, areas: &Areas) -> Markup {
    let (qr, [_, text_top, text_width, text_height]) = (areas.qr.unwrap_or_default(), areas.queue_text);
    html! {
        #queue .part.panel.crowded[areas.queue.is_none()].narrow[areas.qr.is_some() && text_top > qr[1]]
            style={ (place(areas.queue.unwrap_or_default())) ";--qr:" (qr[2]) ";--text-width:" (text_width) ";--text-height:" (text_height) } {
            @if let Some(link) = &notice.link { (widgets::qr(link, &notice.heading)) }
            div { h2 { (notice.heading) } @for line in &notice.lines { p { (line) } } }
        }
    }
}

/// The streamer's name stands on a color, which no viewer can type.
fn chat_line(StreamLine { speaker, name, text }: &StreamLine) -> Markup {
    let class = match speaker {
        Speaker::Me => "mine",
        Speaker::Opponent => "theirs",
        Speaker::Spectator => "watching",
    };
    html! { p { b.speaker.(class) { bdi { (name) } } " " bdi { (text) } } }
}
