//! The files of a module: `mod.rs`, and one for each type.
//!
//! `mod.rs` includes the others with `include!`. As submodules, their names would appear in error
//! messages and `type_name`, and each would be a codegen unit. The compiler does not read a file
//! whose feature is disabled.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;
use rayon::prelude::*;

use super::cfg_predicate::CfgPredicate;
use super::context::{StructContext, get_companion_suffixes};
use super::print::{emit_path, emit_rustfmt_skip, render_file, to_ident};
use super::scope::Scope;
use super::tree::{Module, Tree, get_last_segment};
use super::{enumeration, structure};
use crate::emit::header;
use crate::model::{Model, TargetCrate, TypeDefinition, TypeKind, TypePath};
use crate::text::markdown::format_code_span;
use crate::text::names::{self, Names};
use crate::{Files, Result};

/// File names that Rust or Windows reserves.
const RESERVED_FILE_STEMS: [&str; 5] = ["mod", "aux", "con", "nul", "prn"];

/// Keeps file names below the 255 bytes that file systems allow.
const MAX_FILE_STEM_LENGTH: usize = 100;

const INCLUDE_COMMENT: &str = "Included by mod.rs, which imports kubesmith's runtime as `rt`.";

/// The file of one type.
struct TypeFile<'a> {
    name: String,
    path: &'a TypePath,
    definition: &'a TypeDefinition,
    /// For a struct that kube constructs with a literal, whether this is the form for kube.
    is_for_kube: Option<bool>,
}

/// Returns the files of every module but the root.
pub(in crate::emit) fn generate_module_files(tree: &Tree<'_>) -> Result<Files> {
    let modules = tree.modules.par_iter().filter(|(path, _)| !matches!(**path, "" | "self"));
    modules.flat_map(|(path, module)| generate_files(tree, path, module)).collect()
}

fn generate_files(
    tree: &Tree<'_>,
    path: &str,
    module: &Module<'_>,
) -> Vec<Result<(String, String)>> {
    let types = module.types.iter().map(|(path, _)| path.name());
    let aliases = module.aliases.iter().map(|(alias, _)| alias.name());
    let scope = Scope::new(tree.model, path, types.chain(aliases));
    let (type_files, header) = (list_type_files(module), header(tree.model));
    let directory = path.trim_start_matches("self::").replace("::", "/");
    let render = |name: &str, header: &str, tokens| {
        Ok((format!("{directory}/{name}"), render_file(header, tokens)?))
    };
    let type_header = format!("{header}\n{INCLUDE_COMMENT}");
    // Token streams are not `Send`, so each task both builds and formats one.
    let mut files: Vec<_> = (type_files.par_iter())
        .map(|file| render(&file.name, &type_header, emit_type(&scope, file)))
        .collect();
    files.push(render("mod.rs", &header, emit_module(tree, (path, module), &scope, &type_files)));
    files
}

fn list_type_files<'a>(module: &Module<'a>) -> Vec<TypeFile<'a>> {
    // `v1.rs` next to `v1/mod.rs` would make `mod v1;` ambiguous.
    let submodules = module.children.iter().map(|child| get_last_segment(child));
    let mut stems = Names::with_reserved(&Vec::from_iter(submodules.chain(RESERVED_FILE_STEMS)));
    let mut files = Vec::new();
    for &(path, definition) in &module.types {
        let mut stem = names::to_snake_case(path.name());
        stem.truncate(MAX_FILE_STEM_LENGTH);
        let forms: &[_] = match definition.as_struct().is_some_and(|it| it.literal_in_kube) {
            true => &[(Some(false), ""), (Some(true), "_for_kube")],
            false => &[(None, "")],
        };
        for &(is_for_kube, suffix) in forms {
            let name = stems.allocate_name([format!("{stem}{suffix}")]) + ".rs";
            files.push(TypeFile { name, path, definition, is_for_kube });
        }
    }
    files
}

