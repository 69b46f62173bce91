//! The text that is not compiled, in all of a unit's files.

use rustc_hash::FxHashSet;

use super::Unit;
use crate::dialect::Language;
use crate::preprocess::{Kind, RawToken};
use crate::sema::Undeclared;
use crate::source::{Name, Span};
use crate::tables::directives::DirectiveKind;
use crate::tables::numeric;
use crate::tables::words::{self, WordKind};

impl Unit {
    /// A guarded header is skipped whole when it is included again, which does not count.
    pub fn skipped_branches(&self) -> impl Iterator<Item = Span> {
        let mut seen: FxHashSet<Span> = FxHashSet::default();
        let all = self.notes().flat_map(|notes| &notes.skipped).copied();
        all.filter(move |&branch| seen.insert(branch))
    }

    /// It goes by spelling, and errs toward yes.
    pub fn skips_declaration_of(&self, name: Name) -> bool {
        self.skipped_branches().any(|branch| {
            let file = self.file(branch.file);
            file.has_word(name)
                && may_declare(self.language(), file.tokens_in(branch.range()), name)
        })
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

/// It errs toward yes: a list of declarators or an enum may hold the name, and a macro may declare its argument.
pub fn may_declare(language: Language, tokens: &[RawToken], name: Name) -> bool {
    let mut depth = 0;
    let mut line_start = Name::empty();
    for (position, token) in tokens.iter().enumerate() {
        depth +=
            i32::from(token.kind == Kind::OpenParen) - i32::from(token.kind == Kind::CloseParen);
        if token.starts_line() {
            line_start = token.name;
        }
        if token.name != name || position == 0 {
            continue;
        }
        let before = &tokens[position - 1];
        let next = tokens.get(position + 1).map(|next| next.kind);
        let is_listed = before.kind == Kind::Comma && depth == 0
            || before.kind == Kind::OpenBrace && next == Some(Kind::Comma);
        let is_argument =
            depth == 1 && !line_start.is_empty() && Undeclared::looks_like_macro(line_start);
        if is_listed || is_argument || seems_to_declare(language, before, token) {
            return true;
        }
    }
    false
}
