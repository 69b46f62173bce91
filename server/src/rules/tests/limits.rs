//! Hostile and huge input gives one clear diagnostic, or its normal result.

use crate::fixture::{Fixture, deeply, problems};
use crate::rules::Level;
use crate::source::Limit;

const MANY: usize = 100_000;

fn shader(globals: &str, body: &str) -> String {
    format!("{globals}\nfloat4 main(float x : A) : SV_Target {{\n{body}\nreturn x; }}\n")
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

fn around(open: &str, inside: &str, close: &str, count: usize) -> String {
    format!("{}{inside}{}", open.repeat(count), close.repeat(count))
}

fn messages(fixture: impl FnOnce() -> Fixture + Send) -> Vec<String> {
    deeply(|| {
        let found = fixture()
            .analyze()
            .diagnostics()
            .into_iter()
            .map(|finding| finding.diagnostic);
        found
            .filter(|found| found.level != Level::Hint)
            .map(|found| found.message)
            .collect()
    })
}

#[track_caller]
fn assert_refused(text: &str, limit: Limit) {
    let (most, what) = limit.row();
    assert_eq!(
        messages(|| Fixture::new(text)),
        [format!(
            "more than {most} {what}: the shader was not checked"
        )]
    );
}

#[track_caller]
fn assert_clean(text: &str) {
    assert_eq!(deeply(|| problems(text)), [""; 0]);
}

#[test]
fn an_include_cycle_is_refused() {
    assert_refused(
        &shader("#include \"main.hlsl\"\n#include \"main.hlsl\"", ""),
        Limit::IncludeDepth,
    );
}

#[test]
fn macros_that_multiply_are_refused() {
    let doubling = lines(40, |n| format!("#define A{} A{n} A{n}", n + 1));
    assert_refused(
        &shader(&format!("#define A0\n{doubling}"), "A40"),
        Limit::Tokens,
    );
    for body in ["a a", "a##a", "#a"] {
        assert_refused(
            &shader(
                &format!("#define D(a) {body}\n#define X(a) D(a)"),
                &around("X(", "x", ")", 60),
            ),
            Limit::Tokens,
        );
    }
    assert_refused(
        &shader("#define I(a) a", &around("I(", "x", ")", MANY)),
        Limit::Tokens,
    );
}

#[test]
fn deep_nesting_is_refused() {
    let ways = [
        ("(", ")"),
        ("(", ""),
        ("{", ";}"),
        ("x[", "]"),
        ("(float)", ""),
        ("-", ""),
        ("if (x > 0) x = 1; else ", ""),
        ("x ? x : ", ""),
        ("x = ", ""),
        ("", " + x"),
        ("", ", x"),
        ("", ".x"),
    ];
    for (open, close) in ways {
        assert_refused(
            &shader("", &(around(open, "x", close, MANY) + ";")),
            Limit::Nesting,
        );
    }
    assert_refused(
        &shader(&format!("#if {}\n#endif", around("(", "1", ")", MANY)), ""),
        Limit::Nesting,
    );
    let structs = lines(10_000, |n| format!("struct S{} {{ S{n} a; }};", n + 1));
    assert_refused(
        &shader(&format!("struct S0 {{ float a; }};\n{structs}"), ""),
        Limit::Nesting,
    );
}

#[test]
fn recursive_templates_are_refused() {
    assert_refused(
        &shader(
            "template <int N> struct S { S<N + 1> a; S<N + 2> b; }; static S<0> s;",
            "",
        ),
        Limit::TemplateDepth,
    );
    assert_refused(
        &shader(
            "template <int N> float f() { return f<N + 1>() + f<N * 2>(); }",
            "x = f<1>();",
        ),
        Limit::TemplateDepth,
    );
}

#[test]
fn too_many_overloads_programs_or_plain_tokens_are_refused() {
    let overloads = lines(4_000, |n| {
        format!("struct S{n} {{ float a; }}; void f(S{n} s) {{}}")
    });
    assert_refused(&shader(&overloads, ""), Limit::OverloadTrials);
    let passes = lines(300, |_| "Pass { HLSLPROGRAM\nENDHLSL }".into());
    assert_refused(
        &format!("//- a.shader\nShader \"a\" {{ SubShader {{ {passes} }} }}"),
        Limit::Programs,
    );
    let half = ";".repeat(Limit::Tokens.most() / 2);
    assert_refused(&shader("", &half.repeat(2)), Limit::Tokens);
    let header = format!("\n//- half.h\n{half}");
    assert_refused(
        &(shader("", &format!("#include \"half.h\"\n{half}")) + &header),
        Limit::Tokens,
    );
}

#[test]
fn too_many_entry_points_give_a_warning() {
    let kernels = |count| lines(count, |n| format!("[numthreads(1, 1, 1)] void k{n}() {{}}"));
    assert_clean(&kernels(256));
    assert_eq!(problems(&kernels(300)), ["257 warning[limit] k256"]);
}

#[test]
fn structs_that_double_are_never_walked() {
    let doubling = lines(80, |n| format!("struct S{} {{ S{n} a, b; }};", n + 1));
    for leaf in ["float", "Texture2D"] {
        assert_clean(&format!(
            "struct S0 {{ {leaf} a; }};\n{doubling}float4 main(S80 s : A) : SV_Target {{ return 1; }}"
        ));
    }
    assert_clean(&format!(
        "// glslang: -V -S frag\n#version 450\nstruct S0 {{ float a; }};\n{doubling}layout(location = 0) in S80 s; void main() {{}}"
    ));
}

#[test]
fn a_file_that_is_no_shader_gets_one_message() {
    assert_refused(
        &shader(&format!("// {}", "x".repeat(17 << 20)), ""),
        Limit::FileBytes,
    );
    assert_eq!(
        messages(|| Fixture::new("\0\u{1}\u{2}ELF\0{{{")),
        ["the file has NUL bytes: it is binary, or UTF-16 without a byte order mark"]
    );
    let folder = shader("#include \"lights\"", "") + "\n//- lights/a.hlsli\n";
    assert_eq!(
        messages(|| Fixture::new(&folder)),
        ["cannot read `lights`: it is a folder"]
    );
}

#[test]
#[cfg(unix)]
fn an_included_pipe_is_not_opened() {
    let fixture = || {
        let fixture = Fixture::new(&shader("#include \"pipe.h\"", ""));
        assert!(
            std::process::Command::new("mkfifo")
                .arg(fixture.folder.path().join("pipe.h"))
                .status()
                .unwrap()
                .success()
        );
        fixture
    };
    assert_eq!(
        messages(fixture),
        ["cannot read `pipe.h`: it is not a regular file"]
    );
}

#[test]
fn a_flood_of_errors_is_cut_off() {
    for line in ["x = missing;", "x = ;", "#defien"] {
        let found = messages(|| Fixture::new(&shader("", &lines(MANY, |_| line.into()))));
        assert_eq!(found.len(), Limit::Diagnostics.most() + 1);
        assert!(
            found.contains(&"more than 500 diagnostics in one file: the rest are not shown".into())
        );
    }
}

#[test]
fn a_long_shader_is_checked_to_its_end() {
    let functions = lines(MANY / 4, |n| {
        format!(
            "float f{}(float x) {{\nfloat y = sin(x);\nreturn f{n}(y);\n}}",
            n + 1
        )
    });
    let shapes = [
        (
            format!("float f0(float x) {{ return x; }}\n{functions}"),
            format!("x = f{}(x);", MANY / 4),
        ),
        (
            String::new(),
            lines(MANY, |n| format!("float v{n} = sin(x); x += v{n};")),
        ),
        (
            lines(10_000, |n| {
                format!("float g{n}; Buffer<float> t{n} : register(t{n});")
            }),
            lines(10_000, |n| format!("x += g{n} * t{n}[0];")),
        ),
        (
            lines(1_000, |n| {
                format!("struct S{n} {{ float a; }}; float f(S{n} s) {{ return s.a; }}")
            }),
            lines(1_000, |n| format!("x += f((S{n})0);")),
        ),
    ];
    for (globals, body) in shapes {
        assert_eq!(
            messages(|| Fixture::new(&shader(&globals, &format!("{body} x = x.y;")))),
            ["`float` has no component `y`"]
        );
    }
}
