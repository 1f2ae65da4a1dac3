//! Parses a CEL expression, and resolves its variables.

use super::lexer::{Token, create_syntax_error, split_tokens};
use super::syntax::{Comprehension, Expression, Macro, OLD_SELF_INDEX};
use super::value::{Failure, Outcome, Value};

const MAX_RULE_LENGTH: usize = 32 * 1024;
/// Bounds the recursion of the parser and the height of the tree, and so the stack in use.
const MAX_DEPTH: usize = 100;

/// The binary operators, from the lowest precedence to the highest.
const PRECEDENCE_LEVELS: [&[&str]; 5] =
    [&["||"], &["&&"], &["==", "!=", "<", "<=", ">", ">=", "in"], &["+", "-"], &["*", "/", "%"]];

const TYPE_NAMES: [&str; 13] = [
    "bool",
    "bytes",
    "double",
    "google.protobuf.Duration",
    "google.protobuf.Timestamp",
    "int",
    "list",
    "map",
    "null_type",
    "optional_type",
    "string",
    "type",
    "uint",
];

/// A parsed rule.
pub(super) struct Program {
    pub expression: Expression,
    pub uses_old_self: bool,
}

pub(super) fn parse_rule(text: &str) -> Outcome<Program> {
    if text.len() > MAX_RULE_LENGTH {
        return Err(Failure::Unsupported("it is longer than 32 KiB".into()));
    }
    let tokens = split_tokens(text)?;
    let variables = vec!["self", "oldSelf"];
    let mut parser =
        Parser { tokens: &tokens, variables, uses_old_self: false, depth: 0, height: 0 };
    let expression = parser.parse_expression()?;
    match parser.tokens {
        [] => Ok(Program { expression, uses_old_self: parser.uses_old_self }),
        _ => Err(create_syntax_error()),
    }
}

struct Parser<'a> {
    tokens: &'a [Token<'a>],
    variables: Vec<&'a str>,
    uses_old_self: bool,
    /// The number of enclosing expressions.
    depth: usize,
    /// The greatest height among the operands parsed since the last [`Parser::parse_subtree`].
    height: usize,
}

impl<'a> Parser<'a> {
    fn consume(&mut self, text: &str) -> bool {
        match self.tokens {
            [Token::Operator(next), rest @ ..] if *next == text => self.tokens = rest,
            [Token::Identifier("in"), rest @ ..] if text == "in" => self.tokens = rest,
            _ => return false,
        }
        true
    }

    fn expect(&mut self, text: &str) -> Outcome<()> {
        if self.consume(text) { Ok(()) } else { Err(create_syntax_error()) }
    }

