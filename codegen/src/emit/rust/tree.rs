//! The module tree of one crate.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::quote;

use super::cfg_predicate::CfgPredicate;
use super::print::to_ident;
use crate::model::{Model, TargetCrate, TypeDefinition, TypePath};

pub(in crate::emit) struct Tree<'a> {
    pub(super) model: &'a Model,
    pub(super) target_crate: TargetCrate,
    pub(super) modules: BTreeMap<&'a str, Module<'a>>,
}

#[derive(Default)]
pub(super) struct Module<'a> {
    pub predicate: CfgPredicate<'a>,
    /// The full paths of its submodules.
    pub children: BTreeSet<&'a str>,
    pub types: Vec<(&'a TypePath, &'a TypeDefinition)>,
    /// The predicate under which the base crate defines some of its types, if it does.
    pub base_predicate: Option<CfgPredicate<'a>>,
    /// Each alias with its target.
    pub aliases: Vec<(&'a TypePath, &'a TypePath)>,
}

impl<'a> Tree<'a> {
    /// Returns the modules of `target_crate`. All types of a user's model belong to the base crate.
    pub fn new(model: &'a Model, target_crate: TargetCrate) -> Self {
        let mut tree = Self { model, target_crate, modules: BTreeMap::new() };
        for (path, definition) in &model.types {
            if !target_crate.exports_type(path, definition) {
                continue;
            }
            let predicate = CfgPredicate::from_definition(definition);
            let module = tree.insert_module(path.module(), &predicate);
            if definition.target_crate == target_crate {
                module.types.push((path, definition));
            } else {
                module.base_predicate =
                    Some(predicate.or(module.base_predicate.as_ref().unwrap_or(&predicate)));
            }
        }
        for (alias, target) in &model.aliases {
            tree.insert_module(alias.module(), &CfgPredicate::default())
                .aliases
                .push((alias, target));
        }
        tree
    }

    /// Returns the module at `path`, after it creates or widens it and its ancestors for `predicate`.
    fn insert_module(&mut self, path: &'a str, predicate: &CfgPredicate<'a>) -> &mut Module<'a> {
        if path.is_empty() {
            return self.modules.entry(path).or_default();
        }
        let parent = path.rsplit_once("::").map_or("", |(parent, _)| parent);
        self.insert_module(parent, predicate).children.insert(path);
        let create = || Module { predicate: predicate.clone(), ..Module::default() };
        let module = self.modules.entry(path).or_insert_with(create);
        module.predicate = module.predicate.or(predicate);
        module
    }

    /// Returns the declaration of each submodule of `path`.
    pub fn emit_submodules(&self, path: &str) -> Vec<TokenStream> {
        let Some(parent) = self.modules.get(path) else { return Vec::new() };
        let declare = |child: &&str| {
            let cfg =
                self.modules[child].predicate.relative_to(&parent.predicate).emit_attributes();
            let name = to_ident(get_last_segment(child));
            quote!(#cfg pub mod #name;)
        };
        parent.children.iter().map(declare).collect()
    }
}

pub(super) fn get_last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}
