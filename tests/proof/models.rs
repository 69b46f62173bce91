//! The lowest shader model and the stages that we state, against DXC.

use super::assert_none;
use super::compilers::compile_all;
use super::entries::{HLSL_PRELUDE, dxc_line, hlsl_entry, retargeted};
use super::probes::{Probe, probes};
use super::product::Answer;
use super::shaders::hlsl_shader;
use super::tables::builtins_of;
use crate::dialect::{Language, Stage, StageSet, Version};
use crate::tables::semantics;

const OLDEST: Version = Version(6, 0);
/// The newest that the pinned DXC has.
const NEWEST: Version = Version(6, 8);

/// A name, and a shader for the newest model.
type Case = (String, String);

/// Features that are no row of a builtin table: name, stage, flags, globals or attributes, and statement.
const FEATURES: &[(&str, Stage, &str, &str, &str)] = &[
    (
        "16-bit types",
        Stage::Fragment,
        "-enable-16bit-types",
        "",
        "sink[0] = (float16_t)source[0];",
    ),
    (
        "64-bit integers",
        Stage::Fragment,
        "",
        "",
        "sink[0] = ((uint64_t)source[0] * source[1]) >> 32;",
    ),
    (
        "integer sampling",
        Stage::Fragment,
        "",
        "Texture2D<uint4> t; SamplerState s;",
        "sink[0] = t.Sample(s, 0).x;",
    ),
    (
        "integer gathering",
        Stage::Fragment,
        "",
        "Texture2D<uint4> t; SamplerState s;",
        "sink[0] = t.Gather(s, 0).x;",
    ),
    (
        "varying offset",
        Stage::Fragment,
        "",
        "Texture2D t; SamplerState s;",
        "sink[0] = t.Sample(s, 0, source[0]).x;",
    ),
    (
        "varying load offset",
        Stage::Fragment,
        "",
        "Texture2D t;",
        "sink[0] = t.Load(0, source[0]).x;",
    ),
    (
        "varying gather offset",
        Stage::Fragment,
        "",
        "Texture2D t; SamplerState s;",
        "sink[0] = t.Gather(s, 0, source[0]).x;",
    ),
    (
        "derivatives in compute",
        Stage::Compute,
        "",
        "",
        "sink[0] = ddx((float)source[0]);",
    ),
    (
        "derivatives in mesh",
        Stage::Mesh,
        "",
        "",
        "sink[0] = ddx((float)source[0]);",
    ),
    (
        "sampling in compute",
        Stage::Compute,
        "",
        "Texture2D t; SamplerState s;",
        "sink[0] = t.Sample(s, 0).x;",
    ),
    (
        "quads in compute",
        Stage::Compute,
        "",
        "",
        "sink[0] = QuadReadAcrossX(source[0]);",
    ),
    (
        "resource heap",
        Stage::Fragment,
        "",
        "",
        "Buffer<uint> b = ResourceDescriptorHeap[0]; sink[0] = b[0];",
    ),
    (
        "sampler heap",
        Stage::Fragment,
        "",
        "Texture2D t;",
        "SamplerState s = SamplerDescriptorHeap[0]; sink[0] = t.Sample(s, 0).x;",
    ),
    ("wave size", Stage::Compute, "", "[WaveSize(32)]", ""),
    (
        "wave size range",
        Stage::Compute,
        "",
        "[WaveSize(16, 64)]",
        "",
    ),
    (
        "helper lanes",
        Stage::Fragment,
        "",
        "[WaveOpsIncludeHelperLanes]",
        "sink[0] = WaveActiveSum(source[0]);",
    ),
    (
        "writable multisampling",
        Stage::Fragment,
        "",
        "RWTexture2DMS<float4> t;",
        "t[uint2(0, 0)] = 1;",
    ),
];

fn shader(stage: Stage, flags: &str, globals: &str, input: &str, body: &str) -> String {
    format!(
        "{}{HLSL_PRELUDE}{globals}\n{}\n",
        dxc_line(stage, NEWEST, flags),
        hlsl_entry(stage, input, body)
    )
}

/// One plain call of each row that Direct3D may have.
fn first_probes() -> Vec<Probe> {
    let rows = builtins_of(Language::Hlsl)
        .flat_map(|builtin| builtin.rows().iter().map(move |row| (builtin, row)));
    let rows = rows.filter(|(_, row)| !row.gate.legacy && row.gate.shader_model <= Some(NEWEST));
    rows.filter_map(|(builtin, row)| {
        probes(builtin, row)
            .into_iter()
            .find(|probe| !probe.lacks_dxil())
    })
    .collect()
}

