//! Shaders that share typed chunks must get what each gets alone.

use super::SharedHeaders;
use crate::fixture::Fixture;
use crate::project::{Analysis, Choices, Mode};
use crate::reflect::layout;

/// Each may change what a later one means, and in another way.
const HEADERS: &[(&str, &str)] = &[
    (
        "light",
        "struct Light {\n#ifdef WIDE\nfloat4 at;\n#else\nfloat2 at;\n#endif\n};",
    ),
    ("depth", "float depth(Light light) { return light.at.z; }"),
    (
        "deeper",
        "float deeper() { return depth((Light)0) + RATE; }",
    ),
    (
        "fill",
        "void fill(out float value) {\n#ifndef LAZY\nvalue = 1;\n#endif\n}",
    ),
    ("filled", "float filled() { float x; fill(x); return x; }"),
    (
        "step",
        "#ifdef WIDE\n#define STEP(x) x + INNER\n#else\n#define STEP(x) x.z\n#endif",
    ),
    ("inner", "#define INNER 1"),
    ("stepped", "float stepped(float2 x) { return STEP(x).x; }"),
    ("blend", "float blend(float2 a) { return a.x; }"),
    ("blend3", "float2 blend(float3 a) { return a.xy; }"),
    ("blended", "float blended() { return blend(1.0.xxx).y; }"),
    (
        "twice",
        "template<typename T> T twice(T a) { return a + gain; }",
    ),
    ("gain", "static const float gain = 2;"),
    ("two", "float two() { return twice(1.0f); }"),
    ("four", "float four() { return twice(twice(1.0f)); }"),
    (
        "box",
        "template<typename T> struct Box { T held; float z() { return held.z; } };",
    ),
    ("boxed", "Box<float2> boxed() { return (Box<float2>)0; }"),
    ("opened", "float opened() { return boxed().z(); }"),
    ("announced", "struct Late; float late(float x);"),
    (
        "defined",
        "struct Late {\n#ifdef WIDE\nfloat y;\n#endif\nfloat x; }; float late(float x) { return early(); }",
    ),
    ("early", "float early() { return late(1); }"),
    (
        "held",
        "float held() { Late one; one.x = 1; Late two = one; return two.x; }",
    ),
    ("kit", "namespace kit { static float size = 1; }"),
    ("more_kit", "namespace kit { static float2 area = 1; }"),
    ("using", "using namespace kit;"),
    ("sized", "float sized() { return size + kit::area.y; }"),
    ("typed", "typedef int2 scale;"),
    ("valued", "static float scale;"),
    (
        "scaled",
        "float scaled(float x) { return ((scale) - x).y; }",
    ),
    (
        "ray",
        "float near() { RayDesc ray = (RayDesc)0; return ray.TMin; }",
    ),
    ("ray2", "float far() { RayDesc ray; return ray.TMax; }"),
];

const MACROS: &[&str] = &["WIDE", "LAZY", "RATE 1", "RATE 2", "RATE missing"];

fn with_headers() -> Fixture {
    let file = |(name, text): &(&str, &str)| format!("//- {name}.hlsli\n{text}\n");
    Fixture::new(&HEADERS.iter().map(file).collect::<String>())
}

fn analyze(fixture: &Fixture, name: &str, text: &str, mode: Mode<'_>) -> Analysis {
    let path = fixture.path.with_file_name(name);
    let text = format!("// dxc: -T ps_6_6\n{text}\nfloat4 main() : SV_Target {{ return 1; }}\n");
    std::fs::write(&path, text).unwrap();
    let file = fixture.project.files.read(&path).unwrap();
    fixture.project.analyze(file, &Choices::default(), mode)
}

fn findings(analysis: &Analysis) -> Vec<String> {
    let mut all = Vec::new();
    for placed in analysis.diagnostics() {
        let found = &placed.diagnostic;
        let path = placed.marked_file().path.display();
        all.push(format!("{path}:{} {}", found.span.start, found.message));
    }
    all.sort();
    all
}

