//! The `HasPodSpec` implementation of each struct that has one pod spec.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::context::StructContext;
use super::print::to_ident;
use crate::model::{Field, Model, Storage, Type, TypePath};

/// A CronJob's pod spec is at depth 5.
const MAX_DEPTH: usize = 6;

pub(super) fn emit_items(context: &StructContext<'_>) -> TokenStream {
    let pod_spec = TypePath::new("core::v1", "PodSpec");
    let (name, scope) = (context.emit_name(""), context.scope);
    let is_candidate = context.structure.field("metadata").is_some() || *context.path == pod_spec;
    let path = is_candidate.then(|| find_unique_path(scope.model, context.path, &pod_spec));
    let Some(fields) = path.flatten() else { return TokenStream::new() };
    let (pod_spec, accessor) = (scope.emit_type_path(&pod_spec, ""), emit_accessor(&fields));
    let mut tokens = quote! {
        impl rt::HasPodSpec for #name {
            type PodSpec = #pod_spec;

            #[inline]
            fn get_pod_spec(&self) -> ::core::option::Option<&#pod_spec> {
                #accessor
            }
        }
    };
    if fields.is_empty() {
        let container = scope.emit_type_path(&TypePath::new("core::v1", "Container"), "");
        tokens.extend(quote! {
            impl rt::IsPodSpec for #name {
                type Container = #container;

                #[inline]
                fn get_container_slice(&self) -> &[#container] {
                    &self.containers
                }
            }
        });
    }
    tokens
}

/// Returns the struct fields that lead from `root` to `target`, if exactly one sequence does.
fn find_unique_path<'a>(
    model: &'a Model,
    root: &'a TypePath,
    target: &TypePath,
) -> Option<Vec<&'a Field>> {
    // The path to each struct at the current depth, or `None` if there are several.
    let mut level = BTreeMap::from([(root, Some(Vec::new()))]);
    let mut paths = Vec::new();
    for _ in 0..=MAX_DEPTH {
        paths.extend(level.remove(target));
        let mut next_level = BTreeMap::new();
        for (parent, path) in level {
            for field in model.get_struct(parent).into_iter().flat_map(|it| &it.fields) {
                let Type::Object(child) = &field.ty else { continue };
                let path = path.as_ref().map(|path| [path.as_slice(), &[field]].concat());
                next_level.entry(child).and_modify(|path| *path = None).or_insert(path);
            }
        }
        level = next_level;
    }
    paths.pop().filter(|_| paths.is_empty())?
}

fn emit_accessor(fields: &[&Field]) -> TokenStream {
    let Some((last, ancestors)) = fields.split_last() else { return quote!(Some(self)) };
    let mut parent = quote!(self);
    for field in ancestors {
        let ident = to_ident(&field.ident);
        parent = match field.storage {
            Storage::NonOptional(_) => quote!(#parent.#ident),
            Storage::Optional | Storage::Boxed => quote!(#parent.#ident.as_ref()?),
        };
    }
    let ident = to_ident(&last.ident);
    match last.storage {
        Storage::NonOptional(_) => quote!(Some(&#parent.#ident)),
        Storage::Optional => quote!(#parent.#ident.as_ref()),
        Storage::Boxed => quote!(#parent.#ident.as_deref()),
    }
}
