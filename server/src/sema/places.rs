//! What may be written, and the record of what is.

use std::sync::Arc;

use super::expressions::Operand;
use super::{
    BuiltinCall, Checker, Failure, Model, ReadOnly, Type, Use, UseKind, VariableId, VariableKind,
};
use crate::dialect::{Dialect, Stage};
use crate::source::Name;
use crate::syntax::{TokenId, Tokens};
use crate::tables::builtins::{self, SUBSCRIPT_STORE};
use crate::tables::modes::Modes;
use crate::tables::objects::Traits;
use crate::tables::words::Qualifiers;

/// Where a value is stored. The default is a place that we know nothing against.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub read_only: Option<ReadOnly>,
    pub root: Option<VariableId>,
    /// The name of the root, and its entry among the function's uses.
    pub mention: Option<(TokenId, u32)>,
    /// The entry of the subscript, for a texel or an element of a buffer.
    pub subscript: Option<u32>,
}

impl Place {
    pub const TEMPORARY: Place = Place {
        read_only: Some(ReadOnly::Temporary),
        root: None,
        mention: None,
        subscript: None,
    };

    pub fn restricted(self, why: Option<ReadOnly>) -> Place {
        Place {
            read_only: self.read_only.or(why),
            ..self
        }
    }
}

/// Why the variable itself cannot be assigned to, if it cannot.
pub fn why_read_only(model: &Model, id: VariableId, dialect: &Dialect) -> Option<ReadOnly> {
    let (variable, target) = (&model[id], &dialect.target);
    let qualifiers = variable.qualifiers
        | variable
            .block
            .map_or(Qualifiers::empty(), |block| model[block].qualifiers);
    let stage_is = |stage: Stage| target.stated.stage.map(|stated| stated == stage);
    let holds_objects = || {
        model.parts(variable.ty).iter().any(|part| {
            part.as_object()
                .is_some_and(|object| !object.kind.is(Traits::Constants))
        })
    };
    match variable.mode {
        _ if qualifiers.contains(Qualifiers::CONST) => Some(ReadOnly::Const),
        _ if qualifiers.contains(Qualifiers::READ_ONLY) => Some(ReadOnly::Qualified),
        Modes::INPUT | Modes::SYSTEM_VALUE if !qualifiers.contains(Qualifiers::OUT) => {
            Some(ReadOnly::Input)
        }
        Modes::TASK_PAYLOAD if stage_is(Stage::Mesh) == Some(true) => Some(ReadOnly::InThisStage),
        Modes::HIT_ATTRIBUTE if stage_is(Stage::Intersection) == Some(false) => {
            Some(ReadOnly::InThisStage)
        }
        Modes::UNIFORM | Modes::IMAGE if dialect.is_glsl() => Some(ReadOnly::Uniform),
        Modes::UNIFORM_BUFFER | Modes::PUSH_CONSTANT | Modes::SHADER_RECORD => {
            // In compatibility mode, which Unity uses, a shader gets its own copy of a uniform that it writes.
            let is_copied = target.stated.backward_compatible
                || target.stated.hlsl_version == Some(2016)
                || target
                    .host
                    .doubts
                    .contains(crate::source::Doubts::HOST_MACROS);
            (dialect.is_glsl() || !is_copied && !holds_objects()).then_some(ReadOnly::Uniform)
        }
        Modes::STORAGE_BUFFER if variable.block.is_some() && !dialect.is_glsl() => {
            Some(ReadOnly::Uniform)
        }
        _ => None,
    }
}

impl Checker<'_> {
    /// Whether the variable is read-only is only asked when something writes to it.
    pub(super) fn place_of(&self, id: VariableId, read: usize, token: TokenId) -> Place {
        Place {
            read_only: None,
            root: Some(id),
            mention: Some((token, read as u32)),
            subscript: None,
        }
    }

    /// The place behind a reference or an object, to which the qualifiers of the variable do not reach.
    pub(super) fn detached(place: Place, why: Option<ReadOnly>) -> Place {
        Place {
            read_only: why,
            mention: None,
            ..place
        }
    }

    pub(super) fn write(
        &mut self,
        target: &Operand,
        at: Tokens,
        also_reads: bool,
        as_argument: bool,
    ) {
        let place = target.place;
        let of_root = place
            .root
            .filter(|_| place.mention.is_some())
            .and_then(|id| why_read_only(self.model, id, self.dialect));
        if let Some(why) = of_root
            .or(place.read_only)
            .filter(|_| target.ty != Type::Unknown || of_root.is_some())
        {
            self.fault(
                at,
                Failure::ReadOnly {
                    why,
                    variable: place.root,
                    as_argument,
                },
            );
        }
        if let (Some(id), Some((token, entry))) = (place.root, place.mention) {
            self.turn_into_write(entry, UseKind::Write(id), also_reads);
            let site = self.tree[token].span;
            self.out
                .occurrences
                .iter_mut()
                .rev()
                .take(64)
                .filter(|occurrence| occurrence.site == site)
                .for_each(|occurrence| occurrence.writes = true);
        }
        let Some((entry, UseKind::Builtin(read))) = place
            .subscript
            .and_then(|entry| Some((entry, &self.body.uses.get(entry as usize)?.kind)))
        else {
            return;
        };
        let store = builtins::methods().get(Name::new(SUBSCRIPT_STORE));
        let signature = store
            .zip(read.bindings.object)
            .and_then(|(store, object)| store.rows().iter().find(|row| row.admits(object.kind)));
        if let Some((builtin, signature)) = store.zip(signature) {
            self.turn_into_write(
                entry,
                UseKind::Builtin(Arc::new(BuiltinCall {
                    builtin,
                    signature,
                    ..**read
                })),
                also_reads,
            );
        }
    }

    fn turn_into_write(&mut self, entry: u32, kind: UseKind, also_reads: bool) {
        let Some(read) = self.body.uses.get_mut(entry as usize) else {
            return;
        };
        let write = Use {
            kind,
            ..read.clone()
        };
        if also_reads {
            self.body.uses.push(write)
        } else {
            *read = write
        }
    }

    /// Reports reading or writing an image that its qualifiers forbid.
    pub(super) fn check_image_access(
        &mut self,
        image: &Operand,
        reads: bool,
        writes: bool,
        at: Tokens,
    ) {
        let Some(id) = image.place.root.filter(|&id| {
            self.model[id].ty.innermost() == image.ty && self.model[id].kind != VariableKind::Local
        }) else {
            return;
        };
        if writes && self.model[id].is(Qualifiers::READ_ONLY) {
            self.fault(
                at,
                Failure::ReadOnly {
                    why: ReadOnly::Qualified,
                    variable: Some(id),
                    as_argument: false,
                },
            );
        } else if reads && self.model[id].is(Qualifiers::WRITE_ONLY) {
            self.fault(at, Failure::WriteOnly(id));
        }
    }
}
