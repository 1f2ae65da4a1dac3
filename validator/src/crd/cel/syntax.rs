//! The syntax tree of a CEL expression.

use std::rc::Rc;

use super::value::Value;

/// The index of `self` among the variables. Those of comprehensions follow `oldSelf`.
pub(super) const SELF_INDEX: usize = 0;
pub(super) const OLD_SELF_INDEX: usize = 1;

pub(super) enum Expression {
    Literal(Value),
    Variable(usize),
    /// Each item, with whether it is written `?item`.
    List(Vec<(Expression, bool)>),
    /// Each key and value, with whether the key is written `?key`.
    Map(Vec<(Expression, Expression, bool)>),
    /// `operand.key` or `operand[key]`, with whether it is written `.?key` or `[?key]`.
    Access(Box<[Expression; 2]>, bool),
    /// `has(operand.key)`.
    Presence(Box<[Expression; 2]>),
    Not(Box<Expression>),
    Negate(Box<Expression>),
    Binary(&'static str, Box<[Expression; 2]>),
    /// The operands of `&&` or `||`, with the value of one that decides the result.
    Logical(bool, Vec<Expression>),
    Conditional(Box<[Expression; 3]>),
    /// A function and its arguments. The receiver of a method is the first.
    Call(Rc<str>, Vec<Expression>),
    Comprehension(Box<Comprehension>),
}

/// A macro that evaluates `body` for each element of `range`.
pub(super) struct Comprehension {
    pub kind: Macro,
    pub range: Expression,
    /// Whether it binds the index or key and the value, instead of only an item or key.
    pub has_two_variables: bool,
    pub filter: Option<Expression>,
    pub body: Expression,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Macro {
    All,
    Exists,
    ExistsOne,
    Filter,
    Map,
    SortBy,
    TransformMap,
    TransformMapEntry,
    OptionalMap,
    OptionalFlatMap,
}

impl Macro {
    pub(super) fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "all" => Self::All,
            "exists" => Self::Exists,
            "exists_one" | "existsOne" => Self::ExistsOne,
            "filter" => Self::Filter,
            "map" | "transformList" => Self::Map,
            "sortBy" => Self::SortBy,
            "transformMap" => Self::TransformMap,
            "transformMapEntry" => Self::TransformMapEntry,
            "optMap" => Self::OptionalMap,
            "optFlatMap" => Self::OptionalFlatMap,
            _ => return None,
        })
    }
}
