//! The validator: manifests, options files, string formats, the server's rules and CEL.

use std::sync::LazyLock;

use kubesmith_validator::{Validator, ValidatorOptions};
use serde_json::json;

static VALIDATOR: LazyLock<Validator> =
    LazyLock::new(|| Validator::new(ValidatorOptions::default()).unwrap());

/// Validates `text` as a file. A single line is also evaluated as a CEL rule.
pub fn check_input(text: &str) {
    let report = VALIDATOR.validate_text("input", text);
    assert!(report.diagnostics.iter().all(|diagnostic| !diagnostic.message.is_empty()));
    if text.lines().count() == 1 {
        let _ = VALIDATOR.validate_text("rule", &create_crd_and_instance(text));
    }
}

fn create_crd_and_instance(rule: &str) -> String {
    let properties = json!({
        "name": { "type": "string" },
        "ports": { "type": "array", "items": { "type": "integer" } },
    });
    let spec = json!({
        "type": "object", "properties": properties, "x-kubernetes-validations": [{ "rule": rule }],
    });
    let schema = json!({ "openAPIV3Schema": { "type": "object", "properties": { "spec": spec } } });
    let crd = json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": { "name": "sites.example.com" },
        "spec": {
            "group": "example.com", "scope": "Cluster", "names": { "kind": "Site", "plural": "sites" },
            "versions": [{ "name": "v1", "served": true, "storage": true, "schema": schema }],
        },
    });
    let instance = json!({
        "apiVersion": "example.com/v1", "kind": "Site", "metadata": { "name": "a" },
        "spec": { "name": "web-1", "ports": [80, 443] },
    });
    format!("{crd}\n---\n{instance}\n")
}
