use crate::preprocess::{Kind, Token};
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::source::{Name, Premise, nearest};
use crate::syntax::EffectPart;
use crate::tables::states::{Class, RESHADE, StateWord};

pub static RULE: Rule = Rule {
    name: "effect-state",
    level: Level::Error,
    explanation: "A texture, a sampler, a storage object or a pass of a ReShade effect sets a state that does not exist, \
                  gives it a value that it does not take, or names a texture or a function that is not declared.",
    examples: &[],
    hooks: &[Hook::Shader(check)],
};

fn check(shader: &Shader<'_>, report: &mut Report) {
    if !shader.dialect.target.host.takes_reshade {
        return;
    }
    for tree in shader.unit.chunks().map(|chunk| &chunk.tree) {
        for &(start, part) in &tree.effects {
            let class = match part {
                EffectPart::State => "Object",
                EffectPart::Technique => "Pass",
                EffectPart::Annotation => continue,
            };
            for setting in tree.settings_from(start) {
                check_setting(shader, class, setting, report);
            }
        }
    }
}

fn check_setting(shader: &Shader<'_>, class: Class, setting: &[Token], report: &mut Report) {
    let [key, _, value @ ..] = setting else {
        return;
    };
    let name = key
        .name
        .trim_end_matches(|last: char| last.is_ascii_digit());
    let Some(state) = RESHADE.find(class, name) else {
        report
            .at(key.span, format!("unknown state `{}`", key.name))
            .suggest(RESHADE.nearest(&[class], name));
        return;
    };
    let mut path = value
        .iter()
        .take_while(|token| matches!(token.kind, Kind::Word | Kind::Scope));
    if let Some(word) = path.by_ref().last().filter(|last| last.kind == Kind::Word) {
        check_value(shader, state, word, report);
    }
}

fn check_value(shader: &Shader<'_>, state: &StateWord, word: &Token, report: &mut Report) {
    let model = shader.model;
    let variables = || {
        model
            .variables
            .iter()
            .map(|variable| variable.name)
            .collect()
    };
    let (noun, declared): (&str, Vec<Name>) = match state.values {
        None => return,
        Some("Function") => (
            "function",
            model
                .functions
                .iter()
                .map(|function| function.name)
                .collect(),
        ),
        Some("Texture") => ("texture", variables()),
        Some(class)
            if RESHADE.find(class, &word.name).is_some() || variables().contains(&word.name) =>
        {
            return;
        }
        Some(class) => {
            report
                .at(
                    word.span,
                    format!(
                        "`{}` takes {}, and not `{}`",
                        state.name,
                        RESHADE.in_words(class),
                        word.name
                    ),
                )
                .suggest(RESHADE.nearest(&[class], &word.name));
            return;
        }
    };
    if !declared.contains(&word.name) {
        report
            .at(word.span, format!("unknown {noun} `{}`", word.name))
            .suggest(nearest(
                &word.name,
                declared.iter().map(|name| name.as_str()),
            ))
            .rests_on(Premise::WholeShader);
    }
}
