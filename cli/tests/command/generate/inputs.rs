//! Which inputs `generate` accepts, and its errors for the others.

use kubesmith_codegen::Generator;
use kubesmith_tests::{get_case_path, read, write};
use serde_json::{Value, json};
use tempfile::tempdir;

use super::{assert_contains, generate_rust, read_tree, run_generate};
use crate::crd;

const QUANTITY: &str = "io.k8s.apimachinery.pkg.api.resource.Quantity";

fn create_document(schemas: Value) -> Value {
    json!({ "openapi": "3.1.0", "info": { "title": "Shop" }, "components": { "schemas": schemas } })
}

fn create_reference(name: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{name}") })
}

fn generate_case(name: &str) -> String {
    generate_rust(read(get_case_path(&format!("schemas/{name}"))), "")
}

#[test]
fn error_has_file_line_and_path_and_output_is_unchanged() {
    let (directory, input) = (tempdir().unwrap(), read(get_case_path("crd/no-spec.yaml")));
    run_generate(directory.path(), &[], &input).assert_exit_code(0);
    let before = read_tree(directory.path());
    let root = "spec.versions[0].schema.openAPIV3Schema";
    for (invalid_input, expected) in [
        (
            input.replace("driver: {type: string}", "driver: {type: text}"),
            format!("{root}.properties.driver.type: unknown type \"text\"\n  --> <stdin>:21:22"),
        ),
        (
            input.replace("required: [driver]", "required: driver"),
            format!("{root}.required: invalid type"),
        ),
        (
            input.replace("    plural: profiles\n", ""),
            "spec.names: missing field `plural`\n  --> <stdin>:9:3".into(),
        ),
        (
            format!("{input}---\n{}", input.replace("driver", "other")),
            "is defined differently".into(),
        ),
        (String::new(), "the input has no CRD".into()),
    ] {
        let output = run_generate(directory.path(), &[], &invalid_input);
        assert!(output.code == Some(2) && output.stderr.contains(&expected), "{}", output.stderr);
        assert_eq!(read_tree(directory.path()), before);
    }
}

#[test]
fn recursive_schemas_terminate() {
    let directory = tempdir().unwrap();
    let properties = json!({ "a": create_reference("A"), "b": create_reference("B") });
    let aliases = create_document(json!({
        "A": { "type": "array", "items": create_reference("A") },
        "B": { "required": ["b"], "properties": properties },
    }));
    let stdout = run_generate(directory.path(), &[], &aliases.to_string()).assert_exit_code(0);
    assert_contains(&stdout, &["<stdin>: components.schemas.B.properties.a.items\n"]);
    assert_contains(&generate_rust(aliases, ""), &["pub b: Option<Box<B_>>"]);

    let merged = create_document(
        json!({ "A": { "allOf": [create_reference("A"), create_reference("A")] } }),
    );
    let output = run_generate(directory.path(), &[], &merged.to_string());
    assert_contains(&output.stderr, &["includes itself"]);
}

#[test]
fn undefined_references_resolve_to_builtin_types() {
    assert_contains(&generate_case("openapi-builtin-reference.json"), &["Quantity>"]);
    let container = create_reference("io.k8s.api.core.v1.Container");
    let code = generate_rust(
        create_document(json!({ "Order": { "properties": {
            "main": { "allOf": [container, { "description": "The main container." }] },
            "extended": { "allOf": [container, { "properties": { "tier": { "type": "string" } } }] },
            "time": { "$ref": "k8s.json#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.Time" },
            "memory": { "allOf": [create_reference(QUANTITY), { "type": "string", "maxLength": 9 }] },
            "pods": create_reference("io.k8s.api.core.v1.PodList"),
        } } })),
        "",
    );
    assert_contains(
        &code,
        &["::core::v1::Container>>", "pub tier: ", "Quantity>", "Time>", "Json>"],
    );

    let unknown =
        json!({ "Order": { "properties": { "a": create_reference("io.k8s.api.core.v1.No") } } });
    let error =
        Generator::new().add_text("a", create_document(unknown).to_string()).generate().err();
    assert_contains(&error.unwrap().to_string(), &["Order.properties.a: ", "is not a schema"]);
}

