//! The result of validating one file.

use crate::diagnostic::Diagnostic;

/// The objects and diagnostics of one file, in input order.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct FileReport {
    /// The name of the file.
    pub file: String,
    /// Set if the whole file was skipped. It then has no objects and no diagnostics.
    pub skip_reason: Option<SkipReason>,
    /// Every object, including invalid and skipped ones.
    pub objects: Vec<ObjectReport>,
    /// Every problem.
    pub diagnostics: Vec<Diagnostic>,
}

impl FileReport {
    pub(crate) fn new_skipped(file: String, reason: SkipReason) -> Self {
        Self { file, skip_reason: Some(reason), ..Self::default() }
    }

    /// Returns whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Returns the object that `diagnostic` belongs to. A syntax error has none.
    pub fn get_object(&self, diagnostic: &Diagnostic) -> Option<&ObjectReport> {
        self.objects.get(diagnostic.object_index?)
    }
}

/// The identity of an object in a file. A member that the object does not set is empty.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ObjectReport {
    /// Such as `apps/v1`.
    pub api_version: String,
    /// Such as `Deployment`.
    pub kind: String,
    /// The `metadata.name`, or else the `metadata.generateName`.
    pub name: String,
    /// The `metadata.namespace`.
    pub namespace: String,
    /// The first line of the document that contains the object.
    pub line: usize,
    /// Set if the object was not validated.
    pub skip_reason: Option<SkipReason>,
}

/// Why a file or an object was not validated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum SkipReason {
    /// A `.gitignore` excludes the file or directory.
    Gitignore,
    /// An [`Exclusion`](crate::Exclusion) matches the file.
    Excluded,
    /// No document of the file resembles a manifest or an options file.
    NotManifest,
    /// The file is a template, the values or the metadata of a Helm chart.
    HelmChart,
    /// The text is not YAML until a template engine has rendered it.
    Template,
    /// A kustomization, or other configuration that only Kustomize reads.
    Kustomization,
    /// A kustomization lists the file as a patch, or the object has a `$patch` directive.
    Patch,
    /// SOPS has encrypted the kind.
    Encrypted,
    /// The kind has no schema.
    UnknownKind,
    /// The kind is in [`ValidatorOptions::skip_kinds`](crate::ValidatorOptions::skip_kinds).
    SkippedKind,
}

impl SkipReason {
    /// Returns the stable identifier, such as `not-manifest`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Gitignore => "gitignore",
            Self::Excluded => "excluded",
            Self::NotManifest => "not-manifest",
            Self::HelmChart => "helm-chart",
            Self::Template => "template",
            Self::Kustomization => "kustomization",
            Self::Patch => "patch",
            Self::Encrypted => "encrypted",
            Self::UnknownKind => "unknown-kind",
            Self::SkippedKind => "skip-kind",
        }
    }
}
