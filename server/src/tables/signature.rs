//! Generic signatures of builtins: one row stands for many overloads.

use super::builtins::Tags;
use super::numeric::{self, Class, SCALARS, Scalar, Shape};
use super::objects::{self, Element, Extent, ObjectKind, Traits};
use super::table::{Columns, Row};
use crate::dialect::Language;
use crate::dialect::{Capabilities, Gate};
use crate::source::Name;

/// `T` is 0 and `U` is 1.
pub type TypeVariable = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScalarPattern {
    Fixed(Scalar),
    Of(TypeVariable),
    OfObject,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Fixed(u16),
    /// `R`, `C` or `K`.
    Variable(usize),
    Extent {
        extent: Extent,
        plus: u16,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShapePattern {
    Fixed(Shape),
    Of(TypeVariable),
    Vector(Size),
    Matrix(Size, Size),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    Void,
    Any,
    Numeric(ScalarPattern, ShapePattern),
    /// `S`.
    Object,
    Texel,
    /// `F`.
    TemplateArgument,
    /// An object of this kind with any element; as a result, with the receiver's.
    Kind(&'static ObjectKind),
    /// A builtin struct.
    Struct(Name),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TypePattern {
    pub pattern: Pattern,
    /// `Some(None)` is an array of any length.
    pub array: Option<Option<u32>>,
}

impl TypePattern {
    pub fn parse(text: &'static str, language: Language) -> TypePattern {
        let (text, array) = match text.split_once('[') {
            // The few arrays of arrays are left untyped.
            Some((_, lengths)) if lengths.contains('[') => ("any", None),
            Some((element, length)) => (element, Some(length.trim_end_matches(']').parse().ok())),
            None => (text, None),
        };
        TypePattern {
            pattern: parse_pattern(text, language),
            array,
        }
    }
}

fn type_variable(word: &str) -> Option<TypeVariable> {
    ["T", "U"].iter().position(|name| *name == word)
}

fn parse_pattern(text: &'static str, language: Language) -> Pattern {
    let (base, shape) = text
        .split_once('<')
        .map_or((text, None), |(base, rest)| (base, rest.strip_suffix('>')));
    let concrete = numeric::named(language, Name::new(base)).map(|name| name.numeric);
    let (scalar, own_shape) = match (base, type_variable(base), concrete) {
        (_, Some(variable), _) => (ScalarPattern::Of(variable), ShapePattern::Of(variable)),
        (_, _, Some(numeric)) => (
            ScalarPattern::Fixed(numeric.scalar),
            ShapePattern::Fixed(numeric.shape),
        ),
        ("S", ..) if shape.is_some() => {
            (ScalarPattern::OfObject, ShapePattern::Fixed(Shape::Scalar))
        }
        ("S", ..) => return Pattern::Object,
        ("F", ..) => return Pattern::TemplateArgument,
        ("void", ..) => return Pattern::Void,
        ("any", ..) => return Pattern::Any,
        ("texel", ..) => return Pattern::Texel,
        _ => {
            let name = Name::new(base);
            return objects::named(language, name).map_or(Pattern::Struct(name), |kind| {
                Pattern::Kind(objects::canonical(kind))
            });
        }
    };
    let shape = shape.map_or(own_shape, |shape| {
        match (type_variable(shape), shape.split_once(',')) {
            (Some(variable), _) => ShapePattern::Of(variable),
            (_, Some((rows, columns))) => {
                ShapePattern::Matrix(parse_size(rows), parse_size(columns))
            }
            _ => ShapePattern::Vector(parse_size(shape)),
        }
    });
    Pattern::Numeric(scalar, shape)
}

fn parse_size(text: &str) -> Size {
    let (word, plus) = text.split_once('+').map_or((text, 0), |(word, plus)| {
        (word, plus.parse().expect("a number"))
    });
    let variable = ["R", "C", "K"]
        .iter()
        .position(|name| *name == word)
        .map(Size::Variable);
    let extent = Extent::named(word).map(|extent| Size::Extent { extent, plus });
    variable
        .or(extent)
        .or(word.parse().ok().map(Size::Fixed))
        .unwrap_or_else(|| panic!("unknown size `{text}`"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    In,
    Out,
    InOut,
    Constant,
    /// A place in buffer or shared memory.
    Reference,
    /// A stage input.
    Input,
}

impl Passing {
    pub fn writes(self) -> bool {
        matches!(self, Passing::Out | Passing::InOut | Passing::Reference)
    }

    /// As a signature shows it.
    pub fn keyword(self) -> &'static str {
        match self {
            Passing::In | Passing::Input => "",
            Passing::Out => "out ",
            Passing::InOut | Passing::Reference => "inout ",
            Passing::Constant => "const ",
        }
    }
}

/// What a parameter means to an image instruction. It follows from the parameter's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Other,
    Coordinate,
    Compare,
    Residency,
    Bias,
    Lod,
    Gradient,
    Offset,
    Offsets,
    /// One of the first three of a gather's four offsets.
    EarlierOffset,
    Sample,
    MinLod,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub ty: TypePattern,
    pub passing: Passing,
    pub optional: bool,
    pub role: Role,
}

impl Parameter {
    pub fn is_offset(&self) -> bool {
        matches!(
            self.role,
            Role::Offset | Role::Offsets | Role::EarlierOffset
        )
    }

    fn parse(text: &'static str, language: Language) -> Parameter {
        let inner = text
            .strip_prefix('[')
            .and_then(|text| text.strip_suffix(']'));
        let mut words = inner.unwrap_or(text).rsplit(' ');
        let (name, ty) = (
            words.next().unwrap_or(""),
            words
                .next()
                .unwrap_or_else(|| panic!("no name in `{text}`")),
        );
        let passing = match words.next() {
            None => Passing::In,
            Some("out") => Passing::Out,
            Some("inout") => Passing::InOut,
            Some("const") => Passing::Constant,
            Some("ref") => Passing::Reference,
            Some("input") => Passing::Input,
            Some(other) => panic!("unknown modifier `{other}`"),
        };
        let role = match name {
            "P" | "coord" | "location" => Role::Coordinate,
            "compare" => Role::Compare,
            "status" | "texel" if passing == Passing::Out => Role::Residency,
            "bias" => Role::Bias,
            "lod" => Role::Lod,
            "dPdx" | "ddx" => Role::Gradient,
            "offset" => Role::Offset,
            "offsets" | "offset4" => Role::Offsets,
            "offset1" | "offset2" | "offset3" => Role::EarlierOffset,
            "sample" | "sampleIndex" => Role::Sample,
            "lodClamp" | "clamp" => Role::MinLod,
            _ => Role::Other,
        };
        Parameter {
            name,
            ty: TypePattern::parse(ty, language),
            passing,
            optional: inner.is_some(),
            role,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShapeClass {
    #[default]
    Scalar,
    Vector,
    ScalarOrVector,
    Matrix,
    Square,
    All,
}

impl ShapeClass {
    pub fn admits(self, shape: Shape) -> bool {
        match self {
            ShapeClass::Scalar => shape == Shape::Scalar,
            ShapeClass::Vector => matches!(shape, Shape::Vector(_)),
            ShapeClass::ScalarOrVector => !shape.is_matrix(),
            ShapeClass::Matrix => shape.is_matrix(),
            ShapeClass::Square => {
                matches!(shape, Shape::Matrix { rows, columns } if rows == columns)
            }
            ShapeClass::All => true,
        }
    }
}

#[derive(Debug, Default)]
pub struct Constraint {
    /// The plain types come first, so that they win a tie.
    pub scalars: Vec<Scalar>,
    pub shapes: ShapeClass,
}

impl Constraint {
    fn parse(text: &str, language: Language) -> Constraint {
        let mut constraint = Constraint {
            scalars: Vec::new(),
            shapes: ShapeClass::All,
        };
        for word in text.split_whitespace() {
            match word {
                "scalar" => constraint.shapes = ShapeClass::Scalar,
                "vec" => constraint.shapes = ShapeClass::Vector,
                "gen" => constraint.shapes = ShapeClass::ScalarOrVector,
                "mat" => constraint.shapes = ShapeClass::Matrix,
                "square" => constraint.shapes = ShapeClass::Square,
                "all" => constraint.shapes = ShapeClass::All,
                _ => constraint.scalars.extend(scalars_named(word, language)),
            }
        }
        constraint.scalars.sort_by_key(|scalar| !scalar.is_plain());
        constraint
    }
}

fn scalars_named(word: &str, language: Language) -> Vec<Scalar> {
    let classes: &[Class] = match word {
        "floats" | "singles" => &[Class::Float],
        "sints" => &[Class::Signed],
        "uints" => &[Class::Unsigned],
        "ints" => &[Class::Signed, Class::Unsigned],
        "numbers" => &[Class::Float, Class::Signed, Class::Unsigned],
        "scalars" => &[Class::Float, Class::Signed, Class::Unsigned, Class::Bool],
        _ => {
            let name = numeric::named(language, Name::new(word));
            return vec![
                name.unwrap_or_else(|| panic!("unknown scalar type `{word}`"))
                    .numeric
                    .scalar,
            ];
        }
    };
    let rows = SCALARS.iter().filter(|row| classes.contains(&row.class));
    rows.filter(|row| {
        !(if language == Language::Hlsl {
            row.hlsl
        } else {
            row.glsl
        })
        .is_empty()
    })
    .map(|row| row.scalar)
    .filter(|scalar| {
        !scalar.is_narrow_float()
            && scalar.unpacked() == *scalar
            && (word != "singles" || *scalar != Scalar::F64)
    })
    .collect()
}

#[derive(Debug)]
enum Test {
    Trait(Traits),
    Scalar(Scalar),
    Name(Name),
}

/// All clauses must hold. A clause holds if any of its tests does, or none if it is negated.
#[derive(Debug, Default)]
pub struct ObjectFilter(Vec<(bool, Vec<Test>)>);

impl ObjectFilter {
    fn parse(text: &str, language: Language) -> ObjectFilter {
        let test = |word: &str| {
            let name = Name::new(word);
            let scalar =
                || numeric::named(language, name).map(|name| Test::Scalar(name.numeric.scalar));
            let kind = || objects::named(language, name).map(|_| Test::Name(name));
            Traits::named(word)
                .map(Test::Trait)
                .or_else(scalar)
                .or_else(kind)
                .unwrap_or_else(|| panic!("unknown trait `{word}`"))
        };
        let clause = |word: &str| {
            (
                word.starts_with('!'),
                word.trim_start_matches('!').split('/').map(test).collect(),
            )
        };
        ObjectFilter(text.split_whitespace().map(clause).collect())
    }

    pub fn admits(&self, kind: &ObjectKind) -> bool {
        let passes = |test: &Test| match *test {
            Test::Trait(traits) => kind.is(traits),
            Test::Scalar(scalar) => kind.element == Element::Fixed(scalar),
            Test::Name(name) => kind.name == name || kind.head.name == name,
        };
        self.0
            .iter()
            .all(|(negated, tests)| tests.iter().any(passes) != *negated)
    }
}

#[derive(Debug)]
pub struct Signature {
    pub result: TypePattern,
    pub parameters: Vec<Parameter>,
    pub variadic: bool,
    pub constraints: [Option<Constraint>; 2],
    pub object: Option<ObjectFilter>,
    pub gate: Gate,
    pub lowering: &'static str,
    pub effects: Effects,
    pub capabilities: Capabilities,
}

impl Signature {
    pub fn admits(&self, kind: &ObjectKind) -> bool {
        self.object
            .as_ref()
            .is_some_and(|filter| filter.admits(kind))
    }

    /// The parameters that exist for this object: a cube has no offset.
    pub fn parameters_for(
        &self,
        kind: Option<&ObjectKind>,
    ) -> impl Iterator<Item = &Parameter> + Clone {
        self.parameters
            .iter()
            .filter(move |parameter| match (parameter.ty.pattern, kind) {
                (
                    Pattern::Numeric(_, ShapePattern::Vector(Size::Extent { extent, plus })),
                    Some(kind),
                ) => kind.extent(extent) + plus > 0,
                _ => true,
            })
    }

    /// Where `S` is among the parameters of a function.
    pub fn object_position(&self) -> Option<usize> {
        self.parameters
            .iter()
            .position(|parameter| parameter.ty.pattern == Pattern::Object)
    }
}

bitflags::bitflags! {
    /// What the instructions of a row do.
    #[derive(Clone, Copy, Debug)]
    pub struct Effects: u8 {
        const READS_IMAGE = 1;
        const WRITES_IMAGE = 1 << 1;
        const READS_OR_WRITES_MEMORY = 1 << 2;
        const ATOMIC = 1 << 3;
        /// It may have a result, but does more than compute that.
        const CHANGES_STATE = 1 << 4;
    }
}

/// The start of an instruction's name, and what such instructions do.
const EFFECTS: &[(&str, Effects)] = &[
    ("OpImageRead", Effects::READS_IMAGE),
    ("OpImageWrite", Effects::WRITES_IMAGE),
    ("OpLoad", Effects::READS_OR_WRITES_MEMORY),
    ("OpStore", Effects::READS_OR_WRITES_MEMORY),
    ("OpAtomic", Effects::ATOMIC.union(Effects::CHANGES_STATE)),
    ("OpRayQueryProceed", Effects::CHANGES_STATE),
    ("OpReportIntersection", Effects::CHANGES_STATE),
];

fn effects_of(lowering: &str) -> Effects {
    let rows = EFFECTS.iter().filter(|(start, _)| lowering.contains(start));
    rows.map(|&(_, effects)| effects).collect()
}

impl Row for Signature {
    type Tags = Tags;

    fn parse(mut columns: Columns, language: Language) -> Signature {
        let text = columns.take();
        let (result, list) = text
            .split_once(" (")
            .unwrap_or_else(|| panic!("no parameters in `{text}`"));
        let parameters = list
            .trim_end_matches(')')
            .split(", ")
            .filter(|text| !["", "..."].contains(text));
        let (mut constraints, mut object) = ([None, None], None);
        for (name, text) in columns
            .take()
            .split(';')
            .filter_map(|constraint| constraint.split_once(':'))
        {
            match type_variable(name.trim()) {
                Some(variable) => constraints[variable] = Some(Constraint::parse(text, language)),
                None => object = Some(ObjectFilter::parse(text, language)),
            }
        }
        let (gate, lowering) = (Gate::parse(columns.take()), columns.take());
        Signature {
            result: TypePattern::parse(result, language),
            parameters: parameters
                .map(|text| Parameter::parse(text, language))
                .collect(),
            variadic: list.contains("..."),
            constraints,
            object,
            gate,
            lowering,
            effects: effects_of(lowering),
            capabilities: Capabilities(columns.take()),
        }
    }
}
