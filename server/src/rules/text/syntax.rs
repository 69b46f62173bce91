use crate::dialect::Feature;
use crate::preprocess::{Kind, LexedFile};
use crate::rules::{Context, Fix, Hook, Level, Report, Rule, Shader};
use crate::sema::{Body, ExprId, ExprKind, Failure, Located, StmtKind, Undeclared};
use crate::source::{Name, Span, nearest};
use crate::syntax::{self, CppForm};
use crate::tables::numeric;

pub static RULE: Rule = Rule {
    name: "syntax",
    level: Level::Error,
    explanation: "The text does not parse. A missing `;` or bracket is reported where it \
        belongs, and costs only its own statement.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float gain = 2
    return gain;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float gain = 2;
    return gain;
}",
    ],
    hooks: &[
        Hook::SyntaxFailure(word_syntax),
        Hook::Failure(word),
        Hook::Body(check_lists),
    ],
};

fn word_syntax(shader: &Shader<'_>, span: Span, failure: &syntax::Failure, report: &mut Report) {
    if let syntax::Failure::Missing(_) = failure
        && let Some((cast, name)) = cast_ending_at(shader, span)
    {
        report
            .at(cast, format!("{} has no casts", shader.language()))
            .help(format!("write `{name}(value)`"));
        return;
    }
    if let Some(name) = unknown_macro_before(shader, span) {
        report
            .at(
                span,
                format!("this does not parse unless `{name}` is a macro"),
            )
            .help("if the build defines it, say so in shaderlens.toml")
            .only_warn();
        return;
    }
    match failure {
        syntax::Failure::NestedFunction => {
            report
                .at(span, "a function cannot be defined inside another")
                .help("move it above this function");
        }
        syntax::Failure::OfCpp(form) => {
            let (lacked, help) = match form {
                CppForm::AccessLabel => ("access labels", "remove it: every member is public"),
                CppForm::ConstMethod => ("`const` methods", "remove the `const`"),
                CppForm::Ellipsis => (
                    "variadic functions",
                    "write an overload for each number of arguments",
                ),
            };
            report
                .at(span, format!("{} has no {lacked}", shader.language()))
                .help(help);
        }
        syntax::Failure::UnopenedBrace => {
            report.at(span, "this `}` has no `{`");
        }
        syntax::Failure::Missing(kind) => {
            let diagnostic = report.at(span, format!("expected `{}` after this", kind.text()));
            if *kind == Kind::Semicolon && ends_line(shader.file(span.file), span) {
                diagnostic.fix(Fix::new("Add `;`", span.at_end(), ";").harmless());
            }
        }
        syntax::Failure::Expected {
            wanted,
            found: None,
        } => {
            report.at(span, format!("expected {wanted} after this"));
        }
        syntax::Failure::Expected {
            wanted,
            found: Some(found),
        } => {
            report.at(span, format!("expected {wanted}, and found `{found}`"));
        }
        syntax::Failure::Limit(_) => {}
    }
}

/// `(float)`, with its type's name, in a language that converts only with constructors.
fn cast_ending_at(shader: &Shader<'_>, span: Span) -> Option<(Span, Name)> {
    let tokens = &shader.file(span.file).tokens;
    let [.., open, name, close] = &tokens[..tokens.partition_point(|token| token.start < span.end)]
    else {
        return None;
    };
    let is_cast = open.kind == Kind::OpenParen
        && close.kind == Kind::CloseParen
        && numeric::named(shader.language(), name.name).is_some();
    (is_cast && !shader.allows(Feature::FunctionalCasts)).then_some((
        Span {
            start: open.start,
            ..span
        },
        name.name,
    ))
}

/// The line starts with `NAME(...)` and goes on with a word, and the build may define that name.
fn unknown_macro_before(shader: &Shader<'_>, span: Span) -> Option<Name> {
    let file = shader.file(span.file);
    let line = file.line_of(span.start);
    let tokens = file.tokens_in(file.line_start(line) as usize..file.line_start(line + 1) as usize);
    let [name, open, rest @ ..] = tokens else {
        return None;
    };
    let close = rest
        .iter()
        .position(|token| token.kind == Kind::CloseParen)?;
    let is_prefix = open.kind == Kind::OpenParen && rest.get(close + 1)?.kind == Kind::Word;
    if !is_prefix
        || !Undeclared::looks_like_macro(name.name)
        || shader.stated().compiler.is_some()
        || !shader.can_afford_search()
    {
        return None;
    }
    let macros = &shader.unit.preprocessor().macros;
    let is_known = macros.get(&name.name).is_some()
        || nearest(&name.name, macros.iter().map(|(known, _)| known.as_str())).is_some();
    (!is_known).then_some(name.name)
}

fn ends_line(file: &LexedFile, span: Span) -> bool {
    let next = file.tokens.partition_point(|token| token.start < span.end);
    file.tokens.get(next).is_none_or(|next| next.starts_line())
}

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let text = failure.origin.tree.text(failure.tokens.first);
    let message = match failure.what {
        Failure::BadLiteral => format!("`{text}` is not a number in {}", shader.language()),
        Failure::Unfinished => {
            format!("the line ends after `{text}`, and the next does not continue it")
        }
        Failure::LacksBody(name) => format!(
            "expected a body after this: with the declaration below as its body, `{name}` is not seen further down"
        ),
        _ => return,
    };
    report.at(failure.site(), message);
}

fn check_lists(context: &Context<'_>, body: &Body, report: &mut Report) {
    if context.allows(Feature::ListsAsValues) {
        return;
    }
    let mut check = |value: ExprId| {
        if let ExprKind::List(_) = body[value].kind {
            report
                .at(
                    body.site(value),
                    "a list in braces can only initialize a declaration",
                )
                .help("use a constructor, or declare a variable with the list");
        }
    };
    for statement in body.stmts() {
        if let StmtKind::Return(Some(value)) = statement.kind {
            check(value);
        }
    }
    for (_, expr) in body.exprs() {
        if let ExprKind::Assign { source, .. } | ExprKind::Compound { source, .. } = expr.kind {
            check(source);
        }
    }
}
