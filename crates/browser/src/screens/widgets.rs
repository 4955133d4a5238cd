//! Buttons, fields and the other parts that all screens share.

use std::fmt::Write;

use maud::{Markup, Render, html};
use visavis_table::Setup;
use visavis_view::{Control, Emphasis, Patch, Persona, Qr, game::GameControl, portrait};

use super::{Ui, board};
use crate::action::{Action, Dialog, to_text};

/// Paths on a square of 24.
pub(crate) mod icon {
    pub(crate) const BACK: &str = "M20 12H5M11 5l-7 7 7 7";
    pub(crate) const BIN: &str = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5";
    pub(crate) const BOOK: &str = "M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2v13";
    pub(crate) const BULB: &str = "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4";
    pub(crate) const CHAT: &str = "M4 5h16v11H10l-6 4zM8 9h8M8 12h5";
    pub(crate) const CLOSE: &str = "M6 6l12 12M18 6L6 18";
    pub(crate) const CROWD: &str = "M3 4h13v9H8l-5 3zM19 9h2v11l-4-3h-7v-1";
    pub(crate) const DOWNLOAD: &str = "M12 4v11M7 11l5 5 5-5M5 20h14";
    pub(crate) const EYE: &str = "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0";
    pub(crate) const FIRST: &str = "M6 5v14M18 5l-7 7 7 7";
    pub(crate) const LAST: &str = "M18 5v14M6 5l7 7-7 7";
    pub(crate) const MENU: &str = "M4 7h16M4 12h16M4 17h16";
    pub(crate) const NEXT: &str = "M9 5l7 7-7 7";
    pub(crate) const PREVIOUS: &str = "M15 5l-7 7 7 7";
    pub(crate) const SEND: &str = "M12 20V5M5 11l7-7 7 7";
    pub(crate) const SLIDERS: &str =
        "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0";
}

pub(crate) struct Button {
    id: String,
    label: String,
    /// None for a form's own button.
    action: Option<Action>,
    class: &'static str,
    icon: Option<&'static str>,
    is_enabled: bool,
    is_pressed: Option<bool>,
    /// The id of what it shows and hides, and whether that is shown.
    opens: Option<(&'static str, bool)>,
    /// How many things wait behind it.
    count: usize,
}

impl Button {
    pub(crate) fn labeled(id: impl Into<String>, label: String, action: impl Into<Action>) -> Self {
        let action = Some(action.into());
        Self {
            id: id.into(),
            label,
            action,
            class: "button",
            icon: None,
            is_enabled: true,
            is_pressed: None,
            opens: None,
            count: 0,
        }
    }

    pub(super) fn row<'a>(controls: impl IntoIterator<Item = &'a GameControl>) -> Markup {
        html! { .row { @for control in controls { (Self::from(control)) } } }
    }

    pub(super) fn primary(self) -> Self {
        Self { class: "button primary", ..self }
    }

    pub(super) fn quiet(self) -> Self {
        Self { class: "button quiet", ..self }
    }

    /// Shown in place of its label.
    pub(crate) fn icon(self, icon: &'static str) -> Self {
        Self { class: "button symbol", icon: Some(icon), ..self }
    }

    /// For a symbol behind which something waits.
    pub(super) fn marked(self, is_marked: bool) -> Self {
        if is_marked { Self { class: "button symbol primary", ..self } } else { self }
    }

    pub(super) fn counting(self, count: usize) -> Self {
        Self { count, ..self }
    }

    pub(super) fn opening(self, id: &'static str, is_open: bool) -> Self {
        Self { opens: Some((id, is_open)), ..self }
    }

    pub(super) fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub(crate) fn pressed(self, is_pressed: bool) -> Self {
        Self { is_pressed: Some(is_pressed), ..self }
    }

    pub(super) fn with_id(self, id: String) -> Self {
        Self { id, ..self }
    }
}

impl<A: Clone + Into<Action>> From<&Control<A>> for Button {
    fn from(control: &Control<A>) -> Self {
        let button =
            Self::labeled(&control.id, control.label.clone(), control.action.clone()).enabled(control.is_enabled);
        match control.emphasis {
            Emphasis::Primary => button.primary(),
            Emphasis::Plain => button,
            Emphasis::Quiet => button.quiet(),
            Emphasis::Choice(is_chosen) => button.pressed(is_chosen),
        }
    }
}

impl Render for Button {
    fn render(&self) -> Markup {
        let label = self.icon.map(|_| &self.label);
        html! {
            button id=(self.id) class=(self.class) type=(if self.action.is_some() { "button" } else { "submit" })
                data-act=[self.action.as_ref().map(to_text)] disabled[!self.is_enabled] aria-pressed=[self.is_pressed]
                aria-controls=[self.opens.map(|(id, _)| id)] aria-expanded=[self.opens.map(|(_, is_open)| is_open)]
                aria-label=[label] title=[label] {
                @if let Some(path) = self.icon {
                    svg viewBox="0 0 24 24" aria-hidden="true" { path d=(path) {} }
                } @else {
                    (self.label)
                }
                @if self.count > 0 { span.badge { (self.count.min(99)) } }
            }
        }
    }
}

