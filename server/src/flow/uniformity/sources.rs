//! How inputs, builtins and globals differ of themselves.

use super::Variation;
use crate::dialect::Stage;
use crate::flow::{Flow, Leaf};
use crate::sema::{Body, Model, Type, Variable, VariableKind};
use crate::tables::modes::Modes;
use crate::tables::numeric::Scalar;
use crate::tables::semantics;
use crate::tables::spreads::Spread;
use crate::tables::words::Qualifiers;

/// The `BuiltIn`s that number a workgroup's threads along each axis, and all in a row.
const ID_BY_AXIS: [&str; 2] = ["LocalInvocationId", "GlobalInvocationId"];
const ID_IN_ROW: &str = "LocalInvocationIndex";

/// How an entry point is run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Launch {
    pub stage: Option<Stage>,
    /// Of a workgroup, along each axis.
    pub size: [Option<i64>; 3],
}

impl Launch {
    pub fn threads(self) -> Option<i64> {
        self.size
            .into_iter()
            .try_fold(1i64, |all, along| all.checked_mul(along?))
    }

    fn of_built_in(self, built_in: &str) -> Variation {
        let run = |count: Option<i64>| {
            count
                .and_then(|count| u16::try_from(count).ok())
                .unwrap_or(1)
        };
        let along = |count: Option<i64>| {
            if count == Some(1) {
                Spread::Workgroup
            } else {
                Spread::Thread
            }
        };
        if ID_BY_AXIS.contains(&built_in) {
            let [x, y, z] = self.size.map(along);
            let shortest = self
                .size
                .into_iter()
                .filter(|&count| count != Some(1))
                .min()
                .flatten();
            return Variation {
                spreads: [x, y, z, z],
                run: run(shortest),
                ..Variation::default()
            };
        }
        if built_in == ID_IN_ROW {
            return Variation {
                run: run(self.threads()),
                ..Variation::of(along(self.threads()))
            };
        }
        Variation::of(Spread::of(built_in).unwrap_or(Spread::Unknown))
    }

    /// Of a value that the stage before, or the vertex buffer, hands on.
    fn of_varying(self, declared: &Variable, ty: Type) -> Variation {
        let is_flat = declared.is(Qualifiers::FLAT) || ty.scalar().is_some_and(Scalar::is_integer);
        Variation::of(match self.stage {
            _ if declared.is(Qualifiers::PATCH) => Spread::Primitive,
            Some(Stage::Fragment) | None if is_flat => Spread::Primitive,
            Some(stage) if stage.has_workgroups() => Spread::Unknown,
            _ => Spread::Thread,
        })
    }

    /// Of a global that the walk has no cell for. `part` is the member that is read, or the global itself.
    pub(super) fn of_global(self, global: &Variable, part: &Variable) -> Variation {
        let handed_over = Modes::RAY_PAYLOAD_IN | Modes::CALLABLE_DATA_IN | Modes::HIT_ATTRIBUTE;
        let of_host = Modes::UNIFORM
            | Modes::UNIFORM_BUFFER
            | Modes::STORAGE_BUFFER
            | Modes::PUSH_CONSTANT
            | Modes::IMAGE;
        match (global.mode, global.builtin) {
            (Modes::SYSTEM_VALUE, Some((_, row))) if !row.built_in.is_empty() => {
                self.of_built_in(row.built_in)
            }
            (Modes::INPUT, _) => self.of_varying(part, part.ty.innermost()),
            (Modes::SHARED | Modes::TASK_PAYLOAD, _) => Variation::of(Spread::Workgroup),
            (mode, _) if mode.intersects(handed_over) => Variation::of(Spread::Thread),
            (mode, _)
                if mode.intersects(of_host)
                    || global.value.is_constant() && global.ty != Type::Unknown =>
            {
                Variation::default()
            }
            _ => Variation::UNKNOWN,
        }
    }

    fn of_parameter(self, model: &Model, parameter: &Variable, leaf: Leaf) -> Variation {
        let declared = leaf.field.map_or(parameter, |field| &model[field]);
        if parameter.is(Qualifiers::UNIFORM) || parameter.is_only_out() {
            return Variation::default();
        }
        if parameter.is(Qualifiers::TASK_PAYLOAD) {
            return Variation::of(Spread::Workgroup);
        }
        if self.stage.is_some_and(Stage::traces_rays) {
            return Variation::of(Spread::Thread);
        }
        let Some((_, semantic)) = declared
            .details()
            .semantic
            .filter(|_| !declared.details().is(Qualifiers::REPLACES_SEMANTIC))
        else {
            return Variation::UNKNOWN;
        };
        if !semantics::is_system_value(&semantic) {
            return self.of_varying(declared, leaf.ty);
        }
        let row = self
            .stage
            .and_then(|stage| semantics::find(&semantic)?.row_for(stage, false));
        match row {
            Some(row) if row.built_in.is_empty() => self.of_varying(declared, leaf.ty),
            Some(row) => self.of_built_in(row.built_in),
            None => Variation::UNKNOWN,
        }
    }
}

/// In the order of an outcome's inputs.
pub(super) fn of_entry_point<'a>(
    flow: &Flow<'a>,
    body: &'a Body,
    launch: Launch,
) -> Vec<Variation> {
    let model = flow.model;
    let mut inputs: Vec<Variation> = Vec::new();
    for root in flow.inputs(body) {
        let variable = root.variable().map(|id| &model[id]);
        inputs.extend(flow.layouts.leaves(root.ty).map(|leaf| match variable {
            Some(parameter) if parameter.kind == VariableKind::Parameter => {
                launch.of_parameter(model, parameter, leaf)
            }
            Some(global) if !global.has_initializer || starts_constant(global) => {
                Variation::default()
            }
            _ => Variation::UNKNOWN,
        }));
    }
    inputs
}

fn starts_constant(global: &Variable) -> bool {
    let initializer = global.details().initializer.as_ref();
    initializer.is_some_and(|body| {
        body.exprs()
            .all(|(_, expr)| expr.value.is_constant() && expr.ty != Type::Unknown)
    })
}
