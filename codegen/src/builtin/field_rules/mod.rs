//! The field rules of the stable built-in kinds, as tables from `Type.field` to constraints.
//!
//! The specification is Kubernetes' `pkg/apis/*/validation`. A row holds wherever its struct
//! occurs. A rule that depends on another field or on the enclosing kind is a function in the
//! runtime's `validation/rules`.

mod cluster;
mod metadata;
mod networking;
mod pods;
mod storage;
mod workloads;

use kubesmith_runtime::shape::{Constraint, Format};
use serde_json::Number;

use super::target::find_structs;
use crate::model::{self, Model};
use crate::{Error, Result};

/// Constraints, and the whitespace-separated targets that have them. A target is `Type`,
/// `Type.field` or `Type.{field,field}`, where `Type` is the end of a stable type's path.
type Row = (&'static [Constraint], &'static str);

const DNS_LABEL: Constraint = Constraint::Format(Format::DnsLabel);
const DNS_SUBDOMAIN: Constraint = Constraint::Format(Format::DnsSubdomain);
const QUALIFIED_NAME: Constraint = Constraint::Format(Format::QualifiedName);
const LABEL_VALUE: Constraint = Constraint::Format(Format::LabelValue);
const PATH_SEGMENT: Constraint = Constraint::Format(Format::PathSegment);
const NON_NEGATIVE: Constraint = Constraint::Minimum(0.0);
const POSITIVE: Constraint = Constraint::Minimum(1.0);
const MAX_PORT: Constraint = Constraint::Maximum(65535.0);
/// For a Go pointer to a string, which may be absent but not empty.
const NOT_EMPTY_IF_SET: Constraint = Constraint::MinLength(1);
const LABELS: &[Constraint] =
    &[Constraint::Keys(&[QUALIFIED_NAME]), Constraint::Values(&[LABEL_VALUE])];

pub(super) fn apply(model: &mut Model) -> Result<()> {
    let tables = [
        metadata::ROWS,
        pods::ROWS,
        storage::ROWS,
        workloads::ROWS,
        networking::ROWS,
        cluster::ROWS,
    ];
    for (constraints, targets) in tables.into_iter().flatten() {
        let constraints = convert_constraints(constraints)?;
        for target in targets.split_whitespace() {
            add_constraints(model, target, &constraints)?;
        }
    }
    Ok(())
}

fn add_constraints(
    model: &mut Model,
    target: &str,
    constraints: &[model::Constraint],
) -> Result<()> {
    let create_error =
        |name: &str| Error::new(format!("the rule for `{target}` matches no {name}"));
    let (type_suffix, field_names) = target.split_once('.').unwrap_or((target, ""));
    let is_stable = |module: &str| !module.contains("alpha") && !module.contains("beta");
    let structs = find_structs(model, type_suffix).filter(|(path, _)| is_stable(path.module()));
    let mut structs = Vec::from_iter(structs.map(|(_, structure)| structure));
    if structs.is_empty() {
        return Err(create_error("stable type"));
    }
    for structure in &mut structs {
        if field_names.is_empty() {
            if let Some(name) = find_unknown_field(structure, constraints) {
                return Err(create_error(&format!("field `{name}`")));
            }
            structure.constraints.extend_from_slice(constraints);
            continue;
        }
        for name in field_names.trim_matches(['{', '}']).split(',') {
            let field = structure.fields.iter_mut().find(|field| field.name == name);
            let field = field.ok_or_else(|| create_error(&format!("field `{name}`")))?;
            field.constraints.extend_from_slice(constraints);
        }
    }
    Ok(())
}

/// The first field that a union in `constraints` names and `structure` does not have.
fn find_unknown_field<'a>(
    structure: &model::Struct,
    constraints: &'a [model::Constraint],
) -> Option<&'a String> {
    use model::Constraint as C;
    constraints.iter().find_map(|constraint| match constraint {
        C::ExactlyOneOf(names) | C::AtMostOneOf(names) | C::AtLeastOneOf(names) => {
            names.iter().find(|name| structure.field(name).is_none())
        }
        C::Since(_, nested) | C::Before(_, nested) => find_unknown_field(structure, nested),
        _ => None,
    })
}

fn convert_constraints(constraints: &[Constraint]) -> Result<Vec<model::Constraint>> {
    constraints.iter().map(convert_constraint).collect()
}

fn convert_constraint(constraint: &Constraint) -> Result<model::Constraint> {
    use Constraint as Static;
    use model::Constraint as Owned;
    let to_number = |bound: f64| Number::from(bound as i64);
    let to_strings = |names: &[&str]| Vec::from_iter(names.iter().map(|name| (*name).to_owned()));
    Ok(match *constraint {
        Static::NonEmpty => Owned::NonEmpty,
        Static::Forbidden => Owned::Forbidden,
        Static::Deprecated(advice) => Owned::Deprecated(advice.to_owned()),
        Static::Type(name) => Owned::Type(name.to_owned()),
        Static::Format(format) => Owned::Format(format),
        Static::Minimum(bound) => Owned::Minimum(to_number(bound)),
        Static::Maximum(bound) => Owned::Maximum(to_number(bound)),
        Static::ExclusiveMinimum(bound) => Owned::ExclusiveMinimum(to_number(bound)),
        Static::MinLength(count) => Owned::MinLength(count),
        Static::MaxBytes(count) => Owned::MaxBytes(count),
        Static::MaxItems(count) => Owned::MaxItems(count),
        Static::MaxProperties(count) => Owned::MaxProperties(count),
        Static::Allowed(values) => Owned::Allowed(to_strings(values)),
        Static::Unique => Owned::Unique,
        Static::UniqueBy(names) => Owned::UniqueBy(to_strings(names)),
        Static::Required(names) => Owned::Required(to_strings(names)),
        Static::ExactlyOneOf(names) => Owned::ExactlyOneOf(to_strings(names)),
        Static::AtMostOneOf(names) => Owned::AtMostOneOf(to_strings(names)),
        Static::AtLeastOneOf(names) => Owned::AtLeastOneOf(to_strings(names)),
        Static::Items(nested) => Owned::Items(convert_constraints(nested)?),
        Static::Keys(nested) => Owned::Keys(convert_constraints(nested)?),
        Static::Values(nested) => Owned::Values(convert_constraints(nested)?),
        Static::Warn(nested) => Owned::Warn(convert_constraints(nested)?),
        Static::Since(minor, nested) => Owned::Since(minor, convert_constraints(nested)?),
        Static::Before(minor, nested) => Owned::Before(minor, convert_constraints(nested)?),
        Static::Property(name, nested) => {
            Owned::Property(name.to_owned(), convert_constraints(nested)?)
        }
        other => return Err(Error::new(format!("a field rule cannot use {other:?}"))),
    })
}
