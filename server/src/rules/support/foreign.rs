//! Reports a name from the other language, with what this one has for it.

use crate::rules::fixes::{rewritten_call, rewritten_constructor, rewritten_type};
use crate::rules::{Fix, Report, Shader};
use crate::sema::{Site, Undeclared, Wanted};
use crate::tables::rewrites::{self, COUNTERPART};
use crate::tables::{builtins, numeric, objects};

const MATRICES_DIFFER: &str =
    "a matrix is built from and indexed by rows in HLSL, and columns in GLSL";

struct Translation {
    help: String,
    fix: Option<Fix>,
}

/// Returns false if the name is not from there.
pub(in crate::rules) fn report_foreign(
    shader: &Shader<'_>,
    site: Site<'_>,
    missing: &Undeclared,
    report: &mut Report,
) -> bool {
    let translation = of_function(shader, site, missing)
        .or_else(|| of_numeric(shader, site, missing))
        .or_else(|| of_object(shader, missing));
    let Some(Translation { help, fix }) = translation else {
        return false;
    };
    let message = format!("`{}` is {}", missing.name, shader.language().other());
    report.at(site, message).help(help).fix(fix);
    true
}

fn of_function(shader: &Shader<'_>, site: Site<'_>, missing: &Undeclared) -> Option<Translation> {
    if missing.wanted != Wanted::Function {
        return None;
    }
    let language = shader.language();
    let foreign = builtins::functions(language.other()).get(missing.name)?;
    let counterpart = foreign.counterpart;
    let difference = rewrites::of(foreign).map_or("", |entry| entry.summary);
    let help = match (difference, counterpart) {
        ("", "") => return None,
        ("", _) => format!("{language} has `{counterpart}`"),
        _ => format!(
            "in {language}, {}",
            difference.replace(COUNTERPART, counterpart)
        ),
    };
    let fix = rewritten_call(shader, site, missing, foreign);
    Some(Translation { help, fix })
}

fn of_numeric(shader: &Shader<'_>, site: Site<'_>, missing: &Undeclared) -> Option<Translation> {
    let ty = numeric::named(shader.language().other(), missing.name)?.numeric;
    let own = shader.spell(ty);
    if own.is_empty() || missing.name == own.as_str() {
        return None;
    }
    let help = if ty.shape.is_matrix() {
        format!("{} has `{own}`, but {MATRICES_DIFFER}", shader.language())
    } else {
        format!("did you mean `{own}`?")
    };
    let fix = match missing.wanted {
        Wanted::Function => rewritten_constructor(shader, site, ty),
        _ => rewritten_type(shader, site, ty),
    };
    Some(Translation { help, fix })
}

/// Each is declared, bound and used in another way, so no edit of its name alone would do.
fn of_object(shader: &Shader<'_>, missing: &Undeclared) -> Option<Translation> {
    let own = objects::named(shader.language().other(), missing.name)?
        .head
        .counterpart;
    let help = format!("{} has `{own}`", shader.language());
    (!own.is_empty() && missing.name != own).then_some(Translation { help, fix: None })
}
