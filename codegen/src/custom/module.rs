//! Lowers the schemas of one module. The result depends on no other module.

use std::collections::HashMap;

use kubesmith_runtime::{Path, PathRef};

use super::naming::{self, AnonymousType};
use super::plan::{ModulePlan, find_catalog_type};
use super::reuse::BuiltinTypeMatcher;
use super::signature::{LoweringMode, Signature, merge_description};
use crate::Result;
use crate::load::Schema;
use crate::lower::{Dialect, Lowerer};
use crate::model::{Catalog, Type, TypeDefinition, TypePath};

pub(super) struct LoweredModule {
    pub named_types: Vec<(TypePath, TypeDefinition)>,
    /// Each follows the types that it refers to.
    pub anonymous_types: Vec<(TypePath, TypeDefinition)>,
    pub untyped_schemas: Vec<String>,
}

/// Lowers in [`LoweringMode::Rust`] if there is a `matcher`.
pub(super) fn lower_module(
    plan: &ModulePlan<'_>,
    catalog: &Catalog,
    matcher: Option<&BuiltinTypeMatcher>,
) -> Result<LoweredModule> {
    let mode = if matcher.is_some() { LoweringMode::Rust } else { LoweringMode::Tables };
    let dialect = CustomDialect {
        plan,
        catalog,
        matcher,
        mode,
        anonymous_types: Vec::new(),
        type_indexes: HashMap::new(),
        untyped_paths: Vec::new(),
    };
    let mut lowerer = Lowerer::new(dialect, plan.api);
    lowerer.open_by_default = plan
        .api
        .is_some_and(|api| api.schemas.values().all(|schema| schema.extensions.gvks.is_empty()));
    let (mut named_types, mut untyped_schemas) = (Vec::new(), Vec::new());
    for root in &plan.roots {
        let definition =
            lowerer.lower_definition(root.id.name(), root.schema, root.kind.clone()).map_err(
                |error| plan.source.locate(plan.document_index, error.prefix_path(&root.path)),
            )?;
        named_types.push((root.id.clone(), definition));
        let paths = lowerer.dialect.untyped_paths.drain(..);
        untyped_schemas
            .extend(paths.map(|path| format!("{}: {}", plan.source.name, root.path.join(&path))));
    }
    let anonymous_types =
        naming::name_types(&plan.module, &mut named_types, &lowerer.dialect.anonymous_types, mode);
    Ok(LoweredModule { named_types, anonymous_types, untyped_schemas })
}

struct CustomDialect<'a> {
    plan: &'a ModulePlan<'a>,
    catalog: &'a Catalog,
    matcher: Option<&'a BuiltinTypeMatcher>,
    mode: LoweringMode,
    anonymous_types: Vec<AnonymousType>,
    /// The index in `anonymous_types` of each signature.
    type_indexes: HashMap<Signature, usize>,
    untyped_paths: Vec<Path>,
}

impl Dialect for CustomDialect<'_> {
    const BUILT_IN: bool = false;

    fn resolve_named_type(&self, name: &str) -> Option<Type> {
        self.plan.named_types.get(name).cloned()
    }

    fn resolve_external_type(&self, name: &str) -> Option<Type> {
        find_catalog_type(name, self.catalog)
    }

    fn find_builtin_type(&mut self, schema: &Schema, names: &[String]) -> Option<Type> {
        self.matcher?.find_type(schema, names.last()?.trim_start_matches('*'))
    }

    fn define_type(&mut self, definition: TypeDefinition, names: &[String]) -> TypePath {
        let name = match self.mode {
            LoweringMode::Rust => naming::get_shortest_name(names),
            LoweringMode::Tables => String::new(),
        };
        let signature = Signature::new(&name, &definition, self.mode);
        let index = *self.type_indexes.entry(signature).or_insert(self.anonymous_types.len());
        if index == self.anonymous_types.len() {
            self.anonymous_types.push(AnonymousType { definition, uses: Vec::new() });
        } else {
            merge_description(&mut self.anonymous_types[index].definition, &definition);
        }
        self.anonymous_types[index].uses.push(names.to_vec());
        naming::create_provisional_id(index)
    }

    fn report_untyped_schema(&mut self, path: &PathRef<'_>) -> Result<()> {
        self.untyped_paths.push(path.path());
        Ok(())
    }
}
