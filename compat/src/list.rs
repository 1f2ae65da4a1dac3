//! A list of any resource, including hand-written ones, which have no shape table.

use kubesmith::meta::v1::{ListMeta, ObjectMeta};
use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{DeepMerge, ListableResource, Metadata, Resource, merge_strategies};

/// The response to a list request.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct List<T: ListableResource> {
    /// The objects.
    pub items: Vec<T>,
    /// The resource version and the continue token.
    pub metadata: ListMeta,
}

impl<T: ListableResource> Resource for List<T> {
    const API_VERSION: &'static str = T::API_VERSION;
    const GROUP: &'static str = T::GROUP;
    const KIND: &'static str = T::LIST_KIND;
    const VERSION: &'static str = T::VERSION;
    const URL_PATH_SEGMENT: &'static str = "";
    type Scope = T::Scope;
}

impl<T: ListableResource> Metadata for List<T> {
    type Ty = ListMeta;

    fn metadata(&self) -> &ListMeta {
        &self.metadata
    }

    fn metadata_mut(&mut self) -> &mut ListMeta {
        &mut self.metadata
    }
}

impl<T: ListableResource + Metadata<Ty = ObjectMeta> + DeepMerge> DeepMerge for List<T> {
    fn merge_from(&mut self, other: Self) {
        let is_same_object = |left: &T, right: &T| {
            let (left, right) = (left.metadata(), right.metadata());
            left.namespace == right.namespace && left.name == right.name
        };
        merge_strategies::list::map(&mut self.items, other.items, &[is_same_object], T::merge_from);
        self.metadata.merge_from(other.metadata);
    }
}

impl<T: ListableResource> From<kubesmith::List<T>> for List<T> {
    fn from(list: kubesmith::List<T>) -> Self {
        Self { items: list.items, metadata: list.metadata }
    }
}

/// The wire format, with borrowed members for writing and owned ones for reading.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct WireList<S, I, M> {
    api_version: Option<S>,
    kind: Option<S>,
    items: Option<I>,
    metadata: Option<M>,
}

impl<T: ListableResource + Serialize> Serialize for List<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let list = WireList {
            api_version: Some(Self::API_VERSION),
            kind: Some(Self::KIND),
            items: Some(&self.items),
            metadata: Some(&self.metadata),
        };
        list.serialize(serializer)
    }
}

impl<'de, T: ListableResource + Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let list = WireList::<String, Vec<T>, ListMeta>::deserialize(deserializer)?;
        for (actual, expected) in [(list.api_version, Self::API_VERSION), (list.kind, Self::KIND)] {
            if let Some(actual) = actual.filter(|actual| actual != expected) {
                return Err(D::Error::invalid_value(Unexpected::Str(&actual), &expected));
            }
        }
        Ok(Self {
            items: list.items.unwrap_or_default(),
            metadata: list.metadata.unwrap_or_default(),
        })
    }
}
