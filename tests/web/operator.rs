//! The operator's page.

use crate::{
    Club, RELAY,
    browser::{Browser, DESKTOP},
};

#[test]
fn enter_and_a_reload_order_nothing_and_what_cannot_be_undone_asks_first() {
    let Some(club) = Club::new(&format!("{RELAY} --admin 127.0.0.1:9000")) else { return };
    let mut sam = club.adas.play("Sam", "lobby --relay 11.0.0.2");
    sam.expect("lobby");
    sam.type_line("register\nopen sesame");
    sam.expect("done");
    let orders = || club.server.run("grep deed= log || true");
    let type_into = |page: &mut Browser, selector: &str, text: &str| {
        page.press_on(selector);
        page.call("Input.insertText", serde_json::json!({ "text": text }));
        page.key("Enter");
    };
    let mut page = Browser::start(&club.server, DESKTOP, "");
    crate::wait_for("the page", || club.server.run("cat log").contains("listening admin").then_some(()));
    page.go("http://127.0.0.1:9000");
    type_into(&mut page, "[type=password]", club.server.run("cat relay/admin.token").trim());

    // If Enter had sent the form, there would be no button to press, or no name in it.
    type_into(&mut page, "header [name=name]", "Sam");
    page.press_on("[action='/ban'] .grave");
    page.read(".question", "Ban Sam for good?");
    page.press_on("[formaction='/']");
    type_into(&mut page, "header [name=name]", "Sam");
    page.press_on("[formaction='/reset-password']");
    page.press_on("[name=sure]");
    let said = page.read(".said", "reset the password of Sam to ");
    page.evaluate("document.querySelector('.said').remove()");
    page.reload();
    assert_eq!(page.read(".said", "reset the password of Sam to "), said);

    type_into(&mut page, "[name=text]", "Closing");
    crate::wait_for("the announcement", || orders().contains("Closing").then_some(()));
    assert_eq!(orders().lines().count(), 2, "{}", orders());
}
