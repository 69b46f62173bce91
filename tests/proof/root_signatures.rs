//! DXC judges root signatures: each word of the table, damaged ones, and what they bind.

use super::assert_none;
use super::compilers::compile_all;
use super::product::Answer;
use crate::tables::root_signature::{Role, within};

fn shader(resource: &str, value: &str, signature: &str) -> String {
    format!(
        "// dxc: -T ps_6_6 -E main\n{resource}\n[RootSignature(\"{signature}\")]\nfloat4 main() : SV_Target {{ return {value}; }}\n"
    )
}

/// Returns how many DXC accepts.
fn assert_judged_alike(shaders: &[String]) -> usize {
    let all = compile_all(shaders);
    let mut disagreements = Vec::new();
    for (shader, compiled) in shaders.iter().zip(&all) {
        let answer = Answer::of(shader);
        if compiled.accepted != answer.errors.is_empty() {
            disagreements.push(format!(
                "{shader}DXC: {}; we: {}",
                compiled.messages.trim(),
                answer.first_error()
            ));
        }
    }
    assert_none(&disagreements);
    all.iter().filter(|compiled| compiled.accepted).count()
}

#[test]
#[ignore = "needs the real compilers"]
fn each_value_is_taken_in_its_place() {
    let mut shaders = Vec::new();
    for (role, form) in [
        (Role::RootFlags, "RootFlags(?)"),
        (Role::Visibility, "CBV(b0, visibility = ?)"),
        (Role::DescriptorFlags, "SRV(t0, flags = ?)"),
        (Role::RangeFlags, "DescriptorTable(SRV(t0, flags = ?))"),
        (Role::Filter, "StaticSampler(s0, filter = ?)"),
        (Role::Address, "StaticSampler(s0, addressV = ?)"),
        (Role::Comparison, "StaticSampler(s0, comparisonFunc = ?)"),
        (Role::Border, "StaticSampler(s0, borderColor = ?)"),
    ] {
        let words = within(role).map(|word| word.name).chain(["NO_SUCH_WORD"]);
        // It is newer than the DXC that the tests have.
        let words = words.filter(|&word| word != "COMPARISON_NONE");
        shaders.extend(words.map(|word| shader("", "1", &form.replace('?', word))));
    }
    assert!(assert_judged_alike(&shaders) > 70);
}

#[test]
#[ignore = "needs the real compilers"]
fn a_signature_with_a_word_left_out_is_judged_as_dxc_does() {
    let whole = "RootFlags ( 0 ) , CBV ( b0 , space = 1 ) , RootConstants ( num32BitConstants = 3 , b0 ) , \
        DescriptorTable ( SRV ( t1 , numDescriptors = unbounded ) , UAV ( u1 , offset = 0 , \
        flags = DATA_VOLATILE | DESCRIPTORS_VOLATILE ) ) , StaticSampler ( s2 , mipLODBias = -0.5f )";
    let words: Vec<&str> = whole.split(' ').collect();
    let mut shaders = Vec::new();
    for start in 0..words.len() {
        for length in [0, 1, 2, 4] {
            let rest = words.get(start + length..).unwrap_or_default();
            shaders.push(shader("", "1", &[&words[..start], rest].concat().join(" ")));
        }
    }
    shaders.sort();
    shaders.dedup();
    assert!(assert_judged_alike(&shaders) > 3);
}

#[test]
#[ignore = "needs the real compilers"]
fn resources_are_bound_as_dxc_demands() {
    let resources = [
        ("Texture2D r : register(t1);", "r[uint2(0, 0)]"),
        ("Texture2D r : register(t1);", "1"),
        ("Texture2D r[2] : register(t1);", "r[1][uint2(0, 0)]"),
        ("Buffer<float4> r : register(t1);", "r[0]"),
        ("StructuredBuffer<float4> r : register(t1, space2);", "r[0]"),
        ("ByteAddressBuffer r : register(t1);", "r.Load(0)"),
        ("cbuffer C : register(b1) { float4 c; };", "c"),
    ];
    let signatures = [
        "SRV(t1), CBV(b1)",
        "SRV(t1, space = 2), RootConstants(b1, num32BitConstants = 4)",
        "DescriptorTable(SRV(t0, numDescriptors = 2), CBV(b0))",
        "DescriptorTable(SRV(t0, numDescriptors = unbounded))",
        "DescriptorTable(SRV(t1), CBV(b1), visibility = SHADER_VISIBILITY_VERTEX)",
        "RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS), DescriptorTable(SRV(t1), CBV(b1))",
    ];
    let with_each = |&(resource, value): &(&str, &str)| {
        signatures.map(|signature| shader(resource, value, signature))
    };
    assert!(assert_judged_alike(&Vec::from_iter(resources.iter().flat_map(with_each))) > 10);
}
