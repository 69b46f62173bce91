//! The names that a program's own code holds in strings. One of them that a shader lacks is a macro of that program's.

use std::path::Path;

use crate::source::is_identifier;

const SUFFIXES: &[&str] = &[
    "c", "cc", "cpp", "cxx", "h", "hh", "hpp", "inl", "m", "mm", "cs", "rs", "go", "zig", "odin",
    "d", "nim", "java", "kt", "swift", "py", "lua", "js", "ts", "json",
];
/// A line with one of these looks up a variable that the shader must declare.
const LOOK_UPS: &[&str] = &["niform", "ttrib", ".set", "->set"];
/// What may stand before a macro's name in its string.
const INTRODUCERS: &[&str] = &["#define ", "-D", "/D"];

pub fn is_host_code(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| SUFFIXES.iter().any(|suffix| own == *suffix))
}

/// Each with its line, counted from 1.
pub fn names_in_strings(text: &str) -> impl Iterator<Item = (&str, u32)> {
    let lines = text
        .lines()
        .zip(1..)
        .filter(|(line, _)| line.contains(['"', '\'', '`']) && !is_comment(line));
    lines.flat_map(|(line, number)| names_in(line).map(move |name| (name, number)))
}

/// A string that may be a file's path.
pub struct PathMention<'a> {
    pub path: &'a str,
    /// Counted from 1.
    pub line: u32,
    /// It stands in an `#include`.
    pub is_included: bool,
}

pub fn paths_in_strings(text: &str) -> Vec<PathMention<'_>> {
    let mut all = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let is_included = line.trim_start().starts_with("#include");
        let has_quote = memchr::memchr3(b'"', b'\'', b'`', line.as_bytes()).is_some();
        if !is_included && !has_quote || is_comment(line) {
            continue;
        }
        let marks: &[char] = if is_included {
            &['"', '<', '>']
        } else {
            &['"', '\'', '`']
        };
        for path in line.split(marks).skip(1).step_by(2) {
            if path.contains('.') && !path.contains(' ') {
                all.push(PathMention {
                    path,
                    line: number,
                    is_included,
                });
            }
        }
    }
    all
}

fn is_comment(line: &str) -> bool {
    ["//", "/*", "* "]
        .iter()
        .any(|start| line.trim_start().starts_with(start))
}

fn names_in(line: &str) -> impl Iterator<Item = &str> {
    let may_be_macro = move |name: &&str| {
        !name.starts_with(|first: char| first.is_ascii_lowercase())
            || !LOOK_UPS.iter().any(|call| line.contains(call))
    };
    let strings = line.split(['"', '\'', '`']).skip(1).step_by(2);
    strings
        .flat_map(|string| string.split("\\n"))
        .flat_map(names_in_string)
        .filter(may_be_macro)
}

/// `NAME`, `NAME=1`, `#define NAME 1` or `-DNAME -DOTHER`. A word in a sentence is none.
fn names_in_string(string: &str) -> Vec<&str> {
    let first_word = |text| {
        str::split(text, ['=', ' ', '(', ';'])
            .next()
            .unwrap_or_default()
    };
    // Any program holds "color" or "normal" for some other reason.
    let is_plain_word = |name: &&str| name.bytes().all(|letter| letter.is_ascii_lowercase());
    let mut names: Vec<&str> = string
        .split('=')
        .take(1)
        .filter(|name| !is_plain_word(name))
        .collect();
    for introducer in INTRODUCERS {
        names.extend(
            string
                .split(introducer)
                .skip(1)
                .map(|rest| first_word(rest.trim_start())),
        );
    }
    names.retain(|name| is_identifier(name));
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_names_that_are_given_as_macros_and_no_others() {
        let text = r##"compile("a.hlsl", {{"BUCKETS", "128"}, {L"TGSize_=4"}});
source = "#version 330\n#define tile_size " + n + "-DA -DB=2"; // NOT
log("cannot load the texture"); shader.setMat4("modelView", m); find("color");
 * "OLD"."##;
        let found: Vec<(&str, u32)> = names_in_strings(text).collect();
        assert_eq!(
            found,
            [
                ("BUCKETS", 1),
                ("TGSize_", 1),
                ("tile_size", 2),
                ("A", 2),
                ("B", 2)
            ]
        );
    }
}
