//! Lowers the validation keywords of a user's schema to [`Constraint`]s.
//!
//! The keywords of a property go on the field, not on its type, so uses of one type can differ.
//! A built-in type that replaces a schema knows nothing of it, so the field then gets the
//! keywords of the whole subtree.

use kubesmith_runtime::shape::Format;
use serde_json::{Number, Value};

use super::classify::is_enum;
use crate::load::{Bound, Nested, Schema};
use crate::model::{Constraint, Type};

/// The values of `format` that the server checks, without hyphens. It ignores all others. Release
/// 1.34 knows `k8s-short-name` and `k8s-long-name`, but does not enforce them.
const CHECKED_FORMATS: &str = "bsonobjectid byte cidr creditcard date datetime duration email \
    hexcolor hostname ipv4 ipv6 isbn isbn10 isbn13 mac rgbcolor ssn uri uuid uuid3 uuid4 uuid5";

/// How much of a schema its shape table already enforces.
#[derive(Clone, Copy)]
enum Coverage<'a> {
    /// The JSON type, string enums, list keys and declared properties.
    Table(&'a Type),
    /// Only the JSON type, through the Rust type of a built-in struct.
    BuiltinType,
    /// Nothing, as under `oneOf` or in a schema without a type.
    Nothing,
}

impl<'a> Coverage<'a> {
    fn from_type(ty: &'a Type) -> Self {
        match ty.non_null() {
            Type::Any => Self::Nothing,
            Type::Object(id) if id.is_builtin() => Self::BuiltinType,
            ty => Self::Table(ty),
        }
    }

    /// The coverage of a list's items or a map's values.
    fn get_element(self) -> Self {
        match self {
            Self::Table(Type::List(element, _) | Type::Map(element)) => Self::from_type(element),
            Self::Table(_) => Self::Nothing,
            other => other,
        }
    }
}

/// Lowers the keywords of the schemas of one document.
#[derive(Clone, Copy)]
pub(super) struct ConstraintLowerer {
    /// Whether the schema is a CRD's. In an OpenAPI document, `allOf` and `oneOf` define types.
    pub is_crd: bool,
}

impl ConstraintLowerer {
    /// The constraints of a field with this `schema` and the type `ty`.
    pub(super) fn lower_field(self, schema: &Schema, ty: &Type) -> Vec<Constraint> {
        self.lower_schema(schema, Coverage::from_type(ty))
    }

    /// The constraints that every use of the struct for `schema` has. `is_resource` says that
    /// `apiVersion`, `kind` and `metadata` get implied fields, not those of their schemas.
    pub(super) fn lower_struct(self, schema: &Schema, is_resource: bool) -> Vec<Constraint> {
        let is_implied = |name: &str| is_resource && is_type_or_metadata_key(name);
        let implied = schema.properties.iter().filter(|(name, _)| is_implied(name));
        let mut constraints = self.lower_properties(implied, Coverage::BuiltinType);
        let has_no_field = |name: &&String| match name.as_str() {
            "metadata" if is_resource => schema.extensions.embedded,
            name => !is_implied(name) && !schema.properties.contains_key(name),
        };
        let required = Vec::from_iter(schema.required.iter().filter(has_no_field).cloned());
        constraints.extend(wrap_nonempty(required, Constraint::Required));
        constraints
    }

    /// The constraints of a named struct that a field would otherwise hold.
    pub(super) fn lower_root(self, schema: &Schema) -> Vec<Constraint> {
        let mut constraints = lower_limits(schema);
        constraints.extend(self.lower_compound_keywords(schema));
        constraints
    }

    fn lower_schema(self, schema: &Schema, coverage: Coverage<'_>) -> Vec<Constraint> {
        let mut constraints = lower_scalar_keywords(schema, coverage);
        constraints.extend(lower_limits(schema));
        if !matches!(coverage, Coverage::Table(_)) {
            constraints.extend(lower_structure_keywords(schema));
            constraints.extend(self.lower_properties(schema.properties.iter(), coverage));
        } else if matches!(coverage, Coverage::Table(Type::Map(_))) {
            constraints.extend(wrap_nonempty(schema.required.clone(), Constraint::Required));
        }
        if let Some(items) = &schema.items {
            let nested = self.lower_member(items, coverage.get_element());
            constraints.extend(wrap_nonempty(nested, Constraint::Items));
        }
        if let Some(values) = schema.map_values().filter(|_| schema.properties.is_empty()) {
            let nested = self.lower_member(values, coverage.get_element());
            constraints.extend(wrap_nonempty(nested, Constraint::Values));
        }
        constraints.extend(self.lower_compound_keywords(schema));
        constraints.extend(schema.extensions.embedded.then_some(Constraint::EmbeddedResource));
        constraints
    }

    /// The constraints of a value that has no field to hold its default.
    fn lower_member(self, schema: &Schema, coverage: Coverage<'_>) -> Vec<Constraint> {
        let mut constraints = self.lower_schema(schema, coverage);
        if !schema.default.is_null() {
            constraints.push(Constraint::Default(schema.default.to_string()));
        }
        constraints
    }

