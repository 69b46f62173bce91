//! What a file is, from its name and its text: language, stage, API, and whether it stands alone.

use std::path::Path;

use crate::dialect::{Api, Language, STAGES, Stage, Target};
use crate::preprocess::{Kind, LexedFile, RawToken, included_path};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Suffix {
    Source(Language),
    Header(Language),
    /// It names the stage, and usually means GLSL.
    Stage(Stage),
    /// It may as well be C++.
    Shared,
    ShaderLab,
    Assembly,
}

const SUFFIXES: &[(Suffix, &[&str])] = &[
    (
        Suffix::Source(Language::Hlsl),
        &["hlsl", "fx", "usf", "compute", "raytrace"],
    ),
    (
        Suffix::Header(Language::Hlsl),
        &["hlsli", "fxh", "ush", "cginc", "hlslinc"],
    ),
    (Suffix::Source(Language::Glsl), &["glsl"]),
    (
        Suffix::Header(Language::Glsl),
        &["glslh", "glsli", "glslinc"],
    ),
    (Suffix::Shared, &["h", "inc", "inl"]),
    (Suffix::ShaderLab, &["shader"]),
    (Suffix::Assembly, &["spvasm"]),
];

/// Besides glslang's, which the table of stages has.
const STAGE_SUFFIXES: &[&str] = &["vs", "fs", "gs", "tcs", "tes", "vsh", "fsh", "gsh", "csh"];

fn stage_suffixes() -> impl Iterator<Item = &'static str> {
    let glslangs = STAGES
        .iter()
        .filter(|row| row.stage != Stage::Node)
        .map(|row| row.suffix);
    glslangs.chain(STAGE_SUFFIXES.iter().copied())
}

/// Every suffix that a shader or a header may have.
pub fn suffixes() -> impl Iterator<Item = &'static str> {
    SUFFIXES
        .iter()
        .flat_map(|row| row.1)
        .copied()
        .chain(stage_suffixes())
}

pub(super) fn suffix_of(path: &Path) -> Option<Suffix> {
    let written = path.extension()?;
    let is_it = |known: &&str| written.eq_ignore_ascii_case(known);
    let listed = SUFFIXES
        .iter()
        .find(|row| row.1.iter().any(is_it))
        .map(|row| row.0);
    listed.or_else(|| Stage::named(stage_suffixes().find(is_it)?).map(Suffix::Stage))
}

/// What one pass over a file's words finds, in all branches.
#[derive(Default)]
pub(super) struct Evidence {
    hlsl: usize,
    glsl: usize,
    pub has_version: bool,
    pub has_entry_point: bool,
    vulkan: Option<&'static str>,
    opengl: bool,
    stages: Vec<(Stage, &'static str)>,
    pragma_stage: Option<Stage>,
    included_language: Option<Language>,
}

impl Evidence {
    pub fn of(file: &LexedFile) -> Evidence {
        let mut evidence = Evidence::default();
        for (index, token) in file.tokens.iter().enumerate() {
            let after = &file.tokens[index + 1..];
            match token.kind {
                Kind::Word => evidence.word(
                    token.name.as_str(),
                    after.first().map_or(Kind::End, |next| next.kind),
                ),
                Kind::Hash if token.starts_line() => {
                    evidence.directive(file, &after[..file.line_end(index) - index - 1])
                }
                Kind::CloseParen => {
                    let kinds = after.iter().take(3).map(|token| token.kind);
                    evidence.has_entry_point |= kinds.eq([Kind::Colon, Kind::Word, Kind::OpenBrace])
                }
                _ => {}
            }
        }
        evidence
    }

