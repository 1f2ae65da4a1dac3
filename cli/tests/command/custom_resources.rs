//! `validate` on custom resources: CRD keywords, CEL rules and their limits.

use std::collections::BTreeSet;

use kubesmith_tests::{Server, get_case_path, parse_objects, read, write};
use serde_json::{Map, Value, json};

use crate::{crd, kubesmith};

/// Each line is the `schema` of one property, and the values that the server `accepted` and
/// `rejected`. With `partly_checked`, some of them need a function that is not implemented.
const VERDICT_FILES: [(&str, usize); 3] =
    [("crd-keywords", 56), ("crd-constraints", 84), ("crd-cel", 285)];

/// The server limits the estimated cost of all rules of one CRD.
const MAX_SCHEMAS_PER_CRD: usize = 30;

fn read_verdicts(name: &str) -> Vec<Value> {
    let text = read(get_case_path(&format!("validation/{name}.jsonl")));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The schema of a `spec` with the property `pN` for the row at index N.
fn create_spec_schema(rows: &[Value]) -> Value {
    let properties =
        (0..).zip(rows).map(|(index, row)| (format!("p{index}"), row["schema"].clone()));
    json!({ "type": "object", "properties": Map::from_iter(properties) })
}

/// Each value of `rows` as a `spec`, with its row and whether the server accepted it.
fn list_specs(rows: &[Value]) -> Vec<(Value, &Value, bool)> {
    let mut specs = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        for verdict in ["accepted", "rejected"] {
            let values = row[verdict].as_array().unwrap().iter();
            specs.extend(
                values.map(|v| (json!({ format!("p{index}"): v }), row, verdict == "accepted")),
            );
        }
    }
    specs
}

fn create_object(spec: &Value) -> Value {
    json!({ "apiVersion": "example.com/v1", "kind": "Thing", "metadata": { "name": "a" }, "spec": spec })
}

/// The findings of each of `objects` under the CRD `definition`.
fn validate_objects(definition: &Value, objects: &[Value]) -> Vec<Vec<Value>> {
    let file = tempfile::Builder::new().suffix(".json").tempfile().unwrap();
    write(file.path(), definition.to_string());
    let input = String::from_iter(objects.iter().map(|object| format!("{object}\n")));
    let output =
        kubesmith(&["validate", "-o=json", "--crds", file.path().to_str().unwrap(), "-"], &input);
    let report = parse_objects(&output.stdout).pop().unwrap_or_else(|| panic!("{}", output.stderr));
    assert_eq!(report["summary"]["objects"], objects.len(), "{}", output.stderr);
    let mut findings = vec![Vec::new(); objects.len()];
    for finding in report["findings"].as_array().unwrap() {
        findings[finding["line"].as_u64().unwrap() as usize - 1].push(finding.clone());
    }
    findings
}

/// The severity and path of each finding, sorted, as one line.
fn summarize_findings(findings: &[Value]) -> String {
    let get_text = |finding: &Value, key: &str| finding[key].as_str().unwrap().to_owned();
    let summaries = findings.iter().map(|f| get_text(f, "severity") + " " + &get_text(f, "path"));
    Vec::from_iter(BTreeSet::from_iter(summaries)).join(", ")
}

fn validate_spec(schema: Value, spec: Value) -> String {
    summarize_findings(&validate_objects(&crd(schema), &[create_object(&spec)])[0])
}

