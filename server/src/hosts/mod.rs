//! What engines and other hosts do to a shader before a compiler sees it. One file for each.
//!
//! Nothing here touches the disk: a host asks its questions of `Folders`.

pub mod builds;
pub mod code;
mod dxc;
mod include;
mod minecraft;
mod postprocessing;
mod reshade;
mod retroarch;
mod section;
mod shader;
mod shadertoy;
mod stage_macros;
mod stage_marks;
mod stand_ins;
pub mod strings;
mod three_js;
mod unity;
mod unreal;
mod versionless;

use std::path::Path;

pub use include::{Folders, Include, Mapping};
pub use section::Section;
pub use shader::Shader;
pub use stand_ins::{stand_in_at, stand_in_for};
pub use unity::shader_lab;

use crate::dialect::{Language, Target};
use crate::unit::Unit;

/// The first host that answers a question decides it, so those with the surest signs come first.
pub const ALL: &[&dyn Host] = &[
    &unreal::Unreal,
    &unity::Unity,
    &reshade::ReShade,
    &dxc::Dxc,
    &minecraft::Minecraft,
    &postprocessing::Postprocessing,
    &shadertoy::Shadertoy,
    &retroarch::RetroArch,
    &three_js::ThreeJs,
    &stage_marks::StageMarks,
    &stage_macros::StageMacros,
    &versionless::Versionless,
];

/// A host answers only the questions that concern it.
pub trait Host: Sync {
    /// `sections` and `adapt` are only asked about shaders in this language.
    fn language(&self) -> Language;

    fn suffixes(&self) -> Suffixes {
        Suffixes::default()
    }

    /// Whether the host only ever includes this file, though it may have an entry point.
    fn only_includes(&self, _file: &Path, _folders: &dyn Folders) -> bool {
        false
    }

    /// The programs into which it cuts the file, if it does.
    fn sections(&self, _shader: &Shader<'_>) -> Option<Vec<Section>> {
        None
    }

    /// If the shader is this host's, sets `target.host` and `target.prologue` and says what was assumed.
    fn adapt(&self, _shader: &Shader<'_>, _target: &mut Target) -> Option<&'static str> {
        None
    }

    /// The other configurations that an adapted shader declares: enough to give each of its macros each value.
    fn permutations(&self, _unit: &Unit) -> Vec<Vec<Permuted>> {
        Vec::new()
    }

    /// Where an include leads, if its path is one of the host's virtual ones.
    fn map<'a>(&self, _include: &Include<'a>, _folders: &dyn Folders) -> Option<Mapping<'a>> {
        None
    }

    /// Our summaries of its headers, by name. They are read where the real ones are not found.
    fn stand_ins(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// Whether the header comes with the host, so that its absence here is no mistake.
    fn supplies(&self, _include: &Include<'_>) -> bool {
        false
    }
}

/// A macro as one permutation has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Permuted {
    pub name: String,
    /// `None` if it is not defined.
    pub value: Option<String>,
    /// It replaces the shader's own definition.
    pub is_pinned: bool,
}

/// The file suffixes that belong to a host.
#[derive(Clone, Copy, Default)]
pub struct Suffixes {
    pub sources: &'static [&'static str],
    pub headers: &'static [&'static str],
    pub embedding: Option<&'static Embedding>,
}

/// A language whose files hold shaders among other things.
#[derive(Debug, PartialEq, Eq)]
pub struct Embedding {
    pub name: &'static str,
    /// As editors know it.
    pub id: &'static str,
    pub suffix: &'static str,
    /// The language of the shaders in it.
    pub language: Language,
}

fn of_language(language: Language) -> impl Iterator<Item = &'static dyn Host> {
    let all = ALL.iter().copied();
    all.filter(move |host| host.language() == language)
}

pub fn embeddings() -> impl Iterator<Item = &'static Embedding> {
    ALL.iter().filter_map(|host| host.suffixes().embedding)
}

pub fn is_only_included(file: &Path, folders: &dyn Folders) -> bool {
    ALL.iter().any(|host| host.only_includes(file, folders))
}

/// The file's programs. A file that no host cuts is one program.
pub fn sections(shader: &Shader<'_>) -> Vec<Section> {
    of_language(shader.language)
        .find_map(|host| host.sections(shader))
        .unwrap_or_else(|| vec![Section::default()])
}

/// Adds what the shader's host supplies. Returns what was assumed.
pub fn adapt(shader: &Shader<'_>, target: &mut Target) -> Option<&'static str> {
    of_language(shader.language).find_map(|host| host.adapt(shader, target))
}

pub fn permutations(unit: &Unit) -> Vec<Vec<Permuted>> {
    of_language(unit.language())
        .flat_map(|host| host.permutations(unit))
        .collect()
}

pub fn map<'a>(include: &Include<'a>, folders: &dyn Folders) -> Option<Mapping<'a>> {
    ALL.iter().find_map(|host| host.map(include, folders))
}

pub fn is_supplied(include: &Include<'_>) -> bool {
    // No compiler reads an include in a string: the program around it does.
    include.is_in_string || ALL.iter().any(|host| host.supplies(include))
}
