//! Cuts a ShaderLab file into its programs, each after the include blocks of the braces around it.

use std::ops::Range;

use crate::hosts::section::MOST_SECTIONS;
use crate::hosts::{Section, Shader};
use crate::preprocess::{Kind, LexedFile};
use crate::source::Name;

/// The words around the blocks of one language.
pub(super) struct BlockKind {
    program: &'static str,
    include: &'static str,
    pub end: &'static str,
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

/// The kind of block that a word opens.
pub(super) fn opened_by(word: Name) -> Option<&'static BlockKind> {
    BLOCK_KINDS
        .iter()
        .find(|kind| word == kind.program || word == kind.include)
}

struct Block {
    kind: &'static BlockKind,
    is_program: bool,
    text: Range<usize>,
    /// The offsets of the braces that are open around it.
    braces: Vec<u32>,
}

pub(in crate::hosts) fn sections(shader: &Shader<'_>) -> Option<Vec<Section>> {
    if !super::is_shader_lab(shader.file) {
        return None;
    }
    let blocks = blocks_of(shader.file);
    let programs = blocks
        .iter()
        .filter(|block| block.is_program && block.kind.is_checked);
    Some(
        programs
            .map(|program| section_of(program, &blocks))
            .collect(),
    )
}

fn blocks_of(file: &LexedFile) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut braces: Vec<u32> = Vec::new();
    let mut tokens = file.tokens.iter();
    while blocks.len() < 2 * MOST_SECTIONS
        && let Some(token) = tokens.next()
    {
        if token.kind == Kind::OpenBrace {
            braces.push(token.start);
        } else if token.kind == Kind::CloseBrace {
            braces.pop();
        } else if let Some(kind) = opened_by(token.name) {
            let closer = tokens.find(|token| token.name == kind.end);
            let text =
                token.end as usize..closer.map_or(file.text.len(), |closer| closer.start as usize);
            blocks.push(Block {
                kind,
                is_program: token.name == kind.program,
                text,
                braces: braces.clone(),
            });
        }
    }
    blocks
}

/// An include block may also stand below the programs that it serves.
fn section_of(program: &Block, blocks: &[Block]) -> Section {
    let is_around = |block: &&Block| {
        !block.is_program && block.kind.is_checked && program.braces.starts_with(&block.braces)
    };
    let mut includes: Vec<&Block> = blocks.iter().filter(is_around).collect();
    let is_own_kind = |block: &&Block| block.kind.end == program.kind.end;
    if includes.iter().any(is_own_kind) {
        includes.retain(is_own_kind);
    }
    includes.sort_by_key(|block| block.braces.len());
    Section {
        parts: Some(
            includes
                .into_iter()
                .chain([program])
                .map(|block| block.text.clone())
                .collect(),
        ),
        gets_headers: program.kind.gets_headers,
        ..Section::default()
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::{CLEAN, Fixture, problems};

    const TINT: &str = "HLSLINCLUDE float4 tint; ENDHLSL";
    const PASS: &str = "Pass { HLSLPROGRAM float4 frag() : SV_Target { return tint; } ENDHLSL }";
    const UNKNOWN: [&str; 1] = ["3 error[unknown-name] tint"];

    fn shader(first: &str, second: &str) -> String {
        format!("//- a.shader\nShader \"A\" {{ SubShader {{\n{first}\n{second}\n}} }}")
    }

    #[test]
    fn an_include_block_serves_its_own_braces_wherever_it_stands() {
        let check = |first: &str, second: &str| problems(&shader(first, second));
        assert_eq!(check(TINT, PASS), CLEAN);
        assert_eq!(check(PASS, TINT), CLEAN);
        assert_eq!(check("CGINCLUDE float4 tint; ENDCG", PASS), CLEAN);
        assert_eq!(check(&format!("Pass {{ {TINT} }}"), PASS), UNKNOWN);
        assert_eq!(
            check(&PASS.replace("tint", "tint.q"), TINT),
            ["2 error[swizzle] q"]
        );
    }

    #[test]
    fn each_pass_is_a_program_unless_it_is_glsl() {
        let count = |second: &str| Fixture::new(&shader(PASS, second)).targets().len();
        assert_eq!(count(PASS), 2);
        assert_eq!(count(&PASS.replace("HLSL", "GLSL")), 1);
    }
}
