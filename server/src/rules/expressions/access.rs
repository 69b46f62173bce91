mod hlsl;
mod runtime_arrays;

use crate::dialect::Stage;
use crate::reflect::is_arrayed;
use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{
    Access, Attribute, Body, BuiltinCall, Call, Callee, ExprId, ExprKind, Resolution, Variable,
};
use crate::syntax::Tokens;
use crate::tables::modes::Modes;
use crate::tables::objects::Traits;
use crate::tables::signature::Effects;
use crate::tables::words::{Qualifiers, WordKind};

pub static RULE: Rule = Rule {
    name: "access",
    level: Level::Error,
    explanation: "Memory is used in a way that its declaration rules out: a `writeonly` buffer is read, an array without a size is copied, an \
        image loses a qualifier on its way into a function, an atomic works on a format that has none, \
        a tessellation control shader writes another invocation's vertex, or a mesh shader reads its outputs.",
    examples: &[
        "// glslang: -V -S comp
#version 450
layout(binding = 0) writeonly buffer Counts { uint total; };
void main() { total = total + 1u; }",
        "// glslang: -V -S comp
#version 450
layout(binding = 0) buffer Counts { uint total; };
void main() { total = total + 1u; }",
    ],
    hooks: &[
        Hook::Body(check_reads),
        Hook::Body(check_images),
        Hook::Body(check_vertices),
        Hook::Body(runtime_arrays::check),
        Hook::EntryPoint(hlsl::check_atomics),
        Hook::EntryPoint(hlsl::check_mesh_outputs),
    ],
};

/// The formats that atomics work on, besides those of the extension for halves.
const ATOMIC_FORMATS: &[&str] = &["r32i", "r32ui", "r32f", "r64i", "r64ui"];

/// What a parameter must repeat of its argument.
const KEPT_QUALIFIERS: &[&str] = &["readonly", "writeonly", "coherent", "volatile"];

fn check_reads(context: &Context<'_>, body: &Body, report: &mut Report) {
    if context.dialect.version().is_none() {
        return;
    }
    let model = context.model;
    let is_write_only = |member: &Variable| {
        member.block.is_some_and(|block| {
            member.is(Qualifiers::WRITE_ONLY) || model[block].is(Qualifiers::WRITE_ONLY)
        })
    };
    for (id, expr) in body.exprs() {
        if let ExprKind::Variable(member) | ExprKind::Field { field: member, .. } = expr.kind
            && expr.access == Access::Read
            && is_write_only(&model[member])
            && !is_only_named(body, expr.tokens)
        {
            report
                .at(
                    body.site(id),
                    format!(
                        "`{}` is `writeonly`, and cannot be read",
                        model[member].name
                    ),
                )
                .help("remove `writeonly` from its declaration")
                .related(model[member].span, "declared here")
                .error_if(!is_argument(body, expr.tokens));
        }
    }
}

/// glslang does not look at the arguments of a call, though the specification does.
fn is_argument(body: &Body, tokens: Tokens) -> bool {
    let mut arguments = body.calls.iter().flat_map(|call| &body[call.arguments]);
    arguments.any(|&argument| body[argument].tokens.contains(tokens.first))
}

/// Whether it stands in something that need not read it: `length()`, or a call that takes a whole array or that we cannot type.
fn is_only_named(body: &Body, tokens: Tokens) -> bool {
    let mut around = body
        .exprs()
        .filter(|(_, outer)| outer.tokens.contains(tokens.first));
    around.any(|(_, outer)| match outer.kind {
        ExprKind::Length { .. } | ExprKind::Hole(_) => true,
        ExprKind::Call(call) => {
            body[call].resolution != Resolution::Sure
                || body[body[call].arguments]
                    .iter()
                    .any(|&argument| body[argument].ty.dimensions() > 0)
        }
        _ => false,
    })
}

fn check_images(context: &Context<'_>, body: &Body, report: &mut Report) {
    if context.dialect.version().is_none() {
        return;
    }
    for call in body
        .calls
        .iter()
        .filter(|call| call.resolution == Resolution::Sure)
    {
        match &call.callee {
            Callee::Builtin(builtin) => check_atomic(context, body, call, builtin, report),
            Callee::Function(id) => {
                for (&argument, &parameter) in body[call.arguments]
                    .iter()
                    .zip(&context.model[*id].parameters)
                {
                    check_passed(context, body, argument, &context.model[parameter], report);
                }
            }
        }
    }
}

fn check_atomic(
    context: &Context<'_>,
    body: &Body,
    call: &Call,
    builtin: &BuiltinCall,
    report: &mut Report,
) {
    let Some(image) = builtin
        .resource
        .filter(|_| call.has_effects(Effects::ATOMIC))
        .map(|id| &context.model[id])
    else {
        return;
    };
    let is_format = |attribute: &&Attribute| {
        attribute
            .word
            .is_some_and(|word| word.is(&[WordKind::Format]))
    };
    if let Some(format) = image.details().attributes.iter().find(is_format)
        && !ATOMIC_FORMATS.contains(&format.name.as_str())
        && !context.dialect.enables("GL_NV_shader_atomic_fp16_vector")
        && !format.name.starts_with("size")
        && (context.dialect.is_es() || format.name.ends_with('i'))
    {
        report
            .at(
                body.origin.site(body.name_tokens(call)),
                format!("an image of the format `{}` has no atomics", format.name),
            )
            .help("use `r32ui` or `r32i`, and pack the value into it")
            .related(format.span, "declared here");
    }
}

fn check_passed(
    context: &Context<'_>,
    body: &Body,
    argument: ExprId,
    parameter: &Variable,
    report: &mut Report,
) {
    let Some(image) = body
        .root_variable(argument)
        .filter(|_| body[argument].ty.is_object(Traits::Storage))
    else {
        return;
    };
    let has = |variable: &Variable, name: &str| {
        variable
            .details()
            .words
            .iter()
            .any(|(_, word)| word.name == name)
    };
    if let Some(lost) = KEPT_QUALIFIERS
        .iter()
        .find(|name| has(&context.model[image], name) && !has(parameter, name))
    {
        report
            .at(
                body.site(argument),
                format!("this image is `{lost}`, and the parameter that takes it is not"),
            )
            .help(format!("declare the parameter `{lost}` too"))
            .related(parameter.span, "declared here");
    }
}

fn check_vertices(context: &Context<'_>, body: &Body, report: &mut Report) {
    if context.dialect.stage_of_text() != Some(Stage::TessControl) {
        return;
    }
    for (_, expr) in body.exprs().filter(|(_, expr)| expr.access != Access::Read) {
        let ExprKind::Index { base, index } = expr.kind else {
            continue;
        };
        let ExprKind::Variable(output) = body[base].kind else {
            continue;
        };
        let output = &context.model[output];
        let is_per_vertex = match output.builtin {
            Some(_) => output.ty.innermost().as_struct().is_some(),
            None => output.block.is_none() && is_arrayed(output, Stage::TessControl),
        };
        let is_own = body
            .root_variable(index)
            .is_some_and(|id| context.model[id].name == "gl_InvocationID");
        if output.mode == Modes::OUTPUT && is_per_vertex && !is_own {
            // Drivers look at the value, and glslang at the name.
            report
                .at(
                    body.site(index),
                    "an invocation can only write its own vertex",
                )
                .help("index the output with `gl_InvocationID` itself")
                .error_if(body[index].value.is_constant() || context.dialect.is_strict());
        }
    }
}
