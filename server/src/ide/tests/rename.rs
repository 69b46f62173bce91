//! Rename is complete, or refuses.

use super::{HLSL, at, line, view};
use crate::fixture::Fixture;
use crate::ide::rename::{Renaming, rename};

const MAIN: &str = "float4 main() : SV_Target { return gain; }";

fn renamed(place: &str, name: &str) -> Result<Renaming, String> {
    at(HLSL, place, |view, offset| rename(view, offset, name))
}

fn rename_in(fixture: &Fixture, name: &str) -> Result<Renaming, String> {
    rename(
        view(&fixture.project, &fixture.analyze()),
        fixture.cursor,
        name,
    )
}

fn edited_files(fixture: &Fixture) -> Vec<String> {
    let edits = rename_in(fixture, "level").unwrap().edits;
    edits
        .iter()
        .map(|edit| fixture.project.display(&edit.file.path))
        .collect()
}

#[test]
fn it_reaches_macro_arguments_and_inactive_branches() {
    let edits = renamed("float ti$0me", "clock").unwrap().edits;
    let lines: Vec<u32> = edits.iter().map(line).collect();
    assert_eq!(lines, [8, 18, 20]);
}

#[test]
fn it_refuses_builtins_keywords_and_collisions() {
    let cases = [
        ("volume.Sam$0ple", "Read"),
        ("float ti$0me", "tint"),
        ("float ti$0me", "return"),
        ("float ti$0me", "1a"),
    ];
    for (place, name) in cases {
        assert!(renamed(place, name).is_err(), "{name}");
    }
}

#[test]
fn it_refuses_when_any_name_would_be_captured() {
    let cases = [
        "float g; struct S { float m$0; float f() { return m + g; } };",
        "float g;\n#define SCALED(x) (x * g)\nfloat f(float m$0) { return SCALED(m); }",
        "float m$0;\n#define TWICE(x) { float g = 2; x *= g; }\nvoid f() { TWICE(m) }",
        "struct Base { float g; }; struct S : Base { float m$0; }; float f(S s) { return s.g; }",
        "//- a.hlsli\nfloat f(float m$0) { return m + BIAS; }\n//- a.hlsl\n#define BIAS 1\n#include \"a.hlsli\"\nfloat4 main() : SV_Target { return f(1); }\n\
            //- b.hlsl\nfloat g;\n#define BIAS g\n#include \"a.hlsli\"\nfloat4 main() : SV_Target { return f(1); }",
    ];
    for text in cases {
        let fixture = Fixture::new(text);
        let refusal = rename_in(&fixture, "g").err().expect(text);
        assert!(refusal.contains(".hlsl"), "{refusal}");
        assert!(rename_in(&fixture, "unused").is_ok(), "{text}");
    }
}

#[test]
fn it_refuses_when_a_constant_in_a_declaration_would_be_captured() {
    let text = "static const int g = 2; struct S { int m$0; float sizes[sizeof(g)]; };";
    let refusal = rename_in(&Fixture::new(text), "g").err().unwrap();
    assert!(refusal.contains("would mean something else"), "{refusal}");
}

#[test]
fn a_name_that_moves_the_ends_of_chunks_changes_nothing() {
    let function = |n: usize| {
        format!("float list{n}[{n} + 1]; float f{n}() {{ return gain + list{n}[0]; }}\n")
    };
    let functions = String::from_iter((0..200).map(function));
    let shader = format!(
        "#include \"a.hlsli\"\n#if EXTRA\nfloat extra() {{ return f7() * gain; }}\n#endif\n{MAIN}"
    );
    let fixture = Fixture::new(&format!(
        "//- a.hlsli\nfloat gain$0;\n{functions}//- b.hlsl\n{shader}\n//- c.hlsl\n{shader}"
    ));
    let renaming = rename_in(&fixture, "a_much_longer_name_than_it_had").unwrap();
    assert_eq!(renaming.edits.len(), 205);
}

#[test]
fn it_reaches_files_through_a_prelude_or_a_computed_include() {
    let prelude = format!(
        "//- prelude.h\n#include \"a.h\"\n//- shaderlens.toml\npreludes = [\"prelude.h\"]\n//- b.hlsl\n{MAIN}"
    );
    let computed = format!(
        "//- b.hlsl\n#define FILE \"more.h\"\n#include FILE\n{MAIN}\n//- more.h\n#include \"a.h\"\nfloat f() {{ return gain; }}"
    );
    for (others, expected) in [
        (prelude, &["a.h", "b.hlsl"][..]),
        (computed, &["a.h", "b.hlsl", "more.h"]),
    ] {
        let fixture = Fixture::new(&format!(
            "//- a.h\nfloat gain$0;\n//- host.h\n#include \"a.h\"\nfloat twice = 2 * gain;\n{others}"
        ));
        assert_eq!(edited_files(&fixture), expected);
        assert!(rename_in(&fixture, "level").unwrap().warnings[0].contains("C++"));
    }
}

#[cfg(unix)]
#[test]
fn it_follows_links_and_edits_each_file_once() {
    let fixture = Fixture::new(&format!(
        "//- a.hlsli\nfloat gain$0;\n//- b.hlsl\n#include \"link.hlsli\"\n{MAIN}"
    ));
    for (target, link) in [("a.hlsli", "link.hlsli"), ("b.hlsl", "c.hlsl")] {
        std::os::unix::fs::symlink(target, fixture.folder.path().join(link)).unwrap();
    }
    assert_eq!(edited_files(&fixture), ["a.hlsli", "b.hlsl"]);
}

#[test]
fn it_refuses_a_place_whose_column_depends_on_the_encoding() {
    let fixture = Fixture::new("//- a.hlsli\nfloat gain$0;");
    let write = |comment: &[u8]| {
        std::fs::write(
            fixture.folder.path().join("b.hlsl"),
            [b"#include \"a.hlsli\"\n", comment, MAIN.as_bytes()].concat(),
        )
    };
    write(b"/* 90\xb0 */ ").unwrap();
    assert!(
        rename_in(&fixture, "level")
            .err()
            .unwrap()
            .contains("b.hlsl:2 is not UTF-8")
    );
    write(b"// 90\xb0\n").unwrap();
    fixture.project.refresh_files(&|_| false);
    assert_eq!(edited_files(&fixture), ["a.hlsli", "b.hlsl"]);
}
