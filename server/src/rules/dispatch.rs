//! Hands each failure of the preprocessor, the parser and the checker to the rule that words it.

use super::*;
use crate::dialect::Obstacle;
use crate::preprocess::Failure as Preprocessor;
use crate::sema::{ConstantNeed, Failure, Located, Wanted};
use crate::source::Span;
use crate::tables::signature::Role;

pub(super) fn worded_failures(context: &Context<'_>) -> Vec<Diagnostic> {
    let mut all = Vec::new();
    for chunk in context.unit.chunks() {
        // Wording can be costly, and what lies past the limit is never shown.
        let room = (2 * Limit::Diagnostics.most()).saturating_sub(all.len());
        let is_limit = |failure: &Failure| matches!(failure, Failure::Limit(_));
        let preprocessor =
            chunk
                .preprocessor_failures
                .iter()
                .enumerate()
                .filter(|(count, (_, failure))| {
                    *count < room || matches!(failure, Preprocessor::Limit(_))
                });
        all.extend(
            preprocessor.map(|(_, (span, failure))| preprocessor_failure(context, *span, failure)),
        );
        let parser = chunk
            .syntax_failures
            .iter()
            .enumerate()
            .filter(|(count, (_, failure))| {
                *count < room || matches!(failure, crate::syntax::Failure::Limit(_))
            });
        all.extend(parser.map(|(_, (span, failure))| syntax::word(context, *span, failure)));
        let checker = chunk
            .findings
            .faults
            .iter()
            .enumerate()
            .filter(|(count, located)| *count < room || is_limit(&located.fault));
        all.extend(checker.map(|(_, located)| {
            with_origin(
                checker_failure(context, located.span, &located.fault),
                located,
            )
        }));
    }
    all
}

fn with_origin(mut diagnostic: Diagnostic, located: &Located) -> Diagnostic {
    if let Some(definition) = located.in_macro {
        // An edit of the call would not reach the text that is wrong.
        diagnostic.fixes.retain(|fix| {
            fix.edits
                .iter()
                .all(|(span, _)| !located.span.contains(*span))
        });
        if definition != located.span && located.starts_in_macro {
            diagnostic = diagnostic.related(definition, "in this macro");
        }
    }
    if let Some(site) = located.instantiated_at {
        diagnostic.fixes.clear();
        diagnostic = diagnostic.related(site, "in the template instance needed here");
    }
    diagnostic
}

fn preprocessor_failure(context: &Context<'_>, span: Span, failure: &Preprocessor) -> Diagnostic {
    match failure {
        Preprocessor::ErrorDirective(text) => error_directive::word(context, span, text, true),
        Preprocessor::WarningDirective(text) => error_directive::word(context, span, text, false),
        Preprocessor::Redefined(earlier) => macro_redefinition::word(context, span, earlier),
        Preprocessor::MissingInclude { path, nearest } => {
            unknown_include::missing(span, path, nearest.as_deref())
        }
        Preprocessor::UnreadableInclude { path, reason } => {
            unknown_include::unreadable(span, path, reason)
        }
        Preprocessor::AbsentEngineHeader(path) => engine_header::word(span, path),
        Preprocessor::IncludeCase(file) => include_case::word(context, span, *file),
        Preprocessor::UnknownExtension { name, required } => {
            unknown_extension::word(context, span, *name, *required)
        }
        Preprocessor::Limit(passed) => limit::passed(span, *passed),
        Preprocessor::Malformed(problem) => preprocessor::word(context, span, problem),
    }
}

