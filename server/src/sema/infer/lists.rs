//! Initializers, and lists in braces.

use crate::dialect::Feature;
use crate::sema::{Checker, ConversionPlace, ExprId, ExprKind, Failure, Length, Type, Value};
use crate::syntax::{self, Tokens};
use crate::tables::numeric::Shape;

/// The types that the items of a list or of an aggregate's constructor must have.
pub(super) struct Parts {
    whole: Type,
    /// The last stands for all further ones. It is empty if the number of items is wrong.
    types: Vec<Type>,
}

impl Parts {
    pub fn at(&self, position: usize) -> Type {
        self.types
            .get(position)
            .or(self.types.last())
            .copied()
            .unwrap_or_default()
    }

    /// The whole, whose inner sizes may follow from its first item.
    pub fn filled_with(&self, first: Option<Type>) -> Type {
        match (self.whole, first) {
            (Type::Array(array), Some(first @ Type::Array(_)))
                if array.element.element_count() == Length::Unsized =>
            {
                Type::array(first, array.length)
            }
            _ => self.whole,
        }
    }
}

/// What the items of a flat list add up to.
struct Tally {
    /// `None` once that cannot be told.
    components: Option<usize>,
    /// The values of the items that are no lists.
    leaves: Vec<Value>,
}

fn sized(ty: Type, length: Length) -> Type {
    match ty {
        Type::Array(array) if array.length == Length::Unsized => Type::array(array.element, length),
        _ => ty,
    }
}

impl Checker<'_> {
    /// Returns the type with any missing size filled in, and the initializer converted to that.
    pub fn initializer(&mut self, ty: Type, written: syntax::ExprId) -> (Type, ExprId) {
        let tree = self.tree;
        let list = match tree[written].kind {
            syntax::ExprKind::List(_) if self.allows(Feature::FlatLists) => {
                self.flat_list(ty, written)
            }
            syntax::ExprKind::List(items) => {
                self.nested_list(ty, &tree[items], tree[written].tokens)
            }
            _ => return self.single_initializer(ty, written),
        };
        (self.ty(list), list)
    }

    fn single_initializer(&mut self, declared: Type, written: syntax::ExprId) -> (Type, ExprId) {
        let expr = self.expression(written);
        let given = self.ty(expr);
        let at = self.tokens(written);
        if !self.require_conversion(given, declared, at, ConversionPlace::Assignment) {
            return (sized(declared, Length::Unknown), expr);
        }
        if declared.element_count() == Length::Unsized && given.innermost() == declared.innermost()
        {
            return (given, expr);
        }
        let ty = sized(declared, Length::Unknown);
        (ty, self.converted(expr, ty))
    }

    pub(super) fn parts_to_fill(&mut self, ty: Type, given: usize, at: Tokens) -> Parts {
        let whole = sized(ty, Length::Known(given as u32));
        let (wanted, mut types) = self.parts_of(whole).unwrap_or((given, Vec::new()));
        if wanted != given {
            self.fail(
                at,
                Failure::Items {
                    ty: whole,
                    wanted,
                    given,
                },
            );
            types.clear();
        }
        Parts { whole, types }
    }

    /// How many parts it has and their types, as `Parts` holds them, if that is known.
    fn parts_of(&self, whole: Type) -> Option<(usize, Vec<Type>)> {
        if let Some((element, length)) = whole.elements(self.dialect) {
            return Some((length.known()? as usize, vec![element]));
        }
        let record = &self.model[whole.as_struct()?];
        record.components?;
        let types = record.fields.iter().map(|&field| self.model[field].ty);
        Some((record.fields.len(), types.collect()))
    }

    /// Each item fills one field, element or column.
    fn nested_list(&mut self, ty: Type, written: &[syntax::ExprId], at: Tokens) -> ExprId {
        if written.is_empty() {
            self.require_feature(at.first, Feature::EmptyInitializers);
            let nothing = self.body.add_list(&[]);
            return self.add(
                ExprKind::List(nothing),
                sized(ty, Length::Known(0)),
                Value::Constant,
                at,
            );
        }
        self.require_feature(at.first, Feature::InitializerLists);
        let parts = self.parts_to_fill(ty, written.len(), at);
        let mut items = Vec::with_capacity(written.len());
        let mut first = None;
        for (position, &item) in written.iter().enumerate() {
            if let Some((filled, item)) =
                self.nested(at, |this| this.initializer(parts.at(position), item))
            {
                first.get_or_insert(filled);
                items.push(item);
            }
        }
        let value = self.combined_value(&items);
        let items = self.body.add_list(&items);
        self.add(ExprKind::List(items), parts.filled_with(first), value, at)
    }

    /// The nesting means nothing, and only the scalars are counted.
    fn flat_list(&mut self, declared: Type, written: syntax::ExprId) -> ExprId {
        let list = self.expression(written);
        let mut tally = Tally {
            components: Some(0),
            leaves: Vec::new(),
        };
        self.count_leaves(list, &mut tally);
        let ty = sized(declared, self.length_for(declared, tally.components));
        // The subobjects of ray tracing take lists of their own.
        if let (Some(given), Some(wanted)) = (tally.components, self.conversions().components(ty))
            && given != wanted
            && ty.as_object().is_none()
        {
            self.fail_at(list, Failure::Components { ty, wanted, given });
        }
        let value = match tally.leaves[..] {
            [only] if ty.shape() == Some(Shape::Scalar) => only.converted(ty),
            _ => tally.leaves.into_iter().fold(Value::Constant, Value::with),
        };
        self.body[list].ty = ty;
        self.body[list].value = value;
        list
    }

    fn count_leaves(&self, expr: ExprId, tally: &mut Tally) {
        if let ExprKind::List(items) = self.body[expr].kind {
            for &item in &self.body[items] {
                self.count_leaves(item, tally);
            }
            return;
        }
        tally.components = match (
            tally.components,
            self.conversions().components(self.ty(expr)),
        ) {
            (Some(sum), Some(more)) => Some(sum.saturating_add(more)),
            _ => None,
        };
        tally.leaves.push(self.value(expr));
    }

    /// The length that an array needs in order to hold this many scalars.
    fn length_for(&self, array: Type, components: Option<usize>) -> Length {
        let Type::Array(array) = array else {
            return Length::Unknown;
        };
        match (components, self.conversions().components(array.element)) {
            (Some(given), Some(each @ 1..)) => Length::Known(given.div_ceil(each) as u32),
            _ => Length::Unknown,
        }
    }
}
