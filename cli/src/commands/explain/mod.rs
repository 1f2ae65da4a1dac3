//! `kubesmith explain`.

mod json;
mod kinds;
mod schema;
mod search;
mod select;
mod text;

use anyhow::{Result, anyhow, bail};
use kubesmith_codegen::emit::options::{render_sections, render_table};
use kubesmith_validator::{KindEntry, KindRegistry};

use crate::arguments::{Explain, TableFormat};
use crate::input;
use crate::output::{Outcome, print, print_styled};
use select::Selection;

pub fn run(arguments: &Explain) -> Result<Outcome> {
    let registry = input::load_registry(&arguments.schemas)?;
    let mut segments = arguments.path.iter().flat_map(|path| path.split('.')).map(str::trim);
    let kind = segments.next().map(|name| find_kind(&registry, name, arguments)).transpose()?;
    if arguments.json_schema {
        print(&format!("{:#}\n", schema::create_json_schema(&registry, kind)))?;
        return Ok(Outcome::Success);
    }
    let selection =
        kind.map(|kind| Selection::new(kind, segments, registry.release)).transpose()?;
    match (selection, &arguments.search) {
        (selection, Some(query)) => {
            search::print_matches(&registry, selection, query, arguments.output)?
        }
        (Some(selection), None) => print_selection(selection, arguments)?,
        (None, None) => print(&kinds::format_kinds(&registry, arguments.output))?,
    }
    Ok(Outcome::Success)
}

fn find_kind<'a>(
    registry: &'a KindRegistry,
    name: &str,
    arguments: &Explain,
) -> Result<&'a KindEntry> {
    let entry = registry
        .find_by_name(name, arguments.api_version.as_deref())
        .map_err(|error| anyhow!("{}\n  help: {}", error.message, error.help))?;
    match registry.release {
        Some(release) if !registry.is_served(&entry.kind) => {
            let lifecycle = entry.kind.unsupported_releases.describe_lifecycle();
            bail!("{} is absent from {release}\n  help: it was {lifecycle}", entry.kind)
        }
        _ => Ok(entry),
    }
}

fn print_selection(mut selection: Selection<'_>, arguments: &Explain) -> Result<()> {
    let is_abridged = matches!(arguments.output, TableFormat::Text) && !arguments.recursive;
    let depth = arguments.depth.or(is_abridged.then_some(1));
    let omitted_count = depth.map_or(0, |depth| selection.truncate_depth(depth));
    match arguments.output {
        TableFormat::Text => print_styled(&text::format_selection(&selection, omitted_count))?,
        TableFormat::Markdown if selection.path.is_empty() && depth.is_none() => {
            print(&render_sections(&selection.options))?;
        }
        TableFormat::Markdown => print(&render_table(&selection.options))?,
        TableFormat::Json => print(&json::format_options(
            selection.options.iter().map(|option| (selection.kind, option)),
        ))?,
    }
    Ok(())
}
