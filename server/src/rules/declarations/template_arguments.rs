mod deduction;

use crate::rules::{Hook, Level, Report, Rule, Shader, counted};
use crate::sema::{Failure, Located};

pub static RULE: Rule = Rule {
    name: "template-arguments",
    level: Level::Error,
    explanation: "A template is given too many arguments or none, or they do not follow from a call.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
template <typename T> struct Box { T value; };
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    Box<float, 2> box = { uv.x };
    return box.value;
}",
        "// dxc: -T ps_6_6 -E main
template <typename T> struct Box { T value; };
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    Box<float> box = { uv.x };
    return box.value;
}",
    ],
    hooks: &[Hook::Failure(word), Hook::Body(deduction::check)],
};

fn word(_: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    if let Failure::TemplateArguments { name, most, given } = failure.what {
        let wanted = counted(most, "template argument");
        report.at(
            failure.site(),
            format!("`{name}` takes {wanted}, and this gives {given}"),
        );
    }
}
