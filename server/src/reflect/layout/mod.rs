//! The byte layout of types, under each of the rules that the compilers know.

mod blocks;
mod placed;
mod records;
mod rule;
mod shared;

use std::sync::Arc;

pub use blocks::{Block, GLOBALS, attempts, block_of, blocks, loose_uniforms};
pub use placed::Placed;
pub use rule::{Packing, Rule};
pub use shared::{SharedMember, SharedStruct, shared_structs};

use crate::sema::{Length, Model, StructKind, Type, VariableId};
use crate::tables::numeric::{Numeric, Shape};
use crate::tables::objects::Traits;
use crate::unit::Unit;

pub const ROW: u64 = 16;
const ADDRESS_BYTES: u64 = 8;

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub size: u64,
    pub alignment: u64,
    /// Of the outermost dimension.
    pub array_stride: Option<u64>,
    pub matrix_stride: Option<u64>,
    /// Whether a matrix's rows are contiguous, in the shader language's sense of a row.
    pub row_major: bool,
    /// Of an array or a matrix: its innermost elements, or its vectors.
    pub piece: Option<Piece>,
    /// Of a struct, or of the structs of an array.
    pub members: Arc<[Member]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub size: u64,
    pub stride: u64,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub variable: VariableId,
    pub offset: u64,
    pub layout: Layout,
}

impl Layout {
    /// Where its last member ends, without the padding after that.
    pub fn end_of_members(&self) -> u64 {
        self.members.iter().map(Member::end).max().unwrap_or(0)
    }

    fn plain(size: u64, alignment: u64) -> Layout {
        Layout {
            size,
            alignment,
            ..Layout::default()
        }
    }
}

impl Member {
    pub fn end(&self) -> u64 {
        self.offset.saturating_add(self.layout.size)
    }
}

fn round_up(value: u64, to: u64) -> u64 {
    value.div_ceil(to.max(1)).saturating_mul(to.max(1))
}

pub struct Layouts<'a> {
    model: &'a Model,
    rule: Rule,
    packing: Packing,
}

impl<'a> Layouts<'a> {
    pub fn new(unit: &'a Unit, rule: Rule) -> Layouts<'a> {
        Layouts {
            model: unit.model(),
            rule,
            packing: Packing::of(unit),
        }
    }

    /// `None` if a type or a size in it is unknown.
    pub fn of(&self, ty: Type, row_major: bool) -> Option<Layout> {
        let address = || Some(Layout::plain(ADDRESS_BYTES, ADDRESS_BYTES));
        match ty {
            Type::Numeric(_) | Type::Enum(..) => Some(self.numeric(ty.numeric()?, row_major)),
            Type::Array(array) => {
                let count = match array.length {
                    Length::Unsized => 0,
                    length => length.known()?,
                };
                let element = self.of(array.element, row_major)?;
                Some(self.repeated(element, count.into()))
            }
            Type::Struct(id, _) if self.model[id].kind == StructKind::Reference => address(),
            Type::Struct(id, _) => self.record(id, row_major),
            Type::Object(object) if object.kind.is(Traits::Arithmetic) => None,
            Type::Object(object)
                if object.kind.is(Traits::Address) || self.packing.stores_handles =>
            {
                address()
            }
            Type::Object(_) => Some(Layout::plain(0, 1)),
            _ => None,
        }
    }

    /// An array of `count` elements.
    fn repeated(&self, element: Layout, count: u64) -> Layout {
        let alignment = self.outer_alignment(element.alignment);
        let is_padded = self.rule != Rule::Scalar || self.packing.pads_scalar_structs;
        let stride = if is_padded {
            round_up(element.size, alignment)
        } else {
            element.size
        };
        let size = if self.rule.frees_tails() && count > 0 {
            stride
                .saturating_mul(count - 1)
                .saturating_add(element.size)
        } else {
            stride.saturating_mul(count)
        };
        Layout {
            size,
            alignment,
            array_stride: Some(stride),
            piece: element.piece.or(Some(Piece {
                size: element.size,
                stride,
            })),
            ..element
        }
    }

    /// That of an array or a struct whose contents have this one.
    fn outer_alignment(&self, inner: u64) -> u64 {
        if self.rule.pads_to_rows() {
            round_up(inner, ROW)
        } else {
            inner
        }
    }

    fn numeric(&self, numeric: Numeric, row_major: bool) -> Layout {
        let bytes = u64::from(numeric.scalar.bits()).div_ceil(8);
        let Shape::Matrix { rows, columns } = numeric.shape else {
            return self.vector(numeric.shape.components().into(), bytes);
        };
        if numeric.shape.is_line() && !self.packing.is_dxil {
            return self.vector(numeric.shape.components().into(), bytes);
        }
        let (count, components) = if row_major {
            (rows, columns)
        } else {
            (columns, rows)
        };
        Layout {
            row_major,
            ..self.matrix(count.into(), components.into(), bytes)
        }
    }

    fn vector(&self, components: u64, bytes: u64) -> Layout {
        let aligned = if self.rule.aligns_vectors() {
            components.next_power_of_two().min(4)
        } else {
            1
        };
        Layout::plain(components * bytes, aligned * bytes)
    }

    /// A matrix of `count` vectors.
    fn matrix(&self, count: u64, components: u64, bytes: u64) -> Layout {
        if self.rule == Rule::ConstantBuffer {
            return self.constant_matrix(count, components, bytes);
        }
        let vector = self.vector(components, bytes);
        if count == 1 {
            return vector;
        }
        let vectors = self.repeated(vector, count);
        Layout {
            matrix_stride: vectors.array_stride,
            array_stride: None,
            ..vectors
        }
    }

    /// DXC's two back ends measure a matrix in a constant buffer differently.
    fn constant_matrix(&self, count: u64, components: u64, bytes: u64) -> Layout {
        let stride = round_up(components * bytes, ROW);
        let plain = if self.packing.is_dxil {
            // The last vector counts 16-bit components as 32 bits.
            let size = stride * (count - 1) + components * bytes.max(4);
            Layout::plain(size, if count > 1 { ROW } else { bytes })
        } else {
            // The size counts one row for each vector, even where vectors of doubles take two.
            Layout::plain(ROW * (count - 1) + components * bytes, stride)
        };
        Layout {
            matrix_stride: (count > 1).then_some(stride),
            piece: (count > 1).then_some(Piece {
                size: components * bytes,
                stride,
            }),
            ..plain
        }
    }
}
