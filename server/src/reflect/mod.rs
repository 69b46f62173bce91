//! What an entry point reaches, and what that asks of the GPU: capabilities, shader model, bindings, layouts.

mod capabilities;
mod entry;
mod extensions;
mod interface;
pub mod layout;
mod modes;
mod reach;
mod resources;
mod versions;

pub use capabilities::{Need, capabilities};
pub use entry::{EntryPoint, entry_points};
pub use extensions::extensions;
pub use interface::{Varying, is_arrayed, varyings};
pub use modes::{VariableModes, storage_class};
pub use reach::{Liveness, Reach};
pub use resources::{Resource, resources, shared_bytes, workgroup_size};
pub use versions::{Minimum, lowest_glsl_version, shader_model_needs};
