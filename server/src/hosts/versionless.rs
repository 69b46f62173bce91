//! Any host of GLSL without a `#version`. It must put that line first, and may put macros after it.

use super::{Host, Shader};
use crate::dialect::{Language, Target};
use crate::source::Doubts;

pub(super) const DOUBTS: Doubts = Doubts::HOST_MACROS;

pub(super) struct Versionless;

impl Host for Versionless {
    fn language(&self) -> Language {
        Language::Glsl
    }

    fn adapt(&self, shader: &Shader<'_>, target: &mut Target) -> Option<&'static str> {
        if shader.has_version {
            return None;
        }
        target.host.doubts |= DOUBTS;
        Some(
            "It has no `#version`, so whatever any version accepts is accepted, and the host may define macros.",
        )
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::Fixture;
    use crate::source::Doubts;

    #[test]
    fn only_without_a_version_may_the_host_define_macros() {
        let doubts = |first_line: &str| {
            let text = format!("//- a.frag\n{first_line}\nvoid main() {{}}");
            Fixture::new(&text).targets()[0].host.doubts
        };
        assert_eq!(doubts(""), Doubts::HOST_MACROS);
        assert_eq!(doubts("#version 330"), Doubts::empty());
    }
}
