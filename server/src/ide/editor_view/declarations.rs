//! The outline of an inactive branch, which our own parser never saw.

use std::ops::Range;

use tree_sitter::Node;

use super::tree::{nodes, parse, range_of};
use crate::dialect::Language;
use crate::ide::Sort;
use crate::ide::symbols::Outline;

/// The functions, structs and variables that this part of the text declares outside functions.
pub(in crate::ide) fn declarations(
    text: &str,
    branch: Range<usize>,
    language: Language,
) -> Vec<Outline> {
    let shift = branch.start as u32;
    let in_file = |node: Node<'_>| {
        let Range { start, end } = range_of(node);
        shift + start..shift + end
    };
    let text = &text[branch];
    let Some(tree) = parse(text, language, None) else {
        return Vec::new();
    };
    let mut found: Vec<Outline> = Vec::new();
    let mut function_end: usize = 0;
    for node in nodes(&tree) {
        if node.start_byte() < function_end {
            continue;
        }
        let Some(sort) = sort_declared_by(node) else {
            continue;
        };
        if sort == Sort::Function {
            function_end = node.end_byte();
        }
        if let Some(name) = name_of(node, sort) {
            found.push(Outline {
                detail: "inactive".into(),
                ..Outline::new(&text[name.byte_range()], sort, in_file(name), in_file(node))
            });
        }
    }
    found
}

fn sort_declared_by(node: Node<'_>) -> Option<Sort> {
    match node.kind() {
        "function_definition" => Some(Sort::Function),
        "struct_specifier" if node.child_by_field_name("body").is_some() => Some(Sort::Struct),
        "declaration" => Some(Sort::Variable),
        "field_declaration" => Some(Sort::Field),
        _ => None,
    }
}

fn name_of(declaration: Node<'_>, sort: Sort) -> Option<Node<'_>> {
    let field = match sort {
        Sort::Struct => "name",
        _ => "declarator",
    };
    let mut name = declaration.child_by_field_name(field)?;
    // Parameters, brackets and initializers each wrap it in another declarator.
    while let Some(inner) = name.child_by_field_name("declarator") {
        name = inner;
    }
    let is_written = name.kind().ends_with("identifier") && !name.is_missing();
    is_written.then_some(name)
}
