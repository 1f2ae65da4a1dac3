//! Kubernetes' round-trip fixtures, which set every field of every kind, through the conversions.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::path::PathBuf;

use kubesmith::Path;
use kubesmith_kube::{Counterpart, HasBuilder};
use serde::de::DeserializeOwned;
use serde_json::Value;

include!("../src/generated/for_each_kind.rs");

struct Fixture {
    path: PathBuf,
    json: String,
    document: Value,
}

#[derive(Default)]
struct KindVisitor {
    fixtures: Vec<Fixture>,
    /// The fixtures whose kind k8s-openapi has and can decode.
    decoded_count: usize,
    /// Of those, the ones with a field that k8s-openapi lacks.
    lossy_count: usize,
}

impl KindVisitor {
    fn visit_kind<K>(&mut self)
    where
        K: Counterpart + k8s_openapi::Resource + PartialEq + Debug,
        <K as HasBuilder>::Kubesmith: DeserializeOwned,
    {
        for Fixture { path, json, document } in &self.fixtures {
            if document["apiVersion"] != K::API_VERSION || document["kind"] != K::KIND {
                continue;
            }
            let Ok(decoded) = serde_json::from_str::<K>(json) else { continue };
            let edited = decoded.edit_with(|builder| builder);
            assert!(edited.as_ref().is_ok_and(|edited| *edited == decoded), "{path:?}: {edited:?}");

            let encoded = serde_json::from_str(&serde_json::to_string(&decoded).unwrap()).unwrap();
            let dropped_paths = list_dropped_paths(document, &encoded);
            let problems = K::from_kubesmith(serde_json::from_str(json).unwrap()).err();
            let reported_paths = problems.into_iter().flatten().map(|p| p.path.to_string());
            assert_eq!(BTreeSet::from_iter(reported_paths), dropped_paths, "{path:?}");
            self.decoded_count += 1;
            self.lossy_count += usize::from(!dropped_paths.is_empty());
        }
    }
}

/// Returns the paths of the outermost values of `original` that `encoded` does not have.
fn list_dropped_paths(original: &Value, encoded: &Value) -> BTreeSet<String> {
    let mut dropped_paths = BTreeSet::new();
    let mut pending = vec![(Path::default(), original, encoded)];
    while let Some((path, original, encoded)) = pending.pop() {
        if encoded.is_null() && !original.is_null() {
            dropped_paths.insert(path.to_string());
            continue;
        }
        let members = original.as_object().into_iter().flatten();
        pending.extend(members.map(|(key, member)| (path.key(key), member, &encoded[key])));
        let items = original.as_array().into_iter().flatten().enumerate();
        pending.extend(items.map(|(index, item)| (path.index(index), item, &encoded[index])));
    }
    dropped_paths
}

fn read_fixtures() -> Vec<Fixture> {
    let corpus = std::env::var_os("KUBESMITH_CORPUS");
    let corpus = corpus.expect("KUBESMITH_CORPUS must name the corpus directory");
    let list_directory =
        |path: PathBuf| path.read_dir().unwrap().map(|entry| entry.unwrap().path());
    list_directory(PathBuf::from("..").join(corpus).join("fixtures"))
        .flat_map(list_directory)
        .filter(|path| path.extension().is_some_and(|extension| extension == "json"))
        .map(|path| {
            let json = std::fs::read_to_string(&path).unwrap();
            Fixture { document: serde_json::from_str(&json).unwrap(), json, path }
        })
        .collect()
}

#[test]
#[ignore = "needs the corpus"]
fn fixtures_survive_edit_with_and_dropped_fields_are_reported() {
    let mut visitor = KindVisitor { fixtures: read_fixtures(), ..Default::default() };
    for_each_kind(&mut visitor);
    let KindVisitor { decoded_count, lossy_count, .. } = visitor;
    println!("{decoded_count} fixtures, {lossy_count} with fields that k8s-openapi lacks");
    assert!(decoded_count >= 300 && lossy_count >= 50);
}
