use kubesmith_tests::{get_case_path, list_files, write};
use serde_json::{Value, json};

use crate::{crd, kubesmith};

/// Returns each finding as `severity line path`, and the exit status.
fn list_findings(arguments: &[&str], input: &str) -> (Vec<String>, i32) {
    let output = kubesmith(&[&["validate", "-o=json"], arguments].concat(), input);
    let report: Value = serde_json::from_str(&output.stdout).unwrap();
    let format_finding = |diagnostic: &Value| {
        format!(
            "{} {} {}",
            diagnostic["severity"].as_str().unwrap(),
            diagnostic["line"],
            diagnostic["path"].as_str().unwrap()
        )
    };
    (
        report["findings"].as_array().unwrap().iter().map(format_finding).collect(),
        output.code.unwrap(),
    )
}

fn list_finding_paths(file: &str) -> Vec<String> {
    list_findings(&["--release=1.34", file], "")
        .0
        .iter()
        .map(|diagnostic| diagnostic.rsplit(' ').next().unwrap().to_owned())
        .collect()
}

#[test]
fn validate_requires_name_unless_server_generates_it() {
    let validate_unnamed =
        |kind: &str| list_findings(&["-"], &format!("{{apiVersion: v1, kind: {kind}}}"));
    assert_eq!(validate_unnamed("ConfigMap"), (vec!["error 1 metadata.name".into()], 1));
    assert_eq!(validate_unnamed("LimitRange"), (vec![], 0));
}

#[test]
fn wire_cases_have_expected_findings() {
    assert_eq!(
        list_finding_paths("wire/unknown-fields.json"),
        ["spec.futureSetting", "spec.hostnetwork", "spec.containers[0].imagePullPolcy"]
    );
    assert_eq!(
        list_findings(&["wire/duplicate-keys.yaml"], ""),
        (vec!["error 7 metadata.labels.tier".into(), "error 10 data".into()], 1)
    );
    assert_eq!(list_finding_paths("wire/bare-scalar-in-string-field.yaml").len(), 4);
    assert!(
        kubesmith(&["validate", "wire/bare-scalar-in-string-field.yaml"], "")
            .assert_exit_code(1)
            .contains("help: put it in quotes")
    );
    // The server accepted each of these.
    for response in list_files(get_case_path("wire"), ".server.json")
        .iter()
        .filter(|path| !path.ends_with("duplicate-keys.server.json"))
    {
        let request = ["json", "yaml"]
            .map(|extension| response.with_extension("").with_extension(extension))
            .into_iter()
            .find(|path| path.exists())
            .unwrap();
        kubesmith(&["validate", "--release=1.34", request.to_str().unwrap()], "")
            .assert_exit_code(0);
    }
    assert_eq!(list_findings(&["-"], "{\"apiVersion\": \"v1\", \"kind\": \"Namespace\",\n\"metadata\": {\"name\": \"a:\", \"name\": \"b\"}}").0, ["error 2 metadata.name"]);
}

#[test]
fn validate_reports_what_release_does_not_support() {
    let ingress = "apiVersion: extensions/v1beta1\nkind: Ingress\nmetadata: {name: a}";
    assert!(
        kubesmith(&["validate", "--release=1.29", "-"], ingress)
            .assert_exit_code(1)
            .contains("help: use networking.k8s.io/v1 Ingress")
    );
    assert_eq!(
        [&["--release=1.21"][..], &[], &["--strict"]].map(|flags| list_findings(
            &[flags, &["-"]].concat(),
            ingress
        )
        .1),
        [0, 0, 1]
    );
    let pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers: [{name: a, image: a}]\n  schedulingGates: []";
    assert_eq!(list_findings(&["--release=1.25", "-"], pod).0, ["error 6 spec.schedulingGates"]);
    assert!(
        kubesmith(&["validate", "--release=1.16", "-"], pod)
            .stderr
            .contains("kubesmith has 1.17 to 1.37")
    );
}

#[test]
fn validate_warns_where_schema_is_stricter_than_server() {
    let binding = "apiVersion: rbac.authorization.k8s.io/v1\nkind: RoleBinding\nmetadata: {name: a}\nroleRef: {kind: Role, name: a}";
    assert_eq!(
        list_findings(&["--release=1.34", "-"], binding),
        (vec!["warning 4 roleRef.apiGroup".into()], 0)
    );
    assert_eq!(list_findings(&["--strict", "wire/open-enum-values.json"], "").1, 1);
}

