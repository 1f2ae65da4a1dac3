//! `controlled_by`, and the checks of the finished value.

use kubesmith::Json;
use kubesmith::core::v1::{Namespace, NamespacePatch, Pod, PodPatch};
use kubesmith::prelude::*;
use serde_json::json;

use crate::{lines, to_json};

fn create_owner(name: &str, uid: Json) -> Json {
    let metadata = json!({ "name": name, "namespace": "n", "uid": uid });
    json!({ "apiVersion": "example.com/v1", "kind": "Site", "metadata": metadata })
}

#[test]
fn controlled_by_replaces_a_recreated_owner() {
    let mut recreated = create_owner("a", "2".into());
    recreated["apiVersion"] = "example.com/v2".into();
    let pod =
        Pod::builder().controlled_by(&create_owner("a", "1".into())).controlled_by(&recreated);
    let reference = json!({
        "apiVersion": "example.com/v2", "kind": "Site", "name": "a", "uid": "2",
        "controller": true, "blockOwnerDeletion": true,
    });
    let pod = pod.namespace("n").build().unwrap();
    assert_eq!(to_json(&pod)["metadata"]["ownerReferences"], json!([reference]));
}

#[test]
fn controlled_by_checks_the_finished_value() {
    let owner = create_owner("a", "1".into());
    let mut in_other_group = create_owner("a", "2".into());
    in_other_group["apiVersion"] = "example.org/v1".into();
    let pod = || Pod::builder().controlled_by(&owner);
    let patch = || PodPatch::new("a", |p| p).controlled_by(&owner);
    let other_namespace = r#"the owner is in namespace "n", not in "m""#;
    let cluster_scoped = r#"Namespace is cluster-scoped, but the owner is in namespace "n""#;
    let second_controller = r#""a" is the controller already"#;
    for (error, expected) in [
        (pod().namespace("m").build().err(), other_namespace),
        (Pod::builder().namespace("m").controlled_by(&owner).build().err(), other_namespace),
        (pod().merge(&Pod::builder().namespace("m").into()).build().err(), other_namespace),
        (pod().build().unwrap().to_builder().namespace("m").build().err(), other_namespace),
        (patch().namespace("m").check().err(), other_namespace),
        (Namespace::builder().controlled_by(&owner).build().err(), cluster_scoped),
        (NamespacePatch::new("a", |n| n.controlled_by(&owner)).check().err(), cluster_scoped),
        (pod().controlled_by(&create_owner("b", "2".into())).build().err(), second_controller),
        (pod().controlled_by(&in_other_group).build().err(), second_controller),
        (
            Pod::builder().controlled_by(&create_owner("a", Json::Null)).build().err(),
            "the owner has no uid; read it from the server first",
        ),
    ] {
        assert_eq!(
            lines(error.expect(expected)),
            [format!("metadata.ownerReferences: {expected}")]
        );
    }
    assert!(serde_json::to_string(&patch().namespace("m")).is_err());
    assert!(Pod::builder().namespace("m").controlled_by(&owner).namespace("n").build().is_ok());
    assert!(pod().namespace("m").metadata(|m| m.remove_owner_reference("1")).build().is_ok());
}

#[test]
fn controlled_by_accepts_a_cluster_scoped_owner() {
    let owner = Namespace::builder().name("a").metadata(|m| m.uid("1")).build().unwrap();
    assert!(Pod::builder().controlled_by(&owner).namespace("m").build().is_ok());
    assert!(Namespace::builder().controlled_by(&owner).build().is_ok());
}
