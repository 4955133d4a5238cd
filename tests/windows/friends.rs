//! Two windows that play each other.

use serde_json::{Value, json};

use crate::{Person, support::expect_same_position, window::wait_for};

struct Friends {
    host: Person,
    guest: Person,
}

impl Friends {
    /// From the first start to the first position, through the menus and the clipboard.
    fn meet(setup: &str) -> Self {
        let (host, guest) = (Person::new(""), Person::new("--name 五目"));
        host.display.click("name-continue");
        host.display.find("warning");
        host.display.click("name-field");
        host.display.xdotool("key A d a Return");
        host.display.click(&format!("home-host {setup} setup-invite where-near invite-copy"));
        let link = wait_for("the link", || host.display.copied());
        guest.display.click("home-join join-field");
        guest.display.paste(&format!("Come and play!\n\"{link}\" See you."));
        guest.read("See you.");
        guest.display.click("join-play");
        guest.read("Ada invites you");
        guest.display.click("preview-join");
        let mut friends = Self { host, guest };
        assert_eq!(
            (&friends.host.expect("started")["opponent"], &friends.guest.expect("started")["opponent"]),
            (&json!("五目"), &json!("Ada"))
        );
        friends.sync();
        friends
    }

    fn sync(&mut self) -> Value {
        expect_same_position(&mut self.host.program, &mut self.guest.program)
    }

    fn mover(&mut self) -> &mut Person {
        if self.host.program.position["your_turn"] == true { &mut self.host } else { &mut self.guest }
    }

    fn play(&mut self, points: &str) {
        for point in points.split(' ') {
            self.mover().click_point(point);
            let position = self.sync();
            let was_offered = position["offered"].as_array().unwrap().contains(&json!(point));
            assert!(
                was_offered || !position["legal"].as_array().unwrap().contains(&json!(point)),
                "the click missed {point}"
            );
        }
    }

    fn press(&mut self, button: &str) -> Value {
        self.mover().display.click(button);
        self.sync()
    }

    fn assert_drawn(&self) {
        for person in [&self.host, &self.guest] {
            person.assert_drawn(&person.board());
        }
    }

    /// The winner and the reason, which both must report alike.
    fn result(&mut self) -> Value {
        let [hosts, guests] = [&mut self.host, &mut self.guest].map(|person| person.expect("ended"));
        for field in ["winner", "reason", "score", "series"] {
            assert_eq!(hosts[field], guests[field]);
        }
        json!([hosts["winner"], hosts["reason"]])
    }

    fn change_game(&mut self, setup: &str) {
        self.guest.display.click(&format!("other-game {setup} setup-propose"));
        self.host.display.click("accept");
        self.sync();
    }
}

#[test]
fn two_windows_play_tictactoe_gomoku_and_reversi_and_chat() {
    let mut friends = Friends::meet("game-tictactoe");
    friends.play("a1 a2 b2");
    friends.mover().click_point("a1");
    friends.mover().program.expect_error("taken");
    friends.mover().display.find("notice-remark");
    friends.play("c1 c3");
    assert_eq!(friends.result(), json!(["black", "line"]));
    friends.assert_drawn();

    friends.guest.display.click("chat-field");
    friends.guest.display.xdotool("key g g space");
    friends.guest.display.paste("你好 🎲");
    friends.guest.display.xdotool("key Return");
    assert_eq!(friends.host.expect("chat")["text"], "gg 你好 🎲");

    friends.change_game("game-gomoku");
    friends.play("h8 a1 i8 o15 j8 a15 k8 o1 l8");
    assert_eq!(friends.result(), json!(["black", "line"]));
    friends.assert_drawn();

    friends.change_game("game-reversi");
    friends.play("d3 c3 b3 b2 f5 a3 a1 c1");
    for person in [&friends.host, &friends.guest] {
        person.display.find("notice-forced-pass");
    }
    while let Some(point) = friends.host.program.position["legal"][0].as_str().map(str::to_owned) {
        friends.play(&point);
    }
    assert_eq!(friends.result()[1], "score");
    friends.assert_drawn();
}

