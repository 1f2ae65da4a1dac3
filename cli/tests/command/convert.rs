use kubesmith_tests::{get_case_path, list_files, parse_objects, read};
use serde_json::{Value, json};

use crate::kubesmith;
use crate::support::convert::{assert_options_round_trip, assert_rust_round_trip};

#[test]
fn convert_round_trips_crd_cases() {
    let instances = Vec::from_iter(
        list_files(get_case_path("crd"), ".cr.yaml")
            .into_iter()
            .flat_map(|path| parse_objects(&read(path))),
    );
    assert_options_round_trip(&instances, &[get_case_path("crd")]);
    assert_rust_round_trip(&instances, &[get_case_path("crd")]);
}

#[test]
fn convert_to_rust_matches_documented_example() {
    let manifests = &kubesmith_tests::read_code_blocks("docs/options.md", "yaml")[1];
    let program = kubesmith(&["convert", "--to=rust", "-"], manifests).assert_exit_code(0);
    let expected = &kubesmith_tests::read_code_blocks("docs/command.md", "rust")[0];
    assert!(program.contains(expected.as_str()), "{program}");
}

#[test]
fn convert_to_rust_handles_long_and_deep_values() {
    let data = Value::from_iter((0..20_000).map(|index| (format!("key{index}"), "a")));
    let config_map = json!({ "apiVersion": "v1", "kind": "ConfigMap", "data": data });
    let crd = crate::crd((0..115).fold(json!({}), |schema, _| json!({ "not": schema })));
    let input = format!("{config_map}{crd}");
    let program = kubesmith(&["convert", "--to=rust", "-"], &input).assert_exit_code(0);
    assert!(program.contains(r#""key19999": "a""#) && program.matches(".not(").count() >= 115);
}

#[test]
fn convert_rejects_unknown_fields() {
    for target in ["--to=options", "--to=rust"] {
        let output = kubesmith(&["convert", target, "wire/unknown-fields.json"], "");
        assert!(output.stderr.contains("unknown field `spec.futureSetting`"));
        assert_eq!(output.assert_exit_code(1), "");
    }
}

#[test]
fn convert_to_terraform_matches_documented_example() {
    let manifest = "{apiVersion: v1, kind: Service, metadata: {name: web, uid: a}, spec: {ports: [{port: 80}]}, status: {}}";
    let calls = kubesmith(&["convert", "--to=terraform", "-"], manifest).assert_exit_code(0);
    assert_eq!(calls, kubesmith_tests::read_code_blocks("docs/terraform.md", "hcl")[0]);

    let arguments = ["convert", "--to=terraform", "--modules=vendor/", "-"];
    assert!(
        kubesmith(&arguments, manifest)
            .assert_exit_code(0)
            .contains("\"./vendor/core/v1/service\"")
    );
}

#[test]
fn convert_to_terraform_rejects_objects_without_module_or_name() {
    for (manifest, expected) in [
        (
            "{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a}}",
            "has no Terraform module",
        ),
        (
            "{apiVersion: v1, kind: ConfigMap, metadata: {generateName: a}}",
            "has no `metadata.name`",
        ),
    ] {
        let output = kubesmith(&["convert", "--to=terraform", "-"], manifest);
        assert!(output.code == Some(2) && output.stdout.is_empty(), "{}", output.stdout);
        assert!(output.stderr.contains(expected), "{}", output.stderr);
    }
}
