use std::ops::Range;

use crate::dialect::{Api, Feature, Stage, StageSet};
use crate::reflect::{Reach, Varying, varyings};
use crate::rules::support::neighbours::overlap;
use crate::rules::{Diagnostic, Fix, Hook, Level, Report, Rule, Shader, listed};
use crate::sema::Type;
use crate::source::{Name, Premise, Span, nearest};
use crate::tables::numeric::{Class, Shape};
use crate::tables::semantics::{self, Semantic, Tags};
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "semantic",
    level: Level::Error,
    explanation: "An entry point's input or output has no semantic, a misspelled one, one that \
        its stage does not have in that direction, or one that is already taken.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main() : SV_Targte {
    return 1;
}",
        "// dxc: -T ps_6_6 -E main
float4 main() : SV_Target {
    return 1;
}",
    ],
    hooks: &[
        Hook::EntryPoint(check_signature),
        Hook::Shader(check_spelling),
    ],
};

const LAST_TARGET: u32 = 7;

/// One input or output of an entry point.
struct Checked<'a, 'unit> {
    shader: &'a Shader<'unit>,
    stage: Stage,
    entry: Name,
    varying: &'a Varying<'a>,
}

fn check_signature(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let entry = &shader.model[reach.entry.function];
    let Some(stage) = reach.entry.stage else {
        return;
    };
    if !shader.allows(Feature::Semantics) || !reach.entry.is_sure || entry.is_doubtful() {
        return;
    }
    for function in reach.entry.functions(shader.model) {
        let all = varyings(shader.model, function, stage);
        for (position, varying) in all.iter().enumerate() {
            Checked {
                shader,
                stage,
                entry: entry.name,
                varying,
            }
            .check(&all[..position], report);
        }
    }
}

/// Outside an entry point DXC ignores a semantic, but a misspelled one is still a mistake.
fn check_spelling(shader: &Shader<'_>, report: &mut Report) {
    let of_variables = shader
        .model
        .marked_variables()
        .map(|variable| variable.details());
    let of_functions = shader
        .model
        .functions
        .iter()
        .map(|function| function.details());
    for (span, name) in of_variables
        .chain(of_functions)
        .filter_map(|details| details.semantic)
    {
        if semantics::is_system_value(&name) && semantics::find(&name).is_none() {
            let diagnostic = misspelled(span, name, report);
            let has_near_miss = diagnostic.help.is_some();
            diagnostic.error_if(has_near_miss && shader.stated().compiler.is_none());
        }
    }
}

fn misspelled(span: Span, name: Name, report: &mut Report) -> &mut Diagnostic {
    let (base, _) = semantics::split(&name);
    let near = nearest(
        base,
        semantics::table().iter().map(|entry| entry.name.as_str()),
    );
    let with_index = near.map(|near| format!("{near}{}", &name[base.len()..]));
    report
        .at(span, format!("`{name}` is no system value"))
        .suggest(with_index.as_deref())
}

