//! The forms in which a reconciler has the current object.

use std::sync::Arc;

/// The current state of an object of kind `K`, or `None` if the object does not exist.
///
/// It is `&K`, `Arc<K>`, an `Option` of either, or a reference to any of these or to `Option<K>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an object of kind `{K}`",
    note = "pass a reference to the object, an `Arc` of it, or an `Option` of either"
)]
pub trait LiveObject<K> {
    /// Returns the object, if it exists.
    fn get_object(&self) -> Option<&K>;
}

macro_rules! impl_live_object {
    ($($ty:ty => |$live:ident| $object:expr;)*) => {$(
        impl<K> LiveObject<K> for $ty {
            fn get_object(&self) -> Option<&K> {
                let $live = self;
                $object
            }
        }
    )*};
}

impl_live_object! {
    &K => |live| Some(live);
    &&K => |live| Some(live);
    Arc<K> => |live| Some(live);
    &Arc<K> => |live| Some(live);
    Option<&K> => |live| *live;
    &Option<&K> => |live| **live;
    &Option<K> => |live| live.as_ref();
    Option<Arc<K>> => |live| live.as_deref();
    &Option<Arc<K>> => |live| live.as_deref();
}
