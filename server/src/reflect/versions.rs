//! The lowest shader model or GLSL version that will do, and what sets it.

use super::Liveness;
use super::interface::varyings;
use super::reach::{Reach, Reached};
use crate::dialect::{
    Api, COMPUTE_DERIVATIVES, Dialect, Gate, GlslVersion, Profile, Stage, Version,
};
use crate::flow::UseKind;
use crate::sema::{Attribute, BuiltinCall, FunctionId, Type, Value};
use crate::source::Span;
use crate::tables::builtins::Tags;
use crate::tables::numeric::Scalar;
use crate::tables::objects::Traits;
use crate::tables::signature::Role;
use crate::tables::words::Grammar;
use crate::unit::Unit;

const FIRST_SHADER_MODEL: Version = Version(6, 0);
const SIXTEEN_BIT_TYPES: Version = Version(6, 2);
/// The first shader model that filters integer textures and takes offsets that vary.
pub const ADVANCED_TEXTURES: Version = Version(6, 7);

#[derive(Clone, Debug)]
pub struct Minimum<V> {
    pub version: V,
    pub span: Span,
    /// A phrase for what needs it.
    pub cause: String,
    pub liveness: Liveness,
    /// The function that it is in.
    pub function: FunctionId,
    pub is_texture_format: bool,
}

/// Where a need arises.
#[derive(Clone, Copy)]
struct Place {
    span: Span,
    liveness: Liveness,
    function: FunctionId,
}

impl Place {
    fn needs<V>(self, version: V, cause: String) -> Minimum<V> {
        Minimum {
            version,
            span: self.span,
            cause,
            liveness: self.liveness,
            function: self.function,
            is_texture_format: false,
        }
    }

    fn of_entry(reach: &Reach<'_>, span: Span) -> Place {
        Place {
            span,
            liveness: Liveness::Sure,
            function: reach.entry.function,
        }
    }
}

struct ModelNeeds<'a> {
    unit: &'a Unit,
    reach: &'a Reach<'a>,
    found: Vec<Minimum<Version>>,
}

/// Everything that needs more than shader model 6.0.
pub fn shader_model_needs(unit: &Unit, reach: &Reach<'_>) -> Vec<Minimum<Version>> {
    let mut needs = ModelNeeds {
        unit,
        reach,
        found: Vec::new(),
    };
    needs.of_declaration();
    for reached in &reach.uses {
        needs.of_use(reached);
    }
    needs.found
}

