//! Types, the user's and the builtin ones.

use crate::ide::doc::Doc;
use crate::ide::knowledge;
use crate::ide::meaning::Reader;
use crate::sema::{StructId, Type};
use crate::source::{FileId, Name, Span};
use crate::tables::variables;

impl Reader<'_> {
    pub(super) fn describe_builtin_type(&self, ty: Type) -> Doc {
        let language = self.unit.language();
        let code = self.code(ty.spell(language));
        match ty.innermost() {
            Type::Numeric(numeric) => code.then(knowledge::numeric(numeric, language)),
            Type::Object(object) => code.then(knowledge::object(object.kind, self.unit.dialect())),
            _ => code,
        }
    }

    /// `declared` is where the name is declared: at the type itself, or in a typedef of it.
    pub(super) fn describe_type(&self, ty: Type, declared: Span) -> Doc {
        let name = self.unit.text(declared);
        match ty {
            Type::Struct(_, builtin) if declared.file == FileId::GENERATED => {
                self.describe_builtin_struct(builtin)
            }
            Type::Struct(id, _) if self.model[id].span == declared => self.describe_struct(id),
            Type::Enum(scope, ..) if self.model[scope].span == declared => {
                self.source_of(*self.model[scope].extents.last().unwrap_or(&declared))
            }
            Type::Unknown => self.code(format!("typename {name}")),
            _ => {
                let typedef = format!("typedef {}", ty.declare(name, self.unit.language()));
                self.commented_code(typedef, declared)
            }
        }
    }

    fn describe_builtin_struct(&self, name: Name) -> Doc {
        let Some(entry) = variables::table(self.unit.language()).get(name) else {
            return Doc::default();
        };
        knowledge::variable(entry, &entry.rows()[0], self.unit.dialect())
    }

    /// A struct that fills a buffer shows its layout in place of its members.
    fn describe_struct(&self, id: StructId) -> Doc {
        let declaration = self.model[id].declaration;
        let Some(block) = self.block_of_struct(id) else {
            return self.source_of(declaration);
        };
        self.commented_code(self.heading_of(declaration), declaration)
            .then(self.block_map(&block))
    }
}
