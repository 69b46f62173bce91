//! The references in one program's file in focus, and in the macros that it expands.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Certainty, Reference, Sought};
use crate::ide::Location;
use crate::ide::calls::CallItem;
use crate::ide::meaning::{Meaning, Reader, is_vague};
use crate::preprocess::{Kind, RawToken, is_include};
use crate::sema::{Occurrence, Referent};
use crate::source::{FileId, Span};
use crate::tables::words::{self, Qualifiers, WordKind};

/// Those that no configuration compiles. Only a macro is known by its name alone.
pub(super) fn in_dead_text(readers: &[Reader<'_>], sought: &Sought) -> Vec<Reference> {
    let mut found: Vec<Reference> = Vec::new();
    for reader in readers {
        let is_dead = |token: &RawToken| {
            readers
                .iter()
                .filter(|other| Arc::ptr_eq(other.file, reader.file))
                .all(|other| other.unit.is_inactive(token.start))
        };
        let certainty = if sought.meaning.is_macro() {
            Certainty::Likely
        } else {
            Certainty::Unknown
        };
        for token in reader
            .file
            .tokens
            .iter()
            .filter(|token| token.name == sought.name && is_dead(token))
        {
            found.push(mention(
                Location::in_file(reader.file, token.start..token.end),
                certainty,
            ));
        }
    }
    found
}

/// In the text that this program compiles.
pub(super) fn references(reader: Reader<'_>, sought: &Sought) -> Vec<Reference> {
    // A word in a macro or a template occurs once for each expansion or instance.
    let mut compiled: FxHashMap<Span, Vec<&Occurrence>> = FxHashMap::default();
    for occurrence in reader.unit.occurrences() {
        if occurrence.name == sought.name {
            let at_span = compiled.entry(occurrence.span).or_default();
            at_span.push(occurrence);
        }
    }
    let finder = Finder { reader, sought };
    let mut found: Vec<Reference> = Vec::new();
    for (&span, occurrences) in &compiled {
        found.extend(finder.in_code(span, occurrences));
    }
    for (index, token) in reader.file.tokens.iter().enumerate() {
        let may_name_it = token.kind == Kind::String || token.name == sought.name;
        if !may_name_it || reader.unit.is_inactive(token.start) {
            continue;
        }
        if token.kind == Kind::String {
            found.extend(finder.in_string(index));
        } else if !compiled.contains_key(&reader.span(index)) {
            found.extend(finder.in_text(index));
        }
    }
    found
}

struct Finder<'a> {
    reader: Reader<'a>,
    sought: &'a Sought,
}

impl Finder<'_> {
    /// For a word that was compiled, with all that it meant.
    fn in_code(&self, span: Span, occurrences: &[&Occurrence]) -> Option<Reference> {
        let location = Location::of(self.reader.unit, span)?;
        let (own, others): (Vec<&Occurrence>, Vec<&Occurrence>) = occurrences
            .iter()
            .partition(|occurrence| self.is_sought(occurrence));
        let Some(first) = own.first() else {
            // A member of a template's parameter may be anything.
            let is_unknown = |other: &&Occurrence| matches!(other.referent, Referent::Unknown);
            let may_be_sought = !self.sought.is_private && others.iter().all(is_unknown);
            return may_be_sought.then(|| mention(location, Certainty::Unknown));
        };
        let has_other_meaning = others.iter().any(|other| !is_vague(&other.referent));
        let is_tied_to_macro = own.iter().any(|own| self.is_tied_to_macro(own));
        Some(Reference {
            location,
            certainty: Certainty::Sure,
            declares: own.iter().any(|occurrence| occurrence.declares),
            writes: own.iter().any(|occurrence| occurrence.writes),
            is_entangled: has_other_meaning || is_tied_to_macro,
            caller: CallItem::around(self.reader, first.site),
        })
    }

    fn is_sought(&self, occurrence: &Occurrence) -> bool {
        let meaning = Meaning::Code(occurrence.referent.clone());
        self.sought.is(self.reader, &meaning)
    }

    /// A macro pastes the name together, or takes a local from whoever expands it.
    fn is_tied_to_macro(&self, occurrence: &Occurrence) -> bool {
        if occurrence.synthetic {
            return true;
        }
        self.sought.is_private
            && is_from_macro(occurrence)
            && !self.is_declared_by_macro_in(occurrence.span.file)
    }

    fn is_declared_by_macro_in(&self, file: FileId) -> bool {
        self.reader.unit.occurrences().any(|occurrence| {
            occurrence.declares
                && occurrence.name == self.sought.name
                && occurrence.span.file == file
                && is_from_macro(occurrence)
        })
    }

    /// For a word that `sema` never saw: a macro, or one in text that has no body.
    fn in_text(&self, index: usize) -> Option<Reference> {
        let token: &RawToken = &self.reader.file.tokens[index];
        let location = Location::in_file(self.reader.file, token.start..token.end);
        self.judge(index, location, self.reader.meaning(index))
    }

    fn in_string(&self, index: usize) -> Option<Reference> {
        let reader = self.reader;
        let owner = reader.before(index, 2)?.name;
        let attribute =
            words::find_ignoring_case(reader.unit.language(), owner, &[WordKind::Attribute])?;
        if !attribute.has(Qualifiers::NAMES_FUNCTION) {
            return None;
        }
        let token: &RawToken = &reader.file.tokens[index];
        let quoted = reader.file.text_of(token);
        if quoted.strip_prefix('"')?.strip_suffix('"')? != self.sought.name.as_str() {
            return None;
        }
        let location = Location::in_file(reader.file, token.start + 1..token.end - 1);
        let function = reader.lookup(self.sought.name, token.start);
        self.judge(index, location, function.map(Meaning::from))
    }

    fn judge(
        &self,
        index: usize,
        location: Location,
        meaning: Option<Meaning>,
    ) -> Option<Reference> {
        let certainty = self.certainty(index, meaning)?;
        Some(Reference {
            declares: self.sought.is_declared_at(&location),
            ..mention(location, certainty)
        })
    }

    /// `None` if the token at this index is no reference.
    fn certainty(&self, index: usize, meaning: Option<Meaning>) -> Option<Certainty> {
        let Finder { reader, sought } = *self;
        let line = reader.directive_at(index).unwrap_or_default();
        let directive: &str = line.first().map_or("", |word| word.name.as_str());
        // Paths and messages hold no names.
        if is_include(directive) || directive == "error" {
            return None;
        }
        if let Some(meaning) = &meaning
            && sought.is(reader, meaning)
        {
            return Some(Certainty::Sure);
        }
        // A macro may be tested before it is defined, as in a guard.
        let is_undeclared = matches!(meaning, None | Some(Meaning::MacroParameter(_)));
        if is_undeclared && !directive.is_empty() && self.seeks_macro_of_this_program() {
            return Some(Certainty::Likely);
        }
        (meaning.is_none() && !sought.is_private).then_some(Certainty::Unknown)
    }

    fn seeks_macro_of_this_program(&self) -> bool {
        let meaning = &self.sought.meaning;
        meaning.is_macro() && self.sought.is(self.reader, meaning)
    }
}

fn is_from_macro(occurrence: &Occurrence) -> bool {
    occurrence.span != occurrence.site
}

/// A reference of which only the place is known.
fn mention(location: Location, certainty: Certainty) -> Reference {
    Reference {
        location,
        certainty,
        declares: false,
        writes: false,
        is_entangled: false,
        caller: None,
    }
}
