//! Shadertoy, which declares its uniforms and calls `mainImage` from a `main` of its own.

use super::{Host, Shader};
use crate::dialect::{Language, Target};

/// A channel may be a 2D texture, a volume or a cube, so its type is left open.
const UNIFORMS: &str = include_str!("../../data/hosts/shadertoy.glsl");

pub(super) struct Shadertoy;

impl Host for Shadertoy {
    fn language(&self) -> Language {
        Language::Glsl
    }

    fn adapt(&self, shader: &Shader<'_>, target: &mut Target) -> Option<&'static str> {
        if !shader.uses("mainImage") || shader.uses("main") {
            return None;
        }
        target.prologue.text += UNIFORMS;
        Some("Shadertoy's uniforms are declared, because it has `mainImage`.")
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::{CLEAN, problems};

    fn image(value: &str) -> String {
        format!("void mainImage(out vec4 c, in vec2 p) {{ c = {value}; }}")
    }

    #[test]
    fn its_uniforms_are_declared_with_their_types() {
        let check = |value: &str| problems(&format!("//- a.glsl\n{}", image(value)));
        assert_eq!(
            check("texture(iChannel0, p / iResolution.xy) * iTime"),
            CLEAN
        );
        assert_eq!(check("iMuose"), ["1 error[unknown-name] iMuose"]);
        assert_eq!(check("iResolution.xyzw"), ["1 error[swizzle] xyzw"]);
    }

    #[test]
    fn a_shader_with_its_own_main_gets_nothing() {
        let text = format!("#version 330\n{}\nvoid main() {{}}", image("iMouse"));
        assert_eq!(problems(&text), ["2 error[unknown-name] iMouse"]);
    }
}
