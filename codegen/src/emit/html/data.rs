//! `assets/data.js`: the options of all kinds as one graph, in which equal subtrees are shared.
//!
//! `assets/common.js` declares the same types for the scripts.

use std::collections::HashMap;
use std::iter::Peekable;

use kubesmith_runtime::release::Releases;
use rayon::prelude::*;
use serde::Serialize;

use super::site::{Site, get_page_path};
use crate::emit::reference::{KindEntry, OptionEntry, format_element_suffix};
use crate::model::{Field, Model, Type, TypeKind};
use crate::text::markdown::sanitize_line;
use crate::text::prose::reflow_description;

#[derive(Serialize)]
struct SiteData<'a> {
    releases: Vec<String>,
    kinds: Vec<KindData<'a>>,
    options: Vec<OptionData<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct KindData<'a> {
    name: String,
    api_version: String,
    short_names: &'a [String],
    page: String,
    rust_type: &'a str,
    is_custom: bool,
    replacement: &'a str,
    absent: Vec<String>,
    children: Vec<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OptionData<'a> {
    name: &'a str,
    /// The name in a manifest.
    field: String,
    /// The struct that declares the field.
    owner: &'a str,
    r#type: String,
    summary: &'a str,
    /// The builder's call that sets the option.
    setter: String,
    #[serde(skip_serializing_if = "is_default")]
    description: String,
    #[serde(skip_serializing_if = "is_default")]
    required: bool,
    #[serde(skip_serializing_if = "is_default")]
    required_in: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    default: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    constraints: String,
    #[serde(skip_serializing_if = "is_default")]
    values: Vec<ValueData>,
    #[serde(skip_serializing_if = "is_default")]
    absent: Vec<String>,
    /// What follows the name in a path to a child, such as `[]`.
    #[serde(skip_serializing_if = "is_default")]
    suffix: String,
    /// The builder's call that takes a closure for the children, up to that closure.
    #[serde(skip_serializing_if = "is_default")]
    editor: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    reference: Option<Vec<&'static str>>,
    /// Indexes in [`SiteData::options`], each lower than this option's own.
    #[serde(skip_serializing_if = "is_default")]
    children: Vec<usize>,
}

#[derive(Serialize, PartialEq)]
struct ValueData {
    value: String,
    description: String,
    absent: Vec<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Renders the script that defines the global `SITE`.
pub(super) fn render_script(site: &Site<'_>) -> String {
    // Batches bound the memory for the rows, which are far more than the shared options.
    const BATCH_SIZE: usize = 32;
    let mut graph = OptionGraph { model: site.model, indexes: HashMap::new(), options: Vec::new() };
    let mut kinds = Vec::new();
    for batch in site.kinds.chunks(BATCH_SIZE) {
        let tables: Vec<_> = batch.par_iter().map(KindEntry::list_options).collect();
        for (entry, options) in batch.iter().zip(tables) {
            kinds.push(create_kind_data(
                entry,
                graph.intern_children(0, &mut options.into_iter().peekable()),
            ));
        }
    }
    let releases =
        format_releases(if site.has_releases { site.model.releases } else { Releases::NONE });
    // Browsers parse a JSON string faster than an object literal.
    let literal = serde_json::to_string(&SiteData { releases, kinds, options: graph.options })
        .and_then(|json| serde_json::to_string(&json));
    format!("const SITE = JSON.parse({});\n", literal.unwrap_or_default())
}

fn format_releases(releases: Releases) -> Vec<String> {
    releases.iter().map(|release| release.to_string()).collect()
}

fn create_kind_data<'a>(entry: &KindEntry<'a>, children: Vec<usize>) -> KindData<'a> {
    KindData {
        name: sanitize_line(&entry.kind.kind),
        api_version: sanitize_line(&entry.kind.api_version()),
        short_names: &entry.kind.short_names,
        page: get_page_path(entry),
        rust_type: entry.id.name(),
        is_custom: entry.id.is_custom(),
        replacement: &entry.kind.replacement,
        absent: format_releases(entry.kind.unsupported_releases),
        children,
    }
}

