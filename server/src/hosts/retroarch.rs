//! RetroArch, whose GLSL shaders make their parameters uniforms if a macro is defined.

use super::{Host, Shader, versionless};
use crate::dialect::{Language, Target};

const MACRO: &str = "PARAMETER_UNIFORM";

pub(super) struct RetroArch;

impl Host for RetroArch {
    fn language(&self) -> Language {
        Language::Glsl
    }

    fn adapt(&self, shader: &Shader<'_>, target: &mut Target) -> Option<&'static str> {
        if !shader.has_directive("ifdef", MACRO) || shader.has_directive("define", MACRO) {
            return None;
        }
        if !shader.has_version {
            target.host.doubts |= versionless::DOUBTS;
        }
        target.define(MACRO, "1");
        Some("`PARAMETER_UNIFORM` is defined, as RetroArch defines it.")
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::{CLEAN, problems};

    const GAIN: &str = "#version 130\n#ifdef PARAMETER_UNIFORM\nuniform float gain;\n#endif\n\
                        void main() { gl_FragColor = vec4(gain); }";

    #[test]
    fn parameters_are_uniforms() {
        assert_eq!(problems(GAIN), CLEAN);
    }

    #[test]
    fn a_shader_that_defines_the_macro_decides_for_itself() {
        let text = format!("{GAIN}\n#define PARAMETER_UNIFORM");
        assert_eq!(problems(&text), ["5 error[unknown-name] gain"]);
    }
}
