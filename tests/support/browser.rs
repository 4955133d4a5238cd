//! Headless Chromium in a network namespace, driven by the DevTools protocol over a pipe.

use std::{
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, ChildStdout, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    support::note_skipped,
    window::wait_for,
    world::{Internet, Node},
};

pub const PHONE: (u32, u32) = (360, 640);
pub const SIDEWAYS: (u32, u32) = (640, 360);
/// What its keyboard leaves of the phone's screen.
pub const KEYBOARD: (u32, u32) = (360, 300);
pub const DESKTOP: (u32, u32) = (1920, 1080);

#[derive(Clone, Copy, Debug)]
pub enum Engine {
    Chromium,
    Firefox,
    WebKit,
}

impl Engine {
    /// As scripts/test has found it. Empty if there is none.
    pub fn program(self) -> String {
        let (variable, usual) = match self {
            Self::Chromium => ("VISAVIS_CHROMIUM", "chromium"),
            Self::Firefox => ("VISAVIS_FIREFOX", "firefox-esr"),
            Self::WebKit => ("VISAVIS_WEBKIT", "WebKitWebDriver"),
        };
        std::env::var(variable).unwrap_or(usual.to_owned())
    }

    /// None, with a note, if the test has to be skipped.
    pub fn internet(self) -> Option<Internet> {
        if self.program().is_empty() {
            note_skipped(&format!("no {self:?}"));
            return None;
        }
        Internet::new()
    }
}

/// A tab's target, and the session with it.
#[derive(Clone, Default)]
pub struct Tab(Value, Value);

pub struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    size: (u32, u32),
    /// The one that is spoken to.
    pub tab: Tab,
    calls: u32,
    /// What the pages have thrown, or were refused by their policy.
    pub errors: Vec<String>,
    profile: TempDir,
}

impl Browser {
    /// At a phone's size it has a touch screen and prefers light pages, and otherwise a mouse and dark ones.
    pub fn start(node: &Node, size: (u32, u32), flags: &str) -> Self {
        let profile = tempfile::tempdir().unwrap();
        // It reads from descriptor 3 and writes to 4. In its namespace it is root, which rules out its sandbox.
        let line = format!(
            "exec \"$1\" --headless --no-sandbox --disable-gpu --disable-background-networking --no-proxy-server \
             --blink-settings=primaryHoverType=2,availableHoverTypes=2 --lang=en {flags} \
             --remote-debugging-pipe --user-data-dir=\"$0\" 3<&0 4>&1 >/dev/null 2>&1"
        );
        let mut command = node.command("sh");
        command.args(["-c", &line]).arg(profile.path()).arg(Engine::Chromium.program()).env("LANGUAGE", "en");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut browser = Self { child, replies, size, tab: Tab::default(), calls: 0, errors: Vec::new(), profile };
        let downloads = browser.profile.path().join("downloads");
        browser.call("Browser.setDownloadBehavior", json!({ "behavior": "allow", "downloadPath": downloads }));
        browser.new_tab();
        browser
    }

