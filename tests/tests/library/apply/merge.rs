//! `merge` and `diff`.

use kubesmith::apply::{diff, merge};
use kubesmith::apps::v1::DeploymentSpec;
use kubesmith::core::v1::{Container, PodSpec, Secret};
use kubesmith::prelude::*;
use kubesmith::scheduling::v1::PriorityClass;
use serde_json::json;

use crate::builders::web;
use crate::{from_json, lines, to_json};

#[test]
fn merge_follows_the_list_and_map_types() {
    let spec = |ports, args, selector| {
        from_json::<PodSpec>(
            json!({ "containers": [{ "name": "a", "ports": ports, "args": args }], "nodeSelector": selector }),
        )
    };
    let base = spec(
        json!([{ "containerPort": 53, "name": "tcp" }]),
        json!(["x", "y"]),
        json!({ "a": "1" }),
    );
    let overlay = spec(
        json!([{ "containerPort": 53, "protocol": "TCP" }, { "containerPort": 53, "protocol": "UDP" }]),
        json!(["z"]),
        json!({ "b": "2" }),
    );
    let ports = json!([{ "containerPort": 53, "name": "tcp", "protocol": "TCP" }, { "containerPort": 53, "protocol": "UDP" }]);
    assert_eq!(merge(&base, &overlay).unwrap(), spec(ports, json!(["z"]), json!({ "b": "2" })));
}

#[test]
fn diff_lists_paths_and_compares_quantities_by_value() {
    let spec = |containers| from_json::<PodSpec>(json!({ "containers": containers }));
    let app = |image: &str, cpu: &str| json!({ "name": "app", "image": image, "resources": { "limits": { "cpu": cpu } } });
    let changes = diff(
        &spec(json!([{ "name": "old" }, app("a:1", "1")])),
        &spec(json!([app("a:2", "1000m")])),
    );
    assert_eq!(
        lines(changes),
        ["containers[0].image: \"a:1\" -> \"a:2\"", "containers[0]: {…} -> unset"]
    );
    assert_eq!(
        diff(
            &spec(json!([{ "name": "a" }, { "name": "b" }])),
            &spec(json!([{ "name": "b" }, { "name": "a" }]))
        )
        .len(),
        1
    );
}

#[test]
fn merge_ignores_what_a_literal_left_to_default() {
    let spec = web().build().unwrap().spec.unwrap();
    let literal = DeploymentSpec { replicas: Some(5), ..Default::default() };
    let expected = DeploymentSpec { replicas: Some(5), ..spec.clone() };
    assert_eq!(merge(&spec, &literal).unwrap(), expected);
    assert_eq!(spec.to_builder().merge(&literal).build().unwrap(), expected);
    assert_eq!(merge(&spec, &merge(&literal, &literal).unwrap()).unwrap(), expected);
    let partial = DeploymentSpec::builder().paused(true).into();
    assert_eq!(
        to_json(&merge(&partial, &literal).unwrap()),
        json!({ "paused": true, "replicas": 5 })
    );

    let literal = Container { tty: Some(true), ..Default::default() };
    assert_eq!(merge(&spec.template.get_containers()[0], &literal).unwrap().name, "web");
}

#[test]
fn merge_applies_an_explicit_zero() {
    let base = PriorityClass::builder().value(7).build().unwrap();
    let merge_value = |overrides: PriorityClass| merge(&base, &overrides).unwrap().value;
    assert_eq!(merge_value(PriorityClass::default()), 7);
    assert_eq!(merge_value(PriorityClass::builder().value(0).into()), 0);
    assert_eq!(merge_value(PriorityClass::default().to_builder().value(0).into()), 0);
    assert_eq!(merge_value(from_json(json!({ "value": 0 }))), 0);
}

#[test]
fn merge_combines_unknown_fields() {
    let base: Container = from_json(json!({ "name": "a", "x": { "a": 1, "b": [1] }, "y": 1 }));
    let overlay = from_json(json!({ "x": { "b": [2], "c": null } }));
    let expected = json!({ "name": "a", "x": { "a": 1, "b": [2], "c": null }, "y": 1 });
    assert_eq!(to_json(&merge(&base, &overlay).unwrap()), expected);
}

#[test]
fn diff_redacts_every_annotation_of_a_secret() {
    let create_secret =
        |value| Secret::builder().add_annotation("a", value).add_label("a", value).into();
    let changes = diff::<Secret>(&create_secret("old"), &create_secret("new"));
    assert_eq!(
        lines(changes),
        [
            "metadata.annotations.a: <redacted> -> <redacted>",
            r#"metadata.labels.a: "old" -> "new""#
        ]
    );
}
