//! What a shader needs from the GPU, as data: the JSON of `inspect`.

mod contents;
mod entries;
mod pipelines;
mod reporter;
mod resources;
mod row_map;
mod text;

pub use contents::is_writable;
pub use pipelines::{PipelineReport, pipelines};
pub use reporter::{Reporter, ShowPath};
use serde::Serialize;

#[derive(Serialize, Default)]
pub struct Report {
    pub language: &'static str,
    pub entry_points: Vec<EntryReport>,
    pub capabilities: Vec<Requirement>,
    pub extensions: Vec<Requirement>,
    pub resources: Vec<ResourceReport>,
    pub blocks: Vec<BlockReport>,
    pub unknown_layouts: Vec<UnknownLayout>,
    pub pipelines: Vec<PipelineReport>,
    pub variables: Vec<VariableReport>,
    pub calls: Vec<CallReport>,
    /// What was assumed about the build and why, in sentences.
    pub assumptions: Vec<String>,
}

#[derive(Serialize, Clone, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: String,
    pub line: u32,
}

#[derive(Serialize)]
pub struct EntryReport {
    pub name: &'static str,
    pub stage: Option<&'static str>,
    #[serde(flatten)]
    pub place: Place,
    pub minimum: Requirement,
    pub workgroup_size: Option<[Option<i64>; 3]>,
    pub shared_bytes: Option<u64>,
    pub capabilities: Vec<String>,
    pub resources: Vec<&'static str>,
    pub inputs: Vec<VaryingReport>,
    pub outputs: Vec<VaryingReport>,
}

/// A capability, an extension or a version.
#[derive(Serialize)]
pub struct Requirement {
    pub name: String,
    /// A phrase for what needs it.
    pub cause: String,
    /// What turns it on in Vulkan. Any one of them will do.
    pub vulkan: Vec<&'static str>,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Serialize)]
pub struct VaryingReport {
    pub name: &'static str,
    #[serde(rename = "type")]
    pub ty: String,
    pub semantic: Option<&'static str>,
    pub location: Option<i64>,
    pub built_in: Option<&'static str>,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Serialize)]
pub struct ResourceReport {
    pub name: &'static str,
    #[serde(rename = "type")]
    pub ty: String,
    pub register: Option<String>,
    pub space: Option<u32>,
    pub set: Option<u32>,
    pub binding: Option<u32>,
    pub descriptor: Option<&'static str>,
    /// Its descriptor in words, or else how it is stored.
    pub kind: String,
    pub count: Option<u32>,
    pub used: bool,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Serialize)]
pub struct BlockReport {
    pub name: &'static str,
    pub rule: &'static str,
    pub size: u64,
    /// Of a structured buffer's elements.
    pub stride: Option<u64>,
    pub used: bool,
    #[serde(flatten)]
    pub place: Place,
    /// At any depth, each before its own members.
    pub members: Vec<MemberReport>,
}

#[derive(Serialize)]
pub struct UnknownLayout {
    pub name: &'static str,
    pub reason: String,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Serialize)]
pub struct MemberReport {
    pub name: &'static str,
    #[serde(rename = "type")]
    pub ty: String,
    pub depth: usize,
    pub offset: u64,
    pub size: u64,
    pub padding: u64,
    pub array_stride: Option<u64>,
    pub matrix_stride: Option<u64>,
    pub row_major: Option<bool>,
    /// An array or a matrix is a run of `piece_size` bytes every `piece_stride`.
    pub piece_size: Option<u64>,
    pub piece_stride: Option<u64>,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Serialize)]
pub struct VariableReport {
    pub name: &'static str,
    #[serde(rename = "type")]
    pub ty: String,
    pub mode: &'static str,
    pub storage_class: Option<&'static str>,
    pub nir: &'static str,
    pub writable: bool,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Serialize, PartialEq)]
pub struct CallReport {
    pub line: u32,
    pub column: u32,
    pub name: &'static str,
    pub spirv: Vec<String>,
}
