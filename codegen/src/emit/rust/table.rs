//! The `Reflect` implementation of a struct, with its shape table.

use proc_macro2::TokenStream;
use quote::quote;

use super::constraints::emit_constraints_item;
use super::context::StructContext;
use super::kube_resource::is_kube_metadata;
use super::print::{emit_integer, to_ident};
use super::scope::{Scope, emit_releases};
use crate::model::{Field, Flag, Kind, PatchStrategy, Storage};

pub(super) fn emit_reflect_impl(context: &StructContext<'_>) -> TokenStream {
    let (name, shape) = (context.emit_name(""), emit_shape(context));
    let options_cfg = context.scope.emit_feature_cfg("options");
    let field_docs = context.structure.fields.iter().map(
        |Field { option, summary, .. }| quote!(rt::FieldDoc { option: #option, summary: #summary }),
    );
    let create_empty = emit_create_empty(context);
    quote! {
        impl rt::Reflect for #name {
            const SHAPE: &'static rt::Shape = {
                #shape
                &SHAPE
            };

            #options_cfg
            const FIELD_DOCS: &'static [rt::FieldDoc] = &[#(#field_docs),*];

            #create_empty
        }
    }
}

fn emit_shape(context: &StructContext<'_>) -> TokenStream {
    let (name, structure) = (context.emit_name(""), context.structure);
    let name_literal = context.path.name();
    let fields = structure.fields.iter().map(|field| emit_field(context.scope, field));
    let flags = emit_flags(&structure.flags);
    let kind = structure.kind.as_ref().map(|kind| emit_kind(context, kind));
    let constraints = Some(structure.collect_constraints()).filter(|list| !list.is_empty());
    let constraints_item = constraints.as_deref().map(emit_constraints_item);
    let with_constraints = constraints.map(|_| quote!(.with_constraints(CONSTRAINTS)));
    quote! {
        #constraints_item
        static SHAPE: rt::Shape = rt::Shape::new(#name_literal, &[#(#fields),*])
            #kind
            #flags
            #with_constraints
            .with_field_docs(#name::FIELD_DOCS);
    }
}

fn emit_kind(context: &StructContext<'_>, kind: &Kind) -> TokenStream {
    let name = context.emit_name("");
    let mut tokens = quote!(rt::Kind::of::<#name>());
    if !kind.unsupported_releases.is_empty() {
        let releases = emit_releases(kind.unsupported_releases);
        tokens.extend(quote!(.unsupported_in(#releases)));
    }
    if !kind.replacement.is_empty() {
        let replacement = &kind.replacement;
        tokens.extend(quote!(.replaced_by(#replacement)));
    }
    quote!(.with_kind(&#tokens))
}

fn emit_field(scope: &Scope<'_>, field: &Field) -> TokenStream {
    let (name, ty) = (&field.name, scope.emit_table_type(&field.ty));
    let mut tokens = quote!(rt::Field::new(#name, #ty));
    if let Storage::NonOptional(bit) = field.storage {
        let bit = emit_integer(bit);
        tokens.extend(quote!(.with_presence_bit(#bit)));
    }
    tokens.extend(emit_flags(&field.flags));
    tokens.extend(emit_patch_strategy(&field.patch_strategy));
    if !field.default.is_empty() {
        let default = &field.default;
        tokens.extend(quote!(.with_default(#default)));
    }
    if !field.unsupported_releases.is_empty() {
        let releases = emit_releases(field.unsupported_releases);
        tokens.extend(quote!(.unsupported_in(#releases)));
    }
    tokens
}

fn emit_patch_strategy(strategy: &PatchStrategy) -> Option<TokenStream> {
    let variant = match strategy {
        PatchStrategy::Default => return None,
        PatchStrategy::Replace => quote!(Replace),
        PatchStrategy::MergeByValue => quote!(Merge(rt::ListType::Set)),
        PatchStrategy::MergeByKey(key) => quote!(Merge(rt::ListType::Keyed(&[#key]))),
    };
    Some(quote!(.with_patch_strategy(rt::PatchStrategy::#variant)))
}

fn emit_flags<'a>(flags: impl IntoIterator<Item = &'a Flag>) -> TokenStream {
    let names = flags.into_iter().map(|flag| to_ident(flag.to_runtime_flag().1));
    quote!(#(.with_flags(rt::Flags::#names))*)
}

fn emit_create_empty(context: &StructContext<'_>) -> TokenStream {
    let fields = context.structure.fields.iter().map(|field| {
        let ident = to_ident(&field.ident);
        match field.storage {
            _ if is_kube_metadata(context, field) => {
                quote!(#ident: ::std::default::Default::default(),)
            }
            Storage::NonOptional(_) => quote!(#ident: rt::FieldValue::create_empty(is_unset),),
            _ => quote!(#ident: None,),
        }
    });
    let extra = context.has_extra_field.then(|| quote!(_extra: rt::Extra::new(is_unset),));
    quote! {
        #[inline]
        fn create_empty(is_unset: bool) -> Self {
            Self { #(#fields)* #extra }
        }
    }
}
