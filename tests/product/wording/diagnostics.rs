//! Each diagnostic's message, help, related places and fixes, as an editor gets them.

use std::fmt::Write;

use serde_json::{Value, json};

use super::assert_snapshot;
use crate::cases::{self, Case, MARK, severity_in_editor};
use crate::client::Client;
use crate::{Workspace, in_repository, items};

/// Shaders for the rules whose documentation has no example, because they need more than one file.
const WITH_SURROUNDINGS: &[(&str, &str)] = &[
    ("config.hlsl", "// dxc: -T pixel\n"),
    ("engine-header.hlsl", "#include \"UnitySprites.cginc\"\n"),
    ("include-case.hlsl", "#include \"Light.hlsli\"\n"),
    ("limit.hlsl", "#include \"limit.hlsl\"\n"),
    ("unknown-include.hlsl", "#include \"ligth.hlsli\"\n"),
    (
        "target-floor.hlsl",
        "// dxc: -T ps_6_6 -spirv\nfloat4 main(float x : X) : SV_Target { return (float)(double(x) * x); }\n",
    ),
];
const SURROUNDINGS: &[(&str, &str)] = &[
    ("light.hlsli", "#pragma once\n"),
    (
        "shaderlens.toml",
        "[[overrides]]\nfiles = ['dynamic-index.*']\nrules.dynamic-index = 'hint'\n\
         [[overrides]]\nfiles = ['target-floor.*']\nfloor.deny = ['Float64']\n",
    ),
];

/// The wrong shader of each rule in the manual, in a file named after the rule.
fn examples() -> Vec<Case> {
    let manual = std::fs::read_to_string(in_repository("docs/rules.md")).unwrap();
    let mut examples = Vec::new();
    for entry in manual.replace("\r\n", "\n").split("\n## ") {
        let Some((_, from_fence)) = entry.split_once("Wrong:\n\n```") else {
            continue;
        };
        let rule = entry.lines().next().unwrap();
        let (language, from_code) = from_fence.split_once('\n').unwrap();
        let (code, _) = from_code.split_once("```").unwrap();
        examples.push(Case {
            name: format!("{rule}.{language}"),
            text: code.into(),
        });
    }
    for &(name, text) in WITH_SURROUNDINGS {
        examples.push(Case {
            name: name.into(),
            text: text.into(),
        });
    }
    examples.sort_by(|first, second| first.name.cmp(&second.name));
    examples
}

/// The byte at a position whose column counts characters.
fn offset(text: &str, position: &Value) -> usize {
    let line = position["line"].as_u64().unwrap() as usize;
    let column = position["character"].as_u64().unwrap() as usize;
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let before = text[start..].chars().take(column);
    start + before.map(char::len_utf8).sum::<usize>()
}

fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    offset(text, &range["start"])..offset(text, &range["end"])
}

/// As `line:column` and the text there.
fn place(text: &str, range: &Value) -> String {
    let line = range["start"]["line"].as_u64().unwrap() + 1;
    let column = range["start"]["character"].as_u64().unwrap() + 1;
    let covered = text[bytes(text, range)].replace('\n', "\\n");
    format!("{line}:{column} `{covered}`")
}

fn edited(text: &str, edits: &[Value]) -> String {
    let mut edits: Vec<&Value> = edits.iter().collect();
    edits.sort_by_key(|edit| bytes(text, &edit["range"]).start);
    let mut result = text.to_owned();
    for edit in edits.into_iter().rev() {
        result.replace_range(
            bytes(text, &edit["range"]),
            edit["newText"].as_str().unwrap(),
        );
    }
    result
}

/// The lines from the first to the last that differ, before and after.
fn write_change(page: &mut String, before: &str, after: &str) {
    let mut before: Vec<&str> = before.lines().collect();
    let mut after: Vec<&str> = after.lines().collect();
    let same_start = before
        .iter()
        .zip(&after)
        .take_while(|(old, new)| old == new)
        .count();
    before.drain(..same_start);
    after.drain(..same_start);
    while !before.is_empty() && before.last() == after.last() {
        before.pop();
        after.pop();
    }
    for (sign, lines) in [('-', before), ('+', after)] {
        for line in lines {
            let code = line.split_once(MARK).map_or(line, |(code, _)| code);
            writeln!(page, "{}", format!("    {sign} {code}").trim_end()).unwrap();
        }
    }
}

fn write_related(page: &mut String, client: &Client, diagnostic: &Value) {
    for related in diagnostic["relatedInformation"]
        .as_array()
        .into_iter()
        .flatten()
    {
        let uri = related["location"]["uri"].as_str().unwrap();
        let name = uri
            .strip_prefix(&client.uri(""))
            .unwrap()
            .trim_start_matches('/');
        let text = std::fs::read_to_string(client.workspace.path(name)).unwrap();
        let place = place(&text, &related["location"]["range"]);
        let message = related["message"].as_str().unwrap();
        writeln!(page, "  related: {name}:{place}: {message}").unwrap();
    }
}

fn write_fixes(page: &mut String, client: &mut Client, case: &Case, diagnostic: &Value) {
    let parameters =
        json!({"range": diagnostic["range"], "context": {"diagnostics": [diagnostic]}});
    let actions = client.request_about(&case.name, "textDocument/codeAction", parameters);
    for action in items(&actions) {
        if action["diagnostics"][0] != *diagnostic {
            continue;
        }
        let edits = items(&action["edit"]["changes"][client.uri(&case.name)]);
        let fixed = edited(&case.text, edits);
        // Nearly every diagnostic can be silenced, in the same words.
        if fixed.contains("shaderlens-ignore") {
            continue;
        }
        writeln!(page, "  fix: {}", action["title"].as_str().unwrap()).unwrap();
        write_change(page, &case.text, &fixed);
    }
}

fn page_of(mut client: Client, cases: &[Case]) -> String {
    let mut page = String::new();
    for case in cases {
        client.open(&case.name, &case.text);
        for diagnostic in client.pull_diagnostics(&case.name) {
            let place = place(&case.text, &diagnostic["range"]);
            let severity = severity_in_editor(&diagnostic);
            let rule = diagnostic["code"].as_str().unwrap();
            writeln!(page, "{}:{place} {severity}[{rule}]", case.name).unwrap();
            for line in diagnostic["message"].as_str().unwrap().lines() {
                writeln!(page, "  {line}").unwrap();
            }
            write_related(&mut page, &client, &diagnostic);
            write_fixes(&mut page, &mut client, case, &diagnostic);
            page.push('\n');
        }
        client.close(&case.name);
    }
    page
}

#[test]
fn of_each_rules_example() {
    let examples = examples();
    let workspace = Workspace::with(SURROUNDINGS);
    for example in &examples {
        workspace.write(&example.name, example.text.as_bytes());
    }
    let page = page_of(Client::pulling(workspace), &examples);
    for example in &examples {
        let (rule, _) = example.name.split_once('.').unwrap();
        assert!(page.contains(&format!("[{rule}]\n")), "{rule} is silent");
    }
    assert_snapshot("examples", &page);
}

#[test]
fn of_the_cases() {
    let page = page_of(Client::pulling(cases::workspace()), &cases::all());
    assert_snapshot("cases", &page);
}
