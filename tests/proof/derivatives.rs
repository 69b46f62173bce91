//! Holds `divergent-derivative` against spirv-lint.

use std::process::Command;

use super::assert_none;
use crate::fixture::Fixture;

const HEAD: &str = "#version 450
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform Draw { int taps; float cutoff; };
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int kind;
layout(location = 0) out vec4 color;
void main() { color = vec4(0);";

const CONDITIONS: [&str; 4] = [
    "uv.x > 0.5",
    "cutoff > 0.5",
    "kind == 1",
    "gl_FragCoord.y > cutoff",
];
const LOOKUPS: [&str; 3] = [
    "texture(image, uv)",
    "textureLod(image, uv, 0.0)",
    "vec4(fwidth(uv.x))",
];
/// `C` is the condition, and `L` the lookup.
const SHAPES: [&str; 9] = [
    "if (C) color = L;",
    "if (C) color = vec4(1); else color = L;",
    "if (C) color = vec4(1); color += L;",
    "if (C) return; color = L;",
    "if (C) discard; color = L;",
    "for (int i = 0; i < taps; ++i) { color += L; if (C) break; }",
    "for (int i = 0; i < taps; ++i) { if (C) break; } color = L;",
    "int count = 2; if (C) count = 3; for (int i = 0; i < count; ++i) color += L;",
    "bool is_on = C; if (is_on) color = L;",
];

fn lint_objects(text: &str) -> bool {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.frag"), text).unwrap();
    let run = |line: &str| {
        let (program, arguments) = line.split_once(' ').unwrap();
        let output = Command::new(program)
            .args(arguments.split(' '))
            .current_dir(folder.path())
            .output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        assert!(output.status.success(), "{line}: {text}");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    run("glslang -V a.frag -o a.spv");
    // It takes whatever is loaded from a local as divergent.
    run("spirv-opt --ssa-rewrite a.spv -o b.spv");
    run("spirv-lint b.spv").contains("derivative with divergent control flow")
}

#[test]
#[ignore = "needs the real compilers"]
fn spirv_lint_finds_the_same_derivatives() {
    let mut disagreements = Vec::new();
    for shape in SHAPES {
        for condition in CONDITIONS {
            // In a loop, spirv-lint forgets that a flat input is the same in a quad, or does not end.
            if shape.contains("for") && condition.contains("kind") {
                continue;
            }
            for lookup in LOOKUPS {
                let body = shape
                    .replace('L', lookup)
                    .replace("C)", &format!("{condition})"))
                    .replace("C;", &format!("{condition};"));
                let text = format!("{HEAD} {body} }}\n");
                let found = Fixture::new(&format!("//- a.frag\n{text}"))
                    .analyze()
                    .diagnostics();
                let we_object = found
                    .iter()
                    .any(|placed| placed.diagnostic.rule.name == "divergent-derivative");
                if we_object != lint_objects(&text) {
                    disagreements.push(format!("{body}: we say {we_object}"));
                }
            }
        }
    }
    assert_none(&disagreements);
}
