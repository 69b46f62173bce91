//! What the fixes write, against the compilers.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::assert_none;
use super::compilers::compile_all;
use super::product::{Answer, Error};
use crate::dialect::Language;
use crate::rules::{self, apply_fixes};
use crate::sema::{Bindings, Type};
use crate::source::Name;
use crate::tables::builtins::{self, Builtin};
use crate::tables::numeric::{self, Scalar, Shape};
use crate::tables::objects::{self, Traits};
use crate::tables::rewrites::{self, Tags};
use crate::tables::signature::{Constraint, Passing, Signature};

fn refusals(shaders: &[String]) -> Vec<String> {
    let compiled = shaders.iter().zip(compile_all(shaders));
    let refused = compiled.filter(|(_, result)| !result.accepted);
    refused
        .map(|(shader, result)| format!("{shader}\n{}\n", result.first_error()))
        .collect()
}

#[test]
#[ignore = "needs the real compilers"]
fn the_result_of_each_kind_of_fix_compiles() {
    assert_none(&refusals(&rules::tests::fixes::results()));
}

/// Shaders of several stages, with a place for globals and one for statements.
#[rustfmt::skip]
fn hosts(language: Language) -> &'static [&'static str] {
    language.pick(&[
        "// dxc: -T ps_6_8 -E main -enable-16bit-types\nGLOBALS\nfloat4 main(float4 input : INPUT) : SV_Target { BODY return 0; }",
        "// dxc: -T cs_6_8 -E main\nGLOBALS\n[numthreads(1, 1, 1)] void main() { BODY }",
        "// dxc: -T ms_6_8 -E main\nstruct V { float4 p : SV_Position; }; GLOBALS\n[numthreads(1, 1, 1)] [outputtopology(\"line\")] void main() { BODY }",
        "// dxc: -T lib_6_6\nstruct P { float2 p; }; GLOBALS\n[shader(\"anyhit\")] void main(inout P payload, P hit) { BODY }",
    ], &[
        "// glslang: -S frag --target-env vulkan1.3\n#version 460\n#extension GL_EXT_shader_explicit_arithmetic_types : require\nlayout(location = 0) in vec4 varied; GLOBALS\nvoid main() { BODY }",
        "// glslang: -S frag\n#version 460\nGLOBALS\nvoid main() { BODY }",
        "// glslang: -S comp --target-env vulkan1.3\n#version 460\nGLOBALS\nvoid main() { BODY }",
        "// glslang: -S mesh --target-env vulkan1.3\n#version 460\n#extension GL_EXT_mesh_shader : require\nlayout(lines, max_vertices = 2, max_primitives = 1) out; GLOBALS\nvoid main() { BODY }",
        "// glslang: -S rahit --target-env vulkan1.3\n#version 460\n#extension GL_EXT_ray_tracing : require\nGLOBALS\nvoid main() { BODY }",
    ])
}

/// The globals and the statements of a call, in the language that lacks the function.
fn call(
    function: &Builtin,
    row: &Signature,
    bindings: &Bindings,
    count: usize,
) -> Option<(String, String)> {
    let language = function.language.other();
    let mut globals = String::new();
    let mut body = String::new();
    let mut arguments = Vec::new();
    for (index, parameter) in row.parameters.iter().take(count).enumerate() {
        let ty = bindings.resolve(parameter.ty);
        let spelled = ty.spell(language);
        if ty.numeric().is_some() && numeric::named(language, Name::new(&spelled)).is_none()
            || ty.is_object(Traits::Arithmetic)
        {
            return None;
        }
        let name = format!("a{index}");
        arguments.push(match (ty, parameter.passing) {
            (Type::Unknown, _) => "\"text\"".into(),
            (_, Passing::Input) => format!(
                "{}.{}",
                language.pick("input", "varied"),
                "xyzw".get(..ty.width()?.into())?
            ),
            (Type::Object(_), _) => {
                globals += &format!("layout(binding = 0) uniform {spelled} {name};");
                name
            }
            (_, Passing::Reference) => {
                globals += &format!(
                    "{} {spelled} {name};",
                    language.pick("groupshared", "shared")
                );
                name
            }
            _ => {
                let one = language.pick(format!("({spelled})1"), format!("{spelled}(1)"));
                body += &format!("{spelled} {name} = {one}; ");
                name
            }
        });
    }
    Some((
        globals,
        format!("{body}{}({});", function.name, arguments.join(", ")),
    ))
}

