//! What several rules need.

pub mod call_paths;

pub mod foreign;
pub mod neighbours;
pub mod suggestions;
pub mod wording;
