use crate::rules::{Level, Rule};

pub static RULE: Rule = Rule {
    name: "config",
    level: Level::Error,
    explanation: "A settings file or a flags comment cannot be used. An editor keeps the last \
        good settings until it is mended.",
    examples: &[],
    hooks: &[],
};
