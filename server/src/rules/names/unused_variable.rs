use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::{Variable, VariableId, VariableKind};
use crate::source::{FileId, Name, Premise};
use crate::tables::modes::Modes;
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "unused-variable",
    level: Level::Hint,
    explanation: "A variable is never used. Editors fade it. The `unused` setting chooses the \
        modes to report, by default locals and private globals. Headers are left alone, since \
        another includer may use the variable.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float gain = 2;
    return 1;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float gain = 2;
    return gain;
}",
    ],
    hooks: &[Hook::Shader(check)],
};

fn check(shader: &Shader<'_>, report: &mut Report) {
    if shader.unit.focus() != FileId::ROOT || !shader.may_rest_on(Premise::WholeShader) {
        return;
    }
    let mut unused = without_uses(shader);
    unused.retain(|&id| is_candidate(shader, &shader.model[id]));
    drop_those_named_again(shader, &mut unused);
    for id in unused {
        let variable = &shader.model[id];
        report.at(variable.span, format!("`{}` is never used", variable.name));
    }
}

/// The file's own that no body uses.
fn without_uses(shader: &Shader<'_>) -> Vec<VariableId> {
    let model = shader.model;
    let mut unused: Vec<VariableId> = shader.unit.own_variables().collect();
    let mut used: FxHashSet<VariableId> = shader.unit.uses_of_own_variables().collect();
    // Nothing could use the parameters of a prototype.
    let prototypes = model
        .functions
        .iter()
        .filter(|function| function.body.is_none());
    used.extend(prototypes.flat_map(|prototype| &prototype.parameters));
    unused.retain(|id| !used.contains(id));
    unused
}

fn is_candidate(shader: &Shader<'_>, variable: &Variable) -> bool {
    variable.span.file == FileId::ROOT
        && variable.mode.intersects(shader.settings.unused)
        && variable.kind != VariableKind::Block
        && !variable.name.starts_with('_')
        && shader.text(variable.span) == variable.name.as_str()
        && !may_be_for_others(shader, variable)
}

fn may_be_for_others(shader: &Shader<'_>, variable: &Variable) -> bool {
    if variable.kind != VariableKind::Global {
        return false;
    }
    let is_marked = variable.mode == Modes::PRIVATE && !variable.details().attributes.is_empty();
    is_marked || variable.is(Qualifiers::OTHER_STORAGE) || shader.reaches().is_empty()
}

/// The text counts too: a variable that an inactive branch names is used under other defines.
fn drop_those_named_again(shader: &Shader<'_>, unused: &mut Vec<VariableId>) {
    if unused.is_empty() {
        return;
    }
    let names = unused.iter().map(|&id| (shader.model[id].name, Vec::new()));
    let mut mentions: FxHashMap<Name, Vec<u32>> = names.collect();
    for token in &shader.file(FileId::ROOT).tokens {
        if let Some(offsets) = mentions.get_mut(&token.name) {
            offsets.push(token.start);
        }
    }
    unused.retain(|&id| {
        let variable = &shader.model[id];
        let offsets = &mentions[&variable.name];
        let next = offsets.partition_point(|&at| at <= variable.span.start);
        offsets
            .get(next)
            .is_none_or(|&next| next >= variable.visible_until)
    });
}
