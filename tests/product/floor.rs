//! Shaders against the weakest device.

use crate::Workspace;

const LARGE: &str = "#version 450
layout(local_size_x = 256) in;
shared vec4 tile[2048];
layout(push_constant) uniform Pushed { vec4 values[9]; };
layout(set = 4, binding = 0) buffer Out { vec4 result; };
void main() { tile[gl_LocalInvocationIndex] = values[0]; barrier(); result = tile[0]; }
";

/// The lines that pass the floor.
fn beyond(floor: &str, shader: &str, more: &[(&str, &str)]) -> Vec<u32> {
    let config = format!("[floor]\n{floor}\n");
    let workspace =
        Workspace::with(&[&[("a.comp", shader), ("shaderlens.toml", &config)], more].concat());
    let line = |finding: &String| {
        finding
            .strip_prefix("a.comp:")?
            .strip_suffix(" target-floor")?
            .parse()
            .ok()
    };
    let findings = workspace.findings();
    findings
        .iter()
        .map(|finding| line(finding).unwrap_or_else(|| panic!("{findings:?}")))
        .collect()
}

#[test]
fn limits_come_from_the_version_and_from_keys() {
    assert_eq!(beyond("vulkan = \"1.1\"", LARGE, &[]), [2, 3, 4, 5]);
    assert_eq!(beyond("vulkan = \"1.4\"", LARGE, &[]), [3]);
    let stated = "vulkan = \"1.4\"\nlimits = { maxComputeSharedMemorySize = 32768, maxBoundDescriptorSets = 4 }";
    assert_eq!(beyond(stated, LARGE, &[]), [5]);
}

#[test]
fn a_profile_takes_limits_from_those_that_it_requires_in_other_files() {
    let own = r#"{"capabilities": {}, "profiles": {"new": {"api-version": "1.4.0", "profiles": ["old"], "capabilities": []}}}"#;
    let sibling = r#"{"profiles": {"old": {"api-version": "1.0.0", "capabilities": ["base"]}}, "capabilities": {"base":
        {"properties": {"VkPhysicalDeviceProperties": {"limits": {"maxComputeSharedMemorySize": 32768}}}}}}"#;
    assert!(
        beyond(
            "profile = \"new.json\"",
            LARGE,
            &[("new.json", own), ("old.json", sibling)]
        )
        .is_empty()
    );
}

const BYTES: &str = "#version 450
#extension GL_EXT_shader_8bit_storage : require
layout(binding = 0) buffer Bytes { uint8_t first; uint sum; };
void main() { sum = uint(first); }
";

#[test]
fn a_profiles_version_makes_features_mandatory() {
    let profile = |version: &str| {
        format!(r#"{{"profiles": {{"p": {{"api-version": "{version}", "capabilities": []}}}}}}"#)
    };
    assert_eq!(
        beyond(
            "profile = \"p.json\"",
            BYTES,
            &[("p.json", &profile("1.2.0"))]
        ),
        [3]
    );
    assert!(
        beyond(
            "profile = \"p.json\"",
            BYTES,
            &[("p.json", &profile("1.4.0"))]
        )
        .is_empty()
    );
}

#[test]
fn the_floors_version_is_the_target() {
    let workspace = Workspace::with(&[
        ("a.comp", BYTES),
        ("shaderlens.toml", "[floor]\nvulkan = \"1.2\"\n"),
    ]);
    let (_, text) = workspace.run(&["inspect", "a.comp"]);
    assert!(
        text.contains("StorageBuffer8BitAccess") && !text.contains("UniformAndStorage"),
        "{text}"
    );
}

#[test]
fn each_use_that_passes_the_floor_is_marked() {
    let shader = "#version 450
layout(binding = 0) buffer Out { float result; };
void main() {
    result = float(double(result) * 2.0lf);
    result = float(double(result) * 3.0lf);
}\n";
    assert_eq!(beyond("deny = [\"Float64\"]", shader, &[]), [4, 5]);
}
