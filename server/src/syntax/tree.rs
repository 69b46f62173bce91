//! The syntax tree of both languages. Types are expressions too, and what is missing is a hole.

use std::ops::Index;

use super::NameKind;
use crate::preprocess::{Flags, Kind, Literals, Token, TokenChunk};
use crate::source::{Doubts, Name, Span};
use crate::tables::words::{Qualifiers, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TokenId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExprId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StmtId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeclId(pub(super) u32);

/// From `first` to `last`, both included.
#[derive(Clone, Copy, Debug)]
pub struct Tokens {
    pub first: TokenId,
    pub last: TokenId,
}

impl Tokens {
    pub fn contains(self, token: TokenId) -> bool {
        self.first <= token && token <= self.last
    }
}

impl From<TokenId> for Tokens {
    fn from(token: TokenId) -> Tokens {
        Tokens {
            first: token,
            last: token,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ExprList {
    pub(super) start: u32,
    pub(super) length: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub tokens: Tokens,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    Hole,
    /// The nothing in `[]`.
    Omitted,
    Literal(TokenId),
    Name(TokenId),
    /// `scope::name`, or `::name`.
    Scoped {
        scope: Option<ExprId>,
        name: TokenId,
    },
    Generic {
        base: ExprId,
        arguments: ExprList,
    },
    /// `unsigned int`
    Unsigned(ExprId),
    /// A struct or enum defined where a type is expected.
    Definition(DeclId),
    /// GLSL's `spirv_type(...)`.
    OpaqueType,
    Paren(ExprId),
    Prefix(Kind, ExprId),
    Postfix(Kind, ExprId),
    Binary(Kind, ExprId, ExprId),
    Assign(Kind, ExprId, ExprId),
    Ternary(ExprId, ExprId, ExprId),
    Call {
        callee: ExprId,
        arguments: ExprList,
    },
    Index {
        base: ExprId,
        index: ExprId,
    },
    Member {
        base: ExprId,
        name: Option<TokenId>,
    },
    Cast {
        ty: ExprId,
        value: ExprId,
    },
    List(ExprList),
}

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub tokens: Tokens,
}

#[derive(Debug)]
pub enum StmtKind {
    Empty,
    Expr(ExprId),
    Decl(DeclId),
    Block(Vec<StmtId>),
    Attributed(Vec<Attribute>, StmtId),
    /// The condition is an expression or a declaration.
    If {
        condition: StmtId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    Loop {
        start: Option<StmtId>,
        condition: Option<StmtId>,
        step: Option<ExprId>,
        body: StmtId,
    },
    Switch {
        value: StmtId,
        body: StmtId,
    },
    /// `None` for `default`.
    Case(Option<ExprId>),
    Return(Option<ExprId>),
    Break,
    Continue,
    /// `discard` and its kin.
    Terminate(&'static Word),
}

/// `[unroll(4)]`, `[[vk::binding(0)]]`, or one item of `layout(...)` or of a `spirv_*(...)` qualifier.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub style: AttributeStyle,
    /// With its namespace.
    pub name: Name,
    pub name_tokens: Tokens,
    pub arguments: ExprList,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeStyle {
    Bracketed,
    Layout,
    /// The name is the key, as in `capabilities = [1]`, or else the qualifier's own.
    Spirv,
}

/// What stands before a type.
#[derive(Clone, Debug, Default)]
pub struct Specifiers {
    pub qualifiers: Qualifiers,
    pub words: Vec<(TokenId, &'static Word)>,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug)]
pub enum Annotation {
    Semantic(TokenId),
    Register {
        slot: Option<TokenId>,
        offset: Option<ExprId>,
        space: Option<TokenId>,
        tokens: Tokens,
    },
    PackOffset {
        slot: TokenId,
        component: Option<TokenId>,
        tokens: Tokens,
    },
    BitWidth(ExprId),
    /// `read(caller, miss)` or `write(...)`, on a field of a ray's payload.
    Access {
        keyword: TokenId,
        parties: Vec<TokenId>,
    },
}

#[derive(Clone, Debug)]
pub struct Declarator {
    /// A parameter may have none.
    pub name: Option<TokenId>,
    /// The struct in `int S::member = 1`.
    pub scope: Option<ExprId>,
    pub dimensions: ExprList,
    pub annotations: Vec<Annotation>,
    pub initializer: Option<ExprId>,
}

#[derive(Debug)]
pub struct Variables {
    pub specifiers: Specifiers,
    pub ty: ExprId,
    pub declarators: Vec<Declarator>,
    pub tokens: Tokens,
}

#[derive(Debug)]
pub struct Function {
    pub specifiers: Specifiers,
    pub result: ExprId,
    /// `operator+` for an operator.
    pub name: Name,
    pub name_tokens: Tokens,
    pub scope: Option<ExprId>,
    /// The template arguments of a specialization.
    pub specialized: Option<ExprList>,
    /// Each has one declarator.
    pub parameters: Vec<Variables>,
    pub semantic: Option<TokenId>,
    pub body: Option<StmtId>,
    /// Its heading has a syntax error.
    pub damaged: bool,
}

#[derive(Debug)]
pub struct Record {
    pub name: Option<TokenId>,
    pub attributes: Vec<Attribute>,
    pub specialized: Option<ExprList>,
    pub bases: Vec<ExprId>,
    /// `None` where it is only declared.
    pub members: Option<Vec<DeclId>>,
}

/// A `cbuffer`, a `tbuffer` or a GLSL interface block.
#[derive(Debug)]
pub struct Block {
    pub specifiers: Specifiers,
    pub keyword: Option<TokenId>,
    pub name: Option<TokenId>,
    pub annotations: Vec<Annotation>,
    pub members: Vec<DeclId>,
    pub instance: Option<Declarator>,
}

#[derive(Debug)]
pub struct Enum {
    pub name: Option<TokenId>,
    pub scoped: bool,
    pub base: Option<ExprId>,
    pub items: Vec<(TokenId, Option<ExprId>)>,
}

#[derive(Debug)]
pub struct TemplateParameter {
    pub name: Option<TokenId>,
    /// `None` for a type parameter.
    pub ty: Option<ExprId>,
    pub default: Option<ExprId>,
}

#[derive(Debug)]
pub enum DeclKind {
    Variables(Variables),
    Typedef(Variables),
    Function(Function),
    Record(Record),
    Enum(Enum),
    Block(Block),
    Namespace {
        name: Option<TokenId>,
        members: Vec<DeclId>,
    },
    UsingNamespace(ExprId),
    Using(ExprId),
    Template {
        parameters: Vec<TemplateParameter>,
        inner: DeclId,
    },
    /// `layout(triangles) in;` or `invariant gl_Position;`
    Qualifiers {
        specifiers: Specifiers,
        names: Vec<TokenId>,
    },
    /// `precision highp float;`
    Precision(ExprId),
    StaticAssert(ExprList),
    /// A technique, or nothing.
    Other,
}

#[derive(Debug)]
pub struct Decl {
    pub kind: DeclKind,
    pub tokens: Tokens,
}

#[derive(Clone, Copy, Debug)]
pub enum EffectPart {
    State,
    Technique,
    Annotation,
}

#[derive(Debug, Default)]
pub struct Tree {
    /// The last is always an `End`.
    pub tokens: Vec<Token>,
    pub(super) literals: Literals,
    pub top: Vec<DeclId>,
    /// Statements with a syntax error, in order. Their other failures would only be its echo.
    pub(super) damaged: Vec<Tokens>,
    /// For each file, the start of the first statement whose error a macro that we cannot see may explain.
    pub unjudged: Vec<Span>,
    /// The bodies of functions and loops whose headers are unfinished.
    pub(super) below_unfinished: Vec<Tokens>,
    /// Words that error recovery passed over, any of which might have been declared.
    pub skipped_words: Vec<Name>,
    /// Where each part of an effect starts.
    pub effects: Vec<(TokenId, EffectPart)>,
    /// The positions of the words that earlier trees have declared as types or templates.
    pub(super) known: Vec<(u32, NameKind)>,
    /// The names that decide how later trees parse.
    pub(super) declared: Vec<(Name, NameKind)>,
    /// Those of its dialect, which hold for every token.
    pub(super) doubts: Doubts,
    pub(super) exprs: Vec<Expr>,
    pub(super) lists: Vec<ExprId>,
    pub(super) stmts: Vec<Stmt>,
    pub(super) decls: Vec<Decl>,
}

impl Tree {
    /// It has room for as many nodes as such tokens usually give.
    pub(super) fn without_nodes(tokens: Vec<Token>, literals: Literals, doubts: Doubts) -> Tree {
        Tree {
            exprs: Vec::with_capacity(tokens.len() * 2 / 3),
            stmts: Vec::with_capacity(tokens.len() / 8),
            decls: Vec::with_capacity(tokens.len() / 12),
            tokens,
            literals,
            doubts,
            ..Tree::default()
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.tokens.shrink_to_fit();
        self.literals.shrink_to_fit();
        self.exprs.shrink_to_fit();
        self.stmts.shrink_to_fit();
        self.decls.shrink_to_fit();
    }

    /// Given that the files are the same.
    pub fn is_made_of(&self, read: &TokenChunk) -> bool {
        let is_alike = |(token, id): (&Token, TokenId)| {
            self[id].is_from_same_text(token)
                && read
                    .made_literal(token)
                    .is_none_or(|text| text == self.text(id))
        };
        self.tokens.len() == read.tokens.len() + 1
            && read.tokens.iter().zip((0..).map(TokenId)).all(is_alike)
    }

    /// The types and templates that it declares outside functions.
    pub fn type_names(&self) -> impl Iterator<Item = Name> {
        self.declared.iter().map(|&(name, _)| name)
    }

    pub fn span(&self, tokens: impl Into<Tokens>) -> Span {
        let tokens = tokens.into();
        self[tokens.first].span.join(self[tokens.last].span)
    }

    pub fn span_of(&self, expr: ExprId) -> Span {
        self.span(self[expr].tokens)
    }

    /// A token as it is spelled, also if it is a literal.
    pub fn text(&self, token: TokenId) -> &str {
        if !self[token].kind.is_literal() {
            return self[token].text();
        }
        self.literals.get(token.0).unwrap_or_default()
    }

    /// Why what we make of the text at this token may be wrong.
    pub fn doubts_at(&self, token: TokenId) -> Doubts {
        let mut doubts = self.doubts_before_parsing(token);
        doubts.set(Doubts::DAMAGED, self.is_damaged(token));
        doubts
    }

    pub(super) fn doubts_before_parsing(&self, token: TokenId) -> Doubts {
        let lacks_an_include = self[token].flags.contains(Flags::AFTER_MISSING_INCLUDE);
        let mut doubts = self.doubts;
        doubts.set(Doubts::MISSING_INCLUDE, lacks_an_include);
        doubts
    }

    /// Whether a header above this token might have declared more.
    pub fn is_below_unfinished(&self, token: TokenId) -> bool {
        self.below_unfinished
            .iter()
            .any(|body| body.contains(token))
    }

    /// Those of the statements that have a syntax error.
    pub fn damaged_words(&self) -> impl Iterator<Item = Name> {
        let tokens = self
            .damaged
            .iter()
            .flat_map(|range| &self.tokens[range.first.0 as usize..=range.last.0 as usize]);
        tokens
            .filter(|token| token.kind == Kind::Word)
            .map(|word| word.name)
    }

    pub fn is_damaged(&self, token: TokenId) -> bool {
        self.has_damage(token.into())
    }

    pub fn has_damage(&self, tokens: Tokens) -> bool {
        let next = self
            .damaged
            .partition_point(|range| range.last < tokens.first);
        self.damaged
            .get(next)
            .is_some_and(|range| range.first <= tokens.last)
    }

    /// The token that names what an expression refers to: `b` in `a::b<c>` and in `a.b`.
    pub fn last_name(&self, expr: ExprId) -> Option<TokenId> {
        match self[expr].kind {
            ExprKind::Name(name) | ExprKind::Scoped { name, .. } => Some(name),
            ExprKind::Member { name, .. } => name,
            ExprKind::Generic { base, .. } => self.last_name(base),
            _ => None,
        }
    }
}

macro_rules! index_by {
    ($($id:ty => $field:ident: $item:ty),*) => {$(
        impl Index<$id> for Tree {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0 as usize]
            }
        }
    )*};
}

index_by!(TokenId => tokens: Token, ExprId => exprs: Expr, StmtId => stmts: Stmt, DeclId => decls: Decl);

impl Index<ExprList> for Tree {
    type Output = [ExprId];

    fn index(&self, list: ExprList) -> &[ExprId] {
        &self.lists[list.start as usize..][..list.length as usize]
    }
}