    fn lower_properties<'s>(
        self,
        properties: impl Iterator<Item = (&'s String, &'s Nested)>,
        coverage: Coverage<'_>,
    ) -> Vec<Constraint> {
        let lower_property = |(name, schema): (&String, &Nested)| {
            let nested = self.lower_member(schema, coverage);
            wrap_nonempty(nested, |nested| Constraint::Property(name.clone(), nested))
        };
        properties.filter_map(lower_property).collect()
    }

    /// `allOf`, `anyOf`, `oneOf`, `not`, CEL rules and `additionalProperties: true`.
    fn lower_compound_keywords(self, schema: &Schema) -> Vec<Constraint> {
        let rules =
            schema.extensions.validations.iter().map(|entry| Constraint::Cel(entry.to_string()));
        let mut constraints = Vec::from_iter(rules);
        if !self.is_crd {
            return constraints;
        }
        let lower_part = |part: &Nested| self.lower_schema(part, Coverage::Nothing);
        let lower_parts = |parts: &[Nested]| match parts.iter().all(|p| is_fully_lowered(p)) {
            true => Vec::from_iter(parts.iter().map(lower_part)),
            false => Vec::new(),
        };
        let mut any_of = lower_parts(&schema.any_of);
        // controller-gen repeats the two types of an int-or-string in `anyOf`.
        if schema.extensions.int_or_string
            && any_of == ["integer", "string"].map(create_type_constraint)
        {
            any_of.clear();
        }
        constraints.extend(schema.all_of.iter().flat_map(lower_part));
        constraints.extend(wrap_nonempty(any_of, Constraint::AnyOf));
        constraints.extend(wrap_nonempty(lower_parts(&schema.one_of), Constraint::OneOf));
        constraints.extend(lower_parts(schema.not.as_slice()).pop().map(Constraint::Not));
        if schema.map_values().is_some_and(|values| values.is_true_literal) {
            constraints.push(Constraint::PrunedAdditionalValues);
        }
        constraints
    }
}

fn is_type_or_metadata_key(name: &str) -> bool {
    matches!(name, "apiVersion" | "kind" | "metadata")
}

fn create_type_constraint(name: &str) -> Vec<Constraint> {
    vec![Constraint::Type(name.to_owned())]
}

fn wrap_nonempty<T>(items: Vec<T>, wrap: impl FnOnce(Vec<T>) -> Constraint) -> Option<Constraint> {
    (!items.is_empty()).then(|| wrap(items))
}

/// Whether the constraints of `schema` reject all that it rejects, as `oneOf` and `not` need.
fn is_fully_lowered(schema: &Schema) -> bool {
    let mut children = (schema.properties.values().chain(&schema.items).chain(&schema.not))
        .chain(&schema.additional_properties)
        .chain(schema.all_of.iter().chain(&schema.any_of).chain(&schema.one_of));
    schema.reference.is_none()
        && !schema.forbidden
        && schema.types.len() <= 1
        && children.all(|child| is_fully_lowered(child))
}

/// `type`, `enum`, `format` and `pattern`.
fn lower_scalar_keywords(schema: &Schema, coverage: Coverage<'_>) -> Vec<Constraint> {
    let mut constraints = Vec::new();
    if let (Coverage::Nothing, [name]) = (coverage, &schema.types[..]) {
        constraints.extend(create_type_constraint(name));
    }
    if !schema.values.is_empty() && !matches!(coverage, Coverage::Table(Type::Enum(_))) {
        let strings = schema.values.iter().filter_map(Value::as_str).map(str::to_owned);
        constraints.push(match is_enum(schema) || schema.values.iter().all(Value::is_string) {
            true => Constraint::Allowed(strings.collect()),
            false => Constraint::AllowedJson(Value::from(schema.values.clone()).to_string()),
        });
    }
    let format = schema.format.as_deref().map(|name| name.replace('-', ""));
    let format = format.filter(|name| CHECKED_FORMATS.split(' ').any(|known| known == name));
    constraints.extend(format.and_then(|name| Format::from_name(&name)).map(Constraint::Format));
    // The type `Quantity` checks its own syntax.
    let is_quantity = matches!(coverage, Coverage::Table(Type::Quantity) | Coverage::BuiltinType);
    if !(is_quantity && schema.is_quantity()) {
        constraints.extend(schema.pattern.clone().map(Constraint::Pattern));
    }
    constraints
}

/// Numeric bounds and sizes.
fn lower_limits(schema: &Schema) -> Vec<Constraint> {
    let lower_bound = |bound: &Option<Bound>, constructors: [fn(Number) -> Constraint; 2]| {
        bound
            .as_ref()
            .map(|bound| constructors[usize::from(bound.is_exclusive)](bound.value.clone()))
    };
    let lower_size =
        |size: &Option<usize>, create: fn(u64) -> Constraint| size.map(|size| create(size as u64));
    let limits = [
        lower_bound(&schema.minimum, [Constraint::Minimum, Constraint::ExclusiveMinimum]),
        lower_bound(&schema.maximum, [Constraint::Maximum, Constraint::ExclusiveMaximum]),
        schema.multiple_of.clone().map(Constraint::MultipleOf),
        lower_size(&schema.min_length, Constraint::MinLength),
        lower_size(&schema.max_length, Constraint::MaxLength),
        lower_size(&schema.min_items, Constraint::MinItems),
        lower_size(&schema.max_items, Constraint::MaxItems),
        lower_size(&schema.min_properties, Constraint::MinProperties),
        lower_size(&schema.max_properties, Constraint::MaxProperties),
    ];
    limits.into_iter().flatten().collect()
}

/// `required` and the list type, which a shape table otherwise holds.
fn lower_structure_keywords(schema: &Schema) -> impl Iterator<Item = Constraint> {
    let uniqueness = match schema.extensions.list_type.as_deref() {
        Some("set") => Some(Constraint::Unique),
        Some("map") => wrap_nonempty(schema.extensions.list_keys.clone(), Constraint::UniqueBy),
        _ => None,
    };
    wrap_nonempty(schema.required.clone(), Constraint::Required).into_iter().chain(uniqueness)
}
