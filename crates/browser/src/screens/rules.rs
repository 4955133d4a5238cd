//! The illustrated rules of every game.

use maud::{Markup, html};
use visavis_rules::{Kind, Options, Variant};
use visavis_view::illustrations;

use super::{Ui, board, widgets::Button};
use crate::action::Dialog;

pub(super) fn draw(ui: &Ui<'_>, variant: Variant) -> Markup {
    let kind = variant.kind();
    html! {
        #rules-tabs .row {
            @for other in Kind::ALL.iter().copied() {
                @let dialog = Dialog::Rules(Variant::new(other, Options::default()).unwrap_or(variant));
                (Button::labeled(format!("rules-of-{other}"), ui.words.game_name(other), dialog).pressed(other == kind))
            }
        }
        .figures id={ "figures-" (kind) } {
            @for (picture, number) in illustrations(kind).iter().zip(1..) {
                figure {
                    @if let Some(picture) = picture { (board::picture(ui.words, picture)) }
                    figcaption.hint { (ui.words.get(&format!("rules-{kind}-{number}"))) }
                }
            }
        }
        @for (title, text) in ui.words.rules(variant) { h3 { (title) } p { (text) } }
    }
}