    fn word(&mut self, word: &'static str, next: Kind) {
        let stage = match word {
            "main" | "mainImage" if next == Kind::OpenParen => {
                self.has_entry_point = true;
                (word == "mainImage").then_some(Stage::Fragment)
            }
            "numthreads" | "maxvertexcount" | "shader" | "patchconstantfunc" | "domain"
                if next == Kind::OpenParen =>
            {
                (self.has_entry_point, self.hlsl) = (true, self.hlsl + 1);
                None
            }
            "vec2" | "vec3" | "vec4" | "ivec2" | "uvec2" | "uvec3" | "uvec4" | "mat3" | "mat4"
            | "layout" | "precision" | "varying" => return self.glsl += 1,
            "float2" | "float3" | "float4" | "half3" | "half4" | "uint2" | "uint3" | "uint4"
            | "float4x4" | "cbuffer" | "register" | "SamplerState" | "Texture2D" | "static" => {
                return self.hlsl += 1;
            }
            "set" | "constant_id" if next == Kind::Assign => return self.vulkan = Some(word),
            "vk" if next == Kind::Scope => return self.vulkan = Some("vk::"),
            "push_constant"
            | "gl_VertexIndex"
            | "gl_InstanceIndex"
            | "subpassInput"
            | "SubpassInput"
            | "buffer_reference"
            | "accelerationStructureEXT"
            | "rayPayloadInEXT" => return self.vulkan = Some(word),
            "gl_VertexID" | "gl_FragColor" => {
                self.opengl = true;
                Some(if word == "gl_FragColor" {
                    Stage::Fragment
                } else {
                    Stage::Vertex
                })
            }
            "gl_FragCoord" | "gl_FragDepth" | "gl_FragData" | "gl_FrontFacing" | "dFdx" => {
                Some(Stage::Fragment)
            }
            "gl_Position" => Some(Stage::Vertex),
            "EmitVertex" => Some(Stage::Geometry),
            "gl_TessCoord" => Some(Stage::TessEvaluation),
            "gl_out" => Some(Stage::TessControl),
            "SetMeshOutputsEXT" => Some(Stage::Mesh),
            "EmitMeshTasksEXT" => Some(Stage::Task),
            "local_size_x" | "local_size_x_id" => Some(Stage::Compute),
            _ => return self.hlsl += usize::from(word.starts_with("SV_")),
        };
        self.glsl += usize::from(word.starts_with("gl_"));
        self.stages.extend(stage.map(|stage| (stage, word)));
    }

    fn directive(&mut self, file: &LexedFile, line: &[RawToken]) {
        let words: Vec<&str> = line
            .iter()
            .take(4)
            .filter(|token| token.kind == Kind::Word)
            .map(|token| token.name.as_str())
            .collect();
        match words[..] {
            ["version", ..] => self.has_version = true,
            ["extension", ..] => self.glsl += 1,
            ["pragma", "shader_stage", stage] => self.pragma_stage = Stage::named(stage),
            ["pragma", "kernel", ..] => self.has_entry_point = true,
            ["include", ..] => {
                if let Some(Suffix::Source(language) | Suffix::Header(language)) =
                    included_path(file, line).and_then(|(path, ..)| suffix_of(Path::new(path)))
                {
                    self.included_language = Some(language);
                }
            }
            _ => {}
        }
    }

    /// The language and the reason. `hint` is the editor's opinion, which counts least.
    pub fn language(&self, path: &Path, hint: Option<Language>) -> (Language, &'static str) {
        let by_words = if self.hlsl > self.glsl {
            Language::Hlsl
        } else {
            Language::Glsl
        };
        let (more, fewer) = (self.hlsl.max(self.glsl), self.hlsl.min(self.glsl));
        match suffix_of(path) {
            Some(Suffix::ShaderLab) if !self.has_version => {
                (Language::Hlsl, "it is a ShaderLab file")
            }
            _ if self.has_version => (Language::Glsl, "it has `#version`"),
            // A header that maps one language's types to the other's has words of both.
            Some(Suffix::Source(language) | Suffix::Header(language))
                if fewer > 0 || more == 0 || language == by_words =>
            {
                (language, "of its suffix")
            }
            _ if more > fewer => (by_words, "of the types that it uses"),
            suffix => match (self.included_language, suffix) {
                (Some(language), _) => (language, "of what it includes"),
                (None, Some(Suffix::Stage(_))) => (Language::Glsl, "of its suffix"),
                _ => (hint.unwrap_or_default(), "nothing says otherwise"),
            },
        }
    }

    pub fn is_header(&self, path: &Path, file: &LexedFile) -> bool {
        // A file that only sets macros and includes the rest is a whole shader.
        let only_includes = || {
            file.directives().any(|line| line[0].name == "include")
                && file.directives().map(|line| line.len() + 1).sum::<usize>() == file.tokens.len()
        };
        let has_semantics = || {
            file.tokens.iter().any(|token| {
                token
                    .name
                    .get(..9)
                    .is_some_and(|start| start.eq_ignore_ascii_case("SV_Target"))
            })
        };
        match suffix_of(path) {
            Some(Suffix::Header(_) | Suffix::Shared) => true,
            Some(Suffix::ShaderLab) => false,
            _ => {
                !(self.has_version
                    || self.has_entry_point
                    || has_semantics()
                    || stage_in_name(path).is_some() && (self.glsl == 0 || only_includes()))
            }
        }
    }

