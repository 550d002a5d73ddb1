//! Parses a source with tree-sitter, and maps each grammar's node kinds to ours.

use tree_sitter::TreeCursor;

use super::grammar::{BoundedParser, Grammar};
use super::tree::{Entry, Kind, Slot, Tree};

/// The longest source that is parsed. The search for a fix does more than linear work.
const MAX_BYTES: usize = 100_000;
/// Anything deeper is one node, so that walking the tree cannot overflow the stack.
const MAX_DEPTH: usize = 200;

impl<'a> Tree<'a> {
    /// Parses `text`. A part that the parser does not understand becomes one node of no particular
    /// kind.
    pub fn parse(text: &'a str, grammar: Grammar) -> Option<Self> {
        let parsed =
            BoundedParser::new(grammar).filter(|_| text.len() <= MAX_BYTES)?.parse(text)?;
        let mut tree = Self { text, entries: Vec::new() };
        tree.add(&mut parsed.walk(), None, 0);
        tree.entries.first().is_some_and(|root| root.kind == Kind::Module).then_some(tree)
    }

    /// Adds the node at the cursor, and its descendants. `parent` is a node's number, with what its
    /// grammar calls it.
    fn add(&mut self, cursor: &mut TreeCursor, parent: Option<(usize, &str)>, depth: usize) {
        let (node, field) = (cursor.node(), cursor.field_name().unwrap_or_default());
        let (parent, within) = (parent.map(|it| it.0), parent.map_or("", |it| it.1));
        let is_directive = within.starts_with("preproc_") && matches!(field, "condition" | "name");
        let Some(text) = self.text.get(node.byte_range()) else { return };
        if node.is_extra() && !node.is_error() || is_directive {
            return;
        }
        let lacks_part =
            node.has_error() && node.children(&mut node.walk()).any(|it| it.is_missing());
        let is_opaque = node.is_error() || lacks_part || depth > MAX_DEPTH;
        let kind = match node.kind() {
            _ if is_opaque => Kind::Other,
            _ if !node.is_named() => Kind::Token,
            "identifier" => name_kind(field, within),
            "unary_expression" | "unary_operator" | "preproc_arg"
                if text.parse::<i64>().is_ok() =>
            {
                Kind::Number
            }
            "compound_statement" if within == "switch_statement" => Kind::Other,
            name => kind(name),
        };
        let (number, slot) = (self.entries.len(), slot(field, within, kind));
        self.entries.push(Entry { kind, slot, range: node.byte_range(), parent, after: 0 });
        let is_leaf = matches!(kind, Kind::Number | Kind::Text | Kind::Token)
            || node.kind().contains("import")
            || matches!(
                node.kind(),
                "global_statement" | "qualified_identifier" | "preproc_include"
            );
        if !is_opaque && !is_leaf && cursor.goto_first_child() {
            self.add(cursor, Some((number, node.kind())), depth + 1);
            while cursor.goto_next_sibling() {
                self.add(cursor, Some((number, node.kind())), depth + 1);
            }
            cursor.goto_parent();
            self.drop_outer_comments(number);
        }
        self.entries[number].after = self.entries.len();
    }

    fn drop_outer_comments(&mut self, number: usize) {
        if let (Some(first), Some(last)) = (self.entries.get(number + 1), self.entries.last()) {
            self.entries[number].range = first.range.start..last.range.end;
        }
    }
}

fn name_kind(field: &str, within: &str) -> Kind {
    match (field, within) {
        ("declarator", "function_declarator") => Kind::Label,
        ("declarator", _)
        | ("name", "variable_declarator" | "formal_parameter" | "enhanced_for_statement")
        | ("name", "default_parameter")
        | (_, "parameters" | "formal_parameters" | "array_pattern")
        | (_, "reference_declarator" | "structured_binding_declarator") => Kind::Declared,
        ("name" | "field" | "attribute", _) | (_, "scoped_identifier") => Kind::Label,
        _ => Kind::Name,
    }
}

