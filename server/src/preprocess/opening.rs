//! Shaders that open with the same headers need read them only once. This tells when a header reads the same in two.

use std::path::Path;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::boundary::{Boundary, may_start_a_chunk};
use super::predefined::STAGE_MACRO;
use super::state::Frame;
use super::{Macro, Preprocessor, ReadFile, Run};
use crate::source::{FileId, Name, SharedMap, lock};

/// What the preprocessor keeps track of, so that its work can be shared.
#[derive(Clone, Debug, Default)]
pub struct Opening {
    /// A chunk without tokens ends at an include.
    pub stops_at_headers: bool,
    /// A chunk ends when only this many files are still being read.
    pub stops_at_depth: Option<usize>,
    /// The macros that text which is not shared has defined or undefined.
    pub(super) touched: Vec<Name>,
    /// The words that `##` has made, and that so stand in no file.
    pub(super) pasted: SharedMap<Name, ()>,
}

/// Why a chunk ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// A header is entered, and none of it is read.
    InHeader,
    /// The header has ended between two declarations.
    AfterHeader,
}

impl Run<'_> {
    /// `depth` is that before the directive.
    pub(super) fn stop_after_directive(&self, depth: usize) -> Option<Stop> {
        let has_entered = self.state.stack.len() > depth && self.out.tokens.is_empty();
        // A second time, its guard mostly leaves nothing to share.
        let is_first_time = self.state.files[self.state.stack.last()?.id].entries == 1;
        let is_wanted = self.state.opening.as_ref()?.stops_at_headers;
        (has_entered && is_first_time && is_wanted).then_some(Stop::InHeader)
    }

    pub(super) fn stop_after_file(&self, boundary: &Boundary) -> Option<Stop> {
        let has_left = self.state.opening.as_ref()?.stops_at_depth == Some(self.state.stack.len());
        let may_cut = self
            .state
            .stack
            .last()?
            .unread()
            .first()
            .is_none_or(may_start_a_chunk);
        (has_left && may_cut && boundary.is_between_declarations()).then_some(Stop::AfterHeader)
    }
}

/// One shader's state just inside a header, and just after it.
pub struct ReadHeader {
    before: Preprocessor,
    after: Preprocessor,
    /// For each name that was asked about.
    mentions: Mutex<FxHashMap<Name, Mention>>,
}

/// Where the shared text has a name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mention {
    Nowhere,
    InDirectives,
    InCode,
}

impl Preprocessor {
    /// How many files are being read.
    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    fn touched(&self) -> &[Name] {
        self.opening
            .as_ref()
            .map_or(&[], |opening| &opening.touched)
    }

    /// A header that ends inside a declaration is read on into its includer, and a later one may end at the same depth.
    pub fn has_stayed_in_header(&self, entered: &Preprocessor) -> bool {
        let places = self.stack.iter().map(|frame| frame.next);
        places.eq(entered.stack[..entered.depth() - 1]
            .iter()
            .map(|frame| frame.next))
    }

    /// Whether the file is still being read.
    pub fn is_open(&self, file: FileId) -> bool {
        self.stack.iter().any(|frame| frame.id == file)
    }

    /// The headers that have been read to their ends.
    fn finished(&self) -> impl Iterator<Item = &ReadFile> {
        let all = self.files.iter();
        all.filter(|read| read.id.is_header() && !self.is_open(read.id))
    }

    fn searched_folders(&self) -> Vec<Option<&Path>> {
        let mut folders: Vec<Option<&Path>> = self
            .stack
            .iter()
            .map(|frame| frame.file.path.parent())
            .collect();
        folders.dedup();
        folders
    }

    /// Ends a header that was entered in the state `before`.
    pub fn finish_header(&mut self, before: Preprocessor) -> Option<ReadHeader> {
        if !self.pushed_macros.is_empty() {
            return None;
        }
        self.opening
            .as_mut()?
            .touched
            .truncate(before.touched().len());
        Some(ReadHeader {
            before,
            after: self.clone(),
            mentions: Mutex::default(),
        })
    }

    /// Goes on after the header that it has just entered, for which `read` must hold.
    pub fn skip_header(&mut self, read: &ReadHeader) {
        let ReadHeader { before, after, .. } = read;
        let own_macros = std::mem::replace(&mut self.macros, after.macros.clone());
        for &name in [self.touched(), before.touched()].concat().iter() {
            if before.macros.get(&name).map(Arc::as_ptr) == after.macros.get(&name).map(Arc::as_ptr)
            {
                self.macros.set(name, own_macros.get(&name).cloned());
            }
        }
        for read in after.finished() {
            match self.files.get(read.id) {
                Some(&ReadFile { included_at, .. }) => {
                    self.files[read.id] = ReadFile {
                        included_at,
                        ..read.clone()
                    }
                }
                None => self.files.add(read.clone()),
            }
        }
        self.stack.pop();
        let target = self.dialect.target.clone();
        self.dialect = after.dialect.clone();
        self.dialect.target = target;
        self.ambient = after.ambient;
        self.counter = after.counter;
        self.includes += after.includes - before.includes;
        self.missing_includes += after.missing_includes - before.missing_includes;
        self.work += after.work - before.work;
        if let (Some(own), Some(theirs)) = (&mut self.opening, &after.opening) {
            own.pasted = theirs.pasted.clone();
        }
    }

