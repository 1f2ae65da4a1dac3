//! The last decisions on a model: names in Rust and as options, storage, and builder methods.

use std::collections::{HashMap, HashSet};

use kubesmith_runtime::Extra;
use rayon::prelude::*;

use super::{Field, ListType, Methods, Model, Storage, Struct, Type, TypeKind, TypePath, Variant};
use crate::text::names::{self, Names};

/// Methods that every builder has, itself or through a trait.
const BUILDER_METHODS: [&str; 8] =
    ["build", "clone", "controlled_by", "for_each", "into", "merge", "when", "when_some"];

/// The methods of the runtime's `MetadataBuilder`.
pub(crate) const METADATA_SETTERS: [&str; 11] = [
    "name",
    "generate_name",
    "namespace",
    "labels",
    "add_label",
    "remove_label",
    "annotations",
    "add_annotation",
    "remove_annotation",
    "finalizers",
    "add_finalizer",
];

pub(crate) fn finalize_model(model: &mut Model) {
    box_cycles(model);
    let keys = list_keys(model);
    model.types.par_iter_mut().for_each(|(_, definition)| match &mut definition.body {
        TypeKind::Struct(structure) => finish_struct(structure, &keys),
        TypeKind::Enum(variants) => name_variants(variants),
    });
}

/// The types of the fields by which lists are keyed.
type Keys = HashMap<(TypePath, String), Type>;

fn first_key(ty: &Type) -> Option<(TypePath, String)> {
    let Type::List(item, ListType::Keyed(keys)) = ty.non_null() else { return None };
    let Type::Object(id) = &**item else { return None };
    Some((id.clone(), keys.first()?.clone()))
}

fn list_keys(model: &Model) -> Keys {
    let fields = model
        .types
        .values()
        .filter_map(|definition| definition.as_struct())
        .flat_map(|structure| &structure.fields);
    let typed = fields.filter_map(|field| first_key(&field.ty)).filter_map(|(id, key)| {
        let ty = match &model.get_struct(&id)?.field(&key)?.ty {
            Type::String | Type::Enum(_) => Type::String,
            number @ (Type::Int32 | Type::Int64) => number.clone(),
            _ => return None,
        };
        Some(((id, key), ty))
    });
    typed.collect()
}

/// A struct that held itself without a box would have no size, and no default.
fn box_cycles(model: &mut Model) {
    enum Visit {
        Enter(TypePath),
        Leave(TypePath),
    }
    let (mut ancestors, mut entered) = (HashSet::new(), HashSet::new());
    let mut pending = Vec::from_iter(model.types.keys().rev().cloned().map(Visit::Enter));
    while let Some(visit) = pending.pop() {
        match visit {
            Visit::Enter(id) if entered.insert(id.clone()) => {
                ancestors.insert(id.clone());
                let structure =
                    model.types.get_mut(&id).and_then(|definition| definition.as_struct_mut());
                pending.push(Visit::Leave(id));
                for field in structure.into_iter().flat_map(|it| it.fields.iter_mut().rev()) {
                    match field.ty.non_null() {
                        Type::Object(contained) if ancestors.contains(contained) => {
                            field.storage = Storage::Boxed
                        }
                        Type::Object(contained) if field.storage != Storage::Boxed => {
                            pending.push(Visit::Enter(contained.clone()));
                        }
                        _ => {}
                    }
                }
            }
            Visit::Enter(_) => {}
            Visit::Leave(id) => drop(ancestors.remove(&id)),
        }
    }
}

fn finish_struct(structure: &mut Struct, keys: &Keys) {
    let fields = &mut structure.fields;
    fields.sort_by(|a, b| (a.name != "metadata", &a.name).cmp(&(b.name != "metadata", &b.name)));
    let candidates: Vec<_> = fields
        .iter()
        .map(|field| (field.name.as_str(), names::to_snake_case(&field.name)))
        .collect();
    let reserved: &[&str] = if structure.kind.is_some() { &["api_version", "kind"] } else { &[] };
    let snake_names = names::deduplicate_names(&candidates, reserved);

    let (mut bits, mut idents) = (0..Extra::MAX_PRESENCE_BITS, Names::default());
    for (field, snake) in fields.iter_mut().zip(snake_names) {
        field.ident = idents.allocate_name([names::escape_identifier(&snake)]);
        if field.option.is_empty() {
            field.option = snake;
        }
        if let Storage::NonOptional(_) = field.storage {
            field.storage = bits.next().map_or(Storage::Optional, Storage::NonOptional);
        }
    }
    let methods = name_methods(fields, keys);
    let is_text =
        |name| structure.field(name).is_some_and(|f| matches!(f.ty, Type::String | Type::Enum(_)));
    structure.is_condition = is_text("type") && is_text("status");
    structure.has_metadata_setters =
        structure.object_meta().is_some() && !METADATA_SETTERS.iter().any(|name| methods.has(name));
}

/// The methods named after the fields come first, so that `add_port` can also be a field.
fn name_methods(fields: &mut [Field], keys: &Keys) -> Names {
    let mut allocated = Names::with_reserved(&BUILDER_METHODS);
    let own: Vec<String> =
        fields.iter().map(|field| allocated.allocate_name([field.ident.clone()])).collect();
    for (field, own) in fields.iter_mut().zip(own) {
        let plural = field.ident.trim_matches('_');
        let singular = names::singularize(plural);
        let mut claim = |verb: &str| {
            allocated.allocate_name([format!("{verb}_{singular}"), format!("{verb}_{plural}")])
        };
        let mut methods = Methods { set: own, ..Methods::default() };
        match field.ty.non_null() {
            Type::Object(_) => {
                methods.edit = std::mem::replace(
                    &mut methods.set,
                    allocated.allocate_name([format!("set_{plural}")]),
                );
            }
            Type::List(..) => {
                methods.add = claim("add");
                methods.key = first_key(&field.ty)
                    .and_then(|key| Some((key.1.clone(), keys.get(&key)?.clone())));
                if methods.key.is_some() {
                    (methods.edit, methods.remove) = (claim("edit"), claim("remove"));
                }
            }
            Type::Map(value) => {
                (methods.add, methods.remove) = (claim("add"), claim("remove"));
                if let Type::Object(_) = **value {
                    methods.edit = claim("edit");
                }
            }
            _ => {}
        }
        if let Type::Nullable(_) = field.ty {
            methods.null = allocated.allocate_name([format!("{plural}_null")]);
        }
        field.methods = methods;
    }
    allocated
}

fn name_variants(variants: &mut [Variant]) {
    variants.sort_by(|a, b| a.value.cmp(&b.value));
    let candidates: Vec<_> = variants
        .iter()
        .map(|variant| (variant.value.as_str(), names::to_pascal_case(&variant.value)))
        .collect();
    let idents = names::deduplicate_names(&candidates, &["Other", "Self"]);
    for (variant, ident) in variants.iter_mut().zip(idents) {
        variant.ident = ident;
    }
}