#[test]
fn validate_agrees_with_recorded_verdicts() {
    let mut differences = Vec::new();
    for (name, row_count) in VERDICT_FILES {
        let rows = read_verdicts(name);
        assert_eq!(rows.len(), row_count, "{name}");
        let specs = list_specs(&rows);
        let objects = Vec::from_iter(specs.iter().map(|(spec, ..)| create_object(spec)));
        let findings = validate_objects(&crd(create_spec_schema(&rows)), &objects);
        for ((spec, row, is_accepted), findings) in specs.iter().zip(findings) {
            let has_severity = |severity: &str| findings.iter().any(|f| f["severity"] == severity);
            let agrees = match has_severity("not checked") {
                true => row["partly_checked"] == true && !has_severity("error"),
                false => has_severity("error") != *is_accepted,
            };
            differences
                .extend((!agrees).then(|| format!("{} {spec}: {findings:?}", row["schema"])));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[ignore = "needs tools/with-apiserver"]
fn recorded_verdicts_match_server() {
    let server = Server::with_namespace("crd-verdicts");
    let rows = VERDICT_FILES.map(|(name, _)| read_verdicts(name)).concat();
    let chunks = Vec::from_iter(rows.chunks(MAX_SCHEMAS_PER_CRD).enumerate());
    Server::install_crds(chunks.iter().map(|(index, rows)| {
        let mut definition = crd(create_spec_schema(rows));
        definition["metadata"]["name"] = format!("things.verdicts{index}.example.com").into();
        definition["spec"]["group"] = format!("verdicts{index}.example.com").into();
        definition
    }));
    for (index, rows) in chunks {
        let api_version = format!("verdicts{index}.example.com/v1");
        let query = "dryRun=All&fieldValidation=Strict";
        let path = format!("/apis/{api_version}/namespaces/crd-verdicts/things?{query}");
        for (spec, row, is_accepted) in list_specs(rows) {
            let mut object = create_object(&spec);
            object["apiVersion"] = api_version.as_str().into();
            let (status, response) = server.post(&path, &object);
            let expected: &[u16] = if is_accepted { &[201] } else { &[400, 422] };
            assert!(expected.contains(&status), "{} {spec}: {response}", row["schema"]);
        }
    }
}

#[test]
fn validate_rejects_failed_rule_and_incomplete_embedded_resource() {
    for (name, expected) in [("cel-failure", "low exceeds high"), ("embedded-missing-kind", "kind")]
    {
        let file = format!("validation/{name}.yaml");
        let output = kubesmith(&["validate", "--crds", "validation/rules.crd.yaml", &file], "");
        let report = output.assert_exit_code(1);
        assert!(report.contains(expected), "{report}");
    }
}

fn create_rule_schema(mut schema: Value, rule: &str) -> Value {
    schema["x-kubernetes-validations"] = json!([{ "rule": rule }]);
    schema
}

#[test]
fn rule_beyond_size_limit_is_not_checked() {
    let rules = [
        vec!["self == 2"; 20_000].join(" || "),
        vec!["self"; 5_000].join("+") + " == 0",
        format!("{}false{}", "(".repeat(10_000), ")".repeat(10_000)),
        format!("{}0{} == 1", "[".repeat(10_000), "]".repeat(10_000)),
        format!("{}false", "!(".repeat(10_000)),
        format!("{}false", "false ? true : ".repeat(2_000)),
        format!("self{} == 1", ".a".repeat(10_000)),
        format!("'a'.matches('{}b{}')", "(".repeat(5_000), ")".repeat(5_000)),
    ];
    for rule in rules {
        let schema = create_rule_schema(json!({ "type": "integer" }), &rule);
        assert_eq!(validate_spec(schema, json!(1)), "not checked spec", "{}", &rule[..40]);
    }
}

#[test]
fn rule_at_depth_limit_is_evaluated() {
    let rules = [
        vec!["self"; 90].join("+") + " == 0",
        vec!["self == 2"; 2_000].join("||"),
        format!("{}false{}", "[1].all(x, ".repeat(30), ")".repeat(30)),
    ];
    for rule in rules {
        let schema = create_rule_schema(json!({ "type": "integer" }), &rule);
        assert_eq!(validate_spec(schema, json!(1)), "error spec", "{}", &rule[..40]);
    }
}

#[test]
fn rule_beyond_cost_budget_is_not_checked() {
    let rules = [
        format!("{}true{}", "self.all(x, ".repeat(9), ")".repeat(9)),
        format!("['ab']{}[0] == ''", ".map(x, x + x)".repeat(60)),
        format!("[0]{0} != [0]{0}", ".map(x, [x, x])".repeat(60)),
        format!("'aaaaaaaa'{} == ''", ".replace('a', 'aaaaaaaa')".repeat(20)),
        "lists.range(9000000000) == []".to_owned(),
    ];
    for rule in rules {
        let schema =
            create_rule_schema(json!({ "type": "array", "items": { "type": "integer" } }), &rule);
        assert_eq!(validate_spec(schema, json!(vec![1; 20])), "not checked spec", "{rule}");
    }
}

#[test]
fn pattern_beyond_limits_is_not_checked() {
    let mut random = fastrand::Rng::with_seed(1);
    let text = String::from_iter((0..100_000).map(|_| if random.bool() { 'a' } else { 'b' }));
    for pattern in ["^(a+)+(a{1,1000}){1,10}$", "a[ab]{999}c", "(?=a)"] {
        let schema = json!({ "type": "string", "pattern": pattern });
        assert_eq!(validate_spec(schema, json!(text)), "not checked spec", "{pattern}");
        let schema =
            create_rule_schema(json!({ "type": "string" }), &format!("self.matches('{pattern}')"));
        assert_eq!(validate_spec(schema, json!(text)), "not checked spec", "{pattern}");
    }
    let schema = json!({ "type": "string", "pattern": "^(a+)+$" });
    assert_eq!(validate_spec(schema, json!(text)), "error spec");
}

#[test]
fn rule_failure_has_field_path_and_no_value() {
    let rule = json!({
        "rule": "self.keys['a.b'] == ''", "fieldPath": ".keys['a.b']", "messageExpression": "self.keys['a.b']",
    });
    let keys = json!({ "type": "object", "additionalProperties": { "type": "string" } });
    let schema = json!({ "type": "object", "properties": { "keys": keys }, "x-kubernetes-validations": [rule] });
    let object = create_object(&json!({ "keys": { "a.b": "hunter2" } }));
    let findings = validate_objects(&crd(schema), &[object]).remove(0);
    assert_eq!(summarize_findings(&findings), r#"error spec.keys["a.b"]"#);
    assert!(!findings[0].to_string().contains("hunter2"), "{findings:?}");
}

#[test]
fn root_rules_see_generated_name_and_no_dropped_status() {
    let mut definition = crd(json!({ "type": "object" }));
    let root = definition.pointer_mut("/spec/versions/0/schema/openAPIV3Schema").unwrap();
    root["x-kubernetes-validations"] = json!([{ "rule": "self.metadata.name.startsWith('a')" }]);
    root["properties"]["metadata"] =
        json!({ "type": "object", "properties": { "name": { "type": "string", "maxLength": 8 } } });
    root["properties"]["status"] = json!({ "type": "integer", "minimum": 1 });
    let objects = [
        (json!({ "generateName": "a-" }), 1),
        (json!({ "name": "b" }), 1),
        (json!({ "name": "a-long-name" }), 1),
        (json!({ "name": "a_b", "labels": { "a": "b c" } }), 1),
        (json!({ "name": "a" }), 0),
    ]
    .map(|(metadata, status)| {
        json!({ "apiVersion": "example.com/v1", "kind": "Thing", "metadata": metadata, "status": status })
    });
    let summarize = |definition: &Value| {
        Vec::from_iter(validate_objects(definition, &objects).iter().map(|f| summarize_findings(f)))
    };
    let mut expected = [
        "",
        "error ",
        "error metadata.name",
        "error metadata.labels.a, error metadata.name",
        "error status",
    ];
    assert_eq!(summarize(&definition), expected);

    definition["spec"]["versions"][0]["subresources"] = json!({ "status": {} });
    expected[4] = "";
    assert_eq!(summarize(&definition), expected);
}
