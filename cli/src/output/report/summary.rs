//! The totals of a validation run.

use std::collections::BTreeMap;

use kubesmith_validator::{FileReport, Severity, SkipReason};

use crate::output::format_count;

pub type SkipCounts = BTreeMap<SkipReason, usize>;

#[derive(Default)]
pub struct Summary {
    /// Without skipped files.
    pub file_count: usize,
    /// With skipped objects.
    pub object_count: usize,
    pub error_count: usize,
    pub warning_count: usize,
    pub not_checked_count: usize,
    pub unreadable_count: usize,
    pub skipped_files: SkipCounts,
    pub skipped_objects: SkipCounts,
    /// Whether the run ends with exit status 0.
    pub is_valid: bool,
}

impl Summary {
    pub fn add_file(&mut self, report: &FileReport) {
        match report.skip_reason {
            Some(reason) => *self.skipped_files.entry(reason).or_default() += 1,
            None => self.file_count += 1,
        }
        self.object_count += report.objects.len();
        for reason in report.objects.iter().filter_map(|object| object.skip_reason) {
            *self.skipped_objects.entry(reason).or_default() += 1;
        }
        for diagnostic in &report.diagnostics {
            *match diagnostic.severity {
                Severity::Error => &mut self.error_count,
                Severity::Warning => &mut self.warning_count,
                Severity::NotChecked => &mut self.not_checked_count,
            } += 1;
        }
    }

    pub fn count_skipped_objects(&self) -> usize {
        self.skipped_objects.values().sum()
    }

    pub fn count_checked_objects(&self) -> usize {
        self.object_count - self.count_skipped_objects()
    }

    /// Formats a line each for skipped files and skipped objects, if any, then the totals.
    pub fn format_lines(&self) -> String {
        let mut totals = vec![
            format_count(self.error_count, "error"),
            format_count(self.warning_count, "warning"),
        ];
        let optional_totals = [
            (
                self.not_checked_count,
                format!("{} not checked", format_count(self.not_checked_count, "rule")),
            ),
            (self.count_skipped_objects(), format!("{} skipped", self.count_skipped_objects())),
            (self.unreadable_count, format_count(self.unreadable_count, "unreadable input")),
        ];
        totals.extend(
            optional_totals.into_iter().filter(|(count, _)| *count > 0).map(|(_, text)| text),
        );
        format!(
            "{}{}{} in {}: {}\n",
            format_skip_counts(&self.skipped_files, "file"),
            format_skip_counts(&self.skipped_objects, "object"),
            format_count(self.object_count, "object"),
            format_count(self.file_count, "file"),
            totals.join(", ")
        )
    }
}

fn format_skip_counts(counts: &SkipCounts, noun: &str) -> String {
    let parts =
        Vec::from_iter(counts.iter().map(|(reason, count)| format!("{count} {}", reason.as_str())));
    match counts.values().sum() {
        0 => String::new(),
        total => format!("skipped {}: {}\n", format_count(total, noun), parts.join(", ")),
    }
}