fn semantic_cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for semantic in semantics::table().iter() {
        for row in semantic
            .rows()
            .iter()
            .filter(|row| row.gate.shader_model.is_some())
        {
            let ty = if semantic.name == "SV_Barycentrics" {
                "float3"
            } else {
                "uint"
            };
            let (direction, body) = if row.output {
                ("out", "x = 0;")
            } else {
                ("in", "sink[0] = (uint)x;")
            };
            // Other stages pass such values inside their vertices.
            for stage in [Stage::Vertex, Stage::Fragment]
                .into_iter()
                .filter(|&stage| row.gate.stages(None).contains(stage))
            {
                let input = format!("{direction} {ty} x : {}", semantic.name);
                cases.push((
                    format!("{input} in {stage:?}"),
                    shader(stage, "", "", &input, body),
                ));
            }
        }
    }
    cases
}

#[test]
#[ignore = "needs the real compilers"]
fn the_lowest_model_compiles_and_the_one_below_does_not() {
    let mut cases = semantic_cases();
    cases.extend(
        StageSet::ALL
            .iter()
            .map(|stage| (format!("{stage:?}"), shader(stage, "", "", "", ""))),
    );
    cases.extend(FEATURES.iter().map(|&(name, stage, flags, globals, body)| {
        (name.into(), shader(stage, flags, globals, "", body))
    }));
    let (documented, measured): (Vec<Probe>, Vec<Probe>) = first_probes()
        .into_iter()
        .partition(|probe| probe.row.gate.documented);
    let case = |probe: &Probe| (probe.label(), hlsl_shader(&[probe], probe.stage(), "").text);
    cases.extend(measured.iter().map(case));
    // Most `documented` rows lack only their SPIR-V, so their model can still be checked.
    let documented: Vec<Case> = documented.iter().map(case).collect();
    let results = compile_all(&documented.iter().map(|(_, text)| text).collect::<Vec<_>>());
    cases.extend(
        documented
            .into_iter()
            .zip(results)
            .filter(|(_, compiled)| compiled.accepted)
            .map(|(case, _)| case),
    );

    let mut trials: Vec<(&str, Version, bool, String)> = Vec::new();
    for (name, text) in &cases {
        let stated = Answer::of(text).report.entry_points[0]
            .minimum
            .name
            .replace("shader model ", "");
        let lowest = Version::parse(&stated).unwrap();
        trials.push((name, lowest, true, retargeted(text, lowest)));
        if lowest > OLDEST {
            let below = Version(lowest.0, lowest.1 - 1);
            trials.push((name, below, false, retargeted(text, below)));
        }
    }
    let results = compile_all(&trials.iter().map(|trial| &trial.3).collect::<Vec<_>>());
    let wrong = trials
        .iter()
        .zip(results)
        .filter(|(trial, compiled)| trial.2 != compiled.accepted);
    let describe = wrong.map(|((name, model, ..), compiled)| {
        format!("{name} at {model}: {}", compiled.first_error())
    });
    assert_none(&describe.collect::<Vec<_>>());
}

/// DXC lets tessellation helpers pass in a geometry shader, and the pinned one has no mesh nodes.
fn is_exempt(case: &str) -> bool {
    case.starts_with("Process") && case.ends_with("in Geometry")
        || case == "SetMeshOutputCounts in Node"
}

#[test]
#[ignore = "needs the real compilers"]
fn a_builtin_is_refused_in_the_stages_where_dxc_refuses_it() {
    let mut cases: Vec<Case> = Vec::new();
    let is_gated = |probe: &&Probe| probe.row.gate.stages(None) != StageSet::ALL;
    let gated: Vec<Probe> = first_probes().iter().filter(is_gated).cloned().collect();
    let at_home: Vec<String> = gated
        .iter()
        .map(|probe| hlsl_shader(&[probe], probe.stage(), "").text)
        .collect();
    let usable: Vec<&Probe> = gated
        .iter()
        .zip(compile_all(&at_home))
        .filter(|(_, compiled)| compiled.accepted)
        .map(|(probe, _)| probe)
        .collect();
    for stage in StageSet::ALL.iter() {
        cases.push((
            format!("discard in {stage:?}"),
            shader(stage, "", "", "", "if (source[0]) discard;"),
        ));
        cases.extend(usable.iter().map(|probe| {
            (
                format!("{} in {stage:?}", probe.builtin.name),
                hlsl_shader(&[probe], stage, "").text,
            )
        }));
    }
    let results = compile_all(&cases.iter().map(|(_, text)| text).collect::<Vec<_>>());
    let mut wrong = Vec::new();
    for ((name, text), compiled) in cases.iter().zip(results) {
        let answer = Answer::of(text);
        // It is a warning where we cannot tell that the optimizer keeps the call.
        let is_refused = !answer.errors.is_empty() || answer.warnings.contains(&"stage");
        if compiled.accepted == is_refused && !is_exempt(name) {
            wrong.push(format!(
                "{name}: DXC has {}, and we have {}",
                compiled.first_error(),
                answer.first_error()
            ));
        }
    }
    assert_none(&wrong);
}
