//! What a function's heading may not have.

use crate::dialect::Feature;
use crate::rules::{Context, Report};
use crate::sema::{FunctionItem, Site};
use crate::syntax::{self, Tokens};
use crate::tables::words::Qualifiers;

pub(super) fn check(
    context: &Context<'_>,
    site: Site<'_>,
    declared: &FunctionItem,
    report: &mut Report,
) {
    let Some(written) = declared.intact_syntax(site.origin) else {
        return;
    };
    if declared.is_member && !context.allows(Feature::Methods) {
        report
            .at(site, "a GLSL struct cannot have functions")
            .help("move it out, and pass the struct to it");
        return;
    }
    let storage = Qualifiers::PER_SHADER | Qualifiers::VARYING | Qualifiers::ATTRIBUTE;
    if context.allows(Feature::LayoutQualifiers)
        && let Some(&(token, _)) = written
            .specifiers
            .words
            .iter()
            .find(|(_, word)| word.has(storage))
    {
        report
            .at(
                site.origin.site(token),
                "this qualifier belongs to a variable, and a function follows it",
            )
            .help("finish the declaration, or remove the qualifier");
    }
    let result = &site.origin.tree[written.result];
    if matches!(result.kind, syntax::ExprKind::Index { .. })
        && result.tokens.first < written.name_tokens.first
        && !context.allows(Feature::BracketsBeforeNames)
    {
        report
            .at(
                site,
                "in HLSL the size of a returned array comes after the parameters",
            )
            .help("write it as in `float weights()[4]`, or use an `out` parameter");
    }
    // An earlier declaration may have given the later defaults.
    if declared.is_first
        && !context.allows(Feature::DefaultsInAnyOrder)
        && let Some(bare) = first_without_default(written)
    {
        report
            .at(
                site.origin.site(bare),
                "this parameter follows one with a default, and has none",
            )
            .help("give it a default, or move it forward");
    }
}

/// Among the parameters after the first that has one.
fn first_without_default(written: &syntax::Function) -> Option<Tokens> {
    let parameters = written
        .parameters
        .iter()
        .flat_map(|parameter| &parameter.declarators);
    let mut optional = parameters.skip_while(|parameter| parameter.initializer.is_none());
    let bare = optional.find(|parameter| parameter.initializer.is_none())?;
    Some(bare.name.map_or(written.name_tokens, Tokens::from))
}
