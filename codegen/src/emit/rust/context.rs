//! What the emitters of one struct's items share.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::print::to_ident;
use super::scope::Scope;
use crate::model::{Model, Struct, TypeDefinition, TypePath};

pub(super) struct StructContext<'a> {
    pub scope: &'a Scope<'a>,
    pub path: &'a TypePath,
    pub definition: &'a TypeDefinition,
    pub structure: &'a Struct,
    /// False in the form of a struct that kube constructs with an exhaustive literal.
    pub has_extra_field: bool,
}

impl StructContext<'_> {
    /// Returns the struct's name with `suffix`, such as `Builder`.
    pub fn emit_name(&self, suffix: &str) -> Ident {
        to_ident(&format!("{}{suffix}", self.path.name()))
    }

    /// Returns the attribute of the items that need the feature `builders`.
    pub fn emit_builders_cfg(&self) -> Option<TokenStream> {
        // A type with one feature has that of its group, which enables `builders`.
        self.scope.emit_feature_cfg("builders").filter(|_| self.definition.features.len() != 1)
    }

    /// Returns a reference to the `_extra` field of `value`.
    pub fn emit_extra_ref(&self, value: TokenStream) -> TokenStream {
        match self.has_extra_field {
            true => quote!(&#value._extra),
            false => quote!(rt::Extra::get_placeholder()),
        }
    }

    /// Whether the builder has the field `presence`, in place of the struct's `_extra`.
    pub fn has_builder_presence(&self) -> bool {
        !self.has_extra_field && self.structure.needs_builder_presence()
    }

    /// Whether the struct has the companion type with this `suffix`.
    pub fn has_companion(&self, suffix: &str) -> bool {
        get_companion_suffixes(self.scope.model, self.path).contains(&suffix)
    }
}

/// Returns what follows a type's name in the names that are generated for it, `""` included.
pub(super) fn get_companion_suffixes(model: &Model, path: &TypePath) -> Vec<&'static str> {
    let structure = model.get_struct(path);
    let kind = structure.and_then(|structure| structure.kind.as_ref());
    let has_object_meta = structure.is_some_and(|structure| structure.object_meta().is_some());
    let suffixes = [
        ("", true),
        ("Builder", structure.is_some()),
        ("Patch", has_object_meta && kind.is_some_and(|kind| kind.patchable)),
        ("List", kind.is_some_and(|kind| kind.list_kind.is_some())),
    ];
    suffixes.into_iter().filter_map(|(suffix, exists)| exists.then_some(suffix)).collect()
}
