//! Assigns each constraint to the row of the field that it restricts.

use crate::shape::{Constraint, Field, Shape, find_property_constraints};

/// The constraints on one field at one path.
#[derive(Default)]
pub(super) struct FieldConstraints {
    /// The narrowest list of allowed values.
    pub(super) allowed: Option<&'static [&'static str]>,
    /// The other constraints on the field's own value, as text.
    pub(super) phrases: Vec<String>,
    /// The [`Constraint::Property`] items for the fields of the struct that it contains.
    pub(super) inherited_by_children: Vec<Constraint>,
}

impl FieldConstraints {
    /// Combines what `owner`, its ancestors (`inherited`) and the field's type require of `field`.
    pub(super) fn collect(owner: &Shape, field: &Field, inherited: &[Constraint]) -> Self {
        let child = field.ty.innermost().shape();
        let mut result = Self::default();
        result.phrases =
            result.add_constraints(find_property_constraints(owner.constraints, field.name), child);
        for constraint in inherited {
            if let Constraint::Property(name, nested) = constraint
                && *name == field.name
            {
                let phrases = result.add_constraints(nested, child);
                result.phrases.extend(phrases);
            }
        }
        let of_type = child.map_or(&[][..], |child| child.constraints).iter();
        let of_struct =
            of_type.filter(|constraint| !matches!(constraint, Constraint::Property(..)));
        result
            .phrases
            .extend(of_struct.map(|constraint| describe_with_option_names(constraint, child)));
        result.phrases.retain(|phrase| !phrase.is_empty());
        result.phrases.dedup();
        result
    }

    /// Records the allowed values and the children's constraints, and describes the rest.
    fn add_constraints(
        &mut self,
        constraints: &[Constraint],
        child: Option<&Shape>,
    ) -> Vec<String> {
        let mut phrases = Vec::new();
        for constraint in constraints {
            match *constraint {
                Constraint::Allowed(values) => self.allowed = Some(values),
                Constraint::Property(..) if child.is_some() => {
                    self.inherited_by_children.push(*constraint)
                }
                Constraint::Items(nested) | Constraint::Values(nested) if child.is_some() => {
                    phrases.extend(self.add_constraints(nested, child));
                }
                _ => phrases.push(describe_with_option_names(constraint, child)),
            }
        }
        phrases
    }
}

/// Describes `constraint`, with option names in place of the manifest's names of `child`'s fields.
fn describe_with_option_names(constraint: &Constraint, child: Option<&Shape>) -> String {
    let phrase = constraint.to_string();
    let Some(child) = child.filter(|_| !matches!(constraint, Constraint::Cel(_))) else {
        return phrase;
    };
    let to_option_name = |(index, part)| match child
        .find_field_index(part)
        .and_then(|field| child.field_docs.get(field))
    {
        Some(doc) if index % 2 == 1 => doc.option,
        _ => part,
    };
    Vec::from_iter(phrase.split('`').enumerate().map(to_option_name)).join("`")
}
