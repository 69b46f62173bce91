//! The names and paths that a program's own code holds in strings. A name that a shader lacks is a macro of that program's.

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
const QUOTES: [u8; 3] = *b"\"'`";

pub fn is_host_code(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| SUFFIXES.iter().any(|suffix| own == *suffix))
}

/// The lines that have one of these marks and are no comments, each with its number from 1.
/// Much of a program's text may be tables of numbers, so this goes from mark to mark.
fn lines_with(text: &str, [one, two, three]: [u8; 3]) -> impl Iterator<Item = (&str, u32)> {
    let mut rest = text;
    let mut number = 1;
    let lines = std::iter::from_fn(move || {
        let mark = memchr::memchr3(one, two, three, rest.as_bytes())?;
        let start = rest[..mark].rfind('\n').map_or(0, |end| end + 1);
        number += memchr::memchr_iter(b'\n', &rest.as_bytes()[..start]).count() as u32;
        let line = rest[start..].lines().next()?;
        rest = &rest[start + line.len()..];
        Some((line, number))
    });
    lines.filter(|(line, _)| !is_comment(line))
}

fn strings_in(line: &str) -> impl Iterator<Item = &str> {
    let [one, two, three] = QUOTES;
    let mut quotes = memchr::memchr3_iter(one, two, three, line.as_bytes());
    std::iter::from_fn(move || {
        let start = quotes.next()? + 1;
        Some(&line[start..quotes.next().unwrap_or(line.len())])
    })
}

/// Each with its line, counted from 1.
pub fn names_in_strings(text: &str) -> impl Iterator<Item = (&str, u32)> {
    lines_with(text, QUOTES)
        .flat_map(|(line, number)| names_in(line).map(move |name| (name, number)))
}

/// The strings that may be a file's path, outside of includes. Each comes with its line, counted from 1.
pub fn paths_in_strings(text: &str) -> impl Iterator<Item = (&str, u32)> {
    let lines = lines_with(text, QUOTES).filter(|(line, _)| !is_include(line));
    lines.flat_map(|(line, number)| {
        strings_in(line)
            .filter(may_be_path)
            .map(move |path| (path, number))
    })
}

pub fn lines_with_hash(text: &str) -> impl Iterator<Item = &str> {
    lines_with(text, [b'#'; 3]).map(|(line, _)| line)
}

pub fn included_paths(text: &str) -> impl Iterator<Item = &str> {
    let lines = lines_with_hash(text).filter(|line| is_include(line));
    lines
        .filter_map(|line| line.split(['"', '<', '>']).nth(1))
        .filter(may_be_path)
}

fn may_be_path(string: &&str) -> bool {
    string.contains('.') && !string.contains(' ')
}

fn is_include(line: &str) -> bool {
    line.trim_start().starts_with("#include")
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
    strings_in(line)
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

    #[test]
    fn finds_paths_and_includes_with_their_lines() {
        let text = "#include <a.h>\r\n1, 2,\r\n\r\n// \"old.vert\"\nload(\"a.vert\", 'é b.c');\n #include \"b.h\"\n`c.frag`";
        assert_eq!(Vec::from_iter(included_paths(text)), ["a.h", "b.h"]);
        assert_eq!(
            Vec::from_iter(paths_in_strings(text)),
            [("a.vert", 5), ("c.frag", 7)]
        );
    }
}
