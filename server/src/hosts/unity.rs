//! Unity: its macros, its keywords, its packages, and the headers of its editor.

mod editor;
pub mod shader_lab;

use std::path::{Path, PathBuf};

use editor::Editor;

use super::shader::has_suffix;
use super::{Folders, Host, Include, Mapping, Permuted, Section, Shader, Suffixes};
use crate::dialect::{Language, Target};
use crate::preprocess::LexedFile;
use crate::source::{Doubts, FileId, is_identifier};
use crate::unit::Unit;

const SUFFIXES: Suffixes = Suffixes {
    sources: &["compute", "raytrace"],
    headers: &["cginc"],
    embedding: Some(&shader_lab::EMBEDDING),
};

/// What the editor defines when it compiles for Direct3D 11.
const DEFINES: &str = include_str!("../../data/hosts/unity.hlsli");

/// The names of the editor's headers have one of these starts and one of these ends.
const HEADER_STARTS: &[&str] = &[
    "Unity",
    "HLSLSupport",
    "AutoLight",
    "Lighting.cginc",
    "Tessellation.cginc",
    "Terrain",
    "TextCore",
    "SpeedTree",
    "GLSLSupport",
];
const HEADER_ENDS: &[&str] = &[".cginc", ".glslinc"];

/// A table of the headers under `data/hosts/unity`.
macro_rules! headers {
    ($($name:literal),*) => {
        &[$((
            concat!($name, ".cginc"),
            include_str!(concat!("../../data/hosts/unity/", $name, ".cginc")),
        )),*]
    };
}

const STAND_INS: &[(&str, &str)] = headers![
    "AutoLight",
    "HLSLSupport",
    "Lighting",
    "Tessellation",
    "UnityCG",
    "UnityGlobalIllumination",
    "UnityInstancing",
    "UnityLightingCommon",
    "UnityMetaPass",
    "UnityPBSLighting",
    "UnityShaderUtilities",
    "UnityShaderVariables",
    "UnityStandardBRDF",
    "UnityStandardUtils",
    "UnityUI"
];
/// Unity includes them before a `CGPROGRAM`, and the others before a surface shader.
const USUAL_HEADERS: &[&str] = &[
    "HLSLSupport.cginc",
    "UnityShaderVariables.cginc",
    "UnityShaderUtilities.cginc",
];
const SURFACE_HEADERS: &[&str] = &["UnityCG.cginc", "Lighting.cginc"];
const SURFACE_MACROS: &str = include_str!("../../data/hosts/unity/surface.hlsli");

/// Each pragma that names a stage's function, with the macro of that stage. The first that a program has is checked.
const STAGES: &[(&str, &str)] = &[
    ("fragment", "SHADER_STAGE_FRAGMENT"),
    ("vertex", "SHADER_STAGE_VERTEX"),
    ("geometry", "SHADER_STAGE_GEOMETRY"),
    ("hull", "SHADER_STAGE_HULL"),
    ("domain", "SHADER_STAGE_DOMAIN"),
    ("kernel", "SHADER_STAGE_COMPUTE"),
    ("raytracing", "SHADER_STAGE_RAY_TRACING"),
];

const PACKAGES: &str = "Packages/";
const ASSETS: &str = "Assets/";

/// A pragma that lists keywords, of which each variant defines one.
struct KeywordPragma {
    /// It may go on, as in `multi_compile_local`.
    start: &'static str,
    /// A keyword that is listed alone is always on.
    defines_lone_keyword: bool,
}

const KEYWORD_PRAGMAS: &[KeywordPragma] = &[
    KeywordPragma {
        start: "multi_compile",
        defines_lone_keyword: true,
    },
    KeywordPragma {
        start: "shader_feature",
        defines_lone_keyword: false,
    },
];

pub(super) struct Unity;

impl Host for Unity {
    fn language(&self) -> Language {
        Language::Hlsl
    }

    fn suffixes(&self) -> Suffixes {
        SUFFIXES
    }

