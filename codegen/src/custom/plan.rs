//! Assigns the schemas of the inputs to modules.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use kubesmith_runtime::Path;

use super::inputs::{Inputs, Origin};
use super::module_names::ModuleNames;
use super::naming::{TypeScope, truncate_name};
use crate::builtin::built_in_type;
use crate::load::{Api, Schema};
use crate::lower::{is_definition, is_enum};
use crate::model::{Catalog, Kind, Type, TypePath};
use crate::text::names;
use crate::{Error, Result, Source};

/// The schemas of one module.
pub(super) struct ModulePlan<'a> {
    pub module: String,
    pub roots: Vec<Root<'a>>,
    pub api: Option<&'a Api>,
    /// The type of every named schema of `api` that has one.
    pub named_types: Arc<HashMap<&'a str, Type>>,
    pub source: &'a Source,
    pub document_index: usize,
}

/// A schema that has a name in its document.
pub(super) struct Root<'a> {
    pub id: TypePath,
    pub schema: &'a Schema,
    pub kind: Option<Kind>,
    pub path: Path,
}

/// Returns one plan per module, sorted by module.
pub(super) fn plan_modules<'a>(
    inputs: &'a Inputs,
    catalog: &Catalog,
) -> Result<Vec<ModulePlan<'a>>> {
    let api_kinds = inputs.apis.iter().flat_map(|(_, api)| list_kinds(api).map(|(_, kind)| kind));
    let api_kinds = Vec::from_iter(api_kinds);
    let mut module_names =
        ModuleNames::new(inputs.crds().map(|version| &version.kind).chain(&api_kinds));
    let create_plan = |origin: Origin, module: String, roots| ModulePlan {
        module,
        roots,
        api: None,
        named_types: Arc::default(),
        source: &inputs.sources[origin.source_index],
        document_index: origin.document_index,
    };
    let mut plans = Vec::new();
    for (origin, version, schema) in &inputs.crds {
        let id = module_names.get_kind_id(&version.kind);
        let module = id.module().to_owned();
        let root =
            Root { id, schema, kind: Some(version.kind.clone()), path: version.path.clone() };
        plans.push(create_plan(*origin, module, vec![root]));
    }
    for (origin, api) in &inputs.apis {
        let ApiPlan { modules, named_types } = plan_api(api, catalog, &mut module_names);
        let named_types = Arc::new(named_types);
        plans.extend(modules.into_iter().map(|(module, roots)| ModulePlan {
            api: Some(api),
            named_types: named_types.clone(),
            ..create_plan(*origin, module, roots)
        }));
    }
    plans.sort_by(|a, b| a.module.cmp(&b.module));
    reject_duplicate_modules(&plans).map(|()| plans)
}

/// Two documents share a module only if they describe the same API version.
fn reject_duplicate_modules(plans: &[ModulePlan<'_>]) -> Result<()> {
    let Some([first, second]) = plans.windows(2).find(|pair| pair[0].module == pair[1].module)
    else {
        return Ok(());
    };
    let module = first.module.trim_start_matches("self::");
    let message = format!("{} also defines the types of the module `{module}`", first.source.name);
    let error = Error::with_path(second.roots[0].path.clone(), message);
    Err(second.source.locate(second.document_index, error))
}

#[derive(Default)]
struct ApiPlan<'a> {
    modules: BTreeMap<String, Vec<Root<'a>>>,
    named_types: HashMap<&'a str, Type>,
}

/// A kind gets a module as it would from a CRD, and the other schemas of its package go into its
/// version's module. The rest go into a module named after the document. Kubernetes' own types are
/// not generated again.
fn plan_api<'a>(api: &'a Api, catalog: &Catalog, module_names: &mut ModuleNames) -> ApiPlan<'a> {
    let package_modules: HashMap<&str, String> = list_kinds(api)
        .map(|(name, kind)| (split_package(name).0, module_names.get_version_module(&kind).into()))
        .collect();
    let (mut plan, mut scopes) = (ApiPlan::default(), HashMap::<String, TypeScope>::new());
    let mut document_module = None;
    for (name, schema) in api.schemas.iter().filter(|(_, schema)| !Api::is_list(schema)) {
        if let Some(ty) = find_catalog_type(name, catalog) {
            plan.named_types.insert(name, ty);
            continue;
        }
        let kind = api.find_kind(schema);
        let id = match &kind {
            Some(kind) => module_names.get_kind_id(kind),
            None if is_definition(schema) => {
                let (package, short_name) = split_package(name);
                let module = package_modules.get(package).unwrap_or_else(|| {
                    document_module
                        .get_or_insert_with(|| module_names.allocate_document_module(&api.title))
                });
                let candidates = [short_name, name].map(names::to_type_name).map(truncate_name);
                let scope = scopes.entry(module.clone()).or_default();
                TypePath::new(module, &scope.allocate_name(candidates))
            }
            None => continue,
        };
        let create_type = if kind.is_none() && is_enum(schema) { Type::Enum } else { Type::Object };
        plan.named_types.insert(name, create_type(id.clone()));
        let roots = plan.modules.entry(id.module().to_owned()).or_default();
        roots.push(Root { id, schema, kind, path: api.schemas_path.key(name) });
    }
    plan
}

fn list_kinds(api: &Api) -> impl Iterator<Item = (&str, Kind)> {
    api.schemas.iter().filter_map(|(name, schema)| Some((name.as_str(), api.find_kind(schema)?)))
}

fn split_package(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or(("", name))
}

/// Returns the built-in type that Kubernetes publishes as the schema `name`. The generic types, a
/// list and `WatchEvent`, have no catalog entry and are any JSON value.
pub(super) fn find_catalog_type(name: &str, catalog: &Catalog) -> Option<Type> {
    let ty = built_in_type(name).filter(|_| name.starts_with("io.k8s."))?;
    let Some(id) = ty.id().filter(|id| catalog.get(id).is_none()) else { return Some(ty) };
    let item_id = id.0.strip_suffix("List").map(|item| TypePath(item.to_owned()));
    let is_generic =
        id.name() == "WatchEvent" || item_id.is_some_and(|id| catalog.get(&id).is_some());
    is_generic.then_some(Type::Any)
}
