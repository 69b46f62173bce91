//! Which arm of a conditional is the active one: the actions that change that, and what a switch is worth.

use super::View;
use super::doc::Doc;
use super::meaning::{Meaning, Reader};
use crate::preprocess::{Arm, predefined};
use crate::project::{Activation, value_of_macro};
use crate::source::FileId;

/// For a cursor in a dimmed arm, or on its directive.
pub fn activation(view: View<'_>, offset: u32) -> Option<Activation> {
    let inside = match arm_with_test_at(view, offset) {
        Some(arm) => arm.end.saturating_sub(1),
        None => offset,
    };
    view.project
        .activation(view.analysis, inside, view.is_cancelled)
}

pub fn title_of(activation: &Activation) -> String {
    match activation {
        Activation::Variant(name) => format!("Make this branch active: pick the variant {name}"),
        Activation::Macros(configuration) => {
            format!("Make this branch active: {}", configuration.in_words())
        }
    }
}

/// In an arm, or on its directive.
pub fn is_in_conditional(view: View<'_>, offset: u32) -> bool {
    let mut arms = view.analysis.file.arms().iter();
    arms.any(|arm| (arm.start..arm.end).contains(&offset))
}

fn arm_with_test_at(view: View<'_>, offset: u32) -> Option<&Arm> {
    let file = &view.analysis.file;
    let nearest = file.arms().iter().rfind(|arm| arm.start <= offset)?;
    (offset < nearest.end && !nearest.holds(file, offset)).then_some(nearest)
}

/// The macro that a conditional tests at this index: its value, and where that comes from.
pub(super) fn describe_switch(view: View<'_>, reader: Reader<'_>, index: usize) -> Doc {
    let unit = reader.unit;
    let name = reader.file.tokens[index].name;
    let source = view.project.source_of_macro(view.analysis, name);
    let Some(Meaning::Macro(definition, call)) = reader.meaning(index) else {
        return match predefined(name, unit.dialect()) {
            Some(value) => Doc::code(unit.language(), format!("#define {name} {value}"))
                .text("Defined by the compiler."),
            None => Doc::code(unit.language(), name.as_str())
                .text("This macro is not defined here, so it counts as 0.")
                .quoted(source.unwrap_or_default()),
        };
    };
    let mut doc = reader.describe_macro(&definition, call);
    let is_current = unit
        .preprocessor()
        .macros
        .get(&name)
        .is_some_and(|last| last.span == definition.span);
    if let Some(value) = value_of_macro(unit, name).filter(|_| is_current)
        && unit.preprocessor().spell(&definition.body) != value.to_string()
    {
        doc = doc.text(format!("Its value is {value}."));
    }
    if definition.span.file == FileId::GENERATED {
        return doc.quoted(source.unwrap_or_default().replace('`', ""));
    }
    let file = view.project.display(&unit.file(definition.span.file).path);
    doc.quoted(format!("Defined at {file}:{}.", unit.line(definition.span)))
}
