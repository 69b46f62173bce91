//! The outline, hints and colours.

use super::{HLSL, at};
use crate::ide::hints::{HintSettings, hints};
use crate::ide::semantic_tokens::{Coloured, Modifiers, colours};
use crate::ide::symbols::outline;
use crate::ide::{Sort, View};

fn colour(view: View<'_>, offset: u32) -> Coloured {
    colours(view, offset..offset + 1).remove(0)
}

#[test]
fn the_outline_puts_members_in_their_block() {
    let symbols = at(HLSL, "$0struct", |view, _| outline(view));
    let block = symbols.iter().find(|symbol| symbol.name == "Frame");
    assert_eq!(block.unwrap().children.len(), 2);
}

#[test]
fn hints_mark_out_arguments() {
    let in_whole_file = |view: View<'_>, _| hints(view, 0..u32::MAX, HintSettings::default());
    let all = at(HLSL, "$0struct", in_whole_file);
    assert!(all.iter().any(|hint| hint.label.contains("out")), "{all:?}");
}

#[test]
fn colours_follow_the_model() {
    assert_eq!(at(HLSL, "$0/// Seconds", colour).sort, Sort::Comment);
    assert_eq!(at(HLSL, "light.$0range", colour).sort, Sort::Field);
}

#[test]
fn the_members_of_a_builtin_block_are_coloured_as_builtins() {
    let text = "//- a.geom
#version 450
layout(points) in;
void main() { gl_Position.x = gl_in[0].gl_PointSize; }";
    let is_builtin = |place| {
        at(text, place, colour)
            .modifiers
            .contains(Modifiers::BUILTIN)
    };
    assert!(is_builtin(".$0gl_PointSize"));
    assert!(!is_builtin(".$0x"));
}
