use super::{Context, Diagnostic, Fix, listed};
use crate::dialect::{Api, Stage, StageSet};
use crate::reflect::{EntryPoint, Varying, varyings};
use crate::source::{Name, Span, nearest};
use crate::tables::semantics::{self, Semantic};

rule!(
    "semantic",
    Error,
    "An entry point's input or output has no semantic, a misspelled one, one that its stage does not have \
     in that direction, or one that is already taken.",
    "// dxc: -T ps_6_6 -E main
float4 main() : SV_Targte {
    return 1;
}",
    "// dxc: -T ps_6_6 -E main
float4 main() : SV_Target {
    return 1;
}"
);

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let model = context.model;
    if context.is_glsl() {
        return;
    }
    for entry in context
        .reaches()
        .iter()
        .map(|reach| reach.entry)
        .filter(|entry| !model[entry.function].damaged)
    {
        let Some(stage) = entry.stage.filter(|_| entry.is_sure) else {
            continue;
        };
        for function in std::iter::once(entry.function).chain(entry.patch_function(model)) {
            let all = varyings(model, function, stage);
            out.extend(all.iter().enumerate().filter_map(|(position, varying)| {
                judge(context, entry, stage, varying, &all[..position])
            }));
        }
    }
    // Outside an entry point DXC ignores a semantic, but a misspelled one is still a mistake.
    let of_functions = model
        .functions
        .iter()
        .filter_map(|function| function.details().semantic);
    let written = model
        .variables
        .iter()
        .filter_map(|variable| variable.details().semantic)
        .chain(of_functions);
    let unknown = written
        .filter(|(_, name)| semantics::is_system_value(name) && semantics::find(name).is_none());
    out.extend(unknown.map(|(span, name)| {
        misspelled(span, name).error_if(
            context.unit.target().stated.compiler.is_none() && nearest_semantic(name).is_some(),
        )
    }));
}

fn nearest_semantic(name: Name) -> Option<String> {
    let base = semantics::split(&name).0;
    nearest(
        base,
        semantics::table().iter().map(|entry| entry.name.as_str()),
    )
    .map(|near| format!("{near}{}", &name[base.len()..]))
}

fn misspelled(span: Span, name: Name) -> Diagnostic {
    RULE.at(span, format!("`{name}` is no system value"))
        .suggest(nearest_semantic(name).as_deref())
}

