//! Lowers schemas to types. A [`Dialect`] implements the differences between Kubernetes' own API
//! and users' schemas.

mod all_of;
mod classify;
mod constraints;
mod documented_default;
mod enums;
mod references;
mod structs;
mod types;

use kubesmith_runtime::PathRef;

use crate::Result;
use crate::load::{Api, Schema};
use crate::model::{Constraint, Kind, Type, TypeDefinition, TypePath};

pub(crate) use classify::{is_definition, is_enum};
use constraints::ConstraintLowerer;
use enums::lower_enum;
pub(crate) use structs::select_storage;

/// References may chain without nesting in the document, so its limit does not bound them.
const MAX_DEPTH: usize = 128;

/// Schemas that only rename or wrap others are inlined at each use, which can grow exponentially.
const MAX_SCHEMA_COUNT: usize = 2_000_000;

pub(crate) trait Dialect {
    /// Kubernetes' own types have Go's ranges and zero values, and never fall back to `Json`.
    const BUILT_IN: bool;

    /// Returns the type of the named schema `name`, or `None` if it is inlined at each use.
    fn resolve_named_type(&self, name: &str) -> Option<Type>;

    /// Returns the type of the schema `name`, which the document refers to and does not define.
    fn resolve_external_type(&self, _name: &str) -> Option<Type> {
        None
    }

    /// Returns the existing type that represents `schema`, if there is one.
    fn find_builtin_type(&mut self, _schema: &Schema, _names: &[String]) -> Option<Type> {
        None
    }

    /// Stores an anonymous type. `names` is its path: a named schema, then properties.
    fn define_type(&mut self, definition: TypeDefinition, names: &[String]) -> TypePath;

    /// Called when the schema at `path` has no single type and is lowered to `Json`.
    fn report_untyped_schema(&mut self, path: &PathRef<'_>) -> Result<()>;
}

pub(crate) struct Lowerer<'a, D> {
    pub dialect: D,
    api: Option<&'a Api>,
    /// The named schema and the properties on the current path. A list or map has the prefix `*`.
    names: Vec<String>,
    /// The targets of the references that are being lowered in place.
    inlining: Vec<&'a Schema>,
    schema_count: usize,
    /// Whether objects keep keys that they do not declare, as they do outside Kubernetes.
    pub open_by_default: bool,
}

impl<'a, D: Dialect> Lowerer<'a, D> {
    pub fn new(dialect: D, api: Option<&'a Api>) -> Self {
        Self {
            dialect,
            api,
            names: Vec::new(),
            inlining: Vec::new(),
            schema_count: 0,
            open_by_default: false,
        }
    }

    /// Lowers a named schema that is a struct or an enum. Errors have paths within it.
    pub fn lower_definition(
        &mut self,
        name: &str,
        schema: &Schema,
        kind: Option<Kind>,
    ) -> Result<TypeDefinition> {
        self.names = vec![name.to_owned()];
        let schema = self.merge_all_of(schema, &PathRef::Root, 0)?;
        if kind.is_none() && is_enum(&schema) {
            return Ok(lower_enum(&schema));
        }
        let mut definition = self.lower_struct(&schema, kind, &PathRef::Root)?;
        if let Some(structure) = definition.as_struct_mut() {
            structure.constraints.extend(self.lower_constraints(|c| c.lower_root(&schema)));
        }
        Ok(definition)
    }

    /// The result of `lower` for a user's schema. Kubernetes' own schemas have no constraints.
    fn lower_constraints(
        &self,
        lower: impl FnOnce(ConstraintLowerer) -> Vec<Constraint>,
    ) -> Vec<Constraint> {
        if D::BUILT_IN {
            Vec::new()
        } else {
            lower(ConstraintLowerer { is_crd: self.api.is_none() })
        }
    }
}
