//! A struct and all items that belong to it.

use proc_macro2::TokenStream;
use quote::quote;

use super::cfg_predicate::CfgPredicate;
use super::context::StructContext;
use super::print::{convert_description, emit_docs, to_ident};
use super::{builder, kube_resource, pod_spec, reflection, resource, table};
use crate::emit::describe_lifecycle;
use crate::text::markdown::format_code_span;

pub(super) fn emit_items(context: &StructContext<'_>) -> TokenStream {
    let name = context.emit_name("");
    let mut tokens = emit_definition(context);
    tokens.extend([
        resource::emit_items(context),
        pod_spec::emit_items(context),
        builder::emit_items(context),
        table::emit_reflect_impl(context),
        reflection::emit_object_impl(context),
        reflection::emit_partial_eq_impl(context),
        quote!(rt::impl_struct_traits!(#name);),
    ]);
    tokens.extend(kube_resource::emit_trait_impls(context));
    tokens
}

fn emit_definition(context: &StructContext<'_>) -> TokenStream {
    let StructContext { definition, structure, .. } = context;
    let replacement = structure.kind.as_ref().map_or("", |kind| &kind.replacement);
    let description = convert_description(&definition.description, || "An object.".to_owned());
    let docs = emit_docs(
        std::iter::once(description)
            .chain(describe_lifecycle(definition.unsupported_releases, replacement))
            .chain(render_usage_docs(context)),
    );
    let fields = structure.fields.iter().map(|field| {
        let fallback = || format!("The field {}.", format_code_span(&field.name));
        let description = convert_description(&field.description, fallback);
        let docs = emit_docs(
            std::iter::once(description).chain(describe_lifecycle(field.unsupported_releases, "")),
        );
        let (ident, ty) = (to_ident(&field.ident), kube_resource::emit_field_type(context, field));
        quote!(#docs pub #ident: #ty,)
    });
    let extra = context.has_extra_field.then(|| quote!(#[doc(hidden)] pub _extra: rt::Extra,));
    let name = context.emit_name("");
    quote! {
        #docs
        #[derive(Clone)]
        pub struct #name { #(#fields)* #extra }
    }
}

/// Returns the paragraphs that link to the struct's builder, patch, list and features.
fn render_usage_docs(context: &StructContext<'_>) -> Vec<String> {
    let name = context.path.name();
    let mut paragraphs = vec![format!(
        "Build one with [`{name}::builder`], which returns a [`{name}Builder`], or with a struct literal that ends in `..Default::default()`."
    )];
    let Some(kind) = &context.structure.kind else { return paragraphs };
    let mut sentences = format!("Its API version is {}.", format_code_span(&kind.api_version()));
    for (suffix, purpose) in [("Patch", "applies it on the server"), ("List", "is a list of it")] {
        if context.has_companion(suffix) {
            sentences += &format!(" [`{name}{suffix}`] {purpose}.");
        }
    }
    paragraphs.push(sentences);
    paragraphs
        .extend(CfgPredicate::from_definition(context.definition).describe_features(context.path));
    paragraphs
}
