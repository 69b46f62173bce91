//! Splits variables into cells, which the analyses follow one by one.
//!
//! A struct has a cell for each member that is no struct. All the elements of an array share their cells.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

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
    /// `None` for one that is not split.
    structs: RefCell<FxHashMap<StructId, Option<Rc<[Leaf]>>>>,
    offsets: RefCell<FxHashMap<VariableId, usize>>,
}

impl<'a> Layouts<'a> {
    pub fn new(model: &'a Model) -> Layouts<'a> {
        Layouts {
            model,
            structs: RefCell::default(),
            offsets: RefCell::default(),
        }
    }

    pub fn size(&self, ty: Type) -> usize {
        if matches!(ty, Type::Numeric(_)) {
            return 1;
        }
        self.members(ty).map_or(1, |leaves| leaves.len())
    }

    pub fn leaves(&self, ty: Type) -> impl Iterator<Item = Leaf> + use<> {
        let members = self.members(ty);
        let is_array = matches!(ty, Type::Array(_));
        (0..members.as_ref().map_or(1, |leaves| leaves.len())).map(move |index| match &members {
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
        self.members(whole)?;
        self.offsets.borrow().get(&field).copied()
    }

    fn members(&self, ty: Type) -> Option<Rc<[Leaf]>> {
        let id = ty.innermost().as_struct()?;
        if let Some(known) = self.structs.borrow().get(&id) {
            return known.clone();
        }
        // A struct that holds itself is not split.
        self.structs.borrow_mut().insert(id, None);
        let leaves = self.split(id);
        self.structs.borrow_mut().insert(id, leaves.clone());
        leaves
    }

    fn split(&self, id: StructId) -> Option<Rc<[Leaf]>> {
        if self.model[id].kind == StructKind::Reference || !self.model[id].complete {
            return None;
        }
        let mut leaves: Vec<Leaf> = Vec::new();
        for field in self.model.all_fields(id) {
            self.offsets.borrow_mut().insert(field, leaves.len());
            let own = self.leaves(self.model[field].ty);
            leaves.extend(own.map(|leaf| Leaf {
                field: leaf.field.or(Some(field)),
                ..leaf
            }));
            if leaves.len() > MOST_LEAVES {
                return None;
            }
        }
        Some(leaves.into())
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
