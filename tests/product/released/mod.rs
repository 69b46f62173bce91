//! What users and their programs already rely on. An addition passes these tests, and a removal fails them.
//!
//! Add to them with each release. Do not change what they ask for.

mod command_line;
mod configuration;
mod protocol;

use serde_json::Value;

const RULES: &str = "
    compiler condition config constant-expression constructor control-flow conversion declaration
    dynamic-index engine-header entry-point error-directive flat include-case index limit
    location-overlap macro-redefinition no-overload operands packoffset preprocessor read-only
    recursion redefinition register-class register-overlap reserved-name return-value semantic
    spirv-capability spirv-name stage stage-interface swizzle syntax target-floor template-arguments
    texture-coordinate texture-format texture-method texture-offset texture-sampler texture-template
    truncation unavailable undefined-function unknown-extension unknown-function unknown-include
    unknown-member unknown-name unknown-type unused-variable vulkan-rules";

/// A later rule may have its own say on these tests' shaders.
fn has_released_rule(diagnostic: &Value) -> bool {
    RULES
        .split_whitespace()
        .any(|rule| diagnostic["code"] == rule)
}

/// In an expected value, any string that is not empty. Wording may change.
const TEXT: &str = "<text>";

/// Whether `actual` has all that `expected` has. Objects may have more fields, and arrays more elements.
fn holds(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => expected
            .iter()
            .all(|(key, wanted)| actual.get(key).is_some_and(|field| holds(field, wanted))),
        (Value::Array(actual), Value::Array(expected)) => expected
            .iter()
            .all(|wanted| actual.iter().any(|element| holds(element, wanted))),
        (Value::String(actual), Value::String(expected)) if expected == TEXT => !actual.is_empty(),
        _ => actual == expected,
    }
}

#[track_caller]
fn assert_holds(actual: &Value, expected: Value) {
    assert!(
        holds(actual, &expected),
        "expected at least\n{expected}\nand got\n{actual}"
    );
}

#[test]
fn more_is_allowed_and_less_is_not() {
    use serde_json::json;
    let released = json!([{"name": TEXT, "help": null}]);
    assert!(holds(
        &json!([1, {"name": "a", "help": null, "new": 1}]),
        &released
    ));
    assert!(!holds(&json!([{"name": "a"}]), &released));
    assert!(!holds(&json!([{"name": 1, "help": null}]), &released));
    assert!(!holds(&json!([]), &released));
}
