//! One opaque type, and what is asked of it.

use super::row::ObjectRow;
use super::{Extent, Traits};
use crate::source::Name;
use crate::tables::Head;

/// One opaque type, or in HLSL one template. Each exists once, so its address is its identity.
pub struct ObjectKind {
    pub name: Name,
    pub head: &'static Head,
    pub(super) row: &'static ObjectRow,
}

impl std::ops::Deref for ObjectKind {
    type Target = ObjectRow;

    fn deref(&self) -> &ObjectRow {
        self.row
    }
}

impl PartialEq for ObjectKind {
    fn eq(&self, other: &ObjectKind) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for ObjectKind {}

impl std::hash::Hash for ObjectKind {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl std::fmt::Debug for ObjectKind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name.fmt(formatter)
    }
}

impl ObjectKind {
    /// Whether it has any of these traits.
    pub fn is(&self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }

    /// A texture, image or typed buffer.
    pub fn has_texels(&self) -> bool {
        self.is(Traits::DIMENSIONS)
    }

    /// Its template argument is the type of a texel.
    pub fn holds_texels(&self) -> bool {
        self.has_texels() && !self.is(Traits::Feedback)
    }

    /// Whether both are addressed alike, as `texture2DArray` and `sampler2DArray` are.
    pub fn has_form_of(&self, other: &ObjectKind) -> bool {
        let form = Traits::D1 | Traits::D2 | Traits::D3 | Traits::Cube | Traits::Array | Traits::MS;
        self.traits & form == other.traits & form
    }

    pub fn extent(&self, extent: Extent) -> u16 {
        extent.of(self.traits)
    }
}
