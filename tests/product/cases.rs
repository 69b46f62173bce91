//! The shaders in `tests/cases`. Line 1 names the compiler and its flags.
//!
//! A wrong line ends in `// error: RULE`, with one name for each error, and perhaps a remark in brackets.
//! `// warning:` and `// hint:` work alike. They are held only in a case that has one, or says `// quiet:`.

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::client::Client;
use crate::{Workspace, in_repository, items};

pub const MARK: &str = "// error:";

pub struct Case {
    pub name: String,
    pub text: String,
}

impl Case {
    /// The line and the rule of each diagnostic that these marks ask for.
    fn marks(&self, mark: &str) -> Vec<(u64, &str)> {
        let mut marks = Vec::new();
        for (line, number) in self.text.lines().zip(1..) {
            let Some((_, mark)) = line.split_once(mark) else {
                continue;
            };
            let rules = mark.split_once('(').map_or(mark, |(rules, _remark)| rules);
            marks.extend(rules.split(',').map(|rule| (number, rule.trim())));
        }
        marks
    }
}

/// The files directly in a folder, by name.
fn files_in(folder: &str) -> Vec<Case> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(in_repository(folder)).unwrap() {
        let entry = entry.unwrap();
        if entry.path().is_file() {
            files.push(Case {
                name: entry.file_name().into_string().unwrap(),
                text: std::fs::read_to_string(entry.path()).unwrap(),
            });
        }
    }
    files.sort_by(|first, second| first.name.cmp(&second.name));
    files
}

pub fn all() -> Vec<Case> {
    let cases = files_in("tests/cases");
    assert!(cases.len() > 100);
    cases
}

/// A copy of the cases and their headers.
pub fn workspace() -> Workspace {
    let workspace = Workspace::with(&[]);
    for case in all() {
        workspace.write(&case.name, case.text.as_bytes());
    }
    for header in files_in("tests/cases/include") {
        workspace.write(&format!("include/{}", header.name), header.text.as_bytes());
    }
    workspace
}

/// What one run of `check` says of all the cases.
static CHECKED: LazyLock<Value> = LazyLock::new(|| {
    let cases = all();
    let mut arguments = vec!["check", "--format", "json"];
    arguments.extend(cases.iter().map(|case| case.name.as_str()));
    workspace().json(&arguments)
});

fn checked(case: &Case) -> impl Iterator<Item = &'static Value> {
    items(&CHECKED)
        .iter()
        .filter(|diagnostic| diagnostic["file"] == case.name)
}

/// What `check` and an editor both say of a diagnostic.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Shown {
    /// The start's line and column, then the end's, from 1.
    place: [u64; 4],
    severity: String,
    rule: String,
    message: String,
    related: Vec<String>,
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

fn messages(related: &Value) -> Vec<String> {
    let related = related.as_array().into_iter().flatten();
    related.map(|place| text(&place["message"])).collect()
}

pub fn severity_in_editor(diagnostic: &Value) -> &'static str {
    match diagnostic["severity"].as_u64() {
        Some(1) => "error",
        Some(2) => "warning",
        Some(4) => "hint",
        _ => panic!("unknown severity in {diagnostic}"),
    }
}

impl Shown {
    fn by_check(diagnostic: &Value) -> Shown {
        let mut message = text(&diagnostic["message"]);
        if let Some(help) = diagnostic["help"].as_str() {
            message += &format!("\nhelp: {help}");
        }
        let keys = ["line", "column", "end_line", "end_column"];
        Shown {
            place: keys.map(|key| diagnostic[key].as_u64().unwrap()),
            severity: text(&diagnostic["severity"]),
            rule: text(&diagnostic["code"]),
            message,
            related: messages(&diagnostic["related"]),
        }
    }

    fn by_editor(diagnostic: &Value) -> Shown {
        let start = &diagnostic["range"]["start"];
        let end = &diagnostic["range"]["end"];
        let place = [
            &start["line"],
            &start["character"],
            &end["line"],
            &end["character"],
        ];
        Shown {
            place: place.map(|number| number.as_u64().unwrap() + 1),
            severity: severity_in_editor(diagnostic).into(),
            rule: text(&diagnostic["code"]),
            message: text(&diagnostic["message"]),
            related: messages(&diagnostic["relatedInformation"]),
        }
    }
}

