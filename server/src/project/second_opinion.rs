//! Runs the user's own tools: DXC or glslang for a second opinion and for SPIR-V, and clang-format.
//!
//! Only the editor's settings name a program. Its arguments are rebuilt from the target and never passed
//! on as written, since a workspace's flags could otherwise make it load or write any file.

use std::ffi::OsString;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use wait_timeout::ChildExt;

use super::{FileDiagnostic, Project, identity, read_all};
use crate::dialect::{Api, Language, Version, VulkanLayout};
use crate::preprocess::LexedFile;
use crate::reflect::entry_points;
use crate::rules::{self, Level};
use crate::source::{FileId, Span};
use crate::unit::Unit;

const TIME_LIMIT: Duration = Duration::from_secs(20);

pub struct Output {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

/// Files stand in for pipes, so that nothing can block on a full one.
pub fn run(program: &str, arguments: &[OsString], input: &str) -> Result<Output, String> {
    // A relative path would be looked up in the workspace.
    if Path::new(program).is_relative() && Path::new(program).components().count() > 1 {
        return Err(format!(
            "`{program}` must be an absolute path, or a name on the PATH"
        ));
    }
    let attempt = || -> std::io::Result<Option<Output>> {
        let (mut stdin, stdout, stderr) = (
            tempfile::tempfile()?,
            tempfile::tempfile()?,
            tempfile::tempfile()?,
        );
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new(program);
        let mut child = command
            .args(arguments)
            .current_dir(std::env::temp_dir())
            .stdin(Stdio::from(stdin))
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?)
            .spawn()?;
        let Some(status) = child.wait_timeout(TIME_LIMIT)? else {
            return child.kill().and(child.wait()).map(|_| None);
        };
        let text = |mut file: std::fs::File| file.rewind().and_then(|()| read_all(file, 0));
        Ok(Some(Output {
            succeeded: status.success(),
            stdout: text(stdout)?,
            stderr: text(stderr)?,
        }))
    };
    attempt()
        .map_err(|error| format!("cannot run `{program}`: {error}"))?
        .ok_or(format!(
            "`{program}` did not finish in {} s",
            TIME_LIMIT.as_secs()
        ))
}

fn arguments(unit: &Unit, as_spirv: bool, output: &Path) -> Result<Vec<OsString>, String> {
    let (target, entry) = (unit.target(), entry_points(unit).first().copied());
    let stage = entry.and_then(|entry| entry.stage).or(target.stated.stage);
    let is_vulkan = target.assumed_api() == Api::Vulkan;
    let environment = target
        .stated
        .vulkan
        .unwrap_or(if target.stated.api.is_some() {
            Version(1, 0)
        } else {
            Version(1, 3)
        });
    let mut flags: Vec<String> = Vec::new();
    if unit.language() == Language::Hlsl {
        let Version(major, minor) = target.stated.shader_model.unwrap_or(Version(6, 6));
        let profile = stage
            .map(|stage| stage.row().profile)
            .filter(|profile| !profile.is_empty() && !target.stated.library);
        flags.push(format!("-T{}_{major}_{minor}", profile.unwrap_or("lib")));
        flags.extend(
            profile
                .and(entry)
                .map(|entry| format!("-E{}", unit.model()[entry.function].name)),
        );
        flags.extend(target.stated.hlsl_version.map(|year| format!("-HV{year}")));
        let layouts = [
            (VulkanLayout::Gl, "-fvk-use-gl-layout"),
            (VulkanLayout::Dx, "-fvk-use-dx-layout"),
            (VulkanLayout::Scalar, "-fvk-use-scalar-layout"),
        ];
        let switches = [
            (target.stated.sixteen_bit, "-enable-16bit-types"),
            (target.stated.row_major, "-Zpr"),
            (target.stated.backward_compatible, "-Gec"),
        ];
        flags.extend(
            switches
                .into_iter()
                .chain(layouts.map(|(layout, flag)| (target.stated.vulkan_layout == layout, flag)))
                .filter(|switch| switch.0)
                .map(|switch| switch.1.into()),
        );
        if as_spirv || is_vulkan {
            flags.extend([
                "-spirv".into(),
                format!("-fspv-target-env=vulkan{environment}"),
            ]);
            let shifts = target.stated.shifts.iter().map(|shift| {
                [
                    format!("-fvk-{}-shift", shift.letter),
                    shift.by.to_string(),
                    shift.space.map_or("all".into(), |space| space.to_string()),
                ]
            });
            flags.extend(shifts.flatten());
        }
        flags.push("-Fo".into());
    } else {
        flags.extend([
            "-S".into(),
            stage
                .ok_or("its stage is not known: give it with `-S` in the flags")?
                .row()
                .suffix
                .into(),
        ]);
        if is_vulkan {
            flags.extend([
                "-V".into(),
                "--target-env".into(),
                format!("vulkan{environment}"),
            ]);
        } else if as_spirv || target.stated.api.is_some() {
            flags.push("-G".into());
        }
        flags.extend(
            (target.stated.relaxed_vulkan || as_spirv && target.stated.api.is_none())
                .then(|| ["--aml".into(), "--amb".into()])
                .into_iter()
                .flatten(),
        );
        flags.extend(
            (target.stated.compiler != Some(crate::dialect::Compiler::Glslang)
                && unit.files().count() > 2)
                .then(|| "-P#extension GL_GOOGLE_include_directive : enable".into()),
        );
        flags.extend((is_vulkan || as_spirv || target.stated.api.is_some()).then(|| "-o".into()));
    }
    let output = flags
        .last()
        .is_some_and(|last| last == "-o" || last == "-Fo")
        .then(|| output.into());
    let defines = target
        .prologue
        .text
        .lines()
        .filter_map(|line| line.strip_prefix("#define "))
        .map(|definition| format!("-D{}", definition.replacen(' ', "=", 1)));
    // A header that we found by searching the workspace must be found by the compiler too.
    let headers = unit.files().skip(2).filter_map(|file| file.path.parent());
    let mut folders: Vec<String> = target
        .stated
        .include_folders
        .iter()
        .map(|folder| folder.as_path())
        .chain(headers)
        .map(|folder| format!("-I{}", folder.display()))
        .collect();
    folders.dedup();
    let file = std::iter::once(unit.file(FileId::ROOT).path.clone().into());
    Ok(file
        .chain(flags.into_iter().map(Into::into))
        .chain(output)
        .chain(defines.chain(folders).map(Into::into))
        .collect())
}

