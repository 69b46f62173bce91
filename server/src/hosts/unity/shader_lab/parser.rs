//! One parser for all commands, led by the table of words.

use super::Property;
use super::programs::opened_by;
use crate::preprocess::{Kind, RawToken};
use crate::rules::Diagnostic;
use crate::rules::engines::shader_lab::RULE;
use crate::source::{FileId, Span};
use crate::tables::states::{Class, SHADER_LAB, StateWord};

/// The blocks in which the commands for the GPU's state may stand.
const WITH_STATES: &[Class] = &["Shader", "Category", "SubShader", "Pass"];
/// It stops after so many mistakes.
const MOST_MISTAKES: usize = 100;

#[derive(Default)]
pub struct Lab {
    pub properties: Vec<Property>,
    /// Each command, value and type.
    pub words: Vec<(Span, &'static StateWord)>,
    pub mistakes: Vec<Diagnostic>,
    /// What could follow the last token.
    pub expected: Vec<Class>,
}

impl Lab {
    /// For completion, the tokens may end early.
    pub fn of(text: &str, tokens: &[RawToken]) -> Lab {
        let mut parser = Parser {
            text,
            rest: tokens,
            last: Span::default(),
            lab: Lab::default(),
            has_ended: false,
        };
        parser.commands("File");
        parser.lab
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a [RawToken],
    /// Of the token that was taken last.
    last: Span,
    lab: Lab,
    /// What could follow the last token is known.
    has_ended: bool,
}

fn classes_in(block: Class) -> Vec<Class> {
    [block]
        .into_iter()
        .chain(WITH_STATES.contains(&block).then_some("State"))
        .collect()
}

fn command_in(block: Class, name: &str) -> Option<&'static StateWord> {
    classes_in(block)
        .into_iter()
        .find_map(|class| SHADER_LAB.find(class, name))
}

impl<'a> Parser<'a> {
    fn text_of(&self, token: &RawToken) -> &'a str {
        &self.text[token.start as usize..token.end as usize]
    }

    fn is_at(&self, kind: Kind) -> bool {
        self.rest.first().is_some_and(|token| token.kind == kind)
    }

