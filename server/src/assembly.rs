//! SPIR-V assembly: which of its words are SPIR-V's names, and whether the module declares what they need.

use crate::dialect::{LATEST_SPIRV, Version};
use crate::rules::{self, Diagnostic, Fix, listed};
use crate::source::{FileId, SourceFile, Span};
use crate::tables::spirv::{self, Kind};

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub span: Span,
    /// Without quotes.
    pub text: &'a str,
    /// What kind of name belongs in its place.
    pub kind: Option<Kind>,
}

/// An instruction, the position of an operand after it, and the kind of name there.
const OPERANDS: &[(&str, usize, Kind)] = &[
    ("OpCapability", 0, Kind::Capability),
    ("OpExtension", 0, Kind::Extension),
    ("OpExecutionMode", 1, Kind::ExecutionMode),
    ("OpExecutionModeId", 1, Kind::ExecutionMode),
    ("OpDecorate", 1, Kind::Decoration),
    ("OpMemberDecorate", 2, Kind::Decoration),
    ("OpTypePointer", 0, Kind::StorageClass),
    ("OpVariable", 1, Kind::StorageClass),
];

/// Splits at blanks, keeps a string together, and leaves out comments.
fn split(text: &str) -> Vec<Word<'_>> {
    let (mut words, mut rest) = (
        Vec::new(),
        text.trim_start_matches(|blank: char| blank.is_whitespace() || blank == '\u{FEFF}'),
    );
    while !rest.is_empty() {
        let mut escaped = false;
        let closes = |byte: u8| {
            let is_end = !escaped && byte == b'"';
            escaped = !escaped && byte == b'\\';
            is_end
        };
        let length = match rest.as_bytes()[0] {
            b';' => rest.find('\n'),
            b'"' => rest.bytes().skip(1).position(closes).map(|end| end + 2),
            _ => rest.find(|end: char| end.is_whitespace() || end == ';'),
        };
        let (word, after) = rest.split_at(length.unwrap_or(rest.len()));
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

pub fn words(text: &str) -> Vec<Word<'_>> {
    let mut words = split(text);
    let standard_set = words
        .windows(4)
        .find(|four| four[2].text == "OpExtInstImport" && four[3].text == "GLSL.std.450")
        .map(|four| four[0].text);
    let mut instruction = ("", 0);
    for index in 0..words.len() {
        let (word, before) = (words[index], words[index.saturating_sub(1)].text);
        let is_quoted = text.as_bytes()[word.span.start as usize] == b'"';
        words[index].kind = if !is_quoted
            && word.text.starts_with("Op")
            && word.text[2..].starts_with(|letter: char| letter.is_ascii_uppercase())
            && !word.text.starts_with("OpenCL")
        {
            instruction = (word.text, index + 1);
            Some(Kind::Opcode)
        } else if word.text.starts_with(['%', '!', '=']) {
            None
        } else if before == "BuiltIn" {
            Some(Kind::BuiltIn)
        } else if instruction.0 == "OpExtInst" && Some(before) == standard_set {
            Some(Kind::ExtendedInstruction)
        } else {
            OPERANDS
                .iter()
                .find(|row| row.0 == instruction.0 && instruction.1 + row.1 == index)
                .map(|row| row.2)
        };
    }
    words
}

impl Word<'_> {
    pub fn resolve(&self) -> Option<spirv::SpirvName> {
        self.text.parse().map_or_else(
            |_| spirv::find(self.kind?, self.text),
            |number| spirv::numbered(self.kind?, number),
        )
    }
}

pub fn diagnose(file: &SourceFile) -> Vec<Diagnostic> {
    let words = words(&file.text);
    let of_kind = |kind: Kind| words.iter().filter(move |word| word.kind == Some(kind));
    let declared = spirv::with_implied(
        of_kind(Kind::Capability)
            .filter_map(Word::resolve)
            .map(|known| known.name),
    );
    // A disassembler writes the version in a comment. Without one, the newest is assumed.
    let version = file
        .text
        .lines()
        .take(8)
        .find_map(|line| Version::parse(line.strip_prefix("; Version: ")?.trim()))
        .unwrap_or(LATEST_SPIRV);
    let mut reported: Vec<&str> = Vec::new();
    let judge = |word: &Word<'_>| {
        let kind = word.kind?;
        let Some(known) = word.resolve() else {
            return Some(
                rules::spirv_name::unknown(word.span, kind, word.text, kind == Kind::Extension)
                    .error_if(kind != Kind::Extension),
            );
        };
        if kind == Kind::Capability {
            return rules::spirv_capability::lacking_extension(
                word.span,
                &known,
                version,
                |name| of_kind(Kind::Extension).any(|extension| extension.text == name),
            );
        }
        // A piece of a module declares nothing, and is not held to it.
        let is_lacking = matches!(kind, Kind::Opcode | Kind::ExtendedInstruction)
            && !declared.is_empty()
            && !known
                .capabilities
                .iter()
                .any(|name| declared.contains(&name));
        let first = known
            .capabilities
            .iter()
            .next()
            .filter(|first| is_lacking && !reported.contains(first))?;
        reported.push(first);
        let message = format!(
            "`{}` needs the capability {}",
            known.name,
            listed(
                known.capabilities.iter().map(|name| format!("`{name}`")),
                "or"
            )
        );
        let needs_nothing_more = spirv::find(Kind::Capability, first)
            .is_some_and(|capability| capability.needed_extension(version).is_none());
        let top = of_kind(Kind::Opcode)
            .next()
            .filter(|_| needs_nothing_more)
            .map(|word| word.span.at_start());
        let fix = top.map(|top| {
            Fix::new(
                format!("Declare `{first}`"),
                top,
                format!("OpCapability {first}{}", file.line_break()),
            )
        });
        Some(
            rules::spirv_capability::RULE
                .at(word.span, message)
                .fix(fix),
        )
    };
    words
        .iter()
        .filter_map(judge)
        .take(2 * crate::source::Limit::Diagnostics.most())
        .collect()
}
