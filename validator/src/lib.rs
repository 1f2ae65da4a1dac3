//! Validates Kubernetes manifests and options files without a cluster. This is the library behind
//! `kubesmith validate`.
//!
//! Create one [`Validator`], then pass it text or paths:
//!
//! ```
//! use kubesmith_validator::{DiagnosticCode, Validator, ValidatorOptions};
//!
//! let options = ValidatorOptions { release: Some("1.34".into()), ..ValidatorOptions::default() };
//! let validator = Validator::new(options)?;
//!
//! let manifest = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\ndta: {}\n";
//! let report = validator.validate_text("web.yaml", manifest);
//!
//! assert!(report.has_errors());
//! let diagnostic = &report.diagnostics[0];
//! assert_eq!(diagnostic.code, DiagnosticCode::UnknownField);
//! assert_eq!(diagnostic.position.line, 4);
//! assert_eq!(diagnostic.help, "did you mean `data`?");
//! # Ok::<(), kubesmith_validator::Error>(())
//! ```
//!
//! [`Validator::validate_inputs`] reads files and directories, and [`KindRegistry`] looks up kinds
//! and their schemas.

mod classify;
mod crd;
mod diagnostic;
mod discovery;
mod input;
mod kustomization;
mod locate;
mod object;
pub mod options_file;
mod placeholder;
mod reader;
mod registry;
mod report;
mod schema;
mod source_line;
mod validator;

pub use diagnostic::{Diagnostic, DiagnosticCode, Severity, SourceLine};
pub use discovery::Exclusion;
pub use input::Input;
pub use kubesmith_codegen::{Error, Result, Source};
pub use kubesmith_runtime::yaml::Position;
pub use object::ValidationLevel;
pub use registry::{KEY_ALIASES, KindLookupError, KindRegistry};
pub use report::{FileReport, ObjectReport, SkipReason};
pub use schema::KindEntry;
pub use validator::{Validator, ValidatorOptions};
