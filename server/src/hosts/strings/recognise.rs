//! Whether a string is a shader, and how much of one.

use super::scan::{Literal, last_word};
use super::{Extent, HostLanguage, ShaderString, escapes};
use crate::dialect::{Language, Stage};
use crate::preprocess::{Kind, RawToken, code_lines};
use crate::source::Name;
use crate::tables::words::WordKind;
use crate::tables::{numeric, objects, words};

/// They show WGSL, Metal, OpenCL, CUDA or Godot's language.
const FOREIGN_WORDS: &[&str] = &["fn", "metal", "__kernel", "__global__", "shader_type"];
/// They start a declaration that cannot stand in a function.
const GLOBAL_WORDS: &[&str] = &[
    "uniform",
    "varying",
    "attribute",
    "in",
    "out",
    "flat",
    "layout",
    "precision",
    "struct",
    "cbuffer",
];
/// In the name that a string is given, in any case.
const STAGE_WORDS: &[(&str, Stage)] = &[
    ("vert", Stage::Vertex),
    ("frag", Stage::Fragment),
    ("pixel", Stage::Fragment),
    ("compute", Stage::Compute),
];

pub(super) fn shader_in(
    text: &str,
    mut literal: Literal<'_>,
    host: HostLanguage,
) -> Option<ShaderString> {
    let written = &text[literal.excerpt.range.clone()];
    let tagged = literal.tagged_language();
    if tagged.is_none() && !(written.contains(';') && written.contains('(')) {
        return None;
    }
    // Braces are doubled in what is formatted.
    let is_format = written.contains(") {{")
        || written.contains("){{")
        || host == HostLanguage::Python && literal.tag.contains(['f', 'F']);
    let is_format = is_format
        || matches!(host, HostLanguage::Python | HostLanguage::Rust) && written.contains("{{\n");
    escapes::add_placeholders(text, &mut literal.excerpt, is_format);
    let tokens = literal.excerpt.tokens(text);
    let code = Code(code_lines(&tokens).flatten().copied().collect());
    let has_version = tokens
        .first_chunk()
        .is_some_and(|[hash, word]| hash.starts_directive() && word.name == "version");
    let language = tagged.or_else(|| code.plain_language(has_version))?;

    let is_joined = literal.is_joined(host);
    let has_entry_point = code.has_entry_point();
    if !code.is_balanced() && (is_joined || !has_entry_point) {
        return None;
    }
    // HLSL has no first line that marks a whole shader. One that is only a function may be an engine's hook.
    let declares_its_own = language == Language::Hlsl
        && ["struct", "cbuffer", "register"]
            .iter()
            .any(|word| code.has(word));
    let stands_alone =
        has_version || literal.is_script || declares_its_own || code.has("precision");
    let is_bundled = tokens.iter().any(|token| token.name == "glslify");
    let extent = match has_entry_point {
        true if stands_alone && !is_joined && !is_bundled => Extent::Whole,
        false if !has_version && code.may_be_statements() => Extent::Statements,
        _ => Extent::Declarations,
    };
    Some(ShaderString {
        language,
        extent,
        stage: literal.stage(),
        callee: literal
            .callee
            .filter(|_| has_entry_point && !is_joined && !is_bundled)
            .map(Name::new),
        excerpt: literal.excerpt,
    })
}

impl Literal<'_> {
    /// What stands before its tag, and the comment that ends there.
    fn lead(&self) -> (&str, &str) {
        let before = self
            .before
            .strip_suffix(self.tag)
            .unwrap_or(self.before)
            .trim_end_matches(['R', '#'])
            .trim_end();
        let commented = before
            .strip_suffix("*/")
            .and_then(|open| open.rsplit_once("/*"));
        commented.map_or((before, ""), |(code, comment)| {
            (code.trim_end(), comment.trim())
        })
    }

    fn tagged_language(&self) -> Option<Language> {
        if self.is_script {
            return ["x-shader", "glsl"]
                .iter()
                .any(|sign| self.tag.contains(sign))
                .then_some(Language::Glsl);
        }
        let (_, comment) = self.lead();
        let is_named = |language: &Language| {
            [self.tag, comment]
                .iter()
                .any(|word| word.eq_ignore_ascii_case(language.id()))
        };
        Language::BOTH.into_iter().find(is_named)
    }

    fn stage(&self) -> Option<Stage> {
        let (code, _) = self.lead();
        let name = if self.is_script {
            self.tag
        } else {
            last_word(code.trim_end_matches(['=', ':', ' ', '"', '\'']))
        };
        let name = name.to_lowercase();
        STAGE_WORDS
            .iter()
            .find(|(word, _)| name.contains(word))
            .map(|&(_, stage)| stage)
    }

    /// It is one piece of a text that the host puts together.
    fn is_joined(&self, host: HostLanguage) -> bool {
        let (code, _) = self.lead();
        let after = self.after.trim_start();
        let is_beside_macro = host == HostLanguage::Cpp
            && (after.starts_with(char::is_alphabetic)
                || last_word(code).starts_with(char::is_uppercase)
                || code.ends_with(['{', ')']));
        is_beside_macro
            || self.is_in_list
            || self.callee.is_some_and(|callee| {
                callee.starts_with("replace") || callee == "concat" || callee == "push_str"
            })
            || ["+", "+=", "<<"]
                .iter()
                .any(|sign| code.ends_with(sign) || after.starts_with(sign))
    }
}

