//! Evaluates [`Constraint`]s on a [`Node`].

use std::cmp::Ordering;
use std::collections::HashMap;
use std::hash::Hash;

use serde_json::Value;

use super::embedded::{check_additional_values, check_embedded_resource};
use super::formats::matches_format;
use super::node::{Node, get_field_bit};
use super::pattern::is_match;
use crate::problem::{Problem, ProblemKind, Severity};
use crate::reflect::ValueRef;
use crate::scalar::Amount;
use crate::shape::{Constraint, Flags, Shape};

/// Up to this many items, comparing all pairs is faster than hashing.
const MAX_PAIRWISE_ITEM_COUNT: usize = 16;

/// The trigger of a constraint that applies whichever fields are present.
const ALWAYS: u64 = u64::MAX;

/// Returns the bits of the fields of which one must be present for `constraint` to report anything.
fn compute_trigger(shape: &Shape, constraint: &Constraint) -> u64 {
    let get_bit = |name| shape.find_field_index(name).map_or(ALWAYS, get_field_bit);
    let compute_union =
        |nested: &[Constraint]| nested.iter().fold(0, |bits, it| bits | compute_trigger(shape, it));
    match *constraint {
        Constraint::Property(name, nested) if !applies_to_absent_value(nested) => get_bit(name),
        Constraint::AtMostOneOf(names) => names.iter().fold(0, |bits, name| bits | get_bit(name)),
        Constraint::Since(_, nested) | Constraint::Before(_, nested) | Constraint::Warn(nested) => {
            compute_union(nested)
        }
        _ => ALWAYS,
    }
}

fn applies_to_absent_value(constraints: &[Constraint]) -> bool {
    constraints.iter().any(|constraint| match *constraint {
        Constraint::Since(_, nested) | Constraint::Before(_, nested) | Constraint::Warn(nested) => {
            applies_to_absent_value(nested)
        }
        other => matches!(other, Constraint::NonEmpty),
    })
}

impl Node<'_> {
    /// Checks the constraints of a struct of `shape`. Most concern an absent field, and are skipped.
    pub(super) fn check_struct(self, shape: &Shape) {
        let triggers = shape.index.constraint_triggers.get_or_init(|| {
            shape.constraints.iter().map(|constraint| compute_trigger(shape, constraint)).collect()
        });
        let present_fields = self.collect_present_fields();
        for (constraint, &trigger) in shape.constraints.iter().zip(triggers) {
            match *constraint {
                _ if trigger != ALWAYS && trigger & present_fields == 0 => {}
                // With at most 64 fields, the bit gives the field's index without a lookup.
                Constraint::Property(name, nested)
                    if trigger != ALWAYS && shape.fields.len() <= 64 =>
                {
                    let index = trigger.trailing_zeros() as usize;
                    check_property(
                        self.get_member(name, Some((index, &shape.fields[index]))),
                        nested,
                    );
                }
                _ => self.check(std::slice::from_ref(constraint)),
            }
        }
    }

    /// Reports each of `constraints` that the value violates.
    pub(super) fn check(self, constraints: &[Constraint]) {
        let is_set = self.is_set();
        for constraint in constraints {
            match *constraint {
                Constraint::Since(minor, nested) if self.is_since(minor) => self.check(nested),
                Constraint::Before(minor, nested) if !self.is_since(minor) => self.check(nested),
                Constraint::Warn(nested) => check_as_warnings(self, nested),
                Constraint::NonEmpty if self.as_str().map_or(self.is_empty(), str::is_empty) => {
                    report_empty(self);
                }
                _ if !is_set => {}
                Constraint::Allowed(_) | Constraint::AllowedJson(_) => {
                    check_allowed(self, constraint);
                }
                // Of the keywords, only `enum` applies to null.
                _ if matches!(self.value, ValueRef::Null) => {}
                _ => check_value(self, constraint),
            }
        }
    }
}

