//! The runtime of generated builders. Their methods forward to the functions here.

mod arg;
mod edit;
mod field_slot;
mod many;
mod metadata;
mod owner;
mod presence;
mod traits;

pub use arg::{Arg, Edit, Value};
pub use edit::{
    Key, add, edit, edit_entry, edit_item, insert, push, remove, remove_items, replace, set,
    set_null,
};
pub use field_slot::NonOptional;
pub use many::Many;
pub use metadata::{HasMetadata, MetadataBuilder, MetadataFields, ObjectMetadata};
pub use owner::ControlledBy;
pub use presence::{add_with_presence, build_with_presence};
pub use traits::{Builder, build, check_built_value, create_builder, defer_problems};
