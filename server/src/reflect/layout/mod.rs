//! The byte layout of types, under each of the rules that the compilers know.

mod blocks;

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use blocks::{Block, blocks};

use crate::dialect::Api;
use crate::sema::{Details, Length, Model, StructId, StructKind, Type, VariableId};
use crate::tables::numeric::{Numeric, Shape};
use crate::tables::words::Qualifiers;
use crate::unit::Unit;

pub const ROW: u64 = 16;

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
    fn pads_to_rows(self) -> bool {
        matches!(self, Rule::Std140 | Rule::Relaxed140 | Rule::ConstantBuffer)
    }

    /// What follows an array or a struct may use the padding at its end.
    fn frees_tails(self) -> bool {
        matches!(self, Rule::ConstantBuffer | Rule::Scalar)
    }

    fn aligns_vectors(self) -> bool {
        matches!(
            self,
            Rule::Std140 | Rule::Std430 | Rule::Relaxed140 | Rule::Relaxed430
        )
    }

    fn packs_vectors_in_rows(self) -> bool {
        matches!(
            self,
            Rule::Relaxed140 | Rule::Relaxed430 | Rule::ConstantBuffer
        )
    }
}

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub size: u64,
    pub alignment: u64,
    /// Of the outermost dimension.
    pub array_stride: Option<u64>,
    pub matrix_stride: Option<u64>,
    /// Whether a matrix's rows are contiguous, in the shader language's sense of a row.
    pub row_major: bool,
    /// Of a struct, or of the structs of an array.
    pub members: Rc<[Member]>,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub variable: VariableId,
    pub offset: u64,
    pub layout: Layout,
}

fn round_up(value: u64, to: u64) -> u64 {
    value.div_ceil(to.max(1)).saturating_mul(to.max(1))
}

pub struct Layouts<'a> {
    model: &'a Model,
    rule: Rule,
    glsl: bool,
    /// The target is DXIL, which differs a little from what DXC writes for Vulkan under the same rule.
    dxil: bool,
    structs: FxHashMap<(StructId, bool), Option<Layout>>,
}

