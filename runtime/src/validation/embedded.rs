//! The checks of a custom resource that no JSON Schema keyword expresses.

use super::node::Node;
use crate::problem::ProblemKind;
use crate::reflect::ValueRef;

const MAX_KIND_LENGTH: usize = 63;

/// Checks an object with `x-kubernetes-embedded-resource`.
pub(super) fn check_embedded_resource(resource: Node<'_>) {
    check_type_key(resource.get("apiVersion"), is_api_version, "write it like `v1` or `apps/v1`");
    let help = "use at most 63 letters, digits and inner hyphens, and start with a letter";
    check_type_key(resource.get("kind"), is_kind, help);
}

fn check_type_key(node: Node<'_>, is_valid: fn(&str) -> bool, help: &str) {
    match node.value {
        ValueRef::Str(text) if is_valid(text) => {}
        ValueRef::Str(_) => node.report_error("is not valid in an embedded resource", help),
        // The table of a struct already requires a string here.
        _ if node.get_field().is_some() => {}
        ValueRef::Absent => node.report(|| ProblemKind::Missing, &"add it", false),
        _ => node.report_error("must be a string", help),
    }
}

fn is_api_version(text: &str) -> bool {
    !text.is_empty() && text.matches('/').count() <= 1
}

fn is_kind(text: &str) -> bool {
    text.len() <= MAX_KIND_LENGTH
        && text.starts_with(|first: char| first.is_ascii_alphabetic())
        && !text.ends_with('-')
        && text.chars().all(|symbol| symbol.is_ascii_alphanumeric() || symbol == '-')
}

/// Reports the keys that the server prunes from the values of the undeclared keys of `object`.
pub(super) fn check_additional_values(object: Node<'_>) {
    object.for_each_entry(|name, value| {
        if object.get_shape().is_none_or(|shape| shape.field(name).is_none()) {
            report_nested_keys(value);
        }
    });
}

fn report_nested_keys(node: Node<'_>) {
    node.items().for_each(report_nested_keys);
    node.for_each_entry(|_, value| {
        let help = "the CRD needs `x-kubernetes-preserve-unknown-fields` to keep it";
        value.report_error("unknown field", help);
    });
}
