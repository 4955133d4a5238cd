//! Firefox, driven by its Marionette protocol.

use std::io::BufRead;

use serde_json::{Value, json};

use crate::{
    Home,
    browser::Engine,
    webdriver::{Bridge, DriverCommand, WebDriver, walk},
    world::Node,
};

struct Firefox(Bridge);

impl Firefox {
    fn start(node: &mut Node) -> Self {
        node.run("mkdir profile");
        let options = "--headless --marionette --no-remote --profile profile";
        node.serve(&format!("env HOME=$PWD LANGUAGE=en '{}' {options}", Engine::Firefox.program()), 2828);
        let mut firefox = Self(Bridge::new(node, 2828));
        firefox.receive();
        firefox.request("NewSession", json!({})).unwrap();
        firefox
    }

    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.0.replies.read_until(b':', &mut length).unwrap();
        self.0.receive_json(String::from_utf8(length).unwrap().trim_end_matches(':').parse().unwrap())
    }

    fn request(&mut self, name: &str, params: Value) -> Result<Value, Value> {
        let request = json!([0, 1, format!("WebDriver:{name}"), params]).to_string();
        self.0.send(&format!("{}:{request}", request.len()));
        let mut reply = self.receive();
        if reply[2].is_null() { Ok(reply[3]["value"].take()) } else { Err(reply[2].take()) }
    }
}

impl WebDriver for Firefox {
    fn call(&mut self, command: DriverCommand<'_>) -> Result<Value, Value> {
        match command {
            DriverCommand::Navigate(url) => self.request("Navigate", json!({ "url": url })),
            DriverCommand::Refresh => self.request("Refresh", json!({})),
            DriverCommand::Script(script, argument) => {
                self.request("ExecuteScript", json!({ "script": script, "args": [argument], "sandbox": null }))
            }
            DriverCommand::Click(id) => self.request("ElementClick", json!({ "id": id })),
            DriverCommand::Type(id, text) => self.request("ElementSendKeys", json!({ "id": id, "text": text })),
        }
    }

    fn shoot(&mut self, screen: &str) {
        if let Some(folder) = std::env::var_os("VISAVIS_SHOTS") {
            let picture = self.request("TakeScreenshot", json!({})).unwrap();
            let bytes = data_encoding::BASE64.decode(picture.as_str().unwrap().as_bytes()).unwrap();
            std::fs::write(std::path::Path::new(&folder).join(format!("firefox-{screen}.png")), bytes).unwrap();
        }
    }
}

#[test]
fn joining_one_game_of_each_kind_and_a_reload() {
    let Some(mut home) = Home::with(Engine::Firefox) else { return };
    let mut mei = Firefox::start(&mut home.meis);
    walk(&home, &mut mei);
}
