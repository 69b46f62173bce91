use crate::dialect::Feature;
use crate::preprocess::Kind;
use crate::rules::fixes::texel_read;
use crate::rules::{Hook, Level, Report, Rule, Shader, listed};
use crate::sema::{Bindings, Failure, Heading, Located, Object};
use crate::source::{Name, Span};
use crate::tables::builtins::{self, Builtin, Tags};
use crate::tables::objects::{self, ObjectKind, Traits};

pub static RULE: Rule = Rule {
    name: "texture-method",
    level: Level::Error,
    explanation: "A texture type lacks this operation, which other textures have. The message \
        says why, and what to write instead.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
Texture2DMS<float4> scene;
SamplerState bilinear;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return scene.Sample(bilinear, uv);
}",
        "// dxc: -T ps_6_6 -E main
Texture2DMS<float4> scene;
SamplerState bilinear;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    uint2 size;
    uint samples;
    scene.GetDimensions(size.x, size.y, samples);
    return scene.Load(int2(uv * size), 0);
}",
    ],
    hooks: &[Hook::Failure(word)],
};

const MOST_NAMES: usize = 8;
const FILTERING: Tags = Tags::Filters.union(Tags::Compares).union(Tags::Gathers);
const READING: Tags = FILTERING
    .union(Tags::Addresses)
    .union(Tags::PicksMip)
    .union(Tags::PicksSample);

/// What to call instead, in HLSL and in GLSL, and what that does.
struct Alternative {
    hlsl: &'static str,
    glsl: &'static str,
    does: &'static str,
}

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let Failure::TextureMember { object, member } = failure.what else {
        return;
    };
    let kind = object.kind;
    let span = failure.span();
    let lack = if shader.allows(Feature::Methods) {
        format!("{} has no {}", kind.name, member.name)
    } else {
        format!("{} does not take {}", member.name, kind.name)
    };
    let diagnostic = report.at(
        failure.site(),
        format!("{lack}: {}", reason(shader, kind, member)),
    );
    if let Some(combined) = combined_kind(shader, kind, member) {
        diagnostic.help(format!(
            "combine it with a sampler: {}(t, s)",
            combined.name
        ));
        return;
    }
    let Some((instead, heading, does)) = call_instead(shader, object, member) else {
        let names = builtins::operations_on(kind)
            .take(MOST_NAMES)
            .map(|builtin| builtin.name);
        diagnostic.help(format!("it has {}", listed(names, "and")));
        return;
    };
    diagnostic.help(format!(
        "{does} with {}{}",
        receiver(shader, span),
        heading.call()
    ));
    diagnostic.fix(texel_read(shader, failure.site(), kind, member, instead));
}

fn reason(shader: &Shader<'_>, kind: &ObjectKind, member: &Builtin) -> &'static str {
    let filters = member.has(FILTERING);
    if kind.is(Traits::Feedback) {
        "a feedback texture only records what sampling would touch"
    } else if member.has(Tags::Image) && !kind.is(Traits::Storage) {
        "the image functions take storage images"
    } else if kind.is(Traits::Storage)
        && !member.has(Tags::Image)
        && !shader.allows(Feature::Methods)
    {
        "a storage image has no sampler"
    } else if filters && kind.is(Traits::MS) {
        "multisampled textures cannot be filtered"
    } else if filters && kind.is(Traits::Buffer) {
        "buffers cannot be filtered"
    } else if filters && kind.is(Traits::Storage) {
        "writable textures cannot be filtered"
    } else if filters && kind.is(Traits::Texture) && shader.allows(Feature::HandleConstructors) {
        "a texture has no sampler of its own"
    } else {
        reason_by_shape(kind, member)
    }
}

fn reason_by_shape(kind: &ObjectKind, member: &Builtin) -> &'static str {
    if member.has(Tags::Offsets) && kind.is(Traits::Cube) {
        "a cube has no texel offsets, which would cross its faces"
    } else if member.has(Tags::Addresses | Tags::PicksMip) && kind.is(Traits::Cube) {
        "a cube is addressed by a direction, not by texel"
    } else if member.has(Tags::Addresses) && kind.is(Traits::Shadow) {
        "a shadow sampler only compares"
    } else if member.has(Tags::Compares) && kind.is(Traits::D3) {
        "a volume holds no depths to compare"
    } else if member.has(Tags::Raw) {
        "only two-dimensional textures have raw gathers"
    } else if member.has(Tags::Gathers) {
        "only two-dimensional textures and cubes can gather"
    } else if member.has(Tags::PicksMip) {
        "it has no mip levels to choose from"
    } else if member.has(Tags::PicksSample) {
        "it is not multisampled"
    } else {
        "that belongs to other kinds of resource"
    }
}

/// What this texture makes with a sampler, if that is what the call needs.
fn combined_kind(
    shader: &Shader<'_>,
    kind: &ObjectKind,
    member: &Builtin,
) -> Option<&'static ObjectKind> {
    let lacks_sampler = kind.is(Traits::Texture)
        && !kind.is(Traits::MS | Traits::Buffer)
        && !member.has(Tags::Addresses);
    if !lacks_sampler || !shader.allows(Feature::HandleConstructors) {
        return None;
    }
    objects::all(shader.language()).iter().find(|other| {
        other.is(Traits::Combined)
            && !other.is(Traits::Shadow)
            && other.element == kind.element
            && other.traits & Traits::DIMENSIONS == kind.traits & Traits::DIMENSIONS
            && other.has_form_of(kind)
    })
}

fn alternative(kind: &ObjectKind, member: &Builtin) -> Option<Alternative> {
    let call = |hlsl: &'static str, glsl: &'static str, does: &'static str| {
        Some(Alternative { hlsl, glsl, does })
    };
    let fetch = if kind.is(Traits::Storage) {
        "imageLoad"
    } else {
        "texelFetch"
    };
    if kind.is(Traits::Feedback) {
        call("WriteSamplerFeedback", "", "record feedback")
    } else if !member.has(READING) {
        None
    } else if kind.is(Traits::MS) {
        call("Load", fetch, "read one sample")
    } else if kind.is(Traits::Storage | Traits::Buffer) {
        call("Load", fetch, "read one element")
    } else if kind.is(Traits::Shadow) {
        call("", "texture", "compare")
    } else if member.has(FILTERING) {
        call("Sample", "texture", "sample it")
    } else if kind.is(Traits::Cube) {
        call("SampleLevel", "textureLod", "sample it")
    } else {
        call("Load", fetch, "read one texel")
    }
}

fn call_instead(
    shader: &Shader<'_>,
    object: &'static Object,
    member: &Builtin,
) -> Option<(&'static Builtin, Heading, &'static str)> {
    let language = shader.language();
    let instead = alternative(object.kind, member)?;
    let builtin =
        builtins::operations(language).get(Name::new(language.pick(instead.hlsl, instead.glsl)))?;
    let row = builtin.rows().iter().find(|row| row.admits(object.kind))?;
    let bindings = Bindings {
        object: Some(object),
        ..Bindings::default()
    };
    Some((
        builtin,
        Heading::of_builtin(builtin, row, &bindings).called_with(0),
        instead.does,
    ))
}

/// The `color.` before a method, if it is that simple.
fn receiver(shader: &Shader<'_>, method: Span) -> String {
    let tokens = &shader.file(method.file).tokens;
    match tokens[..tokens.partition_point(|token| token.start < method.start)] {
        [.., name, dot] if name.kind == Kind::Word && dot.kind == Kind::Dot => {
            format!("{}.", name.name)
        }
        _ => String::new(),
    }
}
