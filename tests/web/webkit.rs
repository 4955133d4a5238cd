//! WebKitGTK, which has Safari's engine, driven by WebDriver. It needs a display.

use std::io::BufRead;

use serde_json::{Value, json};

use crate::{
    Home,
    browser::Engine,
    webdriver::{Bridge, DriverCommand, WebDriver, walk},
    window::Display,
    world::Node,
};

const PORT: u16 = 4444;

struct WebKit {
    bridge: Bridge,
    /// The path below which commands go.
    session: String,
    /// The browser ends with it.
    display: Display,
}

impl WebKit {
    fn start(node: &mut Node) -> Self {
        let display = Display::new(1100, 800);
        // It uses no session bus, sound or graphics card of this computer's.
        let environment = "-i PATH=\"$PATH\" HOME=$PWD XDG_RUNTIME_DIR=$PWD LANG=C.UTF-8 NO_AT_BRIDGE=1 \
                           DBUS_SESSION_BUS_ADDRESS=disabled: ALSA_CONFIG_PATH=/dev/null WEBKIT_DISABLE_COMPOSITING_MODE=1";
        node.serve(&format!("env {environment} DISPLAY={} WebKitWebDriver --port={PORT}", display.name), PORT);
        let mut webkit = Self { bridge: Bridge::new(node, PORT), session: "/session".to_owned(), display };
        let session = webkit.post("", json!({ "capabilities": {} })).unwrap();
        webkit.session = format!("/session/{}", session["sessionId"].as_str().unwrap());
        webkit
    }

    fn post(&mut self, path: &str, body: Value) -> Result<Value, Value> {
        let body = body.to_string();
        let head =
            format!("POST {}{path} HTTP/1.1\r\nHost: 127.0.0.1:{PORT}\r\nContent-Length: {}", self.session, body.len());
        self.bridge.send(&format!("{head}\r\n\r\n{body}"));
        let lines = (&mut self.bridge.replies).lines().map(|line| line.unwrap().to_lowercase());
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).expect("WebKit's answer");
        let value = self.bridge.receive_json(length.parse().unwrap())["value"].take();
        if head[0].contains(" 200 ") { Ok(value) } else { Err(value) }
    }
}

impl WebDriver for WebKit {
    fn call(&mut self, command: DriverCommand<'_>) -> Result<Value, Value> {
        match command {
            DriverCommand::Navigate(url) => self.post("/url", json!({ "url": url })),
            DriverCommand::Refresh => self.post("/refresh", json!({})),
            DriverCommand::Script(script, argument) => {
                self.post("/execute/sync", json!({ "script": script, "args": [argument] }))
            }
            DriverCommand::Click(id) => self.post(&format!("/element/{id}/click"), json!({})),
            DriverCommand::Type(id, text) => self.post(&format!("/element/{id}/value"), json!({ "text": text })),
        }
    }

    /// From the display, since the driver's own screenshots hang under Xvfb.
    fn shoot(&mut self, screen: &str) {
        if let Some(folder) = std::env::var_os("VISAVIS_SHOTS") {
            self.await_value("return document.getAnimations().length === 0 || null", screen);
            self.display.save_dump(&std::path::Path::new(&folder).join(format!("webkit-{screen}.xwd")));
        }
    }
}

impl Drop for WebKit {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.display.keep_screenshot();
        }
    }
}

#[test]
fn joining_one_game_of_each_kind_and_a_reload() {
    let Some(mut home) = Home::with(Engine::WebKit) else { return };
    let mut mei = WebKit::start(&mut home.meis);
    walk(&home, &mut mei);
}
