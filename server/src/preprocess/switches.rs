//! Which macros to define so that a conditional takes a branch. It proposes, and the preprocessor then decides.

use super::{Kind, LexedFile, Number, RawToken, parse_number};
use crate::source::Name;
use crate::tables::directives::{DEFINED, DirectiveKind};

/// A condition may be met in very many ways, and each costs an analysis.
const MOST_WAYS: usize = 6;
/// In tokens. Nothing is proposed for a longer one.
const LONGEST_CONDITION: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setting {
    pub name: Name,
    /// `None` if any value will do.
    pub value: Option<String>,
}

/// Each way is some macros to define. With no way, it cannot be done.
pub type Ways = Vec<Vec<Setting>>;

#[derive(Clone, Copy)]
pub enum Switch {
    /// It is undefined, and may be given any value.
    Open,
    Undefined,
    /// With its value, if that is one number.
    Defined(Option<i64>),
}

pub struct Switches<'a> {
    pub file: &'a LexedFile,
    pub state: &'a dyn Fn(Name) -> Switch,
}

/// The directives of one conditional so far, without their `#`.
type Arms<'a> = Vec<&'a [RawToken]>;

impl<'a> Switches<'a> {
    /// The conditionals that are open at an offset, the outermost first.
    fn open_at(&self, offset: u32) -> Vec<Arms<'a>> {
        let mut open: Vec<Arms<'a>> = Vec::new();
        for line in self
            .file
            .directives()
            .take_while(|line| line[0].start < offset)
        {
            match DirectiveKind::named(&line[0].name) {
                Some(kind) if kind.opens_conditional() => open.push(vec![line]),
                Some(DirectiveKind::Endif) => drop(open.pop()),
                Some(kind) if kind.starts_branch() => {
                    if let Some(arms) = open.last_mut() {
                        arms.push(line);
                    }
                }
                _ => {}
            }
        }
        open
    }

    /// To get the text at this offset compiled. `inactive_from` is where the text that is skipped around it starts.
    pub fn ways_to_reach(&self, offset: u32, inactive_from: u32) -> Ways {
        let already_open = self.open_at(inactive_from).len().saturating_sub(1);
        let mut ways = vec![Vec::new()];
        for arms in self.open_at(offset).iter().skip(already_open) {
            for (position, line) in arms.iter().enumerate() {
                ways = both(&ways, &self.ways_of(line, position + 1 == arms.len()));
            }
        }
        ways
    }

    /// To get it skipped: by an earlier arm of a conditional around it, or by failing the arm's own test.
    pub fn ways_to_avoid(&self, offset: u32) -> Ways {
        let mut ways = Ways::new();
        for arms in self.open_at(offset).iter().rev() {
            for (position, line) in arms.iter().enumerate() {
                ways.extend(self.ways_of(line, position + 1 < arms.len()));
            }
        }
        ways.retain(|way| !way.is_empty());
        ways.truncate(MOST_WAYS);
        ways
    }

    fn ways_of(&self, line: &[RawToken], wanted: bool) -> Ways {
        match (DirectiveKind::named(&line[0].name), &line[1..]) {
            (Some(DirectiveKind::Ifdef), [name, ..]) => self.defined(name.name, wanted),
            (Some(DirectiveKind::Ifndef), [name, ..]) => self.defined(name.name, !wanted),
            (Some(DirectiveKind::Else), _) => as_it_is(wanted),
            (_, condition) if condition.len() <= LONGEST_CONDITION => {
                self.condition(condition, wanted)
            }
            _ => Ways::new(),
        }
    }

    fn condition(&self, tokens: &[RawToken], wanted: bool) -> Ways {
        for (operator, is_met_by_either) in [(Kind::Or, wanted), (Kind::And, !wanted)] {
            if let Some(at) = position_outside_brackets(tokens, operator) {
                let left = self.condition(&tokens[..at], wanted);
                let right = self.condition(&tokens[at + 1..], wanted);
                return if is_met_by_either {
                    either(left, right)
                } else {
                    both(&left, &right)
                };
            }
        }
        match tokens {
            [word, name] | [word, _, name, _] if word.name == DEFINED => {
                self.defined(name.name, wanted)
            }
            [not, rest @ ..] if not.kind == Kind::Bang => self.condition(rest, !wanted),
            [open, inside @ .., _]
                if open.kind == Kind::OpenParen
                    && position_outside_brackets(tokens, Kind::CloseParen)
                        == Some(tokens.len() - 1) =>
            {
                self.condition(inside, wanted)
            }
            [only] => match self.number(only) {
                Some(number) if only.kind == Kind::Number => as_it_is((number != 0) == wanted),
                _ => self.comparison(only.name, Kind::NotEqual, Some(0), wanted),
            },
            [name, operator, other] if name.kind == Kind::Word => {
                self.comparison(name.name, operator.kind, self.number(other), wanted)
            }
            _ => as_it_is(true),
        }
    }

    fn defined(&self, name: Name, wanted: bool) -> Ways {
        match (self.state)(name) {
            Switch::Open if wanted => vec![vec![Setting { name, value: None }]],
            Switch::Open | Switch::Undefined => as_it_is(!wanted),
            Switch::Defined(_) => as_it_is(wanted),
        }
    }

    fn number(&self, token: &RawToken) -> Option<i64> {
        if token.kind == Kind::Word {
            return match (self.state)(token.name) {
                Switch::Defined(value) => value,
                Switch::Open | Switch::Undefined => Some(0),
            };
        }
        integer(self.file.text_of(token))
    }

    fn comparison(&self, name: Name, operator: Kind, other: Option<i64>, wanted: bool) -> Ways {
        let Some(other) = other else {
            return as_it_is(true);
        };
        let is_met = |value: i64| {
            operator
                .fold(value, other)
                .is_some_and(|result| (result != 0) == wanted)
        };
        match (self.state)(name) {
            Switch::Defined(value) => as_it_is(value.is_none_or(is_met)),
            Switch::Undefined => as_it_is(is_met(0)),
            Switch::Open => {
                let near = [other, other.saturating_add(1), other.saturating_sub(1)];
                let setting = |value: i64| {
                    vec![Setting {
                        name,
                        value: Some(value.to_string()),
                    }]
                };
                let chosen = near.into_iter().find(|&value| is_met(value)).map(setting);
                either(as_it_is(is_met(0)), Vec::from_iter(chosen))
            }
        }
    }
}

