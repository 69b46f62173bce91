//! What a word in the text means: from the compiler's view, or by its name where that view is blind.

use std::sync::Arc;

use super::Sort;
use crate::preprocess::{Kind, LexedFile, Macro, RawToken};
use crate::sema::{
    Function, FunctionId, Model, Referent, ScopeId, StructKind, Symbol, Type, VariableId,
    VariableKind,
};
use crate::source::{Name, Span};
use crate::tables::numeric::{self, Shape};
use crate::tables::words::{self, WordKind};
use crate::tables::{builtins, objects, semantics, variables};
use crate::unit::Unit;

#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Code(Referent),
    /// With the span of the call, which is empty where the macro is not expanded.
    Macro(Arc<Macro>, Span),
    BuiltinVariable(&'static variables::BuiltinVariable),
    /// Declared in text that is not compiled, or a macro's parameter.
    Textual(Span),
}

impl Meaning {
    /// Where the user declared it.
    pub fn declaration(&self, model: &Model) -> Option<Span> {
        match self {
            Meaning::Code(Referent::Symbol(symbol)) => Some(model.span_of(*symbol)),
            Meaning::Macro(definition, _) => Some(definition.span),
            Meaning::Textual(span) => Some(*span),
            _ => None,
        }
    }

    pub fn sort(&self, model: &Model) -> Sort {
        match self {
            Meaning::Macro(..) => Sort::Macro,
            Meaning::BuiltinVariable(_)
            | Meaning::Textual(_)
            | Meaning::Code(Referent::Unknown) => Sort::Variable,
            Meaning::Code(Referent::Symbol(symbol)) => sort_of(model, *symbol),
            Meaning::Code(Referent::BuiltinType(_)) => Sort::Type,
            Meaning::Code(Referent::Call(call))
                if call.signature.object.is_some()
                    && call.signature.object_position().is_none() =>
            {
                Sort::Method
            }
            Meaning::Code(Referent::Call(_) | Referent::Builtin(_) | Referent::Length) => {
                Sort::Function
            }
            Meaning::Code(Referent::Swizzle { .. }) => Sort::Field,
            Meaning::Code(Referent::Word(word)) if word.is(&[WordKind::Keyword]) => {
                if ["void", "vector", "matrix"].contains(&word.name.as_str()) {
                    Sort::Type
                } else {
                    Sort::Keyword
                }
            }
            Meaning::Code(Referent::Word(word)) if word.is(WordKind::QUALIFIERS) => Sort::Modifier,
            Meaning::Code(Referent::Word(_) | Referent::Semantic | Referent::Register) => {
                Sort::Attribute
            }
        }
    }
}

pub(super) fn sort_of(model: &Model, symbol: Symbol) -> Sort {
    match symbol {
        Symbol::Variable(id) => match model[id].kind {
            VariableKind::Parameter => Sort::Parameter,
            VariableKind::Field(_) => Sort::Field,
            VariableKind::Constant if matches!(model[id].ty, Type::Enum(..)) => Sort::EnumMember,
            _ if model[id].value.is_constant() => Sort::Constant,
            _ => Sort::Variable,
        },
        Symbol::Function(id) if model[id].owner.is_some() => Sort::Method,
        Symbol::Function(_) => Sort::Function,
        Symbol::Type(Type::Struct(id, _), span) if model[id].span == span => Sort::Struct,
        Symbol::Type(Type::Enum(..), _) => Sort::Enum,
        Symbol::Type(..) => Sort::Type,
        Symbol::Template(_) => Sort::Struct,
        Symbol::Namespace(_) => Sort::Namespace,
    }
}

/// The file in focus, as one program sees it.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub unit: &'a Unit,
    pub model: &'a Model,
    pub file: &'a Arc<LexedFile>,
}

