//! Templates, their parameters and their arguments.

use super::types::SPIRV_TYPE;
use super::{
    DeclKind, ExprId, ExprKind, ExprList, NameKind, Parser, Specifiers, TemplateParameter,
};
use crate::preprocess::Kind;

impl Parser<'_> {
    pub(super) fn template(&mut self, specifiers: Specifiers) -> DeclKind {
        self.bump();
        if !self.is_at(Kind::Less) {
            // An explicit instantiation declares nothing new.
            self.nested(Self::declaration);
            return DeclKind::Other;
        }
        let outer_names = self.local_names.mark();
        let parameters = self.template_parameters();
        self.announce_template();
        let inner = self.nested(|this| this.declaration_after(specifiers));
        self.local_names.forget_since(outer_names);
        DeclKind::Template { parameters, inner }
    }

    /// Declares the name of the template that starts here, so that its own body can use it.
    fn announce_template(&mut self) {
        if matches!(self.word(), "struct" | "class" | "using") {
            self.declare_template(self.at + 1, NameKind::TypeTemplate);
        } else if let Some(result) = self.type_at(self.specifiers_end()) {
            self.declare_template(result.end, NameKind::FunctionTemplate);
        }
    }

    fn declare_template(&mut self, index: usize, mut kind: NameKind) {
        if self.kind_at(index) != Kind::Word {
            return;
        }
        let name = self.token(index).name;
        // A method that is defined outside its struct starts with the struct's name.
        if self.user_name(name) == Some(NameKind::TypeTemplate) {
            kind = NameKind::TypeTemplate;
        }
        self.declare_globally(name, kind);
    }

    /// The index after the qualifiers and attributes that start here.
    fn specifiers_end(&self) -> usize {
        let mut index = self.at;
        loop {
            if self.kind_at(index) == Kind::OpenBracket {
                index = self.group_end(index).unwrap_or(index + 1);
            } else if self.qualifier_at(index).is_some() {
                index += 1;
            } else {
                return index;
            }
        }
    }

    fn template_parameters(&mut self) -> Vec<TemplateParameter> {
        let mut parameters = Vec::new();
        self.expect(Kind::Less);
        while !self.is_at(Kind::Greater) {
            parameters.push(self.template_parameter());
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.close_angle();
        parameters
    }

    fn template_parameter(&mut self) -> TemplateParameter {
        let is_template = self.eat_word("template");
        if is_template {
            self.nested(Self::template_parameters);
        }
        let ty = self.template_parameter_type();
        let kind = match ty {
            _ if is_template => NameKind::TypeTemplate,
            None => NameKind::Type,
            Some(_) => NameKind::Value,
        };
        let name = self.take(Kind::Word);
        if let Some(name) = name {
            self.local_names.declare(self.tree[name].name, kind);
        }
        let default = self.after(Kind::Assign, Self::template_argument);
        TemplateParameter { name, ty, default }
    }

    /// `None` for the keyword of a type parameter. `typename T::U n` is a value's type.
    fn template_parameter_type(&mut self) -> Option<ExprId> {
        let is_before_path = matches!(self.kind_ahead(2), Kind::Scope | Kind::Less);
        if matches!(self.word(), "typename" | "class") && !is_before_path {
            self.bump();
            return None;
        }
        Some(self.qualified_type())
    }

    /// Gives `base`, which began at `start`, the template arguments that stand here.
    pub(super) fn generic(&mut self, start: usize, base: ExprId) -> ExprId {
        let arguments = self.template_arguments();
        self.add_expr(start, ExprKind::Generic { base, arguments })
    }

    pub(super) fn optional_template_arguments(&mut self) -> Option<ExprList> {
        if !self.is_at(Kind::Less) {
            return None;
        }
        Some(self.template_arguments())
    }

    fn template_arguments(&mut self) -> ExprList {
        self.bump();
        let arguments = self.separated(Kind::Greater, Self::template_argument);
        self.close_angle();
        arguments
    }

    fn template_argument(&mut self) -> ExprId {
        let outer = std::mem::replace(&mut self.in_template_arguments, true);
        let is_surely_type =
            self.qualifier_at(self.at).is_some() || matches!(self.word(), "struct" | SPIRV_TYPE);
        let argument = if is_surely_type {
            self.nested(Self::qualified_type)
        } else {
            self.nested(Self::conditional)
        };
        self.in_template_arguments = outer;
        argument
    }

    /// Takes one `>`, which may be the first half of `>>` or `>=`.
    fn close_angle(&mut self) {
        let kind = &mut self.tree.tokens[self.at].kind;
        match kind {
            Kind::ShiftRight => *kind = Kind::Greater,
            Kind::GreaterEqual => *kind = Kind::Assign,
            _ => {
                self.expect(Kind::Greater);
            }
        }
    }
}
