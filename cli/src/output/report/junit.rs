//! The report as JUnit XML: a test suite per file, and a test case per object.

use anyhow::Result;
use kubesmith_validator::{Diagnostic, Error, FileReport, Position, Severity, SkipReason};

use super::{
    ReportOptions, ReportWriter, Summary, format_message, format_object, get_repository_path,
    get_severity_name,
};
use crate::output::{escape_line, print};

pub struct JunitWriter(pub ReportOptions);

#[derive(Default)]
struct TestCase {
    name: String,
    skip_reason: Option<SkipReason>,
    /// The title of the first diagnostic that fails the run.
    failure: Option<String>,
    /// The text of all diagnostics.
    output: String,
}

impl ReportWriter for JunitWriter {
    fn write_header(&mut self) -> Result<()> {
        print("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"kubesmith\">\n")
    }

    fn write_file(&mut self, report: &FileReport) -> Result<()> {
        let mut cases = Vec::from_iter(report.objects.iter().map(|object| TestCase {
            name: format_object(object),
            skip_reason: object.skip_reason,
            ..TestCase::default()
        }));
        let mut file_case = TestCase {
            name: "file".to_owned(),
            skip_reason: report.skip_reason,
            ..TestCase::default()
        };
        for diagnostic in self.0.list_diagnostics(report) {
            let case = diagnostic.object_index.map_or(&mut file_case, |index| &mut cases[index]);
            case.add_diagnostic(report, diagnostic, self.0);
        }
        if cases.is_empty() || !file_case.output.is_empty() {
            cases.push(file_case);
        }
        print(&format_suite(&report.file, &cases))
    }

    fn write_read_error(&mut self, error: &Error) -> Result<()> {
        let failure = Some(error.message.clone());
        let case = TestCase { name: "file".to_owned(), failure, ..TestCase::default() };
        print(&format_suite(error.file.as_deref().unwrap_or_default(), &[case]))
    }

    fn write_footer(&mut self, _summary: &Summary) -> Result<()> {
        print("</testsuites>\n")
    }
}

impl TestCase {
    fn add_diagnostic(
        &mut self,
        report: &FileReport,
        diagnostic: &Diagnostic,
        options: ReportOptions,
    ) {
        let (severity, Position { line, column }) = (diagnostic.severity, diagnostic.position);
        if severity == Severity::Error || severity == Severity::Warning && options.is_strict {
            self.failure.get_or_insert_with(|| diagnostic.format_title());
        }
        let (file, message) = (escape_line(&report.file), format_message(report, diagnostic));
        self.output +=
            &format!("{file}:{line}:{column}: {}: {message}\n", get_severity_name(severity));
    }

    fn format_body(&self) -> String {
        let output = quick_xml::escape::escape(self.output.as_str());
        match (&self.failure, self.skip_reason) {
            (Some(title), _) => {
                format!("<failure message=\"{}\">{output}</failure>", escape_attribute(title))
            }
            (None, Some(reason)) => format!("<skipped message=\"{}\"/>", reason.as_str()),
            (None, None) if output.is_empty() => String::new(),
            (None, None) => format!("<system-out>{output}</system-out>"),
        }
    }
}

fn format_suite(file: &str, cases: &[TestCase]) -> String {
    let file = escape_attribute(&get_repository_path(file));
    let failure_count = cases.iter().filter(|case| case.failure.is_some()).count();
    let skipped_count = cases.iter().filter(|case| case.skip_reason.is_some()).count();
    let elements = String::from_iter(cases.iter().map(|case| {
        let (name, body) = (escape_attribute(&case.name), case.format_body());
        format!("    <testcase name=\"{name}\" classname=\"{file}\">{body}</testcase>\n")
    }));
    format!(
        "  <testsuite name=\"{file}\" tests=\"{}\" failures=\"{failure_count}\" errors=\"0\" skipped=\"{skipped_count}\">\n{elements}  </testsuite>\n",
        cases.len()
    )
}

fn escape_attribute(text: &str) -> String {
    quick_xml::escape::escape(escape_line(text)).into_owned()
}
