//! A call that failed, with its arguments both as they are typed and as they are written.

use std::sync::Arc;

use super::{Binding, Code, Fix, extension_fix};
use crate::dialect::{Gate, Obstacle};
use crate::preprocess::{Flags, Kind, LexedFile, RawToken};
use crate::rules::{Context, Shader};
use crate::sema::{Access, Body, ExprId, ExprKind, Site, Type, VariableId};
use crate::source::{Name, Span};
use crate::syntax::TokenId;
use crate::tables::extensions;
use crate::unit::Unit;

/// How far the `(` may be from a name that has template arguments.
const LONGEST_TEMPLATE_ARGUMENTS: usize = 32;

fn tokens_from(file: &LexedFile, offset: u32) -> &[RawToken] {
    &file.tokens[file.tokens.partition_point(|token| token.start < offset)..]
}

/// The arguments of the call whose name ends at `name`, as written, and the span from its name to its `)`.
pub fn call_arguments(file: &LexedFile, name: Span) -> Option<(Vec<Span>, Span)> {
    let after = tokens_from(file, name.end);
    let open = match after.first()?.kind {
        Kind::OpenParen => 0,
        Kind::Less => {
            let mut near = after.iter().take(LONGEST_TEMPLATE_ARGUMENTS);
            near.position(|token| token.kind == Kind::OpenParen)?
        }
        _ => return None,
    };
    let mut arguments = Vec::new();
    let mut current: Option<Span> = None;
    let mut depth = 0;
    for token in &after[open + 1..] {
        let span = token.span(name.file);
        match token.kind {
            Kind::Semicolon | Kind::Hash => return None,
            Kind::Comma | Kind::CloseParen if depth == 0 => {
                if let Some(argument) = current.take() {
                    arguments.push(argument);
                }
                if token.kind == Kind::CloseParen {
                    return Some((arguments, name.join(span)));
                }
                continue;
            }
            Kind::OpenParen | Kind::OpenBracket | Kind::OpenBrace => depth += 1,
            Kind::CloseParen | Kind::CloseBracket | Kind::CloseBrace => depth -= 1,
            _ => {}
        }
        current = Some(current.map_or(span, |current| current.join(span)));
    }
    None
}

pub(super) struct WrittenCall<'a> {
    pub context: Context<'a>,
    pub unit: &'a Unit,
    pub body: &'a Body,
    pub expr: ExprId,
    pub name: Span,
    /// From its receiver, if it has one, to its `)`.
    pub whole: Span,
    pub receiver: Option<Operand>,
    pub arguments: Vec<Operand>,
}

#[derive(Clone)]
pub(super) struct Operand {
    pub expr: ExprId,
    pub ty: Type,
    pub span: Span,
    pub code: Code,
}

