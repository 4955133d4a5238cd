//! One whole game in Firefox, driven by its Marionette protocol.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{ChildStdout, Stdio},
};

use serde_json::{Value, json};

use crate::{
    Home, link, next_move,
    window::wait_for,
    world::{Daemon, Node},
};

struct Firefox {
    /// Carries the protocol into the browser's namespace.
    bridge: Daemon,
    replies: BufReader<ChildStdout>,
}

impl Firefox {
    fn start(node: &mut Node) -> Self {
        node.run("mkdir profile");
        node.serve("env HOME=$PWD LANGUAGE=en firefox-esr --headless --marionette --no-remote --profile profile", 2828);
        let mut command = node.command("nc");
        let mut bridge =
            Daemon(command.args(["127.0.0.1", "2828"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let mut firefox = Self { replies: BufReader::new(bridge.0.stdout.take().unwrap()), bridge };
        firefox.receive();
        firefox.call("NewSession", json!({}));
        firefox
    }

    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.replies.read_until(b':', &mut length).unwrap();
        let mut reply = vec![0; String::from_utf8(length).unwrap().trim_end_matches(':').parse().unwrap()];
        self.replies.read_exact(&mut reply).unwrap();
        serde_json::from_slice(&reply).unwrap()
    }

    /// None if it has failed.
    fn call(&mut self, command: &str, params: Value) -> Option<Value> {
        let request = json!([0, 1, format!("WebDriver:{command}"), params]).to_string();
        write!(self.bridge.0.stdin.as_mut().unwrap(), "{}:{request}", request.len()).unwrap();
        let mut reply = self.receive();
        reply[2].is_null().then(|| reply[3]["value"].take())
    }

    fn find(&mut self, selector: &str) -> Value {
        let found =
            wait_for(selector, || self.call("FindElement", json!({ "using": "css selector", "value": selector })));
        found.as_object().and_then(|element| element.values().next()).unwrap().clone()
    }

    fn click(&mut self, selector: &str) {
        let id = self.find(selector);
        let script = "return performance.now() >= ((arguments[0].closest('.cells') ?? arguments[0]).guardedUntil ?? 0)";
        let is_ready =
            json!({ "script": script, "args": [{ "element-6066-11e4-a52e-4f735466cecf": id }], "sandbox": null });
        wait_for(selector, || self.call("ExecuteScript", is_ready.clone()).filter(|answer| *answer == true));
        self.call("ElementClick", json!({ "id": id })).expect(selector);
    }
}

#[test]
fn a_whole_game_with_a_reload() {
    let Some(mut home) = Home::new() else { return };
    let (mut ada, invite) = home.host("reversi --first me --clock 10+0");
    let mut mei = Firefox::start(&mut home.meis);
    mei.call("Navigate", json!({ "url": link(&invite, "web") }));
    let name = mei.find("#name");
    mei.call("ElementSendKeys", json!({ "id": name, "text": "Mei" }));
    mei.click("#join-play");
    ada.expect("position");
    for plies in 0.. {
        if plies == 20 {
            mei.call("Refresh", json!({}));
        }
        if !ada.position["result"].is_null() {
            break;
        }
        let mv = next_move(&ada.position);
        if ada.position["your_turn"] == true {
            ada.type_line(&mv);
        } else {
            mei.click(&format!("#game[data-plies='{plies}'] #cell-{mv}.legal"));
        }
        ada.expect("position");
    }
    assert_eq!(ada.expect("ended")["reason"], "score");
    mei.find("#result");
    if let Some(folder) = std::env::var_os("VISAVIS_SHOTS") {
        let picture = mei.call("TakeScreenshot", json!({})).unwrap();
        let bytes = data_encoding::BASE64.decode(picture.as_str().unwrap().as_bytes()).unwrap();
        std::fs::write(std::path::Path::new(&folder).join("firefox.png"), bytes).unwrap();
    }
}
