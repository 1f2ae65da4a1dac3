//! Rust literals for the scalars of a manifest.

use kubesmith_runtime::ByteString;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use serde_json::Value;

use crate::model::Type;
use crate::text::markdown::sanitize_line;

/// A string that needs more `#` delimiters than this is written with escapes.
const MAX_HASH_COUNT: usize = 8;

/// Setters accept arrays up to this length.
const MAX_ARRAY_LENGTH: usize = 32;

/// Returns `value` as an argument for a setter of `ty`, or `None` if no literal represents it.
pub(super) fn emit_scalar(ty: &Type, value: &Value) -> Option<TokenStream> {
    let literal = match (ty, value) {
        (Type::Bool, Value::Bool(value)) => return Some(quote!(#value)),
        (
            Type::Int32 | Type::Int64 | Type::IntOrString | Type::Int64OrString,
            Value::Number(number),
        ) => Literal::i64_unsuffixed(number.as_i64()?),
        (Type::Float, Value::Number(number)) => format!("{:?}", number.as_f64()?).parse().ok()?,
        (Type::Quantity, Value::Number(number)) => emit_string(&number.to_string()),
        (
            Type::String | Type::Enum(_) | Type::Quantity | Type::IntOrString | Type::Int64OrString,
            Value::String(text),
        ) => emit_string(text),
        (Type::Bytes, Value::String(text)) => {
            emit_string(&String::from_utf8(ByteString::from_base64(text)?.0).ok()?)
        }
        _ => return None,
    };
    Some(literal.into_token_stream())
}

pub(super) fn emit_list(items: &[TokenStream]) -> TokenStream {
    if items.len() > MAX_ARRAY_LENGTH { quote!(vec![#(#items),*]) } else { quote!([#(#items),*]) }
}

/// Returns a raw literal if that avoids escapes and every character of `text` is visible.
pub(super) fn emit_string(text: &str) -> Literal {
    let is_visible = |word: &str| sanitize_line(word) == word;
    let prefers_raw = text.contains(['\n', '"', '\\']) && text.split([' ', '\n']).all(is_visible);
    let count_hashes = |rest: &str| rest.len() - rest.trim_start_matches('#').len() + 1;
    let hash_count = text.split('"').skip(1).map(count_hashes).max().unwrap_or(0);
    let raw = (prefers_raw && hash_count <= MAX_HASH_COUNT)
        .then(|| format!("r{0}\"{text}\"{0}", "#".repeat(hash_count)).parse().ok());
    raw.flatten().unwrap_or_else(|| Literal::string(text))
}
