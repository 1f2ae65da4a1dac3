//! The implementations that name each field of a struct: `Object` and `PartialEq`.

use proc_macro2::TokenStream;
use quote::quote;

use super::context::StructContext;
use super::kube_resource::emit_field_references;
use super::print::to_ident;
use crate::model::{Field, Storage, Type};

pub(super) fn emit_object_impl(context: &StructContext<'_>) -> TokenStream {
    let (name, fields) = (context.emit_name(""), &context.structure.fields);
    let (references, mutable_references): (Vec<_>, Vec<_>) =
        fields.iter().map(|field| emit_field_references(context, field)).unzip();
    let methods = fields.iter().map(|field| to_ident(select_reader_method(field)));
    let extra = context.emit_extra_ref(quote!(self));
    let extra_mut =
        if context.has_extra_field { quote!(Some(&mut self._extra)) } else { quote!(None) };
    let reader =
        (!fields.is_empty()).then(|| quote!(let mut fields = rt::FieldReader::new(visit, #extra);));
    quote! {
        #[doc(hidden)]
        impl rt::Object for #name {
            #[inline]
            fn get_header(&self) -> rt::Header<'_> {
                rt::Header::new(Self::SHAPE, #extra)
            }

            #[inline]
            fn visit_fields<'a>(&'a self, visit: &mut rt::FieldVisitor<'a, '_>) {
                #reader
                #(fields.#methods(#references);)*
            }

            #[inline]
            fn visit_fields_mut(&mut self, visit: &mut rt::FieldMutVisitor<'_>) {
                visit(&mut [#(#mutable_references),*], #extra_mut);
            }
        }
    }
}

fn select_reader_method(field: &Field) -> &'static str {
    match (field.storage, &field.ty) {
        (Storage::NonOptional(_), _) => "visit_non_optional",
        (Storage::Boxed, Type::Object(_)) => "visit_boxed",
        (_, Type::List(..)) => "visit_list",
        _ => "visit_optional",
    }
}

pub(super) fn emit_partial_eq_impl(context: &StructContext<'_>) -> TokenStream {
    let (name, partial_eq) = (context.emit_name(""), context.scope.emit_std_path("cmp::PartialEq"));
    let comparisons = context.structure.fields.iter().map(|field| emit_comparison(context, field));
    let (own_extra, other_extra) =
        (context.emit_extra_ref(quote!(self)), context.emit_extra_ref(quote!(other)));
    let is_extra_equal = quote!(rt::is_extra_equal((self, #own_extra), (other, #other_extra)));
    let comparisons = Vec::from_iter(comparisons.chain([is_extra_equal]));
    let body = emit_conjunction(&comparisons);
    quote! {
        impl #partial_eq for #name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                #body
            }
        }
    }
}

/// The longest chain of `&&`. Parsers and the compiler recurse once for each operand.
const MAX_OPERAND_COUNT: usize = 100;

fn emit_conjunction(operands: &[TokenStream]) -> TokenStream {
    let (leading, last) = operands.split_at(operands.len().saturating_sub(MAX_OPERAND_COUNT));
    let guards = leading
        .chunks(MAX_OPERAND_COUNT)
        .map(|operands| quote!(if !(#(#operands)&&*) { return false; }));
    quote!(#(#guards)* #(#last)&&*)
}

fn emit_comparison(context: &StructContext<'_>, field: &Field) -> TokenStream {
    let (ident, name) = (to_ident(&field.ident), &field.name);
    let is_optional = !matches!(field.storage, Storage::NonOptional(_));
    let element = field.ty.id().and_then(|path| context.scope.model.get_struct(path));
    let comparison = match element.is_some_and(|element| element.kind.is_some()) {
        false => quote!(self.#ident == other.#ident),
        true if is_optional => {
            quote!(rt::is_nested_equal(self.#ident.as_ref(), other.#ident.as_ref()))
        }
        true => quote!(rt::is_nested_equal(Some(&self.#ident), Some(&other.#ident))),
    };
    match field.ty {
        Type::Object(_) if !is_optional => {
            quote!((#comparison || rt::is_unset_in_both(self, other, #name)))
        }
        _ => comparison,
    }
}