/// The plain ones, or else the first.
fn scalars_of(row: &Signature) -> Vec<Scalar> {
    let Some(constraint) = &row.constraints[0] else {
        return vec![Scalar::F32];
    };
    let plain = constraint
        .scalars
        .iter()
        .filter(|scalar| scalar.is_plain())
        .count();
    constraint.scalars[..plain.clamp(1, 3)].to_vec()
}

fn bindings_of(row: &Signature, language: Language) -> Vec<Bindings> {
    let samplers = objects::all(language)
        .iter()
        .filter(|kind| kind.is(Traits::Combined) && kind.name.starts_with("sampler"));
    let objects: Vec<_> = match row.object {
        Some(_) => samplers
            .map(|kind| Type::plain_object(kind).as_object())
            .collect(),
        None => vec![None],
    };
    let mut all = Vec::new();
    for object in objects {
        for scalar in scalars_of(row) {
            for shape in [
                Shape::Scalar,
                Shape::Vector(3),
                Shape::Matrix {
                    rows: 2,
                    columns: 3,
                },
            ] {
                let admits = |constraint: &Constraint| constraint.shapes.admits(shape);
                if row.constraints[0].as_ref().is_none_or(admits) {
                    all.push(Bindings {
                        scalars: [Some(scalar); 2],
                        shapes: [Some(shape); 2],
                        sizes: [Some(2), Some(3), Some(4)],
                        object,
                        template_argument: None,
                    });
                }
            }
        }
    }
    all
}

/// In the first stage where there is a fix, and it leaves us nothing to report.
fn rewritten(language: Language, globals: &str, body: &str) -> Option<String> {
    // Only a group has shared memory.
    let has_groups = |host: &&&str| host.contains("cs_") || host.contains("-S comp");
    let mut suitable = hosts(language)
        .iter()
        .filter(|host| has_groups(host) || !globals.contains("shared"));
    suitable.find_map(|host| {
        let text = host.replace("GLOBALS", globals).replace("BODY", body);
        let found = Answer::of(&text).analysis.diagnostics();
        let call = found
            .iter()
            .find(|found| found.diagnostic.rule.name == "unknown-function")?;
        let fixed = apply_fixes(&text, [call.diagnostic.fixes.first()?]).0;
        let is_misplaced =
            |error: &Error| ["stage", "declaration", "unavailable"].contains(&error.rule);
        (!Answer::of(&fixed).errors.iter().any(is_misplaced)).then_some(fixed)
    })
}

#[test]
#[ignore = "needs the real compilers"]
fn each_rewrite_of_a_foreign_call_compiles() {
    let mut shaders = Vec::new();
    let mut never_rewritten = Vec::new();
    for function in Language::BOTH
        .into_iter()
        .flat_map(|language| builtins::functions(language).iter())
    {
        if !rewrites::of(function)
            .is_some_and(|entry| entry.has(Tags::Same) || !entry.rows().is_empty())
        {
            continue;
        }
        let language = function.language.other();
        let mut calls = BTreeSet::new();
        for row in function.rows().iter().filter(|row| !row.is_untyped()) {
            let required = row
                .parameters
                .iter()
                .filter(|parameter| !parameter.optional)
                .count();
            for bindings in bindings_of(row, language) {
                calls.extend(
                    (required..=row.parameters.len())
                        .filter_map(|count| call(function, row, &bindings, count)),
                );
            }
        }
        let before = shaders.len();
        shaders.par_extend(
            calls
                .par_iter()
                .filter_map(|(globals, body)| rewritten(language, globals, body)),
        );
        if shaders.len() == before {
            never_rewritten.push(function.name.as_str());
        }
    }
    assert_none(&refusals(&shaders));
    assert_eq!(never_rewritten, [""; 0], "of {}", shaders.len());
}
