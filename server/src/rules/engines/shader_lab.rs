use crate::rules::{Level, Rule};

pub static RULE: Rule = Rule {
    name: "shader-lab",
    level: Level::Error,
    explanation: "The ShaderLab around a Unity shader's programs has a command, a value or a property that Unity \
                  cannot read.",
    examples: &[],
    hooks: &[],
};
