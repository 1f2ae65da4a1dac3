//! What the Markdown tables, the HTML site and `kubesmith explain` show of a kind and its options.

mod example;
mod placeholder;

use std::collections::HashMap;

use kubesmith_runtime::options::{Row, build_rows};
use kubesmith_runtime::shape::Shape;
use serde_json::Value;

use super::describe_lifecycle;
use crate::model::{Field, Kind, Model, Scope, Tables, Type, TypePath};
use crate::text::prose::{extract_digest, terminate_sentence};

pub(super) use example::Example;

/// A row of an option table, with the field that it describes.
pub struct OptionEntry<'a> {
    /// The row.
    pub row: Row,
    /// The struct that declares the field.
    pub owner: &'a TypePath,
    /// The field.
    pub field: &'a Field,
    /// The field's full description.
    pub description: &'a str,
}

/// Returns the option at `path` of the struct `id` and all options under it, sorted.
///
/// `shape` is the table of `id`. An empty `path` selects every option.
pub fn list_options<'a>(
    model: &'a Model,
    id: &'a TypePath,
    shape: &'static Shape,
    path: &[&'static str],
) -> Vec<OptionEntry<'a>> {
    let mut fields: Vec<(&TypePath, &Field)> = Vec::new();
    let create_entry = |row: Row| {
        // The rows are in pre-order, so `fields` already has the ancestors of all but the first.
        fields.truncate(row.path.len() - 1);
        for option in &row.path[fields.len()..] {
            let owner = fields.last().map_or(Some(id), |(_, parent)| parent.ty.id())?;
            let field =
                model.get_struct(owner)?.fields.iter().find(|field| field.option == *option)?;
            fields.push((owner, field));
        }
        let &(owner, field) = fields.last()?;
        Some(OptionEntry {
            row,
            owner,
            field,
            description: model.get_field_description(owner, field),
        })
    };
    build_rows(shape, path).into_iter().filter_map(create_entry).collect()
}

impl OptionEntry<'_> {
    /// Returns the sentences of the description that a table keeps, on one line.
    pub fn get_digest(&self) -> String {
        extract_digest(self.description)
    }

    /// Returns sentences on the allowed values, constraints and releases, each after a space.
    fn format_properties(
        &self,
        format_text: fn(&str) -> String,
        format_code: fn(&str) -> String,
    ) -> String {
        let Row { allowed, constraints, unsupported_releases, .. } = &self.row;
        let mut properties = String::new();
        if !allowed.is_empty() {
            let values = Vec::from_iter(allowed.iter().map(|value| format_code(value)));
            properties += &format!(" One of {}.", values.join(", "));
        }
        if !constraints.is_empty() {
            properties += &format!(" Constraints: {}.", format_text(constraints));
        }
        properties.extend(
            describe_lifecycle(*unsupported_releases, "").map(|lifecycle| format!(" {lifecycle}")),
        );
        properties
    }

    /// Returns `description`, followed by the allowed values, constraints and releases.
    /// `format_text` escapes plain text, and `format_code` marks up a literal.
    pub fn append_facts(
        &self,
        description: &str,
        format_text: fn(&str) -> String,
        format_code: fn(&str) -> String,
    ) -> String {
        let (mut text, properties) =
            (format_text(description), self.format_properties(format_text, format_code));
        if !properties.is_empty() {
            terminate_sentence(&mut text);
        }
        text += if text.is_empty() { properties.trim_start() } else { &properties };
        text
    }

    /// Returns the default: a simple string without quotes, and any other value as JSON.
    pub fn format_default(&self) -> Option<String> {
        let json = self.row.default?;
        let is_simple = |text: &str| {
            text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '/')
                && !text.contains(char::is_whitespace)
        };
        Some(match serde_json::from_str(json) {
            Ok(Value::String(text)) if is_simple(&text) => text,
            _ => json.to_owned(),
        })
    }
}

/// Returns what follows a field's name in a path to its children: `[]` per list and `.*` per map.
pub(super) fn format_element_suffix(ty: &Type) -> String {
    match ty.non_null() {
        Type::List(item, _) => format!("[]{}", format_element_suffix(item)),
        Type::Map(value) => format!(".*{}", format_element_suffix(value)),
        _ => String::new(),
    }
}

/// A kind that users create.
pub(super) struct KindEntry<'a> {
    pub model: &'a Model,
    pub id: &'a TypePath,
    pub kind: &'a Kind,
    pub shape: &'static Shape,
    /// Whether its options key selects another version, or is ambiguous, without `api_version`.
    pub needs_api_version: bool,
}

/// Creates an entry for each of `kinds` that users create.
pub(super) fn list_kinds<'a>(
    model: &'a Model,
    kinds: impl IntoIterator<Item = (&'a TypePath, &'a Kind)>,
) -> Vec<KindEntry<'a>> {
    let kinds = Vec::from_iter(kinds.into_iter().filter(|(_, kind)| kind.creatable));
    let mut served_counts = HashMap::<&str, usize>::new();
    for (_, kind) in kinds.iter().filter(|(_, kind)| is_current(model, kind)) {
        *served_counts.entry(&kind.plural).or_default() += 1;
    }
    let mut tables = Tables::default();
    let create_entry = |&(id, kind): &(&'a TypePath, &'a Kind)| KindEntry {
        model,
        id,
        kind,
        shape: tables.shape(model, id),
        needs_api_version: !is_current(model, kind) || served_counts[kind.plural.as_str()] > 1,
    };
    kinds.iter().map(create_entry).collect()
}

/// Returns whether the newest release serves `kind`.
pub(super) fn is_current(model: &Model, kind: &Kind) -> bool {
    model
        .releases
        .iter()
        .next_back()
        .is_none_or(|newest| !kind.unsupported_releases.contains(newest))
}

impl<'a> KindEntry<'a> {
    pub fn list_options(&self) -> Vec<OptionEntry<'a>> {
        list_options(self.model, self.id, self.shape, &[])
    }

    pub fn get_description(&self) -> &'a str {
        self.model.get_type_description(self.id)
    }

    pub fn get_scope_name(&self) -> &'static str {
        if self.kind.scope == Scope::Namespace { "namespaced" } else { "cluster-scoped" }
    }

    pub fn create_example(&self) -> Example {
        Example::new(self.id, self.kind, self.shape, self.needs_api_version)
    }
}
