use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dialect::Api;
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::{Callee, FunctionId, Model};
use crate::source::Span;

pub static RULE: Rule = Rule {
    name: "recursion",
    level: Level::Error,
    explanation: "A function calls itself, directly or through others. GPUs have no call stack \
        for that: write a loop.",
    examples: &[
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
}",
    ],
    hooks: &[Hook::Shader(check)],
};

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Open,
    Done,
}

/// A function on the path of the search.
struct Frame {
    function: FunctionId,
    next_call: usize,
}

impl Frame {
    /// The next of the user's functions that it calls, and where.
    fn advance(&mut self, model: &Model) -> Option<(FunctionId, Span)> {
        let body = model[self.function].body.as_ref()?;
        loop {
            let call = body.calls.get(self.next_call)?;
            self.next_call += 1;
            if let Callee::Function(callee) = call.callee
                && call.is_made()
            {
                return Some((callee, body.span(body.name_tokens(call))));
            }
        }
    }
}

fn check(shader: &Shader<'_>, report: &mut Report) {
    let model = shader.model;
    let mut starts: Vec<FunctionId> = model
        .called_before_defined
        .iter()
        .map(|(&id, _)| id)
        .collect();
    starts.retain(|&id| model[id].template.is_none() && model[id].body.is_some());
    starts.sort_unstable_by_key(|id| id.rank(model));
    let hidden: LazyCell<FxHashSet<FunctionId>, _> = LazyCell::new(|| {
        model
            .functions
            .iter()
            .filter_map(|function| function.previous_overload)
            .collect()
    });
    // With an unknown argument we may have picked the wrong overload.
    let is_only_one = |id: FunctionId| {
        !model[id].is_instance && model[id].previous_overload.is_none() && !hidden.contains(&id)
    };
    let mut visits = FxHashMap::default();
    for start in starts {
        search(model, start, &mut visits, &mut |path, callee, call| {
            if is_only_one(callee) && shader.can_afford_search() {
                report_cycle(shader, path, callee, call, report);
            }
        });
    }
}

/// Follows calls depth first, and tells `found` of each that leads back into the path.
fn search(
    model: &Model,
    start: FunctionId,
    visits: &mut FxHashMap<FunctionId, Visit>,
    found: &mut dyn FnMut(&[Frame], FunctionId, Span),
) {
    if visits.contains_key(&start) {
        return;
    }
    let mut path = vec![Frame {
        function: start,
        next_call: 0,
    }];
    while let Some(frame) = path.last_mut() {
        let Some((callee, call)) = frame.advance(model) else {
            visits.insert(frame.function, Visit::Done);
            path.pop();
            continue;
        };
        visits.insert(frame.function, Visit::Open);
        match visits.get(&callee) {
            None => path.push(Frame {
                function: callee,
                next_call: 0,
            }),
            Some(Visit::Open) => found(&path, callee, call),
            Some(Visit::Done) => {}
        }
    }
}

fn report_cycle(
    shader: &Shader<'_>,
    path: &[Frame],
    callee: FunctionId,
    call: Span,
    report: &mut Report,
) {
    let cycle = path
        .iter()
        .map(|frame| frame.function)
        .skip_while(|&id| id != callee)
        .chain([callee]);
    let names: Vec<&str> = cycle.map(|id| shader.model[id].name.as_str()).collect();
    // glslang refuses any cycle when it links, which it does to write SPIR-V.
    let links_all = !shader.dialect.habits().drops_dead_code
        && shader.stated().api.is_some_and(|api| api != Api::OpenGl);
    let is_refused = links_all || shader.reaches().iter().any(|reach| reach.reaches(callee));
    report
        .at(
            call,
            format!("shaders cannot recurse: {}", names.join(" → ")),
        )
        .error_if(is_refused);
}
