//! The formats of a validation report. Each is written file by file.

mod github;
mod json;
mod junit;
mod sarif;
mod summary;
pub mod text;

use anyhow::Result;
use kubesmith_validator::{Diagnostic, DiagnosticCode, Error, FileReport, ObjectReport, Severity};

use crate::arguments::ReportFormat;

pub use summary::Summary;

/// Prints one report to standard output.
pub trait ReportWriter {
    fn write_header(&mut self) -> Result<()> {
        Ok(())
    }

    fn write_file(&mut self, report: &FileReport) -> Result<()>;

    /// Records a file that could not be read. Standard error has the message in every format.
    fn write_read_error(&mut self, _error: &Error) -> Result<()> {
        Ok(())
    }

    fn write_footer(&mut self, summary: &Summary) -> Result<()>;
}

/// The flags that affect a report.
#[derive(Clone, Copy)]
pub struct ReportOptions {
    pub is_verbose: bool,
    pub is_strict: bool,
}

impl ReportOptions {
    /// A repository may have hundreds of variables, so listing them needs `--verbose`.
    fn list_diagnostics(self, report: &FileReport) -> impl Iterator<Item = &Diagnostic> {
        let diagnostics = report.diagnostics.iter();
        diagnostics.filter(move |it| self.is_verbose || it.code != DiagnosticCode::Unrendered)
    }
}

pub fn create_writer(format: ReportFormat, options: ReportOptions) -> Box<dyn ReportWriter> {
    match format {
        ReportFormat::Text => Box::new(text::TextWriter(options)),
        ReportFormat::Json => Box::<json::JsonWriter>::default(),
        ReportFormat::Sarif => Box::new(sarif::SarifWriter::new(options)),
        ReportFormat::Junit => Box::new(junit::JunitWriter(options)),
        ReportFormat::Github => Box::new(github::GithubWriter(options)),
    }
}

fn get_severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::NotChecked => "not checked",
    }
}

/// Formats an object as ``Deployment `namespace/name` ``, without the parts that it lacks.
fn format_object(object: &ObjectReport) -> String {
    let kind = if object.kind.is_empty() { "document" } else { &object.kind };
    match (object.namespace.as_str(), object.name.as_str()) {
        (_, "") => kind.to_owned(),
        ("", name) => format!("{kind} `{name}`"),
        (namespace, name) => format!("{kind} `{namespace}/{name}`"),
    }
}

/// Returns the labeled lines that follow the title of `diagnostic`.
fn list_notes(report: &FileReport, diagnostic: &Diagnostic) -> Vec<(&'static str, String)> {
    let object = report.get_object(diagnostic).filter(|object| !object.kind.is_empty());
    let notes = [
        object.map(|object| ("note", format!("in {}", format_object(object)))),
        diagnostic.template.as_ref().map(|template| ("note", format!("rendered from {template}"))),
        (!diagnostic.help.is_empty()).then(|| ("help", diagnostic.help.clone())),
    ];
    notes.into_iter().flatten().collect()
}

/// Formats the title and the notes of `diagnostic` as escaped lines.
fn format_message(report: &FileReport, diagnostic: &Diagnostic) -> String {
    let notes =
        list_notes(report, diagnostic).into_iter().map(|(label, note)| format!("{label}: {note}"));
    let lines = std::iter::once(diagnostic.format_title()).chain(notes);
    Vec::from_iter(lines.map(|line| super::escape_line(&line).into_owned())).join("\n")
}

/// Returns `file` as CI services expect it: relative to the current directory if it is below that.
fn get_repository_path(file: &str) -> String {
    let path = std::path::Path::new(file);
    let relative_path = std::env::current_dir().ok().and_then(|it| path.strip_prefix(it).ok());
    let path = relative_path.or(path.strip_prefix(".").ok()).unwrap_or(path);
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
