//! Hands each fault of the preprocessor, the parser and the checker to the rule that words it.

use super::*;
use crate::preprocess::Fault as Preprocessor;
use crate::sema::{ConstantNeed, Fault, Located, Wanted};
use crate::source::Span;
use crate::tables::gate::Obstacle;
use crate::tables::signature::Role;

pub(super) fn worded_faults(context: &Context<'_>) -> Vec<Diagnostic> {
    let mut all = Vec::new();
    for segment in context.unit.segments() {
        // Wording can be costly, and what lies past the limit is never shown.
        let room = (2 * Limit::Diagnostics.most()).saturating_sub(all.len());
        let is_limit = |fault: &Fault| matches!(fault, Fault::Limit(_));
        let preprocessor = segment
            .preprocessor_faults
            .iter()
            .enumerate()
            .filter(|(count, (_, fault))| *count < room || matches!(fault, Preprocessor::Limit(_)));
        all.extend(
            preprocessor.map(|(_, (span, fault))| preprocessor_fault(context, *span, fault)),
        );
        let parser = segment
            .syntax_faults
            .iter()
            .enumerate()
            .filter(|(count, (_, fault))| {
                *count < room || matches!(fault, crate::syntax::Fault::Limit(_))
            });
        all.extend(parser.map(|(_, (span, fault))| syntax::word(context, *span, fault)));
        let checker = segment
            .findings
            .faults
            .iter()
            .enumerate()
            .filter(|(count, located)| *count < room || is_limit(&located.fault));
        all.extend(checker.map(|(_, located)| {
            with_origin(
                checker_fault(context, located.span, &located.fault),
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

fn preprocessor_fault(context: &Context<'_>, span: Span, fault: &Preprocessor) -> Diagnostic {
    match fault {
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

fn checker_fault(context: &Context<'_>, span: Span, fault: &Fault) -> Diagnostic {
    match fault {
        Fault::Undeclared {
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
        Fault::WrongKind {
            wanted: Wanted::Value,
            name,
        } => unknown_name::RULE.at(
            span,
            format!("`{name}` is a type or a function, not a value"),
        ),
        Fault::WrongKind {
            wanted: Wanted::Type,
            name,
        } => unknown_type::RULE.at(span, format!("`{name}` is not a type")),
        Fault::WrongKind {
            wanted: Wanted::Function,
            name,
        } => unknown_function::RULE.at(
            span,
            format!("`{name}` is a variable here, and cannot be called"),
        ),
        Fault::UnknownLayout(name) => unknown_name::layout(context, span, *name),
        Fault::UnknownMember { owner, name } => unknown_member::word(context, span, *owner, *name),
        Fault::Redefinition { name, earlier } => redefinition::word(span, *name, *earlier),
        Fault::ReservedName(name) => reserved_name::word(context, span, *name),
        Fault::BadLiteral(text) => syntax::bad_literal(context, span, *text),
        Fault::Swizzle {
            base,
            letters,
            problem,
        } => swizzle::word(context, span, *base, *letters, *problem),
        Fault::Call(mismatch) => match mismatch.role {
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
        Fault::Components {
            ty,
            wanted,
            given,
            in_braces,
        } => constructor::components(context, span, *ty, [*wanted, *given], *in_braces),
        Fault::ConstructorArgument { ty, argument } => {
            constructor::argument(context, span, *ty, *argument)
        }
        Fault::Conversion { from, to, place } => {
            conversion::word(context, span, *from, *to, *place)
        }
        Fault::Truncation { from, to } => truncation::word(context, span, *from, *to),
        Fault::Operands {
            operator,
            left,
            right,
        } => operands::word(context, span, *operator, *left, *right),
        Fault::Condition(ty) => condition::word(context, span, *ty),
        Fault::ShortCircuit { operator, ty } => {
            condition::short_circuit(context, span, *operator, *ty)
        }
        Fault::Index(problem) => index::word(context, span, *problem),
        Fault::Return(problem) => return_value::word(context, span, *problem),
        Fault::ReadOnly {
            why,
            variable,
            as_argument,
        } => read_only::word(context, span, *why, *variable, *as_argument),
        Fault::WriteOnly(variable) => read_only::write_only(context, span, *variable),
        Fault::NotConstant(ConstantNeed::Offset) => texture_offset::not_constant(span),
        Fault::NotConstant(need) => constant_expression::word(context, span, *need),
        Fault::FailedAssertion => {
            constant_expression::RULE.at(span, "the static assertion does not hold")
        }
        Fault::Unavailable {
            subject,
            gate,
            obstacle: Obstacle::Stage,
        } => stage::in_glsl(context, span, *subject, gate),
        Fault::Unavailable {
            subject,
            gate,
            obstacle,
        } => unavailable::word(context, span, *subject, gate, *obstacle),
        Fault::Forbidden(construct) => forbidden::word(span, *construct),
        Fault::Unfinished => syntax::RULE.at(
            span,
            format!(
                "the line ends after `{}`, and the next does not continue it",
                context.unit.text(span)
            ),
        ),
        Fault::Misplaced(word) => control_flow::misplaced(span, *word),
        Fault::DuplicateCase(value) => {
            control_flow::RULE.at(span, format!("the switch already has a case for {value}"))
        }
        Fault::Declaration(problem) => declaration::word(context, span, *problem),
        Fault::TemplateArguments { name, most, given } => {
            template_arguments::word(span, *name, *most, *given)
        }
        Fault::TextureMember { object, member } => {
            texture_method::word(context, span, object, *member)
        }
        Fault::TextureTemplate { kind, problem } => {
            texture_template::word(context, span, kind, *problem)
        }
        Fault::OffsetRange { value, least, most } => {
            texture_offset::out_of_range(span, *value, *least..=*most)
        }
        Fault::Limit(passed) => limit::passed(span, *passed),
    }
}
