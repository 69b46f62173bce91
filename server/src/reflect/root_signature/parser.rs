//! One parser for all clauses, led by the table of words.

use std::ops::Range;

use crate::source::wording::listed;
use crate::source::{Limit, nearest};
use crate::tables::objects::RegisterClass;
use crate::tables::root_signature::{self as table, Role, RootWord, Takes};

/// More choices than this are not listed in a message.
const MOST_LISTED: usize = 8;

#[derive(Debug)]
pub struct Clause {
    pub word: &'static RootWord,
    /// Of its word.
    pub range: Range<usize>,
    /// Its register's number, or its integer.
    pub number: Option<u32>,
    pub parts: Vec<Clause>,
}

#[derive(Debug, PartialEq)]
pub struct Mistake {
    pub range: Range<usize>,
    pub message: String,
    /// The word that was probably meant.
    pub meant: Option<&'static str>,
}

impl Mistake {
    pub fn at(range: &Range<usize>, message: impl Into<String>) -> Mistake {
        Mistake {
            range: range.clone(),
            message: message.into(),
            meant: None,
        }
    }
}

impl Clause {
    pub fn part(&self, role: Role) -> Option<&Clause> {
        self.parts.iter().find(|part| part.word.role == role)
    }
}

/// It stops at the first mistake, as DXC does.
pub fn parse(text: &str) -> Result<Vec<Clause>, Mistake> {
    if text.len() > Limit::RootSignatureBytes.most() {
        return Err(Mistake::at(&(0..0), Limit::RootSignatureBytes.to_string()));
    }
    let mut parser = Parser {
        text,
        at: 0,
        role: Role::Signature,
    };
    parser.signature()
}

/// What may stand in the place that follows this text. `None` if the text has a mistake.
pub fn role_at_end(text: &str) -> Option<Role> {
    let mut parser = Parser {
        text,
        at: 0,
        role: Role::Signature,
    };
    let has_come_through = parser
        .signature()
        .err()
        .is_none_or(|mistake| mistake.range.start == text.len());
    let follows_sign = text
        .trim_end()
        .chars()
        .next_back()
        .is_none_or(|last| "(,=|".contains(last));
    (has_come_through && follows_sign).then_some(parser.role)
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    /// That of the clause in which the last word was looked for.
    role: Role,
}

impl<'a> Parser<'a> {
    /// The next word, number or sign. It is empty at the end.
    fn peek(&self) -> (&'a str, Range<usize>) {
        let rest = self.text[self.at..].trim_start();
        let start = self.text.len() - rest.len();
        let is_in_word = |letter: char| letter.is_alphanumeric() || "_.+-".contains(letter);
        let word = rest
            .find(|letter| !is_in_word(letter))
            .unwrap_or(rest.len());
        let length = word.max(rest.chars().next().map_or(0, char::len_utf8));
        (&rest[..length], start..start + length)
    }

    fn take(&mut self) -> (&'a str, Range<usize>) {
        let (token, range) = self.peek();
        self.at = range.end;
        (token, range)
    }

    fn eat(&mut self, sign: &str) -> bool {
        let is_there = self.peek().0 == sign;
        if is_there {
            self.take();
        }
        is_there
    }

    fn unexpected(&self, wanted: &str) -> Mistake {
        match self.peek() {
            ("", range) => Mistake::at(
                &range,
                format!("the root signature ends where {wanted} should follow"),
            ),
            (token, range) => Mistake::at(
                &range,
                format!("expected {wanted} in the root signature, and found `{token}`"),
            ),
        }
    }

    fn expect(&mut self, sign: &str, wanted: &str) -> Result<(), Mistake> {
        if self.eat(sign) {
            Ok(())
        } else {
            Err(self.unexpected(wanted))
        }
    }

    fn signature(&mut self) -> Result<Vec<Clause>, Mistake> {
        let mut clauses: Vec<Clause> = Vec::new();
        loop {
            self.role = Role::Signature;
            if self.peek().0.is_empty() {
                return Ok(clauses);
            }
            self.add_clause(Role::Signature, &mut clauses)?;
            if !self.peek().0.is_empty() {
                self.expect(",", "`,`")?;
            }
        }
    }

