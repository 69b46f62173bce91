//! Builtin functions and methods: their overloads, and the instructions that they become.

use super::links::page_or_reference;
use super::phrases::{capabilities, counterpart, in_order_of, labelled, needs};
use super::{spirv, types};
use crate::dialect::{Dialect, Language, Stage};
use crate::ide::doc::Doc;
use crate::sema::{Bindings, BuiltinCall, Heading, Object, Type};
use crate::tables::builtins::Builtin;
use crate::tables::lowering::{self, CallFacts, Lowering};
use crate::tables::numeric::Scalar;
use crate::tables::objects::{self, Traits};
use crate::tables::signature::{Pattern, ShapePattern, Signature, TypePattern};

/// The most overloads that a hover lists.
const MOST_OVERLOADS: usize = 8;

/// One row of a builtin, with the bindings under which it is shown.
#[derive(Clone, Copy)]
pub struct BoundRow {
    pub signature: &'static Signature,
    pub bindings: Bindings,
}

/// One call: its overload, and the instructions for these arguments in this stage.
pub fn call(call: &BuiltinCall, dialect: &Dialect, stage: Option<Stage>) -> Doc {
    let heading = Heading::of_builtin(call.builtin, call.signature, &call.bindings);
    let heading = heading.called_with(call.arguments);
    let mut lowering = call.lower(dialect, stage);
    if let Some(scalar) = call.bindings.scalars[0]
        && !scalar.row().capability.is_empty()
    {
        lowering.capabilities.push(scalar.row().capability);
    }
    Doc::code(call.builtin.language, heading.to_string())
        .text(call.builtin.summary)
        .then(row_facts(call.builtin, call.signature, &lowering, dialect))
}

/// A builtin whose overload is not known: its headings, and what each becomes.
pub fn builtin(builtin: &'static Builtin, receiver: Option<Type>, dialect: &Dialect) -> Doc {
    with_overloads(builtin, receiver, dialect, MOST_OVERLOADS)
}

pub fn whole_builtin(builtin: &'static Builtin, dialect: &Dialect) -> Doc {
    with_overloads(builtin, None, dialect, usize::MAX)
}

fn with_overloads(
    builtin: &'static Builtin,
    receiver: Option<Type>,
    dialect: &Dialect,
    most: usize,
) -> Doc {
    let rows = overloads(builtin, receiver);
    if rows.is_empty()
        && let Some(object) = receiver.and_then(Type::as_object)
    {
        return Doc::default()
            .text(format!("`{}` has no `{}`.", object.kind.name, builtin.name))
            .then(types::object(object.kind, dialect));
    }
    let mut instructions: Vec<String> = rows
        .iter()
        .map(|row| instructions_of(row, dialect))
        .collect();
    let is_one_for_all = instructions
        .iter()
        .all(|each| *each == instructions[0] && !each.contains(':'));
    if is_one_for_all {
        instructions.fill(String::new());
    }
    let doc = Doc::code(
        builtin.language,
        headings(builtin, &rows, &instructions, most),
    )
    .text(builtin.summary);
    let most_open = rows
        .iter()
        .min_by_key(|row| row.signature.gate.obstacle(dialect));
    let Some(row) = most_open else {
        return doc;
    };
    let mut lowering = lowering::lower(row.signature, typical_call(row), dialect, None);
    if !is_one_for_all {
        lowering.instructions.clear();
    }
    doc.then(row_facts(builtin, row.signature, &lowering, dialect))
}

/// The rows that the receiver has. Without a receiver, each row is bound to a typical object.
pub fn overloads(builtin: &'static Builtin, receiver: Option<Type>) -> Vec<BoundRow> {
    let receiver = receiver.and_then(Type::as_object);
    let mut rows = Vec::new();
    for signature in builtin.rows() {
        let object = if signature.object.is_some()
            && let Some(receiver) = receiver
        {
            if !signature.admits(receiver.kind) {
                continue;
            }
            Some(receiver)
        } else {
            typical_object(signature, builtin.language)
        };
        let bindings = Bindings {
            object,
            ..Bindings::default()
        };
        rows.push(BoundRow {
            signature,
            bindings,
        });
    }
    rows
}

/// The plainest that the row takes, and a two-dimensional one if it can be.
fn typical_object(signature: &Signature, language: Language) -> Option<&'static Object> {
    let admitted = objects::all(language)
        .iter()
        .filter(|kind| signature.admits(kind));
    let kind = admitted.min_by_key(|kind| (!kind.is(Traits::D2), kind.name.len()))?;
    Type::plain_object(kind).as_object()
}

