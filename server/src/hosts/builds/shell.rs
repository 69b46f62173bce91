//! POSIX shell scripts.

use super::script::{Command, Script, logical_lines, take_brackets, take_name};

/// What `reference` calls `$(dirname "$0")` and its kin.
const OWN_FOLDER: &str = "dirname";

pub(super) fn commands(text: &str) -> Vec<Command> {
    let mut script = Script::new(reference, &[OWN_FOLDER]);
    for (number, line) in logical_lines(text, '\\') {
        let code = line.split(" #").next().unwrap_or_default();
        for part in code
            .split(';')
            .filter(|_| !line.trim_start().starts_with('#'))
        {
            statement(&mut script, number, part.trim());
        }
    }
    script.commands
}

fn statement(script: &mut Script, number: u32, text: &str) {
    let (word, rest) = take_name(text);
    match word {
        "if" | "case" => script.conditions += 1,
        "fi" | "esac" => script.conditions = script.conditions.saturating_sub(1),
        "for" => {
            if let Some((name, list)) = rest.split_once(" in ") {
                script.start_loop(name.trim(), list);
            }
        }
        "do" | "then" | "else" | "export" | "local" | "readonly" => {
            simple_statement(script, number, rest.trim_start())
        }
        _ => simple_statement(script, number, text),
    }
}

fn simple_statement(script: &mut Script, number: u32, text: &str) {
    let (name, rest) = take_name(text);
    if let Some(value) = rest.strip_prefix('=') {
        script.assign(name, &unquoted(value));
    } else if let Some(value) = rest.strip_prefix("+=") {
        script.assign(name, &format!("${{{name}}} {}", unquoted(value)));
    } else {
        // An array gives its words, though it is quoted.
        let has_array = text.contains("[@]");
        script.run_line(
            number,
            &if has_array {
                unquoted(text)
            } else {
                text.into()
            },
        );
    }
}

/// An array becomes its words.
fn unquoted(value: &str) -> String {
    let words = take_brackets(value, '(', ')').map_or(value, |(inside, _)| inside);
    words.replace(['"', '\''], "")
}

/// `$NAME`, `${NAME}`, `${NAME[@]}`, and what a command prints.
fn reference(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix('$')?;
    if let Some((inside, after)) = take_brackets(rest, '{', '}') {
        return Some((inside.trim_end_matches("[@]"), after));
    }
    if let Some((command, after)) = take_brackets(rest, '(', ')') {
        let is_own_folder = command.contains(OWN_FOLDER)
            && (command.contains("$0") || command.contains("BASH_SOURCE"));
        return Some((if is_own_folder { OWN_FOLDER } else { command }, after));
    }
    match take_name(rest) {
        ("", _) => Some(("", rest.strip_prefix(['@', '*'])?)),
        named => Some(named),
    }
}
