use crate::dialect::Api;
use crate::flow::Traits;
use crate::reflect::Reach;
use crate::rules::support::causes::show_causes;
use crate::rules::{Fix, Hook, Level, Report, Rule, Shader, extension_fix};
use crate::source::{Name, Premise, Span};
use crate::tables::spreads::Spread;
use crate::tables::words;

pub static RULE: Rule = Rule {
    name: "non-uniform-index",
    level: Level::Warning,
    explanation: "An array of resources, or a descriptor heap, is indexed by a value that differs within a \
        wave, and the index is not marked. A GPU may then take one thread's index for the whole \
        wave. Some do and some do not, so the wrong texture shows in blocks at the edges of objects, \
        and only on some machines.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
Texture2D sheets[16];
SamplerState bilinear;
float4 main(float2 uv : TEXCOORD0, nointerpolation uint sheet : SHEET) : SV_Target {
    return sheets[sheet].Sample(bilinear, uv);
}",
        "// dxc: -T ps_6_6 -E main
Texture2D sheets[16];
SamplerState bilinear;
float4 main(float2 uv : TEXCOORD0, nointerpolation uint sheet : SHEET) : SV_Target {
    return sheets[NonUniformResourceIndex(sheet)].Sample(bilinear, uv);
}",
    ],
    hooks: &[Hook::EntryPoint(check)],
};

/// With these, OpenGL takes any index.
const LENIENT_EXTENSIONS: [&str; 3] = [
    "GL_NV_gpu_shader5",
    "GL_NV_bindless_texture",
    "GL_ARB_bindless_texture",
];

fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    if LENIENT_EXTENSIONS
        .iter()
        .any(|name| shader.dialect.enables(name))
    {
        return;
    }
    let Some(uniformity) = shader.uniformity(reach, Traits::PICKS_RESOURCE) else {
        return;
    };
    let mark = shader.dialect.spelling().non_uniform;
    let can_mark =
        shader.dialect.target.assumed_api() != Api::OpenGl || lacking_extension(shader).is_none();
    uniformity.visit(shader.model, &mut |visit| {
        for lookup in visit.unmarked_lookups() {
            let spread = visit.spread_of(lookup.index);
            if !spread.differs_in_wave() {
                continue;
            }
            let site = visit.body.site(lookup.index);
            let diagnostic = report.at(site, "this index of a resource may differ within a wave").rests_on(Premise::Tables);
            let among = if spread == Spread::Primitive { "primitives" } else { "threads" };
            show_causes(diagnostic, shader, &visit.why_varies(lookup.index), among);
            if can_mark {
                diagnostic.help(format!("some GPUs then take one thread's resource for all; wrap it in `{mark}(...)`"));
                diagnostic.fix((!site.touches_macro()).then(|| marking(shader, site.span())));
            } else {
                diagnostic.help("some GPUs then take one thread's resource for all; use an array texture, or a `switch`");
            }
        }
    });
}

/// The one that the mark needs.
fn lacking_extension(shader: &Shader<'_>) -> Option<Name> {
    let word =
        words::table(shader.language()).get(Name::new(shader.dialect.spelling().non_uniform))?;
    let gate = &word.rows().first()?.gate;
    gate.extensions
        .first()
        .copied()
        .filter(|_| gate.enabled_extension(shader.dialect).is_none())
}

fn marking(shader: &Shader<'_>, index: Span) -> Fix {
    let mark = shader.dialect.spelling().non_uniform;
    let mut fix = Fix::new(
        format!("Wrap it in `{mark}`"),
        index,
        format!("{mark}({})", shader.text(index)),
    );
    if let Some(extension) = lacking_extension(shader) {
        fix.edits
            .extend(extension_fix(shader.unit, index.file, extension).edits);
    }
    fix
}
