//! Meson's files. An expression is turned into words with `${name}` for each variable.

use super::script::{Command, Script, split, take_brackets, take_name};

const INPUT: &str = "@INPUT@";

pub(super) fn commands(text: &str) -> Vec<Command> {
    let mut script = Script::new(reference, &["current_source_dir"]);
    for (number, statement) in statements(text) {
        let (word, rest) = take_name(statement.trim_start());
        let rest = rest.trim_start();
        match word {
            "if" => script.conditions += 1,
            "endif" => script.conditions = script.conditions.saturating_sub(1),
            "foreach" => {
                if let Some((variable, list)) = rest.split_once(':') {
                    script.start_loop(variable.trim(), &words_of(list));
                }
            }
            _ => assign_or_run(&mut script, number, word, rest),
        }
    }
    script.commands
}

/// A statement goes on while a bracket is open.
fn statements(text: &str) -> Vec<(u32, String)> {
    let mut all: Vec<(u32, String)> = Vec::new();
    let mut depth: usize = 0;
    for (line, number) in text.lines().zip(1..) {
        let code = line.split('#').next().unwrap_or_default();
        match all.last_mut() {
            Some((_, last)) if depth > 0 => *last += code,
            _ => all.push((number, code.into())),
        }
        depth = (depth + code.matches(['(', '[']).count())
            .saturating_sub(code.matches([')', ']']).count());
    }
    all
}

/// A generator is kept as its command, with its input still to be filled in.
fn assign_or_run(script: &mut Script, number: u32, name: &str, rest: &str) {
    if let Some(command) = argument(rest, "command") {
        let input = argument(rest, "input").map(words_of).unwrap_or_default();
        script.run_line(number, &words_of(command).replace(INPUT, &input));
    } else if let Some((_, call)) = rest.split_once("generator(") {
        let program = call.split(',').next().unwrap_or_default();
        let arguments = argument(call, "arguments").unwrap_or_default();
        script.assign(
            name,
            &format!("{} {}", words_of(program), words_of(arguments)),
        );
    } else if let Some((before, inputs)) = rest.split_once(".process(") {
        let generator = split(&before.replace(['=', '+', '[', ',', '('], " "))
            .pop()
            .unwrap_or(name.into());
        let command = script.expand(&format!("${{{generator}}}")).concat();
        script.run_line(number, &command.replace(INPUT, &words_of(inputs)));
    } else if let Some(value) = rest.strip_prefix("+=") {
        script.assign(name, &format!("${{{name}}} {}", words_of(value)));
    } else if let Some(value) = rest.strip_prefix('=') {
        script.assign(name, &words_of(value));
    }
}

/// The value of `key : value`, up to the next key.
fn argument<'a>(call: &'a str, key: &str) -> Option<&'a str> {
    let after_keys = call
        .match_indices(key)
        .map(|(at, _)| call[at + key.len()..].trim_start());
    let value = after_keys
        .filter_map(|rest| rest.strip_prefix(':'))
        .next()?;
    let starts_key = |&(at, _): &(usize, &str)| {
        take_name(value[at + 1..].trim_start())
            .1
            .trim_start()
            .starts_with(':')
    };
    Some(
        value
            .match_indices(',')
            .find(starts_key)
            .map_or(value, |(at, _)| &value[..at]),
    )
}

/// Strings and variables, which `/` and `+` may join. Calls such as `files(...)` give their arguments.
fn words_of(expression: &str) -> String {
    let mut words = String::new();
    let mut rest = expression.split("required").next().unwrap_or_default();
    while let Some(letter) = rest.chars().next() {
        let (name, after_name) = take_name(rest);
        rest = &rest[letter.len_utf8()..];
        if letter == '\'' {
            let (string, after) = rest.split_once('\'').unwrap_or((rest, ""));
            words += &string.replace("@OUTPUT@", "${}");
            rest = after;
        } else if !name.is_empty() {
            let is_value = name == "current_source_dir" || !after_name.starts_with(['(', '.']);
            if is_value {
                words += &format!("${{{name}}}");
            }
            rest = after_name;
        } else if matches!(letter, ',' | '[' | ']') {
            words.push(' ');
        } else if letter == '/' {
            words.push('/');
        } else if letter == '+' && words.ends_with('}') && !rest.trim_start().starts_with('\'') {
            words.push(' ');
        }
    }
    words
}

fn reference(text: &str) -> Option<(&str, &str)> {
    take_brackets(text.strip_prefix('$')?, '{', '}')
}
