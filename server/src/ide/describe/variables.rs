//! Variables, parameters and fields.

use crate::dialect::Language;
use crate::ide::doc::Doc;
use crate::ide::knowledge;
use crate::ide::meaning::Reader;
use crate::ide::report::is_writable;
use crate::reflect::{self, VariableModes};
use crate::sema::{Value, Variable, VariableId, VariableKind, passing};
use crate::source::Name;
use crate::tables::numeric::Scalar;
use crate::tables::words::{self, Grammar, Qualifiers};

impl Reader<'_> {
    pub(super) fn describe_variable(&self, id: VariableId) -> Doc {
        let variable = &self.model[id];
        if let Some((entry, row)) = variable.builtin {
            return knowledge::variable(entry, row, self.unit.dialect()).then(self.storage(id));
        }
        let mut doc = self.code(declaration(variable, self.unit.language()));
        // The comment above a parameter is its function's.
        if variable.kind != VariableKind::Parameter {
            doc = doc.quoted(self.comment(variable.declaration));
        }
        let mut what_it_holds = Doc::default();
        if let Some(object) = variable.ty.innermost().as_object() {
            what_it_holds = knowledge::object(object.kind, self.unit.dialect());
        }
        if let Some(block) = self.block_of_resource(id) {
            what_it_holds = what_it_holds.then(self.block_map(&block));
        }
        doc.facts([self.placement(id), self.binding(id)])
            .then(knowledge::in_order_of(
                self.unit.dialect(),
                what_it_holds,
                self.storage(id),
            ))
    }

    fn storage(&self, id: VariableId) -> Doc {
        let mode = VariableModes::of(self.unit).get(id);
        let Some(row) = mode.row() else {
            return Doc::default();
        };
        let class = reflect::storage_class(self.unit, mode);
        let access = if is_writable(self.unit, id) {
            "Writable"
        } else {
            "Read-only"
        };
        Doc::default().facts([
            Some(access.into()),
            class.map(|class| format!("SPIR-V: storage class `{class}`")),
            Some(format!("NIR: `{}`", row.nir)),
        ])
    }
}

/// As it might be written, with its value worked out.
fn declaration(variable: &Variable, language: Language) -> String {
    let mut code = String::new();
    for word in qualifiers(variable, language) {
        code += &format!("{word} ");
    }
    code += &variable.ty.declare(&variable.name, language);
    if let Some((_, semantic)) = variable.details().semantic {
        code += &format!(" : {semantic}");
    }
    if let Some(value) = constant(variable, language) {
        code += &format!(" = {value}");
    }
    code
}

fn qualifiers(variable: &Variable, language: Language) -> Vec<&'static str> {
    let mut qualifiers = plain_qualifiers(variable, language);
    for (_, word) in &variable.details().words {
        // It says nothing without its list.
        if !word.parses_as(Grammar::LayoutList) {
            qualifiers.push(word.name.as_str());
        }
    }
    qualifiers
}

/// The words that a variable's details leave out, told from its bits.
fn plain_qualifiers(variable: &Variable, language: Language) -> Vec<&'static str> {
    let mut implied = Vec::new();
    if variable.is(Qualifiers::STATIC) {
        implied.push("static");
    }
    if variable.is(Qualifiers::CONST) {
        implied.push("const");
    }
    implied.push(passing(variable.qualifiers).keyword().trim());
    implied.retain(|name| {
        let word = words::table(language).get(Name::new(name));
        word.is_some_and(|word| word.has(Qualifiers::PLAIN))
    });
    implied
}

fn constant(variable: &Variable, language: Language) -> Option<String> {
    let numeric = variable.ty.numeric();
    let is_bool = numeric.is_some_and(|numeric| numeric.scalar == Scalar::Bool);
    match variable.value {
        Value::Int(value) if is_bool => Some((value != 0).to_string()),
        Value::Int(value) => Some(value.to_string()),
        Value::Float(value) => Some(format!("{:?}", value as f32)),
        Value::Ints(_) => {
            let vector = numeric?;
            let ints = variable.value.ints(vector.shape.components().into());
            let components: Vec<String> = ints
                .into_iter()
                .flatten()
                .map(|int| int.to_string())
                .collect();
            Some(format!(
                "{}({})",
                vector.spell(language),
                components.join(", ")
            ))
        }
        _ => None,
    }
}