fn check_value(node: Node<'_>, constraint: &Constraint) {
    use Constraint as C;
    match *constraint {
        C::Forbidden => node.report_error("must not be set", "remove it"),
        C::Deprecated(advice) => node.report_warning("is deprecated", advice),
        C::Type(name) if !has_type(node.value, name) => report_violation(node, constraint),
        C::Format(format) => {
            if matches!(node.value, ValueRef::Str(text) if !matches_format(format, text)) {
                node.report_error(format_args!("must be {constraint}"), format.get_help());
            }
        }
        C::Pattern(pattern) => check_pattern(node, pattern),
        C::Minimum(bound) => check_bound(node, constraint, bound, Ordering::is_ge),
        C::Maximum(bound) => check_bound(node, constraint, bound, Ordering::is_le),
        C::ExclusiveMinimum(bound) => check_bound(node, constraint, bound, Ordering::is_gt),
        C::ExclusiveMaximum(bound) => check_bound(node, constraint, bound, Ordering::is_lt),
        C::MultipleOf(factor) => check_multiple(node, constraint, factor),
        C::MinLength(minimum) | C::MinItems(minimum) | C::MinProperties(minimum) => {
            check_size(node, constraint, |size| size >= minimum);
        }
        C::MaxLength(maximum)
        | C::MaxBytes(maximum)
        | C::MaxItems(maximum)
        | C::MaxProperties(maximum) => check_size(node, constraint, |size| size <= maximum),
        C::Unique => check_unique(node, &[]),
        C::UniqueBy(names) => check_unique(node, names),
        C::Required(names) if is_object(node.value) => {
            names.iter().map(|name| node.get(name)).filter(|f| !f.is_set()).for_each(report_empty);
        }
        C::ExactlyOneOf(names) => check_union(node, constraint, names, |count| count == 1),
        C::AtMostOneOf(names) => check_union(node, constraint, names, |count| count <= 1),
        C::AtLeastOneOf(names) => check_union(node, constraint, names, |count| count >= 1),
        C::Items(nested) => node.items().for_each(|item| check_element(item, nested)),
        C::Keys(nested) => node.for_each_entry(|key, value| value.with_str(key).check(nested)),
        C::Values(nested) => node.for_each_entry(|_, value| check_element(value, nested)),
        C::Property(name, nested) if is_object(node.value) => {
            check_property(node.get(name), nested)
        }
        C::AnyOf(alternatives) => check_alternatives(node, alternatives, false),
        C::OneOf(alternatives) => check_alternatives(node, alternatives, true),
        C::EmbeddedResource if is_object(node.value) => check_embedded_resource(node),
        C::PrunedAdditionalValues => check_additional_values(node),
        C::Not(nested) => check_negation(node, constraint, nested),
        _ => {}
    }
}

/// The server drops the status of a new custom resource before it validates the rest.
fn check_property(node: Node<'_>, constraints: &[Constraint]) {
    if !(node.is_custom() && node.get_field().is_some_and(|f| f.flags.intersects(Flags::READ_ONLY)))
    {
        node.check(constraints);
    }
}

/// Checks a list item or a map value. Go decodes null there as the empty string.
fn check_element(node: Node<'_>, constraints: &[Constraint]) {
    match node.value {
        ValueRef::Null if !node.is_custom() && node.get_shape().is_none() => {
            node.with_str("").check(constraints);
        }
        _ => node.check(constraints),
    }
}

fn report_violation(node: Node<'_>, constraint: &Constraint) {
    node.report_error(format_args!("must be {constraint}"), "");
}

fn report_empty(node: Node<'_>) {
    match node.is_present() {
        true => node.report_error("must not be empty", ""),
        false => node.report_error(ProblemKind::Missing, "add it"),
    }
}

fn check_as_warnings(node: Node<'_>, constraints: &[Constraint]) {
    if let Some(problems) = node.capture_problems(|| node.check(constraints)) {
        let downgrade = |problem| Problem { is_accepted_by_server: true, ..problem };
        node.restore_problems(problems.into_iter().map(downgrade));
    }
}

fn is_object(value: ValueRef<'_>) -> bool {
    matches!(value, ValueRef::Object(_) | ValueRef::Map(_) | ValueRef::Json(_))
}

fn has_type(value: ValueRef<'_>, name: &str) -> bool {
    match value {
        ValueRef::Bool(_) => name == "boolean",
        ValueRef::Int(_) | ValueRef::LargeInt(_) => matches!(name, "integer" | "number"),
        ValueRef::Float(number) => name == "number" || name == "integer" && number.fract() == 0.0,
        ValueRef::List(_) => name == "array",
        _ => name == if is_object(value) { "object" } else { "string" },
    }
}

