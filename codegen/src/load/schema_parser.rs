//! Parses a schema with openapiv3, one node at a time.
//!
//! `openapiv3::Schema` flattens `SchemaData` and the keywords of `AnySchema` into one struct. Parsing
//! a tree with it loses the error path, buffers each subtree once per level, and repeats a failed
//! parse at every level. So the two parts are parsed separately, without subschemas, and this
//! module recurses. Forms of Swagger 2 and JSON Schema are converted to OpenAPI 3.0 first.

use std::borrow::Cow;
use std::collections::BTreeMap;

use kubesmith_runtime::PathRef;
use openapiv3::{AnySchema, SchemaData};
use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde_json::{Map, Value};

use super::decode;
use super::schema::{Bound, Extensions, Nested, Schema};
use crate::{Error, Result};

/// Parses the schema `value`, which is at `path`. A keyword whose value is null counts as absent.
pub(super) fn parse_schema(value: &Value, path: &PathRef<'_>) -> Result<Nested> {
    let schema = match value {
        Value::Object(keywords) => {
            let mut schema = parse_own_keywords(keywords, path)?;
            parse_subschemas(keywords, path, &mut schema)?;
            schema
        }
        Value::Bool(accepts_all) => Box::new(Schema {
            forbidden: !accepts_all,
            is_true_literal: *accepts_all,
            extensions: Extensions { preserve_unknown: true, ..Extensions::default() },
            ..Schema::default()
        }),
        Value::Null => Box::default(),
        _ => return Err(create_type_error(path, "a schema")),
    };
    Ok(Nested(schema))
}

/// Parses a map of names to schemas, or null as an empty one.
pub(super) fn parse_schema_map(
    value: &Value,
    path: &PathRef<'_>,
) -> Result<BTreeMap<String, Nested>> {
    match value {
        Value::Object(schemas) => schemas
            .iter()
            .map(|(name, schema)| {
                Ok((name.clone(), parse_schema(schema, &PathRef::Key(path, name))?))
            })
            .collect(),
        Value::Null => Ok(BTreeMap::new()),
        _ => Err(create_type_error(path, "a map of schemas")),
    }
}

fn parse_schema_list(value: &Value, path: &PathRef<'_>) -> Result<Vec<Nested>> {
    let schemas = value.as_array().ok_or_else(|| create_type_error(path, "a list of schemas"))?;
    let parse_item = |(index, schema)| parse_schema(schema, &PathRef::Index(path, index));
    schemas.iter().enumerate().map(parse_item).collect()
}

fn create_type_error(path: &PathRef<'_>, expected: &str) -> Error {
    Error::with_path(path.path(), format!("invalid type: expected {expected}"))
}

fn parse_subschemas(
    keywords: &Map<String, Value>,
    parent_path: &PathRef<'_>,
    schema: &mut Schema,
) -> Result<()> {
    for (keyword, value) in keywords.iter().filter(|(_, value)| !value.is_null()) {
        let path = &PathRef::Key(parent_path, keyword);
        match keyword.as_str() {
            "properties" => schema.properties = parse_schema_map(value, path)?,
            // The items of a tuple have no single type.
            "items" if value.is_array() => schema.items = Some(Nested::default()),
            "items" => schema.items = Some(parse_schema(value, path)?),
            "additionalProperties" => {
                schema.additional_properties = Some(parse_schema(value, path)?)
            }
            "allOf" => schema.all_of = parse_schema_list(value, path)?,
            "anyOf" => schema.any_of = parse_schema_list(value, path)?,
            "oneOf" => schema.one_of = parse_schema_list(value, path)?,
            "not" => schema.not = Some(parse_schema(value, path)?),
            _ => {}
        }
    }
    Ok(())
}

type Keywords<'a> = Vec<(&'a str, Cow<'a, Value>)>;

