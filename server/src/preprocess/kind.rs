//! The kinds of token, and what the operators among them mean.

macro_rules! token_kinds {
    (one_byte: { $($short:ident $short_text:literal)* } longer: { $($long:ident $long_text:literal)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind { Word, Number, String, Character, Stray, End, $($short,)* $($long,)* }

        static KIND_OF_BYTE: [Option<Kind>; 256] = {
            let mut kinds = [None; 256];
            $(kinds[$short_text.as_bytes()[0] as usize] = Some(Kind::$short);)*
            kinds
        };

        static IS_SECOND_BYTE: [bool; 256] = {
            let mut table = [false; 256];
            $(table[$long_text.as_bytes()[1] as usize] = true;)*
            table
        };

        impl Kind {
            /// The spelling of punctuation.
            pub fn text(self) -> &'static str {
                match self {
                    $(Kind::$short => $short_text,)*
                    $(Kind::$long => $long_text,)*
                    _ => "",
                }
            }

            fn longer_punctuation(rest: &[u8]) -> Option<Kind> {
                $(if rest.starts_with($long_text.as_bytes()) { return Some(Kind::$long); })*
                None
            }
        }
    };
}

token_kinds! {
    one_byte: {
        OpenParen "(" CloseParen ")" Comma "," Semicolon ";" Dot "." Assign "=" OpenBrace "{"
        CloseBrace "}" OpenBracket "[" CloseBracket "]" Star "*" Plus "+" Minus "-" Slash "/"
        Less "<" Greater ">" Hash "#" Colon ":" Question "?" Bang "!" Tilde "~" Percent "%"
        Ampersand "&" Bar "|" Caret "^"
    }
    // The first that fits wins, so the longest come first.
    longer: {
        ShiftLeftAssign "<<=" ShiftRightAssign ">>=" Ellipsis "..."
        Paste "##" Scope "::" Increment "++" Decrement "--" ShiftLeft "<<" ShiftRight ">>"
        LessEqual "<=" GreaterEqual ">=" Equal "==" NotEqual "!=" And "&&" Or "||" Xor "^^"
        PlusAssign "+=" MinusAssign "-=" StarAssign "*=" SlashAssign "/=" PercentAssign "%="
        AmpersandAssign "&=" BarAssign "|=" CaretAssign "^="
    }
}

impl Kind {
    /// The punctuation that `rest` starts with, and its length.
    #[inline]
    pub(super) fn punctuation(rest: &[u8]) -> Option<(Kind, usize)> {
        if let Some(&second) = rest.get(1)
            && IS_SECOND_BYTE[usize::from(second)]
            && let Some(kind) = Kind::longer_punctuation(rest)
        {
            return Some((kind, kind.text().len()));
        }
        let kind = KIND_OF_BYTE[usize::from(*rest.first()?)]?;
        Some((kind, 1))
    }

    pub fn is_word_or_literal(self) -> bool {
        self == Kind::Word || self.is_literal()
    }

    /// Whether its text is neither a name nor fixed: a number, a string, a character or stray text.
    pub fn is_literal(self) -> bool {
        matches!(
            self,
            Kind::Number | Kind::String | Kind::Character | Kind::Stray
        )
    }

    /// How tightly a binary operator binds, from 1.
    pub fn precedence(self) -> Option<u8> {
        Some(match self {
            Kind::Or => 1,
            Kind::Xor => 2,
            Kind::And => 3,
            Kind::Bar => 4,
            Kind::Caret => 5,
            Kind::Ampersand => 6,
            Kind::Equal | Kind::NotEqual => 7,
            Kind::Less | Kind::Greater | Kind::LessEqual | Kind::GreaterEqual => 8,
            Kind::ShiftLeft | Kind::ShiftRight => 9,
            Kind::Plus | Kind::Minus => 10,
            Kind::Star | Kind::Slash | Kind::Percent => 11,
            _ => return None,
        })
    }

    /// The operator inside a compound assignment: `+` for `+=`.
    pub fn compounded(self) -> Option<Kind> {
        Some(match self {
            Kind::PlusAssign => Kind::Plus,
            Kind::MinusAssign => Kind::Minus,
            Kind::StarAssign => Kind::Star,
            Kind::SlashAssign => Kind::Slash,
            Kind::PercentAssign => Kind::Percent,
            Kind::AmpersandAssign => Kind::Ampersand,
            Kind::BarAssign => Kind::Bar,
            Kind::CaretAssign => Kind::Caret,
            Kind::ShiftLeftAssign => Kind::ShiftLeft,
            Kind::ShiftRightAssign => Kind::ShiftRight,
            _ => return None,
        })
    }

    /// Applies a binary operator to integers. `None` for a division by zero.
    pub fn fold(self, left: i64, right: i64) -> Option<i64> {
        Some(match self {
            Kind::Plus => left.wrapping_add(right),
            Kind::Minus => left.wrapping_sub(right),
            Kind::Star => left.wrapping_mul(right),
            Kind::Slash => left.checked_div(right)?,
            Kind::Percent => left.checked_rem(right)?,
            Kind::ShiftLeft => left.wrapping_shl(right as u32),
            Kind::ShiftRight => left.wrapping_shr(right as u32),
            Kind::Ampersand => left & right,
            Kind::Bar => left | right,
            Kind::Caret => left ^ right,
            Kind::And => (left != 0 && right != 0).into(),
            Kind::Or => (left != 0 || right != 0).into(),
            Kind::Xor => ((left != 0) != (right != 0)).into(),
            _ => self.compare(left, right)?.into(),
        })
    }

    pub fn compare<T: PartialOrd>(self, left: T, right: T) -> Option<bool> {
        Some(match self {
            Kind::Equal => left == right,
            Kind::NotEqual => left != right,
            Kind::Less => left < right,
            Kind::Greater => left > right,
            Kind::LessEqual => left <= right,
            Kind::GreaterEqual => left >= right,
            _ => return None,
        })
    }
}
