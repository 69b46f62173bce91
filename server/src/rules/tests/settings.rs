//! Turning a rule off.

use crate::fixture::problems;

#[test]
fn a_block_declared_twice_is_a_redefinition_even_with_declaration_off() {
    let text = r#"#version 450
layout(binding = 0) uniform Light { vec4 colour; };
layout(binding = 1) uniform Light { vec4 place; };
const float gain;
void main() {}
//- shaderlens.toml
[rules]
declaration = "LEVEL""#;
    assert_eq!(
        problems(&text.replace("LEVEL", "error")),
        ["3 error[redefinition] Light", "4 error[declaration] gain"]
    );
    assert_eq!(
        problems(&text.replace("LEVEL", "off")),
        ["3 error[redefinition] Light"]
    );
}
