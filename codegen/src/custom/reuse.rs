//! Finds the built-in type that a schema in a CRD was copied from.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use kubesmith_runtime::release::Release;

use crate::load::{Nested, Schema};
use crate::model::{Catalog, FeatureGate, Struct, Type, TypeDefinition, TypePath};
use crate::text::{description, names};

/// The groups whose types CRDs copy.
const GROUPS: [&str; 8] =
    ["apps", "autoscaling", "batch", "core", "meta", "networking", "policy", "rbac"];

/// With this many fields at all depths, a schema does not match a built-in type by chance.
const MIN_FIELD_COUNT: usize = 5;

/// Upstream rewords descriptions between releases, so one in this many may differ in a copy.
const DESCRIPTIONS_PER_MISMATCH: usize = 4;

pub(super) struct BuiltinTypeMatcher {
    catalog: &'static Catalog,
    /// The structs that have a field of each name.
    structs_by_field: HashMap<&'static str, Vec<TypePath>>,
    /// The names of the fields that have each struct as their type.
    fields_by_type: HashMap<&'static TypePath, BTreeSet<&'static str>>,
}

/// How the descriptions of a schema's properties compare with those of a struct's fields.
#[derive(Default)]
struct DescriptionCounts {
    equal: usize,
    reworded: usize,
    different: usize,
}

impl DescriptionCounts {
    fn is_copy(&self) -> bool {
        self.different * DESCRIPTIONS_PER_MISMATCH <= self.equal + self.reworded + self.different
    }
}

impl BuiltinTypeMatcher {
    pub fn new(catalog: &'static Catalog) -> Self {
        let mut matcher =
            Self { catalog, structs_by_field: HashMap::new(), fields_by_type: HashMap::new() };
        let ids = catalog
            .iter_paths()
            .filter(|id| GROUPS.contains(&id.group()) && !id.module().contains("beta"));
        for id in BTreeSet::from_iter(ids) {
            let stable =
                catalog.get(&id).filter(|definition| definition.gate == FeatureGate::Always);
            for field in stable.and_then(TypeDefinition::as_struct).iter().flat_map(|it| &it.fields)
            {
                matcher.structs_by_field.entry(&field.name).or_default().push(id.clone());
                if let Some(target) = field.ty.id() {
                    matcher.fields_by_type.entry(target).or_default().insert(&field.name);
                }
            }
        }
        matcher
    }

    /// Returns the built-in type for `schema`, which is the schema of the property `property`.
    pub fn find_type(&self, schema: &Schema, property: &str) -> Option<Type> {
        if schema.is_quantity() {
            return Some(Type::Quantity);
        }
        let own_fields =
            schema.properties.keys().filter(|name| !matches!(name.as_str(), "apiVersion" | "kind"));
        let candidates = own_fields
            .map(|name| self.structs_by_field.get(name.as_str()))
            .min_by_key(|ids| ids.map(Vec::len))??;
        let mut ranked: Vec<(usize, &TypePath)> = candidates
            .iter()
            .filter(|id| **id != TypePath::object_meta() && self.matches_struct(schema, id))
            .filter_map(|id| Some((self.compute_match_score(schema, id, property)?, id)))
            .collect();
        ranked.sort_by_key(|(score, id)| (Reverse(*score), *id));
        match ranked[..] {
            // Equal structs, such as the selectors of a ConfigMap's and a Secret's key, are a tie.
            [(best, _), (second, _), ..]
                if best == second && count_fields(schema) < MIN_FIELD_COUNT * 2 =>
            {
                None
            }
            [(score, id), ..] if score > 0 || count_fields(schema) >= MIN_FIELD_COUNT => {
                Some(Type::Object(id.clone()))
            }
            _ => None,
        }
    }

    /// Counts the copied descriptions, plus one if a built-in field named `property` has the type
    /// `id`. Returns `None` if the name or the descriptions of `id` would be false for `schema`.
    fn compute_match_score(&self, schema: &Schema, id: &TypePath, property: &str) -> Option<usize> {
        let (mut own, mut nested) = (DescriptionCounts::default(), DescriptionCounts::default());
        self.compare_descriptions(schema, id, &mut own, Some(&mut nested));
        let has_same_use = schema.properties.len() > 1
            && self.fields_by_type.get(id).is_some_and(|names| names.contains(property));
        (own.is_copy() && nested.is_copy() && is_name_applicable(id, property))
            .then_some(own.equal + usize::from(has_same_use))
    }

