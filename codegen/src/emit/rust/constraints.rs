//! The constraints of a struct's shape table.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::print::to_ident;
use crate::model::Constraint;

/// Returns the constant `CONSTRAINTS`. Its value is in a macro that drops it unless a feature of
/// the runtime reads it, because a user's crate cannot test those features with `cfg`.
///
/// prettyplease does not format a macro's arguments, so the macro is emitted as a function call,
/// and the printer adds the `!`.
pub(super) fn emit_constraints_item(constraints: &[Constraint]) -> TokenStream {
    let list = emit_constraints(constraints);
    quote!(const CONSTRAINTS: &[rt::Constraint] = rt::gate_constraints(#list);)
}

fn emit_constraints(constraints: &[Constraint]) -> TokenStream {
    let items = constraints.iter().map(emit_constraint);
    quote!(&[#(#items),*])
}

fn emit_constraint(constraint: &Constraint) -> TokenStream {
    let debug_text = format!("{constraint:?}");
    let variant = to_ident(debug_text.split('(').next().unwrap_or_default());
    let arguments = emit_arguments(constraint).map(|arguments| quote!((#arguments)));
    quote!(rt::Constraint::#variant #arguments)
}

fn emit_arguments(constraint: &Constraint) -> Option<TokenStream> {
    use Constraint::*;
    Some(match constraint {
        NonEmpty | Forbidden | Unique | EmbeddedResource | PrunedAdditionalValues => return None,
        Deprecated(text) | Type(text) | Pattern(text) | AllowedJson(text) | Default(text)
        | Cel(text) => quote!(#text),
        Format(format) => {
            let variant = to_ident(&format!("{format:?}"));
            quote!(rt::Format::#variant)
        }
        Minimum(number)
        | Maximum(number)
        | ExclusiveMinimum(number)
        | ExclusiveMaximum(number)
        | MultipleOf(number) => {
            let number = Literal::f64_unsuffixed(number.as_f64().unwrap_or(f64::MAX));
            quote!(#number)
        }
        MinLength(count) | MaxLength(count) | MaxBytes(count) | MinItems(count)
        | MaxItems(count) | MinProperties(count) | MaxProperties(count) => {
            let count = Literal::u64_unsuffixed(*count);
            quote!(#count)
        }
        Allowed(names) | UniqueBy(names) | Required(names) | ExactlyOneOf(names)
        | AtMostOneOf(names) | AtLeastOneOf(names) => quote!(&[#(#names),*]),
        Items(nested) | Keys(nested) | Values(nested) | Not(nested) | Warn(nested) => {
            emit_constraints(nested)
        }
        Property(name, nested) => {
            let nested = emit_constraints(nested);
            quote!(#name, #nested)
        }
        AnyOf(alternatives) | OneOf(alternatives) => {
            let alternatives = alternatives.iter().map(|nested| emit_constraints(nested));
            quote!(&[#(#alternatives),*])
        }
        Since(minor, nested) | Before(minor, nested) => {
            let (minor, nested) = (Literal::u8_unsuffixed(*minor), emit_constraints(nested));
            quote!(#minor, #nested)
        }
    })
}
