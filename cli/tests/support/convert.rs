//! Round trips through `kubesmith convert`.

use std::path::PathBuf;

use kubesmith_tests::{TempCrate, assert_same, parse_objects, path_dependency, run, write};
use serde_json::Value;

use super::command::{command, command_with_crds};
use super::generated_code::normalize_like_builtin_types;

fn run_with_crds(arguments: &[&str], crds: &[PathBuf], input: &str) -> String {
    run(&mut command_with_crds(arguments, crds), input).assert_exit_code(0)
}

fn format_stream(manifests: &[Value]) -> String {
    manifests.iter().map(Value::to_string).collect()
}

/// An options file groups objects by kind.
pub fn assert_options_round_trip(manifests: &[Value], crds: &[PathBuf]) {
    let options = run_with_crds(&["convert", "--to=options", "-"], crds, &format_stream(manifests));
    let sort_objects = |mut objects: Vec<Value>| {
        objects.sort_by_cached_key(|object| object["kind"].to_string());
        Value::from(objects)
    };
    assert_same(
        &sort_objects(parse_objects(&run_with_crds(&["render", "-"], crds, &options))),
        &sort_objects(manifests.to_vec()),
        "through options",
    );
}

pub fn assert_rust_round_trip(manifests: &[Value], crds: &[PathBuf]) {
    let temp_crate = TempCrate::new(&path_dependency(&["default", "legacy", "prerelease"]));
    let program = run_with_crds(&["convert", "--to=rust", "-"], crds, &format_stream(manifests));
    if program.contains("mod crds;") {
        run(
            command(&["generate", "--emit=rust", "--out"])
                .arg(temp_crate.path("src/crds"))
                .args(crds),
            "",
        )
        .assert_exit_code(0);
    }
    write(temp_crate.path("src/main.rs"), format!("#![deny(warnings)]\n{program}"));
    let built = parse_objects(&temp_crate.cargo(&["run"]));
    assert_eq!(built.len(), manifests.len());
    for (built, manifest) in built.iter().zip(manifests) {
        assert_same(
            built,
            &normalize_like_builtin_types(manifest.clone(), built),
            &manifest["metadata"]["name"],
        );
    }
}