    fn parse_identifier(&mut self) -> Outcome<&'a str> {
        let [Token::Identifier(name), rest @ ..] = self.tokens else {
            return Err(create_syntax_error());
        };
        self.tokens = rest;
        Ok(name)
    }

    /// Records a new node above the operands parsed so far.
    fn increase_height(&mut self) -> Outcome<()> {
        self.height += 1;
        self.check_depth()
    }

    fn check_depth(&self) -> Outcome<()> {
        match self.depth + self.height <= MAX_DEPTH {
            true => Ok(()),
            false => Err(Failure::Unsupported("it nests deeper than 100 levels".into())),
        }
    }

    /// Runs `parse` for an operand, whose height does not depend on that of its siblings.
    fn parse_subtree(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Outcome<Expression>,
    ) -> Outcome<Expression> {
        let sibling_height = std::mem::take(&mut self.height);
        self.depth += 1;
        self.check_depth()?;
        let expression = parse(self)?;
        self.depth -= 1;
        self.height = self.height.max(sibling_height);
        Ok(expression)
    }

    fn parse_expression(&mut self) -> Outcome<Expression> {
        self.parse_subtree(|parser| {
            let condition = parser.parse_binary(0)?;
            if !parser.consume("?") {
                return Ok(condition);
            }
            let if_true = parser.parse_expression()?;
            parser.expect(":")?;
            let if_false = parser.parse_expression()?;
            parser.increase_height()?;
            Ok(Expression::Conditional(Box::new([condition, if_true, if_false])))
        })
    }

    /// Parses operators of precedence `min_level` and higher.
    fn parse_binary(&mut self, min_level: usize) -> Outcome<Expression> {
        let mut left = self.parse_unary()?;
        while let Some((level, operator)) = self.consume_binary_operator(min_level) {
            let parse_operand = |parser: &mut Self| parser.parse_binary(level + 1);
            let right = self.parse_subtree(parse_operand)?;
            left = if matches!(operator, "&&" | "||") {
                let mut operands = vec![left, right];
                while self.consume(operator) {
                    operands.push(self.parse_subtree(parse_operand)?);
                }
                Expression::Logical(operator == "||", operands)
            } else {
                Expression::Binary(operator, Box::new([left, right]))
            };
            self.increase_height()?;
        }
        Ok(left)
    }

    fn consume_binary_operator(&mut self, min_level: usize) -> Option<(usize, &'static str)> {
        let mut levels = PRECEDENCE_LEVELS.iter().enumerate().skip(min_level);
        levels.find_map(|(level, names)| Some((level, *names.iter().find(|n| self.consume(n))?)))
    }

    fn parse_unary(&mut self) -> Outcome<Expression> {
        // The server's parser drops each pair of the same unary operator.
        while let [Token::Operator(first @ ("-" | "!")), Token::Operator(second), rest @ ..] =
            self.tokens
            && first == second
        {
            self.tokens = rest;
        }
        let create: fn(_) -> _ = match self.tokens {
            [Token::Operator("-"), Token::Integer(_), ..] => return self.parse_member(),
            [Token::Operator("-"), ..] => Expression::Negate,
            [Token::Operator("!"), ..] => Expression::Not,
            _ => return self.parse_member(),
        };
        self.tokens = &self.tokens[1..];
        let operand = self.parse_subtree(Self::parse_unary)?;
        self.increase_height()?;
        Ok(create(Box::new(operand)))
    }

    fn parse_member(&mut self) -> Outcome<Expression> {
        let mut operand = self.parse_primary()?;
        loop {
            operand = if self.consume(".") {
                let is_optional = self.consume("?");
                let name = self.parse_identifier()?;
                if self.consume("(") {
                    self.parse_method(operand, name)?
                } else {
                    let key = Expression::Literal(name.into());
                    Expression::Access(Box::new([operand, key]), is_optional)
                }
            } else if self.consume("[") {
                let is_optional = self.consume("?");
                let key = self.parse_expression()?;
                self.expect("]")?;
                Expression::Access(Box::new([operand, key]), is_optional)
            } else {
                return Ok(operand);
            };
            self.increase_height()?;
        }
    }

    fn parse_primary(&mut self) -> Outcome<Expression> {
        let sign = if self.consume("-") { -1 } else { 1 };
        let (first, rest) = self.tokens.split_first().ok_or_else(create_syntax_error)?;
        self.tokens = rest;
        let expression = match first {
            Token::Literal(value) => Expression::Literal(value.clone()),
            Token::Integer(magnitude) => {
                let number = i64::try_from(sign * i128::from(*magnitude));
                Expression::Literal(Value::Int(number.map_err(|_| create_syntax_error())?))
            }
            Token::Identifier(name) => self.parse_name(name)?,
            Token::Operator("(") => {
                let inner = self.parse_expression()?;
                return self.expect(")").map(|()| inner);
            }
            Token::Operator("[") => Expression::List(self.parse_sequence("]", Self::parse_item)?),
            Token::Operator("{") => Expression::Map(self.parse_sequence("}", Self::parse_entry)?),
            Token::Operator(_) => return Err(create_syntax_error()),
        };
        self.increase_height().map(|()| expression)
    }

    fn parse_item(&mut self) -> Outcome<(Expression, bool)> {
        let is_optional = self.consume("?");
        Ok((self.parse_expression()?, is_optional))
    }

    fn parse_entry(&mut self) -> Outcome<(Expression, Expression, bool)> {
        let (key, is_optional) = self.parse_item()?;
        self.expect(":")?;
        Ok((key, self.parse_expression()?, is_optional))
    }

    /// Parses comma-separated elements and the `closing` delimiter.
    fn parse_sequence<T>(
        &mut self,
        closing: &str,
        parse_element: fn(&mut Self) -> Outcome<T>,
    ) -> Outcome<Vec<T>> {
        let mut elements = Vec::new();
        while !self.consume(closing) {
            elements.push(parse_element(self)?);
            if !self.consume(",") {
                return self.expect(closing).map(|()| elements);
            }
        }
        Ok(elements)
    }

    /// Parses a variable, a constant, or a call of a function whose name may be qualified.
    fn parse_name(&mut self, first_segment: &str) -> Outcome<Expression> {
        let variable = self.variables.iter().rposition(|name| *name == first_segment);
        if let Some(index) = variable.filter(|_| !matches!(self.tokens, [Token::Operator("("), ..]))
        {
            self.uses_old_self |= index == OLD_SELF_INDEX;
            return Ok(Expression::Variable(index));
        }
        let mut name = first_segment.to_owned();
        while self.consume(".") {
            name.extend([".", self.parse_identifier()?]);
        }
        if self.consume("(") {
            return create_call(&name, self.parse_sequence(")", Self::parse_expression)?);
        }
        let constant = match name.as_str() {
            "true" | "false" => Some(Value::Bool(name == "true")),
            "null" => Some(Value::Null),
            _ => TYPE_NAMES.into_iter().find(|known| *known == name).map(Value::Type),
        };
        let create_error = || Failure::Unsupported(format!("the name `{name}` is unknown").into());
        constant.map(Expression::Literal).ok_or_else(create_error)
    }

    /// Parses what follows `receiver.name(`.
    fn parse_method(&mut self, receiver: Expression, name: &str) -> Outcome<Expression> {
        let Some(kind) = Macro::from_name(name) else {
            let mut arguments = self.parse_sequence(")", Self::parse_expression)?;
            arguments.insert(0, receiver);
            return Ok(Expression::Call(name.into(), arguments));
        };
        let outer_count = self.variables.len();
        self.declare_variable()?;
        let has_two_variables = name != "map"
            && matches!(self.tokens, [Token::Identifier(_), Token::Operator(","), ..]);
        if has_two_variables {
            self.declare_variable()?;
        }
        let mut arguments = self.parse_sequence(")", Self::parse_expression)?;
        self.variables.truncate(outer_count);
        let body = arguments.pop().ok_or_else(create_syntax_error)?;
        let filter = arguments.pop();
        let comprehension =
            Comprehension { kind, range: receiver, has_two_variables, filter, body };
        Ok(Expression::Comprehension(Box::new(comprehension)))
    }

    fn declare_variable(&mut self) -> Outcome<()> {
        let name = self.parse_identifier()?;
        self.variables.push(name);
        self.expect(",")
    }
}

fn create_call(name: &str, mut arguments: Vec<Expression>) -> Outcome<Expression> {
    match (name, arguments.len()) {
        ("has", 1) => match arguments.pop() {
            Some(Expression::Access(operands, false)) => Ok(Expression::Presence(operands)),
            _ => Err(create_syntax_error()),
        },
        _ => Ok(Expression::Call(name.into(), arguments)),
    }
}
