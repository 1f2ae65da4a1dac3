//! How the code of one module refers to types.

use kubesmith_runtime::release::Releases;
use proc_macro2::TokenStream;
use quote::quote;

use super::print::{emit_integer, emit_path};
use crate::model::{Field, ListType, Model, Storage, Type, TypePath};

/// The items of the standard library that generated code names without a path.
const STD_NAMES: [&str; 9] =
    ["BTreeMap", "Box", "From", "Into", "Option", "PartialEq", "Result", "String", "Vec"];

pub(super) struct Scope<'a> {
    pub model: &'a Model,
    module: &'a str,
    /// Whether a type of the module, such as a kind called `Option`, shadows one of [`STD_NAMES`].
    pub shadows_std: bool,
}

impl<'a> Scope<'a> {
    pub fn new(
        model: &'a Model,
        module: &'a str,
        mut type_names: impl Iterator<Item = &'a str>,
    ) -> Self {
        Self { model, module, shadows_std: type_names.any(|name| STD_NAMES.contains(&name)) }
    }

    /// Whether the module is in a user's crate, where kubesmith's features cannot be tested.
    pub fn is_custom(&self) -> bool {
        self.model.base.is_some()
    }

    /// Returns the path of the `kubesmith` crate.
    pub fn emit_library_path(&self) -> TokenStream {
        if self.is_custom() { quote!(::kubesmith) } else { quote!(crate) }
    }

    /// Returns the attribute for an item that only `feature` of kubesmith needs.
    pub fn emit_feature_cfg(&self, feature: &str) -> Option<TokenStream> {
        (!self.is_custom()).then(|| quote!(#[cfg(feature = #feature)]))
    }

    /// Returns the name of one of [`STD_NAMES`], given its `path` in `std`.
    pub fn emit_std_path(&self, path: &str) -> TokenStream {
        if !self.shadows_std {
            return emit_path(path.rsplit("::").next().unwrap_or(path));
        }
        let path = emit_path(path);
        quote!(::std::#path)
    }

    /// Returns the path of a type, with `suffix` appended to its name. Within a user's module the
    /// path is relative, so that the module can be mounted anywhere.
    pub fn emit_type_path(&self, path: &TypePath, suffix: &str) -> TokenStream {
        if path.module() == self.module {
            return emit_path(&format!("{}{suffix}", path.name()));
        }
        let full_path = format!("{path}{suffix}");
        if !path.is_custom() {
            let (library, path) = (self.emit_library_path(), emit_path(&full_path));
            return quote!(#library::#path);
        }
        let pairs = self.module.split("::").zip(path.module().split("::"));
        let common_count = pairs.take_while(|(a, b)| a == b).count();
        let parents = self.module.split("::").skip(common_count).map(|_| "super");
        emit_path(
            &Vec::from_iter(parents.chain(full_path.split("::").skip(common_count))).join("::"),
        )
    }

    /// Returns the Rust type.
    pub fn emit_type(&self, ty: &Type) -> TokenStream {
        match ty {
            Type::Any => quote!(rt::Json),
            Type::Bool => quote!(bool),
            Type::Int32 => quote!(i32),
            Type::Int64 => quote!(i64),
            Type::UInt64 => quote!(u64),
            Type::Float => quote!(f64),
            Type::String => self.emit_std_path("string::String"),
            Type::Bytes => quote!(rt::ByteString),
            Type::Quantity => quote!(rt::Quantity),
            Type::IntOrString => quote!(rt::IntOrString),
            Type::Int64OrString => quote!(rt::IntOrString<i64>),
            Type::Time => quote!(rt::Time),
            Type::MicroTime => quote!(rt::MicroTime),
            Type::FieldSet => quote!(rt::FieldsV1),
            Type::Enum(path) | Type::Object(path) => self.emit_type_path(path, ""),
            Type::List(item, _) => self.emit_generic("vec::Vec", self.emit_type(item)),
            Type::Map(value) => {
                let (key, value) = (self.emit_type(&Type::String), self.emit_type(value));
                self.emit_generic("collections::BTreeMap", quote!(#key, #value))
            }
            Type::Nullable(inner) => {
                let inner = self.emit_type(inner);
                quote!(rt::Nullable<#inner>)
            }
        }
    }

    /// Returns the generic type at `path` in `std`, with `arguments`.
    pub fn emit_generic(&self, path: &str, arguments: TokenStream) -> TokenStream {
        let name = self.emit_std_path(path);
        quote!(#name<#arguments>)
    }

    /// Returns the type of a struct's field, with its `Option` and `Box`.
    pub fn emit_field_type(&self, field: &Field) -> TokenStream {
        let mut ty = self.emit_type(field.ty.non_null());
        if field.storage == Storage::Boxed {
            ty = self.emit_generic("boxed::Box", ty);
        }
        if let Type::Nullable(_) = field.ty {
            ty = quote!(rt::Nullable<#ty>);
        }
        match field.storage {
            Storage::NonOptional(_) => ty,
            _ => self.emit_generic("option::Option", ty),
        }
    }

    /// Returns the expression of the runtime's `Ty`.
    pub fn emit_table_type(&self, ty: &Type) -> TokenStream {
        let variant = match ty {
            Type::Any => quote!(Any),
            Type::Bool => quote!(Bool),
            Type::Int32 => quote!(Int32),
            Type::Int64 => quote!(Int64),
            Type::UInt64 => quote!(UInt64),
            Type::Float => quote!(Float),
            Type::String => quote!(String),
            Type::Bytes => quote!(Bytes),
            Type::Quantity => quote!(Quantity),
            Type::IntOrString => quote!(IntOrString),
            Type::Int64OrString => quote!(Int64OrString),
            Type::Time => quote!(Time),
            Type::MicroTime => quote!(MicroTime),
            Type::FieldSet => quote!(FieldSet),
            Type::Enum(path) => {
                let path = self.emit_type_path(path, "");
                quote!(Enum(#path::VARIANTS))
            }
            Type::Object(path) => {
                let path = self.emit_type_path(path, "");
                quote!(object(#path::SHAPE))
            }
            Type::List(item, list_type) => {
                let item = self.emit_table_type(item);
                match list_type {
                    ListType::Unstated | ListType::Atomic => quote!(list(&#item)),
                    ListType::Set => quote!(set(&#item)),
                    ListType::Keyed(keys) => quote!(keyed_list(&#item, &[#(#keys),*])),
                }
            }
            Type::Map(value) => {
                let value = self.emit_table_type(value);
                quote!(Map(&#value))
            }
            Type::Nullable(inner) => {
                let inner = self.emit_table_type(inner);
                quote!(Nullable(&#inner))
            }
        };
        quote!(rt::Ty::#variant)
    }
}

/// Returns the expression of a set of releases.
pub(super) fn emit_releases(releases: Releases) -> TokenStream {
    if releases.is_empty() {
        return quote!(rt::Releases::NONE);
    }
    let minors = releases.iter().map(|release| emit_integer(release.minor()));
    quote!(rt::Releases::of(&[#(#minors),*]))
}
