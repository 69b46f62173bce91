//! Types a chunk once for all the shaders in which it has the same tokens and its names mean the same.

use std::mem::take;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::Unit;
use super::chunk::Typed;
use crate::preprocess::{FileSet, LexedFile, Preprocessor, Token, TokenChunk};
use crate::sema::{self, Contribution, Reuse};
use crate::source::{FileId, Span};

/// Of the chunks that start at one place.
const MOST_FORMS: usize = 32;

struct Form {
    typed: Arc<Typed>,
    contribution: Contribution,
    focus: Option<FileId>,
    /// Those that its tokens are from.
    files: FileSet,
    /// Since the last sweep.
    was_used: bool,
}

/// The newest comes last.
type Forms = Arc<Mutex<Vec<Form>>>;

#[derive(Default)]
struct Store {
    by_start: FxHashMap<Span, Forms>,
    /// Added since the last sweep.
    tokens: usize,
}

pub(super) struct TypedChunks {
    store: Mutex<Store>,
    tokens_between_sweeps: usize,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl TypedChunks {
    pub fn new(tokens_between_sweeps: usize) -> TypedChunks {
        TypedChunks {
            store: Mutex::default(),
            tokens_between_sweeps,
        }
    }

    pub fn clear(&self) {
        *lock(&self.store) = Store::default();
    }

    /// Adds the tokens that the unit has just read to its model. The names in the `focus` file are noted.
    pub fn add_to(
        &self,
        unit: &mut Unit,
        read: &mut TokenChunk,
        focus: Option<FileId>,
    ) -> Arc<Typed> {
        let Some(first) = read.tokens.first() else {
            return Arc::new(unit.reader.parse(read));
        };
        // The shader's own text comes again only in its other configurations.
        if first.span.file == FileId::ROOT && !unit.preprocessor().drops_other_bodies() {
            let typed = unit.reader.parse(read);
            return check(unit, typed, focus, Reuse::Never).0;
        }
        let forms = lock(&self.store)
            .by_start
            .entry(first.span)
            .or_default()
            .clone();
        // It is held during a check, or two threads would make twins, and all that rests on them would be made twice.
        let mut forms = lock(&forms);
        // An outline may as well have the bodies that cost nothing.
        if let Some(typed) = take_over(&mut forms, unit, read, focus) {
            return typed;
        }
        if unit.preprocessor().drop_other_bodies_from(read)
            && let Some(typed) = take_over(&mut forms, unit, read, focus)
        {
            return typed;
        }
        let state = unit.preprocessor();
        // It has an arm that is lit just this once.
        let is_lit = focus.is_none()
            && state.drops_other_bodies()
            && read
                .tokens
                .iter()
                .any(|token| state.is_in_kept_parts(token));
        let reuse = if is_lit {
            Reuse::Never
        } else {
            Reuse::IfItHolds
        };
        let files = files_of(state, &read.tokens);
        let typed = parse(&forms, unit, read);
        let (typed, contribution) = check(unit, typed, focus, reuse);
        if !contribution.may_hold_elsewhere() {
            return typed;
        }
        if forms.len() == MOST_FORMS {
            forms.remove(0);
        }
        forms.push(Form {
            typed: typed.clone(),
            contribution,
            focus,
            files,
            was_used: false,
        });
        drop(forms);
        self.count(typed.tree.tokens.len());
        typed
    }

    fn count(&self, tokens: usize) {
        let mut store = lock(&self.store);
        store.tokens += tokens;
        if store.tokens < self.tokens_between_sweeps {
            return;
        }
        store.tokens = 0;
        store
            .by_start
            .retain(|_, forms| Arc::strong_count(forms) > 1 || !lock(forms).is_empty());
        let places: Vec<Forms> = store.by_start.values().cloned().collect();
        // Freeing takes time, which the other threads need not wait for.
        drop(store);
        for forms in places {
            // To drop one that a kept header holds would free nothing, and part it from what rests on it.
            lock(&forms)
                .retain_mut(|form| take(&mut form.was_used) || Arc::strong_count(&form.typed) > 1);
        }
    }
}

impl Form {
    fn has_text_of(&self, unit: &Unit, read: &TokenChunk) -> bool {
        let state = unit.preprocessor();
        let is_same_file = |(id, own): (FileId, Arc<LexedFile>)| {
            state.files.get(id).is_some_and(|theirs| {
                Arc::ptr_eq(&own, &theirs.file)
                    || id == FileId::GENERATED && own.text == theirs.file.text
            })
        };
        self.typed.tree.is_made_of(read)
            && self.typed.dialect.reads_like(&state.dialect)
            && self.files.iter().all(is_same_file)
    }
}

fn take_over(
    forms: &mut [Form],
    unit: &mut Unit,
    read: &TokenChunk,
    focus: Option<FileId>,
) -> Option<Arc<Typed>> {
    let form = forms.iter_mut().rfind(|form| {
        form.focus == focus
            && unit.model().would_get(&form.contribution)
            && form.has_text_of(unit, read)
    })?;
    form.was_used = true;
    unit.reader.known.learn_from(&form.typed.tree);
    unit.checked.model.take_over(&form.contribution);
    Some(form.typed.clone())
}

/// Another form may have the same tree, though its names mean something else.
fn parse(forms: &[Form], unit: &mut Unit, read: &mut TokenChunk) -> Typed {
    let is_alike = |form: &&Form| {
        form.has_text_of(unit, read)
            && form.typed.syntax_failures.is_empty()
            && unit.reader.known.would_give(&form.typed.tree)
    };
    let Some(form) = forms.iter().rfind(is_alike) else {
        return unit.reader.parse(read);
    };
    unit.reader.known.learn_from(&form.typed.tree);
    Typed::unchecked(form.typed.tree.clone(), Vec::new(), unit.dialect().clone())
}

fn check(
    unit: &mut Unit,
    mut typed: Typed,
    focus: Option<FileId>,
    reuse: Reuse,
) -> (Arc<Typed>, Contribution) {
    let (checked, contribution) = unit.checked.model.record(&typed.tree, reuse, |model| {
        sema::check(&typed.tree, model, &typed.dialect, focus)
    });
    typed.checked = checked;
    (Arc::new(typed), contribution)
}

fn files_of(state: &Preprocessor, tokens: &[Token]) -> FileSet {
    let mut ids: Vec<FileId> = Vec::new();
    for id in tokens
        .iter()
        .flat_map(|token| [token.span.file, token.spelled().file])
    {
        if !ids.contains(&id) {
            ids.push(id);
        }
    }
    let with_file = |id: FileId| (id, state.files[id].file.clone());
    ids.into_iter().map(with_file).collect()
}
