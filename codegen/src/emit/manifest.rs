//! The manifests of `kubesmith` and of the crates that hold its types.

use std::collections::{BTreeMap, BTreeSet};

use indoc::formatdoc;

use super::header;
use crate::model::{Model, TargetCrate, TypeDefinition, TypePath};

/// The features that bring no types by themselves, each with what it is for.
const OPTION_FEATURES: [(&str, &str); 5] = [
    ("prerelease", "Alpha and beta versions."),
    ("legacy", "Kinds that the newest release does not serve."),
    ("builders", "Builders and patches. Every group turns this on."),
    ("options", "Option names and descriptions in the tables."),
    (
        "kube-literals",
        "Only for the compatibility crate: no `_extra` field where kube writes a literal.",
    ),
];

/// Each group's feature, with the groups that its types refer to.
pub(super) fn group_features(model: &Model) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut features = BTreeMap::<&str, BTreeSet<&str>>::new();
    for (group, definition) in
        model.types.iter().filter_map(|(id, definition)| Some((id.feature()?, definition)))
    {
        let others = definition
            .iter_references()
            .filter_map(TypePath::feature)
            .filter(|other| *other != group);
        features.entry(group).or_default().extend(others);
    }
    features
}

/// The features of groups and kinds that bring types into a crate, or all if there is none.
fn collect_type_features(model: &Model, target_crate: Option<TargetCrate>) -> BTreeSet<&str> {
    let is_inside = |(id, definition): &(&TypePath, &TypeDefinition)| {
        target_crate.is_none_or(|target_crate| target_crate.exports_type(id, definition))
    };
    let types = model.types.iter().filter(is_inside);
    types.flat_map(|(_, definition)| &definition.features).map(String::as_str).collect()
}

/// The manifest of `kubesmith`.
pub(super) fn render_library_manifest(model: &Model) -> String {
    let groups = group_features(model).into_keys();
    let all: String = groups.map(|group| format!("    {group:?},\n")).collect();
    let package = formatdoc! {r#"
        name = "kubesmith"
        description = "Kubernetes API types with builders, for every release from one crate"
        keywords.workspace = true
        readme = "../README.md"
    "#};
    let features = formatdoc! {r#"
        default = [
        {all}]
        full = ["default", "prerelease", "legacy", "http", "options", "schemars", "validate", "yaml"]

        http = ["kubesmith-runtime/http"]
        schemars = ["options", "kubesmith-runtime/schemars"]
        validate = ["kubesmith-runtime/validate"]
        yaml = ["kubesmith-runtime/yaml"]

    "#};
    render_manifest(model, None, &package, &features)
}

/// The manifest of a crate of types.
pub(super) fn render_type_crate_manifest(model: &Model, target_crate: TargetCrate) -> String {
    let package = formatdoc! {r#"
        name = "{}"
        description = "Some of the types of kubesmith. Depend on that crate, which re-exports them"
    "#, target_crate.package()};
    let own = collect_type_features(model, Some(target_crate));
    let groups = group_features(model).into_keys().filter(|group| own.contains(group));
    let all = Vec::from_iter(groups.chain(["prerelease", "legacy"]));
    render_manifest(model, Some(target_crate), &package, &format!("full = {all:?}\n\n"))
}

fn render_manifest(
    model: &Model,
    target_crate: Option<TargetCrate>,
    package: &str,
    own_features: &str,
) -> String {
    let dependencies: &[TargetCrate] = match target_crate {
        None => &TargetCrate::ALL,
        Some(TargetCrate::Base) => &[],
        Some(_) => &[TargetCrate::Base],
    };
    let dependency = |target_crate: &TargetCrate| match is_optional(*target_crate) {
        true => format!("{} = {{ workspace = true, optional = true }}\n", target_crate.package()),
        false => format!("{}.workspace = true\n", target_crate.package()),
    };
    formatdoc! {r#"
        # {header}

        [package]
        {package}version.workspace = true
        edition.workspace = true
        rust-version.workspace = true
        license.workspace = true
        include = ["/src/**", "/LICENSE"]

        [package.metadata.docs.rs]
        features = ["full"]

        [lib]
        # Its tests use it from outside, as the workspace's `tests` package.
        test = false

        [features]
        {own_features}{switches}
        # Groups, and single kinds for a build without their whole group.
        {types}
        [dependencies]
        {dependencies}kubesmith-runtime.workspace = true

        [lints]
        workspace = true
    "#,
        header = header(model),
        switches = render_option_features(dependencies),
        types = render_type_features(model, target_crate, dependencies),
        dependencies = String::from_iter(dependencies.iter().map(dependency)),
    }
}

/// Whether a dependency is built only when a feature asks for some of its types.
fn is_optional(target_crate: TargetCrate) -> bool {
    target_crate != TargetCrate::Base
}

fn render_option_features(dependencies: &[TargetCrate]) -> String {
    let line = |(name, purpose): (&str, &str)| {
        let forward = |target_crate: &TargetCrate| {
            format!(
                "{}{}/{name}",
                target_crate.package(),
                if is_optional(*target_crate) { "?" } else { "" }
            )
        };
        let runtime =
            matches!(name, "builders" | "options").then(|| format!("kubesmith-runtime/{name}"));
        let enables = Vec::from_iter(dependencies.iter().map(forward).chain(runtime));
        format!("# {purpose}\n{name} = {enables:?}\n")
    };
    OPTION_FEATURES.map(line).concat()
}

/// Each feature turns on those that it needs, and its namesake in each dependency.
fn render_type_features(
    model: &Model,
    target_crate: Option<TargetCrate>,
    dependencies: &[TargetCrate],
) -> String {
    let (own, groups) = (collect_type_features(model, target_crate), group_features(model));
    let below = dependencies
        .iter()
        .map(|target_crate| (*target_crate, collect_type_features(model, Some(*target_crate))));
    let below = Vec::from_iter(below);
    let forward = |feature: &str| {
        let mut enables = Vec::new();
        for (target_crate, _) in below.iter().filter(|(_, features)| features.contains(feature)) {
            enables.extend(
                is_optional(*target_crate).then(|| format!("dep:{}", target_crate.package())),
            );
            enables.push(format!("{}/{feature}", target_crate.package()));
        }
        enables
    };
    let line = |feature: &&str| {
        let mut enables =
            Vec::from_iter(groups.contains_key(feature).then(|| "builders".to_owned()));
        for needed in groups.get(feature).into_iter().flatten() {
            enables.extend(if own.contains(needed) {
                vec![needed.to_string()]
            } else {
                forward(needed)
            });
        }
        enables.extend(forward(feature));
        format!("{feature} = {enables:?}\n")
    };
    own.iter().map(line).collect()
}
