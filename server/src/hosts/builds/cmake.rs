//! CMake's files. A list is one value with `;` between its items, as it is in CMake.

use super::script::{Command, Script, take_brackets, take_name};

const OWN_FOLDER: &[&str] = &["CMAKE_CURRENT_SOURCE_DIR", "CMAKE_CURRENT_LIST_DIR"];
/// Each ends the words of a `COMMAND`.
const KEYWORDS: &[&str] = &[
    "COMMAND",
    "OUTPUT",
    "DEPENDS",
    "MAIN_DEPENDENCY",
    "IMPLICIT_DEPENDS",
    "DEPFILE",
    "BYPRODUCTS",
    "COMMENT",
    "WORKING_DIRECTORY",
    "VERBATIM",
    "APPEND",
    "COMMAND_EXPAND_LISTS",
    "USES_TERMINAL",
    "SOURCES",
    "RESULT_VARIABLE",
    "OUTPUT_VARIABLE",
];

pub(super) fn commands(text: &str) -> Vec<Command> {
    let mut script = Script::new(reference, OWN_FOLDER);
    let mut rest = text;
    let mut line = 1;
    while !rest.is_empty() {
        let (name, after_name) = take_name(rest.trim_start_matches([' ', '\t']));
        let after = match after_name.trim_start_matches(' ').strip_prefix('(') {
            Some(inside) => {
                let (arguments, after) = take_arguments(inside);
                call(&mut script, line, &name.to_lowercase(), &arguments);
                after
            }
            None => after_name.split_once('\n').map_or("", |(_, next)| next),
        };
        line += rest[..rest.len() - after.len()].matches('\n').count() as u32;
        rest = after;
    }
    script.commands
}

/// Up to the `)`, without quotes and comments, and with `;` between them. Returns the text after the `)` too.
fn take_arguments(text: &str) -> (String, &str) {
    let mut arguments = String::new();
    let mut depth = 1;
    let mut is_quoted = false;
    let mut is_comment = false;
    for (at, letter) in text.char_indices() {
        match letter {
            _ if is_comment => is_comment = letter != '\n',
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => arguments.push(letter),
            '#' => is_comment = true,
            ')' if depth == 1 => return (arguments, &text[at + 1..]),
            '(' => depth += 1,
            ')' => depth -= 1,
            _ if letter.is_whitespace() => arguments.push(';'),
            _ => arguments.push(letter),
        }
    }
    (arguments, "")
}

fn items(list: &str) -> Vec<&str> {
    list.split(';').filter(|item| !item.is_empty()).collect()
}

fn call(script: &mut Script, line: u32, name: &str, arguments: &str) {
    match (name, &items(arguments)[..]) {
        ("if", _) => script.conditions += 1,
        ("endif", _) => script.conditions = script.conditions.saturating_sub(1),
        ("set", [variable, values @ ..]) => {
            let before_options = values
                .split(|&word| word == "CACHE" || word == "PARENT_SCOPE")
                .next();
            script.assign(variable, &before_options.unwrap_or_default().join(";"));
        }
        ("list", ["APPEND", variable, values @ ..]) if script.has(variable) => {
            script.assign(variable, &format!("${{{variable}}};{}", values.join(";")));
        }
        ("list", ["APPEND", variable, values @ ..]) | ("file", ["GLOB", variable, values @ ..]) => {
            script.assign(variable, &values.join(";").replace("CONFIGURE_DEPENDS", ""));
        }
        ("file", ["GLOB_RECURSE", variable, patterns @ ..]) => {
            script.assign(
                variable,
                &patterns
                    .join(";")
                    .replace("CONFIGURE_DEPENDS", "")
                    .replace("*.", "**/*."),
            );
        }
        ("find_program", [variable, "NAMES", program, ..] | [variable, program, ..]) => {
            script.assign(variable, program)
        }
        ("foreach", [variable, "IN", "LISTS", lists @ ..]) => {
            start_loop(script, variable, &format!("${{{}}}", lists.join("};${")))
        }
        ("foreach", [variable, "IN", "ITEMS", values @ ..] | [variable, values @ ..]) => {
            start_loop(script, variable, &values.join(";"))
        }
        ("add_custom_command" | "add_custom_target" | "execute_process", _) => {
            run(script, line, arguments)
        }
        ("get_filename_component", [variable, ..]) | ("string", [.., variable]) => {
            script.forget(variable)
        }
        _ => {}
    }
}

fn start_loop(script: &mut Script, variable: &str, list: &str) {
    let values = script.expand(list).join(";");
    script.set(
        variable,
        items(&values).into_iter().map(String::from).collect(),
    );
}

fn run(script: &mut Script, line: u32, arguments: &str) {
    for filled in script.expand(arguments) {
        let words = items(&filled);
        for (index, _) in words
            .iter()
            .enumerate()
            .filter(|&(_, &word)| word == "COMMAND")
        {
            let own = words[index + 1..]
                .iter()
                .take_while(|word| !KEYWORDS.contains(word));
            script.run(
                line,
                own.filter(|&&word| word != "ARGS")
                    .map(|&word| word.into())
                    .collect(),
            );
        }
    }
}

/// `${NAME}`, and `$ENV{NAME}` and generator expressions, whose values are not known.
fn reference(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix('$')?;
    take_brackets(rest.strip_prefix("ENV").unwrap_or(rest), '{', '}')
        .or_else(|| take_brackets(rest, '<', '>'))
}
