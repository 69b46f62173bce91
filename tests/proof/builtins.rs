//! Every row of the builtin tables, against the compilers: verdict, instructions and capabilities.

use std::collections::{BTreeMap, HashSet};

use super::compilers::{Compiled, compile_all};
use super::facts::{facts, texture_shader};
use super::listing::{capability_difference, function, has_instruction};
use super::probes::{Probe, probes};
use super::product::Answer;
use super::shaders::{Shader, glsl_head, glsl_shader, hlsl_shader};
use super::tables::builtins_of;
use super::{assert_none, in_repository};
use crate::dialect::Language;
use crate::tables::signature::Signature;

const FOR_VULKAN: &str = "-spirv -fspv-target-env=vulkan1.2";

/// What the pinned DXC declares beside these words, though the shader does not need it.
const DXC_SURPLUS: &[(&str, &str)] = &[
    ("GroupNonUniformArithmetic", "GroupNonUniformPartitionedEXT"),
    ("RayTmaxKHR", "VulkanMemoryModel"),
];

#[derive(Default)]
struct Outcome {
    wrong: Vec<String>,
    confirmed: HashSet<*const Signature>,
}

/// Probes that a compiler accepted together.
struct Accepted<'a> {
    probes: Vec<&'a Probe>,
    shader: Shader,
    compiled: Compiled,
}

