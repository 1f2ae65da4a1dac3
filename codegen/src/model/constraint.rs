//! Constraints as owned data, and their conversion to the runtime's static form.

use kubesmith_runtime::shape::{self, Format};
use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::Struct;

/// A condition on a value. [`shape::Constraint`] documents each variant.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the runtime's `Constraint` explains each variant")]
pub enum Constraint {
    NonEmpty,
    Forbidden,
    Deprecated(String),
    Type(String),
    Format(#[serde(with = "format_name")] Format),
    Pattern(String),
    Minimum(Number),
    Maximum(Number),
    ExclusiveMinimum(Number),
    ExclusiveMaximum(Number),
    MultipleOf(Number),
    MinLength(u64),
    MaxLength(u64),
    MaxBytes(u64),
    MinItems(u64),
    MaxItems(u64),
    MinProperties(u64),
    MaxProperties(u64),
    Allowed(Vec<String>),
    AllowedJson(String),
    Unique,
    UniqueBy(Vec<String>),
    Required(Vec<String>),
    ExactlyOneOf(Vec<String>),
    AtMostOneOf(Vec<String>),
    AtLeastOneOf(Vec<String>),
    Items(Vec<Constraint>),
    Keys(Vec<Constraint>),
    Values(Vec<Constraint>),
    Property(String, Vec<Constraint>),
    AnyOf(Vec<Vec<Constraint>>),
    OneOf(Vec<Vec<Constraint>>),
    Not(Vec<Constraint>),
    Warn(Vec<Constraint>),
    Since(u8, Vec<Constraint>),
    Before(u8, Vec<Constraint>),
    EmbeddedResource,
    PrunedAdditionalValues,
    Default(String),
    Cel(String),
}

impl Struct {
    /// The contents of [`shape::Shape::constraints`]: the constraints of each field as a
    /// [`Constraint::Property`], then those of the struct.
    pub fn collect_constraints(&self) -> Vec<Constraint> {
        let fields = self.fields.iter().filter(|field| !field.constraints.is_empty());
        let properties =
            fields.map(|f| Constraint::Property(f.name.clone(), f.constraints.clone()));
        properties.chain(self.constraints.iter().cloned()).collect()
    }
}

/// Converts `constraints` to the runtime's form, which is never freed.
pub(super) fn leak_constraints(constraints: &[Constraint]) -> &'static [shape::Constraint] {
    Vec::leak(constraints.iter().map(leak_constraint).collect())
}

fn leak_constraint(constraint: &Constraint) -> shape::Constraint {
    use Constraint as Owned;
    use shape::Constraint as Static;
    let to_float = |number: &Number| number.as_f64().unwrap_or(f64::MAX);
    let leak_text = |text: &String| &*text.clone().leak();
    let leak_names = |names: &[String]| &*Vec::leak(names.iter().map(leak_text).collect());
    let leak_alternatives = |alternatives: &[Vec<Constraint>]| {
        &*Vec::leak(alternatives.iter().map(|nested| leak_constraints(nested)).collect())
    };
    match constraint {
        Owned::NonEmpty => Static::NonEmpty,
        Owned::Forbidden => Static::Forbidden,
        Owned::Deprecated(advice) => Static::Deprecated(leak_text(advice)),
        Owned::Type(name) => Static::Type(leak_text(name)),
        Owned::Format(format) => Static::Format(*format),
        Owned::Pattern(pattern) => Static::Pattern(leak_text(pattern)),
        Owned::Minimum(bound) => Static::Minimum(to_float(bound)),
        Owned::Maximum(bound) => Static::Maximum(to_float(bound)),
        Owned::ExclusiveMinimum(bound) => Static::ExclusiveMinimum(to_float(bound)),
        Owned::ExclusiveMaximum(bound) => Static::ExclusiveMaximum(to_float(bound)),
        Owned::MultipleOf(factor) => Static::MultipleOf(to_float(factor)),
        Owned::MinLength(count) => Static::MinLength(*count),
        Owned::MaxLength(count) => Static::MaxLength(*count),
        Owned::MaxBytes(count) => Static::MaxBytes(*count),
        Owned::MinItems(count) => Static::MinItems(*count),
        Owned::MaxItems(count) => Static::MaxItems(*count),
        Owned::MinProperties(count) => Static::MinProperties(*count),
        Owned::MaxProperties(count) => Static::MaxProperties(*count),
        Owned::Allowed(values) => Static::Allowed(leak_names(values)),
        Owned::AllowedJson(values) => Static::AllowedJson(leak_text(values)),
        Owned::Unique => Static::Unique,
        Owned::UniqueBy(names) => Static::UniqueBy(leak_names(names)),
        Owned::Required(names) => Static::Required(leak_names(names)),
        Owned::ExactlyOneOf(names) => Static::ExactlyOneOf(leak_names(names)),
        Owned::AtMostOneOf(names) => Static::AtMostOneOf(leak_names(names)),
        Owned::AtLeastOneOf(names) => Static::AtLeastOneOf(leak_names(names)),
        Owned::Items(nested) => Static::Items(leak_constraints(nested)),
        Owned::Keys(nested) => Static::Keys(leak_constraints(nested)),
        Owned::Values(nested) => Static::Values(leak_constraints(nested)),
        Owned::Property(name, nested) => {
            Static::Property(leak_text(name), leak_constraints(nested))
        }
        Owned::AnyOf(alternatives) => Static::AnyOf(leak_alternatives(alternatives)),
        Owned::OneOf(alternatives) => Static::OneOf(leak_alternatives(alternatives)),
        Owned::Not(nested) => Static::Not(leak_constraints(nested)),
        Owned::Warn(nested) => Static::Warn(leak_constraints(nested)),
        Owned::Since(minor, nested) => Static::Since(*minor, leak_constraints(nested)),
        Owned::Before(minor, nested) => Static::Before(*minor, leak_constraints(nested)),
        Owned::EmbeddedResource => Static::EmbeddedResource,
        Owned::PrunedAdditionalValues => Static::PrunedAdditionalValues,
        Owned::Default(value) => Static::Default(leak_text(value)),
        Owned::Cel(entry) => Static::Cel(leak_text(entry)),
    }
}

/// Serializes a [`Format`] as the name of its variant.
mod format_name {
    use kubesmith_runtime::shape::Format;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(format: &Format, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{format:?}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Format, D::Error> {
        let name = String::deserialize(deserializer)?;
        Format::from_name(&name).ok_or_else(|| D::Error::custom(format!("unknown format {name:?}")))
    }
}
