//! Rename and quick fixes.

use std::cmp::Reverse;

use super::{GLSL, HLSL, ask, at, line};
use crate::fixture::{CLEAN, problems};
use crate::ide::View;
use crate::ide::actions::quick_fixes;
use crate::ide::rename::{Renaming, rename};
use crate::rules::Fix;

fn renamed(place: &str, name: &str) -> Result<Renaming, String> {
    at(HLSL, place, |view, offset| rename(view, offset, name))
}

#[test]
fn rename_reaches_macro_arguments_and_inactive_branches() {
    let edits = renamed("float ti$0me", "clock").unwrap().edits;
    let lines: Vec<u32> = edits.iter().map(line).collect();
    assert_eq!(lines, [8, 18, 20]);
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
        assert!(renamed(place, name).is_err(), "{name}");
    }
}

fn applied(fix: &Fix, text: &str) -> String {
    let mut text = text.to_owned();
    let mut edits = fix.edits.clone();
    edits.sort_by_key(|(span, _)| Reverse(span.start));
    for (span, new) in edits {
        text.replace_range(span.range(), &new);
    }
    text
}

/// The fixture after the preferred fix, and after the one that silences the diagnostic.
fn mended_and_silenced(view: View<'_>, offset: u32) -> [String; 2] {
    let file = &view.analysis.file;
    let fixes = quick_fixes(view.analysis, offset..offset);
    let [(_, preferred, _), .., (_, silencing, _)] = &fixes[..] else {
        panic!("no fix besides silencing in {}", file.text);
    };
    let name = file.path.file_name().unwrap().display();
    [preferred, silencing].map(|fix| format!("//- {name}\n{}", applied(fix, &file.text)))
}

#[test]
fn each_preferred_fix_mends_its_fault_and_makes_no_other() {
    let fragment: &str = &format!("//- main.frag\n{GLSL}");
    let vertex = "// dxc: -T vs_6_0
Texture2D t; SamplerState s;
float4 main() : SV_Position { return t.Sample(s, 0); }";
    let multisampled = "// dxc: -T ps_6_0
Texture2DMS<float4> t; SamplerState s;
float4 main(float2 uv : UV) : SV_Target { return t.Sample(s, uv); }";
    #[rustfmt::skip]
    let cases = [
        (HLSL, "* tint", "* tnit$0"),
        (HLSL, "register(t1)", "register(u1$0)"),
        (HLSL, "register(t1)", "register(t0$0)"),
        (HLSL, "SV_Target", "SV_Targte$0"),
        (HLSL, "float rest;\n", "float rest; float2 pair = v$0; rest = pair.x;\n"),
        (GLSL, "frame.tint", "float(subgroupElect$0())"),
        (fragment, "in vec2 uv;", "in vec2 uv; layout(location = 1) in int id$0;"),
        (vertex, "Sample(", "Sample$0("),
        (multisampled, "Sample(", "Sample$0("),
    ];
    for (text, old, new) in cases {
        for fixed in ask(text, old, new, mended_and_silenced) {
            assert_eq!(problems(&fixed), CLEAN, "{fixed}");
        }
    }
}
