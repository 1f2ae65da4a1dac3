//! A kind from `kubesmith generate --kube`.

use k8s_openapi::Metadata;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use kube::ResourceExt;
use kubesmith::apply::{diff, merge};
use kubesmith_kube::prelude::*;
use serde_json::{Value, from_value, json, to_value};

use crate::create_test_deployment;
use crate::route_api::routing_example_com::v1::Route;

fn create_full_metadata() -> Value {
    json!({
        "annotations": { "a": "1" }, "creationTimestamp": "2026-01-02T03:04:05Z",
        "deletionGracePeriodSeconds": 0, "deletionTimestamp": "2026-02-03T04:05:06Z",
        "finalizers": ["example.com/f"], "generateName": "web-", "generation": 2,
        "labels": { "l": "2" }, "name": "web", "namespace": "default", "resourceVersion": "7",
        "selfLink": "/link", "uid": "1",
        "managedFields": [{
            "apiVersion": "routing.example.com/v1", "fieldsType": "FieldsV1", "manager": "m",
            "fieldsV1": { "f:spec": { "f:host": {} } }, "operation": "Apply",
            "subresource": "status", "time": "2026-03-04T05:06:07Z",
        }],
        "ownerReferences": [{
            "apiVersion": "v1", "blockOwnerDeletion": false, "controller": true,
            "kind": "Pod", "name": "owner", "uid": "2",
        }],
    })
}

#[test]
fn every_metadata_field_survives_decoding_and_encoding() {
    let document = json!({
        "apiVersion": "routing.example.com/v1", "kind": "Route",
        "metadata": create_full_metadata(), "spec": { "host": "a", "future": 1 },
    });
    let route: Route = from_value(document.clone()).unwrap();
    assert_eq!(route.metadata, from_value::<ObjectMeta>(create_full_metadata()).unwrap());
    assert_eq!(to_value(&route).unwrap(), document);
    assert_eq!(route.edit_with(|r| r.metadata(|m| m)).unwrap(), route);
    assert_eq!(merge(&Route::default(), &route).unwrap(), route);

    let labeled = route.edit_with(|r| r.add_label("l", "3")).unwrap();
    assert_ne!(labeled, route);
    assert_eq!(merge(&route, &labeled).unwrap(), labeled);
    assert_eq!(diff(&route, &labeled)[0].path.to_string(), "metadata.labels.l");
    assert!(format!("{route:?}").contains("2026-03-04T05:06:07Z"));
}

#[test]
fn builder_sets_k8s_openapi_metadata() {
    let template = ObjectMeta { namespace: Some("edge".into()), ..Default::default() };
    let route = Route::builder()
        .set_metadata(&template)
        .name("web")
        .metadata(|m| m.uid("1"))
        .spec(|s| s.host("example.com"))
        .build()
        .unwrap();
    let expected = ObjectMeta { name: Some("web".into()), uid: Some("1".into()), ..template };
    assert_eq!(route.metadata(), &expected);
    assert_eq!(Metadata::metadata(&route), &expected);
    assert_eq!(route.name_any(), "web");
    assert_eq!(
        <Route as kube::Resource>::url_path(&(), Some("edge")),
        "/apis/routing.example.com/v1/namespaces/edge/routes"
    );
}

#[test]
fn build_reports_errors_in_metadata() {
    let get_path = |builder| {
        let problems = Route::build_with(|_| builder).unwrap_err();
        Vec::from_iter(problems.iter().map(|problem| problem.path.to_string()))
    };
    let route = || Route::builder().spec(|s| s.host("example.com"));
    assert_eq!(get_path(route().metadata(|m| m.cluster_name("a"))), ["metadata.clusterName"]);
    assert_eq!(
        get_path(
            route()
                .metadata(|m| m.add_owner_reference(|o| o.api_version("v1").kind("Pod").name("a")))
        ),
        ["metadata.ownerReferences[0].uid"]
    );
    let owner = create_test_deployment("web");
    assert_eq!(get_path(route().controlled_by(&owner)), ["metadata.ownerReferences"]);

    let owner = owner.edit_with(|d| d.namespace("a").metadata(|m| m.uid("1"))).unwrap();
    assert!(route().controlled_by(&owner).namespace("a").build().is_ok());
    assert!(route().controlled_by(&owner).namespace("b").build().is_err());
}

#[cfg(feature = "validate")]
#[test]
fn validate_checks_the_schema_and_the_metadata() {
    let validate = |name: &str, port: i64| {
        let spec = |s: crate::route_api::routing_example_com::v1::RouteSpecBuilder| {
            s.host("example.com").add_backend(|b| b.name("web").port(port))
        };
        let result = Route::build_with(|r| r.name(name).spec(spec)).unwrap().validate();
        result.map_err(|problems| problems[0].path.to_string())
    };
    assert_eq!(validate("web", 80), Ok(()));
    assert_eq!(validate("web", 0).unwrap_err(), "spec.backends[0].port");
    assert_eq!(validate("Web_1", 80).unwrap_err(), "metadata.name");
}
