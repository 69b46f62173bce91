use crate::rules::{Level, Rule};

pub static RULE: Rule = Rule {
    name: "property-type",
    level: Level::Warning,
    explanation: "A ShaderLab property and the variable of its name have types that do not fit. Unity compiles that, and \
                  the variable then gets only a part of the material's value, or nothing.",
    examples: &[],
    hooks: &[],
};
