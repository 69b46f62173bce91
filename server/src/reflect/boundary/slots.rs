//! The varyings of an entry point, in one form for both languages.

use rustc_hash::FxHashSet;

use super::{Form, Linking};
use crate::dialect::{Feature, Stage};
use crate::reflect::{Reach, Varying, is_arrayed, locations, varyings};
use crate::sema::{Details, Type, Variable, VariableId, VariableKind};
use crate::source::{Name, Span};
use crate::tables::modes::Modes;
use crate::tables::numeric::Shape;
use crate::tables::objects::Traits;
use crate::tables::semantics::{self, Tags};
use crate::tables::words::Qualifiers;
use crate::unit::Unit;

/// The words that say how a value is interpolated. The first that a declaration has counts.
const INTERPOLATIONS: &[&str] = &["flat", "nointerpolation", "noperspective"];

#[derive(Clone, Debug)]
pub struct Slot {
    pub name: Name,
    pub span: Span,
    /// Of one vertex, where the stage has several.
    pub ty: Type,
    pub form: Form,
    pub semantic: Option<Name>,
    /// The name of its GLSL block, and its place in that.
    pub block: Option<(Name, usize)>,
    /// In HLSL, the one that DXC would choose if none is stated.
    pub location: Option<i64>,
    pub states_location: bool,
    pub component: i64,
    /// How many locations or registers it takes.
    pub rows: i64,
    /// `None` for the usual, in perspective.
    pub interpolation: Option<&'static str>,
    /// `centroid` or `sample`.
    pub sampling: Option<&'static str>,
    pub is_patch: bool,
    /// The GPU reads or writes it, so it needs no partner.
    pub is_system: bool,
    pub is_used: bool,
    /// The struct, block or heading that lists it.
    pub list: Span,
}

pub struct Slots {
    pub inputs: Vec<Slot>,
    pub outputs: Vec<Slot>,
    pub is_whole: bool,
}

pub fn slots_of(unit: &Unit, reach: &Reach<'_>, stage: Stage) -> Slots {
    let mut reader = Reader {
        unit,
        stage,
        named: named_variables(unit, reach),
        slots: Slots {
            inputs: Vec::new(),
            outputs: Vec::new(),
            is_whole: true,
        },
    };
    if unit.dialect().allows(Feature::NamedEntryPoints) {
        reader.read_signature(reach);
    } else {
        reader.read_globals(reach);
    }
    reader.slots
}

/// The spans of the variables and fields that the entry point's code names.
fn named_variables(unit: &Unit, reach: &Reach<'_>) -> FxHashSet<Span> {
    let model = unit.model();
    let may_be_varying = |variable: &&Variable| variable.kind != VariableKind::Local;
    let bodies = reach
        .functions()
        .into_iter()
        .filter_map(|id| model[id].body.as_ref());
    let named = bodies
        .flat_map(|body| body.variables())
        .map(|id| &model[id]);
    named
        .filter(may_be_varying)
        .map(|variable| variable.span)
        .collect()
}

