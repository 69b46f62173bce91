//! Formatting, by the user's own clang-format.

use std::ffi::OsString;
use std::ops::Range;

use crate::project::second_opinion::run;
use crate::source::SourceFile;

/// The one edit that formats the file, or these lines of it. `indent` counts where there is no `.clang-format`.
pub fn format(
    file: &SourceFile,
    program: &str,
    lines: Option<Range<u32>>,
    indent: (u32, bool),
) -> Result<Option<(Range<u32>, String)>, String> {
    let has_style = file.path.ancestors().skip(1).any(|folder| {
        [".clang-format", "_clang-format"]
            .iter()
            .any(|name| folder.join(name).is_file())
    });
    let (width, uses_spaces) = indent;
    let own_style = format!(
        "--style={{BasedOnStyle: Microsoft, IndentWidth: {width}, TabWidth: {width}, UseTab: {}}}",
        if uses_spaces {
            "Never"
        } else {
            "ForIndentation"
        }
    );
    // clang-format takes an unknown suffix for C++. A shader's includes depend on their order.
    let mut name = OsString::from("--assume-filename=");
    name.push(file.path.with_extension("cpp"));
    let style = if has_style {
        "--style=file".into()
    } else {
        own_style
    };
    let arguments = [name, style.into(), "--sort-includes=false".into()]
        .into_iter()
        .chain(lines.map(|lines| {
            format!(
                "--lines={}:{}",
                lines.start + 1,
                lines.end.saturating_add(1)
            )
            .into()
        }));
    let output = run(program, &arguments.collect::<Vec<OsString>>(), &file.text)
        .map_err(|reason| format!("{reason}. Install clang-format to format shaders."))?;
    if !output.succeeded {
        return Err(format!("clang-format failed: {}", output.stderr.trim()));
    }
    let (old, new) = (&file.text, &output.stdout);
    let same_lines = |pairs: &mut dyn Iterator<Item = (&str, &str)>| {
        pairs
            .take_while(|(one, other)| one == other)
            .map(|(line, _)| line.len())
            .sum::<usize>()
    };
    let start = same_lines(&mut old.split_inclusive('\n').zip(new.split_inclusive('\n')));
    let kept = same_lines(
        &mut old[start..]
            .split_inclusive('\n')
            .rev()
            .zip(new[start..].split_inclusive('\n').rev()),
    );
    Ok((old != new).then(|| {
        (
            start as u32..(old.len() - kept) as u32,
            new[start..new.len() - kept].into(),
        )
    }))
}
