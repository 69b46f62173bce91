//! What Unity, Unreal, Shadertoy, three.js and RetroArch supply without being asked.

use std::path::{Path, PathBuf};

use super::infer::Evidence;
use crate::dialect::{Language, Target};
use crate::preprocess::{LexedFile, included_path};
use crate::source::Doubts;

/// What Unity's editor defines when it compiles for Direct3D 11.
const UNITY_DEFINES: &[(&str, &str)] = &[
    ("SHADER_API_D3D11", "1"),
    ("SHADER_API_DESKTOP", "1"),
    ("SHADER_TARGET", "45"),
    ("UNITY_VERSION", "600000"),
    ("UNITY_COMPILER_HLSL", "1"),
];

/// The starts of the names of headers that come with Unity's editor.
const UNITY_HEADERS: &[&str] = &[
    "Unity",
    "HLSLSupport",
    "AutoLight",
    "Lighting.cginc",
    "Tessellation.cginc",
    "Terrain",
    "SpeedTree",
    "GLSLSupport",
];

const SHADERTOY: &str =
    "uniform vec3 iResolution, iChannelResolution[4]; uniform vec4 iMouse, iDate; uniform int iFrame;
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
";
/// A channel may be a 2D texture, a volume or a cube, so its type is left open.
const SHADERTOY_CHANNELS: &str = "uniform __any iChannel0, iChannel1, iChannel2, iChannel3;\n";

const RETROARCH_MACRO: &str = "PARAMETER_UNIFORM";

const THREE_JS: &str =
    "uniform mat4 modelMatrix, modelViewMatrix, projectionMatrix, viewMatrix; uniform mat3 normalMatrix;
uniform vec3 cameraPosition; uniform bool isOrthographic;
";
const THREE_JS_VERTEX: &str = "attribute vec3 position, normal; attribute vec2 uv, uv1, uv2, uv3; attribute vec4 tangent, skinIndex, skinWeight;
attribute mat4 instanceMatrix; attribute vec3 instanceColor; attribute __any color;
";
const THREE_JS_SIGNS: &[&str] = &[
    "modelMatrix",
    "modelViewMatrix",
    "projectionMatrix",
    "viewMatrix",
    "cameraPosition",
    "normalMatrix",
];

fn has_suffix(path: &Path, suffixes: &[&str]) -> bool {
    path.extension().is_some_and(|suffix| {
        suffixes
            .iter()
            .any(|known| suffix.eq_ignore_ascii_case(known))
    })
}

fn is_unitys(file: &LexedFile) -> bool {
    let names_package = || {
        file.directives()
            .filter_map(|line| included_path(file, line))
            .any(|(path, ..)| path.starts_with("Packages/") || path.ends_with(".cginc"))
    };
    has_suffix(&file.path, &["shader", "compute", "cginc", "raytrace"]) || names_package()
}

/// Adds what the file's engine supplies. Returns what was assumed.
pub(super) fn adapt(
    file: &LexedFile,
    evidence: &Evidence,
    target: &mut Target,
) -> Option<&'static str> {
    let uses = |names: &[&str]| {
        file.tokens
            .iter()
            .any(|token| names.contains(&token.name.as_str()))
    };
    if target.language == Language::Glsl {
        if uses(&["mainImage"]) && !uses(&["main"]) {
            target.prologue.text += &[SHADERTOY, SHADERTOY_CHANNELS].concat();
            return Some("Shadertoy's uniforms are declared, because it has `mainImage`.");
        }
        let has_line = |first: &str, second: &str| {
            file.directives()
                .any(|line| line.len() > 1 && line[0].name == first && line[1].name == second)
        };
        if !evidence.has_version {
            target.host.doubts |= Doubts::HOST_MACROS;
        }
        if has_line("ifdef", RETROARCH_MACRO) && !has_line("define", RETROARCH_MACRO) {
            target.define(RETROARCH_MACRO, "1");
            return Some("`PARAMETER_UNIFORM` is defined, as RetroArch defines it.");
        }
        if evidence.has_version {
            return None;
        }
        let is_given_position =
            uses(&["gl_Position"]) && uses(&["position"]) && !uses(&["attribute", "in"]);
        if !uses(THREE_JS_SIGNS) && !is_given_position {
            return Some(
                "It has no `#version`, so whatever any version accepts is accepted, and the host may define macros.",
            );
        }
        target.prologue.text += &[
            THREE_JS,
            if uses(&["gl_Position"]) {
                THREE_JS_VERTEX
            } else {
                ""
            },
        ]
        .concat();
        return Some(
            "The uniforms and attributes of three.js are declared, because it uses their names and has no `#version`.",
        );
    }
    if has_suffix(&file.path, &["usf", "ush"]) {
        target.host.doubts |= Doubts::HOST_MACROS | Doubts::UNSEEN_INCLUDER;
        target.host.takes_cg = true;
        return Some(
            "Unreal generates declarations and macros for it, so unknown names are not reported.",
        );
    }
    if !is_unitys(file) {
        return None;
    }
    let stated = std::mem::take(&mut target.prologue.text);
    UNITY_DEFINES
        .iter()
        .for_each(|(name, value)| target.define(name, value));
    unity_keywords(file)
        .into_iter()
        .for_each(|(name, value)| target.define(&name, &value));
    target.prologue.text += &stated;
    target.host.doubts |= Doubts::HOST_MACROS;
    target.host.takes_cg = true;
    Some(
        "It is Unity's: the macros are those of Direct3D 11, with the first option of each `multi_compile`.",
    )
}

