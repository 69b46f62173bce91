//! Shaders in the strings of JavaScript, TypeScript, HTML, Python, C++ and Rust.

mod escapes;
mod html;
mod recognise;
mod scan;
#[cfg(test)]
mod tests;

use std::path::{Component, Path};

use crate::dialect::{Language, Stage, Target};
use crate::preprocess::{Excerpt, HOLE_FOR_VALUE, LexedFile};
use crate::source::{Doubts, Limit, Name, SourceFile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostLanguage {
    JavaScript,
    Html,
    Python,
    Cpp,
    Rust,
}

const SUFFIXES: &[(HostLanguage, &[&str])] = &[
    (
        HostLanguage::JavaScript,
        &["js", "mjs", "cjs", "jsx", "ts", "mts", "tsx"],
    ),
    (HostLanguage::Html, &["html", "htm", "vue", "svelte"]),
    (HostLanguage::Python, &["py"]),
    (
        HostLanguage::Cpp,
        &["c", "cc", "cpp", "cxx", "h", "hh", "hpp", "inl", "mm"],
    ),
    (HostLanguage::Rust, &["rs"]),
];

/// A text with none of these is not scanned.
const SIGNS: &[&str] = &[
    "void main",
    "mainImage",
    "#version",
    "glsl",
    "hlsl",
    "GLSL",
    "HLSL",
    "SV_",
    "numthreads",
    "vec2 ",
    "vec3 ",
    "vec4 ",
];

/// Other people's code, and what a build has made.
const FOREIGN_FOLDERS: &[&str] = &[
    "node_modules",
    "bower_components",
    "site-packages",
    "venv",
    "vendor",
    "third_party",
    "third-party",
    "thirdparty",
    "3rdparty",
    "external",
    "extern",
    "deps",
    "dist",
    "build",
];
/// In bytes. A file whose lines are longer on average is minified.
const LONGEST_USUAL_LINE: usize = 400;

/// How much of a shader a string holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// Its host may put more before and after it.
    Declarations,
    /// It goes inside a function.
    Statements,
}

#[derive(Debug)]
pub struct ShaderString {
    pub excerpt: Excerpt,
    pub language: Language,
    pub extent: Extent,
    /// As the name that it is given suggests.
    pub stage: Option<Stage>,
    /// The function or the constructor in whose arguments it stands.
    pub callee: Option<Name>,
}

impl ShaderString {
    /// `is_known_host` if a host has said what it puts before the string.
    pub fn apply(&self, target: &mut Target, is_known_host: bool) {
        target.host.macros.push(Name::new(HOLE_FOR_VALUE));
        if self.extent == Extent::Statements {
            target.enclose_in_function();
        }
        if self.extent != Extent::Whole && !is_known_host {
            target.host.doubts |= Doubts::UNSEEN_INCLUDER;
        }
    }

    /// The file with only this string's tokens.
    pub fn lex(&self, file: &SourceFile) -> LexedFile {
        LexedFile::of_excerpts(file.with_text(file.text.as_str()), [&self.excerpt])
    }
}

pub fn language_of(path: &Path) -> Option<HostLanguage> {
    let suffix = path.extension()?;
    let (language, _) = SUFFIXES
        .iter()
        .find(|(_, suffixes)| suffixes.iter().any(|own| suffix == *own))?;
    Some(*language)
}

/// In the order of the text.
pub fn find(path: &Path, text: &str) -> Vec<ShaderString> {
    let Some(language) = language_of(path).filter(|&language| may_hold_shaders(language, text))
    else {
        return Vec::new();
    };
    let literals = match language {
        HostLanguage::Html => html::literals(text),
        _ => scan::literals(text, 0..text.len(), language),
    };
    literals
        .into_iter()
        .filter_map(|literal| recognise::shader_in(text, literal, language))
        .collect()
}

fn may_hold_shaders(language: HostLanguage, text: &str) -> bool {
    let has = |sign: &&str| memchr::memmem::find(text.as_bytes(), sign.as_bytes()).is_some();
    // Most of C++'s headers that have a sign are shaders' headers too.
    let has_long_strings = language != HostLanguage::Cpp || ["R\"", "\\n"].iter().any(has);
    text.len() <= Limit::BuildFileBytes.most() && has_long_strings && SIGNS.iter().any(has)
}

/// Whether a search should look inside. `path` starts at the folder that is searched.
pub fn is_own_code(path: &Path) -> bool {
    let is_foreign = |part: Component<'_>| {
        FOREIGN_FOLDERS
            .iter()
            .any(|folder| part.as_os_str().eq_ignore_ascii_case(folder))
    };
    let is_bundle = path.file_stem().is_some_and(|stem| {
        [".min", ".bundle"]
            .iter()
            .any(|end| stem.to_string_lossy().ends_with(end))
    });
    language_of(path).is_some() && !is_bundle && !path.components().any(is_foreign)
}

pub fn is_minified(text: &str) -> bool {
    text.len() > LONGEST_USUAL_LINE * text.lines().count()
}
