//! The generator on small schemas. `UPDATE_EXPECT=1 cargo test` rewrites the snapshots.

use expect_test::expect_file;
use kubesmith_codegen::builtin::{self, fixups};
use kubesmith_codegen::model::Model;
use kubesmith_codegen::text::{markdown, names};
use kubesmith_codegen::{Result, Source, emit};
use serde_json::{Value, json};

/// A release that serves `Widget`, whose spec has these properties and requires `size`.
fn create_release(minor: u8, properties: Value) -> Source {
    let gvk = json!({ "group": "toys.k8s.io", "version": "v1", "kind": "Widget" });
    let operation = |action: &str| json!({ "x-kubernetes-action": action, "x-kubernetes-group-version-kind": gvk });
    let text = json!({ "type": "string" });
    let document = json!({
        "openapi": "3.0.0",
        "info": { "version": format!("v1.{minor}.0") },
        "paths": { "/apis/toys.k8s.io/v1/namespaces/{namespace}/widgets": { "post": operation("post"), "get": operation("list") } },
        "components": { "schemas": {
            "io.k8s.api.toys.v1.Widget": {
                "description": "A toy.",
                "x-kubernetes-group-version-kind": [gvk],
                "properties": { "apiVersion": text, "kind": text, "spec": { "$ref": "#/components/schemas/io.k8s.api.toys.v1.WidgetSpec" } },
            },
            "io.k8s.api.toys.v1.WidgetSpec": { "required": if minor < 37 { json!(["size"]) } else { json!([]) }, "properties": properties },
        } },
    });
    Source { name: format!("1.{minor}.json"), text: format!("{document:#}") }
}

fn build_model(releases: &[Source]) -> Result<Model> {
    builtin::model(releases, &[], &[])
}

fn assert_snapshot(name: &str, releases: &[Source]) {
    let files = emit::generate_repository_files(&build_model(releases).unwrap(), "").unwrap();
    let is_included = |path: &str| {
        path.starts_with("generated/cluster/src/toys/v1/")
            || path == "generated/options/toys/v1/widget.md"
    };
    let files = files.iter().filter(|(path, _)| is_included(path));
    let text = String::from_iter(files.map(|(path, text)| format!("==> {path}\n{text}\n")));
    expect_file![format!("snapshots/{name}.txt")].assert_eq(&text);
}

fn get_error_message(releases: &[Source]) -> String {
    build_model(releases).err().unwrap().to_string()
}

#[test]
fn emitter_output_matches_snapshot_for_each_field_type() {
    let spec = json!({ "$ref": "#/components/schemas/io.k8s.api.toys.v1.WidgetSpec" });
    let properties = json!({
        "size": { "type": "integer", "format": "int32", "default": 0 },
        "type": { "type": "string", "enum": ["", "TCP", "read-only"], "description": "Is <one> of | these. Defaults to TCP." },
        "mode": { "type": "integer", "description": "Defaults to 0644." },
        "retries": { "type": "integer", "description": "Defaults to 6, unless `type` is set." },
        "podCIDRs": { "type": "array", "items": { "type": "string", "format": "byte" }, "x-kubernetes-list-type": "set" },
        "parts": { "type": "array", "items": spec, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["size"] },
        "build": { "type": "object", "additionalProperties": { "type": "boolean" } },
        "next": spec,
    });
    assert_snapshot("fields", &[create_release(34, properties)]);
}

#[test]
fn merge_unites_releases_with_the_types_of_1_34() {
    let (size, text) = (json!({ "type": "integer" }), json!({ "type": "string" }));
    let color = |values: Value| json!({ "type": "string", "enum": values });
    let create_properties = |minor| match minor {
        ..=25 => {
            json!({ "size": { "type": "integer", "format": "int32" }, "color": color(json!(["Red"])), "removed": text })
        }
        26..=36 => json!({ "size": size, "color": color(json!(["Red", "Blue"])) }),
        _ => json!({ "size": size, "color": text, "added": text }),
    };
    let releases = (17..=37).rev().map(|minor| create_release(minor, create_properties(minor)));
    assert_snapshot("releases", &Vec::from_iter(releases));
}

#[test]
fn unsupported_schema_is_an_error_with_its_path() {
    let size = |schema: Value| json!({ "size": schema });
    let changed = [
        create_release(34, size(json!({ "type": "integer" }))),
        create_release(35, size(json!({ "type": "string" }))),
    ];
    assert_eq!(
        get_error_message(&changed),
        "cannot merge `toys::v1::WidgetSpec.size`: it is Int64, but String in 1.35"
    );

    let path = r#"components.schemas["io.k8s.api.toys.v1.WidgetSpec"].properties.size"#;
    let either = json!({ "oneOf": [{ "type": "string" }, { "type": "boolean" }] });
    assert!(get_error_message(&[create_release(34, size(either))]).starts_with(&format!(
        "{path}: unsupported: the schema has no single type\n  --> 1.34.json:"
    )));
    assert!(
        get_error_message(&[create_release(34, size(json!({ "required": 1 })))])
            .starts_with(&format!("{path}.required: invalid type"))
    );

    let unused_fixup_error =
        builtin::model(&[create_release(34, json!({}))], &[], fixups::KUBERNETES).err().unwrap();
    assert!(
        unused_fixup_error.to_string().starts_with("the fixup of `LabelSelector` changes nothing")
    );
}

#[test]
fn name_conversion_preserves_acronyms() {
    let names = [
        "podCIDRs",
        "openAPIV3Schema",
        "enableIPv6",
        "nonResourceURLsOnly",
        "sizeGiB",
        "s3URL",
        "$ref",
        "x-kubernetes-map-type",
        "*",
    ];
    let expected = [
        "pod_cidrs",
        "open_api_v3_schema",
        "enable_ipv6",
        "non_resource_urls_only",
        "size_gib",
        "s3_url",
        "ref",
        "x_kubernetes_map_type",
        "star",
    ];
    assert_eq!(names.map(names::to_snake_case), expected);
    assert_eq!(
        ["1.2", "12", "-1", "!=", ""].map(names::to_pascal_case),
        ["V1_2", "V12", "Minus1", "NotEqual", "Empty"]
    );

    let deduplicate = |order: [&'static str; 3]| {
        names::deduplicate_names(&order.map(|name| (name, names::to_snake_case(name))), &[])
    };
    assert_eq!(deduplicate(["aB", "a_b", "A-B"]), ["a_b_2", "a_b", "a_b_"]);
    assert_eq!(deduplicate(["A-B", "aB", "a_b"]), ["a_b_", "a_b_2", "a_b"]);
}

#[test]
fn markdown_escape_escapes_special_characters() {
    assert_eq!(
        markdown::escape("# a[0] <b> `c<d>` ``` snake_case _x_ see https://k8s.io/a_b."),
        r"\# a\[0\] \<b\> `c<d>` \`\`\` snake_case \_x\_ see <https://k8s.io/a_b>."
    );
}

#[test]
fn checked_in_schemas_are_valid_openapi_3() {
    let directory = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("schemas");
    for source in Source::read_all(&directory.join("kubernetes")).unwrap() {
        let document: openapiv3::OpenAPI = serde_json::from_str(&source.text).expect(&source.name);
        assert!(document.components.unwrap().schemas.len() > 400, "{}", source.name);
    }
}
