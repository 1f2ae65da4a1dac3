//! Paths into a document, such as `spec.containers[0].image`.

use std::fmt;

/// Where something is in a document.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(pub Vec<PathSegment>);

/// One step of a [`Path`].
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PathSegment {
    /// A field, or a key of a map.
    Key(String),
    /// A position in a list.
    Index(usize),
}

impl Path {
    /// This path, then `rest`.
    #[must_use]
    #[inline]
    pub fn join(&self, rest: &Path) -> Path {
        Path([&self.0[..], &rest.0[..]].concat())
    }

    /// This path, then a key.
    #[must_use]
    #[inline]
    pub fn key(&self, key: &str) -> Path {
        self.join(&Path(vec![PathSegment::Key(key.to_owned())]))
    }

    /// This path, then a position.
    #[must_use]
    #[inline]
    pub fn index(&self, index: usize) -> Path {
        self.join(&Path(vec![PathSegment::Index(index)]))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_word = |key: &str| {
            !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
        };
        for (position, step) in self.0.iter().enumerate() {
            match step {
                PathSegment::Index(index) => write!(f, "[{index}]")?,
                PathSegment::Key(key) if !is_word(key) => write!(f, "[{key:?}]")?,
                PathSegment::Key(key) if position == 0 => f.write_str(key)?,
                PathSegment::Key(key) => write!(f, ".{key}")?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A path held on the stack of a walk, so that it costs nothing until something is found.
#[derive(Debug, Clone, Copy)]
pub enum PathRef<'a> {
    /// The document itself.
    Root,
    /// A key under a parent.
    Key(&'a PathRef<'a>, &'a str),
    /// A position under a parent.
    Index(&'a PathRef<'a>, usize),
}

impl PathRef<'_> {
    /// The path walked so far.
    #[inline]
    pub fn path(&self) -> Path {
        let (parent, step) = match *self {
            PathRef::Root => return Path::default(),
            PathRef::Key(parent, key) => (parent, PathSegment::Key(key.to_owned())),
            PathRef::Index(parent, index) => (parent, PathSegment::Index(index)),
        };
        let mut path = parent.path();
        path.0.push(step);
        path
    }
}
