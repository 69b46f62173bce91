//! Each row of the tables of refusals has an example, which we and the compiler must both refuse.

use super::assert_none;
use super::compilers::compile_all;
use super::product::Answer;
use crate::dialect::{Language, Stage};
use crate::tables::refusals::{self, Refusal};

fn hlsl_shader(setting: &str, code: &str) -> String {
    let flags = if setting.is_empty() {
        "-T lib_6_8"
    } else {
        setting
    };
    format!(
        "// dxc: {flags}\nstruct S {{ float4 a; }};\nstruct V {{ float4 p : SV_Position; }};\n{code}\n"
    )
}

fn glsl_shader(setting: &str, code: &str) -> String {
    let (mut stage, mut version, mut api, mut extensions) =
        ("frag", "450".to_owned(), "", String::new());
    for word in setting.split_whitespace() {
        match word {
            "vulkan" => api = " -V",
            "vulkan13" => api = " -V --target-env vulkan1.3",
            "-G" => api = " -G",
            "es" => version += " es",
            _ if word.starts_with("GL_") => extensions += &format!("#extension {word} : require\n"),
            _ if Stage::named(word).is_some() => stage = word,
            _ => version = word.to_owned(),
        }
    }
    let precision = if version.ends_with("es") || version == "100" {
        "precision highp float;\n"
    } else {
        ""
    };
    let main = if code.contains("main(") {
        ""
    } else {
        "void main() {}\n"
    };
    format!(
        "// glslang: -S {stage}{api}\n#version {version}\n{extensions}{precision}{code}\n{main}"
    )
}

fn examples() -> Vec<(&'static Refusal, String)> {
    let mut all = Vec::new();
    for language in Language::BOTH {
        for refusal in &refusals::of(language).all {
            for row in &refusal.rows {
                let (setting, code) = row.example.split_once(" => ").unwrap_or(("", row.example));
                all.push((
                    refusal,
                    language.pick(hlsl_shader as fn(&str, &str) -> String, glsl_shader)(
                        setting, code,
                    ),
                ));
            }
        }
    }
    all
}

#[test]
fn each_example_gets_its_own_refusal() {
    let mut wrong = Vec::new();
    for (refusal, shader) in examples() {
        let longest_piece = refusal
            .message
            .split('`')
            .step_by(2)
            .max_by_key(|piece| piece.len())
            .unwrap();
        let found = Vec::from_iter(
            Answer::of(&shader)
                .errors
                .into_iter()
                .map(|error| error.message),
        );
        if !found.iter().any(|message| message.contains(longest_piece)) {
            wrong.push(format!(
                "{shader}wanted {:?}, and found {found:?}",
                refusal.message
            ));
        }
    }
    assert_none(&wrong);
}

#[test]
#[ignore = "needs the real compilers"]
fn the_compilers_refuse_each_example() {
    let shaders: Vec<String> = examples().into_iter().map(|(_, shader)| shader).collect();
    let mut wrong = Vec::new();
    for (shader, compiled) in shaders.iter().zip(compile_all(&shaders)) {
        // A lone stage may also fail to link, which proves nothing.
        let first = compiled.first_error();
        if compiled.accepted || first.contains("Linking") {
            wrong.push(format!("{shader}has {first}"));
        }
    }
    assert_none(&wrong);
}
