mod cases;
mod examples;
pub mod fixes;
mod limits;
mod messages;
mod recovery;
mod settings;
mod silencing;
mod tolerance;

use super::{Diagnostic, Level};
use crate::fixture::Fixture;

fn diagnostics(text: &str) -> Vec<Diagnostic> {
    Fixture::new(text)
        .analyze()
        .diagnostics()
        .into_iter()
        .map(|finding| finding.diagnostic)
        .collect()
}

/// The one error or warning of a shader.
#[track_caller]
fn only(text: &str) -> Diagnostic {
    let mut found = diagnostics(text);
    found.retain(|diagnostic| diagnostic.level != Level::Hint);
    assert_eq!(found.len(), 1, "{text}\n{found:#?}");
    found.remove(0)
}

/// A pixel shader with the globals on line 2 and the body from line 4.
fn pixel(globals: &str, body: &str) -> String {
    format!(
        "// dxc: -T ps_6_6 -E main\n{globals}\nfloat4 main(float2 uv : TEXCOORD0) : SV_Target {{\n{body}\n}}\n"
    )
}
