//! Translates a manifest into a chain of builder calls.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use serde_json::{Map, Value};

use super::literal::{emit_list, emit_scalar, emit_string};
use crate::model::{Field, METADATA_SETTERS, Model, Struct, Type, TypePath};

/// Each call nests the expression one level deeper, and syn, prettyplease and rustc recurse over
/// it. A collection that would exceed this many levels is read from JSON instead.
const MAX_CALL_DEPTH: usize = 256;

/// A closure body with more characters than this gets a block.
const MAX_INLINE_LENGTH: usize = 44;

/// The keys that identify an object, which are set first.
const LEADING_KEYS: [&str; 4] = ["metadata", "name", "namespace", "image"];

/// Method calls, each starting with a dot.
type Calls = Vec<TokenStream>;

pub(super) struct CallEmitter<'a> {
    model: &'a Model,
    /// The types that are imported, by name.
    pub imports: BTreeMap<String, TypePath>,
    pub used_types: BTreeSet<TypePath>,
    /// The `let` statements of the current function, which read what no call can set from JSON.
    json_initializers: Vec<TokenStream>,
    /// The total length of the collections that enclose the current value.
    call_depth: usize,
}

impl<'a> CallEmitter<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (imports, used_types, json_initializers) = Default::default();
        Self { model, imports, used_types, json_initializers, call_depth: 0 }
    }

    /// Returns the type of `manifest`, the statements that its builder needs, and the builder.
    pub fn emit_object(
        &mut self,
        id: &TypePath,
        manifest: &Value,
    ) -> (TokenStream, Vec<TokenStream>, TokenStream) {
        let mut members = manifest.as_object().cloned().unwrap_or_default();
        members.retain(|key, _| key != "apiVersion" && key != "kind");
        let ty = self.import_type(id);
        let (receiver, calls) = self.emit_chain(id, &members);
        let receiver = receiver.unwrap_or_else(|| quote!(#ty::builder()));
        (ty, std::mem::take(&mut self.json_initializers), quote!(#receiver #(#calls)*))
    }

    /// Returns the name of a type, or its full path if the name is in use.
    fn import_type(&mut self, id: &TypePath) -> TokenStream {
        self.used_types.insert(id.clone());
        let is_imported = !matches!(id.name(), "Box" | "Error" | "Result")
            && self.imports.entry(id.name().to_owned()).or_insert_with(|| id.clone()) == id;
        let name = format_ident!("{}", id.name());
        if is_imported { quote!(#name) } else { emit_type_path(id) }
    }

    /// Returns the calls that set `members`. If some have no call, also returns a builder that
    /// contains those.
    fn emit_chain(
        &mut self,
        id: &TypePath,
        members: &Map<String, Value>,
    ) -> (Option<TokenStream>, Calls) {
        let (calls, remaining) = self.emit_members(id, members, |_| true);
        if remaining.is_empty() {
            return (None, calls);
        }
        let name = format_ident!("initial_{}", self.json_initializers.len() + 1);
        let ty = self.import_type(id);
        let json =
            emit_string(&format!("{:#}", Value::Object(remaining)).replace('\n', "\n        "));
        self.json_initializers
            .push(quote!(let #name: #ty = kubesmith::serde_json::from_str(#json)?;));
        (Some(quote!(#name.to_builder())), calls)
    }

    /// Returns the calls for the `members` whose key `has_setter`, and the other members.
    fn emit_members(
        &mut self,
        id: &TypePath,
        members: &Map<String, Value>,
        has_setter: fn(&Field) -> bool,
    ) -> (Calls, Map<String, Value>) {
        let (mut calls, mut remaining) = (Vec::new(), Map::new());
        let mut members = Vec::from_iter(members);
        members.sort_by_key(|(key, _)| {
            LEADING_KEYS.iter().position(|it| it == key).unwrap_or(usize::MAX)
        });
        let owner = self.model.get_struct(id);
        for (key, value) in members {
            let initializer_count = self.json_initializers.len();
            let field = owner.and_then(|owner| owner.field(key)).filter(|field| has_setter(field));
            match owner.zip(field).and_then(|(owner, field)| self.emit_field(owner, field, value)) {
                Some(field_calls) => calls.extend(field_calls),
                None => {
                    self.json_initializers.truncate(initializer_count);
                    remaining.insert(key.clone(), value.clone());
                }
            }
        }
        (calls, remaining)
    }

    /// Returns `None` if no calls can set `field` to `value`.
    fn emit_field(&mut self, owner: &Struct, field: &Field, value: &Value) -> Option<Calls> {
        let methods = &field.methods;
        let is_empty = value.as_array().is_some_and(Vec::is_empty)
            || value.as_object().is_some_and(Map::is_empty);
        let call = match (field.ty.non_null(), value) {
            (_, Value::Null) if methods.null.is_empty() => return Some(Vec::new()),
            (_, Value::Null) => emit_call(&methods.null, quote!()),
            (Type::Object(id), Value::Object(members))
                if owner.has_metadata_setters && field.name == "metadata" =>
            {
                return Some(self.emit_metadata(id, field, members));
            }
            (Type::Object(id), Value::Object(members)) => {
                emit_call(&methods.edit, self.emit_closure(id, members, field))
            }
            (Type::List(..) | Type::Map(_), _) if is_empty => emit_call(&methods.set, quote!([])),
            // An array has one item type, so a mix of integers and strings is added item by item.
            (Type::List(ty, _), Value::Array(items))
                if matches!(**ty, Type::Object(_) | Type::IntOrString | Type::Int64OrString) =>
            {
                return self.emit_elements(field, ty, items.iter().map(|item| (None, item)));
            }
            (Type::List(ty, _), Value::Array(items)) => {
                let items =
                    items.iter().map(|item| emit_scalar(ty, item)).collect::<Option<Vec<_>>>()?;
                emit_call(&methods.set, emit_list(&items))
            }
            (Type::Map(ty), Value::Object(entries)) => {
                return self.emit_elements(
                    field,
                    ty,
                    entries.iter().map(|(key, value)| (Some(key), value)),
                );
            }
            (ty, _) => emit_call(&methods.set, emit_scalar(ty, value)?),
        };
        Some(vec![call])
    }

    /// Returns one call per item of a list, or per entry of a map, which has a key.
    fn emit_elements<'v>(
        &mut self,
        field: &Field,
        ty: &Type,
        elements: impl ExactSizeIterator<Item = (Option<&'v String>, &'v Value)>,
    ) -> Option<Calls> {
        let outer_depth = self.call_depth;
        self.call_depth =
            Some(outer_depth + elements.len()).filter(|depth| *depth <= MAX_CALL_DEPTH)?;
        let calls = elements.map(|(key, value)| {
            let (method, argument) = match ty {
                Type::Object(id) => {
                    let method =
                        if key.is_some() { &field.methods.edit } else { &field.methods.add };
                    (method, self.emit_closure(id, value.as_object()?, field))
                }
                _ => (&field.methods.add, emit_scalar(ty, value)?),
            };
            let key = key.map(|key| emit_string(key)).into_iter();
            Some(emit_call(method, quote!(#(#key,)* #argument)))
        });
        let calls = calls.collect();
        self.call_depth = outer_depth;
        calls
    }

    fn emit_closure(
        &mut self,
        id: &TypePath,
        members: &Map<String, Value>,
        field: &Field,
    ) -> TokenStream {
        let parameter =
            format_ident!("{}", field.option.chars().find(char::is_ascii_lowercase).unwrap_or('b'));
        match self.emit_chain(id, members) {
            (Some(receiver), calls) => quote!(|_| #receiver #(#calls)*),
            // Only in an explicit block does prettyplease keep the first call beside the parameter.
            (None, calls) if exceeds_inline_length(&calls) => {
                quote!(|#parameter| { #parameter #(#calls)* })
            }
            (None, calls) => quote!(|#parameter| #parameter #(#calls)*),
        }
    }

    /// The metadata setters of a builder have the names of `ObjectMeta`'s own methods.
    fn emit_metadata(
        &mut self,
        id: &TypePath,
        field: &Field,
        members: &Map<String, Value>,
    ) -> Calls {
        let (mut calls, mut remaining) = self.emit_members(id, members, |field| {
            METADATA_SETTERS.contains(&field.methods.set.as_str())
        });
        remaining.retain(|_, value| !value.is_null());
        // This call is first, because a closure that starts from JSON replaces all metadata.
        if !remaining.is_empty() || calls.is_empty() {
            calls.insert(
                0,
                emit_call(&field.methods.edit, self.emit_closure(id, &remaining, field)),
            );
        }
        calls
    }
}

fn exceeds_inline_length(calls: &[TokenStream]) -> bool {
    let get_length =
        |call: &TokenStream| call.to_string().bytes().filter(|byte| *byte != b' ').count();
    calls.iter().map(get_length).sum::<usize>() > MAX_INLINE_LENGTH
}

fn emit_call(method: &str, arguments: TokenStream) -> TokenStream {
    let method = format_ident!("{method}");
    quote!(.#method(#arguments))
}

/// Returns the path of a type in the `kubesmith` crate or in the program's `crds` module.
pub(super) fn emit_type_path(id: &TypePath) -> TokenStream {
    let (root, path) = match id.0.strip_prefix("self::") {
        Some(path) => (quote!(crds), path),
        None => (quote!(kubesmith), id.0.as_str()),
    };
    let segments = path.split("::").map(|segment| format_ident!("{segment}"));
    quote!(#root #(::#segments)*)
}
