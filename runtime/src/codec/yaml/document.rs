//! One parsed document of a stream, and the objects in it.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

use super::error::{Error, Position};
use super::locate::find_offsets;
use super::node::{Content, Node};
use super::normalize::DuplicateKeys;
use super::split::RawDocument;
use crate::path::{Path, PathSegment};

/// A document that is not empty.
pub struct Document<'a> {
    /// The JSON that kubectl converts it to.
    pub value: Value,
    /// The position of its root node.
    pub start: Position,
    /// The repeated keys. `value` has the last value of each.
    pub duplicates: Vec<Duplicate>,
    /// The top-level keys in input order, which `value` does not preserve.
    pub key_order: Vec<String>,
    /// Values have no positions, so this is parsed again if one is requested.
    raw: RawDocument<'a>,
}

/// A repeated occurrence of a key in one map.
#[derive(Debug, Clone)]
pub struct Duplicate {
    /// The key's path.
    pub path: Path,
    /// The position of this occurrence.
    pub position: Position,
}

impl<'a> RawDocument<'a> {
    /// Parses the document. Returns `None` if it is empty or null.
    ///
    /// # Errors
    ///
    /// Fails on a syntax error, and past a limit. The position is relative to the stream.
    pub fn parse(&self) -> Result<Option<Document<'a>>, Error> {
        Ok(ParsedTree::from_raw(self.clone())?.map(ParsedTree::into_document))
    }
}

/// A document that is not empty, before its conversion to a [`Value`].
pub(super) struct ParsedTree<'a> {
    raw: RawDocument<'a>,
    root: Node<'a>,
    duplicates: DuplicateKeys,
}

impl<'a> ParsedTree<'a> {
    pub(super) fn from_raw(raw: RawDocument<'a>) -> Result<Option<Self>, Error> {
        let (root, duplicates) = raw.parse_tree()?;
        Ok((!matches!(root.content, Content::Null)).then_some(Self { raw, root, duplicates }))
    }

    pub(super) fn into_document(self) -> Document<'a> {
        let positions = self.raw.get_positions(&Vec::from_iter(self.duplicates.keys().copied()));
        let duplicates = self.duplicates.into_values().zip(positions);
        Document {
            start: self.raw.get_position(self.root.offset),
            duplicates: duplicates.map(|(path, position)| Duplicate { path, position }).collect(),
            key_order: self
                .root
                .get_entries()
                .iter()
                .map(|entry| entry.key.text.to_string())
                .collect(),
            value: self.root.into_value(),
            raw: self.raw,
        }
    }

    /// Deserializes the whole document.
    pub(super) fn decode_root<T: DeserializeOwned>(self) -> Result<T, Error> {
        // The second attempt finds the path of an error, and supports what only serde_json's own
        // deserializer does, such as integer keys and `RawValue`.
        T::deserialize(&self.root).or_else(|_| {
            let document = self.into_document();
            document.decode(&Path::default(), &document.value)
        })
    }

    /// Deserializes the document, or each of its items if it is a list.
    pub(super) fn decode_objects<T: DeserializeOwned>(
        self,
        objects: &mut Vec<T>,
    ) -> Result<(), Error> {
        let has_list_kind = self.root.get_entries().iter().any(|entry| {
            entry.key.text == "kind"
                && matches!(&entry.value.content, Content::String(kind) if kind.ends_with(LIST_SUFFIX))
        });
        if !has_list_kind {
            objects.push(self.decode_root()?);
            return Ok(());
        }
        let mut document = self.into_document();
        for (path, object) in document.take_objects() {
            objects.push(document.decode(&path, &object)?);
        }
        Ok(())
    }
}

impl Document<'_> {
    /// Takes the objects out of the document, each with its path: the document itself, or the
    /// items of a list. Items of a typed list, such as a `RoleList`, get its item kind.
    pub fn take_objects(&mut self) -> Vec<(Path, Value)> {
        let mut objects = Vec::new();
        flatten_lists(Path::default(), self.value.take(), &mut objects);
        objects
    }

    /// Returns the position of each path, or of its nearest ancestor that is present.
    pub fn locate(&self, paths: &[Path]) -> Vec<Position> {
        match self.raw.with_new_budget().parse_tree() {
            Ok((root, _)) => self.raw.get_positions(&find_offsets(&root, paths)),
            Err(_) => vec![self.start; paths.len()],
        }
    }

    /// Deserializes `value`, which was taken from `path` in this document.
    ///
    /// # Errors
    ///
    /// Fails with the position and the path of the first value that does not match `T`.
    pub fn decode<T: DeserializeOwned>(&self, path: &Path, value: &Value) -> Result<T, Error> {
        decode(value).map_err(|(inner_path, mut message)| {
            let prefix = format!("{inner_path}: ");
            if !inner_path.0.is_empty() && !message.starts_with(&prefix) {
                message.insert_str(0, &prefix);
            }
            Error::new(self.locate(&[path.join(&inner_path)])[0], message)
        })
    }
}

/// Deserializes `value`.
///
/// # Errors
///
/// Returns the path and the message of the first value that does not match `T`.
#[doc(hidden)]
pub fn decode<T: DeserializeOwned>(value: &Value) -> Result<T, (Path, String)> {
    let convert_segment = |segment: &Segment| match segment {
        Segment::Seq { index } => Some(PathSegment::Index(*index)),
        Segment::Map { key } | Segment::Enum { variant: key } => {
            Some(PathSegment::Key(key.clone()))
        }
        Segment::Unknown => None,
    };
    // Tracking the path is slow, so only a second attempt does it.
    let decoded = T::deserialize(value).or_else(|_| serde_path_to_error::deserialize(value));
    decoded.map_err(|error| {
        (Path(error.path().iter().map_while(convert_segment).collect()), error.inner().to_string())
    })
}

const LIST_SUFFIX: &str = "List";

fn flatten_lists(path: Path, mut value: Value, objects: &mut Vec<(Path, Value)>) {
    let item_kind =
        value["kind"].as_str().and_then(|kind| kind.strip_suffix(LIST_SUFFIX)).map(str::to_owned);
    let has_name = !value["metadata"]["name"].is_null();
    let (item_kind, items) = match (item_kind, value.get_mut("items")) {
        (Some(kind), Some(Value::Array(items))) => (kind, std::mem::take(items)),
        (Some(_), None | Some(Value::Null)) if !has_name => return,
        _ => return objects.push((path, value)),
    };
    let path = path.key("items");
    for (index, mut item) in items.into_iter().enumerate() {
        if let Some(members) = item.as_object_mut().filter(|_| !item_kind.is_empty()) {
            members.entry("kind").or_insert_with(|| item_kind.as_str().into());
            members.entry("apiVersion").or_insert_with(|| value["apiVersion"].clone());
        }
        flatten_lists(path.index(index), item, objects);
    }
}
