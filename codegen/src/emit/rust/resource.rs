//! The traits and aliases of resources, of structs with metadata, and of conditions.

use proc_macro2::TokenStream;
use quote::quote;

use super::context::StructContext;
use super::kube_resource::{
    emit_field_references, emit_field_type, emit_support_path, is_kube_metadata,
};
use super::print::emit_docs;
use crate::model::{Field, Kind, Scope, Storage, TypePath};

pub(super) fn emit_items(context: &StructContext<'_>) -> TokenStream {
    let (name, structure) = (context.emit_name(""), context.structure);
    let mut tokens = TokenStream::new();
    if let Some(kind) = &structure.kind {
        tokens.extend([emit_resource_impl(context, kind), emit_list_items(context, kind)]);
        tokens.extend(structure.field("metadata").map(|field| emit_metadata_impl(context, field)));
    }
    tokens.extend(context.has_companion("Patch").then(|| emit_patch_items(context)));
    tokens.extend(structure.object_meta().map(|field| emit_has_metadata_impl(context, field)));
    tokens.extend(structure.is_condition.then(|| quote!(impl rt::IsCondition for #name {})));
    if *context.path == TypePath::object_meta() {
        tokens.extend(emit_object_metadata_impl(context));
    }
    tokens
}

fn emit_resource_impl(context: &StructContext<'_>, kind: &Kind) -> TokenStream {
    let scope = match kind.scope {
        Scope::None => quote!(SubResourceScope),
        Scope::Cluster => quote!(ClusterResourceScope),
        Scope::Namespace => quote!(NamespaceResourceScope),
    };
    let (name, api_version) = (context.emit_name(""), kind.api_version());
    let Kind { group, version, plural, kind, .. } = kind;
    quote! {
        impl rt::Resource for #name {
            const API_VERSION: &'static str = #api_version;
            const GROUP: &'static str = #group;
            const KIND: &'static str = #kind;
            const VERSION: &'static str = #version;
            const URL_PATH_SEGMENT: &'static str = #plural;
            type Scope = rt::#scope;
        }
    }
}

fn emit_list_items(context: &StructContext<'_>, kind: &Kind) -> TokenStream {
    let Some(list_kind) = &kind.list_kind else { return TokenStream::new() };
    let (name, alias) = (context.emit_name(""), context.emit_name("List"));
    let docs =
        emit_docs([format!("The response to a request that lists [`{name}`](type@{name}).")]);
    let library = context.scope.emit_library_path();
    quote! {
        impl rt::ListableResource for #name {
            const LIST_KIND: &'static str = #list_kind;
        }

        #docs
        pub type #alias = #library::List<#name>;
    }
}

fn emit_metadata_impl(context: &StructContext<'_>, field: &Field) -> TokenStream {
    let (name, ty) = (context.emit_name(""), emit_field_type(context, field));
    quote! {
        impl rt::Metadata for #name {
            type Ty = #ty;

            #[inline]
            fn metadata(&self) -> &#ty {
                &self.metadata
            }

            #[inline]
            fn metadata_mut(&mut self) -> &mut #ty {
                &mut self.metadata
            }
        }
    }
}

fn emit_patch_items(context: &StructContext<'_>) -> TokenStream {
    let [name, alias, builder] = ["", "Patch", "Builder"].map(|suffix| context.emit_name(suffix));
    let docs = emit_docs([format!("A patch of a [`{name}`](type@{name}) for server-side apply.")]);
    let (cfg, library) = (context.emit_builders_cfg(), context.scope.emit_library_path());
    quote! {
        #docs
        #cfg
        pub type #alias = #library::Patch<#name>;

        #cfg
        impl rt::Patchable for #name {
            type Builder = #builder;
        }
    }
}

fn emit_has_metadata_impl(context: &StructContext<'_>, field: &Field) -> TokenStream {
    let name = context.emit_name("");
    let ty = match is_kube_metadata(context, field) {
        true => emit_support_path("MetadataView"),
        false => context.scope.emit_type(&field.ty),
    };
    let metadata = match field.storage {
        Storage::NonOptional(_) => emit_field_references(context, field).1,
        _ => quote!(self.metadata.get_or_insert_with(rt::create_unset)),
    };
    let cfg = context.emit_builders_cfg();
    quote! {
        #cfg
        impl rt::HasMetadata for #name {
            type Meta = #ty;

            #[inline]
            fn object_meta(&mut self) -> &mut #ty {
                #metadata
            }
        }
    }
}

fn emit_object_metadata_impl(context: &StructContext<'_>) -> TokenStream {
    let (name, cfg) = (context.emit_name(""), context.emit_builders_cfg());
    quote! {
        #cfg
        impl rt::ObjectMetadata for #name {
            #[inline]
            fn fields(&mut self) -> rt::MetadataFields<'_> {
                rt::MetadataFields {
                    name: &mut self.name,
                    generate_name: &mut self.generate_name,
                    namespace: &mut self.namespace,
                    labels: &mut self.labels,
                    annotations: &mut self.annotations,
                    finalizers: &mut self.finalizers,
                }
            }
        }
    }
}
