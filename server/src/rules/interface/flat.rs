use crate::dialect::{Api, Feature, GlslVersion, Profile, Stage};
use crate::reflect::{Reach, Varying, varyings};
use crate::rules::{Fix, Hook, Level, Report, Rule, Shader};
use crate::sema::Variable;
use crate::source::Name;
use crate::tables::modes::Modes;
use crate::tables::numeric::Scalar;
use crate::tables::words::{Grammar, Qualifiers};

pub static RULE: Rule = Rule {
    name: "flat",
    level: Level::Error,
    explanation: "Integers and doubles cannot be interpolated, so a GLSL fragment input that \
        holds one must be `flat`. In HLSL an integer cannot be `linear`, `centroid` or the like.",
    examples: &[
        "// glslang: -V -S frag
#version 450
layout(location = 0) in uint tile;
layout(location = 0) out vec4 color;
void main() {
    color = vec4(tile);
}",
        "// glslang: -V -S frag
#version 450
layout(location = 0) flat in uint tile;
layout(location = 0) out vec4 color;
void main() {
    color = vec4(tile);
}",
    ],
    hooks: &[Hook::Shader(check), Hook::EntryPoint(check_signature)],
};

/// It wants the qualifier on the vertex shader's side too.
const ES_300: GlslVersion = GlslVersion {
    number: 300,
    profile: Profile::Es,
};

fn check(shader: &Shader<'_>, report: &mut Report) {
    let mode = match shader.dialect.stage_of_text() {
        Some(Stage::Fragment) => Modes::INPUT,
        Some(Stage::Vertex) if shader.dialect.version() == Some(ES_300) => Modes::OUTPUT,
        _ => return,
    };
    for whole in shader
        .sure_globals()
        .filter(|whole| whole.mode == mode && is_interpolated(whole))
    {
        let Some(block) = shader.model.block_of(whole.ty) else {
            check_variable(shader, whole, whole, report);
            continue;
        };
        for &field in &block.fields {
            if is_interpolated(&shader.model[field]) {
                check_variable(shader, whole, &shader.model[field], report);
            }
        }
    }
}

/// In HLSL integers are flat, unless a word says otherwise.
fn check_signature(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let Some(stage @ (Stage::Vertex | Stage::Fragment)) = reach.entry.stage else {
        return;
    };
    if !shader.allows(Feature::Semantics) || !reach.entry.is_sure {
        return;
    }
    for varying in varyings(shader.model, reach.entry.function, stage) {
        let is_between_stages = varying.output == (stage == Stage::Vertex);
        if let Some((span, word)) = varying.details.word(Qualifiers::INTERPOLATION)
            && let Some(scalar) = varying.ty.innermost().scalar()
            && !scalar.is_float()
            && is_between_stages
            && varying.system_value(stage).is_none()
            && is_judged(shader, &varying)
        {
            let (name, ty) = (varying.name, shader.ty(scalar));
            report
                .at(
                    span,
                    format!("`{name}` holds {ty}, which cannot be interpolated"),
                )
                .help(format!(
                    "write `nointerpolation` in place of `{}`",
                    word.name
                ));
        }
    }
}

/// For Vulkan, DXC overlooks arrays, and outputs that are no members.
fn is_judged(shader: &Shader<'_>, varying: &Varying<'_>) -> bool {
    if shader.stated().api != Some(Api::Vulkan) {
        return shader.dialect.target.is_validated();
    }
    varying.ty.dimensions() == 0 && (varying.is_member || !varying.output)
}

fn is_interpolated(variable: &Variable) -> bool {
    !variable.is(Qualifiers::FLAT | Qualifiers::PER_VERTEX | Qualifiers::PER_PRIMITIVE)
        && !variable.is_doubtful()
}

fn check_variable(shader: &Shader<'_>, whole: &Variable, variable: &Variable, report: &mut Report) {
    let parts = shader.model.parts(variable.ty);
    let mut scalars = parts.iter().filter_map(|part| part.scalar());
    let Some(scalar) = scalars.find(|&scalar| needs_flat(whole, scalar)) else {
        return;
    };
    let message = format!(
        "`{}` holds {}, which cannot be interpolated",
        variable.name,
        shader.ty(scalar)
    );
    report
        .at(variable.span, message)
        .help("declare it `flat`")
        .fix(flat_fix(shader, whole, variable));
}

/// In a struct or a block, glslang only looks for the plain types.
fn needs_flat(whole: &Variable, scalar: Scalar) -> bool {
    let is_in_struct = whole.ty.innermost().as_struct().is_some();
    scalar == Scalar::F64 || scalar.is_integer() && (scalar.bits() == 32 || !is_in_struct)
}

/// It is safe only where it overrides nothing that the author wrote, and flattens nothing else.
fn flat_fix(shader: &Shader<'_>, whole: &Variable, variable: &Variable) -> Option<Fix> {
    let words = &variable.details().words;
    // A macro may serve other declarations too.
    let is_spelled_out = words
        .iter()
        .all(|(span, word)| shader.text(*span).starts_with(word.name.as_str()));
    let starts_with_macro = shader
        .unit
        .preprocessor()
        .macros
        .get(&first_word(shader, variable))
        .is_some();
    if let Some((span, word)) = words
        .iter()
        .find(|(_, word)| word.has(Qualifiers::INTERPOLATION))
    {
        return is_spelled_out
            .then(|| Fix::new(format!("Change `{}` to `flat`", word.name), *span, "flat"));
    }
    if whole.is(Qualifiers::INTERPOLATION) {
        return None;
    }
    // Old versions want it before the storage qualifier, and after any layout.
    let first = words
        .iter()
        .find(|(_, word)| !word.parses_as(Grammar::LayoutList));
    let place = first
        .map_or(variable.declaration, |&(span, _)| span)
        .at_start();
    let fix = Fix::new("Add `flat`", place, "flat ");
    let parts = shader.model.parts(variable.ty);
    let mut scalars = parts.iter().filter_map(|part| part.scalar());
    let flattens_floats = scalars.any(|scalar| scalar.is_float() && scalar != Scalar::F64);
    let is_safe = is_spelled_out && !starts_with_macro && !flattens_floats;
    Some(if is_safe { fix.safe() } else { fix })
}

fn first_word(shader: &Shader<'_>, variable: &Variable) -> Name {
    let file = shader.file(variable.declaration.file);
    let first = file.token_at(variable.declaration.start);
    first.map_or(Name::empty(), |index| file.tokens[index].name)
}