    /// The editor puts a `.meta` file beside each asset.
    fn only_includes(&self, file: &Path, folders: &dyn Folders) -> bool {
        has_suffix(file, "hlsl") && folders.is_file(&file.with_added_extension("meta"))
    }

    fn sections(&self, shader: &Shader<'_>) -> Option<Vec<Section>> {
        shader_lab::sections(shader)
    }

    fn adapt(&self, shader: &Shader<'_>, target: &mut Target) -> Option<&'static str> {
        let is_unitys = |path: &str| path.starts_with(PACKAGES) || path.ends_with(".cginc");
        if !shader.has_suffix_among(SUFFIXES)
            && !shader.included_paths().any(is_unitys)
            && !self.only_includes(&shader.file.path, shader.folders)
        {
            return None;
        }
        let editor = Editor::of(&shader.file.path, shader.folders);
        // The user's definitions come last, so that they win.
        let stated = std::mem::replace(&mut target.prologue.text, DEFINES.into());
        let version = editor
            .as_ref()
            .and_then(Editor::number)
            .unwrap_or(editor::USUAL_VERSION);
        target.define("UNITY_VERSION", &version.to_string());
        if let Some(stage) = stages_of(shader.file).into_iter().flatten().next() {
            target.define(stage, "1");
        }
        define_first_variant(shader.file, target);
        target.prologue.text += &stated;
        target.host.doubts |= Doubts::HOST_MACROS;
        target.host.takes_cg = true;
        target
            .stated
            .include_folders
            .extend(editor.and_then(|editor| editor.headers(shader.folders)));
        include_headers(shader, target);

        let has_real_headers = target
            .stated
            .include_folders
            .iter()
            .any(|folder| shader.folders.is_file(&folder.join(USUAL_HEADERS[0])));
        if has_real_headers {
            return Some(
                "It is Unity's, with the editor's own headers: the macros are those of Direct3D \
                 11, with the first option of each `multi_compile`.",
            );
        }
        let may_get_headers =
            !target.prologue.files.is_empty() || shader.included_paths().next().is_some();
        target.host.doubts.set(Doubts::STAND_IN, may_get_headers);
        Some(
            "It is Unity's, with a summary of the editor's headers: the macros are those of \
             Direct3D 11, with the first option of each `multi_compile`.",
        )
    }

    fn stand_ins(&self) -> &'static [(&'static str, &'static str)] {
        STAND_INS
    }

    fn permutations(&self, unit: &Unit) -> Vec<Vec<Permuted>> {
        if !unit.target().host.takes_cg {
            return Vec::new();
        }
        let file = unit.file(FileId::ROOT);
        let mut sets: Vec<Vec<Option<&str>>> = pragmas(file)
            .filter_map(|words| keyword_options(&words))
            .collect();
        sets.push(stages_of(file));
        let longest = sets.iter().map(Vec::len).max().unwrap_or(0);
        let permutation = |position: usize| {
            sets.iter()
                .flat_map(|options| with_option(options, position))
                .collect()
        };
        (1..longest).map(permutation).collect()
    }

    fn map<'a>(&self, include: &Include<'a>, folders: &dyn Folders) -> Option<Mapping<'a>> {
        if let Some(rest) = include.path.strip_prefix(ASSETS) {
            return Some(include.under_nearest(rest, folders, |above| [above.join("Assets")]));
        }
        let (package, rest) = include.path.strip_prefix(PACKAGES)?.split_once('/')?;
        let candidate = |above: &Path| package_in(above, package, folders);
        Some(include.under_nearest(rest, folders, candidate))
    }

    fn supplies(&self, include: &Include<'_>) -> bool {
        let path = include.path;
        HEADER_STARTS.iter().any(|start| path.starts_with(start))
            && HEADER_ENDS.iter().any(|end| path.ends_with(end))
    }
}

fn stages_of(file: &LexedFile) -> Vec<Option<&'static str>> {
    let named: Vec<&str> = pragmas(file)
        .filter_map(|words| words.first().copied())
        .collect();
    STAGES
        .iter()
        .filter(|(pragma, _)| named.contains(pragma))
        .map(|&(_, name)| Some(name))
        .collect()
}

