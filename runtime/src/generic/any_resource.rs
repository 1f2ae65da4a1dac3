//! An object whose kind is known only at run time.

use std::fmt;

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error};
use serde::ser::{Serialize, Serializer};
use serde_json::Value;

use crate::codec::decode::from_json;
use crate::codec::encode::to_json;
use crate::path::Path;
use crate::problem::{Problem, ProblemKind};
use crate::reflect::Reflect;
use crate::release::Release;
use crate::resource::Resource;
use crate::shape::Shape;
use crate::validation::{ValidationOptions, validate_json};

/// The built-in kinds that a program was compiled with.
pub trait Catalog {
    /// `ObjectMeta`.
    type Meta: Reflect + Clone;
    /// The shape of every kind.
    const KINDS: &'static [&'static Shape];
}

/// An object of any kind, kept whole.
pub struct AnyResource<C: Catalog> {
    object: Value,
    metadata: C::Meta,
    /// Until the metadata is edited, the object is written exactly as it was read.
    edited: bool,
}

impl<C: Catalog> AnyResource<C> {
    /// Converts any serializable object.
    ///
    /// # Errors
    ///
    /// Returns an error if `object` does not serialize with an `apiVersion` and a `kind`.
    pub fn new(object: &impl Serialize) -> serde_json::Result<Self> {
        Self::try_from(serde_json::to_value(object)?)
    }

    /// Such as `apps/v1`.
    pub fn api_version(&self) -> &str {
        self.object["apiVersion"].as_str().unwrap_or_default()
    }

    /// Such as `Deployment`.
    pub fn kind(&self) -> &str {
        self.object["kind"].as_str().unwrap_or_default()
    }

    /// The metadata.
    pub fn metadata(&self) -> &C::Meta {
        &self.metadata
    }

    /// The metadata, to change.
    pub fn metadata_mut(&mut self) -> &mut C::Meta {
        self.edited = true;
        &mut self.metadata
    }

    /// Whether the object is a `T`.
    pub fn is<T: Resource>(&self) -> bool {
        (self.api_version(), self.kind()) == (T::API_VERSION, T::KIND)
    }

    /// Decodes the object as a `T`.
    ///
    /// # Errors
    ///
    /// Returns an error if the object is of another kind, or a value has the wrong type.
    pub fn to<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        T::deserialize(&*self.document())
    }

    /// The whole object.
    pub fn to_value(&self) -> Value {
        self.document().into_owned()
    }

    fn document(&self) -> std::borrow::Cow<'_, Value> {
        let mut document = std::borrow::Cow::Borrowed(&self.object);
        if self.edited {
            document.to_mut()["metadata"] = to_json(&self.metadata);
        }
        document
    }

    /// The table of the object's kind, if it is built in and its features are on.
    pub fn shape(&self) -> Option<&'static Shape> {
        let identity = (self.api_version(), self.kind());
        let is_ours =
            |shape: &&Shape| shape.kind.is_some_and(|k| (k.api_version, k.kind) == identity);
        C::KINDS.iter().copied().find(is_ours)
    }

    /// What `release` would not know of the object. A kind without a [table](Self::shape) is
    /// reported too, since nothing can be said for it.
    pub fn unknown_to(&self, release: Release) -> Vec<Problem> {
        let Some(shape) = self.shape() else {
            let message = format!("no schema for {} {}", self.api_version(), self.kind());
            return vec![Problem::new(Path::default().key("kind"), ProblemKind::Invalid(message))];
        };
        validate_json(&self.document(), shape, ValidationOptions::unknown_to(release))
    }
}

impl<C: Catalog> TryFrom<Value> for AnyResource<C> {
    type Error = serde_json::Error;

    fn try_from(object: Value) -> serde_json::Result<Self> {
        for key in ["apiVersion", "kind"] {
            if object[key].as_str().is_none_or(str::is_empty) {
                return Err(Error::custom(format_args!("{key}: expected a string")));
            }
        }
        let metadata = match &object["metadata"] {
            Value::Null => C::Meta::default(),
            metadata => {
                from_json(metadata).map_err(|e| Error::custom(format_args!("metadata.{e}")))?
            }
        };
        Ok(Self { object, metadata, edited: false })
    }
}

impl<C: Catalog> Serialize for AnyResource<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.document().serialize(serializer)
    }
}

impl<'de, C: Catalog> Deserialize<'de> for AnyResource<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::try_from(Value::deserialize(deserializer)?).map_err(Error::custom)
    }
}

impl<C: Catalog> Clone for AnyResource<C> {
    fn clone(&self) -> Self {
        Self { object: self.object.clone(), metadata: self.metadata.clone(), edited: self.edited }
    }
}

impl<C: Catalog> PartialEq for AnyResource<C> {
    fn eq(&self, other: &Self) -> bool {
        self.document() == other.document()
    }
}

impl<C: Catalog> fmt::Debug for AnyResource<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::reflect::ValueRef::Json(&self.document()).fmt(f)
    }
}
