//! The tokens that expansions have produced and that are not yet read.

use super::Token;
use crate::source::Name;

#[derive(Default)]
pub(super) struct Pending {
    /// The next token is the last.
    tokens: Vec<Token>,
    active: Vec<ActiveMacro>,
    /// While a list is expanded on its own, the number of tokens that are not part of it.
    floor: Option<usize>,
    open_lists: usize,
}

/// A macro that is being expanded.
struct ActiveMacro {
    name: Name,
    /// How many pending tokens lie beyond its end.
    beyond: usize,
}

/// What to go back to when a list has been expanded.
pub(super) struct OutsideList {
    floor: Option<usize>,
    active: usize,
}

impl Pending {
    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    pub fn clear(&mut self) {
        self.tokens.clear();
    }

    pub fn is_in_list(&self) -> bool {
        self.floor.is_some()
    }

    pub fn open_lists(&self) -> usize {
        self.open_lists
    }

    pub fn active_macros(&self) -> usize {
        self.active.len()
    }

    pub fn is_expanding(&self, name: Name) -> bool {
        self.active.iter().any(|active| active.name == name)
    }

    pub fn peek(&self) -> Option<&Token> {
        if self.tokens.len() <= self.floor.unwrap_or(0) {
            return None;
        }
        self.tokens.last()
    }

    pub fn take(&mut self) -> Option<Token> {
        while let Some(innermost) = self.active.last()
            && self.has_ended(innermost)
        {
            self.active.pop();
        }
        self.peek()?;
        self.tokens.pop()
    }

    fn has_ended(&self, active: &ActiveMacro) -> bool {
        // A macro that ends at the floor encloses the list being expanded, and stays active.
        let encloses_list = self.floor.is_some_and(|floor| active.beyond <= floor);
        active.beyond >= self.tokens.len() && !encloses_list
    }

    pub fn push_expansion(&mut self, name: Name, expansion: &[Token]) {
        let beyond = self.tokens.len();
        self.active.push(ActiveMacro { name, beyond });
        self.tokens.extend(expansion.iter().rev());
    }

    /// Until `close_list`, nothing beyond these tokens can be seen. There must be at least one.
    pub fn open_list(&mut self, list: &[Token]) -> OutsideList {
        // This mark is never read. It keeps macros that end with the list apart from those that enclose it.
        self.tokens.push(list[0]);
        let outside = OutsideList {
            floor: self.floor.replace(self.tokens.len()),
            active: self.active.len(),
        };
        self.open_lists += 1;
        self.tokens.extend(list.iter().rev());
        outside
    }

    pub fn close_list(&mut self, outside: OutsideList) {
        self.open_lists -= 1;
        self.floor = outside.floor;
        self.tokens.pop();
        self.active.truncate(outside.active);
    }
}