    /// Gives the one that was in front before.
    pub fn new_tab(&mut self) -> Tab {
        let before = std::mem::take(&mut self.tab);
        let target = self.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        let session =
            self.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))["sessionId"].take();
        self.tab = Tab(target, session);
        self.resize(self.size);
        for domain in ["Log", "Page", "Runtime"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
        before
    }

    pub fn switch_to(&mut self, tab: Tab) -> Tab {
        let before = std::mem::replace(&mut self.tab, tab);
        self.call("Page.bringToFront", json!({}));
        before
    }

    pub fn close_tab(&mut self, tab: Tab) {
        self.call("Target.closeTarget", json!({ "targetId": tab.0 }));
    }

    pub fn resize(&mut self, size: (u32, u32)) {
        self.size = size;
        let is_phone = self.is_phone();
        let scale = if is_phone { 2 } else { 1 };
        let metrics = json!({ "width": size.0, "height": size.1, "deviceScaleFactor": scale, "mobile": is_phone });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
        let scheme = json!({ "name": "prefers-color-scheme", "value": if is_phone { "light" } else { "dark" } });
        self.call("Emulation.setEmulatedMedia", json!({ "features": [scheme] }));
        self.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": is_phone }));
    }

    fn is_phone(&self) -> bool {
        [PHONE, SIDEWAYS, KEYBOARD].contains(&self.size)
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": params });
        if !self.tab.1.is_null() {
            request["sessionId"] = self.tab.1.clone();
        }
        write!(self.child.stdin.as_mut().unwrap(), "{request}\0").unwrap();
        for reply in (&mut self.replies).split(0) {
            let mut reply: Value = serde_json::from_slice(&reply.unwrap()).unwrap();
            if reply["id"] == self.calls {
                return reply["result"].take();
            }
            if reply["method"] == "Runtime.exceptionThrown" || reply["params"]["entry"]["source"] == "security" {
                self.errors.push(reply["params"].to_string());
            }
        }
        panic!("Chromium, which scripts/test installs, has gone");
    }

    /// Waits until the last press is answered, and the history has followed.
    pub fn settle(&mut self) {
        self.wait_until("!document.querySelector('html[data-busy], html[data-rewinding]')");
    }

    pub fn go(&mut self, url: &str) {
        self.settle();
        self.call("Page.navigate", json!({ "url": url }));
    }

    pub fn reload(&mut self) {
        self.settle();
        self.evaluate("window.isStale = true; location.reload()");
        self.wait_until("!window.isStale");
    }

    pub fn evaluate(&mut self, expression: &str) -> Value {
        let params = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    pub fn wait_until(&mut self, expression: &str) {
        wait_for(expression, || (self.evaluate(expression) == true).then_some(()));
    }

    pub fn has(&mut self, selector: &str) -> bool {
        self.evaluate(&format!("document.querySelector({}) !== null", json!(selector))) == true
    }

    pub fn find(&mut self, selector: &str) {
        wait_for(selector, || self.has(selector).then_some(()));
    }

    /// Waits until the element holds this, and gives all its text.
    pub fn read(&mut self, selector: &str, part: &str) -> String {
        let expression =
            format!("(it => it.value || it.textContent)(document.querySelector({}) ?? {{}})", json!(selector));
        wait_for(&format!("{part:?} in {selector}"), || {
            self.evaluate(&expression).as_str().filter(|text| text.contains(part)).map(str::to_owned)
        })
    }

    /// Taps or clicks each of these elements, by their ids.
    pub fn press(&mut self, ids: &str) {
        for id in ids.split(' ') {
            self.press_on(&format!("#{id}"));
        }
    }

    pub fn press_on(&mut self, selector: &str) {
        let point = self.aim_at(selector);
        self.tap(point);
    }

    /// Waits until the element would take a press at its middle. On a phone it opens the menu or the chat for it.
    pub fn aim_at(&mut self, selector: &str) -> [f64; 2] {
        let expression = format!(
            "(async it => {{
                const panel = it.checkVisibility() ? null : it.closest('#menu, #chat');
                if (panel) it = document.querySelector(`[aria-controls=${{panel.id}}][aria-expanded=false]`);
                it.scrollIntoView({{ block: 'nearest' }});
                const middle = () => (box => [box.x + box.width / 2, box.y + box.height / 2])(it.getBoundingClientRect());
                if (!it.contains(document.elementFromPoint(...middle()))) it.scrollIntoView({{ block: 'center' }});
                const before = middle();
                await new Promise(requestAnimationFrame);
                await new Promise(requestAnimationFrame);
                const isInFront = `${{before}}` === `${{middle()}}` && it.contains(document.elementFromPoint(...before));
                const isGuarded = performance.now() < ((it.closest('.cells') ?? it).guardedUntil ?? 0);
                const isBusy = document.querySelector('html[data-busy], html[data-rewinding]');
                return isInFront && !it.disabled && !isGuarded && !isBusy ? [before, !panel] : null;
            }})(document.querySelector({})).catch(() => null)",
            json!(selector)
        );
        wait_for(selector, || {
            let (point, is_it) = serde_json::from_value(self.evaluate(&expression)).ok()?;
            if is_it {
                return Some(point);
            }
            self.tap(point);
            None
        })
    }

    pub fn tap(&mut self, [x, y]: [f64; 2]) {
        if self.is_phone() {
            self.call("Input.dispatchTouchEvent", json!({ "type": "touchStart", "touchPoints": [{ "x": x, "y": y }] }));
            self.call("Input.dispatchTouchEvent", json!({ "type": "touchEnd", "touchPoints": [] }));
        } else {
            for kind in ["mousePressed", "mouseReleased"] {
                self.call(
                    "Input.dispatchMouseEvent",
                    json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 }),
                );
            }
        }
    }

    /// Replaces what is in a field.
    pub fn fill(&mut self, id: &str, text: &str) {
        self.press(id);
        self.wait_until(&format!("document.activeElement.id === '{id}' && (document.activeElement.select(), true)"));
        self.call("Input.insertText", json!({ "text": text }));
    }

    pub fn key(&mut self, key: &str) {
        let (code, text) = match key {
            "Enter" => (13, "\r"),
            "Tab" => (9, ""),
            "Escape" => (27, ""),
            _ => (0, ""),
        };
        for kind in ["keyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code }),
            );
        }
    }

    pub fn downloaded(&mut self) -> PathBuf {
        wait_for("a download", || {
            let mut files = std::fs::read_dir(self.profile.path().join("downloads")).ok()?.flatten();
            files
                .find(|file| file.path().extension().is_some_and(|ending| ending == "visavis" || ending == "tar"))
                .map(|file| file.path())
        })
    }

    pub fn screenshot(&mut self) -> Vec<u8> {
        let encoded = self.call("Page.captureScreenshot", json!({}))["data"].take();
        data_encoding::BASE64.decode(encoded.as_str().unwrap_or_default().as_bytes()).unwrap()
    }

    /// As OBS sees it.
    pub fn screenshot_on_nothing(&mut self) -> image::RgbaImage {
        self.call(
            "Emulation.setDefaultBackgroundColorOverride",
            json!({ "color": { "r": 0, "g": 0, "b": 0, "a": 0 } }),
        );
        image::load_from_memory(&self.screenshot()).unwrap().into_rgba8()
    }
}

impl Drop for Browser {
    /// Closing the pipe ends it, with its helper processes.
    fn drop(&mut self) {
        if std::thread::panicking() && self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let kept =
                std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("failed-{}.png", self.child.id()));
            let _ = std::fs::write(&kept, self.screenshot());
            eprintln!(
                "the page is in {}: {}\n{:?}",
                kept.display(),
                self.evaluate("document.body.innerText"),
                self.errors
            );
        }
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}
