//! Which macros to set so that a conditional takes an arm. It proposes, and the preprocessor then decides.

use std::borrow::Cow;

use super::{Arm, Kind, LexedFile, Number, Operands, RawToken, Token, evaluate, parse_number};
use crate::source::{FileId, Name};
use crate::tables::directives::{DEFINED, DirectiveKind};

/// A condition may be met in very many ways, and each costs an analysis.
const MOST_WAYS: usize = 6;
/// In tokens. Nothing is proposed for a longer one.
const LONGEST_CONDITION: usize = 200;
/// Nor for an arm that more directives decide.
const LONGEST_PATH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MacroValue {
    Undefined,
    Number(i64),
    /// It takes arguments, and gives this for any.
    Result(i64),
    /// It is defined, and as what is not known or does not matter.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub name: Name,
    pub value: MacroValue,
}

/// Sorted by name.
pub type Way = Vec<Setting>;
/// The shortest first. With no way, it cannot be done.
pub type Ways = Vec<Way>;

#[derive(Clone, Copy)]
pub struct Switch {
    pub value: MacroValue,
    /// It may be given another value.
    pub is_free: bool,
}

pub struct Switches<'a> {
    pub file: &'a LexedFile,
    /// Of a macro at an offset.
    pub state: &'a dyn Fn(Name, u32) -> Switch,
}

