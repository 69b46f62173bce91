//! Colours for every token, so that an editor needs no grammar of its own.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::meaning::{Meaning, Reader};
use super::{Sort, View};
use crate::assembly;
use crate::preprocess::{Kind, LexedFile};
use crate::sema::{Referent, Symbol, why_read_only};
use crate::source::FileId;
use crate::tables::spirv;

bitflags::bitflags! {
    /// In the order of the protocol's legend.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modifiers: u32 {
        const DECLARATION = 1;
        const READ_ONLY = 1 << 1;
        const STATIC = 1 << 2;
        const BUILTIN = 1 << 3;
        const INACTIVE = 1 << 4;
    }
}

#[derive(Clone, Debug)]
pub struct Coloured {
    /// Within one line.
    pub range: Range<u32>,
    pub sort: Sort,
    pub modifiers: Modifiers,
}

fn of_meaning(reader: Reader<'_>, meaning: &Meaning) -> (Sort, Modifiers) {
    let (model, sort) = (reader.model, meaning.sort(reader.model));
    let mut modifiers = Modifiers::empty();
    let is_builtin = meaning
        .declaration(model)
        .is_none_or(|span| span.file == FileId::GENERATED);
    modifiers.set(
        Modifiers::BUILTIN,
        is_builtin
            && matches!(
                sort,
                Sort::Type
                    | Sort::Function
                    | Sort::Method
                    | Sort::Variable
                    | Sort::Constant
                    | Sort::Attribute
                    | Sort::Field
                    | Sort::Struct
            )
            && !matches!(
                meaning,
                Meaning::Code(Referent::Unknown | Referent::Swizzle { .. })
            ),
    );
    if let Meaning::Code(Referent::Symbol(Symbol::Variable(id))) = *meaning {
        modifiers.set(
            Modifiers::READ_ONLY,
            why_read_only(model, id, reader.unit.dialect()).is_some(),
        );
        modifiers.set(
            Modifiers::STATIC,
            model[id].is(crate::tables::words::Qualifiers::STATIC),
        );
    }
    (sort, modifiers)
}

fn of_program(reader: Reader<'_>, within: &Range<u32>, found: &mut Vec<Coloured>) {
    let (unit, tokens) = (reader.unit, &reader.file.tokens);
    let mut known: FxHashMap<u32, (Sort, Modifiers)> = FxHashMap::default();
    for occurrence in unit.occurrences().filter(|occurrence| {
        occurrence.span.file == unit.focus()
            && !occurrence.synthetic
            && within.contains(&occurrence.span.start)
    }) {
        known.entry(occurrence.span.start).or_insert_with(|| {
            let (sort, modifiers) = of_meaning(reader, &Meaning::Code(occurrence.referent.clone()));
            (
                sort,
                if occurrence.declares {
                    modifiers | Modifiers::DECLARATION
                } else {
                    modifiers
                },
            )
        });
    }
    known.extend(
        unit.notes()
            .flat_map(|notes| &notes.macros)
            .map(|used| (used.name.start, (Sort::Macro, Modifiers::empty()))),
    );
    // What a name means where the compiler is blind hardly differs within a file, and guessing is slow.
    let mut guessed = FxHashMap::default();
    let mut directive = "";
    for (index, token) in tokens.iter().enumerate() {
        let follows_hash = reader
            .before(index, 1)
            .is_some_and(|before| before.starts_directive())
            && !token.starts_line();
        directive = if follows_hash {
            token.name.as_str()
        } else if token.starts_line() {
            ""
        } else {
            directive
        };
        let colour = match token.kind {
            _ if !within.contains(&token.start) => continue,
            _ if follows_hash || token.starts_directive() => (Sort::Keyword, Modifiers::empty()),
            Kind::Word if known.contains_key(&token.start) => known[&token.start],
            _ if directive.starts_with("include") => (Sort::String, Modifiers::empty()),
            Kind::Word if !directive.is_empty() && directive != "define" => {
                (Sort::Macro, Modifiers::empty())
            }
            Kind::Word => *guessed
                .entry((token.name, reader.follows(index, Kind::Dot)))
                .or_insert_with(|| {
                    let by_shape = if tokens
                        .get(index + 1)
                        .is_some_and(|next| next.kind == Kind::OpenParen)
                    {
                        Sort::Function
                    } else if reader.follows(index, Kind::Dot) {
                        Sort::Field
                    } else {
                        Sort::Variable
                    };
                    reader
                        .guess(index)
                        .filter(|meaning| !matches!(meaning, Meaning::Textual(_)))
                        .map_or((by_shape, Modifiers::empty()), |meaning| {
                            of_meaning(reader, &meaning)
                        })
                }),
            Kind::Number => (Sort::Number, Modifiers::empty()),
            Kind::String | Kind::Character => (Sort::String, Modifiers::empty()),
            kind if kind.precedence().is_some()
                || kind.compounded().is_some()
                || matches!(
                    kind,
                    Kind::Assign
                        | Kind::Bang
                        | Kind::Tilde
                        | Kind::Question
                        | Kind::Increment
                        | Kind::Decrement
                ) =>
            {
                (Sort::Operator, Modifiers::empty())
            }
            _ => continue,
        };
        found.push(Coloured {
            range: token.start..token.end,
            sort: colour.0,
            modifiers: colour.1,
        });
    }
}

fn of_assembly(file: &LexedFile) -> Vec<Coloured> {
    let colour = |word: assembly::Word<'_>| {
        let sort = match (word.kind, file.text.as_bytes()[word.span.start as usize]) {
            (_, b'"') => Sort::String,
            (_, b'%') => Sort::Variable,
            (_, b'=') => Sort::Operator,
            (_, b'0'..=b'9' | b'-') => Sort::Number,
            (Some(spirv::Kind::Opcode | spirv::Kind::ExtendedInstruction), _) => Sort::Function,
            _ => Sort::EnumMember,
        };
        Coloured {
            range: word.span.start..word.span.end,
            sort,
            modifiers: Modifiers::empty(),
        }
    };
    assembly::words(&file.text)
        .into_iter()
        .map(colour)
        .collect()
}

/// In order, and without overlaps.
pub fn colours(view: View<'_>, within: Range<u32>) -> Vec<Coloured> {
    let (analysis, file) = (view.analysis, &view.analysis.file);
    let mut found = if analysis.is_assembly {
        of_assembly(file)
    } else {
        Vec::new()
    };
    analysis
        .units()
        .for_each(|unit| of_program(Reader::of(unit), &within, &mut found));
    let comments = file.comments.iter().filter(|comment| {
        !analysis.is_assembly && comment.end > within.start && comment.start < within.end
    });
    found.extend(comments.map(|comment| Coloured {
        range: comment.clone(),
        sort: Sort::Comment,
        modifiers: Modifiers::empty(),
    }));
    found.sort_by_key(|coloured| coloured.range.start);
    found.dedup_by(|later, first| later.range.start < first.range.end);
    let inactive = analysis.inactive();
    let by_line = |mut coloured: Coloured| {
        let Range { start, end } = coloured.range;
        coloured.modifiers.set(
            Modifiers::INACTIVE,
            inactive
                .get(inactive.partition_point(|span| span.end <= start))
                .is_some_and(|span| span.start <= start),
        );
        (file.line_of(start)..=file.line_of(end)).filter_map(move |line| {
            let range = start.max(file.line_start(line))
                ..end.min(file.line_start(line) + file.line(line).len() as u32);
            (!range.is_empty()).then(|| Coloured {
                range,
                ..coloured.clone()
            })
        })
    };
    found.into_iter().flat_map(by_line).collect()
}