pub fn integer(text: &str) -> Option<i64> {
    match parse_number(text)? {
        (Number::Integer(bits), _) => Some(bits as i64),
        _ => None,
    }
}

fn as_it_is(is_met: bool) -> Ways {
    Vec::from_iter(is_met.then(Vec::new))
}

fn either(mut first: Ways, second: Ways) -> Ways {
    first.extend(second);
    first.truncate(MOST_WAYS);
    first
}

/// A value that one test asks for stands against any value.
fn both(first: &Ways, second: &Ways) -> Ways {
    let pairs = first
        .iter()
        .flat_map(|one| second.iter().map(move |other| [&one[..], other].concat()));
    let mut ways: Ways = pairs.take(MOST_WAYS).collect();
    for way in &mut ways {
        way.sort_by_key(|setting| (setting.name.as_str(), setting.value.is_none()));
        way.dedup_by_key(|setting| setting.name);
    }
    ways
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

    /// `X` marks the place. `ON` is defined as 1, and all other names are open.
    fn ways(text: &str, find: fn(&Switches<'_>, u32) -> Ways) -> Vec<String> {
        let file = LexedFile::new(SourceFile::new("a", text.replace('/', "\n")));
        let state = |name: Name| {
            if name == "ON" {
                Switch::Defined(Some(1))
            } else {
                Switch::Open
            }
        };
        let show = |setting: &Setting| {
            format!(
                "{}={}",
                setting.name,
                setting.value.as_deref().unwrap_or("?")
            )
        };
        let found = find(
            &Switches {
                file: &file,
                state: &state,
            },
            text.find('X').unwrap() as u32,
        );
        found
            .iter()
            .map(|way| way.iter().map(show).collect::<Vec<_>>().join(" "))
            .collect()
    }

    #[test]
    fn finds_the_macros_that_light_a_branch() {
        let reach = |text: &str| ways(text, |switches, offset| switches.ways_to_reach(offset, 0));
        assert_eq!(
            reach("#if defined(A) && (B > 2 || !defined ON)/#ifdef B/X"),
            ["A=? B=3"]
        );
        assert_eq!(reach("#if A == 1/#elif A == 2 || C/X")[..2], ["A=2", "C=1"]);
        assert_eq!(reach("#ifndef A/#else/X"), ["A=?"]);
        assert_eq!(reach("#if ON/#else/X"), [""; 0]);
        assert_eq!(reach("#if 0/X"), [""; 0]);
    }

    #[test]
    fn finds_the_macros_that_avoid_one() {
        let avoid = |text: &str| ways(text, |switches, offset| switches.ways_to_avoid(offset));
        assert_eq!(
            avoid("#if defined(A)/#elif defined(B)/#else/X"),
            ["A=?", "B=?"]
        );
        assert_eq!(avoid("#if !defined(N) || N < 4/X"), ["N=4"]);
        assert_eq!(avoid("#ifdef ON/X"), [""; 0]);
    }
}