    /// Fills in the stage and the API where the flags have not. Returns what was assumed, and why.
    pub fn complete(&self, path: &Path, target: &mut Target) -> Vec<String> {
        let (mut assumptions, language) = (Vec::new(), target.language);
        if target.stated.stage.is_none() && !target.stated.library {
            let by_suffix = [path, Path::new(path.file_stem().unwrap_or_default())]
                .into_iter()
                .find_map(|path| {
                    if let Some(Suffix::Stage(stage)) = suffix_of(path) {
                        Some(stage)
                    } else {
                        None
                    }
                });
            let (by_name, by_words) = (stage_in_name(path), self.stage_by_words());
            let agreed = by_name.filter(|&stage| by_words.is_some_and(|(other, _)| other == stage));
            let sure = self
                .pragma_stage
                .or(by_suffix)
                .or(agreed)
                .filter(|_| language == Language::Glsl);
            let guess = by_words.filter(|_| language == Language::Glsl && sure.is_none());
            (target.stated.stage, target.guessed.stage) =
                (sure, guess.map(|(stage, _)| stage).or(by_name));
            let reason = guess.map_or(
                if self.pragma_stage.is_some() {
                    "of its pragma".into()
                } else {
                    "of its name".into()
                },
                |(_, word)| format!("it uses `{word}`"),
            );
            assumptions.extend(target.assumed_stage().map(|stage| {
                format!(
                    "{} {} shader, because {reason}.",
                    if sure.is_some() { "A" } else { "Probably a" },
                    stage.name(language)
                )
            }));
        }
        if target.stated.api.is_none() {
            let needs_vulkan = target
                .stated
                .stage
                .is_some_and(|stage| {
                    stage.traces_rays() || stage == Stage::Mesh || stage == Stage::Task
                })
                .then_some("this stage");
            let vulkan = self
                .vulkan
                .filter(|_| !self.opengl)
                .map(|word| format!("`{word}`"))
                .or(needs_vulkan.map(String::from));
            target.guessed.api = vulkan.as_ref().map(|_| Api::Vulkan);
            assumptions.push(vulkan.map_or(
                "No API is stated, so whatever any of them accepts is accepted.".into(),
                |word| format!("Probably for Vulkan, because it uses {word}."),
            ));
        }
        assumptions
    }

    /// Geometry and tessellation shaders write `gl_Position` too, and mesh shaders have a workgroup size.
    fn stage_by_words(&self) -> Option<(Stage, &'static str)> {
        let telling = self
            .stages
            .iter()
            .find(|(stage, _)| !matches!(stage, Stage::Vertex | Stage::Compute | Stage::Fragment));
        telling
            .or(self
                .stages
                .first()
                .filter(|first| self.stages.iter().all(|other| other.0 == first.0)))
            .copied()
    }
}

/// `DefaultPS.hlsl`, `blit_ps.hlsl`, `x.vert.glsl`, `FillCS_8.hlsl`
fn stage_in_name(path: &Path) -> Option<Stage> {
    let in_word = |word: &str| {
        let word = word.trim_end_matches(|digit: char| digit.is_ascii_digit());
        let capitals = word
            .get(word.len().saturating_sub(2)..)
            .filter(|tail| tail.bytes().all(|letter| letter.is_ascii_uppercase()));
        let whole = Stage::named(word).filter(|_| {
            ![
                "as",
                "ms",
                "mesh",
                "task",
                "node",
                "miss",
                "kernel",
                "domain",
                "geometry",
                "intersection",
                "closest",
                "intersect",
            ]
            .contains(&word.to_ascii_lowercase().as_str())
        });
        whole.or_else(|| Stage::named(capitals?))
    };
    path.file_name()?
        .to_str()?
        .rsplit(['.', '_', '-'])
        .find_map(in_word)
        .or_else(|| {
            if let Some(Suffix::Stage(stage)) = suffix_of(path) {
                Some(stage)
            } else {
                None
            }
        })
}
