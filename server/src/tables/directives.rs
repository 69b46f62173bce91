//! The preprocessor's directives, and the pragmas that the compilers know.

use crate::dialect::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectiveKind {
    Define,
    Undef,
    If,
    Ifdef,
    Ifndef,
    Elif,
    Else,
    Endif,
    Include,
    Pragma,
    Error,
    Warning,
    Line,
    Version,
    Extension,
    /// A host's own, which changes nothing for the compiler.
    Ignored,
}

/// Those that are offered and suggested.
pub const USUAL: &[(&str, DirectiveKind)] = &[
    ("define", DirectiveKind::Define),
    ("undef", DirectiveKind::Undef),
    ("if", DirectiveKind::If),
    ("ifdef", DirectiveKind::Ifdef),
    ("ifndef", DirectiveKind::Ifndef),
    ("elif", DirectiveKind::Elif),
    ("else", DirectiveKind::Else),
    ("endif", DirectiveKind::Endif),
    ("include", DirectiveKind::Include),
    ("pragma", DirectiveKind::Pragma),
    ("error", DirectiveKind::Error),
    ("line", DirectiveKind::Line),
    ("version", DirectiveKind::Version),
    ("extension", DirectiveKind::Extension),
];

/// Those that are only understood. The last two are Unity's.
const RARE: &[(&str, DirectiveKind)] = &[
    ("warning", DirectiveKind::Warning),
    ("include_with_pragmas", DirectiveKind::Include),
    ("define_for_platform_compiler", DirectiveKind::Ignored),
];

impl DirectiveKind {
    pub fn named(word: &str) -> Option<DirectiveKind> {
        let &(_, kind) = USUAL.iter().chain(RARE).find(|row| row.0 == word)?;
        Some(kind)
    }

    pub fn opens_conditional(self) -> bool {
        matches!(self, Self::If | Self::Ifdef | Self::Ifndef)
    }

    pub fn starts_branch(self) -> bool {
        self.opens_conditional() || matches!(self, Self::Elif | Self::Else)
    }

    pub fn ends_branch(self) -> bool {
        matches!(self, Self::Elif | Self::Else | Self::Endif)
    }

    /// The names after it are macros, defined or not.
    pub fn names_macros(self) -> bool {
        self.opens_conditional() || matches!(self, Self::Elif | Self::Undef)
    }

    /// It exists only in a language that has `#version`.
    pub fn needs_versions(self) -> bool {
        matches!(self, Self::Version | Self::Extension)
    }
}

/// The operator that asks whether a macro is defined.
pub const DEFINED: &str = "defined";
/// How the macros start that GLSL keeps for its extensions.
pub const EXTENSION_MACRO_PREFIX: &str = "GL_";
/// How the macros start that the compilers keep for themselves.
pub const COMPILER_MACRO_PREFIX: &str = "__";

pub struct Pragma {
    pub name: &'static str,
    pub languages: &'static [Language],
    /// The SPIR-V capability that it declares.
    pub capability: Option<&'static str>,
}

const fn plain(name: &'static str, languages: &'static [Language]) -> Pragma {
    Pragma {
        name,
        languages,
        capability: None,
    }
}

const fn declaring(name: &'static str, capability: &'static str) -> Pragma {
    Pragma {
        name,
        languages: &[Language::Glsl],
        capability: Some(capability),
    }
}

pub const PRAGMAS: &[Pragma] = &[
    plain("once", &Language::BOTH),
    plain("pack_matrix", &[Language::Hlsl]),
    plain("shader_stage", &[Language::Glsl]),
    declaring("use_vulkan_memory_model", "VulkanMemoryModel"),
    declaring("use_variable_pointers", "VariablePointers"),
    declaring("use_replicated_composites", "ReplicatedCompositesEXT"),
    declaring("shader_64bit_indexing", "Shader64BitIndexingEXT"),
];

pub fn pragma(name: &str) -> Option<&'static Pragma> {
    PRAGMAS.iter().find(|pragma| pragma.name == name)
}