#[rustfmt::skip]
fn kind(name: &str) -> Kind {
    match name {
        "translation_unit" | "program" | "module" => Kind::Module,
        "function_definition" | "method_declaration" | "constructor_declaration"
        | "function_declaration" | "function_expression" | "arrow_function"
        | "method_definition" | "lambda_expression" => Kind::Function,
        "compound_statement" | "block" | "statement_block" => Kind::Block,
        "if_statement" => Kind::If,
        "elif_clause" => Kind::Elif,
        "else_clause" => Kind::Else,
        "for_statement" | "while_statement" | "do_statement" | "for_range_loop"
        | "enhanced_for_statement" | "for_in_statement" => Kind::Loop,
        "switch_statement" | "switch_expression" => Kind::Switch,
        "case_statement" | "switch_block_statement_group" | "switch_case" | "switch_default" => {
            Kind::Case
        }
        "return_statement" => Kind::Return,
        "break_statement" => Kind::Break,
        "continue_statement" => Kind::Continue,
        "expression_statement" => Kind::Statement,
        "declaration" | "field_declaration" | "local_variable_declaration"
        | "lexical_declaration" | "variable_declaration" => Kind::Declaration,
        "parameter_declaration" | "optional_parameter_declaration" | "formal_parameter" => {
            Kind::Parameter
        }
        "init_declarator" | "array_declarator" | "pointer_declarator" | "variable_declarator" => {
            Kind::Declarator
        }
        "binary_expression" | "binary_operator" | "boolean_operator" | "comparison_operator" => {
            Kind::Binary
        }
        "unary_expression" | "unary_operator" | "not_operator" | "pointer_expression" => Kind::Unary,
        "assignment_expression" | "assignment" | "augmented_assignment"
        | "augmented_assignment_expression" => Kind::Assignment,
        "update_expression" => Kind::Update,
        "conditional_expression" | "ternary_expression" => Kind::Ternary,
        "call_expression" | "call" | "method_invocation" | "object_creation_expression"
        | "new_expression" => Kind::Call,
        "argument_list" | "arguments" => Kind::Arguments,
        "subscript_expression" | "array_access" | "subscript" => Kind::Index,
        "field_expression" | "field_access" | "attribute" | "member_expression" => Kind::Member,
        "parenthesized_expression" | "condition_clause" | "subscript_argument_list"
        | "dimensions_expr" => Kind::Group,
        "initializer_list" | "array_initializer" | "array" | "list" | "tuple" | "expression_list"
        | "pattern_list" => Kind::List,
        "field_identifier" | "property_identifier" => Kind::Label,
        "number_literal" | "decimal_integer_literal" | "integer" | "number" => Kind::Number,
        "char_literal" | "character_literal" | "string_literal" | "string" | "template_string" => {
            Kind::Text
        }
        "true" | "false" => Kind::Bool,
        "preproc_def" | "template_argument_list" | "enumerator_list" | "switch_label" => {
            Kind::Constant
        }
        _ => Kind::Other,
    }
}

fn slot(field: &str, within: &str, kind: Kind) -> Slot {
    match (field, within) {
        _ if kind == Kind::Token => Slot::Any,
        (_, "conditional_expression" | "ternary_expression") => Slot::Any,
        ("condition", _) => Slot::Condition,
        ("body", "switch_case" | "switch_default") => Slot::Any,
        ("body" | "consequence", _) | (_, "else_clause") => Slot::Body,
        ("alternative", _) => Slot::Otherwise,
        ("initializer" | "init" | "update" | "increment", "for_statement") => Slot::Header,
        ("left", _) => Slot::Left,
        ("right", _) => Slot::Right,
        ("function" | "object" | "array", _)
        | ("argument", "subscript_expression" | "field_expression")
        | ("value", "subscript") => Slot::Object,
        ("value", _) => Slot::Value,
        ("type", _) => Slot::Type,
        ("size", _) | ("dimensions", "array_creation_expression") => Slot::Size,
        _ => Slot::Any,
    }
}
