//! Combines the problems from the schema with those from the server's rules.

use std::collections::HashSet;

use crate::path::PathSegment;
use crate::problem::{Problem, ProblemKind};

/// Whether `paths` has `path` or one of its ancestors.
fn is_covered(paths: &HashSet<Vec<PathSegment>>, path: &[PathSegment]) -> bool {
    (1..=path.len()).any(|length| paths.contains(&path[..length]))
}

/// Turns the `problems` at or under the paths of `unvalidated` into warnings, unless they would
/// stop the server from decoding the object.
pub(in crate::validation) fn downgrade_problems(
    problems: &mut [Problem],
    unvalidated: Vec<Problem>,
) {
    let paths = HashSet::from_iter(unvalidated.into_iter().map(|marker| marker.path.0));
    for problem in problems {
        let is_from_validation = matches!(
            problem.kind,
            ProblemKind::Missing | ProblemKind::UnknownValue(..) | ProblemKind::ServerRule(_)
        );
        problem.is_accepted_by_server |= is_from_validation && is_covered(&paths, &problem.path.0);
    }
}

/// Keeps one report of each mistake. A value that violates the schema is not also reported by a
/// rule, and a rule's error replaces the schema's warning about the same value.
pub(in crate::validation) fn remove_redundant_problems(problems: &mut Vec<Problem>) {
    let is_rule = |problem: &Problem| matches!(problem.kind, ProblemKind::ServerRule(_));
    let (mut schema_errors, mut rule_errors) = (HashSet::new(), HashSet::new());
    for problem in problems.iter().filter(|problem| !problem.is_accepted_by_server) {
        let path = &problem.path.0;
        if is_rule(problem) {
            rule_errors.insert(path.clone());
            // A duplicate key is reported at the item, and the rule's error at the item's field.
            if let [item @ .., PathSegment::Key(_)] = path.as_slice() {
                rule_errors
                    .extend(matches!(item, [.., PathSegment::Index(_)]).then(|| item.to_vec()));
            }
        } else if !matches!(problem.kind, ProblemKind::NotChecked(_)) {
            schema_errors.insert(path.clone());
        }
    }
    let mut missing_paths = HashSet::new();
    let missing_message = ProblemKind::Missing.to_string();
    problems.retain(|problem| {
        let path = &problem.path.0;
        let is_redundant = match problem.kind {
            ProblemKind::ServerRule(_) => is_covered(&schema_errors, path),
            _ => problem.is_accepted_by_server && rule_errors.contains(path),
        };
        let is_missing = match &problem.kind {
            ProblemKind::ServerRule(message) => *message == missing_message,
            kind => matches!(kind, ProblemKind::Missing),
        };
        !is_redundant && (!is_missing || missing_paths.insert(path.clone()))
    });
}
