//! Splits variables into cells, which the analyses follow one by one.
//!
//! A struct has a cell for each member that is no struct. All the elements of an array share their cells.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::sema::{
    Body, Call, Callee, ExprId, ExprKind, Model, Resolution, StructId, StructKind, Type, Variable,
    VariableId, VariableKind,
};
use crate::tables::builtins::Tags;
use crate::tables::signature::Passing;
use crate::tables::words::Qualifiers;

/// A larger struct has one cell, of which nothing is known.
const MOST_LEAVES: usize = 256;

/// What one cell holds.
#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    pub ty: Type,
    /// The innermost member that it is, if it is one.
    pub field: Option<VariableId>,
    pub is_in_array: bool,
}

pub(super) struct Layouts<'a> {
    model: &'a Model,
    /// The structs that are being split.
    open: RefCell<FxHashSet<StructId>>,
}

/// It stays with its struct.
#[derive(Default)]
struct Split {
    leaves: Vec<Leaf>,
    /// Where each member's cells start.
    offsets: FxHashMap<VariableId, usize>,
}

impl<'a> Layouts<'a> {
    pub fn new(model: &'a Model) -> Layouts<'a> {
        Layouts {
            model,
            open: RefCell::default(),
        }
    }

    pub fn size(&self, ty: Type) -> usize {
        if matches!(ty, Type::Numeric(_)) {
            return 1;
        }
        self.members(ty).map_or(1, |split| split.leaves.len())
    }

    pub fn leaves(&self, ty: Type) -> impl Iterator<Item = Leaf> + use<'a> {
        let members = self.members(ty).map(|split| &split.leaves[..]);
        let is_array = matches!(ty, Type::Array(_));
        (0..members.map_or(1, <[Leaf]>::len)).map(move |index| match members {
            Some(leaves) => Leaf {
                is_in_array: is_array || leaves[index].is_in_array,
                ..leaves[index]
            },
            None => Leaf {
                ty: ty.innermost(),
                field: None,
                is_in_array: is_array,
            },
        })
    }

    /// Where a member's cells start among those of its struct, if that is split.
    fn offset(&self, whole: Type, field: VariableId) -> Option<usize> {
        self.members(whole)?.offsets.get(&field).copied()
    }

