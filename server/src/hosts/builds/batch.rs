//! Windows batch files.

use super::script::{Command, Script, logical_lines, take_brackets, take_name};

const OWN_FOLDER: &str = "~dp0";

pub(super) fn commands(text: &str) -> Vec<Command> {
    let mut script = Script::new(reference, &[OWN_FOLDER]);
    // For each `(` that is open, whether it is that of an `if`.
    let mut blocks: Vec<bool> = Vec::new();
    for (number, line) in logical_lines(text, '^') {
        let line = line.trim().trim_start_matches('@');
        if line.starts_with(')') {
            blocks.pop();
        }
        let is_condition = strip_word(line, "if").is_some() || line.starts_with(')');
        if line.ends_with('(') {
            blocks.push(is_condition);
        }
        script.conditions =
            blocks.iter().filter(|&&is_if| is_if).count() + usize::from(is_condition);
        statement(&mut script, number, line);
    }
    script.commands
}

fn statement(script: &mut Script, number: u32, line: &str) {
    if let Some(header) = strip_word(line, "for") {
        if let Some(body) = start_loop(script, header) {
            script.run_line(number, body.trim_matches(['(', ')', ' ']));
        }
    } else if let Some(assignment) = assignment_in(line) {
        let unquoted = assignment
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        if let Some((name, value)) = unquoted.unwrap_or(assignment).split_once('=') {
            script.assign(name.trim(), value);
        }
    } else if strip_word(line, "rem").is_none() && !line.starts_with("::") {
        script.run_line(number, line);
    }
}

/// After `set`, also where that follows an `if` on its line.
fn assignment_in(line: &str) -> Option<&str> {
    let Some(condition) = strip_word(line, "if") else {
        return strip_word(line, "set");
    };
    let set = condition.to_ascii_lowercase().find(" set ")?;
    strip_word(&condition[set + 1..], "set")
}

/// `[/r] %%f in (list) do body`. Returns the body.
fn start_loop<'a>(script: &mut Script, header: &'a str) -> Option<&'a str> {
    let (options, rest) = header.split_at(header.find("%%")?);
    let (name, rest) = loop_variable(&rest[1..])?;
    let (list, rest) = take_brackets(strip_word(rest.trim_start(), "in")?, '(', ')')?;
    match options.trim().to_ascii_lowercase().as_str() {
        "" => script.start_loop(name, &list.replace(',', " ")),
        "/r" | "/r ." => {
            script.start_loop(name, &format!("**/{}", list.trim().replace(' ', " **/")))
        }
        _ => script.forget(name),
    }
    strip_word(rest.trim_start(), "do")
}

fn strip_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = take_name(line);
    first.eq_ignore_ascii_case(word).then(|| rest.trim_start())
}

/// `%NAME%`, `!NAME!`, `%1`, `%~dp0`, and a loop's `%%f`. With modifiers, as in `%%~nf`, the value is not known.
fn reference(text: &str) -> Option<(&str, &str)> {
    let mark = text
        .chars()
        .next()
        .filter(|mark| ['%', '!'].contains(mark))?;
    let rest = &text[1..];
    let is_argument = rest.starts_with(|first: char| first == '~' || first.is_ascii_digit());
    if mark == '%' && is_argument {
        let digit = rest
            .bytes()
            .take(12)
            .position(|byte| byte.is_ascii_digit())?;
        return Some(rest.split_at(digit + 1));
    }
    if rest.starts_with('%') {
        return loop_variable(rest);
    }
    let (name, after) = take_name(rest);
    Some((name, after.strip_prefix(mark)?))
}

/// `%f`. The name keeps its mark, since `%%f` and `%f%` are two variables.
fn loop_variable(text: &str) -> Option<(&str, &str)> {
    let (_, after) = take_name(text.strip_prefix('%')?.trim_start_matches('~'));
    Some(text.split_at(text.len() - after.len()))
}
