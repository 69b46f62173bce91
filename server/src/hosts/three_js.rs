//! three.js, whose `ShaderMaterial` declares uniforms and attributes, and includes chunks by name.

use super::{Host, Include, Shader, versionless};
use crate::dialect::{Language, Target};

const UNIFORMS: &str = include_str!("../../data/hosts/three_js.glsl");
/// The type of `color` depends on the material, so it is left open.
const ATTRIBUTES: &str = include_str!("../../data/hosts/three_js_vertex.glsl");

/// The uniforms whose names give it away.
const SIGNS: &[&str] = &[
    "modelMatrix",
    "modelViewMatrix",
    "projectionMatrix",
    "viewMatrix",
    "cameraPosition",
    "normalMatrix",
];

pub(super) struct ThreeJs;

impl Host for ThreeJs {
    fn language(&self) -> Language {
        Language::Glsl
    }

    fn adapt(&self, shader: &Shader<'_>, target: &mut Target) -> Option<&'static str> {
        if shader.has_version {
            return None;
        }
        let is_vertex_shader = shader.uses("gl_Position");
        let is_given_position =
            is_vertex_shader && shader.uses("position") && !shader.uses_any(&["attribute", "in"]);
        if !is_given_position && !shader.uses_any(SIGNS) {
            return None;
        }
        target.host.doubts |= versionless::DOUBTS;
        target.prologue.text += UNIFORMS;
        if is_vertex_shader {
            target.prologue.text += ATTRIBUTES;
        }
        Some(
            "The uniforms and attributes of three.js are declared, because it uses their names and has no `#version`.",
        )
    }

    /// `#include <fog_vertex>`
    fn supplies(&self, include: &Include<'_>) -> bool {
        include.language == self.language() && include.angled && !include.path.contains('.')
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::{CLEAN, problems};

    fn in_main(name: &str, body: &str) -> Vec<String> {
        problems(&format!("//- {name}\nvoid main() {{\n{body}\n}}"))
    }

    #[test]
    fn only_a_vertex_shader_gets_the_attributes() {
        let vertex = "gl_Position = viewMatrix * vec4(uv, 0.0, 1.0);";
        let fragment = "gl_FragColor = viewMatrix * vec4(uv, 0.0, 1.0);";
        assert_eq!(in_main("a.vert", vertex), CLEAN);
        assert_eq!(in_main("a.frag", fragment), ["2 error[unknown-name] uv"]);
    }

    #[test]
    fn a_position_from_nowhere_gives_it_away() {
        assert_eq!(
            in_main("a.vert", "gl_Position = vec4(position, 1.0);"),
            CLEAN
        );
    }

    #[test]
    fn a_shader_with_a_version_gets_nothing() {
        let text = "#version 330\nvoid main() { gl_Position = viewMatrix[0]; }";
        assert_eq!(problems(text), ["2 error[unknown-name] viewMatrix"]);
    }

    #[test]
    fn its_chunks_may_be_absent() {
        assert_eq!(in_main("a.vert", "#include <fog_vertex>"), CLEAN);
        assert_eq!(in_main("a.vert", "#include <fog_vertex.glsl>").len(), 1);
    }
}
