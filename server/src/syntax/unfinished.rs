//! Lines that are still being typed. Such a line must not swallow the statement below it.

use super::Parser;
use super::lookahead::LONGEST_LOOK;
use crate::preprocess::Kind;

impl Parser<'_> {
    /// Runs `parse` as if the text ended with this line, if the line opens something that nothing closes.
    pub(super) fn within_unfinished_line<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let Some(fence) = self.end_of_unfinished_line() else {
            return parse(self);
        };
        let kind = std::mem::replace(&mut self.tree.tokens[fence].kind, Kind::End);
        let end = std::mem::replace(&mut self.end, fence);
        let result = parse(self);
        (self.tree.tokens[fence].kind, self.end) = (kind, end);
        if self.aborted {
            self.at = end;
        }
        result
    }

    fn end_of_unfinished_line(&self) -> Option<usize> {
        let mut semicolons = if self.word() == "for" { 2 } else { 0 };
        let (mut depth, mut questions) = (0, 0);
        // Where the next line starts, and how many brackets are open there.
        let mut next_line = None;
        for index in self.at..self.end.min(self.at + LONGEST_LOOK) {
            let token = self.token(index);
            if next_line.is_none() && index > self.at && token.starts_line() {
                if depth <= 0 && questions <= 0
                    || !token.starts_afresh()
                    || token.kind != Kind::Word
                {
                    return None;
                }
                next_line = Some((index, depth));
            }
            let is_outermost = next_line.is_some_and(|(_, open)| depth == open);
            match token.kind {
                Kind::OpenParen | Kind::OpenBracket => depth += 1,
                Kind::CloseParen | Kind::CloseBracket | Kind::Comma if is_outermost => return None,
                Kind::Colon if is_outermost && questions > 0 => return None,
                Kind::CloseParen | Kind::CloseBracket => depth -= 1,
                Kind::Question => questions += 1,
                Kind::Colon if questions > 0 => questions -= 1,
                Kind::Semicolon if semicolons > 0 => semicolons -= 1,
                Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace => {
                    return next_line.map(|(index, _)| index);
                }
                _ => {}
            }
        }
        None
    }
}
