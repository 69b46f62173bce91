//! What each of the workspace's headers declares by itself. It is read when first asked for.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::disk::Stamp;
use super::evidence::Evidence;
use super::file_names::language_of_suffix;
use super::{Project, lock};
use crate::dialect::Language;
use crate::preprocess::{Kind, LexedFile};
use crate::sema::{ScopeId, Symbol};
use crate::source::{FileId, Name, SourceFile};
use crate::unit::Unit;

/// A header with more is a table, whose analysis would take more memory than a whole shader's.
const MOST_NUMBERS: usize = 4_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Export {
    Variable,
    Function,
    Type,
    Namespace,
    Macro,
}

/// A file that is no header has none.
#[derive(Default)]
pub struct Exports {
    /// `None` if it may serve both.
    pub language: Option<Language>,
    pub names: Vec<(Name, Export)>,
}

#[derive(Default)]
pub(super) struct ExportCache(Mutex<FxHashMap<PathBuf, (Stamp, Arc<Exports>)>>);

impl Project {
    /// `None` if this version of the file has not been read.
    pub fn known_exports(&self, path: &Path, stamp: Stamp) -> Option<Arc<Exports>> {
        let cache = lock(&self.exports.0);
        let (read_at, exports) = cache.get(path)?;
        (*read_at == stamp).then(|| exports.clone())
    }

    pub fn read_exports(&self, path: &Path, stamp: Stamp) -> Arc<Exports> {
        let source = SourceFile::new(path, self.files.peek(path).unwrap_or_default());
        let exports = Arc::new(self.exports_of(&Arc::new(LexedFile::new(source))));
        lock(&self.exports.0).insert(path.into(), (stamp, exports.clone()));
        exports
    }

    fn exports_of(&self, file: &Arc<LexedFile>) -> Exports {
        let evidence = Evidence::of(file);
        let numbers = file
            .tokens
            .iter()
            .filter(|token| token.kind == Kind::Number);
        if !evidence.is_header(file) || numbers.count() > MOST_NUMBERS {
            return Exports::default();
        }
        let units = self.outline(file);
        let Some(unit) = units.first() else {
            return Exports::default();
        };
        let shows_one = (evidence.hlsl_words == 0) != (evidence.glsl_words == 0);
        let is_of_one_language = shows_one || language_of_suffix(&file.path).is_some();
        let mut names: Vec<(Name, Export)> = declared(unit).chain(defined(unit)).collect();
        names.sort_by_key(|(name, _)| name.as_str());
        Exports {
            language: is_of_one_language.then(|| unit.language()),
            names,
        }
    }
}

fn declared(unit: &Unit) -> impl Iterator<Item = (Name, Export)> {
    let model = unit.model();
    let own = model
        .members_of([ScopeId::GLOBAL])
        .filter(|&(_, symbol)| model.span_of(symbol).file == FileId::ROOT);
    own.map(|(name, symbol)| match symbol {
        Symbol::Variable(_) => (name, Export::Variable),
        Symbol::Function(_) => (name, Export::Function),
        Symbol::Type(..) | Symbol::Template(_) => (name, Export::Type),
        Symbol::Namespace(_) => (name, Export::Namespace),
    })
}

/// A macro without a body is a guard or a switch.
fn defined(unit: &Unit) -> impl Iterator<Item = (Name, Export)> {
    let macros = unit.preprocessor().macros.iter();
    let own =
        macros.filter(|(_, defined)| defined.span.file == FileId::ROOT && !defined.body.is_empty());
    own.map(|(&name, _)| (name, Export::Macro))
}
