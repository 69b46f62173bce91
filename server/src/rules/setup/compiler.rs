use crate::rules::{Level, Rule};

pub static RULE: Rule = Rule {
    name: "compiler",
    level: Level::Error,
    explanation: "A message from your own DXC or glslang. It appears only if the editor's \
        settings name a compiler to run on save.",
    examples: &[],
    hooks: &[],
};
