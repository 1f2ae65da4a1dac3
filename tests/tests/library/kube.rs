//! kube with `kubesmith-kube` and with the compatibility crate, in users' crates and the examples.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use kubesmith_tests::{
    Server, TempCrate, cargo, get_repository_root, git_dependency, kubectl, parse_objects, read,
    read_code_blocks, run, write,
};
use serde_json::{Value, json};

/// A child process that is killed on drop.
struct ProcessGuard(Child);

impl Drop for ProcessGuard {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn get_program_path(name: &str) -> PathBuf {
    get_repository_root().join("target/outside/debug").join(name)
}

/// The objects named `blog` in one namespace.
struct Blog(&'static str);

impl Blog {
    fn run_kubectl(&self, arguments: &[&str], input: &str) -> String {
        run(kubectl(&["--namespace", self.0]).args(arguments), input).assert_exit_code(0)
    }

    /// Returns the object of `resource`, or null.
    fn get_object(&self, resource: &str) -> Value {
        let output =
            self.run_kubectl(&["get", resource, "blog", "--ignore-not-found", "-o=json"], "");
        parse_objects(&output).pop().unwrap_or_default()
    }

    /// Creates the Website, and checks what the controller does until it is ready.
    fn create_and_wait_until_ready(&self, group: &str, spec: Value, owned_resources: &[&str]) {
        let resource = format!("websites.{group}");
        let is_ready = |expected: &str| {
            self.get_object(&resource)["status"]["conditions"][0]["status"] == expected
        };
        let site = json!({
            "apiVersion": format!("{group}/v1"), "kind": "Website",
            "metadata": { "name": "blog" }, "spec": spec,
        });
        self.run_kubectl(&["create", "-f", "-"], &site.to_string());
        Server::wait_until("the Website has a status", || is_ready("False"));

        let pod_spec = &self.get_object("deployment")["spec"]["template"]["spec"];
        assert_eq!(pod_spec["containers"][0]["resources"]["limits"]["cpu"], "1");
        let uid = &self.get_object(&resource)["metadata"]["uid"];
        for owned in owned_resources {
            assert_eq!(&self.get_object(owned)["metadata"]["ownerReferences"][0]["uid"], uid);
        }
        let conditions = json!([{ "type": "Available", "status": "True" }]);
        let patch = json!({ "status": { "conditions": conditions } }).to_string();
        self.run_kubectl(
            &["patch", "deployment", "blog", "--subresource=status", "-p", &patch],
            "",
        );
        Server::wait_until("the Website is ready", || is_ready("True"));
    }
}

/// Starts a proxy to the test server that logs every request, and writes a kubeconfig for it.
fn start_logging_proxy(log_path: &Path, kubeconfig_path: &Path) -> ProcessGuard {
    let mut proxy = kubectl(&["proxy", "--port=0", "-v=6"]);
    proxy.stdout(Stdio::piped()).stderr(File::create(log_path).unwrap());
    let mut proxy = ProcessGuard(proxy.spawn().unwrap());
    let mut first_line = String::new();
    BufReader::new(proxy.0.stdout.as_mut().unwrap()).read_line(&mut first_line).unwrap();
    let server = format!("http://{}", first_line.split_whitespace().last().unwrap());
    let kubeconfig = json!({
        "clusters": [{ "name": "proxy", "cluster": { "server": server } }],
        "contexts": [{ "name": "proxy", "context": { "cluster": "proxy" } }],
        "current-context": "proxy",
    });
    write(kubeconfig_path, kubeconfig.to_string());
    proxy
}

#[test]
#[ignore = "needs a server"]
fn operator_example_sends_no_write_when_nothing_changed() {
    let example = get_repository_root().join("examples/operator");
    let website_crd = run(&mut cargo(&example, &["run", "--locked", "--", "crd"]), "");
    let route_crd = read(example.join("route-api/crds/route.yaml"));
    Server::with_namespace("operator");
    Server::install_crds(
        [website_crd.assert_exit_code(0), route_crd].iter().flat_map(|crd| parse_objects(crd)),
    );

    let directory = tempfile::tempdir().unwrap();
    let [request_log, kubeconfig, stdout] =
        ["requests", "kubeconfig", "stdout"].map(|name| directory.path().join(name));
    let _proxy = start_logging_proxy(&request_log, &kubeconfig);
    let mut operator = Command::new(get_program_path("website-operator"));
    operator.env("KUBECONFIG", &kubeconfig).env_remove("HTTPS_PROXY").env_remove("https_proxy");
    let _operator = ProcessGuard(operator.stdout(File::create(&stdout).unwrap()).spawn().unwrap());

    let blog = Blog("operator");
    let spec =
        json!({ "host": "example.com", "image": "nginx", "resources": { "limits": { "cpu": 1 } } });
    blog.create_and_wait_until_ready(
        "hosting.example.com",
        spec,
        &["deployment", "service", "route"],
    );

    // Changes the Website, waits for its reconcile, and returns the resources written so far.
    let patch_website = |patch: Value| {
        let arguments =
            ["patch", "websites.hosting.example.com", "blog", "--type=merge", "-o=json"];
        let site = blog.run_kubectl(&[&arguments[..], &["-p", &patch.to_string()]].concat(), "");
        let version = parse_objects(&site)[0]["metadata"]["resourceVersion"].take();
        let expected_line = format!("reconciled blog at version {}\n", version.as_str().unwrap());
        Server::wait_until("the change is reconciled", || read(&stdout).contains(&expected_line));
        let log = read(&request_log);
        let writes = log.lines().filter(|line| line.contains(" verb=") && !line.contains("GET"));
        Vec::from_iter(writes.filter_map(|line| {
            Some(line.split_once("/namespaces/operator/")?.1.split('?').next()?.to_owned())
        }))
    };
    let first_writes = patch_website(json!({ "metadata": { "annotations": { "round": "1" } } }));
    assert_eq!(
        first_writes[..4],
        ["deployments/blog", "services/blog", "routes/blog", "websites/blog/status"]
    );
    let second_writes = patch_website(json!({ "metadata": { "annotations": { "round": "2" } } }));
    assert_eq!(second_writes, first_writes);

    // The status is written too, because it has the generation.
    let third_writes = patch_website(json!({ "spec": { "host": "example.org" } }));
    assert_eq!(third_writes[first_writes.len()..][..2], ["routes/blog", "websites/blog/status"]);
    assert_eq!(blog.get_object("route")["spec"]["host"], "example.org");
}

#[test]
#[ignore = "needs a server"]
fn readme_kube_example_runs_from_a_git_url() {
    let dependency = format!(
        "kubesmith-kube = {{ {}, default-features = false, features = [\"apps\"] }}",
        git_dependency()
    );
    let temp_crate = TempCrate::with_example_dependencies("operator/controller", &dependency);
    let statements = &read_code_blocks("README.md", "rust,ignore")[0];
    let program = format!(
        "#[tokio::main(flavor = \"current_thread\")]\nasync fn main() -> anyhow::Result<()> {{\n\
         let client = kube::Client::try_default().await?;\n{statements}\nOk(())\n}}"
    );
    write(temp_crate.path("src/main.rs"), program);
    let pod_spec = json!({ "containers": [{ "name": "web", "image": "nginx" }] });
    let labels = json!({ "app": "web" });
    let template = json!({ "metadata": { "labels": labels }, "spec": pod_spec });
    let spec = json!({ "selector": { "matchLabels": labels }, "template": template });
    let deployment = json!({ "metadata": { "name": "web" }, "spec": spec });
    let server = Server::with_namespace("default");
    assert_eq!(server.post("/apis/apps/v1/namespaces/default/deployments", &deployment).0, 201);

    temp_crate.cargo(&["run"]);
    let replicas =
        run(&mut kubectl(&["get", "deployment/web", "-o=jsonpath={.spec.replicas}"]), "");
    run(&mut kubectl(&["delete", "deployment/web"]), "").assert_exit_code(0);
    assert_eq!(replicas.assert_exit_code(0), "5");
}

#[test]
#[ignore = "needs a server"]
fn kube_runs_on_the_compat_crate() {
    let (root, temp_crate) = (get_repository_root(), TempCrate::with_compat_crate());
    // Every version feature is accepted.
    let features = r#""earliest", "v1_33", "v1_34", "v1_35", "v1_36", "v1_37", "std", "latest""#;
    let manifest = read(temp_crate.path("Cargo.toml")).replace(r#""latest""#, features);
    write(temp_crate.path("Cargo.toml"), manifest);
    write(temp_crate.path("src/main.rs"), read(root.join("examples/in-place/src/main.rs")));
    let checks = root.join("tests/programs/compat_crate.rs");
    let checks = format!("#[path = {checks:?}]\nmod checks;\nuse checks::main;");
    write(temp_crate.path("src/bin/checks.rs"), checks);

    Server::with_namespace("verbs");
    assert_eq!(temp_crate.cargo(&["run", "--bin", "checks"]), "done\n");
    Server::install_crds(parse_objects(
        &temp_crate.cargo(&["run", "--bin", "scratch", "--", "crd"]),
    ));
    let _controller = ProcessGuard(Command::new(get_program_path("scratch")).spawn().unwrap());

    Server::with_namespace("sites");
    let blog = Blog("sites");
    let spec = json!({ "image": "nginx", "replicas": 2, "resources": { "limits": { "cpu": 1 } } });
    blog.create_and_wait_until_ready("example.com", spec, &["deployment", "service"]);
    let site = blog.get_object("websites.example.com");
    assert_eq!(site["metadata"]["finalizers"], json!(["example.com/take-offline"]));
    blog.run_kubectl(&["delete", "websites.example.com", "blog", "--timeout=60s"], "");
    assert_eq!(blog.get_object("service"), Value::Null);
}
