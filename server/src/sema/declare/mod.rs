//! From items to symbols and signatures.

mod annotations;
mod attributes;
mod blocks;
mod deduction;
mod enums;
mod functions;
mod instances;
mod modes;
mod namespaces;
mod object_types;
mod records;
mod templates;
mod type_names;
mod variables;

use super::{Change, Checker, Item};
use crate::syntax::{DeclId, DeclKind, TokenId};
use crate::tables::numeric::Scalar;
use crate::tables::words::{self, Qualifiers};

impl Checker<'_> {
    pub fn declaration(&mut self, id: DeclId) {
        let tree = self.tree;
        let tokens = tree[id].tokens;
        match &tree[id].kind {
            DeclKind::Variables(variables) => self.variables(variables, None, &mut |_| {}),
            DeclKind::Typedef(variables) => self.typedef(variables),
            DeclKind::Function(written) => self.function(id, written),
            DeclKind::Record(_) | DeclKind::Enum(_) => {
                self.definition(id);
            }
            DeclKind::Block(block) => self.block(block, tokens),
            DeclKind::Namespace { name, members } => self.namespace(*name, members, tokens),
            DeclKind::UsingNamespace(path) => self.using_namespace(*path),
            DeclKind::Using(path) => self.using(*path),
            DeclKind::Template { .. } => self.template(id),
            DeclKind::Qualifiers { specifiers, names } => {
                self.qualifiers_alone(specifiers, names, tokens)
            }
            DeclKind::Precision(ty) => {
                let ty = self.resolve_type(*ty);
                if ty.scalar().is_some_and(Scalar::is_float) && self.body.function.is_none() {
                    let precision =
                        words::table(self.language()).get(self.name(TokenId(tokens.first.0 + 1)));
                    let relaxes = precision.is_some_and(|word| word.has(Qualifiers::RELAXED));
                    self.model.change(Change::RelaxesFloats(relaxes));
                }
                self.item(tokens, Item::Precision(ty));
            }
            DeclKind::StaticAssert(arguments) => {
                let condition = tree[*arguments].first();
                let holds = condition.and_then(|&condition| self.constant(condition).truth());
                if !self.context.generic {
                    self.item(tokens, Item::Assertion(holds));
                }
            }
            DeclKind::Other => {}
        }
    }
}
