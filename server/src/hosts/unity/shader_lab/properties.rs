//! A material's property, and the variable that has its name.

use crate::rules::Diagnostic;
use crate::rules::engines::property_type::RULE;
use crate::sema::{ScopeId, Symbol, Type, Variable};
use crate::source::{FileId, Name, Span};
use crate::tables::objects::Traits;
use crate::tables::states::StateWord;
use crate::unit::Unit;

/// What stands before and after a property's name in the names that Unity fills from it.
const DERIVED: &[(&str, &str)] = &[
    ("", ""),
    ("", "_ST"),
    ("", "_TexelSize"),
    ("", "_HDR"),
    ("", "_MipInfo"),
    ("sampler", ""),
];

/// The name itself comes first.
pub fn derived_names(name: &str) -> impl Iterator<Item = Name> {
    DERIVED
        .iter()
        .map(move |(before, after)| Name::new(&[before, name, after].concat()))
}

pub struct Property {
    pub name: Name,
    pub span: Span,
    /// From its name to its default.
    pub declaration: Span,
    pub ty: &'static StateWord,
}

impl Property {
    pub fn variable_in<'a>(&self, unit: &'a Unit) -> Option<&'a Variable> {
        match unit.model().member(ScopeId::GLOBAL, self.name)? {
            Symbol::Variable(id) => Some(&unit.model()[id]),
            _ => None,
        }
    }

    pub(super) fn mismatch_in(&self, unit: &Unit) -> Option<Diagnostic> {
        let variable = self
            .variable_in(unit)
            .filter(|variable| !variable.is_doubtful())?;
        let (wanted, given) = (self.ty.values?, class_of(variable.ty)?);
        // Taking only the first of a vector's components is a habit, and so is a wider variable for a number.
        let is_idiom = self.ty.name == "Vector" && given == "Number"
            || wanted == "Number" && given == "Vector";
        if wanted == given || is_idiom {
            return None;
        }
        let spelled = variable.ty.spell(unit.language());
        let message = format!(
            "`{}` is a `{}` property, and its variable is a `{spelled}`",
            self.name, self.ty.name
        );
        let is_here = variable.span.file == FileId::ROOT;
        let mut diagnostic = RULE.at(if is_here { variable.span } else { self.span }, message);
        diagnostic.help("give both the same kind of type");
        if is_here {
            diagnostic.related(self.span, "the property");
        }
        Some(diagnostic)
    }
}

/// As the table of ShaderLab's words names it.
fn class_of(ty: Type) -> Option<&'static str> {
    if let Some(width) = ty.width() {
        return Some(if width == 1 { "Number" } else { "Vector" });
    }
    let kind = ty.as_object()?.kind;
    if kind.is(Traits::Combined) {
        let shapes = [
            ("2D", "Texture2D"),
            ("3D", "Texture3D"),
            ("CUBE", "TextureCube"),
        ];
        return shapes
            .into_iter()
            .find(|(shape, _)| kind.name.contains(shape))
            .map(|(_, class)| class);
    }
    (kind.is(Traits::Texture) && !kind.is(Traits::MS | Traits::Buffer))
        .then_some(kind.name.as_str())
}
