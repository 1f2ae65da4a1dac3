//! Merges the documents that a server or a release publishes into one for `schemas/`.

use kubesmith_runtime::{Path, yaml};
use serde_json::{Map, Value, json};

use super::{Api, is_openapi};
use crate::{Error, Result, Source};

/// The extension that names the group, version and kind of a schema or an operation.
pub const GVK_EXTENSION: &str = "x-kubernetes-group-version-kind";
const ACTION: &str = "x-kubernetes-action";

/// Merges Swagger 2 and OpenAPI v3 documents into one OpenAPI v3 document without `info`, trimmed
/// to the schemas and the paths that serve a kind. The order of the sources does not matter.
///
/// Where both formats have a schema, v3's wins, because it has enums and defaults.
///
/// # Errors
///
/// Fails if a source is not an OpenAPI document, or if two sources define a schema differently.
pub fn import_documents(sources: &[Source]) -> Result<Value> {
    let (mut schemas, mut from_v3, mut paths) = (Map::new(), Map::new(), Map::new());
    for source in sources {
        for (index, document) in yaml::documents(&source.text).enumerate() {
            let document = document.map_err(|error| source.syntax_error(error))?.value;
            let schemas =
                if document.get("openapi").is_some() { &mut from_v3 } else { &mut schemas };
            add_document(document, schemas, &mut paths)
                .map_err(|error| source.locate(index, error))?;
        }
    }
    schemas.extend(from_v3);
    if schemas.is_empty() {
        return Err(Error::new("the input has no schemas"));
    }
    Ok(json!({ "openapi": "3.0.0", "paths": paths, "components": { "schemas": schemas } }))
}

fn add_document(
    mut document: Value,
    schemas: &mut Map<String, Value>,
    paths: &mut Map<String, Value>,
) -> Result<()> {
    if !is_openapi(&document) {
        return Err(Error::new("expected an OpenAPI v3 or Swagger 2 document"));
    }
    let schemas_path = Api::from_value(&document)?.schemas_path;
    let mut take = |pointer: &str| match document.pointer_mut(pointer).map(Value::take) {
        Some(Value::Object(members)) => members,
        _ => Map::new(),
    };
    for (name, mut schema) in take("/definitions").into_iter().chain(take("/components/schemas")) {
        upgrade_references(&mut schema);
        let schema_path = schemas_path.key(&name);
        merge_schema(schemas.entry(name).or_insert(Value::Null), schema, &schema_path)?;
    }
    for (path, operations) in
        take("/paths").into_iter().filter(|(path, _)| !path.contains("/watch/"))
    {
        for (method, operation) in operations.as_object().into_iter().flatten() {
            if operation.get(GVK_EXTENSION).is_some() && operation[ACTION] != "connect" {
                paths.entry(&path).or_insert(json!({}))[method] =
                    create_operation(&operation[ACTION], &operation[GVK_EXTENSION]);
            }
        }
    }
    Ok(())
}

/// Returns the smallest valid operation that records an action on a kind.
pub fn create_operation(action: &Value, gvk: &Value) -> Value {
    json!({ ACTION: action, GVK_EXTENSION: gvk, "responses": { "200": { "description": "OK" } } })
}

/// Rewrites Swagger's references, which have another prefix and no siblings in v3.
fn upgrade_references(schema: &mut Value) {
    let Value::Object(keywords) = schema else { return };
    for (keyword, value) in keywords.iter_mut() {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) => {
                properties.values_mut().for_each(upgrade_references)
            }
            ("allOf" | "anyOf" | "oneOf", Value::Array(parts)) => {
                parts.iter_mut().for_each(upgrade_references)
            }
            ("items" | "additionalProperties" | "not", nested) => upgrade_references(nested),
            ("$ref", Value::String(target)) => {
                *target = target.replace("#/definitions/", "#/components/schemas/")
            }
            _ => {}
        }
    }
    if keywords.len() > 1
        && let Some(target) = keywords.remove("$ref")
    {
        keywords.insert("allOf".to_owned(), json!([{ "$ref": target }]));
    }
}

/// A schema that several groups' documents repeat may differ only in the kinds that it represents.
fn merge_schema(existing: &mut Value, mut new: Value, path: &Path) -> Result<()> {
    let take_kinds =
        |schema: &mut Value| match schema.as_object_mut().and_then(|s| s.remove(GVK_EXTENSION)) {
            Some(Value::Array(kinds)) => kinds,
            _ => Vec::new(),
        };
    let mut kinds = [take_kinds(existing), take_kinds(&mut new)].concat();
    if !existing.is_null() && *existing != new {
        return Err(Error::with_path(
            path.clone(),
            "another document defines this schema differently",
        ));
    }
    kinds.sort_by_cached_key(Value::to_string);
    kinds.dedup();
    if !kinds.is_empty() {
        new[GVK_EXTENSION] = kinds.into();
    }
    *existing = new;
    Ok(())
}
