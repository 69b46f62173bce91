//! three.js, whose `ShaderMaterial` puts declarations before a shader, and includes chunks by name.

use super::{Folders, Host, Include, Mapping, Shader, versionless};
use crate::dialect::{GlslVersion, Language, Stage, Target};

const BOTH: &str = include_str!("../../data/hosts/three_js/both.glsl");
const VERTEX: &str = include_str!("../../data/hosts/three_js/vertex.glsl");
const FRAGMENT: &str = include_str!("../../data/hosts/three_js/fragment.glsl");
/// They make GLSL ES 3.00 of what is written as 1.00.
const OLD_NAMES: &str = include_str!("../../data/hosts/three_js/old_names.glsl");
const OLD_OUTPUT: &str =
    "layout(location = 0) out vec4 pc_fragColor;\n#define gl_FragColor pc_fragColor\n";

/// The uniforms whose names give it away, in a shader that does not declare them.
const SIGNS: &[&str] = &[
    "modelMatrix",
    "modelViewMatrix",
    "projectionMatrix",
    "viewMatrix",
    "cameraPosition",
    "normalMatrix",
];
/// A shader that declares one of these is for `RawShaderMaterial`, or for no three.js at all.
const VERTEX_INPUTS: &[&str] = &["position", "normal", "uv"];

const CHUNKS: &str = "node_modules/three/src/renderers/shaders/ShaderChunk";

pub(super) struct ThreeJs;

impl Host for ThreeJs {
    fn language(&self) -> Language {
        Language::Glsl
    }

