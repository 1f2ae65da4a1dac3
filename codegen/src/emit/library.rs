//! The `kubesmith` crate, and the three crates from which it re-exports the modules of types.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::rust::print::{
    emit_docs, emit_integer, emit_path, emit_rustfmt_skip, parse_template, render_file, to_ident,
};
use super::rust::{
    CfgPredicate, Tree, emit_allowed_lints, emit_group_exports, generate_module_files,
};
use super::{header, manifest, prefix_paths};
use crate::model::{Model, TargetCrate};
use crate::{Files, Result};

pub(super) fn generate_files(model: &Model, license: &str) -> Result<Files> {
    let create_package = |manifest: String, sources: Files| {
        let root_files =
            [("Cargo.toml".to_owned(), manifest), ("LICENSE".to_owned(), license.to_owned())];
        Files::from_iter(prefix_paths("src", sources).chain(root_files))
    };
    let render = |name: &str, tokens: TokenStream| {
        let rustfmt_skip = emit_rustfmt_skip();
        Ok((name.to_owned(), render_file(&header(model), quote!(#rustfmt_skip #tokens))?))
    };
    let (mut files, mut root) = (Files::new(), parse_template(include_str!("library/lib.rs.in"))?);
    let trees = TargetCrate::ALL.map(|target_crate| Tree::new(model, target_crate));
    root.extend(emit_group_exports(model, &trees));
    for (tree, target_crate) in trees.iter().zip(TargetCrate::ALL) {
        let mut sources = generate_module_files(tree)?;
        sources.extend([render("lib.rs", emit_type_crate_root(tree, target_crate)?)?]);
        let package =
            create_package(manifest::render_type_crate_manifest(model, target_crate), sources);
        files.extend(prefix_paths(target_crate.directory(), package));
    }
    let sources = [
        render("lib.rs", root),
        render("release.rs", emit_release_module(model)),
        render("kinds.rs", emit_kinds_module(model)),
    ];
    files.extend(create_package(
        manifest::render_library_manifest(model),
        Result::from_iter(sources)?,
    ));
    Ok(files)
}

fn emit_type_crate_root(tree: &Tree<'_>, target_crate: TargetCrate) -> Result<TokenStream> {
    let (lints, submodules) = (emit_allowed_lints(), tree.emit_submodules(""));
    let base_crate = to_ident(&TargetCrate::Base.ident());
    let common_items = match target_crate {
        TargetCrate::Base => parse_template(include_str!("library/base.rs.in"))?,
        _ => quote!(use #base_crate::*;),
    };
    Ok(quote! {
        //! Some of the types of [kubesmith](https://docs.rs/kubesmith). Depend on that crate, which
        //! re-exports them all. Which type is in this one changes without notice.
        #![#lints]
        #(#submodules)*
        #common_items
    })
}

fn emit_release_module(model: &Model) -> TokenStream {
    let minors = model.releases.iter().map(|release| emit_integer(release.minor()));
    let constants = model.releases.iter().map(|release| {
        let docs = emit_docs([format!("Kubernetes {release}.")]);
        let (name, minor) =
            (format_ident!("V1_{}", release.minor()), emit_integer(release.minor()));
        quote!(#docs pub const #name: Release = Release::new(#minor);)
    });
    quote! {
        //! The releases that the types were merged from, and the fields that one of them does not support.

        #[doc(inline)]
        pub use kubesmith_runtime::release::{Release, Releases};
        #[doc(inline)]
        pub use kubesmith_runtime::validation::unknown_to;

        /// Every release below. [`Releases::find`] converts a server's version to one of them.
        pub const ALL: Releases = Releases::of(&[#(#minors),*]);

        #(#constants)*
    }
}

fn emit_kinds_module(model: &Model) -> TokenStream {
    let shapes = model.kinds().filter_map(|(path, _)| {
        let cfg = CfgPredicate::from_definition(model.get(path)?).emit_attributes();
        let path = emit_path(&path.0);
        Some(quote!(#cfg crate::#path::SHAPE))
    });
    quote! {
        use kubesmith_runtime::shape::Shape;
        use kubesmith_runtime::{Catalog, Reflect};

        /// The built-in kinds whose features are enabled. Only a program that reads the list links it.
        pub struct BuiltIn;

        impl Catalog for BuiltIn {
            type Meta = crate::meta::v1::ObjectMeta;

            const KINDS: &'static [&'static Shape] = &[#(#shapes),*];
        }
    }
}
