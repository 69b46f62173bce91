//! What the stage, qualifiers, attributes and globals need.

use super::Collector;
use crate::dialect::{Api, Stage, Version};
use crate::sema::{Attribute, Details, Variable};
use crate::source::Span;
use crate::tables::spirv::{self, Kind};
use crate::tables::words::{Word, WordKind};

const ATTRIBUTE_KINDS: &[WordKind] = &[
    WordKind::Layout,
    WordKind::LayoutWithValue,
    WordKind::Format,
    WordKind::Attribute,
];

/// A `BuiltIn` that this many capabilities enable exists in most stages, and needs none of its own.
const COMMON_BUILTIN: usize = 4;

impl Collector<'_> {
    pub(super) fn entry_point(&mut self) {
        let span = self.model[self.reach.entry.function].span;
        let Some(stage) = self.stage() else {
            return self.add("Shader", span, || "every shader".into());
        };
        let name = stage.name(self.dialect.language());
        self.add(self.capability_of(stage), span, || {
            format!("the {name} stage")
        });
    }

    fn capability_of(&self, stage: Stage) -> &'static str {
        let dialect = self.dialect;
        if stage.traces_rays() && dialect.enables("GL_NV_ray_tracing") {
            return "RayTracingNV";
        }
        let asks_for_nvidia =
            dialect.enables("GL_NV_mesh_shader") && !dialect.enables("GL_EXT_mesh_shader");
        let falls_back = self.backend.has_mesh_fallback
            && dialect.stated().api == Some(Api::Vulkan)
            && self.spirv < Version(1, 4);
        if matches!(stage, Stage::Task | Stage::Mesh) && (asks_for_nvidia || falls_back) {
            return "MeshShadingNV";
        }
        stage.row().capability
    }

    pub(super) fn word(&mut self, word: &'static Word, kinds: &'static [WordKind], span: Span) {
        if let Some(row) = word.closest_row(kinds, self.dialect, self.stage()) {
            self.add_all(row.capabilities, span, &word.name);
        }
    }

    pub(super) fn details(&mut self, details: &Details) {
        for &(span, word) in &details.words {
            self.word(word, WordKind::QUALIFIERS, span);
        }
        for attribute in &details.attributes {
            if let Some(word) = attribute.word {
                self.word(word, ATTRIBUTE_KINDS, attribute.span);
            }
            for name in needs_of_arguments(attribute) {
                self.add_named(name, attribute.span, &attribute.name);
            }
        }
    }

    /// Whether the compiler writes a variable for this global.
    pub(super) fn is_emitted(variable: &Variable) -> bool {
        let is_folded = variable.value.is_constant() && !variable.details().has("constant_id");
        !is_folded && variable.block.is_none()
    }
}

fn needs_of_arguments(attribute: &Attribute) -> Vec<&'static str> {
    match attribute.name.as_str() {
        "stream" if attribute.int(0) > Some(0) => vec!["GeometryStreams"],
        "vk::builtin" => Vec::from_iter(need_of_builtin(attribute)),
        name if spirv::kind_named_by(name) == Some(Kind::Capability) => {
            let numbers =
                (0..attribute.arguments.len()).filter_map(|position| attribute.int(position));
            let known =
                numbers.filter_map(|number| spirv::numbered(Kind::Capability, number as u32));
            known.map(|capability| capability.name).collect()
        }
        _ => Vec::new(),
    }
}

fn need_of_builtin(attribute: &Attribute) -> Option<&'static str> {
    let enabling = spirv::find(Kind::BuiltIn, &attribute.text(0)?)?.capabilities;
    if enabling.iter().count() >= COMMON_BUILTIN {
        return None;
    }
    enabling.iter().next()
}
