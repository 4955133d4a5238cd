//! Headless Chromium, driven by the DevTools protocol over a pipe.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::window::wait_for;

pub struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u32,
    _profile: TempDir,
}

impl Browser {
    pub fn open(url: &str) -> Self {
        let profile = tempfile::tempdir().unwrap();
        // It reads from descriptor 3 and writes to 4. No name resolves, so it cannot call home.
        let line = "exec chromium --headless --no-sandbox --disable-gpu --disable-background-networking --no-proxy-server \
                    --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --window-size=1280,720 \
                    --remote-debugging-pipe --user-data-dir=\"$0\" 3<&0 4>&1 >/dev/null 2>&1";
        let mut command = Command::new("sh");
        let mut child = command
            .args(["-c", line])
            .arg(profile.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut browser = Self { child, replies, session: None, calls: 0, _profile: profile };
        let target = browser.call("Target.createTarget", json!({ "url": url }))["targetId"].take();
        browser.session = Some(
            browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))["sessionId"].take(),
        );
        browser
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": params });
        self.session.iter().for_each(|session| request["sessionId"] = session.clone());
        write!(self.child.stdin.as_mut().unwrap(), "{request}\0").unwrap();
        let mut replies =
            (&mut self.replies).split(0).map(|reply| serde_json::from_slice::<Value>(&reply.unwrap()).unwrap());
        replies.find(|reply| reply["id"] == self.calls).expect("Chromium, which scripts/test installs")["result"].take()
    }

    pub fn evaluate(&mut self, expression: &str) -> Value {
        self.call("Runtime.evaluate", json!({ "expression": expression, "returnByValue": true }))["result"]["value"]
            .take()
    }

    pub fn wait_until(&mut self, expression: &str) {
        wait_for(expression, || (self.evaluate(expression) == true).then_some(()));
    }

    /// As OBS sees it, with nothing behind the page.
    pub fn screenshot(&mut self) -> image::RgbaImage {
        self.call(
            "Emulation.setDefaultBackgroundColorOverride",
            json!({ "color": { "r": 0, "g": 0, "b": 0, "a": 0 } }),
        );
        let encoded = self.call("Page.captureScreenshot", json!({}))["data"].take();
        image::load_from_memory(&data_encoding::BASE64.decode(encoded.as_str().unwrap().as_bytes()).unwrap())
            .unwrap()
            .into_rgba8()
    }
}

impl Drop for Browser {
    /// Closing the pipe ends it, with its helper processes.
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}
