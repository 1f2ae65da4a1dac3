//! Rust modules of structs, enums, builders and shape tables.

mod builder;
mod cfg_predicate;
mod constraints;
mod context;
mod enumeration;
mod exports;
mod kube_resource;
mod module;
mod pod_spec;
pub(crate) mod print;
mod reflection;
mod resource;
mod scope;
mod setters;
mod structure;
mod table;
mod tree;

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::header;
use crate::model::{FeatureGate, Model, TargetCrate, TypeDefinition, TypePath};
use crate::{Files, Result};
pub(super) use cfg_predicate::CfgPredicate;
pub(super) use exports::emit_group_exports;
pub(super) use module::generate_module_files;
pub(super) use tree::Tree;

/// Returns the contents of an attribute that allows the lints which names and descriptions from a
/// schema cannot satisfy.
pub(super) fn emit_allowed_lints() -> TokenStream {
    quote!(allow(
        dead_code,
        non_camel_case_types,
        unused_imports,
        unused_variables,
        clippy::approx_constant,
        clippy::doc_lazy_continuation,
        clippy::doc_overindented_list_items,
        clippy::enum_variant_names,
        clippy::excessive_precision,
        clippy::module_inception,
        clippy::new_ret_no_self,
        clippy::pedantic,
        clippy::self_named_constructors,
        clippy::should_implement_trait,
        clippy::type_complexity,
        clippy::upper_case_acronyms,
        clippy::wrong_self_convention,
        rustdoc::redundant_explicit_links
    ))
}

/// Returns the files of a module that a user can mount anywhere. Its `mod.rs` has no inner
/// attribute, so `include!` accepts it too.
///
/// # Errors
///
/// Returns an error if the generated tokens are not valid Rust.
pub fn generate_files(model: &Model) -> Result<Files> {
    let tree = Tree::new(model, TargetCrate::Base);
    let mut files = generate_module_files(&tree)?;
    let (lints, submodules) = (emit_allowed_lints(), tree.emit_submodules("self"));
    let root = quote!(#(#[rustfmt::skip] #[#lints] #submodules)*);
    files.insert("mod.rs".to_owned(), print::render_file(&header(model), root)?);
    Ok(files)
}

/// The features of `kubesmith` that a user's module needs.
pub fn features(model: &Model) -> BTreeSet<&str> {
    features_for(model, model.types.values().flat_map(TypeDefinition::iter_references))
}

/// The features of `kubesmith` for building the built-in ones among these types.
pub fn features_for<'a>(
    model: &Model,
    types: impl Iterator<Item = &'a TypePath>,
) -> BTreeSet<&'a str> {
    let used = Vec::from_iter(types.filter(|id| !id.is_custom()));
    let gate = |id: &TypePath| match model.get(id)?.gate {
        FeatureGate::Always => None,
        FeatureGate::Prerelease | FeatureGate::Either => Some("prerelease"),
        FeatureGate::Legacy => Some("legacy"),
    };
    let mut features = BTreeSet::from_iter(used.iter().filter_map(|id| id.feature()));
    // Any group would bring the builders.
    features.extend(features.is_empty().then_some("builders"));
    features.extend(used.into_iter().filter_map(gate));
    features
}
