//! Combines all that configures one file. From weakest to strongest: the editor, `shadertoolsconfig.json`,
//! `shaderlens.toml`, its overrides, the variant, the file's own flags comment, and the command line.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::config::{self, CONFIG_NAME, Flags, FlagsText, Layer, Misread};
use super::tools_config::{self, TOOLS_CONFIG_NAME};
use super::{FileDiagnostic, Project, lock};
use crate::dialect::{Compiler, Language, Target};
use crate::preprocess::LexedFile;
use crate::rules::{self, RuleSettings};
use crate::source::{FileId, Span};

/// What may start a comment that gives a file's flags, and the compiler that it names.
const FLAG_MARKS: &[(&str, Option<Compiler>)] = &[
    ("shaderlens:", None),
    ("dxc:", Some(Compiler::Dxc)),
    ("glslang:", Some(Compiler::Glslang)),
    ("glslc:", Some(Compiler::Glslc)),
];

/// `text` is a comment without its slashes.
pub fn is_flags_comment(text: &str) -> bool {
    FLAG_MARKS.iter().any(|(mark, _)| text.starts_with(mark))
}

#[derive(Clone, Default)]
pub struct Settings {
    pub target: Target,
    pub language: Option<Language>,
    pub virtual_paths: Vec<(String, PathBuf)>,
    pub rules: RuleSettings,
    pub variant: Option<String>,
    pub variants: Vec<String>,
    /// The files that it comes from.
    pub sources: Vec<PathBuf>,
    pub faults: Vec<FileDiagnostic>,
}

struct Parsed {
    file: Arc<LexedFile>,
    /// From the last version that could be read.
    good: Option<(Arc<Layer>, bool)>,
    fault: Option<FileDiagnostic>,
}

#[derive(Default)]
pub(super) struct Configs(Mutex<FxHashMap<PathBuf, Parsed>>);

fn fault(file: &Arc<LexedFile>, misread: Misread) -> FileDiagnostic {
    let span = Span {
        file: FileId::ROOT,
        start: misread.range.start as u32,
        end: misread.range.end as u32,
    };
    FileDiagnostic {
        diagnostic: rules::config::RULE.at(span, misread.message),
        files: Arc::new([file.clone()]),
    }
}

impl Project {
    /// The layer of a settings file, and whether it hides those above it.
    fn layer_at(&self, path: &Path, settings: &mut Settings) -> Option<(Arc<Layer>, bool)> {
        let file = self.files.read(path).ok()?;
        let mut configs = lock(&self.configs.0);
        if configs
            .get(path)
            .is_none_or(|parsed| !Arc::ptr_eq(&parsed.file, &file))
        {
            let read = if path.ends_with(CONFIG_NAME) {
                config::parse(&file.text).map(|layer| (layer, true))
            } else {
                tools_config::parse(&file)
            };
            let (good, fault) = match read {
                Ok((layer, is_root)) => (Some((Arc::new(layer), is_root)), None),
                Err(misread) => (
                    configs.remove(path).and_then(|earlier| earlier.good),
                    Some(fault(&file, misread)),
                ),
            };
            configs.insert(path.into(), Parsed { file, good, fault });
        }
        let parsed = configs.get(path)?;
        settings.sources.push(path.into());
        settings.faults.extend(parsed.fault.clone());
        Some(parsed.good.clone().unwrap_or((Arc::default(), true)))
    }

    /// `variant` overrides the one that is chosen for the whole project.
    pub(super) fn settings_for(&self, file: &Arc<LexedFile>, variant: Option<&str>) -> Settings {
        let (options, mut settings) = (self.options(), Settings::default());
        let mut layers: Vec<(Arc<Layer>, &Path)> = Vec::new();
        for name in [CONFIG_NAME, TOOLS_CONFIG_NAME] {
            for folder in file.path.ancestors().skip(1) {
                let Some((layer, is_root)) = self.layer_at(&folder.join(name), &mut settings)
                else {
                    continue;
                };
                layers.push((layer, folder));
                if is_root {
                    break;
                }
            }
        }
        let root = options
            .roots
            .iter()
            .find(|root| file.path.starts_with(root))
            .or(options.roots.first());
        self.apply(
            &options.editor,
            root.map_or(Path::new(""), PathBuf::as_path),
            &mut settings,
        );
        for (layer, folder) in layers.iter().rev() {
            let relative = file.path.strip_prefix(folder).unwrap_or(&file.path);
            let overrides = layer
                .overrides
                .iter()
                .filter(|inner| inner.files.iter().any(|glob| glob.0.is_match(relative)));
            let chosen = [
                variant,
                options.variant.as_deref(),
                layer.variant.as_deref(),
            ]
            .into_iter()
            .flatten()
            .find_map(|name| layer.variants.get_key_value(name));
            std::iter::once(&**layer)
                .chain(overrides)
                .chain(chosen.map(|(_, inner)| inner))
                .for_each(|inner| self.apply(inner, folder, &mut settings));
            settings.variants.extend(layer.variants.keys().cloned());
            settings.variant = chosen
                .map(|(name, _)| name.clone())
                .or(settings.variant.take());
        }
        settings.flags_comment(file);
        settings.flags(&options.flags, &options.working_folder);
        settings
    }