    fn take(&mut self) -> Option<&'a RawToken> {
        let token = self.rest.split_off_first()?;
        self.last = token.span(FileId::ROOT);
        Some(token)
    }

    fn eat(&mut self, kind: Kind) -> bool {
        self.is_at(kind) && self.take().is_some()
    }

    fn fail(&mut self, span: Span, message: String, meant: Option<&str>) {
        let mut mistake = RULE.at(span, message);
        mistake.suggest(meant);
        self.lab.mistakes.push(mistake);
        if self.lab.mistakes.len() >= MOST_MISTAKES {
            self.rest = &[];
        }
    }

    fn expect(&mut self, kind: Kind, wanted: &str) -> Option<()> {
        if self.eat(kind) {
            return Some(());
        }
        self.fail(self.last, format!("expected {wanted} after this"), None);
        None
    }

    fn note_end(&mut self, expected: Vec<Class>) {
        if self.rest.is_empty() && !std::mem::replace(&mut self.has_ended, true) {
            self.lab.expected = expected;
        }
    }

    /// After the opening bracket.
    fn skip_group(&mut self, open: Kind, close: Kind) {
        let mut depth = 1;
        while depth > 0
            && let Some(token) = self.take()
        {
            depth += i32::from(token.kind == open) - i32::from(token.kind == close);
        }
        if depth > 0 {
            self.note_end(Vec::new());
        }
    }

    /// With a block that starts on it, or on the next.
    fn skip_line(&mut self) {
        while self.rest.first().is_some_and(|token| {
            !token.starts_line() && !matches!(token.kind, Kind::OpenBrace | Kind::CloseBrace)
        }) {
            self.take();
        }
        if self.eat(Kind::OpenBrace) {
            self.skip_group(Kind::OpenBrace, Kind::CloseBrace);
        }
    }

    /// Up to the brace that closes the block. The table lets blocks nest only so deep.
    fn commands(&mut self, block: Class) {
        let opening = self.last;
        loop {
            self.note_end(classes_in(block));
            let Some(token) = self.take() else {
                if block != "File" && self.lab.mistakes.is_empty() {
                    self.fail(opening, "this `{` is not closed".into(), None);
                }
                return;
            };
            match token.kind {
                Kind::CloseBrace if block != "File" => return,
                Kind::Semicolon | Kind::Comma => {}
                _ => self.command(block, token),
            }
        }
    }

    fn command(&mut self, block: Class, token: &RawToken) {
        let span = self.last;
        let name = self.text_of(token);
        if let Some(kind) = opened_by(token.name) {
            if !std::iter::from_fn(|| self.take()).any(|token| token.name == kind.end) {
                self.note_end(Vec::new());
                self.fail(span, format!("no `{}` ends this `{name}`", kind.end), None);
            }
            return;
        }
        let Some(command) = command_in(block, name) else {
            let meant = SHADER_LAB.nearest(&classes_in(block), name);
            let place = if block == "File" {
                "outside `Shader`".into()
            } else {
                format!("in `{block}`")
            };
            self.fail(
                span,
                format!("ShaderLab has no command `{name}` {place}"),
                meant,
            );
            return self.skip_line();
        };
        self.lab.words.push((span, command));
        self.values(command, block);
        let Some(inner) = command
            .block
            .filter(|_| self.expect(Kind::OpenBrace, "`{`").is_some())
        else {
            return;
        };
        match inner {
            "Free" => self.skip_group(Kind::OpenBrace, Kind::CloseBrace),
            "Properties" => self.properties(),
            _ => self.commands(inner),
        }
    }

    fn values(&mut self, command: &'static StateWord, block: Class) {
        let span = self.last;
        let mut count = 0;
        while count < *command.count.end() {
            let is_needed = count < *command.count.start();
            // `Dependency "name" = "shader"`
            self.eat(if command.name == "Dependency" {
                Kind::Assign
            } else {
                Kind::Comma
            });
            let commands = if is_needed {
                Vec::new()
            } else {
                classes_in(block)
            };
            self.note_end(command.values.into_iter().chain(commands).collect());
            if !self.value(command, block, is_needed) {
                break;
            }
            count += 1;
        }
        if count < *command.count.start() {
            let wanted = command
                .values
                .map_or("a value".into(), |class| SHADER_LAB.in_words(class));
            self.fail(span, format!("`{}` needs {wanted}", command.name), None);
        }
    }

    /// Returns false if what follows is no value.
    fn value(&mut self, command: &StateWord, block: Class, is_needed: bool) -> bool {
        self.eat(Kind::Minus);
        match self.rest.first() {
            Some(token) if token.kind == Kind::Word => {
                return self.word_value(command, block, token, is_needed);
            }
            _ if self.eat(Kind::OpenBracket) => {
                self.skip_group(Kind::OpenBracket, Kind::CloseBracket)
            }
            _ if self.eat(Kind::OpenParen) => self.skip_group(Kind::OpenParen, Kind::CloseParen),
            _ => return self.eat(Kind::Number) || self.eat(Kind::String),
        }
        true
    }

    fn word_value(
        &mut self,
        command: &StateWord,
        block: Class,
        token: &RawToken,
        is_needed: bool,
    ) -> bool {
        let name = self.text_of(token);
        let known = command
            .values
            .and_then(|class| SHADER_LAB.find(class, name));
        let starts_command = command_in(block, name).is_some()
            || opened_by(token.name).is_some()
            || token.starts_line() && !is_needed;
        if known.is_none() && starts_command {
            return false;
        }
        self.take();
        match (known, command.values) {
            (Some(word), _) => self.lab.words.push((self.last, word)),
            (None, Some("Channels"))
                if name
                    .chars()
                    .all(|letter| "RGBA".contains(letter.to_ascii_uppercase())) => {}
            (None, Some(class)) => {
                let message = format!(
                    "`{}` takes {}, and not `{name}`",
                    command.name,
                    SHADER_LAB.in_words(class)
                );
                self.fail(self.last, message, SHADER_LAB.nearest(&[class], name));
            }
            (None, None) if command.name.starts_with("CustomEditor") => {
                while self.eat(Kind::Dot) && self.eat(Kind::Word) {}
            }
            (None, None) => self.fail(
                self.last,
                format!("`{}` takes no word such as `{name}`", command.name),
                None,
            ),
        }
        true
    }

    fn properties(&mut self) {
        while !self.rest.is_empty() && !self.eat(Kind::CloseBrace) {
            if self.eat(Kind::OpenBracket) {
                self.skip_group(Kind::OpenBracket, Kind::CloseBracket);
            } else if !self.eat(Kind::Semicolon) && self.property().is_none() {
                self.skip_line();
            }
            self.note_end(Vec::new());
        }
    }

    /// `_Name ("Label", Type) = default`
    fn property(&mut self) -> Option<()> {
        let name = self.take()?;
        let span = self.last;
        if name.kind != Kind::Word {
            self.fail(span, "expected the name of a property".into(), None);
            return None;
        }
        self.expect(Kind::OpenParen, "`(`")?;
        self.expect(Kind::String, "a label in quotes")?;
        self.expect(Kind::Comma, "`,` and a type")?;
        let ty = self.property_type()?;
        self.expect(Kind::CloseParen, "`)`")?;
        self.expect(Kind::Assign, "`=` and a default")?;
        self.eat(Kind::Minus);
        if self.eat(Kind::OpenParen) {
            self.skip_group(Kind::OpenParen, Kind::CloseParen);
        } else if !self.eat(Kind::Number) {
            self.expect(Kind::String, "a default")?;
        }
        if self.eat(Kind::OpenBrace) {
            self.skip_group(Kind::OpenBrace, Kind::CloseBrace);
        }
        self.lab.properties.push(Property {
            name: name.name,
            span,
            declaration: span.join(self.last),
            ty,
        });
        Some(())
    }

    fn property_type(&mut self) -> Option<&'static StateWord> {
        self.note_end(vec!["Type"]);
        let name = self.take().map(|token| self.text_of(token))?;
        let Some(ty) = SHADER_LAB.find("Type", name) else {
            self.fail(
                self.last,
                format!("a property has no type `{name}`"),
                SHADER_LAB.nearest(&["Type"], name),
            );
            return None;
        };
        self.lab.words.push((self.last, ty));
        if self.eat(Kind::OpenParen) {
            self.skip_group(Kind::OpenParen, Kind::CloseParen);
        } else if self.eat(Kind::Comma) {
            // How many of a vector's components the Inspector shows.
            self.eat(Kind::Number);
        }
        Some(ty)
    }
}
