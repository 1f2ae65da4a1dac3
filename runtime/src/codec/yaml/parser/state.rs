//! What block and flow context share: the depth limit, anchors, aliases, tags and scalars.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::codec::yaml::error::{SyntaxError, SyntaxResult};
use crate::codec::yaml::limits::{
    AliasBudget, MAX_ALIAS_BYTES, MAX_DEPTH, MAX_IMPLICIT_KEY_LENGTH,
};
use crate::codec::yaml::node::{Content, MERGE_KEY, Node, Size};
use crate::codec::yaml::resolve::{Tag, resolve_plain, resolve_tagged};
use crate::codec::yaml::scanner::Scanner;

pub(super) struct Parser<'a, 'b> {
    pub(super) scanner: Scanner<'a>,
    depth: usize,
    anchors: BTreeMap<&'a str, Anchor<'a>>,
    budget: &'b AliasBudget,
}

struct Anchor<'a> {
    /// The offset of the latest `&` with this name.
    offset: usize,
    /// `None` until the end of its node.
    value: Option<(Content<'a>, Size)>,
}

/// The anchor, with its offset, and the tag in front of a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Properties<'a> {
    anchor: Option<(&'a str, usize)>,
    tag: Option<Tag>,
}

impl Properties<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.anchor.is_none() && self.tag.is_none()
    }
}

