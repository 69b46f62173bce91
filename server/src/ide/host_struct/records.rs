//! From a buffer's layout to structs that a host's compiler lays out alike.

use crate::reflect::layout::{Block, Layout, Layouts, Member};
use crate::sema::Type;
use crate::source::Name;
use crate::tables::numeric::{Numeric, Scalar, Shape};
use crate::unit::Unit;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum HostType {
    Scalar(Scalar),
    Array(Box<HostType>, u64),
    /// By its position among the records.
    Record(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Field {
    pub name: String,
    pub offset: u64,
    pub ty: HostType,
}

#[derive(Debug, PartialEq)]
pub(super) struct Record {
    pub name: String,
    /// In the order of their offsets.
    pub fields: Vec<Field>,
    pub size: u64,
    /// What its fields ask for, or less where the GPU packs them closer than that.
    pub alignment: u64,
    pub is_packed: bool,
    pub note: Option<String>,
}

/// Each comes after those that it holds.
#[derive(Default)]
pub(super) struct Records {
    pub all: Vec<Record>,
}

pub(super) fn bytes_of(scalar: Scalar) -> u64 {
    u64::from(scalar.bits()).div_ceil(8)
}

impl Records {
    pub fn add_buffer(&mut self, unit: &Unit, block: &Block) {
        let mut builder = Builder {
            unit,
            layouts: Layouts::new(unit, block.rule),
            records: self,
        };
        let size = block.stride.unwrap_or(block.layout.size);
        let room = block.stride.unwrap_or(u64::MAX);
        let (name, fields) = match block.content {
            Type::Struct(_, name) if !name.is_empty() => (
                name.to_string(),
                builder.members(&block.layout.members, room),
            ),
            Type::Struct(..) | Type::Void => (
                block.name.replace('$', ""),
                builder.members(&block.layout.members, room),
            ),
            plain => (
                format!("{}_element", block.name),
                builder.fields("value", plain, &block.layout, room),
            ),
        };

        let endless = block
            .layout
            .members
            .last()
            .filter(|last| last.layout.array_stride.is_some() && last.layout.size == 0);
        let note = endless.map(|last| builder.note_on_endless(last));
        let size = endless.map_or(size, |last| last.offset);
        let position = self.add(name, fields, size);
        self.all[position].note = note;
    }

    pub fn size_of(&self, ty: &HostType) -> u64 {
        match ty {
            HostType::Scalar(scalar) => bytes_of(*scalar),
            HostType::Array(element, count) => self.size_of(element).saturating_mul(*count),
            HostType::Record(position) => self.all[*position].size,
        }
    }

    fn alignment_of(&self, ty: &HostType) -> u64 {
        match ty {
            HostType::Scalar(scalar) => bytes_of(*scalar),
            HostType::Array(element, _) => self.alignment_of(element),
            HostType::Record(position) => self.all[*position].alignment,
        }
    }

    /// One struct may lie in several ways, and each gets a name of its own.
    fn add(&mut self, wanted: String, fields: Vec<Field>, size: u64) -> usize {
        let end = fields
            .last()
            .map_or(0, |last| last.offset.saturating_add(self.size_of(&last.ty)));
        let size = size.max(end);
        let is_same = |known: &Record| {
            known.name.trim_end_matches('_') == wanted
                && known.fields == fields
                && known.size == size
        };
        if let Some(position) = self.all.iter().position(is_same) {
            return position;
        }

        let mut name = wanted;
        while self.all.iter().any(|known| known.name == name) {
            name.push('_');
        }
        let natural = fields
            .iter()
            .map(|field| self.alignment_of(&field.ty))
            .max()
            .unwrap_or(1);
        let is_packed = !size.is_multiple_of(natural)
            || fields
                .iter()
                .any(|field| !field.offset.is_multiple_of(self.alignment_of(&field.ty)));
        let alignment = if is_packed { 1 } else { natural };
        self.all.push(Record {
            name,
            fields,
            size,
            alignment,
            is_packed,
            note: None,
        });
        self.all.len() - 1
    }
}

/// The layout of one element of an array of structs.
fn struct_element(element: Type, array: &Layout) -> Layout {
    let stride = array.array_stride.unwrap_or(0);
    let inner = if let Type::Array(inner) = element {
        inner.length.known()
    } else {
        None
    };
    let Some(count) = inner else {
        return Layout {
            size: array.piece.map_or(stride, |piece| piece.size),
            array_stride: None,
            ..array.clone()
        };
    };
    Layout {
        size: stride,
        array_stride: Some(stride / u64::from(count.max(1))),
        ..array.clone()
    }
}

struct Builder<'a> {
    unit: &'a Unit,
    layouts: Layouts<'a>,
    records: &'a mut Records,
}

/// The elements of an array, or the vectors of a matrix.
struct Repeat {
    ty: Type,
    layout: Layout,
    count: u64,
    stride: u64,
}

impl Builder<'_> {
    /// `room` is how many bytes they may take, with their padding.
    fn members(&mut self, members: &[Member], room: u64) -> Vec<Field> {
        let mut sorted: Vec<&Member> = members
            .iter()
            .filter(|member| member.layout.size > 0)
            .collect();
        sorted.sort_by_key(|member| member.offset);
        // Bit fields share an integer, which takes the first one's name.
        sorted.dedup_by_key(|member| member.offset);

        let mut all = Vec::new();
        for (position, member) in sorted.iter().enumerate() {
            let variable = &self.unit.model()[member.variable];
            let end = sorted.get(position + 1).map_or(room, |next| next.offset);
            let fields = self.fields(
                &variable.name,
                variable.ty,
                &member.layout,
                end.saturating_sub(member.offset),
            );
            all.extend(fields.into_iter().map(|field| Field {
                offset: member.offset + field.offset,
                ..field
            }));
        }
        all
    }

    /// Mostly one. An array's last element stands apart if the next member lies in its padding.
    fn fields(&mut self, name: &str, ty: Type, layout: &Layout, room: u64) -> Vec<Field> {
        let field = |ty: HostType| Field {
            name: name.into(),
            offset: 0,
            ty,
        };
        let Some(repeat) = self.repeat_of(ty, layout) else {
            return vec![field(self.single(ty, layout, room))];
        };
        let element = Box::new(self.padded(&repeat));
        if repeat.count.saturating_mul(repeat.stride) <= room {
            return vec![field(HostType::Array(element, repeat.count))];
        }

        let before = repeat.count.saturating_sub(1);
        let start = before.saturating_mul(repeat.stride);
        let last = self.fields(
            &format!("{name}_last"),
            repeat.ty,
            &repeat.layout,
            room.saturating_sub(start),
        );
        let others = (before > 0).then(|| field(HostType::Array(element, before)));
        others
            .into_iter()
            .chain(last.into_iter().map(|field| Field {
                offset: start + field.offset,
                ..field
            }))
            .collect()
    }

    fn repeat_of(&mut self, ty: Type, layout: &Layout) -> Option<Repeat> {
        let (element, count, stride) = match ty {
            Type::Array(array) => (
                array.element,
                array.length.known().unwrap_or(0).into(),
                layout.array_stride?,
            ),
            Type::Numeric(Numeric {
                scalar,
                shape: Shape::Matrix { rows, columns },
            }) => {
                let (count, width) = if layout.row_major {
                    (rows, columns)
                } else {
                    (columns, rows)
                };
                (
                    scalar.with(Shape::of(width.into())).into(),
                    count.into(),
                    layout.matrix_stride?,
                )
            }
            _ => return None,
        };
        // A struct's members are laid out already, with the order of matrices that they inherit.
        let own = self.layouts.of(element, layout.row_major)?;
        Some(Repeat {
            ty: element,
            layout: if element.innermost().as_struct().is_some() {
                struct_element(element, layout)
            } else {
                own
            },
            count,
            stride,
        })
    }

    fn single(&mut self, ty: Type, layout: &Layout, room: u64) -> HostType {
        match (ty.numeric(), ty) {
            (
                Some(Numeric {
                    scalar,
                    shape: Shape::Scalar,
                }),
                _,
            ) => HostType::Scalar(scalar),
            (Some(Numeric { scalar, shape }), _) => HostType::Array(
                Box::new(HostType::Scalar(scalar)),
                shape.components().into(),
            ),
            (None, Type::Struct(_, name)) if !self.unit.model().is_reference(ty) => {
                self.record(name, layout, layout.size.min(room), room)
            }
            _ => HostType::Scalar(Scalar::U64),
        }
    }

    fn record(&mut self, name: Name, layout: &Layout, size: u64, room: u64) -> HostType {
        let fields = self.members(&layout.members, room);
        let name = if name.is_empty() {
            "Unnamed".into()
        } else {
            name.to_string()
        };
        HostType::Record(self.records.add(name, fields, size))
    }

    /// A type for the element that fills its stride.
    fn padded(&mut self, repeat: &Repeat) -> HostType {
        let Repeat {
            ty,
            ref layout,
            stride,
            ..
        } = *repeat;
        if let Type::Struct(_, name) = ty
            && !self.unit.model().is_reference(ty)
        {
            return self.record(name, layout, stride, stride);
        }
        let fields = self.fields("value", ty, layout, stride);
        match &fields[..] {
            [only] if self.records.size_of(&only.ty) == stride => only.ty.clone(),
            _ => {
                let spelled = ty
                    .spell(self.unit.language())
                    .replace('[', "_")
                    .replace(']', "");
                HostType::Record(
                    self.records
                        .add(format!("padded_{spelled}"), fields, stride),
                )
            }
        }
    }

    fn note_on_endless(&mut self, last: &Member) -> String {
        let variable = &self.unit.model()[last.variable];
        let stride = last.layout.array_stride.unwrap_or(0);
        let element = self
            .repeat_of(variable.ty, &last.layout)
            .map(|repeat| self.padded(&repeat));
        let each = match element {
            Some(HostType::Record(position)) => self.records.all[position].name.clone(),
            _ => variable.ty.innermost().spell(self.unit.language()),
        };
        format!(
            "From offset {} on follows `{}`: one `{each}` every {stride} bytes.",
            last.offset, variable.name
        )
    }
}