#[test]
fn exit_status_distinguishes_invalid_input_from_failure() {
    let custom = "crd/defaults.cr.yaml";
    assert_eq!(
        [
            &[custom][..],
            &[custom, "--skip-unknown-kinds"],
            &[custom, "--skip-unknown-kinds", "--allow-empty"],
            &[custom, "--crds=crd"],
            &["no-such-file"]
        ]
        .map(|arguments| list_findings(arguments, "").1),
        [1, 2, 0, 0, 2]
    );
    assert_eq!(list_findings(&["-"], "a: [\n").1, 1);
    assert_eq!(list_findings(&["-"], "- a\n---\n3\n---\nkind: Pod").0.len(), 3);
}

#[test]
fn messages_omit_secret_values() {
    let header = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n";
    for body in [
        "data: {a: hunter2!}",
        "stringData: {a: 4242424242}",
        "stringData: hunter2",
        "stringData: {a: *hunter2}",
        "stringData: {a: !hunter2!x y}",
        "stringData: {a: \"hunter2\\q\"}",
        "stringData:\n  a: hunter2\n  a: hunter2",
    ] {
        let report = kubesmith(&["validate", "-"], &format!("{header}{body}")).assert_exit_code(1);
        assert!(!report.contains("hunter2") && !report.contains("4242"), "{report}");
    }
}

#[test]
fn crd_case_instances_are_valid() {
    let instances = list_files(get_case_path("crd"), ".cr.yaml");
    let report = kubesmith_tests::run(
        crate::command(&["validate", "--crds=crd", "--strict"]).args(&instances),
        "",
    )
    .assert_exit_code(0);
    assert!(report.ends_with(&format!("in {} files: 0 errors, 0 warnings\n", instances.len())));
}

#[test]
fn crd_rules_apply_after_defaults() {
    let spec = json!({
        "type": "object",
        "required": ["mode"],
        "oneOf": [{ "required": ["name"] }, { "required": ["size"] }],
        "x-kubernetes-validations": [{ "rule": "self.mode != 'fast' || has(self.size)", "message": "fast needs a size" }, { "rule": "nonsense(self)" }],
        "properties": {
            "mode": { "type": "string", "default": "fast", "enum": ["fast", "slow"] },
            "name": { "type": "string", "pattern": r"^[\w[]+$", "maxLength": 3, "not": { "enum": ["no"] } },
            "size": { "type": "integer", "minimum": 0, "exclusiveMinimum": true, "multipleOf": 2 },
            "times": { "type": "array", "x-kubernetes-list-type": "set", "maxItems": 2, "items": { "type": "string", "format": "date-time" } },
        },
    });
    let file = tempfile::NamedTempFile::new().unwrap();
    write(file.path(), crd(spec).to_string());
    let check = |spec: &str| {
        list_findings(
            &["--crds", file.path().to_str().unwrap(), "-"],
            &format!(
                "{{apiVersion: example.com/v1, kind: Thing, metadata: {{name: a}}, spec: {spec}}}"
            ),
        )
        .0
    };
    assert_eq!(check("{size: 2, mode: null}"), ["not checked 1 spec"]);
    assert_eq!(check("{name: 'a['}"), ["error 1 spec", "not checked 1 spec"]);
    for (spec, path) in [
        ("{name: a, size: 2}", "spec"),
        ("{}", "spec"),
        ("{name: é}", "spec.name"),
        ("{name: long}", "spec.name"),
        ("{name: 'no'}", "spec.name"),
        ("{size: 0}", "spec.size"),
        ("{size: 3}", "spec.size"),
        ("{size: 2, mode: quick}", "spec.mode"),
        ("{size: 2, times: [noon]}", "spec.times[0]"),
        ("{size: 2, times: [null]}", "spec.times[0]"),
        ("{size: 2, times: ['2024-03-01T10:00:00Z', '2024-03-01T10:00:00Z']}", "spec.times[1]"),
    ] {
        assert_eq!(check(spec), [format!("error 1 {path}")], "{spec}");
    }
}
