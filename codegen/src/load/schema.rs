//! A schema, in the one form that all input formats are parsed into.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

use crate::model::Gvk;

/// The keywords that decide types and constraints.
#[derive(Debug, Clone, Default)]
pub(crate) struct Schema {
    pub reference: Option<String>,
    pub description: Option<String>,
    pub types: Vec<String>,
    pub format: Option<String>,
    pub pattern: Option<String>,
    pub nullable: bool,
    pub default: Value,
    /// The values of `enum`, or that of `const`.
    pub values: Vec<Value>,
    pub properties: BTreeMap<String, Nested>,
    pub required: Vec<String>,
    pub items: Option<Nested>,
    pub additional_properties: Option<Nested>,
    pub all_of: Vec<Nested>,
    pub any_of: Vec<Nested>,
    pub one_of: Vec<Nested>,
    pub not: Option<Nested>,
    pub minimum: Option<Bound>,
    pub maximum: Option<Bound>,
    pub multiple_of: Option<Number>,
    pub min_length: Option<usize>,
    pub max_length: Option<usize>,
    pub min_items: Option<usize>,
    pub max_items: Option<usize>,
    pub min_properties: Option<usize>,
    pub max_properties: Option<usize>,
    pub extensions: Extensions,
    /// Set for the schema `false`, which no value matches.
    pub forbidden: bool,
    /// Set for the schema `true`.
    pub is_true_literal: bool,
}

/// A minimum or a maximum.
#[derive(Debug, Clone)]
pub(crate) struct Bound {
    pub value: Number,
    pub is_exclusive: bool,
}

/// The keywords that start with `x-`.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Extensions {
    #[serde(rename = "x-kubernetes-validations")]
    pub validations: Vec<Value>,
    #[serde(rename = "x-kubernetes-int-or-string")]
    pub int_or_string: bool,
    #[serde(rename = "x-kubernetes-preserve-unknown-fields")]
    pub preserve_unknown: bool,
    #[serde(rename = "x-kubernetes-embedded-resource")]
    pub embedded: bool,
    #[serde(rename = "x-kubernetes-list-type")]
    pub list_type: Option<String>,
    #[serde(rename = "x-kubernetes-list-map-keys")]
    pub list_keys: Vec<String>,
    #[serde(rename = "x-kubernetes-map-type")]
    pub map_type: Option<String>,
    #[serde(rename = "x-kubernetes-patch-strategy")]
    pub patch_strategy: Option<String>,
    #[serde(rename = "x-kubernetes-patch-merge-key")]
    pub patch_key: Option<String>,
    #[serde(rename = "x-kubernetes-group-version-kind")]
    pub gvks: Vec<Gvk>,
    #[serde(rename = "x-go-field")]
    pub go_field: Option<GoField>,
    #[serde(rename = "x-short-names")]
    pub short_names: Vec<String>,
    /// Swagger 2's form of `nullable`, which [`Schema::nullable`] includes.
    #[serde(rename = "x-nullable")]
    pub nullable: bool,
}

impl Schema {
    /// Returns the type that the schema allows besides null, if there is exactly one.
    pub fn single_type(&self) -> Option<&str> {
        let mut types = self.types.iter().filter(|name| *name != "null");
        types.next().filter(|_| types.next().is_none()).map(String::as_str)
    }

    pub fn is_nullable(&self) -> bool {
        self.nullable || self.types.iter().any(|name| name == "null")
    }

    pub fn description(&self) -> &str {
        self.description.as_deref().unwrap_or_default()
    }

    pub fn is_atomic(&self) -> bool {
        self.extensions.map_type.as_deref() == Some("atomic")
    }

    /// Returns whether the property `name` must be set. The server sets one that has a default.
    pub fn requires(&self, name: &str) -> bool {
        self.required.iter().any(|required| required == name)
            && self.properties.get(name).is_some_and(|property| property.default.is_null())
    }

    /// Returns the schema of the values, if this is a map.
    pub fn map_values(&self) -> Option<&Schema> {
        self.additional_properties.as_deref().filter(|values| !values.forbidden)
    }

    /// Returns whether this has the pattern by which CRDs mark a quantity.
    pub fn is_quantity(&self) -> bool {
        self.extensions.int_or_string
            && self.pattern.as_deref() == Some(kubesmith_runtime::json_schema::QUANTITY_PATTERN)
    }
}

/// The extension `x-go-field`: how Go declares the struct field behind a property.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GoField {
    /// Whether the field's type is a pointer.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub pointer: bool,
    /// Whether its `json` tag has the option `omitempty`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub omitempty: bool,
    /// Whether its `json` tag has the option `omitzero`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub omitzero: bool,
}

/// A subschema.
#[derive(Debug, Clone, Default)]
pub(crate) struct Nested(pub Box<Schema>);

impl std::ops::Deref for Nested {
    type Target = Schema;

    fn deref(&self) -> &Schema {
        &self.0
    }
}
