//! Signature help.

use super::doc::Doc;
use super::meaning::{Meaning, Reader};
use super::{View, knowledge};
use crate::preprocess::Kind;
use crate::sema::{Bindings, BuiltinCall, Heading, Referent, Symbol, Type};
use crate::tables::builtins::Builtin;
use crate::tables::signature::Signature;

pub struct Overload {
    pub label: String,
    /// Each is a part of the label, in order.
    pub parameters: Vec<String>,
    pub doc: Doc,
}

pub struct SignatureHelp {
    pub overloads: Vec<Overload>,
    pub active: usize,
    pub parameter: usize,
}

impl From<Heading> for Overload {
    fn from(heading: Heading) -> Overload {
        Overload {
            label: heading.to_string(),
            parameters: heading
                .parameters
                .into_iter()
                .map(|parameter| parameter.text)
                .collect(),
            doc: Doc::default(),
        }
    }
}

/// The `(` or `[` that is open at the offset, and the commas since. It does not look past the statement.
pub(super) fn open_bracket(reader: Reader<'_>, offset: u32) -> Option<(usize, usize)> {
    let tokens = &reader.file.tokens;
    let (mut depth, mut commas) = (0, 0);
    for index in (0..tokens.partition_point(|token| token.end <= offset)).rev() {
        match tokens[index].kind {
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

pub fn signature_help(view: View<'_>, offset: u32) -> Option<SignatureHelp> {
    let reader = Reader::of(view.analysis.unit_at(offset)?);
    // Brackets that only group, and constructors of vectors, give way to the call around them.
    let open = std::iter::successors(open_bracket(reader, offset), |&(inner, _)| {
        open_bracket(reader, reader.file.tokens[inner].start)
    });
    open.take(16)
        .filter(|&(bracket, _)| reader.file.tokens[bracket].kind == Kind::OpenParen)
        .find_map(|(bracket, parameter)| {
            let tokens = &reader.file.tokens[..bracket];
            let name = if reader.follows(bracket, Kind::Greater) {
                tokens.iter().rposition(|token| token.kind == Kind::Less)?
            } else {
                bracket
            }
            .checked_sub(1)?;
            let (overloads, chosen) = overloads(
                reader,
                Some(name).filter(|&name| tokens[name].kind == Kind::Word)?,
            )?;
            let has_room = |position: &usize| overloads[*position].parameters.len() > parameter;
            let active = Some(chosen)
                .filter(has_room)
                .or_else(|| (0..overloads.len()).find(has_room))
                .unwrap_or(chosen);
            Some(SignatureHelp {
                overloads,
                active,
                parameter,
            })
        })
}

/// All overloads, and which of them the call is closest to.
fn overloads(reader: Reader<'_>, name: usize) -> Option<(Vec<Overload>, usize)> {
    let (model, language) = (reader.model, reader.unit.language());
    let of_builtin = |builtin: &'static Builtin, call: Option<&BuiltinCall>| {
        let receiver = reader
            .follows(name, Kind::Dot)
            .then(|| reader.receiver(name - 1));
        let is_chosen = |signature: &Signature| {
            call.is_some_and(|call| std::ptr::eq(call.signature, signature))
        };
        let rows: Vec<_> = knowledge::overloads(builtin, receiver)
            .into_iter()
            .filter(|&(signature, _)| {
                signature.gate.is_open(reader.unit.dialect())
                    || is_chosen(signature)
                    || builtin.rows().len() == 1
            })
            .collect();
        let overload = |&(signature, typical): &(&'static Signature, Bindings)| {
            let bindings = call
                .filter(|call| {
                    is_chosen(signature) && (call.resolved || call.bindings.object.is_some())
                })
                .map_or(typical, |call| call.bindings);
            Overload {
                doc: Doc::default().text(builtin.summary),
                ..Heading::of_builtin(builtin, signature, &bindings).into()
            }
        };
        Some((
            rows.iter().map(overload).collect(),
            rows.iter()
                .position(|&(signature, _)| is_chosen(signature))
                .unwrap_or(0),
        ))
        .filter(|_| !rows.is_empty())
    };
    let listing = |name: String, parameters: Vec<String>| {
        Some((
            vec![Overload {
                label: format!("{name}({})", parameters.join(", ")),
                parameters,
                doc: Doc::default(),
            }],
            0,
        ))
    };
    match reader.meaning(name)? {
        Meaning::Code(Referent::Call(call)) => of_builtin(call.builtin, Some(&call)),
        Meaning::Code(Referent::Builtin(builtin)) => of_builtin(builtin, None),
        Meaning::Code(Referent::Symbol(Symbol::Function(chosen))) => {
            let last = model.function_ids().rfind(|&id| {
                model[id].name == model[chosen].name
                    && model
                        .overloads(id)
                        .any(|earlier| model[earlier].span == model[chosen].span)
            })?;
            let mut all: Vec<_> = model.overloads(last).collect();
            all.reverse();
            let active = all
                .iter()
                .position(|&id| model[id].span == model[chosen].span)?;
            all[active] = chosen;
            Some((
                all.into_iter()
                    .map(|id| Overload {
                        doc: Doc::default().quoted(reader.comment(model[id].declaration)),
                        ..Heading::of_function(model, id, language).into()
                    })
                    .collect(),
                active,
            ))
        }
        Meaning::Code(Referent::Symbol(Symbol::Type(Type::Struct(id, name), _))) => listing(
            name.to_string(),
            model[id]
                .fields
                .iter()
                .map(|&field| model[field].ty.declare(&model[field].name, language))
                .collect(),
        ),
        Meaning::Macro(definition, _) => listing(
            definition.name.to_string(),
            definition
                .parameters
                .as_ref()?
                .iter()
                .map(ToString::to_string)
                .collect(),
        ),
        _ => None,
    }
}
