//! The report as workflow commands of GitHub Actions, which annotate a pull request.

use anyhow::Result;
use kubesmith_validator::{Diagnostic, FileReport, Position, Severity};

use super::text::list_skipped;
use super::{ReportOptions, ReportWriter, Summary, format_message, get_repository_path};
use crate::output::{escape_line, print};

pub struct GithubWriter(pub ReportOptions);

impl ReportWriter for GithubWriter {
    fn write_file(&mut self, report: &FileReport) -> Result<()> {
        let diagnostics = self.0.list_diagnostics(report);
        let mut text = String::from_iter(diagnostics.map(|it| format_command(report, it)));
        if self.0.is_verbose {
            // The runner accepts its legacy command syntax anywhere in a line.
            text.extend(list_skipped(report).map(|line| line.replace("##[", "##\\[") + "\n"));
        }
        print(&text)
    }

    fn write_footer(&mut self, summary: &Summary) -> Result<()> {
        print(&summary.format_lines())
    }
}

fn format_command(report: &FileReport, diagnostic: &Diagnostic) -> String {
    let command = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::NotChecked => "notice",
    };
    let file = escape_property(&escape_line(&get_repository_path(&report.file)));
    let (Position { line, column }, code) = (diagnostic.position, diagnostic.code.as_str());
    let message = escape_data(&format_message(report, diagnostic));
    format!("::{command} file={file},line={line},col={column},title=kubesmith {code}::{message}\n")
}

fn escape_data(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}
