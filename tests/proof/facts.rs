//! Every row of `tests/facts`, which were measured with the compilers, asserted through the product.

use std::collections::HashMap;

use super::product::Answer;
use super::{assert_none, in_repository};
use crate::dialect::{Language, Stage};
use crate::ide::report::is_writable;
use crate::reflect::{VariableModes, storage_class};
use crate::sema::VariableId;
use crate::source::Name;
use crate::tables::modes::Modes;
use crate::tables::objects::{self, RegisterClass};
use crate::tables::spirv::{self, Kind};

pub struct Fact(HashMap<String, String>);

impl std::ops::Index<&str> for Fact {
    type Output = str;

    fn index(&self, column: &str) -> &str {
        &self.0[column]
    }
}

fn read(name: &str) -> String {
    std::fs::read_to_string(in_repository("tests/facts").join(name)).unwrap()
}

pub fn facts(name: &str) -> Vec<Fact> {
    let text = read(name);
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let head = lines.next().unwrap();
    lines
        .map(|columns| Fact(head.clone().zip(columns).collect()))
        .collect()
}

/// `judge` says what is wrong with the product's answer to a row.
#[track_caller]
fn assert_each(name: &str, judge: impl Fn(&Fact) -> Result<(), String>) {
    let rows = facts(name);
    assert!(!rows.is_empty());
    let wrong = rows
        .iter()
        .zip(2..)
        .filter_map(|(row, line)| Some(format!("{name}:{line}: {}", judge(row).err()?)));
    assert_none(&wrong.collect::<Vec<_>>());
}

fn same<T: PartialEq + std::fmt::Debug>(ours: T, measured: T) -> Result<(), String> {
    if ours == measured {
        Ok(())
    } else {
        Err(format!("{ours:?}, but measured {measured:?}"))
    }
}

fn without_errors(shader: &str) -> Result<Answer, String> {
    let answer = Answer::of(shader);
    if answer.errors.is_empty() {
        Ok(answer)
    } else {
        Err(answer.first_error().into())
    }
}

/// The shader's last line but one.
fn statement_line(shader: &str) -> u32 {
    shader.lines().count() as u32 - 1
}

pub fn texture_shader(row: &Fact, model: &str) -> String {
    format!(
        "// dxc: -T ps_{} -E main\n{}{}\nfloat4 main() : SV_Target {{\n{}\nreturn r + u; }}\n",
        model.replace('.', "_"),
        read("texture-prelude.hlsl"),
        &row["declaration"],
        &row["call"]
    )
}

#[test]
fn texture_methods() {
    assert_each("texture-methods.tsv", |row| {
        let shader = texture_shader(row, "6.8");
        if &row["verdict"] == "yes" {
            let lowest = format!("shader model {}", &row["min_shader_model"]);
            return same(
                &without_errors(&shader)?.report.entry_points[0].minimum.name,
                &lowest,
            );
        }
        let errors: Vec<_> = Answer::of(&shader)
            .errors
            .iter()
            .map(|error| (error.line, error.rule))
            .collect();
        same(errors, vec![(statement_line(&shader), "texture-method")])
    });
}

fn glslang_line(target: &str, stage: &str) -> String {
    let api = match target {
        "opengl" => "-G".into(),
        "vulkan" => "-V --target-env vulkan1.2".into(),
        versioned => format!("-V --target-env {versioned}"),
    };
    format!(
        "// glslang: {api} -S {}\n",
        Stage::named(stage).unwrap().row().suffix
    )
}

#[test]
fn glsl_lowering() {
    let prelude = read("glsl-prelude.glsl");
    assert_each("glsl-lowering.tsv", |row| {
        let flags = glslang_line(&row["target"], &row["stage"]);
        let shader = format!(
            "{flags}{prelude}void main() {{\n{}\n}}\n",
            &row["expression"]
        );
        let answer = without_errors(&shader)?;
        let calls = answer.calls(statement_line(&shader), &row["builtin"]);
        same(
            calls.iter().map(|call| call.join(" + ")).collect(),
            vec![row["measured"].to_string()],
        )
    });
}

#[test]
fn hlsl_lowering() {
    let prelude = read("hlsl-prelude.hlsl");
    assert_each("hlsl-lowering.tsv", |row| {
        let profile = Stage::named(&row["stage"]).unwrap().row().profile;
        let flags = format!(
            "// dxc: -T {profile}_6_8 -E main -spirv -fspv-target-env={}\n",
            &row["target"]
        );
        let shader = format!("{flags}{prelude}ENTRY {{\n{}\n}}\n", &row["expression"]);
        let answer = Answer::of(&shader);
        let call = answer
            .uses()
            .into_iter()
            .rfind(|call| call.name.trim_end_matches('=') == &row["builtin"])
            .ok_or("no call")?;
        if &row["measured"] == "no-equivalent" {
            return same(call.spirv.len(), 0);
        }
        same(answer.first_error(), "no error")?;
        match &row["measured"] {
            // Only the pinned DXC lacks it, so we give what its documentation says.
            "unimplemented" => same(call.spirv.is_empty(), false),
            measured => same(call.spirv.join(" + ").as_str(), measured),
        }
    });
}

