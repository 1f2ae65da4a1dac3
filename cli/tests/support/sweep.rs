//! Converts manifests to module calls, applies them, and compares the stored objects with the
//! result of a server-side apply. `tools/sweep-terraform` runs this on every object.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use kubesmith_runtime::yaml;
use kubesmith_tests::{Server, kubectl, list_pointers, read, run};
use serde_json::{Value, json};

use super::command::command;
use super::configuration::{Configuration, lock_cluster_state};

/// OpenTofu's time per module grows with the number of modules in a root.
const BATCH_SIZE: usize = 40;

/// Other cluster-scoped objects get a unique name. The server derives these names from the `spec`.
const KINDS_WITH_FIXED_NAME: [&str; 3] = ["APIService", "CustomResourceDefinition", "IPAddress"];

/// The resources that the server has, by API version and kind.
type Resources = BTreeMap<(String, String), Resource>;

struct Resource {
    plural: String,
    is_namespaced: bool,
}

/// An object that the server accepts.
struct Subject {
    /// The unique prefix of its module's name.
    label: String,
    origin: String,
    url: String,
    manifest: Value,
    expected: Value,
    module_call: String,
}

/// Checks every `sample_stride`-th distinct object, or as `KUBESMITH_SWEEP_STRIDE` says.
pub fn run_sweep(name: &str, files: Vec<PathBuf>, sample_stride: usize) {
    let _lock = lock_cluster_state();
    let stride =
        std::env::var("KUBESMITH_SWEEP_STRIDE").map_or(sample_stride, |it| it.parse().unwrap());
    let server = Server::with_namespace(name);
    let resources = discover_resources(&server);
    let objects = read_distinct_objects(&files);
    let (mut subjects, mut failures, mut unsupported_kinds) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (origin, manifest)) in objects.iter().cloned().enumerate().step_by(stride) {
        let Some(mut subject) =
            prepare_subject(&server, &resources, format!("{name}-{index}"), origin, manifest)
        else {
            continue;
        };
        let output =
            run(&mut command(&["convert", "--to=terraform", "-"]), &subject.manifest.to_string());
        if output.code == Some(0) {
            subject.module_call =
                output.stdout.replacen("module \"", &format!("module \"{}_", subject.label), 1);
            subjects.push(subject);
        } else if output.stderr.contains("has no Terraform module") {
            unsupported_kinds
                .push(format!("{} {}", subject.manifest["apiVersion"], subject.manifest["kind"]));
        } else {
            failures.push(format!("{}: {}", subject.origin, output.stderr));
        }
    }
    let accepted_count = subjects.len() + failures.len() + unsupported_kinds.len();
    for batch in split_into_batches(&subjects) {
        let batch_failures = check_batch(&server, &batch);
        batch_failures.iter().for_each(|failure| eprintln!("{failure}"));
        failures.extend(batch_failures);
    }
    println!(
        "{name}: {} distinct objects, stride {stride}: {accepted_count} built in and accepted by the server, {} failed, {} without a module {:?}",
        objects.len(),
        failures.len(),
        unsupported_kinds.len(),
        BTreeSet::from_iter(&unsupported_kinds),
    );
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(
        subjects.len() * stride * 3 > objects.len() * 2,
        "only {} objects were checked",
        subjects.len()
    );
}

fn fetch_json(server: &Server, url: &str) -> Value {
    server.send_expecting_success(http::Request::get(url).body(Vec::new()).unwrap())
}

/// Returns the built-in resources. Other tests on the same server add groups of their own.
fn discover_resources(server: &Server) -> Resources {
    // Discovery is incomplete until the server is ready.
    Server::wait_until("the server is ready", || {
        run(&mut kubectl(&["get", "--raw", "/readyz"]), "").code == Some(0)
    });
    let groups = fetch_json(server, "/apis");
    let versions = groups["groups"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|it| it["versions"].as_array().unwrap());
    let mut urls = Vec::from_iter(
        versions.map(|it| format!("/apis/{}", it["groupVersion"].as_str().unwrap())),
    );
    urls.retain(|url| !url.contains('.') || url.contains(".k8s.io/"));
    let mut resources = Resources::new();
    for list in
        urls.iter().map(String::as_str).chain(["/api/v1"]).map(|url| fetch_json(server, url))
    {
        for resource in list["resources"].as_array().unwrap() {
            let [api_version, kind, plural] =
                [&list["groupVersion"], &resource["kind"], &resource["name"]]
                    .map(|it| it.as_str().unwrap().to_owned());
            if !plural.contains('/') {
                resources.insert(
                    (api_version, kind),
                    Resource { plural, is_namespaced: resource["namespaced"] == true },
                );
            }
        }
    }
    resources
}

