//! Fits the arguments of a call to a builtin's generic signature.

use super::convert::{Conversions, Cost, common_shape};
use super::types::{Length, Object, Type};
use crate::tables::numeric::{Scalar, Shape};
use crate::tables::objects::{Element, Traits};
use crate::tables::signature::{
    Constraint, Parameter, Passing, Pattern, ScalarPattern, ShapeClass, ShapePattern, Signature,
    Size, TypePattern, TypeVariable,
};

/// What a call makes of a signature's variables.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bindings {
    pub scalars: [Option<Scalar>; 2],
    pub shapes: [Option<Shape>; 2],
    pub sizes: [Option<u16>; 3],
    pub object: Option<&'static Object>,
    pub template_argument: Option<Type>,
}

impl Bindings {
    pub fn scalar(&self, pattern: ScalarPattern) -> Option<Scalar> {
        match pattern {
            ScalarPattern::Fixed(scalar) => Some(scalar),
            ScalarPattern::Of(variable) => self.scalars[variable],
            ScalarPattern::OfObject => self.object?.element.scalar(),
        }
    }

    fn size(&self, size: Size) -> Option<u16> {
        match size {
            Size::Fixed(size) => Some(size),
            Size::Variable(variable) => self.sizes[variable],
            Size::Extent { extent, plus } => Some(self.object?.kind.extent(extent) + plus),
        }
    }

    pub fn shape(&self, pattern: ShapePattern) -> Option<Shape> {
        match pattern {
            ShapePattern::Fixed(shape) => Some(shape),
            ShapePattern::Of(variable) => self.shapes[variable],
            ShapePattern::Vector(size) => self.size(size).map(Shape::of),
            ShapePattern::Matrix(rows, columns) => Some(Shape::Matrix {
                rows: self.size(rows)? as u8,
                columns: self.size(columns)? as u8,
            }),
        }
    }

