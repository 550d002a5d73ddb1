//! What the values of an input must satisfy.

use super::{Comparison, Expression, Kind, Template, Value, Variable};

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// The variables that it is about. Only a [`Property`] has several.
    pub subjects: Vec<Variable>,
    pub condition: Condition,
    pub is_guess: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    // Each value satisfies these by itself.
    Range(Expression, Expression),
    /// A number may have this many digits after its point. Without this, it is an integer.
    Decimals(u32),
    OneOf(Vec<Value>),
    /// The characters that a text may have, in order.
    Alphabet(Vec<char>),
    Length(Expression, Expression),
    Template(Template),
    /// Its subject is the last of its variables.
    Require(Expression, Comparison, Expression),

    // All the values in a table satisfy these together. A text's cells are its characters.
    Sum(Comparison, Expression),
    /// The least and the most cells that have this value. `None` is no limit.
    Has(Expression, Option<Expression>, Value),
    /// Every cell in that place has this value.
    At(Place, Value),
    Property(Property, Extent),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Border,
    Diagonal,
    First,
    Last,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// Of several subjects, no two lines have the same values for all.
    Distinct,
    /// Every value of its range comes once.
    Permutation,
    Sorted,
    Decreasing,
    Symmetric,
    /// Each value names the parent of a tree's node. The root has the least value of the range, and
    /// the nodes are numbered from the next one.
    Parents,

    // The two subjects of these are the ends of a graph's edges.
    Simple,
    Connected,
    Tree,
    Acyclic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Table,
    EachLine,
}

impl Place {
    pub const ALL: [(&str, Self); 4] = [
        ("border", Self::Border),
        ("diagonal", Self::Diagonal),
        ("first", Self::First),
        ("last", Self::Last),
    ];

    /// Whether a cell is there. Both pairs are a row and a column.
    pub fn holds(self, [row, column]: [usize; 2], [rows, columns]: [usize; 2]) -> bool {
        match self {
            Self::Border => row == 0 || column == 0 || row + 1 == rows || column + 1 == columns,
            Self::Diagonal => row == column,
            Self::First => row == 0 && column == 0,
            Self::Last => row + 1 == rows && column + 1 == columns,
        }
    }
}

impl Property {
    pub const ALL: [(&str, Self); 10] = [
        ("distinct", Self::Distinct),
        ("permutation", Self::Permutation),
        ("sorted", Self::Sorted),
        ("decreasing", Self::Decreasing),
        ("symmetric", Self::Symmetric),
        ("parents", Self::Parents),
        ("simple", Self::Simple),
        ("connected", Self::Connected),
        ("tree", Self::Tree),
        ("acyclic", Self::Acyclic),
    ];

    pub fn is_of_graph(self) -> bool {
        matches!(self, Self::Simple | Self::Connected | Self::Tree | Self::Acyclic)
    }
}

impl Rule {
    pub fn new(subject: Variable, condition: Condition) -> Self {
        Self { subjects: vec![subject], condition, is_guess: false }
    }

    /// Returns `None` if neither side has a variable.
    pub fn require(left: Expression, comparison: Comparison, right: Expression) -> Option<Self> {
        let last = left.variables().into_iter().chain(right.variables()).max()?;
        Some(Self::new(last, Condition::Require(left, comparison, right)))
    }

    pub fn guessed(self) -> Self {
        Self { is_guess: true, ..self }
    }

    /// Returns the last of its subjects.
    pub fn owner(&self) -> Variable {
        self.subjects.iter().copied().max().unwrap_or_default()
    }

    pub fn is(&self, property: Property) -> bool {
        matches!(self.condition, Condition::Property(own, _) if own == property)
    }
}

impl Condition {
    /// Returns the kind of variable that it implies.
    pub fn kind(&self) -> Kind {
        let of_text = |has_space| if has_space { Kind::Phrase } else { Kind::Word };
        match self {
            Self::Alphabet(alphabet) => of_text(alphabet.contains(&' ')),
            Self::Template(_) => Kind::Word,
            Self::OneOf(values) if values.iter().any(|value| value.number().is_none()) => {
                of_text(values.iter().any(|value| value.to_string().contains(' ')))
            }
            _ => Kind::Number,
        }
    }

    pub fn is_of_each_value(&self) -> bool {
        !matches!(self, Self::Sum(..) | Self::Has(..) | Self::At(..) | Self::Property(..))
    }

    pub fn expressions(&self) -> Vec<&Expression> {
        match self {
            Self::Range(one, other) | Self::Length(one, other) | Self::Require(one, _, other) => {
                vec![one, other]
            }
            Self::Sum(_, bound) => vec![bound],
            Self::Has(least, most, _) => [least].into_iter().chain(most).collect(),
            _ => Vec::new(),
        }
    }

    pub fn mentions(&self, variable: Variable) -> bool {
        self.expressions().iter().any(|it| it.variables().contains(&variable))
    }
}