#[test]
fn references_can_be_escaped_and_point_into_a_schema() {
    let document = create_document(json!({
        "Price list": { "properties": { "a/b": { "type": "array", "items": { "type": "boolean" } } } },
        "Order": { "properties": { "paid": create_reference("Price%20list/properties/a~1b/items") } },
    }));
    assert_contains(&generate_rust(document, ""), &["pub paid: Option<bool>"]);
}

#[test]
fn alternatives_of_string_enums_are_one_enum() {
    let code = generate_case("openapi-oneof-enum.json");
    assert_contains(
        &code,
        &[
            "pub state: Option<State>",
            "pub bytes: Option<u64>",
            "Not paid.",
            "    Open,",
            "    Paid,",
        ],
    );
    let create_enum = |value: &str| json!({ "type": "string", "enum": [value] });
    let document = create_document(json!({
        "Red": create_enum("red"),
        "Tier": { "oneOf": [create_enum("gold"), { "type": "null" }] },
        "Order": { "properties": {
            "color": { "anyOf": [create_reference("Red"), create_enum("blue"), { "type": "null" }] },
            "tier": create_reference("Tier"),
            "size": { "anyOf": [create_enum("small"), { "type": "string" }] },
        } },
    }));
    assert_contains(
        &generate_rust(document, ""),
        &["Nullable<Color>>", "Nullable<Tier>>", "    Blue,", "pub size: Option<String>"],
    );
}

#[test]
fn names_that_convert_to_one_module_get_distinct_modules() {
    let thing = crd(json!({})).to_string();
    let document = |name: &str| create_document(json!({ name: { "properties": { "a": {} } } }));
    let documents = [
        thing.replace("example.com", "a.b.example.com"),
        thing.replace("example.com", "a-b.example.com"),
        thing.replace("Thing", "TlsRoute").replace("things", "tlsroutes"),
        thing.replace("Thing", "TLSRoute"),
        document("Order").to_string(),
        document("Invoice").to_string(),
    ];
    let input = documents.join("\n");
    for (prefix, expected) in [
        ("a_b_example_com/", "\"a-b.example.com"),
        ("a_b_example_com_/", "\"a.b.example.com"),
        ("example_com/v1/tls_route/", "pub struct TLSRoute {"),
        ("example_com/v1/tls_route_/", "pub struct TlsRoute {"),
        ("shop/", "pub struct Order {"),
        ("shop_/", "pub struct Invoice {"),
    ] {
        assert_contains(&generate_rust(&input, prefix), &[expected]);
    }
    run_generate(tempdir().unwrap().path(), &["--emit=rust,options,terraform"], &input)
        .assert_exit_code(0);
}

#[cfg(unix)]
#[test]
fn directory_walk_follows_links_and_reports_dangling_ones() {
    use std::os::unix::fs::symlink;

    let directory = tempdir().unwrap();
    let path = |path: &str| directory.path().join(path);
    write(path("vendor/thing.json"), crd(json!({})).to_string());
    write(path("crds/namespace.yaml"), "kind: Namespace");
    for (target, link) in
        [("../vendor", "crds/a"), ("../vendor", "crds/b"), ("../crds", "vendor/loop")]
    {
        symlink(target, path(link)).unwrap();
    }
    let generate = || Generator::new().add_path(path("crds")).generate();
    let summary = generate().unwrap().get_summary().clone();
    assert_eq!((summary.kind_count, summary.skipped_object_count), (1, 1));

    symlink("absent", path("vendor/dangling")).unwrap();
    let message = generate().err().unwrap().to_string();
    assert_contains(&message, &["dangling symbolic link", "crds/a/dangling"]);
}