    /// `Unknown` where a variable is unbound, and for a builtin struct, which only the model can make.
    pub fn resolve(&self, ty: TypePattern) -> Type {
        let element = match ty.pattern {
            Pattern::Void => Some(Type::Void),
            Pattern::Any | Pattern::Struct(_) => None,
            Pattern::Numeric(scalar, shape) => self
                .scalar(scalar)
                .zip(self.shape(shape))
                .map(|(scalar, shape)| scalar.with(shape).into()),
            Pattern::Object => self.object.map(Type::Object),
            Pattern::Texel => self.object.map(|object| object.element),
            Pattern::TemplateArgument => Some(self.template_argument.unwrap_or(Scalar::U32.into())),
            Pattern::Kind(kind) if kind.element == Element::Required => Some(Type::object(
                kind,
                self.object.map_or(Type::Unknown, |object| object.element),
            )),
            Pattern::Kind(kind) => Some(Type::plain_object(kind)),
        };
        let element = element.unwrap_or_default();
        ty.array.map_or(element, |length| {
            Type::array(element, length.map_or(Length::Unsized, Length::Known))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Fits(Cost),
    /// How many arguments do not fit, and the first of them.
    Arguments {
        wrong: usize,
        first: usize,
    },
    /// By how much the number of arguments is off, and how many of those given do not fit.
    Count {
        off_by: usize,
        wrong: usize,
    },
    /// The signature is for other objects.
    Object,
}

impl Fit {
    /// Sums up what each argument costs, where `None` does not fit.
    pub fn of(costs: impl Iterator<Item = Option<Cost>>, off_by: usize) -> Fit {
        let (mut total, mut wrong, mut first) = (Cost::EXACT, 0, None);
        for (position, cost) in costs.enumerate() {
            match cost {
                Some(cost) => total = total + cost,
                None => (wrong, first) = (wrong + 1, first.or(Some(position))),
            }
        }
        match first {
            _ if off_by > 0 => Fit::Count { off_by, wrong },
            Some(first) => Fit::Arguments { wrong, first },
            None => Fit::Fits(total),
        }
    }
}

impl Conversions<'_> {
    /// `bindings` comes with the receiver and template argument, and leaves with all that the arguments settle.
    pub fn fit(&self, signature: &Signature, arguments: &[Type], bindings: &mut Bindings) -> Fit {
        if let Some(position) = signature.object_position() {
            bindings.object = arguments.get(position).and_then(|ty| ty.as_object());
        }
        if bindings
            .object
            .is_some_and(|object| !signature.admits(object.kind))
        {
            return Fit::Object;
        }
        let parameters = signature.parameters_for(bindings.object.map(|object| object.kind));
        let (least, most) = parameters.clone().fold((0, 0), |(least, most), parameter| {
            (least + usize::from(!parameter.optional), most + 1)
        });
        let too_many = if signature.variadic {
            0
        } else {
            arguments.len().saturating_sub(most)
        };
        let pairs = parameters.zip(arguments.iter().copied());
        self.bind_shapes(signature, pairs.clone(), bindings);
        for (variable, constraint) in signature.constraints.iter().enumerate() {
            bindings.scalars[variable] = constraint
                .as_ref()
                .and_then(|constraint| self.bind_scalar(variable, constraint, pairs.clone()));
        }
        Fit::of(
            pairs.map(|(parameter, argument)| self.pass(argument, parameter, bindings)),
            least.saturating_sub(arguments.len()) + too_many,
        )
    }

    fn bind_shapes<'s>(
        &self,
        signature: &Signature,
        pairs: impl Iterator<Item = (&'s Parameter, Type)>,
        bindings: &mut Bindings,
    ) {
        let glsl = self.dialect.is_glsl();
        for (parameter, argument) in pairs {
            let (Pattern::Numeric(_, pattern), Some(numeric)) = (
                parameter.ty.pattern,
                element_of(parameter, argument).numeric(),
            ) else {
                continue;
            };
            let mut bind_size = |size: Size, given: u16| {
                if let Size::Variable(variable) = size {
                    bindings.sizes[variable] =
                        Some(bindings.sizes[variable].map_or(given, |earlier| {
                            if glsl { earlier } else { earlier.min(given) }
                        }));
                }
            };
            match (pattern, numeric.shape) {
                (ShapePattern::Vector(size), Shape::Vector(given)) => bind_size(size, given),
                (
                    ShapePattern::Matrix(rows, columns),
                    Shape::Matrix {
                        rows: given_rows,
                        columns: given_columns,
                    },
                ) => {
                    bind_size(rows, given_rows.into());
                    bind_size(columns, given_columns.into());
                }
                (ShapePattern::Of(variable), shape) => {
                    let class = signature.constraints[variable]
                        .as_ref()
                        .map_or(ShapeClass::All, |constraint| constraint.shapes);
                    let is_line = !glsl
                        && !matches!(
                            shape,
                            Shape::Matrix {
                                rows: 2..,
                                columns: 2..
                            }
                        );
                    let shape = if class.admits(shape) || !is_line {
                        shape
                    } else {
                        Shape::of(shape.components())
                    };
                    bindings.shapes[variable] = match bindings.shapes[variable] {
                        None => class.admits(shape).then_some(shape),
                        Some(earlier) if glsl || !class.admits(shape) => Some(earlier),
                        Some(earlier) => common_shape(earlier, shape).or(Some(earlier)),
                    };
                }
                _ => {}
            }
        }
    }

    fn bind_scalar<'s>(
        &self,
        variable: TypeVariable,
        constraint: &Constraint,
        pairs: impl Iterator<Item = (&'s Parameter, Type)> + Clone,
    ) -> Option<Scalar> {
        let given = pairs.filter_map(|(parameter, argument)| match parameter.ty.pattern {
            Pattern::Numeric(ScalarPattern::Of(used), _) if used == variable => {
                Some((parameter.passing, element_of(parameter, argument).scalar()?))
            }
            _ => None,
        });
        let allowed = |scalar: &Scalar| constraint.scalars.contains(scalar);
        if let Some((_, memory)) = given
            .clone()
            .find(|(passing, _)| *passing == Passing::Reference)
        {
            return Some(memory).filter(allowed);
        }
        let inputs = given
            .clone()
            .filter(|(passing, _)| *passing != Passing::Out)
            .map(|(_, scalar)| scalar);
        let first = inputs
            .clone()
            .next()
            .or(given.clone().next().map(|(_, scalar)| scalar))?;
        let common = inputs.fold(first, |common, scalar| {
            self.common_scalar(common, scalar).unwrap_or(common)
        });
        if allowed(&common) {
            return Some(common);
        }
        let is_met =
            |scalar: &Scalar| scalar.is_plain() || !self.dialect.is_glsl() || !common.is_plain();
        let costs = constraint
            .scalars
            .iter()
            .copied()
            .filter(is_met)
            .filter_map(|scalar| Some((self.scalar(common, scalar)?, scalar)));
        costs
            .min_by_key(|&(cost, _)| cost)
            .map(|(_, scalar)| scalar)
            .or(constraint.scalars.first().copied())
    }

    fn pass(&self, argument: Type, parameter: &Parameter, bindings: &Bindings) -> Option<Cost> {
        let element = element_of(parameter, argument);
        let fits = match parameter.ty.pattern {
            _ if argument.is_opaque_to_us()
                && !matches!(parameter.ty.pattern, Pattern::Kind(_))
                || matches!(argument, Type::Unknown) =>
            {
                true
            }
            Pattern::Any => argument != Type::Void,
            Pattern::Object => argument.as_object().is_some(),
            Pattern::Struct(name) => {
                matches!(element.decayed(), Type::Struct(id, _) if self.model.lineage(id).any(|id| self.model[id].name == name))
            }
            // Vulkan takes either kind of sampler.
            Pattern::Kind(kind) => element.as_object().is_some_and(|object| {
                object.kind == kind
                    || self.dialect.is_glsl()
                        && object.kind.is(Traits::Sampler)
                        && kind.is(Traits::Sampler)
            }),
            _ => {
                let wanted = bindings.resolve(parameter.ty);
                if matches!(wanted, Type::Unknown) {
                    return (parameter.ty.pattern == Pattern::Texel
                        || bindings.object.is_none() && is_sized_by_object(parameter))
                    .then_some(Cost::EXACT);
                }
                return self.pass_as(argument, wanted, parameter.passing);
            }
        };
        fits.then_some(Cost::EXACT)
    }

    /// What it costs to pass an argument for a parameter of type `wanted`.
    pub fn pass_as(&self, argument: Type, wanted: Type, passing: Passing) -> Option<Cost> {
        match passing {
            Passing::Out if self.dialect.is_glsl() => self.implicit(wanted, argument),
            Passing::InOut | Passing::Reference if self.dialect.is_glsl() => self
                .implicit(wanted, argument)
                .and(self.implicit(argument, wanted)),
            Passing::Out => self
                .implicit(wanted, argument)
                .or_else(|| self.implicit(argument, wanted)),
            _ => self.implicit(argument, wanted),
        }
    }
}

fn element_of(parameter: &Parameter, argument: Type) -> Type {
    if parameter.ty.array.is_some() {
        argument.innermost()
    } else {
        argument
    }
}

fn is_sized_by_object(parameter: &Parameter) -> bool {
    matches!(
        parameter.ty.pattern,
        Pattern::Numeric(ScalarPattern::OfObject, _)
            | Pattern::Numeric(_, ShapePattern::Vector(Size::Extent { .. }))
    )
}