/// Returns each object with the name of its file. Documents with syntax errors are skipped.
fn read_distinct_objects(files: &[PathBuf]) -> Vec<(String, Value)> {
    let (mut objects, mut seen) = (Vec::new(), BTreeSet::new());
    for file in files {
        for document in yaml::documents(&read(file)).filter_map(Result::ok) {
            let items = document.value["items"].as_array().cloned();
            for object in items.unwrap_or_else(|| vec![document.value]) {
                if object["metadata"]["name"].is_string() && seen.insert(object.to_string()) {
                    let origin = format!(
                        "{} {} {}",
                        file.display(),
                        object["kind"],
                        object["metadata"]["name"]
                    );
                    objects.push((origin, object));
                }
            }
        }
    }
    objects
}

/// Isolates `manifest` from other objects. Returns `None` unless its kind is built in and the
/// server accepts a dry run of the request that `kubectl apply --server-side` sends.
fn prepare_subject(
    server: &Server,
    resources: &Resources,
    label: String,
    origin: String,
    mut manifest: Value,
) -> Option<Subject> {
    let api_version = manifest["apiVersion"].as_str()?;
    let mut url = format!("/{}/{api_version}", if api_version == "v1" { "api" } else { "apis" });
    let kind = manifest["kind"].as_str()?.to_owned();
    let resource = resources.get(&(api_version.to_owned(), kind.clone()))?;
    let metadata = &mut manifest["metadata"];
    if resource.is_namespaced {
        server.post("/api/v1/namespaces", &json!({ "metadata": { "name": label } }));
        metadata["namespace"] = label.as_str().into();
        url += &format!("/namespaces/{label}");
    } else if !KINDS_WITH_FIXED_NAME.contains(&kind.as_str()) {
        metadata["name"] = format!("{}-{label}", metadata["name"].as_str()?).into();
    }
    url += &format!("/{}/{}", resource.plural, metadata["name"].as_str()?);
    let request = http::Request::patch(format!(
        "{url}?dryRun=All&fieldManager=kubectl&fieldValidation=Strict"
    ))
    .header("Content-Type", "application/apply-patch+yaml")
    .body(manifest.to_string().into_bytes());
    let (status, expected) = server.send(request.ok()?);
    if status != 201 {
        println!("skipped {origin}: status {status}: {:.200}", expected["message"].to_string());
    }
    (status == 201).then(|| Subject {
        label,
        origin,
        url,
        manifest,
        expected,
        module_call: String::new(),
    })
}

/// Cluster-scoped objects such as a default StorageClass affect other objects, so they get their
/// own batches. No two objects of a batch claim the same name, port or address.
fn split_into_batches(subjects: &[Subject]) -> Vec<Vec<&Subject>> {
    let mut batches = Vec::<(bool, BTreeSet<String>, Vec<&Subject>)>::new();
    for subject in subjects {
        let is_namespaced = subject.expected["metadata"]["namespace"].is_string();
        let is_exclusive = |pointer: &str| {
            ["/nodePort", "/healthCheckNodePort", "/clusterIP", "/globalDefault"]
                .iter()
                .any(|it| pointer.ends_with(it))
        };
        let claims = list_pointers(&subject.manifest).into_iter();
        let claims = claims.filter(|(pointer, value)| is_exclusive(pointer) && *value != "None");
        let claims = BTreeSet::from_iter(
            claims.map(|(_, value)| value.to_string()).chain([subject.url.clone()]),
        );
        match batches.iter_mut().find(|(scope, claimed, members)| {
            *scope == is_namespaced && members.len() < BATCH_SIZE && claimed.is_disjoint(&claims)
        }) {
            Some((_, claimed, members)) => {
                claimed.extend(claims);
                members.push(subject);
            }
            None => batches.push((is_namespaced, claims, vec![subject])),
        }
    }
    batches.sort_by_key(|(is_namespaced, ..)| !is_namespaced);
    batches.into_iter().map(|(.., members)| members).collect()
}

