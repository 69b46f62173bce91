//! Where a chunk may end.

use super::{Kind, RawToken};

/// Follows brackets, to know when the tokens so far are whole declarations.
#[derive(Default)]
pub(super) struct Boundary {
    depth: usize,
    previous: Option<Kind>,
    in_function: bool,
    /// Nothing was read since the end of an included file.
    pub after_include: bool,
}

impl Boundary {
    #[inline]
    pub fn pass(&mut self, kind: Kind) {
        match kind {
            Kind::OpenBrace | Kind::OpenParen | Kind::OpenBracket => {
                if self.depth == 0 {
                    self.in_function = self.previous == Some(Kind::CloseParen);
                }
                self.depth += 1;
            }
            Kind::CloseBrace | Kind::CloseParen | Kind::CloseBracket => {
                self.depth = self.depth.saturating_sub(1);
            }
            _ => {}
        }
        self.previous = Some(kind);
        self.after_include = false;
    }

    #[inline]
    pub fn is_between_declarations(&self) -> bool {
        self.depth == 0
            && matches!(
                self.previous,
                None | Some(Kind::Semicolon | Kind::CloseBrace)
            )
    }

    /// The last `}` may be a struct's, with a name or `;` to come.
    pub fn may_continue(&self) -> bool {
        self.previous == Some(Kind::CloseBrace) && !self.in_function
    }
}

/// A `;` or `,` may end a list in braces that an included file held.
pub(super) fn may_start_a_chunk(token: &RawToken) -> bool {
    token.starts_line() && !matches!(token.kind, Kind::Semicolon | Kind::Comma)
}
