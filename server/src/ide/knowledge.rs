//! What the tables know, in words. Hover, completion and `explain` all show this.

use super::doc::Doc;
use crate::dialect::{Capabilities, Gate};
use crate::dialect::{Dialect, LATEST_SPIRV, Language, Stage, StageSet, Version};
use crate::rules::{Rule, interface::semantic::places, listed};
use crate::sema::{Bindings, BuiltinCall, Heading, Type};
use crate::tables::Head;
use crate::tables::builtins::{self, Builtin};
use crate::tables::extensions::Extension;
use crate::tables::lowering::{Instruction, Lowering};
use crate::tables::modes::ModeRow;
use crate::tables::numeric::{Class, Numeric, Shape};
use crate::tables::objects::{ObjectKind, Traits};
use crate::tables::semantics::Semantic;
use crate::tables::signature::{Pattern, Signature, TypePattern};
use crate::tables::spirv::{self, Kind, SpirvName};
use crate::tables::variables::{BuiltinVariable, Declaration, Direction, VariableRow};
use crate::tables::words::Word;

const SPIRV_SPECIFICATION: &str = "https://registry.khronos.org/SPIR-V/specs/unified1/SPIRV.html";
const EXTENDED_SPECIFICATION: &str =
    "https://registry.khronos.org/SPIR-V/specs/unified1/GLSL.std.450.html";
const GLSL_SPECIFICATION: &str =
    "https://registry.khronos.org/OpenGL/specs/gl/GLSLangSpec.4.60.html#built-in-functions";
const GLSL_EXTENSIONS: &str = "https://github.com/KhronosGroup/GLSL";
const HLSL_REFERENCE: &str =
    "https://learn.microsoft.com/en-us/windows/win32/direct3dhlsl/dx-graphics-hlsl-reference";
const HLSL_SPECIFICATIONS: &str = "https://microsoft.github.io/DirectX-Specs/";

/// The most overloads that a hover lists.
const MOST_OVERLOADS: usize = 8;

fn ticked(names: impl IntoIterator<Item = impl std::fmt::Display>, last_word: &str) -> String {
    listed(names.into_iter().map(|name| format!("`{name}`")), last_word)
}

fn labelled(label: &str, text: String) -> Option<String> {
    (!text.is_empty()).then(|| format!("{label} {text}"))
}

fn counterpart(head: &Head) -> Option<String> {
    (!head.counterpart.is_empty())
        .then(|| format!("{}: `{}`", head.language.other(), head.counterpart))
}

fn needs(gate: &Gate, language: Language) -> Option<String> {
    const MOST_EXTENSIONS: usize = 2;
    let versions = [
        gate.desktop.map(|number| format!("GLSL {number}")),
        gate.es.map(|number| format!("ES {number}")),
    ];
    let ways = versions.into_iter().flatten().chain(
        gate.extensions
            .iter()
            .take(MOST_EXTENSIONS)
            .map(|name| format!("`{name}`")),
    );
    let stages =
        Some(gate.stages(None)).filter(|&stages| stages != StageSet::ALL && !gate.derivatives);
    let conditions = [
        Some(listed(ways, "or")).filter(|ways| !ways.is_empty()),
        gate.shader_model
            .map(|model| format!("shader model {model}")),
        gate.hlsl_version.map(|year| format!("HLSL {year}")),
        gate.sixteen_bit.then(|| "16-bit types".into()),
        gate.vulkan_only.then(|| "Vulkan".into()),
        gate.opengl_only.then(|| "OpenGL".into()),
        gate.legacy.then(|| "FXC or Cg".into()),
        gate.desktop_until
            .map(|number| format!("a version before {number} or the compatibility profile")),
        gate.derivatives.then(|| "derivatives".into()),
        stages.map(|stages| {
            format!(
                "the {} stage",
                listed(stages.iter().map(|stage| stage.name(language)), "or")
            )
        }),
    ];
    labelled(
        "Needs",
        conditions
            .into_iter()
            .flatten()
            .collect::<Vec<String>>()
            .join("; "),
    )
}

