//! Headless Chromium, driven through the DevTools protocol on a pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

const TIMEOUT: Duration = Duration::from_secs(60);

/// One tab of a browser that has its own profile and resolves no host name.
pub struct Browser {
    process: Child,
    requests: ChildStdin,
    responses: BufReader<ChildStdout>,
    session_id: Option<Value>,
    request_count: u64,
    /// Uncaught exceptions, failed loads and violations of the content security policy.
    pub errors: Vec<String>,
    _profile: tempfile::TempDir,
}

impl Browser {
    /// Starts `$CHROMIUM`, or else `chromium`.
    pub fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        // Chromium reads requests from descriptor 3 and writes responses to descriptor 4.
        let mut process = Command::new("sh")
            .args([
                "-c",
                r#"exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#,
                "sh",
            ])
            .args([
                "--headless",
                "--remote-debugging-pipe",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
            ])
            .args([
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
            ])
            .arg("--host-resolver-rules=MAP * ~NOTFOUND")
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .args(is_root.then_some("--no-sandbox"))
            .arg("about:blank")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (requests, responses) =
            (process.stdin.take().unwrap(), BufReader::new(process.stdout.take().unwrap()));
        let mut browser = Self {
            process,
            requests,
            responses,
            session_id: None,
            request_count: 0,
            errors: Vec::new(),
            _profile: profile,
        };
        let target = browser.send_request("Target.createTarget", json!({ "url": "about:blank" }));
        let session = browser.send_request(
            "Target.attachToTarget",
            json!({ "targetId": target["targetId"], "flatten": true }),
        );
        browser.session_id = Some(session["sessionId"].clone());
        browser.send_request("Runtime.enable", json!({}));
        browser.send_request("Log.enable", json!({}));
        browser.send_request("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        browser.set_viewport(1280, 800);
        browser
    }

    pub fn send_request(&mut self, method: &str, parameters: Value) -> Value {
        let response = self.exchange_messages(method, parameters);
        assert!(response["error"].is_null(), "{method}: {response}");
        response["result"].clone()
    }

    fn exchange_messages(&mut self, method: &str, parameters: Value) -> Value {
        self.request_count += 1;
        let mut request =
            json!({ "id": self.request_count, "method": method, "params": parameters });
        if let Some(session_id) = &self.session_id {
            request["sessionId"] = session_id.clone();
        }
        self.requests
            .write_all(format!("{request}\0").as_bytes())
            .expect("Chromium is not running");
        loop {
            let mut bytes = Vec::new();
            self.responses.read_until(0, &mut bytes).unwrap();
            assert_eq!(
                bytes.pop(),
                Some(0),
                "Chromium exited or is not installed; set CHROMIUM to its path"
            );
            let message: Value = serde_json::from_slice(&bytes).unwrap();
            if message["id"] == self.request_count {
                return message;
            }
            if message["method"] == "Runtime.exceptionThrown"
                || message["params"]["entry"]["level"] == "error"
            {
                self.errors.push(message["params"].to_string());
            }
        }
    }

    pub fn set_viewport(&mut self, width: u32, height: u32) {
        let metrics =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.send_request("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Opens `page`, which may have a query and a fragment, from `directory`.
    pub fn open_page(&mut self, directory: &Path, page: &str) {
        self.send_request(
            "Page.navigate",
            json!({ "url": format!("file://{}/{page}", directory.display()) }),
        );
        self.wait_for_page(page.split(['?', '#']).next().unwrap());
    }

    /// Waits until a page whose path ends with `path` has loaded.
    pub fn wait_for_page(&mut self, path: &str) {
        self.wait_until(&format!(
            "location.pathname.endsWith({}) && document.readyState == 'complete'",
            json!(path)
        ));
    }

    pub fn wait_until(&mut self, condition: &str) {
        let start = Instant::now();
        // Evaluation fails while a navigation replaces the page.
        let parameters = json!({ "expression": condition, "returnByValue": true });
        while self.exchange_messages("Runtime.evaluate", parameters.clone())["result"]["result"]["value"]
            != true
        {
            assert!(
                start.elapsed() < TIMEOUT,
                "timed out waiting for {condition}: {:?}",
                self.errors
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn evaluate_script(&mut self, expression: &str) -> Value {
        let response = self.send_request(
            "Runtime.evaluate",
            json!({ "expression": expression, "returnByValue": true }),
        );
        assert!(response["exceptionDetails"].is_null(), "{expression}: {response}");
        response["result"]["value"].clone()
    }

    /// Returns the text of each visible element that matches `selector`.
    pub fn get_texts(&mut self, selector: &str) -> Vec<String> {
        let elements = format!("[...document.querySelectorAll({})]", json!(selector));
        let texts = self.evaluate_script(&format!(
            "{elements}.filter(e => e.checkVisibility()).map(e => e.textContent)"
        ));
        serde_json::from_value(texts).unwrap()
    }

    /// Sends a key to the focused element. `key` is a character or a name such as `Enter`.
    pub fn press_key(&mut self, key: &str) {
        let (text, code) = match key {
            "Enter" => ("\r", 13),
            _ => (if key.len() == 1 { key } else { "" }, 0),
        };
        for event in ["keyDown", "keyUp"] {
            let parameters =
                json!({ "type": event, "key": key, "text": text, "windowsVirtualKeyCode": code });
            self.send_request("Input.dispatchKeyEvent", parameters);
        }
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|character| self.press_key(&character.to_string()));
    }

    /// Clicks the center of the first element that matches `selector`.
    pub fn click_element(&mut self, selector: &str) {
        let center = self.evaluate_script(&format!(
            "{{ const e = document.querySelector({}); e.scrollIntoView({{ block: 'nearest' }});
                const r = e.getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2] }}",
            json!(selector)
        ));
        for event in ["mousePressed", "mouseReleased"] {
            let parameters = json!({ "type": event, "x": center[0], "y": center[1], "button": "left", "clickCount": 1 });
            self.send_request("Input.dispatchMouseEvent", parameters);
        }
    }

    /// Selects `value` in the `<select>` with this `id`.
    pub fn select_value(&mut self, id: &str, value: &str) {
        let select = format!("document.getElementById({})", json!(id));
        self.evaluate_script(&format!(
            "{select}.value = {}; {select}.dispatchEvent(new Event('change'))",
            json!(value)
        ));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let request = json!({ "id": 0, "method": "Browser.close" });
        if self.requests.write_all(format!("{request}\0").as_bytes()).is_err() {
            let _ = self.process.kill();
        }
        let _ = std::io::copy(&mut self.responses, &mut std::io::sink());
        let _ = self.process.wait();
    }
}
