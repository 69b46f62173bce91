//! Every offset and stride of random blocks, against what the compilers emit under each rule.

use super::assert_none;
use super::compilers::compile_all;
use super::listing::{Placement, dxil_offsets_and_sizes, spirv_placements};
use super::product::Answer;
use super::random_blocks::Generator;
use crate::dialect::Language;
use crate::ide::report::BlockReport;

const SHADERS: u64 = 5;
const BLOCKS_IN_A_SHADER: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Buffer {
    Constants,
    PackOffset,
    Structured,
}

pub fn glsl_shader(seed: u64, rule: &str, storage: &str) -> String {
    let mut generator = Generator::new(seed, Language::Glsl);
    let declare = |index: usize| {
        let order = if index.is_multiple_of(3) {
            ", row_major"
        } else {
            ""
        };
        format!(
            "layout({rule}, binding = {index}{order}) {storage} B{index} {{ {}}};\n",
            generator.block().text()
        )
    };
    let blocks: String = (0..BLOCKS_IN_A_SHADER).map(declare).collect();
    format!(
        "// glslang: -V --target-env vulkan1.2 -S comp\n#version 460\n\
         #extension GL_EXT_shader_explicit_arithmetic_types : require\n\
         #extension GL_EXT_scalar_block_layout : require\n{}{blocks}void main() {{}}\n",
        generator.structs
    )
}

pub fn hlsl_shader(seed: u64, flags: &str, buffer: Buffer) -> String {
    let mut generator = Generator::new(seed, Language::Hlsl);
    let mut blocks = String::new();
    let mut reads = String::new();
    for index in 0..BLOCKS_IN_A_SHADER {
        let members = generator.block();
        blocks += &match buffer {
            Buffer::Constants => format!("cbuffer B{index} {{ {}}};\n", members.text()),
            Buffer::PackOffset => format!(
                "cbuffer B{index} {{ {}}};\n",
                members.text_with_packoffset()
            ),
            Buffer::Structured => {
                format!(
                    "struct OfB{index} {{ {}}}; StructuredBuffer<OfB{index}> B{index};\n",
                    members.text()
                )
            }
        };
        let owner = if buffer == Buffer::Structured {
            format!("B{index}[0].")
        } else {
            String::new()
        };
        reads += &format!("sum += {owner}{};\n", members.key);
    }
    let order = if seed.is_multiple_of(3) {
        "-Zpr"
    } else {
        "-Zpc"
    };
    format!(
        "// dxc: -T ps_6_6 -E main -enable-16bit-types {order} {flags}\n{}{blocks}\
         uint main() : SV_Target {{ uint sum = 0;\n{reads}return sum; }}\n",
        generator.structs
    )
}

/// Each member's name and placement, with its offset from the start of its own struct.
fn relative_placements(block: &BlockReport) -> Vec<(&'static str, Placement)> {
    let mut starts = vec![0];
    let place = |member: &crate::ide::report::MemberReport| {
        starts.truncate(member.depth + 1);
        let offset = member.offset - starts[member.depth];
        starts.push(member.offset);
        (
            member.name,
            Placement {
                offset,
                array_stride: member.array_stride,
                matrix_stride: member.matrix_stride,
            },
        )
    };
    block.members.iter().map(place).collect()
}

fn spirv_differences(blocks: &[BlockReport], listing: &str, is_structured: bool) -> Vec<String> {
    let emitted = spirv_placements(listing);
    let first_difference = |block: &BlockReport| {
        let element = format!("Of{}", block.name);
        let mut stated: Vec<(&str, Placement)> = relative_placements(block);
        if is_structured {
            stated.push((
                &element,
                Placement {
                    array_stride: Some(block.size),
                    ..Placement::default()
                },
            ));
        }
        // DXC forgets the matrix stride in an array of arrays.
        let is_nested = |name: &str| {
            block
                .members
                .iter()
                .any(|member| member.name == name && member.ty.contains("]["))
        };
        let agrees = |(name, ours): &(&str, Placement)| {
            let without_stride = Placement {
                matrix_stride: None,
                ..*ours
            };
            emitted.get(name).is_some_and(|theirs| {
                theirs == ours || *theirs == without_stride && is_nested(name)
            })
        };
        let (name, ours) = stated.into_iter().find(|member| !agrees(member))?;
        Some(format!(
            "{}.{name}: {ours:?}, but emitted {:?}",
            block.name,
            emitted.get(name)
        ))
    };
    blocks.iter().filter_map(first_difference).collect()
}

