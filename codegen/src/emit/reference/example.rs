//! A short example of a kind: its entry in `examples.yaml`, completed with the required fields.

use std::sync::LazyLock;

use kubesmith_runtime::options::{is_option, json_to_options};
use kubesmith_runtime::shape::{Constraint, Field, Shape, Ty};
use kubesmith_runtime::yaml;
use serde_json::{Map, Value, json};

use super::placeholder::{create_scalar, get_min_length};
use crate::model::{Kind, TypePath};

/// Bounds an example whose required fields are recursive.
const MAX_GENERATED_VALUES: usize = 100;

static BUILTIN_EXAMPLES: LazyLock<Value> =
    LazyLock::new(|| yaml::from_str(include_str!("examples.yaml")).unwrap_or_default());

/// One object, as two YAML documents.
pub struct Example {
    pub options_file: String,
    pub manifest: String,
}

impl Example {
    pub(super) fn new(
        id: &TypePath,
        kind: &Kind,
        shape: &'static Shape,
        needs_api_version: bool,
    ) -> Self {
        let names = [kind.to_string(), kind.kind.clone()];
        let seed =
            names.iter().find_map(|name| BUILTIN_EXAMPLES.get(name)).filter(|_| !id.is_custom());
        let mut seed = seed.and_then(Value::as_object).cloned().unwrap_or_default();
        seed.entry("metadata").or_insert_with(|| json!({ "name": "example" }));
        // A custom resource's schema rarely requires `spec`, but an example without it shows nothing.
        if id.is_custom() && shape.field("spec").is_some_and(|spec| spec.ty.shape().is_some()) {
            seed.insert("spec".to_owned(), json!({}));
        }
        let manifest =
            Completer { remaining_count: MAX_GENERATED_VALUES }.complete_struct(shape, &seed, &[]);
        let mut options = json_to_options(shape, manifest.clone());
        if needs_api_version {
            options["api_version"] = kind.api_version().into();
        }
        Self {
            options_file: yaml::to_string(&json!({ kind.options_key(): [options] }))
                .unwrap_or_default(),
            manifest: yaml::to_string(&manifest).unwrap_or_default(),
        }
    }
}

struct Completer {
    remaining_count: usize,
}

impl Completer {
    /// Keeps the members of `seed` that `shape` declares, and adds the required ones.
    fn complete_struct(
        &mut self,
        shape: &'static Shape,
        seed: &Map<String, Value>,
        constraints: &[Constraint],
    ) -> Value {
        let mut members = Map::new();
        if let Some(kind) = shape.kind {
            members.insert("apiVersion".to_owned(), kind.api_version.into());
            members.insert("kind".to_owned(), kind.kind.into());
        }
        let required_names = collect_required_names(shape, constraints, seed);
        for field in shape.fields {
            let value = match seed.get(field.name) {
                Some(value) => {
                    self.complete_value(&field.ty, value, shape.get_field_constraints(field.name))
                }
                None if needs_value(field) || required_names.contains(&field.name) => {
                    self.create_value(&field.ty, shape.get_field_constraints(field.name))
                }
                None => continue,
            };
            members.insert(field.name.to_owned(), value);
        }
        members.into()
    }

    fn complete_value(&mut self, ty: &Ty, seed: &Value, constraints: &[Constraint]) -> Value {
        match (seed, ty.non_null()) {
            (Value::Object(members), Ty::Object(shape)) => {
                self.complete_struct(shape.get(), members, constraints)
            }
            (Value::Array(items), Ty::List(item_type, _)) => {
                items.iter().map(|item| self.complete_value(item_type, item, &[])).collect()
            }
            _ => seed.clone(),
        }
    }

    fn create_value(&mut self, ty: &Ty, constraints: &[Constraint]) -> Value {
        let can_descend = self.remaining_count > 0;
        self.remaining_count = self.remaining_count.saturating_sub(1);
        let element_constraints = constraints.iter().find_map(|constraint| match constraint {
            Constraint::Items(nested) | Constraint::Values(nested) => Some(*nested),
            _ => None,
        });
        match ty.non_null() {
            Ty::Object(shape) if can_descend => {
                self.complete_struct(shape.get(), &Map::new(), constraints)
            }
            Ty::List(item_type, _) => {
                let length = get_min_length(constraints).max(1).min(self.remaining_count);
                (0..length)
                    .map(|_| self.create_value(item_type, element_constraints.unwrap_or_default()))
                    .collect()
            }
            Ty::Map(value_type) if can_descend => {
                json!({ "example": self.create_value(value_type, element_constraints.unwrap_or_default()) })
            }
            other => create_scalar(other, constraints),
        }
    }
}

fn needs_value(field: &Field) -> bool {
    field.flags.is_enforced() && is_option(field) && field.default.is_empty()
}

/// Returns the fields that constraints require. Of each choice that `seed` does not make, it
/// selects the first alternative.
fn collect_required_names(
    shape: &Shape,
    constraints: &[Constraint],
    seed: &Map<String, Value>,
) -> Vec<&'static str> {
    let mut pending = Vec::from_iter(shape.constraints.iter().chain(constraints));
    let mut required_names = Vec::new();
    while let Some(constraint) = pending.pop() {
        match *constraint {
            Constraint::Required(names) => required_names.extend(names),
            Constraint::Property(name, nested) if nested.contains(&Constraint::NonEmpty) => {
                required_names.extend(
                    shape.field(name).filter(|field| field.default.is_empty()).map(|_| name),
                );
            }
            Constraint::ExactlyOneOf(names) | Constraint::AtLeastOneOf(names)
                if !names.iter().any(|name| seed.contains_key(*name)) =>
            {
                required_names.extend(names.first());
            }
            Constraint::MinProperties(1..) if !shape.fields.iter().any(needs_value) => {
                required_names.extend(shape.fields.first().map(|field| field.name));
            }
            Constraint::OneOf([first, ..]) | Constraint::AnyOf([first, ..]) if seed.is_empty() => {
                pending.extend(*first)
            }
            _ => {}
        }
    }
    required_names
}