impl Ui<'_> {
    /// A message without arguments.
    pub(super) fn text(&self, id: &str) -> String {
        self.words.get(id)
    }

    /// Labeled by the message of its id.
    pub(super) fn button(&self, id: &str, action: impl Into<Action>) -> Button {
        Button::labeled(id, self.text(id), action)
    }

    /// Sends its form.
    pub(super) fn submit(&self, id: &str) -> Button {
        Button { action: None, ..self.button(id, Action::Close).primary() }
    }

    /// The top of a screen, with the way back if there is one.
    pub(super) fn bar(&self, back: Option<Button>, title: Markup, tools: Markup) -> Markup {
        html! {
            header #bar .bar {
                @if let Some(back) = back { (back.icon(icon::BACK)) }
                .title { (title) }
                (tools)
                (self.button("settings", Dialog::Settings).icon(icon::SLIDERS))
            }
        }
    }

    /// Only once: in a dialog if one is open.
    pub(super) fn remark(&self, is_in_dialog: bool) -> Markup {
        let is_here = is_in_dialog == self.state.dialog.is_some();
        html! {
            @if let (Some(remark), true) = (self.state.game.remarks.get(), is_here) {
                #remark .notice.remark.warning[remark.until.is_none() || self.state.situation.view.is_none()] {
                    p { (remark.text) }
                    @if self.state.may_watch_instead { (self.button("join-watch", Action::WatchInstead).with_id("watch-instead".to_owned())) }
                    (Button::labeled("dismiss", self.text("close"), Action::Dismiss).icon(icon::CLOSE))
                }
            }
        }
    }

    pub(super) fn storage_warning(&self) -> Markup {
        html! { @if !self.has_storage { p #no-storage .notice.warning { (self.text("page-no-storage")) } } }
    }

    /// For a guest, whose seat is lost with the browser's key. `offer` leads to an account.
    pub(super) fn forgetting_warning(&self, offer: Button) -> Markup {
        html! {
            @if !self.settings.has_account && !self.is_storage_kept {
                #may-forget .notice.slim { p.hint { (self.text("page-may-forget")) } (offer.with_id("get-account".to_owned())) }
            }
        }
    }

    pub(super) fn name_field(&self, value: &str) -> Markup {
        html! {
            label.field {
                (self.text("name-field"))
                input #name name="name" value=(value) autocomplete="username" autocapitalize="words" spellcheck="false";
            }
        }
    }

    pub(super) fn password_field(&self, name: &str, label: String, autocomplete: &str) -> Markup {
        html! { label.field id={ "field-" (name) } { (label) input id=(name) name=(name) type="password" autocomplete=(autocomplete); } }
    }

    pub(super) fn chat_form(&self, action: impl Into<Action>) -> Markup {
        let prompt = self.text("chat-field");
        html! {
            form #chat-form .entry data-act=(to_text(&action.into())) {
                input #chat-field name="text" placeholder=(prompt) aria-label=(prompt) autocomplete="off"
                    data-sent=(self.state.game.lines_sent());
                (self.submit("page-send").icon(icon::SEND))
            }
        }
    }

    /// A game's picture and name.
    pub(super) fn game_card(&self, setup: &Setup, details: &str) -> Markup {
        let kind = setup.variant.kind();
        html! {
            #terms .terms {
                @if let Some(picture) = portrait(kind) { (board::picture(self.words, &picture)) }
                div { h2 { (self.words.game_name(kind)) } p.hint { (details) } }
            }
        }
    }
}

/// A row of buttons of which one is chosen.
pub(super) fn choices(caption: String, buttons: impl IntoIterator<Item = Button>) -> Markup {
    html! { fieldset.choices { legend { (caption) } div { @for button in buttons { (button) } } } }
}

pub(crate) fn face(persona: Persona) -> Markup {
    html! {
        svg.face viewBox="0 0 100 100" aria-hidden="true" {
            @for patch in persona.face() {
                @match patch {
                    Patch::Oval([x, y, width, height], color) => ellipse cx=(x) cy=(y) rx=(width) ry=(height) fill=(format!("#{color:06x}")) {},
                    Patch::Triangle(corners, color) => polygon points={ @for part in corners { (part) " " } } fill=(format!("#{color:06x}")) {},
                }
            }
        }
    }
}

pub(super) fn qr(link: &str, label: &str) -> Markup {
    let Some(qr) = Qr::new(link) else { return html! {} };
    let mut path = String::new();
    for [column, row] in qr.dark {
        let _ = write!(path, "M{column} {row}h1v1h-1z");
    }
    html! { svg.qr viewBox={ "0 0 " (qr.side) " " (qr.side) } role="img" aria-label=(label) { path d=(path) {} } }
}
