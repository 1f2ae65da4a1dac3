//! Which checks apply at a path, given the structs and fields that lead to it.

use super::ValidationOptions;
use crate::problem::ProblemKind;
use crate::release::Release;
use crate::shape::{Constraint, Field, Flags, Shape};

#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub options: ValidationOptions,
    /// Whether the nearest struct is from a CRD, which the server reads without Go's types.
    pub is_custom: bool,
    /// Whether the objects of the nearest field are embedded resources.
    pub is_embedded: bool,
    /// Whether this is a built-in type that a CRD uses. Its table is not the CRD's schema, so the
    /// constraints of the CRD's field replace its required fields, enums, list keys and rules.
    pub is_in_reused_type: bool,
    /// Whether the server accepts missing fields and unknown enum values here.
    is_not_enforced: bool,
    /// Whether this is the status of a custom resource, which the server drops on creation.
    is_dropped: bool,
}

impl Scope {
    #[inline]
    pub(super) fn new(options: ValidationOptions) -> Self {
        Self {
            options,
            is_custom: false,
            is_embedded: false,
            is_in_reused_type: false,
            is_not_enforced: false,
            is_dropped: false,
        }
    }

    #[inline]
    pub(super) fn enter_struct(self, shape: &Shape) -> Self {
        Self { is_custom: shape.flags.intersects(Flags::CUSTOM), ..self }
    }

    /// The scope of the value of `field`, which is set in a struct of this `shape`.
    #[inline]
    pub(super) fn enter_field(mut self, shape: &Shape, field: &Field) -> Self {
        let is_read_only = field.flags.intersects(Flags::READ_ONLY);
        // The contents of a field that is not enforced are checked, unless the server drops them.
        self.is_not_enforced |= is_read_only && field.flags.intersects(Flags::NOT_ENFORCED);
        if cfg!(feature = "validate") && self.is_custom && (self.options.rules || self.is_dropped) {
            self.enter_custom_field(shape, field);
        }
        self.options.rules &= !is_read_only;
        self
    }

    #[inline]
    fn enter_custom_field(&mut self, shape: &Shape, field: &Field) {
        let is_metadata = field.name == "metadata" && (shape.kind.is_some() || self.is_embedded);
        let is_builtin = |shape: &Shape| !shape.flags.intersects(Flags::CUSTOM);
        self.is_dropped |= field.flags.intersects(Flags::READ_ONLY);
        self.is_embedded = has_embedded_resource(shape.get_field_constraints(field.name));
        if !is_metadata && field.ty.innermost().shape().is_some_and(is_builtin) {
            self.is_in_reused_type = true;
            self.options = ValidationOptions { values: true, unknown: true, ..Default::default() };
        }
    }

    /// The scope in which to report that the required `field` is not set.
    #[inline]
    pub(super) fn enter_unset_field(mut self, field: &Field) -> Self {
        self.is_not_enforced |= field.flags.intersects(Flags::NOT_ENFORCED);
        self
    }

    /// The target release, if it does not support `field`.
    #[inline]
    pub(super) fn find_unsupporting_release(&self, field: &Field) -> Option<Release> {
        self.options.release.filter(|release| field.unsupported_releases.contains(*release))
    }

    /// Whether the server accepts a value with a problem of this `kind` here.
    #[inline]
    pub(super) fn is_accepted_by_server(&self, kind: &ProblemKind) -> bool {
        match kind {
            ProblemKind::UnknownField(_) => false,
            _ if self.is_dropped => true,
            ProblemKind::Missing | ProblemKind::UnknownValue(..) => self.is_not_enforced,
            // In a built-in kind, only server-side apply rejects these.
            ProblemKind::MissingKey | ProblemKind::DuplicateKey(_) => !self.is_custom,
            _ => false,
        }
    }
}

/// Whether `constraints` mark the value, its items or its map values as embedded resources.
#[inline]
fn has_embedded_resource(constraints: &[Constraint]) -> bool {
    constraints.iter().any(|constraint| match constraint {
        Constraint::Items(nested) | Constraint::Values(nested) => has_embedded_resource(nested),
        other => matches!(other, Constraint::EmbeddedResource),
    })
}