fn checker_failure(context: &Context<'_>, span: Span, failure: &Failure) -> Diagnostic {
    match failure {
        Failure::Undeclared {
            wanted,
            name,
            scope,
            locals,
        } => {
            let lookup = unknown_name::Lookup {
                context,
                span,
                name: *name,
                scope: *scope,
                locals,
            };
            match wanted {
                Wanted::Value => unknown_name::undeclared(&lookup),
                Wanted::Type => unknown_type::undeclared(&lookup),
                Wanted::Function => unknown_function::undeclared(&lookup),
            }
        }
        Failure::WrongKind {
            wanted: Wanted::Value,
            name,
        } => unknown_name::RULE.at(
            span,
            format!("`{name}` is a type or a function, not a value"),
        ),
        Failure::WrongKind {
            wanted: Wanted::Type,
            name,
        } => unknown_type::RULE.at(span, format!("`{name}` is not a type")),
        Failure::WrongKind {
            wanted: Wanted::Function,
            name,
        } => unknown_function::RULE.at(
            span,
            format!("`{name}` is a variable here, and cannot be called"),
        ),
        Failure::UnknownLayout(name) => unknown_name::layout(context, span, *name),
        Failure::UnknownMember { owner, name } => {
            unknown_member::word(context, span, *owner, *name)
        }
        Failure::Redefinition { name, earlier } => redefinition::word(span, *name, *earlier),
        Failure::ReservedName(name) => reserved_name::word(context, span, *name),
        Failure::BadLiteral(text) => syntax::bad_literal(context, span, *text),
        Failure::Swizzle {
            base,
            letters,
            problem,
        } => swizzle::word(context, span, *base, *letters, *problem),
        Failure::Call(mismatch) => match mismatch.role {
            _ if mismatch
                .object
                .is_none_or(|object| !object.kind.has_texels()) =>
            {
                None
            }
            Role::Coordinate | Role::Gradient => texture_coordinate::word(context, span, mismatch),
            _ => texture_sampler::word(context, span, mismatch)
                .or_else(|| texture_offset::mismatch(context, span, mismatch)),
        }
        .unwrap_or_else(|| no_overload::word(context, span, mismatch)),
        Failure::Components {
            ty,
            wanted,
            given,
            in_braces,
        } => constructor::components(context, span, *ty, [*wanted, *given], *in_braces),
        Failure::ConstructorArgument { ty, argument } => {
            constructor::argument(context, span, *ty, *argument)
        }
        Failure::Conversion { from, to, place } => {
            conversion::word(context, span, *from, *to, *place)
        }
        Failure::Truncation { from, to } => truncation::word(context, span, *from, *to),
        Failure::Operands {
            operator,
            left,
            right,
        } => operands::word(context, span, *operator, *left, *right),
        Failure::Condition(ty) => condition::word(context, span, *ty),
        Failure::ShortCircuit { operator, ty } => {
            condition::short_circuit(context, span, *operator, *ty)
        }
        Failure::Index(problem) => index::word(context, span, *problem),
        Failure::Return(problem) => return_value::word(context, span, *problem),
        Failure::ReadOnly {
            why,
            variable,
            as_argument,
        } => read_only::word(context, span, *why, *variable, *as_argument),
        Failure::WriteOnly(variable) => read_only::write_only(context, span, *variable),
        Failure::NotConstant(ConstantNeed::Offset) => texture_offset::not_constant(span),
        Failure::NotConstant(need) => constant_expression::word(context, span, *need),
        Failure::FailedAssertion => {
            constant_expression::RULE.at(span, "the static assertion does not hold")
        }
        Failure::Unavailable {
            subject,
            gate,
            obstacle: Obstacle::Stage,
        } => stage::in_glsl(context, span, *subject, gate),
        Failure::Unavailable {
            subject,
            gate,
            obstacle,
        } => unavailable::word(context, span, *subject, gate, *obstacle),
        Failure::Forbidden(construct) => forbidden::word(span, *construct),
        Failure::Unfinished => syntax::RULE.at(
            span,
            format!(
                "the line ends after `{}`, and the next does not continue it",
                context.unit.text(span)
            ),
        ),
        Failure::Misplaced(word) => control_flow::misplaced(span, *word),
        Failure::DuplicateCase(value) => {
            control_flow::RULE.at(span, format!("the switch already has a case for {value}"))
        }
        Failure::Declaration(problem) => declaration::word(context, span, *problem),
        Failure::TemplateArguments { name, most, given } => {
            template_arguments::word(span, *name, *most, *given)
        }
        Failure::TextureMember { object, member } => {
            texture_method::word(context, span, object, *member)
        }
        Failure::TextureTemplate { kind, problem } => {
            texture_template::word(context, span, kind, *problem)
        }
        Failure::OffsetRange { value, least, most } => {
            texture_offset::out_of_range(span, *value, *least..=*most)
        }
        Failure::Limit(passed) => limit::passed(span, *passed),
    }
}
