//! After any edit every feature answers, and says what it would say after a fresh start.

use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

use super::{GLSL, HLSL, view};
use crate::fixture::{Fixture, deeply};
use crate::ide::hints::HintSettings;
use crate::ide::{
    Location, View, actions, calls, completion, hints, hover, navigate, references, rename,
    semantic_tokens, signature, symbols,
};
use crate::preprocess::LexedFile;
use crate::project::{Analysis, Choices, Mode, Project};
use crate::source::SourceFile;

const EVERYWHERE: Range<u32> = 0..u32::MAX;

/// What a random edit puts in.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "(", ")", "{", "}", ";", ".", "<", "\"", "/*", "\n#if 0\n", "\n#endif\n",
    "\n#define time\n", "é😀", "float ", "::", "\\\n", "[",
];

/// After so many random edits the text is restored, before it is no shader at all.
const EDITS_IN_A_ROUND: usize = 12;

/// The text after an edit.
struct Version {
    text: String,
    cursor: usize,
}

/// Slicing the text proves that a range lies inside it.
fn slice(file: &LexedFile, range: Range<u32>) -> &str {
    &file.text[range.start as usize..range.end as usize]
}

fn text_at(location: Location) -> String {
    slice(&location.file, location.range).to_owned()
}

fn printed(answers: &[&dyn Debug]) -> String {
    let lines = answers.iter().map(|answer| format!("{answer:?}\n"));
    lines.collect()
}

fn answers_at_cursor(view: View<'_>, offset: u32) -> String {
    let text = |range: Range<u32>| slice(&view.analysis.file, range);
    let help = signature::signature_help(view, offset);
    let highlights = references::highlights(view, offset).into_iter().flatten();
    printed(&[
        &completion::complete(view, offset).map(|list| (text(list.range), list.items.len())),
        &hover::hover(view, offset).map(|(range, doc)| (text(range), doc.render(true))),
        &help.as_ref().map(|help| &help.overloads[help.active].label),
        &navigate::definition(view, offset).map(text_at),
        &navigate::type_definition(view, offset).map(text_at),
        &Vec::from_iter(highlights.map(|found| text_at(found.location))),
        &rename::prepare(view, offset).map(text),
        &calls::outgoing(view, offset).map(|calls| calls.len()),
        &actions::quick_fixes(view, offset..offset).len(),
    ])
}

fn answers_for_file(view: View<'_>) -> String {
    let text = |range: Range<u32>| slice(&view.analysis.file, range);
    let shown = actions::shown_in(view.analysis, &view.analysis.diagnostics());
    let diagnostics = shown.iter().map(|placed| &placed.diagnostic);
    let outline = symbols::outline(view).into_iter();
    let colours = semantic_tokens::colours(view, EVERYWHERE).into_iter();
    printed(&[
        &Vec::from_iter(diagnostics.map(|one| (&one.message, text(one.span.start..one.span.end)))),
        &Vec::from_iter(outline.map(|symbol| text(symbol.whole))),
        &hints::hints(view, EVERYWHERE, HintSettings::default()),
        &hints::lenses(view),
        &Vec::from_iter(colours.map(|token| (text(token.range), token.sort))),
    ])
}

fn answers(project: &Project, analysis: &Analysis, cursor: usize) -> String {
    let view = view(project, analysis);
    answers_for_file(view) + &answers_at_cursor(view, cursor as u32)
}

fn analyze(project: &Project, file: LexedFile, earlier: Option<&Analysis>) -> Analysis {
    let is_stale = &|| false;
    let mode = Mode::Edit { earlier, is_stale };
    project.analyze(Arc::new(file), &Choices::default(), mode)
}

/// Gives the versions to one session in turn, and holds its answers against those of an analysis without a past.
fn assert_edits_match_fresh_starts(files: &str, versions: Vec<Version>) {
    deeply(|| {
        let fixture = Fixture::new(files);
        let project = &fixture.project;
        let mut resumed = fixture.analyze();
        for Version { text, cursor } in versions {
            let source = || SourceFile::new(&fixture.path, &text);
            let fresh = analyze(project, LexedFile::new(source()), None);
            resumed = analyze(project, resumed.file.edited(source()), Some(&resumed));
            assert_eq!(
                answers(project, &resumed, cursor),
                answers(project, &fresh, cursor),
                "{text}"
            );
        }
    });
}

#[test]
fn every_prefix_gets_an_answer_from_every_feature() {
    for shader in [HLSL, GLSL] {
        let prefixes = (0..=shader.len()).map(|cursor| Version {
            text: shader[..cursor].to_owned(),
            cursor,
        });
        assert_edits_match_fresh_starts(shader, prefixes.collect());
    }
}

fn randomly_edited(shader: &str, seed: u64, rounds: usize) -> Vec<Version> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut versions: Vec<Version> = Vec::new();
    for _ in 0..rounds {
        let mut text = shader.to_owned();
        for _ in 0..EDITS_IN_A_ROUND {
            let cursor = text.floor_char_boundary(random.usize(..=text.len()));
            let end = text.floor_char_boundary(cursor + random.usize(..6));
            text.replace_range(cursor..end, PIECES[random.usize(..PIECES.len())]);
            let text = text.clone();
            versions.push(Version { text, cursor });
        }
    }
    versions
}

fn functions(count: usize, prefix: &str) -> String {
    let function = |n: usize| format!("float {prefix}{n}(float x) {{ return x * {n}.0; }}\n");
    (0..count).map(function).collect()
}

/// These edits resume after the header.
fn edit_below_a_header(shader: &str, seed: u64, rounds: usize) {
    let shader = shader.replacen('\n', "\n#include \"pad.h\"\n", 1);
    let files = format!("{shader}\n//- pad.h\n{}", functions(150, "pad"));
    assert_edits_match_fresh_starts(&files, randomly_edited(&shader, seed, rounds));
}

/// These resume in the middle of the file itself.
fn edit_a_long_file(rounds: usize) {
    let shader = functions(1200, "long") + HLSL;
    assert_edits_match_fresh_starts(&shader, randomly_edited(&shader, 2, rounds));
}

#[test]
fn random_edits_below_a_header_give_the_answers_of_a_fresh_start() {
    edit_below_a_header(HLSL, 0, 8);
    edit_below_a_header(GLSL, 1, 8);
}

#[test]
fn random_edits_to_a_long_file_give_the_answers_of_a_fresh_start() {
    edit_a_long_file(1);
}

#[test]
fn an_edit_keeps_the_typed_functions_above_it_in_a_short_file() {
    let text = |last: &str| {
        format!(
            "{}float last() {{ return {last}; }}",
            functions(30, "early")
        )
    };
    let fixture = Fixture::new(&text("0"));
    let edited = |earlier: &Analysis, last: &str| {
        let file = earlier
            .file
            .edited(SourceFile::new(&fixture.path, text(last)));
        analyze(&fixture.project, file, Some(earlier))
    };
    let first = edited(&fixture.analyze(), "1");
    let second = edited(&first, "2");
    let body = |analysis: &Analysis, number: usize| {
        std::ptr::from_ref(
            analysis
                .units()
                .next()
                .unwrap()
                .bodies()
                .nth(number)
                .unwrap(),
        )
    };
    assert_eq!(body(&first, 20), body(&second, 20));
    assert_ne!(body(&first, 30), body(&second, 30));
}

#[test]
#[ignore = "slow"]
fn a_long_run_of_random_edits_gives_the_answers_of_a_fresh_start() {
    edit_below_a_header(HLSL, 0, 50);
    edit_below_a_header(GLSL, 1, 50);
    edit_a_long_file(10);
}