fn capability_fact(
    names: impl IntoIterator<Item = &'static str>,
    version: Version,
) -> Option<String> {
    let with_extension = |name: &str| match spirv::find(Kind::Capability, name)
        .and_then(|known| known.needed_extension(version))
    {
        Some(extension) => format!("`{name}` (`{extension}`)"),
        None => format!("`{name}`"),
    };
    labelled(
        "Capability",
        listed(names.into_iter().map(with_extension), "and"),
    )
}

fn listed_capabilities(capabilities: Capabilities) -> Option<String> {
    capability_fact(capabilities.at(LATEST_SPIRV), LATEST_SPIRV)
}

fn numbered(instruction: &Instruction) -> String {
    let kind = if instruction.extended {
        Kind::ExtendedInstruction
    } else {
        Kind::Opcode
    };
    let set = if instruction.extended {
        "GLSL.std.450 "
    } else {
        "opcode "
    };
    let number = spirv::find(kind, &instruction.name)
        .and_then(|known| known.number)
        .map_or(String::new(), |number| format!(" ({set}{number})"));
    let operands = if instruction.operands.is_empty() {
        String::new()
    } else {
        format!(" with `{}`", instruction.operands)
    };
    format!(
        "`{}{}`{number}{operands}",
        if instruction.extended {
            "OpExtInst "
        } else {
            ""
        },
        instruction.name
    )
}

fn links(builtin: &Builtin, gate: &Gate, lowering: &Lowering) -> Vec<(String, String)> {
    let own = match builtin.language {
        Language::Glsl if gate.desktop.is_none() && !gate.extensions.is_empty() => {
            ("GLSL extensions", GLSL_EXTENSIONS)
        }
        Language::Glsl => ("GLSL specification", GLSL_SPECIFICATION),
        Language::Hlsl if gate.shader_model.is_some() => {
            ("DirectX specifications", HLSL_SPECIFICATIONS)
        }
        Language::Hlsl => ("HLSL reference", HLSL_REFERENCE),
    };
    let address = |instruction: &Instruction| {
        if instruction.extended {
            EXTENDED_SPECIFICATION.into()
        } else {
            format!("{SPIRV_SPECIFICATION}#{}", instruction.name)
        }
    };
    std::iter::once((own.0.into(), own.1.into()))
        .chain(
            lowering
                .instructions
                .first()
                .map(|first| (first.name.clone(), address(first))),
        )
        .collect()
}

fn lowered(
    doc: Doc,
    builtin: &Builtin,
    signature: &Signature,
    lowering: &Lowering,
    version: Version,
) -> Doc {
    let instructions = lowering
        .instructions
        .iter()
        .map(numbered)
        .collect::<Vec<String>>()
        .join(", then ");
    doc.text(builtin.summary)
        .facts([labelled("SPIR-V:", instructions)])
        .facts([
            capability_fact(lowering.capabilities.iter().copied(), version),
            needs(&signature.gate, builtin.language),
            counterpart(builtin),
        ])
        .links(links(builtin, &signature.gate, lowering))
}

/// One call: its overload, and the instructions for these arguments in this stage.
pub(super) fn call(call: &BuiltinCall, dialect: &Dialect, stage: Option<Stage>) -> Doc {
    let heading = Heading::of_builtin(call.builtin, call.signature, &call.bindings)
        .called_with(call.arguments);
    let mut lowering = call.lower(dialect, stage);
    lowering.capabilities.extend(
        call.bindings.scalars[0]
            .map(|scalar| scalar.row().capability)
            .filter(|name| !name.is_empty()),
    );
    lowered(
        Doc::code(call.builtin.language, heading.to_string()),
        call.builtin,
        call.signature,
        &lowering,
        dialect.target.spirv_version(),
    )
}

/// Each row with the bindings under which it reads best: for the receiver, or else for a typical object.
pub(super) fn overloads(
    builtin: &'static Builtin,
    receiver: Option<Type>,
) -> Vec<(&'static Signature, Bindings)> {
    let receiver = receiver.and_then(Type::as_object);
    let bind = |signature: &'static Signature| {
        let typical = || {
            crate::tables::objects::all(builtin.language)
                .iter()
                .filter(|kind| signature.admits(kind))
                .min_by_key(|kind| (!kind.is(Traits::D2), kind.name.len()))
        };
        let object = match (receiver, &signature.object) {
            (Some(object), Some(_)) => Some(signature.admits(object.kind).then_some(object)?),
            _ => typical().and_then(|kind| Type::plain_object(kind).as_object()),
        };
        Some((
            signature,
            Bindings {
                object,
                ..Bindings::default()
            },
        ))
    };
    builtin.rows().iter().filter_map(bind).collect()
}

