//! Generates Rust types, option tables and Terraform modules from CRDs and OpenAPI documents.
//! It is `kubesmith generate` as a library, for an xtask, a build script or a drift test.
//!
//! ```no_run
//! use kubesmith_codegen::Generator;
//!
//! # fn main() -> kubesmith_codegen::Result<()> {
//! // In an xtask:
//! Generator::new().add_path("crds").generate()?.write_files("src/crds")?;
//!
//! // In a test:
//! Generator::new().add_path("crds").generate()?.check_files("src/crds")?;
//!
//! // In `build.rs`:
//! Generator::new().add_path("crds").write_to_out_dir("crds")?;
//! # Ok(())
//! # }
//! ```
//!
//! A crate includes the output of its build script like this:
//!
//! ```text
//! mod crds {
//!     include!(concat!(env!("OUT_DIR"), "/crds/mod.rs"));
//! }
//! ```
//!
//! The generated module needs the crate `kubesmith` in the same version as this one, with the
//! features in [`Summary::dependencies`].

// The hidden items serve the other packages of this repository, and can change with any version.
// Data moves one way: `load` reads schemas, `builtin` or `custom` lowers them to a `model`, `emit`
// renders it as files, and `output` writes those or checks them for drift.
#[doc(hidden)]
pub mod builtin;
#[doc(hidden)]
pub mod custom;
#[doc(hidden)]
pub mod emit;
mod error;
#[cfg(feature = "catalog")]
mod generator;
#[doc(hidden)]
pub mod load;
mod lower;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod output;
mod source;
#[doc(hidden)]
pub mod text;

pub use error::{Error, Result};
#[cfg(feature = "catalog")]
pub use generator::{Changes, Generated, Generator, Output, Summary};
#[doc(hidden)]
pub use source::{DirectoryListing, Source, WalkMode, find_data_files, walk_data_files};

/// Generated text by relative path, with `/` as the separator.
#[doc(hidden)]
pub type Files = std::collections::BTreeMap<String, String>;
