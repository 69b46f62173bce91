//! Short facts that many kinds of entry have. Each is `None` where there is nothing to say.

use std::fmt::Display;

use crate::dialect::{Api, Capabilities, Dialect, Gate, LATEST_SPIRV, Language, StageSet, Version};
use crate::ide::doc::Doc;
use crate::rules::listed;
use crate::tables::Head;
use crate::tables::spirv::{self, Kind};

const MOST_EXTENSIONS: usize = 2;

/// A list in a sentence, with each name as code.
pub fn ticked(names: impl IntoIterator<Item = impl Display>, last_word: &str) -> String {
    listed(names.into_iter().map(|name| format!("`{name}`")), last_word)
}

/// What is of SPIR-V comes first only for those who compile to it.
pub fn in_order_of(dialect: &Dialect, of_language: Doc, of_spirv: Doc) -> Doc {
    match dialect.target.assumed_api() {
        Api::Vulkan | Api::OpenGlSpirv => of_spirv.then(of_language),
        Api::Direct3D | Api::OpenGl => of_language.then(of_spirv),
    }
}

pub fn labelled(label: &str, text: String) -> Option<String> {
    (!text.is_empty()).then(|| format!("{label} {text}"))
}

/// Its name in the other language.
pub fn counterpart(head: &Head) -> Option<String> {
    if head.counterpart.is_empty() {
        return None;
    }
    Some(format!("{}: `{}`", head.language.other(), head.counterpart))
}

/// All that the gate asks for.
pub fn needs(gate: &Gate, language: Language) -> Option<String> {
    let conditions = [
        versions_or_extensions(gate),
        gate.shader_model
            .map(|model| format!("shader model {model}")),
        gate.hlsl_version.map(|year| format!("HLSL {year}")),
        gate.sixteen_bit.then(|| "16-bit types".into()),
        gate.vulkan_only.then(|| "Vulkan".into()),
        gate.opengl_only
            .then(|| language.pick("Direct3D", "OpenGL").into()),
        gate.legacy.then(|| "FXC or Cg".into()),
        gate.desktop_until
            .map(|number| format!("a version before {number} or the compatibility profile")),
        stages(gate, language),
    ];
    let conditions: Vec<String> = conditions.into_iter().flatten().collect();
    labelled("Needs", conditions.join("; "))
}

fn versions_or_extensions(gate: &Gate) -> Option<String> {
    if !gate.names_versions() {
        return None;
    }
    let mut ways: Vec<String> = Vec::new();
    ways.extend(gate.desktop.map(|number| format!("GLSL {number}")));
    ways.extend(gate.es.map(|number| format!("ES {number}")));
    for extension in gate.extensions.iter().take(MOST_EXTENSIONS) {
        ways.push(format!("`{extension}`"));
    }
    Some(listed(ways, "or"))
}

fn stages(gate: &Gate, language: Language) -> Option<String> {
    if gate.derivatives {
        return Some("derivatives".into());
    }
    let stages = gate.stages(None);
    if stages == StageSet::ALL {
        return None;
    }
    let names = stages.iter().map(|stage| stage.name(language));
    Some(format!("the {} stage", listed(names, "or")))
}

/// Each with the extension that it needs in this version of SPIR-V.
pub fn capabilities(
    names: impl IntoIterator<Item = &'static str>,
    version: Version,
) -> Option<String> {
    let names = names.into_iter().map(|name| capability(name, version));
    labelled("Capability", listed(names, "and"))
}

/// For an entry that is shown apart from any target.
pub fn latest_capabilities(column: Capabilities) -> Option<String> {
    capabilities(column.at(LATEST_SPIRV), LATEST_SPIRV)
}

fn capability(name: &str, version: Version) -> String {
    let known = spirv::find(Kind::Capability, name);
    match known.and_then(|known| known.needed_extension(version)) {
        Some(extension) => format!("`{name}` (`{extension}`)"),
        None => format!("`{name}`"),
    }
}