impl Checked<'_, '_> {
    fn noun(&self) -> &'static str {
        if self.varying.output {
            "output"
        } else {
            "input"
        }
    }

    fn is_pixel_output(&self) -> bool {
        self.stage == Stage::Fragment && self.varying.output
    }

    /// Whether the validator of DXIL looks at this signature.
    fn is_validated(&self) -> bool {
        let stated = self.shader.stated();
        stated.api == Some(Api::Direct3D) && !stated.skip_validation && !stated.library
    }

    fn check(&self, earlier: &[Varying<'_>], report: &mut Report) {
        if self.varying.details.is(Qualifiers::REPLACES_SEMANTIC) {
            return;
        }
        let Some((span, name)) = self.varying.semantic else {
            return self.lacks_semantic(report);
        };
        let is_reported = if semantics::is_system_value(&name) {
            self.check_system_value(span, name, report)
        } else {
            self.check_own_semantic(span, name, report)
        };
        if !is_reported {
            self.check_unique(span, name, earlier, report);
        }
    }

    fn lacks_semantic(&self, report: &mut Report) {
        if !self.shader.may_rest_on(Premise::AllMacros) {
            return;
        }
        let Checked { entry, varying, .. } = *self;
        let what = if varying.parameter.is_none() && varying.name == entry {
            "the result".into()
        } else {
            format!("the {} `{}`", self.noun(), varying.name)
        };
        let example = if self.is_pixel_output() {
            "SV_Target"
        } else {
            "TEXCOORD0"
        };
        report
            .at(
                varying.span,
                format!("{what} of the entry point `{entry}` needs a semantic"),
            )
            .help(format!("add one, such as `: {example}`"))
            .rests_on(Premise::WholeShader);
    }

    /// Returns whether it reported anything.
    fn check_system_value(&self, span: Span, name: Name, report: &mut Report) -> bool {
        let Some(known) = semantics::find(&name) else {
            misspelled(span, name, report);
            return true;
        };
        let target = self.shader.unit.target();
        if known.row_for(self.stage, self.varying.output).is_none() {
            let message = format!(
                "`{}` cannot be an {} of a {} shader",
                known.name,
                self.noun(),
                self.stage.row().hlsl
            );
            // Cg's compilers drop what a stage cannot have.
            report
                .at(span, message)
                .help(places(known))
                .error_if(!target.host.takes_cg);
            return true;
        }
        if target.is_shader_model_6()
            && self.is_validated()
            && !self.varying.inherits_semantic
            && let Some(wanted) = self.unmet_need(known, name)
        {
            report.at(span, format!("`{}` needs {wanted}", known.name));
            return true;
        }
        false
    }

    /// What the validator asks of a system value, if this one falls short.
    fn unmet_need(&self, known: &'static Semantic, name: Name) -> Option<&'static str> {
        let Type::Numeric(numeric) = self.varying.ty else {
            return None;
        };
        let is_float = numeric.scalar.is_float();
        let are_floats = |count: u16| is_float && numeric.shape.components() == count;
        let is_vertex_input = self.stage == Stage::Vertex && !self.varying.output;
        let is_rasterized = matches!(
            (self.stage, self.varying.output),
            (Stage::Vertex, true) | (Stage::Fragment, false)
        );
        let is_unsigned =
            numeric.scalar.class() == Class::Unsigned && numeric.shape.components() == 1;
        // An input that the stage may also output is passed through, or is no part of the signature.
        let is_of_pipeline = matches!(self.stage, Stage::Vertex | Stage::Fragment)
            && (self.varying.output || known.row_for(self.stage, true).is_none());
        let must_be_unsigned = known.has(Tags::Counter) && is_vertex_input
            || known.has(Tags::Unsigned) && is_of_pipeline;
        if known.has(Tags::Target) && semantics::split(&name).1 > LAST_TARGET {
            Some("an index from 0 to 7")
        } else if known.has(Tags::Target) && numeric.scalar.bits() == 64 {
            Some("components of at most 32 bits")
        } else if known.has(Tags::Position) && is_rasterized && !are_floats(4) {
            Some("a `float4`")
        } else if known.has(Tags::Float) && !are_floats(1) {
            Some("a `float`")
        } else if must_be_unsigned && !is_unsigned {
            Some("a `uint`")
        } else if known.has(Tags::Bool) && is_float {
            Some("a `bool`")
        } else {
            None
        }
    }

    /// Returns whether it reported anything.
    fn check_own_semantic(&self, span: Span, name: Name, report: &mut Report) -> bool {
        let target = self.shader.unit.target();
        if self.is_pixel_output()
            && target.is_shader_model_6()
            && !target.stated.backward_compatible
        {
            let has = |tags: Tags| semantics::find(&name).is_some_and(|known| known.has(tags));
            let is_legacy = has(Tags::LegacyColor | Tags::LegacyDepth)
                && self.shader.text(span) == name.as_str();
            let instead = if has(Tags::LegacyDepth) {
                "SV_Depth".into()
            } else {
                format!("SV_Target{}", semantics::split(&name).1)
            };
            report
                .at(
                    span,
                    format!("in shader model 6 a pixel shader cannot output `{name}`"),
                )
                .help(format!("write `{instead}`"))
                .fix(is_legacy.then(|| Fix::new(format!("Change to `{instead}`"), span, instead)));
            return true;
        }
        if self.stage.has_workgroups() && !self.varying.output {
            let stage = self.stage.row().hlsl;
            report
                .at(
                    span,
                    format!(
                        "a {stage} shader has only system values as inputs, and `{name}` is none"
                    ),
                )
                .help("such as `SV_DispatchThreadID`");
            return true;
        }
        false
    }

    fn check_unique(&self, span: Span, name: Name, earlier: &[Varying<'_>], report: &mut Report) {
        if self.varying.inherits_semantic {
            return;
        }
        let mut rivals = earlier
            .iter()
            .filter(|other| self.shares_signature_with(other));
        let (base, own) = (semantics::split(&name).0, indices(self.varying, name));
        let shares_an_index = |other: &Varying<'_>| {
            let (span, theirs) = other.semantic?;
            let is_shared = semantics::split(&theirs).0.eq_ignore_ascii_case(base)
                && overlap(&own, &indices(other, theirs));
            is_shared.then_some((span, theirs))
        };
        let Some((taken, theirs)) = rivals.find_map(shares_an_index) else {
            return;
        };
        if !semantics::are_same(&theirs, &name) {
            report
                .at(span, format!("`{name}` overlaps `{theirs}`"))
                .help("an array takes one index for each element, and a matrix one for each row or column")
                .related(taken, "first used here")
                .error_if(self.is_validated());
            return;
        }
        report
            .at(
                span,
                format!("another {} already has the semantic `{name}`", self.noun()),
            )
            .related(taken, "first used here")
            .error_if(
                self.is_validated()
                    || self.shader.stated().api == Some(Api::Vulkan)
                        && self.shader.dialect.target.is_shader_model_6(),
            );
    }

    /// Patches and streams each have a signature of their own.
    fn shares_signature_with(&self, other: &Varying<'_>) -> bool {
        let has_one_signature = matches!(self.stage, Stage::Vertex | Stage::Fragment);
        other.output == self.varying.output
            && !other.inherits_semantic
            && (has_one_signature || other.parameter == self.varying.parameter)
    }
}

/// The indices of its semantic that it takes at the least.
fn indices(varying: &Varying<'_>, semantic: Name) -> Range<u32> {
    let first = semantics::split(&semantic).1;
    // A mesh shader's or a geometry shader's array has an element for each vertex, and system values are packed.
    let is_own_array = varying.is_member && !semantics::is_system_value(&semantic);
    let elements = varying
        .ty
        .element_count()
        .known()
        .filter(|_| is_own_array)
        .unwrap_or(1);
    let vectors = match varying.ty.innermost().shape() {
        Some(Shape::Matrix { rows, columns }) => rows.min(columns),
        _ => 1,
    };
    first..first.saturating_add(elements.saturating_mul(vectors.into()))
}

/// "it is an input of pixel shaders, and an output of vertex shaders"
pub fn places(semantic: &'static Semantic) -> String {
    let mut sides = Vec::new();
    for (output, noun) in [(false, "an input"), (true, "an output")] {
        let rows = semantic.rows().iter().filter(|row| row.output == output);
        if let Some(stages) = rows
            .map(|row| row.gate.stages(None))
            .reduce(StageSet::union)
        {
            let names = listed(stages.iter().map(|stage| stage.row().hlsl), "and");
            sides.push(format!("{noun} of {names} shaders"));
        }
    }
    format!("it is {}", sides.join(", and "))
}
