//! The generated parts of `kubesmith-kube`: its manifest, and an impl per struct of k8s-openapi.

use std::collections::BTreeMap;

use indoc::formatdoc;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::header;
use super::k8s_openapi::{
    MINOR_VERSIONS, SharedStruct, VERSION, emit_k8s_openapi_path, list_shared_structs,
};
use super::manifest::group_features;
use super::rust::print::{emit_path, render_file};
use crate::model::{FeatureGate, Model};
use crate::{Files, Result};

pub(super) fn generate_files(model: &Model) -> Result<Files> {
    let structs = list_shared_structs(model);
    let mut impls_by_group = BTreeMap::<_, TokenStream>::new();
    for shared in &structs {
        let group = (shared.path.group(), shared.path.feature());
        impls_by_group.entry(group).or_default().extend(emit_counterpart_impl(shared));
    }
    let modules = impls_by_group.keys().map(|(group, feature)| {
        let (module, feature) = (format_ident!("{group}"), feature.iter());
        quote!(#(#[cfg(feature = #feature)])* mod #module;)
    });
    let mut sources =
        vec![("mod", quote!(#(#modules)*)), ("for_each_kind", emit_kind_loop(&structs))];
    sources.extend(impls_by_group.into_iter().map(|((group, _), impls)| (group, impls)));

    let mut files = Files::from([("Cargo.toml".to_owned(), render_manifest(model))]);
    for (name, tokens) in sources {
        files.insert(format!("src/generated/{name}.rs"), render_file(&header(model), tokens)?);
    }
    Ok(files)
}

fn emit_counterpart_impl(shared: &SharedStruct<'_>) -> TokenStream {
    let (cfg, path) = (emit_cfg(shared), emit_k8s_openapi_path(shared.path));
    let builder = emit_path(&format!("{}Builder", shared.path));
    quote! {
        #cfg
        impl crate::Counterpart for k8s_openapi::#path {
            type Builder = kubesmith::#builder;
        }
    }
}

/// Returns the attributes that select a struct within its group. `build.rs` sets `k8s_openapi`.
fn emit_cfg(shared: &SharedStruct<'_>) -> TokenStream {
    let feature_cfg = match shared.definition.gate {
        FeatureGate::Always => quote!(),
        FeatureGate::Either => quote!(#[cfg(any(feature = "prerelease", feature = "legacy"))]),
        FeatureGate::Prerelease => quote!(#[cfg(feature = "prerelease")]),
        FeatureGate::Legacy => quote!(#[cfg(feature = "legacy")]),
    };
    let releases = Vec::from_iter(shared.minor_versions.iter().map(|minor| format!("1.{minor}")));
    let version_cfg = match &releases[..] {
        all if all.len() == MINOR_VERSIONS.len() => quote!(),
        [release] => quote!(#[cfg(k8s_openapi = #release)]),
        _ => quote!(#[cfg(any(#(k8s_openapi = #releases),*))]),
    };
    quote!(#feature_cfg #version_cfg)
}

/// Returns the function with which the crate's tests visit all kinds.
fn emit_kind_loop(structs: &[SharedStruct<'_>]) -> TokenStream {
    let kinds = structs.iter().filter(|shared| {
        shared.definition.as_struct().is_some_and(|structure| structure.kind.is_some())
    });
    let calls = kinds.map(|shared| {
        let (cfg, path) = (emit_cfg(shared), emit_k8s_openapi_path(shared.path));
        quote!(#cfg visitor.visit_kind::<k8s_openapi::#path>();)
    });
    quote! {
        /// Calls `visit_kind` for every kind of the selected version of k8s-openapi.
        fn for_each_kind(visitor: &mut KindVisitor) {
            #(#calls)*
        }
    }
}

fn render_manifest(model: &Model) -> String {
    let groups = group_features(model);
    let default_features: String = groups.keys().map(|group| format!("    {group:?},\n")).collect();
    let group_lines = groups.iter().map(|(group, required_groups)| {
        let forwarded = format!("kubesmith/{group}");
        let features = Vec::from_iter(required_groups.iter().copied().chain([&*forwarded]));
        format!("{group} = {features:?}\n")
    });
    formatdoc! {r#"
        # {header}

        [package]
        name = "kubesmith-kube"
        description = "kubesmith's builders and server-side apply patches for kube and k8s-openapi"
        version = "{version}"
        edition = "2024"
        rust-version = "{rust_version}"
        license = "Apache-2.0"
        keywords = ["kubernetes", "k8s", "kube", "builder", "operator"]
        readme = "../docs/kube.md"
        include = ["/build.rs", "/src/**", "/LICENSE"]

        [package.metadata.docs.rs]
        features = ["validate", "k8s-openapi/latest"]

        # k8s-openapi does not compile until the application selects a version, so this crate cannot
        # be a member of the root workspace.
        [workspace]

        [lib]
        test = false

        [features]
        default = [
        {default_features}    "prerelease",
            "legacy",
        ]

        legacy = ["kubesmith/legacy"]
        options = ["kubesmith/options"]
        prerelease = ["kubesmith/prerelease"]
        schemars = ["kubesmith/schemars"]
        validate = ["kubesmith/validate"]
        yaml = ["kubesmith/yaml"]

        {group_lines}
        [dependencies]
        k8s-openapi = {{ version = "{VERSION}", default-features = false }}
        # Unlike `kube`, this lets the crate compile in parallel with kube-runtime.
        kube-client = {{ version = "5.3", default-features = false, features = ["client"] }}
        kubesmith = {{ path = "../generated", version = "={version}", default-features = false, features = ["builders", "http"] }}
        ref-cast = "1"
        # With `rc`, `controlled_by` accepts an `Arc`.
        serde = {{ version = "1", features = ["rc"] }}
        serde_path_to_error = "0.1"

        # These have the features of examples/operator, so that both share their compiled dependencies.
        [dev-dependencies]
        anyhow = "1"
        futures = "0.3"
        k8s-openapi = {{ version = "{VERSION}", features = ["latest", "schemars"] }}
        kube = {{ version = "5.3", features = ["derive", "runtime"] }}
        schemars = "1"
        serde = {{ version = "1", features = ["derive"] }}
        serde_json = "1"
        tokio = {{ version = "1", features = ["macros", "rt", "time"] }}

        [lints.rust]
        missing_docs = "warn"
        unsafe_code = "deny"

        [profile.dev]
        debug = false
    "#,
        header = header(model),
        version = env!("CARGO_PKG_VERSION"),
        rust_version = env!("CARGO_PKG_RUST_VERSION"),
        group_lines = String::from_iter(group_lines),
    }
}
