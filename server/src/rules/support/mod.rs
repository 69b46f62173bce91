//! What several rules need.

pub mod call_paths;
pub mod causes;
pub mod effects;
pub mod excuses;
pub mod foreign;
pub mod loop_bounds;
pub mod neighbours;
pub mod numbers;
pub mod suggestions;
pub mod versions;
