//! Functions, methods and operators.

use super::lookahead::LONGEST_LOOK;
use super::{
    Annotation, CppForm, DeclKind, ExprId, ExprKind, Function, Parser, Specifiers, StmtId, TokenId,
    Tokens, Variables,
};
use crate::dialect::Feature;
use crate::preprocess::Kind;
use crate::source::Name;

/// The name that every conversion operator gets.
const CONVERSION_OPERATOR: &str = "operator conversion";

/// Whether the parser made this name for an operator, as it does `operator+`. No word has such a name.
pub fn is_operator_name(name: &str) -> bool {
    let after = name
        .strip_prefix("operator")
        .and_then(|rest| rest.chars().next());
    after.is_some_and(|sign| !sign.is_alphanumeric() && sign != '_')
}

pub(super) struct FunctionName {
    name: Name,
    tokens: Tokens,
}

impl Parser<'_> {
    /// Takes the name after a type, if it is that of a function.
    pub(super) fn function_name(&mut self) -> Option<FunctionName> {
        if self.allows(Feature::Methods) && self.word() == "operator" {
            return Some(self.operator_name());
        }
        let has_parameters = self.kind_ahead(1) == Kind::OpenParen || self.is_at_specialization();
        if !has_parameters || !self.is_at_name() {
            return None;
        }
        let token = self.bump();
        Some(FunctionName {
            name: self.tree[token].name,
            tokens: token.into(),
        })
    }

    /// `name<float>(`
    fn is_at_specialization(&self) -> bool {
        !self.is_glsl()
            && self.has_template_arguments(self.at)
            && self.kind_after_angles(self.at + 1) == Some(Kind::OpenParen)
    }

    fn operator_name(&mut self) -> FunctionName {
        let start = self.at;
        self.bump();
        let mut name = format!("operator{}", self.current_text());
        let has_partner = self.is_at_any(&[Kind::OpenParen, Kind::OpenBracket]);
        self.bump();
        if has_partner {
            name += self.current_text();
            self.bump();
        }
        FunctionName {
            name: Name::new(&name),
            tokens: self.since(start),
        }
    }

    /// `operator float() { ... }`
    pub(super) fn conversion_operator(&mut self, specifiers: Specifiers) -> DeclKind {
        let name = FunctionName {
            name: Name::new(CONVERSION_OPERATOR),
            tokens: self.bump().into(),
        };
        let result = self.qualified_type();
        self.function(specifiers, result, None, name)
    }

    /// What follows a function's name.
    pub(super) fn function(
        &mut self,
        mut specifiers: Specifiers,
        mut result: ExprId,
        scope: Option<ExprId>,
        name: FunctionName,
    ) -> DeclKind {
        let specialized = self.optional_template_arguments();
        let outer_names = self.local_names.mark();
        let was_in_function = std::mem::replace(&mut self.in_function, true);

        let parameters = self.parameters();
        let is_unfinished = self.are_unfinished(&parameters);
        if !self.is_glsl() {
            result = self.result_dimensions(result);
            if self.eat_word("const") {
                self.require_for(CppForm::ConstMethod, Feature::CppMembers);
            }
        }
        if self.kind_ahead(1) == Kind::OpenBracket {
            self.attributes(&mut specifiers.attributes);
        }
        let semantic = self.result_semantic();
        let damaged = self.failed;
        let body = self.below_header(is_unfinished, Self::function_body);

        self.in_function = was_in_function;

        self.local_names.forget_since(outer_names);
        DeclKind::Function(Function {
            specifiers,
            result,
            name: name.name,
            name_tokens: name.tokens,
            scope,
            specialized,
            parameters,
            semantic,
            body,
            damaged,
        })
    }

    fn parameters(&mut self) -> Vec<Variables> {
        self.expect(Kind::OpenParen);
        if self.kind_ahead(1) == Kind::CloseParen {
            self.eat_word("void");
        }
        let mut parameters = Vec::new();
        if self.eat(Kind::CloseParen) {
            return parameters;
        }
        while let Some(parameter) = self.parameter() {
            parameters.push(parameter);
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.expect(Kind::CloseParen);
        parameters.shrink_to_fit();
        parameters
    }

    /// Right after them. An editor may have added the `)`, behind the start of a type.
    fn are_unfinished(&self, parameters: &[Variables]) -> bool {
        if self.previous().kind != Kind::CloseParen {
            return true;
        }
        parameters.last().is_some_and(|last| {
            let is_unnamed = last.declarators[0].name.is_none();
            is_unnamed && (self.failed || !self.is_type(self.tree[last.ty].tokens.first.0 as usize))
        })
    }

    /// `None` for `...`, and at the first statement of a body that lacks its `{`.
    fn parameter(&mut self) -> Option<Variables> {
        if self.loners.lacks_open_at(self.at) && !self.is_in_parameters_below() {
            return None;
        }
        let start = self.at;
        let mut specifiers = Specifiers::default();
        self.specifiers(&mut specifiers);
        if self.eat(Kind::Ellipsis) {
            self.require_for(CppForm::Ellipsis, Feature::VariadicParameters);
            return None;
        }
        let ty = self.type_specifier();
        self.specifiers(&mut specifiers);
        let name = self.take(Kind::Word);
        let declarators = self.sole_declarator(name);
        Some(self.variables_since(start, specifiers, ty, declarators))
    }

    /// `float pair()[2]` returns an array.
    fn result_dimensions(&mut self, mut base: ExprId) -> ExprId {
        while !self.is_at_line_start() && self.is_at_subscript() {
            let start = self.at;
            let index = self.subscript();
            base = self.add_expr(start, ExprKind::Index { base, index });
        }
        base
    }

    fn result_semantic(&mut self) -> Option<TokenId> {
        for annotation in self.annotations() {
            if let Annotation::Semantic(semantic) = annotation {
                return Some(semantic);
            }
        }
        None
    }

    /// `None` for a function that is only declared.
    fn function_body(&mut self) -> Option<StmtId> {
        let heading_ends = [
            Kind::OpenBrace,
            Kind::CloseBrace,
            Kind::Semicolon,
            Kind::End,
        ];
        while self.failed && !self.is_at_any(&heading_ends) && !self.is_past_unfinished_heading() {
            self.skip();
        }
        if self.is_at(Kind::OpenBrace) {
            let end = self
                .loners
                .missing_close(self.at)
                .map(|end| self.end_of_statements(end));
            return Some(self.block_until(end));
        }
        if !self.is_at(Kind::Semicolon) && self.claim_missing_open() {
            return Some(self.block_until(None));
        }
        self.finish_statement();
        None
    }

    /// Whether a `)` comes that nothing from here opens.
    fn is_in_parameters_below(&self) -> bool {
        let mut depth = 0;
        for index in self.at..self.at + LONGEST_LOOK {
            match self.kind_at(index) {
                Kind::OpenParen => depth += 1,
                Kind::CloseParen if depth == 0 => return true,
                Kind::CloseParen => depth -= 1,
                Kind::Semicolon | Kind::OpenBrace | Kind::End => break,
                _ => {}
            }
        }
        false
    }

    /// It must not swallow the declaration below it, nor the first statement of a body that lacks its `{`.
    fn is_past_unfinished_heading(&self) -> bool {
        let is_new = self.current().starts_afresh() && self.is_at_new_statement();
        (is_new || self.loners.lacks_open_at(self.at)) && !self.is_in_parameters_below()
    }
}
