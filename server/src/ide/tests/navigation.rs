//! Definitions, references and calls.

use super::{HLSL, at, line};
use crate::ide::calls::{self, Calls};
use crate::ide::navigate::{definition, links, type_definition};
use crate::ide::references::{highlights, references};

const TWO_SHADERS: &str = "//- one.hlsl
#include \"a.hlsli\"
float4 main() : SV_Target { return bias; }
//- two.hlsl
#include \"a.hlsli\"
float4 main() : SV_Target { return bias; }
//- a.hlsli
float bias;";

#[test]
fn definitions_reach_members_macros_and_overloads() {
    let cases = [
        ("TWICE(ti$0me)", 8),
        ("TWI$0CE(time)", 12),
        ("fa$0de(TWICE", 13),
        ("light.ra$0nge", 2),
        ("= ti$0me;", 8),
    ];
    for (place, wanted) in cases {
        let found = at(HLSL, place, definition);
        assert_eq!(found.as_ref().map(line), Some(wanted), "{place}");
    }
    let record = at(HLSL, "* li$0ght.range", type_definition).unwrap();
    assert_eq!(line(&record), 2);
}

#[test]
fn definitions_and_links_reach_headers() {
    let found = at(TWO_SHADERS, "bi$0as", definition).unwrap();
    assert!(found.file.path.ends_with("a.hlsli"));
    assert_eq!(at(TWO_SHADERS, "bi$0as", |view, _| links(view)).len(), 1);
}

#[test]
fn references_reach_other_files_and_highlights_do_not() {
    assert_eq!(at(TWO_SHADERS, "bi$0as", references).unwrap().len(), 3);
    assert_eq!(at(TWO_SHADERS, "bi$0as", highlights).unwrap().len(), 1);
}

fn names(calls: Option<Calls>) -> Vec<&'static str> {
    let calls = calls.unwrap();
    calls.iter().map(|(function, _)| function.name).collect()
}

#[test]
fn calls_are_found_both_ways() {
    let callers = at(HLSL, "float fa$0de(float distance", calls::incoming);
    assert_eq!(names(callers), ["main"]);
    assert_eq!(names(at(HLSL, "ma$0in(", calls::outgoing)), ["fade"]);
}
