//! The report as a SARIF 2.1.0 log.

use std::collections::BTreeSet;

use anyhow::Result;
use kubesmith_validator::{Diagnostic, DiagnosticCode, Error, FileReport, Severity};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::json::ItemBuffer;
use super::text::list_skipped;
use super::{ReportOptions, ReportWriter, Summary, format_message, get_repository_path};
use crate::output::{escape_line, print};

const SCHEMA_URL: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// The bytes that are percent-encoded in the path of a URI.
const ENCODED_BYTES: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub struct SarifWriter {
    options: ReportOptions,
    results: ItemBuffer,
    codes: BTreeSet<DiagnosticCode>,
    notifications: Vec<Value>,
}

impl SarifWriter {
    pub fn new(options: ReportOptions) -> Self {
        let (results, codes, notifications) = Default::default();
        Self { options, results, codes, notifications }
    }

    fn add_notification(&mut self, level: &str, text: &str) {
        self.notifications.push(json!({ "level": level, "message": { "text": text } }));
    }
}

impl ReportWriter for SarifWriter {
    fn write_header(&mut self) -> Result<()> {
        print(&format!(
            r#"{{"$schema": "{SCHEMA_URL}", "version": "2.1.0", "runs": [{{"results": ["#
        ))
    }

    fn write_file(&mut self, report: &FileReport) -> Result<()> {
        for diagnostic in self.options.list_diagnostics(report) {
            self.codes.insert(diagnostic.code);
            self.results.push(&create_result(report, diagnostic));
        }
        if self.options.is_verbose {
            list_skipped(report).for_each(|line| self.add_notification("note", &line));
        }
        self.results.flush()
    }

    fn write_read_error(&mut self, error: &Error) -> Result<()> {
        self.add_notification("error", &error.to_string());
        Ok(())
    }

    fn write_footer(&mut self, summary: &Summary) -> Result<()> {
        self.add_notification("note", summary.format_lines().trim_end());
        let rules = Vec::from_iter(self.codes.iter().map(|code| {
            json!({ "id": code.as_str(), "shortDescription": { "text": code.get_description() } })
        }));
        let driver =
            json!({ "name": "kubesmith", "version": env!("CARGO_PKG_VERSION"), "rules": rules });
        let invocation = json!({
            "executionSuccessful": summary.unreadable_count == 0,
            "toolExecutionNotifications": self.notifications,
        });
        let members = format!(
            r#""columnKind": "unicodeCodePoints", "tool": {{"driver": {driver}}}, "invocations": [{invocation}]"#
        );
        print(&format!("\n], {}}}]}}\n", escape_line(&members)))
    }
}

fn create_result(report: &FileReport, diagnostic: &Diagnostic) -> Value {
    let level = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::NotChecked => "note",
    };
    let path = get_repository_path(&report.file);
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    let uri = format!("{scheme}{}", utf8_percent_encode(&path, ENCODED_BYTES));
    let region =
        json!({ "startLine": diagnostic.position.line, "startColumn": diagnostic.position.column });
    json!({
        "ruleId": diagnostic.code.as_str(),
        "level": level,
        "message": { "text": format_message(report, diagnostic) },
        "locations": [{ "physicalLocation": { "artifactLocation": { "uri": uri }, "region": region } }],
    })
}
