use super::{Context, Diagnostic, Fix, register_overlap};
use crate::tables::modes::Modes;
use crate::tables::objects::RegisterClass;

rule!(
    "register-class",
    Error,
    "A register's letter does not fit the resource: `t` is for read-only resources, `u` for writable \
     ones, `b` for constant buffers and `s` for samplers. It is a warning where DXC lets it pass.",
    "// dxc: -T ps_6_6 -E main
Texture2D sky : register(u0);
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return sky[uint2(uv)];
}",
    "// dxc: -T ps_6_6 -E main
Texture2D sky : register(t0);
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return sky[uint2(uv)];
}"
);

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    for (id, variable) in context
        .model
        .global_variables()
        .filter(|(_, variable)| !variable.doubtful && variable.mode != Modes::PRIVATE)
    {
        let Some(kind) = variable
            .ty
            .innermost()
            .as_object()
            .map(|object| object.kind)
        else {
            continue;
        };
        let Some(class) = kind.register else { continue };
        for register in &variable.details().registers {
            let Some((letter, slot)) = register
                .slot
                .filter(|&(letter, _)| letter != class.letter())
            else {
                continue;
            };
            let used_for = RegisterClass::of(letter).map_or(String::new(), |other| {
                format!(": `{letter}` is for {}", other.holds())
            });
            let right = format!(
                "{}{}",
                class.letter(),
                register_overlap::free_slot(context, class, register.space, slot, Some(id))
            );
            let fix = (context
                .unit
                .text(register.span)
                .eq_ignore_ascii_case(&format!("{letter}{slot}")))
            .then(|| {
                Fix::new(
                    format!("Change to `{right}`"),
                    register.span,
                    right.as_str(),
                )
            });
            let diagnostic = RULE.at(
                register.span,
                format!(
                    "`{}` needs a `{}` register{used_for}",
                    kind.name,
                    class.letter()
                ),
            );
            out.push(
                diagnostic
                    .help(format!("write `register({right})`"))
                    .fix(fix)
                    .error_if(!kind.tolerated_letters.contains(letter)),
            );
        }
    }
}
