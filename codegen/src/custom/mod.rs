//! The model of users' schemas: CRDs, and OpenAPI documents other than Kubernetes' own.

mod inputs;
mod module;
mod module_names;
mod naming;
mod plan;
mod reuse;
mod signature;

use std::collections::HashMap;

use rayon::prelude::*;

use crate::Result;
use crate::model::{Catalog, Model, TypePath, finalize_model};

pub use inputs::Inputs;
use module::LoweredModule;
use naming::TypeScope;
use reuse::BuiltinTypeMatcher;
pub use signature::LoweringMode;
use signature::{Signature, merge_description};

/// The result of [`build_model`].
pub struct LoweredModel {
    /// The types.
    pub model: Model,
    /// The schemas that have no single type and are lowered to `Json`, each as `FILE: PATH`.
    pub untyped_schemas: Vec<String>,
}

/// Lowers every schema in `inputs`.
///
/// # Errors
///
/// Fails if a schema is invalid or exceeds a limit, or if two documents define the same kind.
pub fn build_model(
    inputs: &Inputs,
    catalog: &'static Catalog,
    mode: LoweringMode,
) -> Result<LoweredModel> {
    let matcher = (mode == LoweringMode::Rust).then(|| BuiltinTypeMatcher::new(catalog));
    let plans = plan::plan_modules(inputs, catalog)?;
    let modules: Vec<Result<LoweredModule>> = plans
        .par_iter()
        .map(|plan| module::lower_module(plan, catalog, matcher.as_ref()))
        .collect();

    let mut lowered = LoweredModel { model: catalog.model(), untyped_schemas: Vec::new() };
    let mut shared_types = HashMap::new();
    for module in modules {
        let mut module = module?;
        lowered.untyped_schemas.append(&mut module.untyped_schemas);
        add_module(&mut lowered.model, module, &mut shared_types, mode);
    }
    add_short_paths(&mut lowered.model);
    finalize_model(&mut lowered.model);
    Ok(lowered)
}

/// Each module has named its types independently. A type that equals one in an earlier module
/// becomes an alias of it, so no input can rename the types of another.
fn add_module(
    model: &mut Model,
    module: LoweredModule,
    shared_types: &mut HashMap<Signature, TypePath>,
    mode: LoweringMode,
) {
    let mut alias_targets = HashMap::new();
    for (id, mut definition) in module.anonymous_types {
        definition.rename_references(&alias_targets);
        let signature = Signature::new(id.name(), &definition, mode);
        let first_id = shared_types.entry(signature).or_insert_with(|| id.clone());
        if let Some(shared) = model.types.get_mut(first_id) {
            merge_description(shared, &definition);
            model.aliases.insert(id.clone(), first_id.clone());
            alias_targets.insert(id, first_id.clone());
        } else {
            model.types.insert(id, definition);
        }
    }
    for (id, mut definition) in module.named_types {
        definition.rename_references(&alias_targets);
        model.types.insert(id, definition);
    }
}

/// Re-exports each kind from its version's module, then its spec and status if those names are free.
fn add_short_paths(model: &mut Model) {
    let kinds: Vec<TypePath> = model.kinds().map(|(id, _)| id.clone()).collect();
    let mut scopes = HashMap::<String, TypeScope>::new();
    for id in model.types.keys().chain(model.aliases.keys()) {
        scopes.entry(id.module().to_owned()).or_default().try_reserve(id.name());
    }
    for suffix in ["", "Spec", "Status"] {
        for kind in &kinds {
            let id = TypePath(format!("{kind}{suffix}"));
            let defined_id = model.types.contains_key(&id).then_some(&id);
            let Some(target) = model.aliases.get(&id).or(defined_id).cloned() else { continue };
            let version_module = TypePath(kind.module().to_owned()).module().to_owned();
            if scopes.entry(version_module.clone()).or_default().try_reserve(id.name()) {
                model.aliases.insert(TypePath::new(&version_module, id.name()), target);
            }
        }
    }
}
