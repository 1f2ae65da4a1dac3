//! The built-in objects in `tests/cases/validation`, against the server's recorded responses.

use kubesmith_tests::{get_case_path, list_files, parse_objects, read};
use serde_json::Value;

use crate::kubesmith;

/// The findings of `severity` that `validate` reports with `arguments`.
fn list_findings(arguments: &[&str], severity: &str) -> Vec<Value> {
    let output = kubesmith(&[&["validate", "-o=json"], arguments].concat(), "");
    let mut findings = parse_objects(&output.stdout)[0]["findings"].as_array().unwrap().clone();
    let has_errors = findings.iter().any(|finding| finding["severity"] == "error");
    assert_eq!(output.code, Some(has_errors.into()), "{arguments:?}");
    findings.retain(|finding| finding["severity"] == severity);
    findings
}

fn list_paths(arguments: &[&str], severity: &str) -> Vec<String> {
    let findings = list_findings(arguments, severity);
    findings.iter().map(|finding| finding["path"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn validate_reports_each_mistake_at_the_path_of_the_server() {
    let files = list_files(get_case_path("validation/mistakes"), ".yaml");
    assert_eq!(files.len(), 16);
    for file in files {
        let paths = list_paths(&[file.to_str().unwrap()], "error");
        let response = read(file.with_extension("server.err"));
        // The response to an object that cannot be decoded has no exact path.
        match response.split_once(" is invalid: ").and_then(|(_, rest)| rest.split_once(": ")) {
            Some((expected, _)) => assert_eq!(paths, [expected], "{}", file.display()),
            None => assert!(!paths.is_empty(), "{}", file.display()),
        }
    }
}

#[test]
fn validate_reports_one_error_in_each_invalid_case() {
    for (file, expected) in [
        ("service-type.yaml", "spec.type"),
        ("deployment-null-pod-spec.yaml", "spec.template.spec"),
        (
            "crd-wrong-type-under-items.yaml",
            "spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.a.items.required",
        ),
        ("job-default-restart-policy.options.yaml", "spec.template.spec.restart_policy"),
    ] {
        let paths = list_paths(&[&format!("validation/{file}")], "error");
        assert!(matches!(&paths[..], [path] if path.starts_with(expected)), "{file}: {paths:?}");
    }
}

#[test]
fn validate_accepts_recreate_strategy_only_in_1_37() {
    let file = "validation/statefulset-recreate-1.37.yaml";
    assert_eq!(list_paths(&["--release=1.37", file], "error"), [""; 0]);
    assert_eq!(list_paths(&["--release=1.34", file], "error"), ["spec.updateStrategy.type"]);
}

#[test]
fn validate_warns_of_deprecated_fields() {
    let mut paths = list_paths(&["--release=1.34", "validation/deprecated.yaml"], "warning");
    paths.sort();
    let expected = [
        "kind",
        r#"metadata.annotations["seccomp.security.alpha.kubernetes.io/pod"]"#,
        r#"spec.nodeSelector["beta.kubernetes.io/os"]"#,
        "spec.volumes[0].gitRepo",
        "spec.volumes[1].glusterfs",
        "spec.volumes[2].rbd",
    ];
    assert_eq!(paths, expected);
    assert_eq!(list_paths(&["validation/deprecated.yaml"], "error"), [""; 0]);
}

#[test]
fn validate_accepts_defaulted_zero_and_only_warns_of_node_port() {
    let file = "validation/accepted-by-server.yaml";
    assert_eq!(list_paths(&[file], "error"), [""; 0]);
    assert_eq!(list_paths(&[file], "warning"), ["spec.ports[0].nodePort"]);
}
