//! Builders and patches for types that kubesmith does not define.

use kubesmith::__runtime::__private::{check_built_value, create_builder};
use kubesmith::{Builder, Patch, Patchable, Problem, ProblemKind, Problems, Reflect, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::convert;

/// A struct of k8s-openapi that has a counterpart in kubesmith. The impls are generated.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a k8s-openapi struct that kubesmith-kube has a builder for",
    note = "enable the kubesmith-kube feature of its API group, and `prerelease` or `legacy` for a version that is not stable",
    note = "for a CRD, run `kubesmith generate` with `--kube`"
)]
pub trait Counterpart: Serialize + DeserializeOwned {
    /// The builder of kubesmith's struct of the same name.
    type Builder: Builder<Target: Clone + PartialEq + Serialize>;
}

/// A struct of k8s-openapi, or a kind from `kubesmith generate --kube`.
pub trait HasBuilder: Sized {
    /// kubesmith's type for the same schema. For a generated kind, it is `Self`.
    type Kubesmith: Reflect + Clone + PartialEq;

    /// The builder that the closures receive.
    type Builder: Builder<Target = Self::Kubesmith>;

    /// Converts to kubesmith's type.
    ///
    /// # Errors
    ///
    /// Fails if the value is not valid on the wire, such as a `FieldsV1` that is not a JSON
    /// object, or if it is nested more than 128 levels deep.
    fn try_to_kubesmith(&self) -> Result<Self::Kubesmith, Problems>;

    /// Converts from kubesmith's type.
    ///
    /// # Errors
    ///
    /// Returns the path of each field that the selected version of k8s-openapi does not have.
    fn from_kubesmith(value: Self::Kubesmith) -> Result<Self, Problems>;

    /// Builds a value from what `build` sets.
    ///
    /// # Errors
    ///
    /// Returns the errors of the builder's `build()`, or else those of
    /// [`from_kubesmith`](Self::from_kubesmith).
    fn build_with<R: Value<Self::Kubesmith>>(
        build: impl FnOnce(Self::Builder) -> R,
    ) -> Result<Self, Problems> {
        let value = build(create_builder()).into_value();
        check_built_value(&value)?;
        Self::from_kubesmith(value)
    }

    /// Returns a copy of this value with the changes that `edit` makes.
    ///
    /// # Errors
    ///
    /// Those of [`build_with`](Self::build_with), except for errors that `self` already has: the
    /// server stores some objects that lack a required field.
    fn edit_with<R: Value<Self::Kubesmith>>(
        &self,
        edit: impl FnOnce(Self::Builder) -> R,
    ) -> Result<Self, Problems> {
        let value = edit(Builder::from_value(self.try_to_kubesmith()?)).into_value();
        if let Err(problems) = check_built_value(&value) {
            let original_problems = check_built_value(&self.try_to_kubesmith()?).err();
            reject_new_problems(problems, original_problems.as_deref().unwrap_or_default())?;
        }
        Self::from_kubesmith(value)
    }

    /// Returns a server-side apply patch for the object `name`, with what `build` sets.
    fn build_patch<R: Value<Self::Kubesmith>>(
        name: impl Into<String>,
        build: impl FnOnce(Self::Builder) -> R,
    ) -> Patch<Self::Kubesmith>
    where
        Self::Kubesmith: Patchable<Builder = Self::Builder>,
    {
        Patch::new(name, build)
    }
}

impl<K: Counterpart> HasBuilder for K {
    type Kubesmith = <K::Builder as Builder>::Target;
    type Builder = K::Builder;

    fn try_to_kubesmith(&self) -> Result<Self::Kubesmith, Problems> {
        convert::to_kubesmith(self)
    }

    fn from_kubesmith(value: Self::Kubesmith) -> Result<Self, Problems> {
        convert::from_kubesmith(&value)
    }
}

fn reject_new_problems(problems: Problems, original_problems: &[Problem]) -> Result<(), Problems> {
    let original_messages: std::collections::HashSet<String> = original_problems
        .iter()
        .filter(|problem| !matches!(problem.kind, ProblemKind::BuilderError(_)))
        .map(Problem::to_string)
        .collect();
    let is_new = |problem: &Problem| !original_messages.contains(&problem.to_string());
    Problems::into_result(problems.into_iter().filter(is_new).collect())
}