#[cfg(unix)]
#[test]
fn repository_walk_honors_gitignore_and_reads_dot_directories() {
    use kubesmith_codegen::{DirectoryListing, WalkMode, walk_data_files};

    let directory = tempdir().unwrap();
    let path = |path: &str| directory.path().join(path);
    for file in [".git/a.yaml", "app/.k8s/b.yaml", "app/build/c.yaml", "app/d.yaml"] {
        write(path(file), "");
    }
    write(path(".gitignore"), "build/\nresult\n");
    std::os::unix::fs::symlink("absent", path("app/result")).unwrap();
    for root in ["", "app"] {
        let DirectoryListing { files, errors, .. } =
            walk_data_files(&path(root), WalkMode::Repository);
        assert_eq!((files, errors.len()), (["app/.k8s/b.yaml", "app/d.yaml"].map(path).into(), 0));
    }
    let DirectoryListing { files, errors, .. } = walk_data_files(&path(""), WalkMode::Schemas);
    assert_eq!((files, errors.len()), (["app/build/c.yaml", "app/d.yaml"].map(path).into(), 1));
}

#[test]
fn null_keywords_count_as_absent() {
    assert_contains(&generate_case("crd-null-keyword.yaml"), &["IntOrString<i64>"]);
    assert_contains(&generate_case("openapi-paths-null.json"), &["pub id: Option<String>"]);
    let keywords = "$ref additionalProperties allOf anyOf default description enum example \
        exclusiveMaximum externalDocs format items maxLength minimum not nullable oneOf pattern \
        properties required title uniqueItems x-kubernetes-embedded-resource \
        x-kubernetes-int-or-string x-kubernetes-list-map-keys x-kubernetes-validations";
    let mut with_nulls =
        Value::from_iter(keywords.split(' ').map(|keyword| (keyword, Value::Null)));
    with_nulls["type"] = "string".into();
    let expected = generate_rust(crd(json!({ "type": "string" })), "");
    assert_eq!(generate_rust(crd(with_nulls), ""), expected);
}

#[test]
fn json_schema_and_swagger_keywords_are_converted() {
    let document = create_document(json!({ "Order": { "discriminator": "size", "properties": {
        "size": { "oneOf": [{ "const": "small" }, { "const": "large" }] },
        "note": { "type": ["string", "null"], "maxLength": 1e3 },
        "count": { "type": "integer", "exclusiveMinimum": 0, "x-nullable": true },
        "pair": { "type": "array", "items": [{ "type": "string" }, true] },
    } } }));
    let expected = ["    Large,", "Nullable<String>>", "Nullable<i64>>", "pub pair: Option<Vec<"];
    assert_contains(&generate_rust(document, ""), &expected);
}

/// A parser that repeats a failed parse at each level would need 2^50 steps.
#[test]
fn error_in_a_deep_schema_has_its_exact_path() {
    for (leaf, expected) in [
        (json!({ "maxLength": "1" }), "maxLength: invalid type"),
        (json!({ "required": ["a", 1] }), "required[1]: invalid type"),
        (json!({ "description": [] }), "description: invalid type"),
        (json!({ "anyOf": [{}, "a"] }), "anyOf[1]: invalid type"),
        (json!({ "x-kubernetes-list-map-keys": "a" }), "x-kubernetes-list-map-keys: invalid type"),
    ] {
        let schema = (0..50).fold(leaf, |inner, _| json!({ "properties": { "a": inner } }));
        let error = Generator::new().add_text("a", crd(schema).to_string()).generate().err();
        let expected = format!("properties.spec.{}{expected}", "properties.a.".repeat(50));
        assert_contains(&error.unwrap().to_string(), &[&expected]);
    }
}

#[test]
fn all_of_that_adds_a_required_field_is_a_type_of_its_own() {
    let document = create_document(json!({
        "Order": { "properties": { "id": { "type": "string" } } },
        "StoredOrder": { "allOf": [create_reference("Order"), { "required": ["id"] }] },
    }));
    assert_contains(&generate_rust(document, "shop/stored_order.rs"), &["pub id: String,"]);
}

#[test]
fn struct_with_builtin_pod_template_gets_pod_spec_accessor() {
    let properties = json!({
        "metadata": create_reference("io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"),
        "template": create_reference("io.k8s.api.core.v1.PodTemplateSpec"),
    });
    let code =
        generate_rust(create_document(json!({ "Worker": { "properties": properties } })), "");
    assert!(code.contains("self.template.as_ref()?.spec.as_ref()"), "{code}");
}
