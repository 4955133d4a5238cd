//! The stream window and streamer mode.

use crate::{
    Person,
    support::{Program, expect_same_position},
    window::wait_for,
};

/// Where the stream window is put, beside the main one.
const BESIDE: f32 = 1280.0;

#[test]
fn the_stream_window_shows_the_board_on_the_key_color_and_no_controls() {
    let settings = "stream_keyed = true\nstream_chat = true\nopponent_alias = 'Guest'";
    let mut ada = Person::with_settings("host gomoku --first me --clock 5+3 --name Ada --stream", settings);
    ada.display.xdotool(&format!("search --name Stream windowmove {BESIDE} 0"));
    let meis = tempfile::tempdir().unwrap();
    let mut mei = Program::text(meis.path(), &format!("join {} --name Mei", ada.expect("invite")["invite"]));
    expect_same_position(&mut ada.program, &mut mei);
    ada.click_point("a15");
    expect_same_position(&mut ada.program, &mut mei);
    mei.type_line("o1\nsay Good luck");

    for (layout, size) in
        [("", [1280.0, 720.0]), ("layout-square", [800.0, 800.0]), ("layout-vertical", [540.0, 960.0])]
    {
        if !layout.is_empty() {
            ada.display.click(&format!("settings settings-streaming {layout} back"));
        }
        wait_for(&format!("both stones on magenta, {layout}"), || {
            ada.display.probe("stream:frame").filter(|frame| frame[2..] == size)?;
            let [left, top, side, _] = ada.display.probe("stream:cells")?;
            let at = |cell: f32| {
                ada.display.pixel((BESIDE + left + (cell + 0.76) * side / 15.0, top + (cell + 0.26) * side / 15.0))
            };
            let corners = [(2.0, 2.0), (size[0] - 2.0, size[1] - 2.0)].map(|(x, y)| ada.display.pixel((BESIDE + x, y)));
            let ([black, wood, white], is_keyed) = ([0.0, 7.0, 14.0].map(at), corners == [[255, 0, 255]; 2]);
            (is_keyed
                && black.iter().all(|part| *part < 62)
                && white.iter().all(|part| *part > 190)
                && wood[0] > wood[2] + 60)
                .then_some(())
        });
        let shown = wait_for("the chat", || {
            Some(ada.display.read_probe("-stream")).filter(|shown| shown.contains("GuestGood luck"))
        });
        let controls =
            shown.lines().filter(|line| !["frame ", "cells ", "text "].iter().any(|kind| line.starts_with(kind)));
        assert_eq!(controls.collect::<Vec<_>>(), [""; 0]);
        assert!(
            shown.contains("text Ada")
                && !shown.contains("Series")
                && !shown.contains("Mei")
                && !shown.contains("Resign")
        );
    }
    assert!(!ada.read("Good luck").contains("Mei"));
    let saved = std::fs::read_to_string(ada.data.path().join("settings.toml")).unwrap();
    assert!(saved.contains("stream_layout = \"vertical\"") && !saved.contains("stream_window"), "{saved}");
    ada.display.click("settings settings-streaming stream-window back");
    ada.click_point("h8");
    assert_eq!(ada.expect("position")["your_turn"], true);
    assert_eq!(ada.expect("position")["your_turn"], false);
}

#[test]
fn a_held_line_is_struck_by_a_click_and_the_next_comes_by_itself() {
    let mut ada = Person::with_settings("host --name Ada --stream", "stream_chat = true\nstreamer_mode = true");
    ada.display.xdotool(&format!("search --name Stream windowmove {BESIDE} 0"));
    let meis = tempfile::tempdir().unwrap();
    let mut mei = Program::text(meis.path(), &format!("join {} --name Mei", ada.expect("invite")["invite"]));
    expect_same_position(&mut ada.program, &mut mei);
    mei.type_line("say Something rude, and so long that it takes more than one line of the panel");
    ada.display.click("chat-strike");
    ada.await_gone("chat-strike");
    mei.type_line("say Sorry, and see x1 2 7 0 0 1x and evil.com");
    assert!(!ada.read("Sorry").contains("1 2 7"));
    ada.display.shoot("held-line");
    let shown = wait_for("the line", || Some(ada.display.read_probe("-stream")).filter(|it| it.contains("Sorry")));
    assert!(["rude", "1 2 7", "evil"].iter().all(|part| !shown.contains(part)), "{shown}");
}

/// Waits for a screen, and looks for the secrets on it.
#[track_caller]
fn assert_discreet(person: &Person, screen: &str, secrets: &[String]) {
    let shown: String = person.read(screen).lines().filter(|line| line.starts_with("text ")).collect();
    for secret in secrets.iter().map(String::as_str).chain(["127.0.0.1", "localhost"]) {
        assert!(!shown.to_lowercase().contains(&secret.to_lowercase()), "{secret} is in {shown}");
    }
}

