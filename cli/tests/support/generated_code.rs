//! Compiles generated code in a user's crate, and passes objects through it.

use std::path::PathBuf;

use kubesmith_codegen::Source;
use kubesmith_codegen::custom::{Inputs, LoweringMode, build_model};
use kubesmith_codegen::model::Catalog;
use kubesmith_tests::{TempCrate, parse_objects, path_dependency, read, run, write};
use serde_json::Value;

use super::command::{command, command_with_crds};

/// Generates a module, and returns the path of each kind by its API version and name.
pub fn generate(temp_crate: &TempCrate, module: &str, inputs: &[PathBuf]) -> Vec<(String, String)> {
    let out = temp_crate.path(&format!("src/{module}"));
    run(command(&["generate", "--emit=rust", "--out"]).arg(&out).args(inputs), "")
        .assert_exit_code(0);
    list_generated_kinds(inputs, &module.replace('/', "::"))
}

/// Returns each kind's API version and name, and its Rust path in the generated module `root`.
pub fn list_generated_kinds(inputs: &[PathBuf], root: &str) -> Vec<(String, String)> {
    let sources = inputs.iter().flat_map(|input| Source::read_all(input).unwrap());
    let inputs = Inputs::load(sources.collect()).unwrap();
    let lowered =
        build_model(&inputs, Catalog::get_builtin().unwrap(), LoweringMode::Rust).unwrap();
    let kinds = lowered.model.kinds();
    kinds.map(|(id, kind)| (kind.to_string(), id.0.replacen("self", root, 1))).collect()
}

/// The expression that reads and writes each object, with the object.
pub fn create_round_trip_calls(
    kinds: &[(String, String)],
    objects: Vec<Value>,
) -> Vec<(String, Value)> {
    let echo = |object: Value| {
        let (_, path) = kinds.iter().find(|(name, _)| {
            *name
                == format!(
                    "{} {}",
                    object["apiVersion"].as_str().unwrap(),
                    object["kind"].as_str().unwrap()
                )
        })?;
        Some((format!("    echo::<scratch::{path}>({:?});\n", object.to_string()), object))
    };
    objects.into_iter().filter_map(echo).collect()
}

/// Lints, documents and runs the crate, and returns what each object was written back as.
pub fn check_and_round_trip(temp_crate: &TempCrate, calls: &[(String, Value)]) -> Vec<Value> {
    let echo = "fn echo<T: serde::Serialize + serde::de::DeserializeOwned>(text: &str) {\n    println!(\"{}\", serde_json::to_string(&serde_json::from_str::<T>(text).unwrap()).unwrap());\n}\n";
    write(
        temp_crate.path("src/bin/echo.rs"),
        format!(
            "{echo}fn main() {{\n{}}}\n",
            String::from_iter(calls.iter().map(|(call, _)| call.as_str()))
        ),
    );
    temp_crate.cargo(&["clippy", "--lib", "--", "-D", "warnings", "-D", "missing_docs"]);
    temp_crate.cargo(&["doc", "--lib", "--no-deps"]);
    let written = parse_objects(&temp_crate.cargo(&["run", "--bin", "echo"]));
    assert_eq!(written.len(), calls.len());
    written
}

pub fn create_user_crate() -> TempCrate {
    TempCrate::new(&format!(
        "{}\nserde = \"1\"\nserde_json = \"1\"",
        path_dependency(&["default", "validate"])
    ))
}

/// The objects of some files that are valid, as `validate` sees it.
pub fn list_valid_objects(sources: &[PathBuf], crds: &[PathBuf]) -> Vec<Value> {
    let all = sources.iter().flat_map(|path| {
        kubesmith_runtime::yaml::from_str_all::<Value>(&read(path)).unwrap_or_default()
    });
    let all = Vec::from_iter(all.filter(Value::is_object));
    let lines = String::from_iter(all.iter().map(|object| format!("{object}\n")));
    let report = run(&mut command_with_crds(&["validate", "-o=json", "-"], crds), &lines);
    let diagnostics = parse_objects(&report.stdout)[0]["findings"].as_array().unwrap().clone();
    let is_valid = |line: &usize| {
        !diagnostics
            .iter()
            .any(|diagnostic| diagnostic["severity"] == "error" && diagnostic["line"] == *line)
    };
    (1..).zip(all).filter(|(line, _)| is_valid(line)).map(|(_, object)| object).collect()
}

/// A document as built-in types normalize it: without nulls, and with numbers as quantities.
pub fn normalize_like_builtin_types(original: Value, written: &Value) -> Value {
    match (original, written) {
        (Value::Number(number), Value::String(text)) if *text == number.to_string() => {
            text.as_str().into()
        }
        (Value::Array(items), _) => items
            .into_iter()
            .enumerate()
            .map(|(index, item)| normalize_like_builtin_types(item, &written[index]))
            .collect(),
        (Value::Object(members), _) => {
            let kept = members
                .into_iter()
                .filter(|(key, value)| !value.is_null() || written.get(key).is_some());
            kept.map(|(key, value)| {
                (key.clone(), normalize_like_builtin_types(value, &written[key]))
            })
            .collect()
        }
        (other, _) => other,
    }
}
