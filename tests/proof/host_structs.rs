//! The host's own compilers judge the structs that we write, and the offsets that we read.

use std::process::Command;

use fastrand::Rng;

use super::layouts::{Buffer, glsl_shader, hlsl_shader};
use super::product::Answer;
use crate::fuzzing::host_structs;
use crate::ide::host_struct::{self, HostLanguage};

#[track_caller]
fn assert_compiles(text: &str, language: HostLanguage) {
    let folder = tempfile::tempdir().unwrap();
    let (program, flags) = match language {
        HostLanguage::Cpp => ("c++", "-std=c++17 -fsyntax-only -x c++"),
        HostLanguage::Rust => (
            "rustc",
            "--edition 2024 --crate-type lib --emit metadata -D warnings",
        ),
    };
    let file = folder.path().join("host");
    std::fs::write(&file, text).unwrap();
    let output = Command::new(program)
        .args(flags.split(' '))
        .arg(file)
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{:.3000}",
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
#[ignore = "needs the real compilers"]
fn written_structs_compile_and_hold_each_offset() {
    for shader in [
        glsl_shader(1, "std140", "uniform"),
        glsl_shader(2, "std430", "buffer"),
        glsl_shader(3, "scalar", "buffer"),
        hlsl_shader(4, "", Buffer::Constants),
        hlsl_shader(5, "", Buffer::PackOffset),
        hlsl_shader(6, "", Buffer::Structured),
        hlsl_shader(7, "-spirv", Buffer::Constants),
    ] {
        let answer = Answer::of(&shader);
        for language in HostLanguage::BOTH {
            let text = host_struct::of_file(&answer.analysis, language);
            let members = answer.report.blocks.iter().flat_map(|block| &block.members);
            for key in members.filter(|member| member.name.starts_with("key")) {
                assert!(
                    text.contains(&format!(", {}) == {})", key.name, key.offset)),
                    "{}",
                    key.name
                );
            }
            assert_compiles(&text, language);
        }
    }
}

fn random_struct(number: usize, random: &mut Rng) -> String {
    let plain = [
        "bool",
        "char",
        "unsigned short",
        "int",
        "unsigned",
        "float",
        "double",
        "uint64_t",
        "Small",
        "Row",
    ];
    let mut members = String::new();
    for member in 0..random.usize(1..6) {
        let is_nested = number > 0 && random.u8(..5) == 0;
        let ty = if is_nested {
            format!("S{}", random.usize(..number))
        } else {
            random.choice(plain).unwrap().into()
        };
        let alignment = random.choice(["", "", "", "alignas(32) "]).unwrap();
        let rest = random
            .choice(["", "", "[3]", "[N][2]", "{}", "; void f() {} static int s"])
            .unwrap();
        members += &format!(
            "{alignment}{ty} m{member}{}; ",
            rest.replace(" f(", &format!(" f{member}("))
                .replace("int s", &format!("int s{member}"))
        );
    }
    let heading = random
        .choice(["struct", "struct", "struct alignas(32)"])
        .unwrap();
    format!("{heading} S{number} {{ {members}}};\n")
}

#[test]
#[ignore = "needs the real compilers"]
fn read_offsets_are_those_of_offsetof() {
    const STRUCTS: usize = 300;
    let mut random = Rng::with_seed(19);
    let mut text = String::from(
        "#include <cstddef>\n#include <cstdint>\nconstexpr int N = 1 + 2;\nenum Small : uint8_t { A }; typedef float Row[3];\n",
    );
    text.extend((0..STRUCTS).map(|number| random_struct(number, &mut random)));
    let structs = host_structs(text.as_bytes());
    assert_eq!(structs.len(), STRUCTS);
    for host in structs {
        let name = host.name;
        text += &format!(
            "static_assert(sizeof({name}) == {});\n",
            host.extent.unwrap().size
        );
        for member in host.members {
            text += &format!(
                "static_assert(offsetof({name}, {}) == {});\n",
                member.name, member.offset
            );
        }
    }
    assert_compiles(&text, HostLanguage::Cpp);
}
