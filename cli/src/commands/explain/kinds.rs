//! The list of kinds.

use std::collections::BTreeMap;

use kubesmith_codegen::text::markdown::{escape, format_table_row, sanitize_line};
use kubesmith_validator::{KindEntry, KindRegistry};
use serde_json::{Value, json};

use crate::arguments::TableFormat;

/// Formats each version that the target release serves, sorted by options key.
pub fn format_kinds(registry: &KindRegistry, format: TableFormat) -> String {
    let entries =
        Vec::from_iter(BTreeMap::from_iter(registry.group_served_by_key()).into_values().flatten());
    let format_cells = |format_cell: fn(&str) -> String| {
        let format_entry = |entry: &&KindEntry| {
            [&entry.key, &entry.kind.kind, &entry.api_version, &entry.kind.short_names.join(", ")]
                .map(|cell| format_cell(cell))
        };
        Vec::from_iter(entries.iter().map(format_entry))
    };
    match format {
        TableFormat::Text => align_columns(&format_cells(sanitize_line)),
        TableFormat::Markdown => {
            let rows = format_cells(escape)
                .into_iter()
                .map(|cells| format_table_row(&cells.each_ref().map(String::as_str)));
            format!(
                "| Key | Kind | API version | Short names |\n|---|---|---|---|\n{}",
                String::from_iter(rows)
            )
        }
        TableFormat::Json => {
            let objects = entries.iter().map(|KindEntry { key, kind, api_version, .. }| {
                json!({ "key": key, "kind": kind.kind, "api_version": api_version, "short_names": kind.short_names })
            });
            format!("{:#}\n", Value::from_iter(objects))
        }
    }
}

fn align_columns(rows: &[[String; 4]]) -> String {
    let [key_width, kind_width, version_width] =
        [0, 1, 2].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let format_row = |[key, kind, version, short_names]: &[String; 4]| {
        let line = format!(
            "{key:key_width$}  {kind:kind_width$}  {version:version_width$}  {short_names}"
        );
        line.trim_end().to_owned() + "\n"
    };
    rows.iter().map(format_row).collect()
}
