use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::{Context, Diagnostic};
use crate::sema::{FunctionId, UseKind};

rule!(
    "recursion",
    Error,
    "A function calls itself, directly or through others. GPUs have no call stack for that: write a loop.",
    "// dxc: -T ps_6_6 -E main
float halve(float x) {
    return x < 1 ? x : halve(x / 2);
}
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return halve(uv.x);
}",
    "// dxc: -T ps_6_6 -E main
float halve(float x) {
    while (x >= 1) x /= 2;
    return x;
}
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return halve(uv.x);
}"
);

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let model = context.model;
    let mut starts: Vec<FunctionId> = model
        .called_before_defined
        .iter()
        .map(|(&id, _)| id)
        .collect();
    starts.retain(|&id| model[id].template.is_none() && model[id].body.is_some());
    starts.sort_unstable();
    // With an unknown argument we may have picked the wrong overload.
    let overloaded: LazyCell<FxHashSet<FunctionId>, _> = LazyCell::new(|| {
        model
            .functions
            .iter()
            .filter_map(|function| function.previous_overload)
            .collect()
    });
    let mut visits = vec![Visit::New; model.functions.len()];
    for start in starts {
        let mut path: Vec<(FunctionId, usize)> =
            Vec::from_iter((visits[start.0 as usize] == Visit::New).then_some((start, 0)));
        while let Some((function, next)) = path.pop() {
            let mut calls = model[function].uses().iter().enumerate().skip(next);
            let call = calls.find_map(|(position, used)| {
                if let UseKind::Call(callee) = used.kind {
                    Some((position, used.span, callee))
                } else {
                    None
                }
            });
            visits[function.0 as usize] = if call.is_some() {
                Visit::Open
            } else {
                Visit::Done
            };
            let Some((position, span, callee)) = call else {
                continue;
            };
            path.push((function, position + 1));
            match visits[callee.0 as usize] {
                Visit::New => path.push((callee, 0)),
                Visit::Open
                    if !model[callee].is_instance
                        && model[callee].previous_overload.is_none()
                        && !overloaded.contains(&callee)
                        && context.can_afford_search() =>
                {
                    let cycle: Vec<&str> = path
                        .iter()
                        .map(|step| step.0)
                        .skip_while(|&id| id != callee)
                        .chain([callee])
                        .map(|id| model[id].name.as_str())
                        .collect();
                    // glslang refuses any cycle when it links, which it does to write SPIR-V.
                    let links = context.is_glsl()
                        && context
                            .unit
                            .target()
                            .stated
                            .api
                            .is_some_and(|api| api != crate::dialect::Api::OpenGl);
                    let is_reached =
                        links || context.reaches().iter().any(|reach| reach.reaches(callee));
                    out.push(
                        RULE.at(
                            span,
                            format!("shaders cannot recurse: {}", cycle.join(" → ")),
                        )
                        .error_if(is_reached),
                    );
                }
                _ => {}
            }
        }
    }
}
