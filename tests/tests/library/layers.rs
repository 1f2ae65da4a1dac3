//! A module imports only from the modules below it. docs/architecture.md has the diagram.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use kubesmith_tests::{get_repository_root, list_files, read};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The top-level modules of each crate, lowest first.
const LAYERS: [(&str, &str); 4] = [
    (
        "runtime",
        "path release resource scalar shape problem reflect codec list_key defaulting validation apply \
         options builder request json_schema patch generic macros private",
    ),
    ("codegen", "error source text model load lower builtin custom output emit generator"),
    (
        "validator",
        "diagnostic input report crd schema registry object options_file classify placeholder source_line \
         kustomization locate discovery reader validator",
    ),
    ("cli", "arguments config output input objects commands"),
];

/// Appends the paths in `tokens` that start with `crate` or `super`. Braces of `use` are expanded.
fn collect_paths(tokens: TokenStream, prefix: &[String], paths: &mut Vec<Vec<String>>) {
    let mut path = prefix.to_vec();
    for token in tokens {
        match token {
            TokenTree::Ident(ident) if ident == "crate" => path = vec![ident.to_string()],
            TokenTree::Ident(ident) if ident == "super" || !path.is_empty() => {
                path.push(ident.to_string());
            }
            TokenTree::Punct(punct) if punct.as_char() == ':' => {}
            // A macro is exported from the crate root, whichever module defines it.
            TokenTree::Punct(punct) if punct.as_char() == '!' => path.clear(),
            TokenTree::Group(group) => {
                let is_use_list = group.delimiter() == Delimiter::Brace;
                collect_paths(group.stream(), if is_use_list { &path } else { &[] }, paths);
                paths.push(std::mem::replace(&mut path, prefix.to_vec()));
            }
            _ => paths.push(std::mem::replace(&mut path, prefix.to_vec())),
        }
    }
    paths.push(path);
}

/// Returns the absolute path of everything that the source of `module` refers to in its crate.
fn list_references(module: &[String], source: &str) -> Vec<Vec<String>> {
    let source = source.split("#[cfg(test)]").next().unwrap();
    // The emitters' templates are paths in another crate.
    let source = source.replace("quote!(crate", "quote!(").replace("#cfg crate", "");
    let mut paths = Vec::new();
    collect_paths(source.parse().unwrap(), &[], &mut paths);
    let resolve = |path: Vec<String>| {
        let super_count = path.iter().take_while(|segment| *segment == "super").count();
        match path.first()?.as_str() {
            "crate" => Some(path[1..].to_vec()),
            _ => Some(
                [&module[..module.len().checked_sub(super_count)?], &path[super_count..]].concat(),
            ),
        }
    };
    paths.into_iter().filter_map(resolve).filter(|path| !path.is_empty()).collect()
}

/// Maps each name that `root_source` re-exports to its top-level module.
fn index_reexports(root_source: &str) -> BTreeMap<&str, &str> {
    let mut modules = BTreeMap::new();
    for statement in root_source.split("use ").skip(1).filter_map(|rest| rest.split(';').next()) {
        let mut names = statement.split(|c: char| !c.is_alphanumeric() && c != '_');
        let module = names.next().unwrap();
        modules.extend(names.map(|name| (name, module)));
    }
    modules
}

type Sources = BTreeMap<Vec<String>, String>;

fn read_sources(directory: &Path) -> Sources {
    let read_module = |file: std::path::PathBuf| {
        let relative = file.strip_prefix(directory).unwrap().with_extension("");
        let segments = relative.iter().map(|segment| segment.to_str().unwrap().to_owned());
        let is_module_name = |segment: &String| !["mod", "lib", "main"].contains(&segment.as_str());
        (Vec::from_iter(segments.filter(is_module_name)), read(&file))
    };
    list_files(directory, ".rs").into_iter().map(read_module).collect()
}

/// Returns the upward imports between top-level modules, and the cycles among the modules of any
/// directory.
fn find_violations(layers: &str, sources: &Sources) -> BTreeSet<String> {
    let layers = Vec::from_iter(layers.split_whitespace());
    let find_layer = |name: &str| layers.iter().position(|layer| *layer == name);
    let reexports = index_reexports(&sources[&Vec::new()]);
    let (mut violations, mut sibling_imports) = (BTreeSet::new(), BTreeSet::new());
    for (module, source) in sources.iter().filter(|(module, _)| !module.is_empty()) {
        let Some(layer) = find_layer(&module[0]) else {
            violations.insert(format!("{} has no layer", module[0]));
            continue;
        };
        for target in list_references(module, source) {
            let top = target[0].as_str();
            let target_layer = find_layer(top).or_else(|| find_layer(reexports.get(top)?));
            if let Some(higher) = target_layer.filter(|target_layer| *target_layer > layer) {
                violations.insert(format!("{} imports {}", module.join("::"), layers[higher]));
            }
            let depth = module.iter().zip(&target).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (module.get(..=depth), target.get(..=depth))
                && sources.contains_key(to)
            {
                sibling_imports.insert((from.join("::"), to.join("::")));
            }
        }
    }
    violations
        .extend(find_cycle_edges(sibling_imports).map(|(a, b)| format!("cycle: {a} imports {b}")));
    violations
}

/// Removes the edges that start at a source or end at a sink, until only cycles remain.
fn find_cycle_edges(
    mut edges: BTreeSet<(String, String)>,
) -> impl Iterator<Item = (String, String)> {
    loop {
        let all = edges.clone();
        edges.retain(|(from, to)| {
            all.iter().any(|edge| edge.0 == *to) && all.iter().any(|edge| edge.1 == *from)
        });
        if edges.len() == all.len() {
            return edges.into_iter();
        }
    }
}

#[test]
fn modules_import_only_from_lower_layers() {
    let find = |(package, layers): (&str, &str)| {
        let sources = read_sources(&get_repository_root().join(package).join("src"));
        Vec::from_iter(
            find_violations(layers, &sources).iter().map(|line| format!("{package}: {line}")),
        )
    };
    let violations = LAYERS.map(find).concat();
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn find_violations_reports_upward_imports_and_cycles() {
    let sources = [
        ("", "pub use high::{Item};"),
        ("low", "use crate::{Item};"),
        ("high", "fn f() { crate::low::g() }"),
        ("high/a", "use super::b::B;"),
        ("high/b", "use crate::high::{a::A};"),
        ("other", ""),
    ];
    let to_module = |path: &str| Vec::from_iter(path.split_terminator('/').map(str::to_owned));
    let sources = sources.map(|(path, source)| (to_module(path), source.to_owned())).into();
    assert_eq!(
        Vec::from_iter(find_violations("low high", &sources)),
        [
            "cycle: high::a imports high::b",
            "cycle: high::b imports high::a",
            "low imports high",
            "other has no layer",
        ]
    );
}
