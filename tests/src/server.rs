//! The throw-away kube-apiserver that `tools/with-apiserver` starts.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::run;

/// kubectl, on the throw-away server and on no other.
pub fn kubectl(arguments: &[&str]) -> Command {
    let config = std::env::var_os("KUBESMITH_TEST_SERVER")
        .expect("run this test under tools/with-apiserver");
    assert_eq!(
        std::env::var_os("KUBECONFIG").as_ref(),
        Some(&config),
        "KUBECONFIG names another cluster"
    );
    let mut kubectl = Command::new("kubectl");
    kubectl.args(arguments);
    kubectl
}

/// Plain HTTP to the server, through `kubectl proxy` on loopback.
pub struct Server {
    proxy: Child,
    address: String,
    agent: ureq::Agent,
}

impl Server {
    /// Connects, and makes a namespace for the test.
    pub fn with_namespace(namespace: &str) -> Self {
        let mut proxy = kubectl(&["proxy", "--port=0"]).stdout(Stdio::piped()).spawn().unwrap();
        let mut greeting = String::new();
        BufReader::new(proxy.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
        let address =
            format!("http://{}", greeting.split_whitespace().last().expect("the proxy's address"));
        let agent =
            ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        let server = Self { proxy, address, agent };
        server.post("/api/v1/namespaces", &json!({ "metadata": { "name": namespace } }));
        server
    }

    /// Sends a request whose URI is a path, and returns the status and the response.
    pub fn send(&self, mut request: http::Request<Vec<u8>>) -> (u16, Value) {
        *request.uri_mut() = format!("{}{}", self.address, request.uri()).parse().unwrap();
        let mut response = self.agent.run(request.clone()).unwrap();
        // A new server rejects writes until it has registered the resource's storage version.
        for _ in 0..100 {
            if response.status() != http::StatusCode::SERVICE_UNAVAILABLE {
                break;
            }
            std::thread::sleep(Duration::from_millis(200));
            response = self.agent.run(request.clone()).unwrap();
        }
        (
            response.status().as_u16(),
            // The response for an unknown path is plain text.
            serde_json::from_reader(response.body_mut().as_reader()).unwrap_or_default(),
        )
    }

    /// Returns the response to a request that must succeed.
    #[track_caller]
    pub fn send_expecting_success(&self, request: http::Request<Vec<u8>>) -> Value {
        let (status, response) = self.send(request);
        assert!(status < 300, "{response}");
        response
    }

    /// Sends a GET request for `path`.
    pub fn get(&self, path: &str) -> (u16, Value) {
        self.send(http::Request::get(path).body(Vec::new()).unwrap())
    }

    /// Posts JSON.
    pub fn post(&self, path: &str, body: &Value) -> (u16, Value) {
        self.send(
            http::Request::post(path)
                .header("content-type", "application/json")
                .body(body.to_string().into())
                .unwrap(),
        )
    }

    /// Installs CRDs and waits until they are served. Their webhooks are taken out first.
    pub fn install_crds(crds: impl IntoIterator<Item = Value>) {
        let local = crds.into_iter().filter(|crd| crd["kind"] == "CustomResourceDefinition").map(
            |mut crd| {
                crd["spec"]["conversion"] = json!({ "strategy": "None" });
                crd.to_string() + "\n"
            },
        );
        let names = run(
            &mut kubectl(&["apply", "--server-side", "--force-conflicts", "-o=name", "-f", "-"]),
            &String::from_iter(local),
        )
        .assert_exit_code(0);
        Self::wait_until("discovery has the CRDs", || {
            let served = run(&mut kubectl(&["api-resources", "-o=name"]), "").stdout;
            names.lines().all(|name| served.lines().any(|line| name.ends_with(&format!("/{line}"))))
        });
    }

    /// Waits up to two minutes for something to become true.
    #[track_caller]
    pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
        for _ in 0..600 {
            if holds() {
                return;
            }
            std::thread::sleep(Duration::from_millis(200));
        }
        panic!("waited in vain until {what}");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.proxy.kill().and_then(|()| self.proxy.wait());
    }
}
