//! A static site with every option of every kind.
//!
//! Each kind has a small HTML page. The options of all kinds are in one script, `assets/data.js`,
//! from which `assets/site.js` renders the trees, the search results and the release comparison.
//! Both are classic scripts, because browsers load neither modules nor JSON from `file://`.

mod data;
mod escape;
mod index;
mod pages;
mod site;

use rayon::prelude::*;

use super::GENERATED_MARKER;
use crate::Files;
use crate::model::Model;
use site::{Site, get_page_path};

/// The parts of `assets/site.js`, which share one scope.
const SCRIPTS: [&str; 6] = [
    include_str!("assets/common.js"),
    include_str!("assets/details.js"),
    include_str!("assets/tree.js"),
    include_str!("assets/search.js"),
    include_str!("assets/changes.js"),
    include_str!("assets/main.js"),
];

/// The parts of `assets/site.css`. A later one overrides an earlier one.
const STYLESHEETS: [&str; 5] = [
    include_str!("assets/base.css"),
    include_str!("assets/masthead.css"),
    include_str!("assets/lists.css"),
    include_str!("assets/kind.css"),
    include_str!("assets/narrow.css"),
];

/// Generates the site for the kinds of `model` alone.
pub fn generate_files(model: &Model) -> Files {
    render_site(&Site::new(model, model.kinds(), false))
}

/// Generates the site for the kinds of `model` and for the built-in kinds of its base.
pub fn generate_files_with_builtins(model: &Model) -> Files {
    let builtin_kinds =
        model.base.iter().flat_map(|catalog| catalog.kinds()).map(|(id, kind)| (id, kind));
    render_site(&Site::new(model, builtin_kinds.chain(model.kinds()), true))
}

fn render_site(site: &Site<'_>) -> Files {
    let render_kind_page =
        |(index, entry)| (get_page_path(entry), pages::render_kind_page(site, index, entry));
    let mut files: Files = site.kinds.par_iter().enumerate().map(render_kind_page).collect();
    files.insert("index.html".to_owned(), index::render_index_page(site));
    if site.has_releases {
        files.insert("changes.html".to_owned(), pages::render_changes_page(site));
    }
    let assets = [
        ("data.js", data::render_script(site)),
        ("site.js", format!("\"use strict\";\n\n{}", SCRIPTS.join("\n"))),
        ("site.css", STYLESHEETS.join("\n")),
    ];
    files.extend(assets.map(|(name, text)| {
        (format!("assets/{name}"), format!("/* {GENERATED_MARKER} */\n{text}"))
    }));
    files
}
