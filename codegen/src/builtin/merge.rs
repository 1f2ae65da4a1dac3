//! Merges the types of all releases into one model.

use std::collections::{BTreeMap, BTreeSet};

use kubesmith_runtime::release::{Release, Releases};

use super::go_fields::GO_FLAGS;
use super::release::LoweredRelease;
use super::{BASELINE_RELEASE, SUPPLEMENTARY_RELEASES};
use crate::lower::select_storage;
use crate::model::{
    Field, Flag, ListType, Model, Storage, Struct, Type, TypeDefinition, TypeKind, TypePath,
    Variant,
};
use crate::{Error, Result};

/// The definition of an item in each release that has it, oldest first. It is never empty.
type History<'a, T> = Vec<(Release, &'a T)>;

/// The releases that are merged.
#[derive(Clone, Copy)]
struct MergedReleases {
    all: Releases,
    with_go_fields: Releases,
}

pub(super) fn merge_releases(mut lowered: Vec<LoweredRelease>) -> Result<Model> {
    lowered.sort_by_key(|it| it.release);
    if let Some(pair) = lowered.windows(2).find(|pair| pair[0].release == pair[1].release) {
        return Err(Error::new(format!("there are two documents for {}", pair[0].release)));
    }
    let releases = MergedReleases {
        all: lowered.iter().map(|it| it.release).collect(),
        with_go_fields: lowered.iter().filter(|it| it.has_go_fields).map(|it| it.release).collect(),
    };
    let histories = collect_histories(lowered.iter().map(|it| (it.release, &it.types)));
    let mut model = Model { releases: releases.all, ..Model::default() };
    for (id, history) in &histories {
        model.types.insert((*id).clone(), merge_definition(history, releases));
    }
    for (id, history) in &histories {
        check_field_types(&model, id, history)?;
    }
    Ok(model)
}

fn collect_histories<'a, K: Ord, T, I: IntoIterator<Item = (K, &'a T)>>(
    releases: impl IntoIterator<Item = (Release, I)>,
) -> BTreeMap<K, History<'a, T>> {
    let mut histories = BTreeMap::<K, History<'a, T>>::new();
    for (release, members) in releases {
        for (key, member) in members {
            histories.entry(key).or_default().push((release, member));
        }
    }
    histories
}

fn get_releases<T>(history: &History<'_, T>) -> Releases {
    history.iter().map(|(release, _)| *release).collect()
}

/// Returns the releases of `candidates` that are not in `history`.
fn find_unsupported_releases<T>(history: &History<'_, T>, candidates: Releases) -> Releases {
    let supported = get_releases(history);
    candidates.iter().filter(|release| !supported.contains(*release)).collect()
}

fn get_newest<'a, T>(history: &History<'a, T>) -> (Release, &'a T) {
    history[history.len() - 1]
}

/// Returns the definition that fixes the Rust type: the one nearest to the baseline release.
fn get_baseline<'a, T>(history: &History<'a, T>) -> (Release, &'a T) {
    let get_rank = |(release, _): &&(Release, &T)| {
        let distance = release.minor().abs_diff(BASELINE_RELEASE.minor());
        (SUPPLEMENTARY_RELEASES.contains(*release), distance)
    };
    *history.iter().min_by_key(get_rank).unwrap_or(&history[0])
}

fn select_structs<'a>(history: &History<'a, TypeDefinition>) -> History<'a, Struct> {
    history
        .iter()
        .filter_map(|(release, definition)| Some((*release, definition.as_struct()?)))
        .collect()
}

fn merge_definition(
    history: &History<'_, TypeDefinition>,
    releases: MergedReleases,
) -> TypeDefinition {
    let structs = select_structs(history);
    let description = &get_newest(history).1.description;
    let body = match structs.is_empty() {
        true => TypeKind::Enum(merge_variants(history)),
        false => TypeKind::Struct(Box::new(merge_struct(&structs, releases))),
    };
    TypeDefinition {
        unsupported_releases: find_unsupported_releases(history, releases.all),
        ..TypeDefinition::new(description, body)
    }
}

fn merge_variants(history: &History<'_, TypeDefinition>) -> Vec<Variant> {
    let listed = history.iter().filter_map(|(release, definition)| match &definition.body {
        TypeKind::Enum(variants) => {
            Some((*release, variants.iter().map(|variant| (&variant.value, variant))))
        }
        TypeKind::Struct(_) => None,
    });
    let listing_releases = get_releases(history);
    let merge_variant = |variant: History<'_, Variant>| Variant {
        unsupported_releases: fill_unlisted_releases(
            find_unsupported_releases(&variant, listing_releases),
            listing_releases,
        ),
        ..get_newest(&variant).1.clone()
    };
    collect_histories(listed).into_values().map(merge_variant).collect()
}

/// Adds to `unsupported` the releases without enum values that are between two releases of it.
pub(super) fn fill_unlisted_releases(
    unsupported: Releases,
    listing_releases: Releases,
) -> Releases {
    let neighbors = listing_releases.iter().zip(listing_releases.iter().skip(1));
    let gaps = neighbors.filter(|(a, b)| unsupported.contains(*a) && unsupported.contains(*b));
    unsupported.with(gaps.flat_map(|(a, b)| a.minor()..b.minor()).map(Release::new).collect())
}