fn word_among(details: &Details, words: &[&'static str]) -> Option<&'static str> {
    let has = |wanted: &&str| details.words.iter().any(|(_, word)| word.name == *wanted);
    words.iter().copied().find(has)
}

struct Reader<'a> {
    unit: &'a Unit,
    stage: Stage,
    named: FxHashSet<Span>,
    slots: Slots,
}

impl Reader<'_> {
    fn side(&mut self, is_output: bool) -> &mut Vec<Slot> {
        if is_output {
            &mut self.slots.outputs
        } else {
            &mut self.slots.inputs
        }
    }

    fn plain(&self, name: Name, span: Span, ty: Type, details: &Details) -> Slot {
        Slot {
            name,
            span,
            ty,
            form: Form::of(self.unit, ty),
            semantic: None,
            block: None,
            location: None,
            states_location: false,
            component: details.int("component").unwrap_or(0),
            rows: locations(self.unit.model(), ty, false).unwrap_or(1),
            interpolation: word_among(details, INTERPOLATIONS),
            sampling: word_among(details, &["sample", "centroid"]),
            is_patch: false,
            is_system: false,
            is_used: self.named.contains(&span),
            list: span,
        }
    }

    fn read_signature(&mut self, reach: &Reach<'_>) {
        let model = self.unit.model();
        let function = &model[reach.entry.function];
        let types = function
            .parameters
            .iter()
            .map(|&id| model[id].ty)
            .chain([function.result]);
        self.slots.is_whole = !types
            .flat_map(|ty| model.parts(ty))
            .any(|part| part == Type::Unknown);
        for varying in varyings(model, reach.entry.function, self.stage) {
            self.slots.is_whole &= varying.semantic.is_some() && !varying.inherits_semantic;
            let parameter = varying.parameter.map(|id| &model[id]);
            // What a domain shader takes beside its patch comes from the patch constant function.
            let is_constant = self.stage == Stage::TessEvaluation
                && !varying.output
                && !parameter.is_some_and(|whole| whole.ty.is_object(Traits::Patch));
            if !is_constant {
                let whole = parameter.map_or(function.result, |whole| whole.ty);
                let record = model.parts(whole).into_iter().find_map(Type::as_struct);
                let list = record.map_or(function.declaration, |id| model[id].declaration);
                self.add_varying(&varying, list);
            }
        }
    }

    /// FXC reads `TEXCOORD0_centroid` as a semantic and its interpolation.
    fn without_modifier(&self, semantic: Name) -> Name {
        match semantic.strip_suffix("_centroid") {
            Some(plain) if !self.unit.target().is_shader_model_6() => Name::new(plain),
            _ => semantic,
        }
    }

    fn add_varying(&mut self, varying: &Varying<'_>, list: Span) {
        let lists_vertices = !varying.is_member
            && self.stage
                == if varying.output {
                    Stage::Mesh
                } else {
                    Stage::Geometry
                };
        let ty = varying
            .ty
            .array_element()
            .filter(|_| lists_vertices)
            .unwrap_or(varying.ty);
        let semantic = varying
            .semantic
            .map(|(_, name)| self.without_modifier(name));
        let is_system = semantic.is_some_and(|name| semantics::is_system_value(&name))
            || varying
                .known_semantic()
                .is_some_and(|known| known.has(Tags::LegacyInput))
            || varying.details.has("vk::builtin")
            || varying.details.is(Qualifiers::REPLACES_SEMANTIC)
                && !varying.details.has("vk::location");
        let stated = varying.details.int("vk::location");
        let mut slot = Slot {
            semantic,
            is_system,
            states_location: stated.is_some(),
            list,
            ..self.plain(varying.name, varying.span, ty, varying.details)
        };
        // A whole struct is often copied, so only an input is known to be unused.
        slot.is_used |= varying.output || self.stage != Stage::Fragment;
        if ty.innermost().shape().is_some_and(Shape::is_matrix)
            && !ty.innermost().shape().is_some_and(Shape::is_square)
        {
            self.slots.is_whole = false;
        }

        let side = self.side(varying.output);
        let placed = side
            .iter()
            .rev()
            .find_map(|earlier| Some(earlier.location?.saturating_add(earlier.rows)));
        slot.location = (!is_system).then(|| stated.or(placed).unwrap_or(0));
        side.push(slot);
    }

    fn read_globals(&mut self, reach: &Reach<'_>) {
        let model = self.unit.model();
        for (id, whole) in model.global_variables() {
            let is_varying = whole.mode == Modes::INPUT || whole.mode == Modes::OUTPUT;
            if !is_varying
                || whole.builtin.is_some()
                || whole.block.is_some()
                || whole.is(Qualifiers::PER_TASK)
            {
                continue;
            }
            match model.block_of(whole.ty) {
                Some(block) => self.add_block(
                    whole,
                    block.name,
                    &block.fields,
                    block.declaration,
                    &block.details,
                ),
                None => {
                    let slot = Slot {
                        is_used: reach.globals.contains_key(&id),
                        ..self.global(whole, self.of_one_vertex(whole))
                    };
                    self.side(whole.mode == Modes::OUTPUT).push(slot);
                }
            }
        }
    }

    fn of_one_vertex(&self, whole: &Variable) -> Type {
        let element = whole
            .ty
            .array_element()
            .filter(|_| is_arrayed(whole, self.stage));
        element.unwrap_or(whole.ty)
    }

    fn global(&mut self, variable: &Variable, ty: Type) -> Slot {
        let details = variable.details();
        let location = details.int("location");
        self.slots.is_whole &= location.is_some() || !details.has("location");
        Slot {
            location,
            states_location: location.is_some(),
            is_patch: variable.is(Qualifiers::PATCH),
            // Transform feedback reads it.
            is_system: details.has("xfb_offset") && variable.mode == Modes::OUTPUT,
            ..self.plain(variable.name, variable.span, ty, details)
        }
    }

    fn add_block(
        &mut self,
        whole: &Variable,
        name: Name,
        fields: &[VariableId],
        list: Span,
        details: &Details,
    ) {
        let model = self.unit.model();
        let mut next = details.int("location").or(whole.details().int("location"));
        for (position, &field) in fields.iter().enumerate() {
            let mut slot = self.global(&model[field], model[field].ty);
            slot.location = slot.location.or(next);
            slot.states_location = slot.location.is_some();
            slot.block = Some((name, position));
            slot.is_patch |= whole.is(Qualifiers::PATCH);
            slot.interpolation = slot.interpolation.or(word_among(details, INTERPOLATIONS));
            slot.list = list;
            next = slot
                .location
                .map(|location| location.saturating_add(slot.rows));
            self.side(whole.mode == Modes::OUTPUT).push(slot);
        }
    }
}

impl Slot {
    /// Whether its semantic has one of these tags.
    pub(super) fn is(&self, tags: Tags) -> bool {
        let known = self.semantic.and_then(|name| semantics::find(&name));
        known.is_some_and(|known| known.has(tags))
    }

    /// How the stages know it: "location 2", "`COLOR0`" or "`name`".
    pub fn key(&self, linking: Linking) -> String {
        match (linking, self.location, self.semantic) {
            (Linking::Locations, Some(location), _) => format!("location {location}"),
            (_, _, Some(semantic)) => format!("`{semantic}`"),
            _ => format!("`{}`", self.name),
        }
    }
}
