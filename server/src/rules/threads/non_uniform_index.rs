use std::collections::BTreeMap;

use crate::dialect::Api;
use crate::flow::Traits;
use crate::flow::uniformity::Visit;
use crate::reflect::Reach;
use crate::rules::support::causes::show_causes;
use crate::rules::{Fix, FixKind, Hook, Level, Report, Rule, Shader, counted, extension_fix};
use crate::sema::{Body, ExprId};
use crate::source::{FileId, Name, Premise, Span};
use crate::syntax::{TokenId, Tokens};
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
    // A shader that defines the mark away has it in its text, for the compilers that need it.
    let is_defined_away = shader
        .unit
        .preprocessor()
        .macros
        .get(&Name::new(shader.dialect.spelling().non_uniform))
        .is_some();
    if is_defined_away
        || LENIENT_EXTENSIONS
            .iter()
            .any(|name| shader.dialect.enables(name))
    {
        return;
    }
    let Some(uniformity) = shader.uniformity(reach, Traits::PICKS_RESOURCE) else {
        return;
    };
    uniformity.visit(shader.model, &mut |visit| {
        // The same text again and again is one mistake.
        let mut by_text: BTreeMap<&str, Vec<ExprId>> = BTreeMap::new();
        for lookup in visit
            .unmarked_lookups()
            .filter(|lookup| visit.spread_of(lookup.index).differs_in_wave())
        {
            let text = shader.text(visit.body.site(lookup.resource).span());
            by_text.entry(text).or_default().push(lookup.index);
        }
        for indices in by_text.values() {
            report_indices(shader, visit, indices, report);
        }
    });
}

fn report_indices(shader: &Shader<'_>, visit: &Visit<'_>, indices: &[ExprId], report: &mut Report) {
    const HARM: &str = "some GPUs then take one thread's resource for all";
    let first = indices[0];
    let mut spans: Vec<Span> = indices
        .iter()
        .map(|&index| visit.body.site(index).span())
        .collect();
    spans.dedup();
    let again = if spans.len() > 1 {
        format!(", here and in {}", counted(spans.len() - 1, "more place"))
    } else {
        String::new()
    };
    let diagnostic = report.at(
        spans[0],
        format!("this index of a resource may differ within a wave{again}"),
    );
    diagnostic.rests_on(Premise::Tables);
    let among = if visit.spread_of(first) == Spread::Primitive {
        "primitives"
    } else {
        "threads"
    };
    show_causes(diagnostic, shader, &visit.why_varies(first), among);
    if shader.dialect.target.assumed_api() == Api::OpenGl && lacking_extension(shader).is_some() {
        diagnostic.help(format!("{HARM}; use an array texture, or a `switch`"));
        return;
    }
    let mark = shader.dialect.spelling().non_uniform;
    diagnostic.help(format!("{HARM}; wrap it in `{mark}(...)`"));
    if indices
        .iter()
        .all(|&index| stands_in_text(shader, visit.body, index, spans[0].file))
    {
        diagnostic.fix(marking(shader, &spans));
    }
}

/// Its own text may call a macro, but the brackets around it are written out.
fn stands_in_text(shader: &Shader<'_>, body: &Body, index: ExprId, file: FileId) -> bool {
    let Tokens { first, last } = body[index].written();
    let around = [TokenId(first.0 - 1), TokenId(last.0 + 1)];
    around.iter().all(|&bracket| {
        !body.origin.site(bracket).touches_macro() && body.span(bracket).file == file
    }) && body.origin.instantiated_at.is_none()
        && !shader.text(body.site(index).span()).contains('#')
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

fn marking(shader: &Shader<'_>, indices: &[Span]) -> Fix {
    let mark = shader.dialect.spelling().non_uniform;
    let wrapped = |&index: &Span| (index, format!("{mark}({})", shader.text(index)));
    let mut edits: Vec<(Span, String)> = indices.iter().map(wrapped).collect();
    if let Some(extension) = lacking_extension(shader) {
        edits.extend(extension_fix(shader.unit, indices[0].file, extension).edits);
    }
    Fix {
        title: format!("Wrap it in `{mark}`"),
        edits,
        kind: FixKind::Likely,
    }
}
