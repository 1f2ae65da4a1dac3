//! What a setter accepts for a whole list or map.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::arg::Arg;

/// The items of a list or the pairs of a map, or `None` to unset it.
///
/// It is an array, a slice, a collection, an iterator, or an `Option` of the field's own type.
/// `Marker` only distinguishes iterators from the other types, and is always inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot set a field of type `{C}`",
    note = "pass an array of up to 32 items, a slice, a `Vec`, a map, an iterator, or `None`"
)]
pub trait Many<C, Marker> {
    /// The collection, if there is one.
    fn into_many(self) -> Option<C>;
}

pub struct FromIterator;

/// An item of the list `C`, or a pair of the map `C`.
pub trait Element<C> {
    fn collect(items: impl Iterator<Item = Self>) -> C;
}

impl<T, U: Arg<T>> Element<Vec<T>> for U {
    #[inline]
    fn collect(items: impl Iterator<Item = U>) -> Vec<T> {
        let mut list = Vec::with_capacity(items.size_hint().0);
        list.extend(items.filter_map(Arg::into_arg));
        list
    }
}

impl<T, K: Into<String>, V: Arg<T>> Element<BTreeMap<String, T>> for (K, V) {
    #[inline]
    fn collect(pairs: impl Iterator<Item = Self>) -> BTreeMap<String, T> {
        pairs.filter_map(|(key, value)| Some((key.into(), value.into_arg()?))).collect()
    }
}

impl<C, I: Iterator<Item: Element<C>>> Many<C, FromIterator> for I {
    #[inline]
    fn into_many(self) -> Option<C> {
        Some(Element::collect(self))
    }
}

impl<C> Many<C, ()> for Option<C> {
    #[inline]
    fn into_many(self) -> Option<C> {
        self
    }
}

impl<C, U: Many<C, ()> + Clone> Many<C, ()> for &Option<U> {
    fn into_many(self) -> Option<C> {
        self.clone()?.into_many()
    }
}

// The only impl for an empty array, so that `[]` needs no type.
impl<C: Default> Many<C, ()> for [(); 0] {
    fn into_many(self) -> Option<C> {
        Some(C::default())
    }
}

macro_rules! impl_many {
    ($([$($generics:tt)*] $collection:ty, of $item:ty: |$it:ident| $items:expr;)*) => {$(
        impl<C, $($generics)*> Many<C, ()> for $collection
        where
            $item: Element<C>,
        {
            #[inline]
            fn into_many(self) -> Option<C> {
                let $it = self;
                Some(Element::collect($items))
            }
        }
    )*};
}

impl_many! {
    [U] Vec<U>, of U: |it| it.into_iter();
    [U] BTreeSet<U>, of U: |it| it.into_iter();
    [U, S] HashSet<U, S>, of U: |it| it.into_iter();
    [K, V] BTreeMap<K, V>, of (K, V): |it| it.into_iter();
    [K, V, S] HashMap<K, V, S>, of (K, V): |it| it.into_iter();
    [U: Clone] &[U], of U: |it| it.iter().cloned();
    [U: Clone] &Vec<U>, of U: |it| it.iter().cloned();
    [U: Clone, const N: usize] &[U; N], of U: |it| it.iter().cloned();
    [K: Clone, V: Clone] &BTreeMap<K, V>, of (K, V): |it| it.iter().map(clone_pair);
    [K: Clone, V: Clone, S] &HashMap<K, V, S>, of (K, V): |it| it.iter().map(clone_pair);
}

fn clone_pair<K: Clone, V: Clone>((key, value): (&K, &V)) -> (K, V) {
    (key.clone(), value.clone())
}

macro_rules! impl_many_for_arrays {
    ($($length:literal)*) => {
        impl_many! { $([U] [U; $length], of U: |it| it.into_iter();)* }
    };
}

impl_many_for_arrays!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32);
