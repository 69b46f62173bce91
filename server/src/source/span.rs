//! Places in the files of one analysis.

use std::ops::Range;

/// Tells a file from the others that one analysis has read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u16);

impl FileId {
    /// The file that the analysis started from.
    pub const ROOT: FileId = FileId(0);
    /// Text that the user did not write: `-D` definitions, preambles and builtins.
    pub const GENERATED: FileId = FileId(1);

    /// Of those that an analysis may give out. The rest are for its partner's files.
    pub const COUNT: u16 = 1 << 15;

    pub fn is_header(self) -> bool {
        self != FileId::ROOT && self != FileId::GENERATED
    }

    /// Where two analyses' files stand together, what this id of the second becomes.
    pub fn of_partner(self) -> FileId {
        FileId(FileId::COUNT + self.0)
    }
}

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const BUILTIN: Span = Span {
        file: FileId::GENERATED,
        start: 0,
        end: 0,
    };

    /// Both spans and what lies between them, or `self` if they are in different files.
    pub fn join(self, other: Span) -> Span {
        if self.file != other.file {
            return self;
        }
        Span {
            file: self.file,
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }

    /// Whether a cursor is inside the span or at either edge.
    pub fn touches(self, file: FileId, offset: u32) -> bool {
        self.file == file && self.start <= offset && offset <= self.end
    }

    pub fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn at_start(self) -> Span {
        Span {
            end: self.start,
            ..self
        }
    }

    pub fn at_end(self) -> Span {
        Span {
            start: self.end,
            ..self
        }
    }
}
