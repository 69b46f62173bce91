//! What one chunk of a shader gave. It never changes, so snapshots share it.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use crate::dialect::Dialect;
use crate::preprocess::{self, Notes};
use crate::sema::{Contribution, FunctionId, Occurrence, Output, Type, VariableId};
use crate::source::{FileId, Memo, Span};
use crate::syntax::{self, Tree};

#[derive(Debug)]
pub struct Chunk {
    pub notes: Notes,
    pub preprocessor_failures: Vec<(Span, preprocess::Failure)>,
    pub(super) typed: Arc<Typed>,
    /// How many variables the model had at its end.
    pub(super) variables: usize,
    /// The file whose names an editor asks about, once it has been entered.
    pub(super) focus: Option<FileId>,
    pub(super) names: OnceLock<Names>,
}

/// What a chunk's tokens gave. Shaders may share it where their directives differ.
#[derive(Debug)]
pub struct Typed {
    pub syntax_failures: Vec<(Span, syntax::Failure)>,
    pub tree: Arc<Tree>,
    /// As it is at the chunk's end.
    pub dialect: Dialect,
    pub checked: Output,
    /// Only in a unit that shares its work.
    pub(super) contribution: Option<Box<Contribution>>,
    /// For `rules`: those of its items and bodies.
    pub diagnostics: Memo,
    /// For `rules`: those that take `flow`, which only an analysis that is shown needs.
    pub hazards: Memo,
    /// For `reflect`.
    pub root_signatures: Memo,
    /// For `reflect`.
    pub structs_in_buffers: Memo,
    pub(super) used_variables: OnceLock<Vec<VariableId>>,
    pub(super) has_root_text: bool,
    pub(super) callees: OnceLock<FxHashSet<FunctionId>>,
}

impl Typed {
    pub(super) fn unchecked(
        tree: Arc<Tree>,
        syntax_failures: Vec<(Span, syntax::Failure)>,
        dialect: Dialect,
    ) -> Typed {
        Typed {
            has_root_text: tree
                .tokens
                .iter()
                .any(|token| token.span.file == FileId::ROOT),
            syntax_failures,
            tree,
            dialect,
            checked: Output::default(),
            contribution: None,
            diagnostics: Memo::default(),
            hazards: Memo::default(),
            root_signatures: Memo::default(),
            structs_in_buffers: Memo::default(),
            used_variables: OnceLock::new(),
            callees: OnceLock::new(),
        }
    }
}

impl Deref for Chunk {
    type Target = Typed;

    fn deref(&self) -> &Typed {
        &self.typed
    }
}

/// What an editor asks of the file in focus. It is read off the typed bodies when first needed.
#[derive(Debug, Default)]
pub(super) struct Names {
    pub occurrences: Vec<Occurrence>,
    /// Each `.`, with the type before it.
    pub receivers: Vec<(Span, Type)>,
}

impl Chunk {
    pub(super) fn used_variables(&self) -> &[VariableId] {
        self.used_variables.get_or_init(|| {
            let bodies = self.checked.bodies.iter();
            bodies.flat_map(|body| body.variables()).collect()
        })
    }

    pub(super) fn callees(&self) -> &FxHashSet<FunctionId> {
        self.callees.get_or_init(|| {
            let calls = self
                .checked
                .bodies
                .iter()
                .flat_map(|body| body.function_calls());
            calls.map(|(callee, _)| callee).collect()
        })
    }

    pub(super) fn names(&self) -> &Names {
        self.names.get_or_init(|| {
            self.focus
                .map(|focus| self.names_in(focus))
                .unwrap_or_default()
        })
    }

    fn names_in(&self, file: FileId) -> Names {
        let mut names = Names {
            occurrences: self.checked.names.clone(),
            receivers: Vec::new(),
        };
        for body in &self.checked.bodies {
            names.occurrences.extend(body.occurrences(file));
            for (dot, receiver) in body.receivers() {
                let span = body.origin.tree[dot].spelled();
                if span.file == file {
                    names.receivers.push((span, receiver.ty));
                }
            }
        }
        names
    }
}
