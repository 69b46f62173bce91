use super::{Context, Diagnostic};
use crate::sema::{UseKind, VariableId, VariableKind};
use crate::source::FileId;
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
    // The text counts too: a variable that an inactive branch names is used under other defines.
    let tokens = &unit.file(FileId::ROOT).tokens;
    let mut places: FxHashMap<_, Vec<u32>> = FxHashMap::default();
    tokens
        .iter()
        .filter(|token| !token.name.is_empty())
        .for_each(|token| places.entry(token.name).or_default().push(token.start));
    let mut is_used = vec![false; model.variables.len()];
    let initializers = model.global_variables().flat_map(|(_, variable)| &variable.details().initializer);
    for used in model.functions.iter().flat_map(|function| function.uses()).chain(initializers) {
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
    for (index, variable) in model
        .variables
        .iter()
        .enumerate()
        .filter(|(index, variable)| variable.span.file == FileId::ROOT && !is_used[*index])
    {
        let is_reported = variable.mode.intersects(context.settings.unused)
            && variable.kind != VariableKind::Block
            && !variable.name.starts_with('_');
        let is_for_others = variable.kind == VariableKind::Global
            && (context.reaches().is_empty()
                || variable.is(Qualifiers::OTHER_STORAGE)
                || variable.mode == Modes::PRIVATE && !variable.details().attributes.is_empty());
        let is_mentioned = || {
            let offsets = places.get(&variable.name).map_or(&[][..], Vec::as_slice);
            offsets
                .get(offsets.partition_point(|&at| at <= variable.span.start))
                .is_some_and(|&next| next < variable.visible_until)
        };
        if is_reported
            && !is_for_others
            && unit.text(variable.span) == variable.name.as_str()
            && !is_mentioned()
            && !of_prototypes.contains(&VariableId(index as u32))
        {
            out.push(RULE.at(variable.span, format!("`{}` is never used", variable.name)));
        }
    }
}
