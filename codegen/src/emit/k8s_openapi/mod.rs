//! Which of the model's structs k8s-openapi 0.29 has, and under which paths.

#[cfg(test)]
mod comparison;

use std::ops::RangeInclusive;

use kubesmith_runtime::release::Release;
use proc_macro2::TokenStream;
use quote::quote;

use super::rust::print::emit_path;
use crate::model::{Model, TypeDefinition, TypePath};

/// The version requirement for k8s-openapi.
pub(super) const VERSION: &str = "0.29";

/// The minor versions of the releases for which k8s-openapi has a feature.
pub(super) const MINOR_VERSIONS: RangeInclusive<u8> = 33..=37;

/// Prefixes of the paths of structs that the API server does not publish.
const UNPUBLISHED_PREFIXES: [&str; 6] = [
    "admission::",
    "apiextensions::v1::Conversion",
    "apiextensions::v1beta1::Conversion",
    "meta::v1::GroupVersionKind",
    "meta::v1::GroupVersionResource",
    "meta::v1::PartialObjectMetadata",
];

/// A struct that k8s-openapi has under at least one version feature.
pub(super) struct SharedStruct<'a> {
    pub path: &'a TypePath,
    pub definition: &'a TypeDefinition,
    /// The minor versions under which k8s-openapi has it.
    pub minor_versions: Vec<u8>,
}

pub(super) fn list_shared_structs(model: &Model) -> Vec<SharedStruct<'_>> {
    let is_published =
        |path: &TypePath| !UNPUBLISHED_PREFIXES.iter().any(|prefix| path.0.starts_with(prefix));
    let structs = model.types.iter().filter(|(_, definition)| definition.as_struct().is_some());
    structs
        .filter(|(path, _)| is_published(path))
        .filter_map(|(path, definition)| {
            let minor_versions =
                Vec::from_iter(MINOR_VERSIONS.filter(|minor| {
                    !definition.unsupported_releases.contains(Release::new(*minor))
                }));
            (!minor_versions.is_empty()).then_some(SharedStruct {
                path,
                definition,
                minor_versions,
            })
        })
        .collect()
}

/// Returns the path of a struct relative to the root of k8s-openapi.
pub(super) fn emit_k8s_openapi_path(path: &TypePath) -> TokenStream {
    let parent_module = match path.group() {
        "apiextensions" => quote!(apiextensions_apiserver::pkg::apis),
        "apiregistration" => quote!(kube_aggregator::pkg::apis),
        "meta" => quote!(apimachinery::pkg::apis),
        "pkg" => quote!(apimachinery),
        _ => quote!(api),
    };
    let path = emit_path(&path.0);
    quote!(#parent_module::#path)
}
