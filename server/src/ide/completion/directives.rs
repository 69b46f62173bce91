//! Completion on a directive's line.

use super::{About, Completions, Item, Place};
use crate::dialect::{Feature, GlslVersion, Profile};
use crate::ide::Sort;
use crate::preprocess::BEHAVIOURS;
use crate::tables::directives::{self, DEFINED, DirectiveKind, PRAGMAS};
use crate::tables::extensions;

impl<'a> Place<'a> {
    /// `None` outside a directive, and in a macro's body, which is code.
    pub fn in_directive(&self) -> Option<Completions> {
        let (directive, rest) = self.directive_and_rest()?;
        if directive.is_empty() {
            return Some(Completions::whole(self.range(), self.directives()));
        }
        let is_first_argument = rest.trim().is_empty();
        let items: Vec<Item> = match DirectiveKind::named(directive) {
            Some(DirectiveKind::Include) => return self.include_paths(rest),
            Some(DirectiveKind::Define) if !is_first_argument => return None,
            Some(DirectiveKind::If | DirectiveKind::Elif) => {
                return Some(self.macros_and(&[DEFINED]));
            }
            Some(kind) if kind.names_macros() => return Some(self.macros_and(&[])),
            Some(DirectiveKind::Extension) if rest.contains(':') => keywords(BEHAVIOURS),
            Some(DirectiveKind::Extension) => self.extensions(),
            Some(DirectiveKind::Version) if is_first_argument => versions(),
            Some(DirectiveKind::Version) => keywords(&Profile::ALL.map(|(name, _)| name)),
            Some(DirectiveKind::Pragma) if is_first_argument => self.pragmas(),
            _ => Vec::new(),
        };
        Some(Completions::whole(self.range(), items))
    }

    /// The directive's name, and the text from there to the word being typed.
    fn directive_and_rest(&self) -> Option<(&'a str, &'a str)> {
        let file = self.reader.file;
        let line_start = file.line_start(file.line_of(self.offset));
        let line = &file.text[line_start as usize..self.range().start as usize];
        let text = line.trim_start().strip_prefix('#')?.trim_start();
        let name_end = text.find(|letter: char| !letter.is_ascii_alphabetic() && letter != '_');
        Some(text.split_at(name_end.unwrap_or(text.len())))
    }

    fn directives(&self) -> Vec<Item> {
        let has_versions = self.allows(Feature::VersionDirective);
        let offered = directives::USUAL
            .iter()
            .filter(|(_, kind)| has_versions || !kind.needs_versions());
        offered
            .map(|&(name, _)| Item::plain(name, Sort::Keyword))
            .collect()
    }

    fn pragmas(&self) -> Vec<Item> {
        let language = self.reader.unit.language();
        let offered = PRAGMAS
            .iter()
            .filter(|pragma| pragma.languages.contains(&language));
        offered
            .map(|pragma| Item::plain(pragma.name, Sort::Keyword))
            .collect()
    }

    fn macros_and(&self, words: &[&str]) -> Completions {
        let mut items = self.macros();
        items.extend(keywords(words));
        Completions::narrowed(self.range(), items, self.typed)
    }

    fn extensions(&self) -> Vec<Item> {
        let dialect = self.reader.unit.dialect();
        let mut items: Vec<Item> = Vec::new();
        for extension in extensions::table().iter() {
            if extension.rows().iter().any(|row| row.gate.is_open(dialect)) {
                let about = About::Extension(extension);
                items.push(Item::builtin(&extension.name, Sort::Constant, about));
            }
        }
        items
    }

    fn include_paths(&self, rest: &str) -> Option<Completions> {
        let path = [rest.trim_start().strip_prefix(['"', '<'])?, self.typed].concat();
        let name_start = path.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
        let (folder, name) = path.split_at(name_start);
        let range = self.offset - name.len() as u32..self.offset;
        let is_closed = path.contains(['"', '>']);
        if is_closed {
            return Some(Completions::whole(range, Vec::new()));
        }
        let project = self.view.project;
        let entries = project.include_candidates(self.view.analysis, self.reader.unit, folder);
        let mut items: Vec<Item> = Vec::new();
        for part in entries {
            let sort = if part.is_folder {
                Sort::Folder
            } else {
                Sort::File
            };
            items.push(Item::plain(part.name, sort));
        }
        Some(Completions::whole(range, items))
    }
}

fn keywords(words: &[&str]) -> Vec<Item> {
    let item = |&word: &&str| Item::plain(word, Sort::Keyword);
    words.iter().map(item).collect()
}

fn versions() -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for number in GlslVersion::DESKTOP.iter().rev() {
        items.push(Item::plain(number.to_string(), Sort::Constant));
    }
    for &number in GlslVersion::ES.iter() {
        let profile = Profile::Es;
        let version = GlslVersion { number, profile };
        items.push(Item::plain(version.to_string(), Sort::Constant));
    }
    items
}
