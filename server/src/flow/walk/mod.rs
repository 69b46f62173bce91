//! The walk that makes a body's summary.

mod expressions;
mod statements;

use super::{Guard, Sink, Summary, Use, UseKind};
use crate::sema::{Body, Model, Type};
use crate::syntax::Tokens;
use crate::tables::words::Qualifiers;

struct Walk<'a> {
    model: &'a Model,
    body: &'a Body,
    summary: Summary,
    guard: Guard,
    /// How sure it is that the code after an earlier `return` is kept.
    after_return: Guard,
}

pub(super) fn summarize(model: &Model, body: &Body) -> Summary {
    let count = body.exprs().len();
    let mut walk = Walk {
        model,
        body,
        summary: Summary {
            uses: Vec::with_capacity(count / 2),
            guards: vec![Guard::Kept; count],
        },
        guard: Guard::Kept,
        after_return: Guard::Kept,
    };
    if let Some(root) = body.root {
        walk.statement(root);
    }
    walk.summary.uses.shrink_to_fit();
    walk.summary
}

fn may_need_capability(ty: Type) -> bool {
    match ty.innermost() {
        Type::Numeric(numeric) => !numeric.scalar.row().capability.is_empty(),
        Type::Struct(..) | Type::Object(_) => true,
        _ => false,
    }
}

impl Walk<'_> {
    fn add(&mut self, at: impl Into<Tokens>, kind: UseKind) {
        self.summary.uses.push(Use {
            span: self.body.span(at),
            kind,
            guard: self.guard.max(self.after_return),
            sink: Sink::Effect,
        });
    }

    fn computes_number(&mut self, at: Tokens, ty: Type) {
        if matches!(ty, Type::Numeric(_)) && may_need_capability(ty) {
            self.add(at, UseKind::Compute(ty));
        }
    }

    fn converts_number(&mut self, at: Tokens, from: Type, to: Type) {
        if matches!(to, Type::Numeric(_)) && may_need_capability(to) && from.scalar() != to.scalar()
        {
            self.add(at, UseKind::Convert(to));
        }
    }

    fn guarded(&mut self, guard: Guard, walk: impl FnOnce(&mut Self)) {
        let outer = self.guard;
        self.guard = outer.max(guard);
        walk(self);
        self.guard = outer;
    }

    /// Says where the value goes that the uses from `first` on compute, unless they do more than that.
    fn flow_into(&mut self, first: usize, sink: Sink) {
        if self.summary.uses[first..]
            .iter()
            .any(|used| self.has_effect(used, sink))
        {
            return;
        }
        for used in &mut self.summary.uses[first..] {
            used.sink = sink;
        }
    }

    fn has_effect(&self, used: &Use, sink: Sink) -> bool {
        match used.kind {
            UseKind::Builtin(ref call) => call.has_effect(),
            UseKind::Call(id) => {
                let mut parameters = self.model[id].parameters.iter();
                self.model[id].result == Type::Void
                    || parameters.any(|&id| self.model[id].is(Qualifiers::OUT))
            }
            UseKind::Write(id) => Sink::Local(id) != sink,
            _ => false,
        }
    }
}