pub(super) fn builtin(builtin: &'static Builtin, receiver: Option<Type>, dialect: &Dialect) -> Doc {
    let all = overloads(builtin, receiver);
    if let Some(owner) = receiver
        .and_then(Type::as_object)
        .filter(|_| all.is_empty())
    {
        return Doc::default()
            .text(format!("`{}` has no `{}`.", owner.kind.name, builtin.name))
            .then(object(owner.kind));
    }
    let mut headings: Vec<String> = all
        .iter()
        .map(|(signature, bindings)| Heading::of_builtin(builtin, signature, bindings).to_string())
        .collect();
    headings.dedup();
    let more = headings
        .len()
        .checked_sub(MOST_OVERLOADS + 1)
        .map(|more| format!("// and {} more", more + 1));
    let doc = Doc::code(
        builtin.language,
        headings
            .into_iter()
            .take(MOST_OVERLOADS)
            .chain(more)
            .collect::<Vec<String>>()
            .join("\n"),
    );
    let Some(&(signature, bindings)) = all
        .iter()
        .min_by_key(|(signature, _)| signature.gate.obstacle(dialect))
    else {
        return doc.text(builtin.summary);
    };
    let object = bindings.object.map(|object| object.kind);
    let arguments = signature
        .parameters_for(object)
        .filter(|parameter| !parameter.optional)
        .count();
    let scalar = signature.constraints[0].as_ref().and_then(|constraint| {
        constraint
            .scalars
            .iter()
            .copied()
            .max_by_key(|scalar| (scalar.is_plain(), scalar.is_float()))
    });
    let facts = crate::tables::lowering::CallFacts {
        scalar,
        object,
        arguments,
        constant_offsets: true,
    };
    let lowering = crate::tables::lowering::lower(signature, facts, dialect, None);
    lowered(
        doc,
        builtin,
        signature,
        &lowering,
        dialect.target.spirv_version(),
    )
}

/// What a type can and cannot do, and where it is bound.
pub(super) fn object(kind: &'static ObjectKind) -> Doc {
    let language = kind.head.language;
    let (can, cannot) = abilities(kind);
    let register = kind
        .register
        .map(|class| format!("Register `{}` ({})", class.letter(), class.name()));
    let tick = |name: &str| (!name.is_empty()).then(|| format!("`{name}`"));
    let listed = |names: Vec<&str>| {
        names
            .into_iter()
            .filter_map(tick)
            .collect::<Vec<String>>()
            .join(", ")
    };
    Doc::default()
        .text(kind.head.summary)
        .facts([labelled("Can:", listed(can))])
        .facts([labelled("Cannot:", listed(cannot))])
        .facts([
            register,
            tick(kind.register_type),
            tick(
                kind.descriptor
                    .map_or("", |descriptor| descriptor.row().name),
            ),
        ])
        .facts([
            listed_capabilities(kind.capabilities),
            needs(&kind.gate, language),
            counterpart(kind.head),
        ])
}

/// One operation of each family, which stands for its kin.
pub(super) const HLSL_OPERATIONS: &[&str] = &[
    "Load",
    "operator[]",
    "mips",
    "sample",
    "Sample",
    "SampleCmp",
    "Gather",
    "GatherRaw",
    "CalculateLevelOfDetail",
    "GetDimensions",
    "WriteSamplerFeedback",
];
pub(super) const GLSL_OPERATIONS: &[&str] = &[
    "texture",
    "textureLod",
    "textureGrad",
    "textureOffset",
    "textureProj",
    "textureGather",
    "texelFetch",
    "textureSize",
    "imageLoad",
    "imageStore",
];

