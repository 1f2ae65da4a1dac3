//! CEL's values, and the ways in which an evaluation fails.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::net::IpAddr;
use std::rc::Rc;

use kubesmith_runtime::Amount;

/// Bounds the recursion of equality and of dropping. A JSON document nests at most 128 levels.
const MAX_VALUE_DEPTH: usize = 256;
/// A string of this many bytes costs as much to process as one value.
pub(super) const BYTES_PER_COST_UNIT: usize = 16;

#[derive(Clone)]
pub(super) enum Failure {
    /// The server's evaluation fails too, and it rejects the object.
    Error(Cow<'static, str>),
    /// The server's result is unknown.
    Unsupported(Cow<'static, str>),
    /// The cost budget is spent.
    OverBudget,
}

pub(super) type Outcome<T = Value> = Result<T, Failure>;

/// Fails as the server does. `reason` must contain no part of the object.
pub(super) fn fail<T>(reason: &'static str) -> Outcome<T> {
    Err(Failure::Error(reason.into()))
}

/// Fails because the rule uses `feature`, which is not implemented.
pub(super) fn fail_unsupported<T>(feature: &str) -> Outcome<T> {
    Err(Failure::Unsupported(format!("{feature} is not supported").into()))
}

#[derive(Clone)]
pub(super) enum Value {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(Rc<str>),
    Bytes(Rc<[u8]>),
    /// Nanoseconds since the Unix epoch.
    Timestamp(i128),
    /// Nanoseconds.
    Duration(i64),
    List(Rc<List>),
    Map(Rc<Map>),
    Optional(Option<Rc<Value>>),
    Type(&'static str),
    Url(Rc<str>),
    Ip(IpAddr),
    Cidr(IpAddr, u8),
    /// An amount, with whether the server is known to hold it as a 64-bit integer.
    Quantity(Rc<Amount>, bool),
    Semver(Rc<semver::Version>),
    /// A name in the library `format`.
    Format(Rc<str>),
    /// A value whose contents on the server are unknown. Any use of it is unsupported.
    Opaque,
}

/// How a list compares and concatenates, by its `x-kubernetes-list-type`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ListKind {
    Ordered,
    Set,
    Keyed,
}

pub(super) struct List {
    pub items: Vec<Value>,
    pub kind: ListKind,
    size: Size,
}

pub(super) struct Map {
    pub entries: BTreeMap<Key, Value>,
    /// Whether the keys are properties, which rules name in escaped form. Null is absent there.
    pub is_object: bool,
    size: Size,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Bool(bool),
    Int(i64),
    String(Rc<str>),
}

/// The size of a value in which shared parts count once per use.
#[derive(Clone, Copy)]
struct Size {
    weight: u64,
    depth: usize,
}

impl Size {
    const SCALAR: Self = Self { weight: 1, depth: 0 };

    fn from_children<'a>(children: impl Iterator<Item = &'a Value>) -> Outcome<Self> {
        let size = children.map(Value::get_size).fold(Self::SCALAR, |total, child| Self {
            weight: total.weight.saturating_add(child.weight),
            depth: total.depth.max(child.depth + 1),
        });
        match size.depth <= MAX_VALUE_DEPTH {
            true => Ok(size),
            false => fail_unsupported("a value that nests deeper than 256 levels"),
        }
    }
}

impl Value {
    pub(super) fn create_list(items: Vec<Value>) -> Outcome {
        Self::create_list_of_kind(items, ListKind::Ordered)
    }

    pub(super) fn create_list_of_kind(items: Vec<Value>, kind: ListKind) -> Outcome {
        let size = Size::from_children(items.iter())?;
        Ok(Self::List(Rc::new(List { items, kind, size })))
    }

    pub(super) fn create_map(entries: BTreeMap<Key, Value>, is_object: bool) -> Outcome {
        let mut size = Size::from_children(entries.values())?;
        let key_weight = entries.keys().map(|key| Value::from(key.clone()).get_weight() - 1).sum();
        size.weight = size.weight.saturating_add(key_weight);
        Ok(Self::Map(Rc::new(Map { entries, is_object, size })))
    }

    pub(super) fn create_optional(value: Option<Value>) -> Outcome {
        Size::from_children(value.iter()).map(|_| Self::Optional(value.map(Rc::new)))
    }

    /// The cost of visiting every part of the value once.
    pub(super) fn get_weight(&self) -> u64 {
        self.get_size().weight
    }

    fn get_size(&self) -> Size {
        let from_length =
            |length| Size { weight: (1 + length / BYTES_PER_COST_UNIT) as u64, depth: 0 };
        match self {
            Self::String(text) | Self::Url(text) => from_length(text.len()),
            Self::Bytes(bytes) => from_length(bytes.len()),
            Self::Semver(version) => from_length(version.pre.len()),
            Self::List(list) => list.size,
            Self::Map(map) => map.size,
            Self::Optional(Some(inner)) => {
                let size = inner.get_size();
                Size { depth: size.depth + 1, ..size }
            }
            _ => Size::SCALAR,
        }
    }

    pub(super) fn to_key(&self) -> Outcome<Key> {
        match self {
            Self::Bool(value) => Ok(Key::Bool(*value)),
            Self::Int(number) => Ok(Key::Int(*number)),
            Self::String(text) => Ok(Key::String(text.clone())),
            _ => fail_unsupported("a map key that is not a bool, an int or a string"),
        }
    }
}

impl From<Key> for Value {
    fn from(key: Key) -> Self {
        match key {
            Key::Bool(value) => Self::Bool(value),
            Key::Int(number) => Self::Int(number),
            Key::String(text) => Self::String(text),
        }
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Int(count as i64)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::String(text.into())
    }
}
