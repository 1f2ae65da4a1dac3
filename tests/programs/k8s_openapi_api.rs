//! Uses of k8s-openapi that real crates make. The same assertions run on k8s-openapi itself, in
//! the tests of `kubesmith-kube`, and on the compatibility crate.

use std::collections::BTreeMap;
use std::fmt::Debug;

use k8s_openapi::api::apps::v1::StatefulSetSpec;
use k8s_openapi::api::core::v1::{Pod, Service};
use k8s_openapi::api::{admissionregistration, apiserverinternal, resource, storagemigration};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::JSON;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, Patch, WatchEvent};
use k8s_openapi::apimachinery::pkg::runtime::RawExtension;
use k8s_openapi::{DeepMerge, List, ListableResource, Resource, k8s_match, merge_strategies};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, from_value, json, to_value};

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
struct Widget {
    metadata: ObjectMeta,
}

impl Resource for Widget {
    const API_VERSION: &'static str = "example.com/v1";
    const GROUP: &'static str = "example.com";
    const KIND: &'static str = "Widget";
    const VERSION: &'static str = "v1";
    const URL_PATH_SEGMENT: &'static str = "widgets";
    type Scope = k8s_openapi::ClusterResourceScope;
}

impl ListableResource for Widget {
    const LIST_KIND: &'static str = "WidgetList";
}

pub fn main() {
    check_deep_merge();
    check_merge_strategies();
    check_hand_written_list();
    check_watch_events();
    check_modules_and_macros();
}

#[track_caller]
fn assert_merges<T>(base: Value, overrides: Value, expected: Value)
where
    T: DeepMerge + DeserializeOwned + PartialEq + Debug,
{
    let mut merged: T = from_value(base).unwrap();
    merged.merge_from(from_value(overrides).unwrap());
    assert_eq!(merged, from_value(expected).unwrap());
}

fn check_deep_merge() {
    let create_pod = |metadata, containers, node_selector| json!({ "metadata": metadata, "spec": { "containers": containers, "nodeSelector": node_selector } });
    assert_merges::<Pod>(
        create_pod(
            json!({ "name": "a", "labels": { "a": "1", "b": "1" }, "finalizers": ["a", "b"] }),
            json!([{ "name": "a", "image": "1", "args": ["a"] }, { "name": "b" }]),
            json!({ "a": "1" }),
        ),
        create_pod(
            json!({ "labels": { "b": "2" }, "finalizers": ["c", "a"] }),
            json!([{ "name": "c" }, { "name": "a", "args": ["b"] }]),
            json!({ "b": "2" }),
        ),
        create_pod(
            json!({ "name": "a", "labels": { "a": "1", "b": "2" }, "finalizers": ["a", "b", "c"] }),
            json!([{ "name": "a", "image": "1", "args": ["b"] }, { "name": "b" }, { "name": "c" }]),
            json!({ "b": "2" }),
        ),
    );
    // The key of a port is its number alone, as in a strategic merge patch.
    assert_merges::<Service>(
        json!({ "spec": { "ports": [{ "port": 53, "name": "dns", "protocol": "TCP" }] } }),
        json!({ "spec": { "ports": [{ "port": 53, "protocol": "UDP" }] } }),
        json!({ "spec": { "ports": [{ "port": 53, "name": "dns", "protocol": "UDP" }] } }),
    );
    let create_spec = |names: &[&str]| {
        let claims =
            Vec::from_iter(names.iter().map(|name| json!({ "metadata": { "name": name } })));
        json!({ "volumeClaimTemplates": claims })
    };
    assert_merges::<StatefulSetSpec>(
        create_spec(&["a", "b"]),
        create_spec(&["c", "a"]),
        create_spec(&["a", "b", "c"]),
    );
    assert_merges::<List<Service>>(
        json!({ "items": [{ "metadata": { "name": "a", "uid": "1" } }] }),
        json!({ "items": [{ "metadata": { "name": "b" } }, { "metadata": { "name": "a", "generation": 2 } }] }),
        json!({ "items": [{ "metadata": { "name": "a", "uid": "1", "generation": 2 } }, { "metadata": { "name": "b" } }] }),
    );
    assert_merges::<Option<RawExtension>>(
        json!({ "a": { "b": 1, "c": 2 }, "d": [1] }),
        json!({ "a": { "b": null }, "d": [2] }),
        json!({ "a": { "c": 2 }, "d": [2] }),
    );
}

