//! What keeps a declaration or an expression from having a type. The rules put it into words.

use super::{Heading, Object, ScopeId, Type};
use crate::preprocess::Kind;
use crate::sema::{StructId, Symbol};
use crate::source::{Limit, Name, Premise, Span};
use crate::tables::builtins::Builtin;
use crate::tables::numeric::Numeric;
use crate::tables::objects::ObjectKind;
use crate::tables::signature::Role;

#[derive(Debug)]
pub enum Failure {
    Undeclared(Undeclared),
    Slip(Slip),
    /// It is not declared, and only a summary of an engine's header may lack it.
    DoubtedName(Name),
    /// The struct, as we see it, lacks the member, but macros that we cannot see may shape it.
    DoubtedMember {
        owner: StructId,
        name: Name,
    },
    WrongKind {
        wanted: Wanted,
        name: Name,
    },
    UnknownMember {
        owner: Type,
        name: Name,
    },
    /// A texture lacks what other textures have.
    TextureMember {
        object: &'static Object,
        member: &'static Builtin,
    },
    UnknownLayout(Name),
    Redefinition {
        name: Name,
        earlier: Span,
    },
    /// A function is declared again with another result.
    ResultDiffers {
        earlier: Span,
    },
    IncompleteType(Type),
    BadType(TypeProblem),
    BadLiteral,
    OversizedLiteral,
    /// With how it should be written.
    BadAnnotation(&'static str),
    /// A function is declared again, and this parameter is passed in another direction.
    DirectionDiffers {
        earlier: Span,
    },
    /// A function is declared again, and gives a parameter a default again.
    DefaultRepeated {
        earlier: Span,
    },
    /// The size of the workgroup is read above the layout that sets it.
    GroupSizeUnset,
    /// A builtin block is declared again with a name or a member that it does not have.
    NotBuiltin(Name),
    Swizzle {
        base: Numeric,
        letters: Name,
        problem: SwizzleProblem,
    },
    NoOverload(Box<Mismatch>),
    AmbiguousCall,
    UncalledMethod,
    Components {
        ty: Type,
        wanted: usize,
        given: usize,
    },
    /// As `Components`, where each item fills one field, element or column.
    Items {
        ty: Type,
        wanted: usize,
        given: usize,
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
    Operands {
        operator: Kind,
        left: Type,
        right: Option<Type>,
    },
    NotIndexable(Type),
    IndexType(Type),
    ArraySize(i64),
    ArraySizeType(Type),
    VaryingArraySize,
    VaryingLayout,
    TemplateArguments {
        name: Name,
        most: usize,
        given: usize,
    },
    ObjectTemplate {
        kind: &'static ObjectKind,
        problem: TemplateProblem,
    },
    /// The line ends with this `.` or `=`, and the next line does not continue it.
    Unfinished,
    /// A branch or a loop takes the declaration of this name for its body, and the name is used below.
    LacksBody(Name),
    Limit(Limit),
}

impl Failure {
    pub fn premise(&self) -> Premise {
        match self {
            Failure::BadLiteral
            | Failure::Slip(_)
            | Failure::DoubtedName(_)
            | Failure::DoubtedMember { .. }
            | Failure::Limit(_)
            | Failure::Swizzle { .. }
            | Failure::TextureMember { .. } => Premise::OwnText,
            Failure::Undeclared(undeclared) => Undeclared::premise(undeclared.name),
            // An includer may add overloads, and its macros may add fields.
            Failure::NoOverload(mismatch) if mismatch.object.is_none() => Premise::AllNames,
            Failure::UnknownMember {
                owner: Type::Struct(..),
                ..
            } => Premise::AllMembers,
            Failure::AmbiguousCall
            | Failure::UnknownLayout(_)
            | Failure::GroupSizeUnset
            | Failure::WrongKind { .. } => Premise::AllNames,
            _ => Premise::Tables,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Value,
    Type,
    Function,
}

impl Wanted {
    pub fn is_met_by(self, symbol: Symbol) -> bool {
        match self {
            Wanted::Value => matches!(symbol, Symbol::Variable(_)),
            Wanted::Type => matches!(symbol, Symbol::Type(..) | Symbol::Template(_)),
            Wanted::Function => matches!(symbol, Symbol::Function(_) | Symbol::Type(..)),
        }
    }
}

/// A name that unseen text might declare, but that is one slip of the fingers from a visible one.
#[derive(Debug)]
pub struct Slip {
    pub wanted: Wanted,
    pub name: Name,
    pub meant: Name,
}

#[derive(Debug)]
pub struct Undeclared {
    pub wanted: Wanted,
    pub name: Name,
    /// Where it was looked for.
    pub scope: ScopeId,
    /// The nearest that were visible there.
    pub locals: Vec<Name>,
}

impl Undeclared {
    pub fn looks_like_macro(name: Name) -> bool {
        !name.contains(|letter: char| letter.is_ascii_lowercase())
    }

    pub(super) fn premise(name: Name) -> Premise {
        if Undeclared::looks_like_macro(name) {
            Premise::AllMacros
        } else {
            Premise::AllNames
        }
    }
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

/// Why the text names no type that can exist.
#[derive(Clone, Copy, Debug)]
pub enum TypeProblem {
    Unsigned(Type),
    /// Of a vector or a matrix.
    Size {
        given: i64,
        most: i64,
    },
    /// Of a struct.
    Base(Type),
    EnumBase(Type),
    /// Of `sizeof`.
    Sizeless(Type),
    /// A second base with members.
    SecondBase,
    /// Of a vector or a matrix, which is no scalar.
    Component(Type),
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
    pub builtin: Option<&'static Builtin>,
    pub overloads: usize,
    pub arguments: Vec<Type>,
    /// The first argument that does not fit. `None` if their number is wrong.
    pub argument: Option<usize>,
    /// That of this argument's parameter.
    pub role: Role,
    pub object: Option<&'static Object>,
}

impl Mismatch {
    /// The texture, image or typed buffer that the call is about.
    pub fn texture(&self) -> Option<&'static Object> {
        self.object.filter(|object| object.kind.has_texels())
    }

    /// What the first argument that does not fit should be, and what it is.
    pub fn wanted_and_given(&self) -> Option<(Type, Type)> {
        let position = self.argument?;
        Some((
            self.closest.parameters.get(position)?.ty,
            self.arguments[position],
        ))
    }
}
