//! Decides which constraints and rules apply to each struct that the validator visits.

use super::node::{Context, Subject, run_rule};
use super::rules;
use crate::path::PathRef;
use crate::problem::Problem;
use crate::reflect::ValueRef;
use crate::release::Release;
use crate::shape::{Flags, Shape, Ty};

pub(super) struct RuleRunner {
    context: Context,
    root_shape: &'static Shape,
}

impl RuleRunner {
    #[inline]
    pub(super) fn new(root_shape: &'static Shape, release: Option<Release>) -> Self {
        Self { context: Context::new(release), root_shape }
    }

    /// The type of the root object's `metadata`, which an embedded resource has too.
    pub(super) fn get_metadata_type(&self) -> &'static Ty {
        self.root_shape.field("metadata").map_or(&Ty::Any, |field| &field.ty)
    }

    /// Appends the violations of the metadata of the embedded resource `value` to `problems`.
    pub(super) fn validate_embedded_resource(
        &self,
        value: ValueRef<'_>,
        path: &PathRef<'_>,
        problems: &mut Vec<Problem>,
    ) {
        let subject = Subject { value, shape: self.root_shape, path };
        run_rule(&self.context, subject, false, problems, &rules::validate_object);
    }

    /// Appends the violations of the struct `value` at `path` to `problems`.
    pub(super) fn validate_struct(
        &self,
        value: ValueRef<'_>,
        shape: &'static Shape,
        path: &PathRef<'_>,
        problems: &mut Vec<Problem>,
    ) {
        let subject = Subject { value, shape, path };
        if !shape.constraints.is_empty() {
            let is_custom = shape.flags.intersects(Flags::CUSTOM);
            run_rule(&self.context, subject, is_custom, problems, &|node| node.check_struct(shape));
        }
        if matches!(path, PathRef::Root) {
            run_rule(&self.context, subject, false, problems, &rules::validate_object);
            if !problems.is_empty() {
                let (rule, mut unvalidated) = (&rules::report_unvalidated_fields, Vec::new());
                run_rule(&self.context, subject, false, &mut unvalidated, rule);
                rules::downgrade_problems(problems, unvalidated);
                rules::remove_redundant_problems(problems);
            }
        }
    }
}