/// `a.hlsl:5:18: error: text` from DXC, or `ERROR: a.frag:5: text` from glslang. Returns path, line, level and text.
fn read_message(line: &str) -> Option<(&str, u32, Level, &str)> {
    [
        ("ERROR: ", ": error: ", Level::Error),
        ("WARNING: ", ": warning: ", Level::Warning),
    ]
    .into_iter()
    .find_map(|(glslang, dxc, level)| {
        let (place, text) = match line.strip_prefix(glslang) {
            Some(rest) => rest.split_once(": ")?,
            None => line
                .split_once(dxc)
                .or_else(|| {
                    line.split_once(": fatal error: ")
                        .filter(|_| level == Level::Error)
                })
                .and_then(|(place, text)| Some((place.rsplit_once(':')?.0, text)))?,
        };
        let (path, number) = place.rsplit_once(':')?;
        Some((path, number.parse().ok()?, level, text.trim()))
            .filter(|_| !text.contains("compilation terminated"))
    })
}

impl Project {
    /// The compiler's messages about the shader as it is saved, each over its whole line.
    pub fn second_opinion(
        &self,
        unit: &Unit,
        compiler: &str,
    ) -> Result<Vec<FileDiagnostic>, String> {
        let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
        let output = run(
            compiler,
            &arguments(unit, false, &folder.path().join("out"))?,
            "",
        )?;
        let finding = |file: Arc<LexedFile>, line: u32, level: Level, text: &str| {
            let (start, written) = (
                file.line_start(line.saturating_sub(1)),
                file.line(line.saturating_sub(1)),
            );
            let span = Span {
                file: FileId::ROOT,
                start: start + (written.len() - written.trim_start().len()) as u32,
                end: start + written.len() as u32,
            };
            FileDiagnostic {
                diagnostic: rules::compiler::RULE
                    .at(span, text)
                    .error_if(level == Level::Error),
                files: Arc::new([file]),
            }
        };
        let lines = output.stdout.lines().chain(output.stderr.lines());
        let placed =
            lines
                .clone()
                .filter_map(read_message)
                .filter_map(|(path, line, level, text)| {
                    Some(finding(
                        self.files.read(&identity(Path::new(path))).ok()?,
                        line,
                        level,
                        text,
                    ))
                });
        let mut all: Vec<FileDiagnostic> = placed.collect();
        if !output.succeeded
            && all
                .iter()
                .all(|finding| finding.diagnostic.level != Level::Error)
        {
            let text = lines
                .clone()
                .find(|line| line.to_lowercase().contains("error"))
                .unwrap_or("the compiler failed without a message");
            all.push(finding(
                unit.file(FileId::ROOT).clone(),
                1,
                Level::Error,
                text,
            ));
        }
        Ok(all)
    }
}

pub fn disassemble(unit: &Unit, compiler: &str, disassembler: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    let module = folder.path().join("out.spv");
    let checked = |program: &str, output: Output| {
        if output.succeeded {
            Ok(output.stdout)
        } else {
            Err(format!(
                "`{program}` failed:\n{}{}",
                output.stdout, output.stderr
            ))
        }
    };
    checked(
        compiler,
        run(compiler, &arguments(unit, true, &module)?, "")?,
    )?;
    checked(disassembler, run(disassembler, &[module.into()], "")?)
}
