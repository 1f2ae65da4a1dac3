//! A cursor over a typed or JSON value, through which constraints and rules read and report.
//!
//! Paths cost nothing while the value is valid: [`run_rule`] first runs a rule without recording
//! them, and runs it again only if it reported a problem. A rule must therefore be pure.

use std::cell::{Cell, RefCell};
use std::fmt::Display;

use serde_json::Value;

use super::pattern::DEFAULT_PATTERN_BUDGET;
use crate::path::{Path, PathRef, PathSegment};
use crate::problem::{Problem, ProblemKind};
use crate::reflect::ValueRef;
use crate::release::Release;
use crate::scalar::{Amount, Quantity};
use crate::shape::{Field, Flags, Shape, Ty};

/// The state that all rules of one validation share.
pub(super) struct Context {
    /// The target release, or `None` for the newest.
    release: Option<Release>,
    /// Whether the rule comes from a CRD, where an empty value differs from an absent one.
    is_custom: Cell<bool>,
    is_embedded: Cell<bool>,
    is_recording: Cell<bool>,
    /// The number of reports so far, whether or not they were recorded.
    report_count: Cell<usize>,
    /// Each recorded node's parent (an index plus one, or 0 for the root) and last segment.
    segments: RefCell<Vec<(usize, PathSegment)>>,
    problems: RefCell<Vec<Problem>>,
    pub(super) pattern_budget: Cell<u64>,
}

impl Context {
    #[inline]
    pub(super) fn new(release: Option<Release>) -> Self {
        Self {
            release,
            is_custom: Cell::new(false),
            is_embedded: Cell::new(false),
            is_recording: Cell::new(false),
            report_count: Cell::new(0),
            segments: RefCell::default(),
            problems: RefCell::default(),
            pattern_budget: Cell::new(DEFAULT_PATTERN_BUDGET),
        }
    }

    fn get_path(&self, mut location: usize) -> Path {
        let (segments, mut path) = (self.segments.borrow(), Vec::new());
        while let Some((parent, segment)) = location.checked_sub(1).and_then(|i| segments.get(i)) {
            path.push(segment.clone());
            location = *parent;
        }
        path.reverse();
        Path(path)
    }
}

/// The struct that a rule runs on.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub value: ValueRef<'a>,
    pub shape: &'static Shape,
    pub path: &'a PathRef<'a>,
}

/// Runs `rule` on `subject` and appends what it reports to `problems`. `is_custom` selects JSON
/// Schema's treatment of empty values over Go's.
pub(super) fn run_rule(
    context: &Context,
    subject: Subject<'_>,
    is_custom: bool,
    problems: &mut Vec<Problem>,
    rule: &dyn Fn(Node<'_>),
) {
    let ty = Ty::from(subject.shape);
    let present_fields = find_present_fields(subject.value);
    let root = Node {
        value: subject.value,
        ty: &ty,
        shape: Some(subject.shape),
        field: None,
        present_fields,
        location: 0,
        context,
    };
    let budget = context.pattern_budget.get();
    context.is_custom.set(is_custom);
    context.is_embedded.set(!matches!(subject.path, PathRef::Root));
    context.report_count.set(0);
    rule(root);
    if context.report_count.get() == 0 {
        return;
    }
    context.pattern_budget.set(budget);
    context.is_recording.set(true);
    rule(root);
    context.is_recording.set(false);
    context.segments.borrow_mut().clear();
    let prefix = subject.path.path();
    for mut problem in context.problems.take() {
        problem.path = prefix.join(&problem.path);
        problems.push(problem);
    }
}

/// A value at some path, which may be absent. Navigation continues through absent values.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    /// JSON scalars and arrays are converted, so only an object is [`ValueRef::Json`].
    pub(super) value: ValueRef<'a>,
    ty: &'a Ty,
    /// The shape of `ty`, which every lookup of a field needs.
    shape: Option<&'static Shape>,
    field: Option<&'static Field>,
    /// The bits of the fields that a typed struct has, so that reading an absent one is cheap.
    present_fields: u64,
    /// An index plus one into [`Context::segments`].
    location: usize,
    pub(super) context: &'a Context,
}

