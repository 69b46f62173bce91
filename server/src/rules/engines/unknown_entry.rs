use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::{ScopeId, Symbol};
use crate::source::{Name, Premise, Span, nearest};

pub static RULE: Rule = Rule {
    name: "unknown-entry",
    level: Level::Error,
    explanation: "One of Unity's pragmas, such as `#pragma vertex` or `#pragma kernel`, names a function that the \
                  program does not have.",
    examples: &[],
    hooks: &[Hook::Shader(check)],
};

const PRAGMAS: &[&str] = &[
    "vertex", "fragment", "geometry", "hull", "domain", "surface", "kernel",
];

fn check(shader: &Shader<'_>, report: &mut Report) {
    if !shader.dialect.target.host.takes_cg {
        return;
    }
    for (span, words) in shader.unit.notes().flat_map(|notes| &notes.pragmas) {
        if let [pragma, name, ..] = words[..]
            && PRAGMAS.contains(&pragma.as_str())
            && !may_exist(shader, name)
        {
            let functions = shader
                .model
                .functions
                .iter()
                .map(|function| function.name.as_str());
            report
                .at(
                    word_in(shader, *span, name),
                    format!("`#pragma {pragma}` names `{name}`, and there is no such function"),
                )
                .suggest(nearest(&name, functions))
                .rests_on(Premise::WholeShader);
        }
    }
}

/// Each stage and each kernel is compiled with macros of its own.
fn may_exist(shader: &Shader<'_>, name: Name) -> bool {
    let is_skipped = |branch: Span| {
        shader
            .file(branch.file)
            .tokens_in(branch.range())
            .iter()
            .any(|token| token.name == name)
    };
    matches!(
        shader.model.member(ScopeId::GLOBAL, name),
        Some(Symbol::Function(_))
    ) || shader.unit.preprocessor().macros.get(&name).is_some()
        || shader.unit.skipped_branches().any(is_skipped)
        || makes_functions_by_macro(shader, name)
}

/// As in `#pragma kernel Blur MAIN=Blur`.
fn makes_functions_by_macro(shader: &Shader<'_>, name: Name) -> bool {
    let mut pragmas = shader.unit.notes().flat_map(|notes| &notes.pragmas);
    pragmas.any(|(_, words)| words.len() > 2 && words[0] == "kernel" && words[1] == name)
}

fn word_in(shader: &Shader<'_>, directive: Span, name: Name) -> Span {
    let tokens = shader.file(directive.file).tokens_in(directive.range());
    let word = tokens.iter().rfind(|token| token.name == name);
    word.map_or(directive, |token| token.span(directive.file))
}