fn check_allowed(node: Node<'_>, constraint: &Constraint) {
    let is_allowed = match (*constraint, node.value) {
        (Constraint::Allowed(values), ValueRef::Str(text)) => values.contains(&text),
        // The server rejects null even where `enum` lists it.
        (_, ValueRef::Null) => false,
        (Constraint::AllowedJson(values), value) => {
            let value = serde_json::to_value(value).unwrap_or_default();
            let values: Vec<Value> = serde_json::from_str(values).unwrap_or_default();
            let is_same_number = |other: &Value| {
                (value.is_f64() || other.is_f64()) && other.as_f64() == value.as_f64()
            };
            values.iter().any(|other| *other == value || is_same_number(other))
        }
        _ => !node.is_custom(),
    };
    if !is_allowed {
        report_violation(node, constraint);
    }
}

fn check_pattern(node: Node<'_>, pattern: &str) {
    let ValueRef::Str(text) = node.value else { return };
    match is_match(pattern, text, &node.context.pattern_budget) {
        Ok(true) => {}
        Ok(false) => node.report_error(format_args!("must match `{pattern}`"), ""),
        Err(error) => {
            node.report_not_checked(format_args!("cannot evaluate the pattern `{pattern}`"), error);
        }
    }
}

fn check_bound(
    node: Node<'_>,
    constraint: &Constraint,
    bound: f64,
    is_valid: fn(Ordering) -> bool,
) {
    let order = match node.value {
        // The server truncates the bound when the value is an integer.
        ValueRef::Int(number) => Some(number.cmp(&(bound as i64))),
        ValueRef::LargeInt(number) => Some(number.cmp(&(bound as u64))),
        ValueRef::Float(number) => number.partial_cmp(&bound),
        // In a custom resource, a quantity in a string is only a string.
        _ if node.is_custom() => None,
        _ => node.as_amount().map(|amount| amount.cmp(&Amount::from(bound as i64))),
    };
    if order.is_some_and(|order| !is_valid(order)) {
        report_violation(node, constraint);
    }
}

fn check_multiple(node: Node<'_>, constraint: &Constraint, factor: f64) {
    let (is_multiple, help) = match node.value {
        ValueRef::Int(number) => (
            number.checked_rem(factor as i64) == Some(0),
            if factor.fract() == 0.0 {
                ""
            } else {
                "for an integer, the server truncates the factor"
            },
        ),
        ValueRef::Float(number) => {
            let quotient = number / factor;
            ((quotient - quotient.round()).abs() <= 2e-9 * quotient.abs(), "")
        }
        _ => return,
    };
    if !is_multiple {
        node.report_error(format_args!("must be {constraint}"), help);
    }
}

fn check_size(node: Node<'_>, constraint: &Constraint, is_valid: impl Fn(u64) -> bool) {
    use Constraint as C;
    let size = match (constraint, node.value) {
        (C::MinLength(_) | C::MaxLength(_), ValueRef::Str(text)) => text.chars().count(),
        (C::MaxBytes(_), ValueRef::Str(text)) => text.len(),
        (C::MinItems(_) | C::MaxItems(_), ValueRef::List(_)) => node.len(),
        (C::MinProperties(_) | C::MaxProperties(_), ValueRef::Map(_) | ValueRef::Json(_)) => {
            node.len()
        }
        _ => return,
    };
    if !is_valid(size as u64) {
        node.report_error(format_args!("must have {constraint}, and has {size}"), "");
    }
}

fn check_union(
    node: Node<'_>,
    constraint: &Constraint,
    names: &[&str],
    is_valid: impl Fn(usize) -> bool,
) {
    let set_fields = names.iter().map(|name| node.get(name)).filter(|field| field.is_set());
    let set_count = set_fields.clone().count();
    if is_object(node.value) && !is_valid(set_count) {
        match set_fields.clone().nth(1) {
            Some(second) => second.report_error(
                format_args!("is one of {set_count} fields that exclude each other"),
                format_args!("set {constraint}"),
            ),
            None => node.report_error(format_args!("must set {constraint}"), ""),
        }
    }
}

