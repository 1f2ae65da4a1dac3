//! Whether the server stores the same value for what is sent as it has now.

use super::location::{Comparison, Location};
use crate::defaulting::omit_empty::{EmptyValue, is_omitted_by_server};
use crate::defaulting::{apply_defaults, fill_value};
use crate::reflect::ValueRef;
use crate::scalar::{Amount, Quantity};
use crate::shape::{Flags, Ty};

/// Whether sending `value` has the same effect as omitting it.
#[inline]
pub(super) fn is_equivalent_to_absent(location: &Location<'_>, value: ValueRef<'_>) -> bool {
    if location.comparison != Comparison::BuiltIn {
        return false;
    }
    let Some(field) = location.field else { return location.is_type_key() };
    let is_omitted = |empty_value| is_omitted_by_server(empty_value, field.flags, Flags::NONE);
    let is_zero_written = field.flags.intersects(Flags::ALWAYS_SERIALIZED);
    match (value.unwrap_json(), field.ty) {
        (ValueRef::Null, _) => true,
        (value, Ty::Time | Ty::MicroTime) => value.is_zero(),
        (value, Ty::List(..) | Ty::Map(_) | Ty::Bytes) => {
            value.is_zero() && is_omitted(EmptyValue::Collection)
        }
        (value, Ty::Object(_)) => {
            is_zero_written && are_members_equivalent_to_absent(location, value)
        }
        (value, Ty::Quantity) => is_zero_written && value.as_str() == Some("0"),
        (value, Ty::IntOrString) => is_zero_written && value == ValueRef::Int(0),
        (value, _) => value.is_zero() && (is_zero_written || is_omitted(EmptyValue::Scalar)),
    }
}

#[inline]
fn are_members_equivalent_to_absent(location: &Location<'_>, value: ValueRef<'_>) -> bool {
    let mut is_equivalent = true;
    value.for_each_member(&mut |name, member| {
        is_equivalent &= is_equivalent_to_absent(&location.enter_member(name, None), member);
    });
    is_equivalent
}

/// Whether the server stores `live` for a member that an atomic value omits. The defaults of
/// built-in types are not considered, because they were applied to that value already.
#[inline]
pub(super) fn is_filled_by_server(location: &Location<'_>, live: ValueRef<'_>) -> bool {
    match location.comparison {
        Comparison::Exact => false,
        Comparison::BuiltIn => {
            location.has_flag(Flags::READ_ONLY) || is_equivalent_to_absent(location, live)
        }
        // A CRD that embeds a built-in type may not declare that type's defaults.
        Comparison::Custom => {
            location.get_parent_shape().is_some_and(|shape| shape.flags.intersects(Flags::CUSTOM))
                && location.field.and_then(|field| field.default_value()).is_some_and(
                    |mut default| {
                        fill_value(&mut default, location.ty, None);
                        default == live.to_json()
                    },
                )
        }
    }
}

/// Whether defaulting restores the field at `location` after it is removed from `live_parent`.
#[inline]
pub(super) fn is_restored_by_defaulting(
    location: &Location<'_>,
    live_parent: ValueRef<'_>,
) -> bool {
    let (Some(shape), Some(_)) = (location.get_parent_shape(), location.field) else {
        return false;
    };
    let mut parent = live_parent.to_json();
    let removed = parent.as_object_mut().and_then(|members| members.remove(location.key));
    apply_defaults(&mut parent, shape, None);
    parent.get(location.key) == removed.as_ref()
}

#[inline]
pub(super) fn is_quantity_equal(location: &Location<'_>, before: &str, after: &str) -> bool {
    let parse = |quantity: &str| quantity.parse::<Amount>().ok();
    let canonicalize = |quantity: &str| {
        // The server rounds the values of a resource list up to thousandths.
        let amount = parse(quantity)?;
        match amount.round_up_to(-3) {
            rounded if location.field.is_none() && rounded != amount => Some(rounded.into()),
            _ => Quantity::from(quantity).canonical().ok(),
        }
    };
    match location.comparison {
        _ if before == after => true,
        Comparison::Exact => parse(before).is_some_and(|before| Some(before) == parse(after)),
        Comparison::BuiltIn => canonicalize(after)
            .is_some_and(|after| after.0 == before || Some(after) == canonicalize(before)),
        Comparison::Custom => false,
    }
}
