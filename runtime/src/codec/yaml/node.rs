//! The syntax tree of one document. Strings borrow from the input where they can.

use std::borrow::Cow;

use serde_json::Value;

#[derive(Clone)]
pub(super) struct Node<'a> {
    /// The byte offset in the document's text.
    pub(super) offset: usize,
    pub(super) content: Content<'a>,
}

#[derive(Clone)]
pub(super) enum Content<'a> {
    Null,
    Bool(bool),
    Integer(i64),
    /// An integer above `i64::MAX`.
    LargeInteger(u64),
    Float(f64),
    String(Cow<'a, str>),
    /// A plain `<<`. It merges maps as a key, and is that string as a value.
    MergeKey,
    Sequence(Vec<Node<'a>>),
    Mapping(Vec<Entry<'a>>),
}

#[derive(Clone)]
pub(super) struct Entry<'a> {
    pub(super) key: Key<'a>,
    pub(super) value: Node<'a>,
}

#[derive(Clone)]
pub(super) struct Key<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) offset: usize,
    pub(super) is_merge: bool,
}

pub(super) const MERGE_KEY: &str = "<<";

/// An estimate of what a node takes as a [`Value`].
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) byte_count: usize,
    pub(super) depth: usize,
}

impl<'a> Node<'a> {
    pub(super) fn into_value(self) -> Value {
        match self.content {
            Content::Null => Value::Null,
            Content::Bool(value) => value.into(),
            Content::Integer(value) => value.into(),
            Content::LargeInteger(value) => value.into(),
            Content::Float(value) => value.into(),
            Content::String(text) => text.into(),
            Content::MergeKey => MERGE_KEY.into(),
            Content::Sequence(items) => items.into_iter().map(Self::into_value).collect(),
            Content::Mapping(entries) => {
                let mut members = serde_json::Map::new();
                for Entry { key, value } in entries {
                    members.insert(key.text.into_owned(), value.into_value());
                }
                members.into()
            }
        }
    }

    /// Returns the entries of a mapping, and none for any other node.
    pub(super) fn get_entries(&self) -> &[Entry<'a>] {
        match &self.content {
            Content::Mapping(entries) => entries,
            _ => &[],
        }
    }

    pub(super) fn measure_size(&self) -> Size {
        const NODE_BYTES: usize = 96;
        // The first node of a `BTreeMap` has a capacity of eleven entries.
        const MAP_BYTES: usize = 640;
        let add_child = |total: Size, key_bytes: usize, child: &Self| {
            let Size { byte_count, depth } = child.measure_size();
            let byte_count = total.byte_count + key_bytes + byte_count;
            Size { byte_count, depth: total.depth.max(depth + 1) }
        };
        match &self.content {
            Content::Sequence(items) => {
                let empty = Size { byte_count: NODE_BYTES, depth: 1 };
                items.iter().fold(empty, |total, item| add_child(total, 0, item))
            }
            Content::Mapping(entries) => {
                let empty = Size { byte_count: NODE_BYTES + MAP_BYTES, depth: 1 };
                entries.iter().fold(empty, |total, entry| {
                    add_child(total, NODE_BYTES + entry.key.text.len(), &entry.value)
                })
            }
            Content::String(text) => Size { byte_count: NODE_BYTES + text.len(), depth: 0 },
            _ => Size { byte_count: NODE_BYTES, depth: 0 },
        }
    }
}
