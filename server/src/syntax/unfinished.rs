//! Lines that are still being typed. Such a line must not swallow the statement below it.

use super::Parser;
use super::lookahead::LONGEST_LOOK;
use crate::preprocess::Kind;
use crate::tables::words::{self, Qualifiers, WordKind};

/// The first token of the line below the one in question.
#[derive(Clone, Copy)]
struct NextLine {
    index: usize,
    open_brackets: i32,
}

impl Parser<'_> {
    /// Runs `parse` as if the text ended with this line, if the line opens something that nothing closes.
    pub(super) fn within_unfinished_line<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let Some(fence) = self
            .end_of_unfinished_line()
            .or_else(|| self.end_of_lone_qualifiers())
        else {
            return parse(self);
        };
        let kind = std::mem::replace(&mut self.tree.tokens[fence].kind, Kind::End);
        let end = std::mem::replace(&mut self.end, fence);
        let result = parse(self);
        self.tree.tokens[fence].kind = kind;
        self.end = end;
        if self.aborted {
            self.at = end;
        }
        result
    }

    /// Parses the body of a header. One that is unfinished may be about to declare any name.
    pub(super) fn below_header<T>(
        &mut self,
        is_unfinished: bool,
        parse: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let start = self.at;
        let body = parse(self);
        if is_unfinished {
            self.tree.below_unfinished.push(self.since(start));
        }
        body
    }

    /// A line of qualifiers alone, which cannot be those of the next.
    fn end_of_lone_qualifiers(&self) -> Option<usize> {
        const STORAGE: Qualifiers = Qualifiers::IN
            .union(Qualifiers::OUT)
            .union(Qualifiers::UNIFORM)
            .union(Qualifiers::BUFFER);
        let (end, own) = self.qualifiers_on_line(self.at);
        if end == self.at || !self.token(end).starts_afresh() || !own.intersects(STORAGE) {
            return None;
        }
        let (_, next) = self.qualifiers_on_line(end);
        (self.in_function || next.intersects(STORAGE)).then_some(end)
    }

    /// The index after them, and what they say.
    fn qualifiers_on_line(&self, start: usize) -> (usize, Qualifiers) {
        let mut index = start;
        let mut all = Qualifiers::empty();
        while (index == start || !self.token(index).starts_line())
            && let Some(word) = words::find(
                self.language,
                self.token(index).name,
                &[WordKind::Qualifier],
            )
        {
            all |= word.tags;
            index += 1;
            if self.kind_at(index) == Kind::OpenParen {
                index = self.group_end(index).unwrap_or(index);
            }
        }
        (index, all)
    }

    fn end_of_unfinished_line(&self) -> Option<usize> {
        let mut semicolons_in_header = if self.word() == "for" { 2 } else { 0 };
        // An indented line may be the body of a header.
        let is_header = matches!(self.word(), "if" | "for" | "while");
        let mut open_brackets = 0;
        let mut open_questions = 0;
        let mut next_line: Option<NextLine> = None;
        for index in self.at..self.end.min(self.at + LONGEST_LOOK) {
            let token = self.token(index);
            if self.loners.lacks_open_at(index) && index > self.at {
                return None;
            }
            if next_line.is_none() && index > self.at && token.starts_line() {
                let is_open = open_brackets > 0 || open_questions > 0;
                let may_start_statement =
                    (token.starts_afresh() || is_header) && token.kind == Kind::Word;
                if !is_open || !may_start_statement {
                    return None;
                }
                next_line = Some(NextLine {
                    index,
                    open_brackets,
                });
            }
            // Outside its own brackets, a later line may turn out to continue the first.
            let is_outermost = next_line.is_some_and(|line| line.open_brackets == open_brackets);
            match token.kind {
                Kind::CloseParen | Kind::CloseBracket | Kind::Comma if is_outermost => return None,
                Kind::Colon if is_outermost && open_questions > 0 => return None,
                Kind::OpenParen | Kind::OpenBracket => open_brackets += 1,
                Kind::CloseParen | Kind::CloseBracket => open_brackets -= 1,
                Kind::Question => open_questions += 1,
                Kind::Colon if open_questions > 0 => open_questions -= 1,
                Kind::Semicolon if semicolons_in_header > 0 => semicolons_in_header -= 1,
                Kind::OpenBrace
                    if next_line.is_some_and(|line| !self.token(line.index).starts_afresh()) =>
                {
                    return None;
                }
                Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace => {
                    return next_line.map(|line| line.index);
                }
                _ => {}
            }
        }
        None
    }
}
