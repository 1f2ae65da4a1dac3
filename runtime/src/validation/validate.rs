//! `value.validate()`: the server's verdict on a new object, without a cluster.

use serde::Serialize;
use serde_json::Value;

use super::{ValidationOptions, validate_json, validate_typed};
use crate::defaulting::apply_defaults;
use crate::problem::{Problem, Problems, Severity};
use crate::reflect::Reflect;
use crate::release::Release;
use crate::shape::{Flags, Shape};

/// Checks a value as the API server does when it creates an object.
///
/// These are the checks of `kubesmith validate`, except for the CEL rules of a CRD.
pub trait Validate: Reflect + Serialize {
    /// Checks the value against the rules of the newest release.
    ///
    /// # Errors
    ///
    /// Returns the problems for which the server rejects the value. Warnings are not among them.
    fn validate(&self) -> Result<(), Problems> {
        select_errors(self.find_problems(None))
    }

    /// Checks the value against the kinds, fields and rules of `release`.
    ///
    /// # Errors
    ///
    /// Returns the problems for which that release rejects the value.
    fn validate_for(&self, release: Release) -> Result<(), Problems> {
        select_errors(self.find_problems(Some(release)))
    }

    /// The problems of every [`Severity`] in `release`, or in the newest release if that is `None`.
    fn find_problems(&self, release: Option<Release>) -> Vec<Problem> {
        match Self::SHAPE.flags.intersects(Flags::CUSTOM) {
            true => find_serialized_problems(self, Self::SHAPE, release),
            false => validate_typed(self, ValidationOptions::all(release)),
        }
    }
}

impl<T: Reflect + Serialize> Validate for T {}

/// Checks any `value` that serializes to an object of `shape`, as [`Validate::validate_for`] does.
/// Without a `release`, the rules are those of the newest.
///
/// # Errors
///
/// Returns the problems for which the server rejects the value, or the error of serializing it.
pub fn validate_serializable(
    value: &(impl Serialize + ?Sized),
    shape: &'static Shape,
    release: Option<Release>,
) -> Result<(), Problems> {
    select_errors(find_serialized_problems(value, shape, release))
}

/// The problems of `object`, a new object of `shape`. If that is a custom kind, `object` first
/// gets its defaults. The rules of a built-in kind read the defaults from the tables.
pub fn validate_new_object(
    object: &mut Value,
    shape: &'static Shape,
    options: ValidationOptions,
) -> Vec<Problem> {
    if shape.flags.intersects(Flags::CUSTOM) {
        apply_defaults(object, shape, options.release);
    }
    validate_json(object, shape, options)
}

fn find_serialized_problems(
    value: &(impl Serialize + ?Sized),
    shape: &'static Shape,
    release: Option<Release>,
) -> Vec<Problem> {
    match serde_json::to_value(value) {
        Ok(mut object) => validate_new_object(&mut object, shape, ValidationOptions::all(release)),
        Err(error) => Problems::from(error).into_iter().collect(),
    }
}

fn select_errors(mut problems: Vec<Problem>) -> Result<(), Problems> {
    problems.retain(|problem| problem.get_severity() == Severity::Error);
    Problems::into_result(problems)
}
