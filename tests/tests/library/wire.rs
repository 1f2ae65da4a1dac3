//! Reading and writing, with the cases of `tests/cases/wire`.

use kubesmith::apps::v1::{Deployment, StatefulSet};
use kubesmith::core::v1::{Pod, PodList, PodPhase, Secret};
use kubesmith::prelude::*;
use kubesmith::{AnyResource, WatchEvent};
use kubesmith_tests::{get_case_path, read, read_json, without_nulls};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{from_json, kinds, to_json};

/// A case as it is in its file, and as it is written back.
fn round_trip(name: &str) -> (Value, Value) {
    let text = read(get_case_path(&format!("wire/{name}.json")));
    let original = serde_json::from_str(&text).unwrap();
    let written = (kinds::find_kind(&original).unwrap().read)(&text).unwrap().json();
    (original, written)
}

#[test]
fn decoding_and_encoding_preserve_the_document() {
    for name in [
        "null-required-list",
        "null-required-list.server",
        "null-required-time",
        "required-field-missing",
        "empty-versus-absent",
        "unknown-fields",
        "open-enum-values",
        "duplicate-list-keys",
        "quantity-spellings",
    ] {
        let (original, written) = round_trip(name);
        assert_eq!(written, without_nulls(original), "{name}");
    }
}

#[test]
fn scalars_serialize_in_canonical_form() {
    let limits =
        &round_trip("quantity-as-number").1["spec"]["containers"][0]["resources"]["limits"];
    assert_eq!(*limits, json!({ "cpu": "0.5", "memory": "4294967296", "example.com/device": "1" }));
    let stored = read_json(get_case_path("wire/time-precision.server.json"));
    assert_eq!(
        round_trip("time-precision").1["spec"]["taints"].as_array().unwrap()[..],
        stored["spec"]["taints"].as_array().unwrap()[..3]
    );
    assert_eq!(round_trip("base64-line-breaks.kubectl").1["data"]["wrapped"], "aGVsbG8gd29ybGQ=");
    let budget = json!({ "status": { "disruptedPods": { "a": null } } });
    assert_eq!(
        to_json(&from_json::<kubesmith::policy::v1::PodDisruptionBudget>(budget.clone()))["status"],
        budget["status"]
    );
}

#[test]
fn lists_and_watch_events_are_generic() {
    let list: kubesmith::List<kubesmith::admissionregistration::v1::ValidatingAdmissionPolicy> =
        from_json(read_json(get_case_path("wire/list-without-items.json")));
    assert!(list.items.is_empty());
    assert_eq!(to_json(&list), read_json(get_case_path("wire/list-without-items.json")));
    let from_kubectl = json!({ "apiVersion": "v1", "kind": "List", "items": [{ "apiVersion": "v1", "kind": "Pod" }, {}] });
    assert_eq!(to_json(&from_json::<PodList>(from_kubectl.clone())), from_kubectl);

    let text = read(get_case_path("wire/watch-bookmark.json"));
    let event: WatchEvent<Pod> = serde_json::from_str(&text).unwrap();
    assert!(
        matches!(&event, WatchEvent::Bookmark(pod) if pod.metadata.resource_version.as_deref() == Some("42"))
    );
    assert_eq!(from_json::<WatchEvent<Pod>>(to_json(&event)), event);
    assert!(
        matches!(from_json(json!({ "type": "ERROR", "object": { "code": 410 } })), WatchEvent::<Pod>::Error(status) if status.code == Some(410))
    );
}

