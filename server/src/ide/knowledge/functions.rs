//! Builtin functions and methods: their overloads, and the instructions that they become.

use super::phrases::{capabilities, counterpart, labelled, needs};
use super::{spirv, types};
use crate::dialect::{Dialect, Gate, Language, Stage};
use crate::ide::doc::{Doc, Link};
use crate::sema::{Bindings, BuiltinCall, Heading, Object, Type};
use crate::tables::builtins::Builtin;
use crate::tables::lowering::{self, CallFacts, Lowering};
use crate::tables::numeric::Scalar;
use crate::tables::objects::{self, Traits};
use crate::tables::signature::Signature;

const GLSL_SPECIFICATION: &str =
    "https://registry.khronos.org/OpenGL/specs/gl/GLSLangSpec.4.60.html#built-in-functions";
const GLSL_EXTENSIONS: &str = "https://github.com/KhronosGroup/GLSL";
const HLSL_REFERENCE: &str =
    "https://learn.microsoft.com/en-us/windows/win32/direct3dhlsl/dx-graphics-hlsl-reference";
const DIRECTX_SPECIFICATIONS: &str = "https://microsoft.github.io/DirectX-Specs/";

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

/// A builtin whose overload is not known: its headings, and what a typical call becomes.
pub fn builtin(builtin: &'static Builtin, receiver: Option<Type>, dialect: &Dialect) -> Doc {
    let rows = overloads(builtin, receiver);
    if rows.is_empty()
        && let Some(object) = receiver.and_then(Type::as_object)
    {
        return Doc::default()
            .text(format!("`{}` has no `{}`.", object.kind.name, builtin.name))
            .then(types::object(object.kind));
    }
    let doc = Doc::code(builtin.language, headings(builtin, &rows)).text(builtin.summary);
    let most_open = rows
        .iter()
        .min_by_key(|row| row.signature.gate.obstacle(dialect));
    let Some(row) = most_open else {
        return doc;
    };
    let lowering = lowering::lower(row.signature, typical_call(row), dialect, None);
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

fn headings(builtin: &Builtin, rows: &[BoundRow]) -> String {
    let mut lines: Vec<String> = rows
        .iter()
        .map(|row| Heading::of_builtin(builtin, row.signature, &row.bindings).to_string())
        .collect();
    lines.dedup();
    if lines.len() > MOST_OVERLOADS {
        let left_out = lines.split_off(MOST_OVERLOADS);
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
    let mut links = vec![reference(&signature.gate, builtin.language)];
    links.extend(
        lowering
            .instructions
            .first()
            .and_then(spirv::instruction_link),
    );
    Doc::default()
        .facts([labelled("SPIR-V:", instructions.join(", then "))])
        .facts([
            capabilities(lowering.capabilities.iter().copied(), version),
            needs(&signature.gate, builtin.language),
            counterpart(builtin),
        ])
        .links(links)
}

/// What an extension or a later shader model added is not in the language's own reference.
fn reference(gate: &Gate, language: Language) -> Link {
    if gate.desktop.is_none() && !gate.extensions.is_empty() {
        return Link::new("GLSL extensions", GLSL_EXTENSIONS);
    }
    if gate.shader_model.is_some() {
        return Link::new("DirectX specifications", DIRECTX_SPECIFICATIONS);
    }
    language.pick(
        Link::new("HLSL reference", HLSL_REFERENCE),
        Link::new("GLSL specification", GLSL_SPECIFICATION),
    )
}
