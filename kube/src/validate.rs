//! The API server's validation rules, for k8s-openapi's kinds.

use kubesmith::release::Release;
use kubesmith::{Problem, Problems, Validate};

use crate::has_builder::{Counterpart, HasBuilder};

/// The methods of [`Validate`], on a kind of k8s-openapi.
pub trait ValidateExt {
    /// Checks the value as the newest release does when it creates an object.
    ///
    /// # Errors
    ///
    /// Returns the problems for which the server rejects the value. Warnings are not among them.
    fn validate(&self) -> Result<(), Problems>;

    /// Checks the value against the kinds, fields and rules of `release`.
    ///
    /// # Errors
    ///
    /// Returns the problems for which that release rejects the value.
    fn validate_for(&self, release: Release) -> Result<(), Problems>;

    /// Returns the errors and warnings in `release`, or in the newest release if that is `None`.
    fn find_problems(&self, release: Option<Release>) -> Vec<Problem>;
}

impl<K: Counterpart + HasBuilder<Kubesmith: Validate>> ValidateExt for K {
    fn validate(&self) -> Result<(), Problems> {
        self.try_to_kubesmith()?.validate()
    }

    fn validate_for(&self, release: Release) -> Result<(), Problems> {
        self.try_to_kubesmith()?.validate_for(release)
    }

    fn find_problems(&self, release: Option<Release>) -> Vec<Problem> {
        self.try_to_kubesmith().map_or_else(Vec::from_iter, |value| value.find_problems(release))
    }
}
