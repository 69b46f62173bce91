//! Where a declaration puts its variable.

use crate::dialect::{Feature, Stage};
use crate::sema::{Checker, Details, Variable, VariableKind};
use crate::tables::modes::Modes;
use crate::tables::objects::{ObjectKind, RegisterClass, Traits};
use crate::tables::words::Qualifiers;

/// The storage that a qualifier gives a global. The first that it has counts.
const QUALIFIED_MODES: &[(Qualifiers, Modes)] = &[
    (Qualifiers::SHARED, Modes::SHARED),
    (Qualifiers::TASK_PAYLOAD, Modes::TASK_PAYLOAD),
    (Qualifiers::RAY_PAYLOAD, Modes::RAY_PAYLOAD),
    (Qualifiers::RAY_PAYLOAD_IN, Modes::RAY_PAYLOAD_IN),
    (Qualifiers::CALLABLE, Modes::CALLABLE_DATA),
    (Qualifiers::CALLABLE_IN, Modes::CALLABLE_DATA_IN),
    (Qualifiers::HIT_ATTRIBUTE, Modes::HIT_ATTRIBUTE),
    (Qualifiers::BUFFER, Modes::STORAGE_BUFFER),
    (Qualifiers::UNIFORM, Modes::UNIFORM),
    (Qualifiers::OUT, Modes::OUTPUT),
    (Qualifiers::IN.union(Qualifiers::ATTRIBUTE), Modes::INPUT),
];

impl Checker<'_> {
    pub fn mode(&self, variable: &Variable, details: &Details) -> Modes {
        match variable.kind {
            VariableKind::Parameter => Modes::PARAMETER,
            VariableKind::Local if variable.is(Qualifiers::STATIC) => Modes::PRIVATE,
            VariableKind::Local => Modes::LOCAL,
            VariableKind::Field(_) | VariableKind::Constant => Modes::empty(),
            _ if details.is(Qualifiers::PUSH_CONSTANT) => Modes::PUSH_CONSTANT,
            _ if details.is(Qualifiers::SHADER_RECORD) => Modes::SHADER_RECORD,
            _ if self.allows(Feature::LayoutQualifiers) => self.mode_by_qualifiers(variable),
            _ => mode_by_type(variable, details),
        }
    }

    fn mode_by_qualifiers(&self, variable: &Variable) -> Modes {
        let stated = QUALIFIED_MODES.iter().find(|row| variable.is(row.0));
        match stated.map(|&(_, mode)| mode) {
            Some(Modes::UNIFORM) if self.model.block_of(variable.ty).is_some() => {
                Modes::UNIFORM_BUFFER
            }
            Some(Modes::UNIFORM) if object_kind(variable).is_some_and(is_image) => Modes::IMAGE,
            Some(mode) => mode,
            None if !variable.is(Qualifiers::VARYING) => Modes::PRIVATE,
            None if self.dialect.stated().stage == Some(Stage::Fragment) => Modes::INPUT,
            None => Modes::OUTPUT,
        }
    }
}

/// A global is the host's unless it says otherwise.
fn mode_by_type(variable: &Variable, details: &Details) -> Modes {
    if variable.is(Qualifiers::SHARED) {
        return Modes::SHARED;
    }
    if details.is(Qualifiers::OUT) {
        return Modes::OUTPUT;
    }
    if variable.is(Qualifiers::STATIC)
        || details.is(Qualifiers::SPECIALIZED | Qualifiers::OTHER_STORAGE)
    {
        return Modes::PRIVATE;
    }
    match object_kind(variable) {
        None => Modes::UNIFORM_BUFFER,
        Some(kind) if is_image(kind) => Modes::IMAGE,
        Some(kind) if kind.register == Some(RegisterClass::ConstantBuffer) => Modes::UNIFORM_BUFFER,
        Some(kind) if kind.is(Traits::Structured | Traits::Bytes | Traits::Constants) => {
            Modes::STORAGE_BUFFER
        }
        Some(_) => Modes::UNIFORM,
    }
}

fn object_kind(variable: &Variable) -> Option<&'static ObjectKind> {
    Some(variable.ty.innermost().as_object()?.kind)
}

fn is_image(kind: &ObjectKind) -> bool {
    kind.has_texels() && kind.is(Traits::Storage)
}