impl<'a> Reader<'a> {
    pub fn of(unit: &'a Unit) -> Reader<'a> {
        Reader {
            unit,
            model: unit.model(),
            file: unit.file(unit.focus()),
        }
    }

    pub fn span(&self, index: usize) -> Span {
        self.file.tokens[index].span(self.unit.focus())
    }

    /// The token `back` places before this one.
    pub fn before(&self, index: usize, back: usize) -> Option<&'a RawToken> {
        self.file.tokens.get(index.checked_sub(back)?)
    }

    pub fn follows(&self, index: usize, kind: Kind) -> bool {
        self.before(index, 1)
            .is_some_and(|token| token.kind == kind)
    }

    /// The tokens of the directive that holds this token, without the `#`.
    pub fn directive_at(&self, index: usize) -> Option<&'a [RawToken]> {
        let start = self.file.tokens[..=index]
            .iter()
            .rposition(RawToken::starts_line)?;
        self.file.tokens[start]
            .starts_directive()
            .then(|| &self.file.tokens[start + 1..self.file.line_end(start)])
    }

    pub fn word_at(&self, offset: u32) -> Option<usize> {
        self.file
            .token_at(offset)
            .filter(|&index| self.file.tokens[index].kind == Kind::Word)
    }

    pub fn meaning(&self, index: usize) -> Option<Meaning> {
        let span = self.span(index);
        let used = self.unit.macro_use_at(span);
        // In a template an instance knows more than the template itself.
        let known = || {
            self.unit.occurrences_at(span).min_by_key(|occurrence| {
                matches!(
                    occurrence.referent,
                    Referent::Unknown | Referent::Builtin(_)
                )
            })
        };
        match used {
            Some(used) => Some(Meaning::Macro(used.definition.clone(), used.call)),
            None => known()
                .map(|occurrence| Meaning::Code(occurrence.referent.clone()))
                .or_else(|| self.guess(index)),
        }
    }

    /// The function whose text holds the offset.
    pub fn function_at(&self, offset: u32) -> Option<(FunctionId, &'a Function)> {
        self.unit
            .function_around(offset)
            .map(|id| (id, &self.model[id]))
            .or_else(|| self.open_function(offset))
    }

    /// A function that lacks its `}` goes on to the end of the file.
    fn open_function(&self, offset: u32) -> Option<(FunctionId, &'a Function)> {
        let is_open = |function: &Function| {
            function.declaration.file == self.unit.focus()
                && function.declaration.end <= offset
                && !self.unit.text(function.declaration).ends_with(['}', ';'])
        };
        self.model
            .function_ids()
            .next_back()
            .map(|id| (id, &self.model[id]))
            .filter(|(_, function)| is_open(function) && function.body.is_some())
    }

    /// The parameters and locals in scope, innermost first.
    pub fn locals_at(&self, offset: u32) -> Vec<VariableId> {
        let Some((_, function)) = self.function_at(offset) else {
            return Vec::new();
        };
        let end = function.declaration.end;
        let is_visible = |&id: &VariableId| {
            let variable = &self.model[id];
            variable.kind == VariableKind::Local
                && function.declaration.contains(variable.span)
                && variable.span.end < offset
                && offset.min(end) <= variable.visible_until
        };
        let locals = function
            .body
            .iter()
            .flat_map(|body| body.definitions.iter().rev())
            .map(|definition| definition.variable)
            .filter(is_visible);
        locals.chain(function.parameters.iter().copied()).collect()
    }

    /// The scopes whose names need no qualifier here, innermost first.
    pub fn scopes_at(&self, offset: u32) -> Vec<ScopeId> {
        let owner = self
            .function_at(offset)
            .and_then(|(_, function)| function.owner)
            .map(|id| self.model[id].scope);
        let mut scopes: Vec<ScopeId> = self
            .unit
            .scopes_around(offset)
            .chain(owner)
            .chain([ScopeId::GLOBAL])
            .collect();
        scopes.sort_unstable_by(|one, other| other.cmp(one));
        scopes
    }

    /// What the user has declared under this name, as seen from here.
    pub fn lookup(&self, name: Name, offset: u32) -> Option<Symbol> {
        let local = self
            .locals_at(offset)
            .into_iter()
            .find(|&id| self.model[id].name == name)
            .map(Symbol::Variable);
        local.or_else(|| {
            self.scopes_at(offset)
                .into_iter()
                .find_map(|scope| self.model.member(scope, name))
        })
    }

    pub fn guess(&self, index: usize) -> Option<Meaning> {
        self.guess_within(index, 0)
    }

    fn guess_within(&self, index: usize, depth: usize) -> Option<Meaning> {
        let (token, language) = (&self.file.tokens[index], self.unit.language());
        let name = token.name;
        if let Some(parameter) = self.macro_parameter(index) {
            return Some(Meaning::Textual(parameter));
        }
        if let Some(definition) = self.unit.preprocessor().macros.get(&name) {
            return Some(Meaning::Macro(
                definition.clone(),
                self.span(index).at_start(),
            ));
        }
        if self.follows(index, Kind::Dot) {
            return self
                .guess_member(self.type_before(index - 1, depth + 1), name)
                .map(Meaning::Code);
        }
        if self.follows(index, Kind::Colon)
            && !self.unit.dialect().is_glsl()
            && semantics::find(&name).is_some()
        {
            return Some(Meaning::Code(Referent::Semantic));
        }
        let is_called = self
            .file
            .tokens
            .get(index + 1)
            .is_some_and(|next| next.kind == Kind::OpenParen);
        let function = builtins::functions(language)
            .get(name)
            .map(Referent::Builtin);
        let ty = numeric::named(language, name)
            .map(|named| named.numeric.into())
            .or_else(|| objects::named(language, name).map(Type::plain_object));
        let builtin = function
            .clone()
            .filter(|_| is_called)
            .or(ty.map(Referent::BuiltinType))
            .or(function);
        let keyword = words::find(language, name, &[WordKind::Keyword, WordKind::Qualifier])
            .map(Referent::Word);
        let declared = || match self
            .before(index, 2)
            .filter(|_| self.follows(index, Kind::Scope))
        {
            Some(qualifier) => self.model.member(
                self.model
                    .scope_of(self.lookup(qualifier.name, token.start)?)?,
                name,
            ),
            None => self.lookup(name, token.start),
        };
        let known = keyword
            .or_else(|| declared().map(Referent::Symbol))
            .or(builtin)
            .map(Meaning::Code);
        let word = || {
            words::table(language)
                .get(name)
                .map(|word| Meaning::Code(Referent::Word(word)))
        };
        known
            .or_else(|| {
                variables::table(language)
                    .get(name)
                    .map(Meaning::BuiltinVariable)
            })
            .or_else(|| self.textual_declaration(index).map(Meaning::Textual))
            .or_else(word)
    }

    fn macro_parameter(&self, index: usize) -> Option<Span> {
        let [define, name, open, rest @ ..] = self.directive_at(index)? else {
            return None;
        };
        let mut parameters = rest
            .iter()
            .take_while(|token| token.kind != Kind::CloseParen)
            .filter(|_| {
                define.name == "define" && open.kind == Kind::OpenParen && open.start == name.end
            });
        parameters
            .find(|parameter| parameter.name == self.file.tokens[index].name)
            .map(|parameter| parameter.span(self.unit.focus()))
    }

    /// The nearest `Type name` or `#define name` at or above this token, in text that is not compiled.
    fn textual_declaration(&self, index: usize) -> Option<Span> {
        const FARTHEST: usize = 20_000;
        let tokens = &self.file.tokens;
        let declares = |&at: &usize| {
            let is_after_type = |before: &RawToken| {
                before.kind == Kind::Word
                    && ![
                        "return", "else", "case", "ifdef", "ifndef", "if", "defined", "undef",
                        "elif", "pragma",
                    ]
                    .contains(&before.name.as_str())
            };
            tokens[at].name == tokens[index].name
                && self
                    .before(at, 1)
                    .is_some_and(|before| is_after_type(before) || before.kind == Kind::Greater)
                && !tokens[at].starts_line()
        };
        (index.saturating_sub(FARTHEST)..=index)
            .rev()
            .find(declares)
            .filter(|&at| self.unit.occurrences_at(self.span(at)).next().is_none())
            .map(|at| self.span(at))
    }

    fn guess_member(&self, receiver: Type, name: Name) -> Option<Referent> {
        match receiver.decayed() {
            Type::Struct(id, _) => self
                .model
                .member(self.model[id].scope, name)
                .map(Referent::Symbol),
            Type::Object(_) => builtins::methods().get(name).map(Referent::Builtin),
            Type::Numeric(base) if name.len() <= 4 => Some(Referent::Swizzle {
                base,
                result: base.scalar.with(Shape::of(name.len() as u16)).into(),
            }),
            _ => {
                // With the receiver unknown, a name that only one struct has is that struct's.
                let mut members = self
                    .model
                    .structs
                    .iter()
                    .filter(|record| {
                        record.kind != StructKind::Block || self.unit.dialect().is_glsl()
                    })
                    .filter_map(|record| self.model.symbols.get(&(record.scope, name)));
                let first = members.next().copied();
                let is_swizzle = self
                    .unit
                    .dialect()
                    .spelling()
                    .swizzle_sets
                    .iter()
                    .any(|set| name.len() <= 4 && name.chars().all(|letter| set.contains(letter)));
                let is_only = !is_swizzle
                    && members.all(|other| {
                        first.map(|first| self.model.span_of(first))
                            == Some(self.model.span_of(*other))
                    });
                first.filter(|_| is_only).map(Referent::Symbol).or_else(|| {
                    builtins::methods()
                        .get(name)
                        .filter(|_| first.is_none())
                        .map(Referent::Builtin)
                })
            }
        }
    }

    /// The type of the expression before the `.` at this index.
    pub fn receiver(&self, dot: usize) -> Type {
        self.type_before(dot, 0)
    }

    fn type_before(&self, dot: usize, depth: usize) -> Type {
        const LONGEST_CHAIN: usize = 16;
        self.unit
            .receiver_at(self.span(dot))
            .or_else(|| {
                self.guess_type(dot.checked_sub(1).filter(|_| depth < LONGEST_CHAIN)?, depth)
            })
            .unwrap_or_default()
    }

    /// Follows names, indices and calls backwards from the expression's last token.
    fn guess_type(&self, last: usize, depth: usize) -> Option<Type> {
        let tokens = &self.file.tokens;
        if let close @ (Kind::CloseBracket | Kind::CloseParen) = tokens[last].kind {
            let mut open = 0;
            let start = (0..=last).rev().find(|&at| {
                open += i32::from(matches!(
                    tokens[at].kind,
                    Kind::CloseBracket | Kind::CloseParen
                )) - i32::from(matches!(
                    tokens[at].kind,
                    Kind::OpenBracket | Kind::OpenParen
                ));
                open == 0
            })?;
            return match self.type_before(start, depth + 1) {
                Type::Array(array) => Some(array.element),
                Type::Object(object) if close == Kind::CloseBracket => Some(object.element),
                called => (close == Kind::CloseParen).then_some(called),
            };
        }
        match self.guess_within(
            Some(last).filter(|&last| tokens[last].kind == Kind::Word)?,
            depth,
        )? {
            Meaning::Code(Referent::Symbol(Symbol::Variable(id))) => Some(self.model[id].ty),
            Meaning::Code(Referent::Symbol(Symbol::Function(id))) => Some(self.model[id].result),
            Meaning::Code(
                Referent::Symbol(Symbol::Type(ty, _))
                | Referent::BuiltinType(ty)
                | Referent::Swizzle { result: ty, .. },
            ) => Some(ty),
            Meaning::Textual(declared) => self.guess_type(
                self.file
                    .token_at(declared.start)?
                    .checked_sub(1)
                    .filter(|&before| before < last && depth < 8)?,
                depth + 1,
            ),
            _ => None,
        }
    }
}
