//! What each entry point shows to the other stages, and how two of them fit together.
//!
//! A face is small and owns its data, so that a shader's unit need not be kept for it.

mod link;
mod payloads;
mod registers;
mod slots;
mod uniforms;

use std::path::Path;
use std::sync::Arc;

pub use link::{Fault, Joint, Link, Linking};
pub use payloads::Payload;
pub use registers::Register;
pub use slots::{Slot, slots_of};
pub use uniforms::{Uniform, UniformMember};

use super::entry::pragma_entries;
use super::{EntryPoint, Reach, entry_points, techniques};
use crate::dialect::{Dialect, Stage};
use crate::preprocess::{FileSet, LexedFile, RawToken};
use crate::sema::{Model, Type};
use crate::source::{FileId, Name, Premise, Span};
use crate::unit::Unit;

/// A larger struct is not compared.
const MOST_LEAVES: usize = 256;

/// One entry point, as the stages beside it see it.
#[derive(Debug)]
pub struct Face {
    pub stage: Stage,
    pub entry: Name,
    pub span: Span,
    pub dialect: Dialect,
    pub files: FileSet,
    pub inputs: Vec<Slot>,
    pub outputs: Vec<Slot>,
    /// Those that it uses.
    pub uniforms: Vec<Uniform>,
    /// What it sends along its rays, and what it takes from one.
    pub sent: Vec<Payload>,
    pub received: Option<Payload>,
    /// No text that we cannot see or read may add to it.
    pub is_sure: bool,
    /// The branches that are not compiled, in which other macros may give it another form. They are sorted.
    skipped: Arc<[Span]>,
}

/// The faces of one file's programs.
#[derive(Debug, Default)]
pub struct Faces {
    pub all: Vec<Arc<Face>>,
    /// Those that the file itself says run together.
    pub passes: Vec<Vec<Arc<Face>>>,
}

/// A type in terms that hold in any unit.
#[derive(Clone, Debug)]
pub struct Form {
    pub spelled: String,
    /// What it is made of, without the structs. `None` if that is not known.
    leaves: Option<Vec<Type>>,
}

impl Form {
    fn of(unit: &Unit, ty: Type) -> Form {
        let mut leaves = Vec::new();
        let is_known = add_leaves(unit.model(), ty, &mut leaves);
        Form {
            spelled: ty.spell(unit.language()),
            leaves: is_known.then_some(leaves),
        }
    }

    /// Whether one has all that the other has, and perhaps more after it.
    pub fn starts_like(&self, other: &Form) -> bool {
        let both = self.leaves.as_ref().zip(other.leaves.as_ref());
        both.is_some_and(|(own, theirs)| own.starts_with(theirs) || theirs.starts_with(own))
    }

    /// "`vec2` here, and `vec3` in the vertex shader"
    pub fn against(&self, other: &Form, place: &str) -> String {
        if self.spelled == other.spelled {
            return format!("a `{}` with other members than in {place}", self.spelled);
        }
        format!(
            "`{}` here, and `{}` in {place}",
            self.spelled, other.spelled
        )
    }

    pub fn differs_from(&self, other: &Form) -> bool {
        matches!((&self.leaves, &other.leaves), (Some(own), Some(theirs)) if own != theirs)
    }
}

fn add_leaves(model: &Model, ty: Type, leaves: &mut Vec<Type>) -> bool {
    let Some(count) = ty.element_count().known() else {
        return false;
    };
    let Some(record) = ty.innermost().as_struct() else {
        leaves.push(ty);
        return !ty.innermost().is_opaque_to_us();
    };
    let fields = model.all_fields(record);
    let add_element = |_| {
        fields
            .iter()
            .all(|&field| leaves.len() < MOST_LEAVES && add_leaves(model, model[field].ty, leaves))
    };
    !model.is_reference(ty.innermost()) && !fields.is_empty() && (0..count).all(add_element)
}

