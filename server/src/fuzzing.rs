//! What the targets in `server/fuzz` run. Each must return, whatever the bytes.

use std::path::Path;
use std::sync::Arc;

use crate::dialect::{Language, Target};
use crate::hosts;
use crate::preprocess::switches::{MacroValue, Switch, Switches};
use crate::preprocess::{IncludeRequest, Included, Includes, LexedFile, Preprocessor};
use crate::project::Baseline;
use crate::reflect::cpp::{HostStruct, Word, structs_in};
use crate::reflect::root_signature::{Bindings, parse};
use crate::rules::{self, Diagnostic, RuleSettings};
use crate::source::{FileId, SourceFile, Span, deep_thread, is_identifier};
use crate::unit::{Purpose, Unit};

const PATH: &str = "shader";

/// The length of the input picks one of each language's, so that the seeds stay plain shaders.
const FLAGS: &[(Language, [&str; 4])] = &[
    (
        Language::Hlsl,
        [
            "",
            "-T ps_6_6 -E main",
            "-T cs_6_2 -spirv -HV 2018",
            "-T lib_6_8 -enable-16bit-types",
        ],
    ),
    (Language::Glsl, ["", "-V -S frag", "-S vert", "-G -S geom"]),
];

/// `#include "a"` reads the input again. Nothing comes from the disk.
struct Input {
    file: Arc<LexedFile>,
}

impl Input {
    fn new(bytes: &[u8]) -> Input {
        let source = SourceFile::new(PATH, String::from_utf8_lossy(bytes));
        Input {
            file: Arc::new(LexedFile::new(source)),
        }
    }
}

impl Includes for Input {
    fn include(&self, request: &IncludeRequest<'_>) -> Included {
        if request.path != "a" {
            return Included::Missing { nearest: None };
        }
        Included::File {
            file: self.file.clone(),
            wrong_case: false,
        }
    }
}

/// One for each language.
fn targets_for(bytes: &[u8]) -> Vec<Arc<Target>> {
    let mut targets = Vec::new();
    for &(language, choices) in FLAGS {
        let chosen = choices[bytes.len() % choices.len()];
        let flags: Vec<String> = chosen.split_whitespace().map(String::from).collect();
        let mut target = Target {
            language,
            ..Target::default()
        };
        target
            .apply_flags(&flags, Path::new(""))
            .expect("the flags are right");
        targets.push(Arc::new(target));
    }
    targets
}

/// Runs a target on a stack as large as the product's.
pub fn deeply(target: fn(&[u8]), bytes: &[u8]) {
    std::thread::scope(|scope| {
        let thread = deep_thread().spawn_scoped(scope, || target(bytes));
        thread.expect("a thread starts");
    });
}

/// And the solver of conditions.
pub fn preprocessor(bytes: &[u8]) {
    let input = Input::new(bytes);
    solve_conditions(&input.file);
    for target in targets_for(bytes) {
        let mut preprocessor = Preprocessor::new(input.file.clone(), target, Some(Path::new(PATH)));
        while !preprocessor.is_finished() {
            for (span, failure) in preprocessor.next_chunk(&input).failures {
                if span.file == FileId::ROOT {
                    assert!(lies_in(span, &input.file), "{failure:?} is misplaced");
                }
            }
        }
    }
}

fn solve_conditions(file: &LexedFile) {
    let state = &|_, _| Switch {
        value: MacroValue::Undefined,
        is_free: true,
    };
    let switches = Switches { file, state };
    for arm in file.arms().iter() {
        assert!(arm.start < arm.end);
        let ways = [
            switches.ways_to_reach(arm, &|_| false),
            switches.ways_to_avoid(arm),
        ];
        for setting in ways.iter().flatten().flatten() {
            assert!(file.has_word(setting.name));
        }
    }
}

/// The parser, the checker and the rules.
pub fn parser(bytes: &[u8]) {
    let input = Input::new(bytes);
    let purpose = Purpose::Edit {
        focus: Path::new(PATH),
        is_stale: &|| false,
    };
    for target in targets_for(bytes) {
        let unit = Unit::analyze(input.file.clone(), target, &input, purpose);
        for diagnostic in rules::diagnose(&unit, &RuleSettings::default()) {
            for span in spans_of(&diagnostic) {
                assert!(
                    lies_in(span, unit.file(span.file)),
                    "{diagnostic:?} is misplaced"
                );
            }
        }
    }
}

pub fn flags(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let words: Vec<String> = text.split(' ').map(String::from).collect();
    let mut target = Target::default();
    match target.apply_flags(&words, Path::new("base")) {
        Ok(_) => assert!(target.spirv_version().0 < 10),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

/// Each reader of build files, and the reader of the host's strings.
pub fn builds(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let lines = text.split(['\n', '\r']).count();
    for compile in hosts::builds::KINDS
        .iter()
        .flat_map(|kind| kind.read(&text))
    {
        assert!(compile.line as usize <= lines);
    }
    for (name, _) in hosts::code::names_in_strings(&text) {
        assert!(is_identifier(name));
    }
}

pub fn messages(mut bytes: &[u8]) {
    while crate::lsp::transport::read(&mut bytes).is_some() {}
    assert!(bytes.is_empty());
}

pub fn root_signature(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let ranges = match parse(&text).and_then(|clauses| Bindings::of(&clauses)) {
        Ok(bindings) => bindings
            .all
            .into_iter()
            .map(|binding| binding.range)
            .collect(),
        Err(mistake) => vec![mistake.range],
    };
    assert!(ranges.into_iter().all(|range| text.get(range).is_some()));
}

pub(crate) fn host_structs(bytes: &[u8]) -> Vec<HostStruct> {
    let input = Input::new(bytes);
    structs_in(&Word::read(input.file.clone(), &input, &input.file.path).0)
}

pub fn cpp(bytes: &[u8]) {
    for host in host_structs(bytes) {
        let size = host.extent.map_or(u64::MAX, |extent| extent.size);
        assert!(
            host.members
                .iter()
                .all(|member| member.offset + member.size <= size)
        );
    }
}

/// The scanners of each language that holds shaders in strings.
pub fn strings(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for name in ["a.js", "a.html", "a.py", "a.cpp", "a.rs"] {
        let source = SourceFile::new(name, &*text);
        for string in hosts::strings::find(&source.path, &text) {
            let tokens = string.lex(&source).tokens;
            assert!(
                tokens
                    .iter()
                    .all(|token| lies_in(token.span(FileId::ROOT), &source))
            );
        }
    }
}

pub fn shader_lab(bytes: &[u8]) {
    let file = Input::new(bytes).file;
    for mistake in hosts::shader_lab::Lab::of(&file.text, &file.tokens).mistakes {
        assert!(lies_in(mistake.span, &file));
    }
}

pub fn baseline(bytes: &[u8]) {
    if let Ok(read) = Baseline::parse(&String::from_utf8_lossy(bytes)) {
        assert_eq!(Baseline::parse(&read.text()), Ok(read));
    }
}

fn lies_in(span: Span, file: &SourceFile) -> bool {
    file.text.get(span.range()).is_some()
}

fn spans_of(diagnostic: &Diagnostic) -> Vec<Span> {
    let mut spans = vec![diagnostic.span];
    spans.extend(diagnostic.related.iter().map(|(span, _)| *span));
    for fix in &diagnostic.fixes {
        spans.extend(fix.edits.iter().map(|(span, _)| *span));
    }
    spans
}
