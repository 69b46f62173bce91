use crate::dialect::Stage;
use crate::reflect::{Reach, largest_shared, launch, shared_bytes, size_attribute};
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::tables::device_limits::{self, Counted};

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
        // A floor knows the project's devices better.
        let floor = &shader.settings.floor;
        let is_left = |counted: Counted| {
            !device_limits::all().iter().any(|limit| {
                limit.counted == counted && floor.allowed(limit, 0, shader.dialect).is_some()
            })
        };
        let is_compute = reach.entry.stage == Some(Stage::Compute);
        if !is_compute || is_left(Counted::Threads) {
            check_threads(shader, reach, report);
        }
        if !is_compute || is_left(Counted::SharedBytes) {
            check_memory(shader, reach, report);
        }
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
    if let Some(size) = size_attribute(shader.unit, reach.entry) {
        report.at(size, message).help(HELP);
    }
}

fn check_memory(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let Some(largest) = largest_shared(shader.unit, reach) else {
        return;
    };
    if let Some(bytes) = shared_bytes(shader.unit, reach).filter(|&bytes| bytes > MOST_SHARED_BYTES)
    {
        let message =
            format!("a group shares {bytes} bytes, and common devices allow {MOST_SHARED_BYTES}");
        report.at(largest, message).help(HELP);
    }
}
