//! `build_with`, `edit_with` and `to_kubesmith`.

use std::collections::BTreeMap;
use std::sync::Arc;

use k8s_openapi::api::apps::v1::{Deployment, DeploymentSpec};
use k8s_openapi::api::core::v1::{
    Container, EnvVar, ResourceRequirements, Secret, ServiceStatus, Volume,
};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::JSONSchemaProps;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{
    FieldsV1, ManagedFieldsEntry, ObjectMeta, OwnerReference,
};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use kubesmith::apply::{diff, merge};
use kubesmith_kube::prelude::*;
use serde_json::{from_value, json, to_value};

use crate::create_test_deployment;

#[test]
fn build_with_returns_the_k8s_openapi_value() {
    let expected = json!({
        "metadata": { "name": "web" },
        "spec": {
            "replicas": 3,
            "selector": { "matchLabels": { "app": "web" } },
            "template": {
                "metadata": { "labels": { "app": "web" } },
                "spec": { "containers": [{ "name": "web", "image": "nginx" }] },
            },
        },
    });
    assert_eq!(create_test_deployment("web"), from_value::<Deployment>(expected).unwrap());
}

#[test]
fn build_with_reports_unset_required_fields() {
    let problems = Container::build_with(|c| c.add_port(|p| p.name("http"))).unwrap_err();
    let paths = Vec::from_iter(problems.iter().map(|problem| problem.path.to_string()));
    assert_eq!(paths, ["name", "ports[0].containerPort"]);
}

#[test]
fn field_that_the_version_lacks_is_an_error_with_its_path() {
    let removed_field = create_test_deployment("web")
        .edit_with(|d| d.spec(|s| s.template(|t| t.metadata(|m| m.cluster_name("private-value")))));
    assert_eq!(
        removed_field.unwrap_err().to_string(),
        "spec.template.metadata.clusterName: k8s-openapi has no such field with its feature `v1_37`"
    );

    let unknown_field: kubesmith::core::v1::EnvVar =
        from_value(json!({ "name": "a", "future": false })).unwrap();
    let problems = Container::build_with(|c| c.name("web").env([unknown_field])).unwrap_err();
    assert_eq!(problems[0].path.to_string(), "env[0].future");
}

#[test]
fn build_with_keeps_unknown_enum_values() {
    let container = Container::build_with(|c| c.name("web").image_pull_policy("Sometimes"));
    assert_eq!(container.unwrap().image_pull_policy.as_deref(), Some("Sometimes"));
}

#[test]
fn edit_with_changes_a_copy() {
    let original = Arc::new(create_test_deployment("web"));
    let mut expected = Deployment::clone(&original);
    expected.metadata.labels = Some(BTreeMap::from([("tier".into(), "front".into())]));
    assert_eq!(original.edit_with(|d| d.add_label("tier", "front")).unwrap(), expected);
}

#[test]
fn edit_with_reports_only_new_problems() {
    let limits = Some(BTreeMap::from([("cpu".to_owned(), Quantity("many".into()))]));
    let original = ResourceRequirements { limits, ..Default::default() };
    assert_eq!(original.edit_with(|r| r).unwrap(), original);
    let problems = original.edit_with(|r| r.add_request("memory", "1GB")).unwrap_err();
    assert_eq!(Vec::from_iter(problems.iter().map(|p| p.path.to_string())), ["requests.memory"]);
}

#[test]
fn to_kubesmith_output_is_accepted_by_setters() {
    let resources = ResourceRequirements::build_with(|r| r.add_limit("cpu", "1")).ok();
    let env = vec![EnvVar { name: "A".into(), ..Default::default() }];
    let port = IntOrString::String("http".into());
    let container = Container::build_with(|c| {
        c.name("web")
            .set_resources(resources.to_kubesmith())
            .env(env.to_kubesmith())
            .readiness_probe(|p| p.tcp_socket(|t| t.port(port.to_kubesmith())))
    });
    let container = container.unwrap();
    assert_eq!((&container.resources, container.env), (&resources, Some(env)));
    assert_eq!(container.readiness_probe.unwrap().tcp_socket.unwrap().port, port);

    let limits = resources.unwrap().limits;
    let copy = ResourceRequirements::build_with(|r| r.requests(limits.to_kubesmith())).unwrap();
    assert_eq!(copy.requests, limits);
}

#[test]
fn merge_ignores_what_a_k8s_openapi_literal_left_to_default() {
    let spec = create_test_deployment("web").spec.to_kubesmith();
    let overrides = DeploymentSpec { replicas: Some(5), ..Default::default() };
    let merged = merge(&spec, &overrides.to_kubesmith()).unwrap();
    assert_eq!(
        Vec::from_iter(diff(&spec, &merged).iter().map(|c| c.path.to_string())),
        ["replicas"]
    );

    let volume = Volume::build_with(|v| v.name("data")).unwrap();
    assert_eq!(volume.edit_with(|v| v.merge(&Volume::default().to_kubesmith())).unwrap(), volume);
}

#[test]
fn conversion_error_names_the_field_and_omits_the_value() {
    let fields_v1 = Some(FieldsV1(json!("private-value")));
    let entries = vec![Default::default(), ManagedFieldsEntry { fields_v1, ..Default::default() }];
    let metadata = ObjectMeta { managed_fields: Some(entries), ..Default::default() };
    let message = metadata.try_to_kubesmith().unwrap_err().to_string();
    assert!(message.contains("`fieldsV1`"), "{message}");
    assert!(!message.contains("private-value"), "{message}");

    let secret = Secret::build_with(|s| s.set_metadata(metadata.to_kubesmith()));
    assert_eq!(secret.unwrap_err().to_string(), format!("metadata: {message}"));

    let schema = JSONSchemaProps::build_with(|s| s.not(|s| s.additional_properties(json!(1234))));
    assert_eq!(
        schema.unwrap_err().to_string(),
        "not.additionalProperties: k8s-openapi's type cannot represent this value"
    );
    let status = json!({ "conditions": [{ "type": "Ready", "status": "True" }] });
    let problems = ServiceStatus::from_kubesmith(from_value(status).unwrap()).unwrap_err();
    assert_eq!(problems.to_string(), "conditions[0].lastTransitionTime: required field is not set");
}

#[test]
fn controlled_by_accepts_an_arc() {
    let owner = create_test_deployment("web").edit_with(|d| d.metadata(|m| m.uid("1"))).unwrap();
    let expected = kube::Resource::controller_owner_ref(&owner, &()).unwrap();
    let secret = Secret::build_with(|s| s.controlled_by(&Arc::new(owner))).unwrap();
    assert_eq!(
        secret.metadata.owner_references.unwrap(),
        [OwnerReference { block_owner_deletion: Some(true), ..expected }]
    );
}

#[test]
fn build_patch_serializes_only_what_was_set() {
    let patch = Deployment::build_patch("web", |d| d.spec(|s| s.replicas(5)));
    let expected = json!({
        "apiVersion": "apps/v1", "kind": "Deployment",
        "metadata": { "name": "web" }, "spec": { "replicas": 5 },
    });
    assert_eq!(to_value(patch).unwrap(), expected);
}

#[cfg(feature = "validate")]
#[test]
fn validate_applies_the_rules_of_the_server() {
    create_test_deployment("web").validate().unwrap();
    let problems = create_test_deployment("Web_1").validate().unwrap_err();
    assert_eq!(problems[0].path.to_string(), "metadata.name");
}