#[test]
fn two_windows_play_swap2_a_claimed_foul_and_dice() {
    let mut friends = Friends::meet("preset-gomoku-tournament clock-4");
    let opener_is_host = friends.host.program.position["your_turn"] == true;
    friends.mover().display.find("notice-opening");
    friends.play("h8 h9 i8 c3 d4");
    friends.press("take-white");
    assert_eq!(friends.host.program.position["you"], if opener_is_host { "white" } else { "black" });
    friends.play("k11");
    friends.assert_drawn();
    friends.guest.display.click("take-back");
    friends.host.display.click("accept");
    friends.sync();
    friends.assert_drawn();
    friends.host.display.click("resign resign-confirm");
    assert_eq!(friends.result()[1], "resigned");

    friends.change_game("game-renju preset-renju-classic");
    friends.play("h8 h9 i8");
    friends.press("take-white");
    friends.play("a1 j7 c3 j7");
    friends.mover().display.click("claim-foul");
    friends.mover().program.expect_error("no foul");
    friends.play("a3 j6 a5 j8");
    friends.press("claim-foul");
    assert_eq!(friends.result(), json!(["white", "foul"]));

    friends.change_game("game-dice");
    let first = friends.press("dice-roll")["dice"].clone();
    friends.mover().display.click("die-1 die-2 die-3");
    friends.mover().display.xdotool("key 4");
    let second = friends.press("dice-roll");
    assert_eq!(
        (&second["dice"].as_array().unwrap()[..4], &second["throws_left"]),
        (&first.as_array().unwrap()[..4], &json!(1))
    );
    let aces = second["dice"].as_array().unwrap().iter().filter(|face| *face == "A").count();
    friends.mover().display.click("row-aces");
    friends.mover().confirm_striking("aces");
    let scored = friends.sync();
    assert_eq!((&scored["sheets"][0]["aces"], &scored["to_move"]), (&json!(6 * aces), &json!("white")));
}

#[test]
fn two_windows_meet_at_a_relay_by_quick_match_at_a_table_and_by_room_code() {
    let relay = crate::relay::start();
    let mut friends = Friends { host: Person::new("--name Ada"), guest: Person::new("--name Mei") };
    for person in [&friends.host, &friends.guest] {
        person.display.click("home-seek relay-field");
        person.display.paste(&relay.address.link());
        person.display.click("relay-use lobby-seek game-tictactoe setup-seek");
    }
    friends.sync();
    friends.play("a1 a2 b1 b2 c1");
    assert_eq!(friends.result(), json!(["black", "line"]));

    friends.host.display.click("leave");
    friends.guest.display.click("go-lobby");
    for person in [&mut friends.host, &mut friends.guest] {
        person.display.click("account new-password-field");
        person.display.xdotool("key o p e n s e s a m e Tab o p e n s e s a m e Return");
        assert_eq!(person.expect("done")["what"], "register");
    }
    friends.host.display.click("lobby-open game-gomoku setup-rated setup-open");
    let table = friends.host.expect("seat")["table"]["number"].clone();
    friends.guest.display.click(&format!("table-sit-{table} table-ready"));
    friends.host.display.click("table-ready");
    friends.sync();
    friends.play("h8 a1 i8 o15 j8 a15 k8 o1 l8");
    assert_eq!(friends.result(), json!(["black", "line"]));
    friends.assert_drawn();
    friends.host.display.click("leave");
    friends.guest.display.click("go-lobby table-stand lobby-history history-replay-0");
    assert_eq!(friends.guest.expect("replay")["hash"], friends.guest.program.position["hash"]);

    friends.host.display.click("back leave-anyway home-host game-reversi relay-only setup-invite");
    let code = friends.host.program.expect_text("invite", "code");
    friends.guest.display.click("leave back home-join join-field");
    friends.guest.display.paste(&code.to_lowercase());
    friends.guest.display.click("join-play preview-join");
    friends.sync();
    friends.play("f5 d6");
    friends.assert_drawn();
}
