//! Calls of builtin functions and methods.

use std::sync::Arc;

use super::calls::CallSite;
use super::expressions::Operand;
use super::matching::{Bindings, Fit};
use super::places::Place;
use super::{
    BuiltinCall, Checker, ConstantNeed, Construct, Failure, Heading, Mismatch, Referent, Subject,
    TemplateArgument, Type, UseKind, Value,
};
use crate::dialect::Obstacle;
use crate::tables::builtins::Builtin;
use crate::tables::numeric::Scalar;
use crate::tables::objects::Traits;
use crate::tables::signature::{Parameter, Passing, Pattern, Role, Signature};

/// The texel offsets that every GPU supports, except in gathers.
const OFFSETS: std::ops::RangeInclusive<i64> = -8..=7;

#[derive(Clone, Copy)]
struct Candidate {
    signature: &'static Signature,
    bindings: Bindings,
    fit: Fit,
    obstacle: Option<Obstacle>,
}

impl Candidate {
    fn fits(&self) -> bool {
        matches!(self.fit, Fit::Fits(_))
    }

    fn parameters(&self) -> impl Iterator<Item = &'static Parameter> + Clone + use<> {
        self.signature
            .parameters_for(self.bindings.object.map(|object| object.kind))
    }
}

impl Checker<'_> {
    /// The rows that fit and are available come first, then those that fit, then the closest.
    fn candidates(
        &self,
        builtin: &'static Builtin,
        start: Bindings,
        types: &[Type],
    ) -> impl Iterator<Item = Candidate> + Clone {
        let stage = self.dialect.target.stated.stage.filter(|_| self.glsl);
        builtin.rows().iter().map(move |signature| {
            let mut bindings = start;
            let fit = self.conversions().fit(signature, types, &mut bindings);
            let obstacle = if fit == Fit::Object {
                None
            } else {
                signature.gate.obstacle_in(self.dialect, stage)
            };
            Candidate {
                signature,
                bindings,
                fit,
                obstacle,
            }
        })
    }

    fn best_candidate(
        &self,
        builtin: &'static Builtin,
        start: Bindings,
        types: &[Type],
    ) -> Option<Candidate> {
        // An HLSL overload that needs a newer shader model is still the one that is chosen.
        let rank = |candidate: &Candidate| {
            (
                !candidate.fits(),
                candidate.obstacle.filter(|_| self.glsl && candidate.fits()),
                candidate.fit,
                candidate.obstacle,
            )
        };
        self.candidates(builtin, start, types).min_by_key(rank)
    }

    pub(super) fn builtin_fit(&self, builtin: &'static Builtin, site: &CallSite<'_>) -> Fit {
        let best = self.best_candidate(builtin, Bindings::default(), &site.types());
        best.filter(|candidate| candidate.obstacle.is_none())
            .map_or(Fit::Object, |candidate| candidate.fit)
    }

    pub(super) fn call_builtin(
        &mut self,
        builtin: &'static Builtin,
        receiver: Option<&Operand>,
        site: &CallSite<'_>,
    ) -> Operand {
        let template_argument = site.template_arguments.first().map(|argument| {
            if let TemplateArgument::Type(ty) = argument {
                *ty
            } else {
                Type::Unknown
            }
        });
        let start = Bindings {
            object: receiver.and_then(|receiver| receiver.ty.as_object()),
            template_argument,
            ..Bindings::default()
        };
        let types = site.types();
        let Some(best) = self.best_candidate(builtin, start, &types) else {
            return Operand::default();
        };
        let holder = receiver.or_else(|| {
            site.arguments
                .get(best.signature.object_position().unwrap_or(0))
        });
        let call = Arc::new(self.describe_call(builtin, &best, holder, site));
        site.name
            .inspect(|&token| self.note(token, Referent::Call(call.clone())));
        if !best.fits() {
            self.report_misfit(builtin, &best, site);
            return Operand::default();
        }
        let is_unsure = types.iter().any(|ty| ty.is_opaque_to_us());
        let gate = &best.signature.gate;
        if !self.require(site.name_tokens(), Subject::Name(builtin.name), gate) && self.glsl {
            return Operand::default();
        }
        let mut result = self.builtin_type(best.signature.result, &best.bindings);
        if is_unsure {
            let agrees = |other: Candidate| {
                !other.fits() || other.bindings.resolve(other.signature.result) == result
            };
            let is_generic = best.signature.constraints.iter().any(Option::is_some);
            if is_generic && result != Type::Void
                || !self.candidates(builtin, start, &types).all(agrees)
            {
                result = Type::Unknown;
            }
        }
        self.check_arguments(&best, site, is_unsure);
        if let Some(image) = holder.filter(|_| {
            self.glsl
                && best
                    .bindings
                    .object
                    .is_some_and(|object| object.kind.is(Traits::Storage))
        }) {
            let does = |instruction: &str| best.signature.lowering.contains(instruction);
            self.check_image_access(
                image,
                does("OpImageRead") || does("OpAtomic"),
                does("OpImageWrite") || does("OpAtomic"),
                site.name_tokens(),
            );
        }
        let value = match site
            .arguments
            .iter()
            .map(|argument| argument.value)
            .reduce(Value::with)
        {
            _ if result == Type::Unknown => Value::Constant,
            Some(value) if best.bindings.object.is_none() => {
                fold(builtin, site, result).unwrap_or(value.derived())
            }
            _ => Value::Varying,
        };
        self.note_computed(
            site.name_tokens(),
            if result.numeric().is_some() {
                result
            } else {
                Type::Unknown
            },
        );
        best.bindings.scalars[0]
            .inspect(|&scalar| self.note_computed(site.name_tokens(), scalar.into()));
        self.add_use(site.name_tokens(), UseKind::Builtin(call));
        // `Get()` gives the record itself, not a copy.
        let place = if builtin.name == "Get" {
            Place::default()
        } else {
            Place::TEMPORARY
        };
        Operand {
            ty: result,
            value,
            place,
            non_uniform: builtin.name == "NonUniformResourceIndex",
        }
    }

    fn describe_call(
        &self,
        builtin: &'static Builtin,
        candidate: &Candidate,
        holder: Option<&Operand>,
        site: &CallSite<'_>,
    ) -> BuiltinCall {
        let pairs = candidate.parameters().zip(site.arguments);
        let mut offsets = pairs
            .filter(|(parameter, _)| parameter.name.starts_with("offset"))
            .map(|(_, argument)| argument.value);
        BuiltinCall {
            builtin,
            signature: candidate.signature,
            bindings: candidate.bindings,
            arguments: site.arguments.len(),
            constant_offsets: offsets.clone().all(Value::is_constant),
            varying_offset: offsets.any(|value| value == Value::Varying),
            resource: holder.and_then(|holder| holder.place.root),
            payload: site.arguments.last().and_then(|last| last.place.root),
            resolved: candidate.fits(),
            constant: !site.arguments.is_empty()
                && candidate.bindings.object.is_none()
                && site
                    .arguments
                    .iter()
                    .all(|argument| argument.value.is_constant()),
        }
    }

    fn check_arguments(&mut self, candidate: &Candidate, site: &CallSite<'_>, is_unsure: bool) {
        for (position, parameter) in candidate
            .parameters()
            .enumerate()
            .take(site.arguments.len())
        {
            let (argument, at) = (&site.arguments[position], self.tokens(site.exprs[position]));
            let is_offset = parameter.role == Role::Offset;
            if !is_unsure
                || parameter.passing.writes() && candidate.signature.constraints[0].is_none()
            {
                let wanted = if parameter.ty.pattern == Pattern::Any {
                    Type::Unknown
                } else {
                    candidate.bindings.resolve(parameter.ty)
                };
                self.pass_argument(site, position, wanted, parameter.passing);
            }
            let is_local = argument
                .place
                .mention
                .and(argument.place.root)
                .is_some_and(|root| self.model[root].kind == super::VariableKind::Local);
            if self.glsl
                && is_local
                && parameter.passing == Passing::Reference
                && candidate.signature.lowering.contains("OpAtomic")
            {
                self.forbid(at, Construct::AtomicOnLocal);
            }
            if parameter.passing != Passing::Constant {
                continue;
            }
            if self.glsl
                && !argument.value.is_constant()
                && !(is_offset && self.dialect.enables("GL_EXT_texture_offset_non_const"))
            {
                self.fault(
                    at,
                    Failure::NotConstant(if is_offset {
                        ConstantNeed::Offset
                    } else {
                        ConstantNeed::Argument(parameter.name)
                    }),
                );
            }
            let size = argument
                .ty
                .numeric()
                .map_or(0, |numeric| numeric.shape.components().into());
            let outside = argument
                .value
                .ints(size)
                .and_then(|values| values.into_iter().find(|value| !OFFSETS.contains(value)));
            let is_kept = self.glsl
                || self.body.guard != super::Guard::Dead
                    && self.dialect.target.stated.api != Some(crate::dialect::Api::Vulkan);
            if let Some(value) = outside.filter(|_| {
                is_offset && is_kept && !candidate.signature.lowering.contains("Gather")
            }) {
                self.fault(
                    at,
                    Failure::OffsetRange {
                        value,
                        least: *OFFSETS.start(),
                        most: *OFFSETS.end(),
                    },
                );
            }
        }
    }

    fn report_misfit(&mut self, builtin: &'static Builtin, best: &Candidate, site: &CallSite<'_>) {
        // An includer may declare a function of this name.
        if self
            .dialect
            .target
            .host
            .doubts
            .contains(crate::source::Doubts::UNSEEN_INCLUDER)
            && best.bindings.object.is_none()
        {
            return;
        }
        // The tables lack AMD's shadow lookups, which take the reference apart from 16-bit coordinates.
        let is_half = |argument: &Operand| argument.ty.scalar() == Some(Scalar::F16);
        if best
            .bindings
            .object
            .is_some_and(|object| object.kind.is(Traits::Shadow))
            && site.arguments.get(1).is_some_and(is_half)
            && self.dialect.enables("GL_AMD_gpu_shader_half_float_fetch")
        {
            return;
        }
        if let (Fit::Object, Some(object)) = (best.fit, best.bindings.object) {
            return self.fault(
                site.name_tokens(),
                Failure::TextureMember {
                    object,
                    member: builtin.name,
                },
            );
        }
        let role = match best.fit {
            Fit::Arguments { first, .. } => best
                .parameters()
                .nth(first)
                .map_or(Role::Other, |parameter| parameter.role),
            _ => Role::Other,
        };
        let closest = Heading::of_builtin(builtin, best.signature, &best.bindings);
        let (overloads, object) = (builtin.rows().len(), best.bindings.object);
        self.mismatch(
            Mismatch {
                closest,
                declared: None,
                overloads,
                arguments: site.types(),
                argument: None,
                role,
                object,
            },
            best.fit,
            site,
        );
    }
}

/// The few builtins whose value array sizes tend to depend on.
fn fold(builtin: &Builtin, site: &CallSite<'_>, result: Type) -> Option<Value> {
    let int = |position: usize| site.arguments.get(position)?.value.int();
    let value = match builtin.name.as_str() {
        "min" => int(0)?.min(int(1)?),
        "max" => int(0)?.max(int(1)?),
        "abs" => int(0)?.checked_abs()?,
        _ => return None,
    };
    Some(Value::Int(value).converted(result))
}
