//! Kubernetes' own fixtures, recorded responses, and the reference table.

#[path = "../library/kinds.rs"]
#[expect(dead_code, reason = "the target `library` uses the rest")]
mod kinds;
mod server;

use kubesmith::apps::v1::{DeploymentList, StatefulSet};
use kubesmith::core::v1::PodList;
use kubesmith::rbac::v1::ClusterRoleList;
use kubesmith_tests::{assert_same, get_corpus_path, list_files, read, read_json, without_nulls};
use serde_json::Value;

#[test]
#[ignore = "needs the corpus"]
fn fixtures_of_known_kinds_round_trip() {
    for (release, min_count) in
        [("1.17", 103), ("1.21", 121), ("1.25", 122), ("1.34", 161), ("1.36", 163)]
    {
        let mut count = 0;
        for path in list_files(get_corpus_path(&format!("fixtures/{release}")), ".json") {
            let original = read_json(&path);
            let Some(kind) = kinds::find_kind(&original) else { continue };
            let (label, expected) = (path.display(), without_nulls(original));
            let typed =
                (kind.read)(&read(&path)).unwrap_or_else(|error| panic!("{label}: {error}"));
            let from_yaml = (kind.read_yaml)(&read(path.with_extension("yaml")))
                .unwrap_or_else(|error| panic!("{label}: {error}"));
            for written in [
                typed.json(),
                from_yaml.json(),
                typed.through_options(),
                (kind.read_yaml)(&typed.yaml()).unwrap().json(),
            ] {
                assert_same(&without_nulls(written), &expected, &label);
            }
            count += 1;
        }
        println!("{release}: {count} fixtures");
        assert!(count >= min_count, "{release}: only {count} fixtures have a known kind");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn oldest_daemon_set_has_no_unknown_field() {
    let text = read(get_corpus_path("fixtures/1.17/extensions.v1beta1.DaemonSet.yaml"));
    let set: kubesmith::extensions::v1beta1::DaemonSet = kubesmith::yaml::from_str(&text).unwrap();
    assert_eq!(kinds::Typed::list_unknown_fields(&set), [""; 0]);
    assert!(set.metadata.cluster_name.is_some() && set.metadata.generation.is_some());
}

#[test]
#[ignore = "needs the corpus"]
fn recorded_responses_round_trip() {
    fn check<T: serde::Serialize + serde::de::DeserializeOwned>(name: &str) {
        let path = get_corpus_path(&format!("../workload/{name}.json"));
        let written =
            serde_json::to_string(&serde_json::from_str::<T>(&read(&path)).unwrap()).unwrap();
        assert_same(
            &serde_json::from_str::<Value>(&written).unwrap(),
            &without_nulls(read_json(path)),
            name,
        );
    }
    check::<PodList>("pods");
    check::<PodList>("pods-without-managed-fields");
    check::<DeploymentList>("deployments");
    check::<ClusterRoleList>("clusterroles");
}

#[test]
#[ignore = "needs the corpus"]
fn option_table_covers_reference_rows_that_exist_in_the_api() {
    let normalize_option_key = |name: &str| name.replace('_', "").to_lowercase();
    let actual: Vec<String> = kubesmith::options::rows::<StatefulSet>()
        .iter()
        .map(|row| normalize_option_key(&row.name()))
        .collect();
    let reference = read(get_corpus_path("../reference/statefulset-option-table.txt"));
    let names: Vec<&str> = reference
        .lines()
        .filter_map(|line| line.strip_suffix(" |"))
        .filter(|name| name.starts_with("spec") || name.starts_with("metadata"))
        .collect();
    let missing: Vec<&&str> =
        names.iter().filter(|name| !actual.contains(&normalize_option_key(name))).collect();
    assert!(
        names.len() > 300
            && missing
                .iter()
                .all(|name| name.contains("affinity") && name.contains("node_selector")),
        "{missing:#?}"
    );
    // The reference gives pod affinity terms a `node_selector`, which the API does not have: 6 rows
    // for each of the 4 terms.
    assert_eq!(missing.len(), 24);
}
