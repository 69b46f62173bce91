//! What a program lacks that a macro might give it, and where its skipped text has that.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::preprocess::{self, Includes, LexedFile, included_path};
use crate::rules;
use crate::sema::{self, ScopeId, Undeclared};
use crate::source::{FileId, Name, Span, is_identifier};
use crate::unit::{Unit, seems_to_declare};

/// Nothing after a missing include is judged, so it weighs more than any number of mistakes that we do see.
const WEIGHT_OF_BLINDNESS: usize = 10_000;
pub(super) const MOST_SKIPPED_HEADERS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Lack {
    /// The header that was asked about is included only in a branch that is not compiled.
    Focus,
    /// An `#error`, or an include of C++'s that is not there.
    WayAround(Span),
    Name(Name),
    /// A member that a struct lacks, or a declaration that does not suit its use. Only another branch can mend it.
    Declaration(Name),
}

/// In the order in which they are worth mending.
pub(super) fn lacks_of(unit: &Unit) -> Vec<Lack> {
    let mut lacks: Vec<Lack> = Vec::new();
    for (span, failure) in unit.chunks().flat_map(|chunk| &chunk.preprocessor_failures) {
        let is_missing = matches!(failure, preprocess::Failure::MissingInclude { .. });
        if matches!(failure, preprocess::Failure::ErrorDirective(_))
            || is_missing && unit.text(*span).starts_with('<')
        {
            lacks.push(Lack::WayAround(*span));
        }
    }
    for chunk in unit.chunks() {
        for failure in &chunk.checked.failures {
            match &failure.what {
                sema::Failure::Undeclared(missing) => lacks.push(Lack::Name(missing.name)),
                sema::Failure::UnknownMember { name, .. } => lacks.push(Lack::Declaration(*name)),
                _ => {}
            }
        }
        // A macro that is not defined often shows as bad syntax.
        if !chunk.syntax_failures.is_empty() {
            let may_be_macro = |name: &Name| {
                name.starts_with(char::is_uppercase) || Undeclared::looks_like_macro(*name)
            };
            let is_unknown = |name: &Name| unit.model().member(ScopeId::GLOBAL, *name).is_none();
            lacks.extend(
                chunk
                    .tree
                    .damaged_words()
                    .filter(may_be_macro)
                    .filter(is_unknown)
                    .map(Lack::Name),
            );
        }
    }
    let blamed = rules::errors_in_chunks(unit)
        .into_iter()
        .flat_map(|error| &error.related);
    let words = blamed
        .map(|(span, _)| unit.text(*span))
        .filter(|text| is_identifier(text));
    lacks.extend(words.map(|word| Lack::Declaration(Name::new(word))));
    let mut seen = FxHashSet::default();
    lacks.retain(|&lack| seen.insert(lack));
    lacks
}

/// How far the program is from being understood.
pub(super) fn trouble(unit: &Unit) -> usize {
    let counts = unit.chunks().map(|chunk| {
        chunk.preprocessor_failures.len()
            + chunk.syntax_failures.len()
            + chunk.checked.failures.len()
    });
    counts.sum::<usize>()
        + WEIGHT_OF_BLINDNESS * usize::from(unit.preprocessor().lacks_an_include())
}

/// A place in text that is not compiled.
#[derive(Clone, Copy)]
pub(super) struct Skipped {
    pub branch: Span,
    pub offset: u32,
}

/// The includes in the branches that are not compiled, each with its path and whether that is angled.
pub(super) fn skipped_includes(unit: &Unit) -> Vec<(Skipped, &str, bool)> {
    let mut by_file: FxHashMap<FileId, Vec<Span>> = FxHashMap::default();
    for branch in unit.skipped_branches() {
        by_file.entry(branch.file).or_default().push(branch);
    }
    let mut found = Vec::new();
    for (id, file) in unit.files_with_ids() {
        let Some(branches) = by_file.get(&id) else {
            continue;
        };
        for (path, angled, range) in file
            .directives()
            .filter_map(|line| included_path(file, line))
        {
            let around = branches
                .iter()
                .find(|branch| (branch.start..branch.end).contains(&range.start));
            found.extend(around.map(|&branch| {
                (
                    Skipped {
                        branch,
                        offset: range.start,
                    },
                    path,
                    angled,
                )
            }));
        }
    }
    found
}

/// Where the text that is not compiled seems to declare each name, or to include a header that does.
/// Only an include that `may_be_reached` is followed, which spares C++'s headers.
pub(super) fn skipped_declarations(
    unit: &Unit,
    includes: &dyn Includes,
    may_be_reached: impl Fn(Skipped) -> bool,
) -> FxHashMap<Name, Vec<Skipped>> {
    let mut declared: FxHashMap<Name, Vec<Skipped>> = FxHashMap::default();
    for branch in unit.skipped_branches() {
        for pair in unit.file(branch.file).tokens_in(branch.range()).windows(2) {
            if seems_to_declare(unit.language(), &pair[0], &pair[1]) {
                declared.entry(pair[1].name).or_default().push(Skipped {
                    branch,
                    offset: pair[1].start,
                });
            }
        }
    }
    let mut budget = MOST_SKIPPED_HEADERS;
    for (place, path, angled) in skipped_includes(unit) {
        if !may_be_reached(place) {
            continue;
        }
        let first = includes.header_of(unit.file(place.branch.file), path, angled);
        for header in with_its_includes(unit, includes, first, &mut budget) {
            for pair in header
                .tokens
                .windows(2)
                .filter(|pair| seems_to_declare(unit.language(), &pair[0], &pair[1]))
            {
                declared.entry(pair[1].name).or_default().push(place);
            }
        }
    }
    declared
}

/// Those that the program has not read.
pub(super) fn with_its_includes(
    unit: &Unit,
    includes: &dyn Includes,
    first: Option<Arc<LexedFile>>,
    budget: &mut usize,
) -> Vec<Arc<LexedFile>> {
    let mut waiting = Vec::from_iter(first);
    let mut headers: Vec<Arc<LexedFile>> = Vec::new();
    while *budget > 0
        && let Some(header) = waiting.pop()
    {
        let is_new = unit.preprocessor().id_of(&header.path).is_none()
            && !headers.iter().any(|other| Arc::ptr_eq(other, &header));
        if is_new {
            *budget -= 1;
            let named = header
                .directives()
                .filter_map(|line| included_path(&header, line));
            waiting.extend(
                named.filter_map(|(path, angled, _)| includes.header_of(&header, path, angled)),
            );
            headers.push(header);
        }
    }
    headers
}
