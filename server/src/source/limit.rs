//! The sizes past which input is refused, so that no file can hang the server or exhaust its memory.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    FileBytes,
    Includes,
    IncludeDepth,
    Tokens,
    Nesting,
    TemplateDepth,
    Instantiations,
    OverloadTrials,
    Programs,
    Configurations,
    EntryPoints,
    Diagnostics,
    WorkspaceFiles,
    BuildFileBytes,
    HostCodeBytes,
    RootSignatureBytes,
    MessageBytes,
}

impl Limit {
    /// The highest count allowed, and what is counted.
    pub const fn row(self) -> (usize, &'static str) {
        match self {
            Limit::FileBytes => (16 << 20, "bytes in one file"),
            Limit::Includes => (20_000, "includes in one shader"),
            Limit::IncludeDepth => (200, "nested includes"),
            Limit::Tokens => (4_000_000, "tokens, with those from includes and macros"),
            Limit::Nesting => (
                2_000,
                "levels of nested brackets, statements, operators or macro calls",
            ),
            Limit::TemplateDepth => (128, "nested template instantiations"),
            Limit::Instantiations => (20_000, "template instantiations"),
            Limit::OverloadTrials => (5_000_000, "comparisons of calls with overloads"),
            Limit::Programs => (256, "programs in one file"),
            Limit::Configurations => (64, "configurations of one file"),
            Limit::EntryPoints => (256, "entry points in one file"),
            Limit::Diagnostics => (500, "diagnostics in one file"),
            Limit::WorkspaceFiles => (500_000, "files in the workspace"),
            Limit::BuildFileBytes => (2 << 20, "bytes in one build file or file of host code"),
            Limit::RootSignatureBytes => (64 << 10, "bytes in one root signature"),
            Limit::MessageBytes => (256 << 20, "bytes in one message of the editor"),
            Limit::HostCodeBytes => (256 << 20, "bytes of build files, or of host code"),
        }
    }

    pub const fn most(self) -> usize {
        self.row().0
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (most, what) = self.row();
        let consequence = match self {
            Limit::EntryPoints => "the rest are checked as plain functions",
            Limit::Configurations => "the rest are not tried",
            Limit::RootSignatureBytes | Limit::MessageBytes => "it was not read",
            Limit::Diagnostics => "the rest are not shown",
            Limit::WorkspaceFiles => "searches and renames miss the rest",
            _ => "the shader was not checked",
        };
        write!(formatter, "more than {most} {what}: {consequence}")
    }
}
