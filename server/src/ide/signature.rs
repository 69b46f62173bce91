//! Signature help. The call is found in the tokens, because it is seldom finished.

use super::View;
use super::doc::Doc;
use super::knowledge::{self, BoundRow};
use super::meaning::{Meaning, Reader};
use crate::preprocess::{Kind, Macro};
use crate::sema::{BuiltinCall, FunctionId, Heading, Model, Referent, StructId, Symbol, Type};
use crate::source::Name;
use crate::tables::builtins::Builtin;

/// How many brackets around the cursor are looked at.
const MOST_BRACKETS: usize = 16;

pub struct SignatureHelp {
    pub overloads: Vec<Overload>,
    pub active: usize,
    pub parameter: usize,
}

pub struct Overload {
    pub label: String,
    /// Each is a part of the label, in order.
    pub parameters: Vec<String>,
    pub doc: Doc,
}

impl Overload {
    fn new(heading: Heading, doc: Doc) -> Overload {
        let label = heading.to_string();
        let parameters = heading.parameters.into_iter();
        Overload {
            label,
            parameters: parameters.map(|parameter| parameter.text).collect(),
            doc,
        }
    }
}

/// All that a name can be called as.
struct Candidates {
    overloads: Vec<Overload>,
    /// The one that the call is closest to.
    closest: usize,
}

impl Candidates {
    /// For what has one list of parameters and no result to show.
    fn only(name: Name, parameters: Vec<String>) -> Candidates {
        let overload = Overload {
            label: format!("{name}({})", parameters.join(", ")),
            parameters,
            doc: Doc::default(),
        };
        Candidates {
            overloads: vec![overload],
            closest: 0,
        }
    }

    /// The closest overload gives way to the first that has the parameter being typed.
    fn help_with(self, parameter: usize) -> SignatureHelp {
        let has_parameter = |overload: &Overload| parameter < overload.parameters.len();
        let mut active = self.closest;
        if !has_parameter(&self.overloads[active]) {
            active = self
                .overloads
                .iter()
                .position(has_parameter)
                .unwrap_or(active);
        }
        SignatureHelp {
            overloads: self.overloads,
            active,
            parameter,
        }
    }
}

pub fn signature_help(view: View<'_>, mut offset: u32) -> Option<SignatureHelp> {
    let reader = Reader::of(view.unit_at(offset)?);
    // Brackets that only group, and constructors of vectors, give way to the call around them.
    for _ in 0..MOST_BRACKETS {
        let (bracket, commas) = open_bracket(reader, offset)?;
        let name = called_name(reader, bracket);
        if name.is_some_and(|name| reader.starts_parameters(name)) {
            return None;
        }
        if let Some(candidates) = name.and_then(|name| candidates(reader, name)) {
            return Some(candidates.help_with(commas));
        }
        offset = reader.file.tokens[bracket].start;
    }
    None
}

/// The `(` or `[` that is open at the offset, and the commas since. It does not look past the statement.
pub(super) fn open_bracket(reader: Reader<'_>, offset: u32) -> Option<(usize, usize)> {
    let tokens = &reader.file.tokens;
    let before = &tokens[..tokens.partition_point(|token| token.end <= offset)];
    let mut depth = 0;
    let mut commas = 0;
    for (index, token) in before.iter().enumerate().rev() {
        match token.kind {
            Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace => break,
            Kind::OpenParen | Kind::OpenBracket if depth == 0 => return Some((index, commas)),
            Kind::OpenParen | Kind::OpenBracket => depth -= 1,
            Kind::CloseParen | Kind::CloseBracket => depth += 1,
            Kind::Comma if depth == 0 => commas += 1,
            _ => {}
        }
    }
    None
}

