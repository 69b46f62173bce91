//! What build files say of how shaders are compiled. They are read, never run. One file for each kind.

mod batch;
mod cmake;
mod compile;
mod make;
mod meson;
mod msbuild;
mod powershell;
mod script;
mod shadermake;
mod shell;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use compile::{Compile, Define};
use script::Command;
pub use script::as_pattern;

use crate::source::Limit;

pub struct BuildKind {
    /// Whole names, or endings that start with a dot. Case does not count.
    names: &'static [&'static str],
    commands: fn(&str) -> Vec<Command>,
}

const fn kind(names: &'static [&'static str], commands: fn(&str) -> Vec<Command>) -> BuildKind {
    BuildKind { names, commands }
}

pub static KINDS: &[BuildKind] = &[
    kind(&[".bat", ".cmd"], batch::commands),
    kind(&[".sh", ".bash"], shell::commands),
    kind(&[".ps1"], powershell::commands),
    kind(&["makefile", "gnumakefile", ".mk"], make::commands),
    kind(&["cmakelists.txt", ".cmake"], cmake::commands),
    kind(&["meson.build"], meson::commands),
    kind(&[".vcxproj", ".vcxitems"], msbuild::commands),
    kind(&[".cfg"], shadermake::commands),
];

pub fn kind_of(path: &Path) -> Option<&'static BuildKind> {
    let name = path.file_name()?.to_str()?.to_ascii_lowercase();
    let is_it = |known: &&str| name == *known || known.starts_with('.') && name.ends_with(known);
    KINDS.iter().find(|kind| kind.names.iter().any(is_it))
}

impl BuildKind {
    /// What cannot be followed is skipped, and so is a file past the limit.
    pub fn read(&self, text: &str) -> Vec<Compile> {
        if text.len() > Limit::BuildFileBytes.most() || !compile::may_hold_one(text) {
            return Vec::new();
        }
        (self.commands)(text)
            .iter()
            .filter_map(Compile::of)
            .collect()
    }
}
