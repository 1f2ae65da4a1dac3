//! The option table of every kind that users create, as Markdown, with an index.

mod sections;
mod table;

use rayon::prelude::*;

use super::reference::{KindEntry, list_kinds};
use super::{append, describe_lifecycle, header, kind_path};
use crate::Files;
use crate::model::Model;
use crate::text::markdown::{escape, format_code_span, format_table_row};
use crate::text::prose::extract_digest;

pub use sections::render_sections;
pub use table::render_table;

/// Generates a page for each kind, and their index.
pub fn generate_files(model: &Model) -> Files {
    let kinds = list_kinds(model, model.kinds());
    let pages =
        kinds.par_iter().map(|entry| (format!("{}.md", kind_path(entry.id)), render_page(entry)));
    let mut files: Files = pages.collect();
    files.insert("README.md".to_owned(), render_index(model, &kinds));
    files
}

fn render_index(model: &Model, kinds: &[KindEntry<'_>]) -> String {
    let mut index = format!("<!-- {} -->\n\n# Option tables\n\n", header(model));
    if model.base.is_none() {
        append!(index, "These tables cover Kubernetes {}.\n\n", model.releases);
    }
    index += "| Kind | API version | Key | Releases |\n|---|---|---|---|\n";
    for KindEntry { id, kind, .. } in kinds {
        index += &format_table_row(&[
            &format!("[{}]({}.md)", escape(&kind.kind), kind_path(id)),
            &format_code_span(&kind.api_version()),
            &format_code_span(&kind.options_key()),
            &describe_lifecycle(kind.unsupported_releases, &kind.replacement).unwrap_or_default(),
        ]);
    }
    index
}

fn render_page(entry: &KindEntry<'_>) -> String {
    let kind = entry.kind;
    let mut paragraphs = vec![
        format!("<!-- {} -->", header(entry.model)),
        format!("# {}", escape(&kind.kind)),
        escape(&extract_digest(entry.get_description())),
        format!(
            "{}, {}. Its key in an options file is {}.",
            format_code_span(&kind.api_version()),
            entry.get_scope_name(),
            format_code_span(&kind.options_key())
        ),
        describe_lifecycle(kind.unsupported_releases, &kind.replacement).unwrap_or_default(),
        format_yaml_block(&entry.create_example().options_file),
        render_sections(&entry.list_options()),
    ];
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n")
}

/// Fences `yaml` with more backticks than any run in it.
fn format_yaml_block(yaml: &str) -> String {
    let longest_run = yaml.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}yaml\n{yaml}{fence}")
}
