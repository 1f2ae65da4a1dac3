//! Streams of objects in YAML, read and written as kubectl does.
//!
//! Input past [`MAX_BYTES`], [`MAX_DEPTH`] or [`MAX_ALIAS_BYTES`] is rejected.

// Reading: `split` → `parser` or `json` → `normalize` → `deserialize` or `document`.
// Writing: serde_json → `json` → `write`.
mod deserialize;
mod document;
mod encoding;
mod error;
mod json;
mod limits;
mod locate;
mod node;
mod normalize;
mod parser;
mod quote;
mod resolve;
mod scanner;
mod split;
mod write;

use serde::de::DeserializeOwned;

use document::ParsedTree;
pub use document::{Document, Duplicate, decode};
pub use encoding::decode_text;
pub use error::{Error, Position};
pub use limits::{MAX_ALIAS_BYTES, MAX_BYTES, MAX_DEPTH};
pub use split::{RawDocument, split_documents};
pub use write::{to_string, to_string_all};

/// Reads every object of a stream. Empty documents are skipped, and a `List` yields its items.
///
/// `T` is any deserializable type, such as a kind, `AnyResource` or a JSON value.
///
/// # Errors
///
/// Fails at the first syntax error or value that does not match `T`, and past a limit.
pub fn from_str_all<T: DeserializeOwned>(text: &str) -> Result<Vec<T>, Error> {
    let mut objects = Vec::new();
    for tree in parse_trees(text) {
        tree?.decode_objects(&mut objects)?;
    }
    Ok(objects)
}

/// Reads a stream that contains exactly one document, not counting empty ones.
///
/// # Errors
///
/// As [`from_str_all`], and if there is no document or a second one.
pub fn from_str<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    parse_single_tree(text)?.decode_root()
}

/// Parses the documents of a stream that are not empty. An error affects only its own document.
pub fn documents(text: &str) -> impl Iterator<Item = Result<Document<'_>, Error>> {
    split_documents(text).filter_map(|raw| raw.parse().transpose())
}

fn parse_trees(text: &str) -> impl Iterator<Item = Result<ParsedTree<'_>, Error>> {
    split_documents(text).filter_map(|raw| ParsedTree::from_raw(raw).transpose())
}

fn parse_single_tree(text: &str) -> Result<ParsedTree<'_>, Error> {
    let mut trees = parse_trees(text);
    let first =
        trees.next().ok_or_else(|| Error::new(Position::START, "there is no document"))??;
    match trees.next().transpose()? {
        Some(second) => Err(Error::new(
            second.into_document().start,
            "expected one document, and found a second",
        )),
        None => Ok(first),
    }
}