impl<'a> WrittenCall<'a> {
    /// `None` unless the call with the name at this site is written out, with no macro making its shape.
    pub fn at(shader: &Shader<'a>, name: Site<'_>) -> Option<WrittenCall<'a>> {
        if name.touches_macro() || !shader.can_afford_search() {
            return None;
        }
        let (body, expr) = find_call(shader, name)?;
        let (written, _) = call_arguments(shader.file(name.span().file), name.span())?;
        let mut parts: Vec<ExprId> = Vec::new();
        body.visit_parts(expr, &mut |part| parts.push(part));
        let receiver = (body[expr].tokens.first != name.tokens.first).then(|| parts.remove(0));
        if parts.len() != written.len() || receiver.is_some_and(|part| is_cut_by_macro(body, part))
        {
            return None;
        }
        let operand = |(expr, span): (ExprId, Span)| Operand {
            expr,
            ty: body[expr].ty,
            span,
            code: Code::of(body, expr, shader.text(span)),
        };
        Some(WrittenCall {
            context: **shader,
            unit: shader.unit,
            body,
            expr,
            name: name.span(),
            whole: body.span(body[expr].tokens),
            receiver: receiver.map(|part| operand((part, body.site(part).span()))),
            arguments: parts.into_iter().zip(written).map(operand).collect(),
        })
    }

    /// The edit that puts this in the call's place. `None` if that would drop a comment.
    pub fn replaced_by(&self, code: &Code) -> Option<(Span, String)> {
        let edit = (self.whole, code.at(self.needed_binding()));
        (!self.has_loose_comment()).then_some(edit)
    }

    /// One that lies in the call and in none of its operands.
    pub fn has_loose_comment(&self) -> bool {
        let is_in = |span: Span, start: u32| (span.start..span.end).contains(&start);
        let mut comments = self.context.file(self.whole.file).comments.iter();
        comments.any(|comment| {
            let mut operands = self.receiver.iter().chain(&self.arguments);
            is_in(self.whole, comment.start)
                && !operands.any(|operand| is_in(operand.span, comment.start))
        })
    }

    fn needed_binding(&self) -> Binding {
        let tree = &self.body.origin.tree;
        let tokens = self.body[self.expr].tokens;
        let before = &tree[TokenId(tokens.first.0.saturating_sub(1))];
        let after = &tree[TokenId(tokens.last.0 + 1)];
        // A macro may put its argument in other places too.
        let is_beside_macro = (before.flags | after.flags).contains(Flags::FROM_MACRO);
        if is_beside_macro || matches!(after.kind, Kind::Dot | Kind::OpenBracket) {
            return Binding::Primary;
        }
        let opens = matches!(
            before.kind,
            Kind::OpenParen | Kind::OpenBracket | Kind::Comma | Kind::Assign
        ) || before.is_word("return");
        let closes = matches!(
            after.kind,
            Kind::CloseParen | Kind::CloseBracket | Kind::Comma | Kind::Semicolon
        );
        if opens && closes {
            Binding::Whole
        } else {
            Binding::Operand
        }
    }

    /// Whether it can be evaluated twice, at another time, or not at all.
    pub fn is_pure(&self, operand: &Operand) -> bool {
        self.parts_of(operand)
            .into_iter()
            .all(|part| match self.body[part].kind {
                ExprKind::Call(call) => self.body[call]
                    .builtin()
                    .is_some_and(|call| !call.has_effect()),
                ExprKind::Hole(_) => false,
                _ => self.body[part].access == Access::Read,
            })
    }

    pub fn variables_of(&self, operand: &Operand) -> Vec<VariableId> {
        let variable = |part: ExprId| match self.body[part].kind {
            ExprKind::Variable(id) => Some(id),
            _ => None,
        };
        self.parts_of(operand)
            .into_iter()
            .filter_map(variable)
            .collect()
    }

    /// With itself, and at any depth.
    fn parts_of(&self, operand: &Operand) -> Vec<ExprId> {
        let mut parts = vec![operand.expr];
        let mut done = 0;
        while let Some(&next) = parts.get(done) {
            self.body.visit_parts(next, &mut |part| parts.push(part));
            done += 1;
        }
        parts
    }

    /// Makes the fix enable what opens one of these gates. `None` if nothing would.
    pub fn open<'g>(
        &self,
        gates: impl Iterator<Item = &'g Gate> + Clone,
        fix: &mut Fix,
    ) -> Option<()> {
        let dialect = self.context.dialect;
        let obstacle = |gate: &Gate| gate.obstacle_in(dialect, dialect.stage_of_text());
        if gates.clone().any(|gate| obstacle(gate).is_none()) {
            return Some(());
        }
        let mut near = gates.filter(|gate| obstacle(gate) == Some(Obstacle::VersionOrExtension));
        let extension: Name = near.find_map(|gate| extensions::to_open(gate, dialect))?;
        for edit in extension_fix(self.unit, self.name.file, extension).edits {
            if !fix.edits.contains(&edit) {
                fix.edits.push(edit);
            }
        }
        Some(())
    }
}

/// The innermost call around the name.
fn find_call<'a>(shader: &Shader<'a>, name: Site<'_>) -> Option<(&'a Body, ExprId)> {
    let tree = &name.origin.tree;
    let at = name.tokens.first;
    let is_call_of_name = |body: &Body, id: ExprId| {
        let tokens = body[id].tokens;
        matches!(body[id].kind, ExprKind::Hole(_) | ExprKind::Call(_))
            && tokens.first <= at
            && tokens.last > at
            && tree[tokens.last].kind == Kind::CloseParen
    };
    if tree[TokenId(at.0 + 1)].kind != Kind::OpenParen {
        return None;
    }
    for body in shader
        .unit
        .bodies()
        .filter(|body| Arc::ptr_eq(&body.origin.tree, tree))
    {
        if let Some((id, _)) = body.exprs().find(|&(id, _)| is_call_of_name(body, id)) {
            let is_closed_by_macro = tree[body[id].tokens.last].flags.contains(Flags::FROM_MACRO);
            return (!is_closed_by_macro).then_some((body, id));
        }
    }
    None
}

/// A macro's name may stand for all of it, as in `#define ALBEDO textures[0]`, but not for one end.
fn is_cut_by_macro(body: &Body, expr: ExprId) -> bool {
    let tree = &body.origin.tree;
    let first = body[expr].written().first;
    let before = &tree[TokenId(first.0.saturating_sub(1))];
    before.span.contains(tree[first].span) && tree[first].flags.contains(Flags::FROM_MACRO)
}
