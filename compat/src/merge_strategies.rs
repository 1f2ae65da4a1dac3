//! How [`DeepMerge`](crate::DeepMerge) impls combine collections. Each function accepts a
//! collection or an `Option` of one, and an overriding `None` changes nothing.

use std::collections::BTreeMap;

use sealed::Collection;

mod sealed {
    /// A list or a map, or an `Option` of one.
    pub trait Collection {
        type Inner;

        fn into_inner(self) -> Option<Self::Inner>;
        fn get_or_insert_empty(&mut self) -> &mut Self::Inner;
    }
}

macro_rules! impl_collection {
    ($([$($generics:tt)*] $collection:ty),*) => {$(
        impl<$($generics)*> Collection for $collection {
            type Inner = Self;

            fn into_inner(self) -> Option<Self> {
                Some(self)
            }

            fn get_or_insert_empty(&mut self) -> &mut Self {
                self
            }
        }

        impl<$($generics)*> Collection for Option<$collection> {
            type Inner = $collection;

            fn into_inner(self) -> Self {
                self
            }

            fn get_or_insert_empty(&mut self) -> &mut $collection {
                self.get_or_insert_default()
            }
        }
    )*};
}

impl_collection!([T] Vec<T>, [K, V] BTreeMap<K, V>);

/// Strategies for lists.
pub mod list {
    use super::Collection;

    /// Replaces `current` with `new`.
    pub fn atomic<C: Collection>(current: &mut C, new: C) {
        if let Some(new) = new.into_inner() {
            *current.get_or_insert_empty() = new;
        }
    }

    /// Merges each item of `new` into the first item for which all `key_comparators` are true, or
    /// appends it.
    pub fn map<T, C: Collection<Inner = Vec<T>>>(
        current: &mut C,
        new: C,
        key_comparators: &[fn(&T, &T) -> bool],
        merge_item: fn(&mut T, T),
    ) {
        let Some(new_items) = new.into_inner() else { return };
        let items = current.get_or_insert_empty();
        if items.is_empty() {
            *items = new_items;
            return;
        }
        for new_item in new_items {
            let has_same_key =
                |item: &T| key_comparators.iter().all(|equal| equal(item, &new_item));
            match items.iter().position(has_same_key) {
                Some(index) => merge_item(&mut items[index], new_item),
                None => items.push(new_item),
            }
        }
    }

    /// Appends the items of `new` that `current` does not contain.
    pub fn set<T: PartialEq, C: Collection<Inner = Vec<T>>>(current: &mut C, new: C) {
        map(current, new, &[T::eq], |_, _| {});
    }
}

/// Strategies for maps.
pub mod map {
    pub use super::list::atomic;
    use super::{BTreeMap, Collection};

    /// Merges each value of `new` into the value with the same key, or inserts it.
    pub fn granular<K: Ord, V, C: Collection<Inner = BTreeMap<K, V>>>(
        current: &mut C,
        new: C,
        merge_value: fn(&mut V, V),
    ) {
        let Some(new_entries) = new.into_inner() else { return };
        let entries = current.get_or_insert_empty();
        for (key, new_value) in new_entries {
            match entries.get_mut(&key) {
                Some(value) => merge_value(value, new_value),
                None => drop(entries.insert(key, new_value)),
            }
        }
    }
}