    fn adapt(&self, shader: &Shader<'_>, target: &mut Target) -> Option<&'static str> {
        let is_vertex_shader = target.assumed_stage().map_or_else(
            || shader.uses("gl_Position"),
            |stage| stage == Stage::Vertex,
        );
        let material = shader
            .string
            .and_then(|string| material_of(&shader.file.text, string.callee));
        let is_sure = material == Some(Material::Prefixed);
        if shader.has_version
            || material == Some(Material::Raw)
            || !is_sure && !shows_itself(shader, is_vertex_shader)
        {
            return None;
        }

        target.host.doubts |= versionless::DOUBTS;
        let mut prefix = [BOTH, if is_vertex_shader { VERTEX } else { FRAGMENT }].concat();
        if is_sure && !is_for_webgl_1(shader) {
            target.stated.glsl_version = Some(GlslVersion::WEBGL_2);
            prefix += OLD_NAMES;
            prefix += if is_vertex_shader {
                "#define attribute in\n#define varying out\n"
            } else {
                "#define varying in\n"
            };
        }
        if !is_vertex_shader && !has_own_output(shader) {
            prefix += OLD_OUTPUT;
        }
        target.prologue.text.insert_str(0, &prefix);
        Some(
            "It is for the `ShaderMaterial` of three.js, whose uniforms, attributes and functions are declared.",
        )
    }

    fn map<'a>(&self, include: &Include<'a>, folders: &dyn Folders) -> Option<Mapping<'a>> {
        if !self.supplies(include) {
            return None;
        }
        let mut files = include
            .from
            .ancestors()
            .map(|above| above.join(CHUNKS).join(format!("{}.glsl.js", include.path)));
        files.find(|file| folders.is_file(file)).map(Mapping::File)
    }

    /// `#include <fog_vertex>`
    fn supplies(&self, include: &Include<'_>) -> bool {
        include.language == self.language() && include.angled && !include.path.contains('.')
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Material {
    Prefixed,
    Raw,
}

/// By the constructor that the string is given to, or else by the only one that the host's text names.
fn material_of(text: &str, callee: Option<crate::source::Name>) -> Option<Material> {
    match callee.as_deref() {
        Some("ShaderMaterial" | "shaderMaterial") => Some(Material::Prefixed),
        Some("RawShaderMaterial") => Some(Material::Raw),
        _ => {
            let mut names = memchr::memmem::find_iter(text.as_bytes(), "ShaderMaterial").peekable();
            let are_all_raw = names.peek().is_some() && names.all(|at| text[..at].ends_with("Raw"));
            are_all_raw.then_some(Material::Raw)
        }
    }
}

fn shows_itself(shader: &Shader<'_>, is_vertex_shader: bool) -> bool {
    let is_given = |name: &&str| shader.uses(name) && !shader.declares(name);
    let declares_any = |names: &[&str]| names.iter().any(|name| shader.declares_global(name));
    if declares_any(SIGNS) || is_vertex_shader && declares_any(VERTEX_INPUTS) {
        return false;
    }
    let includes_chunk = shader
        .file
        .directives()
        .any(|line| matches!(line, [word, _, _, _] if word.name == "include"));
    let is_given_position = is_vertex_shader && is_given(&"position");
    let is_in_its_project = shader.string.is_some() && shader.file.text.contains("ShaderMaterial");
    SIGNS.iter().any(is_given)
        || is_given_position
        || includes_chunk
        || is_in_its_project
        || shader.uses("pc_fragColor")
}

/// Before release 163 it could also compile GLSL ES 1.00.
fn is_for_webgl_1(shader: &Shader<'_>) -> bool {
    shader.declares("texture")
        || shader.declares("sample")
        || shader.uses_any(&["gl_FragData", "extension"])
}

/// With `glslVersion: GLSL3` it declares none.
fn has_own_output(shader: &Shader<'_>) -> bool {
    !shader.uses("gl_FragColor") && shader.declares_output()
}

#[cfg(test)]
mod tests {
    use crate::fixture::{CLEAN, problems};

    fn in_main(name: &str, body: &str) -> Vec<String> {
        problems(&format!("//- {name}\nvoid main() {{\n{body}\n}}"))
    }

    fn in_material(material: &str, body: &str, more: &str) -> Vec<String> {
        problems(&format!(
            "//- a.js\nnew THREE.{material}({{ fragmentShader: `precision highp float; varying vec3 c; void main() {{\n{body}\n}}` }});{more}"
        ))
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
    fn a_shader_with_a_version_or_its_own_uniforms_gets_nothing() {
        let text = "#version 330\nvoid main() { gl_Position = viewMatrix[0]; }";
        assert_eq!(problems(text), ["2 error[unknown-name] viewMatrix"]);
        let own = "//- a.vert\nuniform vec3 cameraPosition;\nvoid main() { gl_Position = viewMatrix[0] + cameraPosition.x; }";
        assert_eq!(problems(own), ["2 error[unknown-name] viewMatrix"]);
    }

    #[test]
    fn only_a_shader_material_gets_the_prefix() {
        let body = "pc_fragColor = linearToOutputTexel(vec4(luminance(c)));";
        assert_eq!(in_material("ShaderMaterial", body, ""), CLEAN);
        assert_eq!(
            in_material("ShaderMaterial", "gl_FragColor = vec4(c.x * 2);", "").len(),
            1
        );
        assert_eq!(
            in_material("RawShaderMaterial", "gl_FragColor = viewMatrix[0];", ""),
            ["2 error[unknown-name] viewMatrix"]
        );
    }

    #[test]
    fn its_chunks_are_read_if_they_are_there() {
        let body = "#include <fog_fragment>\ngl_FragColor = vec4(haze);";
        let chunk = format!(
            "\n//- {}/fog_fragment.glsl.js\nexport default /* glsl */`vec2 haze = vec2(0);`;",
            super::CHUNKS
        );
        assert_eq!(in_material("ShaderMaterial", body, ""), CLEAN);
        assert_eq!(
            in_material("ShaderMaterial", body, &chunk),
            ["3 error[constructor] vec4(haze)"]
        );
        assert_eq!(in_main("a.vert", "#include <fog_vertex.glsl>").len(), 1);
    }
}
