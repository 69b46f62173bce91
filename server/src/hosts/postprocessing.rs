//! The effects of the library postprocessing, which pastes each into a three.js shader of its own.

use super::{Host, Shader};
use crate::dialect::{Language, Target};
use crate::preprocess::RawToken;
use crate::source::Doubts;

pub(super) struct Postprocessing;

impl Host for Postprocessing {
    fn language(&self) -> Language {
        Language::Glsl
    }

    fn adapt(&self, shader: &Shader<'_>, target: &mut Target) -> Option<&'static str> {
        // Shadertoy's function of that name starts with `out`.
        let takes_color =
            |three: &[RawToken]| three[0].name == "mainImage" && three[2].name == "const";
        if !shader.has_function("mainImage") || !shader.file.tokens.windows(3).any(takes_color) {
            return None;
        }
        target.host.doubts |= Doubts::UNSEEN_INCLUDER;
        Some("It is an effect of postprocessing, whose uniforms and helpers are not known.")
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::{CLEAN, problems};

    #[test]
    fn an_effect_is_checked_as_a_part() {
        let check = |value: &str| {
            problems(&format!(
                "//- a.frag\nuniform sampler2D map;\nvoid mainImage(const in vec4 given, const in vec2 uv, out vec4 c) {{ c = {value}; }}"
            ))
        };
        assert_eq!(check("texture2D(map, uv) * aspect"), CLEAN);
        assert_eq!(check("uv.xyzw"), ["2 error[swizzle] xyzw"]);
    }
}
