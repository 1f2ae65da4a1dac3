//! One emitter per output. Each takes a model and returns files, and decides no name or type.

mod catalog;
mod compat;
pub mod html;
mod k8s_openapi;
mod kube;
mod library;
mod manifest;
pub mod options;
pub mod reference;
pub mod rust;
#[cfg(feature = "catalog")]
pub mod rust_program;
pub mod terraform;

use crate::model::Model;
use crate::{Files, Result};

pub use crate::output::GENERATED_MARKER;

/// The directories of the repository that contain only what [`generate_repository_files`] returns.
pub const GENERATED_DIRECTORIES: [&str; 3] =
    ["compat/src/generated", "generated", "kube/src/generated"];

/// The first line of a generated file, without its comment sign.
fn header(model: &Model) -> String {
    match model.base {
        Some(_) => format!("{GENERATED_MARKER}. Do not edit: run `kubesmith generate` again."),
        None => format!(
            "{GENERATED_MARKER} from the API of Kubernetes (Apache-2.0, The Kubernetes Authors). Do not edit: run `cargo xtask codegen`."
        ),
    }
}

/// Moves files into a directory.
pub fn prefix_paths(directory: &str, files: Files) -> impl Iterator<Item = (String, String)> {
    files.into_iter().map(move |(path, text)| (format!("{directory}/{path}"), text))
}

/// Everything that the repository generates from the built-in model.
pub fn generate_repository_files(model: &Model, license: &str) -> Result<Files> {
    let (library, (options, terraform)) = rayon::join(
        || library::generate_files(model, license),
        || (options::generate_files(model), terraform::generate_files(model)),
    );
    let mut files = Files::from_iter(prefix_paths(
        "generated/catalog",
        catalog::generate_files(model, license)?,
    ));
    files.extend(prefix_paths("generated", library?));
    files.extend(prefix_paths("generated/options", options));
    files.extend(prefix_paths("generated/terraform", terraform));
    files.extend(prefix_paths("compat", compat::generate_files(model)?));
    files.extend(prefix_paths("kube", kube::generate_files(model)?));
    Ok(files)
}

/// `writeln!` to a `String`, which cannot fail.
macro_rules! append {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = indoc::writedoc!($out, $($format)*);
    }};
}
use append;

/// Where a kind's page or module goes, such as `apps/v1/stateful_set`.
fn kind_path(id: &crate::model::TypePath) -> String {
    match id.module().strip_prefix("self::") {
        Some(module) => module.replace("::", "/"),
        None => {
            format!(
                "{}/{}",
                id.module().replace("::", "/"),
                crate::text::names::to_snake_case(id.name())
            )
        }
    }
}

/// What a kind's or a field's documentation says of releases, or nothing if all have it.
fn describe_lifecycle(
    unsupported_releases: kubesmith_runtime::release::Releases,
    replacement: &str,
) -> Option<String> {
    let mut lifecycle = unsupported_releases.describe_lifecycle();
    lifecycle.get_mut(..1)?.make_ascii_uppercase();
    Some(match replacement {
        "" => format!("{lifecycle}."),
        replacement => format!("{lifecycle}. Replaced by `{replacement}`."),
    })
}
