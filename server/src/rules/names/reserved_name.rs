use crate::dialect::Feature;
use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Item, Located};
use crate::source::Name;
use crate::tables::numeric::{self, Scalar};
use crate::tables::variables;
use crate::tables::words::{self, WordKind};

pub static RULE: Rule = Rule {
    name: "reserved-name",
    level: Level::Error,
    explanation: "A keyword of this language version, or a name that starts with `gl_`, is used \
        for a declaration.",
    examples: &[
        "// glslang: -V -S frag
#version 450
layout(location = 0) out vec4 color;
void main() {
    vec4 sample = vec4(1);
    color = vec4(0);
}",
        "// glslang: -V -S frag
#version 450
layout(location = 0) out vec4 color;
void main() {
    vec4 texel = vec4(1);
    color = vec4(0);
}",
    ],
    hooks: &[Hook::Item(check)],
};

fn check(context: &Context<'_>, item: &Located<Item>, report: &mut Report) {
    let Item::Name(name) = item.what else { return };
    let language = context.language();
    let message = if let Some(prefix) = misused_prefix(context, name) {
        format!("names that start with `{prefix}` are reserved")
    } else if !is_keyword(context, name) && !is_type_keyword(context, name) {
        return;
    } else if let Some(version) = context.dialect.version() {
        format!("`{name}` is a keyword in {language} {version}")
    } else {
        format!("`{name}` is a keyword in {language}")
    };
    report.at(item.site(), message).help("choose another name");
}

fn misused_prefix(context: &Context<'_>, name: Name) -> Option<&'static str> {
    let spelling = context.dialect.spelling();
    if !spelling.reserves(&name) || context.allows(Feature::ReservedPrefixInNames) {
        return None;
    }
    let is_builtin = variables::table(context.language()).get(name).is_some();
    if is_builtin {
        None
    } else {
        spelling.reserved_prefix
    }
}

fn is_keyword(context: &Context<'_>, name: Name) -> bool {
    if context.allows(Feature::KeywordsAsNames) {
        return false;
    }
    let Some(word) = words::table(context.language()).get(name) else {
        return false;
    };
    let kinds: &[WordKind] = if context.allows(Feature::ContextualKeywords) {
        &[WordKind::Qualifier, WordKind::Reserved]
    } else {
        &[WordKind::Qualifier, WordKind::Reserved, WordKind::Keyword]
    };
    word.rows_of(kinds)
        .any(|row| row.gate.is_surely_open(context.dialect))
}

/// Only the plain float types are keywords for sure: old versions lack the others.
fn is_type_keyword(context: &Context<'_>, name: Name) -> bool {
    if context.allows(Feature::ContextualKeywords) {
        return false;
    }
    numeric::named(context.language(), name).is_some_and(|named| {
        named.numeric.scalar == Scalar::F32
            && named.gate.extensions.is_empty()
            && named.gate.is_surely_open(context.dialect)
    })
}
