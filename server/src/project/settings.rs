//! Combines all that configures one file. From weakest to strongest: the editor, `shadertoolsconfig.json`,
//! `shaderlens.toml`, its overrides, the variant, the file's own flags comment, and the command line.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::config::{CONFIG_NAME, FloorKeys, Layer, Misread};
use super::config_files::{ConfigFile, diagnose};
use super::macro_sources::MacroSource;
use super::{FileDiagnostic, Project, identity};
use crate::dialect::{Language, Target};
use crate::preprocess::LexedFile;
use crate::project::news_among;
use crate::rules::RuleSettings;
use crate::source::{Name, is_identifier};

#[derive(Clone, Default)]
pub struct Settings {
    pub target: Target,
    pub language: Option<Language>,
    pub virtual_paths: Vec<VirtualPath>,
    pub rules: RuleSettings,
    pub skips_strings: bool,
    pub variant: Option<String>,
    pub variants: Vec<String>,
    /// Those that the user defines or undefines, in any variant. No other value is assumed for them.
    pub stated_macros: Vec<Name>,
    /// One for each macro of the target's prologue.
    pub(super) macro_sources: Vec<(Name, MacroSource)>,
    pub(super) pipelines: Vec<Vec<StatedStage>>,
    /// The files that it comes from.
    pub sources: Vec<PathBuf>,
    /// What is wrong with the settings themselves.
    pub diagnostics: Vec<FileDiagnostic>,
}

/// One stage of a pipeline that the user lists.
#[derive(Clone, Debug)]
pub(super) struct StatedStage {
    pub path: PathBuf,
    pub entry: Option<Name>,
}

impl StatedStage {
    fn parse(written: &str, folder: &Path) -> StatedStage {
        let (path, entry) = match written.rsplit_once(':') {
            Some((path, entry)) if is_identifier(entry) => (path, Some(Name::new(entry))),
            _ => (written, None),
        };
        StatedStage {
            path: identity(&folder.join(path)),
            entry,
        }
    }
}

/// The start of an include's path, and the folder that it stands for.
#[derive(Clone, Debug)]
pub struct VirtualPath {
    pub prefix: String,
    pub folder: PathBuf,
}

impl Project {
    /// `variant` overrides the one that is chosen for the whole project.
    pub(super) fn settings_for(&self, file: &Arc<LexedFile>, variant: Option<&str>) -> Settings {
        let options = self.options();
        let mut settings = self.configured(&file.path, variant);
        self.apply_flags_comments(file, &mut settings);
        settings.credit(MacroSource::FlagsComment);
        // The command line warns of its own flags.
        self.apply_flags(&options.flags, &options.working_folder, &mut settings);
        settings.credit(MacroSource::CommandLine);
        let stated = macros_in(&settings.target);
        settings.stated_macros.extend(stated);
        settings
    }

    pub fn skips_strings_in(&self, path: &Path) -> bool {
        self.configured(path, None).skips_strings
    }

    pub fn variants_of(&self, path: &Path) -> Vec<String> {
        self.configured(path, None).variants
    }

    /// What the editor and the files of settings say.
    pub(super) fn configured(&self, path: &Path, variant: Option<&str>) -> Settings {
        let options = self.options();
        let mut settings = Settings::default();
        let configs = self.config_files_for(path);
        for config in &configs {
            settings.sources.push(config.file.path.clone());
            settings.diagnostics.extend_from_slice(&config.diagnostics);
        }
        self.apply(&options.editor, options.root_of(path), None, &mut settings);
        settings.credit(MacroSource::Editor);

        for config in configs.iter().rev() {
            self.apply_with_overrides(config, path, &mut settings);
            settings.credit(MacroSource::File(config.file.path.clone()));
            let picked = options
                .picked_variants
                .get(&config.file.path)
                .or(options.variant.as_ref());
            self.apply_variant(config, [variant, picked.map(String::as_str)], &mut settings);
        }
        settings
    }

    /// For a file of settings: its mistakes, those in its variants and overrides too.
    pub(super) fn mistakes_in_settings(&self, path: &Path) -> Vec<FileDiagnostic> {
        let Some(config) = self.config_file(path) else {
            return Vec::new();
        };
        let top = &*config.contents.layer;
        let mut settings = Settings::default();
        for layer in [top]
            .into_iter()
            .chain(top.variants.values())
            .chain(&top.overrides)
        {
            self.apply(layer, config.folder(), Some(&config.file), &mut settings);
        }
        news_among(
            [&config.diagnostics[..], &settings.diagnostics].concat(),
            &[],
        )
    }

    fn apply_with_overrides(&self, config: &ConfigFile, shader: &Path, settings: &mut Settings) {
        let layer = &config.contents.layer;
        let folder = config.folder();
        self.apply(layer, folder, Some(&config.file), settings);
        let relative = shader.strip_prefix(folder).unwrap_or(shader);
        for inner in &layer.overrides {
            if inner.files.iter().any(|glob| glob.0.is_match(relative)) {
                self.apply(inner, folder, Some(&config.file), settings);
            }
        }
    }

