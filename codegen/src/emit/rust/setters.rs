//! The builder methods of one field. Each forwards to the runtime.

use proc_macro2::TokenStream;
use quote::quote;

use super::context::StructContext;
use super::kube_resource;
use super::print::{emit_docs, emit_integer, to_ident};
use super::scope::Scope;
use crate::model::{Field, Flag, Storage, Struct, Type, TypePath};
use crate::text::markdown::{escape, format_code_span};

pub(super) fn emit_field_methods(context: &StructContext<'_>, field: &Field) -> TokenStream {
    if kube_resource::is_kube_metadata(context, field) {
        return kube_resource::emit_metadata_setters(field);
    }
    let ident = to_ident(&field.ident);
    let extra = match context.has_extra_field {
        true => quote!(&mut self.value._extra),
        false if context.has_builder_presence() => quote!(&mut self.presence),
        false => quote!(&mut rt::Extra::default()),
    };
    let slot = match field.storage {
        Storage::NonOptional(bit) => {
            let bit = emit_integer(bit);
            quote!(rt::NonOptional { value: &mut self.value.#ident, extra: #extra, presence_bit: #bit })
        }
        _ => quote!(&mut self.value.#ident),
    };
    let wire_name = format_code_span(&field.name);
    Setters { scope: context.scope, field, wire_name, slot, extra }.emit_methods()
}

struct Setters<'a> {
    scope: &'a Scope<'a>,
    field: &'a Field,
    /// The field's name as a Markdown code span.
    wire_name: String,
    /// The expression of the runtime's `FieldSlot`.
    slot: TokenStream,
    extra: TokenStream,
}

/// The generic parameters and the parameters after `self` of a method.
#[derive(Default)]
struct Signature {
    generics: TokenStream,
    parameters: TokenStream,
}

impl Signature {
    fn new(parameters: TokenStream) -> Self {
        Self { generics: TokenStream::new(), parameters }
    }
}

impl Setters<'_> {
    fn emit_methods(&self) -> TokenStream {
        let Self { field, wire_name, slot, .. } = self;
        let mut tokens = match field.ty.non_null() {
            Type::Object(path) => self.emit_struct_methods(path),
            _ => self.emit_setter(&self.render_summary()),
        };
        match field.ty.non_null() {
            Type::List(item, _) => {
                tokens.extend([self.emit_add_item(item), self.emit_keyed_list_methods(item)]);
            }
            Type::Map(value) => tokens.extend(self.emit_map_methods(value)),
            _ => {}
        }
        if !field.methods.null.is_empty() {
            let (docs, body) = (format!("Sets {wire_name} to null."), quote!(rt::set_null(#slot)));
            tokens.extend(emit_method(&docs, &field.methods.null, Signature::default(), body));
        }
        tokens
    }

    fn render_summary(&self) -> String {
        let mut summary = match self.field.summary.as_str() {
            "" => format!("Sets {}.", self.wire_name),
            summary => escape(summary),
        };
        if self.field.has_flag(Flag::Required) {
            summary += if summary.ends_with('.') { " Required." } else { ". Required." };
        }
        summary
    }

    /// Emits the method that replaces the whole value.
    fn emit_setter(&self, docs: &str) -> TokenStream {
        let Self { field, slot, .. } = self;
        let (ident, ty) = (to_ident(&field.ident), self.scope.emit_type(field.ty.non_null()));
        // An assignment compiles faster than a call that is generic over the storage.
        let is_assignable = field.storage == Storage::Optional && field.ty == *field.ty.non_null();
        let (signature, body) = match field.ty.non_null() {
            Type::List(..) | Type::Map(_) => (
                Signature {
                    generics: quote!(<M>),
                    parameters: quote!(items: impl rt::Many<#ty, M>),
                },
                match is_assignable {
                    true => quote!(self.value.#ident = rt::Many::into_many(items)),
                    false => quote!(rt::replace(#slot, items)),
                },
            ),
            _ => (
                Signature::new(quote!(value: impl rt::Arg<#ty>)),
                match is_assignable {
                    true => quote!(self.value.#ident = rt::Arg::into_arg(value)),
                    false => quote!(rt::set(#slot, value)),
                },
            ),
        };
        emit_method(docs, &field.methods.set, signature, body)
    }

    fn emit_struct_methods(&self, path: &TypePath) -> TokenStream {
        let Self { field, wire_name, slot, .. } = self;
        let docs = format!(
            "{}\n\nThe closure edits {wire_name}, which is created if absent. `{}` takes a value.",
            self.render_summary(),
            field.methods.set
        );
        let signature = self.create_closure_signature(path, TokenStream::new());
        let mut tokens =
            emit_method(&docs, &field.methods.edit, signature, quote!(rt::edit(#slot, f)));
        tokens
            .extend(self.emit_setter(&format!("Replaces {wire_name}, or unsets it with `None`.")));
        tokens
    }

    fn emit_add_item(&self, item: &Type) -> TokenStream {
        let (slot, ty) = (&self.slot, self.scope.emit_type(item));
        let needs_presence =
            |path| self.scope.model.get_struct(path).is_some_and(Struct::needs_builder_presence);
        let (signature, body) = match item {
            Type::Object(path) if needs_presence(path) => {
                let (name, signature) =
                    (&self.field.name, self.create_closure_signature(path, TokenStream::new()));
                let body = quote! {
                    let problems = rt::add_with_presence(#name, #slot, f);
                    rt::defer_problems(&mut self.value, &rt::Path::default(), problems)
                };
                (Signature { generics: quote!(<R: rt::Value<#ty> + 'static>), ..signature }, body)
            }
            Type::Object(path) => {
                (self.create_closure_signature(path, TokenStream::new()), quote!(rt::add(#slot, f)))
            }
            _ => (Signature::new(quote!(item: impl rt::Arg<#ty>)), quote!(rt::push(#slot, item))),
        };
        let docs = format!("Adds an item to {}.", self.wire_name);
        emit_method(&docs, &self.field.methods.add, signature, body)
    }

    fn emit_keyed_list_methods(&self, item: &Type) -> TokenStream {
        let Self { field, wire_name, slot, extra, .. } = self;
        let (Some((key_name, key_type)), Type::Object(path)) = (&field.methods.key, item) else {
            return TokenStream::new();
        };
        let (parameter, key) = match key_type {
            Type::String => (quote!(key: &str), quote!(rt::Key::String(#key_name, key))),
            Type::Int32 => (quote!(key: i32), quote!(rt::Key::Integer(#key_name, key.into()))),
            _ => (quote!(key: i64), quote!(rt::Key::Integer(#key_name, key))),
        };
        let (name, ident, key_name) =
            (&field.name, to_ident(&field.ident), format_code_span(key_name));
        let mut tokens = emit_method(
            &format!(
                "Edits the item of {wire_name} with this {key_name}. `build` fails unless there is exactly one."
            ),
            &field.methods.edit,
            self.create_closure_signature(path, quote!(#parameter,)),
            quote!(rt::edit_item((#name, &mut self.value.#ident), #extra, #key, f)),
        );
        tokens.extend(emit_method(
            &format!("Removes the items of {wire_name} with this {key_name}."),
            &field.methods.remove,
            Signature::new(parameter),
            quote!(rt::remove_items(#slot, #key)),
        ));
        tokens
    }

    fn emit_map_methods(&self, value: &Type) -> TokenStream {
        let Self { scope, field, wire_name, slot, .. } = self;
        let key_bound = scope.emit_generic("convert::Into", scope.emit_type(&Type::String));
        let (key, ty) = (quote!(key: impl #key_bound,), scope.emit_type(value));
        let mut tokens = emit_method(
            &format!("Sets one key of {wire_name}."),
            &field.methods.add,
            Signature::new(quote!(#key value: impl rt::Arg<#ty>)),
            quote!(rt::insert(#slot, key, value)),
        );
        if let Type::Object(path) = value {
            tokens.extend(emit_method(
                &format!("Edits the value of one key of {wire_name}, which is created if absent."),
                &field.methods.edit,
                self.create_closure_signature(path, key),
                quote!(rt::edit_entry(#slot, key, f)),
            ));
        }
        tokens.extend(emit_method(
            &format!("Removes one key of {wire_name}."),
            &field.methods.remove,
            Signature::new(quote!(key: &str)),
            quote!(rt::remove(#slot, key)),
        ));
        tokens
    }

    /// Returns the signature of a method whose last parameter is a closure that edits a `path`.
    fn create_closure_signature(&self, path: &TypePath, leading: TokenStream) -> Signature {
        let [ty, builder] = ["", "Builder"].map(|suffix| self.scope.emit_type_path(path, suffix));
        Signature {
            generics: quote!(<R: rt::Value<#ty>>),
            parameters: quote!(#leading f: impl rt::Edit<#builder, R>),
        }
    }
}

fn emit_method(docs: &str, name: &str, signature: Signature, body: TokenStream) -> TokenStream {
    let (docs, name, Signature { generics, parameters }) =
        (emit_docs([docs]), to_ident(name), signature);
    quote! {
        #docs
        #[inline]
        pub fn #name #generics(mut self, #parameters) -> Self {
            #body;
            self
        }
    }
}