/// The macros of the first variant: `#pragma multi_compile A B` gives `A`, and `#pragma kernel Main A=1` gives `A`.
fn unity_keywords(file: &LexedFile) -> Vec<(String, String)> {
    let (mut keywords, mut has_kernel) = (Vec::new(), false);
    for line in file.directives().filter(|line| line[0].name == "pragma") {
        let text = &file.text[line[0].end as usize..line[line.len() - 1].end as usize];
        match text.split_whitespace().collect::<Vec<&str>>()[..] {
            ["kernel", _, ref defines @ ..] if !std::mem::replace(&mut has_kernel, true) => {
                keywords.extend(
                    defines
                        .iter()
                        .filter(|word| **word != "\\")
                        .map(|word| word.split_once('=').unwrap_or((word, "1")))
                        .map(|(name, value)| (name.into(), value.into())),
                );
            }
            [pragma, first, _, ..]
                if (pragma.starts_with("multi_compile")
                    || pragma.starts_with("shader_feature"))
                    && !first.trim_matches('_').is_empty() =>
            {
                keywords.push((first.into(), "1".into()))
            }
            [pragma, only] if pragma.starts_with("multi_compile") => {
                keywords.push((only.into(), "1".into()))
            }
            _ => {}
        }
    }
    keywords
}

pub(super) enum EnginePath {
    /// The folder that the path's prefix stands for, and the rest of the path.
    Under(PathBuf, String),
    /// The engine has it, and we do not.
    Absent,
}

fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

/// Resolves Unity's `Packages/` and `Assets/` paths and Unreal's `/Engine/`, `/Plugin/` and `/Project/`.
pub(super) fn engine_path(path: &str, from: &Path) -> Option<EnginePath> {
    let find = |place: &dyn Fn(&Path) -> Option<PathBuf>, rest: &str| {
        let folder = from
            .ancestors()
            .skip(1)
            .find_map(|ancestor| place(ancestor).filter(|folder| folder.is_dir()));
        Some(folder.map_or(EnginePath::Absent, |folder| {
            EnginePath::Under(folder, rest.into())
        }))
    };
    match path.splitn(3, '/').collect::<Vec<&str>>()[..] {
        ["Packages", name, rest] => find(&|ancestor| unity_package(ancestor, name), rest),
        ["Assets", ..] => find(
            &|ancestor| Some(ancestor.join("Assets")),
            path.get("Assets/".len()..)?,
        ),
        ["", "Engine", rest] if rest.starts_with("Generated/") => Some(EnginePath::Absent),
        ["", "Engine", rest] => find(&|ancestor| Some(ancestor.join("Engine/Shaders")), rest),
        ["", "Project", rest] => find(
            &|ancestor| {
                subfolders(ancestor)
                    .any(|entry| has_suffix(&entry, &["uproject"]))
                    .then(|| ancestor.join("Shaders"))
            },
            rest,
        ),
        ["", "Plugin", rest] => {
            let (name, rest) = rest.split_once('/')?;
            find(
                &|ancestor| {
                    [ancestor.join(name), ancestor.join("Plugins").join(name)]
                        .into_iter()
                        .map(|plugin| plugin.join("Shaders"))
                        .find(|folder| folder.is_dir())
                },
                rest,
            )
        }
        _ => None,
    }
}

fn unity_package(ancestor: &Path, name: &str) -> Option<PathBuf> {
    let is_version_of_it = |folder: &PathBuf| {
        folder
            .file_name()
            .and_then(|folder| folder.to_str()?.split_once('@'))
            .is_some_and(|(package, _)| package == name)
    };
    let embedded = [ancestor.join("Packages").join(name), ancestor.join(name)]
        .into_iter()
        .find(|folder| folder.is_dir());
    embedded.or_else(|| subfolders(&ancestor.join("Library/PackageCache")).find(is_version_of_it))
}

/// Whether a header that was not found is one that Unity, three.js or DXC would supply.
pub(super) fn is_supplied(path: &str, angled: bool, target: &Target) -> bool {
    let is_unitys = UNITY_HEADERS.iter().any(|start| path.starts_with(start))
        && (path.ends_with(".cginc") || path.ends_with(".glslinc"));
    let is_chunk = angled && target.language == Language::Glsl && !path.contains('.');
    is_unitys
        || is_chunk
        || target.language == Language::Hlsl
            && (path.starts_with("vk/") || path.starts_with("dx/"))
            && path.ends_with(".h")
}
