use std::ops::Range;

use crate::dialect::{Api, Feature, Stage};
use crate::reflect::root_signature::{Binding, Bindings, Mistake, Text, parse, texts};
use crate::reflect::{Liveness, Reach, Resource, resources};
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::{Length, Variable};
use crate::tables::objects::Traits;
use crate::tables::root_signature::Role;

pub static RULE: Rule = Rule {
    name: "root-signature",
    level: Level::Error,
    explanation: "A root signature does not parse, contradicts itself, or does not give the entry point a resource \
        that it uses: it binds no such register, hides it from the stage, or puts a texture where only a buffer fits.",
    examples: &[
        r#"// dxc: -T ps_6_6 -E main
Texture2D detail : register(t1);
[RootSignature("DescriptorTable(SRV(t0))")]
float4 main(float4 at : SV_Position) : SV_Target { return detail[at.xy]; }"#,
        r#"// dxc: -T ps_6_6 -E main
Texture2D detail : register(t1);
[RootSignature("DescriptorTable(SRV(t0, numDescriptors = 2))")]
float4 main(float4 at : SV_Position) : SV_Target { return detail[at.xy]; }"#,
    ],
    hooks: &[Hook::Shader(check)],
};

fn check(shader: &Shader<'_>, report: &mut Report) {
    if !shader.allows(Feature::ShaderModels) || shader.stated().api == Some(Api::Vulkan) {
        return;
    }
    let is_in_force =
        |text: &&Text| text.owner.is_none() || !shader.stated().replaces_root_signature;
    for text in texts(shader.unit).filter(is_in_force) {
        let reach = shader.reaches().iter().find(|reach| {
            text.owner
                .is_some_and(|(owner, _)| owner == reach.entry.function)
        });
        let is_compiled = reach.is_some() && shader.stated().api == Some(Api::Direct3D);
        match parse(&text.text).and_then(|clauses| Bindings::of(&clauses)) {
            Err(mistake) => report_mistake(text, mistake, is_compiled, report),
            Ok(Bindings {
                local: Some(flag), ..
            }) if text.owner.is_some() => {
                let mistake = Mistake::at(
                    &flag,
                    "an entry point's root signature cannot be a local one",
                );
                report_mistake(text, mistake, is_compiled, report);
            }
            Ok(bindings) => {
                if let Some(reach) = reach {
                    check_resources(shader, reach, text, &bindings, report);
                }
            }
        }
    }
}

fn report_mistake(text: &Text, mistake: Mistake, is_compiled: bool, report: &mut Report) {
    let span = text.span(&mistake.range);
    let diagnostic = report.at(span, mistake.message).error_if(is_compiled);
    // A macro may have spelled the word.
    diagnostic.suggest(
        mistake
            .meant
            .filter(|_| span.range().len() == mistake.range.len()),
    );
    if let Some((_, attribute)) = text
        .owner
        .filter(|(_, attribute)| attribute.file != span.file || attribute.start > span.start)
    {
        diagnostic.related(attribute, "the root signature is used here");
    }
}

fn check_resources(
    shader: &Shader<'_>,
    reach: &Reach<'_>,
    text: &Text,
    bindings: &Bindings,
    report: &mut Report,
) {
    let (Some(stage), Some((_, attribute))) = (reach.entry.stage, text.owner) else {
        return;
    };
    for resource in resources(shader.unit) {
        let variable = &shader.model[resource.variable];
        let Some(&liveness) = reach.globals.get(&resource.variable) else {
            continue;
        };
        let Some(lack) =
            lack(&resource, variable, stage, bindings).filter(|_| !variable.is_doubtful())
        else {
            continue;
        };
        let place = lack.clause.map_or(attribute, |clause| text.span(&clause));
        let is_sure = liveness == Liveness::Sure
            && shader.stated().api == Some(Api::Direct3D)
            && !shader.stated().skip_validation;
        let diagnostic = report.at(
            variable.span,
            format!("`{}` {}", variable.name, lack.message),
        );
        diagnostic
            .help(lack.help)
            .error_if(is_sure)
            .related(place, "in this root signature");
        if place != attribute && place.file != attribute.file {
            diagnostic.related(attribute, "which is used here");
        }
    }
}

struct Lack {
    /// It goes on from the resource's name.
    message: String,
    help: String,
    clause: Option<Range<usize>>,
}

fn lack(
    resource: &Resource,
    variable: &Variable,
    stage: Stage,
    bindings: &Bindings,
) -> Option<Lack> {
    let stage_name = stage.row().hlsl;
    let class = resource.class?;
    if let Some((_, flag)) = bindings.denied.iter().find(|(denied, _)| *denied == stage) {
        return Some(Lack {
            message: format!(
                "is used, and the root signature denies the {stage_name} shader all that it binds"
            ),
            help: "remove that flag".into(),
            clause: Some(flag.clone()),
        });
    }

    // The compiler chooses the register of one that states none.
    let first = u64::from(resource.slot?);
    let register = resource.register()?;
    let count = if let Length::Known(count) = resource.count {
        count.into()
    } else {
        1
    };
    let mut holders = bindings.all.iter().filter(|binding| {
        (binding.class, binding.space) == (class, resource.space)
            && binding.registers.contains(&first)
    });
    let at = |binding: &Binding, message: String, help: &str| Lack {
        message,
        help: help.into(),
        clause: Some(binding.range.clone()),
    };
    match holders.clone().find(|binding| binding.is_visible_to(stage)) {
        Some(binding) if binding.registers.end < first + count => Some(at(
            binding,
            format!(
                "takes {count} registers from `{register}`, and the root signature's range ends before that"
            ),
            "raise its `numDescriptors`",
        )),
        Some(binding)
            if binding.role == Role::Descriptor && variable.ty.is_object(Traits::DIMENSIONS) =>
        {
            Some(at(
                binding,
                "is typed, and a root descriptor can only be a raw or structured buffer".into(),
                "put it in a `DescriptorTable`",
            ))
        }
        Some(_) => None,
        None => Some(match holders.next() {
            Some(hidden) => at(
                hidden,
                format!(
                    "is at `{register}`, which the root signature hides from the {stage_name} shader"
                ),
                "change its `visibility`",
            ),
            None => Lack {
                message: format!("is at `{register}`, which the root signature does not bind"),
                help: format!(
                    "add `{}({})`, or widen a range",
                    class.name(),
                    register.replace("space", "space = ")
                ),
                clause: None,
            },
        }),
    }
}
