//! Finds out how the server's defaulting changes a manifest, by running the runtime's
//! `apply_defaults` on sample values.

use std::collections::HashMap;

use kubesmith_runtime::defaulting::apply_defaults;
use kubesmith_runtime::shape::{Field, Flags, Shape, Ty};
use serde_json::{Map, Value, json};

use crate::model::{Model, Tables, TypePath};

/// The effects of defaulting that a module must anticipate. The provider itself accepts a default
/// for a field that was never set.
#[derive(Default)]
pub(super) struct ServerDefaults {
    amended_paths: HashMap<TypePath, Vec<String>>,
    fields: HashMap<TypePath, HashMap<&'static str, FieldDefaults>>,
}

/// How defaulting treats one scalar field.
#[derive(Default, Clone, Copy)]
pub(super) struct FieldDefaults {
    /// Whether the zero value is replaced by a default.
    pub is_zero_replaced: bool,
    /// The sibling field whose default is this field's value.
    pub copy_target: Option<&'static str>,
}

impl ServerDefaults {
    /// Probes the built-in types among `kinds`, and every struct that they contain.
    pub fn probe<'a>(model: &'a Model, kinds: impl Iterator<Item = &'a TypePath>) -> Self {
        let kinds = Vec::from_iter(kinds.filter(|id| !id.is_custom()));
        let (mut defaults, mut tables) = (Self::default(), Tables::default());
        for id in model.collect_reachable_types(kinds.iter().copied()) {
            if model.get_struct(id).is_some() {
                defaults.fields.insert(id.clone(), probe_fields(tables.shape(model, id)));
            }
        }
        for id in kinds {
            defaults.amended_paths.insert(id.clone(), probe_amendments(tables.shape(model, id)));
        }
        defaults
    }

    /// Returns the paths, with `[*]` for a list index, whose values defaulting changes although
    /// they are set.
    pub fn get_amended_paths(&self, kind: &TypePath) -> &[String] {
        self.amended_paths.get(kind).map_or(&[], Vec::as_slice)
    }

    pub fn get_field_defaults(&self, owner: &TypePath, name: &str) -> FieldDefaults {
        self.fields.get(owner).and_then(|fields| fields.get(name)).copied().unwrap_or_default()
    }
}

fn probe_fields(shape: &'static Shape) -> HashMap<&'static str, FieldDefaults> {
    let scalars =
        Vec::from_iter(shape.fields.iter().enumerate().filter_map(|(index, field)| {
            Some((field, create_scalar(&field.ty, field.name, index)?))
        }));
    let get_defaulted_value = |target: &Field, value: Value| {
        let mut sample =
            Value::from_iter(scalars.iter().map(|(it, value)| (it.name, value.clone())));
        sample[target.name] = value;
        apply_defaults(&mut sample, shape, None);
        sample[target.name].take()
    };
    let mut fields = HashMap::<&str, FieldDefaults>::new();
    for (field, sample) in &scalars {
        let zero = if sample.is_string() { json!("") } else { json!(0) };
        fields.entry(field.name).or_default().is_zero_replaced =
            has_default_for_zero(field) || get_defaulted_value(field, zero.clone()) != zero;
        let default = get_defaulted_value(field, Value::Null);
        if let Some((source, _)) = scalars.iter().find(|(_, value)| *value == default) {
            fields.entry(source.name).or_default().copy_target = Some(field.name);
        }
    }
    fields
}

/// The server cannot distinguish the zero value of a field that is not a pointer from no value.
fn has_default_for_zero(field: &Field) -> bool {
    field.flags.intersects(Flags::ALWAYS_SERIALIZED)
        && !field.flags.intersects(Flags::IMPLIED_DEFAULT)
        && !field.default.is_empty()
}

fn probe_amendments(shape: &'static Shape) -> Vec<String> {
    let sample = create_sample(&shape.into(), "", 0, &mut Vec::new());
    let mut defaulted = sample.clone();
    apply_defaults(&mut defaulted, shape, None);
    let mut paths = Vec::new();
    collect_amendments(&shape.into(), &sample, &defaulted, "", &mut paths);
    paths
}

fn collect_amendments(ty: &Ty, before: &Value, after: &Value, path: &str, paths: &mut Vec<String>) {
    match (ty.non_null(), before) {
        _ if before == after || before.is_null() => {}
        (Ty::Object(shape), _) if after.is_object() => {
            for Field { name, ty, .. } in shape.get().fields {
                let path =
                    if path.is_empty() { (*name).to_owned() } else { format!("{path}.{name}") };
                collect_amendments(ty, &before[name], &after[name], &path, paths);
            }
        }
        (Ty::List(item, _), Value::Array(items)) if after.get(items.len()).is_none() => {
            collect_amendments(item, &before[0], &after[0], &format!("{path}[*]"), paths);
        }
        _ => paths.push(path.to_owned()),
    }
}

/// Returns a value in which every list and map has one element, and siblings differ.
fn create_sample(ty: &Ty, name: &str, index: usize, ancestors: &mut Vec<&'static str>) -> Value {
    match ty.non_null() {
        Ty::Object(shape) if !ancestors.contains(&shape.get().name) => {
            ancestors.push(shape.get().name);
            let fields = shape.get().fields.iter().enumerate();
            let members: Map<_, _> = fields
                .filter(|(_, field)| !field.flags.intersects(Flags::READ_ONLY))
                .map(|(index, it)| {
                    (it.name.to_owned(), create_sample(&it.ty, it.name, index, ancestors))
                })
                .collect();
            ancestors.pop();
            members.into()
        }
        Ty::List(item, _) => json!([create_sample(item, name, index, ancestors)]),
        Ty::Map(value) => json!({ name: create_sample(value, name, index, ancestors) }),
        Ty::Quantity => json!("1"),
        // A LimitRange item has defaults only if this is its type.
        Ty::String if name == "type" => json!("Container"),
        scalar => create_scalar(scalar, name, index).unwrap_or_default(),
    }
}

/// Returns a string or number that differs from that of any sibling, from any static default, and
/// from its own lowercase form.
fn create_scalar(ty: &Ty, name: &str, index: usize) -> Option<Value> {
    match ty {
        Ty::String | Ty::Enum(_) => Some(format!("Sample-{name}").into()),
        Ty::Int32 | Ty::Int64 | Ty::IntOrString => Some((70_000 + index).into()),
        _ => None,
    }
}