/// A call without the optional arguments.
fn typical_call(row: &BoundRow) -> CallFacts {
    let object = row.bindings.object.map(|object| object.kind);
    let parameters = row.signature.parameters_for(object);
    CallFacts {
        scalar: typical_scalar(row.signature),
        object,
        arguments: parameters.filter(|parameter| !parameter.optional).count(),
        constant_offsets: true,
    }
}

/// `float`, or what comes closest to it among the types that `T` may have.
fn typical_scalar(signature: &Signature) -> Option<Scalar> {
    let allowed = signature.constraints[0].as_ref()?.scalars.iter().copied();
    allowed.max_by_key(|scalar| (scalar.is_plain(), scalar.is_float()))
}

/// What the row becomes for each scalar type that it takes, the typical one first.
pub(super) fn lowerings(
    row: &BoundRow,
    dialect: &Dialect,
    has_all_arguments: bool,
) -> Vec<(Option<Scalar>, Lowering)> {
    let mut call = typical_call(row);
    if has_all_arguments {
        call.arguments = row.signature.parameters_for(call.object).count();
    }
    let allowed = row.signature.constraints[0]
        .iter()
        .flat_map(|constraint| &constraint.scalars);
    let scalars = [call.scalar].into_iter().chain(allowed.copied().map(Some));
    scalars
        .map(|scalar| {
            (
                scalar,
                lowering::lower(row.signature, CallFacts { scalar, ..call }, dialect, None),
            )
        })
        .collect()
}

/// `FMin; int: SMin; uint: UMin`
fn instructions_of(row: &BoundRow, dialect: &Dialect) -> String {
    let mut seen: Vec<String> = Vec::new();
    let mut parts: Vec<String> = Vec::new();
    for (scalar, lowering) in lowerings(row, dialect, false) {
        let names: Vec<&str> = lowering
            .instructions
            .iter()
            .map(|instruction| instruction.name.as_str())
            .collect();
        let text = names.join(" + ");
        if text.is_empty() || seen.contains(&text) {
            continue;
        }
        match scalar.filter(|&scalar| Some(scalar) != typical_scalar(row.signature)) {
            Some(scalar) => parts.push(format!("{}: {text}", scalar.name(dialect.language()))),
            None => parts.push(text.clone()),
        }
        seen.push(text);
    }
    parts.join("; ")
}

/// A row with sizes of its own, as in `floatRxC`, has no `T` to stand for its types, and is shown for the typical one.
fn heading(builtin: &Builtin, row: &BoundRow) -> String {
    let shows_variable =
        |ty: TypePattern| matches!(ty.pattern, Pattern::Numeric(_, ShapePattern::Of(_)));
    let mut bindings = row.bindings;
    if !row
        .signature
        .parameters
        .iter()
        .any(|parameter| shows_variable(parameter.ty))
    {
        bindings.scalars[0] = typical_scalar(row.signature);
    }
    Heading::of_builtin(builtin, row.signature, &bindings).to_string()
}

/// Each with its instructions beside it, unless those are empty.
fn headings(builtin: &Builtin, rows: &[BoundRow], instructions: &[String], most: usize) -> String {
    let line = |(row, instructions): (&BoundRow, &String)| match instructions.as_str() {
        "" => heading(builtin, row),
        _ => format!("{}  // {instructions}", heading(builtin, row)),
    };
    let mut lines: Vec<String> = rows.iter().zip(instructions).map(line).collect();
    lines.dedup();
    if lines.len() > most {
        let left_out = lines.split_off(most);
        lines.push(format!("// and {} more", left_out.len()));
    }
    lines.join("\n")
}

/// What a call of this row becomes, what it needs, and where to read more.
fn row_facts(
    builtin: &Builtin,
    signature: &Signature,
    lowering: &Lowering,
    dialect: &Dialect,
) -> Doc {
    let instructions: Vec<String> = lowering
        .instructions
        .iter()
        .map(spirv::instruction)
        .collect();
    let version = dialect.target.spirv_version();
    let mut links = vec![page_or_reference(builtin, &signature.gate)];
    links.extend(
        lowering
            .instructions
            .first()
            .and_then(spirv::instruction_link),
    );
    let of_language = Doc::default().facts([
        needs(&signature.gate, builtin.language),
        counterpart(builtin),
    ]);
    let of_spirv = Doc::default().facts([
        labelled("SPIR-V:", instructions.join(", then ")),
        capabilities(lowering.capabilities.iter().copied(), version),
    ]);
    in_order_of(dialect, of_language, of_spirv).links(links)
}
