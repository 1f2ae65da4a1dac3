//! The metadata setters of every builder whose struct has `ObjectMeta`.

use std::collections::BTreeMap;

use super::arg::Arg;
use super::edit::{insert, push, remove, replace, set};
use super::many::Many;
use super::traits::Builder;
use crate::reflect::Reflect;

/// The fields of `ObjectMeta` that have metadata setters.
#[doc(hidden)]
pub struct MetadataFields<'a> {
    pub name: &'a mut Option<String>,
    pub generate_name: &'a mut Option<String>,
    pub namespace: &'a mut Option<String>,
    pub labels: &'a mut Option<BTreeMap<String, String>>,
    pub annotations: &'a mut Option<BTreeMap<String, String>>,
    pub finalizers: &'a mut Option<Vec<String>>,
}

/// `ObjectMeta`, which is generated and so cannot be named here.
#[doc(hidden)]
pub trait ObjectMetadata: Reflect {
    fn fields(&mut self) -> MetadataFields<'_>;
}

/// A struct with object metadata.
pub trait HasMetadata {
    /// `ObjectMeta`.
    type Meta: ObjectMetadata;

    #[doc(hidden)]
    fn object_meta(&mut self) -> &mut Self::Meta;
}

macro_rules! define_metadata_setters {
    ($($(#[$doc:meta])* fn $name:ident $(<$marker:ident>)? ($($arg:ident: $ty:ty),*) = $edit:ident($field:ident);)*) => {$(
        $(#[$doc])*
        #[must_use]
        #[inline]
        fn $name $(<$marker>)? (mut self, $($arg: $ty),*) -> Self {
            $edit(self.get_value_mut().object_meta().fields().$field, $($arg),*);
            self
        }
    )*};
}

/// Sets metadata without a closure. A builder with a field of one of these names does not implement it.
pub trait MetadataBuilder: Builder<Target: HasMetadata> {
    define_metadata_setters! {
        /// Sets `metadata.name`.
        fn name(name: impl Arg<String>) = set(name);
        /// Sets `metadata.generateName`, the prefix of a name that the server generates.
        fn generate_name(prefix: impl Arg<String>) = set(generate_name);
        /// Sets `metadata.namespace`.
        fn namespace(namespace: impl Arg<String>) = set(namespace);
        /// Replaces all labels.
        fn labels<M>(labels: impl Many<BTreeMap<String, String>, M>) = replace(labels);
        /// Sets one label.
        fn add_label(key: impl Into<String>, value: impl Arg<String>) = insert(labels);
        /// Removes one label.
        fn remove_label(key: &str) = remove(labels);
        /// Replaces all annotations.
        fn annotations<M>(annotations: impl Many<BTreeMap<String, String>, M>) = replace(annotations);
        /// Sets one annotation.
        fn add_annotation(key: impl Into<String>, value: impl Arg<String>) = insert(annotations);
        /// Removes one annotation.
        fn remove_annotation(key: &str) = remove(annotations);
        /// Replaces all finalizers.
        fn finalizers<M>(finalizers: impl Many<Vec<String>, M>) = replace(finalizers);
        /// Adds a finalizer.
        fn add_finalizer(finalizer: impl Arg<String>) = push(finalizers);
    }
}
