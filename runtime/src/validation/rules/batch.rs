//! Rules of Jobs and CronJobs.

use super::support::SmallSet;
use super::{metadata, pod, selectors};
use crate::validation::node::Node;

/// The labels that the server adds to the pods of a Job: its name, and its UID.
const NAME_LABELS: [&str; 2] = ["job-name", "batch.kubernetes.io/job-name"];
const UID_LABELS: [&str; 2] = ["controller-uid", "batch.kubernetes.io/controller-uid"];

/// The server truncates `generateName` to this length, and appends five characters.
const MAX_NAME_PREFIX_LENGTH: usize = 58;

pub(super) fn validate_job(job: Node<'_>) {
    let (spec, name) = (job.get("spec"), job.get("metadata").get("name"));
    let (selector, labels) =
        (spec.get("selector"), spec.get("template").get("metadata").get("labels"));
    metadata::warn_of_pod_name(job);
    validate_job_spec(spec, true);
    selectors::validate_selector(selector);
    if spec.is_true("manualSelector") {
        selector.require_when("`manualSelector` is true");
        selectors::validate_template_labels(selector, labels);
    } else {
        name.ensure(
            name.as_text().len() <= 63,
            "must have at most 63 characters, because it becomes a label value",
        );
        validate_generated_selector(selector, labels, name);
    }
    let completions = spec.get("completions").as_i64().filter(|count| *count > 0);
    if let Some(count) =
        completions.filter(|_| spec.get_text("completionMode") == "Indexed" && spec.is_since(22))
    {
        let index_length = (count - 1).checked_ilog10().unwrap_or(0) as usize + 1;
        name.ensure(
            !name.as_text().contains('.') && get_name_length(job) + index_length < 63,
            "must form a DNS label with `-` and each completion index",
        );
    }
}

fn get_name_length(object: Node<'_>) -> usize {
    let metadata = object.get("metadata");
    match metadata.get_text("name").len() {
        0 => metadata.get_text("generateName").len().min(MAX_NAME_PREFIX_LENGTH) + 5,
        length => length,
    }
}

/// Without `manualSelector`, the selector can use only the labels that the server adds.
fn validate_generated_selector(selector: Node<'_>, labels: Node<'_>, name: Node<'_>) {
    let is_generated = |key: &str| NAME_LABELS.contains(&key) || UID_LABELS.contains(&key);
    let mut is_valid = selector.get("matchExpressions").items().all(|requirement| {
        is_generated(requirement.get_text("key"))
            || selectors::matches_requirement(requirement, None)
    });
    selector.get("matchLabels").for_each_entry(|key, _| is_valid &= is_generated(key));
    if !is_valid {
        selector.report_error(
            "can select only generated labels",
            "remove it, or set `manualSelector: true`",
        );
    }
    // The label with the prefix was added in 1.27.
    for key in &NAME_LABELS[..if name.is_since(27) { 2 } else { 1 }] {
        labels.with_field(key, |label| {
            label.ensure(label.as_text() == name.as_text(), "must be the Job's name")
        });
    }
}

pub(super) fn validate_cron_job(cron_job: Node<'_>) {
    let spec = cron_job.get("spec");
    metadata::warn_of_pod_name(cron_job);
    cron_job.get("metadata").get("name").ensure(
        get_name_length(cron_job) <= 52,
        "must have at most 52 characters, because the name of each Job has 11 more",
    );
    let schedule = spec.get("schedule");
    if schedule.as_text().contains("TZ") && (spec.is_since(29) || spec.has("timeZone")) {
        schedule.report_error("must not contain `TZ` or `CRON_TZ`", "use `timeZone`");
    }
    let job_spec = spec.get("jobTemplate").get("spec");
    validate_job_spec(job_spec, false);
    job_spec.get("selector").forbid_when("the spec is a job template");
    job_spec
        .get("manualSelector")
        .ensure(!job_spec.is_true("manualSelector"), "must not be true in a job template");
}

