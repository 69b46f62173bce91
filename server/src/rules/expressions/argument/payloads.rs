//! In GLSL a ray's payload is named by its location.

use std::sync::Arc;

use crate::rules::{Report, Shader};
use crate::sema::{Body, BuiltinCall, Call, Variable};
use crate::source::Premise;
use crate::tables::modes::Modes;
use crate::tables::signature::Passing;

/// That of NVIDIA does not ask for the variable.
const EXTENSION: &str = "GL_EXT_ray_tracing";
/// The name that the tables give the parameter, the variables that it may stand for, and how one is declared.
const LOCATED: &[(&str, Modes, &str)] = &[
    (
        "payload",
        Modes::RAY_PAYLOAD.union(Modes::RAY_PAYLOAD_IN),
        "rayPayloadEXT",
    ),
    (
        "callable",
        Modes::CALLABLE_DATA.union(Modes::CALLABLE_DATA_IN),
        "callableDataEXT",
    ),
];

pub(super) fn check(shader: &Shader<'_>, report: &mut Report) {
    if !shader.dialect.enables(EXTENSION) || shader.stated().maps_locations {
        return;
    }
    for body in shader.unit.bodies() {
        for call in &body.calls {
            check_call(shader, body, call, report);
        }
    }
}

fn check_call(shader: &Shader<'_>, body: &Body, call: &Call, report: &mut Report) {
    let is_of_extension = |builtin: &&Arc<BuiltinCall>| {
        builtin.resolved
            && builtin
                .signature
                .gate
                .extensions
                .iter()
                .any(|&name| name == EXTENSION)
    };
    let Some(builtin) = call.builtin().filter(is_of_extension) else {
        return;
    };
    let Some((parameter, &argument)) = builtin.parameters().zip(&body[call.arguments]).last()
    else {
        return;
    };
    let row = LOCATED
        .iter()
        .find(|(name, ..)| parameter.name == *name && parameter.passing == Passing::Constant);
    let (Some(&(_, modes, word)), Some(location)) = (row, body[argument].value.int()) else {
        return;
    };
    let may_be_there = |variable: &Variable| {
        variable.is_doubtful()
            || variable.mode.intersects(modes)
                && variable
                    .details()
                    .int("location")
                    .is_none_or(|own| own == location)
    };
    if !shader
        .model
        .global_variables()
        .any(|(_, variable)| may_be_there(variable))
    {
        report
            .at(
                body.site(argument),
                format!("no `{word}` has the location {location}"),
            )
            .help(format!(
                "declare one with `layout(location = {location}) {word}`"
            ))
            .rests_on(Premise::WholeShader);
    }
}