pub(super) fn abilities(kind: &'static ObjectKind) -> (Vec<&'static str>, Vec<&'static str>) {
    const MOST_METHODS: usize = 12;
    let (table, families) = match kind.head.language {
        Language::Hlsl => (builtins::methods(), HLSL_OPERATIONS),
        Language::Glsl => (builtins::functions(Language::Glsl), GLSL_OPERATIONS),
    };
    if !kind.has_texels() {
        let methods = (kind.head.language == Language::Hlsl)
            .then(|| builtins::operations_on(kind))
            .into_iter()
            .flatten();
        return (
            methods
                .take(MOST_METHODS)
                .map(|method| method.name.as_str())
                .collect(),
            Vec::new(),
        );
    }
    families.iter().partition(|name| {
        table
            .get(crate::source::Name::new(name))
            .is_some_and(|builtin| builtins::applies_to(builtin, kind))
    })
}

pub(super) fn numeric(numeric: Numeric, language: Language) -> Doc {
    let (row, bits) = (numeric.scalar.row(), numeric.scalar.bits());
    let element = match row.class {
        Class::Bool => "boolean".into(),
        _ if row.glsl.is_empty() => format!(
            "{} that may have only 16 bits",
            if row.class == Class::Float {
                "float"
            } else {
                "integer"
            }
        ),
        Class::Float => format!("{bits}-bit float"),
        Class::Signed => format!("{bits}-bit signed integer"),
        Class::Unsigned => format!("{bits}-bit unsigned integer"),
    };
    let sentence = match numeric.shape {
        Shape::Scalar => format!("One {element}."),
        Shape::Vector(size) => format!("A vector of {size} components, each one {element}."),
        Shape::Matrix { rows, columns } => {
            format!("A matrix of {rows} rows and {columns} columns, each element one {element}.")
        }
    };
    let other = (!row.glsl.is_empty() && !row.hlsl.is_empty()).then(|| {
        format!(
            "{}: `{}`",
            language.other(),
            numeric.spell(language.other())
        )
    });
    Doc::default()
        .text(sentence)
        .facts([listed_capabilities(Capabilities(row.capability)), other])
}

fn built_in(name: &str) -> Option<String> {
    let number = spirv::find(Kind::BuiltIn, name)
        .and_then(|known| known.number)
        .map_or(String::new(), |number| format!(" ({number})"));
    (!name.is_empty()).then(|| format!("SPIR-V: `BuiltIn {name}`{number}"))
}

pub(super) fn variable(
    entry: &'static BuiltinVariable,
    row: &'static VariableRow,
    version: Version,
) -> Doc {
    let declare = |ty: TypePattern, name: &str| match ty.pattern {
        Pattern::Struct(record) => format!(
            "{record} {name}{}",
            if ty.array.is_some() { "[]" } else { "" }
        ),
        Pattern::Any => name.into(),
        _ => Bindings::default()
            .resolve(ty)
            .declare(name, entry.language),
    };
    let code = match &row.declaration {
        Declaration::Struct(fields) => format!(
            "struct {} {{ {}}}",
            entry.name,
            fields
                .iter()
                .map(|(name, ty)| format!("{}; ", declare(*ty, name)))
                .collect::<String>()
        ),
        Declaration::Variable(direction, ty) => match direction {
            Direction::In => format!("in {}", declare(*ty, &entry.name)),
            Direction::Out => format!("out {}", declare(*ty, &entry.name)),
            Direction::Member | Direction::Uniform => declare(*ty, &entry.name),
            Direction::Constant(value) => format!(
                "const {}{}",
                declare(*ty, &entry.name),
                value.map_or(String::new(), |value| format!(" = {value}"))
            ),
        },
    };
    let facts = [
        capability_fact(row.capabilities.at(version), version),
        needs(&row.gate, entry.language),
        counterpart(entry),
    ];
    Doc::code(entry.language, code)
        .text(entry.summary)
        .facts([built_in(row.built_in)])
        .facts(facts)
}

pub(super) fn semantic(entry: &'static Semantic, place: Option<(Stage, bool)>) -> Doc {
    let here = place.and_then(|(stage, output)| entry.row_for(stage, output));
    let mut rows: Vec<_> = here.map_or_else(
        || {
            entry
                .rows()
                .iter()
                .filter(|row| !row.built_in.is_empty())
                .collect()
        },
        |row| vec![row],
    );
    rows.sort_by_key(|row| row.built_in);
    rows.dedup_by_key(|row| row.built_in);
    let model = entry
        .rows()
        .iter()
        .find_map(|row| row.gate.shader_model)
        .map(|model| format!("Needs shader model {model}"));
    let used = crate::tables::semantics::is_system_value(&entry.name)
        .then(|| places(entry).replacen("it", "It", 1) + ".");
    Doc::code(Language::Hlsl, entry.name.as_str())
        .text(entry.summary)
        .facts([used])
        .facts(rows.iter().map(|row| built_in(row.built_in)))
        .facts([
            rows.first()
                .and_then(|row| listed_capabilities(row.capabilities)),
            model,
            counterpart(entry),
        ])
}

