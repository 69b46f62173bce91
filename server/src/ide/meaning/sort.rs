//! The sort of thing that a meaning is.

use super::Meaning;
use crate::ide::Sort;
use crate::sema::{BuiltinCall, Model, Referent, Symbol, Type, Variable, VariableKind};
use crate::tables::words::{Qualifiers, Word, WordKind};

impl Meaning {
    pub fn sort(&self, model: &Model) -> Sort {
        match self {
            Meaning::Code(referent) => sort_of_referent(model, referent),
            Meaning::Macro(..) => Sort::Macro,
            Meaning::BuiltinVariable(_) | Meaning::MacroParameter(_) => Sort::Variable,
        }
    }
}

fn sort_of_referent(model: &Model, referent: &Referent) -> Sort {
    match referent {
        Referent::Symbol(symbol) => sort_of(model, *symbol),
        Referent::BuiltinType(_) => Sort::Type,
        Referent::Call(call) if is_method(call) => Sort::Method,
        Referent::Call(_) | Referent::Builtin(_) | Referent::Length => Sort::Function,
        Referent::Swizzle { .. } => Sort::Field,
        Referent::Word(word) => sort_of_word(word),
        Referent::Semantic | Referent::Register => Sort::Attribute,
        Referent::Unknown => Sort::Variable,
    }
}

/// It works on an object that is none of its arguments.
fn is_method(call: &BuiltinCall) -> bool {
    call.signature.object.is_some() && call.signature.object_position().is_none()
}

fn sort_of_word(word: &'static Word) -> Sort {
    if word.has(Qualifiers::TYPE) {
        Sort::Type
    } else if word.is(&[WordKind::Keyword]) {
        Sort::Keyword
    } else if word.is(WordKind::QUALIFIERS) {
        Sort::Modifier
    } else {
        Sort::Attribute
    }
}

pub(in crate::ide) fn sort_of(model: &Model, symbol: Symbol) -> Sort {
    match symbol {
        Symbol::Variable(id) => sort_of_variable(&model[id]),
        Symbol::Function(id) if model[id].owner.is_some() => Sort::Method,
        Symbol::Function(_) => Sort::Function,
        // A typedef of a struct is declared somewhere else than the struct.
        Symbol::Type(Type::Struct(id, _), span) if model[id].span == span => Sort::Struct,
        Symbol::Type(Type::Enum(..), _) => Sort::Enum,
        Symbol::Type(..) => Sort::Type,
        Symbol::Template(_) => Sort::Struct,
        Symbol::Namespace(_) => Sort::Namespace,
    }
}

fn sort_of_variable(variable: &Variable) -> Sort {
    match variable.kind {
        VariableKind::Parameter => Sort::Parameter,
        VariableKind::Field(_) => Sort::Field,
        VariableKind::Constant if matches!(variable.ty, Type::Enum(..)) => Sort::EnumMember,
        _ if variable.value.is_constant() => Sort::Constant,
        _ => Sort::Variable,
    }
}