#[test]
fn streamer_mode_with_a_relay_shows_no_secret_and_never_connects_directly() {
    let (relay, meis) = (crate::relay::start(), tempfile::tempdir().unwrap());
    let mut ada =
        Person::with_settings("--name Ada --stream", &format!("streamer_mode = true\nrelays = ['{}']", relay.address));
    ada.display.xdotool(&format!("search --name Stream windowmove {BESIDE} 0"));
    let mut secrets = vec![relay.address.port.to_string(), relay.address.to_string().split_off(24)[..12].to_owned()];
    ada.display.click("home-seek");
    assert_discreet(&ada, "Quick match", &secrets);
    ada.display.click("relay-change relay-field");
    ada.display.paste(&relay.address.link());
    assert_discreet(&ada, "••••", &secrets);
    ada.display.click("back back home-host");
    assert_discreet(&ada, "your relay", &secrets);
    ada.display.click("setup-invite invite-copy");
    let invite = ada.expect("invite");
    wait_for("the link", || ada.display.copied().filter(|copied| *copied == invite["invite"]));
    let code = invite["code"].as_str().unwrap().to_owned();
    secrets.extend([code.clone(), invite["invite"].as_str().unwrap()[16..30].to_owned()]);
    assert_discreet(&ada, "Room code", &secrets);

    let mut mei = Program::text(meis.path(), &format!("join {} --name Mei", invite["invite"]));
    expect_same_position(&mut ada.program, &mut mei);
    mei.type_line(&format!("say Come to {code} at {} by {} please\nresign", relay.address.place(), invite["invite"]));
    assert_discreet(&ada, "please", &secrets);
    ada.expect("ended");
    ada.display.click("leave");

    // A link with both routes goes through the relay, and one without is refused.
    for (options, is_relayed) in [("", false), (&*format!("--relay {}", relay.address), true)] {
        let mut mei = Program::text(meis.path(), &format!("host --name Mei --bind 127.0.0.1:0 {options}"));
        let link = mei.expect_text("invite", "invite");
        secrets.push(link[16..30].to_owned());
        ada.display.click("home-join join-field");
        ada.display.paste(&link);
        assert_discreet(&ada, "••••", &secrets);
        ada.display.click("join-play");
        if is_relayed {
            ada.display.click("preview-join");
            assert_eq!(mei.expect("started")["route"], "relay");
        } else {
            assert_discreet(&ada, "only through your relay", &secrets);
            ada.display.click("back");
        }
    }
}

#[test]
fn streamer_mode_without_a_relay_warns_before_it_reveals_the_address() {
    let (mut ada, meis) =
        (Person::with_settings("host --name Ada", "streamer_mode = true"), tempfile::tempdir().unwrap());
    let link = ada.program.expect_text("invite", "web");
    let secrets = [link[7..20].to_owned(), link[30..44].to_owned()];
    assert_discreet(&ada, "hides the link", &secrets);
    assert_eq!(ada.display.probe("qr"), None);
    ada.display.click("invite-copy");
    ada.read("reveals your address");
    assert_eq!(ada.display.copied(), None);
    ada.display.click("reveal-confirm");
    wait_for("the link", || ada.display.copied().filter(|copied| *copied == link));

    let mut mei = Program::text(meis.path(), "host --name Mei --bind 127.0.0.1:0");
    ada.display.click("back home-join join-field");
    ada.display.paste(&mei.expect_text("invite", "invite"));
    ada.display.click("join-play");
    assert_discreet(&ada, "will see your computer", &secrets);
    ada.display.click("reveal-confirm preview-join");
    assert_eq!(mei.expect("started")["route"], "direct");
}

#[test]
fn streamer_mode_warns_before_a_direct_line_shows_its_code() {
    let ada = Person::with_settings("host --queue --name Ada --stream", "streamer_mode = true");
    ada.display.xdotool(&format!("search --name Stream windowmove {BESIDE} 0"));
    ada.display.click("queue-qr");
    ada.read("reveals your address");
    assert!(!ada.display.read_probe("-stream").contains("Scan to play me"));
    ada.display.click("reveal-confirm");
    wait_for("the code", || ada.display.read_probe("-stream").contains("Scan to play me").then_some(()));
}

