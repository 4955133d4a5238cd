//! The keyboard and the settings.

use crate::{
    Person,
    support::{Program, expect_same_position},
    window::wait_for,
};

impl Person {
    /// Presses Tab until this control has the focus, and then Enter.
    fn tab_to(&self, name: &str) {
        self.display.find(name);
        wait_for(name, || {
            let frame = self.display.find("frame")[0];
            self.keys("Tab");
            wait_for("the focus to move", || {
                self.display.probe("frame").filter(|now| now[0] > frame + 1.0 && now[1] == 0.0)
            });
            self.display.probe(&format!("focused-{name}"))
        });
        self.keys("Return");
    }
}

#[test]
fn whole_games_are_played_without_the_mouse() {
    let (mut ada, meis) = (Person::new(""), tempfile::tempdir().unwrap());
    ada.keys("A d a Return");
    ada.read("Play a friend");
    ada.keys("question");
    ada.read("Type a point");
    ada.keys("Escape");
    for control in ["home-host", "game-tictactoe", "setup-more", "first-me", "setup-invite", "where-near"] {
        ada.tab_to(control);
    }
    let mut mei = Program::text(meis.path(), &format!("join {} --name Mei", ada.expect("invite")["invite"]));
    expect_same_position(&mut ada.program, &mut mei);
    ada.display.find("cells");
    ada.keys("slash h i Return Escape z 9 Return");
    assert_eq!(mei.expect("chat")["text"], "hi");
    ada.read("is not on this board");
    for (keys, answer) in
        [("A 2 BackSpace 1 Return", "a3"), ("Return Up Up Up Right Return", "b3"), ("Right Right space", "")]
    {
        ada.keys(keys);
        expect_same_position(&mut ada.program, &mut mei);
        if !answer.is_empty() {
            mei.type_line(answer);
            expect_same_position(&mut ada.program, &mut mei);
            ada.read(&format!("text {}", answer.to_uppercase()));
        }
    }
    assert_eq!((ada.expect("ended")["winner"].as_str(), ada.board()[0].clone()), (Some("black"), vec!['x'; 3]));

    mei.type_line("rematch dice --first opponent");
    ada.display.find("accept");
    ada.keys("ctrl+y");
    expect_same_position(&mut ada.program, &mut mei);
    for keys in ["space", "1 2 space", "Return Down Return"] {
        ada.display.find("dice-roll");
        wait_for("the dice to rest", || ada.display.probe("frame").filter(|frame| frame[1] == 0.0));
        keys.split(' ').for_each(|key| ada.keys(key));
        let strikes_tens_out = keys.ends_with("Return") && !mei.position["dice"].to_string().contains("10");
        if strikes_tens_out {
            ada.tab_to("confirm");
        }
        expect_same_position(&mut ada.program, &mut mei);
    }
    assert!(mei.position["sheets"][0]["tens"].is_number(), "{}", mei.position);
    ada.keys("ctrl+r");
    ada.tab_to("resign-confirm");
    assert_eq!(mei.expect("ended")["reason"], "resigned");
}

#[test]
fn settings_take_effect_at_once_and_are_there_after_a_restart() {
    let mut ada = Person::with_settings("play gomoku --name Ada", "\u{feff}# mine\r\nlater = 1\r\n");
    ada.expect("position");
    ada.display.click("settings confirm-moves move-numbers theme-light language-de");
    ada.read("Einstellungen");
    wait_for("the light theme", || ada.display.pixel((2.0, 2.0)).iter().all(|part| *part > 200).then_some(()));
    ada.display.click("back");
    for (point, confirms) in [("h8", true), ("i9", false), ("j10", true)] {
        ada.click_point(point);
        ada.read(&format!("{} spielen?", point.to_uppercase()));
        confirms.then(|| (ada.click_point(point), ada.expect("position")));
    }
    assert_eq!(ada.program.position["legal"].as_array().unwrap().len(), 223);
    // The others are among the coordinates and in the move list.
    wait_for("a number on the second stone", || {
        (ada.read("").lines().filter(|line| *line == "text 2").count() == 3).then_some(())
    });

    let saved = std::fs::read_to_string(ada.data.path().join("settings.toml")).unwrap();
    assert!(saved.starts_with("# mine\nlater = 1\n"), "{saved}");
    std::fs::write(ada.data.path().join("settings.toml"), format!("volume = 'loud'\n{saved}")).unwrap();
    ada.restart("--name Ada");
    assert!(ada.read("„volume“").contains("Mit Freunden spielen"));
}

#[test]
fn the_language_follows_the_system() {
    let mut ada = Person::new("");
    ada.program.child.kill().and_then(|()| ada.program.child.wait()).unwrap();
    ada.program = ada.display.open(ada.display.command(ada.data.path(), "").env("LANGUAGE", "fr:zh_CN"));
    assert!(ada.read("欢迎").contains("name-field"));
}

#[test]
fn escape_leaves_a_field_before_it_leaves_the_page() {
    let ada = Person::new("--name Ada");
    ada.display.click("home-history open-title open-field");
    ada.display.xdotool("key Escape");
    ada.display.click("open-field");
    ada.display.xdotool("type f5");
    ada.read("text f5");
    ada.display.xdotool("key Escape Escape");
    crate::wait_for("the page before", || ada.display.probe("open-field").is_none().then_some(()));
    ada.display.find("open-title");
}

#[test]
fn a_long_press_is_a_click() {
    let ada = Person::new("--name Ada");
    let [left, top, width, height] = ada.display.find("home-join");
    let frame = ada.display.find("frame")[0];
    ada.display.xdotool(&format!("mousemove {:.0} {:.0}", left + width / 2.0, top + height / 2.0));
    wait_for("a frame", || (ada.display.find("frame")[0] > frame).then_some(()));
    ada.display.xdotool("mousedown 1 sleep 1.5 mouseup 1");
    ada.display.find("join-field");
}
