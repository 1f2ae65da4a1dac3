//! Placeholder scalars that satisfy a field's constraints.

use kubesmith_runtime::shape::{Constraint, Format, Ty};
use regex_syntax::hir::{Class, Hir, HirKind};
use serde_json::{Value, json};

const PLACEHOLDER: &str = "example";
const TIME: &str = "2030-01-31T12:00:00Z";
const BASE64: &str = "ZXhhbXBsZQ==";

/// A constraint that requires a longer string is not satisfied.
const MAX_STRING_LENGTH: usize = 256;

pub(super) fn create_scalar(ty: &Ty, constraints: &[Constraint]) -> Value {
    let first_allowed = constraints.iter().find_map(|constraint| match constraint {
        Constraint::Allowed(values) => Some(json!(values.iter().find(|value| !value.is_empty())?)),
        Constraint::AllowedJson(values) => {
            serde_json::from_str::<Value>(values).ok()?.get(0).cloned()
        }
        _ => None,
    });
    first_allowed.unwrap_or_else(|| match ty {
        Ty::Bool => true.into(),
        Ty::Int32 | Ty::Int64 | Ty::IntOrString | Ty::Int64OrString => {
            (select_number(constraints, 1.0) as i64).into()
        }
        Ty::Float => select_number(constraints, 0.5).into(),
        Ty::Quantity => "1".into(),
        Ty::Bytes => BASE64.into(),
        Ty::Time => TIME.into(),
        Ty::MicroTime => TIME.replace('Z', ".000000Z").into(),
        Ty::Enum([.., last]) => last.value.into(),
        Ty::String | Ty::Enum(_) => create_string(constraints).into(),
        _ => json!({}),
    })
}

/// Returns the minimum number of characters or items.
pub(super) fn get_min_length(constraints: &[Constraint]) -> usize {
    let lengths = constraints.iter().filter_map(|constraint| match constraint {
        Constraint::MinLength(length) | Constraint::MinItems(length) => {
            usize::try_from(*length).ok()
        }
        _ => None,
    });
    lengths.max().unwrap_or(0)
}

/// Returns the number in range that is closest to 1. `step` is the distance from an exclusive bound.
fn select_number(constraints: &[Constraint], step: f64) -> f64 {
    constraints.iter().fold(1.0, |number, constraint| match *constraint {
        Constraint::Minimum(bound) => number.max(bound),
        Constraint::Maximum(bound) => number.min(bound),
        Constraint::ExclusiveMinimum(bound) => number.max(bound + step),
        Constraint::ExclusiveMaximum(bound) => number.min(bound - step),
        Constraint::MultipleOf(factor) => (number / factor).ceil() * factor,
        _ => number,
    })
}

fn create_string(constraints: &[Constraint]) -> String {
    let specific = constraints.iter().find_map(|constraint| match constraint {
        Constraint::Format(format) => get_format_example(*format).map(str::to_owned),
        Constraint::Pattern(pattern) => {
            let mut text = String::new();
            append_match(&regex_syntax::parse(pattern).ok()?, &mut text, &mut {
                MAX_STRING_LENGTH * 4
            });
            Some(text).filter(|text| !text.is_empty())
        }
        _ => None,
    });
    specific.unwrap_or_else(|| {
        let max_length = constraints.iter().find_map(|constraint| match constraint {
            Constraint::MaxLength(length) => usize::try_from(*length).ok(),
            _ => None,
        });
        let length = get_min_length(constraints)
            .max(PLACEHOLDER.len())
            .min(max_length.unwrap_or(usize::MAX));
        PLACEHOLDER.chars().cycle().take(length.min(MAX_STRING_LENGTH)).collect()
    })
}

fn get_format_example(format: Format) -> Option<&'static str> {
    Some(match format {
        Format::Byte => BASE64,
        Format::Cidr => "10.0.0.0/24",
        Format::Date => "2030-01-31",
        Format::DateTime => TIME,
        Format::Duration => "1h",
        Format::Email => "name@example.com",
        Format::Hostname => "example.com",
        Format::Ipv4 => "10.0.0.1",
        Format::Ipv6 => "fd00::1",
        Format::Mac => "00:11:22:33:44:55",
        Format::Uri => "https://example.com",
        Format::Uuid | Format::Uuid4 => "00000000-0000-4000-8000-000000000000",
        _ => return None,
    })
}

/// Appends a short match of `pattern`. It stops after `remaining_steps` nodes.
fn append_match(pattern: &Hir, text: &mut String, remaining_steps: &mut usize) {
    let Some(steps) = remaining_steps.checked_sub(1) else { return };
    *remaining_steps = steps;
    match pattern.kind() {
        HirKind::Literal(literal) => text.push_str(&String::from_utf8_lossy(&literal.0)),
        HirKind::Class(Class::Unicode(class)) => {
            let is_in_class = |candidate: &char| {
                class.iter().any(|range| (range.start()..=range.end()).contains(candidate))
            };
            text.extend(
                ['a', '1', 'A']
                    .into_iter()
                    .find(is_in_class)
                    .or(class.iter().next().map(|range| range.start())),
            );
        }
        HirKind::Repetition(repetition) => {
            for _ in 0..(repetition.min as usize).min(MAX_STRING_LENGTH) {
                append_match(&repetition.sub, text, remaining_steps);
            }
        }
        HirKind::Capture(capture) => append_match(&capture.sub, text, remaining_steps),
        HirKind::Concat(parts) => {
            parts.iter().for_each(|part| append_match(part, text, remaining_steps))
        }
        HirKind::Alternation(choices) => {
            if let Some(choice) =
                choices.iter().find(|choice| choice.properties().minimum_len() != Some(0))
            {
                append_match(choice, text, remaining_steps);
            }
        }
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => {}
    }
}
