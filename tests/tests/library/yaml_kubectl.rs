//! Differential tests of YAML syntax against kubectl.

use std::collections::BTreeSet;

use fastrand::Rng;
use kubesmith::yaml;
use kubesmith_tests::{get_case_path, kubectl, read, run, write};
use serde_json::Value;

/// The objects of one input without their identifying keys, or `None` if it is rejected.
type Outcome = Option<Vec<Value>>;

/// Each line is an input and kubectl's outcome.
fn load_variants() -> Vec<(String, Outcome)> {
    let text = read(get_case_path("yaml/variants.jsonl"));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn expand_template(template: &str, index: usize) -> String {
    let head = "apiVersion: test/v1\nkind: T\nmetadata: {name: NAME}";
    template.replace("HEAD", head).replace("NAME", &format!("v{index}"))
}

fn remove_identity(mut object: Value) -> Value {
    if let Some(members) = object.as_object_mut() {
        members.retain(|key, _| !["apiVersion", "kind", "metadata"].contains(&key.as_str()));
    }
    object
}

/// kubectl prints an integer above `i64::MAX` as a float, so all such numbers compare as floats.
fn round_large_integers(value: Value) -> Value {
    match value {
        Value::Number(number) if !number.is_i64() => number.as_f64().into(),
        Value::Array(items) => items.into_iter().map(round_large_integers).collect(),
        Value::Object(members) => {
            members.into_iter().map(|(key, value)| (key, round_large_integers(value))).collect()
        }
        other => other,
    }
}

fn read_with_library(template: &str) -> Result<Vec<Value>, yaml::Error> {
    Ok(yaml::from_str_all(&expand_template(template, 0))?
        .into_iter()
        .map(remove_identity)
        .collect())
}

/// Runs one kubectl process on all inputs. It continues after a file that it rejects.
fn read_with_kubectl(templates: &[String]) -> Vec<Outcome> {
    let directory = tempfile::tempdir().unwrap();
    for (index, template) in templates.iter().enumerate() {
        write(directory.path().join(format!("{index}.yaml")), expand_template(template, index));
    }
    let output =
        run(kubectl(&["annotate", "--local", "-o=json", "a=b", "-f"]).arg(directory.path()), "");
    let mut outcomes = vec![Some(Vec::new()); templates.len()];
    for object in serde_json::Deserializer::from_str(&output.stdout).into_iter::<Value>() {
        let object = object.unwrap();
        let index: usize = object["metadata"]["name"].as_str().unwrap()[1..].parse().unwrap();
        outcomes[index].as_mut().unwrap().push(remove_identity(object));
    }
    for rest in output.stderr.split(&format!("{}/", directory.path().display())).skip(1) {
        outcomes[rest.split('.').next().unwrap().parse::<usize>().unwrap()] = None;
    }
    outcomes
}

/// Describes how the library's outcome differs from `expected`.
fn find_difference(template: &str, expected: &Outcome) -> Option<String> {
    let actual = read_with_library(template);
    let normalize = |objects: &Vec<Value>| round_large_integers(objects.clone().into());
    let is_same = actual.as_ref().ok().map(normalize) == expected.as_ref().map(normalize);
    (!is_same).then(|| format!("{template:?}\n  kubectl: {expected:?}\n  library: {actual:?}"))
}

#[test]
fn variants_match_recorded_kubectl_outcomes() {
    let variants = load_variants();
    assert!(variants.len() > 450);
    let differences = Vec::from_iter(
        variants.iter().filter_map(|(template, expected)| find_difference(template, expected)),
    );
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[ignore = "needs kubectl"]
fn recorded_outcomes_match_kubectl() {
    let (templates, recorded): (Vec<String>, Vec<Outcome>) = load_variants().into_iter().unzip();
    for ((template, recorded), actual) in
        templates.iter().zip(recorded).zip(read_with_kubectl(&templates))
    {
        assert_eq!(actual, recorded, "{template:?}");
    }
}

/// Joins two variants, then inserts and deletes a few characters.
fn generate_mutant(bodies: &[&str], rng: &mut Rng) -> String {
    const INSERTIONS: [&str; 32] = [
        " ", "  ", "\n", "\n ", "\n  ", "\t", "\r", "\u{2028}", "-", "- ", ":", ": ", "?", "? ",
        ",", "[", "]", "{", "}", "#", " #", "'", "\"", "\\", "&x ", "*x", "!!str ", "|\n", ">\n",
        "k: ", "é", "...",
    ];
    let nested = rng.choice(bodies).unwrap().trim_end_matches('\n').replace('\n', "\n  ");
    let prefix = ["", "p:\n  ", "p:\n- "][rng.usize(..3)];
    let mut text = if prefix.is_empty() { String::new() } else { format!("{prefix}{nested}\n") };
    text += rng.choice(bodies).unwrap();
    for _ in 0..rng.usize(1..3) {
        let offset = text.floor_char_boundary(rng.usize(..text.len().max(1)));
        match rng.u8(..4) {
            0 if offset < text.len() => drop(text.remove(offset)),
            _ => text.insert_str(offset, rng.choice(INSERTIONS).unwrap()),
        }
    }
    format!("HEAD\n{text}")
}

#[test]
#[ignore = "needs kubectl"]
fn mutated_variants_match_kubectl() {
    let variants = load_variants();
    // The library reads `!!timestamp` as `!!str`, without checking the date.
    let accepted = variants.iter().filter(|(template, outcome)| {
        outcome.is_some() && template.len() < 100 && !template.contains("!!timestamp")
    });
    let bodies = Vec::from_iter(accepted.filter_map(|(template, _)| {
        template.strip_prefix("HEAD\n").filter(|body| !body.contains("HEAD"))
    }));
    let mut rng = Rng::with_seed(5);
    let mutants = Vec::from_iter(BTreeSet::from_iter(
        (0..10_000).map(|_| generate_mutant(&bodies, &mut rng)),
    ));
    let outcomes = read_with_kubectl(&mutants);
    let accepted_count = outcomes.iter().flatten().count();
    println!("kubectl accepts {accepted_count} of {} inputs", mutants.len());
    assert!((3000..8000).contains(&accepted_count));

    // kubectl silently discards the text after `...`, and the library reads it.
    let has_end_marker = |mutant: &str| mutant.lines().any(|line| line.starts_with("..."));
    let compared = mutants.iter().zip(&outcomes).filter(|(mutant, _)| !has_end_marker(mutant));
    let differences =
        Vec::from_iter(compared.filter_map(|(mutant, expected)| find_difference(mutant, expected)));
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
}