fn glsl_shader(target: &str, stage: &str, extensions: &str, globals: &str, body: &str) -> String {
    let stage_row = Stage::named(stage).unwrap();
    let own = match stage_row {
        Stage::Mesh | Stage::Task => "GL_EXT_mesh_shader",
        _ if stage_row.traces_rays() => "GL_EXT_ray_tracing",
        _ => "-",
    };
    let names = extensions
        .split([' ', ','])
        .chain([own])
        .filter(|name| *name != "-");
    let enabled: String = names
        .map(|name| format!("#extension {name} : enable\n"))
        .collect();
    let flags = glslang_line(target, stage);
    let layout = super::entries::glsl_stage_layout(stage_row);
    format!("{flags}#version 460\n{enabled}{layout}\n{globals}\nvoid main() {{ {body} }}\n")
}

#[test]
fn glsl_variables() {
    assert_each("glsl-variables.tsv", |row| {
        let shader = |body: &str| {
            glsl_shader(
                &row["target"],
                &row["stage"],
                &row["extension"],
                "float sink; int index;",
                body,
            )
        };
        if &row["measured"] == "undeclared" {
            return same(Answer::of(&shader(&row["expression"])).errors.len(), 1);
        }
        let answer = without_errors(&shader(&row["expression"]))?;
        let empty = Answer::of(&shader(""));
        let unit = answer.analysis.units().next().unwrap();
        let name = row["variable"].rsplit('.').next().unwrap();
        let variables = unit
            .model()
            .variables
            .iter()
            .filter(|variable| variable.name == name);
        let (_, found) = variables
            .filter_map(|variable| variable.builtin)
            .next_back()
            .ok_or("not a builtin")?;
        if let Some(built_in) = row["measured"].strip_prefix("BuiltIn ") {
            same(found.built_in, built_in)?;
        }
        let entry = &answer.report.entry_points[0];
        let class = match (entry.inputs.is_empty(), entry.outputs.is_empty()) {
            (_, false) => "Output",
            (false, true) => "Input",
            (true, true) => "constant",
        };
        same(class, &row["storage_class"])?;
        let mut added = answer.capabilities();
        let mut measured: Vec<&str> = row["capabilities"]
            .split([' ', ','])
            .filter(|name| *name != "-")
            .collect();
        for names in [&mut added, &mut measured] {
            names.retain(|name| !empty.capabilities().contains(name));
            names.sort_unstable();
        }
        same(added, measured)
    });
}

#[test]
fn registers() {
    assert_each("registers.tsv", |row| {
        let kind = objects::named(Language::Hlsl, Name::new(&row["type"])).ok_or("no such type")?;
        same(
            kind.register.map_or("-", RegisterClass::name),
            &row["class"],
        )?;
        same(
            kind.register
                .map_or('-', RegisterClass::letter)
                .to_string()
                .as_str(),
            &row["register"],
        )?;
        if &row["register_type"] != "-" {
            same(kind.register_type, &row["register_type"])?;
        }
        let shader = |flags: &str, declaration: &str| {
            format!(
                "// dxc: -T ps_6_8 -E main{flags}\nstruct S {{ float4 v; }};\n{declaration}\nvoid main() {{}}\n"
            )
        };
        if &row["vulkan_descriptor"] != "unimplemented" {
            let answer = without_errors(&shader(" -spirv", &row["declaration"]))?;
            same(
                answer.report.resources[0].descriptor,
                Some(&row["vulkan_descriptor"]),
            )?;
        }
        if kind.register.is_none() {
            return Ok(());
        }
        for letter in ["t", "u", "b", "s"] {
            let declaration =
                row["declaration"].replacen(" t", &format!(" t : register({letter}0)"), 1);
            let compiles =
                &row["register"] == letter || row["wrong_letters_tolerated"].contains(letter);
            let is_accepted = Answer::of(&shader("", &declaration)).errors.is_empty();
            same((letter, is_accepted), (letter, compiles))?;
        }
        Ok(())
    });
}

#[test]
fn spirv_names() {
    assert_each("spirv-names.tsv", |row| {
        let kind = if &row["kind"] == "extension" {
            Kind::Extension
        } else {
            Kind::Capability
        };
        let found = spirv::find(kind, &row["name"]).ok_or("does not resolve")?;
        same(found.number, row["number"].parse().ok())?;
        let successor = row["status"]
            .strip_prefix("alias of ")
            .unwrap_or(&row["successor"]);
        same(found.successor.unwrap_or("-"), successor)?;
        let Some(number) = found.number else {
            return Ok(());
        };
        let back = spirv::numbered(kind, number).ok_or("its number does not resolve")?;
        same(
            back.successor.unwrap_or(back.name),
            found.successor.unwrap_or(found.name),
        )
    });
}