fn emit_type(scope: &Scope<'_>, file: &TypeFile<'_>) -> TokenStream {
    let TypeFile { path, definition, is_for_kube, .. } = *file;
    match &definition.body {
        TypeKind::Struct(structure) => {
            let has_extra_field = is_for_kube != Some(true);
            structure::emit_items(&StructContext {
                scope,
                path,
                definition,
                structure,
                has_extra_field,
            })
        }
        TypeKind::Enum(variants) => enumeration::emit_items(scope, path, definition, variants),
    }
}

fn emit_module(
    tree: &Tree<'_>,
    (path, module): (&str, &Module<'_>),
    scope: &Scope<'_>,
    type_files: &[TypeFile<'_>],
) -> TokenStream {
    let (summary, rustfmt_skip) =
        (format!(" {}", render_summary(tree.model, path)), emit_rustfmt_skip());
    let imports = (!type_files.is_empty()).then(|| emit_imports(scope));
    let submodules = tree.emit_submodules(path);
    let base_exports = module.base_predicate.as_ref().map(|predicate| {
        let cfg = predicate.relative_to(&module.predicate).emit_attributes();
        let path = emit_path(&format!("{}::{path}", TargetCrate::Base.ident()));
        quote!(#cfg pub use #path::*;)
    });
    let scalar_exports = (path == "meta::v1").then(|| {
        quote!(
            #[doc(no_inline)]
            pub use crate::{FieldsV1, MicroTime, Time, WatchEvent};
        )
    });
    let aliases = module.aliases.iter().map(|(alias, target)| emit_alias(scope, alias, target));
    let includes = type_files.iter().map(|file| emit_include(module, file));
    quote! {
        #![doc = #summary]
        #rustfmt_skip
        #imports
        #(#submodules)*
        #base_exports
        #scalar_exports
        #(#aliases)*
        #(#includes)*
    }
}

fn emit_imports(scope: &Scope<'_>) -> TokenStream {
    let library = scope.emit_library_path();
    let map_import = (!scope.shadows_std).then(|| {
        quote!(
            use std::collections::BTreeMap;
        )
    });
    quote! {
        #map_import
        use #library::__runtime::__private::{self as rt, OpenEnum as _, Reflect as _};
    }
}

fn emit_include(module: &Module<'_>, file: &TypeFile<'_>) -> TokenStream {
    let predicate = CfgPredicate::from_definition(file.definition).relative_to(&module.predicate);
    let (cfg, name) = (predicate.emit_attributes(), &file.name);
    let form_cfg = file.is_for_kube.map(|is_for_kube| match is_for_kube {
        true => quote!(#[cfg(feature = "kube-literals")]),
        false => quote!(#[cfg(not(feature = "kube-literals"))]),
    });
    quote!(#cfg #form_cfg include!(#name);)
}

/// Re-exports `target` and its companion types under the name of `alias`.
fn emit_alias(scope: &Scope<'_>, alias: &TypePath, target: &TypePath) -> TokenStream {
    // Another kind can have the name that a patch or a list would get.
    let is_available = |suffix: &&str| {
        suffix.is_empty()
            || !scope.model.aliases.contains_key(&TypePath(format!("{alias}{suffix}")))
    };
    let export = |suffix: &str| {
        let path = scope.emit_type_path(target, suffix);
        let name = to_ident(&format!("{}{suffix}", alias.name()));
        let rename = (alias.name() != target.name()).then(|| quote!(as #name));
        quote!(#[doc(inline)] pub use #path #rename;)
    };
    get_companion_suffixes(scope.model, target)
        .into_iter()
        .filter(is_available)
        .map(export)
        .collect()
}

/// Returns the module's line in rustdoc's lists, which names its kinds.
pub(super) fn render_summary(model: &Model, path: &str) -> String {
    let prefix = format!("{path}::");
    let kinds = (model.types.range(TypePath(prefix.clone())..))
        .take_while(|(path, _)| path.0.starts_with(&prefix))
        .filter_map(|(path, definition)| {
            definition.as_struct()?.kind.as_ref().map(|_| path.name())
        });
    let kinds = Vec::from_iter(BTreeSet::from_iter(kinds).into_iter().map(format_code_span));
    let subject = format!("The types of `{}`", path.trim_start_matches("self::"));
    if kinds.is_empty() { subject + "." } else { format!("{subject}: {}.", kinds.join(", ")) }
}
