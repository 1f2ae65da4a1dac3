//! `value.validate()` on built-in kinds.

use kubesmith::__runtime::validation::{ValidationOptions, validate_json};
use kubesmith::apps::v1::{Deployment, StatefulSet};
use kubesmith::batch::v1::CronJob;
use kubesmith::core::v1::{ConfigMap, PersistentVolume, Secret, Service};
use kubesmith::{Problem, Reflect, Resource, Severity, Validate, release, validate_serializable};
use kubesmith_tests::{get_case_path, list_files, list_pointers, read};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{from_json, lines, to_json};

fn create_deployment() -> Value {
    let container = json!({ "name": "web", "image": "nginx", "ports": [{ "containerPort": 80 }] });
    let template = json!({ "metadata": { "labels": { "app": "web" } }, "spec": { "containers": [container] } });
    json!({
        "metadata": { "name": "web" },
        "spec": { "selector": { "matchLabels": { "app": "web" } }, "template": template },
    })
}

fn list_error_paths(object: Value) -> Vec<String> {
    let problems = from_json::<Deployment>(object).validate().err().into_iter().flatten();
    let mut paths = lines(problems.map(|problem| problem.path));
    paths.sort();
    paths
}

#[test]
fn validate_reports_each_violation_with_its_path() {
    let mut object = create_deployment();
    assert_eq!(list_error_paths(object.clone()), [""; 0]);
    object["metadata"]["name"] = "Web".into();
    object["spec"]["replicas"] = (-1).into();
    object["spec"]["template"]["spec"]["containers"][0]["ports"][0]["containerPort"] =
        70_000.into();
    let expected = [
        "metadata.name",
        "spec.replicas",
        "spec.template.spec.containers[0].ports[0].containerPort",
    ];
    assert_eq!(list_error_paths(object.clone()), expected);
    assert_eq!(validate_serializable(&object, Deployment::SHAPE, None).unwrap_err().len(), 3);
    assert!(from_json::<Deployment>(object).to_builder().build().is_ok());
}

#[test]
fn validate_omits_warnings_and_follows_release() {
    let mut object = create_deployment();
    object["metadata"]["name"] = "web.example".into();
    object["spec"]["template"]["spec"]["hostUsers"] = true.into();
    let deployment = from_json::<Deployment>(object);
    assert!(deployment.validate().is_ok());
    let severities =
        Vec::from_iter(deployment.find_problems(None).iter().map(Problem::get_severity));
    assert_eq!(severities, [Severity::Warning]);
    let problems = deployment.validate_for(release::V1_21).unwrap_err();
    assert_eq!(lines(problems), ["spec.template.spec.hostUsers: field is absent from 1.21"]);
}

/// Replaces each value of the seed objects of `T` in turn, and returns how many of the results
/// have problems. The typed value must have the same ones as its JSON form.
fn compare_with_json<T: Validate + Resource + DeserializeOwned>(seeds: &[Value]) -> usize {
    let describe = |problems: Vec<Problem>| {
        let mut lines = lines(problems.iter().map(|p| format!("{:?} {p}", p.get_severity())));
        lines.sort();
        lines
    };
    let (mut random, mut invalid_count) = (fastrand::Rng::with_seed(1), 0);
    for seed in seeds.iter().filter(|seed| seed["kind"] == T::KIND) {
        let pointers = list_pointers(seed);
        for _ in 0..60 {
            let (pointer, value) = &pointers[random.usize(..pointers.len())];
            let mut object = seed.clone();
            *object.pointer_mut(pointer).unwrap() = match (value, random.bool()) {
                (Value::String(_), true) => json!("Not valid!"),
                (Value::String(_), false) => json!(""),
                (Value::Number(_), is_zero) => json!(if is_zero { 0 } else { -1 }),
                (Value::Array(items), true) => json!([&items[..], &items[..]].concat()),
                _ => Value::Null,
            };
            let Ok(typed) = serde_json::from_value::<T>(object) else { continue };
            let expected =
                describe(validate_json(&to_json(&typed), T::SHAPE, ValidationOptions::all(None)));
            assert_eq!(describe(typed.find_problems(None)), expected, "{} {pointer}", T::KIND);
            invalid_count += usize::from(expected.iter().any(|line| line.starts_with("Error")));
        }
    }
    invalid_count
}

#[test]
fn typed_validation_matches_json_validation() {
    let files = list_files(get_case_path("seeds"), ".yaml").into_iter();
    let seeds =
        Vec::from_iter(files.flat_map(|file| kubesmith::yaml::from_str_all(&read(file)).unwrap()));
    let comparisons = [
        compare_with_json::<ConfigMap>,
        compare_with_json::<CronJob>,
        compare_with_json::<Deployment>,
        compare_with_json::<PersistentVolume>,
        compare_with_json::<kubesmith::core::v1::Pod>,
        compare_with_json::<Secret>,
        compare_with_json::<Service>,
        compare_with_json::<StatefulSet>,
    ];
    for compare in comparisons {
        assert!(compare(&seeds) >= 5);
    }
}
