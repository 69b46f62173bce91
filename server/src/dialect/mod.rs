//! The form of a language that a shader is written in: what it allows, and how it spells things.
//!
//! Code asks a `Dialect` for the property that it needs. Only a `Description` knows which language has it.

mod description;
mod feature;
mod flags;
mod gate;
mod glsl;
mod hlsl;
mod language;
mod stage;
mod target;
mod version;

use std::sync::Arc;

pub use description::{Description, Habits, Spelling, Stem};
pub use feature::Feature;
use feature::FeatureSet;
pub use flags::{Argument as FlagArgument, Meaning as FlagMeaning, read_flags};
pub use gate::{COMPUTE_DERIVATIVES, Capabilities, Gate, Obstacle};
pub use language::Language;
pub use stage::{STAGES, Stage, StageSet};
pub use target::{Api, BindingShift, BoundRegister, Compiler, Stated, Target, VulkanLayout};
pub use version::{GlslVersion, LATEST_SHADER_MODEL, LATEST_SPIRV, Profile, Version};

use crate::source::{Doubts, Name};

/// The target, and what the shader's own directives have added to it so far.
#[derive(Clone, Debug)]
pub struct Dialect {
    pub target: Arc<Target>,
    version: Option<GlslVersion>,
    extensions: Vec<Name>,
    doubts: Doubts,
    /// Follows from the fields above.
    features: FeatureSet,
}

impl Dialect {
    pub fn new(target: Arc<Target>) -> Dialect {
        let mut dialect = Dialect {
            doubts: target.host.doubts,
            version: target
                .stated
                .glsl_version
                .filter(|_| target.language == Language::Glsl),
            target,
            extensions: Vec::new(),
            features: FeatureSet::default(),
        };
        dialect.find_features();
        dialect
    }

    /// The language with nothing stated, which accepts whatever some form of it accepts.
    pub fn unstated(language: Language) -> Dialect {
        Dialect::new(Arc::new(Target {
            language,
            ..Target::default()
        }))
    }

    /// Whether both read a text alike, whatever was put before it, unless it names the stage's macro.
    pub fn reads_like(&self, other: &Dialect) -> bool {
        let own = &self.target;
        let theirs = &other.target;
        self.version == other.version
            && self.extensions == other.extensions
            && self.doubts == other.doubts
            && own.language == theirs.language
            && own.stated == theirs.stated
            && own.guessed.api == theirs.guessed.api
            && (own.guessed.stage == theirs.guessed.stage || self.allows(Feature::NamedEntryPoints))
            && own.host == theirs.host
    }

    pub fn set_version(&mut self, version: GlslVersion) {
        self.version = Some(version);
        self.find_features();
    }

    pub fn enable(&mut self, extensions: impl IntoIterator<Item = Name>) {
        let count = self.extensions.len();
        for extension in extensions {
            if !self.extensions.contains(&extension) {
                self.extensions.push(extension);
            }
        }
        if self.extensions.len() > count {
            self.find_features();
        }
    }

    /// For an enabled extension that may declare names that the tables lack.
    pub fn note_unmodelled_extension(&mut self) {
        self.doubts |= Doubts::UNMODELLED;
    }

    fn find_features(&mut self) {
        self.features = self.description().features_of(self);
    }

    pub fn allows(&self, feature: Feature) -> bool {
        self.features.contains(feature)
    }

    pub fn language(&self) -> Language {
        self.target.language
    }

    pub fn description(&self) -> &'static Description {
        self.language().description()
    }

    pub fn spelling(&self) -> &'static Spelling {
        &self.description().spelling
    }

    pub fn habits(&self) -> &'static Habits {
        &self.description().habits
    }

    /// The one that reads the text: glslang also takes HLSL.
    pub fn compiler(&self) -> Compiler {
        match self.stated().compiler {
            Some(Compiler::Glslang | Compiler::Glslc) => Compiler::Glslang,
            _ => self.habits().compiler,
        }
    }

    pub fn stated(&self) -> &Stated {
        &self.target.stated
    }

    /// The stage that all of the text is compiled for, in a language that has one stage a shader.
    pub fn stage_of_text(&self) -> Option<Stage> {
        if self.allows(Feature::NamedEntryPoints) {
            return None;
        }
        self.stated().stage
    }

    pub fn version(&self) -> Option<GlslVersion> {
        self.version
    }

    pub fn is_es(&self) -> bool {
        self.version.is_some_and(GlslVersion::is_es)
    }

    /// A geometry shader may then hand its inputs on without declaring them as outputs.
    pub fn passes_inputs_through(&self) -> bool {
        self.enables("GL_NV_geometry_shader_passthrough")
    }

    /// Whether the letter of the specification counts. A desktop driver may take what glslang refuses.
    pub fn is_strict(&self) -> bool {
        self.is_es() || self.stated().compiler.is_some()
    }

    /// Whether `mediump` may mean fewer bits. Desktop OpenGL ignores it.
    pub fn minds_precision(&self) -> bool {
        let is_desktop_opengl =
            self.version().is_some() && !self.is_es() && self.stated().api != Some(Api::Vulkan);
        self.allows(Feature::LayoutQualifiers) && !is_desktop_opengl
    }

    pub fn extensions(&self) -> &[Name] {
        &self.extensions
    }

    pub fn enables(&self, extension: &str) -> bool {
        self.extensions.iter().any(|name| *name == extension)
    }

    /// The doubts that hold for all text in this dialect.
    pub fn doubts(&self) -> Doubts {
        self.doubts
    }
}