impl Outcome {
    /// Compiles each group, again and again without the probes that the compiler refuses.
    fn compile<'a>(
        &mut self,
        mut groups: Vec<Vec<&'a Probe>>,
        write: impl Fn(&[&Probe]) -> Shader,
    ) -> Vec<Accepted<'a>> {
        let mut accepted = Vec::new();
        while !groups.is_empty() {
            let shaders: Vec<Shader> = groups.iter().map(|group| write(group)).collect();
            let texts: Vec<&String> = shaders.iter().map(|shader| &shader.text).collect();
            let results = compile_all(&texts);
            let tried = std::mem::take(&mut groups);
            for ((probes, shader), compiled) in tried.into_iter().zip(shaders).zip(results) {
                if compiled.accepted {
                    accepted.push(Accepted {
                        probes,
                        shader,
                        compiled,
                    });
                } else {
                    groups.extend(self.without_refused(probes, &shader, &compiled));
                }
            }
        }
        accepted
    }

    fn without_refused<'a>(
        &mut self,
        probes: Vec<&'a Probe>,
        shader: &Shader,
        compiled: &Compiled,
    ) -> Vec<Vec<&'a Probe>> {
        let answer = Answer::of(&shader.text);
        let mut rest = Vec::new();
        for (&probe, line) in probes.iter().zip(shader.first_line..) {
            let error = match compiled.error_on(line) {
                Some(error) => error,
                None if probes.len() == 1 => compiled.first_error(),
                None => {
                    rest.push(probe);
                    continue;
                }
            };
            let we_refuse_too = answer.errors.iter().any(|ours| ours.line == line);
            if !probe.is_guess && !we_refuse_too {
                self.wrong
                    .push(format!("{}: refused: {error}", probe.label()));
            }
        }
        // Errors that name no line are narrowed down by halves.
        let size = if rest.len() == probes.len() {
            rest.len().div_ceil(2)
        } else {
            rest.len().max(1)
        };
        rest.chunks(size).map(<[_]>::to_vec).collect()
    }

    fn compare_verdicts(&mut self, group: &Accepted<'_>, answer: &Answer) {
        for error in &answer.errors {
            let probe = error
                .line
                .checked_sub(group.shader.first_line)
                .and_then(|index| group.probes.get(index as usize));
            self.wrong.push(format!(
                "{}: false error: {}",
                probe.unwrap_or(&group.probes[0]).label(),
                error.message
            ));
        }
    }

    fn compare_instructions(&mut self, group: &Accepted<'_>, answer: &Answer) {
        let module = &group.compiled.listing;
        let uses = answer.uses();
        for (index, probe) in group.probes.iter().enumerate() {
            // shaderlens does not type long vectors, and names the instruction for the first type that a row takes.
            if probe.is_guess && self.confirmed.contains(&std::ptr::from_ref(probe.row)) {
                continue;
            }
            let code = function(module, &format!("probe{index}")).unwrap_or("");
            let line = group.shader.first_line + index as u32;
            let call = uses
                .iter()
                .find(|call| call.line == line && probe.builtin.name == call.name);
            let Some(call) = call else {
                self.wrong
                    .push(format!("{}: we see no call", probe.label()));
                continue;
            };
            let missing = call
                .spirv
                .iter()
                .find(|stated| !has_instruction(code, module, stated));
            if missing.is_none() && !code.is_empty() {
                self.confirmed.insert(probe.row);
                continue;
            }
            let label = probe.label();
            self.wrong
                .push(format!("{label}: {missing:?} is not in: {}", gist(code)));
        }
    }

    fn compare_capabilities(&mut self, label: &str, answer: &Answer, compiled: &Compiled) {
        let mut stated = answer.capabilities();
        let module = &compiled.listing;
        let is_hlsl = answer.report.language == Language::Hlsl.id();
        let surplus = DXC_SURPLUS
            .iter()
            .filter(|(sign, name)| is_hlsl && module.contains(sign) && module.contains(name));
        stated.extend(surplus.map(|(_, name)| name));
        if let Some(difference) = capability_difference(&stated, module) {
            self.wrong.push(format!("{label}: {difference}"));
        }
    }

    /// The shaders of `tests/probes`, for rows whose arguments cannot be generated.
    fn compare_written(&mut self, language: Language) {
        let paths = std::fs::read_dir(in_repository("tests/probes"))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let paths: Vec<_> = paths
            .filter(|path| {
                path.extension()
                    .is_some_and(|suffix| suffix == language.id())
            })
            .collect();
        let shaders: Vec<String> = paths
            .iter()
            .map(|path| std::fs::read_to_string(path).unwrap())
            .collect();
        for ((path, shader), compiled) in paths.iter().zip(&shaders).zip(compile_all(&shaders)) {
            let label = path.file_name().unwrap().to_string_lossy();
            let answer = Answer::of(shader);
            if !compiled.accepted || !answer.errors.is_empty() {
                self.wrong.push(format!(
                    "{label}: {}; we have {}",
                    compiled.first_error(),
                    answer.first_error()
                ));
                continue;
            }
            let module = &compiled.listing;
            if module.starts_with("; SPIR-V") || language == Language::Glsl {
                self.compare_capabilities(&label, &answer, &compiled);
                let stated = answer.report.calls.iter().flat_map(|call| &call.spirv);
                let missing = stated.filter(|stated| !has_instruction(module, module, stated));
                self.wrong
                    .extend(missing.map(|stated| format!("{label}: no {stated}")));
            }
            self.confirmed.extend(
                answer
                    .uses()
                    .iter()
                    .map(|used| std::ptr::from_ref(used.row)),
            );
        }
    }

    #[track_caller]
    fn finish(mut self, language: Language) {
        self.compare_written(language);
        for builtin in builtins_of(language) {
            for (row, number) in builtin.rows().iter().zip(1..) {
                if !row.gate.documented && !self.confirmed.contains(&std::ptr::from_ref(row)) {
                    self.wrong.push(format!(
                        "{} row {number}: neither confirmed nor `documented`",
                        builtin.name
                    ));
                }
            }
        }
        assert_none(&self.wrong);
    }
}

/// The first words that matter in a function's listing.
fn gist(code: &str) -> String {
    let is_noise =
        |word: &str| word.starts_with('%') || ["=", "OpLoad", "OpLabel", "OpStore"].contains(&word);
    let words = code.split_whitespace().filter(|word| !is_noise(word));
    words.skip(2).take(16).collect::<Vec<_>>().join(" ")
}

/// The probes of each row that is not `documented`.
fn probes_by_row(language: Language) -> Vec<Vec<Probe>> {
    let rows = builtins_of(language)
        .flat_map(|builtin| builtin.rows().iter().map(move |row| (builtin, row)));
    let expanded = rows
        .filter(|(_, row)| !row.gate.documented)
        .map(|(builtin, row)| probes(builtin, row));
    expanded.filter(|probes| !probes.is_empty()).collect()
}

