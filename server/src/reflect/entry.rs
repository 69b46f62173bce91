//! Which functions are entry points, and of which stage.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::interface::varyings;
use crate::dialect::Stage;
use crate::sema::{Function, FunctionId, Model, ScopeId, Symbol, UseKind};
use crate::source::{FileId, Limit, Name};
use crate::tables::semantics;
use crate::tables::words::Qualifiers;
use crate::unit::Unit;

#[derive(Clone, Copy, Debug)]
pub struct EntryPoint {
    pub function: FunctionId,
    pub stage: Option<Stage>,
    /// The stage is stated or evident, so what it forbids is an error.
    pub is_sure: bool,
}

fn defined(model: &Model, name: Name) -> Option<FunctionId> {
    let Some(Symbol::Function(last)) = model.member(ScopeId::GLOBAL, name) else {
        return None;
    };
    model.overloads(last).find(|&id| model[id].body.is_some())
}

impl EntryPoint {
    /// A hull shader's second function.
    pub fn patch_function(&self, model: &Model) -> Option<FunctionId> {
        defined(
            model,
            model[self.function]
                .details()
                .attribute("patchconstantfunc")?
                .text(0)?,
        )
    }
}

pub fn entry_points(unit: &Unit) -> Vec<EntryPoint> {
    let (model, target) = (unit.model(), unit.target());
    let stated = |function: FunctionId| EntryPoint {
        function,
        stage: target.assumed_stage(),
        is_sure: target.stated.stage.is_some(),
    };
    if unit.dialect().is_glsl() {
        return ["main", "mainImage"]
            .into_iter()
            .find_map(|name| defined(model, Name::new(name)))
            .map(stated)
            .into_iter()
            .collect();
    }
    if target.stated.stage.is_some() {
        return defined(model, target.stated.entry.unwrap_or(Name::new("main")))
            .map(stated)
            .into_iter()
            .collect();
    }
    let is_free = |&id: &FunctionId| {
        model[id].body.is_some() && model[id].owner.is_none() && !model[id].is_instance
    };
    let is_chosen = |&id: &FunctionId| {
        target.stated.library
            || target
                .stated
                .entry
                .is_none_or(|entry| model[id].name == entry)
    };
    let (pragmas, called) = (
        pragma_entries(unit),
        LazyCell::new(|| called_functions(model)),
    );
    let is_called = |function: FunctionId| called.contains(&function);
    let found = model
        .function_ids()
        .filter(is_free)
        .filter(is_chosen)
        .filter_map(|function| {
            let written = &model[function];
            let marked = written
                .details()
                .attribute("shader")
                .and_then(|attribute| Stage::named(&attribute.text(0)?));
            let by_pragma = || {
                pragmas
                    .iter()
                    .find(|(name, _)| *name == written.name)
                    .map(|&(_, stage)| stage)
            };
            let evident = || {
                by_pragma()
                    .or_else(|| stage_by_attributes(written).filter(|_| !is_called(function)))
                    .or_else(|| {
                        stage_by_semantics(unit, function, &is_called)
                            .filter(|_| pragmas.is_empty())
                    })
            };
            let stage = if target.stated.library {
                marked
            } else {
                marked.or_else(evident)
            };
            let is_named =
                !target.stated.library && (written.name == "main" || target.stated.entry.is_some());
            (stage.is_some() || is_named).then(|| EntryPoint {
                function,
                stage: stage.or(target.guessed.stage),
                is_sure: stage.is_some(),
            })
        });
    // Each is followed through the whole shader. One more shows that the limit was passed.
    found.take(Limit::EntryPoints.most() + 1).collect()
}

/// Unity's `#pragma vertex name` and `#pragma kernel name`.
fn pragma_entries(unit: &Unit) -> Vec<(Name, Stage)> {
    let pragmas = unit.notes().flat_map(|notes| &notes.pragmas);
    pragmas
        .filter_map(|(_, words)| Some((*words.get(1)?, Stage::named(words.first()?)?)))
        .collect()
}

fn stage_by_attributes(function: &Function) -> Option<Stage> {
    let has = |name: &str| function.details().has(name);
    let dispatches = || {
        function
            .uses()
            .iter()
            .any(|used| matches!(&used.kind, UseKind::Builtin(call) if call.builtin.name == "DispatchMesh"))
    };
    Some(match () {
        _ if has("maxvertexcount") => Stage::Geometry,
        _ if has("patchconstantfunc") => Stage::TessControl,
        _ if has("domain") => Stage::TessEvaluation,
        _ if has("NodeLaunch") => Stage::Node,
        _ if !has("numthreads") => return None,
        _ if has("outputtopology") => Stage::Mesh,
        _ if dispatches() => Stage::Task,
        _ => Stage::Compute,
    })
}

/// A function whose inputs all have semantics, and that nothing calls, shows its stage by what it outputs.
fn stage_by_semantics(
    unit: &Unit,
    id: FunctionId,
    is_called: &dyn Fn(FunctionId) -> bool,
) -> Option<Stage> {
    let model = unit.model();
    let function = &model[id];
    let is_own = function
        .definition
        .is_some_and(|span| span.file == FileId::ROOT || span.file == unit.focus());
    let has_outputs = || {
        function.details().semantic.is_some()
            || function.result.numeric().is_none()
            || function
                .parameters
                .iter()
                .any(|&parameter| model[parameter].is(Qualifiers::OUT))
    };
    if function.name != "main" && (!is_own || !has_outputs() || is_called(id)) {
        return None;
    }
    let all = varyings(model, id, Stage::Vertex);
    let outputs = |names: &[&str]| {
        let named = all
            .iter()
            .filter(|varying| varying.output)
            .filter_map(|varying| varying.semantic);
        named
            .map(|(_, name)| semantics::split(name.as_str()).0)
            .any(|name| names.iter().any(|known| known.eq_ignore_ascii_case(name)))
    };
    let returns_color = function.details().semantic.is_some()
        && outputs(&["COLOR"])
        && !outputs(&["POSITION", "SV_Position"]);
    let stage = if outputs(&[
        "SV_Target",
        "SV_Depth",
        "SV_DepthLessEqual",
        "SV_DepthGreaterEqual",
    ]) || returns_color
    {
        Stage::Fragment
    } else {
        outputs(&["SV_Position"]).then_some(Stage::Vertex)?
    };
    // A helper may pass a vertex shader's output through.
    let takes_position = all.iter().any(|varying| {
        !varying.output
            && varying
                .semantic
                .is_some_and(|(_, name)| name.eq_ignore_ascii_case("SV_Position"))
    });
    let is_complete = all
        .iter()
        .all(|varying| varying.output || varying.semantic.is_some())
        && !(stage == Stage::Vertex && takes_position);
    (function.name == "main" || is_complete).then_some(stage)
}

fn called_functions(model: &Model) -> FxHashSet<FunctionId> {
    let uses = model.functions.iter().flat_map(Function::uses);
    uses.filter_map(|used| {
        if let UseKind::Call(callee) = used.kind {
            Some(callee)
        } else {
            None
        }
    })
    .collect()
}
