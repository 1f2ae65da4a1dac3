//! The cost budget that bounds the time and memory of one object's rules.

use std::cell::Cell;

use kubesmith_runtime::validation::pattern::DEFAULT_PATTERN_BUDGET;

use super::value::{Failure, Outcome};

/// The budget of one evaluation of one rule. One unit is one operator or one value visited.
const RULE_BUDGET: u64 = 1_000_000;
/// The budget of all rules of one object.
const OBJECT_BUDGET: u64 = 3_000_000;

pub(super) struct Budget {
    rule_remainder: u64,
    object_remainder: u64,
    pub pattern_remainder: Cell<u64>,
}

impl Budget {
    pub(super) fn new() -> Self {
        let pattern_remainder = Cell::new(DEFAULT_PATTERN_BUDGET);
        Self { rule_remainder: RULE_BUDGET, object_remainder: OBJECT_BUDGET, pattern_remainder }
    }

    pub(super) fn start_rule(&mut self) {
        self.rule_remainder = RULE_BUDGET;
    }

    /// Whether no further rule of the object can run.
    pub(super) fn is_spent(&self) -> bool {
        self.object_remainder == 0
    }

    /// Subtracts the `cost` of work that is about to be done.
    pub(super) fn charge(&mut self, cost: u64) -> Outcome<()> {
        let is_affordable = cost <= self.rule_remainder.min(self.object_remainder);
        let cost = cost.min(self.rule_remainder);
        self.rule_remainder -= cost;
        self.object_remainder = self.object_remainder.saturating_sub(cost);
        if is_affordable { Ok(()) } else { Err(Failure::OverBudget) }
    }
}
