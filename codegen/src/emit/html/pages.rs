//! The layout that all pages share, the page of a kind, and the release comparison.

use indoc::formatdoc;

use super::escape::{escape_line, escape_text};
use super::site::{Site, get_page_path};
use crate::emit::reference::KindEntry;
use crate::emit::{GENERATED_MARKER, describe_lifecycle};
use crate::text::prose::reflow_description;

/// Allows only the site's own scripts and styles, and no request to any host.
const CONTENT_SECURITY_POLICY: &str =
    "default-src 'none'; script-src 'self' file:; style-src 'self' file:; img-src data:";

/// Wraps `content` in the layout. `root` is the relative path from the page to the site's root.
pub(super) fn render_layout(site: &Site<'_>, root: &str, title: &str, content: &str) -> String {
    let (title, navigation) = (escape_line(title), render_release_controls(site, root));
    formatdoc! {r##"
        <!doctype html><!-- {GENERATED_MARKER} -->
        <html lang="en" data-root="{root}">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta name="color-scheme" content="light dark">
        <meta http-equiv="Content-Security-Policy" content="{CONTENT_SECURITY_POLICY}">
        <title>{title} · kubesmith</title>
        <link rel="icon" href="data:,">
        <link rel="stylesheet" href="{root}assets/site.css">
        <script defer src="{root}assets/data.js"></script>
        <script defer src="{root}assets/site.js"></script>
        </head>
        <body>
        <a class="skip-link" href="#content">Skip to content</a>
        <header class="masthead">
        <a class="brand" href="{root}index.html" data-page="index.html">kubesmith <span>reference</span></a>
        <div class="search" role="search">
        <input id="search" type="search" placeholder="Search kinds and options" aria-label="Search kinds and options" role="combobox" aria-controls="results" aria-expanded="false" aria-autocomplete="list" autocomplete="off" autocapitalize="off" spellcheck="false">
        <kbd aria-hidden="true">/</kbd>
        <div id="results-popup" hidden><div id="results" role="listbox" aria-label="Search results"></div><p id="results-status" role="status"></p></div>
        </div>
        {navigation}
        </header>
        <main id="content" tabindex="-1">
        <noscript><p class="notice">The options and the search need JavaScript.</p></noscript>
        {content}</main>
        </body>
        </html>
    "##}
}

fn render_release_controls(site: &Site<'_>, root: &str) -> String {
    if !site.has_releases {
        return String::new();
    }
    let options = render_release_options(site);
    formatdoc! {r#"
        <nav aria-label="Releases">
        <a href="{root}changes.html" data-page="changes.html">Changes</a>
        <select id="release" aria-label="Kubernetes release" autocomplete="off"><option value="">All releases</option>{options}</select>
        </nav>"#}
}

fn render_release_options(site: &Site<'_>) -> String {
    site.model.releases.iter().rev().map(|release| format!("<option>{release}</option>")).collect()
}

/// Renders a link to each of `versions`. The release selector hides those that it does not serve.
pub(super) fn render_version_links(
    root: &str,
    versions: &[&KindEntry<'_>],
    current: Option<&KindEntry<'_>>,
) -> String {
    let render_link = |entry: &&KindEntry<'_>| {
        let (page, version) =
            (escape_line(&get_page_path(entry)), escape_line(&entry.kind.version));
        let state = if current.is_some_and(|current| current.id == entry.id) {
            r#" aria-current="page""#
        } else {
            ""
        };
        format!(r#"<a class="version" href="{root}{page}" data-page="{page}"{state}>{version}</a>"#)
    };
    format!(
        r#"<span class="versions">{}</span>"#,
        String::from_iter(versions.iter().map(render_link))
    )
}

pub(super) fn get_group_name(group: &str) -> &str {
    if group.is_empty() { "core" } else { group }
}

pub(super) fn render_kind_page(site: &Site<'_>, index: usize, entry: &KindEntry<'_>) -> String {
    let (kind, root) = (entry.kind, "../".repeat(get_page_path(entry).matches('/').count()));
    let (name, group) = (escape_line(&kind.kind), escape_line(get_group_name(&kind.group)));
    let versions =
        render_version_links(&root, &site.list_versions(&kind.group, &kind.kind), Some(entry));
    let description = escape_text(&reflow_description(entry.get_description()));
    let properties = render_kind_properties(entry);
    let example = entry.create_example();
    let (options_file, manifest) =
        (escape_text(&example.options_file), escape_text(&example.manifest));
    let content = formatdoc! {r#"
        <p class="breadcrumb"><a href="{root}index.html" data-page="index.html">Kinds</a> / {group}</p>
        <div class="title"><h1>{name}</h1>{versions}</div>
        <p class="lead" id="kind-description">{description}</p>
        <dl class="kind-properties">{properties}</dl>
        <p class="notice" id="kind-notice" role="status" hidden></p>
        <div class="columns" id="kind" data-index="{index}">
        <section class="options" aria-labelledby="options-heading">
        <div class="toolbar"><h2 id="options-heading">{name} options</h2><button type="button" id="expand-all">Expand all</button><button type="button" id="collapse-all">Collapse all</button></div>
        <ul class="tree" id="tree"></ul>
        </section>
        <aside id="sidebar">
        <details class="panel" name="example" id="example" open><summary>Example options file</summary><pre tabindex="0">{options_file}</pre></details>
        <details class="panel" name="example"><summary>Example manifest</summary><pre tabindex="0">{manifest}</pre></details>
        </aside>
        </div>
    "#};
    render_layout(site, &root, &format!("{} ({})", kind.kind, kind.api_version()), &content)
}

fn render_kind_properties(entry: &KindEntry<'_>) -> String {
    let kind = entry.kind;
    let lifecycle = describe_lifecycle(kind.unsupported_releases, "").unwrap_or_default();
    let properties = [
        ("API version", "code", kind.api_version()),
        ("Options key", "code", kind.options_key()),
        ("Rust type", "code", entry.id.0.trim_start_matches("self::").to_owned()),
        ("Short names", "code", kind.short_names.join(", ")),
        ("Scope", "span", entry.get_scope_name().to_owned()),
        ("Releases", "span", lifecycle.trim_end_matches('.').to_owned()),
    ];
    let present = properties.iter().filter(|(.., value)| !value.is_empty());
    present
        .map(|(label, tag, value)| {
            format!("<div><dt>{label}</dt><dd><{tag}>{}</{tag}></dd></div>", escape_line(value))
        })
        .collect()
}

pub(super) fn render_changes_page(site: &Site<'_>) -> String {
    let options = render_release_options(site);
    let content = formatdoc! {r#"
        <p class="breadcrumb"><a href="index.html" data-page="index.html">Kinds</a> / changes</p>
        <div class="title"><h1>Changes between releases</h1></div>
        <p class="lead">The kinds and options that one release of Kubernetes has and another does not.</p>
        <div class="comparison">
        <label>From <select id="from" autocomplete="off">{options}</select></label>
        <label>to <select id="to" autocomplete="off">{options}</select></label>
        <p id="changes-summary" role="status"></p>
        </div>
        <div id="changes"></div>
    "#};
    render_layout(site, "", "Changes between releases", &content)
}
