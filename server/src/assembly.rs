//! SPIR-V assembly: which of its words are SPIR-V's names, and whether the module declares what they need.

use rustc_hash::FxHashSet;

use crate::dialect::{LATEST_SPIRV, Version};
use crate::rules::target::{spirv_capability, spirv_name};
use crate::rules::{Diagnostic, Fix, Report, listed};
use crate::source::{FileId, Limit, SourceFile, Span};
use crate::tables::spirv::{self, Kind};

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub span: Span,
    /// Without quotes.
    pub text: &'a str,
    /// What kind of name belongs in its place.
    pub kind: Option<Kind>,
}

/// Splits at blanks, keeps a string together, and leaves out comments.
fn split(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let mut rest =
        text.trim_start_matches(|blank: char| blank.is_whitespace() || blank == '\u{FEFF}');
    while !rest.is_empty() {
        let (word, after) = rest.split_at(length_of_first(rest).unwrap_or(rest.len()));
        let start = (text.len() - rest.len()) as u32;
        if !word.starts_with(';') {
            words.push(Word {
                span: Span {
                    file: FileId::ROOT,
                    start,
                    end: start + word.len() as u32,
                },
                text: word.trim_matches('"'),
                kind: None,
            });
        }
        rest = after.trim_start();
    }
    words
}

/// Of the word, string or comment that the text starts with, unless it runs to the end.
fn length_of_first(text: &str) -> Option<usize> {
    if text.starts_with(';') {
        return text.find('\n');
    }
    if !text.starts_with('"') {
        return text.find(|end: char| end.is_whitespace() || end == ';');
    }
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'"' && !is_escaped {
            return Some(at + 1);
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    None
}

fn looks_like_opcode(word: &str) -> bool {
    let Some(rest) = word.strip_prefix("Op") else {
        return false;
    };
    rest.starts_with(|letter: char| letter.is_ascii_uppercase())
}

pub fn words(text: &str) -> Vec<Word<'_>> {
    let mut words = split(text);
    let import = words
        .windows(4)
        .find(|four| four[2].text == "OpExtInstImport" && four[3].text == "GLSL.std.450");
    let standard_set = import.map(|four| four[0].text);
    let mut opcode = "";
    let mut operands = 0;
    let mut before = "";
    for word in &mut words {
        let is_quoted = text.as_bytes()[word.span.start as usize] == b'"';
        if !is_quoted && looks_like_opcode(word.text) {
            word.kind = Some(Kind::Opcode);
            opcode = word.text;
            operands = 0;
        } else {
            word.kind = match before {
                _ if word.text.starts_with(['%', '!', '=']) => None,
                "BuiltIn" => Some(Kind::BuiltIn),
                _ if opcode == "OpExtInst" && Some(before) == standard_set => {
                    Some(Kind::ExtendedInstruction)
                }
                _ => kind_of_operand(opcode, operands),
            };
            operands += 1;
        }
        before = word.text;
    }
    words
}

fn kind_of_operand(opcode: &str, position: usize) -> Option<Kind> {
    let row = spirv::NAMING_OPERANDS
        .iter()
        .find(|row| row.0 == opcode && row.1 == position)?;
    Some(row.2)
}

impl Word<'_> {
    pub fn resolve(&self) -> Option<spirv::SpirvName> {
        match self.text.parse() {
            Ok(number) => spirv::numbered(self.kind?, number),
            Err(_) => spirv::find(self.kind?, self.text),
        }
    }
}

/// The words of a module, with what it declares.
struct Module<'a> {
    file: &'a SourceFile,
    words: Vec<Word<'a>>,
    version: Version,
}

pub fn diagnose(file: &SourceFile) -> Vec<Diagnostic> {
    let module = Module {
        file,
        words: words(&file.text),
        version: stated_version(&file.text).unwrap_or(LATEST_SPIRV),
    };
    let mut names = Report::certain(&spirv_name::RULE);
    module.check_names(&mut names);
    let mut capabilities = Report::certain(&spirv_capability::RULE);
    module.check_extensions(&mut capabilities);
    module.check_instructions(&mut capabilities);
    [names.finish(), capabilities.finish()].concat()
}

/// A disassembler writes the version in a comment at the top.
fn stated_version(text: &str) -> Option<Version> {
    const HEADER_LINES: usize = 8;
    let mut header = text.lines().take(HEADER_LINES);
    header.find_map(|line| Version::parse(line.strip_prefix("; Version: ")?.trim()))
}

impl Module<'_> {
    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Word<'_>> {
        self.words
            .iter()
            .filter(move |word| word.kind == Some(kind))
    }

    fn check_names(&self, report: &mut Report) {
        let named = self
            .words
            .iter()
            .filter_map(|word| Some((word, word.kind?)));
        let unknown = named.filter(|(word, _)| word.resolve().is_none());
        // Finding a suggestion is slow, and what lies far past the limit is never shown.
        for (word, kind) in unknown.take(2 * Limit::Diagnostics.most()) {
            let is_extension = kind == Kind::Extension;
            spirv_name::unknown_name(word.span, kind, word.text, is_extension, report)
                .error_if(!is_extension);
        }
    }

    fn check_extensions(&self, report: &mut Report) {
        let declared: FxHashSet<&str> = self
            .of_kind(Kind::Extension)
            .map(|word| word.text)
            .collect();
        for word in self.of_kind(Kind::Capability) {
            if let Some(known) = word.resolve()
                && let Some(message) =
                    spirv_capability::lacking_extension(&known, self.version, |name| {
                        declared.contains(name)
                    })
            {
                report.at(word.span, message);
            }
        }
    }

    fn check_instructions(&self, report: &mut Report) {
        let declared = self.of_kind(Kind::Capability).filter_map(Word::resolve);
        let declared = spirv::with_implied(declared.map(|known| known.name));
        // A piece of a module declares nothing, and is not held to it.
        if declared.is_empty() {
            return;
        }
        let mut reported: Vec<&str> = Vec::new();
        let instructions = self
            .words
            .iter()
            .filter(|word| matches!(word.kind, Some(Kind::Opcode | Kind::ExtendedInstruction)));
        for word in instructions {
            let Some(known) = word.resolve() else {
                continue;
            };
            let Some(first) = known.capabilities.iter().next() else {
                continue;
            };
            if reported.contains(&first)
                || known
                    .capabilities
                    .iter()
                    .any(|name| declared.contains(&name))
            {
                continue;
            }
            reported.push(first);
            let choices = listed(
                known.capabilities.iter().map(|name| format!("`{name}`")),
                "or",
            );
            report
                .at(
                    word.span,
                    format!("`{}` needs the capability {choices}", known.name),
                )
                .fix(self.declaring_fix(first));
        }
    }

    fn declaring_fix(&self, capability: &str) -> Option<Fix> {
        if spirv::find(Kind::Capability, capability)?
            .needed_extension(self.version)
            .is_some()
        {
            return None;
        }
        let first = self.of_kind(Kind::Opcode).next()?.span;
        let start = self.file.line_start(self.file.line_of(first.start));
        let top = Span {
            start,
            end: start,
            ..first
        };
        let line = format!("OpCapability {capability}{}", self.file.line_break());
        Some(Fix::new(format!("Declare `{capability}`"), top, line))
    }
}
