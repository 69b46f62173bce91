//! Cuts a ShaderLab file into its programs, each after the include blocks of the braces around it.

use std::ops::Range;

use crate::dialect::Language;
use crate::hosts::section::MOST_SECTIONS;
use crate::hosts::shader::has_suffix;
use crate::hosts::{Embedding, Section, Shader};
use crate::preprocess::Kind;

pub(super) const EMBEDDING: Embedding = Embedding {
    name: "ShaderLab",
    id: "shaderlab",
    suffix: "shader",
    language: Language::Hlsl,
};

/// The words around the blocks of one language.
struct BlockKind {
    program: &'static str,
    include: &'static str,
    end: &'static str,
    is_checked: bool,
    /// Unity puts headers of its own before such a program.
    gets_headers: bool,
}

const BLOCK_KINDS: &[BlockKind] = &[
    BlockKind {
        program: "HLSLPROGRAM",
        include: "HLSLINCLUDE",
        end: "ENDHLSL",
        is_checked: true,
        gets_headers: false,
    },
    BlockKind {
        program: "CGPROGRAM",
        include: "CGINCLUDE",
        end: "ENDCG",
        is_checked: true,
        gets_headers: true,
    },
    BlockKind {
        program: "GLSLPROGRAM",
        include: "GLSLINCLUDE",
        end: "ENDGLSL",
        is_checked: false,
        gets_headers: false,
    },
];

struct IncludeBlock {
    kind: &'static BlockKind,
    text: Range<usize>,
    /// How many braces are open around it.
    depth: usize,
}

#[derive(Default)]
struct Cutter {
    sections: Vec<Section>,
    /// The include blocks whose braces are still open.
    includes: Vec<IncludeBlock>,
    /// For each open brace, the number of sections before it.
    braces: Vec<usize>,
}

pub(super) fn sections(shader: &Shader<'_>) -> Option<Vec<Section>> {
    let file = shader.file;
    // Other engines use the suffix too.
    if !has_suffix(&file.path, EMBEDDING.suffix) || !shader.uses("Shader") {
        return None;
    }
    let mut cutter = Cutter::default();
    let mut tokens = file.tokens.iter();
    while cutter.sections.len() < MOST_SECTIONS
        && let Some(token) = tokens.next()
    {
        let is_opened =
            |kind: &&BlockKind| token.name == kind.program || token.name == kind.include;
        if token.kind == Kind::OpenBrace {
            cutter.braces.push(cutter.sections.len());
        } else if token.kind == Kind::CloseBrace {
            cutter.close_brace();
        } else if let Some(kind) = BLOCK_KINDS.iter().find(is_opened) {
            let closer = tokens.find(|token| token.name == kind.end);
            let end = closer.map_or(file.text.len(), |closer| closer.start as usize);
            let text = token.end as usize..end;
            if token.name == kind.include {
                cutter.add_include(kind, text);
            } else if kind.is_checked {
                cutter.add_program(kind, text);
            }
        }
    }
    Some(cutter.sections)
}

impl Cutter {
    fn close_brace(&mut self) {
        self.braces.pop();
        let depth = self.braces.len();
        self.includes.retain(|include| include.depth <= depth);
    }

    fn add_include(&mut self, kind: &'static BlockKind, text: Range<usize>) {
        // It also applies to the programs above it, which we can only read in the order of the text.
        let first_in_braces = self.braces.last().copied().unwrap_or(0);
        for section in &mut self.sections[first_in_braces..] {
            section.follows_unseen_text = true;
        }
        let depth = self.braces.len();
        self.includes.push(IncludeBlock { kind, text, depth });
    }

    fn add_program(&mut self, kind: &BlockKind, text: Range<usize>) {
        let mut parts = Vec::new();
        for include in &self.includes {
            if include.kind.include == kind.include {
                parts.push(include.text.clone());
            }
        }
        parts.push(text);
        self.sections.push(Section {
            parts: Some(parts),
            follows_unseen_text: kind.gets_headers,
            ..Section::default()
        });
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::{CLEAN, Fixture, problems};

    const TINT: &str = "HLSLINCLUDE float4 tint; ENDHLSL";
    const PASS: &str = "Pass { HLSLPROGRAM float4 frag() : SV_Target { return tint; } ENDHLSL }";
    const UNKNOWN: [&str; 1] = ["3 error[unknown-name] tint"];

    fn shader(first: &str, second: &str) -> String {
        format!("//- a.shader\nShader \"A\" {{\n{first}\n{second}\n}}")
    }

    #[test]
    fn an_include_block_serves_its_own_braces_and_language() {
        assert_eq!(problems(&shader(TINT, PASS)), CLEAN);
        assert_eq!(
            problems(&shader(&format!("Pass {{ {TINT} }}"), PASS)),
            UNKNOWN
        );
        assert_eq!(
            problems(&shader("CGINCLUDE float4 tint; ENDCG", PASS)),
            UNKNOWN
        );
    }

    #[test]
    fn text_that_we_do_not_read_may_declare_names() {
        assert_eq!(problems(&shader("", PASS)), UNKNOWN);
        assert_eq!(problems(&shader(PASS, TINT)), CLEAN);
        assert_eq!(problems(&shader("", &PASS.replace("HLSL", "CG"))), CLEAN);
    }

    #[test]
    fn each_pass_is_a_program_unless_it_is_glsl() {
        let count = |second: &str| Fixture::new(&shader(PASS, second)).targets().len();
        assert_eq!(count(PASS), 2);
        assert_eq!(count(&PASS.replace("HLSL", "GLSL")), 1);
    }
}
