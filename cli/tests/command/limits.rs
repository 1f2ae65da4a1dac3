//! Input that would exhaust the stack, the memory or the processor, run with limits on the last two.

use std::process::Command;

use kubesmith_tests::{CommandOutput, run, write};
use serde_json::{Map, Value, json};

const POD: &str = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\n";
const REPEAT_COUNT: usize = 100_000;

/// Runs the command with 512 MiB of data. Exceeding a limit terminates it with a signal.
fn run_with_limits(arguments: &[&str], input: &str) -> CommandOutput {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -d 524288 && ulimit -t 60 && exec "$@""#, "sh"]);
    shell.arg(env!("CARGO_BIN_EXE_kubesmith")).args(arguments).env("RAYON_NUM_THREADS", "2");
    run(&mut shell, input)
}

fn assert_rejected(input: &str, reason: &str) {
    let report = run_with_limits(&["validate", "-"], input).assert_exit_code(1);
    assert!(report.contains(reason), "{report:.300}");
}

#[test]
fn validate_rejects_deep_nesting() {
    for (opening, closing) in [("- ", ""), ("{a: ", "}"), ("[", "]")] {
        let nested = format!("{}x{}", opening.repeat(REPEAT_COUNT), closing.repeat(REPEAT_COUNT));
        assert_rejected(&format!("{POD}spec:\n  {nested}\n"), "nested deeper than 127");
    }
    let json = format!("{}1{}", r#"{"a":"#.repeat(REPEAT_COUNT), "}".repeat(REPEAT_COUNT));
    assert_rejected(&json, "nested deeper than 127");
}

#[test]
fn validate_rejects_alias_bombs() {
    let chain = |link: fn(usize) -> String| {
        String::from_iter((1..100).map(|n| format!("a{n}: &a{n} {}\n", link(n - 1))))
    };
    let keys = String::from_iter((0..5000).map(|n| format!("k{n}: 1,")));
    for bomb in [
        format!("a0: &a0 [x]\n{}", chain(|n| format!("[*a{n}, *a{n}]"))),
        format!(
            "a0: &a0 x\n{}b: [{}]",
            chain(|n| format!("{{a: *a{n}}}")),
            "*a99,".repeat(REPEAT_COUNT)
        ),
        format!("a0: &a0 {{{keys}}}\nb:\n{}", "- <<: *a0\n".repeat(REPEAT_COUNT)),
        format!("a0: &a0 {}\nb: [{}]", "x".repeat(REPEAT_COUNT), "*a0,".repeat(REPEAT_COUNT)),
    ] {
        assert_rejected(&format!("{POD}{bomb}"), "aliases expand to more than 256 MiB");
    }
}

#[test]
fn validate_rejects_huge_numbers() {
    for number in ["9".repeat(REPEAT_COUNT * 10), "1e999999999".to_owned(), "1e300".to_owned()] {
        let pod = format!("{POD}spec: {{containers: [], priority: {number}}}");
        assert_rejected(&pod, "`spec.priority`: expected a");
    }
}

/// An OpenAPI document with a kind `Thing`, whose spec is `S0`, and the schemas up to `S{last}`.
fn create_linked_document(last: usize, schema: impl Fn(Value) -> Value) -> String {
    let link = |number: usize| json!({ "$ref": format!("#/components/schemas/S{number}") });
    let mut schemas = Map::from_iter((0..last).map(|n| (format!("S{n}"), schema(link(n + 1)))));
    let kind = json!({ "group": "example.com", "version": "v1", "kind": "Thing" });
    let thing =
        json!({ "x-kubernetes-group-version-kind": [kind], "properties": { "spec": link(0) } });
    schemas.insert("Thing".to_owned(), thing);
    schemas.insert(format!("S{last}"), json!({ "properties": { "end": { "type": "string" } } }));
    let verb =
        |action| json!({ "x-kubernetes-action": action, "x-kubernetes-group-version-kind": kind });
    let paths =
        json!({ "/apis/example.com/v1/things": { "post": verb("post"), "patch": verb("patch") } });
    json!({ "openapi": "3.0.0", "paths": paths, "components": { "schemas": schemas } }).to_string()
}

#[test]
fn generate_handles_long_and_branching_references() {
    let requiring = |names: &'static str| {
        move |next: Value| {
            let properties = Map::from_iter(names.chars().map(|name| (name.into(), next.clone())));
            json!({ "required": Vec::from_iter(properties.keys()), "properties": properties })
        }
    };
    let directory = tempfile::tempdir().unwrap();
    let (file, out) = (directory.path().join("api.json"), directory.path().join("out"));
    let (file, out) = (file.to_str().unwrap(), out.to_str().unwrap());
    for document in [
        create_linked_document(5000, requiring("a")),
        create_linked_document(60, requiring("abcdefghijklmnop")),
    ] {
        write(file, document);
        let generate = ["generate", file, "--out", out, "--emit=rust,options,terraform"];
        assert!(run_with_limits(&generate, "").assert_exit_code(0).starts_with("1 kind"));
        let schema = run_with_limits(&["explain", "thing", "--json-schema", "--crds", file], "")
            .assert_exit_code(0);
        assert!(schema.contains(r#""end""#));
    }
}

#[test]
fn generate_rejects_exponential_references() {
    let directory = tempfile::tempdir().unwrap();
    let generate = ["generate", "-", "--out", directory.path().to_str().unwrap()];
    let doubling = create_linked_document(60, |next| json!({ "allOf": [next, next] }));
    let nesting = create_linked_document(1000, |next| json!({ "type": "array", "items": next }));
    for (document, reason) in
        [(doubling, "more than 2000000 schemas"), (nesting, "deeper than 128")]
    {
        let output = run_with_limits(&generate, &document);
        assert!(output.code == Some(2) && output.stderr.contains(reason), "{:.300}", output.stderr);
    }
}
