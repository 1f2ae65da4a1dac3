//! Finds the kinds, fields and enum values that a release does not support.

use super::{ValidationOptions, validate_typed};
use crate::problem::Problem;
use crate::reflect::Reflect;
use crate::release::Release;

/// The kind, fields and enum values of `value` that `release` does not support, with their paths.
pub fn unknown_to<T: Reflect>(value: &T, release: Release) -> Vec<Problem> {
    validate_typed(value, ValidationOptions::unknown_to(release))
}