/// The stage in which a declaration of this storage class is measured.
fn stage_for(row: &Fact) -> &'static str {
    match &row["storage_class"] {
        "Input" if &row["nir_name"] == "nir_var_shader_in" => "fragment",
        "Output" => "fragment",
        "TaskPayloadWorkgroupEXT" if &row["context"] == "mesh shader" => "mesh",
        "TaskPayloadWorkgroupEXT" => "task",
        "RayPayloadKHR" | "CallableDataKHR" | "ShaderRecordBufferKHR" => "raygen",
        "IncomingRayPayloadKHR" => "miss",
        "IncomingCallableDataKHR" => "callable",
        "HitAttributeKHR" if &row["context"] == "hit shader" => "closest_hit",
        "HitAttributeKHR" => "intersection",
        _ => "compute",
    }
}

/// The shader, and the variable in it to ask about.
fn glsl_declaring(row: &Fact) -> (String, &str) {
    let text = &row["glsl"];
    let (globals, body, name) = match &row["context"] {
        "function scope" => (String::new(), text.to_string(), "x"),
        "function parameter" => (format!("void f({text}) {{}}"), String::new(), "x"),
        _ if text.starts_with("gl_") => (String::new(), format!("{text};"), text),
        _ => (
            text.into(),
            String::new(),
            if text.contains("buffer_reference") {
                "v"
            } else {
                "x"
            },
        ),
    };
    let (target, extension) = if &row["context"] == "OpenGL only" {
        ("opengl", "-")
    } else {
        ("vulkan", "GL_EXT_buffer_reference")
    };
    (
        glsl_shader(target, stage_for(row), extension, &globals, &body),
        name,
    )
}

fn hlsl_declaring(row: &Fact) -> String {
    let text = &row["hlsl"];
    let stage = Stage::named(stage_for(row)).unwrap();
    let (globals, parameters, body) = match (&row["context"], &row["storage_class"]) {
        ("function parameter", _) => (format!("void f({text}) {{}}"), String::new(), String::new()),
        ("hit shader", _) => (
            String::new(),
            format!("inout S payload, {text}"),
            String::new(),
        ),
        (_, "TaskPayloadWorkgroupEXT") if stage == Stage::Task => (
            text.into(),
            String::new(),
            "DispatchMesh(1, 1, 1, x);".into(),
        ),
        _ if stage == Stage::Mesh => (
            "struct V { float4 p : SV_Position; };".into(),
            format!("{text}, out vertices V v[3], out indices uint3 t[1]"),
            String::new(),
        ),
        _ if !text.ends_with(';') => (String::new(), text.into(), String::new()),
        (_, class) if text.contains(" = ") => {
            let call = match class {
                "RayPayloadKHR" => {
                    "RayDesc ray = (RayDesc)0; TraceRay(scene, 0, 0, 0, 0, 0, ray, x);"
                }
                "CallableDataKHR" => "CallShader(0, x);",
                "HitAttributeKHR" => "ReportHit(0, 0, x);",
                _ => "",
            };
            (String::new(), String::new(), format!("{text} {call}"))
        }
        _ => (text.into(), String::new(), String::new()),
    };
    let threads = if stage.has_workgroups() {
        "[numthreads(1, 1, 1)] [outputtopology(\"triangle\")]"
    } else {
        ""
    };
    format!(
        "// dxc: -T lib_6_8 -spirv -fspv-target-env=vulkan1.2\nstruct S {{ float f; }};\n\
         RaytracingAccelerationStructure scene;\n{globals}\n\
         [shader(\"{}\")] {threads} void main({parameters}) {{ {body} }}\n",
        stage.row().hlsl
    )
}

#[test]
fn variable_modes() {
    assert_each("variable-modes.tsv", |row| {
        let modes = Modes::named(&row["nir_name"]).ok_or("no such mode")?;
        if &row["classic_mode"] != "-" {
            same(
                Modes::named(&row["classic_mode"]).is_some_and(|classic| modes.contains(classic)),
                true,
            )?;
        }
        let mut declarations = Vec::new();
        if &row["glsl"] != "-" {
            let (shader, name) = glsl_declaring(row);
            declarations.push((shader, name, "glslang_accepts_write"));
        }
        if &row["hlsl"] != "-" {
            declarations.push((hlsl_declaring(row), "x", "dxc_accepts_write"));
        }
        for (shader, name, accepts_write) in declarations {
            let answer = without_errors(&shader)?;
            let unit = answer.analysis.units().next().unwrap();
            let position = unit
                .model()
                .variables
                .iter()
                .position(|variable| variable.name == name);
            let id = VariableId(position.ok_or("not declared")? as u32);
            let mode = VariableModes::of(unit).get(id);
            same(mode.row().map(|found| found.nir), Some(&row["nir_name"]))?;
            same(
                storage_class(unit, mode),
                row["storage_class"].split(',').next(),
            )?;
            same(
                (accepts_write, is_writable(unit, id)),
                (accepts_write, &row[accepts_write] == "yes"),
            )?;
        }
        Ok(())
    });
}
