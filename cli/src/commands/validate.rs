//! `kubesmith validate`.

use std::path::Path;

use anyhow::{Result, bail};
use kubesmith_validator::{Exclusion, Validator, ValidatorOptions};

use crate::arguments::Validate;
use crate::config::Config;
use crate::input;
use crate::output::report::{ReportOptions, Summary, create_writer};
use crate::output::{Outcome, format_count, print_error};

pub fn run(arguments: &Validate) -> Result<Outcome> {
    let config = Config::load(arguments.schemas.config.as_deref(), &arguments.files)?;
    let validator = Validator::new(ValidatorOptions {
        exclusions: create_exclusions(arguments, &config)?,
        skip_kinds: [&arguments.skip_kind[..], &config.skip_kind].concat(),
        skip_unknown_kinds: arguments.skip_unknown_kinds || config.skip_unknown_kinds,
        ..input::create_options(&arguments.schemas, &config)?
    })?;
    let inputs = input::create_inputs(&arguments.files)?;
    let is_strict = arguments.strict || config.strict;
    let options = ReportOptions { is_verbose: arguments.verbose, is_strict };

    let (mut writer, mut summary) = (create_writer(arguments.output, options), Summary::default());
    writer.write_header()?;
    for result in validator.validate_inputs(&inputs) {
        match result {
            Ok(report) => {
                summary.add_file(&report);
                writer.write_file(&report)?;
            }
            Err(error) => {
                summary.unreadable_count += 1;
                writer.write_read_error(&error)?;
                print_error(&error.into());
            }
        }
    }
    let result = decide_outcome(&summary, is_strict, arguments.allow_empty || config.allow_empty);
    summary.is_valid = matches!(result, Ok(Outcome::Success));
    writer.write_footer(&summary)?;
    result
}

/// A pattern of `--exclude` is relative to the current directory and to each directory argument.
fn create_exclusions(arguments: &Validate, config: &Config) -> Result<Vec<Exclusion>> {
    let mut exclusions = Vec::new();
    if !arguments.exclude.is_empty() {
        let directories =
            arguments.files.iter().map(AsRef::as_ref).filter(|it: &&Path| it.is_dir());
        for directory in directories.chain([Path::new(".")]) {
            exclusions.push(Exclusion::new(directory, &arguments.exclude)?);
        }
    }
    if !config.exclude.is_empty() {
        exclusions.push(Exclusion::new(&config.directory, &config.exclude)?);
    }
    Ok(exclusions)
}

fn decide_outcome(summary: &Summary, is_strict: bool, allows_empty: bool) -> Result<Outcome> {
    if summary.unreadable_count > 0 {
        bail!("{} could not be read", format_count(summary.unreadable_count, "input"));
    }
    if summary.error_count > 0 || is_strict && summary.warning_count > 0 {
        return Ok(Outcome::Failure);
    }
    if summary.count_checked_objects() == 0 && !allows_empty {
        bail!(
            "no object was checked\n  help: --verbose lists what was skipped, and --allow-empty accepts this"
        );
    }
    Ok(Outcome::Success)
}
