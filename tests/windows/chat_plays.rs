//! Playing a channel's chat in the window.

use crate::{Person, twitch::Twitch, window::wait_for};

#[test]
fn the_chat_is_chosen_at_home_and_its_votes_show_until_one_is_played() {
    let twitch = Twitch::start();
    let settings = format!("chat_server = '{}'\nstreamer_mode = true", twitch.address());
    let mut ada = Person::with_settings("--name Ada --stream", &settings);
    ada.display.xdotool("search --name Stream windowmove 1280 0");
    ada.display.shoot("chat-home");
    ada.display.click("home-chat game-reversi setup-start");
    ada.read("Type your Twitch channel");
    ada.display.click("chat-channel-field");
    ada.display.paste("#Ada");
    ada.display.click("vote-10 setup-more first-me");
    ada.display.shoot("chat-setup");
    ada.display.click("setup-start");
    let mut chat = twitch.admit();
    ada.read("Reading the chat of ada");
    ada.expect("position");
    ada.click_point("f5");
    ada.expect("votes");
    for viewer in 0..14 {
        chat.say(&format!("viewer{viewer}"), ["d6", "f6", "d6", "f4", "f6", "d6", "rude words"][viewer % 7]);
    }
    assert!(!ada.read("d6 (6) · f6 (4) · f4 (2)").contains("rude"));
    ada.display.shoot("chat-votes");
    assert_eq!(ada.expect("position")["board"][5], "...o....");
    ada.await_gone("notice-votes");
    drop((chat, twitch));
    ada.read("The chat cannot be reached");
    let settings = || std::fs::read_to_string(ada.data.path().join("settings.toml")).unwrap();
    wait_for("the channel to be saved", || settings().contains("chat_channel = \"ada\"").then_some(()));
}
