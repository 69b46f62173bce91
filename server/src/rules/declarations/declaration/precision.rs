//! Types that GLSL ES gives no precision. One statement mends all uses of a type, so only the first is reported.

use rustc_hash::FxHashSet;

use crate::dialect::{Feature, Stage};
use crate::rules::fixes::line_below_directives;
use crate::rules::{Context, Fix, Report, Shader};
use crate::sema::{Item, Site, Type, Variable, VariableKind};
use crate::source::Premise;
use crate::tables::directives::DirectiveKind;
use crate::tables::numeric::Scalar;
use crate::tables::objects::Traits;
use crate::tables::words::Qualifiers;

pub(super) fn check(shader: &Shader<'_>, report: &mut Report) {
    if shader.allows(Feature::DefaultPrecisions) {
        return;
    }
    let mut settled: FxHashSet<Type> = FxHashSet::default();
    for item in shader.unit.items() {
        match item.what {
            Item::Precision(ty) if ty.scalar().is_some_and(Scalar::is_float) => {
                settled.insert(Scalar::F32.into());
            }
            Item::Precision(ty) => {
                settled.insert(ty);
            }
            Item::Variable(ref declared) => {
                if let Some(ty) = type_needing_precision(shader, &shader.model[declared.id])
                    && settled.insert(ty)
                {
                    lacks_precision(shader, item.site(), ty, report);
                }
            }
            _ => {}
        }
    }
}

fn type_needing_precision(shader: &Shader<'_>, variable: &Variable) -> Option<Type> {
    if variable.is(Qualifiers::PRECISION) {
        return None;
    }
    let element = variable.ty.innermost();
    if element.scalar() == Some(Scalar::F32) {
        return (shader.stated().stage == Some(Stage::Fragment)).then_some(Scalar::F32.into());
    }
    let kind = element.as_object()?.kind;
    let needs_one = kind.has_texels()
        && kind.is(Traits::Combined | Traits::Storage)
        && !kind.is(Traits::DefaultPrecision);
    (needs_one && variable.kind == VariableKind::Global).then_some(element)
}

fn lacks_precision(shader: &Shader<'_>, site: Site<'_>, ty: Type, report: &mut Report) {
    let statement = format!("precision highp {};", shader.spell(ty));
    let help = format!("add `{statement}` above");
    if ty.as_object().is_some() {
        report
            .at(
                site,
                format!("GLSL ES has no default precision for {}", shader.ty(ty)),
            )
            .help(help)
            .rests_on(Premise::AllNames);
        return;
    }
    let used = site.span();
    let opening = [DirectiveKind::Version, DirectiveKind::Extension];
    let (place, line) = line_below_directives(shader.file(used.file), used, &opening, &statement);
    report
        .at(
            site,
            "an ES fragment shader has no default precision for `float`",
        )
        .help(help)
        .fix(Fix::new(format!("Add `{statement}`"), place, line))
        .rests_on(Premise::Tables);
}

pub(super) fn check_statement(
    context: &Context<'_>,
    site: Site<'_>,
    ty: Type,
    report: &mut Report,
) {
    let takes_one = ty.as_object().is_some()
        || [Type::Unknown, Scalar::F32.into(), Scalar::I32.into()].contains(&ty);
    if !takes_one {
        report
            .at(site, format!("{} has no default precision of its own", context.ty(ty)))
            .help("a `precision` statement takes `float`, `int`, a sampler or an image; vectors follow their components");
    }
}
