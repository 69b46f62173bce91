//! The words of a gate. `docs/tables.md` explains each.

use super::Gate;
use crate::dialect::{STAGES, Version};
use crate::source::Name;

impl Gate {
    /// Panics at an unknown word: gates are compiled in, and tests parse them.
    pub fn parse(text: &str) -> Gate {
        let mut gate = Gate::default();
        for word in text.split_whitespace() {
            if gate.add(word).is_none() {
                panic!("unknown word `{word}` in a gate");
            }
        }
        gate
    }

    fn add(&mut self, word: &str) -> Option<()> {
        match word {
            "-" => {}
            "vulkan" => self.vulkan_only = true,
            "opengl" | "direct3d" => self.opengl_only = true,
            "derivatives" => self.derivatives = true,
            "16bit" => self.sixteen_bit = true,
            "legacy" => self.legacy = true,
            "never" => self.never = true,
            "documented" => self.documented = true,
            _ if word.starts_with("GL_") => self.extensions.push(Name::new(word)),
            _ => match word.find(|letter: char| letter.is_ascii_digit()) {
                Some(start) => self.add_version(&word[..start], &word[start..])?,
                None => self.add_stage(word)?,
            },
        }
        Some(())
    }

    fn add_version(&mut self, prefix: &str, number: &str) -> Option<()> {
        match prefix {
            "" => self.desktop = Some(number.parse().ok()?),
            "es" => self.es = Some(number.parse().ok()?),
            "until" => self.desktop_until = Some(number.parse().ok()?),
            "esuntil" => self.es_until = Some(number.parse().ok()?),
            "hlsl" => self.hlsl_version = Some(number.parse().ok()?),
            "spv" => self.spirv = Some(Version::parse(number)?),
            "sm" => self.shader_model = Some(Version::parse(number)?),
            _ => return None,
        }
        Some(())
    }

    fn add_stage(&mut self, suffix: &str) -> Option<()> {
        let row = STAGES.iter().find(|row| row.suffix == suffix)?;
        self.stages = Some(self.stages.unwrap_or_default().with(row.stage));
        Some(())
    }
}
