use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::*;
use crate::dialect::{Language, Target};
use crate::fixture::{Fixture, problems};
use crate::source::{FileId, Name, SourceFile, Span};

struct Headers<'a>(&'a [(&'a str, &'a str)]);

fn lexed(path: &str, text: &str) -> Arc<LexedFile> {
    Arc::new(LexedFile::new(SourceFile::new(path, text)))
}

impl Includes for Headers<'_> {
    fn include(&self, request: &IncludeRequest<'_>) -> Included {
        match self.0.iter().find(|(path, _)| *path == request.path) {
            Some((path, text)) => Included::File {
                file: lexed(path, text),
                wrong_case: false,
            },
            None => Included::Missing { nearest: None },
        }
    }
}

fn target_for(flags: &str, text: &str) -> Target {
    let mut target = Target::default();
    if text.contains("#version") {
        target.language = Language::Glsl;
    }
    let flags: Vec<String> = flags.split_whitespace().map(String::from).collect();
    target.apply_flags(&flags, Path::new("")).unwrap();
    target
}

/// The tokens of a text without failures, with one space between them.
fn expanded_with(flags: &str, text: &str, headers: &[(&str, &str)]) -> String {
    let target = Arc::new(target_for(flags, text));
    let mut preprocessor = Preprocessor::new(lexed("main", text), target, None);
    let mut tokens = Vec::new();
    while !preprocessor.is_finished() {
        let chunk = preprocessor.next_chunk(&Headers(headers));
        assert!(chunk.failures.is_empty(), "{text}: {:?}", chunk.failures);
        let literals = preprocessor.literals_of(&chunk);
        for (token, index) in chunk.tokens.iter().zip(0..) {
            tokens.push(literals.get(index).unwrap_or(token.text()).to_owned());
        }
    }
    tokens.join(" ")
}

fn expanded(text: &str) -> String {
    expanded_with("", text, &[])
}

#[test]
fn lexes_numbers_comments_and_splices() {
    assert_eq!(
        expanded("1.0.xxx 1e-3f 0x1e+1 1.#INF a>>=b"),
        "1.0 . xxx 1e-3f 0x1e + 1 1.#INF a >>= b"
    );
    assert_eq!(
        expanded("a/* b */c // d \\\n e\nf\\\r\ng \"// h\""),
        "a c fg \"// h\""
    );
    assert_eq!(expanded("\u{FEFF}a\u{A0}b"), "a b");
}

#[test]
fn substitutes_arguments() {
    assert_eq!(
        expanded("#define F(a, b) b a\nF((1, 2), [3]) F(,) F(\n4,\n5)"),
        "[ 3 ] ( 1 , 2 ) 5 4"
    );
    assert_eq!(
        expanded("#define F() 1\n#define G (x) x\nF F () G"),
        "F 1 ( x ) x"
    );
    assert_eq!(expanded("#define A 1\nA\n#undef A\nA"), "1 A");
}

#[test]
fn passes_variadic_arguments() {
    assert_eq!(
        expanded("#define F(a, ...) a(__VA_ARGS__)\nF(f, 1, 2) F(g)"),
        "f ( 1 , 2 ) g ( )"
    );
    assert_eq!(
        expanded("#define F(a, ...) f(a, ## __VA_ARGS__)\nF(1) F(1, 2)"),
        "f ( 1 ) f ( 1 , 2 )"
    );
    assert_eq!(expanded("#define F(rest...) rest\nF(1, 2)"), "1 , 2");
}

