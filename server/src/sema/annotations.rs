//! Evaluates qualifiers, attributes, layouts, semantics and registers.

use std::sync::Arc;

use super::names::Found;
use super::{
    Argument, Attribute, Checker, ConstantNeed, Construct, Details, Failure, PackOffset, Referent,
    Register, StageLayout, StructKind, Subject, Symbol, Type, Wanted,
};
use crate::preprocess::Kind;
use crate::source::Name;
use crate::syntax::{
    self, Annotation, AttributeStyle, ExprId, ExprKind, Specifiers, TokenId, Tokens,
};
use crate::tables::variables;
use crate::tables::words::{self, Word, WordKind};

impl Checker<'_> {
    pub(super) fn details(&mut self, specifiers: &Specifiers) -> Details {
        let mut details = Details::default();
        for &(token, word) in &specifiers.words {
            self.use_word(token.into(), word, WordKind::QUALIFIERS);
            // Most qualifiers in an engine's headers are these, and say nothing that the bits do not.
            if self.glsl
                || !matches!(
                    word.name.as_str(),
                    "const" | "static" | "in" | "out" | "inout" | "inline"
                )
            {
                details.words.push((self.tree.span(token), word));
            }
        }
        details.attributes = self.attributes(&specifiers.attributes);
        details
    }

    /// Notes a word, and reports it if none of its rows of these kinds is open.
    pub(super) fn use_word(&mut self, at: Tokens, word: &'static Word, kinds: &'static [WordKind]) {
        (at.first.0..=at.last.0)
            .map(TokenId)
            .filter(|&token| self.tree[token].kind == Kind::Word)
            .for_each(|token| self.note(token, Referent::Word(word)));
        let closest = word.rows_of(kinds).min_by_key(|row| {
            row.gate
                .obstacle_in(self.dialect, self.dialect.target.stated.stage)
        });
        if let Some(row) = closest {
            self.require(at, Subject::Name(word.name), &row.gate);
        }
    }

    pub(super) fn attributes(&mut self, attributes: &[syntax::Attribute]) -> Vec<Attribute> {
        attributes
            .iter()
            .map(|attribute| self.attribute(attribute))
            .collect()
    }

    fn attribute(&mut self, attribute: &syntax::Attribute) -> Attribute {
        let (tree, at, style) = (self.tree, attribute.name_tokens, attribute.style);
        let kinds = if style == AttributeStyle::Layout {
            WordKind::LAYOUTS
        } else {
            &[WordKind::Attribute]
        };
        let word = words::find_ignoring_case(self.language(), attribute.name, kinds)
            .filter(|_| style != AttributeStyle::Spirv);
        match word {
            Some(word) => self.use_word(at, word, kinds),
            None if style == AttributeStyle::Layout && !self.is_incomplete_at(at.first) => {
                self.fault(at, Failure::UnknownLayout(attribute.name))
            }
            None => {}
        }
        let is_checked = word.is_some() || style == AttributeStyle::Spirv;
        let evaluate = |&argument: &ExprId| {
            let takes_name = style == AttributeStyle::Layout && self.names_type(argument)
                || attribute.name == "MaxRecordsSharedWith";
            let value = if is_checked && !takes_name {
                self.attribute_argument(argument, attribute)
            } else {
                self.quietly(|this| this.attribute_argument(argument, attribute))
                    .0
            };
            (tree.span_of(argument), value)
        };
        let arguments: Vec<_> = tree[attribute.arguments].iter().map(evaluate).collect();
        if let Some(word) = word.filter(|_| style == AttributeStyle::Layout) {
            match arguments.first() {
                None if !word.is(&[WordKind::Layout, WordKind::Format]) => {
                    self.forbid(at, Construct::LayoutNeedsValue)
                }
                Some(_) if !word.is(&[WordKind::LayoutWithValue]) => {
                    self.forbid(at, Construct::LayoutTakesNoValue)
                }
                Some((_, Argument::Int(..0))) => self.forbid(at, Construct::NegativeLayout),
                _ => {}
            }
        }
        Attribute {
            style,
            name: word.map_or(attribute.name, |word| word.name),
            span: tree.span(at),
            word,
            arguments,
        }
    }

    fn attribute_argument(&mut self, argument: ExprId, attribute: &syntax::Attribute) -> Argument {
        if let ExprKind::Literal(token) = self.tree[argument].kind
            && self.tree[token].kind == Kind::String
        {
            return Argument::Text(Name::new(self.tree.text(token).trim_matches('"')));
        }
        let operand = self.expression(argument);
        if (attribute.style == AttributeStyle::Layout || attribute.name == "numthreads")
            && !operand.value.is_constant()
        {
            self.fault(
                self.tokens(argument),
                Failure::NotConstant(ConstantNeed::Layout),
            );
        }
        operand.value.int().map_or(Argument::Other, Argument::Int)
    }

    pub(super) fn annotate(&mut self, annotations: &[Annotation], details: &mut Details) {
        let tree = self.tree;
        let number_after = |token: TokenId, letters: usize| {
            tree[token]
                .name
                .get(letters..)
                .and_then(|digits| digits.parse::<u32>().ok())
        };
        for annotation in annotations {
            match *annotation {
                Annotation::Semantic(token) => {
                    match self
                        .lookup(tree[token].name)
                        .filter(|_| self.record.is_some())
                    {
                        Some(Symbol::Variable(id)) if self.model[id].value.int().is_some() => {
                            self.note(token, Referent::Symbol(Symbol::Variable(id)));
                            details.bit_width =
                                self.model[id].value.int().map(|width| width as u32);
                        }
                        _ => self.semantic(token, details),
                    }
                }
                Annotation::Register {
                    slot,
                    offset,
                    space,
                    tokens,
                } => {
                    [Some(tokens.first), slot, space]
                        .into_iter()
                        .flatten()
                        .for_each(|token| self.note(token, Referent::Register));
                    let offset = offset
                        .and_then(|offset| self.expression(offset).value.int())
                        .unwrap_or(0) as u32;
                    let numbered = |token: TokenId| {
                        Some((
                            tree[token].name.chars().next()?.to_ascii_lowercase(),
                            number_after(token, 1)?.saturating_add(offset),
                        ))
                    };
                    let space = space
                        .and_then(|space| number_after(space, "space".len()))
                        .unwrap_or(0);
                    details.registers.push(Register {
                        span: tree.span(slot.map_or(tokens, Tokens::from)),
                        slot: slot.and_then(numbered),
                        space,
                    });
                }
                Annotation::PackOffset {
                    slot,
                    component,
                    tokens,
                } => {
                    if let Some(word) = words::find(
                        self.language(),
                        tree[tokens.first].name,
                        &[WordKind::Keyword],
                    ) {
                        [Some(tokens.first), Some(slot), component]
                            .into_iter()
                            .flatten()
                            .for_each(|token| self.note(token, Referent::Word(word)));
                    }
                    let position = |token: TokenId| {
                        super::SWIZZLE_SETS
                            .iter()
                            .find_map(|set| set.find(tree[token].name.get(..1)?))
                    };
                    let within_row = component.and_then(position).unwrap_or(0) as u32 * 4;
                    details.pack_offset = number_after(slot, 1).map(|row| PackOffset {
                        span: tree.span(tokens),
                        bytes: row.saturating_mul(16).saturating_add(within_row),
                    });
                }
                Annotation::BitWidth(width) => {
                    details.bit_width = self.expression(width).value.int().map(|width| width as u32)
                }
            }
        }
    }

    pub(super) fn semantic(&mut self, token: TokenId, details: &mut Details) {
        self.note(token, Referent::Semantic);
        details.semantic = Some((self.tree.span(token), self.name(token)));
    }

    /// `layout(triangles) in;`, `invariant gl_Position;` or `layout(buffer_reference) buffer Node;`
    pub(super) fn qualifiers_alone(
        &mut self,
        specifiers: &Specifiers,
        names: &[TokenId],
        tokens: Tokens,
    ) {
        let details = self.details(specifiers);
        for &token in names {
            let name = self.name(token);
            if details.has("buffer_reference") {
                let id = self.new_struct(name, self.tree.span(token), StructKind::Reference);
                self.declare(
                    token,
                    Symbol::Type(Type::Struct(id, name), self.tree.span(token)),
                );
            } else if let Some(symbol) = self.lookup(name) {
                self.note(token, Referent::Symbol(symbol));
            } else if variables::table(self.language()).get(name).is_some() {
                self.note_builtin_variable(token);
            } else {
                self.undeclared(token, Wanted::Value, self.scope);
            }
        }
        if names.is_empty() {
            self.model.stage_layouts.push(StageLayout {
                span: self.tree.span(tokens),
                qualifiers: specifiers.qualifiers,
                details: Arc::new(details),
            });
        }
    }

    /// Notes a builtin that the shader declares again, which need not exist in this stage.
    pub(super) fn note_builtin_variable(&mut self, token: TokenId) {
        if let (Some(Found::Symbol(symbol)), _) =
            self.quietly(|this| this.find_builtin(this.name(token), token, Wanted::Value))
        {
            self.note(token, Referent::Symbol(symbol));
        }
    }
}