/// The index of `name` in `name(` or `name<T>(`.
fn called_name(reader: Reader<'_>, bracket: usize) -> Option<usize> {
    let tokens = &reader.file.tokens;
    if tokens[bracket].kind != Kind::OpenParen {
        return None;
    }
    let after_name = if reader.follows(bracket, Kind::Greater) {
        tokens[..bracket]
            .iter()
            .rposition(|token| token.kind == Kind::Less)?
    } else {
        bracket
    };
    reader
        .follows(after_name, Kind::Word)
        .then(|| after_name - 1)
}

fn candidates(reader: Reader<'_>, name: usize) -> Option<Candidates> {
    let referent = match reader.meaning(name)? {
        Meaning::Code(referent) => referent,
        Meaning::Macro(definition, _) => return of_macro(&definition),
        _ => return None,
    };
    match referent {
        Referent::Call(call) => of_builtin(reader, name, call.builtin, Some(&call)),
        Referent::Builtin(builtin) => of_builtin(reader, name, builtin, None),
        Referent::Symbol(Symbol::Function(id)) => of_function(reader, id),
        Referent::Symbol(Symbol::Type(Type::Struct(id, name), _)) => {
            Some(of_struct(reader, id, name))
        }
        _ => None,
    }
}

/// The rows that the target has. The one that the call took is shown as the call bound it.
fn of_builtin(
    reader: Reader<'_>,
    name: usize,
    builtin: &'static Builtin,
    call: Option<&BuiltinCall>,
) -> Option<Candidates> {
    let receiver = reader
        .follows(name, Kind::Dot)
        .then(|| reader.receiver(name - 1));
    let is_only_row = builtin.rows().len() == 1;
    let mut overloads = Vec::new();
    let mut closest = 0;
    for BoundRow {
        signature,
        mut bindings,
    } in knowledge::overloads(builtin, receiver)
    {
        if let Some(call) = call
            && std::ptr::eq(call.signature, signature)
        {
            closest = overloads.len();
            if call.resolved || call.bindings.object.is_some() {
                bindings = call.bindings;
            }
        } else if !is_only_row && !signature.gate.is_open(reader.unit.dialect()) {
            continue;
        }
        let heading = Heading::of_builtin(builtin, signature, &bindings);
        overloads.push(Overload::new(heading, Doc::default().text(builtin.summary)));
    }
    (!overloads.is_empty()).then_some(Candidates { overloads, closest })
}

fn of_function(reader: Reader<'_>, called: FunctionId) -> Option<Candidates> {
    let model = reader.model;
    let mut family = family_of(model, called)?;
    let closest = family
        .iter()
        .position(|&id| model[id].span == model[called].span)?;
    // An instance stands in for its template.
    family[closest] = called;
    let mut overloads = Vec::new();
    for id in family {
        let heading = Heading::of_function(model, id, reader.unit.language());
        let comment = reader.comment(model[id].declaration);
        overloads.push(Overload::new(heading, Doc::default().quoted(comment)));
    }
    Some(Candidates { overloads, closest })
}

/// The function's overloads in the order of the text, those below it too.
fn family_of(model: &Model, function: FunctionId) -> Option<Vec<FunctionId>> {
    let function = &model[function];
    for last in model.function_ids().rev() {
        if model[last].name != function.name {
            continue;
        }
        let mut family: Vec<FunctionId> = model.overloads(last).collect();
        if family.iter().any(|&id| model[id].span == function.span) {
            family.reverse();
            return Some(family);
        }
    }
    None
}

fn of_struct(reader: Reader<'_>, id: StructId, name: Name) -> Candidates {
    let language = reader.unit.language();
    let fields = reader.model[id]
        .fields
        .iter()
        .map(|&field| &reader.model[field]);
    let parameters = fields.map(|field| field.ty.declare(&field.name, language));
    Candidates::only(name, parameters.collect())
}

fn of_macro(definition: &Macro) -> Option<Candidates> {
    let parameters = definition
        .parameters
        .as_ref()?
        .iter()
        .map(ToString::to_string);
    Some(Candidates::only(definition.name, parameters.collect()))
}
