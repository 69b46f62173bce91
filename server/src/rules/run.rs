//! Calls the rules' hooks, and puts what they report in order.

use std::sync::LazyLock;
use std::thread::Scope;

use rustc_hash::FxHashSet;

use super::declarations::declaration;
use super::setup::partly_checked;
use super::text::limit;
use super::{
    Context, Diagnostic, Hook, Level, RULES, Report, Rule, RuleSettings, Shader, suppression,
};
use crate::flow::Flow;
use crate::sema::{Body, Failure, Located};
use crate::source::{Doubts, FileId, Limit, Premise, Span, deep_thread, is_one_of_many};
use crate::syntax;
use crate::unit::{Chunk, Unit};

/// Wording a failure can be costly, and what lies far past the limit is never shown.
const MOST_WORDED: usize = 2 * Limit::Diagnostics.most();

const TOKENS_WORTH_A_THREAD: usize = 10_000;

/// The diagnostics of the shader and its headers, in the order of the text.
pub fn diagnose(unit: &Unit, settings: &RuleSettings) -> Vec<Diagnostic> {
    cut_off(diagnose_all(unit, settings))
}

/// Also those past the limit of what is shown.
pub fn diagnose_all(unit: &Unit, settings: &RuleSettings) -> Vec<Diagnostic> {
    if let Some(refusal) = unit.chunks().find_map(limit::refusal) {
        return vec![refusal];
    }
    let mut all = std::thread::scope(|scope| {
        let new_chunks = unit.chunks().rev();
        let new_chunks = new_chunks.take_while(|chunk| chunk.hazards.is_empty());
        share(new_chunks, scope, |chunk| {
            judged(unit, chunk);
            hazards(unit, chunk);
        });
        run_hooks(&Shader::new(unit, settings))
    });
    all.extend(partly_checked::find(unit, unit.focus()));
    as_shown(unit, settings, all)
}

/// Graded as the user asked, without those that a comment silences, and in order.
pub fn as_shown(unit: &Unit, settings: &RuleSettings, mut all: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let is_in_stand_in =
        |span: Span| span.file != FileId::GENERATED && unit.file(span.file).is_built_in();
    all.retain_mut(|diagnostic| !is_in_stand_in(diagnostic.span) && settings.grade(diagnostic));
    suppression::drop_silenced(&|id| unit.file(id), &mut all);
    for diagnostic in &mut all {
        if diagnostic.span.file == FileId::GENERATED {
            diagnostic.message = format!("in the defines or preludes: {}", diagnostic.message);
            diagnostic.span = Span::default();
            diagnostic.fixes.clear();
        }
    }
    in_order(all)
}

/// Those that rest on one chunk and what is above it, whatever the settings. They are kept, so asking costs nothing more.
pub fn errors_in_chunks(unit: &Unit) -> Vec<&Diagnostic> {
    std::thread::scope(|scope| {
        let new_chunks = unit.chunks().rev();
        let new_chunks = new_chunks.take_while(|chunk| chunk.diagnostics.is_empty());
        share(new_chunks, scope, |chunk| {
            judged(unit, chunk);
        });
        let all = unit.chunks().flat_map(|chunk| judged(unit, chunk));
        all.filter(|found| found.level == Level::Error).collect()
    })
}

fn run_hooks(shader: &Shader<'_>) -> Vec<Diagnostic> {
    let mut all = Vec::new();
    for chunk in shader.unit.chunks() {
        word_failures(shader, chunk, &mut all);
    }
    let mut of_shader = judge_shader(shader);
    for chunk in shader.unit.chunks() {
        let kept = judged(shader.unit, chunk).iter();
        let kept = kept.chain(hazards(shader.unit, chunk));
        all.extend(
            kept.filter(|found| shader.settings.is_on(found.rule))
                .cloned(),
        );
    }
    drop_echoes(shader, &all, &mut of_shader);
    all.extend(of_shader);
    all
}

