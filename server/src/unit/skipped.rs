//! The text that is not compiled, in all of a unit's files.

use rustc_hash::FxHashSet;

use super::Unit;
use crate::dialect::Language;
use crate::preprocess::{Kind, RawToken};
use crate::source::{FileId, Span};
use crate::tables::directives::DirectiveKind;
use crate::tables::numeric;
use crate::tables::words::{self, WordKind};

impl Unit {
    /// A guarded header is skipped whole when it is included again, which does not count.
    pub fn skipped_branches(&self) -> impl Iterator<Item = Span> {
        let mut seen: FxHashSet<Span> = FxHashSet::default();
        let all = self.notes().flat_map(|notes| &notes.inactive).copied();
        all.filter(move |&branch| !self.is_guarded(branch) && seen.insert(branch))
    }

    /// It starts with a definition that is in force, so it was compiled once.
    fn is_guarded(&self, branch: Span) -> bool {
        let file: FileId = branch.file;
        let [_, directive, name, ..] = self.file(file).tokens_in(branch.range()) else {
            return false;
        };
        let defined = self.preprocessor().macros.get(&name.name);
        directive.name == "define" && defined.is_some_and(|defined| defined.span == name.span(file))
    }
}

/// A name after a type or after `#define`. Only C++ declares the builtin types.
pub fn seems_to_declare(language: Language, before: &RawToken, name: &RawToken) -> bool {
    if name.kind != Kind::Word || name.starts_line() {
        return false;
    }
    if DirectiveKind::named(&before.name) == Some(DirectiveKind::Define) {
        return true;
    }
    let follows_type = before.kind == Kind::Greater
        || before.kind == Kind::Word && before.name != "return" && before.name != "else";
    let is_builtin = numeric::named(language, name.name).is_some()
        || words::find(
            language,
            name.name,
            &[WordKind::Keyword, WordKind::Qualifier],
        )
        .is_some();
    follows_type && !is_builtin
}
