//! Evaluates a syntax tree.

use std::collections::BTreeMap;

use super::budget::Budget;
use super::functions::{call_function, sort_by_key};
use super::operators::{apply_binary, fail_overload, find_member};
use super::syntax::{Comprehension, Expression, Macro, OLD_SELF_INDEX, SELF_INDEX};
use super::value::{Failure, Key, Outcome, Value, fail};

/// Evaluates the rule `expression` for a new object, whose `oldSelf` is an empty optional.
pub(super) fn evaluate_rule(
    expression: &Expression,
    self_value: Value,
    budget: &mut Budget,
) -> Outcome<bool> {
    let mut variables = vec![Value::Optional(None); OLD_SELF_INDEX + 1];
    variables[SELF_INDEX] = self_value;
    budget.start_rule();
    Interpreter { variables, budget }.evaluate_condition(expression)
}

struct Interpreter<'a> {
    variables: Vec<Value>,
    budget: &'a mut Budget,
}

/// The index or key of an element of a list or map, and its value.
type Element = (Value, Value);

impl Interpreter<'_> {
    fn evaluate(&mut self, expression: &Expression) -> Outcome {
        self.budget.charge(1)?;
        match expression {
            Expression::Literal(value) => Ok(value.clone()),
            Expression::Variable(index) => Ok(self.variables[*index].clone()),
            Expression::List(items) => self.evaluate_list(items),
            Expression::Map(entries) => self.evaluate_map(entries),
            Expression::Access(operands, is_optional) => {
                self.evaluate_access(operands, *is_optional)
            }
            Expression::Presence(operands) => {
                self.find_accessed_member(operands).map(|(member, _)| member.is_some().into())
            }
            Expression::Not(operand) => self.evaluate_condition(operand).map(|b| Value::Bool(!b)),
            Expression::Negate(operand) => self.evaluate(operand).and_then(negate),
            Expression::Binary(operator, operands) => self.evaluate_binary(operator, operands),
            Expression::Logical(decisive, operands) => {
                reduce_conditions(*decisive, operands.iter().map(|e| self.evaluate_condition(e)))
            }
            Expression::Conditional(operands) => {
                let is_true = self.evaluate_condition(&operands[0])?;
                self.evaluate(&operands[if is_true { 1 } else { 2 }])
            }
            Expression::Call(name, arguments) => self.evaluate_call(name, arguments),
            Expression::Comprehension(comprehension) => self.evaluate_comprehension(comprehension),
        }
    }

    fn evaluate_condition(&mut self, expression: &Expression) -> Outcome<bool> {
        self.evaluate(expression).and_then(to_bool)
    }

    fn evaluate_binary(&mut self, operator: &str, [left, right]: &[Expression; 2]) -> Outcome {
        let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
        apply_binary(operator, &left, &right, self.budget)
    }

    /// Evaluates a member of a list or map literal. An optional one may be absent.
    fn evaluate_member(
        &mut self,
        member: &Expression,
        is_optional: bool,
    ) -> Outcome<Option<Value>> {
        match self.evaluate(member)? {
            Value::Optional(inner) if is_optional => Ok(inner.as_deref().cloned()),
            value => Ok(Some(value)),
        }
    }

    fn evaluate_list(&mut self, items: &[(Expression, bool)]) -> Outcome {
        let mut values = Vec::with_capacity(items.len());
        for (item, is_optional) in items {
            values.extend(self.evaluate_member(item, *is_optional)?);
        }
        Value::create_list(values)
    }

    fn evaluate_map(&mut self, entries: &[(Expression, Expression, bool)]) -> Outcome {
        let mut values = BTreeMap::new();
        for (key, value, is_optional) in entries {
            let key = self.evaluate(key)?;
            self.budget.charge(key.get_weight())?;
            let key = key.to_key()?;
            values.extend(self.evaluate_member(value, *is_optional)?.map(|value| (key, value)));
        }
        Value::create_map(values, false)
    }

    /// The member, and whether the container is an optional, which makes the access optional too.
    fn find_accessed_member(
        &mut self,
        [container, key]: &[Expression; 2],
    ) -> Outcome<(Option<Value>, bool)> {
        let (container, key) = (self.evaluate(container)?, self.evaluate(key)?);
        Ok(match &container {
            Value::Optional(None) => (None, true),
            Value::Optional(Some(inner)) => (find_member(inner, &key, self.budget)?, true),
            _ => (find_member(&container, &key, self.budget)?, false),
        })
    }

    fn evaluate_access(&mut self, operands: &[Expression; 2], is_optional: bool) -> Outcome {
        match (self.find_accessed_member(operands)?, &operands[1]) {
            ((member, is_chained), _) if is_optional || is_chained => {
                Value::create_optional(member)
            }
            ((Some(member), _), _) => Ok(member),
            (_, Expression::Literal(Value::String(name))) => {
                Err(Failure::Error(format!("`{name}` is not set").into()))
            }
            _ => fail("an index or key does not exist"),
        }
    }

    fn evaluate_call(&mut self, name: &str, arguments: &[Expression]) -> Outcome {
        if let ("or" | "orValue", [optional, alternative]) = (name, arguments) {
            return match self.evaluate(optional)? {
                Value::Optional(None) => self.evaluate(alternative),
                Value::Optional(Some(inner)) if name == "orValue" => Ok(Value::clone(&inner)),
                present => Ok(present),
            };
        }
        let mut values = Vec::with_capacity(arguments.len());
        for argument in arguments {
            values.push(self.evaluate(argument)?);
        }
        call_function(name, &values, self.budget)
    }

    fn evaluate_comprehension(&mut self, comprehension: &Comprehension) -> Outcome {
        let (range, kind) = (self.evaluate(&comprehension.range)?, comprehension.kind);
        let elements = list_elements(&range, comprehension.has_two_variables)?;
        self.budget.charge(elements.len() as u64)?;
        if matches!(kind, Macro::All | Macro::Exists) {
            let conditions = elements.iter().map(|element| {
                self.evaluate_body(comprehension, element)?.map_or(Ok(true), to_bool)
            });
            return reduce_conditions(kind == Macro::Exists, conditions);
        }
        let mut results = Vec::with_capacity(elements.len());
        for element in elements {
            results.extend(self.evaluate_body(comprehension, &element)?.map(|r| (element, r)));
        }
        collect_results(kind, results, self.budget)
    }

    /// The value of the body for `element`, or `None` if the filter excludes it.
    fn evaluate_body(
        &mut self,
        comprehension: &Comprehension,
        (key, value): &Element,
    ) -> Outcome<Option<Value>> {
        let outer_count = self.variables.len();
        self.variables.extend(comprehension.has_two_variables.then(|| key.clone()));
        self.variables.push(value.clone());
        let is_included = comprehension.filter.as_ref().map(|e| self.evaluate_condition(e));
        let result = is_included.unwrap_or(Ok(true)).and_then(|is_included| {
            is_included.then(|| self.evaluate(&comprehension.body)).transpose()
        });
        self.variables.truncate(outer_count);
        result
    }
}

