//! Options as one Markdown table.

use std::collections::HashSet;

use crate::emit::append;
use crate::emit::reference::OptionEntry;
use crate::text::markdown::{escape, format_code_span, format_table_row};

/// The paths that have a link target on a page.
#[derive(Default)]
pub(super) struct LinkTargets<'a> {
    /// The paths whose children are under a heading of their own, which has the anchor.
    pub sections: HashSet<&'a [&'static str]>,
    /// The paths that other rows refer to.
    pub references: HashSet<&'a [&'static str]>,
}

impl<'a> LinkTargets<'a> {
    pub fn from_references(options: &'a [OptionEntry<'_>]) -> Self {
        let references = options.iter().filter_map(|option| option.row.reference_path.as_deref());
        Self { sections: HashSet::new(), references: references.collect() }
    }
}

pub(super) fn format_anchor(path: &[&str]) -> String {
    path.join("-")
}

/// Renders `options` as one table.
pub fn render_table(options: &[OptionEntry<'_>]) -> String {
    render_rows(options, &LinkTargets::from_references(options))
}

pub(super) fn render_rows<'a>(
    options: impl IntoIterator<Item = &'a OptionEntry<'a>>,
    targets: &LinkTargets<'_>,
) -> String {
    let mut table =
        "| Name | Type | Required | Default | Description |\n|---|---|---|---|---|\n".to_owned();
    for option in options {
        table += &format_table_row(&[
            &option.row.name(),
            &option.row.type_name,
            if option.row.required { "yes" } else { "no" },
            &option.format_default().map(|default| format_code_span(&default)).unwrap_or_default(),
            render_description(option, targets).trim_start(),
        ]);
    }
    table
}

fn render_description(option: &OptionEntry<'_>, targets: &LinkTargets<'_>) -> String {
    let mut description = option.append_facts(&option.get_digest(), escape, format_code_span);
    if let Some(path) = &option.row.reference_path {
        let name = if path.is_empty() { "the object itself".to_owned() } else { path.join(" . ") };
        append!(description, " Has the options of [{name}](#{}).", format_anchor(path));
    }
    let path = &option.row.path[..];
    if targets.sections.contains(path) {
        append!(description, " [Options](#{})", format_anchor(path));
    } else if targets.references.contains(path) || path.len() == 1 {
        // The pages of the Terraform modules link to the top-level options.
        append!(description, " <a id=\"{}\"></a>", format_anchor(path));
    }
    description
}
