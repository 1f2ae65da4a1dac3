//! Turns arguments and the configuration into inputs and schemas.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use kubesmith_validator::{Input, KindRegistry, Source, ValidatorOptions};

use crate::arguments::Schemas;
use crate::config::Config;

/// Converts paths to inputs. Every `-` represents the whole of standard input.
pub fn create_inputs(arguments: &[PathBuf]) -> Result<Vec<Input>> {
    static STDIN: LazyLock<kubesmith_validator::Result<Arc<Source>>> =
        LazyLock::new(|| Source::from_reader("<stdin>", std::io::stdin()).map(Arc::new));
    let create_input = |argument: &PathBuf| match argument == "-" {
        true => Ok(Input::Text(STDIN.clone()?)),
        false => Ok(Input::Path(argument.clone())),
    };
    arguments.iter().map(create_input).collect()
}

/// Returns the schema options. `--release` overrides the configuration, and `--crds` adds to it.
pub fn create_options(schemas: &Schemas, config: &Config) -> Result<ValidatorOptions> {
    Ok(ValidatorOptions {
        release: schemas.release.clone().or(config.release.clone()),
        crds: create_inputs(&[&schemas.crds[..], &config.crds].concat())?,
        ..ValidatorOptions::default()
    })
}

/// Creates the registry that `schemas` and the configuration select.
pub fn load_registry(schemas: &Schemas) -> Result<KindRegistry> {
    let options = create_options(schemas, &Config::load(schemas.config.as_deref(), &[])?)?;
    Ok(KindRegistry::new(options.release.as_deref(), &options.crds)?)
}