fn merge_struct(history: &History<'_, Struct>, releases: MergedReleases) -> Struct {
    let kinds = || history.iter().rev().filter_map(|(_, structure)| structure.kind.as_ref());
    let mut fields = collect_histories(history.iter().map(|(release, structure)| {
        (*release, structure.fields.iter().map(|field| (field.name.as_str(), field)))
    }));
    let mut kind = kinds().next().cloned();
    if let Some(kind) = &mut kind {
        kind.unsupported_releases = find_unsupported_releases(history, releases.all);
        let short_names = kinds().map(|kind| &kind.short_names).find(|names| !names.is_empty());
        kind.short_names = short_names.cloned().unwrap_or_default();
        fields.retain(|name, _| !matches!(*name, "apiVersion" | "kind"));
    }
    let fields = fields.values().map(|field| merge_field(field, history, releases)).collect();
    Struct { kind, flags: get_newest(history).1.flags.clone(), fields, ..Struct::default() }
}

fn merge_field(
    history: &History<'_, Field>,
    owner: &History<'_, Struct>,
    releases: MergedReleases,
) -> Field {
    let baseline = get_baseline(history).1;
    let mut field = Field { ty: baseline.ty.clone(), ..get_newest(history).1.clone() };
    if history.len() < owner.len() {
        field.unsupported_releases = find_unsupported_releases(history, releases.all);
    }
    let required = history.iter().filter(|(_, field)| field.has_flag(Flag::Required));
    field.required_in = required.map(|(release, _)| *release).collect();

    // A required field that was added or removed must be optional for the releases without it.
    let is_in_baseline = !field.unsupported_releases.contains(get_baseline(owner).0);
    field.storage = if is_in_baseline {
        baseline.storage
    } else {
        select_storage(&field.name, &field.ty, false)
    };
    if !is_in_baseline || field.unsupported_releases.contains(get_newest(owner).0) {
        field.flags.remove(&Flag::Required);
    }
    if field.storage == Storage::Boxed && !matches!(field.ty, Type::Object(_)) {
        field.storage = Storage::Optional;
    }
    inherit_unstated_attributes(&mut field, history, releases);
    field
}

/// Not every document has defaults, list types and Go fields, so each of those is taken from the
/// newest release that states it.
fn inherit_unstated_attributes(
    field: &mut Field,
    history: &History<'_, Field>,
    releases: MergedReleases,
) {
    let newest_first = || history.iter().rev().map(|(_, field)| *field);
    let default = newest_first().map(|field| &field.default).find(|default| !default.is_empty());
    field.default = default.cloned().unwrap_or_default();

    let with_go_field = history.iter().rfind(|(it, _)| releases.with_go_fields.contains(*it));
    if let Some((_, source)) = with_go_field {
        field.flags.extend(GO_FLAGS.into_iter().filter(|flag| source.has_flag(*flag)));
    }

    let stated_list_type = newest_first().find_map(|field| match &field.ty {
        Type::List(_, list_type) if *list_type != ListType::Unstated => Some(list_type),
        _ => None,
    });
    if let (Type::List(_, list_type), Some(stated)) = (&mut field.ty, stated_list_type) {
        *list_type = stated.clone();
    }
}

/// Rejects a field whose Rust type cannot represent the values of some release.
fn check_field_types(
    model: &Model,
    id: &TypePath,
    history: &History<'_, TypeDefinition>,
) -> Result<()> {
    let Some(merged) = model.get_struct(id) else { return Ok(()) };
    for (release, structure) in select_structs(history) {
        for Field { name, ty: release_type, .. } in &structure.fields {
            if let Some(Field { ty: merged_type, .. }) = merged.field(name)
                && !is_assignable(model, merged_type, release_type, &mut BTreeSet::new())
            {
                return Err(Error::new(format!(
                    "cannot merge `{id}.{name}`: it is {merged_type:?}, but {release_type:?} in {release}"
                )));
            }
        }
    }
    Ok(())
}

/// Returns whether `target` can represent every value of `source`.
fn is_assignable<'a>(
    model: &'a Model,
    target: &'a Type,
    source: &'a Type,
    visited: &mut BTreeSet<(&'a TypePath, &'a TypePath)>,
) -> bool {
    match (target, source) {
        _ if target == source => true,
        (Type::Any, _) | (Type::Int64, Type::Int32) => true,
        (Type::String | Type::Enum(_), Type::String | Type::Enum(_)) => true,
        (Type::IntOrString, Type::Int32 | Type::String) => true,
        (Type::List(target, _), Type::List(source, _)) | (Type::Map(target), Type::Map(source)) => {
            is_assignable(model, target, source, visited)
        }
        (Type::Object(target_id), Type::Object(source_id)) => {
            let Some((target, source)) =
                model.get_struct(target_id).zip(model.get_struct(source_id))
            else {
                return false;
            };
            let shared = Vec::from_iter(
                target.fields.iter().filter_map(|it| Some((&it.ty, &source.field(&it.name)?.ty))),
            );
            // One must have all fields of the other. Those that `target` lacks are kept as unknown.
            shared.len() == target.fields.len().min(source.fields.len())
                && (!visited.insert((target_id, source_id))
                    || shared
                        .iter()
                        .all(|(target, source)| is_assignable(model, target, source, visited)))
        }
        _ => false,
    }
}
