//! The flags of HLSL's `Barrier` that a stage cannot have. DXC refuses them before it drops dead code.

use crate::dialect::Stage;
use crate::reflect::Reach;
use crate::rules::support::call_paths::show_path;
use crate::rules::{Context, Report, Shader};
use crate::sema::{Body, Call, ExprId, Resolution};
use crate::tables::builtins::Tags;

/// It stands for whatever memory the stage has.
const ALL_MEMORY: i64 = 15;
const GROUP_SHARED_MEMORY: i64 = 2;
const NODE_MEMORY: i64 = 4 | 8;
const GROUP_SYNC_OR_SCOPE: i64 = 1 | 2;

pub(super) fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let Some(stage) = reach.entry.stage.filter(|_| reach.entry.is_sure) else {
        return;
    };
    let barriers = reach.uses.iter().filter(|reached| {
        let call = reached.used.builtin();
        call.is_some_and(|call| call.builtin.has(Tags::TakesGroupSync))
    });
    let mut functions = Vec::from_iter(barriers.map(|reached| reached.function));
    functions.dedup();
    for function in functions {
        let Some(body) = &shader.model[function].body else {
            continue;
        };
        for call in &body.calls {
            if let Some((argument, message, help)) = fault(shader, body, call, stage) {
                let diagnostic = report.at(body.site(argument), message).help(help);
                show_path(diagnostic, shader, reach, function);
            }
        }
    }
}

fn fault(
    context: &Context<'_>,
    body: &Body,
    call: &Call,
    stage: Stage,
) -> Option<(ExprId, String, &'static str)> {
    if !call.has_tag(Tags::TakesGroupSync) || call.resolution != Resolution::Sure {
        return None;
    }
    let [memory, semantics] = body[call.arguments] else {
        return None;
    };
    let flags = |argument: ExprId| body[argument].value.int().unwrap_or(0);
    let named_memory = Some(flags(memory)).filter(|&flags| flags != ALL_MEMORY);
    let names = |kind: i64| named_memory.is_some_and(|flags| flags & kind != 0);
    let name = stage.name(context.language());
    if !stage.has_workgroups() && names(GROUP_SHARED_MEMORY) {
        let message = format!("a {name} shader has no `groupshared` memory");
        return Some((memory, message, "remove `GROUP_SHARED_MEMORY`"));
    }
    if stage != Stage::Node && names(NODE_MEMORY) {
        let message = format!("a {name} shader has no records of a node");
        let help = "remove `NODE_INPUT_MEMORY` and `NODE_OUTPUT_MEMORY`";
        return Some((memory, message, help));
    }
    if !stage.has_workgroups() && flags(semantics) & GROUP_SYNC_OR_SCOPE != 0 {
        let message = format!("a {name} shader has no group to wait for or to order memory in");
        return Some((semantics, message, "use only `DEVICE_SCOPE`"));
    }
    None
}
