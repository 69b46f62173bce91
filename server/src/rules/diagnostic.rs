//! What a rule reports.

use super::{Fix, Rule};
use crate::source::{FileId, Premise, Span};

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
    /// What it rests on, which decides the doubts that hide it.
    pub premise: Premise,
    /// It holds only for the stage that the flags give the entry point.
    pub rests_on_profile: bool,
    /// Set if only another configuration than the active one has it.
    pub in_branch: Option<InBranch>,
}

#[derive(Clone, Debug)]
pub struct InBranch {
    /// The rule that reports it in that configuration.
    pub rule: &'static Rule,
    /// The `-D` and `-U` flags that lead there from the active one.
    pub defines: Vec<String>,
}

impl Diagnostic {
    /// The rule that finds the mistake where its text is compiled.
    pub fn own_rule(&self) -> &'static Rule {
        self.in_branch
            .as_ref()
            .map_or(self.rule, |branch| branch.rule)
    }

    /// For readers that have no place of their own for the help.
    pub fn full_message(&self) -> String {
        match &self.help {
            Some(help) => format!("{}\nhelp: {help}", self.message),
            None => self.message.clone(),
        }
    }

    pub fn help(&mut self, help: impl Into<String>) -> &mut Diagnostic {
        self.help = Some(help.into());
        self
    }

    /// Builtins have no place to point at.
    pub fn related(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        if span.file != FileId::GENERATED {
            self.related.push((span, message.into()));
        }
        self
    }

    pub fn fix(&mut self, fix: impl Into<Option<Fix>>) -> &mut Diagnostic {
        self.fixes.extend(fix.into());
        self
    }

    /// Makes it an error if the compiler surely rejects the shader, and else a warning.
    pub fn error_if(&mut self, is_sure: bool) -> &mut Diagnostic {
        self.level = if is_sure {
            Level::Error
        } else {
            Level::Warning
        };
        self
    }

    pub fn only_warn(&mut self) -> &mut Diagnostic {
        self.error_if(false)
    }

    pub fn rests_on(&mut self, premise: Premise) -> &mut Diagnostic {
        self.premise = premise;
        self
    }

    /// Offers the nearest spelling, if there is one.
    pub fn suggest(&mut self, nearest: Option<&str>) -> &mut Diagnostic {
        let Some(name) = nearest else { return self };
        let fix = Fix::new(format!("Change to `{name}`"), self.span, name);
        self.help(format!("did you mean `{name}`?")).fix(fix)
    }
}
