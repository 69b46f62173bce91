//! Chooses the files that a search reads, and the includers through which it sees them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::index::Lookup;
use super::{Certainty, Reference, Sought, in_file, merge, twins};
use crate::ide::meaning::Reader;
use crate::ide::{Location, View};
use crate::preprocess::{Kind, LexedFile, RawToken};
use crate::project::{Analysis, Choices, Mode, may_be_cpp};
use crate::source::{FileId, Name, in_parallel};
use crate::unit::Unit;

/// In how many includers' views a header is searched, unless it may rely on one includer's names.
const MOST_CONTEXTS: usize = 4;

/// Each round of a search adds the twins that the one before has met.
const MOST_ROUNDS: usize = 8;

/// Sees each program that was searched, with what was found in it.
type Visit<'a> = dyn FnMut(Reader<'_>, &[Reference]) + 'a;

/// The includer through which a file is seen, or `None` for the file by itself.
type Context = Option<PathBuf>;

/// One round of a search.
struct Round<'a> {
    view: View<'a>,
    sought: &'a Sought,
    visit: &'a mut Visit<'a>,
    twins: Vec<Location>,
    /// `None` if each program must be visited.
    lookup: Option<&'a Lookup<'a>>,
}

pub(in crate::ide) fn search(
    view: View<'_>,
    reader: Reader<'_>,
    sought: &Sought,
    visit: Option<&mut Visit<'_>>,
) -> Vec<Reference> {
    with_twins(view, sought, visit, &|round| {
        let mut all = round.in_programs(view.analysis, true);
        let mut homes: Vec<&Path> = round
            .sought
            .declarations()
            .map(|place| place.file.path.as_path())
            .collect();
        homes.sort();
        homes.dedup();
        for home in homes.into_iter().filter(|_| !sought.is_private) {
            Search::new(view, reader.unit, round.sought, home).add_to(&mut all, round);
        }
        all
    })
}

pub(super) fn search_own_file(view: View<'_>, sought: &Sought) -> Vec<Reference> {
    with_twins(view, sought, None, &|round| {
        round.in_programs(view.analysis, true)
    })
}

/// Searches again for as long as that meets new twins.
fn with_twins(
    view: View<'_>,
    sought: &Sought,
    mut visit: Option<&mut Visit<'_>>,
    search: &dyn Fn(&mut Round<'_>) -> Vec<Reference>,
) -> Vec<Reference> {
    let lookup = visit
        .is_none()
        .then(|| Lookup::new(view.uses, view.project));
    let mut sought = sought.clone();
    let mut all: Vec<Reference> = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let mut round = Round {
            view,
            sought: &sought,
            visit: &mut |reader, found| visit.iter_mut().for_each(|visit| visit(reader, found)),
            lookup: lookup.as_ref(),
            twins: Vec::new(),
        };
        all = search(&mut round);
        let known = sought.twins.len();
        for twin in round.twins {
            if !sought.is_declared_at(&twin) {
                sought.twins.push(twin);
            }
        }
        if sought.twins.len() == known {
            break;
        }
    }
    merge(&mut all);
    all
}

impl Round<'_> {
    /// In each configuration. Only in a shader that `may_see` the declaration can a namesake stand in for it.
    fn in_programs(&mut self, analysis: &Analysis, may_see: bool) -> Vec<Reference> {
        let Round { view, sought, .. } = *self;
        let units = view
            .project
            .units_that_name(analysis, sought.name, view.is_cancelled);
        let readers: Vec<Reader<'_>> = units.into_iter().map(Reader::of).collect();
        let mut all = in_file::in_dead_text(&readers, sought);
        for &reader in &readers {
            let found = in_file::references(reader, sought);
            (self.visit)(reader, &found);
            all.extend(found);
        }
        if sought.declaration.is_some() && !sought.meaning.is_macro() {
            self.twins.extend(twins::by_use(&readers, sought));
            if may_see {
                self.twins.extend(twins::by_shape(&readers, sought));
            }
        }
        all
    }
}

/// For one file that has the name.
enum Task {
    /// The index has answered.
    Done(Vec<Reference>),
    Open {
        file: Arc<LexedFile>,
        contexts: Vec<Context>,
        /// Those of its includers that do not see the declaration.
        unrelated: Vec<PathBuf>,
    },
}

