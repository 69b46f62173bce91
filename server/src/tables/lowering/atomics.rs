//! The capabilities that an atomic instruction needs for its scalar type.

use crate::tables::numeric::Scalar;

/// A row that has it needs no other, whatever the type of its image.
const FOR_VECTORS_OF_HALVES: &str = "AtomicFloat16VectorNV";

pub fn add_capability(
    instruction: &str,
    scalar: Option<Scalar>,
    capabilities: &mut Vec<&'static str>,
) {
    if !capabilities.contains(&FOR_VECTORS_OF_HALVES) {
        capabilities.extend(capability(instruction, scalar));
    }
}

fn capability(instruction: &str, scalar: Option<Scalar>) -> Option<&'static str> {
    let operation = instruction.strip_prefix("OpAtomic")?;
    Some(match (operation, scalar?) {
        (_, Scalar::I64 | Scalar::U64) => "Int64Atomics",
        ("FAddEXT", Scalar::F16) => "AtomicFloat16AddEXT",
        ("FAddEXT", Scalar::F32) => "AtomicFloat32AddEXT",
        ("FAddEXT", Scalar::F64) => "AtomicFloat64AddEXT",
        ("FMinEXT" | "FMaxEXT", Scalar::F16) => "AtomicFloat16MinMaxEXT",
        ("FMinEXT" | "FMaxEXT", Scalar::F32) => "AtomicFloat32MinMaxEXT",
        ("FMinEXT" | "FMaxEXT", Scalar::F64) => "AtomicFloat64MinMaxEXT",
        _ => return None,
    })
}