fn include(name: &str) -> String {
    format!("#include \"{name}.hlsli\"\n")
}

#[test]
fn random_sets_of_headers_give_what_they_give_alone() {
    let fixture = with_headers();
    let shared = SharedHeaders::many();
    let mut random = fastrand::Rng::with_seed(16);
    for number in 0..300 {
        let macros = MACROS.iter().filter(|_| random.u8(..4) == 0);
        let mut text: String = macros.map(|one| format!("#define {one}\n")).collect();
        // Neighbours concern one another, and mostly stay in their order.
        let first = random.usize(..HEADERS.len());
        let near = HEADERS[first..].iter().take(7);
        let mut names: Vec<&str> = near.map(|row| row.0).collect();
        names.retain(|_| random.u8(..4) > 0);
        if random.u8(..4) == 0 {
            random.shuffle(&mut names);
        }
        text.extend(names.into_iter().map(include));
        let name = format!("{number}.hlsl");
        assert_eq!(
            findings(&analyze(&fixture, &name, &text, Mode::Among(&shared))),
            findings(&analyze(&fixture, &name, &text, Mode::Check)),
            "{text}"
        );
    }
}

#[test]
fn a_header_is_typed_again_only_if_what_it_names_has_changed() {
    let fixture = with_headers();
    let shared = SharedHeaders::many();
    let body_of_depth = |name: &str, opening: &str| {
        let text = [opening, &include("light"), &include("depth")].concat();
        let analysis = analyze(&fixture, name, &text, Mode::Among(&shared));
        let model = analysis.units().next().unwrap().model();
        let mut functions = model.functions.iter();
        let depth = functions.find(|function| function.name == "depth");
        depth.unwrap().body.clone().unwrap()
    };
    let plain = body_of_depth("plain.hlsl", "");
    let after_another = body_of_depth("other.hlsl", &include("blend"));
    let wide = body_of_depth("wide.hlsl", "#define WIDE\n");
    assert!(std::sync::Arc::ptr_eq(&plain, &after_another));
    assert!(!std::sync::Arc::ptr_eq(&plain, &wide));
}

#[test]
fn a_struct_that_was_announced_has_the_layout_of_each_definition() {
    let fixture = with_headers();
    let shared = SharedHeaders::many();
    let size = |name: &str, opening: &str| {
        let text = [
            opening,
            &include("announced"),
            &include("defined"),
            "ConstantBuffer<Late> buffer;",
        ]
        .concat();
        let analysis = analyze(&fixture, name, &text, Mode::Among(&shared));
        layout::blocks(analysis.units().next().unwrap())[0]
            .layout
            .size
    };
    assert_eq!(size("plain.hlsl", ""), 4);
    assert_eq!(size("wide.hlsl", "#define WIDE\n"), 8);
}

#[test]
fn a_chunk_does_not_end_in_a_struct_that_has_a_bracket_too_many() {
    let members = String::from_iter((0..1_000).map(|number| format!("float m{number};\n")));
    let analysis = Fixture::new(&format!("struct S {{\nfloat a);\n{members}}};\n")).analyze();
    let chunks = analysis.units().next().unwrap().chunks();
    assert_eq!(chunks.flat_map(|chunk| &chunk.syntax_failures).count(), 1);
}

#[test]
fn a_chunk_does_not_end_among_an_effects_annotations() {
    let annotated = |number: usize| {
        format!(
            "uniform float u{number} <\nui_min = 0;\nui_max = 1 < 2;\nui_step = 2 > -1;\n> = 1;\n"
        )
    };
    let uniforms: String = (0..400).map(annotated).collect();
    let text = format!("//- main.fx\n{uniforms}float4 main() : SV_Target {{ return u0; }}\n");
    let analysis = Fixture::new(&text).analyze();
    let unit = analysis.units().next().unwrap();
    assert!(unit.chunks().count() > 2);
    assert!(unit.chunks().all(|chunk| chunk.syntax_failures.is_empty()));
}
