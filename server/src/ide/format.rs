//! Formatting, by the user's own clang-format.

use std::ffi::OsString;
use std::ops::Range;
use std::path::Path;

use crate::project::second_opinion::run;
use crate::source::SourceFile;

const STYLE_FILES: &[&str] = &[".clang-format", "_clang-format"];

/// Its width, and whether it is made of spaces.
pub type Indent = (u32, bool);

/// A range, and the text to put there.
pub type Edit = (Range<u32>, String);

/// The one edit that formats the file, or from the first to the last of these lines.
/// `indent` counts where there is no `.clang-format`.
pub fn format(
    file: &SourceFile,
    program: &str,
    lines: Option<Range<u32>>,
    indent: Indent,
) -> Result<Option<Edit>, String> {
    let output = run(program, &arguments(&file.path, lines, indent), &file.text)
        .map_err(|reason| format!("{reason}. Install clang-format to format shaders."))?;
    if !output.succeeded {
        return Err(format!("clang-format failed: {}", output.stderr.trim()));
    }
    Ok(edit_between(&file.text, &output.stdout))
}

fn arguments(path: &Path, lines: Option<Range<u32>>, indent: Indent) -> Vec<OsString> {
    // A shader is formatted as C++, whatever else its suffix may mean to clang-format.
    let mut name = OsString::from("--assume-filename=");
    name.push(path.with_extension("cpp"));
    let style = format!("--style={}", style(path, indent));
    // A shader's includes depend on their order.
    let mut all = vec![name, style.into(), "--sort-includes=false".into()];
    if let Some(lines) = lines {
        let first = lines.start + 1;
        let last = lines.end.saturating_add(1);
        all.push(format!("--lines={first}:{last}").into());
    }
    all
}

fn style(path: &Path, (width, uses_spaces): Indent) -> String {
    let has_style = |folder: &Path| STYLE_FILES.iter().any(|name| folder.join(name).is_file());
    if path.ancestors().skip(1).any(has_style) {
        return "file".into();
    }
    let tabs = if uses_spaces {
        "Never"
    } else {
        "ForIndentation"
    };
    format!("{{BasedOnStyle: Microsoft, IndentWidth: {width}, TabWidth: {width}, UseTab: {tabs}}}")
}

/// It spares the lines that are the same at the start and at the end.
fn edit_between(old: &str, new: &str) -> Option<Edit> {
    if old == new {
        return None;
    }
    let start = shared_length(lines(old), lines(new));
    let same_at_end = shared_length(lines(&old[start..]).rev(), lines(&new[start..]).rev());
    let replaced = start as u32..(old.len() - same_at_end) as u32;
    Some((replaced, new[start..new.len() - same_at_end].into()))
}

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split_inclusive('\n')
}

/// The bytes in the lines that both begin with.
fn shared_length<'a>(
    old: impl Iterator<Item = &'a str>,
    new: impl Iterator<Item = &'a str>,
) -> usize {
    let shared = old.zip(new).take_while(|(one, other)| one == other);
    shared.map(|(line, _)| line.len()).sum()
}
