use crate::dialect::{GlslVersion, Profile, Stage};
use crate::rules::{Fix, Hook, Level, Report, Rule, Shader};
use crate::sema::Variable;
use crate::source::Span;
use crate::tables::modes::Modes;
use crate::tables::numeric::Scalar;
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "flat",
    level: Level::Error,
    explanation: "Integers and doubles cannot be interpolated, so a GLSL fragment input that \
        holds one must be `flat`.",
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
    hooks: &[Hook::Shader(check)],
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
        .fix(Fix::new("Add `flat`", place_for_flat(variable), "flat ").safe());
}

/// In a struct or a block, glslang only looks for the plain types.
fn needs_flat(whole: &Variable, scalar: Scalar) -> bool {
    let is_in_struct = whole.ty.innermost().as_struct().is_some();
    scalar == Scalar::F64 || scalar.is_integer() && (scalar.bits() == 32 || !is_in_struct)
}

/// Old versions want it before the storage qualifier, and after any layout.
fn place_for_flat(variable: &Variable) -> Span {
    let first = variable
        .details()
        .words
        .iter()
        .find(|(_, word)| word.name != "layout");
    first
        .map_or(variable.declaration, |&(span, _)| span)
        .at_start()
}
