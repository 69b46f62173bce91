//! Completion on a directive's line.

use std::ops::Range;

use super::{About, Completions, Item, Place, Rank};
use crate::dialect::GlslVersion;
use crate::ide::Sort;
use crate::rules::text::preprocessor::DIRECTIVES;
use crate::tables::extensions;

fn plain(words: impl IntoIterator<Item = impl Into<String>>, sort: Sort) -> Vec<Item> {
    words
        .into_iter()
        .map(|word| Item::new(word, sort, Rank::Local, About::Nothing))
        .collect()
}

impl Place<'_> {
    /// `None` outside a directive, and in a macro's body, which is code.
    pub(super) fn in_directive(&self, range: Range<u32>) -> Option<Completions> {
        let (file, dialect) = (self.reader.file, self.reader.unit.dialect());
        let line = file.text
            [file.line_start(file.line_of(self.offset)) as usize..range.start as usize]
            .trim_start()
            .strip_prefix('#')?
            .trim_start();
        let (directive, rest) = line.split_at(
            line.find(|letter: char| !letter.is_ascii_alphabetic() && letter != '_')
                .unwrap_or(line.len()),
        );
        let items = match directive {
            "" => plain(
                DIRECTIVES
                    .iter()
                    .copied()
                    .filter(|name| dialect.is_glsl() || !["version", "extension"].contains(name)),
                Sort::Keyword,
            ),
            "include" | "include_with_pragmas" => return self.include_paths(rest),
            "define" if !rest.trim().is_empty() => return None,
            "if" | "ifdef" | "ifndef" | "elif" | "undef" => {
                let items = self
                    .macros()
                    .chain(plain(
                        (directive == "if" || directive == "elif").then_some("defined"),
                        Sort::Keyword,
                    ))
                    .collect();
                return Some(super::narrowed(items, self.typed, range));
            }
            "extension" if rest.contains(':') => {
                plain(["require", "enable", "warn", "disable"], Sort::Keyword)
            }
            "extension" => {
                let known = extensions::table()
                    .iter()
                    .filter(|entry| entry.rows().iter().any(|row| row.gate.is_open(dialect)));
                known
                    .map(|entry| {
                        Item::new(
                            entry.name.as_str(),
                            Sort::Constant,
                            Rank::Builtin,
                            About::Extension(entry),
                        )
                    })
                    .collect()
            }
            "version" if rest.trim().is_empty() => {
                let es = GlslVersion::ES.iter().map(|&number| {
                    GlslVersion {
                        number,
                        profile: crate::dialect::Profile::Es,
                    }
                    .to_string()
                });
                plain(
                    GlslVersion::DESKTOP
                        .iter()
                        .rev()
                        .map(u16::to_string)
                        .chain(es),
                    Sort::Constant,
                )
            }
            "version" => plain(["core", "compatibility", "es"], Sort::Keyword),
            "pragma" if rest.trim().is_empty() => {
                plain(dialect.spelling().pragmas.iter().copied(), Sort::Keyword)
            }
            _ => Vec::new(),
        };
        Some(Completions::whole(range, items))
    }

    /// `rest` is the text from the directive's name to the word being typed.
    fn include_paths(&self, rest: &str) -> Option<Completions> {
        let written = format!(
            "{}{}",
            rest.trim_start().strip_prefix(['"', '<'])?,
            self.typed
        );
        let (folder, name) =
            written.split_at(written.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
        let entries = if written.contains(['"', '>']) {
            Vec::new()
        } else {
            self.view
                .project
                .include_candidates(self.view.analysis, self.reader.unit, folder)
        };
        let items = entries.into_iter().map(|(name, is_folder)| {
            Item::new(
                name,
                if is_folder { Sort::Folder } else { Sort::File },
                Rank::Local,
                About::Nothing,
            )
        });
        Some(Completions::whole(
            self.offset - name.len() as u32..self.offset,
            items.collect(),
        ))
    }
}
