//! Types a chunk once for all the shaders in which it has the same tokens and its names mean the same.

use std::mem::take;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::Unit;
use super::chunk::Typed;
use super::form::{Form, files_of};
use crate::preprocess::{Token, TokenChunk};
use crate::sema::{self, Contribution, Reuse};
use crate::source::{FileId, Span, lock};

/// Of the chunks that start at one place.
const MOST_FORMS: usize = 64;

/// Those that start at one place. The newest comes last.
type Forms = Arc<Mutex<Vec<Form>>>;

#[derive(Default)]
struct Store {
    by_start: FxHashMap<(FileId, u32), Forms>,
    /// Added since the last sweep.
    tokens: usize,
}

pub(super) struct TypedChunks {
    store: Mutex<Store>,
    tokens_between_sweeps: usize,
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

    /// Adds the tokens that the unit has just read to its model.
    pub fn add_to(
        &self,
        unit: &mut Unit,
        read: &mut TokenChunk,
        named_file: Option<FileId>,
    ) -> Arc<Typed> {
        let Some(first) = read.tokens.first() else {
            return Arc::new(unit.reader.parse(read));
        };
        // The shader's own text comes again only in its other configurations.
        if first.span.file == FileId::ROOT && !unit.preprocessor().drops_other_bodies() {
            let typed = unit.reader.parse(read);
            return check(unit, typed, named_file, Reuse::Never);
        }
        let forms = self.forms_at(first.span);
        // It is held during a check, or two threads would make twins, and all that rests on them would be made twice.
        let mut forms = lock(&forms);
        // An outline may as well have the bodies that cost nothing.
        if let Some(typed) = take_over(&mut forms, unit, read, named_file) {
            return typed;
        }
        if unit.preprocessor().drop_other_bodies_from(read)
            && let Some(typed) = take_over(&mut forms, unit, read, named_file)
        {
            return typed;
        }
        let form = new_form(&forms, unit, read, named_file);
        let typed = form.typed.clone();
        if typed
            .contribution
            .as_deref()
            .is_some_and(Contribution::may_hold_elsewhere)
        {
            if forms.len() == MOST_FORMS {
                forms.remove(0);
            }
            forms.push(form);
            drop(forms);
            self.sweep_if_due(typed.tree.tokens.len());
        }
        typed
    }

    fn forms_at(&self, start: Span) -> Forms {
        let mut store = lock(&self.store);
        let forms = store.by_start.entry((start.file, start.start));
        forms.or_default().clone()
    }

    /// Drops the forms that nothing has used since the last time.
    fn sweep_if_due(&self, new_tokens: usize) {
        let mut store = lock(&self.store);
        store.tokens += new_tokens;
        if store.tokens < self.tokens_between_sweeps {
            return;
        }
        store.tokens = 0;
        let is_in_use = |forms: &Forms| Arc::strong_count(forms) > 1 || !lock(forms).is_empty();
        store.by_start.retain(|_, forms| is_in_use(forms));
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

fn take_over(
    forms: &mut [Form],
    unit: &mut Unit,
    read: &TokenChunk,
    named_file: Option<FileId>,
) -> Option<Arc<Typed>> {
    let holds =
        |form: &&mut Form| form.means_the_same_in(unit, named_file) && form.has_text_of(unit, read);
    Some(forms.iter_mut().rfind(holds)?.add_to(unit))
}

fn new_form(
    others: &[Form],
    unit: &mut Unit,
    read: &mut TokenChunk,
    named_file: Option<FileId>,
) -> Form {
    let state = unit.preprocessor();
    // An arm that is lit only for its mistakes is lit only once.
    let is_for_mistakes = state.drops_other_bodies() && named_file.is_none();
    let is_lit = |token: &Token| state.is_in_kept_parts(token);
    let reuse = match is_for_mistakes && read.tokens.iter().any(is_lit) {
        true => Reuse::Never,
        false => Reuse::IfItHolds,
    };
    let files = files_of(&read.tokens, state);
    let typed = parse(others, unit, read);
    Form {
        typed: check(unit, typed, named_file, reuse),
        named_file,
        files,
        was_used: false,
    }
}

/// Another form may have the same tree, though its names mean something else.
fn parse(others: &[Form], unit: &mut Unit, read: &mut TokenChunk) -> Typed {
    let is_alike = |form: &&Form| {
        form.has_text_of(unit, read)
            && form.typed.syntax_failures.is_empty()
            && unit.reader.known.would_give(&form.typed.tree)
    };
    let Some(form) = others.iter().rfind(is_alike) else {
        return unit.reader.parse(read);
    };
    unit.reader.known.learn_from(&form.typed.tree);
    Typed::unchecked(form.typed.tree.clone(), Vec::new(), unit.dialect().clone())
}

fn check(
    unit: &mut Unit,
    mut typed: Typed,
    named_file: Option<FileId>,
    reuse: Reuse,
) -> Arc<Typed> {
    let (checked, contribution) = unit.checked.model.record(&typed.tree, reuse, |model| {
        sema::check(&typed.tree, model, &typed.dialect, named_file)
    });
    typed.checked = checked;
    typed.contribution = Some(Box::new(contribution));
    Arc::new(typed)
}
