//! Recorded and public objects, against kube-apiserver.

use std::collections::BTreeSet;

use kubesmith::apps::v1::{Deployment, DeploymentList, DeploymentPatch};
use kubesmith::prelude::*;
use kubesmith::shape::{Flags, Ty};
use kubesmith::{AnyResource, yaml};
use kubesmith_tests::{Server, get_corpus_path, list_files, list_pointers, read};
use serde_json::{Value, json};

#[test]
#[ignore = "needs a server and the corpus"]
fn applying_what_was_extracted_changes_nothing() {
    let server = Server::with_namespace("extract");
    let apply = |patch: &DeploymentPatch| -> Deployment {
        serde_json::from_value(server.send_expecting_success(patch.request().unwrap())).unwrap()
    };
    let recorded: DeploymentList =
        serde_json::from_str(&read(get_corpus_path("../workload/deployments.json"))).unwrap();
    assert!(recorded.items.len() > 50);
    for (number, deployment) in recorded.items.into_iter().enumerate() {
        let name = format!("d{number}");
        let full_patch = DeploymentPatch::new(&name, |d| {
            d.labels(deployment.metadata.labels).set_spec(deployment.spec)
        });
        let patch = full_patch.namespace("extract").field_manager("me");
        let live = apply(&patch);
        let extracted = DeploymentPatch::extract(&live, "me").unwrap();
        assert_eq!(
            apply(&extracted).metadata.resource_version,
            live.metadata.resource_version,
            "{name}"
        );
        let changes = [patch.changes(&live), extracted.changes(&live)].concat();
        assert!(changes.is_empty(), "{name}: {changes:?}");
    }
}

/// Compares what the server filled in with the tables, and notes each default that it confirms.
fn check_defaults(ty: &Ty, sent: &Value, response: &Value, seen: &mut [BTreeSet<String>; 2]) {
    // Items that admission adds, such as tolerations, are no defaults.
    for (sent, item) in
        sent.as_array().into_iter().flatten().zip(response.as_array().into_iter().flatten())
    {
        check_defaults(ty.element().unwrap_or(&Ty::Any), sent, item, seen);
    }
    for (key, value) in response.as_object().into_iter().flatten() {
        let (member, field) = ty.member(key);
        if field.is_some_and(|field| field.flags.intersects(Flags::READ_ONLY)) {
            continue;
        }
        if let Some(default) =
            field.and_then(|field| field.default_value()).filter(|_| sent[key].is_null())
        {
            let name = format!("{}.{key}", ty.shape().unwrap().name);
            // A default of `{}` creates the struct, whose own defaults are checked below.
            let wrong = default != *value && !(default == json!({}) && value.is_object());
            seen[usize::from(wrong)].insert(if wrong {
                format!("{name} is {value}, not {default}")
            } else {
                name
            });
        }
        check_defaults(member, &sent[key], value, seen);
    }
}

#[test]
#[ignore = "needs a server and the corpus"]
fn defaults_are_what_the_server_fills_in() {
    let server = Server::with_namespace("defaults");
    let manifests = list_files(get_corpus_path("manifests"), ".yaml")
        .into_iter()
        .flat_map(|path| yaml::from_str_all::<AnyResource>(&read(path)).unwrap_or_default());
    let (mut seen, mut stripped) = (Default::default(), BTreeSet::new());
    for mut object in manifests {
        let Some(shape) = object.shape() else { continue };
        let kind = shape.kind.unwrap();
        object.metadata_mut().namespace = None;
        let endpoint =
            kubesmith::request::Endpoint::new(kind.api_version, kind.plural, kind.namespaced)
                .namespace("defaults");
        let path = format!("{}&dryRun=All", endpoint.create(&()).unwrap().uri());
        let whole = object.to_value();
        // Each object goes as it is, and then once without each key that no other has gone without.
        let keys = list_pointers(&whole).into_iter().filter_map(|(pointer, _)| {
            pointer.rsplit_once('/').map(|(parent, key)| (parent.to_owned(), key.to_owned()))
        });
        let new_keys = keys.filter(|(parent, key)| {
            parent.len() < 60
                && stripped.insert((kind.kind, parent.replace(char::is_numeric, ""), key.clone()))
        });
        let variants = new_keys.filter_map(|(parent, key)| {
            let mut variant = whole.clone();
            variant.pointer_mut(&parent)?.as_object_mut()?.remove(&key).map(|_| variant.clone())
        });
        for sent in Vec::from_iter(variants).into_iter().chain([whole.clone()]) {
            if let (201, response) = server.post(&path, &sent) {
                check_defaults(&shape.into(), &sent, &response, &mut seen);
            }
        }
    }
    let [confirmed, wrong] = seen;
    println!("the server confirmed {} defaults", confirmed.len());
    assert!(wrong.is_empty() && confirmed.len() > 40, "{wrong:#?}\n{confirmed:?}");
}
