//! Which of a program's macros are open: tested or used, and defined by no shader and no user.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use crate::preprocess::switches::{Switch, integer};
use crate::preprocess::{Kind, RawToken, predefined};
use crate::source::{FileId, Name};
use crate::tables::directives::{COMPILER_MACRO_PREFIX, DirectiveKind, EXTENSION_MACRO_PREFIX};
use crate::unit::Unit;

pub(super) struct SwitchStates<'a> {
    unit: &'a Unit,
    stated: &'a [Name],
    /// Those that some branch of its files defines, other than as a default.
    own: OnceCell<FxHashSet<Name>>,
}

impl<'a> SwitchStates<'a> {
    pub fn new(unit: &'a Unit, stated: &'a [Name]) -> SwitchStates<'a> {
        SwitchStates {
            unit,
            stated,
            own: OnceCell::new(),
        }
    }

    pub fn of(&self, name: Name) -> Switch {
        if let Some(value) = predefined(name, self.unit.dialect()) {
            return Switch::Defined(Some(value));
        }
        let defined = self.unit.preprocessor().macros.get(&name);
        let is_reserved =
            name.starts_with(COMPILER_MACRO_PREFIX) || name.starts_with(EXTENSION_MACRO_PREFIX);
        let is_own = self.own.get_or_init(|| self.find_own()).contains(&name);
        let is_given = self.stated.contains(&name)
            || defined.is_some_and(|defined| defined.span.file == FileId::GENERATED);
        match defined {
            _ if !is_reserved && !is_own && !is_given => Switch::Open,
            None => Switch::Undefined,
            Some(defined) => Switch::Defined(match &defined.body[..] {
                [only] if only.kind == Kind::Number => integer(self.unit.text(only.span)),
                _ => None,
            }),
        }
    }

    pub fn may_be_supplied(&self, name: Name) -> bool {
        !self.stated.contains(&name) && self.unit.preprocessor().macros.get(&name).is_none()
    }

    fn find_own(&self) -> FxHashSet<Name> {
        let mut own = FxHashSet::default();
        for file in self.unit.files() {
            let mut before: &[RawToken] = &[];
            for line in file.directives() {
                if let [word, name, body @ ..] = line
                    && DirectiveKind::named(&word.name) == Some(DirectiveKind::Define)
                {
                    let is_default = !body.is_empty()
                        && before.iter().skip(1).any(|tested| tested.name == name.name)
                        && is_test(before);
                    own.extend((!is_default).then_some(name.name));
                }
                before = line;
            }
        }
        own
    }

    /// And not only in conditionals.
    pub fn is_used_in_code(&self, name: Name) -> bool {
        let count = |tokens: &[RawToken]| tokens.iter().filter(|token| token.name == name).count();
        self.unit.files().any(|file| {
            let is_no_use = |line: &&[RawToken]| {
                is_test(line) || DirectiveKind::named(&line[0].name) == Some(DirectiveKind::Error)
            };
            let in_tests: usize = file.directives().filter(is_no_use).map(count).sum();
            count(&file.tokens) > in_tests
        })
    }
}

fn is_test(line: &[RawToken]) -> bool {
    line.first()
        .and_then(|word| DirectiveKind::named(&word.name))
        .is_some_and(DirectiveKind::starts_branch)
}
