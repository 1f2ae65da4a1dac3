//! The `const` functions with which generated code constructs its tables.

use super::{Field, FieldDoc, Flags, Index, Kind, ListType, PatchStrategy, Shape, ShapeRef, Ty};
use crate::release::Releases;

impl Shape {
    /// Returns the table of a struct that is not a resource and has no flags.
    pub const fn new(name: &'static str, fields: &'static [Field]) -> Self {
        Self {
            name,
            fields,
            field_docs: &[],
            constraints: &[],
            kind: None,
            flags: Flags::NONE,
            index: Index::new(),
        }
    }

    /// Adds flags.
    #[must_use]
    pub const fn with_flags(mut self, flags: Flags) -> Self {
        self.flags = self.flags.with(flags);
        self
    }

    /// Marks the struct as a resource.
    #[must_use]
    pub const fn with_kind(mut self, kind: &'static Kind) -> Self {
        self.kind = Some(kind);
        self
    }

    /// Sets [`field_docs`](Self::field_docs). Without the feature `options` this does nothing, so
    /// that a program does not link the strings.
    #[must_use]
    pub const fn with_field_docs(mut self, field_docs: &'static [FieldDoc]) -> Self {
        if cfg!(feature = "options") {
            self.field_docs = field_docs;
        }
        self
    }
}

impl Field {
    /// Returns an optional field without flags or a default.
    pub const fn new(name: &'static str, ty: Ty) -> Self {
        Self {
            name,
            ty,
            default: "",
            unsupported_releases: Releases::NONE,
            flags: Flags::NONE,
            presence_bit: None,
            patch_strategy: PatchStrategy::Default,
        }
    }

    /// Marks the field as non-optional.
    #[must_use]
    pub const fn with_presence_bit(mut self, bit: u8) -> Self {
        self.presence_bit = Some(bit);
        self
    }

    /// Adds flags.
    #[must_use]
    pub const fn with_flags(mut self, flags: Flags) -> Self {
        self.flags = self.flags.with(flags);
        self
    }

    /// Sets how a strategic merge patch changes the field.
    #[must_use]
    pub const fn with_patch_strategy(mut self, strategy: PatchStrategy) -> Self {
        self.patch_strategy = strategy;
        self
    }

    /// Sets the default, as JSON.
    #[must_use]
    pub const fn with_default(mut self, json: &'static str) -> Self {
        self.default = json;
        self
    }

    /// Sets the releases that do not support the field.
    #[must_use]
    pub const fn unsupported_in(mut self, releases: Releases) -> Self {
        self.unsupported_releases = releases;
        self
    }
}

impl Ty {
    /// Returns the type of a struct.
    pub const fn object(shape: &'static Shape) -> Self {
        Self::Object(ShapeRef::Static(shape))
    }

    /// Returns the type of a list that apply replaces atomically.
    pub const fn list(item: &'static Ty) -> Self {
        Self::List(item, ListType::Atomic)
    }

    /// Returns the type of a list that apply merges by value.
    pub const fn set(item: &'static Ty) -> Self {
        Self::List(item, ListType::Set)
    }

    /// Returns the type of a list that apply merges by `keys`.
    pub const fn keyed_list(item: &'static Ty, keys: &'static [&'static str]) -> Self {
        Self::List(item, ListType::Keyed(keys))
    }
}

impl Kind {
    /// Sets the releases that do not serve the kind.
    #[must_use]
    pub const fn unsupported_in(mut self, releases: Releases) -> Self {
        self.unsupported_releases = releases;
        self
    }

    /// Sets the API version and kind that replace this one.
    #[must_use]
    pub const fn replaced_by(mut self, replacement: &'static str) -> Self {
        self.replacement = replacement;
        self
    }
}
