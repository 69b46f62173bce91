//! What the mathematical builtins do to the range of their arguments, by the instruction that they lower to.

/// The arguments for which a function has a result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Domain {
    pub low: f64,
    pub high: f64,
}

impl Domain {
    const NOT_NEGATIVE: Domain = Domain {
        low: 0.0,
        high: f64::INFINITY,
    };
    const UP_TO_ONE: Domain = Domain {
        low: -1.0,
        high: 1.0,
    };
    const FROM_ONE: Domain = Domain {
        low: 1.0,
        high: f64::INFINITY,
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Math {
    /// It is defined only for some first arguments.
    Partial(Domain),
    Power,
    Fraction,
    /// A sine or a cosine.
    Oscillation,
    Magnitude,
    Minimum,
    Maximum,
    /// With one argument, its bounds are 0 and 1.
    Clamp,
    SmoothStep,
    Normalize,
    Dot,
}

/// From GLSL.std.450, which says where each is undefined.
const ROWS: &[(&str, Math)] = &[
    ("Pow", Math::Power),
    ("Sqrt", Math::Partial(Domain::NOT_NEGATIVE)),
    ("InverseSqrt", Math::Partial(Domain::NOT_NEGATIVE)),
    ("Log", Math::Partial(Domain::NOT_NEGATIVE)),
    ("Log2", Math::Partial(Domain::NOT_NEGATIVE)),
    ("Acos", Math::Partial(Domain::UP_TO_ONE)),
    ("Asin", Math::Partial(Domain::UP_TO_ONE)),
    ("Atanh", Math::Partial(Domain::UP_TO_ONE)),
    ("Acosh", Math::Partial(Domain::FROM_ONE)),
    ("Fract", Math::Fraction),
    ("Sin", Math::Oscillation),
    ("Cos", Math::Oscillation),
    ("FAbs", Math::Magnitude),
    ("SAbs", Math::Magnitude),
    ("FMin", Math::Minimum),
    ("NMin", Math::Minimum),
    ("FMax", Math::Maximum),
    ("NMax", Math::Maximum),
    ("FClamp", Math::Clamp),
    ("SClamp", Math::Clamp),
    ("UClamp", Math::Clamp),
    ("SmoothStep", Math::SmoothStep),
    ("Normalize", Math::Normalize),
    ("OpDot", Math::Dot),
];

impl Math {
    pub(super) fn of(lowering: &str) -> Option<Math> {
        let first = lowering.split([' ', '/']).next()?;
        Some(
            ROWS.iter()
                .find(|(instruction, _)| *instruction == first)?
                .1,
        )
    }

    pub fn domain(self) -> Option<Domain> {
        match self {
            Math::Partial(domain) => Some(domain),
            Math::Power => Some(Domain::NOT_NEGATIVE),
            _ => None,
        }
    }
}
