//! Holds each declaration against the table of refusals. Each word gets the first that applies.

mod declared;
mod judge;

use self::declared::{Declared, Mention, stage_of_profile};
use self::judge::Judge;
use crate::rules::support::versions::ways_to_open;
use crate::rules::{Context, Report};
use crate::sema::{FunctionItem, Item, Located, Site, StructKind, Type, VariableKind};
use crate::source::{Premise, Span};
use crate::tables::refusals::{self, Condition, Places, Refusal, RefusalRow};
use crate::tables::words::Qualifiers;

/// Parameters and members are judged with what they belong to.
pub(super) fn check(context: &Context<'_>, item: &Located<Item>, report: &mut Report) {
    let model = context.model;
    let site = item.site();
    let declared = match item.what {
        Item::Variable(ref item) => {
            let variable = &model[item.id];
            if !matches!(variable.kind, VariableKind::Global | VariableKind::Local)
                || variable.is_doubtful()
            {
                return;
            }
            Declared {
                is_nested: item.is_member,
                ..Declared::variable(context, variable)
            }
        }
        Item::Function(ref item) => match as_written(context, site, item) {
            Some(function) => function,
            None => return,
        },
        Item::Struct { id, is_nested, .. } => Declared {
            is_nested,
            ..Declared::record(
                context,
                Places::Struct,
                &model[id],
                Type::Struct(id, model[id].name),
            )
        },
        Item::Block { id, ty, is_nested } => Declared {
            is_nested,
            ..Declared::record(context, Places::Block, &model[id], ty)
        },
        Item::Typedef {
            ref written_as,
            is_nested,
        } => Declared {
            place: Places::Typedef,
            is_nested,
            ..Declared::variable(context, written_as)
        },
        Item::Redeclaration(ref variable) => Declared {
            place: Places::Builtin,
            ..Declared::variable(context, variable)
        },
        Item::StageLayout(position) => Declared::alone(context, position),
        _ => return,
    };
    if site.doubts().hide(Premise::Tables) {
        return;
    }
    judge(context, &declared, site, report);
    if !has_own_parts(context, &declared) {
        return;
    }
    for position in 0..declared.parts.len() {
        if !model[declared.parts[position]].is_doubtful() {
            judge(context, &declared.part(context, position), site, report);
        }
    }
}

/// The model has one function for all of its declarations, as the definition or else the first has it.
fn as_written<'a>(
    context: &Context<'a>,
    site: Site<'_>,
    item: &FunctionItem,
) -> Option<Declared<'a>> {
    let function = &context.model[item.id];
    let is_the_one = function.definition.unwrap_or(function.span) == site.span();
    if !is_the_one || function.is_doubtful() {
        return None;
    }
    let mut declared = Declared::function(context, function, site.span());
    declared.is_nested = item.is_local || function.owner.is_some();
    if function.definition.is_none() {
        declared.stage = context.dialect.stage_of_text();
    }
    Some(declared)
}

/// The members of a `cbuffer` are globals, and those of a variable are its type's.
fn has_own_parts(context: &Context<'_>, declared: &Declared<'_>) -> bool {
    match declared.place {
        Places::Function | Places::Struct => true,
        Places::Block => {
            let record = declared.ty.innermost().as_struct();
            record.is_some_and(|id| context.model[id].kind != StructKind::Plain)
        }
        _ => false,
    }
}

fn judge(context: &Context<'_>, declared: &Declared<'_>, site: Site<'_>, report: &mut Report) {
    let has_words = !declared.details.words.is_empty() || !declared.details.attributes.is_empty();
    if !has_words && is_ordinary(declared) {
        return;
    }
    let language = context.language();
    let candidates =
        refusals::of(language).about(declared.place, declared.qualifiers, declared.patterns());
    // Where the words are that have been refused. A declaration with one is not also refused as a whole.
    let mut refused: Vec<Span> = Vec::new();
    for refusal in candidates {
        let mentions = refusal
            .words
            .iter()
            .flat_map(|&pattern| declared.mentions(pattern, language));
        let of_name: Option<Option<Mention<'_>>> =
            (refusal.words.is_empty() && refused.is_empty()).then_some(None);
        for word in mentions.map(Some).chain(of_name) {
            let judge = Judge {
                context,
                declared,
                words: &refusal.words,
                word,
                before: u32::MAX,
            };
            let span = word.map_or(declared.span, |word| word.span);
            if !refused.contains(&span)
                && let Some(row) = refusal.rows.iter().find(|row| applies(&judge, row))
            {
                refuse(&judge, refusal, row, site, report);
                if word.is_none() {
                    return;
                }
                refused.push(span);
            }
        }
    }
}

/// No row refuses these, and they are most declarations.
fn is_ordinary(declared: &Declared<'_>) -> bool {
    let usual = match declared.place {
        Places::Local | Places::Global => Qualifiers::CONST | Qualifiers::STATIC,
        Places::Parameter if declared.stage.is_none() => {
            Qualifiers::CONST | Qualifiers::IN | Qualifiers::OUT
        }
        Places::Field if declared.details.semantic.is_none() => Qualifiers::empty(),
        _ => return false,
    };
    let is_placed =
        declared.details.pack_offset.is_some() || !declared.details.registers.is_empty();
    matches!(declared.ty, Type::Numeric(_))
        && !declared.is_nested
        && !is_placed
        && declared.details.bit_width.is_none()
        && (usual | Qualifiers::PLAIN).contains(declared.qualifiers)
}

fn applies(judge: &Judge<'_>, row: &RefusalRow) -> bool {
    row.places.intersects(judge.declared.place)
        && row
            .conditions
            .iter()
            .all(|condition| judge.holds(condition) == Some(true))
        && !row
            .unless
            .as_ref()
            .is_some_and(|gate| gate.is_open(judge.context.dialect))
}

fn rests_on_profile(judge: &Judge<'_>, row: &RefusalRow) -> bool {
    let whole = judge.declared.owner.unwrap_or(judge.declared);
    whole.place == Places::Function
        && stage_of_profile(judge.context, whole.name).is_some()
        && row.conditions.iter().any(Condition::asks_for_stage)
}

fn refuse(
    judge: &Judge<'_>,
    refusal: &Refusal,
    row: &RefusalRow,
    site: Site<'_>,
    report: &mut Report,
) {
    let name_of =
        |mention: Option<Mention<'_>>| mention.map_or("", |mention| mention.name.as_str());
    let fill = |text: &str| {
        text.replace("{word}", name_of(judge.word))
            .replace("{rival}", name_of(judge.rival()))
            .replace("{name}", &judge.declared.name)
    };
    let span = judge.word.map_or(judge.declared.span, |word| word.span);
    let message = fill(refusal.message);
    let diagnostic = if span == site.span() {
        report.at(site, message)
    } else {
        report.at(span, message)
    };
    diagnostic.help = refusal.help.map(fill);
    diagnostic.rests_on_profile = rests_on_profile(judge, row);

    let Some(gate) = row.unless.as_ref().filter(|gate| gate.names_versions()) else {
        return;
    };
    // An includer may enable the extension.
    if site.doubts().hide(Premise::AllNames) {
        diagnostic.only_warn();
    }
    if let Some(ways) = ways_to_open(judge.context.dialect, gate) {
        let instead = diagnostic
            .help
            .take()
            .map_or(String::new(), |help| format!("{help}, or "));
        diagnostic.help(format!("{instead}use {ways}"));
    }
}
