//! A problem in an input, with its location.

use std::ops::Range;

use kubesmith_runtime::options::find_closest_match;
use kubesmith_runtime::yaml::Position;
use kubesmith_runtime::{Path, PathSegment, Problem, ProblemKind};

pub use kubesmith_runtime::Severity;

macro_rules! define_codes {
    ($($variant:ident = $id:literal, $description:literal;)*) => {
        /// The category of a [`Diagnostic`].
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum DiagnosticCode {
            $(#[doc = $description] $variant,)*
        }

        impl DiagnosticCode {
            /// Returns the stable identifier, such as `unknown-field`.
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $id,)* }
            }

            /// Returns a description of one sentence.
            pub fn get_description(self) -> &'static str {
                match self { $(Self::$variant => $description,)* }
            }
        }
    };
}

define_codes! {
    Syntax = "syntax", "The text is not valid YAML or JSON.";
    NotManifest = "not-manifest", "The document is neither a manifest nor an options file.";
    UnknownKind = "unknown-kind", "No usable schema matches the kind and API version.";
    UnknownField = "unknown-field", "The schema has no such field.";
    MissingField = "missing-field", "A required field is not set.";
    DuplicateKey = "duplicate-key", "A key of a map or of a keyed list occurs twice.";
    InvalidValue = "invalid-value", "A value does not match its schema.";
    NotInRelease = "not-in-release", "The release does not support the kind, field or value.";
    ServerRule = "server-rule", "A validation rule of the API server fails.";
    UnevaluatedRule = "unevaluated-rule", "A rule cannot be evaluated offline.";
    Unrendered = "unrendered", "The result depends on a later substitution or on Kustomize.";
}

/// One problem in a file. No member contains the value of a Secret.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the input is invalid.
    pub severity: Severity,
    /// The category.
    pub code: DiagnosticCode,
    /// The path in the object, with the keys as the input has them.
    pub path: Path,
    /// What is wrong.
    pub message: String,
    /// How to correct it, or an empty string.
    pub help: String,
    /// The position of the last key or item of `path` that the file contains.
    pub position: Position,
    /// The index of the object in [`FileReport::objects`](crate::FileReport::objects).
    pub object_index: Option<usize>,
    /// The file that the document's `# Source:` comment names, as `helm template` writes it.
    pub template: Option<String>,
    /// The line at `position`, unless it is very long or may contain the value of a Secret.
    pub source_line: Option<SourceLine>,
    pub(crate) value_state: ValueState,
}

/// What the object has at the path of a diagnostic.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum ValueState {
    /// Nothing, null, an empty string or an empty map.
    Unset,
    /// A string that is evidently meant to be replaced, such as `FROM_OVERLAY`.
    Placeholder,
    Collection,
    Scalar,
}

/// A line of an input.
#[derive(Debug, Clone)]
pub struct SourceLine {
    /// The line, without its terminator.
    pub text: String,
    /// The byte range in `text` of the offending key or value.
    pub span: Range<usize>,
}

impl Diagnostic {
    pub(crate) fn error(path: Path, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code: DiagnosticCode::InvalidValue,
            path,
            message: message.into(),
            help: help.into(),
            position: Position::START,
            object_index: None,
            template: None,
            source_line: None,
            value_state: ValueState::Scalar,
        }
    }

    pub(crate) fn with_code(self, code: DiagnosticCode) -> Self {
        Self { code, ..self }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Returns the message together with the path, such as ``unknown field `spec.replica` ``.
    pub fn format_title(&self) -> String {
        let Self { message, path, .. } = self;
        match self.code {
            _ if path.0.is_empty() => message.clone(),
            DiagnosticCode::UnknownField => format!("{message} `{path}`"),
            _ => format!("`{path}`: {message}"),
        }
    }
}

impl From<Problem> for Diagnostic {
    fn from(problem: Problem) -> Self {
        let severity = problem.get_severity();
        let help = if problem.help.is_empty() { suggest_fix(&problem) } else { problem.help };
        let diagnostic = Diagnostic::error(problem.path, problem.kind.to_string(), help);
        Self { severity, code: get_code(&problem.kind), ..diagnostic }
    }
}

fn get_code(kind: &ProblemKind) -> DiagnosticCode {
    match kind {
        ProblemKind::UnknownField(_) => DiagnosticCode::UnknownField,
        ProblemKind::Missing | ProblemKind::MissingKey => DiagnosticCode::MissingField,
        ProblemKind::DuplicateKey(_) => DiagnosticCode::DuplicateKey,
        ProblemKind::NotInRelease(_) => DiagnosticCode::NotInRelease,
        ProblemKind::ServerRule(_) => DiagnosticCode::ServerRule,
        ProblemKind::NotChecked(_) => DiagnosticCode::UnevaluatedRule,
        _ => DiagnosticCode::InvalidValue,
    }
}

/// Returns the help for a problem that has none of its own.
fn suggest_fix(problem: &Problem) -> String {
    let suggest = |closest: &str| format!("did you mean `{closest}`?");
    match (&problem.kind, problem.path.0.last()) {
        (ProblemKind::UnknownField(shape), Some(PathSegment::Key(key))) => {
            find_closest_match(key, shape.fields.iter().map(|field| field.name))
                .map_or_else(|| "remove it, or see `kubesmith explain`".to_owned(), suggest)
        }
        (ProblemKind::UnknownValue(value, variants), _) => {
            let values = || variants.iter().map(|variant| variant.value);
            let list_values = || {
                let quoted = Vec::from_iter(values().map(|value| format!("`{value}`")));
                format!("choose from {}", quoted.join(", "))
            };
            find_closest_match(value, values()).map_or_else(list_values, suggest)
        }
        (ProblemKind::Missing | ProblemKind::MissingKey, _) => "add it".to_owned(),
        (ProblemKind::DuplicateKey(_), _) => "remove one of the two".to_owned(),
        (ProblemKind::NotInRelease(_), _) => "remove it, or select another release".to_owned(),
        _ => String::new(),
    }
}