    /// Adds the fields of `id` to `counts`, and those below them to `nested_counts` if it is set.
    fn compare_descriptions(
        &self,
        schema: &Schema,
        id: &TypePath,
        counts: &mut DescriptionCounts,
        mut nested_counts: Option<&mut DescriptionCounts>,
    ) {
        let structure = self.catalog.get(id).and_then(TypeDefinition::as_struct);
        for field in structure.iter().flat_map(|structure| &structure.fields) {
            let Some(property) = schema.properties.get(&field.name) else { continue };
            let summary = description::extract_summary(property.description());
            match &field.summary {
                builtin if builtin.is_empty() || summary.is_empty() => {}
                builtin if builtin.eq_ignore_ascii_case(&summary) => counts.equal += 1,
                builtin if description::is_rewording(builtin, &summary) => counts.reworded += 1,
                _ => counts.different += 1,
            }
            if let Some(nested_id) = field.ty.id() {
                let counts = nested_counts.as_deref_mut().unwrap_or(counts);
                self.compare_descriptions(get_element_schema(property), nested_id, counts, None);
            }
        }
    }

    /// Returns whether `schema` has the structure of the built-in struct `id`.
    fn matches_struct(&self, schema: &Schema, id: &TypePath) -> bool {
        let Some((definition, structure)) =
            self.catalog.get(id).and_then(|definition| Some((definition, definition.as_struct()?)))
        else {
            return false;
        };
        if schema.single_type() != Some("object")
            || schema.extensions.preserve_unknown
            || schema.extensions.embedded
            || schema.map_values().is_some()
        {
            return false;
        }
        let releases: Vec<Release> = self
            .catalog
            .releases()
            .iter()
            .filter(|release| !definition.unsupported_releases.contains(*release))
            .collect();
        // A copy from a release that the catalog lacks has the fields common to the adjacent releases.
        let spans = releases.iter().zip(releases.iter().skip(1).chain(releases.last()));
        let is_complete_copy =
            |(from, to): (&Release, &Release)| is_copy_from(schema, structure, [*from, *to]);
        let matches_property = |(name, property): (&String, &Nested)| match structure.field(name) {
            Some(field) => self.matches_type(property, &field.ty),
            None => structure.kind.is_some() && matches!(name.as_str(), "apiVersion" | "kind"),
        };
        // controller-gen writes only a few fields of an `ObjectMeta`, or none.
        (*id == TypePath::object_meta() || spans.into_iter().any(is_complete_copy))
            && schema.properties.iter().all(matches_property)
    }

    fn matches_type(&self, schema: &Schema, ty: &Type) -> bool {
        let has_type = |name: &str, format: Option<&str>| {
            schema.single_type() == Some(name) && schema.format.as_deref() == format
        };
        !schema.is_nullable()
            && match ty {
                Type::Bool => has_type("boolean", None),
                Type::Int32 => has_type("integer", Some("int32")),
                Type::Int64 => has_type("integer", Some("int64")),
                Type::String | Type::Enum(_) => has_type("string", None),
                Type::Bytes => has_type("string", Some("byte")),
                Type::Time | Type::MicroTime => has_type("string", Some("date-time")),
                Type::Quantity => schema.is_quantity(),
                Type::IntOrString => schema.extensions.int_or_string && !schema.is_quantity(),
                Type::List(item, _) => {
                    has_type("array", None)
                        && schema.items.as_ref().is_some_and(|items| self.matches_type(items, item))
                }
                Type::Map(value) => {
                    schema.properties.is_empty()
                        && schema
                            .map_values()
                            .is_some_and(|values| self.matches_type(values, value))
                }
                Type::Object(id) => self.matches_struct(schema, id),
                Type::Any => schema.extensions.preserve_unknown && schema.properties.is_empty(),
                Type::UInt64
                | Type::Float
                | Type::Int64OrString
                | Type::FieldSet
                | Type::Nullable(_) => false,
            }
    }
}

/// Returns whether `schema` has the fields that both releases have, and requires them as one of the two does.
fn is_copy_from(schema: &Schema, structure: &Struct, releases: [Release; 2]) -> bool {
    structure.fields.iter().all(|field| match schema.properties.get(&field.name) {
        None => releases.iter().any(|release| field.unsupported_releases.contains(*release)),
        Some(property) if !property.default.is_null() => true,
        Some(_) => releases
            .iter()
            .any(|release| field.required_in.contains(*release) == schema.requires(&field.name)),
    })
}

/// Counts the fields at all depths.
fn count_fields(schema: &Schema) -> usize {
    let nested =
        schema.items.iter().chain(&schema.additional_properties).map(|nested| count_fields(nested));
    schema.properties.values().map(|property| 1 + count_fields(property)).chain(nested).sum()
}

/// A type such as `DeploymentCondition` or `JobStatus` reports on the built-in kind in its name.
/// Other kinds have the same fields with another meaning, so `property` must repeat that name.
fn is_name_applicable(id: &TypePath, property: &str) -> bool {
    let is_report = ["Condition", "Status"].iter().any(|suffix| id.name().ends_with(suffix));
    !is_report
        || id.group() == "meta"
        || names::singularize(&names::to_snake_case(property))
            .ends_with(&names::to_snake_case(id.name()))
}

/// Returns the schema of the innermost items or values of `schema`, or else `schema` itself.
fn get_element_schema(schema: &Schema) -> &Schema {
    schema.items.as_deref().or(schema.map_values()).map_or(schema, get_element_schema)
}
