use crate::preprocess::Failure;
use crate::rules::{Diagnostic, Level, Rule};
use crate::source::{Doubts, FileId, Limit, Span};
use crate::unit::Unit;

pub static RULE: Rule = Rule {
    name: "partly-checked",
    level: Level::Hint,
    explanation: "Some of the file could not be judged, since text that we cannot see might \
        explain it. Make this rule an error to be sure that nothing passes unchecked.",
    examples: &[],
    hooks: &[],
};

/// A doubt that matters only once it has hidden something, with the reason and the way out.
const CAUSES: &[(Doubts, &str, &str)] = &[
    (
        Doubts::UNMODELLED,
        "an extension that shaderlens does not know in full may declare it",
        "check this file with your compiler too",
    ),
    (
        Doubts::STAND_IN,
        "the engine may declare more than shaderlens knows of",
        "add the folder of the engine's own headers under `include` in shaderlens.toml",
    ),
    (
        Doubts::HOST_MACROS,
        "the engine or the host may supply it",
        "list the host's macros under `defines` in shaderlens.toml, and its headers under `preludes`",
    ),
    (
        Doubts::UNSEEN_INCLUDER,
        "text that is put before this file may declare it",
        "include the file from a shader in the workspace, or list that text under `preludes` in shaderlens.toml",
    ),
];

/// At the first place of the file that was not judged.
pub fn find(unit: &Unit, file: FileId) -> Option<Diagnostic> {
    let state = unit.preprocessor();
    if state.lacks_an_include() && !state.files[file].has_ended_whole {
        return Some(after_unread_text(unit, file));
    }
    let &(_, reason, way_out) = CAUSES
        .iter()
        .find(|(doubt, ..)| unit.doubts().intersects(*doubt))?;
    let (hidden, shown) = unit
        .unjudged()
        .filter_map(|span| Some((span, unit.seen_from(file, span)?)))
        .min_by_key(|(_, shown)| shown.start)?;
    let subject = unit.text(hidden).lines().next().unwrap_or_default();
    let mut diagnostic = RULE.at(
        shown,
        format!("this file is only partly checked: `{subject}` is not understood, and {reason}"),
    );
    diagnostic.help(way_out);
    Some(diagnostic)
}

fn after_unread_text(unit: &Unit, file: FileId) -> Diagnostic {
    let mut failures = unit.chunks().flat_map(|chunk| &chunk.preprocessor_failures);
    let missing = failures.find_map(|(span, failure)| match failure {
        Failure::MissingInclude { path, .. }
        | Failure::UnreadableInclude { path, .. }
        | Failure::AbsentEngineHeader(path) => Some((*span, path)),
        _ => None,
    });
    let place = missing.and_then(|(span, _)| unit.seen_from(file, span));
    let start = Span {
        file,
        ..Span::default()
    };
    let unread = match missing {
        Some((_, path)) => format!("`{path}`"),
        None => "an include or a macro".into(),
    };
    let mut diagnostic = RULE.at(
        place.unwrap_or(start),
        format!(
            "this file is only partly checked: {unread} could not be read, and may declare anything"
        ),
    );
    diagnostic.help("if the build writes it, build first; if it lies elsewhere, add its folder under `include` in shaderlens.toml");
    diagnostic
}

/// At the first arm that the limit left out.
pub fn past_configurations(arm: Span) -> Diagnostic {
    let mut diagnostic = RULE.at(
        arm,
        format!(
            "this file is only partly checked: its branches need {}",
            Limit::Configurations
        ),
    );
    diagnostic.help("declare the configurations that you build as `variants` in shaderlens.toml");
    diagnostic
}
