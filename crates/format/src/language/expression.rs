//! Arithmetic on the values that an input has had so far.

use super::{Number, Value, Variable};

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(Number),
    Variable(Variable),
    /// The number of characters in a text.
    Length(Variable),
    /// The place of a value in its list, or else of its line in its table, from 1.
    Index,
    Binary(Operator, Box<[Expression; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// It rounds down.
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

/// The latest value of each variable, or of a text its length.
#[derive(Clone, Default)]
pub struct Scope {
    measures: Vec<Option<Number>>,
    pub index: usize,
}

impl Scope {
    pub fn set(&mut self, variable: Variable, value: &Value) {
        if self.measures.len() <= variable {
            self.measures.resize(variable + 1, None);
        }
        self.measures[variable] = Some(value.measure());
    }

    /// Returns a copy in which neither the index nor those variables have a value.
    pub fn without(&self, variables: impl Iterator<Item = Variable>) -> Self {
        let mut measures = self.measures.clone();
        variables.filter(|&it| it < self.measures.len()).for_each(|it| measures[it] = None);
        Self { measures, index: 0 }
    }

    pub fn get(&self, variable: Variable) -> Option<Number> {
        *self.measures.get(variable)?
    }
}

impl Operator {
    /// The operators that stand between their operands, each with how tightly it binds.
    pub const INFIX: [(&str, Self, u8); 6] = [
        ("+", Self::Add, 1),
        ("-", Self::Subtract, 1),
        ("*", Self::Multiply, 2),
        ("/", Self::Divide, 2),
        ("%", Self::Remainder, 2),
        ("^", Self::Power, 3),
    ];
    pub const FUNCTIONS: [(&str, Self); 2] = [("min", Self::Min), ("max", Self::Max)];

    fn apply(self, left: Number, right: Number) -> Option<Number> {
        match self {
            Self::Add => left.combined(right, i128::checked_add),
            Self::Subtract => left.combined(right, i128::checked_sub),
            Self::Multiply => left.times(right),
            Self::Divide => Some(left.integer()?.checked_div_euclid(right.integer()?)?.into()),
            Self::Remainder => left.combined(right, i128::checked_rem_euclid),
            Self::Power => {
                Some(left.integer()?.saturating_pow(right.integer()?.try_into().ok()?).into())
            }
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        }
    }
}

impl Comparison {
    pub const ALL: [(&str, Self); 6] = [
        ("<", Self::Less),
        ("<=", Self::AtMost),
        ("==", Self::Equal),
        ("!=", Self::Unequal),
        (">=", Self::AtLeast),
        (">", Self::Greater),
    ];

    pub fn holds(self, left: Number, right: Number) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }

    /// Returns the comparison with its sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::Equal | Self::Unequal => self,
        }
    }
}

impl Expression {
    pub fn binary(self, operator: Operator, right: impl Into<Self>) -> Self {
        Self::Binary(operator, Box::new([self, right.into()]))
    }

    /// As [`Self::binary`], but it works out a result that depends on no variable.
    pub fn folded(self, operator: Operator, right: impl Into<Self>) -> Self {
        let whole = self.binary(operator, right);
        whole.constant().map_or(whole, Self::Number)
    }

    /// Returns `None` if a variable has no value yet, or the arithmetic is undefined.
    pub fn evaluate(&self, scope: &Scope) -> Option<Number> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Variable(variable) | Self::Length(variable) => scope.get(*variable),
            Self::Index => (scope.index > 0).then(|| (scope.index as i128).into()),
            Self::Binary(operator, sides) => {
                operator.apply(sides[0].evaluate(scope)?, sides[1].evaluate(scope)?)
            }
        }
    }

    pub fn count(&self, scope: &Scope) -> Option<usize> {
        self.evaluate(scope)?.integer()?.try_into().ok()
    }

    pub fn constant(&self) -> Option<Number> {
        self.evaluate(&Scope::default())
    }

    pub fn variables(&self) -> Vec<Variable> {
        match self {
            Self::Number(_) | Self::Index => Vec::new(),
            Self::Variable(variable) | Self::Length(variable) => vec![*variable],
            Self::Binary(_, sides) => sides.iter().flat_map(Self::variables).collect(),
        }
    }

    pub fn has_index(&self) -> bool {
        matches!(self, Self::Index)
            || matches!(self, Self::Binary(_, sides) if sides.iter().any(Self::has_index))
    }

    /// Returns the variable, if it is one alone or its length.
    pub fn lone_variable(&self) -> Option<Variable> {
        match *self {
            Self::Variable(variable) | Self::Length(variable) => Some(variable),
            _ => None,
        }
    }

    /// Replaces every variable. Returns `None` if one has no replacement.
    pub fn substituted(&self, replacement: &dyn Fn(Variable) -> Option<Self>) -> Option<Self> {
        match self {
            Self::Number(_) | Self::Index => Some(self.clone()),
            Self::Variable(variable) | Self::Length(variable) => replacement(*variable),
            Self::Binary(operator, sides) => {
                let left = sides[0].substituted(replacement)?;
                Some(left.folded(*operator, sides[1].substituted(replacement)?))
            }
        }
    }
}

impl From<i128> for Expression {
    fn from(integer: i128) -> Self {
        Self::Number(integer.into())
    }
}

impl From<Number> for Expression {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}
