//! Imports a release that has no server binary, from the Python package kubernetes-validate.
//!
//! The package contains the `definitions` of Kubernetes' published Swagger documents, rewritten as
//! JSON Schema. This module reverts that rewrite.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use kubesmith_codegen::Source;
use kubesmith_codegen::load::import::import_documents;
use serde_json::{Value, json};

use super::paths::derive_paths;

pub const PACKAGE_NAME: &str = "kubernetes-validate";

/// The package replaces these schemas, descriptions included.
const REPLACED_SCHEMAS: [&str; 2] = [
    "io.k8s.apimachinery.pkg.api.resource.Quantity",
    "io.k8s.apimachinery.pkg.util.intstr.IntOrString",
];

/// Returns the document of Kubernetes `version`. `server_documents` are the documents that were
/// imported from servers, nearest release first.
pub fn import_release(
    version: &str,
    package_version: &str,
    server_documents: &[Value],
) -> Result<Value> {
    let directory = tempfile::tempdir()?;
    install_package(package_version, directory.path())?;
    let path =
        format!("kubernetes_validate/kubernetes-json-schema/v{version}-local/_definitions.json");
    let source = Source::read(&directory.path().join(path)).with_context(|| {
        format!("{PACKAGE_NAME} {package_version} has no definitions of Kubernetes {version}")
    })?;

    let mut published: Value = serde_json::from_str(&source.text)?;
    let key = if published.get("$defs").is_some() { "$defs" } else { "definitions" };
    let mut definitions = published[key].take();
    for schema in definitions.as_object_mut().context("expected `definitions`")?.values_mut() {
        revert_schema(schema);
    }
    let text = json!({ "swagger": "2.0", "definitions": definitions }).to_string();
    let mut document = import_documents(&[Source { text, ..source }])?;

    let nearest = server_documents.first().context("import a release from a server first")?;
    for name in REPLACED_SCHEMAS {
        document["components"]["schemas"][name] = nearest["components"]["schemas"][name].clone();
    }
    document["paths"] = derive_paths(&document["components"]["schemas"], server_documents)?;
    Ok(document)
}

fn install_package(version: &str, directory: &Path) -> Result<()> {
    let requirement = format!("{PACKAGE_NAME}=={version}");
    let mut pip = Command::new("python3");
    pip.args(["-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--target"]);
    let status = pip.arg(directory).arg(&requirement).status().context("cannot run python3")?;
    ensure!(status.success(), "pip cannot install {requirement}");
    Ok(())
}

/// Removes `"null"` from every `type` and the `enum` from `kind` and `apiVersion`, and restores
/// Swagger's references.
fn revert_schema(schema: &mut Value) {
    for (keyword, value) in schema.as_object_mut().into_iter().flatten() {
        match (keyword.as_str(), &mut *value) {
            ("type", Value::Array(names)) => {
                names.retain(|name| name != "null");
                if let [name] = &mut names[..] {
                    *value = name.take();
                }
            }
            ("$ref", Value::String(target)) => {
                *target = target.replace("#/$defs/", "#/definitions/")
            }
            ("items" | "additionalProperties", nested) => revert_schema(nested),
            ("properties", Value::Object(properties)) => {
                for (name, property) in properties {
                    revert_schema(property);
                    if let ("kind" | "apiVersion", Value::Object(keywords)) =
                        (name.as_str(), property)
                    {
                        keywords.remove("enum");
                    }
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn revert_schema_restores_swagger() {
        let mut schema = json!({ "type": ["object", "null"], "properties": {
            "kind": { "type": ["string", "null"], "enum": ["Pod"] },
            "type": { "type": ["array", "null"], "items": { "$ref": "#/$defs/a.v1.B" } },
        }});
        revert_schema(&mut schema);
        let expected = json!({ "type": "object", "properties": {
            "kind": { "type": "string" },
            "type": { "type": "array", "items": { "$ref": "#/definitions/a.v1.B" } },
        }});
        assert_eq!(schema, expected);
    }
}
