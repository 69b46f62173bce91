//! Why we may not know, and which claims that keeps us from making.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Doubts: u8 {
        /// An earlier include could not be read, so any name or macro may exist.
        const MISSING_INCLUDE = 1;
        /// The text is part of something that we cannot see: a header alone, or what an engine wraps.
        const UNSEEN_INCLUDER = 1 << 1;
        /// The host may define macros, as Unity does.
        const HOST_MACROS = 1 << 2;
        /// An extension or a construct that we do not model may declare names.
        const UNMODELLED = 1 << 3;
        /// This statement or declaration has a mistake that is already reported.
        const DAMAGED = 1 << 4;
        /// Some statement of the shader has a syntax error.
        const DAMAGED_ELSEWHERE = 1 << 5;
        /// The analysis ended after the header that it was asked about.
        const CUT_SHORT = 1 << 6;
        /// Our summary of an engine's declarations stands in for its own, and may lack names.
        const STAND_IN = 1 << 7;
    }
}

/// What a claim rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Premise {
    /// Its own statement reads as its author meant it.
    OwnText,
    /// Also, the declarations that we see mean what they seem to.
    Declarations,
    /// Also, the language has nothing that our tables lack.
    Tables,
    /// Also, no other text adds to a struct. A summary of a header has all the members of those that it has.
    AllMembers,
    /// Also, no other text declares, overloads or enables anything.
    AllNames,
    /// Also, nobody else defines macros.
    AllMacros,
    /// We have read all of the shader, so what we did not find is not there.
    WholeShader,
}

impl Doubts {
    /// Whether any of these doubts could make a claim wrong that rests on the premise.
    pub fn hide(self, premise: Premise) -> bool {
        self.intersects(premise.threats())
    }

    /// Whether all that we see is understood, and only other text is lacking.
    pub fn are_of_unseen_text(self) -> bool {
        !self.intersects(Doubts::DAMAGED | Doubts::UNMODELLED)
    }
}

impl Premise {
    fn threats(self) -> Doubts {
        let unseen_text = Doubts::UNSEEN_INCLUDER | Doubts::CUT_SHORT;
        match self {
            Premise::OwnText => Doubts::DAMAGED,
            Premise::Declarations => Premise::OwnText.threats() | Doubts::MISSING_INCLUDE,
            Premise::Tables => Premise::Declarations.threats() | Doubts::UNMODELLED,
            Premise::AllMembers => Premise::Tables.threats() | unseen_text,
            Premise::AllNames => Premise::AllMembers.threats() | Doubts::STAND_IN,
            Premise::AllMacros => Premise::AllNames.threats() | Doubts::HOST_MACROS,
            Premise::WholeShader => {
                Premise::Declarations.threats() | unseen_text | Doubts::DAMAGED_ELSEWHERE
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_doubt_hides_only_what_it_could_change() {
        assert!(!Doubts::MISSING_INCLUDE.hide(Premise::OwnText));
        assert!(Doubts::MISSING_INCLUDE.hide(Premise::Declarations));
        assert!(!Doubts::UNSEEN_INCLUDER.hide(Premise::Tables));
        assert!(Doubts::UNSEEN_INCLUDER.hide(Premise::AllNames));
        assert!(!Doubts::HOST_MACROS.hide(Premise::AllNames));
        assert!(!Doubts::DAMAGED_ELSEWHERE.hide(Premise::AllMacros));
        assert!(Doubts::DAMAGED_ELSEWHERE.hide(Premise::WholeShader));
    }
}
