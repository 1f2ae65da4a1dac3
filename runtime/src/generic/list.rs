//! The response to a list request, for every kind.

use std::fmt;

use crate::reflect::debug::format_debug;
use crate::reflect::equal::{is_extra_equal, is_nested_equal};
use crate::reflect::{Extra, FieldMutVisitor, FieldReader, FieldVisitor, Header, Object, Reflect};
use crate::resource::{ListableResource, Metadata, Resource};
use crate::shape::{Field, FieldDoc, Flags, Kind, Shape, Ty};

/// A list of `T`, such as a `PodList`. It also reads the `v1` `List` that kubectl prints.
#[derive(Clone, Default)]
pub struct List<T, M> {
    /// The resource version, and where to continue.
    pub metadata: M,
    /// The objects.
    pub items: Vec<T>,
    #[doc(hidden)]
    pub _extra: Extra,
}

/// The table of every `List<T>`: the items have their own tables, and the header overrides the kind.
static SHAPE: Shape = Shape::new(
    "List",
    &[
        Field::new("metadata", Ty::Any).with_presence_bit(0),
        Field::new("items", Ty::list(&Ty::Any)).with_presence_bit(1),
    ],
)
.with_field_docs(&[
    FieldDoc { option: "metadata", summary: "" },
    FieldDoc { option: "items", summary: "" },
])
.with_kind(&Kind::of::<List<AnyItem, ()>>())
.with_flags(Flags::LIST);

/// The item type of the `v1` `List`.
struct AnyItem;

impl Resource for AnyItem {
    const API_VERSION: &'static str = "v1";
    const GROUP: &'static str = "";
    const KIND: &'static str = "";
    const VERSION: &'static str = "v1";
    const URL_PATH_SEGMENT: &'static str = "";
    type Scope = crate::resource::ClusterResourceScope;
}

impl ListableResource for AnyItem {
    const LIST_KIND: &'static str = "List";
}

impl<T: ListableResource, M> List<T, M> {
    const IDENTITY: Option<&'static Kind> = Some(&Kind::of::<Self>());
}

impl<T: ListableResource, M> Resource for List<T, M> {
    const API_VERSION: &'static str = T::API_VERSION;
    const GROUP: &'static str = T::GROUP;
    const KIND: &'static str = T::LIST_KIND;
    const VERSION: &'static str = T::VERSION;
    const URL_PATH_SEGMENT: &'static str = "";
    type Scope = T::Scope;
}

impl<T: ListableResource, M> Metadata for List<T, M> {
    type Ty = M;

    fn metadata(&self) -> &M {
        &self.metadata
    }

    fn metadata_mut(&mut self) -> &mut M {
        &mut self.metadata
    }
}

impl<T: Reflect + ListableResource, M: Reflect> Reflect for List<T, M> {
    const SHAPE: &'static Shape = &SHAPE;

    fn create_empty(is_unset: bool) -> Self {
        let metadata = Reflect::create_empty(is_unset);
        Self { metadata, items: Vec::new(), _extra: Extra::new(is_unset) }
    }
}

impl<T: Reflect + ListableResource, M: Reflect> Object for List<T, M> {
    fn get_header(&self) -> Header<'_> {
        Header { kind: Self::IDENTITY, ..Header::new(&SHAPE, &self._extra) }
    }

    fn visit_fields<'a>(&'a self, visit: &mut FieldVisitor<'a, '_>) {
        let mut fields = FieldReader::new(visit, &self._extra);
        fields.visit_non_optional(&self.metadata);
        fields.visit_non_optional(&self.items);
    }

    fn visit_fields_mut(&mut self, visit: &mut FieldMutVisitor<'_>) {
        visit(&mut [&mut self.metadata, &mut self.items], Some(&mut self._extra));
    }
}

crate::impl_serde!([T: Reflect + ListableResource, M: Reflect] List<T, M>);

impl<T: Reflect + ListableResource, M: Reflect> fmt::Debug for List<T, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        format_debug(self, f)
    }
}

impl<T: Reflect + ListableResource, M: Reflect> PartialEq for List<T, M> {
    fn eq(&self, other: &Self) -> bool {
        is_nested_equal(Some(&self.metadata), Some(&other.metadata))
            && is_nested_equal(Some(&self.items), Some(&other.items))
            && is_extra_equal((self, &self._extra), (other, &other._extra))
    }
}

impl<T, M> IntoIterator for List<T, M> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}

impl<T, M: Default> FromIterator<T> for List<T, M> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self { metadata: M::default(), items: Vec::from_iter(items), _extra: Extra::default() }
    }
}
