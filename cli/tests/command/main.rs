//! The `kubesmith` command, run as a user runs it.

mod agreement;
#[cfg(unix)]
mod browser;
mod convert;
mod custom_resources;
#[cfg(unix)]
mod docs;
mod explain;
mod fuzz_seeds;
mod generate;
mod generated_code;
mod install;
mod kube;
#[cfg(target_os = "linux")]
mod limits;
mod render;
mod reports;
mod repository;
#[path = "../support/mod.rs"]
pub mod support;
mod validate;
mod workspace;

use kubesmith_tests::{CommandOutput, run};

use support::command::command;

/// Runs the command in `tests/cases`.
fn kubesmith(arguments: &[&str], input: &str) -> CommandOutput {
    run(&mut command(arguments), input)
}

/// A CRD of kind `Thing` with this schema for its spec.
fn crd(spec: serde_json::Value) -> serde_json::Value {
    let schema = serde_json::json!({ "openAPIV3Schema": { "type": "object", "properties": { "spec": spec } } });
    serde_json::json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": { "name": "things.example.com" },
        "spec": {
            "group": "example.com", "scope": "Namespaced", "names": { "kind": "Thing", "plural": "things" },
            "versions": [{ "name": "v1", "served": true, "storage": true, "schema": schema }],
        },
    })
}

#[test]
fn cli_prints_help_version_and_completions() {
    assert!(
        kubesmith(&["generate", "--help"], "")
            .assert_exit_code(0)
            .contains("Examples:\n  kubesmith generate")
    );
    assert_eq!(
        kubesmith(&["--version"], "").assert_exit_code(0),
        format!("kubesmith {}\n", env!("CARGO_PKG_VERSION"))
    );
    assert!(
        kubesmith(&["completions", "bash"], "")
            .assert_exit_code(0)
            .contains("--skip-unknown-kinds")
    );
    kubesmith(&["validate"], "").assert_exit_code(2);
}

#[test]
fn cli_ignores_broken_pipe() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(&["explain", "statefulset"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