    fn word(&mut self, role: Role) -> Result<Clause, Mistake> {
        self.role = role;
        let (token, range) = self.peek();
        if let Some(word) = table::find(role, token) {
            self.take();
            return Ok(Clause {
                word,
                range,
                number: None,
                parts: Vec::new(),
            });
        }

        let names: Vec<&'static str> = table::within(role).map(|word| word.name).collect();
        let wanted = match &names[..] {
            [first, ..] if names.len() > MOST_LISTED => format!("a word such as `{first}`"),
            _ => listed(names.iter().map(|name| format!("`{name}`")), "or"),
        };
        Err(Mistake {
            meant: nearest(token, names),
            ..self.unexpected(&wanted)
        })
    }

    fn add_clause(&mut self, role: Role, siblings: &mut Vec<Clause>) -> Result<(), Mistake> {
        let mut clause = self.word(role)?;
        let word = clause.word;
        if !matches!(word.takes, Takes::List(_))
            && siblings.iter().any(|other| other.word.name == word.name)
        {
            return Err(Mistake::at(
                &clause.range,
                format!("`{}` is stated twice", word.name),
            ));
        }
        match word.takes {
            Takes::Nothing => {}
            Takes::List(class) => self.list(&mut clause, class)?,
            Takes::Flags => {
                self.expect("(", "`(`")?;
                self.value(&mut clause)?;
                self.expect(")", "`|` or `)`")?;
            }
            _ => {
                self.expect("=", "`=`")?;
                self.value(&mut clause)?;
            }
        }
        siblings.push(clause);
        Ok(())
    }

    fn list(&mut self, clause: &mut Clause, class: Option<RegisterClass>) -> Result<(), Mistake> {
        self.expect("(", "`(`")?;
        loop {
            match class.zip(register(self.peek().0)) {
                Some((class, written)) => self.add_register(clause, class, written)?,
                None => self.add_clause(clause.word.role, &mut clause.parts)?,
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect(")", "`,` or `)`")?;

        let lacking = match class {
            Some(class) if clause.number.is_none() => {
                format!("a register such as `{}0`", class.letter())
            }
            _ if clause.word.role == Role::Constants && clause.part(Role::Words).is_none() => {
                "`num32BitConstants`".into()
            }
            _ => return Ok(()),
        };
        Err(Mistake::at(
            &clause.range,
            format!("`{}` needs {lacking}", clause.word.name),
        ))
    }

    fn add_register(
        &mut self,
        clause: &mut Clause,
        wanted: RegisterClass,
        (class, number): (RegisterClass, u32),
    ) -> Result<(), Mistake> {
        let (_, range) = self.take();
        if class != wanted {
            return Err(Mistake::at(
                &range,
                format!(
                    "`{}` takes a `{}` register",
                    clause.word.name,
                    wanted.letter()
                ),
            ));
        }
        if clause.number.replace(number).is_some() {
            return Err(Mistake::at(
                &range,
                format!("`{}` has a register already", clause.word.name),
            ));
        }
        Ok(())
    }

    fn value(&mut self, clause: &mut Clause) -> Result<(), Mistake> {
        let RootWord { role, takes, .. } = *clause.word;
        self.role = role;
        let (token, _) = self.peek();
        let is_several = matches!(takes, Takes::Flags | Takes::Words);
        let is_number = match takes {
            Takes::Integer => token.parse::<u32>().is_ok(),
            Takes::Float => {
                !token.starts_with(char::is_alphabetic)
                    && token.trim_end_matches(['f', 'F']).parse::<f32>().is_ok()
            }
            _ => is_several && token == "0",
        };
        if is_number {
            clause.number = self.take().0.parse().ok();
            return Ok(());
        }
        if matches!(takes, Takes::Integer | Takes::Float) && table::find(role, token).is_none() {
            return Err(self.unexpected("a number"));
        }

        clause.parts.push(self.word(role)?);
        while is_several && self.eat("|") {
            clause.parts.push(self.word(role)?);
        }
        Ok(())
    }
}

fn register(token: &str) -> Option<(RegisterClass, u32)> {
    let letter = token.chars().next().filter(char::is_ascii_lowercase)?;
    Some((RegisterClass::of(letter)?, token[1..].parse().ok()?))
}
