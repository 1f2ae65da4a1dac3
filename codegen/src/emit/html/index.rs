//! The index page, which lists the kinds by API group.

use std::collections::{BTreeMap, BTreeSet};

use indoc::formatdoc;

use super::escape::escape_line;
use super::pages::{get_group_name, render_layout, render_version_links};
use super::site::{COMMON_KINDS, Site, get_page_path};
use crate::emit::reference::KindEntry;
use crate::text::description::extract_summary;

/// The built-in groups that precede the others.
const LEADING_GROUPS: [&str; 4] = ["", "apps", "batch", "networking.k8s.io"];

pub(super) fn render_index_page(site: &Site<'_>) -> String {
    let mut groups = BTreeMap::<_, BTreeSet<&str>>::new();
    for KindEntry { id, kind, .. } in &site.kinds {
        let leading_index = LEADING_GROUPS.iter().position(|group| *group == kind.group);
        let sort_key = (!id.is_custom(), leading_index.unwrap_or(usize::MAX), kind.group.as_str());
        groups.entry(sort_key).or_default().insert(&kind.kind);
    }
    let sections = String::from_iter(
        groups.iter().map(|((.., group), names)| render_group(site, group, names)),
    );
    let (title, subject) = match site.has_releases {
        true => ("Kubernetes options", format!("Kubernetes {}", site.model.releases)),
        false => ("Custom resource options", "these custom resources".to_owned()),
    };
    let shortcuts = render_shortcuts(site);
    let content = formatdoc! {r#"
        <div class="title"><h1>{title}</h1></div>
        <p class="lead">Every option of {subject}, with its name in an options file, in a manifest and in Rust.</p>
        {shortcuts}
        <div id="groups">
        {sections}</div>
    "#};
    render_layout(site, "", title, &content)
}

fn render_shortcuts(site: &Site<'_>) -> String {
    let find_builtin = |name: &&str| {
        site.kinds.iter().find(|entry| entry.kind.kind == *name && !entry.id.is_custom())
    };
    match String::from_iter(COMMON_KINDS.iter().filter_map(find_builtin).map(render_kind_link)) {
        links if links.is_empty() => links,
        links => format!(r#"<nav class="shortcuts" aria-label="Common kinds">{links}</nav>"#),
    }
}

fn render_kind_link(entry: &KindEntry<'_>) -> String {
    let (page, name) = (escape_line(&get_page_path(entry)), escape_line(&entry.kind.kind));
    format!(r#"<a class="kind-name" href="{page}" data-page="{page}">{name}</a>"#)
}

fn render_group(site: &Site<'_>, group: &str, names: &BTreeSet<&str>) -> String {
    let render_item = |name: &&str| {
        let versions = site.list_versions(group, name);
        let (link, summary) = versions
            .first()
            .map(|entry| (render_kind_link(entry), extract_summary(entry.get_description())))?;
        let (summary, versions) =
            (escape_line(&summary), render_version_links("", &versions, None));
        Some(format!("<li>{link}<span class=\"summary\">{summary}</span>{versions}</li>\n"))
    };
    let (heading, items) = (
        escape_line(get_group_name(group)),
        String::from_iter(names.iter().filter_map(render_item)),
    );
    format!("<section class=\"group\"><h2>{heading}</h2><ul>\n{items}</ul></section>\n")
}
