//! Shadertoy, which declares its uniforms and calls `mainImage` from a `main` of its own.

use std::path::{Path, PathBuf};

use super::{Host, Shader};
use crate::dialect::{GlslVersion, Language, Target};
use crate::source::Doubts;

/// A channel may be a 2D texture, a volume or a cube, so its type is left open.
const UNIFORMS: &str = include_str!("../../data/hosts/shadertoy.glsl");

const ENTRY_POINTS: &[&str] = &["mainImage", "mainSound", "mainCubemap"];

const GHOSTTY_UNIFORMS: &[&str] = &["iCurrentCursor", "iPreviousCursor", "iTimeCursorChange"];

pub(super) struct Shadertoy;

impl Host for Shadertoy {
    fn language(&self) -> Language {
        Language::Glsl
    }

    fn adapt(&self, shader: &Shader<'_>, target: &mut Target) -> Option<&'static str> {
        if !ENTRY_POINTS.iter().any(|name| shader.has_function(name)) || shader.has_function("main")
        {
            return None;
        }
        target.prologue.text += UNIFORMS;
        target.host.has_only_float_textures = true;
        if is_ghosttys(shader) {
            target.host.doubts |= Doubts::STAND_IN;
            return Some(
                "It is for the terminal Ghostty: desktop GLSL with Shadertoy's uniforms, and more of its own.",
            );
        }
        if !shader.has_version {
            target.stated.glsl_version = Some(GlslVersion::WEBGL_2);
        }
        target.prologue.files.extend(common_tab(shader));
        Some(
            "It is Shadertoy's: GLSL ES 3.00 with its uniforms, and after a Common tab that lies beside it.",
        )
    }
}

fn is_ghosttys(shader: &Shader<'_>) -> bool {
    shader.uses_any(GHOSTTY_UNIFORMS)
        || shader
            .file
            .path
            .to_string_lossy()
            .to_lowercase()
            .contains("ghostty")
}

/// `common.glsl` or `NAME_common.glsl`, in any case, unless the shader includes what it needs.
fn common_tab(shader: &Shader<'_>) -> Option<PathBuf> {
    let own = &shader.file.path;
    if shader.string.is_some() || shader.included_paths().next().is_some() {
        return None;
    }
    let stem = |path: &Path| Some(path.file_stem()?.to_str()?.to_lowercase());
    let own_stem = stem(own)?;
    let is_common = |path: &PathBuf| {
        let prefix = stem(path).and_then(|stem| Some(stem.strip_suffix("common")?.to_owned()));
        path != own
            && path.extension() == own.extension()
            && prefix.is_some_and(|prefix| own_stem.starts_with(&prefix))
    };
    let tabs = shader
        .folders
        .entries(own.parent()?)
        .into_iter()
        .filter(is_common);
    tabs.max_by_key(|path| path.as_os_str().len())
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
    fn it_is_es_with_typed_channels_and_a_common_tab() {
        let check = |value: &str| {
            problems(&format!(
                "//- Image.glsl\n{}\n//- Common.glsl\nconst float gain = 2.0;",
                image(value)
            ))
        };
        assert_eq!(check("texture(iChannel1, vec3(p, 1)) * gain"), CLEAN);
        assert_eq!(
            check("texture(iChannel0, p).rbgq"),
            ["1 error[swizzle] rbgq"]
        );
        assert_eq!(check("vec4(iTime * 2)").len(), 1);
        assert_eq!(check("iMouse; float main = 1.0; c *= main"), CLEAN);
    }

    #[test]
    fn a_shader_with_its_own_main_gets_nothing() {
        let text = format!("#version 330\n{}\nvoid main() {{}}", image("iMouse"));
        assert_eq!(problems(&text), ["2 error[unknown-name] iMouse"]);
    }
}
