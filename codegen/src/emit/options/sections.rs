//! Splits a kind's options into sections, and renders them with an index.

use std::iter::Peekable;

use super::table::{LinkTargets, format_anchor, render_rows};
use crate::emit::append;
use crate::emit::reference::OptionEntry;

/// An option's descendants move to a section if more than this many are not already in one.
const MAX_INLINE_ROWS: usize = 15;

/// The order of sections on a page. A section has the rank of its nearest ranked ancestor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Spec,
    Containers,
    Common,
    InitContainers,
    EphemeralContainers,
    Affinity,
    Volumes,
}

fn get_rank(path: &[&str]) -> Option<Rank> {
    match path {
        ["spec"] => Some(Rank::Spec),
        [.., "containers"] => Some(Rank::Containers),
        [.., "template", "metadata"] => Some(Rank::Common),
        [.., "init_containers"] => Some(Rank::InitContainers),
        [.., "ephemeral_containers"] => Some(Rank::EphemeralContainers),
        [.., "affinity"] => Some(Rank::Affinity),
        [.., "volumes" | "volume_claim_templates"] => Some(Rank::Volumes),
        _ => None,
    }
}

/// The rows under `path` that are in none of its subsections.
struct Section<'a> {
    path: &'a [&'static str],
    rows: Vec<&'a OptionEntry<'a>>,
    subsections: Vec<Section<'a>>,
}

impl<'a> Section<'a> {
    /// Consumes the descendants of `path` from `options`, which are in pre-order.
    fn from_options(
        path: &'a [&'static str],
        options: &mut Peekable<impl Iterator<Item = &'a OptionEntry<'a>>>,
    ) -> Self {
        let mut section = Self { path, rows: Vec::new(), subsections: Vec::new() };
        while let Some(option) = options.next_if(|option| option.row.path.len() > path.len()) {
            section.rows.push(option);
            let child = Self::from_options(&option.row.path, options);
            let is_prominent = path.is_empty() || get_rank(child.path).is_some();
            if child.rows.len() > MAX_INLINE_ROWS || (is_prominent && !child.rows.is_empty()) {
                section.subsections.push(child);
            } else {
                section.rows.extend(child.rows);
                section.subsections.extend(child.subsections);
            }
        }
        section
    }

    /// Appends the chapters in this section to `chapters`. Returns its other subsections.
    fn collect_chapters(self, parent_rank: Rank, chapters: &mut Vec<Chapter<'a>>) -> Vec<Self> {
        let own_rank = get_rank(self.path);
        let rank =
            own_rank.unwrap_or(if parent_rank == Rank::Spec { Rank::Common } else { parent_rank });
        let is_chapter = self.path.len() <= 1
            || own_rank.is_some()
            || (rank == Rank::Common && !self.subsections.is_empty());
        let index = chapters.len();
        let mut sections = vec![Self { subsections: Vec::new(), ..self }];
        for subsection in self.subsections {
            sections.extend(subsection.collect_chapters(rank, chapters));
        }
        if is_chapter {
            chapters.insert(index, Chapter { rank, sections: std::mem::take(&mut sections) });
        }
        sections
    }
}

/// A section with a second-level heading, followed by those with third-level headings.
struct Chapter<'a> {
    rank: Rank,
    sections: Vec<Section<'a>>,
}

/// Renders all `options` of a kind: an index, the top-level options, and a table per section.
pub fn render_sections(options: &[OptionEntry<'_>]) -> String {
    let root = Section::from_options(&[], &mut options.iter().peekable());
    let mut chapters = Vec::new();
    for section in root.subsections {
        section.collect_chapters(Rank::Common, &mut chapters);
    }
    chapters.sort_by_key(|chapter| chapter.rank);
    let mut targets = LinkTargets::from_references(options);
    targets
        .sections
        .extend(chapters.iter().flat_map(|chapter| &chapter.sections).map(|section| section.path));

    let mut page = String::from_iter(chapters.iter().map(render_index_item));
    append!(page, "\n{}", render_rows(root.rows, &targets));
    for (index, section) in chapters.iter().flat_map(|chapter| chapter.sections.iter().enumerate())
    {
        let (level, path) = (if index == 0 { "##" } else { "###" }, section.path);
        let table = render_rows(section.rows.iter().copied(), &targets);
        append!(
            page,
            "\n{level} <a id=\"{}\"></a>{}\n\n{table}",
            format_anchor(path),
            path.join(" . ")
        );
    }
    page
}

/// Renders a link to the chapter, followed by links to its other sections by relative path.
fn render_index_item(chapter: &Chapter<'_>) -> String {
    let (mut item, mut prefix_length) = (String::new(), 0);
    for (index, Section { path, .. }) in chapter.sections.iter().enumerate() {
        let separator = ["- ", ": ", ", "][index.min(2)];
        append!(
            item,
            "{separator}[{}](#{})",
            path[prefix_length..].join(" . "),
            format_anchor(path)
        );
        prefix_length = chapter.sections[0].path.len();
    }
    item + "\n"
}
