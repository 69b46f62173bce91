use super::{Context, Diagnostic, Fix, call_arguments, listed};
use crate::dialect::Language;
use crate::preprocess::Kind;
use crate::sema::{Bindings, Heading, Object, Type};
use crate::source::{Name, Span};
use crate::tables::builtins::{self, SUBSCRIPT};
use crate::tables::numeric::{Scalar, Shape};
use crate::tables::objects::{Extent, ObjectKind, Traits};

rule!(
    "texture-method",
    Error,
    "A texture type lacks this operation, which other textures have. The message says why, and what to \
     write instead.",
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
    return scene.Load(int2(uv), 0);
}"
);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operation {
    Filter,
    Compare,
    Gather,
    Address,
    Mips,
    Samples,
    Other,
}

/// The start of a method's or a GLSL function's name, and what it does. The first that matches counts.
const OPERATIONS: &[(&str, Operation)] = &[
    ("SampleCmp", Operation::Compare),
    ("Sample", Operation::Filter),
    ("CalculateLevel", Operation::Filter),
    ("Gather", Operation::Gather),
    ("Load", Operation::Address),
    (SUBSCRIPT, Operation::Address),
    ("mips", Operation::Mips),
    ("sample", Operation::Samples),
    ("GetSamplePosition", Operation::Samples),
    ("textureGather", Operation::Gather),
    ("textureQueryLevels", Operation::Mips),
    ("textureSamples", Operation::Samples),
    ("textureSize", Operation::Other),
    ("texture", Operation::Filter),
    ("texelFetch", Operation::Address),
    ("imageSamples", Operation::Samples),
];

fn reason(kind: &ObjectKind, member: Name, operation: Operation) -> &'static str {
    let (filters, is_glsl) = (
        matches!(
            operation,
            Operation::Filter | Operation::Compare | Operation::Gather
        ),
        kind.head.language == Language::Glsl,
    );
    match operation {
        _ if kind.is(Traits::Feedback) => {
            "a feedback texture only records what sampling would touch"
        }
        _ if is_glsl && member.starts_with("image") && !kind.is(Traits::Storage) => {
            "the image functions take storage images"
        }
        _ if is_glsl && kind.is(Traits::Storage) && !member.starts_with("image") => {
            "a storage image has no sampler"
        }
        _ if filters && kind.is(Traits::MS) => "multisampled textures cannot be filtered",
        _ if filters && kind.is(Traits::Buffer) => "buffers cannot be filtered",
        _ if filters && kind.is(Traits::Storage) => "writable textures cannot be filtered",
        _ if filters && is_glsl && kind.is(Traits::Texture) => {
            "a texture has no sampler of its own"
        }
        _ if member.contains("Offset") && kind.is(Traits::Cube) => {
            "a cube has no texel offsets, which would cross its faces"
        }
        Operation::Address | Operation::Mips if kind.is(Traits::Cube) => {
            "a cube is addressed by a direction, not by texel"
        }
        Operation::Address if kind.is(Traits::Shadow) => "a shadow sampler only compares",
        Operation::Compare if kind.is(Traits::D3) => "a volume holds no depths to compare",
        Operation::Gather if member == "GatherRaw" => {
            "only two-dimensional textures have raw gathers"
        }
        Operation::Gather => "only two-dimensional textures and cubes can gather",
        Operation::Mips => "it has no mip levels to choose from",
        Operation::Samples => "it is not multisampled",
        _ => "that belongs to other kinds of resource",
    }
}

/// What to call instead, and what that does.
fn alternative(kind: &ObjectKind, operation: Operation) -> Option<(&'static str, &'static str)> {
    let is_glsl = kind.head.language == Language::Glsl;
    let load = if !is_glsl {
        "Load"
    } else if kind.is(Traits::Storage) {
        "imageLoad"
    } else {
        "texelFetch"
    };
    Some(match operation {
        _ if kind.is(Traits::Feedback) => ("WriteSamplerFeedback", "record feedback"),
        Operation::Other => return None,
        _ if kind.is(Traits::MS) => (load, "read one sample"),
        _ if kind.is(Traits::Storage | Traits::Buffer) => (load, "read one element"),
        _ if kind.is(Traits::Shadow) => ("texture", "compare"),
        Operation::Compare | Operation::Gather | Operation::Filter => {
            (if is_glsl { "texture" } else { "Sample" }, "sample it")
        }
        _ if kind.is(Traits::Cube) => (
            if is_glsl { "textureLod" } else { "SampleLevel" },
            "sample it",
        ),
        _ => (load, "read one texel"),
    })
}

