//! Cuts a command line into flags with their values.

use super::error::{FlagError, Result};
use super::table::{self, FlagRow, Meaning, Values};
use crate::dialect::{Compiler, Stage};
use crate::source::is_identifier;

#[derive(Debug)]
pub enum Argument<'a> {
    Flag(Flag<'a>),
    Unknown(&'a str),
    /// No flag, and so probably a file.
    Other(&'a str),
}

#[derive(Debug)]
pub struct Flag<'a> {
    pub row: &'static FlagRow,
    pub values: Vec<&'a str>,
    /// As they are written.
    pub words: &'a [String],
}

impl<'a> Flag<'a> {
    /// Empty if it has none.
    pub fn value(&self) -> &'a str {
        self.values.first().copied().unwrap_or_default()
    }

    /// Whether it says that the text is HLSL, to a compiler that is not DXC.
    pub fn chooses_hlsl(&self) -> bool {
        match self.row.meaning {
            Some(Meaning::DefineOrHlsl) => self.values.is_empty(),
            Some(Meaning::Language) => self.value() == "hlsl",
            _ => false,
        }
    }
}

/// As this compiler reads them. A flag that only another one has is read as that one does.
pub fn read_flags(words: &[String], compiler: Compiler) -> Result<Vec<Argument<'_>>> {
    let mut arguments = Vec::new();
    let mut rest = words;
    while let Some(word) = rest.first() {
        let Some((row, joined)) = look_up(word, compiler) else {
            arguments.push(if word.len() > 1 && word.starts_with('-') {
                Argument::Unknown(word)
            } else {
                Argument::Other(word)
            });
            rest = &rest[1..];
            continue;
        };
        let count = if joined.is_empty() {
            values_after(row, &rest[1..])
        } else {
            0
        };
        let (own, after) = rest
            .split_at_checked(1 + count)
            .ok_or(FlagError::MissingValue(row.name))?;
        let joined =
            Some(joined.strip_prefix('=').unwrap_or(joined)).filter(|_| !joined.is_empty());
        let values = joined
            .into_iter()
            .chain(own[1..].iter().map(String::as_str))
            .collect();
        arguments.push(Argument::Flag(Flag {
            row,
            values,
            words: own,
        }));
        rest = after;
    }
    Ok(arguments)
}

/// The row, and what is joined to its name.
fn look_up(word: &str, compiler: Compiler) -> Option<(&'static FlagRow, &str)> {
    let row = match word.strip_prefix('/') {
        // DXC and FXC take `/T` for `-T`. Only a folder or a file may follow with more slashes.
        Some(flag)
            if compiler == Compiler::Dxc
                && (!flag.contains('/') || flag.starts_with(['I', 'F'])) =>
        {
            table::find(compiler, &format!("-{flag}"))
        }
        _ => table::find(compiler, word).or_else(|| borrowed_row(word, compiler)),
    }?;
    Some((row, &word[row.name.len()..]))
}

/// Several of DXC's flags look like the others', so it only borrows those that name an output.
fn borrowed_row(word: &str, compiler: Compiler) -> Option<&'static FlagRow> {
    let mut rows = Compiler::ALL
        .into_iter()
        .filter_map(|other| table::find(other, word));
    rows.find(|row| {
        compiler != Compiler::Dxc || row.meaning.is_none() && row.values == Values::Words(1)
    })
}

fn values_after(row: &FlagRow, next: &[String]) -> usize {
    let is_definition = |word: &String| word.split(['=', '(']).next().is_some_and(is_identifier);
    match row.values {
        Values::One if row.meaning == Some(Meaning::DefineOrHlsl) => {
            next.first().is_some_and(is_definition).into()
        }
        Values::One => 1,
        Values::Words(count) => count,
        Values::Joined => 0,
        Values::Numbers => {
            let is_value = |word: &&String| {
                word.ends_with(|last: char| last.is_ascii_digit()) && !word.starts_with('-')
                    || Stage::named(word).is_some()
            };
            next.iter().take_while(is_value).count()
        }
    }
}

/// The one to which the fewest words are foreign. Of several, `known` comes first.
pub(super) fn likeliest_compiler(words: &[String], known: Option<Compiler>) -> Compiler {
    if words.is_empty() {
        return Compiler::Glslang;
    }
    let is_profile = |word: &String| {
        look_up(word, Compiler::Dxc).is_some_and(|(row, _)| row.meaning == Some(Meaning::Profile))
    };
    if known == Some(Compiler::Dxc) || words.iter().any(is_profile) {
        return Compiler::Dxc;
    }
    let foreign = |&compiler: &Compiler| {
        let is_foreign = |argument: &&Argument<'_>| match argument {
            Argument::Flag(flag) => flag.row.compiler != compiler || flag.value().starts_with('-'),
            Argument::Unknown(_) | Argument::Other(_) => true,
        };
        // A flag that lacks its value is still the compiler's own.
        read_flags(words, compiler).map_or(1, |arguments| {
            2 * arguments.iter().filter(is_foreign).count()
        })
    };
    known
        .into_iter()
        .chain(Compiler::ALL)
        .min_by_key(foreign)
        .unwrap_or(Compiler::Glslang)
}