    /// With its name and parameters.
    fn text_of_macro(&self, definition: &Macro) -> &str {
        let end = definition
            .body
            .last()
            .map_or(definition.span, |last| last.span)
            .end;
        &self.files[definition.span.file].file.text[definition.span.start as usize..end as usize]
    }
}

impl ReadHeader {
    /// Whether the header that `state` has just entered would give the same tokens there. Both must have shared the same so far.
    pub fn holds_for(&self, state: &Preprocessor) -> bool {
        let before = &self.before;
        let entered = |state: &Preprocessor| state.stack.last().map(|frame| frame.id);
        if entered(state) != entered(before) {
            return false;
        }
        let is_in_same_mode = state.ambient == before.ambient
            && state.counter == before.counter
            && state.pushed_macros.is_empty()
            && state.dialect.reads_like(&before.dialect);
        let has_same_stage =
            state.dialect.target.assumed_stage() == before.dialect.target.assumed_stage();
        let mut touched = state.touched().iter().chain(before.touched());
        is_in_same_mode
            && !self.reads_focus_of(state)
            && (has_same_stage || self.mention_of(Name::new(STAGE_MACRO)) == Mention::Nowhere)
            && touched.all(|&name| self.reads_alike(name, state))
            && self.has_same_files(state)
    }

    fn reads_focus_of(&self, state: &Preprocessor) -> bool {
        let focus = state
            .focus_path
            .as_ref()
            .and_then(|path| self.after.id_of(path));
        focus.is_some_and(|focus| !self.after.is_open(focus))
    }

    /// The includers may be other files, if they lie in the same folders and the header does not include them.
    fn has_same_files(&self, state: &Preprocessor) -> bool {
        let ReadHeader { before, after, .. } = self;
        let file_in =
            |state: &Preprocessor, id: FileId| Some(Arc::as_ptr(&state.files.get(id)?.file));
        let is_same_header = |read: &ReadFile| file_in(state, read.id) == file_in(before, read.id);
        let is_left_alone = |includer: &Frame| {
            after
                .id_of(&includer.file.path)
                .is_none_or(|id| after.is_open(id))
        };
        state.finished().count() == before.finished().count()
            && after.finished().all(is_same_header)
            && state.stack[..state.depth() - 1].iter().all(is_left_alone)
            && state.searched_folders() == before.searched_folders()
    }

    fn reads_alike(&self, name: Name, state: &Preprocessor) -> bool {
        let is_pinned = |state: &Preprocessor| state.dialect.target.prologue.pinned.contains(&name);
        let (own, theirs) = (self.before.macros.get(&name), state.macros.get(&name));
        let (is_same, is_at_same_place) = match (own, theirs) {
            (Some(one), Some(other)) if one.body.is_empty() => (
                other.body.is_empty() && one.parameters == other.parameters,
                true,
            ),
            (Some(one), Some(other)) => (
                self.before.text_of_macro(one) == state.text_of_macro(other),
                one.span == other.span,
            ),
            (one, other) => (one.is_none() && other.is_none(), true),
        };
        if !is_same || is_pinned(state) != is_pinned(&self.before) {
            return self.mention_of(name) == Mention::Nowhere;
        }
        // The tokens of a macro's body point at its definition.
        is_at_same_place || self.mention_of(name) != Mention::InCode
    }

    /// In a shared file, by pasting, or in a macro that is not shared.
    fn mention_of(&self, name: Name) -> Mention {
        let mut known = lock(&self.mentions);
        *known
            .entry(name)
            .or_insert_with(|| self.find_mention_of(name))
    }

    fn find_mention_of(&self, name: Name) -> Mention {
        let ReadHeader { before, after, .. } = self;
        let is_pasted = after
            .opening
            .as_ref()
            .is_some_and(|opening| opening.pasted.get(&name).is_some());
        let mut own_macros = before
            .touched()
            .iter()
            .filter_map(|own| before.macros.get(own));
        let is_in_code = is_pasted
            || own_macros.any(|own| own.body.iter().any(|token| token.name == name))
            || after
                .finished()
                .any(|read| read.file.has_word_in_code(name));
        if is_in_code {
            return Mention::InCode;
        }
        match after.finished().any(|read| read.file.has_word(name)) {
            true => Mention::InDirectives,
            false => Mention::Nowhere,
        }
    }
}
