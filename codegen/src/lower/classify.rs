//! Predicates that classify a schema without lowering it.

use serde_json::Value;

use crate::load::{Bound, Schema};

/// Returns whether a named schema becomes a type of its own.
pub(crate) fn is_definition(schema: &Schema) -> bool {
    let merges_objects = schema.all_of.iter().filter(|part| !is_annotation(part)).count() > 1
        && schema.all_of.iter().any(|part| !part.properties.is_empty() || part.reference.is_some())
        && schema.all_of.iter().all(|part| infer_type(part).is_none_or(|name| name == "object"));
    is_enum(schema)
        || infer_type(schema).is_none_or(|name| name == "object")
            && (!schema.properties.is_empty() || merges_objects)
}

/// Returns the JSON type of `schema`. Without `type`, other keywords can imply one.
pub(super) fn infer_type(schema: &Schema) -> Option<&str> {
    let has_members = !schema.properties.is_empty() || schema.map_values().is_some();
    match schema.types.is_empty() && !schema.extensions.preserve_unknown {
        true if has_members => Some("object"),
        true if schema.items.is_some() => Some("array"),
        // An open enum is often written as the known values or any string.
        true if has_only_alternatives(schema, is_string) => Some("string"),
        _ => schema.single_type(),
    }
}

/// Returns the subschema that `schema` only wraps, to describe it or to allow null.
pub(super) fn get_single_subschema(schema: &Schema) -> Option<&Schema> {
    let all_of = schema.all_of.iter().map(|part| &**part);
    let all_of = all_of.filter(|part| !is_annotation(part) && !is_only_null(part));
    let mut parts = all_of.chain(list_alternatives(schema));
    let part = parts.next().filter(|_| parts.next().is_none())?;
    let adds_nothing = schema.properties.is_empty()
        && !schema.extensions.int_or_string
        && !schema.extensions.preserve_unknown;
    (adds_nothing && (schema.types.is_empty() || part.reference.is_some())).then_some(part)
}

/// Returns the subschemas of `oneOf` and `anyOf`, except one that only allows null.
pub(super) fn list_alternatives(schema: &Schema) -> impl Iterator<Item = &Schema> {
    let alternatives = schema.one_of.iter().chain(&schema.any_of).map(|part| &**part);
    alternatives.filter(|part| !is_only_null(part))
}

/// Returns whether `schema` or one of its alternatives allows null.
pub(super) fn allows_null(schema: &Schema) -> bool {
    schema.is_nullable()
        || schema.any_of.iter().chain(&schema.one_of).any(|part| is_only_null(part))
}

fn is_only_null(schema: &Schema) -> bool {
    (schema.is_nullable() || schema.values == [Value::Null]) && is_annotation(schema)
}

/// Returns whether `schema` has no keyword that decides a type.
fn is_annotation(schema: &Schema) -> bool {
    schema.reference.is_none()
        && schema.types.iter().all(|name| name == "null")
        && [&schema.all_of, &schema.any_of, &schema.one_of].iter().all(|parts| parts.is_empty())
        && schema.required.is_empty()
        && !schema.extensions.int_or_string
        && infer_type(schema).is_none()
}

/// Returns whether `schema` is an enum of strings, or a choice between such enums.
pub(crate) fn is_enum(schema: &Schema) -> bool {
    is_string(schema) && schema.values.iter().any(Value::is_string)
        || (schema.types.is_empty() || is_string(schema)) && has_only_alternatives(schema, is_enum)
}

/// Returns whether the integer schema `schema` is unsigned and allows values above `i64::MAX`.
pub(super) fn is_unsigned_64(schema: &Schema) -> bool {
    let get_value = |bound: &Option<Bound>| bound.as_ref()?.value.as_f64();
    let has_unsigned_range = get_value(&schema.minimum).is_some_and(|minimum| minimum >= 0.0)
        && get_value(&schema.maximum).is_some_and(|maximum| maximum > i64::MAX as f64);
    has_unsigned_range || matches!(schema.format.as_deref(), Some("uint64" | "uint"))
}

fn is_string(schema: &Schema) -> bool {
    schema.single_type() == Some("string")
}

/// Returns whether `schema` has alternatives, and `predicate` accepts each of them.
fn has_only_alternatives(schema: &Schema, predicate: fn(&Schema) -> bool) -> bool {
    list_alternatives(schema).next().is_some() && list_alternatives(schema).all(predicate)
}
