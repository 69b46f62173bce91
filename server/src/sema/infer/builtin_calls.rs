//! Chooses among the rows of a builtin function or method, and calls the one that is chosen.

use std::sync::Arc;

use super::call_site::CallSite;
use crate::dialect::{Feature, Obstacle};
use crate::sema::matching::Fit;
use crate::sema::{
    Bindings, BuiltinCall, Callee, Checker, ExprId, Failure, Heading, Mismatch, Resolution, Type,
    Value,
};
use crate::tables::builtins::{Builtin, Tags};
use crate::tables::numeric::{Scalar, Shape};
use crate::tables::objects::Traits;
use crate::tables::signature::{Parameter, Role, Signature};

#[derive(Clone, Copy)]
struct Candidate {
    signature: &'static Signature,
    bindings: Bindings,
    fit: Fit,
    obstacle: Option<Obstacle>,
}

impl Candidate {
    fn parameters(&self) -> impl Iterator<Item = &'static Parameter> + use<> {
        let kind = self.bindings.object.map(|object| object.kind);
        self.signature.parameters_for(kind)
    }
}

impl Checker<'_> {
    fn candidates(
        &self,
        builtin: &'static Builtin,
        site: &CallSite,
    ) -> impl Iterator<Item = Candidate> {
        let start = Bindings {
            object: site
                .receiver
                .and_then(|receiver| self.ty(receiver).as_object()),
            template_argument: site
                .template_arguments
                .first()
                .map(|argument| argument.ty()),
            ..Bindings::default()
        };
        let stage = self.dialect.stage_of_text();
        builtin.rows().iter().map(move |signature| {
            let mut bindings = start;
            let fit = self
                .conversions()
                .fit(signature, &site.types, &mut bindings);
            let obstacle = match fit {
                Fit::Object => None,
                _ => signature.gate.obstacle_in(self.dialect, stage),
            };
            Candidate {
                signature,
                bindings,
                fit,
                obstacle,
            }
        })
    }

    /// The rows that fit come first, and among them those that are declared. Then comes the closest.
    fn best_candidate(&self, builtin: &'static Builtin, site: &CallSite) -> Option<Candidate> {
        self.candidates(builtin, site).min_by_key(|candidate| {
            let fits = candidate.fit.fits();
            let undeclared = if fits && self.hides_closed_rows() {
                candidate.obstacle
            } else {
                None
            };
            // A row that takes anything is close to every mistake, and explains none.
            let is_remote = !fits
                && (candidate.fit == Fit::Object || candidate.signature.takes_unmodelled_types());
            (
                !fits,
                undeclared,
                is_remote,
                candidate.fit,
                candidate.obstacle,
            )
        })
    }

    fn hides_closed_rows(&self) -> bool {
        !self.dialect.habits().declares_all_builtins
    }

    pub(super) fn builtin_fit(&self, builtin: &'static Builtin, site: &CallSite) -> Fit {
        match self.best_candidate(builtin, site) {
            Some(best) if best.obstacle.is_none() => best.fit,
            _ => Fit::Object,
        }
    }

    pub(super) fn call_builtin(&mut self, builtin: &'static Builtin, mut site: CallSite) -> ExprId {
        let Some(best) = self.best_candidate(builtin, &site) else {
            return self.unresolved_call(site);
        };
        let callee = Callee::Builtin(Arc::new(self.describe_call(builtin, &best, &site)));
        if !best.fit.fits() {
            self.misfit(builtin, &best, &site);
            return self.failed_call(site, callee);
        }
        let is_open = self.require_entry(site.name_tokens(), &best.signature.gate, builtin);
        if !is_open && self.hides_closed_rows() {
            return self.failed_call(site, callee);
        }
        let is_sure = !site.types.iter().any(|ty| ty.is_opaque_to_us());
        let mut result = self.builtin_type(best.signature.result, &best.bindings);
        if !is_sure && !self.is_only_result(builtin, &best, result, &site) {
            result = self.result_for_any_texture(builtin);
        }
        let value = self.value_of_call(builtin, &best, result, &site);
        let is_generic = best.signature.constraints[0].is_some();
        for (parameter, argument) in best.parameters().zip(&mut site.arguments) {
            if is_sure || parameter.passing.writes() && !is_generic {
                *argument = self.pass_argument(
                    *argument,
                    best.bindings.resolve(parameter.ty),
                    parameter.passing,
                );
            }
        }
        let resolution = if is_sure {
            Resolution::Sure
        } else {
            Resolution::Likely
        };
        self.add_call(site, callee, resolution, result, value)
    }

    fn result_for_any_texture(&self, builtin: &Builtin) -> Type {
        let reads_floats = self.dialect.target.host.has_only_float_textures
            && builtin.has(Tags::Filters | Tags::Addresses);
        if reads_floats {
            Scalar::F32.with(Shape::Vector(4)).into()
        } else {
            Type::Unknown
        }
    }

    /// Whether the call has this type whatever its unknown arguments are.
    fn is_only_result(
        &self,
        builtin: &'static Builtin,
        best: &Candidate,
        result: Type,
        site: &CallSite,
    ) -> bool {
        let is_generic = best.signature.constraints.iter().any(Option::is_some);
        if is_generic && result != Type::Void {
            return false;
        }
        let mut fitting = self
            .candidates(builtin, site)
            .filter(|other| other.fit.fits());
        fitting.all(|other| other.bindings.resolve(other.signature.result) == result)
    }

    fn value_of_call(
        &self,
        builtin: &Builtin,
        best: &Candidate,
        result: Type,
        site: &CallSite,
    ) -> Value {
        if result == Type::Unknown {
            return Value::Constant;
        }
        if best.bindings.object.is_some() || site.arguments.is_empty() {
            return Value::Varying;
        }
        match self.fold(builtin, site) {
            Some(value) => Value::Int(value).converted(result),
            None => self.combined_value(&site.arguments),
        }
    }

    /// Computes the few builtins that the sizes of arrays tend to depend on.
    fn fold(&self, builtin: &Builtin, site: &CallSite) -> Option<i64> {
        let int = |position: usize| self.value(*site.arguments.get(position)?).int();
        let first = int(0)?;
        match builtin.name.as_str() {
            "min" => Some(first.min(int(1)?)),
            "max" => Some(first.max(int(1)?)),
            "abs" => first.checked_abs(),
            _ => None,
        }
    }

    fn describe_call(
        &self,
        builtin: &'static Builtin,
        best: &Candidate,
        site: &CallSite,
    ) -> BuiltinCall {
        let mut offsets = Value::Constant;
        for (parameter, &argument) in best.parameters().zip(&site.arguments) {
            if parameter.is_offset() {
                offsets = offsets.with(self.value(argument));
            }
        }
        let position = best.signature.object_position().unwrap_or(0);
        let holder = site.receiver.or(site.arguments.get(position).copied());
        let has_only_arguments = !site.arguments.is_empty() && best.bindings.object.is_none();
        BuiltinCall {
            builtin,
            signature: best.signature,
            bindings: best.bindings,
            arguments: site.arguments.len(),
            offsets,
            resource: holder.and_then(|holder| self.body.root_variable(holder)),
            resolved: best.fit.fits(),
            constant: has_only_arguments && self.combined_value(&site.arguments).is_constant(),
        }
    }

    fn misfit(&mut self, builtin: &'static Builtin, closest: &Candidate, site: &CallSite) {
        let object = closest.bindings.object;
        let is_half_shadow_lookup = object.is_some_and(|object| object.kind.is(Traits::Shadow))
            && site.types.get(1).and_then(|ty| ty.scalar()) == Some(Scalar::F16);
        if is_half_shadow_lookup && self.allows(Feature::HalfShadowLookups) {
            return;
        }
        if let (Fit::Object, Some(object)) = (closest.fit, object) {
            return self.fail(
                site.name_tokens(),
                Failure::TextureMember {
                    object,
                    member: builtin,
                },
            );
        }
        let argument = closest.fit.first_wrong_argument();
        let parameter = argument.and_then(|position| closest.parameters().nth(position));
        let mismatch = Mismatch {
            closest: Heading::of_builtin(builtin, closest.signature, &closest.bindings),
            declared: None,
            builtin: Some(builtin),
            overloads: builtin.rows().len(),
            arguments: site.types.clone(),
            argument,
            role: parameter.map_or(Role::Other, |parameter| parameter.role),
            object,
        };
        self.mismatch(mismatch, closest.fit, site);
    }
}
