use super::register_overlap::free_slot;
use crate::rules::{Fix, Hook, Level, Report, Rule, Shader};
use crate::sema::{Register, VariableId};
use crate::tables::modes::Modes;
use crate::tables::objects::{ObjectKind, RegisterClass};

pub static RULE: Rule = Rule {
    name: "register-class",
    level: Level::Error,
    explanation: "A register's letter does not fit the resource: `t` is for read-only resources, \
        `u` for writable ones, `b` for constant buffers and `s` for samplers. It is a warning \
        where DXC lets it pass.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
Texture2D sky : register(u0);
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return sky[uint2(uv)];
}",
        "// dxc: -T ps_6_6 -E main
Texture2D sky : register(t0);
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return sky[uint2(uv)];
}",
    ],
    hooks: &[Hook::Shader(check)],
};

fn check(shader: &Shader<'_>, report: &mut Report) {
    for (id, variable) in shader.model.global_variables() {
        let Some(object) = variable.ty.innermost().as_object() else {
            continue;
        };
        if variable.is_doubtful() || variable.mode == Modes::PRIVATE {
            continue;
        }
        for register in &variable.details().registers {
            check_register(shader, id, object.kind, register, report);
        }
    }
}

fn check_register(
    shader: &Shader<'_>,
    variable: VariableId,
    kind: &ObjectKind,
    register: &Register,
    report: &mut Report,
) {
    let (Some(class), Some((letter, slot))) = (kind.register, register.slot) else {
        return;
    };
    if letter == class.letter() {
        return;
    }
    let mut message = format!("`{}` needs a `{}` register", kind.name, class.letter());
    if let Some(other) = RegisterClass::of(letter) {
        message += &format!(": `{letter}` is for {}", other.holds());
    }
    let right = format!(
        "{}{}",
        class.letter(),
        free_slot(shader, class, register.space.unwrap_or(0), slot, variable)
    );
    let diagnostic = report
        .at(register.span, message)
        .help(format!("write `register({right})`"))
        .error_if(!kind.tolerated_letters.contains(letter));
    // A macro may have written it.
    if shader
        .text(register.span)
        .eq_ignore_ascii_case(&format!("{letter}{slot}"))
    {
        diagnostic.fix(Fix::new(
            format!("Change to `{right}`"),
            register.span,
            right,
        ));
    }
}
