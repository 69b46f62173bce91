//! The SPIR-V capabilities that something needs where it exists.

use crate::dialect::Version;

/// A capability column: `Geometry ShaderLayer@1.5/ShaderViewportIndexLayerEXT`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capabilities(pub &'static str);

impl Capabilities {
    pub fn at(self, spirv: Version) -> impl Iterator<Item = &'static str> {
        self.0
            .split_whitespace()
            .map(move |word| spirv.choose(word))
            .filter(|name| !name.is_empty())
    }
}