/// A scanned node that is not a collection.
pub(super) enum Leaf<'a> {
    Plain(Cow<'a, str>),
    /// A quoted or block scalar, which is a string unless it has a tag.
    Delimited(Cow<'a, str>),
    Alias(&'a str),
}

impl Leaf<'_> {
    pub(super) const EMPTY: Self = Self::Plain(Cow::Borrowed(""));
}

impl<'a, 'b> Parser<'a, 'b> {
    pub(super) fn new(scanner: Scanner<'a>, budget: &'b AliasBudget) -> Self {
        Self { scanner, depth: 0, anchors: BTreeMap::new(), budget }
    }

    /// Calls `parse` one level deeper.
    #[inline]
    pub(super) fn parse_nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> SyntaxResult<T>,
    ) -> SyntaxResult<T> {
        if self.depth == MAX_DEPTH {
            return Err(SyntaxError::from_depth_limit(self.scanner.offset));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Scans the anchor or tag at the cursor into `properties`.
    pub(super) fn scan_property(&mut self, properties: &mut Properties<'a>) -> SyntaxResult<()> {
        let offset = self.scanner.offset;
        let is_repeated = match self.scanner.peek() {
            b'&' => properties.anchor.replace((self.scanner.scan_anchor_name()?, offset)).is_some(),
            _ => properties.tag.replace(Tag::from_text(self.scanner.scan_tag()?)).is_some(),
        };
        self.scanner.is_block_allowed = false;
        match is_repeated {
            true => Err(SyntaxError::new(offset, "a value can have only one anchor and one tag")),
            false => Ok(()),
        }
    }

    /// Scans a quoted scalar or an alias, if one is at the cursor.
    #[inline]
    pub(super) fn scan_quoted_or_alias(&mut self) -> SyntaxResult<Option<Leaf<'a>>> {
        Ok(Some(match self.scanner.peek() {
            b'"' | b'\'' => Leaf::Delimited(self.scanner.scan_quoted_scalar()?),
            b'*' => {
                self.scanner.is_block_allowed = false;
                Leaf::Alias(self.scanner.scan_anchor_name()?)
            }
            _ => return Ok(None),
        }))
    }

    /// Returns whether the cursor is at the `:` of a key that began at `start` without `?`.
    #[inline]
    pub(super) fn is_at_implicit_value(&self, start: usize) -> bool {
        let Scanner { text, offset, line_offset, .. } = self.scanner;
        self.scanner.is_at_indicator(b':')
            && line_offset <= start
            && (offset - start <= MAX_IMPLICIT_KEY_LENGTH
                || text[start..offset].chars().count() <= MAX_IMPLICIT_KEY_LENGTH)
    }

    #[inline]
    pub(super) fn create_leaf_node(
        &mut self,
        leaf: Leaf<'a>,
        properties: &Properties<'a>,
        offset: usize,
    ) -> SyntaxResult<Node<'a>> {
        let content = match (leaf, properties.tag) {
            (Leaf::Plain(text), None) => resolve_plain(&text).unwrap_or(Content::String(text)),
            (Leaf::Delimited(text), None) => Content::String(text),
            (Leaf::Plain(text) | Leaf::Delimited(text), Some(tag)) => {
                resolve_tagged(text, tag).map_err(|message| SyntaxError::new(offset, message))?
            }
            (Leaf::Alias(name), _) if properties.is_empty() => self.expand_alias(name, offset)?,
            (Leaf::Alias(_), _) => {
                return Err(SyntaxError::new(offset, "an alias cannot have an anchor or a tag"));
            }
        };
        if let Some(anchor) = properties.anchor {
            self.store_anchor(anchor, &Node { offset, content: content.clone() })?;
        }
        Ok(Node { offset, content })
    }

    /// Calls `parse` for a collection's content. A tag has no effect on a collection.
    #[inline]
    pub(super) fn parse_collection(
        &mut self,
        properties: &Properties<'a>,
        offset: usize,
        parse: impl FnOnce(&mut Self) -> SyntaxResult<Content<'a>>,
    ) -> SyntaxResult<Node<'a>> {
        if let Some(anchor) = properties.anchor {
            self.declare_anchor(anchor);
        }
        let node = Node { offset, content: self.parse_nested(parse)? };
        if let Some(anchor) = properties.anchor {
            self.store_anchor(anchor, &node)?;
        }
        Ok(node)
    }

    /// Returns the entry for `name`, unless a later anchor, nested in this one's node, has it.
    fn declare_anchor(&mut self, (name, offset): (&'a str, usize)) -> Option<&mut Anchor<'a>> {
        let anchor = self.anchors.entry(name).or_insert(Anchor { offset, value: None });
        (anchor.offset <= offset).then(|| {
            *anchor = Anchor { offset, value: None };
            anchor
        })
    }

    fn store_anchor(&mut self, anchor: (&'a str, usize), node: &Node<'a>) -> SyntaxResult<()> {
        let size = node.measure_size();
        self.consume_budget(size, node.offset)?;
        if let Some(anchor) = self.declare_anchor(anchor) {
            anchor.value = Some((node.content.clone(), size));
        }
        Ok(())
    }

    fn expand_alias(&self, name: &str, offset: usize) -> SyntaxResult<Content<'a>> {
        let Some(Anchor { value: Some((content, size)), .. }) = self.anchors.get(name) else {
            let message = "an alias must follow the end of its anchor, in the same document";
            return Err(SyntaxError::new(offset, message));
        };
        if self.depth + size.depth > MAX_DEPTH {
            return Err(SyntaxError::from_depth_limit(offset));
        }
        self.consume_budget(*size, offset)?;
        Ok(match content {
            Content::MergeKey => Content::String(MERGE_KEY.into()),
            other => other.clone(),
        })
    }

    fn consume_budget(&self, size: Size, offset: usize) -> SyntaxResult<()> {
        if self.budget.try_consume(size.byte_count) {
            return Ok(());
        }
        let message = format!("aliases expand to more than {} MiB", MAX_ALIAS_BYTES >> 20);
        Err(SyntaxError::new(offset, &message))
    }
}

/// Describes an unexpected token by its usual cause, or else by `message`.
pub(super) fn create_token_error(scanner: &Scanner<'_>, message: &str) -> Box<SyntaxError> {
    scanner.create_error(match scanner.peek() {
        b':' if scanner.is_at_indicator(b':') => {
            "unexpected `:`; check the indentation, or put a string that contains `: ` in quotes"
        }
        b'%' | b'@' | b'`' => "a string that starts with `%`, `@` or a backtick must be in quotes",
        _ => message,
    })
}
