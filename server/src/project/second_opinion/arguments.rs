//! Rebuilds a compiler's command line from the target.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::dialect::{Api, Compiler, Feature, Stage, Stated, Target, Version, VulkanLayout};
use crate::reflect::entry_points;
use crate::source::{FileId, Name};
use crate::unit::Unit;

const USUAL_SHADER_MODEL: Version = Version(6, 6);
/// For a shader that we only guess to be Vulkan's.
const USUAL_VULKAN: Version = Version(1, 3);

/// What is wanted of the compiler.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Product {
    Messages,
    Spirv,
}

struct CommandLine<'a> {
    unit: &'a Unit,
    target: &'a Target,
    product: Product,
    output: &'a Path,
    words: Vec<OsString>,
}

pub(super) fn arguments(
    unit: &Unit,
    product: Product,
    output: &Path,
) -> Result<Vec<OsString>, String> {
    let target = unit.target();
    let entry = entry_points(unit).first().copied();
    let stage = entry.and_then(|entry| entry.stage).or(target.stated.stage);
    let name = entry.map(|entry| unit.model()[entry.function].name);
    let mut line = CommandLine {
        unit,
        target,
        product,
        output,
        words: Vec::new(),
    };
    line.add(&unit.file(FileId::ROOT).path);
    match unit.dialect().compiler() {
        Compiler::Dxc => line.add_dxc_flags(stage, name),
        Compiler::Glslang | Compiler::Glslc => {
            let stage = stage.ok_or("its stage is not known: give it with `-S` in the flags")?;
            line.add_glslang_flags(stage, name);
        }
    }
    line.add_kept_flags();
    line.add_defines();
    line.add_include_folders();
    Ok(line.words)
}

impl CommandLine<'_> {
    fn add(&mut self, word: impl Into<OsString>) {
        self.words.push(word.into());
    }

    fn is_for_vulkan(&self) -> bool {
        self.target.assumed_api() == Api::Vulkan
    }

    fn add_dxc_flags(&mut self, stage: Option<Stage>, entry: Option<Name>) {
        let stated = &self.target.stated;
        self.add_dxc_profile(stage, entry);
        if let Some(year) = stated.hlsl_version {
            self.add("-HV");
            self.add(year.to_string());
        }
        if stated.sixteen_bit {
            self.add("-enable-16bit-types");
        }
        if stated.row_major {
            self.add("-Zpr");
        }
        if stated.backward_compatible {
            self.add("-Gec");
        }
        match stated.vulkan_layout {
            VulkanLayout::Relaxed => {}
            VulkanLayout::Gl => self.add("-fvk-use-gl-layout"),
            VulkanLayout::Dx => self.add("-fvk-use-dx-layout"),
            VulkanLayout::Scalar => self.add("-fvk-use-scalar-layout"),
        }
        if self.product == Product::Spirv || self.is_for_vulkan() {
            self.add_dxc_spirv_flags();
        }
        self.add("-Fo");
        self.add(self.output);
    }

    fn add_dxc_profile(&mut self, stage: Option<Stage>, entry: Option<Name>) {
        let stated = &self.target.stated;
        let Version(major, minor) = stated.shader_model.unwrap_or(USUAL_SHADER_MODEL);
        let profile = stage.map_or("", |stage| stage.row().profile);
        if profile.is_empty() || stated.library {
            self.add(format!("-Tlib_{major}_{minor}"));
            return;
        }
        self.add(format!("-T{profile}_{major}_{minor}"));
        if let Some(entry) = entry {
            self.add(format!("-E{entry}"));
        }
    }

    fn add_dxc_spirv_flags(&mut self) {
        let stated = &self.target.stated;
        self.add("-spirv");
        self.add(format!("-fspv-target-env={}", dxc_environment(stated)));
        for shift in &stated.shifts {
            self.add(format!("-fvk-{}-shift", shift.letter));
            self.add(shift.by.to_string());
            self.add(shift.space.map_or("all".into(), |space| space.to_string()));
        }
    }

    fn add_glslang_flags(&mut self, stage: Stage, entry: Option<Name>) {
        let stated = &self.target.stated;
        let wants_spirv = self.product == Product::Spirv;
        let writes_spirv = wants_spirv || self.is_for_vulkan() || stated.api.is_some();
        self.add("-S");
        self.add(stage.row().suffix);
        if self.is_for_vulkan() {
            self.add("-V");
            self.add("--target-env");
            self.add(vulkan_environment(stated));
        } else if writes_spirv {
            self.add("-G");
        }
        if let Some(version) = stated.spirv.filter(|_| writes_spirv) {
            self.add("--target-env");
            self.add(format!("spirv{version}"));
        }
        if let Some(version) = stated.glsl_version {
            self.add("--glsl-version");
            self.add(version.to_string().replace(' ', ""));
        }
        if let Some(entry) = entry.filter(|_| self.unit.dialect().allows(Feature::NamedEntryPoints))
        {
            self.words
                .extend(["-D", "-e", entry.as_str()].map(OsString::from));
        }
        if stated.relaxed_vulkan {
            self.add("-R");
        }
        // A shader that was not written for SPIR-V lacks the locations and bindings that it needs.
        let lacks_both = wants_spirv && stated.api.is_none();
        if stated.maps_locations || lacks_both {
            self.add("--aml");
        }
        if stated.maps_bindings || lacks_both {
            self.add("--amb");
        }
        let has_headers = self.unit.headers().next().is_some();
        if has_headers && stated.compiler != Some(Compiler::Glslang) {
            self.add("-P#extension GL_GOOGLE_include_directive : enable");
        }
        if writes_spirv {
            self.add("-o");
            self.add(self.output);
        }
    }

    /// Some flags for DXIL are refused beside `-spirv`.
    fn add_kept_flags(&mut self) {
        if self.product == Product::Spirv && self.target.stated.api == Some(Api::Direct3D) {
            return;
        }
        let compiler = self.unit.dialect().compiler();
        let kept = self
            .target
            .stated
            .kept_flags
            .iter()
            .filter(|(owner, _)| *owner == compiler);
        self.words
            .extend(kept.flat_map(|(_, words)| words).map(OsString::from));
    }

    /// DXC has no `-U`, so a macro that is undefined later is left out.
    fn add_defines(&mut self) {
        let mut definitions: Vec<&str> = Vec::new();
        for (directive, rest) in self
            .target
            .prologue
            .text
            .lines()
            .filter_map(|line| line.split_once(' '))
        {
            let name = rest.split([' ', '(']).next();
            if ["#define", "#undef"].contains(&directive) {
                definitions.retain(|earlier| earlier.split([' ', '(']).next() != name);
                definitions.extend((directive == "#define").then_some(rest));
            }
        }
        for definition in definitions {
            self.add(format!("-D{}", definition.replacen(' ', "=", 1)));
        }
    }

    fn add_include_folders(&mut self) {
        let stated = self.target.stated.include_folders.iter();
        // A header that we found by searching the workspace must be found by the compiler too.
        let found = self.unit.headers().filter_map(|file| file.path.parent());
        let mut folders: Vec<&Path> = stated.map(PathBuf::as_path).chain(found).collect();
        folders.dedup_by_key(|folder| folder.as_os_str());
        for folder in folders {
            self.add(format!("-I{}", folder.display()));
        }
    }
}

