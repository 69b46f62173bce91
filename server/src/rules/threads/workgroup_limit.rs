use crate::reflect::{Reach, launch, shared_bytes};
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::VariableId;
use crate::tables::modes::Modes;
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "workgroup-limit",
    level: Level::Warning,
    explanation: "A workgroup has more threads or more shared memory than common devices give: 1,024 threads, \
        at most 64 along z, and 32 KiB. Those are the limits of Direct3D. Creating the pipeline \
        fails on a device that has less.",
    examples: &[
        "// glslang: -V -S comp
#version 450
layout(local_size_x = 64, local_size_y = 64) in;
void main() {}",
        "// glslang: -V -S comp
#version 450
layout(local_size_x = 16, local_size_y = 16) in;
void main() {}",
    ],
    hooks: &[Hook::EntryPoint(check)],
};

const MOST_THREADS: i64 = 1024;
const MOST_ALONG_Z: i64 = 64;
const MOST_SHARED_BYTES: u64 = 32 << 10;
const HELP: &str = "creating the pipeline fails on a device that has less";

fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    if reach
        .entry
        .stage
        .is_some_and(|stage| stage.has_workgroups())
    {
        check_threads(shader, reach, report);
        check_memory(shader, reach, report);
    }
}

fn check_threads(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let launch = launch(shader.unit, reach.entry);
    let message = match (launch.threads(), launch.size[2]) {
        (Some(threads), _) if threads > MOST_THREADS => {
            format!("a group has {threads} threads, and common devices allow {MOST_THREADS}")
        }
        (_, Some(depth)) if depth > MOST_ALONG_Z => {
            format!("a group is {depth} threads deep, and common devices allow {MOST_ALONG_Z}")
        }
        _ => return,
    };
    let of_function = &shader.model[reach.entry.function].details().attributes;
    let of_stage = shader
        .model
        .stage_layouts
        .iter()
        .flat_map(|layout| &layout.details.attributes);
    if let Some(size) = of_function
        .iter()
        .chain(of_stage)
        .find(|attribute| attribute.is(Qualifiers::GROUP_SIZE))
    {
        report.at(size.span, message).help(HELP);
    }
}

fn check_memory(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let is_shared = |&id: &VariableId| shader.model[id].mode == Modes::SHARED;
    let used = reach.globals.keys().copied().filter(is_shared);
    let Some(longest) = used.max_by_key(|&id| (shader.model[id].ty.element_count().known(), id))
    else {
        return;
    };
    if let Some(bytes) = shared_bytes(shader.unit, reach).filter(|&bytes| bytes > MOST_SHARED_BYTES)
    {
        let message =
            format!("a group shares {bytes} bytes, and common devices allow {MOST_SHARED_BYTES}");
        report.at(shader.model[longest].span, message).help(HELP);
    }
}
