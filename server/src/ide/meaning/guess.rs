//! Guesses from spelling, for text that no configuration gives a typed body: the definitions of macros
//! that nothing expands, and what is half typed. No other part of `ide` gives a name a meaning by how it is spelled.
//!
//! A guess asks the model what is in scope there, and the tables what is built in. It chooses no
//! overload and types no operator.

use super::{Meaning, Reader};
use crate::dialect::Feature;
use crate::ide::{LONGEST_SWIZZLE, Sort};
use crate::preprocess::{Kind, RawToken};
use crate::sema::{Referent, Symbol, Type};
use crate::source::{Name, Span};
use crate::tables::numeric::{self, Shape};
use crate::tables::words::{self, WordKind};
use crate::tables::{builtins, objects, semantics, variables};

/// How many members, indices and calls are followed back from a `.`.
const LONGEST_CHAIN: usize = 16;

impl Reader<'_> {
    /// The likely meaning of the word at this index.
    pub fn guess(&self, index: usize) -> Option<Meaning> {
        self.guess_in_chain(index, 0)
    }

    /// For a word of which nothing is known but its neighbours.
    pub fn guess_sort(&self, index: usize) -> Sort {
        if self.precedes(index, Kind::OpenParen) {
            Sort::Function
        } else if self.follows(index, Kind::Dot) {
            Sort::Field
        } else {
            Sort::Variable
        }
    }

    pub(super) fn guess_receiver(&self, dot: usize) -> Type {
        self.type_before(dot, 0)
    }

    /// `depth` counts the links of a chain such as `a.b[0].c` that were followed to get here.
    fn guess_in_chain(&self, index: usize, depth: usize) -> Option<Meaning> {
        let name = self.file.tokens[index].name;
        if let Some(parameter) = self.macro_parameter(index) {
            return Some(Meaning::MacroParameter(parameter));
        }
        if let Some(definition) = self.unit.preprocessor().macros.get(&name) {
            let no_call = self.span(index).at_start();
            return Some(Meaning::Macro(definition.clone(), no_call));
        }
        if self.follows(index, Kind::Dot) {
            let receiver = self.type_before(index - 1, depth + 1);
            return self.member_of(receiver, name).map(Meaning::Code);
        }
        if self.looks_like_semantic(index) {
            return Some(Meaning::Code(Referent::Semantic));
        }
        self.free_name(index)
    }

    fn looks_like_semantic(&self, index: usize) -> bool {
        self.unit.dialect().allows(Feature::Semantics)
            && self.follows(index, Kind::Colon)
            && semantics::find(&self.file.tokens[index].name).is_some()
    }

    /// A name that is no macro and no member.
    fn free_name(&self, index: usize) -> Option<Meaning> {
        let name = self.file.tokens[index].name;
        let language = self.unit.language();
        let word = words::table(language).get(name);
        if let Some(keyword) = word
            && keyword.is(&[WordKind::Keyword, WordKind::Qualifier])
        {
            return Some(Meaning::Code(Referent::Word(keyword)));
        }
        if let Some(symbol) = self.declared_symbol(index) {
            return Some(symbol.into());
        }
        if let Some(builtin) = self.builtin_function_or_type(index) {
            return Some(Meaning::Code(builtin));
        }
        if let Some(variable) = variables::table(language).get(name) {
            return Some(Meaning::BuiltinVariable(variable));
        }

        // The other words, such as `binding`, may be names as well.
        Some(Meaning::Code(Referent::Word(word?)))
    }

    fn declared_symbol(&self, index: usize) -> Option<Symbol> {
        let token = &self.file.tokens[index];
        if self.follows(index, Kind::Scope)
            && let Some(qualifier) = self.before(index, 2)
        {
            let outer = self.lookup(qualifier.name, token.start)?;
            return self.model.member(self.model.scope_of(outer)?, token.name);
        }
        self.lookup(token.name, token.start)
    }

    fn builtin_function_or_type(&self, index: usize) -> Option<Referent> {
        let name = self.file.tokens[index].name;
        let language = self.unit.language();
        let function = builtins::functions(language).get(name);
        if function.is_some() && self.precedes(index, Kind::OpenParen) {
            return function.map(Referent::Builtin);
        }
        if let Some(named) = numeric::named(language, name) {
            return Some(Referent::BuiltinType(named.numeric.into()));
        }
        if let Some(kind) = objects::named(language, name) {
            return Some(Referent::BuiltinType(Type::plain_object(kind)));
        }
        function.map(Referent::Builtin)
    }

    /// The parameter that this token names, if it stands in a `#define`.
    fn macro_parameter(&self, index: usize) -> Option<Span> {
        let [directive, name, open, rest @ ..] = self.directive_at(index)? else {
            return None;
        };
        let has_parameters = open.kind == Kind::OpenParen && open.start == name.end;
        if directive.name != "define" || !has_parameters {
            return None;
        }
        let wanted = self.file.tokens[index].name;
        let mut parameters = rest
            .iter()
            .take_while(|token| token.kind != Kind::CloseParen);
        let parameter = parameters.find(|token| token.name == wanted)?;
        Some(parameter.span(self.unit.focus()))
    }

    fn member_of(&self, receiver: Type, name: Name) -> Option<Referent> {
        match receiver.decayed() {
            Type::Struct(id, _) => {
                let member = self.model.member(self.model[id].scope, name)?;
                Some(Referent::Symbol(member))
            }
            Type::Object(_) => builtin_method(name),
            Type::Numeric(base) if name.len() <= LONGEST_SWIZZLE => {
                let result = base.scalar.with(Shape::of(name.len() as u16)).into();
                Some(Referent::Swizzle { base, result })
            }
            _ => builtin_method(name),
        }
    }

    /// The type of the expression that ends before this token.
    fn type_before(&self, index: usize, depth: usize) -> Type {
        if let Some(typed) = self.unit.receiver_at(self.span(index)) {
            return typed;
        }
        if index == 0 || depth >= LONGEST_CHAIN {
            return Type::Unknown;
        }
        self.type_ending_at(index - 1, depth).unwrap_or_default()
    }

    fn type_ending_at(&self, last: usize, depth: usize) -> Option<Type> {
        match self.file.tokens[last].kind {
            Kind::Word => self.type_of_word(last, depth),
            Kind::CloseBracket | Kind::CloseParen => self.type_of_index_or_call(last, depth),
            _ => None,
        }
    }

    fn type_of_index_or_call(&self, close: usize, depth: usize) -> Option<Type> {
        let is_call = self.file.tokens[close].kind == Kind::CloseParen;
        let open = opening_bracket(&self.file.tokens[..=close])?;
        match self.type_before(open, depth + 1) {
            Type::Array(array) => Some(array.element),
            result if is_call => Some(result),
            Type::Object(object) => Some(object.element),
            _ => None,
        }
    }

    /// For a function, the type of its result.
    fn type_of_word(&self, index: usize, depth: usize) -> Option<Type> {
        let Meaning::Code(referent) = self.guess_in_chain(index, depth)? else {
            return None;
        };
        match referent {
            Referent::Symbol(Symbol::Variable(id)) => Some(self.model[id].ty),
            Referent::Symbol(Symbol::Function(id)) => Some(self.model[id].result),
            Referent::Symbol(Symbol::Type(ty, _)) | Referent::BuiltinType(ty) => Some(ty),
            Referent::Swizzle { result, .. } => Some(result),
            _ => None,
        }
    }
}

fn builtin_method(name: Name) -> Option<Referent> {
    builtins::methods().get(name).map(Referent::Builtin)
}

/// The index of the bracket that the last of these tokens closes.
fn opening_bracket(tokens: &[RawToken]) -> Option<usize> {
    let mut unmatched: usize = 0;
    for (index, token) in tokens.iter().enumerate().rev() {
        match token.kind {
            Kind::CloseBracket | Kind::CloseParen => unmatched += 1,
            Kind::OpenBracket | Kind::OpenParen if unmatched == 1 => return Some(index),
            Kind::OpenBracket | Kind::OpenParen => unmatched -= 1,
            _ => {}
        }
    }
    None
}
