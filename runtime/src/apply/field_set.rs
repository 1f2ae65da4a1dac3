//! The fields that a manager owns, parsed from the `fieldsV1` of a `managedFields` entry.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, Visitor};
use serde_json::Value;

use super::options::ApplyOptions;
use crate::codec::map_key::MapKey;
use crate::reflect::ValueRef;

/// One item of `metadata.managedFields`.
#[derive(Clone, Copy)]
pub(crate) struct ManagedFieldsEntry<'a>(ValueRef<'a>);

impl<'a> ManagedFieldsEntry<'a> {
    /// Returns the entries of `object`, or `None` if it was read without `managedFields`.
    #[inline]
    pub(crate) fn list_all(object: ValueRef<'a>) -> Option<impl Iterator<Item = Self>> {
        let entries = object.get_member("metadata").get_member("managedFields").as_list()?;
        Some(entries.iter().map(Self))
    }

    /// Returns whether the entry records the applies that are sent with `options`.
    #[inline]
    pub(crate) fn matches(self, options: &ApplyOptions) -> bool {
        options.field_manager.as_deref() == Some(self.get_string("manager"))
            && self.get_string("operation") == "Apply"
            && self.get_string("subresource") == if options.status { "status" } else { "" }
    }

    #[inline]
    pub(crate) fn get_api_version(self) -> &'a str {
        self.get_string("apiVersion")
    }

    #[inline]
    fn get_string(self, name: &str) -> &'a str {
        self.0.get_member(name).as_str().unwrap_or_default()
    }

    /// Returns `None` if `fieldsV1` is absent or malformed.
    #[inline]
    pub(crate) fn parse_field_set(self) -> Option<FieldSet<'a>> {
        let mut parser = Parser { nodes: Vec::with_capacity(128), pending: Vec::with_capacity(32) };
        let root = match self.0.get_member("fieldsV1") {
            ValueRef::FieldSet(set) => {
                parser.deserialize(&mut serde_json::Deserializer::from_str(set.as_str()))
            }
            ValueRef::Json(set) => parser.deserialize(set),
            _ => return None,
        };
        Some(FieldSet { root: root.ok()?, nodes: parser.nodes })
    }
}

/// A tree of paths in one allocation. The children of a node are adjacent and sorted by key.
#[derive(Default)]
pub(crate) struct FieldSet<'a> {
    nodes: Vec<Node<'a>>,
    root: Range<usize>,
}

struct Node<'a> {
    /// A field name, or the [key](crate::list_key::ItemKey) of a list item.
    key: Cow<'a, str>,
    children: Range<usize>,
}

impl FieldSet<'_> {
    #[inline]
    pub(crate) fn get_root(&self) -> OwnedFields<'_> {
        OwnedFields { nodes: &self.nodes, children: &self.nodes[self.root.clone()] }
    }
}

/// The owned paths below one value. The default has none.
#[derive(Clone, Copy, Default)]
pub(crate) struct OwnedFields<'a> {
    nodes: &'a [Node<'a>],
    children: &'a [Node<'a>],
}

impl<'a> OwnedFields<'a> {
    #[inline]
    pub(crate) fn len(self) -> usize {
        self.children.len()
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.children.is_empty()
    }

    /// Whether the value is owned atomically. That is false for the default, which owns nothing.
    #[inline]
    pub(crate) fn is_leaf(self) -> bool {
        self.children.is_empty() && !self.nodes.is_empty()
    }

    #[inline]
    pub(crate) fn find_child(self, key: &str) -> Option<Self> {
        let index = self.children.binary_search_by(|child| (*child.key).cmp(key)).ok()?;
        Some(self.descend(&self.children[index]))
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.children.iter().map(move |child| (&*child.key, self.descend(child)))
    }

    #[inline]
    fn descend(self, child: &Node<'_>) -> Self {
        Self { nodes: self.nodes, children: &self.nodes[child.children.clone()] }
    }
}

struct Parser<'a> {
    nodes: Vec<Node<'a>>,
    /// The children of the objects that are still open.
    pending: Vec<Node<'a>>,
}

impl<'de> DeserializeSeed<'de> for &mut Parser<'de> {
    type Value = Range<usize>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for &mut Parser<'de> {
    type Value = Range<usize>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field set")
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let first_pending = self.pending.len();
        while let Some(element) = access.next_key_seed(MapKey)? {
            let children = access.next_value_seed(&mut *self)?;
            // "." marks the value itself as owned, which having a node already implies.
            if element != "." {
                self.pending.push(Node { key: parse_path_element(element), children });
            }
        }
        let start = self.nodes.len();
        if self.pending.len() > first_pending {
            self.nodes.extend(self.pending.drain(first_pending..));
            self.nodes[start..].sort_unstable_by(|left, right| left.key.cmp(&right.key));
        }
        Ok(start..self.nodes.len())
    }
}

/// Converts `f:NAME`, `k:KEY` or `v:VALUE` to the key of a node.
#[inline]
fn parse_path_element(element: Cow<'_, str>) -> Cow<'_, str> {
    // Go escapes more characters in JSON than serde_json does.
    if let Some(json) = element.strip_prefix("k:").or(element.strip_prefix("v:"))
        && json.contains('\\')
        && let Ok(value) = serde_json::from_str::<Value>(json)
    {
        return value.to_string().into();
    }
    let prefix_length = if matches!(element.as_bytes(), [_, b':', ..]) { 2 } else { 0 };
    match element {
        Cow::Borrowed(element) => element[prefix_length..].into(),
        Cow::Owned(mut element) => {
            element.drain(..prefix_length);
            element.into()
        }
    }
}
