//! Rules of the schema in a CustomResourceDefinition, which must be structural.

use serde_json::Value;

use super::support::SmallSet;
use crate::path::PathSegment;
use crate::reflect::ValueRef;
use crate::shape::Constraint::{Allowed, NonEmpty};
use crate::shape::{Format, Shape};
use crate::validation::node::Node;
use crate::validation::pattern::{PatternError, check_syntax};
use crate::validation::{ValidationOptions, validate_json};

const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
const EMBEDDED_RESOURCE: &str = "x-kubernetes-embedded-resource";
const PRESERVE_UNKNOWN_FIELDS: &str = "x-kubernetes-preserve-unknown-fields";
const LIST_TYPE: &str = "x-kubernetes-list-type";
const LIST_MAP_KEYS: &str = "x-kubernetes-list-map-keys";
const MAP_TYPE: &str = "x-kubernetes-map-type";
const VALIDATIONS: &str = "x-kubernetes-validations";
const JUNCTORS: [&str; 3] = ["allOf", "anyOf", "oneOf"];

const UNSUPPORTED_KEYWORDS: &[&str] = &[
    "$ref",
    "$schema",
    "additionalItems",
    "definitions",
    "dependencies",
    "id",
    "patternProperties",
    "uniqueItems",
];

/// The keywords that define structure, which a schema under `allOf`, `anyOf`, `oneOf` or `not` must not have.
const STRUCTURE_KEYWORDS: &[&str] = &[
    "default",
    "description",
    "nullable",
    "title",
    "type",
    EMBEDDED_RESOURCE,
    INT_OR_STRING,
    LIST_MAP_KEYS,
    LIST_TYPE,
    MAP_TYPE,
    PRESERVE_UNKNOWN_FIELDS,
];

/// The keywords that the root must not have with the status subresource.
const NON_SEPARABLE_KEYWORDS: &[&str] = &[
    "allOf",
    "anyOf",
    "default",
    "enum",
    "maxProperties",
    "minProperties",
    "not",
    "oneOf",
    EMBEDDED_RESOURCE,
    MAP_TYPE,
];

/// Whether `schema` has `keyword` with a value other than Go's zero value.
fn has_keyword(schema: Node<'_>, keyword: &str) -> bool {
    let value = schema.get(keyword);
    match keyword {
        "default" | "items" | "not" | "additionalProperties" | "additionalItems" => {
            value.is_present()
        }
        _ => !value.is_empty() && value.as_bool() != Some(false),
    }
}

fn forbid_keywords(schema: Node<'_>, keywords: &[&str], message: &str) {
    for keyword in keywords.iter().filter(|keyword| has_keyword(schema, keyword)) {
        schema.get(keyword).report_error(message, "");
    }
}

fn is_object(node: Node<'_>) -> bool {
    matches!(node.value, ValueRef::Object(_) | ValueRef::Json(Value::Object(_)))
}

pub(super) fn validate_root_schema(schema: Node<'_>, has_status_subresource: bool) {
    let Some(shape) = schema.get_shape() else { return };
    validate_schema(schema, shape);
    schema
        .get("type")
        .ensure(matches!(schema.get_text("type"), "" | "object"), "must be `object` at the root");
    forbid_keywords(schema, &["additionalProperties", "nullable"], "must not be set at the root");
    if has_status_subresource {
        forbid_keywords(
            schema,
            NON_SEPARABLE_KEYWORDS,
            "must not be set at the root with the status subresource",
        );
    }
    validate_resource_properties(schema);
    let metadata = schema.get("properties").get("metadata");
    metadata.get("properties").for_each_entry(|name, property| {
        property.ensure(
            matches!(name, "name" | "generateName"),
            "must not be declared; only `name` and `generateName` can be",
        );
    });
    forbid_keywords(
        metadata,
        &["description", "required", "default", "additionalProperties", PRESERVE_UNKNOWN_FIELDS],
        "must not be set for the root's `metadata`",
    );
}

