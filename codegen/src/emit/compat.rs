//! The generated parts of the compatibility crate, which replaces k8s-openapi under `[patch]`.

use std::collections::{BTreeMap, BTreeSet};

use indoc::formatdoc;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::header;
use super::k8s_openapi::{MINOR_VERSIONS, VERSION, list_shared_structs};
use super::rust::print::{emit_path, render_file};
use crate::model::{FeatureGate, Model};
use crate::{Files, Result};

/// The version that the `k8s_if_*` macros report: the field types are those of this release.
const EMULATED_MINOR_VERSION: u8 = crate::builtin::BASELINE_RELEASE.minor();

pub(super) fn generate_files(model: &Model) -> Result<Files> {
    let mut files = Files::from([("Cargo.toml".to_owned(), render_manifest(model))]);
    for (name, tokens) in [
        ("api", emit_group_exports(model)),
        ("build", emit_build_script()),
        ("deep_merge_impls", emit_deep_merge_impls(model)),
        ("version_macros", emit_version_macros()),
    ] {
        files.insert(format!("src/generated/{name}.rs"), render_file(&header(model), tokens)?);
    }
    Ok(files)
}

fn render_manifest(model: &Model) -> String {
    let (earliest, latest) = MINOR_VERSIONS.into_inner();
    let earlier_versions = (earliest..latest).map(|minor| format!("v1_{minor} = [\"legacy\"]\n"));
    formatdoc! {r#"
        # {header}

        [package]
        name = "k8s-openapi"
        description = "A compatibility crate that lets kube run on kubesmith's types"
        version = "{VERSION}.0"
        edition = "2024"
        license = "Apache-2.0"
        publish = false
        build = "src/generated/build.rs"
        links = "k8s-openapi-{VERSION}.0"

        [features]
        default = ["std"]
        std = []
        schemars = ["kubesmith/schemars"]

        # One crate serves every release. Earlier ones only add the types that were removed since.
        earliest = ["v1_{earliest}"]
        latest = ["v1_{latest}"]
        {earlier_versions}v1_{latest} = []
        legacy = ["kubesmith/legacy"]

        [dependencies]
        kubesmith = {{ path = "../generated", features = ["kube-literals", "prerelease"] }}
        # kube relies on k8s-openapi to enable this feature.
        jiff = {{ version = "0.2", default-features = false, features = ["serde"] }}
        serde = {{ version = "1", features = ["derive"] }}
    "#, header = header(model), earlier_versions = String::from_iter(earlier_versions)}
}

/// Returns the build script, which publishes the version to the build scripts of dependents.
fn emit_build_script() -> TokenStream {
    let version = u32::from_be_bytes([0, 1, EMULATED_MINOR_VERSION, 0]);
    let releases = Vec::from_iter(MINOR_VERSIONS.map(|minor| format!("1.{minor}"))).join(",");
    let lines = [
        "cargo::rerun-if-changed=src/generated/build.rs".to_owned(),
        format!("cargo::metadata=version={version}"),
        format!("cargo::metadata=kubesmith_releases={releases}"),
    ];
    quote! {
        fn main() {
            #(println!(#lines);)*
        }
    }
}

fn emit_group_exports(model: &Model) -> TokenStream {
    let is_shared: BTreeSet<_> = list_shared_structs(model).iter().map(|s| s.path).collect();
    let mut gates = BTreeMap::new();
    for (path, definition) in &model.types {
        if let Some(group) = path.feature()
            && (definition.gate == FeatureGate::Always || is_shared.contains(path))
        {
            let gate = gates.entry(group).or_insert(definition.gate);
            *gate = gate.or(definition.gate);
        }
    }
    let exports = gates.into_iter().map(|(group, gate)| {
        let (cfg, group) = (emit_cfg(gate), format_ident!("{group}"));
        quote!(#cfg pub use kubesmith::#group;)
    });
    quote!(#(#exports)*)
}

/// The crate always enables `prerelease`.
fn emit_cfg(gate: FeatureGate) -> Option<TokenStream> {
    (gate == FeatureGate::Legacy).then(|| quote!(#[cfg(feature = "legacy")]))
}

fn emit_deep_merge_impls(model: &Model) -> TokenStream {
    let structs = list_shared_structs(model);
    let paths = model.collect_reachable_types(structs.iter().map(|shared| shared.path));
    let impls = paths.into_iter().filter_map(|path| {
        let definition = model.get(path)?;
        let (cfg, path) = (emit_cfg(definition.gate), emit_path(&path.0));
        let body = match definition.as_struct() {
            Some(_) => quote!(merge_struct(self, other);),
            None => quote!(*self = other;),
        };
        Some(quote! {
            #cfg
            impl DeepMerge for kubesmith::#path {
                #[inline]
                fn merge_from(&mut self, other: Self) {
                    #body
                }
            }
        })
    });
    quote! {
        use crate::deep_merge::{DeepMerge, merge_struct};
        #(#impls)*
    }
}

fn emit_version_macros() -> TokenStream {
    let conditions = MINOR_VERSIONS.flat_map(|minor| {
        [
            (format_ident!("k8s_if_1_{minor}"), EMULATED_MINOR_VERSION == minor),
            (format_ident!("k8s_if_ge_1_{minor}"), EMULATED_MINOR_VERSION >= minor),
            (format_ident!("k8s_if_le_1_{minor}"), EMULATED_MINOR_VERSION <= minor),
        ]
    });
    let conditions = Vec::from_iter(conditions);
    let match_macro = emit_match_macro(&conditions);
    let macros = conditions.iter().map(|(name, is_true)| {
        let (result, body) =
            if *is_true { ("its contents", quote!($($contents)*)) } else { ("nothing", quote!()) };
        let doc = format!(" Expands to {result}, as it does under `v1_{EMULATED_MINOR_VERSION}`.");
        quote! {
            #[doc = #doc]
            #[macro_export]
            macro_rules! #name {
                ($($contents:tt)*) => { #body };
            }
        }
    });
    quote!(#(#macros)* #match_macro)
}

/// Returns `k8s_match!`, which moves the arms one by one from its input to the accumulator.
fn emit_match_macro(conditions: &[(Ident, bool)]) -> TokenStream {
    let conditional_rules = conditions.iter().map(|(name, is_true)| {
        let arm = is_true.then(|| quote!($($arm)*,));
        quote! {
            (@arms $value:tt [$($arms:tt)*] #name!($($arm:tt)*), $($rest:tt)*) => {
                $crate::k8s_match!(@arms $value [$($arms)* #arm] $($rest)*)
            };
        }
    });
    quote! {
        /// A `match` expression whose arms may be wrapped in `k8s_if_*` macros.
        #[macro_export]
        macro_rules! k8s_match {
            (@arms [$value:expr] [$($arms:tt)*]) => { match $value { $($arms)* } };
            #(#conditional_rules)*
            (@arms $value:tt [$($arms:tt)*] $pattern:pat $(if $guard:expr)? => $result:expr, $($rest:tt)*) => {
                $crate::k8s_match!(@arms $value [$($arms)* $pattern $(if $guard)? => $result,] $($rest)*)
            };
            ($value:expr, { $($rest:tt)* }) => { $crate::k8s_match!(@arms [$value] [] $($rest)*) };
        }
    }
}
