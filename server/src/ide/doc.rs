//! Documentation in a form that can become Markdown or plain text, and in which users' text stays text.

use crate::dialect::Language;

/// What stands between facts, or links, on one line.
const SEPARATOR: &str = " · ";
/// The characters that Markdown must take literally in our text, and in the user's.
const SPECIAL_IN_TEXT: &str = "\\*<[";
const SPECIAL_IN_QUOTES: &str = "\\`*_<>[]#&~|!=";

/// A sequence of paragraphs. Adding one that is empty does nothing.
#[derive(Clone, Debug, Default)]
pub struct Doc(Vec<Part>);

#[derive(Clone, Debug)]
enum Part {
    Code(Language, String),
    /// Text whose columns must stay aligned.
    Figure(String),
    /// Ours. Backticks in it mark code.
    Text(String),
    /// The user's, such as a comment.
    Quoted(String),
    Links(Vec<Link>),
}

#[derive(Clone, Debug)]
pub struct Link {
    title: String,
    address: String,
}

impl Link {
    pub fn new(title: &str, address: impl Into<String>) -> Link {
        Link {
            title: title.into(),
            address: address.into(),
        }
    }

    fn plain(&self) -> String {
        format!("{}: {}", self.title, self.address)
    }

    fn markdown(&self) -> String {
        format!("[{}]({})", self.title, self.address)
    }
}

impl Doc {
    pub fn code(language: Language, code: impl Into<String>) -> Doc {
        Doc(vec![Part::Code(language, code.into())])
    }

    pub fn more_code(self, language: Language, code: impl Into<String>) -> Doc {
        self.with(Part::Code(language, code.into()))
    }

    pub fn figure(self, text: &str) -> Doc {
        self.with(Part::Figure(text.trim_end().into()))
    }

    pub fn text(self, text: impl Into<String>) -> Doc {
        self.with(Part::Text(text.into()))
    }

    pub fn facts(self, facts: impl IntoIterator<Item = Option<String>>) -> Doc {
        self.text(on_one_line(facts))
    }

    pub fn quoted(self, text: impl Into<String>) -> Doc {
        self.with(Part::Quoted(text.into()))
    }

    pub fn links(self, links: impl IntoIterator<Item = Link>) -> Doc {
        self.with(Part::Links(links.into_iter().collect()))
    }

    /// Links stay at the end.
    pub fn then(mut self, more: Doc) -> Doc {
        let links = self.0.pop_if(|part| matches!(part, Part::Links(_)));
        self.0.extend(more.0.into_iter().chain(links));
        self
    }

    fn with(mut self, part: Part) -> Doc {
        if !part.is_empty() {
            self.0.push(part);
        }
        self
    }

    pub fn markdown(&self) -> String {
        joined(&self.0, Part::markdown, "\n\n")
    }

    pub fn plain(&self) -> String {
        joined(&self.0, Part::plain, "\n\n")
    }

    /// In the form that a client asks for.
    pub fn render(&self, as_markdown: bool) -> String {
        if as_markdown {
            self.markdown()
        } else {
            self.plain()
        }
    }
}

/// Short facts, without those that are missing or empty.
pub fn on_one_line(facts: impl IntoIterator<Item = Option<String>>) -> String {
    let mut facts: Vec<String> = facts.into_iter().flatten().collect();
    facts.retain(|fact| !fact.is_empty());
    facts.join(SEPARATOR)
}

impl Part {
    fn is_empty(&self) -> bool {
        match self {
            Part::Code(_, text) | Part::Figure(text) | Part::Text(text) | Part::Quoted(text) => {
                text.is_empty()
            }
            Part::Links(links) => links.is_empty(),
        }
    }

    fn plain(&self) -> String {
        match self {
            Part::Code(_, text) | Part::Figure(text) | Part::Text(text) | Part::Quoted(text) => {
                text.clone()
            }
            Part::Links(links) => joined(links, Link::plain, "\n"),
        }
    }

    fn markdown(&self) -> String {
        match self {
            Part::Code(language, code) => fenced(language.id(), code),
            Part::Figure(text) => fenced("text", text),
            Part::Text(text) => escaped_outside_code(text),
            Part::Quoted(text) => {
                let lines = text.lines().map(str::trim);
                // Two spaces at the end of a line keep its break.
                joined(lines, quoted_line, "  \n")
            }
            Part::Links(links) => joined(links, Link::markdown, SEPARATOR),
        }
    }
}

fn joined<T>(items: impl IntoIterator<Item = T>, show: fn(T) -> String, separator: &str) -> String {
    let shown: Vec<String> = items.into_iter().map(show).collect();
    shown.join(separator)
}

/// The fence is longer than any run of backticks in the code, which could otherwise end it.
fn fenced(language: &str, code: &str) -> String {
    let runs = code.split(|character: char| character != '`');
    let longest_run = runs.map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest_run + 1));
    format!("{fence}{language}\n{code}\n{fence}")
}

/// A line that starts like an item of a list would be renumbered, and swallow the lines below it.
fn quoted_line(line: &str) -> String {
    let mut text = escaped(line, SPECIAL_IN_QUOTES);
    let after_number = text.trim_start_matches(|first: char| first.is_ascii_digit());
    let marks: &[char] = if after_number.len() < text.len() {
        &['.', ')']
    } else {
        &['-', '+']
    };
    if after_number.starts_with(marks) {
        text.insert(text.len() - after_number.len(), '\\');
    }
    text
}

fn escaped_outside_code(text: &str) -> String {
    let mut pieces: Vec<String> = text.split('`').map(String::from).collect();
    for prose in pieces.iter_mut().step_by(2) {
        *prose = escaped(prose, SPECIAL_IN_TEXT);
    }
    pieces.join("`")
}

fn escaped(text: &str, special: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if special.contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_like_a_list_stay_as_they_were_written() {
        let doc =
            Doc::default().quoted("Steps:\n1. blur\n1) again\n- first\n+ second\n2.5 is the gain");
        assert_eq!(
            doc.markdown(),
            "Steps:  \n1\\. blur  \n1\\) again  \n\\- first  \n\\+ second  \n2\\.5 is the gain"
        );
    }
}
