use std::path::Path;

use crate::fixture::{CLEAN, damaged, problems};

/// Each has one `?` where the name of the colour stands.
#[rustfmt::skip]
const HOSTS: &[(&str, &str)] = &[
    ("a.js", "const r = /[`'\"]/; // it's\nconst f = `precision highp float;\nvoid main() { vec4 tint = vec4(${a + `}`}.0); gl_FragColor = ?; }`;"),
    ("a.ts", "const f: string = /* glsl */ `\n${header}\nvoid main() { vec4 tint = vec4(1.0) * ${gain}; gl_FragColor = ?; }`;"),
    ("a.js", "// A part.\nconst part = glsl`\nvec4 tint = vec4(vUv, 0, 1); gl_FragColor = ?;`"),
    ("a.js", "\n\nf('#version 300 es\\nprecision lowp float;\\nout vec4 c; /* \\'é */ void main() { vec4 tint = vec4(1); c = ?; }');"),
    ("a.html", "<!-- <script type=x-shader>! --><p>It's</p>\n<SCRIPT type=\"x-shader/x-fragment\">\nvoid main() { vec4 tint = vec4(1); gl_FragColor = ?; }</script>"),
    ("a.py", "# it's\nF = f\"\"\"#version 330\nout vec4 c; void main() {{ vec4 tint = vec4(1) * {gain:.2f}; c = ?; }}\"\"\""),
    ("a.py", "F = \"\"\"#version 330\n#define N %(count)d\nout vec4 c; void main() { vec4 tint = vec4(N, %s, 1, 1); c = ?; }\"\"\" % values"),
    ("a.cpp", "int n = 1'000; char q = '\"';\nauto f = R\"x(#version 330\nout vec4 c; void main() { vec4 tint = vec4(1); c = ?; })x\";"),
    ("a.cpp", "const char *f = \"#version 330\\n\" // it's\n  \"out vec4 c; // out\\n\"\n  \"void main() { vec4 tint = vec4(1); c = ?; }\\0\";"),
    ("a.h", "auto f = R\"(\nfloat4 main() : SV_Target {\nfloat4 tint = 1; return ?; })\";"),
    ("a.rs", "fn f<'a>() {}\nconst F: &str = r#\"#version 330\nout vec4 c; /* \" */ void main() { vec4 tint = vec4(1); c = ?; }\"#;"),
];

#[test]
fn a_mistake_in_a_string_is_marked_at_its_word() {
    for (name, text) in HOSTS {
        for line_break in ["\n", "\r\n"] {
            let with = |word: &str| {
                problems(&format!(
                    "//- {name}\n{}",
                    text.replace('?', word).replace('\n', line_break)
                ))
            };
            assert_eq!(with("tint"), CLEAN, "{text}");
            assert_eq!(with("tint.xyzq"), ["3 error[swizzle] xyzq"], "{text}");
        }
    }
}

#[test]
fn conditionals_with_holes_pair_up() {
    for [opening, middle, closing] in [
        ["#ifdef USE_${name}", "#else", "#endif"],
        ["#ifndef A${i}B", "#else", "#endif"],
        ["#ifdef ${name}", "#elif ${count} > 1", "#endif"],
        ["#ifdef FOG ${more}", "#else ${more}", "#endif ${more}"],
        ["#ifdef FOG", "#else${more}", "#endif${more}"],
    ] {
        let found = problems(&format!(
            "//- a.js\nconst f = `precision highp float;\n{opening}\n{middle}\n{closing}\n\
             void main() {{ gl_FragColor = vec4(1).xyzq; }}`;"
        ));
        assert_eq!(found, ["5 error[swizzle] xyzq"], "{opening}");
    }
}

#[test]
fn what_is_not_plainly_a_shader_is_left_alone() {
    for (name, text) in [
        (
            "a.js",
            "const title = `void main is not a shader ${x}; (vec3 )`;",
        ),
        (
            "a.js",
            "s.replace('void main() {', `varying vec3 v; void main() { v = vec3(0);`);",
        ),
        (
            "a.js",
            "const wgsl = `struct A { a: vec4<f32> }; fn main() { let a = vec4(1); }`; // glsl",
        ),
        (
            "a.py",
            "def f():\n    \"\"\"For example: void main() { gl_Position = vec4(0); }\"\"\"",
        ),
        ("a.cpp", "auto c = R\"(void main() { puts(\"a\"); })\";"),
        (
            "a.cpp",
            "// auto f = R\"(#version 330\n// void main() { f(); })\";",
        ),
    ] {
        assert!(super::find(Path::new(name), text).is_empty(), "{text}");
    }
}

#[test]
fn only_a_whole_shader_declares_all_its_names() {
    let shader = "`precision lowp float; void main() { gl_FragColor = elsewhere; }`";
    assert_eq!(
        problems(&format!("//- a.js\nf = {shader};")),
        ["1 error[unknown-name] elsewhere"]
    );
    assert_eq!(
        problems(&format!("//- a.js\nf = common + {shader};")),
        CLEAN
    );
}

#[test]
fn hlsl_that_is_only_a_function_may_be_a_hook() {
    let in_cpp =
        |shader: &str| problems(&format!("//- a.cpp\nconst char* text = R\"({shader})\";"));
    let entry = "void main(out float4 color : SV_Target) { color = elsewhere(); }";
    assert_eq!(in_cpp(entry), CLEAN);
    assert_eq!(
        in_cpp(&format!("cbuffer C {{ float gl_size; }} {entry}")),
        ["1 error[unknown-function] elsewhere"]
    );
}

#[test]
fn a_hole_may_stand_for_any_text() {
    for line in [
        "precision ${p} float;",
        "uniform ${type} x; uniform vec${n} y;",
        "#extension ${e} : enable",
        "#define ${name} 1",
        "float a[${n}];",
        "${a ? 'flat' : ''} varying vec2 v;",
    ] {
        let text = format!(
            "//- a.js\nf = glsl`precision lowp float;\n{line}\nvoid main() {{ gl_FragColor = vec4(${{rgba}}) * 1.${{n}}; }}`;"
        );
        assert_eq!(problems(&text), CLEAN, "{line}");
    }
}

#[test]
fn damaged_hosts_give_tokens_only_inside_their_text() {
    let mut random = fastrand::Rng::with_seed(20);
    for _ in 0..3_000 {
        let (_, text) = HOSTS[random.usize(..HOSTS.len())];
        crate::fuzzing::strings(damaged(text, "\"'`\\${}%()/*#<>é\n", &mut random).as_bytes());
    }
}
