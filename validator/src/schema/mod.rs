//! Loads schemas, and builds the shape tables of their kinds.

mod deferred;
mod sources;

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use kubesmith_codegen::custom::{self, Inputs, LoweringMode};
use kubesmith_codegen::model::{Catalog, Kind, Model, Tables, TypePath};
use kubesmith_codegen::{Result, Source};
use kubesmith_runtime::release::Release;
use kubesmith_runtime::shape::Shape;

pub(crate) use deferred::{DeferredKind, InputCrd};
pub(crate) use sources::SchemaSources;

/// A keyed 128-bit hash that identifies a value within this process.
type Fingerprint = [u64; 2];

fn compute_fingerprint(value: impl Hash) -> Fingerprint {
    static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    [0u8, 1].map(|half| HASHER.hash_one((half, &value)))
}

/// Returns the tables of `sources`. Shapes are `'static` and never freed, so all validators with
/// equal sources and release share one set.
fn intern_tables(sources: &[Source], release: Option<Release>) -> Arc<Mutex<Tables>> {
    static TABLES: LazyLock<Mutex<HashMap<Fingerprint, Arc<Mutex<Tables>>>>> =
        LazyLock::new(Mutex::default);
    let texts = Vec::from_iter(sources.iter().map(|source| &source.text));
    let fingerprint = compute_fingerprint((release, texts));
    let mut tables = TABLES.lock().unwrap_or_else(PoisonError::into_inner);
    let create_tables = || Arc::new(Mutex::new(Tables::for_release(release)));
    tables.entry(fingerprint).or_insert_with(create_tables).clone()
}

/// CRDs and OpenAPI documents that were lowered together.
pub(crate) struct SchemaSet {
    pub inputs: Inputs,
    pub model: Model,
    tables: Arc<Mutex<Tables>>,
}

impl SchemaSet {
    /// Lowers `sources`. Without any, the set has only the built-in types.
    pub fn load(sources: Vec<Source>, release: Option<Release>) -> Result<Arc<Self>> {
        let catalog = Catalog::get_builtin()?;
        let tables = intern_tables(&sources, release);
        if sources.is_empty() {
            let (inputs, model) = (Inputs::default(), catalog.model());
            return Ok(Arc::new(Self { inputs, model, tables }));
        }
        let inputs = Inputs::load(sources)?;
        let model = custom::build_model(&inputs, catalog, LoweringMode::Tables)?.model;
        Ok(Arc::new(Self { inputs, model, tables }))
    }

    /// Creates an entry for each kind that the sources define.
    pub fn create_entries(self: &Arc<Self>) -> impl Iterator<Item = KindEntry> {
        self.model.kinds().map(|(id, kind)| KindEntry::new(id, kind, self))
    }
}

/// One version of a kind.
pub struct KindEntry {
    /// The path of its Rust type.
    pub id: TypePath,
    /// Its group, version, name and scope.
    pub kind: Kind,
    /// Such as `apps/v1`.
    pub api_version: String,
    /// Its key in an options file, such as `kube_deployments`.
    pub key: String,
    schemas: Arc<SchemaSet>,
    shape: OnceLock<&'static Shape>,
}

impl KindEntry {
    pub(crate) fn new(id: &TypePath, kind: &Kind, schemas: &Arc<SchemaSet>) -> Self {
        Self {
            id: id.clone(),
            kind: kind.clone(),
            api_version: kind.api_version(),
            key: kind.options_key(),
            schemas: schemas.clone(),
            shape: OnceLock::new(),
        }
    }

    /// Returns the model that defines the kind's types, itself or through its base.
    pub fn get_model(&self) -> &Model {
        &self.schemas.model
    }

    /// Returns the shape table, which the first call builds.
    pub fn get_shape(&self) -> &'static Shape {
        self.shape.get_or_init(|| {
            let mut tables = self.schemas.tables.lock().unwrap_or_else(PoisonError::into_inner);
            tables.shape(&self.schemas.model, &self.id)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load_shape(spec_type: &str) -> *const Shape {
        let text = format!(
            "{{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {{
                group: example.com, names: {{kind: Thing, plural: things}},
                versions: [{{name: v1, served: true, schema: {{openAPIV3Schema:
                    {{type: object, properties: {{spec: {{type: {spec_type}}}}}}}}}}}]}}}}"
        );
        let schemas = SchemaSet::load(vec![Source { name: "crd".to_owned(), text }], None).unwrap();
        schemas.create_entries().next().unwrap().get_shape()
    }

    #[test]
    fn schema_sets_with_equal_sources_share_shapes() {
        assert_eq!(load_shape("string"), load_shape("string"));
        assert_ne!(load_shape("string"), load_shape("integer"));
    }
}
