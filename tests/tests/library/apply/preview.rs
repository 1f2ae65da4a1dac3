//! `would_change` and `changes` on recorded and handwritten objects.

use kubesmith::apply::would_change;
use kubesmith::coordination::v1::LeaseSpec;
use kubesmith::core::v1::{ConfigMap, ConfigMapPatch, PodSpec};
use kubesmith::networking::v1::NetworkPolicy;
use kubesmith_tests::{get_case_path, read_json};
use serde_json::{Value, json};

use crate::{from_json, lines};

#[test]
fn would_change_ignores_defaults_and_omitted_values() {
    let sent: NetworkPolicy = from_json(read_json(get_case_path("wire/empty-versus-absent.json")));
    let live: NetworkPolicy =
        from_json(read_json(get_case_path("wire/empty-versus-absent.server.json")));
    assert!(!would_change(&live, &sent));
    assert!(would_change(
        &live,
        &sent
            .to_builder()
            .spec(|s| s.ingress([]).add_ingress(|i| i).add_ingress(|i| i.add_from(|peer| peer)))
            .into()
    ));
    let job = |name: &str| {
        from_json::<kubesmith::batch::v1::Job>(read_json(get_case_path(&format!(
            "wire/required-field-missing{name}.json"
        ))))
    };
    assert!(!would_change(&job(".server"), &job("")));
}

#[test]
fn would_change_distinguishes_pointers_from_omitted_zeros() {
    let changes_pod = |live: Value, desired: Value| {
        would_change::<PodSpec>(&from_json(live), &from_json(desired))
    };
    let with_context =
        |context| json!({ "containers": [{ "name": "a", "securityContext": context }] });
    for name in ["privileged", "readOnlyRootFilesystem"] {
        assert!(
            changes_pod(with_context(json!({})), with_context(json!({ name: false }))),
            "{name}"
        );
    }
    assert!(!changes_pod(json!({}), json!({ "hostNetwork": false, "hostname": "" })));
    assert!(changes_pod(
        json!({ "tolerations": [{ "key": "a", "operator": "Equal" }] }),
        json!({ "tolerations": [{ "key": "a" }] })
    ));
    assert!(would_change(&LeaseSpec::default(), &from_json(json!({ "holderIdentity": "" }))));
}

#[test]
fn changes_follow_ownership() {
    let create_entry = |manager, keys: &[&str]| {
        let owned = Value::from_iter(keys.iter().map(|key| (format!("f:{key}"), json!({}))));
        json!({ "manager": manager, "operation": "Apply", "apiVersion": "v1", "fieldsV1": { "f:data": owned } })
    };
    let entries =
        [create_entry("me", &["own", "shared"]), create_entry("other", &["shared", "foreign"])];
    let live: ConfigMap = from_json(json!({
        "metadata": { "name": "a", "managedFields": entries },
        "data": { "own": "1", "shared": "1", "foreign": "1" },
    }));
    let create_patch =
        |keys: &[&str]| ConfigMapPatch::new("a", |m| m.data(keys.iter().map(|key| (*key, "1"))));
    let list_changes = |keys| lines(create_patch(keys).field_manager("me").changes(&live));
    let ownership_change = ["metadata.managedFields: the fields that the manager owns change"];
    assert_eq!(list_changes(&["own", "shared"]), [""; 0]);
    assert_eq!(list_changes(&["shared"]), [r#"data.own: "1" -> unset"#]);
    assert_eq!(list_changes(&["own"]), ownership_change);
    assert_eq!(list_changes(&["own", "shared", "foreign"]), ownership_change);

    let unchanged = create_patch(&["own", "shared"]);
    assert!(unchanged.would_change(&live));
    let (unchanged, mut live) = (unchanged.field_manager("me"), live.clone());
    live.metadata.managed_fields.as_mut().unwrap()[0].api_version = Some("v2".into());
    assert!(unchanged.would_change(&live));
    live.metadata.managed_fields = None;
    assert!(unchanged.would_change(&live));
}
