//! Constraints on values: the field rules of built-in kinds and the keywords of CRDs, as data.

use std::fmt;

use crate::shape::{Format, Shape};

/// A condition on a value. One that does not apply to the value's type is satisfied.
///
/// In a built-in kind, a field that holds its Go zero value counts as unset, and only
/// [`NonEmpty`](Self::NonEmpty) applies to an unset field.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Constraint {
    /// The value is set, and is not an empty string, list or map.
    NonEmpty,
    /// The value is not set.
    Forbidden,
    /// A value that is set causes a warning with this advice.
    Deprecated(&'static str),
    /// The value has this JSON Schema type.
    Type(&'static str),
    /// The string has this format.
    Format(Format),
    /// The string matches this regular expression, in Go's syntax.
    Pattern(&'static str),
    /// The number or quantity is at least this bound.
    Minimum(f64),
    /// The number or quantity is at most this bound.
    Maximum(f64),
    /// The number or quantity is greater than this bound.
    ExclusiveMinimum(f64),
    /// The number or quantity is less than this bound.
    ExclusiveMaximum(f64),
    /// The number is a multiple of this factor.
    MultipleOf(f64),
    /// The string has at least this many characters.
    MinLength(u64),
    /// The string has at most this many characters.
    MaxLength(u64),
    /// The string has at most this many bytes.
    MaxBytes(u64),
    /// The list has at least this many items.
    MinItems(u64),
    /// The list has at most this many items.
    MaxItems(u64),
    /// The object has at least this many keys.
    MinProperties(u64),
    /// The object has at most this many keys.
    MaxProperties(u64),
    /// The string is one of these.
    Allowed(&'static [&'static str]),
    /// The value is an item of this JSON array.
    AllowedJson(&'static str),
    /// No two items of the list are equal.
    Unique,
    /// No two items of the list are equal in all of these fields.
    UniqueBy(&'static [&'static str]),
    /// All of these fields are set.
    Required(&'static [&'static str]),
    /// Exactly one of these fields is set.
    ExactlyOneOf(&'static [&'static str]),
    /// At most one of these fields is set.
    AtMostOneOf(&'static [&'static str]),
    /// At least one of these fields is set.
    AtLeastOneOf(&'static [&'static str]),
    /// Each item of the list satisfies these.
    Items(&'static [Constraint]),
    /// Each key of the map satisfies these.
    Keys(&'static [Constraint]),
    /// Each value of the map satisfies these.
    Values(&'static [Constraint]),
    /// The field of this name satisfies these.
    Property(&'static str, &'static [Constraint]),
    /// The value satisfies at least one of these alternatives.
    AnyOf(&'static [&'static [Constraint]]),
    /// The value satisfies exactly one of these alternatives.
    OneOf(&'static [&'static [Constraint]]),
    /// The value violates at least one of these.
    Not(&'static [Constraint]),
    /// A violation of these is only a warning.
    Warn(&'static [Constraint]),
    /// These hold in release 1.N and later.
    Since(u8, &'static [Constraint]),
    /// These hold in the releases before 1.N.
    Before(u8, &'static [Constraint]),
    /// The object is a resource, with a valid `apiVersion`, `kind` and `metadata`.
    EmbeddedResource,
    /// The values of undeclared keys contain no keys, because the server prunes those. This is
    /// what `additionalProperties: true` means in a CRD.
    PrunedAdditionalValues,
    /// The server stores this JSON text in place of a null or absent value. It is for the
    /// values of a custom resource whose default is in no [`Field`](crate::shape::Field).
    Default(&'static str),
    /// A CEL rule, as the JSON text of its entry in `x-kubernetes-validations`. Only the
    /// `kubesmith-validator` crate evaluates it.
    Cel(&'static str),
}

impl Shape {
    /// Replaces the constraints.
    #[must_use]
    pub const fn with_constraints(mut self, constraints: &'static [Constraint]) -> Self {
        self.constraints = constraints;
        self
    }

    /// The constraints on the field `name` that hold in every use of this struct.
    #[inline]
    pub fn get_field_constraints(&self, name: &str) -> &'static [Constraint] {
        find_property_constraints(self.constraints, name)
    }

    /// The constraints on the field `name` as text, such as `at least 1, at most 65535`. The
    /// text is empty if there are none.
    #[inline]
    pub fn describe_field_constraints(&self, name: &str) -> String {
        let of_field = self.get_field_constraints(name).iter();
        let struct_type = self.field(name).and_then(|field| field.ty.innermost().shape());
        let of_struct = struct_type.map_or(&[][..], |shape| shape.constraints).iter();
        let of_struct = of_struct.filter(|item| !matches!(item, Constraint::Property(..)));
        describe_constraints(of_field.chain(of_struct))
    }
}

/// The contents of the first [`Constraint::Property`] for `name` in `constraints`.
#[inline]
pub fn find_property_constraints(
    constraints: &'static [Constraint],
    name: &str,
) -> &'static [Constraint] {
    let found = constraints.iter().find_map(|constraint| match constraint {
        Constraint::Property(property, nested) if *property == name => Some(*nested),
        _ => None,
    });
    found.unwrap_or_default()
}

/// `constraints` as a comma-separated list of phrases.
#[inline]
pub fn describe_constraints<'a>(constraints: impl IntoIterator<Item = &'a Constraint>) -> String {
    let phrases = constraints.into_iter().map(Constraint::to_string);
    Vec::from_iter(phrases.filter(|phrase| !phrase.is_empty())).join(", ")
}

/// A phrase such as `at most 63 characters`. [`Constraint::Default`] has an empty one.
impl fmt::Display for Constraint {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NonEmpty => f.write_str("non-empty"),
            Self::Forbidden => f.write_str("unset"),
            Self::Deprecated(_) => f.write_str("deprecated"),
            Self::Type(name) => write!(f, "of type {name}"),
            Self::Format(format) => f.write_str(format.get_description()),
            Self::Pattern(pattern) => write!(f, "matches `{pattern}`"),
            Self::Minimum(bound) => write!(f, "at least {bound}"),
            Self::Maximum(bound) => write!(f, "at most {bound}"),
            Self::ExclusiveMinimum(bound) => write!(f, "more than {bound}"),
            Self::ExclusiveMaximum(bound) => write!(f, "less than {bound}"),
            Self::MultipleOf(factor) => write!(f, "a multiple of {factor}"),
            Self::MinLength(count) => write_count(f, "at least", count, "character"),
            Self::MaxLength(count) => write_count(f, "at most", count, "character"),
            Self::MaxBytes(count) => write_count(f, "at most", count, "byte"),
            Self::MinItems(count) => write_count(f, "at least", count, "item"),
            Self::MaxItems(count) => write_count(f, "at most", count, "item"),
            Self::MinProperties(count) => write_count(f, "at least", count, "key"),
            Self::MaxProperties(count) => write_count(f, "at most", count, "key"),
            Self::Allowed(values) => write_names(f, "one of", values),
            Self::AllowedJson(values) => write!(f, "one of {values}"),
            Self::Unique => f.write_str("unique items"),
            Self::UniqueBy(names) => write_names(f, "unique by", names),
            Self::Required(names) => write_names(f, "requires", names),
            Self::ExactlyOneOf(names) => write_names(f, "exactly one of", names),
            Self::AtMostOneOf(names) => write_names(f, "at most one of", names),
            Self::AtLeastOneOf(names) => write_names(f, "at least one of", names),
            Self::Items(nested) => write_nested(f, format_args!("each item"), nested),
            Self::Keys(nested) => write_nested(f, format_args!("each key"), nested),
            Self::Values(nested) => write_nested(f, format_args!("each value"), nested),
            Self::Property(name, nested) => write_nested(f, format_args!("`{name}`"), nested),
            Self::AnyOf(alternatives) => write_alternatives(f, "any of", alternatives),
            Self::OneOf(alternatives) => write_alternatives(f, "exactly one of", alternatives),
            Self::Not(nested) => write!(f, "not ({})", describe_constraints(nested)),
            Self::Warn(nested) => write_nested(f, format_args!("recommended"), nested),
            Self::Since(minor, nested) => write_nested(f, format_args!("since 1.{minor}"), nested),
            Self::Before(minor, nested) => {
                write_nested(f, format_args!("before 1.{minor}"), nested)
            }
            Self::EmbeddedResource => f.write_str("a Kubernetes object"),
            Self::PrunedAdditionalValues => f.write_str("no nested keys under undeclared keys"),
            Self::Default(_) => Ok(()),
            Self::Cel(entry) => {
                let entry: serde_json::Value = serde_json::from_str(entry).unwrap_or_default();
                write!(f, "CEL `{}`", entry["rule"].as_str().unwrap_or_default().trim())
            }
        }
    }
}

#[inline]
fn write_count(f: &mut fmt::Formatter<'_>, prefix: &str, count: u64, unit: &str) -> fmt::Result {
    write!(f, "{prefix} {count} {unit}{}", if count == 1 { "" } else { "s" })
}

#[inline]
fn write_names(f: &mut fmt::Formatter<'_>, prefix: &str, names: &[&str]) -> fmt::Result {
    let quote = |name: &&str| format!("`{}`", if name.is_empty() { "\"\"" } else { name });
    write!(f, "{prefix} {}", Vec::from_iter(names.iter().map(quote)).join(", "))
}

#[inline]
fn write_nested(
    f: &mut fmt::Formatter<'_>,
    prefix: fmt::Arguments<'_>,
    nested: &[Constraint],
) -> fmt::Result {
    match describe_constraints(nested) {
        text if text.is_empty() => Ok(()),
        text => write!(f, "{prefix} ({text})"),
    }
}

#[inline]
fn write_alternatives(
    f: &mut fmt::Formatter<'_>,
    prefix: &str,
    alternatives: &[&[Constraint]],
) -> fmt::Result {
    let describe = |nested: &&[Constraint]| format!("({})", describe_constraints(*nested));
    write!(f, "{prefix} {}", Vec::from_iter(alternatives.iter().map(describe)).join(" or "))
}
