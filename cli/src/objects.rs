//! Reads the objects that `render` and `convert` transform, and prints their diagnostics.

use std::path::PathBuf;

use anyhow::Result;
use kubesmith_validator::{KindEntry, Severity, ValidationLevel, Validator};
use serde_json::Value;

use crate::arguments::Schemas;
use crate::config::Config;
use crate::input;
use crate::output::eprint_styled;
use crate::output::report::text::format_diagnostic;

pub fn create_validator(schemas: &Schemas, files: &[PathBuf]) -> Result<Validator> {
    let config = Config::load(schemas.config.as_deref(), files)?;
    Ok(Validator::new(input::create_options(schemas, &config)?)?)
}

/// Returns the result of `map_object` for every object in `files`, or `None` if a diagnostic is at
/// least as severe as `failing_severity`.
pub fn read_valid_objects<T: Send>(
    validator: &Validator,
    files: &[PathBuf],
    level: ValidationLevel,
    failing_severity: Severity,
    map_object: impl Fn(&KindEntry, Value) -> T + Sync,
) -> Result<Option<Vec<T>>> {
    let (mut objects, mut has_failed) = (Vec::new(), false);
    for result in validator.map_objects(&input::create_inputs(files)?, level, map_object) {
        let (report, values) = result?;
        for diagnostic in &report.diagnostics {
            has_failed |= diagnostic.severity <= failing_severity;
            eprint_styled(&format_diagnostic(&report, diagnostic))?;
        }
        objects.extend(values);
    }
    Ok((!has_failed).then_some(objects))
}
