//! Reads declarations one statement at a time, and lays structs out as it meets them.

use rustc_hash::FxHashMap;

use super::constants::evaluate;
use super::words::{Word, find_outside, group_length, is_function, split_at_commas, split_group};
use super::{Extent, HostMember, HostStruct, known_type};
use crate::preprocess::Kind;
use crate::sema::Undeclared;
use crate::source::{Name, Span};

/// What lies deeper in namespaces and structs is passed over.
const MOST_DEPTH: usize = 32;
const INT: Extent = Extent {
    size: 4,
    alignment: 4,
};
/// These change no layout.
const IDLE_WORDS: &[&str] = &[
    "const",
    "constexpr",
    "volatile",
    "mutable",
    "inline",
    "struct",
    "enum",
    "class",
];
const ACCESS_WORDS: &[&str] = &["public", "private", "protected"];

pub(super) fn read(words: &[Word]) -> Vec<HostStruct> {
    let mut reader = Reader::default();
    reader.scope(words, None, 0);
    reader.structs
}

/// Names are known without their namespaces, so one that means two things is unknown.
#[derive(Default)]
struct Reader {
    types: FxHashMap<Name, Option<Extent>>,
    constants: FxHashMap<Name, Option<i64>>,
    structs: Vec<HostStruct>,
}

/// A struct whose members are being read.
struct Record {
    is_union: bool,
    members: Vec<HostMember>,
    /// So far. `None` once a member's place is not known.
    extent: Option<Extent>,
}

impl Record {
    /// Returns the member's offset.
    fn place(&mut self, member: Option<Extent>) -> Option<u64> {
        let (whole, member) = self.extent.take().zip(member)?;
        let offset = if self.is_union {
            0
        } else {
            whole.size.checked_next_multiple_of(member.alignment)?
        };
        self.extent = Some(Extent {
            size: whole.size.max(offset.checked_add(member.size)?),
            alignment: whole.alignment.max(member.alignment),
        });
        Some(offset)
    }
}

fn declare<T: PartialEq + Copy>(
    names: &mut FxHashMap<Name, Option<T>>,
    name: Name,
    value: Option<T>,
) {
    let known = names.entry(name).or_insert(value);
    if *known != value {
        *known = None;
    }
}

/// How many words the first statement takes.
fn statement_length(words: &[Word]) -> usize {
    let Some(stop) = find_outside(words, &[Kind::Semicolon, Kind::OpenBrace]) else {
        return words.len();
    };
    let end = stop + group_length(&words[stop..]);
    let ends_with_brace =
        words[0].is("namespace") || words[0].is("extern") || is_function(&words[..stop]);
    if words[stop].kind == Kind::Semicolon || ends_with_brace {
        return end;
    }
    find_outside(&words[end..], &[Kind::Semicolon])
        .map_or(words.len(), |semicolon| end + semicolon + 1)
}

impl Reader {
    fn scope(&mut self, mut words: &[Word], mut record: Option<&mut Record>, depth: usize) {
        while let [first, ..] = words {
            if ACCESS_WORDS.contains(&first.name.as_str()) {
                words = words.get(2..).unwrap_or_default();
                continue;
            }
            let (statement, rest) = words.split_at(statement_length(words));
            let ends_plainly = statement
                .last()
                .is_some_and(|last| last.kind == Kind::Semicolon);
            self.statement(
                &statement[..statement.len() - usize::from(ends_plainly)],
                record.as_deref_mut(),
                depth,
            );
            words = rest;
        }
    }

    fn statement(&mut self, words: &[Word], record: Option<&mut Record>, depth: usize) {
        let [first, rest @ ..] = words else {
            return;
        };
        match first.name.as_str() {
            "namespace" | "extern" => {
                if let Some(brace) =
                    find_outside(words, &[Kind::OpenBrace]).filter(|_| depth < MOST_DEPTH)
                {
                    self.scope(split_group(&words[brace..]).0, None, depth + 1);
                }
            }
            "using" => self.alias(rest),
            "typedef" => self.typedef(rest, depth),
            "template" | "friend" | "static_assert" => {}
            _ if is_function(words) => {
                // A macro that we lack looks like a function too, and may declare members.
                if let Some(record) = record.filter(|_| Reader::may_be_macro(words)) {
                    record.extent = None;
                }
            }
            _ => self.variables(words, record, depth),
        }
    }

    fn may_be_macro(words: &[Word]) -> bool {
        let is_pointer = words
            .windows(2)
            .any(|pair| pair[0].kind == Kind::OpenParen && pair[1].kind == Kind::Star);
        let starts_with_call = matches!(words, [_, open, ..] if open.kind == Kind::OpenParen);
        is_pointer || starts_with_call && Undeclared::looks_like_macro(words[0].name)
    }

