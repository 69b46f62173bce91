//! Findings as a SARIF 2.1.0 log.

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
    if level > Level::Warning {
        "note"
    } else {
        level.name()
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

fn result(entry: Entry<'_>) -> Value {
    let related = |(id, Related { location, message }): (usize, &Related<'_>)| json!({"id": id, "physicalLocation": physical(location), "message": {"text": message}});
    json!({
        "ruleId": entry.code,
        "level": level(entry.severity),
        "message": {"text": entry.full_message},
        "locations": [{"physicalLocation": physical(&entry.location)}],
        "relatedLocations": entry.related.iter().enumerate().map(related).collect::<Value>(),
    })
}

pub(super) fn log<'a>(entries: impl Iterator<Item = Entry<'a>>) -> Value {
    let rules: Value = rules::all().iter().copied().map(descriptor).collect();
    let run = json!({
        "tool": {"driver": {"name": "shaderlens", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": entries.map(result).collect::<Value>(),
    });
    json!({"version": "2.1.0", "runs": [run]})
}
