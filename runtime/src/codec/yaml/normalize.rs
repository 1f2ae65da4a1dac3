//! Reduces a syntax tree to JSON's data model: no merge keys, unique keys and finite numbers.

use std::collections::hash_map::{self, HashMap};
use std::collections::{BTreeMap, HashSet};

use super::error::{SyntaxError, SyntaxResult};
use super::node::{Content, Entry, Node};
use crate::codec::encode::to_exact_integer;
use crate::path::{Path, PathRef};

/// The path of each repeated key, by its offset. Aliases can reach one key by several paths.
pub(super) type DuplicateKeys = BTreeMap<usize, Path>;

pub(super) fn normalize_tree(root: &mut Node<'_>) -> SyntaxResult<DuplicateKeys> {
    let mut duplicates = DuplicateKeys::new();
    normalize_node(root, &PathRef::Root, &mut duplicates)?;
    Ok(duplicates)
}

fn normalize_node(
    node: &mut Node<'_>,
    path: &PathRef<'_>,
    duplicates: &mut DuplicateKeys,
) -> SyntaxResult<()> {
    match &mut node.content {
        Content::Float(value) if !value.is_finite() => {
            let message = "JSON has no infinity and no NaN; put it in quotes";
            return Err(SyntaxError::new(node.offset, message));
        }
        // Go writes a float without a fraction as its shortest decimal digits, which then read as
        // an integer.
        Content::Float(value) if to_exact_integer(*value).is_some() => {
            node.content =
                value.to_string().parse().map_or(Content::Float(*value), Content::Integer);
        }
        Content::Sequence(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                normalize_node(item, &PathRef::Index(path, index), duplicates)?;
            }
        }
        Content::Mapping(entries) => {
            for Entry { key, value } in entries.iter_mut() {
                if !matches!(value.content, Content::String(_)) {
                    normalize_node(value, &PathRef::Key(path, &key.text), duplicates)?;
                }
            }
            if entries.iter().any(|entry| entry.key.is_merge) || has_duplicate_key(entries) {
                *entries = merge_entries(std::mem::take(entries), path, duplicates)?;
            }
        }
        _ => {}
    }
    Ok(())
}

fn has_duplicate_key(entries: &[Entry<'_>]) -> bool {
    const MAX_PAIRWISE_COUNT: usize = 32;
    if entries.len() > MAX_PAIRWISE_COUNT {
        let mut keys = HashSet::with_capacity(entries.len());
        return !entries.iter().all(|entry| keys.insert(&*entry.key.text));
    }
    entries.iter().enumerate().any(|(index, entry)| {
        entries[..index].iter().any(|earlier| earlier.key.text == entry.key.text)
    })
}

/// Expands merge keys and keeps the last value of each key.
fn merge_entries<'a>(
    entries: Vec<Entry<'a>>,
    path: &PathRef<'_>,
    duplicates: &mut DuplicateKeys,
) -> SyntaxResult<Vec<Entry<'a>>> {
    let mut merged: Vec<Entry<'a>> = Vec::new();
    let mut indexes = HashMap::new();
    let mut explicit_keys = HashSet::new();
    for entry in entries {
        let additions = if entry.key.is_merge {
            collect_merged_entries(entry.value)?
        } else {
            if !explicit_keys.insert(entry.key.text.clone()) {
                let key_path = PathRef::Key(path, &entry.key.text);
                duplicates.entry(entry.key.offset).or_insert_with(|| key_path.path());
            }
            vec![entry]
        };
        for addition in additions {
            match indexes.entry(addition.key.text.clone()) {
                hash_map::Entry::Occupied(index) => merged[*index.get()] = addition,
                hash_map::Entry::Vacant(index) => {
                    index.insert(merged.len());
                    merged.push(addition);
                }
            }
        }
    }
    Ok(merged)
}

/// Returns what a merge key adds. The first of several maps has priority, so it comes last.
fn collect_merged_entries(value: Node<'_>) -> SyntaxResult<Vec<Entry<'_>>> {
    let maps = match value.content {
        Content::Sequence(items) => items,
        _ => vec![value],
    };
    let mut entries = Vec::new();
    for map in maps.into_iter().rev() {
        let Content::Mapping(map_entries) = map.content else {
            return Err(SyntaxError::new(map.offset, "`<<` takes a map or a list of maps"));
        };
        entries.extend(map_entries);
    }
    Ok(entries)
}