    fn alias(&mut self, words: &[Word]) {
        if let [name, sign, ty @ ..] = words
            && sign.kind == Kind::Assign
        {
            let (extent, rest) = self.named_type(ty);
            let extent = self.with_dimensions(extent, rest).map(|(whole, _)| whole);
            declare(&mut self.types, name.name, extent);
        }
    }

    fn typedef(&mut self, words: &[Word], depth: usize) {
        let defined = self.structs.len();
        let (extent, declarators) = self.any_type(words, depth);
        for declarator in split_at_commas(declarators) {
            let Some(position) = declarator.iter().position(|word| word.kind == Kind::Word) else {
                continue;
            };
            let name = &declarator[position];
            let whole = self
                .with_dimensions(extent, &declarator[position + 1..])
                .filter(|_| position == 0);
            declare(&mut self.types, name.name, whole.map(|(whole, _)| whole));
            if let Some(unnamed) = self.structs[defined..]
                .last_mut()
                .filter(|last| last.name.is_empty())
            {
                unnamed.name = name.name;
            }
        }
    }

    fn variables(&mut self, words: &[Word], record: Option<&mut Record>, depth: usize) {
        let heading =
            &words[..find_outside(words, &[Kind::OpenBrace, Kind::Assign]).unwrap_or(words.len())];
        let is_static = heading.iter().any(|word| word.is("static"));
        let (alignment, after) = self.alignment(&words[usize::from(words[0].is("static"))..]);
        let defined = self.structs.len();
        let (extent, declarators) = self.any_type(after, depth);
        let extent = extent.zip(alignment).map(|(extent, stated)| Extent {
            alignment: extent.alignment.max(stated),
            ..extent
        });
        let Some(record) = record.filter(|_| !is_static) else {
            return self.constants_of(declarators);
        };

        if declarators.is_empty() {
            // A struct or a union without a name takes room. The definition of a type takes none.
            let is_anonymous = self.structs[defined..]
                .last()
                .is_some_and(|last| last.name.is_empty());
            let is_definition = after.iter().any(|word| word.kind == Kind::OpenBrace)
                || after
                    .first()
                    .is_some_and(|word| IDLE_WORDS.contains(&word.name.as_str()));
            if is_anonymous || !is_definition {
                record.place(extent.filter(|_| is_anonymous));
            }
            return;
        }
        for (position, declarator) in split_at_commas(declarators).into_iter().enumerate() {
            let statement =
                (position == 0 && !words[0].is_from_macro).then(|| words[0].span.at_start());
            self.member(record, extent, declarator, statement);
        }
    }

    fn member(
        &self,
        record: &mut Record,
        extent: Option<Extent>,
        declarator: &[Word],
        statement: Option<Span>,
    ) {
        let named = declarator
            .split_first()
            .filter(|(name, _)| name.kind == Kind::Word);
        let whole = named.and_then(|(_, rest)| self.with_dimensions(extent, rest));
        let offset = record.place(whole.map(|(whole, _)| whole));
        if let (Some((name, _)), Some((whole, stride)), Some(offset)) = (named, whole, offset) {
            record.members.push(HostMember {
                name: name.name,
                span: name.span,
                statement,
                offset,
                size: whole.size,
                stride,
            });
        }
    }

    fn constants_of(&mut self, declarators: &[Word]) {
        for declarator in split_at_commas(declarators) {
            if let [name, sign, value @ ..] = declarator
                && sign.kind == Kind::Assign
            {
                let value = self.constant(value);
                declare(&mut self.constants, name.name, value);
            }
        }
    }

    fn constant(&self, words: &[Word]) -> Option<i64> {
        evaluate(words, &|name| *self.constants.get(&name)?)
    }

    /// The array that these brackets make, with its stride. `None` if more than an initializer follows them.
    fn with_dimensions(
        &self,
        element: Option<Extent>,
        mut words: &[Word],
    ) -> Option<(Extent, Option<u64>)> {
        let mut lengths: Vec<u64> = Vec::new();
        while words
            .first()
            .is_some_and(|word| word.kind == Kind::OpenBracket)
        {
            let (length, rest) = split_group(words);
            lengths.push(self.constant(length)?.try_into().ok()?);
            words = rest;
        }
        if words
            .first()
            .is_some_and(|word| !matches!(word.kind, Kind::Assign | Kind::OpenBrace))
        {
            return None;
        }

        let mut whole = element?;
        let mut stride = None;
        for length in lengths.into_iter().rev() {
            stride = Some(whole.size);
            whole.size = whole.size.checked_mul(length)?;
        }
        Some((whole, stride))
    }

