//! Every place that names a declaration, in one file or in the workspace.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::CallItem;
use super::meaning::{Meaning, Reader};
use super::{Location, View};
use crate::preprocess::Kind;
use crate::project::{Analysis, Choices, Mode};
use crate::sema::{Occurrence, Referent, Symbol, VariableKind};
use crate::source::{FileId, Name};

/// In how many includers' views a header is searched, unless it may rely on one includer's names.
const MOST_CONTEXTS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// The compiler's view says so.
    Sure,
    /// In an inactive branch or a macro's body, where the name would mean this.
    Likely,
    /// The same spelling, in text where nothing says what it means.
    Unknown,
}

pub struct Reference {
    pub location: Location,
    pub certainty: Certainty,
    pub declares: bool,
    pub writes: bool,
    /// A macro pastes the name together here, or the same text also means something else.
    pub is_entangled: bool,
    pub(super) caller: Option<CallItem>,
}

pub(super) struct Sought {
    pub name: Name,
    pub meaning: Meaning,
    /// `None` for a builtin.
    pub declaration: Option<Location>,
    /// No other file can name it.
    is_private: bool,
}

impl Sought {
    pub fn at(reader: Reader<'_>, index: usize) -> Option<Sought> {
        let meaning = reader.meaning(index)?;
        let declaration = meaning
            .declaration(reader.model)
            .and_then(|span| Location::of(reader.unit, span));
        let is_local = match meaning {
            Meaning::Code(Referent::Symbol(Symbol::Variable(id))) => {
                matches!(
                    reader.model[id].kind,
                    VariableKind::Local | VariableKind::Parameter
                )
            }
            _ => false,
        };
        let is_private =
            declaration.is_none() || is_local || matches!(meaning, Meaning::Textual(_));
        Some(Sought {
            name: reader.file.tokens[index].name,
            meaning,
            declaration,
            is_private,
        })
    }

    fn is(&self, reader: Reader<'_>, meaning: &Meaning) -> bool {
        let declaration = meaning
            .declaration(reader.model)
            .and_then(|span| Location::of(reader.unit, span));
        match (&self.declaration, declaration) {
            // A macro is often defined once in each branch, and is still one name.
            (Some(own), _)
                if matches!(
                    (&self.meaning, meaning),
                    (Meaning::Macro(..), Meaning::Macro(..))
                ) =>
            {
                reader.unit.preprocessor().id_of(&own.file.path).is_some()
            }
            (Some(own), Some(other)) => own.is_at(&other),
            (own, other) => own.is_none() && other.is_none(),
        }
    }

