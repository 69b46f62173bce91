//! Whether other defines might give an expression other types. It goes by spelling, and errs toward yes.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::preprocess::{Kind, LexedFile, RawToken, code_lines};
use crate::sema::{Body, Callee, ExprKind, ScopeId, Symbol, Type, VariableKind};
use crate::source::{FileId, Name, Span};
use crate::tables::directives::DirectiveKind;
use crate::unit::{Unit, seems_to_declare};

pub struct OtherBranches<'a> {
    unit: &'a Unit,
    /// Where the branches that are not compiled seem to declare or define each name.
    declared: FxHashMap<Name, Vec<Span>>,
    /// The names in `#if` and its kin. A macro among them may get its value from outside.
    tested: FxHashSet<Name>,
}

impl<'a> OtherBranches<'a> {
    pub fn of(unit: &'a Unit) -> OtherBranches<'a> {
        let mut declared: FxHashMap<Name, Vec<Span>> = FxHashMap::default();
        for branch in unit.skipped_branches() {
            for pair in unit.file(branch.file).tokens_in(branch.range()).windows(2) {
                if seems_to_declare(unit.language(), &pair[0], &pair[1]) {
                    declared.entry(pair[1].name).or_default().push(branch);
                }
            }
        }
        let mut tested: FxHashSet<Name> = FxHashSet::default();
        for line in unit.files().flat_map(|file| file.directives()) {
            if DirectiveKind::named(&line[0].name).is_some_and(DirectiveKind::names_macros) {
                tested.extend(line[1..].iter().map(|word| word.name));
            }
        }
        OtherBranches {
            unit,
            declared,
            tested,
        }
    }

    /// For the statement around the span. False if that is in no body.
    pub fn may_change_types_at(&self, span: Span) -> bool {
        let holds_span = |body: &&Body| {
            body.root
                .is_some_and(|root| body.span(body[root].tokens).contains(span))
        };
        let Some(body) = self.unit.bodies().find(holds_span) else {
            return false;
        };
        let statement = statement_around(self.unit.file(span.file), span);
        let mut from_first_code = statement
            .iter()
            .skip_while(|token| token.starts_directive() || !token.starts_line());
        if from_first_code.any(RawToken::starts_directive) {
            return true;
        }
        let whole = statement
            .iter()
            .fold(span, |whole, token| whole.join(token.span(span.file)));
        let mut names: Vec<Name> = code_lines(statement).flat_map(words_in).collect();
        let mut locals: Vec<Name> = Vec::new();
        self.add_declarations(body, whole, &mut names, &mut locals);
        let function = body.function.map(|id| self.unit.model()[id].declaration);
        let is_redeclared_here = |name: &Name| {
            let mut branches = self.declared.get(name).into_iter().flatten();
            branches.any(|&branch| function.is_none_or(|function| function.contains(branch)))
        };
        names.retain(|name| !locals.contains(name));
        locals.iter().any(is_redeclared_here) || self.may_change_any(names)
    }

    /// Adds the words that give their types to what the statement names, and to its function's result.
    fn add_declarations(
        &self,
        body: &Body,
        statement: Span,
        names: &mut Vec<Name>,
        locals: &mut Vec<Name>,
    ) {
        let model = self.unit.model();
        let mut variables = Vec::new();
        let mut functions = Vec::new();
        for (_, expr) in body
            .exprs()
            .filter(|(_, expr)| statement.contains(body.span(expr.tokens)))
        {
            match expr.kind {
                ExprKind::Variable(id) | ExprKind::Field { field: id, .. } => variables.push(id),
                ExprKind::Call(call) => {
                    if let Callee::Function(id) = body[call].callee {
                        functions.push(id);
                    }
                }
                _ => {}
            }
        }
        variables.extend(
            body.definitions
                .iter()
                .map(|defined| defined.variable)
                .filter(|&id| statement.contains(model[id].span)),
        );
        variables.extend(functions.iter().flat_map(|&id| &model[id].parameters));
        for function in functions
            .into_iter()
            .chain(body.function)
            .map(|id| &model[id])
        {
            names.extend(self.words_before(function.declaration, function.span));
        }
        for variable in variables.into_iter().map(|id| &model[id]) {
            names.extend(self.words_before(variable.declaration, variable.span));
            if matches!(variable.kind, VariableKind::Local | VariableKind::Parameter) {
                locals.push(variable.name);
            }
        }
    }

    fn words_before(&self, declaration: Span, name: Span) -> impl Iterator<Item = Name> {
        let end = if declaration.contains(name) {
            name.start
        } else {
            declaration.start
        };
        words_in(
            self.unit
                .file(declaration.file)
                .tokens_in(Span { end, ..declaration }.range()),
        )
    }

    /// Follows macros and typedefs to the names that they are made of.
    fn may_change_any(&self, mut names: Vec<Name>) -> bool {
        let mut seen: FxHashSet<Name> = FxHashSet::default();
        while let Some(name) = names.pop() {
            if !seen.insert(name) {
                continue;
            }
            if self.declared.contains_key(&name) {
                return true;
            }
            if let Some(defined) = self.unit.preprocessor().macros.get(&name) {
                if defined.span.file == FileId::GENERATED || self.tested.contains(&name) {
                    return true;
                }
                names.extend(
                    defined
                        .body
                        .iter()
                        .filter(|token| token.kind == Kind::Word)
                        .map(|word| word.name),
                );
            }
            if let Some(Symbol::Type(ty, span)) = self.unit.model().member(ScopeId::GLOBAL, name)
                && !matches!(ty, Type::Struct(_, own) if own == name)
            {
                names.extend(words_in(statement_around(self.unit.file(span.file), span)));
            }
        }
        false
    }
}

fn words_in(tokens: &[RawToken]) -> impl Iterator<Item = Name> {
    tokens
        .iter()
        .filter(|token| token.kind == Kind::Word)
        .map(|word| word.name)
}

/// With the directives just above it.
pub fn statement_around(file: &LexedFile, span: Span) -> &[RawToken] {
    let is_end = |token: &RawToken| {
        matches!(
            token.kind,
            Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace
        )
    };
    let inside = file
        .tokens
        .partition_point(|token| token.start < span.start);
    let first = file.tokens[..inside]
        .iter()
        .rposition(is_end)
        .map_or(0, |end| end + 1);
    let rest = file.tokens[inside..]
        .iter()
        .take_while(|token| !is_end(token))
        .count();
    &file.tokens[first..inside + rest]
}