fn check_merge_strategies() {
    let mut items = Some(vec![1, 2]);
    merge_strategies::list::set(&mut items, Some(vec![3, 1]));
    merge_strategies::list::atomic(&mut items, None);
    assert_eq!(items, Some(vec![1, 2, 3]));

    let mut pairs = vec![("a", 1), ("b", 1)];
    let new_pairs = vec![("b", 2), ("c", 3)];
    merge_strategies::list::map(&mut pairs, new_pairs, &[|a, b| a.0 == b.0], |a, b| a.1 += b.1);
    assert_eq!(pairs, [("a", 1), ("b", 3), ("c", 3)]);

    let mut entries = BTreeMap::from_iter(pairs);
    merge_strategies::map::granular(&mut entries, BTreeMap::from([("a", 4)]), |a, b| *a += b);
    assert_eq!(entries, BTreeMap::from([("a", 5), ("b", 3), ("c", 3)]));
    merge_strategies::map::atomic(&mut entries, BTreeMap::new());
    assert!(entries.is_empty());
}

fn check_hand_written_list() {
    let list = List { items: vec![Widget::default()], metadata: Default::default() };
    let mut document = json!({
        "apiVersion": "example.com/v1", "kind": "WidgetList",
        "items": [{ "metadata": {} }], "metadata": {},
    });
    assert_eq!(to_value(&list).unwrap(), document);
    assert_eq!(from_value::<List<Widget>>(document.clone()).unwrap(), list);
    document["kind"] = "PodList".into();
    assert!(from_value::<List<Widget>>(document).is_err());
    assert_eq!(from_value::<List<Widget>>(json!({ "items": null })).unwrap(), List::default());
}

fn check_watch_events() {
    let bookmark =
        WatchEvent::Bookmark { annotations: BTreeMap::new(), resource_version: "7".into() };
    let status = json!({ "apiVersion": "v1", "kind": "Status", "code": 410, "metadata": {} });
    for (type_, object, event) in [
        ("ADDED", json!({ "metadata": {} }), WatchEvent::Added(Widget::default())),
        (
            "BOOKMARK",
            json!({ "metadata": { "annotations": {}, "resourceVersion": "7" } }),
            bookmark,
        ),
        ("ERROR", status.clone(), WatchEvent::ErrorStatus(from_value(status).unwrap())),
        ("ERROR", json!({ "a": 1 }), WatchEvent::ErrorOther(RawExtension(json!({ "a": 1 })))),
    ] {
        let document = json!({ "type": type_, "object": object });
        assert_eq!(to_value(&event).unwrap(), document);
        assert_eq!(from_value::<WatchEvent<Widget>>(document).unwrap(), event);
    }
}

fn check_modules_and_macros() {
    let api_versions = [
        admissionregistration::v1beta1::MutatingAdmissionPolicy::API_VERSION,
        apiserverinternal::v1alpha1::StorageVersion::API_VERSION,
        resource::v1beta2::ResourceClaim::API_VERSION,
        storagemigration::v1beta1::StorageVersionMigration::API_VERSION,
    ];
    assert!(api_versions.iter().all(|api_version| api_version.contains(".k8s.io/v1")));
    assert_eq!(to_value(Patch::Json(vec![json!(1)])).unwrap(), to_value(JSON(json!([1]))).unwrap());

    let describe = |number: i32| {
        k8s_match!(number, {
            k8s_if_le_1_33!(1 => "1.33"),
            k8s_if_ge_1_34!(1 => "1.34 or later"),
            other if other > 1 => "many",
            _ => "none",
        })
    };
    assert_eq!([0, 1, 2].map(describe), ["none", "1.34 or later", "many"]);
}
