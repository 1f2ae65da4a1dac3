//! Emits a Rust program that builds objects and prints them, for `kubesmith convert --to rust`.

mod calls;
mod literal;

use std::collections::BTreeSet;

use kubesmith_runtime::validation::{ValidationOptions, validate_json};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use serde_json::Value;

use super::rust::features_for;
use super::rust::print::format_without_spacing;
use crate::custom::{self, Inputs, LoweringMode};
use crate::model::{Catalog, Kind, Model, Tables, TypePath};
use crate::text::names::{self, Names};
use crate::{Error, Result};
use calls::{CallEmitter, emit_type_path};

/// An object for the program to build.
pub struct ProgramObject {
    /// Its kind, which is built in or defined by the program's CRDs.
    pub kind: Kind,
    /// Its value, which must have no unknown field and no value of a wrong type.
    pub manifest: Value,
}

/// Returns the source of a program with one function per element of `objects`.
///
/// # Errors
///
/// Fails if `crds` cannot be lowered, or if a kind is neither built in nor defined by `crds`.
pub fn render_program(crds: &Inputs, objects: &[ProgramObject]) -> Result<String> {
    let catalog = Catalog::get_builtin()?;
    let model = custom::build_model(crds, catalog, LoweringMode::Rust)?.model;
    let kinds =
        Vec::from_iter(model.kinds().chain(catalog.kinds().iter().map(|(id, kind)| (id, kind))));
    let (mut emitter, mut tables) = (CallEmitter::new(&model), Tables::default());
    let mut function_names = Names::with_reserved(&["main", "print", "crds"]);
    let (mut functions, mut statements) = (String::new(), Vec::new());
    for ProgramObject { kind, manifest } in objects {
        let id = find_type(&kinds, kind)?;
        let object_name = manifest["metadata"]["name"].as_str().unwrap_or_default();
        let name = names::to_snake_case(&format!("{object_name} {}", kind.kind));
        let name =
            format_ident!("{}", function_names.allocate_name([names::escape_identifier(&name)]));
        // The server accepts some objects that lack a required field, and `build` does not.
        let checks = ValidationOptions { required: true, ..ValidationOptions::default() };
        let is_complete = validate_json(manifest, tables.shape(&model, id), checks).is_empty();
        let finish = if is_complete { quote!(.build()?) } else { quote!(.into()) };
        let (ty, initializers, chain) = emitter.emit_object(id, manifest);
        functions.push('\n');
        functions += &format_without_spacing(quote! {
            fn #name() -> Result<#ty, Error> {
                #(#initializers)*
                let object = #chain #finish;
                Ok(object)
            }
        })?;
        statements.push(quote! {
            let json = kubesmith::serde_json::to_string_pretty(&#name()?)?;
            println!("{json}");
        });
    }
    let main = quote! {
        fn main() -> Result<(), Error> {
            #(#statements)*
            Ok(())
        }
    };
    let sections =
        emit_preamble(&model, &emitter).into_iter().chain([main]).map(format_without_spacing);
    Ok(sections.collect::<Result<Vec<_>>>()?.join("\n") + &functions)
}

fn find_type<'a>(kinds: &[(&'a TypePath, &Kind)], kind: &Kind) -> Result<&'a TypePath> {
    let (id, _) = kinds.iter().find(|(_, candidate)| *candidate == kind).ok_or_else(|| {
        Error::new(format!("kind {kind} has no Rust type; pass its CRD with --crds"))
    })?;
    Ok(id)
}

/// Returns the sections before `main`: documentation, modules, imports and the error type.
fn emit_preamble(model: &Model, emitter: &CallEmitter<'_>) -> Vec<TokenStream> {
    let features = Vec::from_iter(features_for(model, emitter.used_types.iter()));
    let summary = format!(
        " Builds the objects and prints them as JSON. Needs kubesmith's features {features:?}."
    );
    let crds = emitter.used_types.iter().any(TypePath::is_custom).then(|| {
        quote! {
            #![doc = " Write `crds` with `kubesmith generate CRDS --out src/crds`, from the same CRDs."]
            mod crds;
        }
    });
    let imports = BTreeSet::from_iter(emitter.imports.values()).into_iter().map(emit_type_path);
    vec![
        quote!(#![doc = #summary] #crds),
        quote!(#(use #imports;)* #[allow(unused_imports)] use kubesmith::prelude::*;),
        quote!(
            type Error = Box<dyn std::error::Error>;
        ),
    ]
}
