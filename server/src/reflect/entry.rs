//! Which functions are entry points, and of which stage.

use rustc_hash::FxHashSet;

use super::interface::{Varying, varyings};
use crate::dialect::{Feature, STAGES, Stage};
use crate::flow::{Flow, Traits};
use crate::sema::{Function, FunctionId, Model, ScopeId, Symbol};
use crate::source::{FileId, Limit, Name};
use crate::tables::semantics::Tags as Meaning;
use crate::tables::words::Qualifiers;
use crate::unit::Unit;

#[derive(Clone, Copy, Debug)]
pub struct EntryPoint {
    pub function: FunctionId,
    pub stage: Option<Stage>,
    /// The stage is stated or evident, so what it forbids is an error.
    pub is_sure: bool,
}

pub(super) fn defined(model: &Model, name: Name) -> Option<FunctionId> {
    let Symbol::Function(last) = model.member(ScopeId::GLOBAL, name)? else {
        return None;
    };
    model.overloads(last).find(|&id| model[id].body.is_some())
}

impl EntryPoint {
    /// A hull shader's second function.
    pub fn patch_function(&self, model: &Model) -> Option<FunctionId> {
        let mut attributes = model[self.function].details().attributes.iter();
        let attribute = attributes.rfind(|attribute| attribute.is(Qualifiers::NAMES_FUNCTION))?;
        defined(model, attribute.text(0)?)
    }

    /// The entry point's function, and any that the GPU calls along with it.
    pub fn functions(&self, model: &Model) -> impl Iterator<Item = FunctionId> + use<> {
        std::iter::once(self.function).chain(self.patch_function(model))
    }
}

pub fn entry_points(unit: &Unit) -> Vec<EntryPoint> {
    unit.entry_points
        .get_or_init(|| find_entry_points(unit))
        .clone()
}

fn find_entry_points(unit: &Unit) -> Vec<EntryPoint> {
    let has_several =
        unit.dialect().allows(Feature::NamedEntryPoints) && unit.target().stated.stage.is_none();
    if !has_several {
        return Vec::from_iter(only_entry_point(unit));
    }
    let pragmas = pragma_entries(unit);
    let candidates = candidates(unit, &pragmas);
    let search = Search {
        unit,
        pragmas,
        called: unit.called_among(&candidates.iter().copied().collect()),
    };
    let found = candidates
        .into_iter()
        .filter_map(|id| search.entry_point(id));
    // Each is followed through the whole shader. One more shows that the limit was passed.
    found.take(Limit::EntryPoints.most() + 1).collect()
}

/// A quick test that spares the functions of a library the rest.
fn candidates(unit: &Unit, pragmas: &[(Name, Stage)]) -> Vec<FunctionId> {
    let usual = unit.dialect().spelling().entry_points.iter();
    let mut named: FxHashSet<Name> = usual.map(|name| Name::new(name)).collect();
    named.extend(pragmas.iter().map(|&(name, _)| name));
    named.extend(unit.target().stated.entry);
    let is_candidate = |function: &Function| {
        named.contains(&function.name)
            || is_own(unit, function)
            || !function.details().attributes.is_empty()
    };
    let all = unit.model().all_functions();
    all.filter_map(|(id, function)| is_candidate(function).then_some(id))
        .collect()
}

fn is_own(unit: &Unit, function: &Function) -> bool {
    function
        .definition
        .is_some_and(|span| span.file == FileId::ROOT || span.file == unit.focus())
}

fn only_entry_point(unit: &Unit) -> Option<EntryPoint> {
    let target = unit.target();
    let function = match target.stated.entry {
        Some(name) if unit.dialect().allows(Feature::NamedEntryPoints) => {
            defined(unit.model(), name)
        }
        _ => {
            let usual = unit.dialect().spelling().entry_points;
            usual
                .iter()
                .find_map(|name| defined(unit.model(), Name::new(name)))
        }
    };
    Some(EntryPoint {
        function: function?,
        stage: target.assumed_stage(),
        is_sure: target.stated.stage.is_some(),
    })
}

/// Unity's `#pragma vertex name` and `#pragma kernel name`.
pub(super) fn pragma_entries(unit: &Unit) -> Vec<(Name, Stage)> {
    let pragmas = unit.notes().flat_map(|notes| &notes.pragmas);
    let entry = |words: &[Name]| Some((*words.get(1)?, Stage::named(words.first()?)?));
    pragmas.filter_map(|(_, words)| entry(words)).collect()
}

/// For entry points among all functions, where no flag gives the stage.
struct Search<'a> {
    unit: &'a Unit,
    pragmas: Vec<(Name, Stage)>,
    /// Of the candidates.
    called: FxHashSet<FunctionId>,
}