    /// What the `alignas` at the start asks for, or else 1, and the words after it.
    fn alignment<'w>(&self, words: &'w [Word]) -> (Option<u64>, &'w [Word]) {
        match words {
            [first, rest @ ..] if first.is("alignas") => {
                let (inside, after) = split_group(rest);
                let stated = self
                    .constant(inside)
                    .and_then(|number| u64::try_from(number).ok());
                (stated.filter(|number| number.is_power_of_two()), after)
            }
            _ => (Some(1), words),
        }
    }

    /// The type at the start, which may be defined right there, and the words after it.
    fn any_type<'w>(&mut self, words: &'w [Word], depth: usize) -> (Option<Extent>, &'w [Word]) {
        let keyword = words.first().map_or("", |word| word.name.as_str());
        let brace = find_outside(words, &[Kind::OpenBrace, Kind::Assign])
            .filter(|&at| words[at].kind == Kind::OpenBrace);
        let Some(brace) =
            brace.filter(|_| matches!(keyword, "struct" | "class" | "union" | "enum"))
        else {
            return self.named_type(words);
        };
        let (inside, rest) = split_group(&words[brace..]);
        let extent = if keyword == "enum" {
            self.enumeration(&words[1..brace], inside)
        } else {
            self.record(&words[..=brace], inside, depth)
        };
        (extent, rest)
    }

    fn named_type<'w>(&self, mut words: &'w [Word]) -> (Option<Extent>, &'w [Word]) {
        let mut extent = None;
        let mut is_named = false;
        while let [word, rest @ ..] = words {
            match word.name.as_str() {
                idle if IDLE_WORDS.contains(&idle) => {}
                "unsigned" | "signed" if !is_named => {
                    let has_size = rest.first().is_some_and(|next| {
                        matches!(next.name.as_str(), "int" | "short" | "char" | "long")
                    });
                    (extent, is_named) = (Some(INT), !has_size);
                }
                _ if word.kind == Kind::Scope => is_named = false,
                _ if word.kind == Kind::Word && !is_named => {
                    extent = known_type(word.name)
                        .filter(|_| self.types.get(&word.name).is_none_or(Option::is_none));
                    extent = extent.or_else(|| *self.types.get(&word.name)?);
                    is_named = true;
                }
                _ => break,
            }
            words = rest;
        }
        (extent, words)
    }

    fn enumeration(&mut self, heading: &[Word], items: &[Word]) -> Option<Extent> {
        let colon = heading.iter().position(|word| word.kind == Kind::Colon);
        let extent = colon.map_or(Some(INT), |colon| self.named_type(&heading[colon + 1..]).0);
        if let Some(name) = heading[..colon.unwrap_or(heading.len())].last() {
            declare(&mut self.types, name.name, extent);
        }

        let mut next = Some(0);
        for item in split_at_commas(items) {
            let [name, stated @ ..] = item else {
                continue;
            };
            let value = stated.get(1..).map_or(next, |value| self.constant(value));
            declare(&mut self.constants, name.name, value);
            next = value.and_then(|value| value.checked_add(1));
        }
        extent
    }

    /// `heading` runs from the keyword to the brace.
    fn record(&mut self, heading: &[Word], inside: &[Word], depth: usize) -> Option<Extent> {
        let [keyword, between @ .., brace] = heading else {
            return None;
        };
        let (alignment, named) = self.alignment(between);
        // A base, a virtual function or an attribute that we do not know may move every member.
        let is_virtual = inside.iter().any(|word| word.is("virtual"));
        let is_plain = named.len() <= 1 && !is_virtual && !brace.is_packed && depth < MOST_DEPTH;
        let mut record = Record {
            is_union: keyword.is("union"),
            members: Vec::new(),
            extent: alignment
                .filter(|_| is_plain)
                .map(|alignment| Extent { size: 0, alignment }),
        };
        if is_plain {
            self.scope(inside, Some(&mut record), depth + 1);
        }

        let rounded = |extent: Extent| {
            Some(Extent {
                size: extent
                    .size
                    .max(1)
                    .checked_next_multiple_of(extent.alignment)?,
                ..extent
            })
        };
        let extent = record.extent.and_then(rounded);
        let name = named.first().unwrap_or(keyword);
        if !named.is_empty() {
            declare(&mut self.types, name.name, extent);
        }
        self.structs.push(HostStruct {
            name: named.first().map_or(Name::empty(), |name| name.name),
            span: name.span,
            members: record.members,
            extent,
        });
        extent
    }
}
