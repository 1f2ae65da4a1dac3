//! The model of Kubernetes' own API: the union of the releases in `schemas/`.

mod crate_assignment;
mod defaults;
mod enums;
mod field_rules;
pub mod fixups;
mod gates;
mod go_fields;
mod merge;
mod release;
mod target;

use kubesmith_runtime::release::{Release, Releases};
use kubesmith_runtime::yaml;
use rayon::prelude::*;

use crate::load::Api;
use crate::model::{Model, finalize_model};
use crate::{Error, Result, Source};

pub(crate) use release::built_in_type;

/// The release that fixes the Rust type of every field it has. Moving it breaks users' programs.
pub(crate) const BASELINE_RELEASE: Release = Release::new(34);

/// The releases that were imported after the Rust types of their neighbors had been published. One
/// of them fixes the type of a field only if no other release has the field.
const SUPPLEMENTARY_RELEASES: Releases = Releases::of(&[18, 19, 20, 22, 23, 24, 26, 27, 28]);

/// Merges one document per release. Every release also gets the schemas of `supplements`, which
/// describe types that no server publishes.
pub fn model(
    releases: &[Source],
    supplements: &[Source],
    fixups: &[fixups::Fixup],
) -> Result<Model> {
    let supplements: Vec<Api> = supplements.iter().map(load_document).collect::<Result<_>>()?;
    let lowered = releases.par_iter().map(|source| {
        let mut api = load_document(source)?;
        api.schemas.extend(supplements.iter().flat_map(|supplement| supplement.schemas.clone()));
        release::lower_release(&api).map_err(|error| source.locate(0, error))
    });
    let mut model =
        merge::merge_releases(lowered.collect::<Vec<_>>().into_iter().collect::<Result<_>>()?)?;
    fixups::apply(&mut model, fixups)?;
    gates::assign_gates_and_features(&mut model);
    crate_assignment::assign_crates(&mut model);
    finalize_model(&mut model);
    Ok(model)
}

fn load_document(source: &Source) -> Result<Api> {
    Api::from_json(&source.text).map_or_else(|| load_with_positions(source), Ok)
}

/// Parses a document with the slower parser, whose errors have a line and a path.
fn load_with_positions(source: &Source) -> Result<Api> {
    let document = yaml::documents(&source.text)
        .next()
        .transpose()
        .map_err(|error| source.syntax_error(error))?;
    let document = document.ok_or_else(|| Error::with_file(&source.name, &"the file is empty"))?;
    Api::from_value(&document.value).map_err(|error| source.locate(0, error))
}