pub(super) fn word(word: &'static Word) -> Doc {
    let row = &word.rows()[0];
    Doc::code(word.language, word.name.as_str())
        .text(word.summary)
        .facts([
            listed_capabilities(row.capabilities),
            needs(&row.gate, word.language),
            counterpart(word),
        ])
}

pub(super) fn extension(extension: &'static Extension) -> Doc {
    let implied = extension.rows().iter().flat_map(|row| &row.implied);
    let vulkan = extension
        .counterpart
        .split_whitespace()
        .filter_map(|name| spirv::find(Kind::Extension, name))
        .flat_map(|known| known.vulkan());
    Doc::code(Language::Glsl, format!("#extension {}", extension.name))
        .text(extension.summary)
        .facts([
            labelled(
                "SPIR-V:",
                ticked(extension.counterpart.split_whitespace(), "and"),
            ),
            labelled("Vulkan:", listed(vulkan, "or")),
        ])
        .facts([labelled("Also enables", ticked(implied, "and"))])
}

pub(super) fn spirv_name(known: &SpirvName) -> Doc {
    let number = known
        .number
        .map_or(String::new(), |number| format!(", number {number}"));
    let relation = if known.kind == Kind::Capability {
        ("Implies", "and")
    } else {
        ("Needs capability", "or")
    };
    let enabled = spirv::of_kind(Kind::Capability).filter(|capability| {
        known.kind == Kind::Extension
            && capability.successor.is_none()
            && capability.extensions.iter().any(|name| name == known.name)
    });
    let page = match known.kind {
        Kind::Opcode => Some(format!("{SPIRV_SPECIFICATION}#{}", known.name)),
        Kind::ExtendedInstruction => Some(EXTENDED_SPECIFICATION.into()),
        _ => None,
    };
    Doc::default()
        .text(format!(
            "`{}`: SPIR-V {}{number}.",
            known.name,
            known.kind.noun()
        ))
        .facts([
            known.successor.map(|name| format!("Today it is `{name}`")),
            labelled(
                "Also called",
                ticked(
                    known.aliases.iter().filter(|_| known.successor.is_none()),
                    "and",
                ),
            ),
        ])
        .facts([
            labelled(relation.0, ticked(known.capabilities.iter(), relation.1)),
            labelled(
                "Enables",
                ticked(enabled.map(|capability| capability.name), "and"),
            ),
        ])
        .facts([
            known
                .version
                .map(|version| format!("Core since SPIR-V {version}")),
            labelled("Extension", ticked(known.extensions.iter(), "or")),
        ])
        .facts([labelled("Vulkan:", listed(known.vulkan(), "or"))])
        .links(
            page.into_iter()
                .map(|page| ("SPIR-V specification".into(), page))
                .collect(),
        )
}

pub(super) fn mode(row: &ModeRow) -> Doc {
    let access = if row.writable {
        "may be writable"
    } else {
        "read-only"
    };
    Doc::default()
        .text(format!("`{}`: variable mode. {}", row.name, row.summary))
        .facts([
            Some(format!("Storage class `{}`", row.storage_class)),
            Some(format!("`{}`", row.nir)),
            labelled("formerly", ticked(row.former_nir, "and")),
            Some(access.into()),
        ])
}

pub(super) fn rule(rule: &Rule) -> Doc {
    let doc = Doc::default()
        .text(format!(
            "`{}`: rule, by default {}.",
            rule.name,
            rule.level.name()
        ))
        .text(rule.explanation);
    let language = |example: &str| {
        if example.contains("#version") {
            Language::Glsl
        } else {
            Language::Hlsl
        }
    };
    ["Wrong:", "Right:"]
        .into_iter()
        .zip(rule.examples)
        .fold(doc, |doc, (label, example)| {
            doc.text(label).more_code(language(example), *example)
        })
}
