//! What an entry point reaches, and what that asks of the GPU: capabilities, shader model, bindings, layouts.
pub use entry::marked_stage;

mod capabilities;
mod entry;
mod extensions;
mod inline_spirv;
mod interface;
pub mod layout;
mod modes;
mod reach;
mod resources;
mod versions;
mod workgroup;

pub use capabilities::{Need, capabilities};
pub use entry::{EntryPoint, entry_points};
pub use extensions::extensions;
pub use inline_spirv::{Mention, mentions};
pub use interface::{Varying, is_arrayed, varyings};
pub use modes::{VariableModes, storage_class};
pub use reach::{Liveness, Reach};
pub use resources::{Resource, extent, first_free_slot, resources};
pub use versions::{Minimum, lowest_glsl_version, shader_model_needs};
pub use workgroup::{launch, shared_bytes, workgroup_size};
