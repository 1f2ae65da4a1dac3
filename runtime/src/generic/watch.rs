//! One line of a watch stream, for every kind.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

/// A change to an object of type `T`. `S` is `Status`.
#[derive(Debug, Clone, PartialEq)]
pub enum WatchEvent<T, S> {
    /// The object is new.
    Added(T),
    /// The object changed.
    Modified(T),
    /// The object is gone. This is its last state.
    Deleted(T),
    /// Nothing changed. Only the metadata of the object is set, with the resource version.
    Bookmark(T),
    /// The watch failed.
    Error(Box<S>),
}

const TYPES: &[&str] = &["ADDED", "MODIFIED", "DELETED", "BOOKMARK", "ERROR"];

impl<T: Serialize, S: Serialize> Serialize for WatchEvent<T, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        fn event<W: Serializer>(
            to: W,
            ty: &str,
            object: &impl Serialize,
        ) -> Result<W::Ok, W::Error> {
            let mut map = to.serialize_map(Some(2))?;
            map.serialize_entry("type", ty)?;
            map.serialize_entry("object", object)?;
            map.end()
        }
        match self {
            Self::Added(object) => event(serializer, "ADDED", object),
            Self::Modified(object) => event(serializer, "MODIFIED", object),
            Self::Deleted(object) => event(serializer, "DELETED", object),
            Self::Bookmark(object) => event(serializer, "BOOKMARK", object),
            Self::Error(status) => event(serializer, "ERROR", status),
        }
    }
}

impl<'de, T: Deserialize<'de>, S: Deserialize<'de>> Deserialize<'de> for WatchEvent<T, S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EventVisitor(PhantomData))
    }
}

struct EventVisitor<T, S>(PhantomData<(T, S)>);

impl<'de, T: Deserialize<'de>, S: Deserialize<'de>> Visitor<'de> for EventVisitor<T, S> {
    type Value = WatchEvent<T, S>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a watch event")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let (mut ty, mut event, mut early_object) = (None::<String>, None, None::<Value>);
        while let Some(key) = access.next_key::<String>()? {
            match (key.as_str(), &ty) {
                ("type", _) => ty = Some(access.next_value()?),
                ("object", Some(ty)) => {
                    event = Some(access.next_value_seed(ObjectOf(ty, PhantomData))?)
                }
                // The server writes the type first, so only other writers pay for a copy.
                ("object", None) => early_object = Some(access.next_value()?),
                _ => drop(access.next_value::<IgnoredAny>()?),
            }
        }
        let ty = ty.ok_or_else(|| Error::missing_field("type"))?;
        match (event, early_object) {
            (Some(event), _) => Ok(event),
            (None, Some(object)) => {
                serde::de::DeserializeSeed::deserialize(ObjectOf(&ty, PhantomData), object)
                    .map_err(Error::custom)
            }
            (None, None) => Err(Error::missing_field("object")),
        }
    }
}

/// Reads the object of an event of the given type.
struct ObjectOf<'a, T, S>(&'a str, PhantomData<(T, S)>);

impl<'de, T, S> serde::de::DeserializeSeed<'de> for ObjectOf<'_, T, S>
where
    T: Deserialize<'de>,
    S: Deserialize<'de>,
{
    type Value = WatchEvent<T, S>;

    fn deserialize<D: Deserializer<'de>>(self, object: D) -> Result<Self::Value, D::Error> {
        let variant = match self.0 {
            "ADDED" => WatchEvent::Added,
            "MODIFIED" => WatchEvent::Modified,
            "DELETED" => WatchEvent::Deleted,
            "BOOKMARK" => WatchEvent::Bookmark,
            "ERROR" => return Box::deserialize(object).map(WatchEvent::Error),
            other => return Err(Error::unknown_variant(other, TYPES)),
        };
        T::deserialize(object).map(variant)
    }
}
