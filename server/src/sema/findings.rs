//! What checking reports: faults as plain facts, which `rules` words, and what each name refers to.

use std::sync::Arc;

use super::heading::Heading;
use super::model::{ScopeId, Symbol, VariableId};
use super::restrictions::Construct;
use super::types::{Object, Type};
use super::uses::BuiltinCall;
use crate::dialect::{Gate, Obstacle};
use crate::preprocess::Kind;
use crate::source::{Limit, Name, Span};
use crate::tables::builtins::Builtin;
use crate::tables::numeric::Numeric;
use crate::tables::objects::ObjectKind;
use crate::tables::signature::Role;
use crate::tables::words::Word;

#[derive(Debug, Default)]
pub struct Findings {
    pub faults: Vec<Located>,
    /// Only for the file in focus.
    pub occurrences: Vec<Occurrence>,
    /// Each `.` in the file in focus, with the type before it.
    pub receivers: Vec<(Span, Type)>,
    /// The first use of each GLSL feature that not every version has.
    pub gates: Vec<PassedGate>,
}

#[derive(Debug)]
pub struct PassedGate {
    pub span: Span,
    pub subject: Subject,
    pub gate: &'static Gate,
}

#[derive(Debug)]
pub struct Located {
    pub span: Span,
    /// The place in a macro's definition, if it came from one.
    pub in_macro: Option<Span>,
    pub starts_in_macro: bool,
    /// What instantiated the template that it is in.
    pub instantiated_at: Option<Span>,
    pub fault: Failure,
}

#[derive(Clone, Debug)]
pub struct Occurrence {
    pub name: Name,
    /// Where the name is spelled, which may be in a macro's definition.
    pub span: Span,
    /// What the user wrote there: the name, or the macro call that it came from.
    pub site: Span,
    pub referent: Referent,
    pub declares: bool,
    pub writes: bool,
    /// Pasted together by a macro, so its span holds other text.
    pub synthetic: bool,
}

#[derive(Clone, Debug)]
pub enum Referent {
    Symbol(Symbol),
    BuiltinType(Type),
    Call(Arc<BuiltinCall>),
    /// A builtin whose overload is not known.
    Builtin(&'static Builtin),
    Swizzle {
        base: Numeric,
        result: Type,
    },
    Length,
    Word(&'static Word),
    Semantic,
    Register,
    /// A name that is no mistake but that we know nothing of, such as a member of a template parameter.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Value,
    Type,
    Function,
}

#[derive(Debug)]
pub enum Failure {
    Undeclared {
        wanted: Wanted,
        name: Name,
        scope: ScopeId,
        locals: Vec<Name>,
    },
    WrongKind {
        wanted: Wanted,
        name: Name,
    },
    UnknownMember {
        owner: Type,
        name: Name,
    },
    UnknownLayout(Name),
    Redefinition {
        name: Name,
        earlier: Span,
    },
    ReservedName(Name),
    BadLiteral(Name),
    Swizzle {
        base: Numeric,
        letters: Name,
        problem: SwizzleProblem,
    },
    Call(Box<Mismatch>),
    Components {
        ty: Type,
        wanted: usize,
        given: usize,
        in_braces: bool,
    },
    ConstructorArgument {
        ty: Type,
        argument: Type,
    },
    Conversion {
        from: Type,
        to: Type,
        place: ConversionPlace,
    },
    Truncation {
        from: Numeric,
        to: Numeric,
    },
    Operands {
        operator: Kind,
        left: Type,
        right: Option<Type>,
    },
    Condition(Type),
    /// HLSL 2021 gives `&&`, `||` and `?:` only scalar conditions.
    ShortCircuit {
        operator: Kind,
        ty: Type,
    },
    Index(IndexProblem),
    Return(ReturnProblem),
    ReadOnly {
        why: ReadOnly,
        variable: Option<VariableId>,
        as_argument: bool,
    },
    WriteOnly(VariableId),
    NotConstant(ConstantNeed),
    FailedAssertion,
    Unavailable {
        subject: Subject,
        gate: &'static Gate,
        obstacle: Obstacle,
    },
    Misplaced(Name),
    Forbidden(Construct),
    /// The line ends with this `.` or `=`, and the next line does not continue it.
    Unfinished,
    DuplicateCase(i64),
    Declaration(DeclarationProblem),
    TemplateArguments {
        name: Name,
        most: usize,
        given: usize,
    },
    TextureMember {
        object: &'static Object,
        member: Name,
    },
    TextureTemplate {
        kind: &'static ObjectKind,
        problem: TemplateProblem,
    },
    OffsetRange {
        value: i64,
        least: i64,
        most: i64,
    },
    Limit(Limit),
}

#[derive(Clone, Copy, Debug)]
pub enum IndexProblem {
    NotIndexable(Type),
    Type(Type),
    Range { index: i64, of: Type, length: u32 },
}

#[derive(Clone, Copy, Debug)]
pub enum ReturnProblem {
    MissingValue(Type),
    UnwantedValue,
    NoReturn(Type),
    /// Some path reaches the end of the function.
    FallsOff(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwizzleProblem {
    Beyond(char),
    MixedSets,
    TooLong,
    NotAComponent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConversionPlace {
    Assignment,
    Return,
    Cast,
    Branches,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadOnly {
    Temporary,
    Const,
    Input,
    Uniform,
    Qualified,
    Resource(&'static ObjectKind),
    RepeatedSwizzle,
    /// A ray or task payload that this stage may only read.
    InThisStage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstantNeed {
    ArraySize,
    Case,
    Initializer,
    Layout,
    Argument(&'static str),
    Offset,
}

#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Name(Name),
    /// A language feature, as a phrase: "an initializer list".
    Feature(&'static str),
}

impl std::fmt::Display for Subject {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Subject::Name(name) => write!(formatter, "`{name}`"),
            Subject::Feature(phrase) => formatter.write_str(phrase),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum DeclarationProblem {
    Void,
    Incomplete(Type),
    ArraySize(i64),
    ArraySizeType(Type),
    NeedsInitializer,
    NeedsSize,
    NoInitializerAllowed,
    OpaqueOutsideUniform(Type),
    NoPrecision,
    NoOpaquePrecision(Type),
    LocalStorage(Name),
    ResultDiffers(Span),
}

#[derive(Clone, Copy, Debug)]
pub enum TemplateProblem {
    Missing,
    Extra { most: usize },
    Element(Type),
    NotStruct(Type),
}

/// A call that fits no overload, with the closest one.
#[derive(Debug)]
pub struct Mismatch {
    pub closest: Heading,
    /// Where the closest is declared, unless it is a builtin.
    pub declared: Option<Span>,
    pub overloads: usize,
    pub arguments: Vec<Type>,
    /// The first argument that does not fit. `None` if their number is wrong.
    pub argument: Option<usize>,
    pub role: Role,
    pub object: Option<&'static Object>,
}
