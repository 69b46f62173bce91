//! The sizes past which input is refused, so that no file can hang the server or exhaust its memory.

/// The stack of each thread that analyses. Only the pages that deep input touches cost memory.
pub const STACK_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    FileBytes,
    Includes,
    IncludeDepth,
    Tokens,
    Nesting,
    TemplateDepth,
    Instantiations,
    Diagnostics,
}

impl Limit {
    /// The highest count allowed, and what is counted.
    pub const fn row(self) -> (usize, &'static str) {
        match self {
            Limit::FileBytes => (16 << 20, "bytes in one file"),
            Limit::Includes => (20_000, "includes in one shader"),
            Limit::IncludeDepth => (200, "nested includes"),
            Limit::Tokens => (4_000_000, "tokens from includes and macro expansion"),
            Limit::Nesting => (2_000, "levels of nested brackets, statements, operators or macro calls"),
            Limit::TemplateDepth => (128, "nested template instantiations"),
            Limit::Instantiations => (20_000, "template instantiations"),
            Limit::Diagnostics => (500, "diagnostics in one file"),
        }
    }

    pub const fn most(self) -> usize {
        self.row().0
    }
}