/// DXIL states no strides. They show in the offsets of later members, and in the size.
fn dxil_differences(blocks: &[BlockReport], listing: &str) -> Vec<String> {
    let emitted = dxil_offsets_and_sizes(listing);
    let first_difference = |block: &BlockReport| {
        let offsets = block
            .members
            .iter()
            .map(|member| (member.name, member.offset));
        let (name, ours) = offsets
            .chain([(block.name, block.size)])
            .find(|(name, ours)| emitted.get(name) != Some(ours))?;
        Some(format!(
            "{}.{name}: {ours}, but emitted {:?}",
            block.name,
            emitted.get(name)
        ))
    };
    blocks.iter().filter_map(first_difference).collect()
}

fn differences(label: &str, shader_for_seed: impl Fn(u64) -> String) -> Vec<String> {
    let shaders: Vec<String> = (0..SHADERS).map(shader_for_seed).collect();
    let mut all = Vec::new();
    for (seed, (shader, compiled)) in shaders.iter().zip(compile_all(&shaders)).enumerate() {
        let answer = Answer::of(shader);
        let blocks = &answer.report.blocks;
        let found = if !compiled.accepted
            || !answer.errors.is_empty()
            || blocks.len() != BLOCKS_IN_A_SHADER
        {
            vec![format!(
                "{}; {}; {} blocks",
                compiled.first_error(),
                answer.first_error(),
                blocks.len()
            )]
        } else if compiled.listing.starts_with("; SPIR-V") {
            spirv_differences(
                blocks,
                &compiled.listing,
                shader.contains("StructuredBuffer"),
            )
        } else {
            dxil_differences(blocks, &compiled.listing)
        };
        all.extend(
            found
                .into_iter()
                .map(|difference| format!("{label}, seed {seed}: {difference}")),
        );
    }
    all
}

#[test]
#[ignore = "needs the real compilers"]
fn glsl_blocks_lie_as_glslang_lays_them() {
    let rules = [
        ("std140", "uniform"),
        ("std430", "buffer"),
        ("scalar", "buffer"),
    ];
    assert_none(
        &rules
            .map(|(rule, storage)| differences(rule, |seed| glsl_shader(seed, rule, storage)))
            .concat(),
    );
}

#[test]
#[ignore = "needs the real compilers"]
fn hlsl_buffers_lie_as_dxc_lays_them_for_vulkan() {
    let mut all = Vec::new();
    for rule in [
        "",
        "-fvk-use-gl-layout",
        "-fvk-use-dx-layout",
        "-fvk-use-scalar-layout",
    ] {
        // The optimizer would remove the members that are not read.
        let flags = format!("-spirv -fcgl -Vd {rule}");
        for (name, buffer) in [
            ("cbuffer", Buffer::Constants),
            ("structured", Buffer::Structured),
        ] {
            all.extend(differences(&format!("{name} -spirv {rule}"), |seed| {
                hlsl_shader(seed, &flags, buffer)
            }));
        }
    }
    assert_none(&all);
}

#[test]
#[ignore = "needs the real compilers"]
fn hlsl_buffers_lie_as_dxc_lays_them_for_direct3d() {
    let buffers = [
        ("cbuffer", Buffer::Constants),
        ("packoffset", Buffer::PackOffset),
        ("structured", Buffer::Structured),
    ];
    assert_none(
        &buffers
            .map(|(name, buffer)| differences(name, |seed| hlsl_shader(seed, "", buffer)))
            .concat(),
    );
}
