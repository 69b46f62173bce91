//! What a rule is, and what it reports.

use crate::source::Span;

/// From the most severe to the least.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, serde::Serialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Hint,
    Off,
}

impl Level {
    pub fn name(self) -> &'static str {
        ["error", "warning", "hint", "off"][self as usize]
    }
}

#[derive(Debug)]
pub struct Rule {
    /// Stable: users put it in settings and comments.
    pub name: &'static str,
    pub level: Level,
    pub explanation: &'static str,
    /// A wrong shader and its right twin, or nothing. Line 1 gives the compiler's flags, and tests run both.
    pub examples: &'static [&'static str],
}

impl Rule {
    pub fn at(&'static self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            rule: self,
            level: self.level,
            span,
            message: message.into(),
            help: None,
            related: Vec::new(),
            fixes: Vec::new(),
        }
    }

    pub fn summary(&self) -> &'static str {
        self.explanation
            .split_inclusive(". ")
            .next()
            .unwrap_or("")
            .trim()
    }
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub rule: &'static Rule,
    pub level: Level,
    pub span: Span,
    pub message: String,
    /// The way out.
    pub help: Option<String>,
    pub related: Vec<(Span, String)>,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    /// Each replaces a span.
    pub edits: Vec<(Span, String)>,
    /// It cannot change what the author meant, so `check --fix` applies it.
    pub is_safe: bool,
}

impl Fix {
    pub fn new(title: impl Into<String>, span: Span, text: impl Into<String>) -> Fix {
        Fix {
            title: title.into(),
            edits: vec![(span, text.into())],
            is_safe: false,
        }
    }

    pub fn safe(self) -> Fix {
        Fix {
            is_safe: true,
            ..self
        }
    }
}

impl Diagnostic {
    /// For readers that have no place of their own for the help.
    pub fn full_message(&self) -> String {
        self.help.as_ref().map_or_else(
            || self.message.clone(),
            |help| format!("{}\nhelp: {help}", self.message),
        )
    }

    pub fn help(self, help: impl Into<String>) -> Diagnostic {
        Diagnostic {
            help: Some(help.into()),
            ..self
        }
    }

    /// Builtins have no place to point at.
    pub fn related(mut self, span: Span, message: impl Into<String>) -> Diagnostic {
        if span.file != crate::source::FileId::GENERATED {
            self.related.push((span, message.into()));
        }
        self
    }

    pub fn fix(mut self, fix: impl Into<Option<Fix>>) -> Diagnostic {
        self.fixes.extend(fix.into());
        self
    }

    /// Makes an error a warning unless the compiler surely rejects it.
    pub fn error_if(self, is_sure: bool) -> Diagnostic {
        Diagnostic {
            level: if is_sure {
                Level::Error
            } else {
                Level::Warning
            },
            ..self
        }
    }

    /// Offers the nearest spelling, if there is one.
    pub fn suggest(self, nearest: Option<&str>) -> Diagnostic {
        let span = self.span;
        nearest.into_iter().fold(self, |this, name| {
            this.help(format!("did you mean `{name}`?")).fix(Fix::new(
                format!("Change to `{name}`"),
                span,
                name,
            ))
        })
    }
}
