//! How a file was understood, and what else the user may choose.

use super::View;
use crate::dialect::Stage;
use crate::preprocess::{Flags, Kind, Token};
use crate::reflect::entry_points;
use crate::rules::listed;
use crate::unit::Unit;

const INDENT: &str = "    ";
const DEEPEST_INDENT: usize = 32;

/// What was assumed and why, in sentences of plain text.
pub fn assumptions(view: View<'_>) -> Vec<String> {
    let settings = &view.analysis.settings;
    let mut sentences = view.analysis.assumptions.clone();
    sentences.extend(entries_in_words(view));
    for path in &settings.sources {
        sentences.push(format!("Settings from {}.", view.project.display(path)));
    }
    if let Some(name) = &settings.variant {
        sentences.push(format!("Variant {name}."));
    }
    sentences
        .iter()
        .map(|sentence| sentence.replace('`', ""))
        .collect()
}

fn entries_in_words(view: View<'_>) -> Option<String> {
    let mut names: Vec<String> = Vec::new();
    for (name, stage) in entries(view) {
        names.push(match stage {
            Some(stage) => format!("{name} ({})", stage.row().name),
            None => name.into(),
        });
    }
    if names.is_empty() {
        return None;
    }
    Some(format!("Entry points: {}.", listed(names, "and")))
}

/// The name and the stage of each entry point.
pub fn entries(view: View<'_>) -> Vec<(&'static str, Option<Stage>)> {
    let mut all = Vec::new();
    for unit in view.analysis.units() {
        for entry in entry_points(unit) {
            all.push((unit.model()[entry.function].name.as_str(), entry.stage));
        }
    }
    all.dedup();
    all
}

/// The shader as the parser sees it, indented by its braces.
pub fn preprocessed(view: View<'_>) -> String {
    let mut text = String::new();
    for unit in view.analysis.units() {
        if let Some(version) = unit.dialect().version() {
            text += &format!("#version {version}\n");
        }
        write_tokens(unit, &mut text);
        text.push('\n');
    }
    text
}

fn write_tokens(unit: &Unit, text: &mut String) {
    let mut depth: usize = 0;
    let mut previous = Kind::End;
    for (token, spelling) in unit.tokens_with_text() {
        if token.kind == Kind::CloseBrace {
            depth = depth.saturating_sub(1);
        }
        if !text.is_empty() {
            *text += &gap(previous, token, depth);
        }
        *text += spelling;
        if token.kind == Kind::OpenBrace {
            depth += 1;
        }
        previous = token.kind;
    }
}

/// The white space before a token.
fn gap(previous: Kind, token: &Token, depth: usize) -> String {
    if token.starts_line() {
        return format!("\n{}", INDENT.repeat(depth.min(DEEPEST_INDENT)));
    }
    let is_word = |kind: Kind| matches!(kind, Kind::Word | Kind::Number);
    let would_merge = is_word(previous) && is_word(token.kind);
    if would_merge || token.flags.contains(Flags::SPACE_BEFORE) {
        return " ".into();
    }
    String::new()
}
