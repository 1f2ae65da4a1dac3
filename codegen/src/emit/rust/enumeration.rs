//! An open enum.

use proc_macro2::TokenStream;
use quote::quote;

use super::print::{convert_description, emit_docs, to_ident};
use super::scope::{Scope, emit_releases};
use crate::model::{Type, TypeDefinition, TypePath, Variant};
use crate::text::description::extract_summary;
use crate::text::markdown::{escape, format_code_span};

pub(super) fn emit_items(
    scope: &Scope<'_>,
    path: &TypePath,
    definition: &TypeDefinition,
    variants: &[Variant],
) -> TokenStream {
    let name = to_ident(path.name());
    let fallback = || "One of a set of strings.".to_owned();
    let docs =
        emit_docs([convert_description(&extract_summary(&definition.description), fallback)]);
    let variant_docs = variants.iter().map(|variant| {
        let line = format!("{} {}", format_code_span(&variant.value), escape(&variant.description));
        // Not every release lists enum values, so the first release with a value is unknown.
        let releases = variant.unsupported_releases;
        let describe_lifecycle = (!releases.is_empty()).then(|| format!("Absent from {releases}."));
        emit_docs(std::iter::once(line).chain(describe_lifecycle))
    });
    let idents = Vec::from_iter(variants.iter().map(|variant| to_ident(&variant.ident)));
    let values = Vec::from_iter(variants.iter().map(|variant| &variant.value));
    let releases = variants.iter().map(|variant| emit_releases(variant.unsupported_releases));
    let string = scope.emit_type(&Type::String);
    let from_str = scope.emit_generic("convert::From", quote!(&str));
    quote! {
        #docs
        #[derive(Clone)]
        pub enum #name {
            #(#variant_docs #idents,)*
            /// Any other value, unchanged.
            Other(#string),
        }

        impl #name {
            /// Returns the serialized value.
            #[inline]
            pub fn as_str(&self) -> &str {
                match self {
                    #(Self::#idents => #values,)*
                    Self::Other(value) => value,
                }
            }
        }

        impl #from_str for #name {
            #[inline]
            fn from(value: &str) -> Self {
                match value {
                    #(#values => Self::#idents,)*
                    _ => Self::Other(value.to_owned()),
                }
            }
        }

        impl rt::OpenEnum for #name {
            const VARIANTS: &'static [rt::Variant] =
                &[#(rt::Variant { value: #values, unsupported_releases: #releases }),*];
        }

        rt::impl_enum_traits!(#name);
    }
}