/// One mistake, one message: a global that is wrongly declared is not also held against the rest.
fn drop_echoes(shader: &Shader<'_>, earlier: &[Diagnostic], of_shader: &mut Vec<Diagnostic>) {
    let errors = earlier
        .iter()
        .filter(|found| found.rule == &declaration::RULE && found.level == Level::Error);
    let mistaken: FxHashSet<Span> = errors.map(|found| found.span).collect();
    if mistaken.is_empty() {
        return;
    }
    for (_, variable) in shader.model.global_variables() {
        let details = variable.details();
        let words = details.words.iter().map(|&(span, _)| span);
        let attributes = details.attributes.iter().map(|attribute| attribute.span);
        let block = shader.model.block_of(variable.ty).map(|block| block.span);
        let mut heading = words.chain(attributes).chain(block).chain([variable.span]);
        if heading.any(|span| mistaken.contains(&span)) {
            let is_echo = |found: &Diagnostic| {
                found.level != Level::Hint && variable.declaration.contains(found.span)
            };
            of_shader.retain(|found| !is_echo(found));
        }
    }
}

/// If much text is new, a second thread judges its chunks from the end until it meets this one.
fn share<'scope>(
    new_chunks: impl Iterator<Item = &'scope Chunk> + Clone + Send + 'scope,
    scope: &'scope Scope<'scope, '_>,
    judge: impl Fn(&Chunk) + Send + 'scope,
) {
    let tokens = new_chunks.clone().map(|chunk| chunk.tree.tokens.len());
    if is_one_of_many() || tokens.sum::<usize>() < TOKENS_WORTH_A_THREAD {
        return;
    }
    // Without the thread, this one does it all.
    let _ = deep_thread().spawn_scoped(scope, move || new_chunks.for_each(judge));
}

/// All rules run, also those that are off, since the result outlives the settings.
pub(super) fn judged<'a>(unit: &Unit, chunk: &'a Chunk) -> &'a [Diagnostic] {
    chunk
        .diagnostics
        .get_or_init::<Vec<Diagnostic>>(|| judge_chunk(unit, chunk))
}

/// As `judged`, for the hooks that take `flow`. None of them is an error.
fn hazards<'a>(unit: &Unit, chunk: &'a Chunk) -> &'a [Diagnostic] {
    // An outline's callees are hollow, so their summaries would be wrong.
    if unit.preprocessor().drops_other_bodies() {
        return &[];
    }
    chunk
        .hazards
        .get_or_init::<Vec<Diagnostic>>(|| follow_flow(unit, chunk))
}

pub(super) fn hooks() -> impl Iterator<Item = (&'static Rule, Hook)> {
    static ALL: LazyLock<Vec<(&Rule, Hook)>> = LazyLock::new(|| {
        let of_rule = |&rule: &&'static Rule| rule.hooks.iter().map(move |&hook| (rule, hook));
        RULES.iter().flat_map(of_rule).collect()
    });
    ALL.iter().copied()
}

pub(super) fn word_syntax_failure(
    shader: &Shader<'_>,
    span: Span,
    failure: &syntax::Failure,
    all: &mut Vec<Diagnostic>,
) {
    word_once(all, Premise::OwnText, &|hook, report| {
        if let Hook::SyntaxFailure(word) = hook {
            word(shader, span, failure, report);
        }
    });
}

pub(super) fn word_failure(
    shader: &Shader<'_>,
    failure: &Located<Failure>,
    all: &mut Vec<Diagnostic>,
) {
    word_once(all, failure.what.premise(), &|hook, report| {
        if let Hook::Failure(word) = hook {
            word(shader, failure, report);
        }
    });
}

fn word_failures(shader: &Shader<'_>, chunk: &Chunk, all: &mut Vec<Diagnostic>) {
    for (span, failure) in &chunk.preprocessor_failures {
        word_once(all, Premise::OwnText, &|hook, report| {
            if let Hook::PreprocessorFailure(word) = hook {
                word(shader, *span, failure, report);
            }
        });
    }
    for (span, failure) in &chunk.syntax_failures {
        word_syntax_failure(shader, *span, failure, all);
    }
    for failure in &chunk.checked.failures {
        word_failure(shader, failure, all);
    }
    let requirements = chunk.checked.requirements.iter();
    for unmet in requirements.filter(|requirement| requirement.what.obstacle.is_some()) {
        word_once(all, Premise::Tables, &|hook, report| {
            if let Hook::Requirement(word) = hook {
                word(shader, unmet, report);
            }
        });
    }
}

