use super::{Context, Diagnostic, Fix};
use crate::sema::{Argument, Attribute, Details};
use crate::source::{Span, nearest};
use crate::syntax::AttributeStyle;
use crate::tables::spirv::{self, Kind};
use crate::unit::Unit;

rule!(
    "spirv-name",
    Error,
    "Inline SPIR-V or SPIR-V assembly names a capability, extension or instruction that does not exist. \
     In inline SPIR-V it is a warning, since the number may be newer than our grammar.",
    r#"// dxc: -T cs_6_6 -E main -spirv
[[vk::ext_extension("SPV_KHR_shader_clok")]]
[numthreads(1, 1, 1)]
void main() {}"#,
    r#"// dxc: -T cs_6_6 -E main -spirv
[[vk::ext_extension("SPV_KHR_shader_clock")]]
[numthreads(1, 1, 1)]
void main() {}"#
);

/// The attributes and GLSL keys whose first argument names something of SPIR-V's.
pub const NAMING_ATTRIBUTES: &[(&str, Kind)] = &[
    ("vk::ext_capability", Kind::Capability),
    ("vk::ext_extension", Kind::Extension),
    ("vk::ext_instruction", Kind::Opcode),
    ("vk::ext_decorate", Kind::Decoration),
    ("vk::ext_decorate_id", Kind::Decoration),
    ("vk::ext_decorate_string", Kind::Decoration),
    ("vk::ext_storage_class", Kind::StorageClass),
    ("vk::ext_builtin_input", Kind::BuiltIn),
    ("vk::ext_builtin_output", Kind::BuiltIn),
    ("vk::builtin", Kind::BuiltIn),
    ("vk::spvexecutionmode", Kind::ExecutionMode),
    ("capabilities", Kind::Capability),
    ("extensions", Kind::Extension),
    ("id", Kind::Opcode),
    ("spirv_decorate", Kind::Decoration),
    ("spirv_decorate_id", Kind::Decoration),
    ("spirv_decorate_string", Kind::Decoration),
    ("spirv_storage_class", Kind::StorageClass),
    ("spirv_execution_mode", Kind::ExecutionMode),
    ("spirv_execution_mode_id", Kind::ExecutionMode),
];

/// An argument that names something of SPIR-V's.
#[derive(Clone, Copy)]
pub struct Mention {
    pub span: Span,
    pub kind: Kind,
    pub argument: Argument,
}

impl Mention {
    pub fn resolve(&self) -> Option<spirv::SpirvName> {
        match self.argument {
            Argument::Int(number) => spirv::numbered(self.kind, number.try_into().ok()?),
            Argument::Text(name) => spirv::find(self.kind, &name),
            Argument::Other => None,
        }
    }
}

pub fn mentions(unit: &Unit) -> Vec<Mention> {
    let model = unit.model();
    let of_declarations = model
        .functions
        .iter()
        .map(|function| function.details())
        .chain(model.variables.iter().map(|variable| variable.details()));
    let all = of_declarations.chain(model.stage_layouts.iter().map(|layout| &*layout.details));
    all.filter(|details| !details.attributes.is_empty())
        .flat_map(|details| {
            details
                .attributes
                .iter()
                .flat_map(move |attribute| mentions_in(attribute, details))
        })
        .collect()
}

fn mentions_in<'a>(
    attribute: &'a Attribute,
    details: &Details,
) -> impl Iterator<Item = Mention> + use<'a> {
    let kind = NAMING_ATTRIBUTES
        .iter()
        .find(|row| attribute.name == row.0 && attribute.style != AttributeStyle::Layout)
        .and_then(|&(_, kind)| {
            let set = attribute
                .text(1)
                .or_else(|| details.attribute("set")?.text(0))
                .filter(|set| kind == Kind::Opcode && !set.is_empty());
            set.map_or(Some(kind), |set| {
                (set == "GLSL.std.450").then_some(Kind::ExtendedInstruction)
            })
        });
    let count = if attribute.style == AttributeStyle::Spirv {
        usize::MAX
    } else {
        1
    };
    attribute
        .arguments
        .iter()
        .take(count)
        .filter_map(move |&(span, argument)| {
            Some(Mention {
                span,
                kind: kind?,
                argument,
            })
        })
}

pub fn unknown(span: Span, kind: Kind, name: &str, is_quoted: bool) -> Diagnostic {
    let near = nearest(name, spirv::of_kind(kind).map(|known| known.name));
    let fix = near.map(|near| {
        Fix::new(
            format!("Change to `{near}`"),
            span,
            if is_quoted {
                format!("\"{near}\"")
            } else {
                near.into()
            },
        )
    });
    Diagnostic {
        help: near.map(|near| format!("did you mean `{near}`?")),
        ..RULE.at(span, format!("SPIR-V has no {} `{name}`", kind.noun()))
    }
    .fix(fix)
}

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    for mention in context
        .mentions()
        .iter()
        .filter(|mention| mention.resolve().is_none())
    {
        let diagnostic = match mention.argument {
            Argument::Text(name) => unknown(mention.span, mention.kind, &name, true),
            Argument::Int(number) => {
                let near = spirv::of_kind(mention.kind)
                    .filter_map(|known| Some((known.name, known.number?)))
                    .min_by_key(|&(_, known)| number.abs_diff(known.into()));
                let help = near.map(|(name, number)| format!("the nearest is {number}, `{name}`"));
                Diagnostic {
                    help,
                    ..RULE.at(
                        mention.span,
                        format!(
                            "SPIR-V has no {} with the number {number}",
                            mention.kind.noun()
                        ),
                    )
                }
            }
            Argument::Other => continue,
        };
        out.push(diagnostic.error_if(false));
    }
}
