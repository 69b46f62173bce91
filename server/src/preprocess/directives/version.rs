//! `#version` and `#extension`, which change the dialect.

use super::Directive;
use crate::dialect::{Api, GlslVersion};
use crate::preprocess::{Failure, Kind, Malformed, Run, Token};
use crate::source::{FileId, Name};
use crate::tables::extensions;

const OLDEST_ES_FOR_VULKAN: u16 = 310;
const OLDEST_DESKTOP_FOR_VULKAN: u16 = 140;
pub const BEHAVIOURS: &[&str] = &["require", "enable", "warn", "disable"];
/// Every gate searches the enabled extensions.
const MOST_UNKNOWN_EXTENSIONS: usize = 256;

impl Run<'_> {
    pub(super) fn version(&mut self, directive: &Directive<'_>) {
        let span = directive.span;
        // Without flags, an engine may move the directive, split the file, or fill in a placeholder.
        let has_flags = self.state.dialect.stated().compiler.is_some();
        if has_flags && !directive.starts_file && span.file == FileId::ROOT {
            self.fail(span, Malformed::LateVersion);
        }
        let Some(version) = self.parse_version(&directive.operands) else {
            let first = directive.operands.first();
            let is_placeholder = first.is_some_and(|token| token.kind != Kind::Number);
            if has_flags || !is_placeholder {
                self.fail(span, Malformed::BadVersion);
            }
            return;
        };
        if self.state.dialect.version().is_some() {
            return;
        }
        self.state.dialect.set_version(version);
        self.out.notes.version = Some(span);
        if self.state.dialect.stated().api == Some(Api::Vulkan) && is_before_vulkan(version) {
            self.fail(span, Malformed::VersionBeforeVulkan);
        }
    }

    /// `None` unless they name a version that exists.
    fn parse_version(&self, operands: &[Token]) -> Option<GlslVersion> {
        let number: u16 = self.text(operands.first()?).parse().ok()?;
        GlslVersion::of(number, operands.get(1).map(Token::text))
    }

    pub(super) fn extension(&mut self, directive: &Directive<'_>) {
        let Some((token, behaviour)) = parse_extension(&directive.operands) else {
            let wanted = "a name, `:`, and `require`, `enable`, `warn` or `disable`";
            self.fail(directive.span, Malformed::Expected(wanted));
            return;
        };
        let name = Name::new(&self.text(token));
        self.out.notes.extensions.push((token.span, name));
        if extensions::row(name).is_none() && name != "all" {
            let required = behaviour == "require";
            self.fail(token.span, Failure::UnknownExtension { name, required });
        }
        if name == "all" && ["require", "enable"].contains(&behaviour.as_str()) {
            return self.fail(
                token.span,
                Malformed::Expected("`warn` or `disable` for `all`"),
            );
        }
        // Disabling is not followed: at worst that misses an error.
        if behaviour != "disable" {
            self.enable_extension(name);
        }
    }

    fn enable_extension(&mut self, name: Name) {
        let dialect = &mut self.state.dialect;
        let mut names = vec![name];
        if let Some(row) = extensions::row(name) {
            if row.unmodelled {
                dialect.note_unmodelled_extension();
            }
            names.extend(&row.implied);
        } else {
            dialect.note_unmodelled_extension();
            if dialect.extensions().len() > MOST_UNKNOWN_EXTENSIONS {
                return;
            }
        }
        if name == "all" {
            names.extend(extensions::table().iter().map(|entry| entry.name));
        }
        dialect.enable(names);
    }
}

fn is_before_vulkan(version: GlslVersion) -> bool {
    if version.is_es() {
        version.number < OLDEST_ES_FOR_VULKAN
    } else {
        version.number < OLDEST_DESKTOP_FOR_VULKAN
    }
}

/// The two sides of `name : behaviour`.
fn parse_extension(operands: &[Token]) -> Option<(&Token, Name)> {
    let [name, colon, behaviour, ..] = operands else {
        return None;
    };
    if colon.kind != Kind::Colon || !BEHAVIOURS.contains(&behaviour.text()) {
        return None;
    }
    Some((name, behaviour.name))
}