impl Switches<'_> {
    /// To get the arm compiled. `is_active` tells those around it that already are.
    pub fn ways_to_reach(&self, arm: &Arm, is_active: &dyn Fn(&Arm) -> bool) -> Ways {
        let mut ways: Ways = vec![Way::new()];
        let mut is_inside_active = false;
        for (position, (step, wanted)) in self.file.arms().path_to(arm).enumerate() {
            if ways.is_empty() || position == LONGEST_PATH {
                return Ways::new();
            }
            is_inside_active |= wanted && is_active(step);
            if !is_inside_active {
                ways = self.passing(step, wanted, ways);
            }
        }
        ways.retain(|way| self.upsets_nothing(arm, way));
        ways
    }

    /// To get it skipped: by an earlier arm of a conditional around it, or by failing an arm's own test.
    pub fn ways_to_avoid(&self, arm: &Arm) -> Ways {
        let mut ways = Ways::new();
        for around in self.file.arms().outward(arm).take(LONGEST_PATH) {
            let mut steps: Vec<&Arm> = self.file.arms().before(around).take(LONGEST_PATH).collect();
            steps.reverse();
            for earlier in steps {
                ways.extend(self.passing(earlier, true, vec![Way::new()]));
            }
            ways.extend(self.passing(around, false, vec![Way::new()]));
        }
        ways.retain(|way| !way.is_empty());
        ways.truncate(MOST_WAYS);
        ways
    }

    /// A macro that was set for one test may fail another.
    fn upsets_nothing(&self, arm: &Arm, way: &Way) -> bool {
        self.file.arms().path_to(arm).all(|(step, wanted)| {
            let is_touched = step
                .switches(self.file)
                .any(|name| given(way, name).is_some());
            !is_touched || self.passing(step, wanted, vec![way.clone()]).contains(way)
        })
    }

    /// Extends each way so that the arm's own test comes out as wanted.
    fn passing(&self, arm: &Arm, wanted: bool, ways: Ways) -> Ways {
        let line = arm.test(self.file);
        match (DirectiveKind::named(&line[0].name), &line[1..]) {
            (Some(DirectiveKind::Ifdef), [name, ..]) => self.defined(name, wanted, ways),
            (Some(DirectiveKind::Ifndef), [name, ..]) => self.defined(name, !wanted, ways),
            (Some(DirectiveKind::Else), _) if wanted => ways,
            (Some(DirectiveKind::If | DirectiveKind::Elif), condition)
                if condition.len() <= LONGEST_CONDITION =>
            {
                self.condition(condition, wanted, ways)
            }
            _ => Ways::new(),
        }
    }

    fn condition(&self, tokens: &[RawToken], wanted: bool, ways: Ways) -> Ways {
        for (operator, is_met_by_either) in [(Kind::Or, wanted), (Kind::And, !wanted)] {
            let Some(at) = position_outside_brackets(tokens, operator) else {
                continue;
            };
            let (left, right) = (&tokens[..at], &tokens[at + 1..]);
            if !is_met_by_either {
                return self.condition(right, wanted, self.condition(left, wanted, ways));
            }
            let by_left = self.condition(left, wanted, ways.clone());
            return shortest([by_left, self.condition(right, wanted, ways)].concat());
        }
        match tokens {
            [word, name] | [word, _, name, _] if word.name == DEFINED => {
                self.defined(name, wanted, ways)
            }
            [not, rest @ ..] if not.kind == Kind::Bang => self.condition(rest, !wanted, ways),
            [_, inside @ .., _] if is_in_brackets(tokens) => self.condition(inside, wanted, ways),
            [name, arguments @ ..] if name.kind == Kind::Word && is_in_brackets(arguments) => {
                self.call(name, wanted, ways)
            }
            _ => shortest(
                ways.iter()
                    .flat_map(|way| self.arithmetic(tokens, wanted, way))
                    .collect(),
            ),
        }
    }

    fn switch(&self, word: &RawToken, way: &Way) -> Switch {
        match given(way, word.name) {
            Some(value) => Switch {
                value,
                is_free: value == MacroValue::Other,
            },
            None => (self.state)(word.name, word.start),
        }
    }

    fn defined(&self, word: &RawToken, wanted: bool, ways: Ways) -> Ways {
        let value = if wanted {
            MacroValue::Other
        } else {
            MacroValue::Undefined
        };
        let extended = |way: Way| {
            let switch = self.switch(word, &way);
            if (switch.value != MacroValue::Undefined) == wanted {
                return Some(way);
            }
            let may_change = switch.is_free && given(&way, word.name).is_none();
            may_change.then(|| with(&way, word.name, value))
        };
        shortest(ways.into_iter().filter_map(extended).collect())
    }

    fn call(&self, name: &RawToken, wanted: bool, ways: Ways) -> Ways {
        let result = MacroValue::Result(wanted.into());
        let extended = |way: Way| {
            let switch = self.switch(name, &way);
            match switch.value {
                MacroValue::Result(_) => (switch.value == result).then_some(way),
                _ if switch.is_free => Some(with(&way, name.name, result)),
                _ => Some(way),
            }
        };
        ways.into_iter().filter_map(extended).collect()
    }

    /// The way itself unless it surely fails, and the first change of one macro that meets the test.
    fn arithmetic(&self, tokens: &[RawToken], wanted: bool, way: &Way) -> Ways {
        let words = tokens.iter().filter(|token| token.kind == Kind::Word);
        let mut free: Vec<&RawToken> = words
            .filter(|word| self.switch(word, way).is_free)
            .collect();
        // In `MODE == FAST`, the one that has a number is more likely the constant.
        free.sort_by_key(|word| matches!(self.switch(word, way).value, MacroValue::Number(_)));
        let mut changes = free.iter().flat_map(|word| {
            let values = self.values_to_try(word.name, tokens, way).into_iter();
            values.map(|value| with(way, word.name, MacroValue::Number(value)))
        });
        let changed = changes.find(|changed| self.outcome(tokens, changed) == Some(wanted));
        let may_do = match self.outcome(tokens, way) {
            Some(outcome) => outcome == wanted,
            None => changed.is_none(),
        };
        may_do
            .then(|| way.clone())
            .into_iter()
            .chain(changed)
            .collect()
    }

    /// Those near the other operands.
    fn values_to_try(&self, name: Name, tokens: &[RawToken], way: &Way) -> Vec<i64> {
        let mut values: Vec<i64> = Vec::new();
        for token in tokens {
            let number = match (token.kind, self.switch(token, way).value) {
                (Kind::Number, _) => integer(self.file.text_of(token)),
                (Kind::Word, MacroValue::Number(number)) if token.name != name => Some(number),
                _ => None,
            };
            values.extend(
                number
                    .into_iter()
                    .flat_map(|near| [near, near.saturating_add(1), near.saturating_sub(1)]),
            );
        }
        values.extend([1, 0]);
        values
    }

    /// `None` if it cannot be told.
    fn outcome(&self, tokens: &[RawToken], way: &Way) -> Option<bool> {
        let mut numbers: Vec<(Name, i64)> = Vec::new();
        for word in tokens.iter().filter(|token| token.kind == Kind::Word) {
            match self.switch(word, way).value {
                MacroValue::Undefined => {}
                MacroValue::Number(number) => numbers.push((word.name, number)),
                MacroValue::Result(_) | MacroValue::Other => return None,
            }
        }
        let operands = Operands {
            text: &|token| Cow::Borrowed(&self.file.text[token.span.range()]),
            word: &|name| {
                numbers
                    .iter()
                    .find(|(known, _)| *known == name)
                    .map_or(0, |&(_, number)| number)
            },
        };
        let placed: Vec<Token> = tokens
            .iter()
            .map(|token| token.in_file(FileId::ROOT))
            .collect();
        Some(evaluate(&placed, operands).ok()? != 0)
    }
}

fn integer(text: &str) -> Option<i64> {
    match parse_number(text)? {
        (Number::Integer(bits), _) => Some(bits as i64),
        _ => None,
    }
}

