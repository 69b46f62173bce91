//! Makefiles.

use super::script::{Command, Script, logical_lines, split, take_brackets, take_name};

const FIRST_PREREQUISITE: &str = "<";

/// A recipe sees the variables as they are at the end of the file, so those are read first.
pub(super) fn commands(text: &str) -> Vec<Command> {
    let mut script = Script::new(reference, &["CURDIR"]);
    let lines = logical_lines(text, '\\');
    for (_, line) in lines.iter().filter(|(_, line)| !line.starts_with('\t')) {
        assign(&mut script, without_comment(line));
    }
    script.conditions = 0;
    for (number, line) in &lines {
        if let Some(recipe) = line.strip_prefix('\t') {
            script.run_line(
                *number,
                recipe.trim_start_matches(['@', '-', '+', ' ', '\t']),
            );
        } else if !line.contains('=')
            && let Some((_, prerequisites)) = without_comment(line).rsplit_once(':')
        {
            start_rule(&mut script, prerequisites);
        }
    }
    script.commands
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

fn assign(script: &mut Script, line: &str) {
    let (name, rest) = take_name(line.trim_start_matches("export "));
    if ["ifeq", "ifneq", "ifdef", "ifndef"].contains(&name) {
        script.conditions += 1;
    } else if name == "endif" {
        script.conditions = script.conditions.saturating_sub(1);
    }
    let Some((operator, value)) = rest.split_once('=') else {
        return;
    };
    let value = value.trim();
    let value = value
        .strip_prefix("$(wildcard ")
        .and_then(|rest| rest.strip_suffix(')'))
        .unwrap_or(value);
    match operator.trim() {
        "+" if script.has(name) => script.assign(name, &format!("$({name}) {value}")),
        "?" if script.has(name) => {}
        "" | ":" | "::" | "?" | "+" => script.assign(name, value),
        _ => {}
    }
}

/// A `%` may stand for folders too.
fn start_rule(script: &mut Script, prerequisites: &str) {
    let listed = script.expand(prerequisites).concat();
    let first = split(&listed).into_iter().next().unwrap_or_default();
    let starts_name = first.starts_with('%') || first.contains("/%");
    script.set(
        FIRST_PREREQUISITE,
        vec![first.replace('%', if starts_name { "**/*" } else { "*" })],
    );
}

/// `$(NAME)`, `${NAME}`, `$<` and the other automatic variables.
fn reference(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix('$')?;
    let named = take_brackets(rest, '(', ')').or_else(|| take_brackets(rest, '{', '}'));
    match named.or_else(|| rest.split_at_checked(1))? {
        ("^", after) => Some((FIRST_PREREQUISITE, after)),
        found => Some(found),
    }
}
