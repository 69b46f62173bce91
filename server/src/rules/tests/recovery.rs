//! A syntax error costs one message, and what follows it is still checked.

use super::pixel;
use crate::fixture::problems;

fn lines(text: &str) -> Vec<usize> {
    problems(text)
        .iter()
        .map(|problem| problem.split(' ').next().unwrap().parse().unwrap())
        .collect()
}

#[test]
fn every_start_of_a_statement_costs_at_most_one_error_on_its_own_line() {
    let statements = [
        "float3 normal = normalize ( float3 ( uv . x , weights [ 1 ] , 1 ) ) ;",
        "color . xy = uv . x > 0 ? sky . Sample ( s , uv ) . xy : uv ;",
        "for ( int i = 0 ; i < 2 ; i ++ ) color += weights [ i ] ;",
        "if ( uv . x > 0 && uv . y < 1 ) color = ( float4 ) 0 ;",
    ];
    let nexts = [
        "float gain = uv.x;",
        "color.w = 1;",
        "if (uv.x > 1) color = 0;",
        "clip(uv.x);",
    ];
    let mut wrong = Vec::new();
    for (statement, next) in statements
        .iter()
        .flat_map(|statement| nexts.map(|next| (statement, next)))
    {
        for (end, _) in statement.match_indices(' ') {
            let body = format!(
                "float4 color = 0;\n{}\n{next}\nreturn uv.z;",
                &statement[..end]
            );
            let text = pixel("Texture2D sky; SamplerState s; float weights[2];", &body);
            let errors: Vec<String> = problems(&text)
                .into_iter()
                .filter(|problem| problem.contains(" error["))
                .collect();
            let places: Vec<&str> = errors.iter().map(|error| &error[..1]).collect();
            if places != ["7"] && places != ["5", "7"] {
                wrong.push(format!("{} / {next}: {errors:?}", &statement[..end]));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_broken_declaration_still_declares() {
    assert_eq!(lines(&pixel("", "float gain = 2 +;\nreturn gain;")), [4]);
    assert_eq!(
        lines(&pixel(
            "float shade(float a float b) { return a + b; }",
            "return shade(1, 2);"
        )),
        [2]
    );
    assert_eq!(
        lines(&pixel(
            "struct Light { float3 color float power; };",
            "Light light; return light.power;"
        )),
        [2]
    );
}

#[test]
fn an_unfinished_header_leaves_the_next_declaration_in_scope() {
    assert_eq!(
        lines(&pixel("", "if\nfloat gain = uv.x;\nreturn gain;")),
        [4]
    );
}

#[test]
fn a_missing_brace_ends_at_the_next_function() {
    assert_eq!(
        lines(&pixel(
            "float shade(float x) { if (x > 0) { x = 1; return x; }",
            "return shade(uv.z);"
        )),
        [2, 4]
    );
}

#[test]
fn an_unclosed_call_over_several_lines_is_reported_at_its_end() {
    assert_eq!(lines(&pixel("", "return float4(uv,\n    0,\n    1;")), [6]);
    assert_eq!(lines(&pixel("", "return float4(uv,\nuv.x,\n1;")), [6]);
}

#[test]
fn an_unknown_type_silences_what_depends_on_it() {
    assert_eq!(
        problems(&pixel(
            "",
            "Surface s = uv; s.normal += 1; return sin(s.normal.xyz * 2);"
        )),
        ["4 error[unknown-type] Surface"]
    );
}

#[test]
fn a_half_typed_header_does_not_swallow_the_declaration_below() {
    let broken = [
        "for (int i)",
        "if (uv.x > )",
        "switch ()",
        "for (int i = 0;",
    ];
    let whole = [
        "if (uv.x > 0)",
        "while (uv.x > 0)",
        "if (uv.x > 0) {",
        "out",
    ];
    let unindented = broken.map(String::from);
    let indented = broken
        .iter()
        .chain(&whole)
        .map(|typed| format!("    {typed}"));
    for typed in indented.chain(unindented) {
        let body = format!("{typed}\n    float gain = uv.x;\n    gain *= 2;\n    return gain;");
        assert_eq!(lines(&pixel("", &body)), [4], "{typed}");
    }
}

/// The lines with errors when `typed` is line 2.
fn lines_with(typed: &str, rest: &str) -> Vec<usize> {
    let mut found = lines(&format!("// dxc: -T ps_6_6 -E main\n{typed}\n{rest}"));
    found.dedup();
    found
}

#[test]
fn an_unclosed_brace_ends_where_its_indentation_does() {
    let rest = "Texture2D sky;\nstruct Light {\n    float power;\n};\nfloat4 main() : SV_Target {\n    Light light = (Light)0;\n    return sky[uint2(0, 0)] * light.power;\n}";
    for typed in [
        "float luma(float c) {",
        "struct Thing {",
        "cbuffer Frame {",
        "namespace lights {",
        "float luma(float c",
        "void f(",
        "cbuffer",
    ] {
        assert_eq!(lines_with(typed, rest), [2], "{typed}");
    }
    let flat = "float x = 1;\nreturn x;\nfloat e;\nfloat4 main() : SV_Target { return luma(e); }";
    assert_eq!(lines_with("float luma(float c) {", flat), [4]);
}

#[test]
fn a_header_without_its_brace_keeps_its_body() {
    let rest =
        "    float x = y + z;\n    return x;\n}\nfloat4 main() : SV_Target { return luma(1, 2); }";
    for typed in [
        "float luma(float y, float z)",
        "float luma(float y,",
        "float luma(float y",
        "float luma(float y, flo) {",
    ] {
        assert_eq!(lines_with(typed, rest), [2], "{typed}");
    }
    for typed in [
        "if (a >",
        "if (a > b)",
        "for (int i = 0; i <",
        "for (int i) {",
        "if (a > b) return a; else",
    ] {
        let text = pixel(
            "float a, b;",
            &format!("    {typed}\n        float x = a;\n        return x;\n    }}\n    return b;"),
        );
        assert_eq!(lines(&text), [4], "{typed}");
    }
}