impl ModelNeeds<'_> {
    fn add(&mut self, place: Place, version: Option<Version>, cause: impl FnOnce() -> String) {
        if let Some(version) = version
            && version > FIRST_SHADER_MODEL
        {
            self.found.push(place.needs(version, cause()));
        }
    }

    fn of_declaration(&mut self) {
        let model = self.unit.model();
        let reach = self.reach;
        let function = &model[reach.entry.function];
        let at_name = Place::of_entry(reach, function.span);
        if let Some(stage) = reach.entry.stage {
            let (major, minor) = stage.row().shader_model;
            self.add(at_name, Some(Version(major, minor)), || {
                format!("the {} stage", stage.row().hlsl)
            });
            for varying in varyings(model, reach.entry.function, stage) {
                if let (Some(row), Some((span, name))) =
                    (varying.system_value(stage), varying.semantic)
                {
                    self.add(Place::of_entry(reach, span), row.gate.shader_model, || {
                        format!("`{name}`")
                    });
                }
            }
        }
        for attribute in &function.details().attributes {
            let place = Place::of_entry(reach, attribute.span);
            self.add(place, model_of_attribute(attribute), || {
                format!("`[{}]`", attribute.name)
            });
        }
        if self.unit.target().stated.sixteen_bit {
            self.add(at_name, Some(SIXTEEN_BIT_TYPES), || {
                "`-enable-16bit-types`".into()
            });
        }
    }

    fn of_use(&mut self, reached: &Reached<'_>) {
        let place = Place {
            span: reached.used.span,
            liveness: reached.liveness,
            function: reached.function,
        };
        match &reached.used.kind {
            UseKind::Builtin(call) => self.of_call(place, call),
            UseKind::Read(id) => {
                if let Some((entry, row)) = self.unit.model()[*id].builtin {
                    self.add(place, row.gate.shader_model, || format!("`{}`", entry.name));
                }
            }
            _ => {}
        }
    }

    fn of_call(&mut self, place: Place, call: &BuiltinCall) {
        let gate = &call.signature.gate;
        let name = call.builtin.name;
        self.add(place, gate.shader_model, || format!("`{name}`"));
        if gate.derivatives && self.reach.entry.stage.is_some_and(Stage::has_workgroups) {
            self.add(place, Some(COMPUTE_DERIVATIVES), || {
                format!("`{name}` outside a pixel shader")
            });
        }
        let Some(object) = call.bindings.object else {
            return;
        };
        self.add(place, object.kind.gate.shader_model, || {
            format!("`{}`", object.kind.name)
        });
        let filters = object.kind.is(Traits::Sample) && call.builtin.has(Tags::Samples);
        if filters && object.element.scalar().is_some_and(Scalar::is_integer) {
            let cause = format!(
                "`{name}` on `{}`",
                Type::Object(object).spell(self.unit.language())
            );
            self.found.push(Minimum {
                is_texture_format: true,
                ..place.needs(ADVANCED_TEXTURES, cause)
            });
        }
        let takes_offset = || {
            call.signature
                .parameters
                .iter()
                .any(|parameter| parameter.role == Role::Offset)
        };
        if call.offsets == Value::Varying && !call.builtin.has(Tags::Gathers) && takes_offset() {
            self.add(place, Some(ADVANCED_TEXTURES), || {
                "an offset that is not constant".into()
            });
        }
    }
}

fn model_of_attribute(attribute: &Attribute) -> Option<Version> {
    let has_several = attribute.arguments.len() > 1;
    let mut rows = attribute.word?.rows().iter();
    let row = rows.rfind(|row| has_several || !row.grammar.contains(Grammar::Several))?;
    row.gate.shader_model
}

/// The lowest version of the shader's own profile that has all it uses, given the extensions that it enables.
pub fn lowest_glsl_version(unit: &Unit, reach: &Reach<'_>) -> Minimum<GlslVersion> {
    let dialect = unit.dialect();
    let first = if dialect.is_es() {
        GlslVersion {
            number: GlslVersion::ES[0],
            profile: Profile::Es,
        }
    } else {
        GlslVersion {
            number: GlslVersion::DESKTOP[0],
            profile: Profile::Core,
        }
    };
    let main = unit.model()[reach.entry.function].span;
    let mut lowest = Place::of_entry(reach, main).needs(first, String::new());
    if dialect.stated().api == Some(Api::Vulkan) {
        lowest.raise(&Gate::parse("140 es310"), dialect, main, &"Vulkan");
    }
    if let Some(row) = reach.entry.stage.map(Stage::row) {
        let cause = format!("the {} stage", row.name);
        for gate in [row.glsl_gate, row.glsl_floor] {
            lowest.raise(&Gate::parse(gate), dialect, main, &cause);
        }
    }
    for requirement in unit.chunks().flat_map(|chunk| &chunk.checked.requirements) {
        lowest.raise(
            requirement.what.gate,
            dialect,
            requirement.span(),
            &requirement.what.subject,
        );
    }
    lowest
}

impl Minimum<GlslVersion> {
    fn raise(&mut self, gate: &Gate, dialect: &Dialect, span: Span, cause: &dyn ToString) {
        if let Some(since) = gate.since(dialect.is_es())
            && since > self.version.number
            && gate.enabled_extension(dialect).is_none()
        {
            self.version.number = since;
            self.span = span;
            self.cause = cause.to_string();
        }
    }
}