/// Those that Unity puts before the program by itself.
fn include_headers(shader: &Shader<'_>, target: &mut Target) {
    let is_cg = shader.section.is_some_and(|section| section.gets_headers)
        || has_suffix(&shader.file.path, "cginc");
    let mut headers: Vec<&str> = if is_cg {
        USUAL_HEADERS.into()
    } else {
        Vec::new()
    };
    if let Some(words) = pragmas(shader.file).find(|words| words.first() == Some(&"surface")) {
        target.prologue.text += SURFACE_MACROS;
        headers.extend(SURFACE_HEADERS);
        headers.extend(
            words
                .get(2)
                .is_some_and(|model| model.starts_with("Standard"))
                .then_some("UnityPBSLighting.cginc"),
        );
    }
    target
        .prologue
        .files
        .splice(0..0, headers.into_iter().map(PathBuf::from));
}

/// The words after each `#pragma`.
fn pragmas(file: &LexedFile) -> impl Iterator<Item = Vec<&str>> {
    let lines = file.directives().filter(|line| line[0].name == "pragma");
    lines.map(|line| {
        file.text[line[0].end as usize..line[line.len() - 1].end as usize]
            .split_whitespace()
            .collect()
    })
}

/// `#pragma multi_compile A B` defines `A`, and so does `#pragma kernel Main A=1` for the first kernel.
fn define_first_variant(file: &LexedFile, target: &mut Target) {
    let mut has_kernel = false;
    for words in pragmas(file) {
        if let ["kernel", _, defines @ ..] = &words[..]
            && !has_kernel
        {
            has_kernel = true;
            define_kernel_macros(defines, target);
        } else if let Some([Some(keyword), ..]) = keyword_options(&words).as_deref() {
            target.define(keyword, "1");
        }
    }
}

fn define_kernel_macros(defines: &[&str], target: &mut Target) {
    for &define in defines {
        let continues_line = define == "\\";
        if !continues_line {
            let (name, value) = define.split_once('=').unwrap_or((define, "1"));
            target.define(name, value);
        }
    }
}

/// The keyword that each variant gets from a pragma, if any.
fn keyword_options<'a>(words: &[&'a str]) -> Option<Vec<Option<&'a str>>> {
    let (pragma, keywords) = words.split_first()?;
    let row = KEYWORD_PRAGMAS
        .iter()
        .find(|row| pragma.starts_with(row.start))?;
    // Underscores stand for the variant without a keyword.
    let is_keyword = |word: &&str| !word.trim_matches('_').is_empty();
    let names = keywords.iter().filter(|word| is_identifier(word));
    let mut options: Vec<Option<&str>> = names.map(|&word| Some(word).filter(is_keyword)).collect();
    if options.len() == 1 && !row.defines_lone_keyword {
        options.insert(0, None);
    }
    Some(options)
}

/// A set that is shorter keeps its first option.
fn with_option(options: &[Option<&str>], position: usize) -> Vec<Permuted> {
    let Some(&chosen) = options.get(position) else {
        return Vec::new();
    };
    let permuted = |&keyword: &&str| Permuted {
        is_pinned: false,
        name: keyword.into(),
        value: (Some(keyword) == chosen).then(|| "1".into()),
    };
    options.iter().flatten().map(permuted).collect()
}

/// A package is embedded in the project, lies beside it, or was downloaded as `name@version`.
fn package_in(folder: &Path, package: &str, folders: &dyn Folders) -> Option<PathBuf> {
    for candidate in [folder.join("Packages").join(package), folder.join(package)] {
        if folders.is_folder(&candidate) {
            return Some(candidate);
        }
    }
    let downloads = folders.entries(&folder.join("Library/PackageCache"));
    downloads
        .into_iter()
        .find(|download| downloaded_package(download) == Some(package))
}

