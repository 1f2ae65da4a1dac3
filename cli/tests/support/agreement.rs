//! Collects the verdicts of the server and of `validate`, and compares them.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::PathBuf;

use fastrand::Rng;
use kubesmith_tests::{Server, parse_objects, run, write};
use serde_json::{Value, json};

use super::command::command_with_crds;

/// The percentage of 1.34's rejections that `validate` must find.
pub const MIN_DETECTION_PERCENT: usize = 97;

pub fn read_env_number(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect(name))
}

pub fn create_rng() -> Rng {
    Rng::with_seed(read_env_number("KUBESMITH_SEED", 1))
}

/// Removes the field, map entry or list item at `pointer`, if there is one.
pub fn remove_pointer(object: &mut Value, pointer: &str) -> Option<Value> {
    let (parent, key) = pointer.rsplit_once('/')?;
    match object.pointer_mut(parent)? {
        Value::Object(members) => members.remove(&key.replace("~1", "/").replace("~0", "~")),
        Value::Array(items) => Some(items.remove(key.parse().ok()?)),
        _ => None,
    }
}

/// An object to send, and how it was made.
pub struct Sample {
    pub mutation: &'static str,
    pub origin: String,
    pub object: Value,
}

#[derive(Debug)]
pub enum Verdict {
    Accepted,
    Rejected(String),
    /// An admission plugin or the cluster's state stopped the request, perhaps before validation.
    Undetermined,
}

pub struct Cluster {
    server: Server,
    /// Such as `1.34`.
    pub release: String,
    /// The discovery document of each API version.
    resource_lists: RefCell<HashMap<String, Value>>,
}

impl Cluster {
    pub fn connect() -> Self {
        let server = Server::with_namespace("default");
        let version = server.get("/version").1;
        let minor = version["gitVersion"].as_str().unwrap().split('.').nth(1).unwrap();
        Self { release: format!("1.{minor}"), server, resource_lists: RefCell::default() }
    }

    /// The collection of `object`'s kind in the namespace `default`, if the server has the kind.
    fn find_collection_path(&self, object: &Value) -> Option<String> {
        let api_version = object["apiVersion"].as_str()?;
        let root = format!("/{}/{api_version}", if api_version == "v1" { "api" } else { "apis" });
        let mut lists = self.resource_lists.borrow_mut();
        let list = lists.entry(root.clone()).or_insert_with(|| self.server.get(&root).1);
        let is_match = |resource: &&Value| {
            resource["kind"] == object["kind"] && !resource["name"].to_string().contains('/')
        };
        let resource = list["resources"].as_array()?.iter().find(is_match)?;
        let scope = if resource["namespaced"] == true { "/namespaces/default" } else { "" };
        Some(format!("{root}{scope}/{}", resource["name"].as_str()?))
    }

    /// The server's verdict on `object`, with its response.
    pub fn create_dry_run(&self, object: &Value) -> (Verdict, Value) {
        let Some(path) = self.find_collection_path(object) else {
            return (Verdict::Rejected("the kind is not served".to_owned()), Value::Null);
        };
        let path = format!("{path}?dryRun=All&fieldValidation=Strict");
        let (mut status, mut response) = (0, Value::Null);
        Server::wait_until("the server accepts writes", || {
            (status, response) = self.server.post(&path, object);
            !matches!(status, 429 | 503)
        });
        let verdict = match status {
            // A conflict is found only after validation.
            200..300 | 409 => Verdict::Accepted,
            400 | 422 => Verdict::Rejected(response["message"].as_str().unwrap().to_owned()),
            _ => Verdict::Undetermined,
        };
        (verdict, response)
    }
}