/// Returns a description of each failure. A subject that fails is removed, and the rest continue.
fn check_batch(server: &Server, batch: &[&Subject]) -> Vec<String> {
    let (mut remaining, mut failures) = (batch.to_vec(), Vec::new());
    let render_main = |subjects: &[&Subject]| {
        String::from_iter(subjects.iter().map(|it| it.module_call.as_str()))
    };
    let configuration = Configuration::new(&render_main(&remaining));
    configuration.run_tofu(&["fmt", "-check", "-diff", "main.tf"]).assert_exit_code(0);
    loop {
        let mut output = configuration.run_tofu(&["apply", "-auto-approve"]);
        let mut reports = Vec::from_iter(output.stderr.split("\nError: ").map(str::to_owned));
        if output.code == Some(0) {
            output = configuration.run_tofu(&["plan", "-concise", "-detailed-exitcode"]);
            reports = output.stdout.split("\n  # module").map(|it| format!("module{it}")).collect();
        }
        if output.code == Some(0) {
            break;
        }
        let previous_count = remaining.len();
        remaining.retain(|subject| {
            let report =
                reports.iter().find(|it| it.contains(&format!("module.{}_", subject.label)));
            failures.extend(report.map(|report| format!("{}: {report:.1500}", subject.origin)));
            report.is_none()
        });
        assert!(remaining.len() < previous_count, "{:.4000}", output.stderr);
        configuration.set_main(&render_main(&remaining));
    }
    failures.extend(remaining.iter().filter_map(|subject| compare_stored_object(server, subject)));
    batch.iter().for_each(|subject| delete_object(server, subject));
    failures
}

fn compare_stored_object(server: &Server, subject: &Subject) -> Option<String> {
    let stored = fetch_json(server, &subject.url);
    let [actual, expected] =
        [&stored, &subject.expected].map(|it| normalize_object(it, &subject.manifest));
    let pointers = list_pointers(&actual).into_iter().chain(list_pointers(&expected));
    let differing = pointers
        .map(|(pointer, _)| pointer)
        .filter(|it| actual.pointer(it) != expected.pointer(it));
    let pointer = differing.max_by_key(String::len)?;
    Some(format!(
        "{}: {pointer} is {:?}, expected {:?}",
        subject.origin,
        actual.pointer(&pointer),
        expected.pointer(&pointer)
    ))
}

/// Removes what differs between two creations of the same `manifest`.
fn normalize_object(object: &Value, manifest: &Value) -> Value {
    let uid = object["metadata"]["uid"].as_str().unwrap();
    let mut object: Value = serde_json::from_str(&object.to_string().replace(uid, "uid")).unwrap();
    let allocated =
        ["/nodePort", "/healthCheckNodePort", "/clusterIP", "/clusterIPs", "/timeAdded"];
    let pointers = Vec::from_iter(list_pointers(&object).into_iter().map(|(pointer, _)| pointer));
    for pointer in
        pointers.iter().filter(|pointer| allocated.iter().any(|it| pointer.ends_with(it)))
    {
        if manifest
            .pointer(pointer)
            .is_none_or(|value| value.is_null() || *value == "" || *value == 0)
        {
            object.pointer_mut(pointer).map(Value::take);
        }
    }
    for name in ["creationTimestamp", "managedFields", "resourceVersion"] {
        object["metadata"][name] = Value::Null;
    }
    object["status"] = Value::Null;
    object
}

/// `tofu destroy` would wait for finalizers, which no controller removes here.
fn delete_object(server: &Server, subject: &Subject) {
    let send = |method: &str| {
        server
            .send(
                http::Request::builder().method(method).uri(&subject.url).body(Vec::new()).unwrap(),
            )
            .0
    };
    send("DELETE");
    if KINDS_WITH_FIXED_NAME.iter().any(|kind| subject.manifest["kind"] == *kind) {
        Server::wait_until(&format!("{} is deleted", subject.url), || send("GET") == 404);
    }
}
