//! How a file was understood, and what else the user may choose.

use super::View;
use crate::dialect::Stage;
use crate::preprocess::{Flags, Kind};
use crate::reflect::{EntryPoint, entry_points};
use crate::unit::Unit;

/// What was assumed and why, in sentences.
pub fn assumptions(view: View<'_>) -> Vec<String> {
    let (analysis, settings) = (view.analysis, &view.analysis.settings);
    let entries = entries(view).into_iter().map(|(name, stage)| {
        stage.map_or(format!("`{name}`"), |stage| {
            format!("`{name}` ({})", stage.row().name)
        })
    });
    let entries = Some(crate::rules::listed(entries, "and"))
        .filter(|names| !names.is_empty())
        .map(|names| format!("Entry points: {names}."));
    let sources = settings
        .sources
        .iter()
        .map(|path| format!("Settings from `{}`.", view.project.display(path)));
    let variant = settings
        .variant
        .as_ref()
        .map(|name| format!("Variant `{name}`."));
    analysis
        .assumptions
        .iter()
        .cloned()
        .chain(entries)
        .chain(sources)
        .chain(variant)
        .map(|sentence| sentence.replace('`', ""))
        .collect()
}

pub fn entries(view: View<'_>) -> Vec<(&'static str, Option<Stage>)> {
    let named =
        |unit: &Unit, entry: EntryPoint| (unit.model()[entry.function].name.as_str(), entry.stage);
    let mut all: Vec<_> = view
        .analysis
        .units()
        .flat_map(|unit| {
            entry_points(unit)
                .into_iter()
                .map(move |entry| named(unit, entry))
        })
        .collect();
    all.dedup();
    all
}

/// The shader as the parser sees it, indented by its braces.
pub fn preprocessed(view: View<'_>) -> String {
    let mut text = String::new();
    for unit in view.analysis.units() {
        text += &unit
            .dialect()
            .version()
            .map_or(String::new(), |version| format!("#version {version}\n"));
        let (mut depth, mut previous) = (0usize, Kind::End);
        for (token, own_text) in unit.tokens_with_text() {
            depth = depth.saturating_sub(usize::from(token.kind == Kind::CloseBrace));
            let is_word = |kind: Kind| matches!(kind, Kind::Word | Kind::Number);
            if token.starts_line() && !text.is_empty() {
                text += &format!("\n{}", "    ".repeat(depth.min(32)));
            } else if token.flags.contains(Flags::SPACE_BEFORE) && !text.is_empty()
                || is_word(previous) && is_word(token.kind)
            {
                text.push(' ');
            }
            text += own_text;
            (depth, previous) = (
                depth + usize::from(token.kind == Kind::OpenBrace),
                token.kind,
            );
        }
        text.push('\n');
    }
    text
}
