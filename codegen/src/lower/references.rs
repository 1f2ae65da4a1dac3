//! Follows `$ref`.

use std::borrow::Cow;

use kubesmith_runtime::PathRef;

use super::classify::{allows_null, is_enum};
use super::{Dialect, Lowerer};
use crate::load::{Nested, Schema};
use crate::model::Type;
use crate::{Error, Result};

impl<'a, D: Dialect> Lowerer<'a, D> {
    pub(super) fn lower_reference(&mut self, reference: &str, path: &PathRef<'_>) -> Result<Type> {
        if let Some(ty) = self.find_external_type(reference) {
            return Ok(ty);
        }
        let (name, target) = self.resolve_reference(reference, path)?;
        match name.and_then(|name| self.dialect.resolve_named_type(name)) {
            Some(ty) if allows_null(target) => Ok(Type::Nullable(Box::new(ty))),
            Some(ty) => Ok(ty),
            None if self.inlining.iter().any(|schema| std::ptr::eq(*schema, target)) => {
                self.dialect.report_untyped_schema(path).map(|()| Type::Any)
            }
            None => {
                self.inlining.push(target);
                let ty = self.lower_type(target, path);
                self.inlining.pop();
                ty
            }
        }
    }

    /// Returns the target of `reference`, with its name if it is a named schema.
    pub(super) fn resolve_reference(
        &self,
        reference: &str,
        path: &PathRef<'_>,
    ) -> Result<(Option<&'a str>, &'a Schema)> {
        self.find_target(reference).ok_or_else(|| {
            Error::with_path(path.path(), format!("{reference:?} is not a schema of this document"))
        })
    }

    /// Returns the built-in type that `reference` names, unless the document defines the target.
    pub(super) fn find_external_type(&self, reference: &str) -> Option<Type> {
        let name =
            reference.rsplit('/').next().filter(|_| self.find_target(reference).is_none())?;
        self.dialect.resolve_external_type(name)
    }

    /// Returns the built-in scalar, such as `Quantity`, that the `allOf` of `schema` refers to.
    pub(super) fn find_external_scalar(&self, schema: &Schema) -> Option<Type> {
        let references = schema.all_of.iter().filter_map(|part| part.reference.as_deref());
        references.filter_map(|name| self.find_external_type(name)).find(|ty| ty.id().is_none())
    }

    /// Replaces each alternative of `oneOf` or `anyOf` that refers to an enum with that enum.
    pub(super) fn inline_enum_alternatives<'s>(&self, schema: Cow<'s, Schema>) -> Cow<'s, Schema> {
        let find_enum = |alternative: &Nested| {
            let (_, target) = self.find_target(alternative.reference.as_ref()?)?;
            is_enum(target).then_some(target)
        };
        if !schema.one_of.iter().chain(&schema.any_of).any(|part| find_enum(part).is_some()) {
            return schema;
        }
        let mut schema = schema.into_owned();
        for alternative in schema.one_of.iter_mut().chain(&mut schema.any_of) {
            if let Some(target) = find_enum(alternative) {
                *alternative.0 = target.clone();
            }
        }
        Cow::Owned(schema)
    }

    fn find_target(&self, reference: &str) -> Option<(Option<&'a str>, &'a Schema)> {
        self.api?.resolve_reference(reference)
    }
}