/// A value reduced to what decides its equality.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Unset,
    Integer(i64),
    Str(&'a str),
    Json(String),
}

fn get_identity(node: Node<'_>) -> Identity<'_> {
    match (node.as_str(), node.as_i64()) {
        (Some(text), _) if node.is_custom() || !text.is_empty() => Identity::Str(text),
        (_, Some(number)) => Identity::Integer(number),
        _ if !node.is_set() => Identity::Unset,
        _ => Identity::Json(serde_json::to_string(&node.value).unwrap_or_default()),
    }
}

/// Reports the items of `list` that equal an earlier item in the fields `names`, or as a whole if
/// `names` is empty. Items in which none of those fields is set are skipped.
fn check_unique<'a>(list: Node<'a>, names: &[&str]) {
    let get_key = |item: Node<'a>| {
        let whole = names.is_empty().then_some(item);
        whole.into_iter().chain(names.iter().map(move |name| item.get(name))).map(get_identity)
    };
    let report_duplicate = |item: Node<'_>, first_index: usize| {
        if get_key(list.get_item(first_index)).all(|part| part == Identity::Unset) {
            return;
        }
        let (node, subject) = match names {
            [name] => (item.get(name), "is the same as in"),
            [] => (item, "is the same as"),
            _ => (item, "has the same key as"),
        };
        node.report_error(format_args!("{subject} item {first_index}"), "remove or change one");
    };
    match list.len() {
        0 | 1 => {}
        item_count @ 2..=MAX_PAIRWISE_ITEM_COUNT => {
            let key_length = names.len().max(1);
            let mut parts = Vec::with_capacity(item_count * key_length);
            for (index, item) in list.items().enumerate() {
                parts.extend(get_key(item));
                let (earlier_keys, key) = parts.split_at(index * key_length);
                if let Some(first_index) = earlier_keys.chunks(key_length).position(|it| it == key)
                {
                    report_duplicate(item, first_index);
                }
            }
        }
        _ => {
            let keys = list.items().map(|item| Vec::from_iter(get_key(item)));
            for (index, first_index) in find_duplicates(keys) {
                report_duplicate(list.get_item(index), first_index);
            }
        }
    }
}

/// The index of each repeated key, with the index of its first occurrence.
fn find_duplicates<K: Eq + Hash>(
    keys: impl Iterator<Item = K>,
) -> impl Iterator<Item = (usize, usize)> {
    let mut first_indexes = HashMap::new();
    keys.enumerate()
        .map(move |(index, key)| (index, *first_indexes.entry(key).or_insert(index)))
        .filter(|(index, first_index)| index != first_index)
}

/// Whether `problems` only say that some rule could not be evaluated.
fn is_undecided(problems: &[Problem]) -> bool {
    problems.iter().all(|problem| problem.get_severity() == Severity::NotChecked)
}

fn check_alternatives(node: Node<'_>, alternatives: &[&[Constraint]], is_exclusive: bool) {
    let capture = |nested: &&[Constraint]| node.capture_problems(|| node.check(nested));
    let failures = Vec::from_iter(alternatives.iter().filter_map(capture));
    let match_count = alternatives.len() - failures.len();
    if match_count == 1 || match_count > 1 && !is_exclusive {
        return;
    }
    if match_count == 0
        && let Some(undecided) = failures.iter().find(|problems| is_undecided(problems))
    {
        return node.restore_problems(undecided.clone());
    }
    let reasons = failures.iter().filter_map(|problems| problems.first());
    let help = Vec::from_iter(reasons.filter(|_| match_count == 0).map(Problem::to_string));
    let (quantifier, keyword) =
        if is_exclusive { ("exactly", "oneOf") } else { ("at least", "anyOf") };
    node.report_error(
        format_args!(
            "must match {quantifier} one schema of `{keyword}`, and matches {match_count}"
        ),
        help.join("; or "),
    );
}

fn check_negation(node: Node<'_>, constraint: &Constraint, nested: &[Constraint]) {
    if node.capture_problems(|| node.check(nested)).is_none() {
        node.report_error(
            "must not match the schema of `not`",
            format_args!("expected: {constraint}"),
        );
    }
}