    /// The references in the reader's file, and in the macros that it expands.
    fn in_file(&self, reader: Reader<'_>) -> Vec<Reference> {
        let unit = reader.unit;
        let mut by_span: FxHashMap<_, Vec<&Occurrence>> = FxHashMap::default();
        unit.occurrences()
            .filter(|occurrence| occurrence.name == self.name)
            .for_each(|occurrence| by_span.entry(occurrence.span).or_default().push(occurrence));
        let mut found: Vec<Reference> = Vec::new();
        for (&span, occurrences) in &by_span {
            let (own, others): (Vec<&Occurrence>, _) = occurrences.iter().partition(|occurrence| {
                self.is(reader, &Meaning::Code(occurrence.referent.clone()))
            });
            let is_dependent = others
                .iter()
                .all(|occurrence| matches!(occurrence.referent, Referent::Unknown))
                && !self.is_private;
            let Some(location) =
                Location::of(unit, span).filter(|_| !own.is_empty() || is_dependent)
            else {
                continue;
            };
            found.push(Reference {
                location,
                certainty: if own.is_empty() {
                    Certainty::Unknown
                } else {
                    Certainty::Sure
                },
                declares: own.iter().any(|occurrence| occurrence.declares),
                writes: own.iter().any(|occurrence| occurrence.writes),
                is_entangled: own.iter().any(|occurrence| {
                    occurrence.synthetic
                        || self.is_private
                            && occurrence.span != occurrence.site
                            && !self.is_declared_in_macro(reader, span)
                }) || !own.is_empty()
                    && others.iter().any(|occurrence| {
                        !matches!(
                            occurrence.referent,
                            Referent::Unknown | Referent::Builtin(_)
                        )
                    }),
                caller: own
                    .first()
                    .and_then(|occurrence| CallItem::around(reader, occurrence.site)),
            });
        }
        let quoted = format!("\"{}\"", self.name);
        for (index, token) in reader.file.tokens.iter().enumerate() {
            let names_function = token.kind == Kind::String
                && reader.file.text_of(token) == quoted
                && reader
                    .before(index, 2)
                    .is_some_and(|attribute| attribute.name == "patchconstantfunc");
            if !(names_function
                || token.name == self.name && !by_span.contains_key(&reader.span(index)))
            {
                continue;
            }
            let (meaning, quotes) = match names_function {
                true => (
                    reader
                        .lookup(self.name, token.start)
                        .map(|symbol| Meaning::Code(Referent::Symbol(symbol))),
                    1,
                ),
                false => (reader.meaning(index), 0),
            };
            let directive = reader
                .directive_at(index)
                .and_then(|line| line.first())
                .map_or("", |word| word.name.as_str());
            let certainty = match &meaning {
                _ if directive.starts_with("include") || directive == "error" => continue,
                Some(meaning) if self.is(reader, meaning) => {
                    if unit.is_inactive(token.start) {
                        Certainty::Likely
                    } else {
                        Certainty::Sure
                    }
                }
                // Where the macro is tested before it is defined, as in a guard.
                None | Some(Meaning::Textual(_))
                    if matches!(self.meaning, Meaning::Macro(..))
                        && !directive.is_empty()
                        && self.is(reader, &self.meaning) =>
                {
                    Certainty::Likely
                }
                None if !self.is_private => Certainty::Unknown,
                _ => continue,
            };
            let location = Location {
                file: reader.file.clone(),
                range: token.start + quotes..token.end - quotes,
            };
            let declares = self
                .declaration
                .as_ref()
                .is_some_and(|declaration| declaration.is_at(&location));
            found.push(Reference {
                location,
                certainty,
                declares,
                writes: false,
                is_entangled: false,
                caller: None,
            });
        }
        found
    }

    fn is_declared_in_macro(&self, reader: Reader<'_>, spelled: crate::source::Span) -> bool {
        reader.unit.occurrences().any(|occurrence| {
            occurrence.declares
                && occurrence.name == self.name
                && occurrence.span.file == spelled.file
                && occurrence.span != occurrence.site
        })
    }
}

fn merged(mut all: Vec<Reference>) -> Vec<Reference> {
    all.sort_by(|one, other| {
        (
            &one.location.file.path,
            one.location.range.start,
            one.certainty,
        )
            .cmp(&(
                &other.location.file.path,
                other.location.range.start,
                other.certainty,
            ))
    });
    all.dedup_by(|later, first| {
        let is_same = later.location.is_at(&first.location);
        first.is_entangled |= is_same && later.is_entangled;
        is_same
    });
    all
}

pub fn highlights(view: View<'_>, offset: u32) -> Option<Vec<Reference>> {
    let reader = Reader::of(view.analysis.unit_at(offset)?);
    let sought = Sought::at(reader, reader.word_at(offset)?)?;
    let all = view
        .analysis
        .units()
        .flat_map(|unit| sought.in_file(Reader::of(unit)));
    Some(merged(
        all.filter(|found| {
            found.certainty != Certainty::Unknown && found.location.file.path == reader.file.path
        })
        .collect(),
    ))
}

pub fn references(view: View<'_>, offset: u32) -> Option<Vec<Reference>> {
    let reader = Reader::of(view.analysis.unit_at(offset)?);
    let mut all = search(
        view,
        reader,
        &Sought::at(reader, reader.word_at(offset)?)?,
        &mut |_, _| {},
    );
    all.retain(|found| found.certainty != Certainty::Unknown);
    Some(all)
}

