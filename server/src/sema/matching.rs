//! Fits the arguments of a call to a builtin's generic signature.

use super::convert::{Conversions, Cost, common_shape};
use super::{Length, Object, Type};
use crate::dialect::Feature;
use crate::tables::numeric::{Scalar, Shape};
use crate::tables::objects::{Element, ObjectKind, Traits};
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
        let element = self.resolve_element(ty.pattern).unwrap_or_default();
        match ty.array {
            None => element,
            Some(None) => Type::array(element, Length::Unsized),
            Some(Some(length)) => Type::array(element, Length::Known(length)),
        }
    }

    fn resolve_element(&self, pattern: Pattern) -> Option<Type> {
        Some(match pattern {
            Pattern::Void => Type::Void,
            Pattern::Any | Pattern::Struct(_) => return None,
            Pattern::Numeric(scalar, shape) => self.scalar(scalar)?.with(self.shape(shape)?).into(),
            Pattern::Object => Type::Object(self.object?),
            Pattern::Texel => self.object?.element,
            Pattern::TemplateArgument => self.template_argument.unwrap_or(Scalar::U32.into()),
            Pattern::Kind(kind) if kind.element == Element::Required => Type::object(
                kind,
                self.object.map_or(Type::Unknown, |object| object.element),
            ),
            Pattern::Kind(kind) => Type::plain_object(kind),
        })
    }
}

/// From the best to the worst.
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
        let mut total = Cost::EXACT;
        let mut wrong = 0;
        let mut first = None;
        for (position, cost) in costs.enumerate() {
            if let Some(cost) = cost {
                total = total + cost;
            } else {
                wrong += 1;
                first.get_or_insert(position);
            }
        }
        match first {
            _ if off_by > 0 => Fit::Count { off_by, wrong },
            Some(first) => Fit::Arguments { wrong, first },
            None => Fit::Fits(total),
        }
    }

    pub fn fits(self) -> bool {
        matches!(self, Fit::Fits(_))
    }

    pub fn is_exact(self) -> bool {
        self == Fit::Fits(Cost::EXACT)
    }

    pub fn first_wrong_argument(self) -> Option<usize> {
        match self {
            Fit::Arguments { first, .. } => Some(first),
            _ => None,
        }
    }
}