/// What the validator of DXIL asks of a system value, if this one falls short.
fn unmet_need(stage: Stage, varying: &Varying<'_>, name: Name) -> Option<&'static str> {
    let (numeric, (base, index)) = (varying.ty.numeric()?, semantics::split(&name));
    let (size, is_float) = (numeric.shape.components(), numeric.scalar.is_float());
    let is_rasterized = if stage == Stage::Fragment {
        !varying.output
    } else {
        varying.output
    };
    Some(match base.to_ascii_lowercase().as_str() {
        "sv_target" if index > 7 => "an index from 0 to 7",
        "sv_position"
            if is_rasterized
                && (size != 4 || !is_float)
                && matches!(stage, Stage::Vertex | Stage::Fragment) =>
        {
            "a `float4`"
        }
        "sv_depth" if size != 1 || !is_float => "a `float`",
        "sv_vertexid" if is_float => "a `uint`",
        "sv_instanceid" if is_float && stage == Stage::Vertex && !varying.output => "a `uint`",
        "sv_isfrontface" if is_float => "a `bool`",
        _ => return None,
    })
}

fn judge(
    context: &Context<'_>,
    entry: EntryPoint,
    stage: Stage,
    varying: &Varying<'_>,
    earlier: &[Varying<'_>],
) -> Option<Diagnostic> {
    let (target, function) = (context.unit.target(), context.model[entry.function].name);
    let (noun, stage_name) = (
        if varying.output { "output" } else { "input" },
        stage.row().hlsl,
    );
    let is_vulkans =
        varying.details.attributes.iter().any(|attribute| {
            attribute.name == "vk::builtin" || attribute.name.starts_with("vk::ext_")
        });
    let Some((span, name)) = varying.semantic.filter(|_| !is_vulkans) else {
        let what = if varying.parameter.is_none() && varying.name == function {
            "the result".into()
        } else {
            format!("the {noun} `{}`", varying.name)
        };
        let example = if stage == Stage::Fragment && varying.output {
            "SV_Target"
        } else {
            "TEXCOORD0"
        };
        let is_clear = !is_vulkans
            && !target
                .host
                .doubts
                .contains(crate::source::Doubts::HOST_MACROS)
            && context.unit.is_whole()
            && !context.unit.has_syntax_errors();
        return is_clear.then(|| {
            RULE.at(
                varying.span,
                format!("{what} of the entry point `{function}` needs a semantic"),
            )
            .help(format!("add one, such as `: {example}`"))
        });
    };
    if semantics::is_system_value(&name) {
        let Some(known) = semantics::find(&name) else {
            return Some(misspelled(span, name));
        };
        if known.row_for(stage, varying.output).is_none() {
            return Some(
                RULE.at(
                    span,
                    format!(
                        "`{}` cannot be an {noun} of a {stage_name} shader",
                        known.name
                    ),
                )
                .help(places(known))
                .error_if(
                    !target
                        .host
                        .doubts
                        .contains(crate::source::Doubts::HOST_MACROS),
                ),
            );
        }
        let is_validated = target.is_shader_model_6()
            && target.stated.api == Some(Api::Direct3D)
            && !target.stated.skip_validation
            && !target.stated.library;
        if let Some(wanted) =
            unmet_need(stage, varying, name).filter(|_| is_validated && !varying.inherits_semantic)
        {
            return Some(RULE.at(span, format!("`{}` needs {wanted}", known.name)));
        }
    } else if stage == Stage::Fragment
        && varying.output
        && target.is_shader_model_6()
        && !target.stated.backward_compatible
    {
        let (base, index) = semantics::split(&name);
        let instead = if base.eq_ignore_ascii_case("DEPTH") {
            "SV_Depth".into()
        } else {
            format!("SV_Target{index}")
        };
        let diagnostic = RULE
            .at(
                span,
                format!("in shader model 6 a pixel shader cannot output `{name}`"),
            )
            .help(format!("write `{instead}`"));
        return Some(diagnostic.fix(Fix::new(format!("Change to `{instead}`"), span, instead)));
    } else if stage.has_workgroups() && !varying.output {
        return Some(
            RULE.at(
                span,
                format!(
                    "a {stage_name} shader has only system values as inputs, and `{name}` is none"
                ),
            )
            .help("such as `SV_DispatchThreadID`"),
        );
    }
    let key = |name: Name| {
        (
            semantics::split(name.as_str()).0.to_ascii_uppercase(),
            semantics::split(&name).1,
        )
    };
    // Patches and streams each have a signature of their own.
    let shares_signature = |other: &&Varying<'_>| {
        other.output == varying.output
            && !other.inherits_semantic
            && (other.parameter == varying.parameter
                || matches!(stage, Stage::Vertex | Stage::Fragment))
    };
    let (taken, _) = earlier
        .iter()
        .filter(shares_signature)
        .filter_map(|other| other.semantic)
        .find(|&(_, other)| key(other) == key(name) && !varying.inherits_semantic)?;
    let is_refused = target.stated.api == Some(Api::Direct3D)
        && !target.stated.skip_validation
        && !target.stated.library;
    Some(
        RULE.at(
            span,
            format!("another {noun} already has the semantic `{name}`"),
        )
        .related(taken, "first used here")
        .error_if(is_refused),
    )
}

/// "it is an input of pixel shaders and an output of vertex shaders"
pub fn places(semantic: &'static Semantic) -> String {
    let sides = [(false, "an input"), (true, "an output")]
        .into_iter()
        .filter_map(|(output, noun)| {
            let stages = semantic
                .rows()
                .iter()
                .filter(|row| row.output == output)
                .map(|row| row.gate.stages(None))
                .reduce(StageSet::union)?;
            Some(format!(
                "{noun} of {} shaders",
                listed(stages.iter().map(|stage| stage.row().hlsl), "and")
            ))
        });
    format!("it is {}", sides.collect::<Vec<String>>().join(", and "))
}
