//! A patch has as many tessellation factors as its domain has edges and inner directions.

use crate::dialect::Stage;
use crate::reflect::{Reach, Varying, varyings};
use crate::rules::{Report, Shader};
use crate::source::Premise;
use crate::tables::semantics::Tags;

/// The factors, each with its semantic.
const FACTORS: [(Tags, &str); 2] = [
    (Tags::EdgeFactors, "SV_TessFactor"),
    (Tags::InsideFactors, "SV_InsideTessFactor"),
];
/// How many of each a domain has.
const DOMAINS: &[(&str, [u32; 2])] = &[("isoline", [2, 0]), ("tri", [3, 1]), ("quad", [4, 2])];

pub(super) fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let model = shader.model;
    let Some(domain) = model[reach.entry.function].details().attribute("domain") else {
        return;
    };
    let Some(&(name, counts)) = DOMAINS
        .iter()
        .find(|(name, _)| domain.text(0).is_some_and(|own| own == *name))
    else {
        return;
    };
    let (function, stage) = match (reach.entry.stage, reach.entry.patch_function(model)) {
        // Of overloads, DXC takes the one that has the factors.
        (Some(Stage::TessControl), Some(function))
            if model[function].previous_overload.is_none() =>
        {
            (function, Stage::TessControl)
        }
        (Some(Stage::TessEvaluation), _) => (reach.entry.function, Stage::TessEvaluation),
        _ => return,
    };
    if !shader.dialect.target.is_validated()
        || !reach.entry.is_sure
        || model[function].is_doubtful()
    {
        return;
    }
    let is_hull = stage == Stage::TessControl;
    let signature = varyings(model, function, stage);
    for ((tag, semantic), wanted) in FACTORS.into_iter().zip(counts) {
        let is_factor = |varying: &&Varying<'_>| {
            varying.output == is_hull
                && varying.known_semantic().is_some_and(|known| known.has(tag))
        };
        let factors: Vec<&Varying<'_>> = signature.iter().filter(is_factor).collect();
        let diagnostic = match factors[..] {
            [] if is_hull && wanted > 0 => report.at(
                model[function].span,
                format!("a `{name}` patch needs an output with `{semantic}`"),
            ),
            [only]
                if only
                    .ty
                    .element_count()
                    .known()
                    .is_some_and(|count| count != wanted) =>
            {
                report.at(
                    only.span,
                    format!("a `{name}` patch has {wanted} of `{semantic}`"),
                )
            }
            _ => continue,
        };
        diagnostic
            .help(match wanted {
                0 => "remove it".into(),
                _ => format!("declare it as in `float factors[{wanted}] : {semantic}`"),
            })
            .related(domain.span, "the domain is set here")
            .rests_on(Premise::WholeShader);
    }
}