    /// `None` for what is not split.
    fn members(&self, ty: Type) -> Option<&'a Split> {
        let id = ty.innermost().as_struct()?;
        let record = &self.model[id];
        if let Some(known) = record.cells.get::<Option<Split>>() {
            return known.as_ref();
        }
        // A struct that holds itself is not split.
        if record.kind == StructKind::Reference
            || !record.complete
            || !self.open.borrow_mut().insert(id)
        {
            return None;
        }
        let split = self.split(id);
        self.open.borrow_mut().remove(&id);
        record.cells.get_or_init(|| split).as_ref()
    }

    fn split(&self, id: StructId) -> Option<Split> {
        let mut split = Split::default();
        for field in self.model.all_fields(id) {
            split.offsets.insert(field, split.leaves.len());
            let own = self.leaves(self.model[field].ty);
            split.leaves.extend(own.map(|leaf| Leaf {
                field: leaf.field.or(Some(field)),
                ..leaf
            }));
            if split.leaves.len() > MOST_LEAVES {
                return None;
            }
        }
        Some(split)
    }

    /// The memory that an expression stands for, if it is a variable or a part of one.
    pub fn place(&self, body: &Body, expr: ExprId) -> Option<Place> {
        match body[expr].kind {
            ExprKind::This => self.this(body),
            ExprKind::Variable(id) if matches!(self.model[id].kind, VariableKind::Field(_)) => {
                Some(self.member(self.this(body)?, id))
            }
            ExprKind::Variable(id) => Some(self.whole(Root::Variable(id), self.model[id].ty)),
            ExprKind::Field { base, field } => {
                let is_own_memory = matches!(self.model[field].kind, VariableKind::Field(_))
                    && body[base].ty.as_struct().is_some()
                    && !self.model.is_reference(body[base].ty);
                Some(self.member(self.place(body, base).filter(|_| is_own_memory)?, field))
            }
            ExprKind::Swizzle { base, components } => {
                let whole = self.place(body, base)?;
                Some(whole.part(body[expr].ty, components.as_slice()))
            }
            ExprKind::Index { base, index } => self
                .place(body, base)?
                .element(body[expr].ty, body[index].value.int()),
            _ => None,
        }
    }

    pub fn whole(&self, root: Root, ty: Type) -> Place {
        Place {
            root,
            cells: 0..self.size(ty),
            ty,
            picked: None,
            is_vague: false,
        }
    }

    /// The object of the method that the body is of.
    pub fn this(&self, body: &Body) -> Option<Place> {
        let owner = body.owner?;
        Some(self.whole(Root::This, Type::Struct(owner, self.model[owner].name)))
    }

    pub fn member(&self, whole: Place, field: VariableId) -> Place {
        let Some(offset) = self.offset(whole.ty, field) else {
            return Place {
                ty: Type::Unknown,
                is_vague: true,
                ..whole
            };
        };
        let ty = self.model[field].ty;
        let start = whole.cells.start + offset;
        Place {
            cells: start..start + self.size(ty),
            ty,
            ..whole
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Root {
    Variable(VariableId),
    This,
}

impl Root {
    pub fn variable(self) -> Option<VariableId> {
        match self {
            Root::Variable(id) => Some(id),
            Root::This => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Place {
    pub root: Root,
    /// Among those of the root.
    pub cells: Range<usize>,
    pub ty: Type,
    /// The components, if it is not all of its cell. A matrix has four for each index.
    pub picked: Option<Picked>,
    /// It is some part of those cells, and we do not know which.
    pub is_vague: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Picked {
    components: [u8; 4],
    count: usize,
}

impl Picked {
    pub fn as_slice(&self) -> &[u8] {
        &self.components[..self.count]
    }
}

impl Place {
    fn part(self, ty: Type, positions: &[u8]) -> Place {
        let mut picked = Picked {
            components: [0; 4],
            count: positions.len(),
        };
        for (component, &position) in picked.components.iter_mut().zip(positions) {
            let outer = self
                .picked
                .and_then(|outer| outer.as_slice().get(usize::from(position)).copied());
            *component = outer.unwrap_or(position);
        }
        Place {
            ty,
            picked: Some(picked),
            ..self
        }
    }

    fn element(self, ty: Type, index: Option<i64>) -> Option<Place> {
        let small = index
            .and_then(|index| u8::try_from(index).ok())
            .filter(|&index| index < 4);
        match (self.ty, small, ty.width()) {
            (Type::Numeric(whole), Some(index), Some(width @ ..=4)) if whole.shape.is_matrix() => {
                Some(self.part(
                    ty,
                    &[0, 1, 2, 3].map(|component| 4 * index + component)[..width.into()],
                ))
            }
            (Type::Numeric(_), Some(index), _) => Some(self.part(ty, &[index])),
            (Type::Numeric(_) | Type::Array(_), ..) => Some(Place {
                ty,
                is_vague: true,
                ..self
            }),
            _ => None,
        }
    }

    pub fn variable(&self) -> Option<VariableId> {
        self.root.variable()
    }
}

/// Visits the indices on the way to a place.
pub(super) fn visit_indices(body: &Body, place: ExprId, visit: &mut dyn FnMut(ExprId)) {
    match body[place].kind {
        ExprKind::Field { base, .. } | ExprKind::Swizzle { base, .. } => {
            visit_indices(body, base, visit)
        }
        ExprKind::Index { base, index } => {
            visit_indices(body, base, visit);
            visit(index);
        }
        _ => {}
    }
}

/// Whether a call may write its argument at this position.
pub(super) fn may_write_argument(model: &Model, call: &Call, position: usize) -> bool {
    match &call.callee {
        Callee::Function(id) => {
            let parameter = model[*id]
                .parameters
                .get(position)
                .map(|&parameter| &model[parameter]);
            let is_out = |parameter: &Variable| {
                parameter.is(Qualifiers::OUT)
                    || parameter.details().is(Qualifiers::REPLACES_SEMANTIC)
            };
            call.resolution != Resolution::Sure
                || parameter.is_some_and(is_out)
                || model[*id].is(Qualifiers::SPIRV_INTRINSIC)
        }
        Callee::Builtin(builtin) => {
            let passing = builtin
                .parameters()
                .nth(position)
                .map(|parameter| parameter.passing);
            let is_last = position + 1 == builtin.arguments;
            !builtin.resolved
                || passing.is_some_and(|passing| passing.writes() || passing == Passing::Reference)
                || is_last && call.has_tag(Tags::RayPayload | Tags::CallableData)
        }
    }
}
