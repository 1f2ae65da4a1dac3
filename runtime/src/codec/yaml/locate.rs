//! Finds paths in a syntax tree.

use std::collections::HashMap;

use super::node::{Content, Node};
use crate::path::{Path, PathSegment};

/// The requested paths, with the offset of each prefix that was found.
#[derive(Default)]
struct PathTrie {
    offset: Option<usize>,
    children: HashMap<PathSegment, PathTrie>,
}

/// Returns the offset of each path's key or item, or of its nearest ancestor that is present.
pub(super) fn find_offsets(root: &Node<'_>, paths: &[Path]) -> Vec<usize> {
    let mut trie = PathTrie::default();
    for path in paths {
        path.0
            .iter()
            .fold(&mut trie, |parent, segment| parent.children.entry(segment.clone()).or_default());
    }
    record_offsets(root, &mut trie);
    let find_nearest = |path: &Path| {
        let offsets = path.0.iter().scan(&trie, |parent, segment| {
            *parent = parent.children.get(segment)?;
            parent.offset
        });
        offsets.last().unwrap_or(root.offset)
    };
    paths.iter().map(find_nearest).collect()
}

fn record_offsets(node: &Node<'_>, trie: &mut PathTrie) {
    let mut visit_child = |segment: PathSegment, offset: usize, child: &Node<'_>| {
        if let Some(child_trie) = trie.children.get_mut(&segment) {
            child_trie.offset = Some(offset);
            record_offsets(child, child_trie);
        }
    };
    if let Content::Sequence(items) = &node.content {
        for (index, item) in items.iter().enumerate() {
            visit_child(PathSegment::Index(index), item.offset, item);
        }
    }
    for entry in node.get_entries() {
        visit_child(PathSegment::Key(entry.key.text.to_string()), entry.key.offset, &entry.value);
    }
}