/// What distinguishes two occurrences of one field.
#[derive(PartialEq, Eq, Hash)]
struct OptionKey {
    field: *const Field,
    required: bool,
    default: Option<&'static str>,
    allowed: Vec<&'static str>,
    constraints: String,
    reference_path: Option<Vec<&'static str>>,
    children: Vec<usize>,
}

struct OptionGraph<'a> {
    model: &'a Model,
    indexes: HashMap<OptionKey, usize>,
    options: Vec<OptionData<'a>>,
}

impl<'a> OptionGraph<'a> {
    /// Consumes the entries deeper than `depth`, which are in pre-order. Returns the top ones' indexes.
    fn intern_children(
        &mut self,
        depth: usize,
        entries: &mut Peekable<impl Iterator<Item = OptionEntry<'a>>>,
    ) -> Vec<usize> {
        let mut indexes = Vec::new();
        while let Some(entry) = entries.next_if(|entry| entry.row.path.len() > depth) {
            let key = OptionKey {
                field: entry.field,
                required: entry.row.required,
                default: entry.row.default,
                allowed: entry.row.allowed.clone(),
                constraints: entry.row.constraints.clone(),
                reference_path: entry.row.reference_path.clone(),
                children: self.intern_children(depth + 1, entries),
            };
            indexes.push(*self.indexes.entry(key).or_insert_with_key(|key| {
                self.options.push(create_option_data(self.model, entry, key.children.clone()));
                self.options.len() - 1
            }));
        }
        indexes
    }
}

fn create_option_data<'a>(
    model: &Model,
    entry: OptionEntry<'a>,
    children: Vec<usize>,
) -> OptionData<'a> {
    let field = entry.field;
    let description = reflow_description(entry.description);
    let (setter, editor) = format_builder_calls(field);
    OptionData {
        name: &field.option,
        field: sanitize_line(&field.name),
        owner: entry.owner.name(),
        summary: &field.summary,
        description: if description == field.summary { String::new() } else { description },
        required: entry.row.required,
        required_in: format_releases(if entry.owner.is_custom() {
            Releases::NONE
        } else {
            field.required_in
        }),
        default: entry.format_default().map(|default| sanitize_line(&default)),
        constraints: sanitize_line(&entry.row.constraints),
        values: entry
            .row
            .allowed
            .iter()
            .map(|value| create_value_data(model, field, value))
            .collect(),
        absent: format_releases(field.unsupported_releases),
        suffix: if children.is_empty() { String::new() } else { format_element_suffix(&field.ty) },
        r#type: entry.row.type_name,
        reference: entry.row.reference_path,
        setter,
        editor,
        children,
    }
}

fn create_value_data(model: &Model, field: &Field, value: &str) -> ValueData {
    let variant = field.ty.id().and_then(|id| match &model.get(id)?.body {
        TypeKind::Enum(variants) => {
            Some((id, variants.iter().find(|variant| variant.value == value)?))
        }
        TypeKind::Struct(_) => None,
    });
    ValueData {
        value: sanitize_line(value),
        description: sanitize_line(
            variant.map_or("", |(id, variant)| model.get_variant_description(id, variant)),
        ),
        absent: format_releases(
            variant.map_or(Releases::NONE, |(_, variant)| variant.unsupported_releases),
        ),
    }
}

/// Returns [`OptionData::setter`] and [`OptionData::editor`].
fn format_builder_calls(field: &Field) -> (String, Option<String>) {
    let methods = &field.methods;
    let editor = match field.ty.non_null() {
        Type::Object(_) => Some(format!("{}(", methods.edit)),
        Type::List(item, _) if matches!(**item, Type::Object(_)) => {
            Some(format!("{}(", methods.add))
        }
        Type::Map(value) if matches!(**value, Type::Object(_)) => {
            Some(format!("{}(key, ", methods.edit))
        }
        _ => None,
    };
    let setter = match (field.ty.non_null(), &editor) {
        (_, Some(editor)) => format!("{editor}|builder| …)"),
        (Type::List(..), None) => format!("{}(item)", methods.add),
        (Type::Map(_), None) => format!("{}(key, value)", methods.add),
        _ => format!("{}(value)", methods.set),
    };
    (setter, editor)
}
