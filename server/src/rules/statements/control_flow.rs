use rustc_hash::FxHashSet;

use crate::dialect::{Feature, Stage};
use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprId, Loop, Stmt, StmtId, StmtKind};
use crate::source::Premise;
use crate::syntax::{TokenId, Tokens};
use crate::tables::builtins::Tags;
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "control-flow",
    level: Level::Error,
    explanation: "A `break`, `continue` or `case` stands outside what it belongs to, or a switch \
        has the same label twice. In a tessellation control shader, `barrier()` must stand \
        directly in `main`, above every `return`.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    if (uv.x < 0) break;
    return 1;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    if (uv.x < 0) return 0;
    return 1;
}",
    ],
    hooks: &[Hook::Body(check), Hook::Body(check_calls_in_main)],
};

struct Walk<'a> {
    context: &'a Context<'a>,
    body: &'a Body,
    report: &'a mut Report,
    loops: usize,
    /// The labels so far of each enclosing switch. `None` is `default`.
    switches: Vec<FxHashSet<Option<i64>>>,
}

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    let Some(root) = body.root else { return };
    Walk {
        context,
        body,
        report,
        loops: 0,
        switches: Vec::new(),
    }
    .statement(root);
}

impl Walk<'_> {
    fn statement(&mut self, id: StmtId) {
        let body = self.body;
        let keyword = body[id].tokens.first;
        match body[id].kind {
            StmtKind::Block(ref statements) => {
                for &statement in statements {
                    self.statement(statement);
                }
            }
            StmtKind::If {
                then, otherwise, ..
            } => {
                self.statement(then);
                if let Some(otherwise) = otherwise {
                    self.statement(otherwise);
                }
            }
            StmtKind::Loop(parts) => {
                self.loops += 1;
                self.statement(parts.body);
                self.loops -= 1;
            }
            StmtKind::Switch { body, .. } => self.switch(body),
            StmtKind::Break if self.loops == 0 && self.switches.is_empty() => {
                self.misplaced(keyword, "a loop or a switch")
            }
            StmtKind::Continue if self.loops == 0 => self.misplaced(keyword, "a loop"),
            StmtKind::Case(label) => self.label(keyword, label),
            _ => {}
        }
    }

    fn misplaced(&mut self, keyword: TokenId, home: &str) {
        let tree = &self.body.origin.tree;
        // The loop may be what did not parse, or come from a macro that we cannot see.
        if tree.has_damage(Tokens {
            first: TokenId(0),
            last: keyword,
        }) {
            return;
        }
        let message = format!("`{}` is not inside {home}", tree.text(keyword));
        self.report
            .at(self.body.origin.site(keyword), message)
            .rests_on(Premise::AllNames);
    }

    fn label(&mut self, keyword: TokenId, label: Option<ExprId>) {
        let Some(seen) = self.switches.last_mut() else {
            return self.misplaced(keyword, "a switch");
        };
        let Some(label) = label else {
            if !seen.insert(None) {
                self.report
                    .at(
                        self.body.origin.site(keyword),
                        "the switch already has a `default`",
                    )
                    .help("remove one of them");
            }
            return;
        };
        if let Some(value) = self.body[label].value.int()
            && !seen.insert(Some(value))
        {
            self.report.at(
                self.body.site(label),
                format!("the switch already has a case for {value}"),
            );
        }
    }

    fn switch(&mut self, block: StmtId) {
        if let StmtKind::Block(statements) = &self.body[block].kind {
            self.check_start(statements);
            self.check_jumps(statements);
            self.check_labels(statements);
        }
        self.switches.push(FxHashSet::default());
        self.statement(block);
        self.switches.pop();
    }

    fn check_start(&mut self, statements: &[StmtId]) {
        let Some(first) = statements.first().map(|&first| &self.body[first]) else {
            return;
        };
        if matches!(first.kind, StmtKind::Expr(_))
            && !self.context.allows(Feature::StatementsBeforeFirstCase)
        {
            self.report
                .at(
                    self.body.origin.site(first.tokens),
                    "this comes before the first `case`, and would never run",
                )
                .help("move it above the switch");
        }
    }

    fn check_labels(&mut self, statements: &[StmtId]) {
        let body = self.body;
        let is_label = |statement: &StmtId| matches!(body[*statement].kind, StmtKind::Case(_));
        if self.context.allows(Feature::StatementsBeforeFirstCase) {
            return;
        }
        if let Some(&last) = statements.last().filter(|last| is_label(last))
            && self
                .context
                .dialect
                .version()
                .is_some_and(|version| version.number == 300)
        {
            self.report
                .at(
                    body.origin.site(body[last].tokens),
                    "the last label needs a statement after it",
                )
                .help("add `break;`");
        }
        for &statement in statements {
            let mut inner = match body[statement].kind {
                StmtKind::If { then: inner, .. } | StmtKind::Loop(Loop { body: inner, .. }) => {
                    match &body[inner].kind {
                        StmtKind::Block(inner) => inner.iter(),
                        _ => continue,
                    }
                }
                StmtKind::Block(ref inner) => inner.iter(),
                _ => continue,
            };
            if let Some(&label) = inner.find(|inner| is_label(inner)) {
                self.report.at(
                    body.origin.site(body[label].tokens),
                    "a label cannot stand inside a block, a branch or a loop of its switch",
                );
            }
        }
    }

    fn check_jumps(&mut self, statements: &[StmtId]) {
        if self.context.allows(Feature::JumpsPastInitializers) {
            return;
        }
        let body = self.body;
        let mut later = statements
            .iter()
            .skip_while(|&&statement| !self.initializes(statement));
        if let Some(&label) =
            later.find(|&&statement| matches!(body[statement].kind, StmtKind::Case(_)))
        {
            self.report
                .at(
                    body.origin.site(body[label].tokens),
                    "this label jumps past the initializer of a variable above",
                )
                .help("put braces around the case that declares it");
        }
    }

    fn initializes(&self, statement: StmtId) -> bool {
        let StmtKind::Define(range) = &self.body[statement].kind else {
            return false;
        };
        self.body[range].iter().any(|definition| {
            definition.initializer.is_some()
                && !self.context.model[definition.variable].is(Qualifiers::STATIC)
        })
    }
}

fn check_calls_in_main(context: &Context<'_>, body: &Body, report: &mut Report) {
    let waits_for_patch = context.dialect.stage_of_text() == Some(Stage::TessControl);
    let tags = if waits_for_patch {
        Tags::GroupBarrier
    } else {
        Tags::OnlyInMain
    };
    let is_main = body
        .function
        .is_some_and(|id| context.model[id].name == "main");
    for call in body.calls.iter().filter(|call| call.has_tag(tags)) {
        let tokens = body[call.expr].tokens;
        let may_skip_it = |statement: &Stmt| match statement.kind {
            StmtKind::If { .. } | StmtKind::Loop(_) | StmtKind::Switch { .. } => {
                statement.tokens.contains(tokens.first)
            }
            StmtKind::Return(_) => statement.tokens.first < tokens.first,
            _ => false,
        };
        if !is_main || body.stmts().any(may_skip_it) {
            report
                .at(
                    body.origin.site(tokens),
                    format!(
                        "in this stage `{}` must stand directly in `main`",
                        body.origin.tree.text(tokens.first)
                    ),
                )
                .help("move it out of every branch, loop and helper, and above every `return`");
        }
    }
}
