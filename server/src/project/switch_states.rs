//! What a program's macros are worth, and which are open: defined by no shader, no compiler and no user.

use std::cell::{Cell, OnceCell};

use rustc_hash::FxHashMap;

use crate::preprocess::switches::{MacroValue, Setting, Switch, Switches, Way, Ways, given, with};
use crate::preprocess::{
    Arm, LexedFile, Operands, Preprocessor, RawToken, Token, evaluate, predefined,
};
use crate::source::{FileId, Name, Span};
use crate::tables::directives::{COMPILER_MACRO_PREFIX, DirectiveKind, EXTENSION_MACRO_PREFIX};
use crate::unit::Unit;

/// How many macros are followed for the value of one.
const MOST_FOLLOWED: usize = 32;
/// Of a macro that shaders define, and of the ways to set it through others.
const MOST_DEFINITIONS: usize = 4;

pub(super) struct SwitchStates<'a> {
    /// As it is at the program's end.
    state: &'a Preprocessor,
    stated: &'a [Name],
    /// Where some arm of its files defines each, other than as a default.
    own: OnceCell<FxHashMap<Name, Vec<Span>>>,
}

impl<'a> SwitchStates<'a> {
    pub fn new(state: &'a Preprocessor, stated: &'a [Name]) -> SwitchStates<'a> {
        SwitchStates {
            state,
            stated,
            own: OnceCell::new(),
        }
    }

    /// Only an open macro is free, and any default that it has does not count.
    pub fn if_open(&self, name: Name) -> Switch {
        let is_given = self.stated.contains(&name)
            || self
                .defined_at(name)
                .is_some_and(|span| span.file == FileId::GENERATED);
        if is_given || self.is_compilers(name) || self.is_own(name) {
            return Switch {
                value: self.value(name),
                is_free: false,
            };
        }
        Switch {
            value: MacroValue::Undefined,
            is_free: true,
        }
    }

    pub fn is_compilers(&self, name: Name) -> bool {
        name.starts_with(COMPILER_MACRO_PREFIX)
            || name.starts_with(EXTENSION_MACRO_PREFIX)
            || self.is_predefined(name)
    }

    pub fn is_predefined(&self, name: Name) -> bool {
        predefined(name, &self.state.dialect).is_some()
    }

    pub fn is_own(&self, name: Name) -> bool {
        !self.definitions(name).is_empty()
    }

    pub fn value(&self, name: Name) -> MacroValue {
        self.value_within(name, &Cell::new(MOST_FOLLOWED))
    }

    /// One that is defined further down is not yet.
    pub fn value_at(&self, name: Name, file: FileId, offset: u32) -> MacroValue {
        let defined = self
            .defined_at(name)
            .and_then(|span| self.state.seen_from(file, span));
        let is_later = defined.is_some_and(|span| span.start > offset);
        if is_later {
            MacroValue::Undefined
        } else {
            self.value(name)
        }
    }

    fn defined_at(&self, name: Name) -> Option<Span> {
        Some(self.state.macros.get(&name)?.span)
    }

    fn value_within(&self, name: Name, budget: &Cell<usize>) -> MacroValue {
        let Some(definition) = self.state.macros.get(&name) else {
            return predefined(name, &self.state.dialect)
                .map_or(MacroValue::Undefined, MacroValue::Number);
        };
        if budget.replace(budget.get().saturating_sub(1)) == 0 || definition.parameters.is_some() {
            return MacroValue::Other;
        }
        let is_known = Cell::new(true);
        let word = |inner: Name| match self.value_within(inner, budget) {
            MacroValue::Number(number) => number,
            _ => {
                is_known.set(false);
                0
            }
        };
        let text = |token: &Token| self.file(token.span.file).text[token.span.range()].into();
        match evaluate(
            &definition.body,
            Operands {
                text: &text,
                word: &word,
            },
        ) {
            Ok(number) if is_known.get() => MacroValue::Number(number),
            _ => MacroValue::Other,
        }
    }

    pub fn may_be_supplied(&self, name: Name) -> bool {
        !self.stated.contains(&name) && self.state.macros.get(&name).is_none()
    }

    /// The ways that set no macro which a shader defines, but those that decide its definitions.
    pub fn indirect(&self, way: &Way, switch: &dyn Fn(Name) -> Switch) -> Ways {
        let mut ways: Ways = vec![
            way.iter()
                .copied()
                .filter(|setting| !self.is_own(setting.name))
                .collect(),
        ];
        for &setting in way.iter().filter(|setting| self.is_own(setting.name)) {
            let through = self.ways_to_get(setting, switch);
            let pairs = ways
                .iter()
                .flat_map(|one| through.iter().map(move |other| joined(one, other)));
            ways = pairs.flatten().take(MOST_DEFINITIONS).collect();
        }
        ways
    }

    fn ways_to_get(&self, wanted: Setting, switch: &dyn Fn(Name) -> Switch) -> Ways {
        let mut ways = Ways::new();
        for &definition in self.definitions(wanted.name).iter().take(MOST_DEFINITIONS) {
            let file = self.file(definition.file);
            let Some(arm) = file.arms().at(file, definition.start) else {
                continue;
            };
            let switches = Switches {
                file,
                state: &|name, _| switch(name),
            };
            if self.defined_at(wanted.name) == Some(definition) {
                ways.extend(switches.ways_to_avoid(arm).into_iter().take(1));
            } else if wanted.value != MacroValue::Undefined {
                let is_guard = |around: &Arm| {
                    around
                        .switches(file)
                        .any(|name| self.guards(name, around, definition.file))
                };
                ways.extend(switches.ways_to_reach(arm, &is_guard).into_iter().take(1));
            }
        }
        ways.retain(|way| !way.is_empty());
        ways
    }

    /// An arm that has defined the macro that it tests was active.
    fn guards(&self, name: Name, arm: &Arm, file: FileId) -> bool {
        self.defined_at(name)
            .is_some_and(|span| span.file == file && arm.holds(self.file(file), span.start))
    }

    fn file(&self, id: FileId) -> &'a LexedFile {
        &self.state.files[id].file
    }

    fn definitions(&self, name: Name) -> &[Span] {
        self.own
            .get_or_init(|| self.find_own())
            .get(&name)
            .map_or(&[], Vec::as_slice)
    }

    fn find_own(&self) -> FxHashMap<Name, Vec<Span>> {
        let mut own: FxHashMap<Name, Vec<Span>> = FxHashMap::default();
        for read in self.state.files.iter() {
            let mut before: &[RawToken] = &[];
            for line in read
                .file
                .directives()
                .filter(|_| read.id != FileId::GENERATED)
            {
                if let [word, name, body @ ..] = line
                    && DirectiveKind::named(&word.name) == Some(DirectiveKind::Define)
                {
                    let is_default = !body.is_empty()
                        && before.iter().skip(1).any(|tested| tested.name == name.name)
                        && is_test(before);
                    if !is_default {
                        own.entry(name.name).or_default().push(name.span(read.id));
                    }
                }
                before = line;
            }
        }
        own
    }

    /// And not only in conditionals.
    pub fn is_used_in_code(&self, name: Name) -> bool {
        let mut files = self.state.files.iter().map(|read| &read.file);
        files.any(|file| file.has_word_in_code(name))
    }
}

/// At the unit's end, if that is a number.
pub fn value_of_macro(unit: &Unit, name: Name) -> Option<i64> {
    match SwitchStates::new(unit.preprocessor(), &[]).value(name) {
        MacroValue::Number(number) => Some(number),
        _ => None,
    }
}

/// `None` if they disagree.
fn joined(one: &Way, other: &Way) -> Option<Way> {
    let mut both = one.clone();
    for &Setting { name, value } in other {
        if given(one, name).is_some_and(|earlier| earlier != value) {
            return None;
        }
        both = with(&both, name, value);
    }
    Some(both)
}

fn is_test(line: &[RawToken]) -> bool {
    line.first()
        .and_then(|word| DirectiveKind::named(&word.name))
        .is_some_and(DirectiveKind::starts_branch)
}
