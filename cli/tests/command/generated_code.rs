//! Generated code, compiled and run in a user's crate.

use kubesmith_tests::{
    TempCrate, assert_same, get_case_path, list_files, parse_objects, path_dependency, read, run,
    write,
};
use serde_json::Value;

use crate::command;
use crate::support::generated_code::{
    check_and_round_trip, create_round_trip_calls, create_user_crate, generate,
};

#[test]
fn generated_crd_cases_compile_and_round_trip() {
    let temp_crate = create_user_crate();
    write(
        temp_crate.path("src/lib.rs"),
        "//! A crate.\n\n/// Deep down.\npub mod api {\n    /// Generated types.\n    pub mod cases;\n}\n",
    );
    let kinds = generate(&temp_crate, "api/cases", &[get_case_path("crd")]);
    let instances = Vec::from_iter(
        list_files(get_case_path("crd"), ".cr.yaml")
            .into_iter()
            .flat_map(|path| parse_objects(&read(path))),
    );
    let calls = create_round_trip_calls(&kinds, instances.clone());
    assert_same(
        &check_and_round_trip(&temp_crate, &calls).into(),
        &instances.into(),
        "the instances",
    );
    assert!(temp_crate.cargo(&["test", "--doc"]).contains("running 0 tests"));

    temp_crate.cargo(&["fmt"]);
    run(
        command(&["generate", "crd", "--emit=rust", "--check", "--out"])
            .arg(temp_crate.path("src/api/cases")),
        "",
    )
    .assert_exit_code(0);
}

#[test]
fn generated_module_compiles_with_printed_features() {
    let temp_crate = TempCrate::new(&path_dependency(&["builders"]));
    write(temp_crate.path("src/lib.rs"), "pub mod crds;");
    let mut generate = command(&["generate", "crd/no-spec.yaml", "--emit=rust", "--out"]);
    let advice = run(generate.arg(temp_crate.path("src/crds")), "").assert_exit_code(0);
    assert!(advice.contains(r#"default-features = false, features = ["builders"] }"#), "{advice}");
    temp_crate.cargo(&["clippy", "--", "-D", "warnings"]);
}

#[test]
fn generated_kind_validates_each_use_by_its_own_constraints() {
    let temp_crate = create_user_crate();
    write(temp_crate.path("src/lib.rs"), "pub mod crds;");
    generate(&temp_crate, "crds", &[get_case_path("validation/reused-types.crd.yaml")]);
    let program = read(get_case_path("../programs/validate_custom_kind.rs"));
    write(temp_crate.path("src/bin/validate.rs"), program);
    let expected = [
        "metadata.name",
        "spec.address",
        "spec.namespaceSelector.matchExpressions[0].operator",
        "spec.namespaceSelector.matchExpressions[1].key",
        "spec.namespaceSelector.matchExpressions[1].operator",
        "spec.namespaceSelector.matchLabels",
        "spec.small.range.size",
        "spec.zone",
    ];
    let output = temp_crate.cargo(&["run", "--bin", "validate"]);
    assert_eq!(output, format!("[]\n{}\n", Value::from(&expected[..])));
}
