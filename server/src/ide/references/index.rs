//! Remembers what the names in each shader mean, so that a second search need not analyse it again.
//!
//! It is filled by the searches themselves: a workspace in which nobody searches pays nothing.

use std::hash::BuildHasher;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::sought::declaration_of;
use super::{Certainty, Reference, Sought};
use crate::ide::Location;
use crate::ide::calls::CallItem;
use crate::ide::meaning::{Meaning, Reader};
use crate::preprocess::LexedFile;
use crate::project::{Choices, Generations, Mode, Project, lock};
use crate::source::{FileId, Name};
use crate::unit::Unit;

#[derive(Default)]
pub struct UseIndex(Mutex<FxHashMap<PathBuf, Arc<Entry>>>);

/// Of one shader.
struct Entry {
    text_hash: u64,
    generations: Generations,
    headers: Vec<Arc<LexedFile>>,
    /// Of what its headers declare.
    uses: Vec<Use>,
    /// The functions in which they stand, without the file, which is not kept.
    callers: Vec<Caller>,
}

struct Use {
    name: Name,
    /// `None` if a macro has put it there.
    range: Option<Range<u32>>,
    declaration: Location,
    declares: bool,
    writes: bool,
    caller: Option<usize>,
}

#[derive(PartialEq)]
struct Caller {
    name: &'static str,
    heading: String,
    name_range: Range<u32>,
    whole: Range<u32>,
}

impl Entry {
    fn add_uses(&mut self, unit: &Unit) {
        let reader = Reader::of(unit);
        self.headers.extend(
            unit.files()
                .skip(1)
                .filter(|file| file.path.is_absolute())
                .cloned(),
        );
        for occurrence in unit
            .occurrences()
            .filter(|occurrence| occurrence.site.file == FileId::ROOT)
        {
            let declaration = declaration_of(reader, &Meaning::Code(occurrence.referent.clone()));
            let Some(declaration) = declaration.filter(|place| place.file.path != reader.file.path)
            else {
                continue;
            };
            let is_plain = occurrence.span.file == FileId::ROOT && !occurrence.synthetic;
            let caller = CallItem::around(reader, occurrence.site).map(|item| self.place_of(item));
            self.uses.push(Use {
                name: occurrence.name,
                range: is_plain.then_some(occurrence.span.start..occurrence.span.end),
                declaration,
                declares: occurrence.declares,
                writes: occurrence.writes,
                caller,
            });
        }
    }

    fn place_of(&mut self, item: CallItem) -> usize {
        let caller = Caller {
            name: item.name,
            heading: item.heading,
            name_range: item.location.range,
            whole: item.whole,
        };
        if self.callers.last() != Some(&caller) {
            self.callers.push(caller);
        }
        self.callers.len() - 1
    }

    fn reference(&self, used: &Use, file: &Arc<LexedFile>) -> Option<Reference> {
        let item = |caller: &Caller| CallItem {
            name: caller.name,
            heading: caller.heading.clone(),
            location: Location::in_file(file, caller.name_range.clone()),
            whole: caller.whole.clone(),
        };
        Some(Reference {
            location: Location::in_file(file, used.range.clone()?),
            certainty: Certainty::Sure,
            declares: used.declares,
            writes: used.writes,
            is_entangled: false,
            caller: used.caller.map(|place| item(&self.callers[place])),
        })
    }
}

/// The index, for one search.
pub(super) struct Lookup<'a> {
    index: &'a UseIndex,
    project: &'a Project,
    /// It shares the headers among the shaders that must be analysed.
    analyser: OnceLock<Project>,
    /// Whether a header is as it was read, by its address.
    verdicts: Mutex<FxHashMap<usize, (Arc<LexedFile>, bool)>>,
}

impl<'a> Lookup<'a> {
    pub fn new(index: &'a UseIndex, project: &'a Project) -> Lookup<'a> {
        Lookup {
            index,
            project,
            analyser: OnceLock::new(),
            verdicts: Mutex::default(),
        }
    }

    /// `None` unless the name means what is sought wherever the shader has it.
    pub fn references(&self, shader: &Arc<LexedFile>, sought: &Sought) -> Option<Vec<Reference>> {
        let entry = self.entry(shader);
        let uses = entry.uses.iter().filter(|used| used.name == sought.name);
        let confirm = |used: &Use| {
            entry
                .reference(used, shader)
                .filter(|_| sought.is_declared_at(&used.declaration))
        };
        let mut found: Vec<Reference> = uses.map(confirm).collect::<Option<_>>()?;
        super::merge(&mut found);
        let words = shader
            .tokens
            .iter()
            .filter(|token| super::workspace::spells(shader, token, sought.name));
        let is_whole = words
            .map(|token| token.start)
            .eq(found.iter().map(|one| one.location.range.start));
        is_whole.then_some(found)
    }

    fn entry(&self, shader: &Arc<LexedFile>) -> Arc<Entry> {
        let text_hash = FxBuildHasher.hash_one(&shader.text);
        let generations = self.project.generations();
        let known = lock(&self.index.0).get(&shader.path).cloned();
        if let Some(known) = known
            && (known.text_hash, known.generations) == (text_hash, generations)
            && known.headers.iter().all(|header| self.is_unchanged(header))
        {
            return known;
        }
        let mut entry = Entry {
            text_hash,
            generations,
            headers: Vec::new(),
            uses: Vec::new(),
            callers: Vec::new(),
        };
        let analyser = self.analyser.get_or_init(|| self.project.for_many_files());
        let analysis = analyser.analyze(shader.clone(), &Choices::default(), Mode::Query);
        for unit in analysis.units().filter(|unit| unit.focus() == FileId::ROOT) {
            entry.add_uses(unit);
        }
        let entry = Arc::new(entry);
        lock(&self.index.0).insert(shader.path.clone(), entry.clone());
        entry
    }

    fn is_unchanged(&self, header: &Arc<LexedFile>) -> bool {
        let mut verdicts = lock(&self.verdicts);
        let judge = || (header.clone(), self.project.files.is_unchanged(header));
        verdicts
            .entry(Arc::as_ptr(header).addr())
            .or_insert_with(judge)
            .1
    }
}
