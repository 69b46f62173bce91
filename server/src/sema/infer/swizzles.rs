//! Swizzles of vectors and matrices.

use crate::dialect::Feature;
use crate::sema::{Checker, Components, ExprId, ExprKind, Failure, SwizzleProblem, Type, Value};
use crate::syntax::{TokenId, Tokens};
use crate::tables::numeric::{Numeric, Shape};

impl Checker<'_> {
    pub(super) fn swizzle(
        &mut self,
        base: ExprId,
        of: Numeric,
        token: TokenId,
        at: Tokens,
    ) -> ExprId {
        let letters = self.name(token);
        let components = match self.components(&letters, of.shape) {
            Ok(components) => components,
            Err(problem) => {
                self.fail(
                    token,
                    Failure::Swizzle {
                        base: of,
                        letters,
                        problem,
                    },
                );
                return self.hole(&[base], at);
            }
        };
        if of.shape == Shape::Scalar {
            self.require_feature(token, Feature::ScalarSwizzles);
        }
        let picked = components.as_slice();
        let ty: Type = of.scalar.with(Shape::of(picked.len() as u16)).into();
        let value = swizzled(self.value(base), picked, ty);
        self.add(ExprKind::Swizzle { base, components }, ty, value, at)
    }

    fn components(&self, letters: &str, shape: Shape) -> Result<Components, SwizzleProblem> {
        match shape {
            Shape::Matrix { rows, columns } if self.allows(Feature::MatrixSwizzles) => {
                let elements = letters
                    .strip_prefix('_')
                    .ok_or(SwizzleProblem::NotAComponent)?;
                let counts_from_zero = elements.starts_with('m');
                if elements
                    .split('_')
                    .any(|element| element.starts_with('m') != counts_from_zero)
                {
                    return Err(SwizzleProblem::MixedSets);
                }
                gather(
                    elements
                        .split('_')
                        .map(|element| matrix_element(element, rows, columns)),
                )
            }
            Shape::Matrix { .. } => Err(SwizzleProblem::NotAComponent),
            _ => vector_components(
                letters,
                shape.components(),
                self.dialect.spelling().swizzle_sets,
            ),
        }
    }
}

fn swizzled(value: Value, picked: &[u8], ty: Type) -> Value {
    let Value::Ints(values) = value else {
        return value.converted(ty);
    };
    let pick = |position: usize| {
        picked
            .get(position)
            .map_or(0, |&from| values[usize::from(from) % 4])
    };
    match picked {
        [_] => Value::Int(pick(0).into()).converted(ty),
        _ => Value::Ints(std::array::from_fn(pick)),
    }
}

fn gather(
    each: impl Iterator<Item = Result<u8, SwizzleProblem>>,
) -> Result<Components, SwizzleProblem> {
    let mut components = Components::default();
    let mut has_room = true;
    for component in each {
        has_room &= components.push(component?);
    }
    if !has_room {
        return Err(SwizzleProblem::TooLong);
    }
    Ok(components)
}

fn vector_components(
    letters: &str,
    size: u16,
    sets: &[&str],
) -> Result<Components, SwizzleProblem> {
    let position = |set: &str, letter: u8| set.bytes().position(|known| known == letter);
    let has_all = |set: &&&str| {
        letters
            .bytes()
            .all(|letter| position(set, letter).is_some())
    };
    let Some(set) = sets.iter().find(has_all) else {
        let is_known = |letter: u8| sets.iter().any(|set| position(set, letter).is_some());
        if letters.bytes().all(is_known) {
            return Err(SwizzleProblem::MixedSets);
        }
        return Err(SwizzleProblem::NotAComponent);
    };
    gather(letters.bytes().map(|letter| match position(set, letter) {
        Some(position) if position < size.into() => Ok(position as u8),
        _ => Err(SwizzleProblem::Beyond(letter.into())),
    }))
}

/// `m00` counts from 0, and `11` from 1.
fn matrix_element(text: &str, rows: u8, columns: u8) -> Result<u8, SwizzleProblem> {
    let (digits, first) = match text.strip_prefix('m') {
        Some(digits) => (digits, b'0'),
        None => (text, b'1'),
    };
    let &[row @ b'0'..=b'9', column @ b'0'..=b'9'] = digits.as_bytes() else {
        return Err(SwizzleProblem::NotAComponent);
    };
    let index = |digit: u8, count: u8| match digit.checked_sub(first) {
        Some(index) if index < count => Ok(index),
        _ => Err(SwizzleProblem::Beyond(digit.into())),
    };
    Ok(index(row, rows)? * 4 + index(column, columns)?)
}