    fn apply(&self, layer: &Layer, folder: &Path, settings: &mut Settings) {
        settings.flags(&layer.flags.0, folder);
        let Settings { target, rules, .. } = settings;
        target.stated.include_folders.splice(
            0..0,
            layer.include.iter().map(|include| folder.join(include)),
        );
        for (name, value) in &layer.defines {
            match value.text() {
                Some(text) => target.define(&name.0, &text),
                None => target.prologue.text += &format!("#undef {}\n", name.0),
            }
        }
        for prelude in &layer.preludes {
            target.prologue.files.push(folder.join(prelude));
        }
        rules.levels.extend(
            layer
                .rules
                .iter()
                .filter_map(|(name, &level)| Some((name.rule()?, level))),
        );
        rules.unused = layer.unused.as_ref().map_or(rules.unused, |modes| {
            modes.iter().map(|mode| mode.0).collect()
        });
        let (floor, keys) = (&mut rules.floor, &layer.floor);
        floor.shader_model = keys
            .shader_model
            .as_ref()
            .map(|version| version.0)
            .or(floor.shader_model);
        floor.vulkan = keys
            .vulkan
            .as_ref()
            .map(|version| version.0)
            .or(floor.vulkan);
        floor.allow.extend(keys.allow.iter().map(|name| name.0));
        floor.deny.extend(keys.deny.iter().map(|name| name.0));
        settings.language = layer
            .language
            .as_ref()
            .map(|name| name.0)
            .or(settings.language);
        settings.virtual_paths.extend(
            layer
                .virtual_paths
                .iter()
                .map(|(prefix, to)| (prefix.clone(), folder.join(to))),
        );
        keys.profile.as_ref().inspect(|profile| {
            self.apply_profile(folder, profile, keys.profile_name.as_deref(), settings)
        });
    }

    fn apply_profile(
        &self,
        folder: &Path,
        written: &Path,
        name: Option<&str>,
        settings: &mut Settings,
    ) {
        let file = self
            .files
            .read(&super::identity(&folder.join(written)))
            .map_err(|error| error.to_string());
        match (
            file.and_then(|file| tools_config::device_profile(&file.text, name)),
            self.files.read(&folder.join(CONFIG_NAME)),
        ) {
            (Ok(profile), _) => settings.rules.floor.profile = Some(profile),
            (Err(reason), Ok(config)) => {
                let written = written.to_string_lossy();
                let range = config
                    .text
                    .find(&*written)
                    .map_or(0..0, |start| start..start + written.len());
                settings.faults.push(fault(
                    &config,
                    Misread {
                        range,
                        message: format!("cannot use the Vulkan profile `{written}`: {reason}"),
                    },
                ));
            }
            (Err(_), Err(_)) => {}
        }
    }
}

impl Settings {
    /// The flags were checked when they were read.
    fn flags(&mut self, flags: &[String], folder: &Path) {
        self.language = self
            .target
            .apply_flags(flags, folder)
            .ok()
            .flatten()
            .or(self.language);
    }

    /// `// dxc: -T ps_6_6`, among the comments at the top.
    fn flags_comment(&mut self, file: &Arc<LexedFile>) {
        let code_start = file
            .tokens
            .iter()
            .find(|token| token.starts_line() && !token.starts_directive())
            .map_or(u32::MAX, |token| token.start);
        for comment in file
            .comments
            .iter()
            .take_while(|comment| comment.start < code_start)
        {
            let range = comment.start as usize..comment.end as usize;
            let text = file.text[range.clone()].trim_start_matches('/').trim();
            let marked = FLAG_MARKS
                .iter()
                .find_map(|&(mark, compiler)| Some((text.strip_prefix(mark)?.trim(), compiler)));
            let Some((line, compiler)) =
                marked.filter(|(line, _)| line.is_empty() || line.starts_with('-'))
            else {
                continue;
            };
            match Flags::try_from(FlagsText::Line(line.into())) {
                Ok(flags) => {
                    self.target.stated.compiler = compiler.or(self.target.stated.compiler);
                    self.flags(&flags.0, file.path.parent().unwrap_or(&file.path));
                }
                Err(message) => self.faults.push(fault(file, Misread { range, message })),
            }
        }
    }
}
