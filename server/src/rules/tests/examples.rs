//! The wrong and the right shader in each rule's documentation.

use std::path::Path;

use super::diagnostics;
use crate::fixture::Fixture;
use crate::rules::expressions::dynamic_index;
use crate::rules::{self, Level, Rule, RuleSettings, diagnose};

/// The rules that fire with `rule` turned on, without the hints of other rules.
fn fired(rule: &'static Rule, text: &str) -> Vec<&'static str> {
    let levels = Vec::from_iter((rule.level == Level::Off).then_some((rule, Level::Hint)));
    let analysis = Fixture::new(text).analyze();
    let found = diagnose(
        analysis.units().next().unwrap(),
        &RuleSettings {
            levels,
            ..RuleSettings::default()
        },
    );
    found
        .iter()
        .filter(|found| found.level != Level::Hint || found.rule.name == rule.name)
        .map(|found| found.rule.name)
        .collect()
}

#[test]
fn the_wrong_example_fires_its_rule_and_the_right_one_nothing() {
    for rule in rules::all() {
        if let [wrong, right] = rule.examples {
            assert_eq!(fired(rule, wrong), [rule.name]);
            assert_eq!(fired(rule, right), [""; 0], "{}", rule.name);
        }
    }
}

#[test]
fn dynamic_index_is_off_by_default() {
    assert!(diagnostics(dynamic_index::RULE.examples[0]).is_empty());
}

#[test]
#[ignore = "needs the real compilers"]
fn the_compilers_reject_just_the_examples_with_errors() {
    let disagrees = |text: &&&str| {
        let path = Path::new(if text.contains("#version") {
            "example.glsl"
        } else {
            "example.hlsl"
        });
        super::cases::compiles(path, text)
            == diagnostics(text)
                .iter()
                .any(|found| found.level == Level::Error)
    };
    // Only SPIR-V's validator judges inline SPIR-V, and we merely warn there.
    let judged = rules::all()
        .iter()
        .filter(|rule| !rule.name.starts_with("spirv-"));
    let wrong: Vec<_> = judged
        .flat_map(|rule| rule.examples)
        .filter(disagrees)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
