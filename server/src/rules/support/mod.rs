//! What several rules need.

pub mod call_paths;
pub mod edits;
pub mod neighbours;
pub mod suggestions;
pub mod wording;