impl Faces {
    pub fn of<'a>(units: impl Iterator<Item = &'a Unit>) -> Faces {
        let mut faces = Faces::default();
        for unit in units.filter(|unit| unit.focus() == FileId::ROOT) {
            faces.add(unit);
        }
        faces
    }

    /// For the strings of one file. Only if vertex and fragment shaders take turns is it known which run together.
    pub fn in_pairs(self) -> Faces {
        let is_pair = |pair: &[Arc<Face>]| {
            pair.iter()
                .map(|face| face.stage)
                .eq([Stage::Vertex, Stage::Fragment])
        };
        if !self.all.chunks(2).all(is_pair) {
            return Faces::default();
        }
        Faces {
            passes: self.all.chunks(2).map(Vec::from).collect(),
            ..self
        }
    }

    fn add(&mut self, unit: &Unit) {
        let mut passes = techniques::passes(unit);
        let own = entry_points(unit);
        if !pragma_entries(unit).is_empty() {
            passes.push(own.clone());
        }

        let mut made: Vec<(EntryPoint, Arc<Face>)> = Vec::new();
        let is_same = |one: &EntryPoint, other: &EntryPoint| one.function == other.function;
        for entry in passes.iter().flatten().chain(&own) {
            if let Some(stage) = entry.stage.filter(|stage| stage.is_linked())
                && !made.iter().any(|(known, _)| is_same(known, entry))
            {
                let sibling = made.first().map(|(_, face)| &**face);
                made.push((*entry, Arc::new(Face::of(unit, *entry, stage, sibling))));
            }
        }

        for pass in passes {
            let own = made
                .iter()
                .filter(|(entry, _)| pass.iter().any(|other| is_same(entry, other)));
            self.passes
                .push(own.map(|(_, face)| face.clone()).collect());
        }
        self.all.extend(made.into_iter().map(|(_, face)| face));
    }
}

impl Face {
    /// `sibling` is another of the same unit.
    fn of(unit: &Unit, entry: EntryPoint, stage: Stage, sibling: Option<&Face>) -> Face {
        let function = &unit.model()[entry.function];
        let reach = Reach::of(unit, entry);
        let slots = slots_of(unit, &reach, stage);
        Face {
            stage,
            entry: function.name,
            span: function.definition.unwrap_or(function.span),
            dialect: unit.dialect().clone(),
            files: sibling.map_or_else(|| unit.file_set(), |face| face.files.clone()),
            inputs: slots.inputs,
            outputs: slots.outputs,
            uniforms: uniforms::of(unit, &reach, stage),
            sent: payloads::sent(unit, &reach, stage),
            received: payloads::received(unit, entry, stage),
            is_sure: slots.is_whole
                && !unit.dialect().passes_inputs_through()
                && !unit.doubts().hide(Premise::WholeShader),
            skipped: sibling.map_or_else(|| skipped_in_order(unit), |face| face.skipped.clone()),
        }
    }

    pub fn path(&self) -> &Path {
        &self.files[FileId::ROOT].path
    }

    pub fn file(&self, span: Span) -> &Arc<LexedFile> {
        &self.files[span.file]
    }

    /// Whether both were read under the same macros.
    pub fn shares_unit_with(&self, other: &Face) -> bool {
        self.files.is_clone_of(&other.files)
    }

    /// Whether the two spans are of one text, each in its own face's files.
    pub fn shares_text(&self, span: Span, other: &Face, theirs: Span) -> bool {
        span.start == theirs.start && self.file(span).path == other.file(theirs).path
    }

    /// Whether other macros might compile this skipped branch, for the same pair.
    /// The other stage's own part of the file, where it declares `theirs`, is no other form of this one.
    fn is_other_form(&self, branch: Span, other: &Face, theirs: Span) -> bool {
        let is_theirs = branch.range().contains(&(other.span.start as usize))
            && branch.range().contains(&(theirs.start as usize))
            && self.file(branch).path == other.file(theirs).path;
        !is_theirs && !self.shares_unit_with(other)
    }

    /// Whether other macros than ours might give it a declaration with one of these words.
    pub fn may_also_declare(&self, words: &[Name], other: &Face, theirs: Span) -> bool {
        let is_wanted = |token: &RawToken| words.contains(&token.name);
        self.skipped
            .chunk_by(|one, next| one.file == next.file)
            .any(|branches| {
                let file = self.file(branches[0]);
                let has_word = |&branch: &Span| {
                    self.is_other_form(branch, other, theirs)
                        && file.tokens_in(branch.range()).iter().any(is_wanted)
                };
                words.iter().any(|&word| file.has_word(word)) && branches.iter().any(has_word)
            })
    }

    /// Whether other macros than ours might add to this text.
    pub fn may_vary_within(&self, text: Span, other: &Face) -> bool {
        let first = self
            .skipped
            .partition_point(|branch| (branch.file, branch.start) < (text.file, text.start));
        let mut within = self.skipped[first..]
            .iter()
            .take_while(|&&branch| text.contains(branch));
        within.any(|&branch| self.is_other_form(branch, other, other.span))
    }
}

fn skipped_in_order(unit: &Unit) -> Arc<[Span]> {
    let mut branches: Vec<Span> = unit.skipped_branches().collect();
    branches.sort_unstable();
    branches.into()
}