    /// The first of `picked` that the file has, or else the file's own choice.
    fn apply_variant(
        &self,
        config: &ConfigFile,
        picked: [Option<&str>; 2],
        settings: &mut Settings,
    ) {
        let layer = &config.contents.layer;
        settings.variants.extend(layer.variants.keys().cloned());
        for variant in layer.variants.values() {
            let mut alone = Settings::default();
            self.apply_flags(&variant.flags.0, config.folder(), &mut alone);
            alone.apply_defines(variant);
            settings.stated_macros.extend(macros_in(&alone.target));
        }
        let candidates = picked.into_iter().chain([layer.variant.as_deref()]);
        for name in candidates.flatten() {
            if let Some(variant) = layer.variants.get(name) {
                self.apply(variant, config.folder(), Some(&config.file), settings);
                settings.variant = Some(name.into());
                settings.credit(MacroSource::Variant {
                    name: name.into(),
                    file: config.file.path.clone(),
                });
                return;
            }
        }
    }

    /// The layer's paths are relative to `folder`. The editor's layer is in no file, and the server warns of its flags.
    fn apply(
        &self,
        layer: &Layer,
        folder: &Path,
        file: Option<&Arc<LexedFile>>,
        settings: &mut Settings,
    ) {
        let complaints = self.apply_flags(&layer.flags.0, folder, settings);
        if let Some(file) = file {
            settings
                .diagnostics
                .extend(complaints.iter().map(|complaint| complaint.placed(file, 0)));
        }
        if let Some(language) = &layer.language {
            settings.language = Some(language.0);
        }
        if let Some(embedded) = layer.embedded {
            settings.skips_strings = !embedded;
        }
        settings.apply_paths(layer, folder);
        settings.apply_defines(layer);
        settings.apply_rules(layer);
        settings.apply_floor(&layer.floor);
        self.apply_profile(&layer.floor, folder, settings);
    }

    fn apply_profile(&self, keys: &FloorKeys, folder: &Path, settings: &mut Settings) {
        let Some(written) = &keys.profile else {
            return;
        };
        match self.device_profile(
            &identity(&folder.join(written)),
            keys.profile_name.as_deref(),
        ) {
            Ok(profile) => settings.rules.floor.profile = Some(profile),
            Err(reason) => {
                if let Ok(config) = self.files.read(&folder.join(CONFIG_NAME)) {
                    let diagnostic = unusable_profile(&config, &written.to_string_lossy(), &reason);
                    settings.diagnostics.push(diagnostic);
                }
            }
        }
    }
}

fn macros_in(target: &Target) -> Vec<Name> {
    target
        .prologue
        .macros()
        .map(|(name, _)| Name::new(name))
        .collect()
}

fn unusable_profile(config: &Arc<LexedFile>, written: &str, reason: &str) -> FileDiagnostic {
    let message = format!("cannot use the Vulkan profile `{written}`: {reason}");
    diagnose(config, Misread::at_word(&config.text, 0, written, message))
}

impl Settings {
    /// For the macros that were added last.
    fn credit(&mut self, source: MacroSource) {
        let added = self.target.prologue.macros().skip(self.macro_sources.len());
        self.macro_sources
            .extend(added.map(|(name, _)| (Name::new(name), source.clone())));
    }

    fn apply_paths(&mut self, layer: &Layer, folder: &Path) {
        // A stronger layer's folders are searched first.
        let includes = layer.include.iter().map(|include| folder.join(include));
        self.target.stated.include_folders.splice(0..0, includes);
        for prelude in &layer.preludes {
            self.target.prologue.files.push(folder.join(prelude));
        }
        for stages in &layer.pipelines {
            self.pipelines.push(
                stages
                    .iter()
                    .map(|stage| StatedStage::parse(stage, folder))
                    .collect(),
            );
        }
        for (prefix, written) in &layer.virtual_paths {
            self.virtual_paths.push(VirtualPath {
                prefix: prefix.clone(),
                folder: folder.join(written),
            });
        }
    }

    fn apply_defines(&mut self, layer: &Layer) {
        for (name, value) in &layer.defines {
            match value.text() {
                Some(text) => self.target.define(&name.0, &text),
                None => self.target.undefine(&name.0),
            }
        }
    }

    fn apply_rules(&mut self, layer: &Layer) {
        for (name, &level) in &layer.rules {
            if let Some(rule) = name.rule() {
                self.rules.levels.push((rule, level));
            }
        }
        if let Some(modes) = &layer.unused {
            self.rules.unused = modes.iter().map(|mode| mode.0).collect();
        }
    }

    fn apply_floor(&mut self, keys: &FloorKeys) {
        let floor = &mut self.rules.floor;
        if let Some(version) = &keys.shader_model {
            floor.shader_model = Some(version.0);
        }
        if let Some(version) = &keys.vulkan {
            floor.vulkan = Some(version.0);
        }
        floor.allow.extend(keys.allow.iter().map(|name| name.0));
        floor.deny.extend(keys.deny.iter().map(|name| name.0));
        floor.limits.extend(
            keys.limits
                .iter()
                .map(|(name, value)| (name.0, value.numbers())),
        );
    }
}
