//! Lowers string enums.

use std::collections::BTreeMap;

use serde_json::Value;

use super::classify::list_alternatives;
use crate::load::Schema;
use crate::model::{TypeDefinition, TypeKind, Variant};
use crate::text::description;

pub(super) fn lower_enum(schema: &Schema) -> TypeDefinition {
    let mut descriptions = BTreeMap::new();
    collect_values(schema, "", &mut descriptions);
    let variants = descriptions.into_iter().map(|(value, description)| Variant {
        value: value.to_owned(),
        description: description.to_owned(),
        ..Variant::default()
    });
    TypeDefinition::new(
        description::strip_enum_values(schema.description()),
        TypeKind::Enum(variants.collect()),
    )
}

/// Adds each value of `schema`, or else of its alternatives, with its description. The description
/// of an alternative is passed as `summary`, and applies if that alternative has a single value.
fn collect_values<'a>(
    schema: &'a Schema,
    summary: &'a str,
    descriptions: &mut BTreeMap<&'a str, &'a str>,
) {
    for value in schema.values.iter().filter_map(Value::as_str) {
        let description = match description::find_value_description(schema.description(), value) {
            "" if schema.values.len() == 1 => summary,
            description => description,
        };
        descriptions.entry(value).or_insert(description);
    }
    for alternative in list_alternatives(schema).filter(|_| schema.values.is_empty()) {
        collect_values(alternative, alternative.description(), descriptions);
    }
}
