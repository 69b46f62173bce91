//! What the targets in `server/fuzz` run. Each must return, whatever the bytes.

use std::path::Path;
use std::sync::Arc;

use crate::dialect::{Language, Target};
use crate::preprocess::{IncludeRequest, Included, Includes, LexedFile, Preprocessor};
use crate::rules::{self, RuleSettings};
use crate::source::{FileId, SourceFile, deep_thread};
use crate::unit::{Purpose, Unit};

const PATH: &str = "shader";

/// The length of the input picks one of these, so that the seeds stay plain shaders.
const TARGETS: &[(Language, [&str; 4])] = &[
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
struct Itself(Arc<LexedFile>);

impl Includes for Itself {
    fn include(&self, request: &IncludeRequest<'_>) -> Included {
        match request.path {
            "a" => Included::File {
                file: self.0.clone(),
                wrong_case: false,
            },
            _ => Included::Missing { nearest: None },
        }
    }
}

fn with_each_language(bytes: &[u8], run: fn(&Itself, Arc<Target>)) {
    let file = Itself(Arc::new(LexedFile::new(SourceFile::new(
        PATH,
        String::from_utf8_lossy(bytes),
    ))));
    for (language, choices) in TARGETS {
        let mut target = Target {
            language: *language,
            ..Target::default()
        };
        let flags: Vec<String> = choices[bytes.len() % choices.len()]
            .split_whitespace()
            .map(String::from)
            .collect();
        target
            .apply_flags(&flags, Path::new(""))
            .expect("the flags are right");
        run(&file, Arc::new(target));
    }
}

/// Runs a target on a stack as large as the product's.
pub fn deeply(target: fn(&[u8]), bytes: &[u8]) {
    std::thread::scope(|scope| {
        let thread = deep_thread();
        thread
            .spawn_scoped(scope, || target(bytes))
            .expect("a thread starts");
    });
}

pub fn preprocessor(bytes: &[u8]) {
    with_each_language(bytes, |file, target| {
        let mut preprocessor = Preprocessor::new(file.0.clone(), target, Some(Path::new(PATH)));
        while !preprocessor.is_finished() {
            let chunk = preprocessor.next_chunk(file);
            for (span, _) in chunk
                .faults
                .iter()
                .filter(|(span, _)| span.file == FileId::ROOT)
            {
                assert!(
                    file.0.text.get(span.range()).is_some(),
                    "a fault lies outside the text"
                );
            }
        }
    });
}

/// The parser, the checker and the rules.
pub fn parser(bytes: &[u8]) {
    with_each_language(bytes, |file, target| {
        let unit = Unit::analyze(
            file.0.clone(),
            target,
            file,
            Purpose::Edit {
                focus: Path::new(PATH),
                is_stale: &|| false,
            },
        );
        for diagnostic in rules::diagnose(&unit, &RuleSettings::default()) {
            let edits = diagnostic.fixes.iter().flat_map(|fix| &fix.edits);
            for span in edits
                .chain(&diagnostic.related)
                .map(|(span, _)| *span)
                .chain([diagnostic.span])
            {
                assert!(
                    unit.file(span.file).text.get(span.range()).is_some(),
                    "{diagnostic:?} is misplaced"
                );
            }
        }
    });
}

pub fn flags(bytes: &[u8]) {
    let words: Vec<String> = String::from_utf8_lossy(bytes)
        .split(' ')
        .map(String::from)
        .collect();
    let mut target = Target::default();
    match target.apply_flags(&words, Path::new("base")) {
        Ok(_) => assert!(target.spirv_version().0 < 10),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}