#[test]
fn quotes_an_argument_as_written() {
    let macros = "#define S(a) #a\n#define X(a) S(a)\n#define N 4\n";
    assert_eq!(
        expanded(&format!("{macros}S(N) X(N) S( a  +b ) S()")),
        r#""N" "4" "a +b" """#
    );
    assert_eq!(expanded(&format!(r#"{macros}S("a\n")"#)), r#""\"a\\n\"""#);
}

#[test]
fn pastes_before_it_expands() {
    let macros = "#define P(a, b) a##b\n#define X(a, b) P(a, b)\n#define N 4\n#define AB 7\n";
    assert_eq!(
        expanded(&format!(
            "{macros}P(t, N) X(t, N) P(A, B) P(, b) P(a,) P(+, =) P(a b, c d)"
        )),
        "tN t4 7 b a += a bc d"
    );
}

#[test]
fn rescans_but_never_recurses() {
    assert_eq!(expanded("#define A B + A\n#define B A\nA"), "A + A");
    assert_eq!(
        expanded("#define F(a) a + 1\n#define G F\nG(F(2))"),
        "2 + 1 + 1"
    );
    assert_eq!(
        expanded("#define F(a) a * G\n#define G(a) F(a)\nF(2)(9)"),
        "2 * 9 * G"
    );
    assert_eq!(
        expanded("#define CALL(f, a) f(a)\n#define T(a) a a\nCALL(T, CALL(T, 1))"),
        "1 1 1 1"
    );
    assert_eq!(expanded("#define A A 1\n#define I(a) a\nI(I(A))"), "A 1");
}

#[test]
fn evaluates_conditions() {
    let conditions = [
        "1 + 2 * 3 == 7",
        "(1 << 4 | 1) % 5 == 2",
        "-1 < 0",
        "-1 > 0u",
        "~0 == -1",
        "0x10 == 020",
        "!UNDEFINED",
        "'a' == 97",
        "defined N && defined(N) && !defined M",
        "1 || 1 / 0",
        "!(0 && 1 % 0)",
        "0 ? 1 / 0 : 1",
        "TWICE(N) == 8",
        "true",
        "7 / -2 == -3",
    ];
    for condition in conditions {
        let text = format!(
            "#define N 4\n#define TWICE(a) (2 * (a))\n#if {condition}\nyes\n#endif\n#if !({condition})\nno\n#endif"
        );
        assert_eq!(expanded(&text), "yes", "{condition}");
    }
}

#[test]
fn takes_one_branch_and_ignores_the_others() {
    let text = "#if 0\n#if 1\na\n#else\n#nonsense don't\n#endif\n#elif 1\nb\n#elif 1 / 0\nc\n#else\n#error d\n#endif\n#ifndef A\ne\n#endif";
    assert_eq!(expanded(text), "b e");
}

#[test]
fn includes_by_path_and_by_macro() {
    let headers = [
        ("a.h", "a\n#include <b.h>"),
        ("b.h", "b"),
        ("once.h", "#pragma once\nonce"),
        ("guard.h", "#ifndef G\n#define G\nguard\n#endif"),
    ];
    let run = |text: &str| expanded_with("", text, &headers);
    assert_eq!(
        run("#include \"a.h\"\n#define H \"b.h\"\n#include H\nc"),
        "a b b c"
    );
    assert_eq!(
        run(&"#include \"once.h\"\n#include \"guard.h\"\n".repeat(2)),
        "once guard"
    );
    assert_eq!(
        run("#if __has_include(\"a.h\") && !__has_include(<z.h>)\nyes\n#endif"),
        "yes"
    );
}

#[test]
fn saves_and_restores_a_macro() {
    assert_eq!(
        expanded(
            "#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA _Pragma(\"x\")"
        ),
        "A 1"
    );
}

#[test]
fn line_moves_the_macro_but_not_diagnostics() {
    assert_eq!(
        expanded("__LINE__\n#line 50 \"other\"\n__LINE__\n__LINE__ __COUNTER__ __COUNTER__"),
        "1 50 51 0 1"
    );
    assert_eq!(
        problems("#line 50\nfloat4 main() : SV_Target { return missing; }"),
        ["2 error[unknown-name] missing"]
    );
}

#[test]
fn predefines_what_the_compilers_do() {
    let text = "__SHADER_TARGET_MAJOR __SHADER_TARGET_MINOR __SHADER_TARGET_STAGE __SHADER_STAGE_COMPUTE __HLSL_VERSION __spirv__ A B";
    assert_eq!(
        expanded_with("-T cs_6_5 -HV 2018 -DA=2 -DB -UB", text, &[]),
        "6 5 5 5 2018 __spirv__ 2 B"
    );
    assert_eq!(expanded_with("-T cs_6_5 -spirv", "__spirv__", &[]), "1");
    assert_eq!(
        expanded_with(
            "-V",
            "#version 450\n__VERSION__ VULKAN GL_ES GL_EXT_ray_query",
            &[]
        ),
        "450 100 GL_ES 1"
    );
    assert_eq!(
        expanded("#version 300 es\n__VERSION__ VULKAN GL_ES"),
        "300 VULKAN 1"
    );
}

#[test]
fn reports_a_malformed_directive_once() {
    let cases = [
        ("#if 1", "#if 1"),
        ("#endif", "#endif"),
        ("#if 1\n#else\n#else\n#endif", "#else"),
        ("#if 1 +\n#endif", "#if 1 +"),
        ("#if 1 / 0\n#endif", "#if 1 / 0"),
        ("#defien A", "defien"),
        ("#define", "#define"),
        ("#define F(a, 1) a", "#define F(a, 1) a"),
        ("#include", "#include"),
        ("/* open", "/*"),
        ("#define F(a) a\nstatic int a = F(1, 2);", "F(1, 2)"),
        ("#define F(a) a\nstatic int a = F(1;", "F"),
    ];
    for (text, marked) in cases {
        let found = problems(&format!("// dxc: -T ps_6_6\nvoid main() {{}}\n{text}\n"));
        assert!(
            found.len() == 1 && found[0].ends_with(&format!("error[preprocessor] {marked}")),
            "{text}: {found:?}"
        );
    }
}

#[test]
fn an_error_directive_is_only_an_error_with_flags() {
    let text = "#error set A\nfloat4 main() : SV_Target { return 1; }";
    assert_eq!(problems(text), ["1 warning[error-directive] #error set A"]);
    assert_eq!(
        problems(&format!("// dxc: -T ps_6_6\n{text}")),
        ["2 error[error-directive] #error set A"]
    );
}

/// The text at each related place of the only finding.
fn related(text: &str) -> Vec<String> {
    let findings = Fixture::new(text).analyze().diagnostics();
    let [finding] = &findings[..] else {
        panic!("{findings:?}")
    };
    let shown = |(span, message): &(Span, String)| {
        format!("{message}: {}", &finding.file(*span).text[span.range()])
    };
    finding.diagnostic.related.iter().map(shown).collect()
}

#[test]
fn an_error_in_a_macro_is_shown_at_the_call() {
    let text = "#define SHADE(a) (a * gian)\nfloat4 main() : SV_Target { return SHADE(1); }";
    assert_eq!(problems(text), ["2 error[unknown-name] SHADE(1)"]);
    assert_eq!(related(text), ["in this macro: gian"]);
    assert_eq!(
        problems("#define SHADE(a) (a * 2)\nfloat4 main() : SV_Target { return SHADE(gian); }"),
        ["2 error[unknown-name] gian"]
    );
}

#[test]
fn an_error_in_a_header_points_at_the_include() {
    let text = "#include \"a.hlsli\"\nfloat4 main() : SV_Target { return shade(); }\n//- a.hlsli\n#include \"b.hlsli\"\n//- b.hlsli\nfloat shade() { return gian; }";
    assert_eq!(problems(text), ["b.hlsli:1 error[unknown-name] gian"]);
    assert_eq!(related(text), ["included here: \"a.hlsli\""]);
}

#[test]
fn a_missing_include_silences_what_it_might_declare() {
    let text = "#include \"gone.hlsli\"\nfloat4 main() : SV_Target { Surface s = LOAD(1); return shade(s); }";
    assert_eq!(problems(text), ["1 error[unknown-include] \"gone.hlsli\""]);
}

#[test]
fn lexing_from_an_edit_gives_the_tokens_of_a_fresh_start() {
    const PIECES: &[&str] = &[
        "\n", "\r\n", "\n  ", "\n#", "\\", " ", "a", "1", ".", "e", "<", "=", "/", "*", "//", "\"",
        "'", "é", "\u{A0}", "\0",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut file = LexedFile::new(SourceFile::new("a", ""));
    for _ in 0..50_000 {
        let mut text = if file.text.len() > 120 {
            String::new()
        } else {
            file.text.replace('\0', "")
        };
        let from = text.floor_char_boundary(random.usize(..=text.len()));
        let to = text.floor_char_boundary(from + random.usize(..3));
        let new: String = (0..3)
            .map(|_| PIECES[random.usize(..PIECES.len())])
            .collect();
        text.replace_range(from..to, &new);
        let fresh = lexed("a", &text);
        let before = file.text.clone();
        file = file.edited(SourceFile::new("a", &text));
        assert_eq!(
            format!("{file:?}"),
            format!("{fresh:?}"),
            "after {before:?}"
        );
    }
}

#[test]
fn a_long_list_from_a_header_ends_in_its_includer() {
    let list = format!("{{ {} }}", "1, ".repeat(3_000));
    for (include, end) in [("list.h", ";"), ("list.h", ", one = 1;"), ("outer.h", ";")] {
        let shader =
            format!("static const int all[] =\n#include \"{include}\"\n{end}\nvoid main() {{}}");
        let headers = format!("//- list.h\n{list}\n//- outer.h\n#include \"list.h\"");
        assert_eq!(
            problems(&format!("{shader}\n{headers}")),
            [""; 0],
            "{shader}"
        );
    }
}

#[test]
fn literals_stay_out_of_the_interner() {
    let mut text = String::from("#define JOIN(a, b) a##b\n#define QUOTE(a) #a\n#line 7310000\n");
    let mut literals = Vec::new();
    for n in 0..2_000 {
        text += &format!("#define M{} 732{n}.5\n", n % 2);
        text += &format!("#pragma unknown 733{n}\n#if 734{n}\n");
        text += &format!(
            "static float v{n} = 735{n}.25f + M{} + JOIN(736, {n}) + __LINE__;\n",
            n % 2
        );
        text += &format!(
            "string s{n} = \"737{n}\" QUOTE(738{n});\n#endif\n#undef M{}\n",
            n % 2
        );
        literals.extend([
            (7_310_003 + 7 * n).to_string(),
            format!("732{n}.5"),
            format!("735{n}.25f"),
            format!("736{n}"),
            format!("\"737{n}\""),
            format!("\"738{n}\""),
        ]);
    }
    assert_eq!(problems(&text), [""; 0]);
    let output = expanded(&text);
    let seen: HashSet<&str> = output.split(' ').collect();
    for literal in &literals {
        assert!(seen.contains(literal.as_str()), "{literal} was not made");
        assert!(!Name::is_interned(literal), "{literal} is interned");
    }
    assert!(!Name::is_interned("7331999") && !Name::is_interned("7341999"));
    assert!(Name::is_interned("v1999"));
}

#[test]
fn copies_of_a_long_string_count_towards_the_limit() {
    let text = format!(
        "#define S \"{}\"\nstring s = {};",
        "a".repeat(1 << 20),
        "S ".repeat(10_000)
    );
    assert_eq!(problems(&text), ["2 error[limit] S"]);
}

#[test]
fn tokens_stay_small() {
    assert!(size_of::<RawToken>() <= 24);
    assert!(size_of::<Token>() <= 32);
}

#[test]
fn lexes_the_longest_punctuation() {
    assert_eq!(
        expanded("a<<=b<<c<=d...e..f+++g"),
        "a <<= b << c <= d ... e . . f ++ + g"
    );
}

#[test]
fn compares_the_literals_of_two_definitions() {
    let again = |body: &str| {
        problems(&format!(
            "#define A 1.0 \"a\"\n#define A {body}\nvoid main() {{}}"
        ))
    };
    assert_eq!(again("1.0  \"a\""), [""; 0]);
    assert_eq!(again("2.0 \"a\""), ["2 warning[macro-redefinition] A"]);
    assert_eq!(again("1.0 \"b\""), ["2 warning[macro-redefinition] A"]);
}

#[test]
fn does_not_resume_where_the_literal_of_a_macro_has_moved() {
    let declarations = "static int a;\n".repeat(1_000);
    let version = |last_line: &str| {
        let program = format!("{declarations}{last_line}\n");
        let text = format!("{program}#define A 1\n");
        // As in a ShaderLab file whose shared part stands below the program.
        let parts = [program.len()..text.len(), 0..program.len()];
        Arc::new(LexedFile::of_parts(SourceFile::new("main", text), &parts))
    };
    let mut preprocessor = Preprocessor::new(version("int b = A;"), Arc::default(), None);
    preprocessor.next_chunk(&Headers(&[]));
    assert!(!preprocessor.is_finished());
    let prologue = preprocessor.files[FileId::GENERATED].file.clone();
    let root = preprocessor.files[FileId::ROOT].file.clone();
    let with_root =
        |root| FileSet::from_iter([(FileId::ROOT, root), (FileId::GENERATED, prologue.clone())]);
    assert!(preprocessor.holds_for(&with_root(root)));
    assert!(!preprocessor.holds_for(&with_root(version("int longer = A;"))));
}

#[test]
fn a_missing_include_hides_only_the_failures_that_it_could_cause() {
    let after_include = |text: &str| {
        let found = problems(&format!(
            "#include \"gone.hlsli\"\n{text}\nvoid main() {{}}"
        ));
        assert_eq!(found[0], "1 error[unknown-include] \"gone.hlsli\"");
        found[1..].to_vec()
    };
    let hidden = [
        "#error set A",
        "#if HAS(A)\n#endif",
        "#include PATH",
        "#define A 1\n#define A 2",
        "#if 1\n#include \"other.hlsli\"\n#endif",
    ];
    for text in hidden {
        assert_eq!(after_include(text), [""; 0], "{text}");
    }
    for text in ["#if 1 +\n#endif", "#include \"other.hlsli\"", "#endif"] {
        assert_eq!(after_include(text).len(), 1, "{text}");
    }
}