impl<'a> Node<'a> {
    /// The field or map entry `name`.
    pub(super) fn get(self, name: &str) -> Node<'a> {
        self.get_member(name, self.find_field(name))
    }

    /// The field or map entry `name`, if it is present. This is faster than `get` if it is not.
    pub(super) fn get_present(&self, name: &str) -> Option<Node<'a>> {
        if !self.is_present() {
            return None;
        }
        match (self.value, self.find_field(name)) {
            (ValueRef::Object(_), Some((index, _))) if !self.may_have_field(index) => None,
            (_, field) => Some(self.get_member(name, field)).filter(|node| node.is_present()),
        }
    }

    #[inline(always)]
    fn find_field(&self, name: &str) -> Option<(usize, &'static Field)> {
        let shape = self.get_shape()?;
        shape.find_field_index(name).map(|index| (index, &shape.fields[index]))
    }

    /// Like [`Self::get`], for a member whose field and its index are known.
    #[inline(always)]
    pub(super) fn get_member(
        &self,
        name: &str,
        indexed_field: Option<(usize, &'static Field)>,
    ) -> Node<'a> {
        let value = match (self.value, indexed_field) {
            (ValueRef::Object(object), Some((index, _))) if self.may_have_field(index) => {
                object.get_field_by_index(index).unwrap_or(ValueRef::Absent)
            }
            (ValueRef::Json(json), _) => json.get(name).map_or(ValueRef::Absent, ValueRef::Json),
            (ValueRef::Map(map), _) => map.get_value(name),
            _ => ValueRef::Absent,
        };
        let field = indexed_field.map(|(_, field)| field);
        let ty = field.map_or_else(|| self.get_element_type(), |field| &field.ty);
        self.create_child(value, ty, field, || PathSegment::Key(name.to_owned()))
    }

    fn may_have_field(self, index: usize) -> bool {
        self.present_fields & get_field_bit(index) != 0
    }

    /// Returns the bits of the fields that a struct has, typed or not.
    pub(super) fn collect_present_fields(self) -> u64 {
        let (ValueRef::Json(Value::Object(members)), Some(shape)) = (self.value, self.get_shape())
        else {
            return self.present_fields;
        };
        let indexes = members.keys().filter_map(|name| shape.find_field_index(name));
        indexes.fold(0, |bits, index| bits | get_field_bit(index))
    }

    /// The list item at `index`.
    pub(super) fn get_item(&self, index: usize) -> Node<'a> {
        let value = match self.value {
            ValueRef::List(list) => list.get_item(index),
            _ => ValueRef::Absent,
        };
        self.create_child(value, self.get_element_type(), None, || PathSegment::Index(index))
    }

    /// The items of a list. Any other value has none.
    pub(super) fn items(self) -> impl Iterator<Item = Node<'a>> + Clone {
        let items = (0..).map(move |index| self.get_item(index));
        items.take_while(|item| !matches!(item.value, ValueRef::Absent))
    }

    /// Calls `visit` with each key and value of a map.
    pub(super) fn for_each_entry(self, mut visit: impl FnMut(&'a str, Node<'a>)) {
        let ty = self.get_element_type();
        let mut visit_entry = |key: &'a str, value: ValueRef<'a>| {
            visit(key, self.create_child(value, ty, None, || PathSegment::Key(key.to_owned())));
        };
        match self.value {
            ValueRef::Json(Value::Object(entries)) => {
                entries.iter().for_each(|(key, value)| visit_entry(key, ValueRef::Json(value)));
            }
            ValueRef::Map(map) => map.for_each_entry(&mut |key, value| visit_entry(key, value)),
            _ => {}
        }
    }

    /// Calls `visit` with the name and value of each field of a struct that is present.
    pub(super) fn for_each_field(self, mut visit: impl FnMut(&'static str, Node<'a>)) {
        let Some(shape) = self.get_shape() else { return };
        let mut visit_field = |field: &'static Field, value: ValueRef<'a>| {
            let create_segment = || PathSegment::Key(field.name.to_owned());
            visit(field.name, self.create_child(value, &field.ty, Some(field), create_segment));
        };
        if let ValueRef::Object(object) = self.value {
            object.for_each_field(visit_field);
        } else if let ValueRef::Json(Value::Object(members)) = self.value {
            for (name, value) in members.iter().filter(|(_, value)| !value.is_null()) {
                shape.field(name).inspect(|field| visit_field(field, ValueRef::Json(value)));
            }
        }
    }

    /// A node at the same path whose value is the string `text`, such as a map's key.
    pub(super) fn with_str(self, text: &'a str) -> Node<'a> {
        Node { value: ValueRef::Str(text), ty: &Ty::String, shape: None, field: None, ..self }
    }

    fn get_element_type(self) -> &'static Ty {
        self.ty.element().unwrap_or(&Ty::Any)
    }

    #[inline(always)]
    fn create_child(
        &self,
        value: ValueRef<'a>,
        ty: &'a Ty,
        field: Option<&'static Field>,
        create_segment: impl FnOnce() -> PathSegment,
    ) -> Node<'a> {
        let mut location = 0;
        if self.context.is_recording.get() {
            let mut segments = self.context.segments.borrow_mut();
            segments.push((self.location, create_segment()));
            location = segments.len();
        }
        let present_fields = find_present_fields(value);
        Node {
            value: unwrap_json(value),
            ty,
            shape: ty.shape(),
            field,
            present_fields,
            location,
            context: self.context,
        }
    }

    /// The shape, if the value's type is a struct.
    pub(super) fn get_shape(self) -> Option<&'static Shape> {
        self.shape
    }

    /// The table row, if the node is a field of a struct.
    pub(super) fn get_field(self) -> Option<&'static Field> {
        self.field
    }

    /// Whether the rule runs on a resource inside another object.
    pub(super) fn is_embedded(self) -> bool {
        self.context.is_embedded.get()
    }

    /// Whether the rule comes from a CRD.
    pub(super) fn is_custom(self) -> bool {
        self.context.is_custom.get()
    }

    /// Whether the target release is 1.`minor` or later.
    pub(super) fn is_since(self, minor: u8) -> bool {
        self.context.release.is_none_or(|release| release.minor() >= minor)
    }

    /// Whether the document has a value other than null here.
    pub(super) fn is_present(self) -> bool {
        !matches!(self.value, ValueRef::Absent | ValueRef::Null)
    }

    /// Whether the server can tell the value from an absent one. In a built-in kind it cannot
    /// for a field that holds its Go zero value.
    pub(super) fn is_set(self) -> bool {
        if self.is_custom() {
            return !matches!(self.value, ValueRef::Absent);
        }
        let Some(field) = self.field else { return self.is_present() };
        match self.value {
            ValueRef::Absent | ValueRef::Null => false,
            ValueRef::Str("") => field.is_go_pointer(),
            ValueRef::Int(0) | ValueRef::Bool(false) => !field.flags.intersects(Flags::OMIT_EMPTY),
            ValueRef::Bytes(_) | ValueRef::List(_) | ValueRef::Map(_) => !self.is_empty(),
            ValueRef::Json(_) => !matches!(self.ty, Ty::Map(_)) || !self.is_empty(),
            _ => true,
        }
    }

    /// Whether the value is absent, null, or a string, list or map of length 0.
    pub(super) fn is_empty(self) -> bool {
        match self.value {
            ValueRef::Absent | ValueRef::Null => true,
            ValueRef::Str(text) => text.is_empty(),
            ValueRef::Bytes(bytes) => bytes.0.is_empty(),
            ValueRef::List(list) => matches!(list.get_item(0), ValueRef::Absent),
            ValueRef::Map(_) | ValueRef::Json(_) => self.get_shape().is_none() && self.len() == 0,
            _ => false,
        }
    }

    /// The number of items of a list or entries of a map, and 0 for any other value.
    pub(super) fn len(self) -> usize {
        match self.value {
            ValueRef::List(list) => list.iter().count(),
            ValueRef::Map(map) => map.len(),
            ValueRef::Json(Value::Object(entries)) => entries.len(),
            _ => 0,
        }
    }

    /// The field's default as JSON text, if the field is unset and has one.
    fn get_effective_default(self) -> Option<&'static str> {
        let field = self.field.filter(|field| !field.default.is_empty())?;
        // The server serializes such a zero, but its defaulting cannot tell it from an absent value.
        let is_go_zero =
            matches!(self.value, ValueRef::Int(0)) && !self.is_custom() && !field.is_go_pointer();
        (is_go_zero || !self.is_set()).then_some(field.default)
    }

    /// The string, or the field's default if the field is unset.
    pub(super) fn as_str(self) -> Option<&'a str> {
        match (self.get_effective_default(), self.value) {
            (Some(default), _) => default.strip_prefix('"')?.strip_suffix('"'),
            (None, ValueRef::Str(text)) => Some(text),
            _ => None,
        }
    }

    /// The integer, or the field's default if the field is unset.
    pub(super) fn as_i64(self) -> Option<i64> {
        match (self.get_effective_default(), self.value) {
            (Some(default), _) => default.parse().ok(),
            (None, ValueRef::Int(number)) => Some(number),
            _ => None,
        }
    }

    /// The boolean, or the field's default if the field is unset.
    pub(super) fn as_bool(self) -> Option<bool> {
        match (self.get_effective_default(), self.value) {
            (Some(default), _) => default.parse().ok(),
            (None, ValueRef::Bool(value)) => Some(value),
            _ => None,
        }
    }

    /// The numeric value, if the node is a well-formed quantity.
    pub(super) fn as_amount(self) -> Option<Amount> {
        match (self.value, self.ty.non_null()) {
            (ValueRef::Quantity(quantity), _) => quantity.amount().ok(),
            (ValueRef::Int(number), Ty::Quantity) => Some(number.into()),
            (ValueRef::Str(text), Ty::Quantity) => Quantity(text.to_owned()).amount().ok(),
            (ValueRef::Float(number), Ty::Quantity) => Quantity(number.to_string()).amount().ok(),
            _ => None,
        }
    }

    /// Reports a violation that the server rejects. `help` may be empty.
    #[cold]
    pub(super) fn report_error(self, message: impl Display, help: impl Display) {
        let create_kind =
            if self.is_custom() { ProblemKind::Invalid } else { ProblemKind::ServerRule };
        self.report(|| create_kind(message.to_string()), &help, false);
    }

    /// Reports a value that the server accepts with a warning. `help` may be empty.
    #[cold]
    pub(super) fn report_warning(self, message: impl Display, help: impl Display) {
        self.report(|| ProblemKind::ServerRule(message.to_string()), &help, true);
    }

    /// Reports a rule that could not be evaluated.
    #[cold]
    pub(super) fn report_not_checked(self, message: impl Display, help: impl Display) {
        self.report(|| ProblemKind::NotChecked(message.to_string()), &help, false);
    }

    /// Reports a problem of any kind at this node.
    pub(super) fn report(
        self,
        create_kind: impl FnOnce() -> ProblemKind,
        help: &dyn Display,
        is_accepted_by_server: bool,
    ) {
        let context = self.context;
        context.report_count.set(context.report_count.get() + 1);
        if context.is_recording.get() {
            let problem = Problem::new(context.get_path(self.location), create_kind());
            let problem = Problem { is_accepted_by_server, ..problem.with_help(help.to_string()) };
            context.problems.borrow_mut().push(problem);
        }
    }

    /// Runs `rule` and returns its problems instead of reporting them. The result is `None` if
    /// there are none. Outside a recording run their number is unknown, and the list is empty.
    pub(super) fn capture_problems(self, rule: impl FnOnce()) -> Option<Vec<Problem>> {
        let context = self.context;
        let (report_count, start) = (context.report_count.get(), context.problems.borrow().len());
        rule();
        let has_reports = context.report_count.replace(report_count) > report_count;
        has_reports.then(|| context.problems.borrow_mut().split_off(start))
    }

    /// Reports the `problems` that [`Self::capture_problems`] returned.
    pub(super) fn restore_problems(self, problems: impl IntoIterator<Item = Problem>) {
        self.context.report_count.set(self.context.report_count.get() + 1);
        self.context.problems.borrow_mut().extend(problems);
    }
}

/// Fields whose indexes differ by 64 share a bit.
#[inline]
pub(super) fn get_field_bit(index: usize) -> u64 {
    1 << (index % 64)
}

#[inline]
fn find_present_fields(value: ValueRef<'_>) -> u64 {
    let mut bits = 0;
    if let ValueRef::Object(object) = value {
        object.visit_fields(&mut |index, _| bits |= get_field_bit(index));
    }
    bits
}

/// Converts a JSON scalar or array to the variant that a typed value has.
#[inline]
fn unwrap_json(value: ValueRef<'_>) -> ValueRef<'_> {
    let ValueRef::Json(json) = value else { return value };
    match json {
        Value::Null => ValueRef::Null,
        Value::Bool(value) => ValueRef::Bool(*value),
        Value::Number(number) => match number.as_i64() {
            Some(integer) => ValueRef::Int(integer),
            None => ValueRef::Float(number.as_f64().unwrap_or(f64::NAN)),
        },
        Value::String(text) => ValueRef::Str(text),
        Value::Array(items) => ValueRef::List(items),
        Value::Object(_) => value,
    }
}
