use super::{Context, Diagnostic};
use crate::sema::{UseKind, Variable, VariableId, VariableKind};
use crate::source::{FileId, Name};
use crate::tables::modes::Modes;
use crate::tables::words::Qualifiers;
use rustc_hash::{FxHashMap, FxHashSet};

rule!(
    "unused-variable",
    Hint,
    "A variable is never used. Editors fade it. The `unused` setting chooses the modes to report, by \
     default locals and private globals. Headers are left alone, since another includer may use the \
     variable.",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float gain = 2;
    return 1;
}",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float gain = 2;
    return gain;
}"
);

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let (unit, model) = (context.unit, context.model);
    if !unit.is_whole() || unit.focus() != FileId::ROOT || unit.has_syntax_errors() {
        return;
    }
    let mut is_used = vec![false; model.variables.len()];
    let initializers = model
        .global_variables()
        .flat_map(|(_, variable)| &variable.details().initializer);
    for used in model
        .functions
        .iter()
        .flat_map(|function| function.uses())
        .chain(initializers)
    {
        if let UseKind::Read(id) | UseKind::Write(id) = used.kind {
            is_used[id.0 as usize] = true;
        }
    }
    let of_prototypes: FxHashSet<VariableId> = model
        .functions
        .iter()
        .filter(|function| function.body.is_none())
        .flat_map(|function| function.parameters.clone())
        .collect();
    let is_suspect = |&(index, variable): &(usize, &Variable)| {
        let is_reported = || {
            variable.mode.intersects(context.settings.unused)
                && variable.kind != VariableKind::Block
                && !variable.name.starts_with('_')
        };
        let is_for_others = || {
            variable.kind == VariableKind::Global
                && (context.reaches().is_empty()
                    || variable.is(Qualifiers::OTHER_STORAGE)
                    || variable.mode == Modes::PRIVATE && !variable.details().attributes.is_empty())
        };
        !is_used[index]
            && variable.span.file == FileId::ROOT
            && is_reported()
            && !is_for_others()
            && unit.text(variable.span) == variable.name.as_str()
            && !of_prototypes.contains(&VariableId(index as u32))
    };
    let suspects: Vec<&Variable> = model
        .variables
        .iter()
        .enumerate()
        .filter(is_suspect)
        .map(|(_, variable)| variable)
        .collect();
    // The text counts too: a variable that an inactive branch names is used under other defines.
    let mut mentions: FxHashMap<Name, Vec<u32>> = suspects
        .iter()
        .map(|variable| (variable.name, Vec::new()))
        .collect();
    for token in unit
        .file(FileId::ROOT)
        .tokens
        .iter()
        .take_while(|_| !suspects.is_empty())
    {
        if let Some(offsets) = mentions.get_mut(&token.name) {
            offsets.push(token.start);
        }
    }
    for variable in suspects {
        let offsets = &mentions[&variable.name];
        let next = offsets.get(offsets.partition_point(|&at| at <= variable.span.start));
        if next.is_none_or(|&next| next >= variable.visible_until) {
            out.push(RULE.at(variable.span, format!("`{}` is never used", variable.name)));
        }
    }
}