/// Offers one failure to each hook in turn, until one reports it.
fn word_once(all: &mut Vec<Diagnostic>, premise: Premise, offer: &dyn Fn(Hook, &mut Report)) {
    if all.len() >= MOST_WORDED {
        return;
    }
    for (rule, hook) in hooks() {
        let mut report = Report::new(rule, Doubts::empty(), premise);
        offer(hook, &mut report);
        let found = report.finish();
        if !found.is_empty() {
            return all.extend(found);
        }
    }
}

fn judge_chunk(unit: &Unit, chunk: &Chunk) -> Vec<Diagnostic> {
    if chunk.tree.top.is_empty() {
        return Vec::new();
    }
    let context = Context::new(unit, &chunk.dialect);
    let mut found = Vec::new();
    for (rule, hook) in hooks() {
        let mut report = Report::new(rule, Doubts::empty(), Premise::Tables);
        match hook {
            Hook::Item(check) => {
                for item in &chunk.checked.items {
                    check(&context, item, &mut report);
                }
            }
            Hook::Body(check) => {
                for body in &chunk.checked.bodies {
                    check(&context, body, &mut report);
                }
            }
            _ => continue,
        }
        found.extend(report.finish());
    }
    found
}

fn follow_flow(unit: &Unit, chunk: &Chunk) -> Vec<Diagnostic> {
    let context = Context::new(unit, &chunk.dialect);
    let flow = Flow::new(unit.model(), &chunk.dialect);
    let bodies = chunk.checked.bodies.iter().map(|body| &**body);
    let settled: Vec<&Body> = bodies
        .filter(|body| body.function.is_some() && flow.is_settled(body))
        .collect();
    let mut found = Vec::new();
    for (rule, hook) in hooks().filter(|_| !settled.is_empty()) {
        let Hook::Flow(check) = hook else { continue };
        let mut report = Report::new(rule, Doubts::empty(), Premise::Tables);
        for body in &settled {
            check(&context, &flow, body, &mut report);
        }
        found.extend(report.finish());
    }
    found
}

fn judge_shader(shader: &Shader<'_>) -> Vec<Diagnostic> {
    let mut all = Vec::new();
    // These hooks all rest on at least this much, so none of their work would be shown.
    if !shader.may_rest_on(Premise::Declarations) {
        return all;
    }
    let doubts = shader.unit.doubts();
    let functions = shader.unit.bodies().filter(|body| body.function.is_some());
    let unsettled: Vec<&Body> = functions
        .filter(|body| !shader.flow.is_settled(body))
        .collect();
    for (rule, hook) in hooks().filter(|(rule, _)| shader.settings.is_on(rule)) {
        let mut report = Report::new(rule, doubts, Premise::Declarations);
        match hook {
            Hook::EntryPoint(check) => {
                for reach in shader.reaches() {
                    check(shader, reach, &mut report);
                }
            }
            Hook::Flow(check) => {
                for body in &unsettled {
                    check(shader, &shader.flow, body, &mut report);
                }
            }
            Hook::Shader(check) => check(shader, &mut report),
            _ => continue,
        }
        all.extend(report.finish());
    }
    all
}

/// Orders the diagnostics, drops those that repeat, and cuts them off at the limit.
pub fn finish(all: Vec<Diagnostic>) -> Vec<Diagnostic> {
    cut_off(in_order(all))
}

fn in_order(mut all: Vec<Diagnostic>) -> Vec<Diagnostic> {
    all.sort_by_key(|diagnostic| (diagnostic.span, diagnostic.rule.name, diagnostic.level));
    all.dedup_by_key(|diagnostic| (diagnostic.span, diagnostic.rule.name));
    all
}

fn cut_off(mut all: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let most = Limit::Diagnostics.most();
    if all.len() <= most {
        return all;
    }
    all.sort_by_key(|diagnostic| diagnostic.level);
    let mut notice = limit::passed(all[most].span, Limit::Diagnostics);
    notice.level = all[most].level;
    all.truncate(most);
    all.push(notice);
    all.sort_by_key(|diagnostic| diagnostic.span);
    all
}
