//! When two schemas share a type, and when a schema becomes a built-in type.

use kubesmith_tests::{get_case_path, read};
use serde_json::{Value, json};

use super::{assert_contains, generate_rust};
use crate::crd;

fn create_object(properties: Value) -> Value {
    json!({ "type": "object", "properties": properties })
}

fn create_string(description: &str) -> Value {
    json!({ "type": "string", "description": description })
}

fn generate_spec(properties: Value) -> String {
    generate_rust(crd(create_object(properties)), "example_com/v1/thing")
}

#[test]
fn kinds_keep_their_own_type_names_and_descriptions() {
    let input = read(get_case_path("schemas/shared-shape-names.yaml"));
    for input in [input.clone(), input.replace("bucket:", "owner:")] {
        let code = generate_rust(input, "example_com/v1/website");
        assert_contains(&code, &["pub struct Owner {", "Login of the site owner."]);
        assert!(!code.contains("ucket"));
    }
}

#[test]
fn kinds_share_a_type_with_equal_name_and_field_descriptions() {
    let mut tls = create_object(json!({ "ca": create_string("The CA.") }));
    tls["description"] = "TLS of the Thing.".into();
    let thing = crd(create_object(json!({ "tls": tls }))).to_string();
    let input =
        format!("{thing}\n{}", thing.replace("Thing", "Another").replace("things", "others"));
    assert_contains(&generate_rust(&input, "example_com/v1/thing"), &["another::Tls"]);
    let code = generate_rust(&input, "");
    assert_eq!(code.matches("pub struct Tls {").count(), 1);
    assert!(!code.contains("TLS of the Another.\n#[") && !code.contains("TLS of the Thing.\n#["));
}

#[test]
fn type_name_is_true_for_every_use() {
    let (tls, text) = (create_object(json!({ "ca": create_string("") })), create_string(""));
    let mode = json!({ "type": "string", "enum": ["on", "off"] });
    let code = generate_spec(json!({
        "tls": create_object(json!({ "enabled": text })),
        "read": create_object(json!({ "tls": tls, "auth": tls })),
        "write": create_object(json!({ "tls": tls, "auth": tls })),
        "caching": mode,
        "logging": mode,
    }));
    assert_contains(
        &code,
        &[
            "pub tls: Option<Box<Tls>>",
            "pub tls: Option<Box<ReadTls>>",
            "pub tls: Option<Box<WriteTls>>",
            "pub caching: Option<Caching>",
            "pub logging: Option<Logging>",
        ],
    );
    assert_eq!(code.matches("pub auth: Option<Box<Auth>>").count(), 2);
}

#[test]
fn only_exact_structural_copies_become_builtin_types() {
    let text = create_string("");
    let create_selector = |required: Value, key: &Value| {
        let values = json!({ "type": "array", "items": text });
        let mut item = create_object(json!({ "key": key, "operator": text, "values": values }));
        item["required"] = required;
        create_object(json!({
            "matchExpressions": { "type": "array", "items": item },
            "matchLabels": { "type": "object", "additionalProperties": text },
        }))
    };
    let mut pair = create_object(json!({ "name": text, "value": text }));
    pair["required"] = json!(["name", "value"]);
    let code = generate_spec(json!({
        "copy": create_selector(json!(["key", "operator"]), &text),
        "laxer": create_selector(json!(["key"]), &text),
        "retyped": create_selector(json!(["key", "operator"]), &json!({ "type": "integer" })),
        "header": pair,
        "policies": { "type": "array", "items": pair },
    }));
    assert_contains(
        &code,
        &[
            "pub copy: Option<Box<::kubesmith::meta::v1::LabelSelector>>",
            "pub laxer: Option<Box<Laxer>>",
            "pub retyped: Option<Box<Retyped>>",
            "pub header: Option<Box<Header>>",
            "pub policies: Option<Vec<Policy>>",
        ],
    );
}

#[test]
fn builtin_type_is_not_reused_where_its_descriptions_are_false() {
    let create_alias = |ip: &str, hostnames: &str| {
        let hostnames =
            json!({ "type": "array", "items": create_string(""), "description": hostnames });
        let mut alias = create_object(json!({ "ip": create_string(ip), "hostnames": hostnames }));
        alias["required"] = json!(["ip"]);
        json!({ "hostAliases": { "type": "array", "items": alias } })
    };
    let copy = create_alias("IP address of the host file entry.", "Hostnames for the above IP.");
    assert_contains(&generate_spec(copy), &["Vec<::kubesmith::core::v1::HostAlias>"]);
    let other = create_alias("The load balancer's address.", "Names that its certificate covers.");
    assert_contains(&generate_spec(other), &["Vec<HostAlias>", "The load balancer's address."]);
}

#[test]
fn conditions_do_not_become_those_of_a_builtin_kind() {
    let text = create_string("");
    let time = json!({ "type": "string", "format": "date-time" });
    let mut condition = create_object(json!({
        "type": text, "status": text, "reason": text, "message": text, "lastTransitionTime": time,
    }));
    condition["required"] = json!(["type", "status"]);
    let code = generate_spec(json!({ "conditions": { "type": "array", "items": condition } }));
    assert_contains(&code, &["pub conditions: Option<Vec<Condition>>"]);
}
