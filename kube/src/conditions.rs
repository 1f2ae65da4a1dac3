//! kubesmith's methods for `conditions` fields, on k8s-openapi's condition structs.

use kubesmith::{Conditions, IsCondition};

use crate::has_builder::{Counterpart, HasBuilder};
use crate::to_kubesmith::ToKubesmith;

/// A `conditions` field of k8s-openapi. The methods behave as those of [`Conditions`].
pub trait ConditionsExt {
    /// The type of its items.
    type Condition;

    /// Returns the condition whose `type` is `type_`.
    fn condition(&self, type_: &str) -> Option<&Self::Condition>;

    /// Adds `condition` or replaces the one of its type, and returns whether anything changed.
    /// `lastTransitionTime` keeps its value unless the status changes.
    fn set_condition(&mut self, condition: Self::Condition) -> bool;

    /// Removes the condition whose `type` is `type_`, and returns whether there was one.
    fn remove_condition(&mut self, type_: &str) -> bool;

    /// Returns whether the condition whose `type` is `type_` exists and has the status `True`.
    fn is_condition_true(&self, type_: &str) -> bool;
}

impl<K: Counterpart + HasBuilder<Kubesmith: IsCondition>> ConditionsExt for Vec<K> {
    type Condition = K;

    fn condition(&self, type_: &str) -> Option<&K> {
        self.iter().find(|condition| has_type(*condition, type_))
    }

    fn set_condition(&mut self, condition: K) -> bool {
        let mut converted = self.to_kubesmith();
        let original = converted.clone();
        if !converted.set_condition(condition.to_kubesmith()) {
            return false;
        }
        // Only the item that changed is converted back.
        let index = original.iter().zip(&converted).take_while(|(old, new)| old == new).count();
        let updated = converted.into_iter().nth(index).and_then(|new| K::from_kubesmith(new).ok());
        let updated = updated.unwrap_or(condition);
        match self.get_mut(index) {
            Some(old) => *old = updated,
            None => self.push(updated),
        }
        true
    }

    fn remove_condition(&mut self, type_: &str) -> bool {
        self.extract_if(.., |condition| has_type(condition, type_)).count() > 0
    }

    fn is_condition_true(&self, type_: &str) -> bool {
        self.to_kubesmith().is_condition_true(type_)
    }
}

impl<K: Counterpart + HasBuilder<Kubesmith: IsCondition>> ConditionsExt for Option<Vec<K>> {
    type Condition = K;

    fn condition(&self, type_: &str) -> Option<&K> {
        ConditionsExt::condition(self.as_ref()?, type_)
    }

    fn set_condition(&mut self, condition: K) -> bool {
        ConditionsExt::set_condition(self.get_or_insert_default(), condition)
    }

    fn remove_condition(&mut self, type_: &str) -> bool {
        self.as_mut().is_some_and(|conditions| ConditionsExt::remove_condition(conditions, type_))
    }

    fn is_condition_true(&self, type_: &str) -> bool {
        self.as_ref().is_some_and(|conditions| ConditionsExt::is_condition_true(conditions, type_))
    }
}

fn has_type<K: HasBuilder<Kubesmith: IsCondition>>(condition: &K, type_: &str) -> bool {
    vec![condition.to_kubesmith()].condition(type_).is_some()
}
