//! The body and the request of a patch.

use kubesmith::apps::v1::{Deployment, DeploymentPatch};
use kubesmith::core::v1::{Pod, PodPatch};
use kubesmith::prelude::*;
use kubesmith::scheduling::v1::PriorityClassPatch;
use kubesmith_tests::{get_case_path, read_json};
use serde_json::json;

use crate::{from_json, lines, to_json};

#[test]
fn patch_serializes_exactly_what_was_set() {
    let patch = DeploymentPatch::new("web", |d| {
        d.spec(|s| s.replicas(0).template(|t| t.add_label("a", "b")))
    })
    .namespace("prod");
    let identity = json!({ "apiVersion": "apps/v1", "kind": "Deployment", "metadata": { "name": "web", "namespace": "prod" } });
    let mut expected = identity.clone();
    expected["spec"] =
        json!({ "replicas": 0, "template": { "metadata": { "labels": { "a": "b" } } } });
    assert_eq!(to_json(&patch), expected);
    assert_eq!(to_json(&patch.release()), identity);
}

#[test]
fn request_is_escaped_and_needs_a_manager() {
    let patch = PriorityClassPatch::new("a b?#%", |p| p);
    assert_eq!(patch.request().unwrap_err().to_string(), "an apply needs a field manager");
    let request = patch.field_manager("me&you").force().dry_run().status().request().unwrap();
    assert_eq!(
        request.uri(),
        "/apis/scheduling.k8s.io/v1/priorityclasses/a%20b%3F%23%25/status?fieldManager=me%26you&force=true&dryRun=All"
    );
    assert_eq!(
        PodPatch::new("a", |p| p).field_manager("m").request().unwrap_err().to_string(),
        "the request needs a namespace"
    );
}

#[test]
fn patch_rejects_missing_and_duplicate_keys() {
    let pod: Pod = from_json(read_json(get_case_path("wire/duplicate-list-keys.json")));
    let patch = PodPatch::new("a", |_| pod)
        .edit(|p| p.spec(|s| s.add_container(|c| c.image("x"))))
        .namespace("n")
        .field_manager("m");
    let expected = [
        "spec.containers[0].env[1]: has the same key as item 0",
        "spec.containers[1].name: the list is keyed by this field, so it must be set",
    ];
    assert_eq!(lines(patch.request().unwrap_err()), expected);
    assert_eq!(serde_json::to_string(&patch).unwrap_err().to_string(), expected.join("\n"));
    let same_port = PodPatch::new("a", |p| {
        p.spec(|s| {
            s.add_container(|c| {
                c.name("c")
                    .add_port(|p| p.container_port(53))
                    .add_port(|p| p.container_port(53).protocol("TCP"))
            })
        })
    });
    assert!(same_port.check().is_err());
}

#[test]
fn extract_rejects_an_object_without_managed_fields() {
    let live = Deployment::from(Deployment::builder().name("web"));
    assert!(
        DeploymentPatch::extract(&live, "me")
            .unwrap_err()
            .to_string()
            .starts_with("metadata.managedFields: not set")
    );
}