/// Validates a schema that defines structure. `shape` is the table of `JSONSchemaProps`.
fn validate_schema(schema: Node<'_>, shape: &'static Shape) {
    validate_type(schema);
    validate_value_keywords(schema);
    validate_list_type(schema);
    validate_default(schema);
    schema.get(VALIDATIONS).items().for_each(|rule| validate_cel_rule(rule, schema));
    schema.get("properties").for_each_entry(|_, property| validate_schema(property, shape));
    for name in ["items", "additionalProperties"] {
        let child = schema.get(name);
        if is_object(child) {
            validate_keyword_types(child, shape);
            validate_schema(child, shape);
        } else if child.is_present() {
            let is_flag = name == "additionalProperties" && child.as_bool().is_some();
            child.ensure(is_flag, "must be one schema");
        }
    }
    let additional = schema.get("additionalProperties");
    if additional.is_present()
        && additional.as_bool() != Some(true)
        && has_keyword(schema, "properties")
    {
        additional.report_error("must not be set beside `properties`", "");
    }
}

/// The table has no type for `items` and `additionalProperties`, so their keywords are decoded here.
fn validate_keyword_types(schema: Node<'_>, shape: &'static Shape) {
    let ValueRef::Json(json) = schema.value else { return };
    for problem in
        validate_json(json, shape, ValidationOptions { values: true, ..Default::default() })
    {
        let keyword = problem.path.0.iter().fold(schema, |node, segment| match segment {
            PathSegment::Key(key) => node.get(key),
            PathSegment::Index(index) => node.get_item(*index),
        });
        keyword.report(|| problem.kind.clone(), &problem.help, false);
    }
}

fn validate_type(schema: Node<'_>) {
    let (schema_type, preserves) = (schema.get("type"), schema.get(PRESERVE_UNKNOWN_FIELDS));
    match schema_type.as_text() {
        "" if schema.is_true(INT_OR_STRING) || preserves.as_bool() == Some(true) => {}
        "" => schema_type.check(&[NonEmpty]),
        "array" => schema.get("items").require_when("`type` is `array`"),
        _ => schema_type
            .check(&[Allowed(&["array", "boolean", "integer", "number", "object", "string"])]),
    }
    preserves.ensure(preserves.as_bool() != Some(false), "must be true or unset");
    if schema.is_true(INT_OR_STRING) {
        forbid_keywords(
            schema,
            &[EMBEDDED_RESOURCE, PRESERVE_UNKNOWN_FIELDS],
            "must not be set for an integer or string",
        );
    }
    if schema.is_true(EMBEDDED_RESOURCE) {
        schema_type
            .ensure(schema_type.as_text() == "object", "must be `object` for an embedded resource");
        forbid_keywords(
            schema,
            &["additionalProperties"],
            "must not be set for an embedded resource",
        );
        schema.ensure(
            has_keyword(schema, "properties") || preserves.as_bool() == Some(true),
            format_args!(
                "must set `properties` or `{PRESERVE_UNKNOWN_FIELDS}` for an embedded resource"
            ),
        );
        validate_resource_properties(schema);
    }
    schema.with_field(MAP_TYPE, |map_type| {
        map_type.check(&[Allowed(&["atomic", "granular"])]);
        map_type.ensure(schema_type.as_text() == "object", "requires `type: object`");
    });
}

fn validate_resource_properties(schema: Node<'_>) {
    for (name, expected) in [("apiVersion", "string"), ("kind", "string"), ("metadata", "object")] {
        schema.get("properties").with_field(name, |property| {
            property.get("type").ensure(
                property.get_text("type") == expected,
                format_args!("must be `{expected}`"),
            );
        });
    }
}

/// Validates the keywords that restrict values, at any level of a junctor.
fn validate_value_keywords(schema: Node<'_>) {
    forbid_keywords(schema, UNSUPPORTED_KEYWORDS, "is not supported in a CustomResourceDefinition");
    schema.with_field("pattern", |pattern| {
        if let Err(error @ PatternError::Syntax(_)) = check_syntax(pattern.as_text()) {
            pattern.report_error("must be a regular expression in Go's syntax", error);
        }
    });
    for name in JUNCTORS {
        let alternatives = schema.get(name);
        // This is the only place in a junctor that can have `type`.
        let is_int_or_string = name == "anyOf"
            && alternatives.items().map(|item| item.get_text("type")).eq(["integer", "string"]);
        alternatives.items().filter(|_| !is_int_or_string).for_each(validate_junctor_schema);
    }
    schema.with_field("not", validate_junctor_schema);
}

fn validate_junctor_schema(schema: Node<'_>) {
    forbid_keywords(
        schema,
        STRUCTURE_KEYWORDS,
        "must not be set under `allOf`, `anyOf`, `oneOf` or `not`",
    );
    validate_value_keywords(schema);
    schema.with_field("items", validate_junctor_schema);
    schema.get("properties").for_each_entry(|_, property| validate_junctor_schema(property));
}