fn parse_own_keywords(node: &Map<String, Value>, path: &PathRef<'_>) -> Result<Box<Schema>> {
    let [data, validation, extensions] = partition_keywords(node);
    let data: SchemaData = decode_keywords(&data, path)?;
    let validation: AnySchema = decode_keywords(&validation, path)?;
    let extensions: Extensions = decode_keywords(&extensions, path)?;
    let get = |keyword: &str| node.get(keyword).filter(|value| !value.is_null());
    let mut schema = Box::new(Schema {
        reference: get("$ref").map(|value| decode_keyword("$ref", value, path)).transpose()?,
        description: data.description,
        default: data.default.unwrap_or_default(),
        nullable: data.nullable || extensions.nullable,
        types: match get("type").filter(|value| value.is_array()) {
            Some(names) => decode_keyword("type", names, path)?,
            None => Vec::from_iter(validation.typ.filter(|name| !name.is_empty())),
        },
        format: validation.format,
        pattern: validation.pattern,
        values: validation.enumeration,
        required: validation.required,
        // openapiv3 rounds these three to `f64`, which is inexact for large integers.
        minimum: select_bound(get("minimum"), get("exclusiveMinimum"), |a, b| a > b),
        maximum: select_bound(get("maximum"), get("exclusiveMaximum"), |a, b| a < b),
        multiple_of: get("multipleOf").and_then(Value::as_number).cloned(),
        min_length: validation.min_length,
        max_length: validation.max_length,
        min_items: validation.min_items,
        max_items: validation.max_items,
        min_properties: validation.min_properties,
        max_properties: validation.max_properties,
        extensions,
        ..Schema::default()
    });
    if let Some(constant) = node.get("const") {
        schema.values = vec![constant.clone()];
        if constant.is_string() && schema.types.is_empty() {
            schema.types.push("string".to_owned());
        }
    }
    Ok(schema)
}

/// Returns the keywords for `SchemaData`, for `AnySchema` and for `Extensions`. The others have no
/// effect on types, or are parsed elsewhere in this module.
fn partition_keywords(node: &Map<String, Value>) -> [Keywords<'_>; 3] {
    let [mut data, mut validation, mut extensions] = [const { Vec::new() }; 3];
    for (keyword, value) in node.iter().filter(|(_, value)| !value.is_null()) {
        let entry = (keyword.as_str(), Cow::Borrowed(value));
        match keyword.as_str() {
            "default" | "description" | "nullable" => data.push(entry),
            "type" if value.is_array() => {}
            "exclusiveMinimum" | "exclusiveMaximum" if value.is_number() => {}
            "type" | "format" | "pattern" | "enum" | "required" | "multipleOf" | "minimum"
            | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => validation.push(entry),
            "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties"
            | "maxProperties" => {
                // Documents also have sizes such as `1e3`, `-1` and 2^64.
                let size = value.as_f64().map(|size| Cow::Owned((size as usize).into()));
                validation.push((entry.0, size.unwrap_or(entry.1)));
            }
            _ if keyword.starts_with("x-") => extensions.push(entry),
            _ => {}
        }
    }
    [data, validation, extensions]
}

/// `exclusive` is a boolean in OpenAPI 3.0, and a second bound in JSON Schema. `is_stricter`
/// compares two bounds.
fn select_bound(
    bound: Option<&Value>,
    exclusive: Option<&Value>,
    is_stricter: fn(Option<f64>, Option<f64>) -> bool,
) -> Option<Bound> {
    let (value, is_exclusive) = match (bound.and_then(Value::as_number), exclusive) {
        (Some(first), Some(Value::Number(second)))
            if is_stricter(first.as_f64(), second.as_f64()) =>
        {
            (first, false)
        }
        (_, Some(Value::Number(second))) => (second, true),
        (first, _) => (first?, exclusive == Some(&Value::Bool(true))),
    };
    Some(Bound { value: value.clone(), is_exclusive })
}

fn decode_keywords<T: DeserializeOwned + Default>(
    keywords: &Keywords<'_>,
    path: &PathRef<'_>,
) -> Result<T> {
    if keywords.is_empty() {
        return Ok(T::default());
    }
    let entries = keywords.iter().map(|(keyword, value)| (*keyword, value.as_ref()));
    T::deserialize(MapDeserializer::new(entries.clone())).or_else(|_: serde_json::Error| {
        // Only an error needs the copy that tracks the path.
        let node = entries.map(|(keyword, value)| (keyword, value.clone())).collect();
        decode(&node).map_err(|error| error.prefix_path(&path.path()))
    })
}

fn decode_keyword<T: DeserializeOwned>(
    keyword: &str,
    value: &Value,
    path: &PathRef<'_>,
) -> Result<T> {
    decode(value).map_err(|error| error.prefix_path(&path.path().key(keyword)))
}