/// DXC takes a version of SPIR-V only in these two forms.
fn dxc_environment(stated: &Stated) -> String {
    match (stated.vulkan, stated.spirv) {
        (Some(Version(1, 1)), Some(Version(1, 4))) => "vulkan1.1spirv1.4".into(),
        (None, Some(Version(1, 5))) => "universal1.5".into(),
        _ => vulkan_environment(stated),
    }
}

fn vulkan_environment(stated: &Stated) -> String {
    let version = match stated.vulkan {
        Some(version) => version,
        // The compilers' default, which the user's flags then mean.
        None if stated.api.is_some() => Version(1, 0),
        None => USUAL_VULKAN,
    };
    format!("vulkan{version}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Fixture;

    /// The command line after the shader's path.
    fn flags(text: &str, product: Product) -> String {
        let analysis = Fixture::new(text).analyze();
        let unit = analysis.units().next().unwrap();
        let words = arguments(unit, product, Path::new("out")).unwrap();
        words[1..].join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn dxc_gets_what_the_target_holds() {
        let text = "// dxc: -T ps_6_2 -HV 2018 -Zpr -fvk-t-shift 8 all -DA=2 -Fh other.h\n\
                    float4 main() : SV_Target { return 1; }";
        assert_eq!(
            flags(text, Product::Messages),
            "-Tps_6_2 -Emain -HV 2018 -Zpr -Fo out -DA=2"
        );
        assert!(
            flags(text, Product::Spirv)
                .contains("-spirv -fspv-target-env=vulkan1.0 -fvk-t-shift 8 all")
        );
    }

    #[test]
    fn the_version_of_spirv_and_the_relaxed_rules_are_kept() {
        let hlsl = "// dxc: -T cs_6_6 -spirv -fspv-target-env=vulkan1.1spirv1.4\n[numthreads(1, 1, 1)] void main() {}";
        assert!(flags(hlsl, Product::Spirv).contains("=vulkan1.1spirv1.4 "));
        let universal = hlsl.replace("vulkan1.1spirv1.4", "universal1.5");
        assert!(flags(&universal, Product::Spirv).contains("=universal1.5 "));
        let glsl = "// glslang: -V -R -S frag --target-env vulkan1.1 --target-env spirv1.4\n#version 450\nvoid main() {}";
        assert!(flags(glsl, Product::Spirv).contains("vulkan1.1 --target-env spirv1.4 -R"));
    }

    #[test]
    fn glslang_writes_spirv_only_if_it_is_meant_or_wanted() {
        let text = "//- a.frag\n#version 450\nvoid main() {}";
        assert_eq!(flags(text, Product::Messages), "-S frag");
        assert_eq!(flags(text, Product::Spirv), "-S frag -G --aml --amb -o out");
        assert_eq!(
            flags(
                &format!("{text}\nlayout(set = 0) uniform sampler s;"),
                Product::Messages
            ),
            "-S frag -V --target-env vulkan1.3 -o out"
        );
    }
}
