//! Works out a file's programs and the target of each, before anything is analysed.

use std::ops::Range;
use std::sync::Arc;

use super::analysis::{Choices, OwnText};
use super::builds::Followed;
use super::disk::Disk;
use super::evidence::{Evidence, holds_statements};
use super::file_names::has_header_suffix;
use super::infer::Inferred;
use super::open_macros::Assumed;
use super::settings::Settings;
use super::{Configuration, FileDiagnostic, Project};
use crate::dialect::{Api, Compiler, Language, Target};
use crate::hosts::{self, Shader};
use crate::preprocess::LexedFile;
use crate::project::is_settings_file;
use crate::rules;
use crate::source::{Doubts, Limit, Span};

pub(super) struct Plan {
    pub programs: Vec<PlannedProgram>,
    pub settings: Settings,
    pub assumptions: Vec<String>,
    pub macros_of_build: Vec<Assumed>,
    pub is_header: bool,
}

pub(super) struct PlannedProgram {
    /// The file, with only this program's tokens.
    pub root: Arc<LexedFile>,
    pub target: Target,
    pub text: OwnText,
}

impl Project {
    pub(super) fn plan(&self, file: &Arc<LexedFile>, choices: &Choices) -> Plan {
        if is_settings_file(&file.path) {
            return Plan::empty(Settings {
                diagnostics: self.mistakes_in_settings(&file.path),
                ..Settings::default()
            });
        }
        let settings = self.settings_for(file, choices.variant.as_deref());
        if file.is_of_host || choices.is_of_host {
            return Plan::of_strings(file, settings, choices);
        }
        let evidence = Evidence::of(file);
        let builds = self.builds_for(&settings);
        let as_built = builds
            .as_ref()
            .and_then(|builds| builds.language_of(&file.path));
        let mut language = match settings.language {
            Some(language) => Inferred::new(language, "the settings or flags say so"),
            None => evidence.language(&file.path, choices.language),
        };
        if let Some(built) = as_built
            && built != language.value
            && settings.language.is_none()
            && !evidence.has_version
        {
            language = Inferred::new(built, "the build compiles it as that");
        }
        let mut assumptions = vec![format!("{}, because {}.", language.value, language.reason)];

        let mut target = settings.target.clone();
        target.language = language.value;
        target.stated.entry = choices.entry.or(target.stated.entry);
        let followed =
            builds.map(|builds| self.follow_build(&builds, file, &settings, &mut target));
        let Followed {
            mut sentences,
            macros,
        } = followed.unwrap_or_default();
        assumptions.append(&mut sentences);
        assumptions.append(&mut evidence.complete(&file.path, &mut target));
        assumptions.extend(aim_at_floor(&settings, &mut target));

        let mut plan = Plan {
            programs: Vec::new(),
            macros_of_build: macros,
            settings,
            assumptions,
            is_header: !self.is_given_a_profile(file, target.language) && evidence.is_header(file),
        };
        plan.add_programs(file, evidence, &target);
        plan.configure(&choices.configuration);
        plan
    }

    /// A profile on the command line makes a file a shader, whatever it lacks.
    fn is_given_a_profile(&self, file: &LexedFile, language: Language) -> bool {
        let is_profile = |flag: &String| flag.starts_with("-T") || flag.starts_with("/T");
        language.description().habits.compiler == Compiler::Dxc
            && self.options().flags.iter().any(is_profile)
            && !has_header_suffix(&file.path)
    }
}

impl Plan {
    pub(super) fn empty(settings: Settings) -> Plan {
        Plan {
            programs: Vec::new(),
            settings,
            assumptions: Vec::new(),
            macros_of_build: Vec::new(),
            is_header: false,
        }
    }
    fn add_programs(&mut self, file: &Arc<LexedFile>, evidence: &Evidence, target: &Target) {
        let whole = Shader {
            file,
            language: target.language,
            has_version: evidence.has_version || target.stated.glsl_version.is_some(),
            has_stage: target.stated.stage.is_some(),
            string: None,
            section: None,
            folders: &Disk,
        };
        let sections = hosts::sections(&whole);
        if !self.admits(file, sections.len()) {
            return;
        }
        for section in sections {
            let root = match &section.parts {
                Some(parts) => Arc::new(lex_parts(file, parts)),
                None => file.clone(),
            };
            let mut target = target.clone();
            section.apply(&mut target);
            let program = Shader {
                file: &root,
                section: Some(&section),
                ..whole
            };
            if let Some(assumption) = hosts::adapt(&program, &mut target) {
                self.assume(assumption);
            }
            let text = section.parts;
            self.programs.push(PlannedProgram { root, target, text });
        }
    }

    /// Whether so many programs are within the limit.
    pub(super) fn admits(&mut self, file: &Arc<LexedFile>, count: usize) -> bool {
        if count > Limit::Programs.most() {
            let diagnostic = rules::text::limit::passed(Span::default(), Limit::Programs);
            self.settings
                .diagnostics
                .push(FileDiagnostic::in_file(file, diagnostic));
            return false;
        }
        if count > 1 {
            self.assume(&format!(
                "It holds {count} programs, and each is checked on its own."
            ));
        }
        true
    }

    pub(super) fn configure(&mut self, configuration: &Configuration) {
        if configuration.is_active_one() {
            return;
        }
        for program in &mut self.programs {
            configuration.apply_to(&mut program.target);
        }
        let changed = configuration.changes.iter().map(|change| change.name);
        self.settings.stated_macros.extend(changed);
        self.assume(&format!("As you chose, {}.", configuration.in_words()));
    }

    pub fn assume(&mut self, sentence: &str) {
        if !self.assumptions.iter().any(|known| known == sentence) {
            self.assumptions.push(sentence.into());
        }
    }

    /// For a header that must be analysed alone.
    pub fn assume_unseen_includer(&mut self) {
        for program in &mut self.programs {
            program.target.host.doubts |= Doubts::UNSEEN_INCLUDER;
            if holds_statements(&program.root) {
                program.target.enclose_in_function();
            }
        }
        self.assume(
            "A header that no shader here includes, so what an includer might supply is not reported.",
        );
    }
}

fn lex_parts(file: &LexedFile, parts: &[Range<usize>]) -> LexedFile {
    LexedFile::of_parts(file.with_text(file.text.as_str()), parts)
}

/// With no target stated, the floor's Vulkan is the target. Returns what was assumed.
fn aim_at_floor(settings: &Settings, target: &mut Target) -> Option<String> {
    let stated = &mut target.stated;
    let is_open = stated.compiler.is_none() && stated.api.is_none() && stated.vulkan.is_none();
    let version = settings.rules.floor.vulkan_version().filter(|_| is_open)?;
    stated.vulkan = Some(version);
    let may_be_direct3d =
        settings.rules.floor.shader_model.is_some() && target.assumed_api() == Api::Direct3D;
    if !may_be_direct3d {
        target.guessed.api = Some(Api::Vulkan);
    }
    Some(format!("For Vulkan {version}, because that is the floor."))
}
