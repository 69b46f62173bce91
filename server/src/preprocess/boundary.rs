//! Where a chunk may end.

use super::{Kind, RawToken};

/// Follows brackets, to know when the tokens so far are whole declarations.
#[derive(Default)]
pub(super) struct Boundary {
    braces: usize,
    /// Round and square ones. They are counted apart, so that one too many does not seem to end a body.
    brackets: usize,
    previous: Option<Kind>,
    in_function: bool,
    /// Those outside other brackets. An effect's annotations stand in them, each with its `;`.
    open_angles: usize,
    /// After a `=`, where `<` compares.
    in_value: bool,
    /// Nothing was read since the end of an included file.
    pub after_include: bool,
}

impl Boundary {
    #[inline]
    pub fn pass(&mut self, kind: Kind) {
        // Most tokens are in a body, so that way has no branch that is hard to predict.
        let was_outside = self.is_outside();
        let opens_bracket = matches!(kind, Kind::OpenParen | Kind::OpenBracket);
        let closes_bracket = matches!(kind, Kind::CloseParen | Kind::CloseBracket);
        self.braces = stepped(
            self.braces,
            kind == Kind::OpenBrace,
            kind == Kind::CloseBrace,
        );
        self.brackets = stepped(self.brackets, opens_bracket, closes_bracket);
        if was_outside || self.is_outside() {
            self.pass_outside_brackets(kind);
        }
        self.previous = Some(kind);
        self.after_include = false;
    }

    fn is_outside(&self) -> bool {
        self.braces + self.brackets == 0
    }

    fn pass_outside_brackets(&mut self, kind: Kind) {
        let closed = match kind {
            Kind::Greater | Kind::GreaterEqual => 1,
            Kind::ShiftRight => 2,
            _ => 0,
        };
        if !self.in_value {
            self.open_angles =
                (self.open_angles + usize::from(kind == Kind::Less)).saturating_sub(closed);
        }
        match kind {
            Kind::Assign | Kind::GreaterEqual => self.in_value = true,
            Kind::Semicolon => self.in_value = false,
            Kind::OpenBrace => self.in_function = self.previous == Some(Kind::CloseParen),
            Kind::CloseBrace if self.in_function => (self.open_angles, self.in_value) = (0, false),
            _ => {}
        }
    }

    #[inline]
    pub fn is_between_declarations(&self) -> bool {
        self.is_outside()
            && self.open_angles == 0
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

fn stepped(depth: usize, opens: bool, closes: bool) -> usize {
    (depth + usize::from(opens)).saturating_sub(usize::from(closes))
}

/// A `;` or `,` may end a list in braces that an included file held.
pub(super) fn may_start_a_chunk(token: &RawToken) -> bool {
    token.starts_line() && !matches!(token.kind, Kind::Semicolon | Kind::Comma)
}
