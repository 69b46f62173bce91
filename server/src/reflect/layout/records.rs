//! Where the members of a struct or a block lie.

use std::sync::Mutex;

use super::{Layout, Layouts, Member, ROW, Rule, round_up};
use crate::sema::{Details, StructId, Type, Variable, VariableId};
use crate::source::lock;
use crate::tables::words::Qualifiers;

/// A struct's layout under a rule, and by whether its matrices are row-major.
type Known = ((Rule, bool), Option<Layout>);

/// The integer that bit fields are filling.
#[derive(Clone, Copy)]
struct BitUnit {
    offset: u64,
    size: u64,
    free_bits: u64,
}

impl BitUnit {
    fn at(offset: u64, integer: &Layout) -> BitUnit {
        BitUnit {
            offset,
            size: integer.size,
            free_bits: integer.size.saturating_mul(8),
        }
    }

    fn takes(&self, width: u64, integer: &Layout) -> bool {
        self.size == integer.size && width <= self.free_bits
    }
}

impl Layouts<'_> {
    pub(super) fn record(&self, id: StructId, row_major: bool) -> Option<Layout> {
        let record = &self.model[id];
        if !record.complete {
            return None;
        }
        let kept: &Mutex<Vec<Known>> = record.layouts.get_or_init(Mutex::default);
        let way = (self.rule, row_major);
        if let Some((_, known)) = lock(kept).iter().find(|(known, _)| *known == way) {
            return known.clone();
        }
        let alignment = record.details.int("align");
        let layout = self.fields(&self.model.all_fields(id), row_major, alignment);
        lock(kept).push((way, layout.clone()));
        layout
    }

    pub(super) fn fields(
        &self,
        fields: &[VariableId],
        row_major: bool,
        block_alignment: Option<i64>,
    ) -> Option<Layout> {
        let mut members: Vec<Member> = Vec::new();
        let mut bit_unit: Option<BitUnit> = None;
        for &variable in fields {
            let field = &self.model[variable];
            let layout = self.of(field.ty, self.is_row_major(field, row_major))?;
            let width = field.details().bit_width.map(u64::from);
            let next = members.last().map_or(0, Member::end);
            let with_room =
                bit_unit.filter(|unit| width.is_some_and(|width| unit.takes(width, &layout)));
            let mut unit = with_room.unwrap_or_else(|| {
                BitUnit::at(
                    self.offset_of(field, &layout, next, block_alignment),
                    &layout,
                )
            });
            unit.free_bits = unit.free_bits.saturating_sub(width.unwrap_or(0));
            bit_unit = width.and(Some(unit));
            members.push(Member {
                variable,
                offset: unit.offset,
                layout,
            });
        }
        Some(self.around(members))
    }

    fn around(&self, members: Vec<Member>) -> Layout {
        let end = members.iter().map(Member::end).max().unwrap_or(0);
        let widest = members
            .iter()
            .map(|member| member.layout.alignment)
            .fold(1, u64::max);
        let alignment = self.outer_alignment(widest);
        let size = if self.rule.frees_tails() {
            end
        } else {
            round_up(end, alignment)
        };
        Layout {
            members: members.into(),
            ..Layout::plain(size, alignment)
        }
    }

    fn is_row_major(&self, field: &Variable, inherited: bool) -> bool {
        if !self.packing.inherits_order {
            return field.is(Qualifiers::ROW_MAJOR);
        }
        stated_order(field.details()).unwrap_or(inherited)
    }

    fn offset_of(
        &self,
        field: &Variable,
        layout: &Layout,
        next: u64,
        block_alignment: Option<i64>,
    ) -> u64 {
        let details = field.details();
        let offset = self
            .stated_offset(details)
            .unwrap_or_else(|| self.place(field.ty, layout, next));
        let alignment = details.int("align").or(block_alignment).unwrap_or(1);
        round_up(offset, alignment as u64)
    }

    fn stated_offset(&self, details: &Details) -> Option<u64> {
        if let Some(offset) = details.pack_offset {
            return Some(offset.bytes.into());
        }
        let for_vulkan = if self.packing.is_dxil {
            None
        } else {
            details.int("vk::offset")
        };
        Some(details.int("offset").or(for_vulkan)? as u64)
    }

    /// The first offset from `next` on that suits the member.
    fn place(&self, ty: Type, layout: &Layout, next: u64) -> u64 {
        let is_packed = self.rule.packs_vectors_in_rows() && layout.matrix_stride.is_none();
        let (Some(numeric), true) = (ty.numeric(), is_packed) else {
            return round_up(next, layout.alignment);
        };
        if layout.size > ROW {
            return round_up(round_up(next, layout.alignment), ROW);
        }
        let offset = round_up(next, u64::from(numeric.scalar.bits() / 8));
        let crosses_row = offset % ROW + layout.size > ROW;
        if crosses_row {
            round_up(offset, ROW)
        } else {
            offset
        }
    }
}

/// Whether the layout says that matrices are row-major, if it says either.
pub(super) fn stated_order(details: &Details) -> Option<bool> {
    let mut attributes = details.attributes.iter();
    let order = attributes
        .rfind(|attribute| attribute.is(Qualifiers::ROW_MAJOR | Qualifiers::COLUMN_MAJOR))?;
    Some(order.is(Qualifiers::ROW_MAJOR))
}
