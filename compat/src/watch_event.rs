//! A watch event for any resource, with k8s-openapi's variants.

use std::collections::BTreeMap;

use kubesmith::meta::v1::{ObjectMeta, Status};
use kubesmith::{Json, serde_json};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// One line of a watch stream.
#[derive(Clone, Debug, PartialEq)]
pub enum WatchEvent<T> {
    /// The object was created.
    Added(T),
    /// The object was deleted.
    Deleted(T),
    /// The object was changed.
    Modified(T),
    /// The stream has reached a resource version.
    Bookmark {
        /// The annotations of the bookmark.
        annotations: BTreeMap<String, String>,
        /// The version to resume from.
        resource_version: String,
    },
    /// An error that is a `Status`.
    ErrorStatus(Status),
    /// Any other error.
    ErrorOther(Json),
}

#[derive(Deserialize, Serialize)]
#[serde(tag = "type", content = "object", rename_all = "UPPERCASE")]
enum WireEvent<T> {
    Added(T),
    Deleted(T),
    Modified(T),
    Bookmark { metadata: Box<ObjectMeta> },
    Error(Json),
}

impl<T: Serialize> Serialize for WatchEvent<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let event = match self {
            Self::Added(object) => WireEvent::Added(object),
            Self::Deleted(object) => WireEvent::Deleted(object),
            Self::Modified(object) => WireEvent::Modified(object),
            Self::Bookmark { annotations, resource_version } => WireEvent::Bookmark {
                metadata: Box::new(ObjectMeta {
                    annotations: Some(annotations.clone()),
                    resource_version: Some(resource_version.clone()),
                    ..ObjectMeta::default()
                }),
            },
            Self::ErrorStatus(status) => {
                WireEvent::Error(serde_json::to_value(status).map_err(ser::Error::custom)?)
            }
            Self::ErrorOther(error) => WireEvent::Error(error.clone()),
        };
        event.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for WatchEvent<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match WireEvent::deserialize(deserializer)? {
            WireEvent::Added(object) => Self::Added(object),
            WireEvent::Deleted(object) => Self::Deleted(object),
            WireEvent::Modified(object) => Self::Modified(object),
            WireEvent::Bookmark { metadata } => Self::Bookmark {
                annotations: metadata.annotations.unwrap_or_default(),
                resource_version: (metadata.resource_version)
                    .ok_or_else(|| de::Error::missing_field("resourceVersion"))?,
            },
            WireEvent::Error(error) if error["kind"] == "Status" => {
                Self::ErrorStatus(serde_json::from_value(error).map_err(de::Error::custom)?)
            }
            WireEvent::Error(error) => Self::ErrorOther(error),
        })
    }
}
