//! The re-exports through which `kubesmith` gets the modules of the crates of types.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::quote;

use super::module::render_summary;
use super::print::{emit_path, to_ident};
use super::tree::{Tree, get_last_segment};
use crate::model::{Model, TargetCrate};

/// Returns one module for each group. `trees` has every crate of types.
pub(in crate::emit) fn emit_group_exports(model: &Model, trees: &[Tree<'_>]) -> TokenStream {
    let groups = BTreeMap::from_iter(
        model.types.keys().map(|id| (id.group(), TargetCrate::list_for_group(id))),
    );
    let export_group = |(group, crates): (&str, &[TargetCrate])| {
        let trees = Vec::from_iter(trees.iter().filter(|tree| crates.contains(&tree.target_crate)));
        match trees[..] {
            [tree] => emit_use(tree, group, TokenStream::new()),
            _ => emit_merged_module(model, &trees, group),
        }
    };
    groups.into_iter().map(export_group).collect()
}

/// Re-exports the module `path` of `tree`, if it has one. `suffix` follows the path.
fn emit_use(tree: &Tree<'_>, path: &str, suffix: TokenStream) -> TokenStream {
    let Some(module) = tree.modules.get(path) else { return TokenStream::new() };
    let cfg = module.predicate.emit_attributes();
    let path = emit_path(&format!("{}::{path}", tree.target_crate.ident()));
    quote!(#cfg #[doc(inline)] pub use #path #suffix;)
}

/// Returns a module with the items that `path` has in any of `trees`.
fn emit_merged_module(model: &Model, trees: &[&Tree<'_>], path: &str) -> TokenStream {
    let modules = Vec::from_iter(trees.iter().filter_map(|tree| tree.modules.get(path)));
    let predicate = modules.iter().map(|it| it.predicate.clone()).reduce(|a, b| a.or(&b));
    let cfg = predicate.unwrap_or_default().emit_attributes();
    let children = BTreeSet::from_iter(modules.iter().flat_map(|module| &module.children));
    let items: TokenStream = match children.is_empty() {
        true => trees.iter().map(|tree| emit_use(tree, path, quote!(::*))).collect(),
        false => children.iter().map(|child| emit_merged_module(model, trees, child)).collect(),
    };
    let (name, summary) =
        (to_ident(get_last_segment(path)), format!(" {}", render_summary(model, path)));
    // With some features, a crate has only the types of the base crate, which the other has too.
    let lint = children.is_empty().then(|| quote!(#[allow(unused_imports)]));
    quote!(#[doc = #summary] #cfg #lint pub mod #name { #items })
}
