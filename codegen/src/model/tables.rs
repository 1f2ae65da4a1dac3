//! Shape tables in memory, so that the runtime's walks serve types that were never compiled.

use std::collections::HashMap;
use std::sync::OnceLock;

use kubesmith_runtime::release::Release;
use kubesmith_runtime::shape::{self, FieldDoc, Flags, Shape, ShapeRef, Ty};

use super::{
    Field, Flag, Kind, ListType, Model, PatchStrategy, Scope, Struct, Type, TypeKind, TypePath,
};

/// Builds tables on demand. They refer to each other as statics do, so they are never freed.
#[derive(Default)]
pub struct Tables {
    cells: HashMap<TypePath, &'static OnceLock<Shape>>,
    pending: Vec<TypePath>,
    release: Option<Release>,
}

impl Tables {
    /// Tables in which built-in fields are required as in this release, and not as in the newest.
    pub fn for_release(release: Option<Release>) -> Self {
        Self { release, ..Self::default() }
    }

    /// The table of a struct.
    pub fn shape(&mut self, model: &Model, id: &TypePath) -> &'static Shape {
        let link = self.link(id);
        while let Some(id) = self.pending.pop() {
            if let Some(structure) = model.get_struct(&id) {
                let shape = self.build(model, &id, structure);
                self.cells[&id].get_or_init(|| shape);
            }
        }
        link.get()
    }

    fn link(&mut self, id: &TypePath) -> ShapeRef {
        ShapeRef::Lazy(self.cells.entry(id.clone()).or_insert_with(|| {
            self.pending.push(id.clone());
            Box::leak(Box::default())
        }))
    }

    fn build(&mut self, model: &Model, id: &TypePath, structure: &Struct) -> Shape {
        let note =
            |field: &Field| FieldDoc { option: leak(&field.option), summary: leak(&field.summary) };
        let fields = structure.fields.iter().map(|field| self.field(model, id, field)).collect();
        let field_docs = structure.fields.iter().map(note).collect();
        let kind = structure.kind.as_ref().map(kind);
        let shape = Shape::new(leak(id.name()), Vec::leak(fields))
            .with_field_docs(Vec::leak(field_docs))
            .with_flags(flags(&structure.flags))
            .with_constraints(super::constraint::leak_constraints(
                &structure.collect_constraints(),
            ));
        Shape { kind, ..shape }
    }

    fn field(&mut self, model: &Model, owner: &TypePath, field: &Field) -> shape::Field {
        let required = match self.release.filter(|_| !owner.is_custom()) {
            Some(release) => field.required_in.contains(release),
            None => field.has_flag(Flag::Required),
        };
        let others = field.flags.iter().filter(|flag| **flag != Flag::Required);
        shape::Field {
            name: leak(&field.name),
            ty: self.ty(model, &field.ty),
            default: leak(&field.default),
            unsupported_releases: field.unsupported_releases,
            flags: flags(others.chain(required.then_some(&Flag::Required))),
            presence_bit: None,
            patch_strategy: convert_patch_strategy(&field.patch_strategy),
        }
    }

    fn ty(&mut self, model: &Model, ty: &Type) -> Ty {
        let mut nested = |inner: &Type| &*Box::leak(Box::new(self.ty(model, inner)));
        match ty {
            Type::Any => Ty::Any,
            Type::Bool => Ty::Bool,
            Type::Int32 => Ty::Int32,
            Type::Int64 => Ty::Int64,
            Type::UInt64 => Ty::UInt64,
            Type::Float => Ty::Float,
            Type::String => Ty::String,
            Type::Bytes => Ty::Bytes,
            Type::Quantity => Ty::Quantity,
            Type::IntOrString => Ty::IntOrString,
            Type::Int64OrString => Ty::Int64OrString,
            Type::Time => Ty::Time,
            Type::MicroTime => Ty::MicroTime,
            Type::FieldSet => Ty::FieldSet,
            Type::Map(value) => Ty::Map(nested(value)),
            Type::Nullable(inner) => Ty::Nullable(nested(inner)),
            Type::List(item, list_type) => Ty::List(nested(item), list(list_type)),
            Type::Object(id) => Ty::Object(self.link(id)),
            Type::Enum(id) => {
                let Some(TypeKind::Enum(variants)) =
                    model.get(id).map(|definition| &definition.body)
                else {
                    return Ty::String;
                };
                let variants = variants.iter().map(|v| shape::Variant {
                    value: leak(&v.value),
                    unsupported_releases: v.unsupported_releases,
                });
                Ty::Enum(Vec::leak(variants.collect()))
            }
        }
    }
}

fn list(list_type: &ListType) -> shape::ListType {
    match list_type {
        ListType::Unstated | ListType::Atomic => shape::ListType::Atomic,
        ListType::Set => shape::ListType::Set,
        ListType::Keyed(keys) => {
            shape::ListType::Keyed(Vec::leak(keys.iter().map(|key| leak(key)).collect()))
        }
    }
}

fn convert_patch_strategy(strategy: &PatchStrategy) -> shape::PatchStrategy {
    match strategy {
        PatchStrategy::Default => shape::PatchStrategy::Default,
        PatchStrategy::Replace => shape::PatchStrategy::Replace,
        PatchStrategy::MergeByValue => shape::PatchStrategy::Merge(shape::ListType::Set),
        PatchStrategy::MergeByKey(key) => {
            shape::PatchStrategy::Merge(list(&ListType::Keyed(vec![key.clone()])))
        }
    }
}

fn kind(kind: &Kind) -> &'static shape::Kind {
    Box::leak(Box::new(shape::Kind {
        api_version: leak(&kind.api_version()),
        kind: leak(&kind.kind),
        plural: leak(&kind.plural),
        namespaced: kind.scope == Scope::Namespace,
        unsupported_releases: kind.unsupported_releases,
        replacement: leak(&kind.replacement),
    }))
}

fn flags<'a>(flags: impl IntoIterator<Item = &'a Flag>) -> Flags {
    flags.into_iter().fold(Flags::NONE, |flags, flag| flags.with(flag.to_runtime_flag().0))
}

fn leak(text: &str) -> &'static str {
    text.to_owned().leak()
}
