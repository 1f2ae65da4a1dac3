//! Finding and setting a condition by its type.

use serde_json::Value;

use crate::codec::decode::from_json;
use crate::codec::encode::to_json;
use crate::problem::{Problem, Problems};
use crate::reflect::{Object, Reflect, ValueRef};
use crate::scalar::Time;
use crate::shape::Flags;
use crate::validation::{ValidationOptions, validate_typed};

const TRANSITION_TIME: &str = "lastTransitionTime";
const MESSAGE: &str = "message";

/// A struct with a `type` and a `status`, whether built in or from a CRD.
pub trait IsCondition: Reflect {}

/// A `conditions` field.
pub trait Conditions {
    /// The type of its items.
    type Condition: IsCondition;

    /// Returns the condition of this type.
    fn condition(&self, type_: &str) -> Option<&Self::Condition>;

    /// Adds a condition or replaces the one of its type, and returns whether anything changed.
    ///
    /// `lastTransitionTime` is kept unless the status changes. Then it is the one in `condition`,
    /// or else the current time. A required `message` defaults to the empty string, as in Go.
    ///
    /// If another required field is unset, the condition is stored, and `build()` or the patch
    /// that contains it fails. [`try_set_condition`](Self::try_set_condition) fails immediately.
    fn set_condition(&mut self, condition: impl Into<Self::Condition>) -> bool;

    /// Checks `condition` as `build()` does, then calls [`set_condition`](Self::set_condition).
    ///
    /// # Errors
    ///
    /// Fails, and changes nothing, if a required field other than `lastTransitionTime` and
    /// `message` is unset.
    fn try_set_condition(
        &mut self,
        condition: impl Into<Self::Condition>,
    ) -> Result<bool, Problems> {
        let condition = complete_condition(condition.into(), None);
        Problems::into_result(validate_condition(&condition))?;
        Ok(self.set_condition(condition))
    }

    /// Removes the condition of this type, and returns whether there was one.
    fn remove_condition(&mut self, type_: &str) -> bool;

    /// Returns whether the condition of this type exists and has the status `True`.
    fn is_condition_true(&self, type_: &str) -> bool {
        self.condition(type_).is_some_and(|condition| has_value(condition, "status", "True"))
    }
}

#[inline]
fn has_value(condition: &dyn Object, field_name: &str, value: &str) -> bool {
    condition.get_field(field_name) == Some(ValueRef::Str(value))
}

/// Sets the transition time and the message of `condition`, which replaces `previous`.
fn complete_condition<C: IsCondition>(condition: C, previous: Option<&C>) -> C {
    let mut completed = to_json(&condition);
    let previous = previous.map_or(Value::Null, to_json);
    if C::SHAPE.field(TRANSITION_TIME).is_some() {
        if previous["status"] == completed["status"] && !previous[TRANSITION_TIME].is_null() {
            completed[TRANSITION_TIME] = previous[TRANSITION_TIME].clone();
        } else if completed[TRANSITION_TIME].as_str().is_none_or(str::is_empty) {
            completed[TRANSITION_TIME] = Time::now().to_string().into();
        }
    }
    let is_message_required =
        C::SHAPE.field(MESSAGE).is_some_and(|field| field.flags.intersects(Flags::REQUIRED));
    if is_message_required && completed[MESSAGE].is_null() {
        completed[MESSAGE] = "".into();
    }
    from_json(&completed).unwrap_or(condition)
}

fn validate_condition<C: IsCondition>(condition: &C) -> Vec<Problem> {
    validate_typed(
        condition,
        ValidationOptions { values: true, required: true, ..Default::default() },
    )
}

impl<C: IsCondition> Conditions for Vec<C> {
    type Condition = C;

    fn condition(&self, type_: &str) -> Option<&C> {
        self.iter().find(|condition| has_value(*condition, "type", type_))
    }

    fn set_condition(&mut self, condition: impl Into<C>) -> bool {
        let condition = condition.into();
        let type_ = condition.as_object().get_field("type");
        let index = self.iter().position(|other| other.as_object().get_field("type") == type_);
        let previous = index.map(|index| &self[index]);
        let condition = complete_condition(condition, previous);
        let is_changed = previous.is_none_or(|previous| to_json(previous) != to_json(&condition));
        #[cfg(feature = "builders")]
        let condition = defer_problems(condition);
        match index {
            Some(index) => self[index] = condition,
            None => self.push(condition),
        }
        is_changed
    }

    fn remove_condition(&mut self, type_: &str) -> bool {
        self.extract_if(.., |condition| has_value(condition, "type", type_)).count() > 0
    }
}

/// Stores the problems of `condition` in it, because a patch does not check required fields.
#[cfg(feature = "builders")]
fn defer_problems<C: IsCondition>(mut condition: C) -> C {
    for problem in validate_condition(&condition) {
        let message = format!("`set_condition` got an invalid condition: {problem}");
        condition.as_object_mut().defer_problem(Problem::from_builder(Default::default(), message));
    }
    condition
}

impl<C: IsCondition> Conditions for Option<Vec<C>> {
    type Condition = C;

    fn condition(&self, type_: &str) -> Option<&C> {
        self.as_ref()?.condition(type_)
    }

    fn set_condition(&mut self, condition: impl Into<C>) -> bool {
        self.get_or_insert_default().set_condition(condition)
    }

    fn remove_condition(&mut self, type_: &str) -> bool {
        self.as_mut().is_some_and(|conditions| conditions.remove_condition(type_))
    }
}
