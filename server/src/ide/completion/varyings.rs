//! After `in`: what the stage before writes and this one does not read yet.

use super::place::{Place, ends_statement};
use super::{Item, Rank};
use crate::dialect::{Feature, Language, Stage};
use crate::ide::Sort;
use crate::preprocess::{Kind, RawToken};
use crate::project::Linker;
use crate::reflect::boundary::{Link, Slot};
use crate::rules::Fix;
use crate::source::{FileId, Name};

/// What is written of the declaration so far.
struct Begun<'a> {
    statement: &'a [RawToken],
    /// The type, if that is written already.
    ty: Option<Name>,
    location: Option<i64>,
}

impl<'a> Place<'a> {
    pub fn unread_varyings(&self) -> Vec<Item> {
        let Some(begun) = self.begun_input() else {
            return Vec::new();
        };
        let linker = Linker::new(self.view.project, self.view.is_cancelled);
        let mut items = Vec::new();
        for face in linker.faces_of(&linker.adopt(self.view.analysis)) {
            for producer in linker.producers_of(&face) {
                let mut link = Link::new(&producer, &face);
                link.joints
                    .retain(|joint| !joint.input.span.touches(FileId::ROOT, self.offset));
                let unread = producer
                    .outputs
                    .iter()
                    .filter(|output| !link.reads(output) && output.block.is_none());
                let source = self.view.project.display(producer.path());
                items.extend(
                    unread
                        .filter_map(|output| self.varying_item(&begun, output, face.stage))
                        .map(|item| item.detailed(format!("from {source}"))),
                );
            }
        }
        items
    }

    fn begun_input(&self) -> Option<Begun<'a>> {
        let file = self.reader.file;
        if !self.allows(Feature::StageVariables) || self.reader.function_at(self.offset).is_some() {
            return None;
        }
        let line_start = file.tokens[..self.index]
            .iter()
            .rposition(RawToken::starts_line)?;
        let statement = file.tokens[line_start..self.index]
            .rsplit(ends_statement)
            .next()?;
        let keyword = statement
            .iter()
            .position(|token| token.name == "in" || token.name == "varying")?;
        let count = |kind: Kind| statement.iter().filter(|token| token.kind == kind).count();
        if count(Kind::OpenParen) != count(Kind::CloseParen) || statement.len() > keyword + 2 {
            return None;
        }
        let location = statement
            .windows(3)
            .find(|words| words[0].name == "location");
        Some(Begun {
            statement,
            ty: statement.get(keyword + 1).map(|token| token.name),
            location: location.and_then(|words| file.text_of(&words[2]).parse().ok()),
        })
    }

    fn varying_item(&self, begun: &Begun<'_>, output: &Slot, stage: Stage) -> Option<Item> {
        let is_elsewhere = begun
            .location
            .zip(output.location)
            .is_some_and(|(own, theirs)| own != theirs);
        let element = output.ty.innermost().spell(Language::Glsl);
        if is_elsewhere || begun.ty.is_some_and(|ty| ty != element.as_str()) {
            return None;
        }
        let brackets = if stage == Stage::Fragment || output.is_patch {
            ""
        } else {
            "[]"
        };
        let whole = output
            .ty
            .declare(&format!("{}{brackets}", output.name), Language::Glsl);
        let label = if begun.ty.is_some() {
            &whole[element.len() + 1..]
        } else {
            &whole
        };

        let lacks = |word: &str| !begun.statement.iter().any(|token| token.name == word);
        let layout = output
            .location
            .filter(|_| lacks("layout"))
            .map(|location| format!("layout(location = {location}) "));
        let interpolation = output
            .interpolation
            .filter(|word| lacks(word) && lacks("layout"))
            .map(|word| format!("{word} "));
        let qualifiers: String = layout.into_iter().chain(interpolation).collect();
        let start = begun.statement[0].span(self.reader.unit.focus()).at_start();
        Some(Item {
            fix: (!qualifiers.is_empty())
                .then(|| Fix::new("Qualify it as its output", start, qualifiers)),
            ..Item::plain(label, Sort::Variable).ranked(Rank::Varying)
        })
    }
}