struct Search<'a> {
    view: View<'a>,
    /// The shader in which the search began.
    unit: &'a Unit,
    sought: &'a Sought,
    /// The file that declares what is sought.
    home: &'a Path,
    /// The links to `home`, and the files that may get to compile it.
    includers: FxHashSet<PathBuf>,
    /// The files that this shader reads in any configuration.
    own_files: FxHashSet<PathBuf>,
    /// The shaders with an `#include MACRO`, each with the files that it turns out to read.
    computed: OnceLock<Vec<(PathBuf, Vec<PathBuf>)>>,
}

impl<'a> Search<'a> {
    fn new(view: View<'a>, unit: &'a Unit, sought: &'a Sought, home: &'a Path) -> Search<'a> {
        view.project.wait_for_index(view.is_cancelled);
        let mut includers: FxHashSet<PathBuf> = view.project.readers_of(home).collect();
        includers.extend(
            view.project
                .names_of(home)
                .into_iter()
                .filter(|name| name != home),
        );
        Search {
            view,
            unit,
            sought,
            home,
            includers,
            own_files: files_in_all_arms(view, unit),
            computed: OnceLock::new(),
        }
    }

    fn add_to(&self, all: &mut Vec<Reference>, round: &mut Round<'_>) {
        let lookup = round.lookup;
        let tasks = in_parallel(&self.candidates(), |path| self.task_for(path, lookup));
        for task in tasks
            .into_iter()
            .flatten()
            .take_while(|_| !(self.view.is_cancelled)())
        {
            match task {
                Task::Done(mut found) => all.append(&mut found),
                Task::Open {
                    file,
                    contexts,
                    unrelated,
                } => {
                    all.extend(self.in_contexts(&file, contexts, round));
                    for includer in unrelated
                        .into_iter()
                        .filter(|_| self.may_rely_on_root(&file.path))
                    {
                        self.entangle(all, &file, includer);
                    }
                }
            }
        }
    }

    /// `None` if the file lacks the name.
    fn task_for(&self, path: &Path, lookup: Option<&Lookup<'_>>) -> Option<Task> {
        if (self.view.is_cancelled)() {
            return None;
        }
        let file = self.read_if_it_has_the_name(path)?;
        let (related, unrelated): (Vec<PathBuf>, Vec<PathBuf>) = self
            .other_includers_of(path)
            .partition(|includer| self.sees_declaration(includer));
        let contexts = self.contexts_for(&file, related);
        let is_other_shader =
            contexts == [None] && !self.is_part_of_shader(path) && !self.sought.meaning.is_macro();
        Some(
            match lookup
                .filter(|_| is_other_shader)
                .and_then(|lookup| lookup.references(&file, self.sought))
            {
                Some(found) => Task::Done(found),
                None => Task::Open {
                    file,
                    contexts,
                    unrelated,
                },
            },
        )
    }

    fn root(&self) -> &Path {
        &self.unit.file(FileId::ROOT).path
    }

    fn is_part_of_shader(&self, path: &Path) -> bool {
        self.own_files.contains(path)
    }

    fn sees_declaration(&self, path: &Path) -> bool {
        path == self.home || self.includers.contains(path)
    }

    /// Whether it is a header of this shader, while the name is declared in the shader's own file.
    fn may_rely_on_root(&self, path: &Path) -> bool {
        self.home == self.root() && path != self.root() && self.is_part_of_shader(path)
    }

    fn candidates(&self) -> Vec<PathBuf> {
        let project = self.view.project;
        let mut paths: Vec<PathBuf> = self.own_files.iter().cloned().collect();
        // What no file includes can only be named by the files of its own shader.
        if !self.includers.is_empty() {
            paths.extend(project.possible_shader_files());
            paths.extend(project.files.open_paths());
        }
        paths.sort();
        paths.dedup();
        paths
    }

    fn read_if_it_has_the_name(&self, path: &Path) -> Option<Arc<LexedFile>> {
        let files = &self.view.project.files;
        let name = self.sought.name;
        // This spares most files from being lexed and kept.
        if !files.peek(path)?.contains(name.as_str()) {
            return None;
        }
        let file = files.read(path).ok()?;
        let has_name = file.tokens.iter().any(|token| spells(&file, token, name));
        has_name.then_some(file)
    }

    /// All but the shader in which the search began.
    fn other_includers_of(&self, path: &Path) -> impl Iterator<Item = PathBuf> {
        let project = self.view.project;
        let by_name = project.shaders_among(project.readers_by_name(path));
        let mut includers: Vec<PathBuf> = by_name.map(|includer| includer.path.clone()).collect();
        if includers.is_empty() && !self.is_part_of_shader(path) {
            let reading = self
                .computed()
                .iter()
                .filter(|(shader, files)| shader != path && files.iter().any(|file| file == path));
            includers.extend(reading.map(|(shader, _)| shader.clone()));
        }
        includers
            .into_iter()
            .filter(|includer| includer != self.root())
    }

    fn computed(&self) -> &[(PathBuf, Vec<PathBuf>)] {
        let project = self.view.project;
        let with_files = |shader: Arc<LexedFile>| {
            let analysis = self.analyze(&shader, None);
            let files = analysis.units().flat_map(Unit::files);
            (
                shader.path.clone(),
                files.map(|file| file.path.clone()).collect(),
            )
        };
        self.computed.get_or_init(|| {
            let shaders = project.shaders_among(project.computing_readers(self.home));
            shaders
                .take_while(|_| !(self.view.is_cancelled)())
                .map(with_files)
                .collect()
        })
    }

    /// `related` are those of the file's includers that see the declaration.
    fn contexts_for(&self, file: &LexedFile, related: Vec<PathBuf>) -> Vec<Context> {
        let project = self.view.project;
        let path: &Path = &file.path;
        let mut contexts: Vec<Context> = Vec::new();
        if self.is_part_of_shader(path) {
            // The file that the editor shows was searched first.
            if path != self.view.analysis.file.path {
                contexts.push((path != self.root()).then(|| self.root().to_owned()));
            }
        } else {
            // The index does not know what an open file includes by now.
            let may_see = self.includers.contains(path) || project.files.open_file(path).is_some();
            // A `.h` that no shader includes is C++.
            let is_lone_shader = related.is_empty() && !may_be_cpp(path);
            if may_see && (is_lone_shader || project.stands_alone(file)) {
                contexts.push(None);
            }
        }
        contexts.extend(related.into_iter().take(MOST_CONTEXTS).map(Some));
        contexts
    }

    /// Tries one context after another, until no place is left in doubt.
    fn in_contexts(
        &self,
        file: &Arc<LexedFile>,
        contexts: Vec<Context>,
        round: &mut Round<'_>,
    ) -> Vec<Reference> {
        let is_sure = |reference: &Reference| reference.certainty == Certainty::Sure;
        let mut found: Vec<Reference> = Vec::new();
        for context in contexts {
            let may_see = self.sees_declaration(context.as_deref().unwrap_or(&file.path));
            let analysis = self.analyze(file, context);
            found.extend(round.in_programs(&analysis, may_see));
            merge(&mut found);
            if !found.is_empty() && found.iter().all(is_sure) {
                break;
            }
        }
        found
    }

    /// Each includer may declare the name for itself, and the header's text then means all of them.
    fn entangle(&self, all: &mut [Reference], header: &Arc<LexedFile>, includer: PathBuf) {
        let analysis = self.analyze(header, Some(includer));
        let compiled: FxHashSet<u32> = (analysis.units().flat_map(Unit::occurrences))
            .filter(|occurrence| occurrence.name == self.sought.name)
            .map(|occurrence| occurrence.span.start)
            .collect();
        for reference in all {
            if reference.is_in(header) && compiled.contains(&reference.location.range.start) {
                reference.is_entangled = true;
            }
        }
    }

    fn analyze(&self, file: &Arc<LexedFile>, context: Context) -> Analysis {
        let choices = Choices {
            context,
            ..Choices::default()
        };
        let project = self.view.project;
        project.analyze(file.clone(), &choices, Mode::Query)
    }
}

/// The index knows the includes in a header's arms, and the analysis knows those that are not saved.
fn files_in_all_arms(view: View<'_>, unit: &Unit) -> FxHashSet<PathBuf> {
    let project = view.project;
    let mut units = project.units_of_all_arms(view.analysis, view.is_cancelled);
    units.push(unit);
    let compiled = units.into_iter().flat_map(Unit::files);
    let mut paths: FxHashSet<PathBuf> = compiled.map(|file| file.path.clone()).collect();
    // Generated text has no place on the disk.
    paths.retain(|path| path.is_absolute());
    if let Some(index) = project.index()
        && let Some(included) = index.included_by(&unit.file(FileId::ROOT).path)
    {
        paths.extend(included.into_iter().map(Path::to_owned));
    }
    paths
}

/// As a word, or as the whole of a string.
pub(super) fn spells(file: &LexedFile, token: &RawToken, name: Name) -> bool {
    match token.kind {
        Kind::String => file.text_of(token).trim_matches('"') == name.as_str(),
        _ => token.name == name,
    }
}