fn to_bool(value: Value) -> Outcome<bool> {
    match value {
        Value::Bool(value) => Ok(value),
        other => fail_overload(&[&other]),
    }
}

fn negate(value: Value) -> Outcome {
    match value {
        Value::Int(number) => number.checked_neg().map_or(fail("overflow"), |n| Ok(Value::Int(n))),
        Value::Double(number) => Ok(Value::Double(-number)),
        other => fail_overload(&[&other]),
    }
}

/// Returns `decisive` if any of `conditions` is, even after a failure. Otherwise an unsupported
/// condition takes precedence over an error, because it might have been decisive.
fn reduce_conditions(decisive: bool, conditions: impl Iterator<Item = Outcome<bool>>) -> Outcome {
    let mut result = Ok(Value::Bool(!decisive));
    for condition in conditions {
        match condition {
            Ok(value) if value == decisive => return Ok(Value::Bool(decisive)),
            Err(Failure::OverBudget) => return Err(Failure::OverBudget),
            Err(failure @ Failure::Unsupported(_)) => result = Err(failure),
            Err(failure) if result.is_ok() => result = Err(failure),
            _ => {}
        }
    }
    result
}

/// With one variable, the value of an element of a map is its key.
fn list_elements(range: &Value, has_two_variables: bool) -> Outcome<Vec<Element>> {
    let convert_entry = |(key, value): (&Key, &Value)| {
        let key = Value::from(key.clone());
        (key.clone(), if has_two_variables { value.clone() } else { key })
    };
    Ok(match range {
        Value::List(list) => (0usize..).map(Value::from).zip(list.items.iter().cloned()).collect(),
        Value::Map(map) => map.entries.iter().map(convert_entry).collect(),
        Value::Optional(inner) => inner.iter().map(|v| (Value::Null, Value::clone(v))).collect(),
        other => return fail_overload(&[other]),
    })
}

/// Combines each element and the value of the body for it into the result of the macro `kind`.
fn collect_results(
    kind: Macro,
    mut results: Vec<(Element, Value)>,
    budget: &mut Budget,
) -> Outcome {
    let is_selected = |(_, result): &&(Element, Value)| matches!(result, Value::Bool(true));
    match kind {
        Macro::ExistsOne => Ok((results.iter().filter(is_selected).count() == 1).into()),
        Macro::Filter => Value::create_list(
            results.iter().filter(is_selected).map(|((_, value), _)| value.clone()).collect(),
        ),
        Macro::SortBy => {
            sort_by_key(results.into_iter().map(|((_, value), key)| (key, value)).collect(), budget)
        }
        Macro::OptionalMap => Value::create_optional(results.pop().map(|(_, result)| result)),
        Macro::OptionalFlatMap => Ok(results.pop().map_or(Value::Optional(None), |last| last.1)),
        Macro::TransformMap | Macro::TransformMapEntry => collect_entries(kind, results, budget),
        Macro::Map | Macro::All | Macro::Exists => {
            Value::create_list(results.into_iter().map(|(_, result)| result).collect())
        }
    }
}

fn collect_entries(kind: Macro, results: Vec<(Element, Value)>, budget: &mut Budget) -> Outcome {
    let mut entries = BTreeMap::new();
    for ((key, _), result) in results {
        budget.charge(key.get_weight().saturating_add(result.get_weight()))?;
        let additions = match (kind, result) {
            (Macro::TransformMapEntry, Value::Map(map)) => map.entries.clone(),
            (_, result) => BTreeMap::from([(key.to_key()?, result)]),
        };
        if additions.into_iter().any(|(key, value)| entries.insert(key, value).is_some()) {
            return fail("a key is inserted twice");
        }
    }
    Value::create_map(entries, false)
}