impl<'a> Layouts<'a> {
    pub fn new(unit: &'a Unit, rule: Rule) -> Layouts<'a> {
        let dxil = unit.target().assumed_api() == Api::Direct3D;
        Layouts {
            model: unit.model(),
            rule,
            glsl: unit.dialect().is_glsl(),
            dxil,
            structs: FxHashMap::default(),
        }
    }

    /// `None` if a type or a size in it is unknown.
    pub fn of(&mut self, ty: Type, row_major: bool) -> Option<Layout> {
        match ty {
            Type::Numeric(_) | Type::Enum(..) => Some(self.numeric(ty.numeric()?, row_major)),
            Type::Array(array) => {
                let count = match array.length {
                    Length::Known(count) => count.into(),
                    Length::Unsized => 0,
                    Length::Unknown => return None,
                };
                let element = self.of(array.element, row_major)?;
                let (repeated, stride) = self.repeated(&element, count);
                Some(Layout {
                    size: repeated.size,
                    alignment: repeated.alignment,
                    array_stride: Some(stride),
                    ..element
                })
            }
            Type::Struct(id, _) if self.model[id].kind == StructKind::Reference => Some(Layout {
                size: 8,
                alignment: 8,
                ..Layout::default()
            }),
            Type::Struct(id, _) => self.record(id, row_major),
            Type::Object(object) if object.kind.name == "vk::BufferPointer" || self.glsl => {
                Some(Layout {
                    size: 8,
                    alignment: 8,
                    ..Layout::default()
                })
            }
            Type::Object(_) => Some(Layout {
                alignment: 1,
                ..Layout::default()
            }),
            _ => None,
        }
    }

    /// The layout of `count` elements in a row, and their stride.
    fn repeated(&self, element: &Layout, count: u64) -> (Layout, u64) {
        let alignment = if self.rule.pads_to_rows() {
            round_up(element.alignment, ROW)
        } else {
            element.alignment
        };
        // DXC 1.8 does not pad a struct under the scalar rule, even in an array.
        let is_unpadded = self.rule == Rule::Scalar && !self.glsl;
        let stride = if is_unpadded {
            element.size
        } else {
            round_up(element.size, alignment)
        };
        let size = if self.rule.frees_tails() && count > 0 {
            stride
                .saturating_mul(count - 1)
                .saturating_add(element.size)
        } else {
            stride.saturating_mul(count)
        };
        (
            Layout {
                size,
                alignment,
                ..Layout::default()
            },
            stride,
        )
    }

    fn numeric(&self, numeric: Numeric, row_major: bool) -> Layout {
        let bytes = u64::from(numeric.scalar.bits()).div_ceil(8);
        let vector = |size: u64| {
            let alignment = if self.rule.aligns_vectors() {
                size.next_power_of_two().min(4) * bytes
            } else {
                bytes
            };
            Layout {
                size: size * bytes,
                alignment,
                ..Layout::default()
            }
        };
        match numeric.shape {
            Shape::Matrix { rows, columns } if self.dxil || rows > 1 && columns > 1 => {
                let (count, size) = if row_major {
                    (rows, columns)
                } else {
                    (columns, rows)
                };
                if self.rule == Rule::ConstantBuffer {
                    return Layout {
                        row_major,
                        ..self.constant_matrix(count.into(), size.into(), bytes)
                    };
                }
                if count == 1 {
                    return Layout {
                        row_major,
                        ..vector(size.into())
                    };
                }
                let (layout, stride) = self.repeated(&vector(size.into()), count.into());
                Layout {
                    matrix_stride: Some(stride),
                    row_major,
                    ..layout
                }
            }
            shape => vector(shape.components().into()),
        }
    }

    /// A matrix of `count` vectors in a constant buffer. DXC's two back ends measure it differently.
    fn constant_matrix(&self, count: u64, components: u64, bytes: u64) -> Layout {
        let stride = round_up(components * bytes, ROW);
        let (size, alignment) = if self.dxil {
            // The last vector counts 16-bit components as 32 bits.
            (
                stride * (count - 1) + components * bytes.max(4),
                if count > 1 { ROW } else { bytes },
            )
        } else {
            // The size counts one row for each vector, even where vectors of doubles take two.
            (ROW * (count - 1) + components * bytes, stride)
        };
        Layout {
            size,
            alignment,
            matrix_stride: (count > 1).then_some(stride),
            ..Layout::default()
        }
    }

    fn record(&mut self, id: StructId, row_major: bool) -> Option<Layout> {
        if let Some(known) = self.structs.get(&(id, row_major)) {
            return known.clone();
        }
        let layout = self
            .fields(
                &self.model.all_fields(id),
                row_major,
                self.model[id].details.int("align"),
            )
            .filter(|_| self.model[id].complete);
        self.structs.insert((id, row_major), layout.clone());
        layout
    }

    fn fields(
        &mut self,
        fields: &[VariableId],
        inherited_row_major: bool,
        block_alignment: Option<i64>,
    ) -> Option<Layout> {
        let (mut members, mut next, mut end, mut alignment) = (Vec::<Member>::new(), 0u64, 0u64, 1);
        // The size of the unit that bit fields are filling, and its free bits.
        let mut bit_unit = (0, 0);
        for &id in fields {
            let (field, details) = (&self.model[id], self.model[id].details());
            let row_major = if self.glsl {
                stated_order(details).unwrap_or(inherited_row_major)
            } else {
                field.is(Qualifiers::ROW_MAJOR)
            };
            let layout = self.of(field.ty, row_major)?;
            let width = details.bit_width.map(u64::from);
            if let (Some(width), Some(previous)) = (
                width.filter(|&width| bit_unit.0 == layout.size && width <= bit_unit.1),
                members.last(),
            ) {
                bit_unit.1 -= width;
                members.push(Member {
                    variable: id,
                    offset: previous.offset,
                    layout,
                });
                continue;
            }
            bit_unit = width.map_or((0, 0), |width| {
                (
                    layout.size,
                    layout.size.saturating_mul(8).saturating_sub(width),
                )
            });
            let stated = details
                .pack_offset
                .map(|offset| offset.bytes.into())
                .or(details.int("offset"))
                .or(details.int("vk::offset").filter(|_| !self.dxil));
            let offset = stated.map_or_else(
                || self.place(field.ty, &layout, next),
                |offset| offset as u64,
            );
            let offset = round_up(
                offset,
                details.int("align").or(block_alignment).unwrap_or(1) as u64,
            );
            next = offset.saturating_add(layout.size);
            (end, alignment) = (end.max(next), alignment.max(layout.alignment));
            members.push(Member {
                variable: id,
                offset,
                layout,
            });
        }
        let alignment = if self.rule.pads_to_rows() {
            round_up(alignment, ROW)
        } else {
            alignment
        };
        Some(Layout {
            size: if self.rule.frees_tails() {
                end
            } else {
                round_up(end, alignment)
            },
            alignment,
            members: members.into(),
            ..Layout::default()
        })
    }

    /// The first offset from `next` on that suits the member.
    fn place(&self, ty: Type, layout: &Layout, next: u64) -> u64 {
        let Some(numeric) = ty
            .numeric()
            .filter(|_| self.rule.packs_vectors_in_rows() && layout.matrix_stride.is_none())
        else {
            return round_up(next, layout.alignment);
        };
        let offset = round_up(
            next,
            if layout.size <= ROW {
                u64::from(numeric.scalar.bits() / 8)
            } else {
                layout.alignment
            },
        );
        let crosses = if layout.size <= ROW {
            offset % ROW + layout.size > ROW
        } else {
            !offset.is_multiple_of(ROW)
        };
        if crosses {
            round_up(offset, ROW)
        } else {
            offset
        }
    }
}

fn stated_order(details: &Details) -> Option<bool> {
    details
        .attributes
        .iter()
        .rev()
        .find(|attribute| attribute.name.ends_with("_major"))
        .map(|attribute| attribute.name == "row_major")
}
