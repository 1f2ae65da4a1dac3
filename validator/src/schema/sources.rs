//! Reads the inputs that name schemas, as `--crds` does.

use std::sync::Arc;

use kubesmith_codegen::load::{is_crd, is_openapi};
use kubesmith_codegen::{Error, Result, Source, WalkMode, find_data_files};
use kubesmith_runtime::yaml;
use rayon::prelude::*;

use super::DeferredKind;
use crate::input::Input;

#[derive(Default)]
pub(crate) struct SchemaSources {
    /// CRDs and OpenAPI documents.
    pub documents: Vec<Source>,
    /// The JSON Schemas of catalogs.
    pub catalog_kinds: Vec<DeferredKind>,
}

impl SchemaSources {
    /// Reads `inputs`, each of which must contain a schema.
    pub fn read(inputs: &[Input]) -> Result<Self> {
        let mut sources = Self::default();
        // Without inputs, the thread pool is not started.
        if inputs.is_empty() {
            return Ok(sources);
        }
        for part in inputs.par_iter().map(Self::read_input).collect::<Vec<_>>() {
            let part = part?;
            sources.documents.extend(part.documents);
            sources.catalog_kinds.extend(part.catalog_kinds);
        }
        Ok(sources)
    }

    fn read_input(input: &Input) -> Result<Self> {
        let mut sources = Self::default();
        let files = match input {
            Input::Text(_) => vec![input.clone()],
            Input::Path(path) => {
                let mut files = Vec::new();
                for file in find_data_files(path, WalkMode::Schemas)? {
                    match DeferredKind::from_catalog_path(&file) {
                        Some(kind) => sources.catalog_kinds.push(kind),
                        None => files.push(Input::Path(file)),
                    }
                }
                files
            }
        };
        for document in files.par_iter().map(read_document).collect::<Vec<_>>() {
            sources.documents.extend(document?);
        }
        if sources.catalog_kinds.is_empty() && !sources.documents.iter().any(defines_schema) {
            let message =
                "found no CRD, no OpenAPI document and no `GROUP/KIND_VERSION.json` schema";
            return Err(Error::with_file(input.get_name(), &message));
        }
        Ok(sources)
    }
}

/// Returns `None` for a file that cannot contain a schema, such as the index of a catalog.
fn read_document(file: &Input) -> Result<Option<Source>> {
    let source = file.read()?;
    let keywords = ["CustomResourceDefinition", "openapi", "swagger"];
    let has_keyword = keywords.iter().any(|keyword| source.text.contains(keyword));
    let copy =
        |shared: Arc<Source>| Source { name: shared.name.clone(), text: shared.text.clone() };
    Ok(has_keyword.then(|| Arc::try_unwrap(source).unwrap_or_else(copy)))
}

/// Also returns true for a syntax error, which loading reports with its position.
fn defines_schema(source: &Source) -> bool {
    yaml::documents(&source.text).any(|document| {
        let Ok(mut document) = document else { return true };
        document.take_objects().iter().any(|(_, object)| is_crd(object) || is_openapi(object))
    })
}