impl Conversions<'_> {
    /// `bindings` comes with the receiver and template argument, and leaves with all that the arguments settle.
    pub fn fit(&self, signature: &Signature, arguments: &[Type], bindings: &mut Bindings) -> Fit {
        if let Some(position) = signature.object_position() {
            bindings.object = arguments.get(position).and_then(|ty| ty.as_object());
        }
        let kind = bindings.object.map(|object| object.kind);
        if kind.is_some_and(|kind| !signature.admits(kind)) {
            return Fit::Object;
        }
        let pairs = signature
            .parameters_for(kind)
            .zip(arguments.iter().copied());
        for (parameter, argument) in pairs.clone() {
            self.bind_shape(signature, parameter, argument, bindings);
        }
        for (variable, constraint) in signature.constraints.iter().enumerate() {
            if let Some(constraint) = constraint {
                bindings.scalars[variable] = self.bind_scalar(variable, constraint, pairs.clone());
            }
        }
        let costs = pairs.map(|(parameter, argument)| self.pass(argument, parameter, bindings));
        Fit::of(costs, count_is_off_by(signature, kind, arguments.len()))
    }

    fn bind_shape(
        &self,
        signature: &Signature,
        parameter: &Parameter,
        argument: Type,
        bindings: &mut Bindings,
    ) {
        let Pattern::Numeric(_, pattern) = parameter.ty.pattern else {
            return;
        };
        let Some(given) = element_of(parameter, argument).numeric() else {
            return;
        };
        match (pattern, given.shape) {
            (ShapePattern::Vector(size), Shape::Vector(given)) => {
                self.bind_size(size, given, bindings)
            }
            (ShapePattern::Matrix(row_size, column_size), Shape::Matrix { rows, columns }) => {
                self.bind_size(row_size, rows.into(), bindings);
                self.bind_size(column_size, columns.into(), bindings);
            }
            (ShapePattern::Of(variable), shape) => {
                let constraint = signature.constraints[variable].as_ref();
                let class = constraint.map_or(ShapeClass::All, |constraint| constraint.shapes);
                bindings.shapes[variable] =
                    self.merge_shape(bindings.shapes[variable], shape, class);
            }
            _ => {}
        }
    }

    fn bind_size(&self, size: Size, given: u16, bindings: &mut Bindings) {
        let Size::Variable(variable) = size else {
            return;
        };
        let bound = bindings.sizes[variable].get_or_insert(given);
        if self.allows(Feature::ImplicitReshaping) {
            *bound = given.min(*bound);
        }
    }

    fn merge_shape(
        &self,
        earlier: Option<Shape>,
        mut given: Shape,
        class: ShapeClass,
    ) -> Option<Shape> {
        let reshapes = self.allows(Feature::ImplicitReshaping);
        if reshapes && given.is_line() && !class.admits(given) {
            given = Shape::of(given.components());
        }
        match earlier {
            _ if !class.admits(given) => earlier,
            None => Some(given),
            Some(earlier) if reshapes => common_shape(earlier, given).or(Some(earlier)),
            Some(_) => earlier,
        }
    }

    fn bind_scalar<'s>(
        &self,
        variable: TypeVariable,
        constraint: &Constraint,
        pairs: impl Iterator<Item = (&'s Parameter, Type)>,
    ) -> Option<Scalar> {
        let mut of_inputs: Option<Scalar> = None;
        let mut of_first_output: Option<Scalar> = None;
        for (parameter, argument) in pairs {
            if !matches!(parameter.ty.pattern, Pattern::Numeric(ScalarPattern::Of(used), _) if used == variable)
            {
                continue;
            }
            let Some(given) = element_of(parameter, argument)
                .scalar()
                .map(Scalar::unpacked)
            else {
                continue;
            };
            match (parameter.passing, of_inputs) {
                // Memory cannot be converted, so it decides alone.
                (Passing::Reference, _) => {
                    return constraint.scalars.contains(&given).then_some(given);
                }
                (Passing::Out, _) => of_first_output = of_first_output.or(Some(given)),
                (_, None) => of_inputs = Some(given),
                (_, Some(common)) => of_inputs = self.common_scalar(common, given).or(of_inputs),
            }
        }
        self.nearest_allowed(of_inputs.or(of_first_output)?, constraint)
    }

    fn nearest_allowed(&self, given: Scalar, constraint: &Constraint) -> Option<Scalar> {
        if constraint.scalars.contains(&given) {
            return Some(given);
        }
        // A type that needs an extension is chosen only when an argument has such a type.
        let takes_any = self.allows(Feature::Narrowing) || !given.is_plain();
        let candidates = constraint
            .scalars
            .iter()
            .filter(|scalar| takes_any || scalar.is_plain());
        let costs = candidates.filter_map(|&scalar| Some((self.scalar(given, scalar)?, scalar)));
        match costs.min_by_key(|&(cost, _)| cost) {
            Some((_, cheapest)) => Some(cheapest),
            None => constraint.scalars.first().copied(),
        }
    }

    fn pass(&self, argument: Type, parameter: &Parameter, bindings: &Bindings) -> Option<Cost> {
        let pattern = parameter.ty.pattern;
        let element = element_of(parameter, argument);
        let fits = match pattern {
            _ if argument == Type::Unknown => true,
            Pattern::Kind(kind) => element
                .as_object()
                .is_some_and(|object| self.serves_as(object.kind, kind)),
            _ if argument.is_opaque_to_us() => true,
            Pattern::Any => argument != Type::Void,
            Pattern::Object => argument.as_object().is_some(),
            Pattern::Struct(name) => element
                .decayed()
                .as_struct()
                .is_some_and(|id| self.model.lineage(id).any(|id| self.model[id].name == name)),
            _ => match bindings.resolve(parameter.ty) {
                Type::Unknown => {
                    pattern == Pattern::Texel
                        || bindings.object.is_none() && is_sized_by_object(pattern)
                }
                wanted => return self.pass_as(argument, wanted, parameter.passing),
            },
        };
        fits.then_some(Cost::EXACT)
    }

    fn serves_as(&self, given: &ObjectKind, wanted: &ObjectKind) -> bool {
        let are_samplers = given.is(Traits::Sampler) && wanted.is(Traits::Sampler);
        given == wanted || are_samplers && self.allows(Feature::SamplersForAnyUse)
    }

    /// What it costs to pass an argument for a parameter of type `wanted`.
    pub fn pass_as(&self, argument: Type, wanted: Type, passing: Passing) -> Option<Cost> {
        let inward = || self.implicit(argument, wanted);
        let outward = || self.implicit(wanted, argument);
        let is_loose = self.allows(Feature::LooseOutArguments);
        match passing {
            Passing::Out if is_loose => outward().or_else(inward),
            Passing::Out => outward(),
            Passing::InOut | Passing::Reference if !is_loose => outward().and(inward()),
            _ => inward(),
        }
    }
}

fn count_is_off_by(signature: &Signature, kind: Option<&ObjectKind>, given: usize) -> usize {
    let mut least: usize = 0;
    let mut most = 0;
    for parameter in signature.parameters_for(kind) {
        least += usize::from(!parameter.optional);
        most += 1;
    }
    if given > most && !signature.variadic {
        return given - most;
    }
    least.saturating_sub(given)
}

fn element_of(parameter: &Parameter, argument: Type) -> Type {
    if parameter.ty.array.is_some() {
        argument.innermost()
    } else {
        argument
    }
}

fn is_sized_by_object(pattern: Pattern) -> bool {
    matches!(
        pattern,
        Pattern::Numeric(ScalarPattern::OfObject, _)
            | Pattern::Numeric(_, ShapePattern::Vector(Size::Extent { .. }))
    )
}
