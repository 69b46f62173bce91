use crate::reflect::Reach;
use crate::rules::support::causes::quoted;
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::source::Premise;

pub static RULE: Rule = Rule {
    name: "stale-output",
    level: Level::Warning,
    explanation: "A geometry shader emits a vertex without setting an output again. After `EmitVertex`, every \
        output is undefined. Some drivers keep the last value and others do not, so a layer or a \
        colour that is set once for a whole triangle works only on some GPUs.",
    examples: &[
        "// glslang: -S geom
#version 330 core
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
void main() {
    gl_Layer = 1;
    for (int i = 0; i < 3; ++i) {
        gl_Position = gl_in[i].gl_Position;
        EmitVertex();
    }
}",
        "// glslang: -S geom
#version 330 core
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
void main() {
    for (int i = 0; i < 3; ++i) {
        gl_Layer = 1;
        gl_Position = gl_in[i].gl_Position;
        EmitVertex();
    }
}",
    ],
    hooks: &[Hook::EntryPoint(check)],
};

fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let Some(body) = shader.entry_body(reach) else {
        return;
    };
    for stale in shader.flow.stale_outputs(body) {
        let output = quoted(shader, stale.written, "this output");
        let diagnostic = report.at(
            stale.written,
            format!("{output} is not set again for each vertex"),
        );
        diagnostic
            .help("emitting a vertex leaves every output undefined; set it before each one")
            .rests_on(Premise::AllNames);
        if stale.spent == stale.emitted {
            diagnostic.related(
                stale.emitted,
                "from its second time on, this emits a vertex without it",
            );
        } else {
            diagnostic
                .related(stale.spent, "this vertex uses it up")
                .related(stale.emitted, "so this one has none");
        }
    }
}
