//! Unreal Engine: its virtual paths, and the code that it generates around a shader.

use std::path::{Path, PathBuf};

use super::shader::has_suffix;
use super::{Folders, Host, Include, Mapping, Shader, Suffixes};
use crate::dialect::{Language, Target};
use crate::source::Doubts;

const SUFFIXES: Suffixes = Suffixes {
    sources: &["usf"],
    headers: &["ush"],
    embedding: None,
};

/// What the start of a virtual path stands for.
#[derive(Clone, Copy)]
enum Root {
    /// Text that is made for each compilation, and is on no disk.
    Generated,
    Engine,
    Project,
    /// The plugin that the path names next.
    Plugin,
}

/// The first row that fits counts.
const ROOTS: &[(&str, Root)] = &[
    ("/Engine/Generated/", Root::Generated),
    ("/Engine/", Root::Engine),
    ("/Project/", Root::Project),
    ("/Plugin/", Root::Plugin),
];

/// Between `Plugins` and a plugin.
const MOST_CATEGORIES: usize = 3;

pub(super) struct Unreal;

impl Host for Unreal {
    fn language(&self) -> Language {
        Language::Hlsl
    }

    fn suffixes(&self) -> Suffixes {
        SUFFIXES
    }

    fn adapt(&self, shader: &Shader<'_>, target: &mut Target) -> Option<&'static str> {
        if !shader.has_suffix_among(SUFFIXES) {
            return None;
        }
        target.host.doubts |= Doubts::HOST_MACROS | Doubts::UNSEEN_INCLUDER;
        target.host.takes_cg = true;
        Some("Unreal generates declarations and macros for it, so unknown names are not reported.")
    }

    fn map<'a>(&self, include: &Include<'a>, folders: &dyn Folders) -> Option<Mapping<'a>> {
        let (prefix, root) = ROOTS
            .iter()
            .find(|(prefix, _)| include.path.starts_with(prefix))?;
        let rest = &include.path[prefix.len()..];
        Some(match root {
            Root::Generated => Mapping::Absent,
            Root::Engine => {
                include.under_nearest(rest, folders, |above| [above.join("Engine/Shaders")])
            }
            Root::Project => {
                include.under_nearest(rest, folders, |above| project_shaders(above, folders))
            }
            Root::Plugin => {
                let (plugin, rest) = rest.split_once('/')?;
                include.under_nearest(rest, folders, |above| {
                    plugin_shaders(above, plugin, folders)
                })
            }
        })
    }
}

fn project_shaders(folder: &Path, folders: &dyn Folders) -> Option<PathBuf> {
    let entries = folders.entries(folder);
    let is_project = entries.iter().any(|entry| has_suffix(entry, "uproject"));
    is_project.then(|| folder.join("Shaders"))
}

fn plugin_shaders(folder: &Path, plugin: &str, folders: &dyn Folders) -> Option<PathBuf> {
    let own = [folder.to_owned(), folder.join(plugin)]
        .into_iter()
        .find(|candidate| is_plugin(candidate, plugin, folders));
    Some(
        own.or_else(|| plugin_in(&folder.join("Plugins"), plugin, MOST_CATEGORIES, folders))?
            .join("Shaders"),
    )
}

/// Its folder mostly has its name, and its `.uplugin` always does.
fn is_plugin(folder: &Path, plugin: &str, folders: &dyn Folders) -> bool {
    folder.ends_with(plugin) && folders.is_folder(&folder.join("Shaders"))
        || folders.is_file(&folder.join(format!("{plugin}.uplugin")))
}

/// Plugins lie in folders for their categories, such as `Plugins/FX/Niagara`.
fn plugin_in(folder: &Path, plugin: &str, depth: usize, folders: &dyn Folders) -> Option<PathBuf> {
    let entries = folders.entries(folder);
    let own = entries
        .iter()
        .find(|entry| is_plugin(entry, plugin, folders))
        .cloned();
    let is_category = |entry: &&PathBuf| {
        !folders
            .entries(entry)
            .iter()
            .any(|inner| has_suffix(inner, "uplugin"))
    };
    let mut categories = entries.iter().filter(|_| depth > 0).filter(is_category);
    own.or_else(|| categories.find_map(|category| plugin_in(category, plugin, depth - 1, folders)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{CLEAN, problems};
    use crate::hosts::include::testing::{mapped, under};

    const FILES: &[&str] = &[
        "/ue/Game/Plugins/Fog/Shaders/Fog.usf",
        "/ue/Game/Plugins/FX/Sky/Shaders/Sky.ush",
        "/ue/Game/Game.uproject",
        "/ue/Game/Shaders/Tint.ush",
        "/ue/Engine/Shaders/Private/Common.ush",
    ];

    #[test]
    fn virtual_paths_lead_to_engine_project_and_plugin() {
        let engine = under("/ue/Engine/Shaders", "Private/Common.ush");
        let project = under("/ue/Game/Shaders", "Tint.ush");
        let plugin = under("/ue/Game/Plugins/FX/Sky/Shaders", "Sky.ush");
        assert_eq!(mapped("/Engine/Private/Common.ush", FILES), engine);
        assert_eq!(mapped("/Project/Tint.ush", FILES), project);
        assert_eq!(mapped("/Plugin/Sky/Sky.ush", FILES), plugin);
        assert_eq!(mapped("/Other/Tint.ush", FILES), None);
    }

    #[test]
    fn what_is_generated_or_not_installed_is_absent() {
        for path in ["/Engine/Generated/Material.ush", "/Plugin/Sea/Sea.ush"] {
            assert_eq!(mapped(path, FILES), Some(Mapping::Absent), "{path}");
        }
    }

    #[test]
    fn generated_names_are_not_reported() {
        let text = "float4 main() : SV_Target { return View.Tint; }";
        assert_eq!(problems(&format!("//- a.usf\n{text}")), CLEAN);
        assert_eq!(problems(text), ["1 error[unknown-name] View"]);
    }
}