#[test]
#[ignore = "needs the real compilers"]
fn glsl_rows_agree_with_glslang() {
    let all = probes_by_row(Language::Glsl);
    let mut outcome = Outcome::default();
    // glslang is slow to start, so rows that state the same capabilities share a shader.
    let mut groups: BTreeMap<(String, &str), Vec<&Probe>> = BTreeMap::new();
    for probe in all.iter().flatten() {
        groups
            .entry((glsl_head(probe), probe.row.capabilities.0))
            .or_default()
            .push(probe);
    }
    let write = |probes: &[&Probe]| glsl_shader(probes, &glsl_head(probes[0]));
    for group in outcome.compile(groups.into_values().collect(), write) {
        let answer = Answer::of(&group.shader.text);
        outcome.compare_verdicts(&group, &answer);
        outcome.compare_instructions(&group, &answer);
        if group.probes.iter().all(|probe| !probe.is_guess) {
            outcome.compare_capabilities(&group.probes[0].label(), &answer, &group.compiled);
        }
    }
    outcome.finish(Language::Glsl);
}

/// Whether the pinned DXC can write it as SPIR-V.
fn has_spirv(probe: &Probe) -> bool {
    use crate::tables::objects::Traits;
    let is_missing = probe
        .object
        .is_some_and(|kind| kind.traits.contains(Traits::Storage | Traits::MS));
    !probe.row.lowering.is_empty() && !is_missing
}

#[test]
#[ignore = "needs the real compilers"]
fn hlsl_rows_agree_with_dxc() {
    let all = probes_by_row(Language::Hlsl);
    let mut outcome = Outcome::default();
    let groups = |keep: &dyn Fn(&Probe) -> bool| -> Vec<Vec<&Probe>> {
        let kept = all
            .iter()
            .map(|row| row.iter().filter(|probe| keep(probe)).collect::<Vec<_>>());
        kept.filter(|group| !group.is_empty()).collect()
    };
    let write =
        |flags: String| move |probes: &[&Probe]| hlsl_shader(probes, probes[0].stage(), &flags);
    for group in outcome.compile(groups(&|probe| !probe.lacks_dxil()), write(String::new())) {
        outcome.compare_verdicts(&group, &Answer::of(&group.shader.text));
        let without_spirv = group
            .probes
            .iter()
            .filter(|probe| probe.row.lowering.is_empty());
        outcome
            .confirmed
            .extend(without_spirv.map(|probe| std::ptr::from_ref(probe.row)));
    }
    // The pinned DXC's SPIR-V back end lacks some overloads. A row needs only one that it has.
    let mut lenient = Outcome::default();
    let lowered = lenient.compile(groups(&has_spirv), write(format!("{FOR_VULKAN} -fcgl -Vd")));
    for group in &lowered {
        outcome.compare_instructions(group, &Answer::of(&group.shader.text));
    }
    // Only the optimizer settles the capabilities.
    let lowered = lowered.into_iter().map(|group| group.probes).collect();
    for group in lenient.compile(lowered, write(FOR_VULKAN.into())) {
        let answer = Answer::of(&group.shader.text);
        outcome.compare_verdicts(&group, &answer);
        outcome.compare_capabilities(&group.probes[0].label(), &answer, &group.compiled);
    }
    outcome.finish(Language::Hlsl);
}

#[test]
#[ignore = "needs the real compilers"]
fn every_texture_type_has_the_members_that_dxc_gives_it() {
    let rows = facts("texture-methods.tsv");
    let shaders: Vec<String> = rows.iter().map(|row| texture_shader(row, "6.8")).collect();
    let mut wrong = Vec::new();
    for ((row, shader), compiled) in rows.iter().zip(&shaders).zip(compile_all(&shaders)) {
        let answer = Answer::of(shader);
        if compiled.accepted != answer.errors.is_empty() {
            let theirs = compiled.first_error();
            let ours = answer.first_error();
            wrong.push(format!(
                "{}.{}: DXC has {theirs}, and we have {ours}",
                &row["type"], &row["member"]
            ));
        }
    }
    assert_none(&wrong);
}
