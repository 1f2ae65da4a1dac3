//! Prints the path of each error that `validate()` finds in two objects of a generated kind.

use kubesmith::meta::v1::LabelSelector;
use kubesmith::prelude::*;
use scratch::crds::example_com::v1::Pool;
use serde_json::{Value, json};

fn print_error_paths(name: &str, spec: Value) {
    let object = json!({ "metadata": { "name": name }, "spec": spec });
    let pool: Pool = serde_json::from_value(object).unwrap();
    let _reused_type: Option<&LabelSelector> =
        pool.spec.as_ref().and_then(|spec| spec.namespace_selector.as_deref());
    let problems = pool.validate().err().into_iter().flatten();
    let mut paths = Vec::from_iter(problems.map(|problem| problem.path.to_string()));
    paths.sort();
    println!("{}", json!(paths));
}

fn main() {
    // The server's rules for a built-in LabelSelector would reject each part of this one.
    let expression = json!({ "key": "not a key", "operator": "Near" });
    let selector = json!({
        "matchLabels": { "a b": "c d", "e": "f" },
        "matchExpressions": [expression, expression],
    });
    let range = json!({ "range": { "size": 100 } });
    print_error_paths("valid", json!({ "large": range, "zone": "east-1", "selector": selector }));
    print_error_paths(
        "Not_Valid",
        json!({ "small": range, "zone": "east", "address": "::1", "namespaceSelector": selector }),
    );
}