fn downloaded_package(folder: &Path) -> Option<&str> {
    let (package, _version) = folder.file_name()?.to_str()?.split_once('@')?;
    Some(package)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{CLEAN, Fixture, problems};
    use crate::hosts::include::testing::{mapped, under};

    /// What is defined after the editor's own macros.
    fn keywords(text: &str) -> String {
        let targets = Fixture::new(&format!("//- a.compute\n{text}")).targets();
        let (_, after) = targets[0]
            .prologue
            .text
            .split_once("UNITY_VERSION 60000000\n")
            .unwrap();
        after.replace("#define ", "").replace('\n', ";")
    }

    #[test]
    fn the_first_variant_is_checked() {
        let cases = [
            ("#pragma multi_compile A B", "A 1;"),
            ("#pragma multi_compile_local A", "A 1;"),
            ("#pragma multi_compile __ A", ""),
            ("#pragma shader_feature A B", "A 1;"),
            ("#pragma shader_feature A", ""),
            (
                "#pragma kernel One A=2 \\\n B\n#pragma kernel Two C",
                "SHADER_STAGE_COMPUTE 1;A 2;B 1;",
            ),
        ];
        for (pragmas, defined) in cases {
            assert_eq!(keywords(pragmas), defined, "{pragmas}");
        }
    }

    #[test]
    fn the_users_definitions_come_last() {
        let text = "// shaderlens: -DA=0\n#pragma multi_compile A B";
        assert_eq!(keywords(text), "A 1;A 0;");
    }

    #[test]
    fn the_version_is_the_projects() {
        let text = "//- Assets/a.compute\n#if UNITY_VERSION != 202239\n#error another\n#endif";
        assert_eq!(problems(text).len(), 1);
        assert_eq!(
            problems(&format!(
                "{text}\n//- ProjectSettings/ProjectVersion.txt\nm_EditorVersion: 2022.3.40f1\r\n"
            )),
            CLEAN
        );
    }

    #[test]
    fn the_editors_own_headers_leave_no_doubt() {
        let text =
            "//- a.compute\n#include \"UnityCG.cginc\"\nfloat f() { return newer + absent; }";
        let editor = "\n//- shaderlens.toml\ninclude = [\"e\"]\n//- e/HLSLSupport.cginc\n\n//- \
                      e/UnityCG.cginc\nfloat newer;";
        assert_eq!(problems(text), CLEAN);
        assert_eq!(
            problems(&format!("{text}{editor}")),
            ["2 error[unknown-name] absent"]
        );
    }

    #[test]
    fn an_include_gives_it_away() {
        let takes_cg = |path: &str| {
            let fixture = Fixture::new(&format!("#include \"{path}\""));
            fixture.targets()[0].host.takes_cg
        };
        assert!(takes_cg("Packages/com.x/a.hlsl"));
        assert!(takes_cg("Mine.cginc"));
        assert!(!takes_cg("mine.hlsli"));
    }

    #[test]
    fn packages_and_assets_are_found_above_the_includer() {
        let files = [
            "/game/Assets/Shaders/a.shader",
            "/game/Packages/com.own/a.hlsl",
            "/game/Library/PackageCache/com.got.more@2.0/a.hlsl",
            "/game/Library/PackageCache/com.got@1.2/a.hlsl",
        ];
        let cases = [
            ("Assets/a.hlsl", "/game/Assets"),
            ("Packages/com.own/a.hlsl", "/game/Packages/com.own"),
            (
                "Packages/com.got/a.hlsl",
                "/game/Library/PackageCache/com.got@1.2",
            ),
        ];
        for (path, folder) in cases {
            assert_eq!(mapped(path, &files), under(folder, "a.hlsl"));
        }
        assert_eq!(
            mapped("Packages/com.not/a.hlsl", &files),
            Some(Mapping::Absent)
        );
    }

    #[test]
    fn only_the_editors_headers_may_be_absent() {
        let including = |path: &str| problems(&format!("//- a.compute\n#include \"{path}\""));
        assert_eq!(including("UnityCG.cginc"), CLEAN);
        assert_eq!(including("UnitySprites.cginc"), CLEAN);
        assert_eq!(including("Mine.cginc").len(), 1);
    }
}
