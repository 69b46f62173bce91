//! Our own rules.

use crate::dialect::Language;
use crate::ide::doc::Doc;
use crate::rules::Rule;

pub fn rule(rule: &Rule) -> Doc {
    let title = format!("`{}`: rule, by default {}.", rule.name, rule.level.name());
    let mut doc = Doc::default().text(title).text(rule.explanation);
    for (label, &example) in ["Wrong:", "Right:"].into_iter().zip(rule.examples) {
        doc = doc.text(label).more_code(language_of(example), example);
    }
    doc
}

fn language_of(example: &str) -> Language {
    if example.contains("#version") {
        Language::Glsl
    } else {
        Language::Hlsl
    }
}
