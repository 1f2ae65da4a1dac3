//! Agreement on other projects' manifests, and on mutations that may change a value's type.

use std::collections::HashSet;

use fastrand::Rng;
use kubesmith_tests::{Server, get_case_path, list_pointers, parse_objects, read};
use serde_json::{Value, json};

use crate::support::agreement::{
    Cluster, MIN_DETECTION_PERCENT, Sample, Summary, create_rng, read_env_number, remove_pointer,
};
use crate::support::corpus::{list_distinct_crds, list_manifest_files};

/// Phrases of the server's messages about a custom resource that violates its schema.
const SCHEMA_ERROR_PHRASES: [&str; 7] = [
    " in body ",
    "Required value",
    "Unsupported value",
    "Duplicate value",
    "Too long",
    "Too many",
    "must validate",
];

fn mutate(original: &Sample, rng: &mut Rng) -> Option<Sample> {
    let mut pointers = list_pointers(&original.object);
    pointers.retain(|(pointer, _)| !matches!(pointer.as_str(), "" | "/apiVersion" | "/kind"));
    let (pointer, value) = rng.choice(pointers)?;
    let mut object = original.object.clone();
    let (mutation, replacement) = match (rng.u8(..5), value) {
        (0, Value::Object(members)) => {
            let extra_member = ("notAField".to_owned(), json!("x"));
            (
                "unknown key",
                Some(Value::from_iter(members.clone().into_iter().chain([extra_member]))),
            )
        }
        (0 | 1, _) => {
            let others = [
                json!("text"),
                json!(7),
                json!(1.5),
                json!(true),
                json!(["x"]),
                json!({ "notAField": 1 }),
            ];
            ("other type", rng.choice(others))
        }
        (2, _) => ("removed", None),
        (_, Value::String(_)) => {
            ("other value", Some(rng.choice(["", "Not Valid!", &"x".repeat(300), "1"])?.into()))
        }
        (_, Value::Number(_)) => {
            ("other value", Some(rng.choice([-1_i64, 0, 70_000, 1 << 40])?.into()))
        }
        (3, Value::Array(items)) => ("duplicated", Some([items, items.get(..1)?].concat().into())),
        _ => ("null", Some(Value::Null)),
    };
    match replacement {
        Some(replacement) => *object.pointer_mut(&pointer)? = replacement,
        None => drop(remove_pointer(&mut object, &pointer)),
    }
    Some(Sample { mutation, origin: format!("{} {pointer}", original.origin), object })
}

/// The objects of the corpus without their namespaces. Some of its files are not valid YAML.
fn load_originals() -> Vec<Sample> {
    let mut samples = Vec::new();
    for path in list_manifest_files().into_iter().chain([get_case_path("sparse.yaml")]) {
        for mut object in
            kubesmith_runtime::yaml::from_str_all::<Value>(&read(&path)).unwrap_or_default()
        {
            let has_type = object["kind"].is_string() && object["apiVersion"].is_string();
            if has_type && object["metadata"].is_object() && object["items"].is_null() {
                remove_pointer(&mut object, "/metadata/namespace");
                let origin = format!("{} {}", path.file_name().unwrap().display(), object["kind"]);
                samples.push(Sample { mutation: "none", origin, object });
            }
        }
    }
    samples
}

#[test]
#[ignore = "needs a server and the corpus"]
fn validate_agrees_with_server_on_public_manifests() {
    let (cluster, originals, crd_files) =
        (Cluster::connect(), load_originals(), list_distinct_crds());
    let used_kinds = HashSet::<_>::from_iter(originals.iter().map(|sample| &sample.object["kind"]));
    let mut crds = Vec::from_iter(crd_files.iter().flat_map(|path| parse_objects(&read(path))));
    crds.retain(|crd| used_kinds.contains(&crd["spec"]["names"]["kind"]));
    Server::install_crds(crds.clone());

    let summary = Summary::compare(&cluster, &originals, &crd_files);
    summary.assert_no_false_rejection();
    let accepted = &summary.accepted_indexes;
    assert!(
        accepted.len() >= 500,
        "the server accepts only {} objects of the corpus",
        accepted.len()
    );

    let mut rng = create_rng();
    let create_mutant = || mutate(&originals[*rng.choice(accepted)?], &mut rng);
    let mutant_count = read_env_number("KUBESMITH_SAMPLES", 2000) as usize;
    let mutants =
        Vec::from_iter(std::iter::repeat_with(create_mutant).flatten().take(mutant_count));
    let summary = Summary::compare(&cluster, &mutants, &crd_files);
    summary.assert_no_false_rejection();
    let (found_count, rejected_count) = summary.count_rejections();
    assert!(rejected_count * 3 >= mutant_count, "the server rejects only {rejected_count} mutants");
    assert!(found_count * 100 >= rejected_count * MIN_DETECTION_PERCENT, "{summary}");

    let is_schema_error = |(index, message): &&(usize, String)| {
        let object = &mutants[*index].object;
        let group = object["apiVersion"].as_str().unwrap().split('/').next().unwrap();
        let is_custom = crds.iter().any(|crd| crd["spec"]["group"] == group);
        let phrases = SCHEMA_ERROR_PHRASES.iter().filter(|_| is_custom);
        phrases.chain(&["unknown field", "cannot unmarshal"]).any(|phrase| message.contains(phrase))
    };
    let misses = Vec::from_iter(summary.misses.iter().filter(is_schema_error));
    assert!(misses.is_empty(), "only the server rejects these: {misses:#?}");
}