/// `visit` sees each program that was searched, with what was found in it.
pub(super) fn search(
    view: View<'_>,
    reader: Reader<'_>,
    sought: &Sought,
    visit: &mut dyn FnMut(Reader<'_>, &[Reference]),
) -> Vec<Reference> {
    let mut all = Vec::new();
    let mut look = |analysis: &Analysis, all: &mut Vec<Reference>| {
        for unit in analysis.units() {
            let found = sought.in_file(Reader::of(unit));
            visit(Reader::of(unit), &found);
            all.extend(found);
        }
    };
    look(view.analysis, &mut all);
    let Some(declaration) = sought.declaration.as_ref().filter(|_| !sought.is_private) else {
        return merged(all);
    };
    let (project, root) = (view.project, &reader.unit.file(FileId::ROOT).path);
    project.wait_for_index(view.is_cancelled);
    let index = project.index();
    let includers: FxHashSet<&Path> = index
        .iter()
        .flat_map(|index| index.includers_of(&declaration.file.path))
        .collect();
    // What no file includes can only be named by the files of its own shader.
    let workspace = index
        .iter()
        .filter(|_| !includers.is_empty())
        .flat_map(|index| index.shaders())
        .map(|(path, _)| path.to_owned());
    let own_files = reader
        .unit
        .files()
        .map(|file| file.path.clone())
        .filter(|path| path.is_absolute());
    let mut candidates: Vec<PathBuf> = own_files
        .chain(workspace)
        .chain(
            project
                .files
                .open_paths()
                .into_iter()
                .filter(|_| !includers.is_empty()),
        )
        .collect();
    candidates.sort();
    candidates.dedup();
    for path in candidates.iter().take_while(|_| !(view.is_cancelled)()) {
        let has_name = project
            .files
            .peek(path)
            .is_some_and(|text| text.contains(sought.name.as_str()));
        let Some(file) = has_name
            .then(|| project.files.read(path).ok())
            .flatten()
            .filter(|file| {
                file.tokens.iter().any(|token| {
                    token.name == sought.name
                        || token.kind == Kind::String
                            && file.text_of(token).trim_matches('"') == sought.name.as_str()
                })
            })
        else {
            continue;
        };
        let is_own = reader.unit.preprocessor().id_of(path).is_some();
        let seen_from = |context: Option<PathBuf>| {
            project.analyze(
                file.clone(),
                &Choices {
                    context,
                    ..Choices::default()
                },
                Mode::Query,
            )
        };
        let contexts: Vec<PathBuf> = project
            .contexts(path)
            .map(|context| context.path.clone())
            .collect();
        let relies_on_includer = is_own && path != root && declaration.file.path == *root;
        let (related, others): (Vec<&PathBuf>, _) = contexts
            .iter()
            .filter(|context| *context != root)
            .partition(|context| {
                includers.contains(context.as_path()) || **context == declaration.file.path
            });
        let first = is_own.then(|| Some(root.clone()).filter(|root| root != path));
        let stands_alone = (!is_own
            && (includers.contains(path.as_path()) || project.files.open_file(path).is_some())
            && (related.is_empty() || project.stands_alone(&file)))
        .then_some(None);
        let mut in_file = Vec::new();
        for context in first
            .filter(|_| *path != view.analysis.file.path)
            .into_iter()
            .chain(stands_alone)
            .chain(
                related
                    .into_iter()
                    .take(MOST_CONTEXTS)
                    .map(|context| Some(context.clone())),
            )
        {
            // Another includer is only asked about the places that are still in doubt.
            if in_file.is_empty()
                || in_file
                    .iter()
                    .any(|found: &Reference| found.certainty != Certainty::Sure)
            {
                look(&seen_from(context), &mut in_file);
                in_file = merged(in_file);
            }
        }
        all.extend(in_file);
        // Each includer may declare the name for itself, and the header's text then means all of them.
        for context in others.into_iter().filter(|_| relies_on_includer) {
            let analysis = seen_from(Some(context.clone()));
            let is_shared = |found: &&mut Reference| {
                found.location.file.path == *path
                    && analysis
                        .units()
                        .flat_map(|unit| unit.occurrences())
                        .any(|occurrence| {
                            occurrence.name == sought.name
                                && occurrence.span.start == found.location.range.start
                        })
            };
            all.iter_mut()
                .filter(is_shared)
                .for_each(|found| found.is_entangled = true);
        }
    }
    merged(all)
}
