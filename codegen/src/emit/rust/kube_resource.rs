//! What differs in a kind from `generate --kube`: its `metadata` is k8s-openapi's `ObjectMeta`.

use proc_macro2::TokenStream;
use quote::quote;

use super::context::StructContext;
use super::print::to_ident;
use crate::model::{Field, Scope, Storage};

/// Whether `field` is the `metadata` of a kube resource.
pub(super) fn is_kube_metadata(context: &StructContext<'_>, field: &Field) -> bool {
    field.name == "metadata" && is_kube_resource(context)
}

fn is_kube_resource(context: &StructContext<'_>) -> bool {
    let structure = context.structure;
    let is_non_optional = |field: &Field| matches!(field.storage, Storage::NonOptional(_));
    context.scope.model.has_kube_resources
        && structure.kind.as_ref().is_some_and(|kind| kind.scope != Scope::None)
        && structure.object_meta().is_some_and(is_non_optional)
}

/// Returns the path of an item that `kubesmith-kube` has for generated code.
pub(super) fn emit_support_path(name: &str) -> TokenStream {
    let name = to_ident(name);
    quote!(::kubesmith_kube::__private::#name)
}

/// Returns the type of `field` in the struct's definition.
pub(super) fn emit_field_type(context: &StructContext<'_>, field: &Field) -> TokenStream {
    match is_kube_metadata(context, field) {
        true => emit_support_path("ObjectMeta"),
        false => context.scope.emit_field_type(field),
    }
}

/// Returns a shared and a mutable reference to `field` of `self`, as the runtime accesses it.
pub(super) fn emit_field_references(
    context: &StructContext<'_>,
    field: &Field,
) -> (TokenStream, TokenStream) {
    let ident = to_ident(&field.ident);
    if !is_kube_metadata(context, field) {
        return (quote!(&self.#ident), quote!(&mut self.#ident));
    }
    let [view, view_mut] = ["view_metadata", "view_metadata_mut"].map(emit_support_path);
    (quote!(#view(&self.#ident)), quote!(#view_mut(&mut self.#ident)))
}

pub(super) fn emit_metadata_setters(field: &Field) -> TokenStream {
    let [edit, set] = [&field.methods.edit, &field.methods.set].map(|name| to_ident(name));
    let [object_meta, edit_metadata] = ["ObjectMeta", "edit_metadata"].map(emit_support_path);
    quote! {
        /// Edits `metadata`.
        #[inline]
        pub fn #edit<R: rt::Value<::kubesmith::meta::v1::ObjectMeta>>(
            mut self,
            f: impl rt::Edit<::kubesmith::meta::v1::ObjectMetaBuilder, R>,
        ) -> Self {
            #edit_metadata(&mut self.value, f);
            self
        }

        /// Replaces `metadata` with a copy of k8s-openapi's struct.
        #[inline]
        pub fn #set(mut self, value: impl ::std::borrow::Borrow<#object_meta>) -> Self {
            self.value.metadata.clone_from(::std::borrow::Borrow::borrow(&value));
            self
        }
    }
}

/// Returns the impls of k8s-openapi's traits and of `HasBuilder`, if the struct is a kube resource.
pub(super) fn emit_trait_impls(context: &StructContext<'_>) -> Option<TokenStream> {
    let kind = context.structure.kind.as_ref().filter(|_| is_kube_resource(context))?;
    let scope = match kind.scope {
        Scope::Namespace => quote!(NamespaceResourceScope),
        _ => quote!(ClusterResourceScope),
    };
    let list = kind.list_kind.is_some().then(|| quote!(, ListableResource));
    let (name, builder) = (context.emit_name(""), context.emit_name("Builder"));
    Some(quote!(::kubesmith_kube::impl_kube_resource!(#name, #builder, #scope #list);))
}
