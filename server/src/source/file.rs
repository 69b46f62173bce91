//! A file's text, and conversion between byte offsets and lines and columns.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Characters,
}

impl Encoding {
    fn width(self, character: char) -> u32 {
        match self {
            Encoding::Utf8 => character.len_utf8() as u32,
            Encoding::Utf16 => character.len_utf16() as u32,
            Encoding::Characters => 1,
        }
    }

    fn columns(self, text: &str) -> u32 {
        if text.is_ascii() {
            return text.len() as u32;
        }
        text.chars().map(|character| self.width(character)).sum()
    }
}

/// Both count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// In bytes. No more are counted for one column, however long its line.
const STRIDE: usize = 256;

/// How many columns lie before an offset, were the text one line.
#[derive(Clone, Copy, Debug, Default)]
struct Milestone {
    offset: u32,
    utf16: u32,
    characters: u32,
}

#[derive(Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    /// The file behind it, if `path` is a link.
    pub link_target: Option<PathBuf>,
    pub text: String,
    line_starts: OnceLock<Vec<u32>>,
    milestones: OnceLock<Vec<Milestone>>,
}

impl SourceFile {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> SourceFile {
        SourceFile {
            path: path.into(),
            link_target: None,
            text: text.into(),
            line_starts: OnceLock::new(),
            milestones: OnceLock::new(),
        }
    }

    /// The same for a file and for every link to it.
    pub fn real_path(&self) -> &Path {
        self.link_target.as_deref().unwrap_or(&self.path)
    }

    /// It is on no disk: we have written it for the flags, or in place of an engine's header.
    pub fn is_built_in(&self) -> bool {
        self.path.as_os_str().as_encoded_bytes().starts_with(b"<")
    }

    /// The same file with another text.
    pub fn with_text(&self, text: impl Into<String>) -> SourceFile {
        SourceFile {
            link_target: self.link_target.clone(),
            ..SourceFile::new(&self.path, text)
        }
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let mut starts = vec![0];
            for at in memchr::memchr2_iter(b'\n', b'\r', bytes) {
                if !bytes[at..].starts_with(b"\r\n") {
                    starts.push(at as u32 + 1);
                }
            }
            starts
        })
    }

    /// The offset of the first byte in which another version differs.
    pub fn first_difference(&self, other: &SourceFile) -> u32 {
        const BLOCK: usize = 256;
        let own = self.text.as_bytes();
        let other = other.text.as_bytes();
        let blocks = own.chunks_exact(BLOCK).zip(other.chunks_exact(BLOCK));
        let start = BLOCK * blocks.take_while(|(own, other)| own == other).count();
        let bytes = own[start..].iter().zip(&other[start..]);
        (start + bytes.take_while(|(own, other)| own == other).count()) as u32
    }

    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset) as u32 - 1
    }

    /// The end of the file for a line past it.
    pub fn line_start(&self, line: u32) -> u32 {
        self.line_starts()
            .get(line as usize)
            .copied()
            .unwrap_or(self.text.len() as u32)
    }

    /// Without its line break.
    pub fn line(&self, line: u32) -> &str {
        let start = self.line_start(line) as usize;
        let end = self.line_start(line.saturating_add(1)) as usize;
        self.text[start..end].trim_end_matches(['\r', '\n'])
    }

    /// How far the line of this offset is indented. A tab counts as four spaces.
    pub fn indentation_at(&self, offset: u32) -> u32 {
        let blanks = self
            .line(self.line_of(offset))
            .bytes()
            .map_while(|byte| match byte {
                b' ' => Some(1),
                b'\t' => Some(4),
                _ => None,
            });
        blanks.sum()
    }

    /// The line break that an inserted line should have.
    pub fn line_break(&self) -> &'static str {
        if self.text[..self.line_start(1) as usize].ends_with("\r\n") {
            "\r\n"
        } else {
            "\n"
        }
    }

    pub fn position(&self, offset: u32, encoding: Encoding) -> Position {
        let line = self.line_of(offset);
        let start = self.line_start(line) as usize;
        let before = self
            .text
            .get(start..offset as usize)
            .unwrap_or_else(|| self.line(line));
        let column = if before.len() <= STRIDE {
            encoding.columns(before)
        } else {
            self.columns_before(start + before.len(), encoding)
                - self.columns_before(start, encoding)
        };
        Position { line, column }
    }

    fn columns_before(&self, offset: usize, encoding: Encoding) -> u32 {
        let milestone = self.milestones()[offset / STRIDE];
        let passed = match encoding {
            Encoding::Utf8 => milestone.offset,
            Encoding::Utf16 => milestone.utf16,
            Encoding::Characters => milestone.characters,
        };
        passed + encoding.columns(&self.text[milestone.offset as usize..offset])
    }

    fn milestones(&self) -> &[Milestone] {
        self.milestones.get_or_init(|| {
            let mut last = Milestone::default();
            let next = |place: usize| {
                let offset = self.text.floor_char_boundary(place);
                let passed = &self.text[last.offset as usize..offset];
                last = Milestone {
                    offset: offset as u32,
                    utf16: last.utf16 + Encoding::Utf16.columns(passed),
                    characters: last.characters + Encoding::Characters.columns(passed),
                };
                last
            };
            (0..=self.text.len()).step_by(STRIDE).map(next).collect()
        })
    }

    /// A position past the end of its line or file is moved back to that end.
    pub fn offset(&self, position: Position, encoding: Encoding) -> u32 {
        let line = self.line(position.line);
        let start = self.line_start(position.line);
        let mut column = 0;
        for (at, character) in line.char_indices() {
            column += encoding.width(character);
            if column > position.column {
                return start + at as u32;
            }
        }
        start + line.len() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn converts_in_each_encoding_and_with_each_line_break() {
        let file = SourceFile::new("a", "a\r\nb\r/*😀é*/x\n");
        let x = file.text.find('x').unwrap() as u32;
        for (encoding, column) in [
            (Encoding::Utf8, 10),
            (Encoding::Utf16, 7),
            (Encoding::Characters, 6),
        ] {
            assert_eq!(file.position(x, encoding), Position { line: 2, column });
            assert_eq!(file.offset(Position { line: 2, column }, encoding), x);
        }
    }

    #[test]
    fn a_long_line_is_counted_as_a_short_one_is() {
        let file = SourceFile::new("a", format!("é\n{}", "a😀é".repeat(200)));
        for encoding in [Encoding::Utf8, Encoding::Utf16, Encoding::Characters] {
            for (offset, _) in file.text.char_indices().skip(2) {
                let column = file.position(offset as u32, encoding).column;
                assert_eq!(column, encoding.columns(&file.text[3..offset]));
            }
        }
    }

    #[test]
    fn clamps_positions_out_of_range() {
        let file = SourceFile::new("a", "ab\r\ncd");
        let offset = |line, column| file.offset(Position { line, column }, Encoding::Utf16);
        assert_eq!(offset(0, 99), 2);
        assert_eq!(offset(u32::MAX, 1), 6);
    }
}
