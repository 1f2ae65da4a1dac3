//! A patch for server-side apply, over the ordinary builder.

use serde::ser::{Error, Serialize, Serializer};

use crate::apply::extract::extract_owned_fields;
use crate::apply::preview::preview_apply;
use crate::apply::{ApplyOptions, Change};
use crate::builder::{Builder, ControlledBy, HasMetadata, ObjectMetadata, Value, create_builder};
use crate::codec::decode::from_json;
use crate::codec::encode::serialize;
use crate::problem::Problems;
use crate::reflect::{Reflect, erase};
use crate::resource::{NamespaceResourceScope, Resource};
use crate::validation::{ValidationOptions, validate_owners, validate_typed};

/// A kind that can be patched.
pub trait Patchable: Resource + Reflect + HasMetadata + From<Self::Builder> {
    /// Its builder.
    type Builder: Builder<Target = Self>;
}

/// The fields of one object that one manager applies. Only the name is required.
///
/// It serializes as its body, which contains exactly what was set. A dry-run patch fails to
/// serialize.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Patch<T> {
    body: T,
    options: ApplyOptions,
}

impl<T: Patchable> Patch<T> {
    /// Creates a patch for the object `name`, with the fields that `f` sets.
    pub fn new<R: Value<T>>(name: impl Into<String>, f: impl FnOnce(T::Builder) -> R) -> Self {
        let mut body: T = f(create_builder()).into_value();
        *body.object_meta().fields().name = Some(name.into());
        Self { body, options: ApplyOptions::default() }
    }

    /// Returns the patch that `manager` has applied to `live`, to edit and apply again.
    ///
    /// # Errors
    ///
    /// Fails if `live` has no `managedFields`, or records them for another API version. The result
    /// would be an empty patch, and applying that relinquishes every field.
    pub fn extract(live: &T, manager: &str) -> Result<Self, Problems> {
        Self::extract_from(live, manager, false)
    }

    /// Returns the patch that `manager` has applied to the `status` subresource of `live`.
    ///
    /// # Errors
    ///
    /// Fails as [`extract`](Self::extract) does.
    pub fn extract_status(live: &T, manager: &str) -> Result<Self, Problems> {
        Self::extract_from(live, manager, true)
    }

    fn extract_from(live: &T, manager: &str, status: bool) -> Result<Self, Problems> {
        let options =
            ApplyOptions { field_manager: Some(manager.to_owned()), status, ..Default::default() };
        let body = extract_owned_fields(T::SHAPE, erase(live), &options)?;
        Ok(Self { body: from_json(&body)?, options })
    }

    /// Changes the body. The name and the namespace stay, unless the closure sets others.
    pub fn edit<R: Value<T>>(mut self, f: impl FnOnce(T::Builder) -> R) -> Self {
        let before = self.body.object_meta().fields();
        let (name, namespace) = (before.name.clone(), before.namespace.clone());
        self.body = f(Builder::from_value(self.body)).into_value();
        let after = self.body.object_meta().fields();
        *after.name = after.name.take().or(name);
        *after.namespace = after.namespace.take().or(namespace);
        self
    }

    /// Empties the body. Applying the result relinquishes all of the manager's fields, and the
    /// server removes those that no other manager owns.
    pub fn release(self) -> Self {
        self.edit(|_| create_builder::<T::Builder>())
    }

    /// Makes `owner` the object's controller. See [`ControlledBy::controlled_by`].
    pub fn controlled_by(self, owner: &impl Serialize) -> Self {
        self.edit(|builder| builder.controlled_by(owner))
    }

    /// Sets the manager that will own the fields.
    pub fn field_manager(mut self, name: impl Into<String>) -> Self {
        self.options.field_manager = Some(name.into());
        self
    }

    /// Takes fields from other managers, where a conflict is otherwise an error.
    pub fn force(mut self) -> Self {
        self.options.force = true;
        self
    }

    /// Makes `request` a dry run, which stores nothing. The patch then fails to
    /// serialize, because its body alone would be a real write.
    pub fn dry_run(mut self) -> Self {
        self.options.dry_run = true;
        self
    }

    /// Applies to the `status` subresource.
    pub fn status(mut self) -> Self {
        self.options.status = true;
        self
    }

    /// Returns the body.
    pub fn body(&self) -> &T {
        &self.body
    }

    /// Returns the manager and the flags.
    pub fn options(&self) -> &ApplyOptions {
        &self.options
    }

    /// Checks the body. `request` and serialization call this too.
    ///
    /// # Errors
    ///
    /// Fails for a list item with a missing or repeated key, a malformed quantity, a builder call
    /// that failed, or an owner that cannot control the object.
    pub fn check(&self) -> Result<(), Problems> {
        let options = ValidationOptions { values: true, keys: true, ..Default::default() };
        let mut problems = validate_typed(&self.body, options);
        problems.extend(validate_owners(erase(&self.body)));
        Problems::into_result(problems)
    }

    /// Returns the values that applying the patch would set or remove in `live`.
    ///
    /// If there are none but [`would_change`](Self::would_change) is true, it returns one change
    /// without values, which prints the reason.
    pub fn changes(&self, live: &T) -> Vec<Change> {
        let mut changes = preview_apply(T::SHAPE, erase(live), erase(&self.body), &self.options);
        if let Some(problem) = validate_owners(erase(&self.body)).filter(|_| changes.is_empty()) {
            changes.push(Change::from_description(problem.path, "the owner is invalid"));
        }
        changes
    }

    /// Returns false only if applying the patch would change no value and no ownership in `live`.
    ///
    /// If the patch has no [`field_manager`](Self::field_manager) or `live` has no
    /// `managedFields`, the fields that it removes are unknown, so this is true.
    pub fn would_change(&self, live: &T) -> bool {
        !self.changes(live).is_empty()
    }

    /// Returns the request that applies the patch.
    ///
    /// # Errors
    ///
    /// Fails if [`check`](Self::check) does, if there is no field manager, or if the kind is
    /// namespaced and there is no namespace.
    #[cfg(feature = "http")]
    pub fn request(&self) -> Result<crate::request::Request, Problems> {
        self.check()?;
        let body = crate::codec::encode::to_json(&self.body);
        let get_metadata = |name: &str| body["metadata"][name].as_str().unwrap_or_default();
        let endpoint = crate::request::Endpoint::of::<T>().namespace(get_metadata("namespace"));
        endpoint.apply(get_metadata("name"), &body, &self.options)
    }
}

impl<T: Patchable<Scope = NamespaceResourceScope>> Patch<T> {
    /// Sets the object's namespace.
    pub fn namespace(mut self, namespace: impl Into<String>) -> Self {
        *self.body.object_meta().fields().namespace = Some(namespace.into());
        self
    }
}

impl<T: Patchable> Serialize for Patch<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.options.dry_run {
            return Err(S::Error::custom(
                "a dry-run patch cannot be serialized, because the body does not carry `dryRun`; \
                 send `Patch::request()`, or set the dry run in the client's parameters instead",
            ));
        }
        self.check().map_err(S::Error::custom)?;
        serialize(&self.body, serializer)
    }
}
