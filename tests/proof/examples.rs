//! The examples in the rules' documentation, against the compilers.

use super::assert_none;
use super::compilers::compile_all;
use super::product::Answer;
use crate::rules;

#[test]
#[ignore = "needs the real compilers"]
fn examples_compile_exactly_when_we_report_no_error() {
    let rules: Vec<_> = rules::all()
        .iter()
        .filter(|rule| !rule.examples.is_empty())
        .collect();
    let shaders: Vec<&str> = rules
        .iter()
        .flat_map(|rule| rule.examples)
        .copied()
        .collect();
    let mut wrong = Vec::new();
    for (rule, compiled) in rules.iter().zip(compile_all(&shaders).chunks(2)) {
        let answer = Answer::of(rule.examples[0]);
        if compiled[0].accepted != answer.errors.is_empty() {
            let theirs = compiled[0].first_error();
            let ours = answer.first_error();
            wrong.push(format!(
                "{}, wrong example: the compiler has {theirs}, and we have {ours}",
                rule.name
            ));
        }
        if !compiled[1].accepted {
            wrong.push(format!(
                "{}, right example: {}",
                rule.name,
                compiled[1].first_error()
            ));
        }
    }
    assert_none(&wrong);
}
