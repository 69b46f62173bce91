//! What the scripting languages have in common: variables, loops, and lines of words.

use rustc_hash::FxHashMap;

/// These stand around the name of a variable whose value we do not have.
const UNKNOWN: (char, char) = ('\u{1}', '\u{2}');
/// In a value that holds only under some condition.
const UNSURE: char = '\u{3}';

/// A variable that doubles itself must not fill the memory.
const LONGEST_VALUE: usize = 1 << 15;
const MOST_BYTES: usize = 32 << 20;
const LONGEST_BRACKETS: usize = 2_048;
const MOST_TURNS: usize = 1_024;

/// One run of a program, with its variables filled in.
pub(super) struct Command {
    /// Counted from 1.
    pub line: u32,
    pub words: Vec<String>,
    /// It may be run with other words, or in another folder.
    pub is_unsure: bool,
}

/// For text that starts with a use of a variable: the variable's name, and the text after the use.
pub(super) type Reference = fn(&str) -> Option<(&str, &str)>;

pub(super) struct Script {
    reference: Reference,
    /// A loop's variable has a value for each turn, and so has one that is made from it. Case does not count.
    variables: FxHashMap<String, Vec<String>>,
    /// How many conditions are open.
    pub conditions: usize,
    has_moved: bool,
    bytes_made: usize,
    pub commands: Vec<Command>,
}

impl Script {
    /// `here` are the variables that hold the script's own folder.
    pub fn new(reference: Reference, here: &[&str]) -> Script {
        let own_folder = |name: &&str| (name.to_lowercase(), vec!["./".to_owned()]);
        Script {
            reference,
            variables: here.iter().map(own_folder).collect(),
            conditions: 0,
            has_moved: false,
            bytes_made: 0,
            commands: Vec::new(),
        }
    }

    /// The text once for each turn of the loops whose variables it uses.
    pub fn expand(&mut self, text: &str) -> Vec<String> {
        let mut turns = 1;
        let mut expanded: Vec<String> = Vec::new();
        while expanded.len() < turns && self.bytes_made < MOST_BYTES {
            let (filled, needed) = self.fill(text, expanded.len());
            turns = needed.min(MOST_TURNS);
            self.bytes_made += filled.len();
            expanded.push(filled);
        }
        expanded
    }

    /// The text in one turn, and how many turns there are.
    fn fill(&self, mut text: &str, turn: usize) -> (String, usize) {
        let mut filled = String::new();
        let mut turns = 1;
        while let Some(letter) = text.chars().next() {
            if filled.len() > LONGEST_VALUE {
                return (unknown(""), 1);
            }
            let Some((name, rest)) = (self.reference)(text) else {
                filled.push(letter);
                text = &text[letter.len_utf8()..];
                continue;
            };
            match self.variables.get(&name.to_lowercase()) {
                Some(values) if !values.is_empty() => {
                    filled += &values[turn % values.len()];
                    turns = turns.max(values.len());
                }
                _ => filled += &unknown(name),
            }
            text = rest;
        }
        (filled, turns)
    }

    pub fn has(&self, name: &str) -> bool {
        self.variables.contains_key(&name.to_lowercase())
    }

    pub fn assign(&mut self, name: &str, text: &str) {
        let values = self.expand(text);
        self.set(name, values);
    }

    pub fn set(&mut self, name: &str, mut values: Vec<String>) {
        if self.conditions > 0 {
            for value in &mut values {
                value.push(UNSURE);
            }
        }
        self.variables.insert(name.to_lowercase(), values);
    }

    pub fn forget(&mut self, name: &str) {
        self.variables.remove(&name.to_lowercase());
    }

    /// Gives the variable each word of the list in turn.
    pub fn start_loop(&mut self, name: &str, list: &str) {
        let values = self
            .expand(list)
            .iter()
            .flat_map(|list| split(list))
            .collect();
        self.set(name, values);
    }

    /// A line may hold several commands, as in `a && b`.
    pub fn run_line(&mut self, line: u32, text: &str) {
        for filled in self.expand(text) {
            let words = split(&filled);
            for command in words.split(|word| ["&&", "||", "|", "&", ";"].contains(&word.as_str()))
            {
                let before_redirection =
                    command.iter().take_while(|word| !word.contains(['>', '<']));
                self.run(line, before_redirection.cloned().collect());
            }
        }
    }

    pub fn run(&mut self, line: u32, mut words: Vec<String>) {
        let is_unsure = self.has_moved || words.iter().any(|word| word.contains(UNSURE));
        for word in &mut words {
            word.retain(|letter| letter != UNSURE);
        }
        words.retain(|word| !word.is_empty());
        if let [program, .., folder] = &words[..]
            && ["cd", "pushd", "set-location", "push-location"]
                .contains(&program.to_lowercase().as_str())
        {
            self.has_moved |= folder != "./";
        }
        self.commands.push(Command {
            line,
            words,
            is_unsure,
        });
    }
}

/// The name stays, since it may tell which program it is.
pub(super) fn unknown(name: &str) -> String {
    let letters: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    format!("{}{letters}{}", UNKNOWN.0, UNKNOWN.1)
}

pub(super) fn has_unknown(word: &str) -> bool {
    word.contains(UNKNOWN.0)
}

/// A path with forward slashes, and with a `*` for each part that is not known.
pub fn as_pattern(word: &str) -> String {
    let mut pattern = String::new();
    for (index, piece) in word.split([UNKNOWN.0, UNKNOWN.1]).enumerate() {
        if index % 2 == 0 {
            pattern += piece;
        } else if !pattern.ends_with('*') {
            pattern.push('*');
        }
    }
    pattern.replace('\\', "/")
}

/// At spaces outside quotes. A backslash is a letter like any other, as it is in Windows paths.
pub(super) fn split(text: &str) -> Vec<String> {
    let mut words: Vec<String> = vec![String::new()];
    let mut quote: Option<char> = None;
    for letter in text.chars() {
        match (quote, letter) {
            (Some(open), _) if letter == open => quote = None,
            (None, '"' | '\'') => quote = Some(letter),
            (None, ';') => words.extend([";".into(), String::new()]),
            (None, _) if letter.is_whitespace() => words.push(String::new()),
            _ => {
                let last = words.len() - 1;
                words[last].push(letter);
            }
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Each line with its number, after those that end in `continuation` are joined to the next.
pub(super) fn logical_lines(text: &str, continuation: char) -> Vec<(u32, String)> {
    let mut lines: Vec<(u32, String)> = Vec::new();
    let mut is_continued = false;
    for (line, number) in text.lines().zip(1..) {
        let before_mark = line.trim_end().strip_suffix(continuation);
        let part = before_mark.unwrap_or(line);
        match lines.last_mut() {
            Some((_, last)) if is_continued => *last += &format!(" {}", part.trim_start()),
            _ => lines.push((number, part.into())),
        }
        is_continued = before_mark.is_some();
    }
    lines
}

/// The name that the text starts with, which may be empty, and the rest.
pub(super) fn take_name(text: &str) -> (&str, &str) {
    let is_part = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    text.split_at(text.len() - text.trim_start_matches(is_part).len())
}

/// What the brackets hold that the text starts with, and the text after them.
pub(super) fn take_brackets(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(open)?;
    let mut depth = 1;
    for (at, letter) in inside.char_indices().take(LONGEST_BRACKETS) {
        depth += i32::from(letter == open) - i32::from(letter == close);
        if depth == 0 {
            return Some((&inside[..at], &inside[at + 1..]));
        }
    }
    None
}
