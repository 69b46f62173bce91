//! What an entry point reaches, and what that asks of the GPU: capabilities, shader model, bindings, layouts.
pub use entry::marked_stage;

pub mod boundary;
mod capabilities;
pub mod cpp;
mod entry;
mod extensions;
mod inline_spirv;
mod interface;
mod kept_uses;
pub mod layout;
mod modes;
mod reach;
mod resources;
pub mod root_signature;
mod techniques;
mod versions;
mod workgroup;

pub use capabilities::{Need, capabilities, every_need};
pub use entry::{EntryPoint, entry_points};
pub use extensions::extensions;
pub use inline_spirv::{Mention, mentions};
pub use interface::{Varying, is_arrayed, locations, varyings};
pub use kept_uses::Liveness;
pub use modes::{VariableModes, storage_class};
pub use reach::Reach;
pub use resources::{Resource, extent, first_free_slot, resources};
pub use versions::{ADVANCED_TEXTURES, Minimum, lowest_glsl_version, shader_model_needs};
pub use workgroup::{largest_shared, launch, shared_bytes, size_attribute, workgroup_size};
