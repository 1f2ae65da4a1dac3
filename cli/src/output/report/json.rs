//! The report as one JSON object: `findings`, `skipped`, `valid` and `summary`.

use anyhow::Result;
use kubesmith_validator::{Diagnostic, FileReport, ObjectReport};
use serde_json::{Value, json};

use super::summary::SkipCounts;
use super::{ReportWriter, Summary, get_severity_name};
use crate::output::{escape_line, print};

/// The text of a JSON array's items, one per line.
#[derive(Default)]
pub(super) struct ItemBuffer {
    text: String,
    has_items: bool,
}

impl ItemBuffer {
    pub fn push(&mut self, item: &Value) {
        self.text += if self.has_items { ",\n  " } else { "\n  " };
        self.text += &escape_line(&item.to_string());
        self.has_items = true;
    }

    /// Prints the items that were pushed since the last call.
    pub fn flush(&mut self) -> Result<()> {
        print(&std::mem::take(&mut self.text))
    }
}

#[derive(Default)]
pub struct JsonWriter {
    findings: ItemBuffer,
    skipped: ItemBuffer,
}

impl ReportWriter for JsonWriter {
    fn write_header(&mut self) -> Result<()> {
        print("{\"findings\": [")
    }

    fn write_file(&mut self, report: &FileReport) -> Result<()> {
        for diagnostic in &report.diagnostics {
            self.findings.push(&create_finding(report, diagnostic));
        }
        if let Some(reason) = report.skip_reason {
            self.skipped.push(&json!({ "file": report.file, "reason": reason.as_str() }));
        }
        for object in &report.objects {
            let Some(reason) = object.skip_reason else { continue };
            let item =
                json!({ "file": report.file, "line": object.line, "reason": reason.as_str() });
            self.skipped.push(&add_identity(item, object));
        }
        self.findings.flush()
    }

    fn write_footer(&mut self, summary: &Summary) -> Result<()> {
        print("\n], \"skipped\": [")?;
        self.skipped.flush()?;
        let convert_counts = |counts: &SkipCounts| {
            Value::from_iter(counts.iter().map(|(reason, count)| (reason.as_str(), *count)))
        };
        let totals = json!({
            "files": summary.file_count,
            "objects": summary.object_count,
            "checked": summary.count_checked_objects(),
            "skipped": summary.count_skipped_objects(),
            "skipped_files": convert_counts(&summary.skipped_files),
            "skipped_objects": convert_counts(&summary.skipped_objects),
            "unreadable": summary.unreadable_count,
            "errors": summary.error_count,
            "warnings": summary.warning_count,
            "not_checked": summary.not_checked_count,
        });
        print(&format!("\n], \"valid\": {}, \"summary\": {totals}}}\n", summary.is_valid))
    }
}

fn create_finding(report: &FileReport, diagnostic: &Diagnostic) -> Value {
    let finding = json!({
        "severity": get_severity_name(diagnostic.severity),
        "code": diagnostic.code.as_str(),
        "file": report.file,
        "line": diagnostic.position.line,
        "column": diagnostic.position.column,
        "source": diagnostic.template,
        "path": diagnostic.path.to_string(),
        "message": diagnostic.message,
        "help": diagnostic.help,
    });
    add_identity(finding, report.get_object(diagnostic).unwrap_or(&ObjectReport::default()))
}

/// Adds the keys that identify `object` to `item`. An unset one is null.
fn add_identity(mut item: Value, object: &ObjectReport) -> Value {
    let ObjectReport { api_version, kind, name, namespace, .. } = object;
    let members =
        [("api_version", api_version), ("kind", kind), ("name", name), ("namespace", namespace)];
    for (key, text) in members {
        item[key] = Some(text.as_str()).filter(|text| !text.is_empty()).into();
    }
    item
}
