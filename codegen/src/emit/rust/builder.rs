//! The builder of a struct.

use proc_macro2::TokenStream;
use quote::quote;

use super::context::StructContext;
use super::print::emit_docs;
use super::setters::emit_field_methods;

pub(super) fn emit_items(context: &StructContext<'_>) -> TokenStream {
    let (name, builder) = (context.emit_name(""), context.emit_name("Builder"));
    let (cfg, docs) = (context.emit_builders_cfg(), emit_builder_docs(context));
    let result = context.scope.emit_generic("result::Result", quote!(#name, rt::Problems));
    let methods = context.structure.fields.iter().map(|field| emit_field_methods(context, field));
    let metadata_setters = (context.structure.has_metadata_setters)
        .then(|| quote!(#cfg impl rt::MetadataBuilder for #builder {}));
    let presence = Vec::from_iter(context.has_builder_presence().then(|| quote!(presence)));
    let build = match context.has_builder_presence() {
        true => quote!(rt::build_with_presence(self)),
        false => quote!(rt::build(self.value)),
    };
    quote! {
        #cfg
        impl #name {
            /// Returns a builder in which nothing is set.
            #[inline]
            pub fn builder() -> #builder {
                #builder { value: Self::create_empty(true) #(, #presence: rt::Extra::new(true))* }
            }

            /// Returns a builder that starts from a copy of this value.
            #[inline]
            pub fn to_builder(&self) -> #builder {
                #builder { value: self.clone() #(, #presence: rt::Extra::default())* }
            }
        }

        #docs
        #cfg
        #[derive(Clone)]
        #[must_use]
        pub struct #builder {
            value: #name,
            #(#presence: rt::Extra,)*
        }

        #cfg
        impl #builder {
            /// Validates the value and returns it.
            ///
            /// # Errors
            ///
            /// Returns every unset required field, malformed quantity and failed edit, with its path.
            #[inline]
            pub fn build(self) -> #result {
                #build
            }

            #(#methods)*
        }

        #metadata_setters

        #cfg
        rt::impl_builder_traits!(#builder, #name #(, #presence)*);
    }
}

fn emit_builder_docs(context: &StructContext<'_>) -> TokenStream {
    let name = context.path.name();
    let library = if context.scope.is_custom() { "::kubesmith" } else { "crate" };
    let metadata_setters = context.structure.has_metadata_setters.then(|| {
        format!(
            "After `use kubesmith::prelude::*`, it also has `name`, `namespace`, `add_label` and the\n\
             rest of [`MetadataBuilder`]({library}::MetadataBuilder)."
        )
    });
    emit_docs(std::iter::once(format!("Builds a [`{name}`](type@{name}).")).chain(metadata_setters))
}
