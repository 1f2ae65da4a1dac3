//! The trait that every builder implements, and `build()`.

use crate::apply::merge::merge_typed;
use crate::path::Path;
use crate::problem::{Problem, Problems};
use crate::reflect::{Extra, Reflect, erase};
use crate::validation::{ValidationOptions, validate_owners, validate_typed};

/// The methods that every builder has.
pub trait Builder: Sized + 'static {
    /// The struct that it builds.
    type Target: Reflect + From<Self>;

    #[doc(hidden)]
    fn from_value(value: Self::Target) -> Self;

    #[doc(hidden)]
    fn get_value_mut(&mut self) -> &mut Self::Target;

    /// Returns the presence bits of a struct that cannot store them. See `presence.rs`.
    #[doc(hidden)]
    fn get_presence_mut(&mut self) -> Option<&mut Extra> {
        None
    }

    /// Calls `then` only if `condition` is true.
    #[must_use]
    #[inline]
    fn when(self, condition: bool, then: impl FnOnce(Self) -> Self) -> Self {
        if condition { then(self) } else { self }
    }

    /// Calls `then` only if `value` is `Some`.
    #[must_use]
    #[inline]
    fn when_some<T>(self, value: Option<T>, then: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => then(self, value),
            None => self,
        }
    }

    /// Calls `each` once for every item.
    #[must_use]
    #[inline]
    fn for_each<I: IntoIterator>(self, items: I, each: impl FnMut(Self, I::Item) -> Self) -> Self {
        items.into_iter().fold(self, each)
    }

    /// Merges the fields that are set in `overrides`, as server-side apply would.
    #[must_use]
    fn merge(mut self, overrides: &Self::Target) -> Self {
        // Without an `_extra` field, every boolean of `overrides` counts as set.
        if let Some(presence) = self.get_presence_mut() {
            *presence = Extra::default();
        }
        let value = self.get_value_mut();
        *value = merge_typed(value, overrides);
        self
    }
}

/// Implements `build()`.
#[doc(hidden)]
#[inline]
pub fn build<T: Reflect>(value: T) -> Result<T, Problems> {
    check_built_value(&value)?;
    Ok(value)
}

/// Runs the checks of `build()`.
#[doc(hidden)]
#[inline]
pub fn check_built_value<T: Reflect>(value: &T) -> Result<(), Problems> {
    let options = ValidationOptions { values: true, required: true, ..Default::default() };
    let mut problems = validate_typed(value, options);
    problems.extend(validate_owners(erase(value)));
    Problems::into_result(problems)
}

/// Stores `problems` in `value` for `build()` to report, with their paths below `path`.
#[doc(hidden)]
pub fn defer_problems<T: Reflect>(
    value: &mut T,
    path: &Path,
    problems: impl IntoIterator<Item = Problem>,
) {
    for problem in problems {
        let problem = Problem::from_builder(path.join(&problem.path), problem.kind.to_string());
        value.as_object_mut().defer_problem(problem);
    }
}

/// Returns a builder in which nothing is set.
#[doc(hidden)]
pub fn create_builder<B: Builder>() -> B {
    let mut builder = B::from_value(Reflect::create_empty(true));
    if let Some(presence) = builder.get_presence_mut() {
        *presence = Extra::new(true);
    }
    builder
}
