//! Reads the lines that DXC and glslang print.

use crate::rules::Level;

/// How a compiler shows the level.
enum Mark {
    /// glslang: `ERROR: a.frag:5: text`
    BeforePlace(&'static str),
    /// DXC: `a.hlsl:5:18: error: text`
    AfterColumn(&'static str),
}

const MARKS: &[(Mark, Level)] = &[
    (Mark::BeforePlace("ERROR: "), Level::Error),
    (Mark::AfterColumn(": error: "), Level::Error),
    (Mark::AfterColumn(": fatal error: "), Level::Error),
    (Mark::BeforePlace("WARNING: "), Level::Warning),
    (Mark::AfterColumn(": warning: "), Level::Warning),
];

#[derive(Debug, PartialEq)]
pub(super) struct Message<'a> {
    pub path: &'a str,
    /// Counted from 1.
    pub line: u32,
    pub level: Level,
    pub text: &'a str,
}

impl<'a> Message<'a> {
    pub fn parse(line: &'a str) -> Option<Message<'a>> {
        MARKS
            .iter()
            .find_map(|(mark, level)| Message::parse_as(line, mark, *level))
    }

    fn parse_as(line: &'a str, mark: &Mark, level: Level) -> Option<Message<'a>> {
        let (place, text) = match *mark {
            Mark::BeforePlace(mark) => line.strip_prefix(mark)?.split_once(": ")?,
            Mark::AfterColumn(mark) => {
                let (with_column, text) = line.split_once(mark)?;
                let (place, _column) = with_column.rsplit_once(':')?;
                (place, text)
            }
        };
        // glslang says this after the message that matters.
        if text.contains("compilation terminated") {
            return None;
        }
        let (path, number) = place.rsplit_once(':')?;
        Some(Message {
            path,
            line: number.parse().ok()?,
            level,
            text: text.trim(),
        })
    }
}

/// Enough for a validator's error with the instruction that it is about.
const MOST_LINES: usize = 8;

/// For a failure that names no line of a shader: all from the first error on, or else all that was printed.
pub(super) fn reason_of_failure<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let lines: Vec<&str> = lines
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    let first = lines
        .iter()
        .position(|line| line.to_lowercase().contains("error"));
    let shown: Vec<&str> = lines
        .into_iter()
        .skip(first.unwrap_or(0))
        .take(MOST_LINES)
        .collect();
    if shown.is_empty() {
        return "the compiler failed without a message".into();
    }
    shown.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_compilers_are_understood() {
        let cases = [
            (r"C:\a:5:18: error: no: never", Level::Error),
            (r"C:\a:5:18: fatal error: no: never", Level::Error),
            (r"C:\a:5:18: warning: no: never", Level::Warning),
            (r"ERROR: C:\a:5: no: never ", Level::Error),
            (r"WARNING: C:\a:5: no: never", Level::Warning),
        ];
        for (line, level) in cases {
            let expected = Message {
                path: r"C:\a",
                line: 5,
                level,
                text: "no: never",
            };
            assert_eq!(Message::parse(line), Some(expected));
        }
    }

    #[test]
    fn a_failure_without_a_place_keeps_its_reason() {
        let printed = "warning: unsigned\nerror: validation errors\n\nFunction: main: error: Loop must have break.\n";
        assert_eq!(
            reason_of_failure(printed.lines()),
            "error: validation errors\nFunction: main: error: Loop must have break."
        );
        assert_eq!(
            reason_of_failure("dxc failed : Unknown argument: '-x'".lines()),
            "dxc failed : Unknown argument: '-x'"
        );
    }

    #[test]
    fn summaries_are_no_messages() {
        assert_eq!(
            Message::parse("ERROR: a:5: '' : compilation terminated"),
            None
        );
        assert_eq!(Message::parse("ERROR: 2 compilation errors."), None);
    }
}
