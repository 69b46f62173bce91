//! PowerShell scripts.

use super::script::{Command, Script, logical_lines, split, take_brackets, take_name};

pub(super) fn commands(text: &str) -> Vec<Command> {
    let mut script = Script::new(reference, &["PSScriptRoot"]);
    // For each `{` that is open, whether it is that of a condition.
    let mut blocks: Vec<bool> = Vec::new();
    for (number, line) in logical_lines(text, '`') {
        let line = line.split('#').next().unwrap_or_default().trim();
        let (keyword, _) = take_name(line.trim_start_matches(['}', ' ']));
        let is_condition =
            ["if", "elseif", "else", "switch"].contains(&keyword.to_lowercase().as_str());
        if line.starts_with('}') {
            blocks.pop();
        }
        if line.ends_with('{') {
            blocks.push(is_condition || line == "{");
        }
        script.conditions = blocks.iter().filter(|&&is_if| is_if).count();
        statement(&mut script, number, line);
    }
    script.commands
}

fn statement(script: &mut Script, number: u32, line: &str) {
    let (keyword, rest) = take_name(line);
    if keyword.eq_ignore_ascii_case("foreach") {
        if let Some((header, body)) = take_brackets(rest.trim_start(), '(', ')')
            && let Some((variable, list)) = header.split_once(" in ")
        {
            script.start_loop(variable.trim().trim_start_matches('$'), &value_of(list));
            script.run_line(number, body.trim_matches(['{', '}', ' ']));
        }
        return;
    }
    let (name, after_name) = take_name(line.strip_prefix('$').unwrap_or_default());
    let operator = after_name.trim_start();
    if let Some(value) = operator.strip_prefix('=') {
        script.assign(name, &value_of(value));
    } else if let Some(value) = operator.strip_prefix("+=") {
        script.assign(name, &format!("${name} {}", value_of(value)));
    } else {
        script.run_line(number, line);
    }
}

/// A string, the words of an array, or the pattern that `Get-ChildItem` is given.
fn value_of(expression: &str) -> String {
    let inside = expression
        .trim()
        .trim_start_matches(['@', '('])
        .trim_end_matches(')');
    let words = split(&inside.replace(',', " "));
    let is_flag = |word: &&String| word.starts_with('-');
    let mut paths: Vec<&str> = words
        .iter()
        .skip(1)
        .filter(|word| !is_flag(word))
        .map(String::as_str)
        .collect();
    if words
        .iter()
        .any(|word| word.eq_ignore_ascii_case("-Recurse"))
    {
        paths.insert(paths.len().saturating_sub(1), "**");
    }
    match words.first().map(|first| first.to_lowercase()).as_deref() {
        Some("get-childitem" | "join-path") => paths.join("/"),
        // A program's folder may have spaces in it.
        Some(path) if path.ends_with(".exe") => path.replace(' ', ""),
        _ => words.join(" "),
    }
}

/// `$name`, `$($name)`, `@name`, each perhaps with `.FullName`, and `$env:NAME`.
fn reference(text: &str) -> Option<(&str, &str)> {
    const PATH: &str = ".FullName";
    let rest = text.strip_prefix(['$', '@'])?;
    if let Some((inside, after)) = take_brackets(rest, '(', ')') {
        return Some((inside.trim_start_matches('$').trim_end_matches(PATH), after));
    }
    let (name, after) = take_name(rest.strip_prefix("env:").unwrap_or(rest));
    (!name.is_empty()).then(|| (name, after.strip_prefix(PATH).unwrap_or(after)))
}
