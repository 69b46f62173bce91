//! The flags that a shader gives itself, as in `// dxc: -T ps_6_6` among the comments at its top.

use std::ops::Range;

use crate::dialect::Compiler;
use crate::preprocess::LexedFile;

/// What may start such a comment, and the compiler that it names.
const MARKS: &[(&str, Option<Compiler>)] = &[
    ("shaderlens:", None),
    ("dxc:", Some(Compiler::Dxc)),
    ("glslang:", Some(Compiler::Glslang)),
    ("glslc:", Some(Compiler::Glslc)),
];

pub(super) struct FlagsComment<'a> {
    pub range: Range<usize>,
    pub compiler: Option<Compiler>,
    pub flags: &'a str,
}

/// `text` is a comment without its slashes.
pub fn is_flags_comment(text: &str) -> bool {
    MARKS.iter().any(|(mark, _)| text.starts_with(mark))
}

pub(super) fn flags_comments(file: &LexedFile) -> impl Iterator<Item = FlagsComment<'_>> {
    let code_start = file
        .tokens
        .iter()
        .find(|token| token.starts_line() && !token.starts_directive())
        .map_or(u32::MAX, |token| token.start);
    file.comments
        .iter()
        .take_while(move |comment| comment.start < code_start)
        .filter_map(|comment| parse(file, comment.start as usize..comment.end as usize))
}

fn parse(file: &LexedFile, range: Range<usize>) -> Option<FlagsComment<'_>> {
    let text = file.text[range.clone()].trim_start_matches('/').trim();
    let &(mark, compiler) = MARKS.iter().find(|(mark, _)| text.starts_with(mark))?;
    let flags = text[mark.len()..].trim();
    let is_prose = !flags.is_empty() && !flags.starts_with(['-', '/', '@']);
    if is_prose {
        return None;
    }
    Some(FlagsComment {
        range,
        compiler,
        flags,
    })
}
