use super::*;
use crate::fixture::{Fixture, deeply};
use crate::project::{Choices, Mode};
use crate::source::SourceFile;

const HLSL: &str = "// dxc: -T ps_6_6
struct Light { float3 colour; float range; };
StructuredBuffer<Light> lights : register(t0);
Texture3D<float4> volume : register(t1);
SamplerState linearClamp : register(s0);
cbuffer Frame : register(b0) {
    /// Seconds since the start.
    float time;
    float4 tint;
};
static const int COUNT = 2 + 2;
#define TWICE(x) ((x) * 2)
float fade(float distance, out float rest) { rest = 1; return distance; }
float fade(float2 offset) { return offset.x; }
float4 main(float3 v : TEXCOORD0) : SV_Target {
    float rest;
    Light light = lights[COUNT];
    float amount = fade(TWICE(time), rest) * light.range;
#if FAST
    amount = time;
#endif
    return volume.Sample(linearClamp, v) * tint * amount;
}
";

const GLSL: &str = "#version 450
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform Frame { vec4 tint; } frame;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
void main() {
    colour = textureLod(albedo, uv, 0.0) * frame.tint;
}
";

/// Runs a feature with the first `old` of `text` replaced by `new`, which holds the cursor.
fn ask<T>(text: &str, old: &str, new: &str, feature: impl FnOnce(View<'_>, u32) -> T) -> T {
    assert!(text.contains(old), "{old}");
    let fixture = Fixture::new(&text.replacen(old, new, 1));
    let analysis = fixture.analyze();
    feature(
        View {
            project: &fixture.project,
            analysis: &analysis,
            is_cancelled: &|| false,
        },
        fixture.cursor,
    )
}

fn at<T>(text: &str, place: &str, feature: impl FnOnce(View<'_>, u32) -> T) -> T {
    ask(text, &place.replace("$0", ""), place, feature)
}

fn offered(text: &str, old: &str, new: &str) -> Vec<String> {
    let items = ask(text, old, new, completion::complete).map_or(Vec::new(), |list| list.items);
    items.into_iter().map(|item| item.label).collect()
}

fn line(location: &Location) -> u32 {
    location.file.line_of(location.range.start) + 1
}

#[test]
fn completion_fits_the_place() {
    let statement = "float rest;\n";
    let header = "//- main.hlsl\n#include \"x\"\n//- shadows.hlsli\nfloat bias;";
    let cases = [
        (HLSL, statement, "v.$0\n", "z", "w"),
        (HLSL, statement, "lights[0].$0\n", "colour", "Load"),
        (HLSL, statement, "lights[0].ra$0\n", "range", "radians"),
        (HLSL, statement, "volume.$0\n", "SampleLevel", "SampleCmp"),
        (HLSL, statement, "float a = ti$0\n", "time", "SV_Target"),
        (
            HLSL,
            "SV_Target",
            "SV_$0",
            "SV_Target",
            "SV_DispatchThreadID",
        ),
        (HLSL, "register(t1)", "register($0)", "t1", "t0"),
        (HLSL, "#if FAST", "#$0\n#if FAST", "define", "float"),
        (HLSL, "amount = time;", "light.$0", "range", "time"),
        (
            GLSL,
            "layout(binding = 0)",
            "layout($0)",
            "binding",
            "texture",
        ),
        (
            GLSL,
            "450\n",
            "450\n#extension GL_EXT_nonu$0\n",
            "GL_EXT_nonuniform_qualifier",
            "texture",
        ),
        (GLSL, "frame.tint", "frame.$0", "tint", "uv"),
        (
            GLSL,
            "frame.tint",
            "gl_Fr$0",
            "gl_FragCoord",
            "gl_VertexIndex",
        ),
        (header, "\"x\"", "\"$0\"", "shadows.hlsli", "float"),
    ];
    for (text, old, new, wanted, unwanted) in cases {
        let labels = offered(text, old, new);
        assert!(
            labels.iter().any(|label| label == wanted),
            "{new} lacks {wanted}: {labels:?}"
        );
        assert!(
            labels.iter().all(|label| label != unwanted),
            "{new} offers {unwanted}"
        );
    }
}

#[test]
fn completion_ranks_locals_first_and_adds_the_extension_line() {
    let items = ask(HLSL, "* tint", "* a$0", completion::complete)
        .unwrap()
        .items;
    assert_eq!(
        items.iter().min_by_key(|item| item.rank).unwrap().label,
        "amount"
    );
    let items = ask(GLSL, "frame.tint", "subgroupEle$0", completion::complete)
        .unwrap()
        .items;
    let fix = items
        .into_iter()
        .find(|item| item.label == "subgroupElect")
        .unwrap()
        .fix;
    assert!(format!("{fix:?}").contains("#extension GL_KHR_shader_subgroup_basic"));
}

#[test]
fn hover_explains_every_sort_of_name() {
    let cases = [
        (HLSL, "TWICE(ti$0me)", "Seconds since the start"),
        (HLSL, "[COU$0NT]", "4"),
        (HLSL, "TWI$0CE(time)", "* 2"),
        (HLSL, "fa$0de(TWICE", "out float rest"),
        (HLSL, "SV_Tar$0get", "SV_Target"),
        (HLSL, "volume.Sam$0ple", "OpImageSampleImplicitLod"),
        (HLSL, "amount = ti$0me;", "float time"),
        (
            "Texture2DMS<float4> t; SamplerState s;\nvoid f() { t.Sample(s, 0); }",
            "t.Sam$0ple",
            "has no",
        ),
        (GLSL, "texture$0Lod", "sampler2D"),
        (GLSL, "texture$0Lod", "OpImageSampleExplicitLod"),
        (GLSL, "frame.ti$0nt", "vec4 tint"),
        (GLSL, "vo$0id", "No value"),
    ];
    for (text, place, wanted) in cases {
        let shown = at(text, place, hover::hover)
            .map(|(_, doc)| doc.render(false))
            .unwrap_or_default();
        assert!(shown.contains(wanted), "{place}: {shown}");
    }
}

#[test]
fn signature_help_lists_overloads_and_picks_one() {
    let help = ask(
        HLSL,
        "fade(TWICE(time), rest)",
        "fade(1, $0)",
        signature::signature_help,
    )
    .unwrap();
    assert_eq!((help.overloads.len(), help.parameter), (2, 1));
    assert_eq!(
        help.overloads[help.active].parameters,
        ["float distance", "out float rest"]
    );
    let help = at(GLSL, "uv, $00.0", signature::signature_help).unwrap();
    assert!(help.overloads[help.active].label.contains("sampler2D "));
}

#[test]
fn definitions_reach_members_macros_overloads_and_headers() {
    for (place, wanted) in [
        ("TWICE(ti$0me)", 8),
        ("TWI$0CE(time)", 12),
        ("fa$0de(TWICE", 13),
        ("light.ra$0nge", 2),
        ("= ti$0me;", 8),
    ] {
        assert_eq!(
            at(HLSL, place, navigate::definition).as_ref().map(line),
            Some(wanted),
            "{place}"
        );
    }
    assert_eq!(
        line(&at(HLSL, "* li$0ght.range", navigate::type_definition).unwrap()),
        2
    );
    let project =
        "//- main.hlsl\n#include \"a.hlsli\"\nfloat f() { return bias; }\n//- a.hlsli\nfloat bias;";
    assert!(
        at(project, "return bi$0as", navigate::definition)
            .unwrap()
            .file
            .path
            .ends_with("a.hlsli")
    );
    assert_eq!(
        at(project, "$0float f", |view, _| navigate::links(view).len()),
        1
    );
}

#[test]
fn rename_reaches_other_files_and_inactive_branches() {
    let edits = at(HLSL, "float ti$0me", |view, offset| {
        rename::rename(view, offset, "clock")
    })
    .unwrap()
    .edits;
    let mut lines: Vec<_> = edits.iter().map(line).collect();
    lines.sort_unstable();
    assert_eq!(lines, [8, 18, 20]);
    let user = "#include \"a.hlsli\"\nfloat4 main() : SV_Target { return bias; }";
    let project = format!("//- one.hlsl\n{user}\n//- two.hlsl\n{user}\n//- a.hlsli\nfloat bias;");
    assert_eq!(
        at(&project, "bi$0as", references::references)
            .unwrap()
            .len(),
        3
    );
    assert_eq!(
        at(&project, "bi$0as", references::highlights)
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn rename_refuses_builtins_keywords_and_collisions() {
    let cases = [
        ("volume.Sam$0ple", "Read"),
        ("float ti$0me", "tint"),
        ("float ti$0me", "return"),
        ("float ti$0me", "1a"),
    ];
    for (place, name) in cases {
        assert!(
            at(HLSL, place, |view, offset| rename::rename(
                view, offset, name
            )
            .is_err()),
            "{name}"
        );
    }
}

#[test]
fn calls_are_found_both_ways() {
    let names = |calls: Option<calls::Calls>| {
        calls
            .unwrap()
            .iter()
            .map(|call| call.0.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        names(at(HLSL, "float fa$0de(float distance", calls::incoming)),
        ["main"]
    );
    assert_eq!(names(at(HLSL, "ma$0in(", calls::outgoing)), ["fade"]);
}

#[test]
fn the_outline_hints_and_colours_follow_the_model() {
    at(HLSL, "light.$0range", |view, offset| {
        let outline = symbols::outline(view);
        assert_eq!(
            outline
                .iter()
                .find(|symbol| symbol.name == "Frame")
                .unwrap()
                .children
                .len(),
            2
        );
        let hints = hints::hints(view, 0..u32::MAX, hints::HintSettings::default());
        assert!(
            hints.iter().any(|hint| hint.label.contains("out")),
            "{hints:?}"
        );
        let colours = semantic_tokens::colours(view, 0..u32::MAX);
        let sort_at = |offset| {
            colours
                .iter()
                .find(|token| token.range.start == offset)
                .unwrap()
                .sort
        };
        assert_eq!((sort_at(0), sort_at(offset)), (Sort::Comment, Sort::Field));
    });
}

#[test]
fn the_members_of_a_builtin_block_are_coloured_as_builtins() {
    let text = "//- a.geom\n#version 450\nlayout(points) in;\nvoid main() { gl_Position.x = gl_in[0].gl_PointSize; }";
    for (place, wanted) in [(".$0gl_PointSize", true), (".$0x", false)] {
        let colour = at(text, place, |view, offset| {
            semantic_tokens::colours(view, offset..offset + 1).remove(0)
        });
        assert_eq!(
            colour
                .modifiers
                .contains(semantic_tokens::Modifiers::BUILTIN),
            wanted,
            "{place}"
        );
    }
}

#[test]
fn each_preferred_fix_mends_its_fault_and_makes_no_other() {
    let cases = [
        (HLSL, "* tint", "* tnit$0"),
        (HLSL, "register(t1)", "register(u1$0)"),
        (HLSL, "register(t1)", "register(t0$0)"),
        (HLSL, "SV_Target", "SV_Targte$0"),
        (
            HLSL,
            "float rest;\n",
            "float rest; float2 pair = v$0; rest = pair.x;\n",
        ),
        (GLSL, "frame.tint", "float(subgroupElect$0())"),
        (
            &format!("//- main.frag\n{GLSL}"),
            "in vec2 uv;",
            "in vec2 uv; layout(location = 1) in int id$0;",
        ),
        (
            "// dxc: -T vs_6_0\nTexture2D t; SamplerState s;\nfloat4 main() : SV_Position { return t.Sample(s, 0); }",
            "Sample(",
            "Sample$0(",
        ),
        (
            "// dxc: -T ps_6_0\nTexture2DMS<float4> t; SamplerState s;\nfloat4 main(float2 uv : UV) : SV_Target { return t.Sample(s, uv); }",
            "Sample(",
            "Sample$0(",
        ),
    ];
    for (text, old, new) in cases {
        let mended = ask(text, old, new, |view, offset| {
            let fixes = actions::quick_fixes(view.analysis, offset..offset);
            assert!(fixes.len() >= 2, "{new} has no fix besides silencing");
            [&fixes[0].1, &fixes[fixes.len() - 1].1].map(|fix| {
                let (mut text, mut edits) =
                    (view.analysis.file.text.to_string(), fix.edits.clone());
                edits.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
                edits
                    .into_iter()
                    .for_each(|(span, new)| text.replace_range(span.range(), &new));
                text
            })
        });
        for mended in mended {
            let text = if text.starts_with("//- ") {
                format!("//- main.frag\n{mended}")
            } else {
                mended
            };
            assert_eq!(crate::fixture::problems(&text), [""; 0], "{text}");
        }
    }
}

/// What every feature answers at one place. Slicing the text proves that each range lies inside it.
fn answers(view: View<'_>, offset: u32) -> String {
    let text =
        |range: Range<u32>| &view.analysis.file.text[range.start as usize..range.end as usize];
    let place = |location: Location| {
        location.file.text[location.range.start as usize..location.range.end as usize].to_owned()
    };
    let findings = actions::shown_in(view.analysis, &view.analysis.diagnostics());
    let findings = findings.iter().map(|finding| &finding.diagnostic);
    let listed = completion::complete(view, offset);
    [
        format!(
            "{:?}",
            findings
                .map(|found| (&found.message, text(found.span.start..found.span.end)))
                .collect::<Vec<_>>()
        ),
        format!(
            "{:?}",
            listed.map(|list| (text(list.range), list.items.len()))
        ),
        format!(
            "{:?}",
            hover::hover(view, offset).map(|(range, doc)| (text(range), doc.render(true)))
        ),
        format!(
            "{:?}",
            signature::signature_help(view, offset)
                .map(|help| help.overloads[help.active].label.clone())
        ),
        format!(
            "{:?}",
            [
                navigate::definition(view, offset),
                navigate::type_definition(view, offset)
            ]
            .map(|found| found.map(place))
        ),
        format!(
            "{:?}",
            references::highlights(view, offset)
                .into_iter()
                .flatten()
                .map(|found| place(found.location))
                .collect::<Vec<_>>()
        ),
        format!("{:?}", rename::prepare(view, offset).map(text)),
        format!(
            "{:?}",
            calls::outgoing(view, offset).map(|calls| calls.len())
        ),
        format!(
            "{:?}",
            symbols::outline(view)
                .into_iter()
                .map(|symbol| text(symbol.whole))
                .collect::<Vec<_>>()
        ),
        format!(
            "{:?}",
            hints::hints(view, 0..u32::MAX, hints::HintSettings::default())
        ),
        format!("{:?}", hints::lenses(view)),
        format!(
            "{:?}",
            semantic_tokens::colours(view, 0..u32::MAX)
                .into_iter()
                .map(|token| (text(token.range), token.sort))
                .collect::<Vec<_>>()
        ),
        format!(
            "{:?}",
            actions::quick_fixes(view.analysis, offset..offset).len()
        ),
    ]
    .join("\n")
}

/// Gives `texts` to one session in turn, and holds each answer against that of an analysis without a past.
fn assert_edits_match_fresh_starts(
    first: &str,
    texts: impl Iterator<Item = (String, usize)> + Send,
) {
    deeply(|| {
        let fixture = Fixture::new(first);
        let (project, mut last) = (&fixture.project, fixture.analyze());
        for (text, offset) in texts {
            let source = || SourceFile::new(&fixture.path, &text);
            let analyze = |file, earlier| {
                project.analyze(
                    Arc::new(file),
                    &Choices::default(),
                    Mode::Edit {
                        earlier,
                        is_stale: &|| false,
                    },
                )
            };
            let fresh = analyze(LexedFile::new(source()), None);
            last = analyze(last.file.edited(source()), Some(&last));
            let [resumed, fresh] = [&last, &fresh].map(|analysis| {
                answers(
                    View {
                        project,
                        analysis,
                        is_cancelled: &|| false,
                    },
                    offset as u32,
                )
            });
            assert_eq!(resumed, fresh, "{text}");
        }
    });
}

#[test]
fn every_prefix_gets_an_answer_from_every_feature() {
    for text in [HLSL, GLSL] {
        assert_edits_match_fresh_starts(
            text,
            (0..=text.len()).map(|end| (text[..end].to_owned(), end)),
        );
    }
}

#[test]
fn a_long_run_of_random_edits_gives_the_answers_of_a_fresh_start() {
    const PIECES: &[&str] = &[
        "",
        "(",
        ")",
        "{",
        "}",
        ";",
        ".",
        "<",
        "\"",
        "/*",
        "\n#if 0\n",
        "\n#endif\n",
        "\n#define time\n",
        "é😀",
        "float ",
        "::",
        "\\\n",
        "[",
    ];
    let padding: String = (0..150)
        .map(|n| format!("float pad{n}(float x) {{ return x * {n}.0; }}\n"))
        .collect();
    let include = |text: &str| text.replacen('\n', "\n#include \"pad.h\"\n", 1);
    // Edits to the long one resume in the middle of the file itself.
    let long: String = (0..8)
        .map(|n| padding.replace("pad", &format!("long{n}_")))
        .chain([HLSL.into()])
        .collect();
    let starts = [(include(HLSL), 600), (include(GLSL), 600), (long, 120)];
    for (seed, (start, steps)) in starts.into_iter().enumerate() {
        let (mut random, mut text) = (fastrand::Rng::with_seed(seed as u64), start.clone());
        let edits = (0..steps).map(|step| {
            if step % 12 == 0 {
                text = start.clone();
            }
            let from = text.floor_char_boundary(random.usize(..=text.len()));
            let to = text.floor_char_boundary(from + random.usize(..6));
            text.replace_range(from..to, PIECES[random.usize(..PIECES.len())]);
            (text.clone(), from)
        });
        assert_edits_match_fresh_starts(&format!("{start}\n//- pad.h\n{padding}"), edits);
    }
}