/// The tokens outside directives.
struct Code(Vec<RawToken>);

impl Code {
    fn has(&self, word: &str) -> bool {
        self.0.iter().any(|token| token.name == word)
    }

    fn has_main(&self) -> bool {
        let is_heading =
            |three: &[RawToken]| three[0].name == "void" && three[2].kind == Kind::OpenParen;
        self.0.windows(3).any(|three| {
            is_heading(three) && ["main", "mainImage"].contains(&three[1].name.as_str())
        })
    }

    fn has_hlsl_entry_point(&self) -> bool {
        let is_sign = |pair: &[RawToken]| match pair[0].kind {
            Kind::Colon => pair[1].name.starts_with("SV_"),
            Kind::OpenBracket => pair[1].name == "numthreads",
            _ => false,
        };
        self.0.windows(2).any(is_sign) && self.has_function(|_| true)
    }

    fn has_entry_point(&self) -> bool {
        self.has_main() || self.has_hlsl_entry_point()
    }

    /// One whose result has a name that is wanted.
    fn has_function(&self, is_wanted: impl Fn(Name) -> bool) -> bool {
        let starts_one = |three: &[RawToken]| {
            let are_words = three[0].kind == Kind::Word
                && three[1].kind == Kind::Word
                && three[2].kind == Kind::OpenParen;
            are_words
                && !["return", "else"].contains(&three[0].name.as_str())
                && !three[1].starts_line()
                && is_wanted(three[0].name)
        };
        self.0.windows(3).any(starts_one)
            && self.0.iter().any(|token| token.kind == Kind::OpenBrace)
    }

    /// For a string that nothing marks as a shader.
    fn plain_language(&self, has_version: bool) -> Option<Language> {
        if has_version {
            return Some(Language::Glsl);
        }
        let is_glsl_type =
            |name: Name| name.contains("vec") && numeric::named(Language::Glsl, name).is_some();
        let has_glsl_words = self
            .0
            .iter()
            .any(|token| token.name.starts_with("gl_") || is_glsl_type(token.name));
        let is_cpp = self.0.iter().any(|token| token.kind == Kind::Scope);
        let is_glsl =
            || has_glsl_words && !is_cpp && (self.has_main() || self.has_function(is_glsl_type));
        let language = if self.has_hlsl_entry_point() {
            Language::Hlsl
        } else if is_glsl() {
            Language::Glsl
        } else {
            return None;
        };
        (self.starts_like(language) && !FOREIGN_WORDS.iter().any(|word| self.has(word)))
            .then_some(language)
    }

    /// And not like prose that quotes a shader.
    fn starts_like(&self, language: Language) -> bool {
        self.0.first().is_some_and(|first| {
            let name = first.name;
            first.kind == Kind::OpenBracket
                || name == "void"
                || name.starts_with("__hole")
                || GLOBAL_WORDS.contains(&name.as_str())
                || numeric::named(language, name).is_some()
                || objects::all(language).iter().any(|kind| kind.name == name)
                || words::find(language, name, &[WordKind::Qualifier]).is_some()
        })
    }

    fn is_balanced(&self) -> bool {
        let count = |kind: Kind| self.0.iter().filter(|token| token.kind == kind).count();
        count(Kind::OpenBrace) == count(Kind::CloseBrace)
    }

    fn may_be_statements(&self) -> bool {
        let declares_globally = self
            .0
            .iter()
            .any(|token| GLOBAL_WORDS.contains(&token.name.as_str()));
        !self.0.is_empty() && !declares_globally && !self.has_function(|_| true)
    }
}
