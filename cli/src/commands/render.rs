//! `kubesmith render`.

use anyhow::Result;
use kubesmith_runtime::yaml;
use kubesmith_validator::{Severity, ValidationLevel};
use serde_json::Value;

use crate::arguments::{ManifestFormat, Render};
use crate::objects::{create_validator, read_valid_objects};
use crate::output::{Outcome, print};

pub fn run(arguments: &Render) -> Result<Outcome> {
    let validator = create_validator(&arguments.schemas, &arguments.files)?;
    // A stored options file may contain partial objects, which the server's rules would reject.
    let level = ValidationLevel::ServerRulesAsWarnings;
    let failing_severity = if arguments.strict { Severity::Warning } else { Severity::Error };
    let manifests = read_valid_objects(
        &validator,
        &arguments.files,
        level,
        failing_severity,
        |_, manifest| format_manifest(&manifest, arguments.output),
    )?;
    let Some(manifests) = manifests else { return Ok(Outcome::Failure) };
    let manifests: Vec<String> = manifests.into_iter().collect::<Result<_, _>>()?;
    print(&match arguments.output {
        ManifestFormat::Yaml => manifests.join("---\n"),
        ManifestFormat::Json => format!(
            "{{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"List\",\n  \"items\": [{}\n  ]\n}}\n",
            manifests.join(",")
        ),
    })?;
    Ok(Outcome::Success)
}

fn format_manifest(manifest: &Value, format: ManifestFormat) -> serde_json::Result<String> {
    match format {
        ManifestFormat::Yaml => yaml::to_string(manifest),
        // A line break in JSON is never part of a string.
        ManifestFormat::Json => Ok(format!("\n{manifest:#}").replace('\n', "\n    ")),
    }
}