/// `is_job` is false in a job template, which does not get the defaults of a Job.
fn validate_job_spec(spec: Node<'_>, is_job: bool) {
    spec.with_field("template", |template| {
        pod::validate_template(template, None);
        let policy = template.get("spec").get("restartPolicy");
        match policy.as_text() {
            "Always" => policy.report_error(
                "must be `OnFailure` or `Never` in a Job",
                if policy.is_set() { "" } else { "set it, because it defaults to `Always`" },
            ),
            "OnFailure" => policy.ensure(
                !spec.has("podFailurePolicy"),
                "must be `Never` when `podFailurePolicy` is set",
            ),
            _ => {}
        }
    });
    if spec.has("maxFailedIndexes") {
        spec.get("backoffLimitPerIndex").require_when("`maxFailedIndexes` is set");
    }
    if spec.get_text("completionMode") == "Indexed" {
        if !is_job || spec.has("parallelism") {
            spec.get("completions").require_when("`completionMode` is `Indexed`");
        }
        validate_indexed_job(spec);
    } else {
        for name in ["backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"] {
            spec.get(name).forbid_when("`completionMode` is not `Indexed`");
        }
    }
    spec.with_field("podFailurePolicy", |policy| validate_failure_policy(policy, spec));
}

fn validate_indexed_job(spec: Node<'_>) {
    let completions = spec.get("completions").as_i64().unwrap_or(0);
    let (parallelism, max_failed) = (spec.get("parallelism"), spec.get("maxFailedIndexes"));
    let is_large = completions > 100_000 && spec.has("backoffLimitPerIndex");
    let limit = if is_large { 10_000 } else { 100_000 };
    parallelism.ensure(
        parallelism.as_i64() <= Some(limit),
        format_args!("must be at most {limit} in this Indexed Job"),
    );
    let max_failed_limit = if is_large { limit } else { completions };
    max_failed.ensure(
        max_failed.as_i64() <= Some(max_failed_limit),
        format_args!("must be at most {max_failed_limit} for these `completions`"),
    );
    if is_large {
        max_failed.require_when("`completions` is more than 100000");
    }
    for rule in spec.get("successPolicy").get("rules").items() {
        let (indexes, count) = (rule.get("succeededIndexes"), rule.get("succeededCount"));
        let index_count = match indexes.as_str() {
            Some(text) => count_indexes(text, completions),
            None => Some(completions),
        };
        indexes.ensure(
            index_count.is_some(),
            "must be increasing indexes and ranges below `completions`, such as `0,2-4`",
        );
        count.ensure(
            index_count.is_none() || count.as_i64() <= index_count,
            "must be at most the number of indexes",
        );
    }
}

/// The number of indexes in a list such as `0,2-4`, if they increase and are below `limit`.
fn count_indexes(text: &str, limit: i64) -> Option<i64> {
    let (mut count, mut previous) = (0, -1);
    for interval in text.split(',').filter(|_| !text.is_empty()) {
        let (first, last) = interval.split_once('-').unzip();
        let first: i64 = first.unwrap_or(interval).parse().ok()?;
        let last =
            last.map_or(Some(first), |last| last.parse().ok().filter(|last| *last > first))?;
        if first <= previous || last >= limit {
            return None;
        }
        (count, previous) = (count + (last - first) + 1, last);
    }
    Some(count)
}

fn validate_failure_policy(policy: Node<'_>, spec: Node<'_>) {
    let replacement = spec.get("podReplacementPolicy");
    replacement.ensure(
        !replacement.is_set() || replacement.as_text() == "Failed",
        "must be `Failed` when `podFailurePolicy` is set",
    );
    let containers = super::support::list_containers(spec.get("template").get("spec"));
    let container_names =
        SmallSet::from_iter(containers.map(|container| container.get_text("name")));
    for rule in policy.get("rules").items() {
        let (action, exit_codes) = (rule.get("action"), rule.get("onExitCodes"));
        action.ensure(
            action.as_text() != "FailIndex" || spec.has("backoffLimitPerIndex"),
            "can be `FailIndex` only with `backoffLimitPerIndex`",
        );
        exit_codes.with_field("containerName", |name| {
            name.ensure(
                container_names.contains(name.as_text()),
                "must be the name of a container",
            );
        });
        let values = exit_codes.get("values");
        values.ensure(values.items().is_sorted_by_key(Node::as_i64), "must be in increasing order");
        for value in values.items().filter(|_| exit_codes.get_text("operator") == "In") {
            value.ensure(value.as_i64() != Some(0), "must not be 0 when `operator` is `In`");
        }
    }
}
