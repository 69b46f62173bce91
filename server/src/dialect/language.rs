//! The language families.

use std::fmt;

use super::{Description, glsl, hlsl};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    #[default]
    Hlsl,
    Glsl,
}

impl Language {
    pub const BOTH: [Language; 2] = [Language::Hlsl, Language::Glsl];

    pub fn description(self) -> &'static Description {
        self.pick(&hlsl::DESCRIPTION, &glsl::DESCRIPTION)
    }

    /// This language's column of a table that has one for each.
    pub fn pick<T>(self, hlsl: T, glsl: T) -> T {
        match self {
            Language::Hlsl => hlsl,
            Language::Glsl => glsl,
        }
    }

    /// As editors and Markdown fences know it.
    pub fn id(self) -> &'static str {
        self.pick("hlsl", "glsl")
    }

    pub fn other(self) -> Language {
        self.pick(Language::Glsl, Language::Hlsl)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.id().to_uppercase())
    }
}
