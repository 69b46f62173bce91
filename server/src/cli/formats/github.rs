//! Diagnostics as the workflow commands of GitHub Actions.

use super::{Entry, Location, printable};
use crate::rules::Level;

fn escape_message(text: &str) -> String {
    let escaped = text
        .replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A");
    printable(&escaped)
}

fn escape_property(text: &str) -> String {
    escape_message(text).replace(':', "%3A").replace(',', "%2C")
}

pub(super) fn annotation(entry: &Entry<'_>) -> String {
    let command = match entry.severity {
        Level::Hint => "notice",
        level => level.name(),
    };
    let Location {
        file,
        line,
        column,
        end_line,
        end_column,
        ..
    } = &entry.location;
    let file = escape_property(file);
    let place = format!("line={line},col={column},endLine={end_line},endColumn={end_column}");
    let rule = entry.code;
    let message = escape_message(&entry.full_message);
    format!("::{command} file={file},{place},title={rule}::{message}\n")
}
