//! Tells in a hover whether a variable is the same for all threads, and if not, why.

use super::doc::Doc;
use crate::dialect::Stage;
use crate::flow::Flow;
use crate::flow::uniformity::{Link, Step};
use crate::reflect::{self, EntryPoint};
use crate::sema::{VariableId, VariableKind};
use crate::source::{FileId, Span};
use crate::tables::modes::Modes;
use crate::tables::spreads::Spread;
use crate::unit::Unit;

/// `name` is where the hover names it. Empty if no entry point gets there, or if we cannot tell.
pub(super) fn describe(unit: &Unit, id: VariableId, name: Span) -> Doc {
    let variable = &unit.model()[id];
    // Of a constant or a uniform it goes without saying.
    let may_vary =
        Modes::LOCAL | Modes::PARAMETER | Modes::PRIVATE | Modes::INPUT | Modes::SYSTEM_VALUE;
    let is_of_interest =
        variable.mode.intersects(may_vary) || matches!(variable.kind, VariableKind::Field(_));
    if !is_of_interest || variable.value.is_constant() || unit.preprocessor().drops_other_bodies() {
        return Doc::default();
    }
    let flow = Flow::new(unit.model(), unit.dialect());
    let found = reflect::entry_points(unit)
        .into_iter()
        .filter_map(|entry| Some((in_entry_point(unit, &flow, entry, id, name)?, entry)));
    let Some(((spread, chain), entry)) = found.max_by_key(|((spread, _), _)| *spread) else {
        return Doc::default();
    };
    let launch = if entry
        .stage
        .is_some_and(|stage| stage.has_workgroups() || stage.traces_rays())
    {
        "dispatch"
    } else {
        "draw"
    };
    let among = match spread {
        Spread::Unknown => return Doc::default(),
        Spread::Draw => {
            return Doc::default().text(format!("Uniform: the same for the whole {launch}."));
        }
        Spread::Workgroup => "Uniform within a workgroup",
        Spread::Wave => "Uniform within a wave, but not between waves",
        Spread::Primitive => "Not uniform: it differs between primitives",
        Spread::Thread if entry.stage == Some(Stage::Fragment) => {
            "Not uniform: it differs between pixels"
        }
        Spread::Thread => "Not uniform: it differs between threads",
    };
    Doc::default().text(format!("{among}{}.", because(unit, &chain, id, name)))
}

/// The way that it varies most, of all the calls that lead to it.
fn in_entry_point<'a>(
    unit: &'a Unit,
    flow: &Flow<'a>,
    entry: EntryPoint,
    id: VariableId,
    name: Span,
) -> Option<(Spread, Vec<Link>)> {
    let model = unit.model();
    let uniformity = flow.uniformity(
        model[entry.function].body.as_deref()?,
        reflect::launch(unit, entry),
    )?;
    let mut most: Option<(Spread, Vec<Link>)> = None;
    uniformity.visit(model, &mut |visit| {
        let is_around = visit
            .body
            .function
            .is_some_and(|function| model[function].declaration.contains(name));
        if is_around
            && let Some(found) = visit.of_name(id, name)
            && most.as_ref().is_none_or(|most| found.0 > most.0)
        {
            most = Some(found);
        }
    });
    most
}

fn because(unit: &Unit, chain: &[Link], id: VariableId, name: Span) -> String {
    let Some(source) = chain
        .first()
        .filter(|link| link.step == Step::Source && link.at.file != FileId::GENERATED)
    else {
        return String::new();
    };
    if source.at.contains(name) || source.at == unit.model()[id].span {
        return String::new();
    }
    let line = |at: Span| match unit
        .file(at.file)
        .path
        .file_name()
        .filter(|_| at.file != name.file)
    {
        Some(file) => format!("{}:{}", file.to_string_lossy(), unit.line(at)),
        None => format!("line {}", unit.line(at)),
    };
    let is_in_word = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.');
    let word = unit
        .text(source.at)
        .split(|letter| !is_in_word(letter))
        .next()
        .unwrap_or_default();
    let mut reason = format!(", because of `{word}` ({})", line(source.at));
    if let Some(condition) = chain.iter().rfind(|link| link.step == Step::Condition) {
        reason += &format!(", through the condition on {}", line(condition.at));
    }
    reason
}
