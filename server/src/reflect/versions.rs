//! The lowest shader model or GLSL version that will do, and what sets it.

use super::interface::varyings;
use super::reach::{Liveness, Reach};
use crate::dialect::{COMPUTE_DERIVATIVES, Gate};
use crate::dialect::{GlslVersion, Profile, Stage, Version};
use crate::sema::{FunctionId, Type, UseKind};
use crate::source::Span;
use crate::tables::numeric::Scalar;
use crate::tables::objects::Traits;
use crate::tables::signature::Role;
use crate::unit::Unit;

/// The first shader model that filters integer textures and takes offsets that vary.
const ADVANCED_TEXTURES: Version = Version(6, 7);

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

/// Everything that needs more than shader model 6.0.
pub fn shader_model_needs(unit: &Unit, reach: &Reach<'_>) -> Vec<Minimum<Version>> {
    let (model, entry) = (unit.model(), reach.entry);
    let function = &model[entry.function];
    let mut needs: Vec<Minimum<Version>> = Vec::new();
    let mut need = |version: Option<Version>,
                    span: Span,
                    cause: &dyn Fn() -> String,
                    liveness: Liveness,
                    function: FunctionId,
                    is_texture_format: bool| {
        needs.extend(
            version
                .filter(|&version| version > Version(6, 0))
                .map(|version| Minimum {
                    version,
                    span,
                    cause: cause(),
                    liveness,
                    function,
                    is_texture_format,
                }),
        );
    };
    let mut declared = |version: Option<Version>, span: Span, cause: &dyn Fn() -> String| {
        need(version, span, cause, Liveness::Sure, entry.function, false)
    };
    if let Some(stage) = entry.stage {
        let (major, minor) = stage.row().shader_model;
        declared(Some(Version(major, minor)), function.span, &|| {
            format!("the {} stage", stage.row().hlsl)
        });
        for varying in varyings(model, entry.function, stage) {
            if let (Some(row), Some((span, name))) = (varying.system_value(stage), varying.semantic)
            {
                declared(row.gate.shader_model, span, &|| format!("`{name}`"));
            }
        }
    }
    for attribute in &function.details().attributes {
        let is_range = attribute.name == "WaveSize" && attribute.arguments.len() > 1;
        let version = if is_range {
            Some(Version(6, 8))
        } else {
            attribute
                .word
                .and_then(|word| word.rows()[0].gate.shader_model)
        };
        declared(version, attribute.span, &|| {
            format!("`[{}]`", attribute.name)
        });
    }
    declared(
        unit.target().stated.sixteen_bit.then_some(Version(6, 2)),
        function.span,
        &|| "`-enable-16bit-types`".into(),
    );
    for reached in &reach.uses {
        let mut used = |version: Option<Version>, cause: &dyn Fn() -> String, is_format: bool| {
            need(
                version,
                reached.used.span,
                cause,
                reached.liveness,
                reached.function,
                is_format,
            )
        };
        match &reached.used.kind {
            UseKind::Builtin(call) => {
                let (gate, name) = (&call.signature.gate, call.builtin.name);
                used(gate.shader_model, &|| format!("`{name}`"), false);
                let in_groups = gate.derivatives && entry.stage.is_some_and(Stage::has_workgroups);
                used(
                    in_groups.then_some(COMPUTE_DERIVATIVES),
                    &|| format!("`{name}` outside a pixel shader"),
                    false,
                );
                let Some(object) = call.bindings.object else {
                    continue;
                };
                used(
                    object.kind.gate.shader_model,
                    &|| format!("`{}`", object.kind.name),
                    false,
                );
                let filters = object.kind.is(Traits::Sample) && name.starts_with("Sample");
                let is_integer = filters && object.element.scalar().is_some_and(Scalar::is_integer);
                used(
                    is_integer.then_some(ADVANCED_TEXTURES),
                    &|| {
                        format!(
                            "`{name}` on `{}`",
                            Type::Object(object).spell(unit.language())
                        )
                    },
                    true,
                );
                let takes_offset = call
                    .signature
                    .parameters
                    .iter()
                    .any(|parameter| parameter.role == Role::Offset)
                    && !name.starts_with("Gather");
                used(
                    (takes_offset && call.varying_offset).then_some(ADVANCED_TEXTURES),
                    &|| "an offset that is not constant".into(),
                    false,
                );
            }
            UseKind::Read(id) => used(
                model[*id]
                    .builtin
                    .and_then(|(_, row)| row.gate.shader_model),
                &|| format!("`{}`", model[*id].name),
                false,
            ),
            _ => {}
        }
    }
    needs
}

/// The lowest version of the shader's own profile that has all it uses, given the extensions that it enables.
pub fn lowest_glsl_version(unit: &Unit, reach: &Reach<'_>) -> Minimum<GlslVersion> {
    let (model, dialect, function) = (unit.model(), unit.dialect(), reach.entry.function);
    let es = dialect.is_es();
    let first = if es {
        GlslVersion::ES[0]
    } else {
        GlslVersion::DESKTOP[0]
    };
    let mut lowest: (u16, Span, String) = (first, model[function].span, String::new());
    let mut need = |gate: &Gate, span: Span, cause: &dyn Fn() -> String| {
        if let Some(since) = gate
            .since(es)
            .filter(|&since| since > lowest.0 && gate.enabled_extension(dialect).is_none())
        {
            lowest = (since, span, cause());
        }
    };
    if unit.target().stated.api == Some(crate::dialect::Api::Vulkan) {
        need(
            crate::dialect::gate::gate!("140 es310"),
            model[function].span,
            &|| "Vulkan".into(),
        );
    }
    if let Some(stage) = reach.entry.stage {
        need(
            &Gate::parse(stage.row().glsl_gate),
            model[function].span,
            &|| format!("the {} stage", stage.row().name),
        );
    }
    for passed in unit.chunks().flat_map(|chunk| &chunk.findings.gates) {
        need(passed.gate, passed.span, &|| passed.subject.to_string());
    }
    let version = GlslVersion {
        number: lowest.0,
        profile: if es { Profile::Es } else { Profile::Core },
    };
    Minimum {
        version,
        span: lowest.1,
        cause: lowest.2,
        liveness: Liveness::Sure,
        function,
        is_texture_format: false,
    }
}
