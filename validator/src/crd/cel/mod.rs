//! Evaluates a CRD's `x-kubernetes-validations` as the server does when it creates an object.
//!
//! The interpreter is our own because a rule is input: it needs a cost budget, bounded recursion,
//! the schema's types, and a result of "unknown" wherever it cannot match the server.

mod binding;
mod budget;
mod functions;
mod interpreter;
mod lexer;
mod operators;
mod parser;
mod syntax;
mod value;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use kubesmith_runtime::shape::{ConstrainedType, Constraint, Shape, Ty};
use kubesmith_runtime::{Path, PathRef, Problem, ProblemKind};
use serde_json::Value as Json;

use budget::Budget;
use parser::{Program, parse_rule};
use value::{Failure, Outcome, Value};

/// A rule in a message is cut after this many bytes.
const MAX_QUOTED_RULE_LENGTH: usize = 300;

/// The problems that the CEL rules of `shape` find in `object`, which has its defaults.
pub(super) fn validate_rules(object: &Json, shape: &'static Shape) -> Vec<Problem> {
    let mut runner = RuleRunner { budget: Budget::new(), problems: Vec::new() };
    runner.visit_value(object, ConstrainedType::from_shape(shape), &PathRef::Root);
    runner.problems
}

/// An entry of `x-kubernetes-validations`.
struct Rule {
    entry: Json,
    program: Outcome<Program>,
}

impl Rule {
    /// The rule of the JSON text `entry`, parsed once per thread.
    fn load(entry: &'static str) -> Rc<Self> {
        thread_local!(static RULES: RefCell<HashMap<*const str, Rc<Rule>>> = RefCell::default());
        let parse_entry = || {
            let entry: Json = serde_json::from_str(entry).unwrap_or_default();
            let program = parse_rule(entry["rule"].as_str().unwrap_or_default());
            Rc::new(Self { entry, program })
        };
        RULES.with_borrow_mut(|rules| rules.entry(entry).or_insert_with(parse_entry).clone())
    }

    /// Whether the rule holds for `value`. A transition rule does not apply to a new object.
    fn evaluate(&self, value: &Outcome, budget: &mut Budget) -> Outcome<bool> {
        let program = self.program.as_ref().map_err(Failure::clone)?;
        if program.uses_old_self && self.entry["optionalOldSelf"] != true {
            return Ok(true);
        }
        interpreter::evaluate_rule(&program.expression, value.clone()?, budget)
    }

    /// The rule on one line, in backticks.
    fn quote_text(&self) -> String {
        let text = self.entry["rule"].as_str().unwrap_or_default();
        let (start, rest) = text.split_at(text.floor_char_boundary(MAX_QUOTED_RULE_LENGTH));
        let start = Vec::from_iter(start.split_whitespace()).join(" ");
        format!("`{start}{}`", if rest.is_empty() { "" } else { "…" })
    }

    /// The problem of a rule that is false at `path`. `messageExpression` is not evaluated,
    /// because its result may contain a secret value.
    fn create_violation(&self, path: Path) -> Problem {
        let path = append_field_path(path, self.entry["fieldPath"].as_str().unwrap_or_default());
        let message = self.entry["message"].as_str().map(str::trim).filter(|m| !m.is_empty());
        Problem::new(path, ProblemKind::ServerRule(message.unwrap_or("violates a CEL rule").into()))
            .with_help(format!("the rule is {}", self.quote_text()))
    }

    fn create_failure(&self, path: Path, failure: Failure) -> Problem {
        let create_unchecked =
            |reason: &str| ProblemKind::NotChecked(format!("cannot evaluate a CEL rule: {reason}"));
        let kind = match failure {
            Failure::Error(reason) => {
                ProblemKind::ServerRule(format!("a CEL rule fails: {reason}"))
            }
            Failure::Unsupported(reason) => create_unchecked(&reason),
            Failure::OverBudget => create_unchecked("it exceeds the cost budget"),
        };
        Problem::new(path, kind).with_help(format!("the rule is {}", self.quote_text()))
    }
}

/// Appends a `fieldPath` such as `.limits['a.b']` to `path`.
fn append_field_path(mut path: Path, mut rest: &str) -> Path {
    loop {
        let quoted = rest.strip_prefix("['").and_then(|rest| rest.split_once("']"));
        let plain =
            rest.strip_prefix('.').map(|r| r.split_at(r.find(['.', '[']).unwrap_or(r.len())));
        let Some((key, tail)) = quoted.or(plain) else { return path };
        (path, rest) = (path.key(key), tail);
    }
}

struct RuleRunner {
    budget: Budget,
    problems: Vec<Problem>,
}

impl RuleRunner {
    fn visit_value(&mut self, json: &Json, schema: ConstrainedType, path: &PathRef<'_>) {
        if json.is_null() || schema.constraints.is_empty() && !contains_struct(&schema.ty) {
            return;
        }
        self.run_rules(json, schema, path);
        match json {
            Json::Array(items) => {
                let element = schema.get_element();
                for (index, item) in items.iter().enumerate() {
                    self.visit_value(item, element, &PathRef::Index(path, index));
                }
            }
            Json::Object(members) => {
                for (name, member) in members {
                    self.visit_value(member, schema.get_member(name), &PathRef::Key(path, name));
                }
            }
            _ => {}
        }
    }

    /// Runs the rules of `schema` itself. Once the object's budget is spent, no further rule runs.
    fn run_rules(&mut self, json: &Json, schema: ConstrainedType, path: &PathRef<'_>) {
        let mut self_value: Option<Outcome<Value>> = None;
        for constraint in schema.constraints {
            let Constraint::Cel(entry) = constraint else { continue };
            if self.budget.is_spent() {
                return;
            }
            let rule = Rule::load(entry);
            let value = self_value.get_or_insert_with(|| binding::convert_json(json, schema));
            match rule.evaluate(value, &mut self.budget) {
                Ok(true) => {}
                Ok(false) => self.problems.push(rule.create_violation(path.path())),
                Err(failure) => self.problems.push(rule.create_failure(path.path(), failure)),
            }
            if self.budget.is_spent() {
                let message =
                    "the object's CEL rules exceed the cost budget, so the rest are skipped";
                self.problems
                    .push(Problem::new(path.path(), ProblemKind::NotChecked(message.into())));
            }
        }
    }
}

fn contains_struct(ty: &Ty) -> bool {
    ty.innermost().shape().is_some()
}
