//! Versions of shader models, Vulkan, SPIR-V and GLSL.

use std::fmt;

/// A shader model, or a version of Vulkan or SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u8, pub u8);

impl Version {
    /// Reads `6.5` or `6_5`.
    pub fn parse(text: &str) -> Option<Version> {
        let (major, minor) = text.split_once(['.', '_'])?;
        Some(Version(major.parse().ok()?, minor.parse().ok()?))
    }

    /// Of `A@1.5/B`, `A` from version 1.5 on and `B` before it. Any other text holds for all versions.
    pub fn choose(self, text: &str) -> &str {
        let Some((newer, rest)) = text.split_once('@') else {
            return text;
        };
        let (since, older) = rest.split_once('/').unwrap_or((rest, ""));
        if Version::parse(since).is_some_and(|since| self >= since) {
            newer.trim_end()
        } else {
            older.trim_start()
        }
    }

    /// The newest SPIR-V that this version of Vulkan takes.
    pub fn spirv_of_vulkan(self) -> Version {
        match self {
            Version(1, 0) => Version(1, 0),
            Version(1, 1) => Version(1, 3),
            Version(1, 2) => Version(1, 5),
            _ => Version(1, 6),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.0, self.1)
    }
}

/// The newest shader model that the tables know.
pub const LATEST_SHADER_MODEL: Version = Version(6, 9);
/// It is assumed where nothing says which SPIR-V is meant.
pub const LATEST_SPIRV: Version = Version(1, 6);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    Core,
    Compatibility,
    Es,
}

impl Profile {
    pub const ALL: [(&str, Profile); 3] = [
        ("core", Profile::Core),
        ("compatibility", Profile::Compatibility),
        ("es", Profile::Es),
    ];

    pub fn named(word: &str) -> Option<Profile> {
        let (_, profile) = Profile::ALL.into_iter().find(|row| row.0 == word)?;
        Some(profile)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlslVersion {
    pub number: u16,
    pub profile: Profile,
}

impl GlslVersion {
    pub const DESKTOP: &[u16] = &[
        110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460,
    ];
    pub const ES: &[u16] = &[100, 300, 310, 320];
    pub const WEBGL_2: GlslVersion = GlslVersion {
        number: 300,
        profile: Profile::Es,
    };

    /// Reads `450`, `450core` or `310es`, as flags write it.
    pub fn parse(text: &str) -> Option<GlslVersion> {
        let digits = text.trim_end_matches(char::is_alphabetic);
        GlslVersion::of(
            digits.parse().ok()?,
            Some(&text[digits.len()..]).filter(|word| !word.is_empty()),
        )
    }

    /// `None` unless such a version exists.
    pub fn of(number: u16, profile: Option<&str>) -> Option<GlslVersion> {
        let profile = match profile {
            // Version 100 is ES, and must not say so.
            Some(_) if number == 100 => return None,
            Some(word) => Profile::named(word)?,
            None if number == 100 => Profile::Es,
            None => Profile::Core,
        };
        let numbers = if profile == Profile::Es {
            GlslVersion::ES
        } else {
            GlslVersion::DESKTOP
        };
        numbers
            .contains(&number)
            .then_some(GlslVersion { number, profile })
    }

    pub fn is_es(self) -> bool {
        self.profile == Profile::Es
    }
}

impl fmt::Display for GlslVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Version 100 is ES without saying so.
        let says_es = self.is_es() && self.number > 100;
        let profile = if says_es { " es" } else { "" };
        write!(formatter, "{}{profile}", self.number)
    }
}
