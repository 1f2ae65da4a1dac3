//! Module blocks for existing manifests, for `kubesmith convert --to terraform`.

use kubesmith_runtime::options::json_to_options;
use kubesmith_runtime::shape::{Flags, Shape};
use serde_json::Value;

use super::Module;
use super::hcl::{format_attributes, quote_string};
use super::literal::format_attribute_value;
use crate::custom::{self, Inputs, LoweringMode};
use crate::emit::kind_path;
use crate::emit::rust_program::ProgramObject;
use crate::model::{Catalog, Scope, Tables};
use crate::text::names::{self, Names};
use crate::{Error, Result};

/// Returns one `module` block per element of `objects`, formatted as `tofu fmt` does.
/// `module_directory` is the prefix of each `source`.
///
/// # Errors
///
/// Fails if `crds` cannot be lowered, if a kind has no module, or if an object has no name or has
/// a top-level field for which its module has no variable.
pub fn render_module_calls(
    crds: &Inputs,
    objects: &[ProgramObject],
    module_directory: &str,
) -> Result<String> {
    let catalog = Catalog::get_builtin()?;
    let model = custom::build_model(crds, catalog, LoweringMode::Tables)?.model;
    let kinds =
        Vec::from_iter(model.kinds().chain(catalog.kinds().iter().map(|(id, kind)| (id, kind))));
    let (mut tables, mut block_names, mut blocks) =
        (Tables::default(), Names::default(), Vec::new());
    for ProgramObject { kind, manifest } in objects {
        let id = kinds.iter().find(|(_, candidate)| *candidate == kind).map(|(id, _)| *id);
        let module = id.and_then(|id| Module::new(&model, id)).ok_or_else(|| {
            Error::new(format!(
                "kind {kind} has no Terraform module: modules exist for stable kinds that can be created and patched"
            ))
        })?;
        let block_name = allocate_block_name(&module, manifest, &mut block_names)?;
        let source = format_source(module_directory, &kind_path(module.id));
        let arguments = render_arguments(&module, tables.shape(&model, module.id), manifest)?;
        let [block_name, source] = [block_name, source].map(|text| quote_string(&text));
        blocks.push(format!("module {block_name} {{\n  source = {source}\n\n{arguments}}}\n"));
    }
    Ok(blocks.join("\n"))
}

/// Terraform takes a relative path that does not start with `./` or `../` for a registry address.
fn format_source(module_directory: &str, module_path: &str) -> String {
    let directory = module_directory.replace('\\', "/");
    let source = format!("{}/{module_path}", directory.trim_end_matches('/'));
    let is_explicit =
        ["./", "../", "/"].iter().any(|it| source.starts_with(it)) || source.contains(':');
    if is_explicit { source } else { format!("./{source}") }
}

fn allocate_block_name(
    module: &Module<'_>,
    manifest: &Value,
    used_names: &mut Names,
) -> Result<String> {
    let kind = &module.kind.kind;
    let name =
        manifest["metadata"]["name"].as_str().filter(|name| !name.is_empty()).ok_or_else(|| {
            Error::new(format!(
                "a {kind} has no `metadata.name`, and the Terraform provider cannot generate one"
            ))
        })?;
    let namespace = manifest["metadata"]["namespace"].as_str().unwrap_or_default();
    let candidates = [format!("{kind} {name}"), format!("{kind} {namespace} {name}")];
    Ok(used_names
        .allocate_name(candidates.map(|it| names::escape_identifier(&names::to_snake_case(&it)))))
}

fn render_arguments(
    module: &Module<'_>,
    shape: &'static Shape,
    manifest: &Value,
) -> Result<String> {
    let mut manifest = manifest.clone();
    remove_read_only_fields(shape, &mut manifest);
    if let Some(members) = manifest.as_object_mut() {
        members.remove("status");
    }
    // The server ignores the namespace of a cluster-scoped object, but the provider rejects it.
    if let Value::Object(metadata) = &mut manifest["metadata"]
        && module.kind.scope != Scope::Namespace
    {
        metadata.remove("namespace");
    }
    let Value::Object(mut options) = json_to_options(shape, manifest) else {
        return Err(Error::new(format!("a {} must be an object", module.kind.kind)));
    };
    let arguments = Vec::from_iter(module.variables.iter().filter_map(|variable| {
        let value = options.remove(&variable.field.option).filter(|value| !value.is_null())?;
        Some((variable.name.clone(), format_attribute_value(2, &value)))
    }));
    match options.keys().next() {
        Some(key) => {
            Err(Error::new(format!("the module of {} has no variable for {key:?}", module.kind)))
        }
        None => Ok(format_attributes(2, &arguments)),
    }
}

/// Removes what only the server sets, such as the `uid` in the output of `kubectl get`.
fn remove_read_only_fields(shape: &Shape, value: &mut Value) {
    let Value::Object(members) = value else { return };
    members.retain(|name, member| {
        let Some(field) = shape.field(name) else { return true };
        if let Some(shape) = field.ty.innermost().shape() {
            match member {
                Value::Array(items) => {
                    items.iter_mut().for_each(|it| remove_read_only_fields(shape, it))
                }
                _ => remove_read_only_fields(shape, member),
            }
        }
        !field.flags.intersects(Flags::READ_ONLY)
    });
}
