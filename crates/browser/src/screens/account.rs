//! The player's own name and account.

use maud::{Markup, html};
use visavis_i18n::t;
use visavis_protocol::{Member, ToLobby};
use visavis_table::Password;

use super::{Ui, widgets::Button};
use crate::action::{AccountForm, Action, Dialog, LobbyInput, to_text};

/// With the form that this player is likeliest to want.
pub(crate) fn dialog(me: &Member) -> Dialog {
    Dialog::Account(match (me.registered, &me.wanted) {
        (true, _) => AccountForm::ChangePassword,
        (false, Some(_)) => AccountForm::LogIn,
        (false, None) => AccountForm::Register,
    })
}

pub(super) fn own(ui: &Ui<'_>, me: &Member, form: AccountForm) -> Markup {
    let (explanation, action) = match form {
        AccountForm::Rename => (ui.text("account-rename-hint"), "account-rename"),
        AccountForm::Register => {
            (t!(ui.words, "account-register-hint", shortest = Password::SHORTEST), "account-register")
        }
        AccountForm::LogIn => (ui.text("account-log-in-hint"), "account-log-in"),
        AccountForm::ChangePassword => (ui.text("account-change-hint"), "account-change"),
    };
    let tabs = [
        ("account-register", AccountForm::Register),
        ("account-log-in", AccountForm::LogIn),
        ("account-rename", AccountForm::Rename),
    ];
    html! {
        @if me.registered {
            p #ratings { @for (game, rating) in &me.ratings { span.rating { (ui.words.game_name(*game)) " " (rating) } " " } }
            p.hint { (ui.text("account-provisional")) }
        } @else {
            #account-tabs .row { @for (id, tab) in tabs { (ui.button(id, Dialog::Account(tab)).pressed(tab == form)) } }
        }
        form #account-form .column data-act=(to_text(&Action::from(LobbyInput::Account(form)))) {
            p { (explanation) }
            @if form != AccountForm::ChangePassword { (ui.name_field(me.wanted.as_ref().unwrap_or(&me.name).as_str())) }
            @if matches!(form, AccountForm::LogIn | AccountForm::ChangePassword) {
                (ui.password_field("password", ui.text("password-field"), "current-password"))
            }
            @if matches!(form, AccountForm::Register | AccountForm::ChangePassword) {
                (ui.password_field("new", ui.text("new-password-field"), "new-password"))
                (ui.password_field("repeat", ui.text("repeat-password-field"), "new-password"))
            }
            (ui.submit(action).with_id("account-submit".to_owned()).enabled(!ui.state.lobby.awaits_answer()))
        }
        @if me.registered { (ui.button("account-log-out", ToLobby::LogOut).quiet()) }
        @if !me.blocked.is_empty() {
            p.hint { (ui.text("account-blocked")) }
            .row { @for (index, name) in me.blocked.iter().enumerate() { (Button::labeled(format!("unblock-{index}"), name.to_string(), ToLobby::Unblock(name.clone()))) } }
        }
    }
}
