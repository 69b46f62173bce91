//! What a word means, in words: for the user's own declarations their text, comment, value, binding and layout.

mod annotations;
mod comments;
mod functions;
mod macros;
mod memory;
mod types;
mod variables;

use super::doc::Doc;
use super::knowledge;
use super::meaning::{Meaning, Reader};
use super::report::ShowPath;
use crate::dialect::{Feature, Stage};
use crate::preprocess::Kind;
use crate::sema::{BuiltinCall, Referent, Symbol, Type};
use crate::source::Span;
use crate::tables::builtins::Builtin;
use crate::tables::numeric::Numeric;
use crate::{reflect, tables};

/// Longer text is cut, so that a hover stays readable.
const LONGEST_TEXT: usize = 1_200;

impl Reader<'_> {
    /// `at` is the word that has this meaning.
    pub fn describe(&self, meaning: &Meaning, at: Span, show_path: ShowPath<'_>) -> Doc {
        match meaning {
            Meaning::Code(referent) => self.describe_referent(referent, at, show_path),
            Meaning::Macro(definition, call) => self.describe_macro(definition, *call),
            Meaning::BuiltinVariable(entry) => {
                let row = tables::variables::row_for(entry, self.unit.dialect(), false);
                knowledge::variable(entry, row, self.unit.dialect())
            }
            Meaning::MacroParameter(declaration) => {
                let line = self.file.line(self.file.line_of(declaration.start));
                self.commented_code(shortened(line.trim()), *declaration)
            }
        }
    }

    fn describe_referent(&self, referent: &Referent, at: Span, show_path: ShowPath<'_>) -> Doc {
        let text = self.unit.text(at);
        match referent {
            Referent::Symbol(symbol) => self.describe_symbol(*symbol, show_path),
            Referent::BuiltinType(ty) => self.describe_builtin_type(*ty),
            Referent::Call(call) => self.describe_call(call, at),
            Referent::Builtin(builtin) => self.describe_builtin(builtin, at),
            Referent::Swizzle { base, result } => self.describe_swizzle(text, *base, *result),
            Referent::Length => self
                .code(format!("int {text}"))
                .text("The number of elements."),
            Referent::Word(word) => knowledge::word(word),
            Referent::Semantic => self.describe_semantic(at),
            Referent::Register => self.describe_register(text),
            Referent::Unknown => self
                .code(text)
                .text("It depends on a template's arguments, or on code that is not here."),
        }
    }

    fn describe_symbol(&self, symbol: Symbol, show_path: ShowPath<'_>) -> Doc {
        match symbol {
            Symbol::Variable(id) => self.describe_variable(id),
            Symbol::Function(id) => self.describe_function(id, show_path),
            Symbol::Type(ty, name) => self.describe_type(ty, name),
            Symbol::Template(id) => self.source_of(self.model[id].declaration),
            Symbol::Namespace(id) => {
                let name = self.model[id].span;
                self.commented_code(format!("namespace {}", self.unit.text(name)), name)
            }
        }
    }

    fn describe_call(&self, call: &BuiltinCall, at: Span) -> Doc {
        let dialect = self.unit.dialect();
        if call.resolved {
            return knowledge::call(call, dialect, self.stage_at(at.start));
        }
        // A method's receiver narrows the overloads down. A function's object may be the very mistake.
        let receiver = if dialect.allows(Feature::Methods) {
            call.bindings.object.map(Type::Object)
        } else {
            None
        };
        knowledge::builtin(call.builtin, receiver, dialect)
    }

    fn describe_builtin(&self, builtin: &'static Builtin, at: Span) -> Doc {
        let mut receiver = None;
        if !at.range().is_empty()
            && let Some(name) = self.word_at(at.start)
            && self.follows(name, Kind::Dot)
        {
            receiver = Some(self.receiver(name - 1));
        }
        knowledge::builtin(builtin, receiver, self.unit.dialect())
    }

    fn describe_swizzle(&self, letters: &str, base: Numeric, result: Type) -> Doc {
        let language = self.unit.language();
        let noun = if letters.len() == 1 {
            "component"
        } else {
            "components"
        };
        let sentence = format!("The {noun} `{letters}` of a `{}`.", base.spell(language));
        self.code(result.declare(letters, language)).text(sentence)
    }

    /// The stage that the code at this offset runs in, if there is only one.
    pub fn stage_at(&self, offset: u32) -> Option<Stage> {
        let target = self.unit.target();
        if target.stated.stage.is_some() || !self.unit.dialect().allows(Feature::NamedEntryPoints) {
            return target.assumed_stage();
        }
        let entries = reflect::entry_points(self.unit);
        if let [only] = &entries[..] {
            return only.stage;
        }
        if let Some((function, _)) = self.function_at(offset)
            && let Some(entry) = entries.iter().find(|entry| entry.function == function)
        {
            return entry.stage;
        }
        target.guessed.stage
    }

    fn code(&self, code: impl Into<String>) -> Doc {
        Doc::code(self.unit.language(), code)
    }

    fn commented_code(&self, code: impl Into<String>, declaration: Span) -> Doc {
        self.code(code).quoted(self.comment(declaration))
    }

    /// A declaration as it is written.
    fn source_of(&self, declaration: Span) -> Doc {
        let text = self.unit.text(declaration).replace('\r', "");
        self.commented_code(shortened(&text), declaration)
    }

    /// A declaration as it is written, up to its `{`.
    fn heading_of(&self, declaration: Span) -> &str {
        let text = self.unit.text(declaration);
        text[..text.find('{').unwrap_or(text.len())].trim()
    }
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((cut, _)) => format!("{} …", &text[..cut]),
        None => text.into(),
    }
}