fn validate_list_type(schema: Node<'_>) {
    let (list_type, keys, items) =
        (schema.get(LIST_TYPE), schema.get(LIST_MAP_KEYS), schema.get("items"));
    let type_name = list_type.as_text();
    keys.ensure(
        keys.is_empty() != (type_name == "map"),
        format_args!("must be set if and only if `{LIST_TYPE}` is `map`"),
    );
    if !list_type.is_present() {
        return;
    }
    list_type.check(&[Allowed(&["atomic", "map", "set"])]);
    list_type.ensure(schema.get_text("type") == "array", "requires `type: array`");
    if type_name != "atomic" && schema.is_since(21) {
        forbid_keywords(
            items,
            &["nullable"],
            "must not be true for the items of a map or set list",
        );
    }
    match (type_name, items.get_text("type")) {
        ("set", "object") => {
            items.ensure(items.get_text(MAP_TYPE) == "atomic", "must be atomic in a set list")
        }
        ("map", "object") => validate_list_keys(keys, items),
        ("map", _) => list_type.report_error("can be `map` only for items of type `object`", ""),
        _ => {}
    }
}

fn validate_list_keys(keys: Node<'_>, items: Node<'_>) {
    let required = SmallSet::from_iter(items.get("required").items().map(Node::as_text));
    let mut names = SmallSet::new();
    for key in keys.items() {
        let property = items.get("properties").get(key.as_text());
        key.ensure(names.insert(key.as_text()), "is the same as an earlier key");
        if !property.is_present() || matches!(property.get_text("type"), "array" | "object") {
            key.report_error("must name a scalar property of the items", "");
        } else if key.is_since(21) {
            let is_always_set =
                required.contains(key.as_text()) || has_keyword(property, "default");
            key.ensure(
                is_always_set && !property.is_true("nullable"),
                "must name a property that is required or has a default, and is not nullable",
            );
        }
    }
}

/// Checks the type of a default, and that `enum` lists a string default.
fn validate_default(schema: Node<'_>) {
    schema.with_field("default", |default| {
        let actual_type = match default.value {
            ValueRef::Bool(_) => "boolean",
            ValueRef::Int(_) | ValueRef::Float(_) => "number",
            ValueRef::Str(_) => "string",
            ValueRef::List(_) => "array",
            _ => "object",
        };
        let expected = schema.get_text("type");
        let is_match = expected == actual_type || (expected, actual_type) == ("integer", "number");
        default.ensure(
            is_match || expected.is_empty() || schema.is_true(INT_OR_STRING),
            "must have the schema's `type`",
        );
        let values = schema.get("enum");
        default.ensure(
            values.is_empty() || default.as_str().is_none_or(|text| values.contains(text)),
            "must be listed in `enum`",
        );
    });
}

fn validate_cel_rule(rule: Node<'_>, schema: Node<'_>) {
    rule.get("rule").check(&[NonEmpty]);
    for (name, format) in [
        ("rule", Format::NonWhitespace),
        ("message", Format::SingleLine),
        ("messageExpression", Format::NonWhitespace),
    ] {
        if !rule.get(name).is_empty() {
            rule.get(name).check_format(format);
        }
    }
    let expression = rule.get_text("rule").trim();
    if expression.contains(['\n', '\r'])
        && rule.get("message").is_empty()
        && !rule.has("messageExpression")
    {
        rule.get("message").report_error("is required when `rule` has several lines", "add it");
    }
    rule.get("reason").check(&[Allowed(&[
        "FieldValueDuplicate",
        "FieldValueForbidden",
        "FieldValueInvalid",
        "FieldValueRequired",
    ])]);
    if !expression.contains("oldSelf") {
        rule.get("optionalOldSelf").forbid_when("`rule` does not use `oldSelf`");
    }
    let path = rule.get("fieldPath");
    // Paths with quoted keys are left to the server.
    let is_valid = path.is_empty()
        || path.as_text().contains('[')
        || find_property(schema, path.as_text()).is_some();
    path.ensure(is_valid, "must be the path of a property, such as `.size`");
}

/// The schema at a `path` such as `.spec.size`.
pub(super) fn find_property<'a>(schema: Node<'a>, path: &str) -> Option<Node<'a>> {
    path.strip_prefix('.')?.split('.').try_fold(schema, |parent, name| {
        let children = [parent.get("properties").get(name), parent.get("additionalProperties")];
        children.into_iter().find(|child| child.is_present())
    })
}