/// The errors that `validate` reports for each of `samples`.
pub fn find_errors(samples: &[Sample], release: &str, crds: &[PathBuf]) -> Vec<Vec<String>> {
    let stream =
        String::from_iter(samples.iter().map(|sample| format!("---\n{}\n", sample.object)));
    let arguments = ["validate", "--release", release, "-o=json", "-"];
    let output = run(&mut command_with_crds(&arguments, crds), &stream);
    let mut errors = vec![Vec::new(); samples.len()];
    let report = parse_objects(&output.stdout).pop().unwrap_or_else(|| panic!("{}", output.stderr));
    for finding in
        report["findings"].as_array().unwrap().iter().filter(|f| f["severity"] == "error")
    {
        let index = (finding["line"].as_u64().unwrap() as usize - 1) / 2;
        errors[index].push(format!("{} {}", finding["path"], finding["message"]));
    }
    errors
}

#[derive(Default)]
struct Counts {
    both_accept: usize,
    both_reject: usize,
    only_server_rejects: usize,
    undetermined: usize,
}

#[derive(Default)]
pub struct Summary {
    counts_by_mutation: BTreeMap<&'static str, Counts>,
    false_rejections: Vec<String>,
    /// The index of each sample that only the server rejects, with its message.
    pub misses: Vec<(usize, String)>,
    pub accepted_indexes: Vec<usize>,
}

impl Summary {
    /// Compares the verdicts on `samples` and prints the result. If `KUBESMITH_VERDICTS` names a
    /// directory, the server's verdicts are also written to a file in it, one JSON object per line.
    pub fn compare(cluster: &Cluster, samples: &[Sample], crds: &[PathBuf]) -> Self {
        let (mut summary, mut records) = (Self::default(), String::new());
        let errors = find_errors(samples, &cluster.release, crds);
        for (index, (sample, errors)) in samples.iter().zip(errors).enumerate() {
            let verdict = cluster.create_dry_run(&sample.object).0;
            let Sample { mutation, origin, object } = sample;
            let record =
                json!({ "origin": origin, "verdict": format!("{verdict:?}"), "object": object });
            records += &format!("{record}\n");
            let counts = summary.counts_by_mutation.entry(mutation).or_default();
            match (verdict, errors.is_empty()) {
                (Verdict::Accepted, true) => {
                    counts.both_accept += 1;
                    summary.accepted_indexes.push(index);
                }
                (Verdict::Accepted, false) => {
                    summary.false_rejections.push(format!("{origin} ({mutation}): {errors:?}"));
                }
                (Verdict::Rejected(_), false) => counts.both_reject += 1,
                (Verdict::Rejected(message), true) => {
                    counts.only_server_rejects += 1;
                    summary.misses.push((index, message));
                }
                (Verdict::Undetermined, _) => counts.undetermined += 1,
            }
        }
        if let Some(directory) = std::env::var_os("KUBESMITH_VERDICTS") {
            let name = format!("{}-{}.jsonl", cluster.release, samples.len());
            write(PathBuf::from(directory).join(name), records);
        }
        println!("kube-apiserver {}, {} samples\n{summary}", cluster.release, samples.len());
        summary
    }

    #[track_caller]
    pub fn assert_no_false_rejection(&self) {
        let lines = self.false_rejections.join("\n");
        assert!(lines.is_empty(), "only `validate` rejects these:\n{lines}");
    }

    pub fn count_acceptances(&self) -> usize {
        self.accepted_indexes.len()
    }

    /// The number of the server's rejections that `validate` finds, and the number of all.
    pub fn count_rejections(&self) -> (usize, usize) {
        let found_count = self.counts_by_mutation.values().map(|counts| counts.both_reject).sum();
        (found_count, found_count + self.misses.len())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "| mutation | both accept | both reject | only the server rejects | undetermined |"
        )?;
        for (mutation, counts) in &self.counts_by_mutation {
            let Counts { both_accept, both_reject, only_server_rejects, undetermined } = counts;
            writeln!(
                f,
                "| {mutation} | {both_accept} | {both_reject} | {only_server_rejects} | {undetermined} |"
            )?;
        }
        let (found_count, rejected_count) = self.count_rejections();
        let false_count = self.false_rejections.len();
        writeln!(
            f,
            "found {found_count} of {rejected_count} rejections; {false_count} false rejections"
        )
    }
}