impl Search<'_> {
    fn entry_point(&self, id: FunctionId) -> Option<EntryPoint> {
        let function = &self.unit.model()[id];
        let target = self.unit.target();
        if function.body.is_none() || function.owner.is_some() || function.is_instance {
            return None;
        }
        let mut stage = marked_stage(function);
        if target.stated.library {
            stage?;
        } else if target
            .stated
            .entry
            .is_some_and(|entry| function.name != entry)
        {
            return None;
        }
        stage = stage.or_else(|| self.evident_stage(id));
        if stage.is_none() && !self.has_usual_name(function) && target.stated.entry.is_none() {
            return None;
        }
        Some(EntryPoint {
            function: id,
            stage: stage.or(target.guessed.stage),
            is_sure: stage.is_some(),
        })
    }

    fn has_usual_name(&self, function: &Function) -> bool {
        self.unit
            .dialect()
            .spelling()
            .entry_points
            .contains(&function.name.as_str())
    }

    fn evident_stage(&self, id: FunctionId) -> Option<Stage> {
        let function = &self.unit.model()[id];
        if let Some(&(_, stage)) = self.pragmas.iter().find(|(name, _)| *name == function.name) {
            return Some(stage);
        }
        // What the passes share may hold the stages of another.
        if !self.pragmas.is_empty() {
            return None;
        }
        if let Some(stage) = stage_by_attributes(self.unit, function)
            && !self.called.contains(&id)
        {
            return Some(stage);
        }
        self.stage_by_semantics(id)
    }

    /// A function whose inputs all have semantics, and that nothing calls, shows its stage by what it outputs.
    fn stage_by_semantics(&self, id: FunctionId) -> Option<Stage> {
        let model = self.unit.model();
        let function = &model[id];
        let is_named = self.has_usual_name(function);
        if !is_named && !self.may_be_unnamed_entry_point(id) {
            return None;
        }
        let (outputs, inputs): (Vec<Varying<'_>>, Vec<Varying<'_>>) =
            varyings(model, id, Stage::Vertex)
                .into_iter()
                .partition(|varying| varying.output);
        let stage = stage_by_outputs(function, meanings(&outputs))?;
        // A helper may take a vertex shader's output, and hand the same struct back.
        let is_handed_back = |input: &Varying<'_>| {
            let whole = input
                .parameter
                .map(|id| &model[id])
                .filter(|_| input.is_member);
            whole.is_some_and(|whole| whole.ty == function.result || whole.is(Qualifiers::OUT))
                && input
                    .known_semantic()
                    .is_some_and(|known| known.has(Meaning::Position))
        };
        let passes_through = stage == Stage::Vertex && inputs.iter().any(is_handed_back);
        let is_complete = inputs.iter().all(|input| input.semantic.is_some());
        (is_named || is_complete && !passes_through).then_some(stage)
    }

    fn may_be_unnamed_entry_point(&self, id: FunctionId) -> bool {
        let model = self.unit.model();
        let function = &model[id];
        if !is_own(self.unit, function) {
            return false;
        }
        let has_outputs = function.details().semantic.is_some()
            || function.result.numeric().is_none()
            || function
                .parameters
                .iter()
                .any(|&parameter| model[parameter].is(Qualifiers::OUT));
        has_outputs && !self.called.contains(&id)
    }
}

fn meanings(varyings: &[Varying<'_>]) -> Meaning {
    let known = varyings.iter().filter_map(Varying::known_semantic);
    known.map(|semantic| semantic.tags).collect()
}

fn stage_by_outputs(function: &Function, outputs: Meaning) -> Option<Stage> {
    let returns_color = function.details().semantic.is_some()
        && outputs.contains(Meaning::LegacyColor)
        && !outputs.intersects(Meaning::Position | Meaning::LegacyPosition);
    if returns_color || outputs.contains(Meaning::PixelOutput) {
        return Some(Stage::Fragment);
    }
    outputs.contains(Meaning::Position).then_some(Stage::Vertex)
}

/// The stage that its `[shader]` attribute names.
pub fn marked_stage(function: &Function) -> Option<Stage> {
    Stage::named(&function.details().attribute("shader")?.text(0)?)
}

fn stage_by_attributes(unit: &Unit, function: &Function) -> Option<Stage> {
    let details = function.details();
    if details.attributes.is_empty() {
        return None;
    }
    for row in STAGES {
        if row.telling_attribute.is_some_and(|name| details.has(name)) {
            return Some(row.stage);
        }
    }
    if !details.is(Qualifiers::GROUP_SIZE) {
        return None;
    }
    if details.has("outputtopology") {
        return Some(Stage::Mesh);
    }
    let flow = Flow::new(unit.model(), unit.dialect());
    if flow
        .traits(function.body.as_ref()?)
        .contains(Traits::LAUNCHES_MESHES)
    {
        return Some(Stage::Task);
    }
    Some(Stage::Compute)
}
