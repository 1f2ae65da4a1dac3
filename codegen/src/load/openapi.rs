//! An OpenAPI v3 or Swagger 2 document: its schemas, and the kinds that its paths serve.

use std::collections::BTreeMap;

use kubesmith_runtime::{Path, PathRef};
use serde::Deserialize;
use serde_json::Value;

use super::schema::{Nested, Schema};
use super::schema_parser::parse_schema_map;
use crate::model::Gvk;
use crate::model::{Kind, Scope};
use crate::{Error, Result};

/// Returns whether `document` is OpenAPI v3 or Swagger 2.
pub fn is_openapi(document: &Value) -> bool {
    document.get("openapi").or(document.get("swagger")).is_some()
}

pub(crate) struct Api {
    pub title: String,
    pub version: String,
    pub schemas: BTreeMap<String, Nested>,
    /// The path of `schemas` in the document.
    pub schemas_path: Path,
    served_kinds: BTreeMap<Gvk, Kind>,
}

impl Api {
    pub fn from_value(document: &Value) -> Result<Self> {
        let (schemas_path, schemas) = match &document["definitions"] {
            Value::Null => (
                Path::default().key("components").key("schemas"),
                &document["components"]["schemas"],
            ),
            definitions => (Path::default().key("definitions"), definitions),
        };
        let schemas = parse_schema_map(schemas, &PathRef::Root)
            .map_err(|error| error.prefix_path(&schemas_path))?;
        let get_info = |key: &str| document["info"][key].as_str().unwrap_or_default().to_owned();
        Ok(Self {
            title: get_info("title"),
            version: get_info("version"),
            schemas,
            schemas_path,
            served_kinds: find_served_kinds(&document["paths"])?,
        })
    }

    /// Parses `text` with serde_json, which is faster than the YAML reader but locates no error.
    pub fn from_json(text: &str) -> Option<Self> {
        Self::from_value(&serde_json::from_str(text).ok()?).ok()
    }

    /// Returns the target of a `$ref`, with its name unless it is nested in a named schema.
    pub fn resolve_reference(&self, reference: &str) -> Option<(Option<&str>, &Schema)> {
        let pointer = reference
            .strip_prefix("#/components/schemas/")
            .or(reference.strip_prefix("#/definitions/"))?;
        // Some generators escape nothing, so the whole pointer is tried as a name first.
        if let Some((name, schema)) = self.schemas.get_key_value(pointer) {
            return Some((Some(name), schema));
        }
        let mut tokens = pointer.split('/').map(unescape_pointer_token);
        let (name, schema) = self.schemas.get_key_value(&tokens.next()?)?;
        let (mut name, mut schema) = (Some(name.as_str()), schema);
        while let Some(keyword) = tokens.next() {
            let mut parse_index = || tokens.next()?.parse::<usize>().ok();
            name = None;
            schema = match keyword.as_str() {
                "items" => schema.items.as_ref()?,
                "additionalProperties" => schema.additional_properties.as_ref()?,
                "allOf" => schema.all_of.get(parse_index()?)?,
                "anyOf" => schema.any_of.get(parse_index()?)?,
                "oneOf" => schema.one_of.get(parse_index()?)?,
                "properties" => schema.properties.get(&tokens.next()?)?,
                _ => return None,
            };
        }
        Some((name, schema))
    }

    /// Returns the kind that `schema` describes. Its plural and scope come from the paths.
    pub fn find_kind(&self, schema: &Schema) -> Option<Kind> {
        // Some schemas, such as that of `DeleteOptions`, belong to every group.
        let [gvk] = &schema.extensions.gvks[..] else { return None };
        let kind = self.served_kinds.get(gvk).cloned().unwrap_or_else(|| Kind::from_gvk(gvk));
        Some(Kind { short_names: schema.extensions.short_names.clone(), ..kind })
    }

    /// Returns whether `schema` is the list of a kind, for which there is one generic type.
    pub fn is_list(schema: &Schema) -> bool {
        schema.properties.contains_key("items")
            && schema.extensions.gvks.iter().any(|gvk| gvk.kind.ends_with("List"))
    }
}

/// Decodes one token of a JSON pointer in a URI fragment.
fn unescape_pointer_token(token: &str) -> String {
    let token = percent_encoding::percent_decode_str(token).decode_utf8_lossy();
    token.replace("~1", "/").replace("~0", "~")
}

fn find_served_kinds(paths: &Value) -> Result<BTreeMap<Gvk, Kind>> {
    if !paths.is_object() && !paths.is_null() {
        return Err(Error::with_path(Path::default().key("paths"), "invalid type: expected a map"));
    }
    let mut kinds = BTreeMap::new();
    for (path, operations) in paths.as_object().into_iter().flatten() {
        for operation in
            operations.as_object().into_iter().flat_map(|operations| operations.values())
        {
            let Ok(gvk) = Gvk::deserialize(&operation["x-kubernetes-group-version-kind"]) else {
                continue;
            };
            let action = operation["x-kubernetes-action"].as_str().unwrap_or_default();
            let kind = kinds.entry(gvk).or_insert_with_key(Kind::from_gvk);
            record_operation(kind, path, action);
        }
    }
    Ok(kinds)
}

fn record_operation(kind: &mut Kind, path: &str, action: &str) {
    let prefix_length = if path.starts_with("/apis/") { 4 } else { 3 };
    let segments: Vec<&str> = path.split('/').skip(prefix_length).collect();
    let (namespaced, segments) = match &segments[..] {
        ["namespaces", "{namespace}", rest @ ..] => (true, rest),
        all => (false, all),
    };
    match segments {
        ["watch", ..] => {}
        [plural] | [plural, "{name}"] => {
            kind.plural = (*plural).to_owned();
            kind.scope = match namespaced || kind.scope == Scope::Namespace {
                true => Scope::Namespace,
                false => Scope::Cluster,
            };
            kind.creatable |= action == "post";
            kind.patchable |= action == "patch";
            if action == "list" {
                kind.list_kind = Some(format!("{}List", kind.kind));
            }
        }
        [_, "{name}", "status"] => kind.has_status = true,
        [_, "{name}", subresource] if kind.scope == Scope::None => {
            kind.plural = (*subresource).to_owned()
        }
        _ => {}
    }
}
