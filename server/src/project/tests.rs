use crate::fixture::problems;

const CLEAN: [&str; 0] = [];
const MAIN: &str = "float4 main() : SV_Target { return VALUE; }";

#[test]
fn includes_resolve_as_projects_write_them() {
    let cases = [
        ("common.hlsli", "elsewhere/common.hlsli"),
        ("lib\\\\common.hlsli", "shaders/lib/common.hlsli"),
        (
            "Packages/com.x.core/common.hlsl",
            "Packages/com.x.core/common.hlsl",
        ),
        (
            "Packages/com.x.core/common.hlsl",
            "Library/PackageCache/com.x.core@1.2.3/common.hlsl",
        ),
        (
            "/Engine/Private/Common.ush",
            "Engine/Shaders/Private/Common.ush",
        ),
    ];
    for (written, stored) in cases {
        let shader =
            format!("#include \"{written}\"\nfloat4 main() : SV_Target {{ return tint.q; }}");
        let found = problems(&format!(
            "//- shaders/a.hlsl\n{shader}\n//- {stored}\nfloat4 tint;"
        ));
        assert!(
            found.len() == 1 && found[0].starts_with("2 error"),
            "{written}: {found:?}"
        );
    }
}

#[test]
fn configuration_gives_defines_folders_and_levels() {
    let cases = [
        ("shaderlens.toml", "defines = { VALUE = 1 }"),
        (
            "shaderlens.toml",
            "\u{feff}# é\r\nflags = \"-DVALUE=1\"\r\n",
        ),
        (
            "shaderlens.toml",
            "variant = \"a\"\n[variants.a]\ndefines = { VALUE = 1 }",
        ),
        (
            "shaderlens.toml",
            "[[overrides]]\nfiles = [\"*.hlsl\"]\ndefines = { VALUE = 1 }",
        ),
        (
            "shaderlens.toml",
            "preludes = [\"engine.h\"]\n//- engine.h\n#define VALUE 1",
        ),
        ("shaderlens.toml", "rules = { unknown-name = \"off\" }"),
        (
            "shadertoolsconfig.json",
            "\u{feff}{ // note\n\"hlsl.preprocessorDefinitions\": {\"VALUE\": 1} }",
        ),
    ];
    assert_eq!(problems(MAIN).len(), 1);
    for (name, content) in cases {
        assert_eq!(
            problems(&format!("//- a.hlsl\n{MAIN}\n//- {name}\n{content}")),
            CLEAN,
            "{content}"
        );
    }
}

#[test]
fn a_header_is_checked_where_it_is_included() {
    let user = "//- a.hlsl\nfloat4 tint;\n#include \"part.hlsli\"\nfloat4 main() : SV_Target { return f(); }";
    assert_eq!(
        problems(&format!(
            "//- part.hlsli\nfloat4 f() {{ return tint; }}\n{user}"
        )),
        CLEAN
    );
    assert_eq!(
        problems(&format!(
            "//- part.hlsli\nfloat4 f() {{ return tnit; }}\n{user}"
        ))
        .len(),
        1
    );
}

#[test]
fn engines_need_no_set_up() {
    let shadertoy = "void mainImage(out vec4 c, in vec2 p) { c = texture(iChannel0, p / iResolution.xy) * iTime; }";
    let three = "varying vec2 vUv;\nvoid main() { vUv = uv; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }";
    let web = "precision mediump float;\nuniform sampler2D t;\nvoid main() { gl_FragColor = texture2D(t, vec2(0.5)); }";
    let open_gl = "#version 330 core\nin vec3 p;\nuniform mat4 m;\nvoid main() { gl_Position = m * vec4(p, gl_VertexID); }";
    for (name, text) in [
        ("a.glsl", shadertoy),
        ("a.vert", three),
        ("a.fs", web),
        ("x_vs.glsl", open_gl),
    ] {
        assert_eq!(problems(&format!("//- {name}\n{text}")), CLEAN, "{text}");
    }
}

#[test]
fn shaderlab_programs_are_checked_in_place() {
    let shader = |name: &str| {
        format!(
            "//- a.shader\nShader \"A\" {{ SubShader {{\nHLSLINCLUDE\nfloat4 tint;\nENDHLSL\nPass {{\nHLSLPROGRAM\n\
             #pragma fragment frag\nfloat4 frag() : SV_Target {{ return {name}; }}\nENDHLSL\n}} }} }}"
        )
    };
    assert_eq!(problems(&shader("tint")), CLEAN);
    assert_eq!(problems(&shader("tnit")), ["8 error[unknown-name] tnit"]);
}

#[test]
fn stage_marks_inside_conditionals_leave_the_choice_to_the_macros() {
    let shader = |name: &str| {
        format!(
            "#version 130\n#pragma stage vertex\n#if defined(VERTEX)\nvoid main() {{ gl_Position = vec4(0); }}\n\
             #pragma stage fragment\n#elif defined(FRAGMENT)\n#ifdef PARAMETER_UNIFORM\nuniform float gain;\n#endif\n\
             out vec4 colour;\nvoid main() {{ colour = vec4({name}); }}\n#endif"
        )
    };
    assert_eq!(problems(&shader("gain")), CLEAN);
    assert_eq!(problems(&shader("gian")), ["11 error[unknown-name] gian"]);
}
