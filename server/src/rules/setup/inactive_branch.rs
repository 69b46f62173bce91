use crate::rules::{Diagnostic, InBranch, Level, Rule};

pub static RULE: Rule = Rule {
    name: "inactive-branch",
    level: Level::Warning,
    explanation: "Another configuration than the active one has a mistake. If the project declares \
        that configuration, all of its errors and warnings are reported. If shaderlens chose it to \
        reach a branch of an `#if`, only what is wrong however the branch is reached.",
    examples: &[],
    hooks: &[],
};

/// `circumstance` goes on from the message, as "when FOG is 1" does.
pub fn of(original: Diagnostic, circumstance: &str, defines: Vec<String>) -> Diagnostic {
    Diagnostic {
        rule: &RULE,
        level: RULE.level,
        message: format!("{}, {circumstance}", original.message),
        in_branch: Some(InBranch {
            rule: original.rule,
            defines,
        }),
        ..original
    }
}
