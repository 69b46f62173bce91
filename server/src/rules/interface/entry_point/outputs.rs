//! What Direct3D asks of the stages that decide how much they output.

use crate::dialect::Stage;
use crate::flow::UseKind;
use crate::reflect::{Reach, Varying, varyings};
use crate::rules::{Report, Shader};
use crate::sema::{Body, Function};
use crate::source::Premise;
use crate::tables::builtins::Tags;
use crate::tables::objects::Traits;
use crate::tables::words::Qualifiers;

/// Of all the vertices that one run of a geometry shader may emit.
const MOST_SCALARS: i64 = 1024;

pub(super) fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let function = &shader.model[reach.entry.function];
    if !shader.dialect.target.is_validated() || !reach.entry.is_sure || function.is_doubtful() {
        return;
    }
    let message = match reach.entry.stage {
        Some(Stage::Geometry) => return check_vertex_count(shader, reach, function, report),
        Some(Stage::Task) if !may_call(shader, reach, Tags::TaskPayload) => {
            "an amplification shader must call `DispatchMesh`"
        }
        Some(Stage::Mesh)
            if writes_vertices(shader, reach) && !may_call(shader, reach, Tags::CountsOutputs) =>
        {
            "a mesh shader must call `SetMeshOutputCounts` before it writes its outputs"
        }
        _ => return,
    };
    report
        .at(function.definition.unwrap_or(function.span), message)
        .help("call it once, with all threads; pass 0 to output nothing")
        .rests_on(Premise::WholeShader);
}

fn writes_vertices(shader: &Shader<'_>, reach: &Reach<'_>) -> bool {
    let mut named = shader
        .entry_body(reach)
        .into_iter()
        .flat_map(Body::variables);
    named.any(|id| shader.model[id].is(Qualifiers::PER_VERTEX))
}

/// A call that we could not type may be the one.
fn may_call(shader: &Shader<'_>, reach: &Reach<'_>, tag: Tags) -> bool {
    let is_the_call =
        |kind: &UseKind| matches!(kind, UseKind::Builtin(call) if call.builtin.has(tag));
    reach
        .uses
        .iter()
        .any(|reached| is_the_call(&reached.used.kind))
        || shader
            .unit
            .chunks()
            .any(|chunk| !chunk.checked.failures.is_empty())
}

fn check_vertex_count(
    shader: &Shader<'_>,
    reach: &Reach<'_>,
    function: &Function,
    report: &mut Report,
) {
    let Some(attribute) = function.details().attribute("maxvertexcount") else {
        return;
    };
    let mut streams = function
        .parameters
        .iter()
        .filter(|&&id| shader.model[id].ty.is_object(Traits::Stream));
    let (Some(vertices), Some(_), None) = (attribute.int(0), streams.next(), streams.next()) else {
        return;
    };
    let signature = varyings(shader.model, reach.entry.function, Stage::Geometry);
    let each: i64 = signature
        .iter()
        .filter(|varying| varying.output)
        .filter_map(scalars)
        .sum();
    if vertices.saturating_mul(each) > MOST_SCALARS {
        report.at(attribute.span, format!("a geometry shader outputs at most {MOST_SCALARS} scalars, and these vertices have {each} each"))
            .help(format!("emit at most {}, or make the vertex smaller", MOST_SCALARS / each));
    }
}

fn scalars(varying: &Varying<'_>) -> Option<i64> {
    let components = varying.ty.innermost().shape()?.components();
    Some(i64::from(varying.ty.element_count().known()?) * i64::from(components))
}