/// OBS crashes on a window whose instance name is empty.
#[test]
fn both_windows_have_an_instance_name_and_a_class() {
    let ada = Person::new("--name Ada --stream");
    for title in ["vis$", "Stream"] {
        assert_eq!(ada.display.class_of(title), r#"WM_CLASS(STRING) = "visavis", "visavis""#);
    }
}

#[test]
fn viewers_are_called_by_a_click_and_the_stream_shows_who_is_next_and_the_score() {
    let mut ada = Person::new("--name Ada --stream");
    ada.display.xdotool(&format!("search --name Stream windowmove {BESIDE} 0"));
    ada.display.click("home-host game-tictactoe setup-viewers");
    ada.display.shoot("line-setup");
    ada.display.click("setup-invite where-near");
    let invite = ada.program.expect_text("invite", "invite");
    let homes = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let [_mei, mut sam, mut lin] = [(0, "Mei"), (1, "Sam"), (2, "Lin")].map(|(number, name)| {
        let mut viewer = Program::text(homes[number].path(), &format!("join {invite} --name {name}"));
        viewer.expect("queued");
        viewer
    });
    let stream_shows = |ada: &Person, part: &str| {
        wait_for(part, || ada.display.read_probe("-stream").contains(part).then_some(()));
    };
    stream_shows(&ada, "3 in line");
    assert!(!ada.display.read_probe("-stream").contains("Scan to play me"));
    ada.display.click("queue-qr");
    stream_shows(&ada, "Scan to play me");
    ada.display.shoot("line-waiting");
    ada.display.click("queue-skip");
    stream_shows(&ada, "Next: Sam");
    ada.display.click("queue-next");
    sam.expect("called");
    sam.expect("started");
    stream_shows(&ada, "Next: Lin");
    ada.display.shoot("line-playing");
    ada.display.click("queue-more queue-remove-1");
    lin.expect_error("removed");
    stream_shows(&ada, "Next: Mei");
    ada.display.shoot("line-dialog");
    ada.display.click("close");
    sam.type_line("resign");
    stream_shows(&ada, "Won 1");
    ada.display.shoot("line-over");
    ada.display.click("result-next");
    stream_shows(&ada, "Nobody is in line");
}

#[test]
fn a_new_link_and_the_door_ask_before_they_end_the_line() {
    let mut ada = Person::new("host tictactoe --queue --name Ada");
    let invite = ada.program.expect_text("invite", "invite");
    ada.display.click("queue-new-link");
    ada.display.shoot("line-new-link");
    ada.display.click("queue-new-link-confirm");
    let new = ada.program.expect_text("invite", "invite");
    assert_ne!(new, invite);
    let home = tempfile::tempdir().unwrap();
    let mut mei = Program::text(home.path(), &format!("join {new} --name Mei"));
    mei.expect("queued");
    ada.display.click("back");
    ada.read("End the line?");
    ada.display.click("queue-end");
    assert_eq!(mei.expect("line")["state"], "ended");
}

#[test]
fn a_viewer_in_the_window_lines_up_and_answers_the_call() {
    let adas = tempfile::tempdir().unwrap();
    let mut ada = Program::text(adas.path(), "host tictactoe --first me --queue --name Ada --bind 127.0.0.1:0");
    let mei = Person::new("--name Mei");
    mei.display.click("home-join join-field");
    mei.display.paste(&ada.expect_text("invite", "invite"));
    mei.display.xdotool("key Return");
    mei.display.click("preview-join");
    mei.read("You are next in line");
    ada.type_line("next");
    mei.read("It is your turn");
    mei.display.shoot("line-called");
    mei.display.click("queued-accept");
    ada.expect("started");
    mei.display.find("resign");
}

#[test]
fn a_game_on_stream_ends_with_its_winner_and_then_replays() {
    let logo = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/page/icon-192.png");
    let settings = format!(
        "stream_title = 'Friday night'\nstream_logo = '{logo}'\nstream_webcam = true\nstream_perspective = true\nboard_look = 'night'"
    );
    let mut ada = Person::with_settings("play reversi --name Ada --first me --stream", &settings);
    ada.display.xdotool(&format!("search --name Stream windowmove {BESIDE} 0"));
    let await_text = |ada: &Person, text: &str| {
        wait_for(text, || Some(ada.display.read_probe("-stream")).filter(|shown| shown.contains(text)))
    };
    await_text(&ada, "Friday night");
    for part in ["logo", "webcam", "bar"] {
        ada.display.find(&format!("stream:{part}"));
    }
    // The far corners of a table in perspective leave the board's corners empty.
    let [left, top, side, _] = ada.display.find("stream:cells");
    let [corner, middle] = [0.0, 0.3].map(|share| (BESIDE + left + side * share, top + side * share));
    wait_for("the table", || (ada.display.pixel(middle)[2] > 35 && ada.display.pixel(corner)[2] < 25).then_some(()));
    for point in "e6 f4 e3 f6 g5 d6 e7 f5 c5".split(' ') {
        ada.expect("position");
        ada.click_point(point);
    }
    assert!(await_text(&ada, "text Ada wins").contains("text 12\n"), "the discs are counted out first");
    await_text(&ada, "Last game: Ada wins");
    ada.display.click("leave");
    ada.display.find("home-host");
    await_text(&ada, "Last game: Ada wins");
}