pub(super) fn word(
    context: &Context<'_>,
    span: Span,
    object: &'static Object,
    member: Name,
) -> Diagnostic {
    let (kind, language) = (object.kind, context.unit.language());
    let operation = OPERATIONS
        .iter()
        .find(|row| member.starts_with(row.0))
        .map_or(Operation::Other, |row| row.1);
    let lack = if context.is_glsl() {
        format!("{member} does not take {}", kind.name)
    } else {
        format!("{} has no {member}", kind.name)
    };
    let diagnostic = RULE.at(span, format!("{lack}: {}", reason(kind, member, operation)));
    if context.is_glsl()
        && kind.is(Traits::Texture)
        && !kind.is(Traits::MS | Traits::Buffer)
        && operation != Operation::Address
    {
        return diagnostic.help(format!(
            "combine it with a sampler: {}(t, s)",
            kind.name.replace("texture", "sampler")
        ));
    }
    let table = if context.is_glsl() {
        builtins::functions(language)
    } else {
        builtins::methods()
    };
    let instead = alternative(kind, operation).and_then(|(name, does)| {
        let builtin = table.get(Name::new(name))?;
        let heading = Heading::of_builtin(
            builtin,
            builtin.rows().iter().find(|row| row.admits(kind))?,
            &Bindings {
                object: Some(object),
                ..Bindings::default()
            },
        );
        Some((heading.called_with(0), does))
    });
    let Some((heading, does)) = instead else {
        const MOST_NAMES: usize = 8;
        return diagnostic.help(format!(
            "it has {}",
            listed(
                builtins::operations_on(kind)
                    .take(MOST_NAMES)
                    .map(|builtin| builtin.name),
                "and"
            )
        ));
    };
    let fix = (operation == Operation::Filter && context.unit.text(span) == member.as_str())
        .then(|| load_fix(context, span, kind, &heading))
        .flatten();
    diagnostic
        .help(format!(
            "{does} with {}{}",
            receiver(context, span),
            heading.call()
        ))
        .fix(fix)
}

/// The `color.` before a method, if it is that simple.
fn receiver(context: &Context<'_>, method: Span) -> String {
    let tokens = &context.unit.file(method.file).tokens;
    match tokens[..tokens.partition_point(|token| token.start < method.start)] {
        [.., name, dot] if name.kind == Kind::Word && dot.kind == Kind::Dot => {
            format!("{}.", name.name)
        }
        _ => String::new(),
    }
}

/// Keeps the coordinate, which the author must still scale from 0..1 to texels.
fn load_fix(context: &Context<'_>, name: Span, kind: &ObjectKind, load: &Heading) -> Option<Fix> {
    let (arguments, call) = call_arguments(context.unit.file(name.file), name)
        .filter(|_| kind.is(Traits::MS | Traits::Storage | Traits::Buffer))?;
    let texel = Type::from(Scalar::I32.with(Shape::of(kind.extent(Extent::Texel))))
        .spell(context.unit.language());
    let texture = if context.is_glsl() {
        format!("{}, ", context.unit.text(*arguments.first()?))
    } else {
        String::new()
    };
    let sample = if kind.is(Traits::MS) { ", 0" } else { "" };
    let text = format!(
        "{}({texture}{texel}({}){sample})",
        load.name,
        context.unit.text(*arguments.get(1)?)
    );
    Some(Fix::new(
        format!(
            "Change to `{}`, which takes a position in texels",
            load.name
        ),
        call,
        text,
    ))
}
