//! The structs in a shader's buffers that lie in headers which C++ may include too.

use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::blocks::{attempts_in, loose_globals};
use super::{Block, Layout, Layouts, Rule};
use crate::dialect::Api;
use crate::preprocess::LexedFile;
use crate::sema::{StructId, Type};
use crate::source::{FileId, Name, Span};
use crate::unit::Unit;

/// Its spans are all in `file`.
#[derive(Debug)]
pub struct SharedStruct {
    pub file: Arc<LexedFile>,
    placed: Arc<StructInBuffer>,
}

impl Deref for SharedStruct {
    type Target = StructInBuffer;

    fn deref(&self) -> &StructInBuffer {
        &self.placed
    }
}

/// A struct as the GPU lays it out in one buffer.
#[derive(Debug)]
pub struct StructInBuffer {
    id: StructId,
    pub name: Name,
    pub span: Span,
    pub rule: Rule,
    /// The name of the buffer.
    pub buffer: &'static str,
    pub members: Vec<SharedMember>,
    /// If the buffer is an array of it.
    pub stride: Option<u64>,
}

#[derive(Debug)]
pub struct SharedMember {
    pub name: Name,
    pub span: Span,
    pub offset: u64,
    pub size: u64,
    /// Of an array that has more than one element.
    pub stride: Option<u64>,
    pub is_padded_matrix: bool,
}

pub fn shared_structs(
    unit: &Unit,
    may_be_shared: &dyn Fn(&LexedFile) -> bool,
) -> Vec<SharedStruct> {
    let shared = unit
        .files_with_ids()
        .filter(|(_, file)| may_be_shared(file));
    let files: FxHashSet<FileId> = shared.map(|(id, _)| id).collect();
    if files.is_empty() {
        return Vec::new();
    }
    let declared = unit.chunks().flat_map(|chunk| {
        let find = || structs_in(unit, attempts_in(unit, chunk).into_iter().flatten());
        chunk.structs_in_buffers.get_or_init(find)
    });
    let loose = structs_in(unit, loose_globals(unit).into_iter().flatten());
    let mut seen: FxHashSet<Placing> = FxHashSet::default();
    let mut found: Vec<SharedStruct> = Vec::new();
    for placed in declared.chain(&loose) {
        let file = unit.model()[placed.id].span.file;
        if files.contains(&file) && seen.insert(placing(placed.id, placed.rule, placed.stride)) {
            found.push(SharedStruct {
                file: unit.file(file).clone(),
                placed: placed.clone(),
            });
        }
    }
    found
}

fn structs_in(unit: &Unit, blocks: impl Iterator<Item = Block>) -> Vec<Arc<StructInBuffer>> {
    let mut finder = Finder {
        unit,
        seen: FxHashSet::default(),
        found: Vec::new(),
    };
    for block in blocks {
        finder.visit(&block, block.content, &block.layout, block.stride);
    }
    finder.found
}

/// A struct is compared once for each of these.
type Placing = (StructId, &'static str, bool);

fn placing(id: StructId, rule: Rule, stride: Option<u64>) -> Placing {
    (id, rule.name(), stride.is_some())
}

struct Finder<'a> {
    unit: &'a Unit,
    seen: FxHashSet<Placing>,
    found: Vec<Arc<StructInBuffer>>,
}

impl Finder<'_> {
    fn visit(&mut self, block: &Block, ty: Type, layout: &Layout, stride: Option<u64>) {
        let model = self.unit.model();
        let Some(id) = ty
            .innermost()
            .as_struct()
            .filter(|&id| self.seen.insert(placing(id, block.rule, stride)))
        else {
            return;
        };
        for member in layout.members.iter() {
            self.visit(block, model[member.variable].ty, &member.layout, None);
        }

        let record = &model[id];
        let is_in_one_file = layout
            .members
            .iter()
            .all(|member| model[member.variable].span.file == record.span.file);
        if !is_in_one_file || !self.is_rule_sure(block, id, layout) {
            return;
        }
        let in_file = |span: Span| Span {
            file: FileId::ROOT,
            ..span
        };
        let members = layout.members.iter().map(|member| {
            let variable = &model[member.variable];
            let has_several =
                variable.ty.dimensions() > 0 && variable.ty.element_count().known() != Some(1);
            let packed = variable.ty.numeric().map(|numeric| {
                u64::from(numeric.shape.components()) * u64::from(numeric.scalar.bits() / 8)
            });
            SharedMember {
                name: variable.name,
                span: in_file(variable.span),
                offset: member.offset,
                size: member.layout.size,
                stride: member.layout.array_stride.filter(|_| has_several),
                is_padded_matrix: member.layout.matrix_stride.is_some()
                    && packed.is_some_and(|bytes| bytes < member.layout.size),
            }
        });
        self.found.push(Arc::new(StructInBuffer {
            id,
            name: record.name,
            span: in_file(record.span),
            rule: block.rule,
            buffer: block.name,
            members: members.collect(),
            stride,
        }));
    }

    /// HLSL that only looks like Vulkan's may be built with `-fvk-use-dx-layout`.
    fn is_rule_sure(&self, block: &Block, id: StructId, layout: &Layout) -> bool {
        let direct3d = match block.rule {
            _ if self.unit.target().stated.api == Some(Api::Vulkan) => return true,
            Rule::Relaxed140 => Rule::ConstantBuffer,
            Rule::Relaxed430 => Rule::Structured,
            _ => return true,
        };
        let places = |layout: &Layout| {
            Vec::from_iter(
                layout
                    .members
                    .iter()
                    .map(|member| (member.offset, member.layout.array_stride)),
            )
        };
        let is_alike = |other: Layout| {
            places(&other) == places(layout)
                && (block.stride.is_none() || other.size == layout.size)
        };
        Layouts::new(self.unit, direct3d)
            .record(id, false)
            .is_some_and(is_alike)
    }
}
