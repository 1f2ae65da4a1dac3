//! `kubesmith convert`.

use anyhow::{Result, ensure};
use kubesmith_codegen::emit::rust_program::{ProgramObject, render_program};
use kubesmith_codegen::emit::terraform::render_module_calls;
use kubesmith_validator::{KindEntry, KindRegistry, Severity, ValidationLevel, options_file};
use serde_json::Value;

use crate::arguments::{Convert, ManifestFormat, Target};
use crate::objects::{create_validator, read_valid_objects};
use crate::output::{Outcome, print};

pub fn run(arguments: &Convert) -> Result<Outcome> {
    let Convert { to, output, modules, .. } = arguments;
    ensure!(output.is_none() || matches!(to, Target::Options), "--output requires --to options");
    ensure!(
        modules.is_none() || matches!(to, Target::Terraform),
        "--modules requires --to terraform"
    );
    let validator = create_validator(&arguments.schemas, &arguments.files)?;
    let (registry, files) = (validator.get_registry(), &arguments.files);
    let (level, severity) = (ValidationLevel::StructureOnly, Severity::Error);
    let text = match arguments.to {
        Target::Rust => {
            read_valid_objects(&validator, files, level, severity, create_program_object)?
                .map(|objects| anyhow::Ok(render_program(registry.get_custom_inputs(), &objects)?))
        }
        Target::Terraform => {
            let directory = modules.as_deref().unwrap_or("./terraform");
            read_valid_objects(&validator, files, level, severity, create_program_object)?.map(
                |objects| {
                    Ok(render_module_calls(registry.get_custom_inputs(), &objects, directory)?)
                },
            )
        }
        Target::Options => {
            read_valid_objects(&validator, files, level, severity, |entry, manifest| {
                convert_to_options(registry, entry, manifest)
            })?
            .map(|objects| {
                let objects = objects.into_iter().collect::<Result<_>>()?;
                Ok(match output {
                    Some(ManifestFormat::Json) => options_file::format_json_file(objects),
                    Some(ManifestFormat::Yaml) | None => options_file::format_file(objects)?,
                })
            })
        }
    };
    let Some(text) = text else { return Ok(Outcome::Failure) };
    print(&text?)?;
    Ok(Outcome::Success)
}

fn create_program_object(entry: &KindEntry, manifest: Value) -> ProgramObject {
    ProgramObject { kind: entry.kind.clone(), manifest }
}

/// Returns the options key of `entry`, and `manifest` as options.
fn convert_to_options(
    registry: &KindRegistry,
    entry: &KindEntry,
    manifest: Value,
) -> Result<(String, Value)> {
    let kind = &entry.kind;
    ensure!(kind.creatable, "kind {kind} has no `create` operation, so it has no options-file key");
    Ok((entry.key.clone(), options_file::convert_to_options(registry, entry, manifest)))
}
