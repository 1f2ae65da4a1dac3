//! The model: plain ordered data with every name and type decided. Emitters only print it.

mod catalog;
mod constraint;
mod definition;
mod descriptions;
mod field;
mod field_type;
mod finalize;
mod kind;
mod serialization;
mod tables;
mod target_crate;
mod type_path;

use std::collections::{BTreeMap, BTreeSet};

use kubesmith_runtime::release::Releases;

pub use catalog::Catalog;
pub use constraint::Constraint;
pub use definition::{FeatureGate, Struct, TypeDefinition, TypeKind, Variant};
pub use field::{Field, Flag, Methods, PatchStrategy, Storage};
pub use field_type::{ListType, Type};
#[cfg(feature = "catalog")]
pub(crate) use finalize::METADATA_SETTERS;
pub(crate) use finalize::finalize_model;
pub(crate) use kind::Gvk;
pub(crate) use kind::rank_maturity;
pub use kind::{Kind, Scope, select_preferred};
pub use tables::Tables;
pub use target_crate::TargetCrate;
pub use type_path::TypePath;

/// A set of types.
#[derive(Default)]
pub struct Model {
    /// The types to generate.
    pub types: BTreeMap<TypePath, TypeDefinition>,
    /// Aliases, each with its target.
    pub aliases: BTreeMap<TypePath, TypePath>,
    /// The releases that built-in types were merged from.
    pub releases: Releases,
    /// The built-in types, if this model refers to them and does not hold them.
    pub base: Option<&'static Catalog>,
    /// Whether its kinds are kube resources, with k8s-openapi's `ObjectMeta`.
    pub has_kube_resources: bool,
}

impl Model {
    /// A type of this model or of its base.
    pub fn get(&self, id: &TypePath) -> Option<&TypeDefinition> {
        self.types.get(id).or_else(|| self.base?.get(id))
    }

    /// The struct of this id.
    pub fn get_struct(&self, id: &TypePath) -> Option<&Struct> {
        self.get(id)?.as_struct()
    }

    /// The kinds of this model.
    pub fn kinds(&self) -> impl Iterator<Item = (&TypePath, &Kind)> {
        self.types
            .iter()
            .filter_map(|(id, definition)| Some((id, definition.as_struct()?.kind.as_ref()?)))
    }

    /// The roots, and every type that they refer to at any depth.
    pub fn collect_reachable_types<'a>(
        &'a self,
        roots: impl IntoIterator<Item = &'a TypePath>,
    ) -> BTreeSet<&'a TypePath> {
        let (mut seen, mut pending) = (BTreeSet::new(), Vec::from_iter(roots));
        while let Some(id) = pending.pop() {
            if seen.insert(id) {
                pending.extend(self.get(id).into_iter().flat_map(TypeDefinition::iter_references));
            }
        }
        seen
    }
}
