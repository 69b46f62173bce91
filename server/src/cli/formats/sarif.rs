//! Diagnostics as a SARIF 2.1.0 log.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{Entry, Location, Related};
use crate::rules::{self, Level, Rule};

const ESCAPED_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

fn level(level: Level) -> &'static str {
    match level {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Hint | Level::Off => "note",
    }
}

fn physical(location: &Location) -> Value {
    let path = location.file.replace(std::path::MAIN_SEPARATOR, "/");
    json!({
        "artifactLocation": {"uri": utf8_percent_encode(&path, ESCAPED_IN_A_PATH).to_string()},
        "region": {
            "startLine": location.line,
            "startColumn": location.column,
            "endLine": location.end_line,
            "endColumn": location.end_column,
        },
    })
}

fn descriptor(rule: &Rule) -> Value {
    json!({
        "id": rule.name,
        "shortDescription": {"text": rule.summary()},
        "fullDescription": {"text": rule.explanation},
        "defaultConfiguration": {"level": level(rule.level)},
    })
}

fn related_location(id: usize, related: &Related<'_>) -> Value {
    json!({
        "id": id,
        "physicalLocation": physical(&related.location),
        "message": {"text": related.message},
    })
}

fn result(entry: &Entry<'_>) -> Value {
    let related: Value = entry
        .related
        .iter()
        .enumerate()
        .map(|(id, related)| related_location(id, related))
        .collect();
    json!({
        "ruleId": entry.code,
        "level": level(entry.severity),
        "message": {"text": entry.full_message},
        "locations": [{"physicalLocation": physical(&entry.location)}],
        "relatedLocations": related,
    })
}

pub(super) fn log(entries: &[Entry<'_>]) -> Value {
    let rules: Value = rules::all().iter().copied().map(descriptor).collect();
    let run = json!({
        "tool": {"driver": {"name": "shaderlens", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": entries.iter().map(result).collect::<Value>(),
    });
    json!({"version": "2.1.0", "runs": [run]})
}
