//! Evaluates what stands before a type: qualifiers, attributes and layouts.

use std::sync::Arc;

use crate::dialect::Feature;
use crate::preprocess::Kind;
use crate::sema::{
    Argument, Attribute, Change, Checker, Details, Failure, Item, Referent, StageLayout,
    StructKind, Symbol, Type, Value, Wanted,
};
use crate::source::{Name, Span};
use crate::syntax::{self, AttributeStyle, ExprId, ExprKind, Specifiers, TokenId, Tokens};
use crate::tables::variables;
use crate::tables::words::{self, Qualifiers, Word, WordKind};

impl Checker<'_> {
    pub fn details(&mut self, specifiers: &Specifiers) -> Details {
        let mut details = Details::default();
        for &(token, word) in &specifiers.words {
            self.use_word(token.into(), word, WordKind::QUALIFIERS);
            if !word.has(Qualifiers::PLAIN) {
                details.words.push((self.tree.span(token), word));
            }
        }
        details.attributes = self.attributes(&specifiers.attributes);
        details
    }

    /// Notes a word, and requires the most open of its rows of these kinds.
    pub fn use_word(&mut self, at: Tokens, word: &'static Word, kinds: &'static [WordKind]) {
        for token in (at.first.0..=at.last.0).map(TokenId) {
            if self.tree[token].kind == Kind::Word {
                self.note(token, Referent::Word(word));
            }
        }
        if let Some(row) = word.closest_row(kinds, self.dialect, self.dialect.stated().stage) {
            self.require_entry(at, &row.gate, word);
        }
    }

    pub fn attributes(&mut self, attributes: &[syntax::Attribute]) -> Vec<Attribute> {
        attributes
            .iter()
            .map(|written| self.attribute(written))
            .collect()
    }

    fn attribute(&mut self, written: &syntax::Attribute) -> Attribute {
        let tree = self.tree;
        let mut attribute = Attribute {
            style: written.style,
            name: written.name,
            span: tree.span(written.name_tokens),
            word: self.attribute_word(written),
            arguments: Vec::new(),
        };
        for &argument in &tree[written.arguments] {
            let value = self.attribute_argument(&attribute, argument);
            attribute.arguments.push((tree.span_of(argument), value));
        }
        let Some(word) = attribute.word else {
            return attribute;
        };
        attribute.name = word.name;
        if written.style == AttributeStyle::Layout {
            let value = attribute.arguments.first().map(|&(_, value)| value);
            self.item(written.name_tokens, Item::Layout { word, value });
        }
        attribute
    }

    fn attribute_word(&mut self, written: &syntax::Attribute) -> Option<&'static Word> {
        let kinds = match written.style {
            AttributeStyle::Layout => WordKind::LAYOUTS,
            AttributeStyle::Bracketed => &[WordKind::Attribute],
            AttributeStyle::Spirv => return None,
        };
        let word = words::find_ignoring_case(self.language(), written.name, kinds);
        if let Some(word) = word {
            self.use_word(written.name_tokens, word, kinds);
        } else if written.style == AttributeStyle::Layout {
            self.fail(written.name_tokens, Failure::UnknownLayout(written.name));
        }
        word
    }

    fn attribute_argument(&mut self, attribute: &Attribute, argument: ExprId) -> Argument {
        if let ExprKind::Literal(token) = self.tree[argument].kind
            && self.tree[token].kind == Kind::String
        {
            return Argument::Text(Name::new(self.tree.text(token).trim_matches('"')));
        }
        let is_layout = attribute.style == AttributeStyle::Layout;
        let is_known = attribute.word.is_some() || attribute.style == AttributeStyle::Spirv;
        let is_name =
            attribute.is(Qualifiers::TAKES_NAME) || is_layout && self.names_type(argument);
        if !is_known || is_name {
            let value = self.quietly(|this| this.constant(argument));
            return value.int().map_or(Argument::Other, Argument::Int);
        }
        let value = self.constant(argument);
        if is_layout && matches!(value, Value::Float(_)) {
            self.fail(
                self.tokens(argument),
                Failure::BadAnnotation("a layout's value is an integer"),
            );
        }
        if is_layout
            && self.dialect.is_strict()
            && !matches!(self.tree[argument].kind, ExprKind::Literal(_))
            && value.int() >= Some(0)
        {
            self.require_feature(self.tokens(argument), Feature::ComputedLayouts);
        }
        if is_layout && attribute.is(Qualifiers::GROUP_SIZE) && self.names_specialization(argument)
        {
            self.fail(self.tokens(argument), Failure::BadAnnotation("a specialization constant sets a group's size by its number, as in `local_size_x_id = 0`"));
        }
        if !value.is_constant() && (is_layout || attribute.is(Qualifiers::GROUP_SIZE)) {
            self.fail(self.tokens(argument), Failure::VaryingLayout);
        }
        value.int().map_or(Argument::Other, Argument::Int)
    }

    fn names_specialization(&mut self, argument: ExprId) -> bool {
        self.quietly(|this| {
            this.expression(argument);
            this.body
                .variables()
                .any(|id| this.model[id].is(Qualifiers::SPECIALIZED))
        })
    }

    /// `layout(triangles) in;`, `invariant gl_Position;` or `layout(buffer_reference) buffer Node;`
    pub fn qualifiers_alone(&mut self, specifiers: &Specifiers, names: &[TokenId], tokens: Tokens) {
        let details = self.details(specifiers);
        if names.is_empty() {
            self.item(tokens, Item::StageLayout(self.model.stage_layouts.len()));
            return self.add_stage_layout(self.tree.span(tokens), specifiers.qualifiers, details);
        }
        for &token in names {
            let name = self.name(token);
            let span = self.tree.span(token);
            if details.has("buffer_reference") {
                let id = self.new_struct(name, span, StructKind::Reference);
                self.declare(token, Symbol::Type(Type::Struct(id, name), span));
            } else if let Some(symbol) = self.lookup(name) {
                self.note(token, Referent::Symbol(symbol));
            } else if variables::table(self.language()).get(name).is_some() {
                self.note_builtin_variable(token);
            } else {
                self.undeclared(token, Wanted::Value, self.scope);
            }
        }
    }

    pub fn add_stage_layout(&mut self, span: Span, qualifiers: Qualifiers, details: Details) {
        self.model.change(Change::StageLayout(StageLayout {
            span,
            qualifiers,
            details: Arc::new(details),
        }));
    }
}
