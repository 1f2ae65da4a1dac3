//! `--search`: finds options by name or description.

use std::collections::BTreeMap;

use anyhow::Result;
use kubesmith_codegen::emit::options::render_table;
use kubesmith_codegen::emit::reference::OptionEntry;
use kubesmith_codegen::model::select_preferred;
use kubesmith_codegen::text::markdown::{escape, sanitize_line};
use kubesmith_runtime::options::normalize_option_key;
use kubesmith_validator::{KindEntry, KindRegistry};

use super::json;
use super::select::Selection;
use super::text::TextWriter;
use crate::arguments::TableFormat;
use crate::output::{eprint_styled, print, print_styled};

/// Prints the options of `selection`, or else of all kinds, that match `query`.
pub fn print_matches<'a>(
    registry: &'a KindRegistry,
    selection: Option<Selection<'a>>,
    query: &str,
    format: TableFormat,
) -> Result<()> {
    let query = Query::new(query);
    let filter_selection = |mut selection: Selection<'a>| {
        selection.options.retain(|option| query.rank_option(option).is_some());
        selection
    };
    let mut selections = match selection {
        Some(selection) => vec![filter_selection(selection)],
        None => {
            let select_kind =
                |kind| Selection::new(kind, [], registry.release).map(filter_selection);
            list_preferred_kinds(registry).into_iter().map(select_kind).collect::<Result<_>>()?
        }
    };
    selections.retain(|selection| !selection.options.is_empty());
    if selections.is_empty() {
        eprint_styled("no option matches\n")?;
    }
    let pairs = selections
        .iter()
        .flat_map(|selection| selection.options.iter().map(|option| (selection.kind, option)));
    let mut matches = Vec::from_iter(pairs);
    matches.sort_by_cached_key(|(_, option)| query.rank_option(option));
    match format {
        TableFormat::Text => print_styled(&format_text(&matches))?,
        TableFormat::Markdown => {
            print(&Vec::from_iter(selections.iter().map(format_markdown)).join("\n"))?
        }
        TableFormat::Json => print(&json::format_options(matches.into_iter()))?,
    }
    Ok(())
}

/// Returns the preferred version of each kind that the target release serves.
fn list_preferred_kinds(registry: &KindRegistry) -> Vec<&KindEntry> {
    let mut versions = BTreeMap::<_, Vec<&KindEntry>>::new();
    for entry in registry.list_creatable().filter(|entry| registry.is_served(&entry.kind)) {
        versions.entry((&entry.kind.kind, &entry.kind.group)).or_default().push(entry);
    }
    versions
        .into_values()
        .filter_map(|versions| select_preferred(versions, |entry| &entry.kind))
        .collect()
}

struct Query {
    name: String,
    phrase: String,
}

/// How an option matches, from best to worst.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    ExactName,
    PartOfName,
    Description,
}

impl Query {
    fn new(text: &str) -> Self {
        Self {
            name: normalize_option_key(&text.replace([' ', '-'], "")),
            phrase: sanitize_line(text).to_lowercase(),
        }
    }

    fn rank_option(&self, option: &OptionEntry<'_>) -> Option<Rank> {
        let name = normalize_option_key(&option.field.option);
        if name == self.name {
            Some(Rank::ExactName)
        } else if !self.name.is_empty() && name.contains(&self.name) {
            Some(Rank::PartOfName)
        } else {
            let description = option.description.to_lowercase().replace('\n', " ");
            description.contains(&self.phrase).then_some(Rank::Description)
        }
    }
}

/// Names each match by the argument that explains it.
fn format_text(matches: &[(&KindEntry, &OptionEntry<'_>)]) -> String {
    let mut writer = TextWriter::new();
    for (entry, option) in matches {
        writer.write_option(
            &format!("{}.{}", entry.kind.kind.to_lowercase(), option.row.path.join(".")),
            option,
            0,
        );
    }
    writer.text
}

fn format_markdown(selection: &Selection<'_>) -> String {
    format!(
        "## {}\n\n{}",
        escape(&selection.kind.kind.to_string()),
        render_table(&selection.options)
    )
}
