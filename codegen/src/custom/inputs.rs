//! Reads the CRDs and OpenAPI documents among the input documents.

use kubesmith_runtime::{Path, yaml};
use rayon::prelude::*;

use crate::load::{Api, CrdVersion, Schema, is_crd, is_openapi, parse_crd_versions};
use crate::{Error, Result, Source};

/// The CRDs and OpenAPI documents of some sources.
#[derive(Default)]
pub struct Inputs {
    pub(super) sources: Vec<Source>,
    pub(super) crds: Vec<(Origin, CrdVersion, Schema)>,
    pub(super) apis: Vec<(Origin, Api)>,
    /// The number of objects of other kinds.
    pub skipped_count: usize,
}

/// The location of a document.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub source_index: usize,
    pub document_index: usize,
}

impl Inputs {
    /// Parses `sources`.
    ///
    /// # Errors
    ///
    /// Fails on invalid YAML, on an invalid CRD or schema, and if two CRDs define one kind
    /// differently.
    pub fn load(sources: Vec<Source>) -> Result<Self> {
        let parts: Vec<Result<Self>> = sources
            .par_iter()
            .enumerate()
            .map(|(index, source)| Self::parse_source(index, source))
            .collect();
        let mut inputs = Self { sources, ..Self::default() };
        for part in parts {
            let part = part?;
            inputs.crds.extend(part.crds);
            inputs.apis.extend(part.apis);
            inputs.skipped_count += part.skipped_count;
        }
        inputs.deduplicate_crds()?;
        // Documents with the same title get their module names in this order.
        inputs.apis.sort_by_cached_key(|(origin, api)| {
            (api.version.clone(), inputs.sources[origin.source_index].name.clone())
        });
        Ok(inputs)
    }

    /// Returns every served version of every CRD.
    pub fn crds(&self) -> impl Iterator<Item = &CrdVersion> {
        self.crds.iter().map(|(_, version, _)| version)
    }

    fn parse_source(source_index: usize, source: &Source) -> Result<Self> {
        let mut part = Self::default();
        for (document_index, document) in yaml::documents(&source.text).enumerate() {
            let mut document = document.map_err(|error| source.syntax_error(error))?;
            for (path, object) in document.take_objects() {
                part.add_object(Origin { source_index, document_index }, &path, object)
                    .map_err(|error| source.locate(document_index, error.prefix_path(&path)))?;
            }
        }
        Ok(part)
    }

    fn add_object(&mut self, origin: Origin, path: &Path, object: serde_json::Value) -> Result<()> {
        if is_crd(&object) {
            for mut version in parse_crd_versions(object)? {
                let schema = version.parse_schema()?;
                version.path = path.join(&version.path);
                self.crds.push((origin, version, schema));
            }
        } else if is_openapi(&object) {
            self.apis.push((origin, Api::from_value(&object)?));
        } else {
            self.skipped_count += 1;
        }
        Ok(())
    }

    /// Bundles often repeat a CRD. Only two definitions that differ are an error.
    fn deduplicate_crds(&mut self) -> Result<()> {
        self.crds.sort_by_cached_key(|(_, version, _)| version.kind.to_string());
        for pair in self.crds.windows(2) {
            if let [(first_origin, first, _), (origin, second, _)] = pair
                && first.kind.to_string() == second.kind.to_string()
                && (first.kind != second.kind || first.schema != second.schema)
            {
                let first_file = &self.sources[first_origin.source_index].name;
                let message = format!("{} is defined differently in {first_file}", first.kind);
                let error = Error::with_path(second.path.clone(), message);
                return Err(self.sources[origin.source_index].locate(origin.document_index, error));
            }
        }
        self.crds.dedup_by(|(_, a, _), (_, b, _)| a.kind == b.kind);
        Ok(())
    }
}
