//! Documentation in a form that can become Markdown or plain text, and in which users' text stays text.

use crate::dialect::Language;

#[derive(Clone, Debug)]
enum Part {
    Code(Option<Language>, String),
    /// Ours. Backticks in it mark code.
    Text(String),
    /// The user's, such as a comment.
    Quoted(String),
    Links(Vec<(String, String)>),
}

#[derive(Clone, Debug, Default)]
pub struct Doc(Vec<Part>);

impl Doc {
    pub fn code(language: Language, code: impl Into<String>) -> Doc {
        Doc(vec![Part::Code(Some(language), code.into())])
    }

    fn with(mut self, text: String, part: impl FnOnce(String) -> Part) -> Doc {
        self.0.extend((!text.is_empty()).then(|| part(text)));
        self
    }

    pub fn more_code(self, language: Language, code: impl Into<String>) -> Doc {
        self.with(code.into(), |code| Part::Code(Some(language), code))
    }

    /// Text whose columns must stay aligned.
    pub fn figure(self, text: impl Into<String>) -> Doc {
        self.with(text.into(), |text| Part::Code(None, text.trim_end().into()))
    }

    pub fn text(self, text: impl Into<String>) -> Doc {
        self.with(text.into(), Part::Text)
    }

    /// Short facts on one line.
    pub fn facts(self, facts: impl IntoIterator<Item = Option<String>>) -> Doc {
        self.text(
            facts
                .into_iter()
                .flatten()
                .filter(|fact| !fact.is_empty())
                .collect::<Vec<String>>()
                .join(" · "),
        )
    }

    pub fn quoted(self, text: impl Into<String>) -> Doc {
        self.with(text.into(), Part::Quoted)
    }

    pub fn links(mut self, links: Vec<(String, String)>) -> Doc {
        self.0
            .extend((!links.is_empty()).then_some(Part::Links(links)));
        self
    }

    pub fn then(mut self, more: Doc) -> Doc {
        self.0.extend(more.0);
        self
    }

    pub fn render(&self, as_markdown: bool) -> String {
        let parts = self.0.iter().map(|part| {
            if as_markdown {
                markdown(part)
            } else {
                plain(part)
            }
        });
        parts.collect::<Vec<String>>().join("\n\n")
    }
}

fn plain(part: &Part) -> String {
    match part {
        Part::Code(_, text) | Part::Text(text) | Part::Quoted(text) => text.clone(),
        Part::Links(links) => links
            .iter()
            .map(|(title, address)| format!("{title}: {address}"))
            .collect::<Vec<String>>()
            .join("\n"),
    }
}

fn markdown(part: &Part) -> String {
    match part {
        Part::Code(language, code) => {
            let longest_run = code
                .split(|character: char| character != '`')
                .map(str::len)
                .max()
                .unwrap_or(0);
            let fence = "`".repeat(3.max(longest_run + 1));
            format!(
                "{fence}{}\n{code}\n{fence}",
                language.map_or("text", Language::id)
            )
        }
        Part::Text(text) => {
            let pieces = text.split('`').enumerate().map(|(position, piece)| {
                if position % 2 == 0 {
                    escaped(piece, "\\*<[")
                } else {
                    piece.into()
                }
            });
            pieces.collect::<Vec<String>>().join("`")
        }
        Part::Quoted(text) => text
            .lines()
            .map(|line| escaped(line.trim(), "\\`*_<>[]#&~|!="))
            .collect::<Vec<String>>()
            .join("  \n"),
        Part::Links(links) => links
            .iter()
            .map(|(title, address)| format!("[{title}]({address})"))
            .collect::<Vec<String>>()
            .join(" · "),
    }
}

fn escaped(text: &str, special: &str) -> String {
    text.chars()
        .flat_map(|character| {
            special
                .contains(character)
                .then_some('\\')
                .into_iter()
                .chain([character])
        })
        .collect()
}