fn shown_in_editor(client: &mut Client, case: &Case) -> Vec<Shown> {
    let diagnostics = client.pull_diagnostics(&case.name);
    let mut shown: Vec<Shown> = diagnostics.iter().map(Shown::by_editor).collect();
    shown.sort();
    shown
}

/// Types a broken line above the last one, lets the server analyse that, and takes it out again.
fn edit_and_undo(client: &mut Client, case: &Case) {
    let last_line = case.text.lines().count() - 1;
    let start = json!({"line": last_line, "character": 0});
    let below = json!({"line": last_line + 1, "character": 0});
    let edit =
        json!({"range": {"start": start, "end": start}, "text": "float typed = half_done(\n"});
    client.change(&case.name, 2, edit);
    client.pull_diagnostics(&case.name);
    let undo = json!({"range": {"start": start, "end": below}, "text": ""});
    client.change(&case.name, 3, undo);
}

#[test]
fn the_errors_are_those_that_are_marked() {
    let mut wrong = Vec::new();
    for case in all() {
        let errors: Vec<(u64, &str)> = checked(&case)
            .filter(|diagnostic| diagnostic["severity"] == "error")
            .map(|error| {
                (
                    error["line"].as_u64().unwrap(),
                    error["code"].as_str().unwrap(),
                )
            })
            .collect();
        let marks = case.marks(MARK);
        if errors != marks {
            wrong.push(format!("{}: marked {marks:?}, found {errors:?}", case.name));
        }
    }
    for diagnostic in items(&CHECKED) {
        if diagnostic["severity"] == "error" && text(&diagnostic["file"]).starts_with("include") {
            wrong.push(format!("an error in a header: {diagnostic}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn the_hazards_are_those_that_are_marked() {
    let is_of_hazards = |case: &Case| {
        ["// warning:", "// hint:", "// quiet:"]
            .iter()
            .any(|mark| case.text.contains(mark))
    };
    let mut wrong = Vec::new();
    for case in all().into_iter().filter(is_of_hazards) {
        // The cases share a folder, and are no stages of each other.
        let is_of_hazard = |found: &&Value| {
            found["code"] != "unused-variable" && found["code"] != "stage-mismatch"
        };
        for severity in ["warning", "hint"] {
            let found: Vec<(u64, &str)> = checked(&case)
                .filter(|found| found["severity"] == severity && is_of_hazard(found))
                .map(|found| {
                    (
                        found["line"].as_u64().unwrap(),
                        found["code"].as_str().unwrap(),
                    )
                })
                .collect();
            let marks = case.marks(&format!("// {severity}:"));
            if found != marks {
                wrong.push(format!("{}: marked {marks:?}, found {found:?}", case.name));
            }
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn an_editor_shows_what_check_reports() {
    let mut client = Client::pulling(workspace());
    let mut wrong = Vec::new();
    for case in all() {
        let mut reported: Vec<Shown> = checked(&case).map(Shown::by_check).collect();
        reported.sort();

        client.open(&case.name, &case.text);
        let opened = shown_in_editor(&mut client, &case);
        edit_and_undo(&mut client, &case);
        let undone = shown_in_editor(&mut client, &case);
        client.close(&case.name);

        for (moment, shown) in [("when opened", opened), ("after an undo", undone)] {
            if shown != reported {
                let name = &case.name;
                wrong.push(format!(
                    "{name} {moment}\n  check  {reported:?}\n  editor {shown:?}"
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn check_and_an_editor_hold_a_shader_against_the_same_floor() {
    let case = Case {
        name: "count.comp".into(),
        text: "#version 450
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(binding = 0) buffer Counts { uint total; };
void main() { atomicAdd(total, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelaxed); }
"
        .into(),
    };
    let floor = "[floor]\ndeny = [\"VulkanMemoryModelDeviceScope\"]";
    let workspace = Workspace::with(&[("shaderlens.toml", floor), (&case.name, &case.text)]);

    let checked = workspace.json(&["check", "--format", "json", &case.name]);
    let reported: Vec<Shown> = items(&checked).iter().map(Shown::by_check).collect();
    let rules: Vec<&str> = reported.iter().map(|shown| shown.rule.as_str()).collect();
    assert_eq!(rules, ["target-floor"]);

    let mut client = Client::pulling(workspace);
    client.open(&case.name, &case.text);
    assert_eq!(shown_in_editor(&mut client, &case), reported);
}