pub fn given(way: &Way, name: Name) -> Option<MacroValue> {
    Some(way.iter().find(|setting| setting.name == name)?.value)
}

pub fn with(way: &Way, name: Name, value: MacroValue) -> Way {
    let mut extended: Way = way
        .iter()
        .copied()
        .filter(|setting| setting.name != name)
        .collect();
    extended.push(Setting { name, value });
    extended.sort_by_key(|setting| setting.name.as_str());
    extended
}

fn shortest(mut all: Ways) -> Ways {
    all.sort_by_key(Vec::len);
    let mut ways = Ways::new();
    for way in all {
        if ways.len() < MOST_WAYS && !ways.contains(&way) {
            ways.push(way);
        }
    }
    ways
}

fn is_in_brackets(tokens: &[RawToken]) -> bool {
    tokens
        .first()
        .is_some_and(|first| first.kind == Kind::OpenParen)
        && position_outside_brackets(tokens, Kind::CloseParen) == Some(tokens.len() - 1)
}

/// A `)` is outside the brackets that it closes.
fn position_outside_brackets(tokens: &[RawToken], kind: Kind) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|token| {
        depth +=
            i32::from(token.kind == Kind::OpenParen) - i32::from(token.kind == Kind::CloseParen);
        depth == 0 && token.kind == kind
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::SourceFile;

    /// `X` marks the place. `ON` is 1 for good, `ONE` is 1 for now, and all other names are open.
    fn ways(text: &str, find: fn(&Switches<'_>, &Arm) -> Ways) -> Vec<String> {
        let file = LexedFile::new(SourceFile::new("a", text.replace('/', "\n")));
        let state = |name: Name, _| Switch {
            value: if name.starts_with("ON") {
                MacroValue::Number(1)
            } else {
                MacroValue::Undefined
            },
            is_free: name != "ON",
        };
        let show = |setting: &Setting| match setting.value {
            MacroValue::Undefined => format!("!{}", setting.name),
            MacroValue::Number(number) => format!("{}={number}", setting.name),
            MacroValue::Result(number) => format!("{}()={number}", setting.name),
            MacroValue::Other => format!("{}=?", setting.name),
        };
        let arm = file
            .arms()
            .at(&file, text.find('X').unwrap() as u32)
            .unwrap();
        let found = find(
            &Switches {
                file: &file,
                state: &state,
            },
            arm,
        );
        found
            .iter()
            .map(|way| way.iter().map(show).collect::<Vec<_>>().join(" "))
            .collect()
    }

    fn reach(text: &str) -> Vec<String> {
        ways(text, |switches, arm| {
            switches.ways_to_reach(arm, &|_| false)
        })
    }

    #[test]
    fn finds_the_macros_that_light_an_arm() {
        assert_eq!(
            reach("#if defined(A) && (B > 2 || !defined ON)/#ifdef B/X"),
            ["A=? B=3"]
        );
        assert_eq!(reach("#if A == 1/#elif A == 2 || C/X")[..2], ["A=2", "C=1"]);
        assert_eq!(reach("#ifndef A/#else/X"), ["A=?"]);
        assert_eq!(reach("#if (A & 4) != 0/X"), ["A=4"]);
        assert_eq!(reach("#if 3 == A/X"), ["A=3"]);
        assert_eq!(reach("#if NEWER(5, 1)/X"), ["NEWER()=1"]);
        assert_eq!(reach("#if ON/#else/X"), [""; 0]);
        assert_eq!(reach("#if 0/X"), [""; 0]);
        assert_eq!(reach("#ifdef A/#ifndef A/X"), [""; 0]);
    }

    #[test]
    fn changes_a_macro_that_has_a_value() {
        assert_eq!(reach("#ifdef ONE/#else/X"), ["!ONE"]);
        assert_eq!(reach("#if ONE/#else/X"), ["ONE=0"]);
        assert_eq!(
            reach("#if ONE == 1/#elif ONE == 2/#elif ONE == 3/X"),
            ["ONE=3"]
        );
        assert_eq!(reach("#if ONE == 1/#elif ONE == 2/#else/X"), ["ONE=3"]);
    }

    #[test]
    fn finds_the_macros_that_avoid_one() {
        let avoid = |text: &str| ways(text, |switches, arm| switches.ways_to_avoid(arm));
        assert_eq!(
            avoid("#if defined(A)/#elif defined(B)/#else/X"),
            ["A=?", "B=?"]
        );
        assert_eq!(avoid("#if !defined(N) || N < 4/X"), ["N=4"]);
        assert_eq!(avoid("#ifdef ON/X"), [""; 0]);
    }
}