#[test]
fn resource_serializes_its_kind_and_rejects_another() {
    assert_eq!(
        (Deployment::API_VERSION, Deployment::GROUP, Deployment::URL_PATH_SEGMENT),
        ("apps/v1", "apps", "deployments")
    );
    assert_eq!(to_json(&from_json::<Pod>(json!({}))), json!({ "apiVersion": "v1", "kind": "Pod" }));
    assert_eq!(from_json::<Pod>(json!({})), from_json::<Pod>(json!({ "kind": "Pod" })));
    let error = serde_json::from_value::<Deployment>(json!({ "apiVersion": "extensions/v1beta1" }))
        .unwrap_err();
    assert_eq!(error.to_string(), r#"apiVersion: expected "apps/v1", found "extensions/v1beta1""#);
    let spec = json!({ "volumeClaimTemplates": [{}, { "kind": "PersistentVolumeClaim" }] });
    assert_eq!(to_json(&from_json::<StatefulSet>(json!({ "spec": spec })))["spec"], spec);
}

#[test]
fn decode_error_has_path_and_no_value() {
    let error = |text: &str| serde_json::from_str::<Pod>(text).unwrap_err();
    let wrong_type =
        error(r#"{"spec":{"containers":[{},{"ports":[{"containerPort":"hunter2"}]}]}}"#);
    assert_eq!(
        wrong_type.to_string(),
        "spec.containers[1].ports[0].containerPort: expected an integer, found a string at line 1 column 62"
    );
    assert!(
        error(r#"{"metadata":{"labels":{"a.b/c":1}}}"#)
            .to_string()
            .starts_with(r#"metadata.labels["a.b/c"]: expected a string"#)
    );
    assert!(
        error(r#"{"spec":{"priority":2147483648}}"#)
            .to_string()
            .contains("-2147483648..=2147483647")
    );
    assert!(error(r#"{"spec":{"containers":[{"name":"a"#).is_eof());
    assert!(error("null").is_data());
}

#[test]
fn decoding_keeps_last_duplicate_key() {
    let pod: Pod = serde_json::from_str(r#"{"metadata":{"name":"a"},"metadata":{"uid":"b"},"spec":{"containers":[{}],"containers":[]}}"#).unwrap();
    assert_eq!(
        to_json(&pod),
        json!({ "apiVersion": "v1", "kind": "Pod", "metadata": { "uid": "b" }, "spec": { "containers": [] } })
    );
}

#[test]
fn null_unsets_a_field_and_is_zero_in_a_collection() {
    let pod: Pod = serde_json::from_str(
        r#"{"metadata":{"name":"a","name":null,"finalizers":[null],"labels":{"a":null}},
            "spec":{"containers":[null],"containers":null,"overhead":{"cpu":null},"affinity":{},"affinity":null}}"#,
    )
    .unwrap();
    assert_eq!(to_json(&pod)["metadata"], json!({ "finalizers": [""], "labels": { "a": "" } }));
    assert_eq!(to_json(&pod)["spec"], json!({ "overhead": { "cpu": "0" } }));
}

#[test]
fn a_field_set_is_read_only_if_it_can_be_written_in_every_format() {
    let entry = |set: &str| format!(r#"{{"metadata":{{"managedFields":[{{"fieldsV1":{set}}}]}}}}"#);
    let nested = |key: &str, depth: usize| {
        format!("{}{{}}{}", format!("{{{key:?}:").repeat(depth - 1), "}".repeat(depth - 1))
    };
    for key in ["f:a", "}}\"]\\"] {
        let deepest: Pod = serde_json::from_reader(entry(&nested(key, 127)).as_bytes()).unwrap();
        assert!(serde_json::to_string(&deepest).unwrap().contains(&nested(key, 127)));
        assert_eq!(from_json::<Pod>(to_json(&deepest)), deepest);
        assert!(serde_json::from_str::<Pod>(&entry(&nested(key, 128))).is_err());
    }
    for no_set in [
        "8E888888888",
        r#"{"$serde_json::private::RawValue":{}}"#,
        "[]",
        r#"{"":1e999}"#,
        r#"{"a\\":5}"#,
        r#"{"a" :5}"#,
        r#"{"\ud800":{}}"#,
    ] {
        assert!(serde_json::from_str::<Pod>(&entry(no_set)).is_err(), "{no_set}");
    }
    let spaced: Pod = serde_json::from_str(&entry("{\n\"f:\\u003c b\": { }}")).unwrap();
    assert!(serde_json::to_string(&spaced).unwrap().contains(r#""fieldsV1":{"f:< b":{}}"#));
}

#[test]
fn enums_are_open() {
    assert_eq!(PodPhase::from("Running"), PodPhase::Running);
    assert_eq!(PodPhase::Other("Running".into()), PodPhase::Running);
    assert!(
        matches!(from_json(json!("Hibernating")), PodPhase::Other(text) if text == "Hibernating")
    );
    assert!(PodPhase::Failed == "Failed" && PodPhase::Failed.starts_with("Fail"));
}

#[test]
fn types_work_in_other_formats_and_inside_serdes_containers() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Either {
        Secret(Box<Secret>),
        Pod(Box<Pod>),
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Noted {
        note: String,
        #[serde(flatten)]
        object: Either,
    }
    let mut json = read_json(get_case_path("wire/open-enum-values.server.json"));
    json["metadata"]["managedFields"] =
        json!([{ "fieldsV1": { "f:spec": { ".": {} } }, "time": "2024-01-01T00:00:00Z" }]);
    let pod: Pod = serde_json::from_str(&format!("{json:#}")).unwrap();
    assert!(!serde_json::to_string(&pod).unwrap().contains('\n'));
    assert_eq!(
        serde_json::from_str::<Value>(&serde_json::to_string_pretty(&pod).unwrap()).unwrap(),
        to_json(&pod)
    );

    let mut cbor = Vec::new();
    ciborium::into_writer(&pod, &mut cbor).unwrap();
    assert_eq!(ciborium::from_reader::<Value, _>(&cbor[..]).unwrap(), without_nulls(json));
    assert_eq!(ciborium::from_reader::<Pod, _>(&cbor[..]).unwrap(), pod);
    assert_eq!(rmp_serde::from_slice::<Pod>(&rmp_serde::to_vec(&pod).unwrap()).unwrap(), pod);

    let noted = Noted { note: "n".into(), object: Either::Pod(pod.into()) };
    assert_eq!(
        serde_json::from_str::<Noted>(&serde_json::to_string(&noted).unwrap()).unwrap(),
        noted
    );
}

#[test]
fn debug_prints_no_secret() {
    let applied = json!({ "kubectl.kubernetes.io/last-applied-configuration": "hunter2" });
    let secret = json!({
        "apiVersion": "v1", "kind": "Secret", "metadata": { "name": "db", "annotations": applied },
        "data": { "password": "aHVudGVyMg==" }, "stringData": { "pin": "hunter2" }, "stringdata": { "pin": "hunter2" },
    });
    let typed: Secret = from_json(secret.clone());
    let review: kubesmith::admission::v1::AdmissionReview =
        from_json(json!({ "request": { "object": secret } }));
    let token: kubesmith::authentication::v1::TokenRequest =
        from_json(json!({ "status": { "token": "hunter2" } }));
    let changes = kubesmith::apply::diff(
        &from_json(json!({ "metadata": { "annotations": {} }, "data": {}, "stringData": {} })),
        &typed,
    );
    let printed = format!(
        "{typed:?} {:?} {:?} {review:?} {token:#?} {:?} {:?} {changes:?}",
        typed.metadata,
        typed.data,
        typed.to_builder(),
        from_json::<AnyResource>(secret)
    );
    assert!(
        !["hunter2", "aHVudGVyMg", "104, 117"].iter().any(|leak| printed.contains(leak)),
        "{printed}"
    );
    assert!(
        printed.starts_with(r#"Secret { metadata: ObjectMeta { annotations: {"kubectl"#)
            && printed.contains(r#""password": <redacted>"#)
    );
}

#[test]
fn any_resource_preserves_unknown_kind() {
    let json = json!({ "apiVersion": "example.com/v1", "kind": "Site", "metadata": { "name": "a", "creationTimestamp": null }, "spec": { "x": null } });
    let mut any: AnyResource = from_json(json.clone());
    assert_eq!(
        (any.kind(), any.metadata().name.as_deref(), to_json(&any)),
        ("Site", Some("a"), json)
    );
    assert!(!any.is::<Pod>() && any.to::<Pod>().is_err() && any.shape().is_none());
    any.metadata_mut().name = Some("b".into());
    assert_eq!(any.to_value()["metadata"], json!({ "name": "b" }));

    let web = crate::builders::web().build().unwrap();
    assert_eq!(AnyResource::new(&web).unwrap().to::<Deployment>().unwrap(), web);
    assert!(
        serde_json::from_value::<AnyResource>(json!({ "kind": "Pod" })).is_err()
            && serde_json::from_value::<AnyResource>(json!([])).is_err()
    );
}

#[test]
fn flattened_structs_take_only_their_own_keys() {
    use kubesmith::core::v1::{Probe, Toleration};

    #[derive(Debug, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Settings {
        note: String,
        #[serde(flatten)]
        probe: Probe,
        #[serde(flatten)]
        toleration: Toleration,
    }
    let mut settings: Settings =
        serde_json::from_str(r#"{"note":"n","periodSeconds":1,"key":"a"}"#).unwrap();
    (settings.probe.period_seconds, settings.toleration.key) = (Some(2), Some("b".into()));
    assert_eq!(
        serde_json::to_string(&settings).unwrap(),
        r#"{"note":"n","periodSeconds":2,"key":"b"}"#
    );
    let error = serde_json::from_str::<Settings>(r#"{"note":"n","kye":"a"}"#).unwrap_err();
    assert!(error.to_string().contains("unknown field `kye`"), "{error}");
}

#[test]
fn decoding_accepts_type_keys_that_the_server_ignores() {
    use kubesmith::meta::v1::APIResourceList;

    let discovery = read_json(get_case_path("wire/discovery-api-version.json"));
    let list: APIResourceList = from_json(discovery.clone());
    assert_eq!(to_json(&list), without_nulls(discovery));
    assert!(serde_json::from_value::<APIResourceList>(json!({ "kind": "Status" })).is_err());

    let yaml = read(get_case_path("wire/claim-template-api-version.yaml"));
    let manifest: Value = kubesmith::yaml::from_str(&yaml).unwrap();
    assert_eq!(to_json(&from_json::<StatefulSet>(manifest.clone())), manifest);

    // The items of a list are not nested objects.
    let mixed = json!({ "kind": "List", "items": [{ "apiVersion": "v1", "kind": "Service" }] });
    assert!(serde_json::from_value::<PodList>(mixed).is_err());
}

#[test]
fn debug_redacts_secrets_in_lists_embedded_objects_and_annotations() {
    let metadata = json!({ "name": "db", "annotations": { "example.com/copy": "hunter2" } });
    let item = json!({ "metadata": metadata, "data": { "password": "hunter2" } });
    let list = json!({ "apiVersion": "v1", "kind": "SecretList", "items": [item] });
    let secret =
        json!({ "kind": "Secret", "metadata": metadata, "data": { "password": "hunter2" } });
    let wrapper = json!({ "apiVersion": "a/v1", "kind": "A", "spec": { "objects": [secret] } });
    // Like a CRD's embedded resource, this struct declares `kind` and has `data` as an unknown field.
    let embedded: kubesmith::core::v1::TypedLocalObjectReference = from_json(secret);
    let typed: Secret = from_json(json!({ "metadata": metadata }));
    let copy: kubesmith::meta::v1::ObjectMeta =
        from_json(json!({ "annotations": { "kapp.k14s.io/original": "hunter2" } }));
    for printed in [
        format!("{:?}", from_json::<AnyResource>(list)),
        format!("{:#?}", from_json::<AnyResource>(wrapper)),
        format!("{embedded:?}"),
        format!("{typed:?} {copy:?}"),
    ] {
        assert!(!printed.contains("hunter2") && printed.contains(r#""db""#), "{printed}");
    }
    let reference: kubesmith::core::v1::ObjectReference =
        from_json(json!({ "kind": "Secret", "name": "db" }));
    assert_eq!(format!("{reference:?}"), r#"ObjectReference { kind: "Secret", name: "db" }"#);
}

#[test]
fn equality_follows_the_serialized_document() {
    use kubesmith::core::v1::Container;
    use kubesmith::rbac::v1::{RoleBinding, RoleRef};

    let mut assigned = Container::from(Container::builder());
    assert_ne!(assigned, Container::default());
    assigned.name = "a".into();
    assert_eq!(assigned, Container { name: "a".into(), ..Default::default() });
    assert_ne!(assigned, from_json(json!({ "name": "a", "future": 1 })));

    let unset = RoleBinding::from(RoleBinding::builder());
    assert_eq!(unset, RoleBinding { role_ref: RoleRef::default(), ..unset.clone() });

    let with_claim =
        |claim| from_json::<StatefulSet>(json!({ "spec": { "volumeClaimTemplates": [claim] } }));
    assert_ne!(with_claim(json!({})), with_claim(json!({ "kind": "PersistentVolumeClaim" })));
}
