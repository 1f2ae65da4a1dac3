//! The report for a terminal, in the layout of rustc's diagnostics.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anyhow::Result;
use kubesmith_validator::{Diagnostic, FileReport, Severity, SourceLine};

use super::{ReportOptions, ReportWriter, Summary, format_object, get_severity_name, list_notes};
use crate::output::{escape_line, print, print_styled};

pub(super) struct TextWriter(pub ReportOptions);

impl ReportWriter for TextWriter {
    fn write_file(&mut self, report: &FileReport) -> Result<()> {
        let diagnostics = self.0.list_diagnostics(report);
        let mut text = String::from_iter(diagnostics.map(|it| format_diagnostic(report, it)));
        if self.0.is_verbose {
            text.extend(list_skipped(report).map(|line| line + "\n"));
        }
        if text.is_empty() { Ok(()) } else { print_styled(&text) }
    }

    fn write_footer(&mut self, summary: &Summary) -> Result<()> {
        print(&summary.format_lines())
    }
}

/// Returns one escaped line for the skipped file, or for each of its skipped objects.
pub(super) fn list_skipped(report: &FileReport) -> impl Iterator<Item = String> {
    let file = &report.file;
    let objects = report.objects.iter().filter_map(move |object| {
        let reason = object.skip_reason?.as_str();
        Some(format!("skipped {} in {file}:{} ({reason})", format_object(object), object.line))
    });
    let whole_file =
        report.skip_reason.map(|reason| format!("skipped {file} ({})", reason.as_str()));
    whole_file.into_iter().chain(objects).map(|line| escape_line(&line).into_owned())
}

/// Formats `diagnostic` with colors, followed by an empty line.
pub fn format_diagnostic(report: &FileReport, diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::NotChecked => Level::INFO.with_name(get_severity_name(diagnostic.severity)),
    };
    let title = escape_line(&diagnostic.format_title()).into_owned();
    let group = Group::with_title(level.primary_title(title));
    let (file, position) = (escape_line(&report.file), diagnostic.position);
    let group = match &diagnostic.source_line {
        Some(line) => {
            let SourceLine { text, span } = escape_source_line(line);
            let snippet = Snippet::source(text).path(file).line_start(position.line);
            group.element(snippet.annotation(AnnotationKind::Primary.span(span)))
        }
        None => group.element(Origin::path(file).line(position.line).char_column(position.column)),
    };
    let notes = list_notes(report, diagnostic)
        .into_iter()
        .map(|(label, note)| Level::NOTE.with_name(label).message(escape_line(&note).into_owned()));
    Renderer::styled().render(&[group.elements(notes)]) + "\n\n"
}

fn escape_source_line(SourceLine { text, span }: &SourceLine) -> SourceLine {
    let get_escaped_offset = |offset: usize| escape_line(&text[..offset]).len();
    let span = get_escaped_offset(span.start)..get_escaped_offset(span.end);
    SourceLine { text: escape_line(text).into_owned(), span }
}
