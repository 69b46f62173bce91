//! Diagnostics as a SARIF 2.1.0 log.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::{Entry, Location, Related};
use crate::project::{FileDiagnostic, Finding, Project};
use crate::rules::{self, Level, Rule};

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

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

/// In SARIF, braces mark placeholders and square brackets mark links.
fn message(text: &str) -> Value {
    let escaped = text
        .replace('\\', "\\\\")
        .replace('[', "\\[")
        .replace(']', "\\]")
        .replace('{', "{{")
        .replace('}', "}}");
    json!({"text": escaped})
}

/// Code scanning wants paths from here, wherever the command ran.
fn repository_root(project: &Project) -> PathBuf {
    let options = project.options();
    let mut folders = options
        .roots
        .iter()
        .take(1)
        .flat_map(|root| root.ancestors());
    let root = folders.find(|folder| folder.join(".git").exists());
    root.unwrap_or(&options.working_folder).into()
}

/// FNV-1a, which unlike the standard library's hash is the same in every release.
fn fingerprint(finding: &Finding) -> u64 {
    let parts = [&finding.file, &finding.rule, &finding.code, &finding.marked];
    let bytes = parts.into_iter().flat_map(|part| part.bytes().chain([0]));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

fn physical(location: &Location, root: &Path) -> Value {
    let inside = location.path.strip_prefix(root).unwrap_or(&location.path);
    let path = inside
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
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
    let help = format!(
        "{} `shaderlens explain {}` says more.",
        rule.explanation, rule.name
    );
    json!({
        "id": rule.name,
        "shortDescription": message(rule.summary()),
        "fullDescription": message(rule.explanation),
        "help": message(&help),
        "defaultConfiguration": {"level": level(rule.level)},
    })
}

fn related_location(id: usize, related: &Related<'_>, root: &Path) -> Value {
    json!({
        "id": id,
        "physicalLocation": physical(&related.location, root),
        "message": message(related.message),
    })
}

fn result(entry: &Entry<'_>, fingerprint: &str, root: &Path) -> Value {
    let related: Value = entry
        .related
        .iter()
        .enumerate()
        .map(|(id, related)| related_location(id, related, root))
        .collect();
    json!({
        "ruleId": entry.code,
        "level": level(entry.severity),
        "message": message(&entry.full_message),
        "locations": [{"physicalLocation": physical(&entry.location, root)}],
        "relatedLocations": related,
        // GitHub reads only this key.
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    })
}

pub(super) fn log(project: &Project, diagnostics: &[&FileDiagnostic]) -> Value {
    let root = repository_root(project);
    let mut times: FxHashMap<u64, u32> = FxHashMap::default();
    let mut results: Vec<Value> = Vec::new();
    for located in diagnostics {
        let hash = fingerprint(&Finding::of(located, &root));
        let ordinal = times.entry(hash).or_default();
        *ordinal += 1;
        results.push(result(
            &Entry::of(project, located),
            &format!("{hash:016x}:{ordinal}"),
            &root,
        ));
    }
    let rules: Value = rules::all().iter().copied().map(descriptor).collect();
    let run = json!({
        "tool": {"driver": {"name": "shaderlens", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": results,
    });
    json!({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]})
}
