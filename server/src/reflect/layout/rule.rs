//! The rules of layout, and how each compiler bends them.

use crate::dialect::{Api, Compiler};
use crate::unit::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Std140,
    Std430,
    /// DXC's defaults for Vulkan: as the standard rules, but a vector only avoids crossing a row.
    Relaxed140,
    Relaxed430,
    Scalar,
    ConstantBuffer,
    Structured,
}

impl Rule {
    pub fn name(self) -> &'static str {
        match self {
            Rule::Std140 => "std140",
            Rule::Std430 => "std430",
            Rule::Relaxed140 => "relaxed std140",
            Rule::Relaxed430 => "relaxed std430",
            Rule::Scalar => "scalar",
            Rule::ConstantBuffer => "Direct3D constant buffer",
            Rule::Structured => "Direct3D structured buffer",
        }
    }

    /// Arrays, matrices and structs start on a row.
    pub(super) fn pads_to_rows(self) -> bool {
        matches!(self, Rule::Std140 | Rule::Relaxed140 | Rule::ConstantBuffer)
    }

    /// What follows an array or a struct may use the padding at its end.
    pub(super) fn frees_tails(self) -> bool {
        matches!(self, Rule::ConstantBuffer | Rule::Scalar)
    }

    pub(super) fn aligns_vectors(self) -> bool {
        matches!(
            self,
            Rule::Std140 | Rule::Std430 | Rule::Relaxed140 | Rule::Relaxed430
        )
    }

    pub(super) fn packs_vectors_in_rows(self) -> bool {
        matches!(
            self,
            Rule::Relaxed140 | Rule::Relaxed430 | Rule::ConstantBuffer
        )
    }
}

/// How a compiler's back end lays types out, whatever the rule.
#[derive(Clone, Copy)]
pub struct Packing {
    /// It writes DXIL, which differs a little from what DXC writes for Vulkan under the same rule.
    pub(super) is_dxil: bool,
    /// Under the scalar rule it pads a struct in an array to its alignment. DXC 1.8 does not.
    pub(super) pads_scalar_structs: bool,
    /// A matrix's order is a layout qualifier, which blocks and structs hand down to their members.
    pub(super) inherits_order: bool,
    /// A resource in a buffer is a handle of 64 bits, and not left out.
    pub(super) stores_handles: bool,
    pub shared_memory: Rule,
}

impl Packing {
    pub fn of(unit: &Unit) -> Packing {
        match unit.dialect().habits().compiler {
            Compiler::Dxc => Packing {
                is_dxil: unit.target().assumed_api() == Api::Direct3D,
                pads_scalar_structs: false,
                inherits_order: false,
                stores_handles: false,
                shared_memory: Rule::Structured,
            },
            Compiler::Glslang | Compiler::Glslc => Packing {
                is_dxil: false,
                pads_scalar_structs: true,
                inherits_order: true,
                stores_handles: true,
                shared_memory: Rule::Std430,
            },
        }
    }
}
