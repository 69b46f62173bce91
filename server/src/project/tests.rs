use super::{Choices, Mode};
use crate::dialect::Language;
use crate::fixture::{CLEAN, Fixture, problems};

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
fn each_assumption_gives_its_reason() {
    let cases = [
        (
            "a.hlsl\nvec4 f();",
            "GLSL, because of the types that it uses.",
        ),
        (
            "a.hlsl\n#define vec4 float4\nvec4 f();",
            "HLSL, because of its suffix.",
        ),
        (
            "a.h\n#include \"b.glsl\"",
            "GLSL, because of what it includes.",
        ),
        (
            "a.shader\nvec4 f();",
            "HLSL, because it is a ShaderLab file.",
        ),
        ("a.vert.glsl\n", "A vertex shader, because of its name."),
        (
            "a_vs.hlsl\n",
            "Probably a vertex shader, because of its name.",
        ),
        (
            "a.glsl\n#pragma shader_stage(compute)",
            "A compute shader, because of its pragma.",
        ),
        (
            "a.glsl\ngl_Position EmitVertex",
            "Probably a geometry shader, because it uses `EmitVertex`.",
        ),
        (
            "a.glsl\nlayout(set = 0)",
            "Probably for Vulkan, because it uses `set`.",
        ),
        (
            "a.hlsl\n[[vk::binding(0)]]",
            "Probably for Vulkan, because it uses `vk::`.",
        ),
        (
            "a.rgen\n",
            "Probably for Vulkan, because it uses this stage.",
        ),
        (
            "a.glsl\nint set;",
            "No API is stated, so whatever any of them accepts is accepted.",
        ),
    ];
    for (file, sentence) in cases {
        let assumptions = Fixture::new(&format!("//- {file}")).analyze().assumptions;
        assert!(
            assumptions.contains(&sentence.into()),
            "{file}: {assumptions:?}"
        );
    }
}

#[test]
fn a_missing_file_is_remembered_unless_it_was_merely_tried() {
    let fixture = Fixture::new(MAIN);
    let files = &fixture.project.files;
    let [read, tried] = ["read.h", "tried.h"].map(|name| fixture.path.with_file_name(name));
    assert!(files.read(&read).is_err());
    assert!(files.try_read(&tried).is_err());
    for path in [&read, &tried] {
        std::fs::write(path, "").unwrap();
    }
    assert!(files.read(&tried).is_ok());
    assert!(files.read(&read).is_err());
    assert!(fixture.project.refresh_files(&|_| true));
    assert!(files.read(&read).is_ok());
}

#[test]
fn the_users_choice_of_language_stands_against_weak_evidence() {
    let language = |text: &str, chosen: Option<Language>| {
        let fixture = Fixture::new(text);
        let file = fixture.project.files.read(&fixture.path).unwrap();
        let choices = Choices {
            language: chosen,
            ..Choices::default()
        };
        let analysis = fixture.project.analyze(file, &choices, Mode::Check);
        analysis.units().next().unwrap().language()
    };
    let (hlsl, glsl) = (Language::Hlsl, Language::Glsl);
    let mapped = "#define float3 vec3\nfloat3 a; float3 b;";
    assert_eq!(
        language(&format!("//- untitled\n{mapped}"), Some(glsl)),
        glsl
    );
    assert_eq!(language(&format!("//- a.frag\n{mapped}"), None), glsl);
    assert_eq!(language("//- untitled\nfloat3 a;", Some(glsl)), glsl);
    assert_eq!(language("//- a.hlsl\nfloat a;", Some(glsl)), glsl);
    // The editor only repeats the suffix here.
    assert_eq!(language("//- a.frag\nfloat3 a;", Some(glsl)), hlsl);
    assert_eq!(language("//- untitled\n#version 450", Some(hlsl)), glsl);
}
