use crate::dialect::Api;
use crate::flow::{Guard, Summary};
use crate::preprocess::Kind;
use crate::reflect::{Liveness, Reach};
use crate::rules::support::call_paths::show_path;
use crate::rules::{Context, Hook, Level, Report, Rule, Shader};
use crate::sema::{Body, ExprId, ExprKind, Loop, Model, StmtId, StmtKind, Value, VariableId};
use crate::tables::numeric::Scalar;

pub static RULE: Rule = Rule {
    name: "unroll",
    level: Level::Error,
    explanation: "A loop is marked `[unroll]`, but the number of its passes depends on a uniform or an input. DXC \
        cannot unroll it for Direct3D, and stops. It also refuses `[unroll]` beside `[loop]` or `[fastopt]`.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
cbuffer Noise { uint octaves; };
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float sum = 0;
    [unroll] for (uint n = 0; n < octaves; ++n) sum += sin(uv.x * n);
    return sum;
}",
        "// dxc: -T ps_6_6 -E main
cbuffer Noise { uint octaves; };
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float sum = 0;
    [loop] for (uint n = 0; n < octaves; ++n) sum += sin(uv.x * n);
    return sum;
}",
    ],
    hooks: &[Hook::EntryPoint(check), Hook::Body(check_rivals)],
};

/// How many locals and operators a bound is followed through.
const DEEPEST: usize = 8;

fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let stated = shader.stated();
    let unrolls = stated.api == Some(Api::Direct3D)
        && shader.dialect.target.is_shader_model_6()
        && !stated.skip_validation;
    if !unrolls || stated.hlsl_version == Some(2016) {
        return;
    }
    for function in reach.functions() {
        let Some(body) = shader.model[function].body.as_deref() else {
            continue;
        };
        let bounds = Bounds {
            model: shader.model,
            body,
            is_entry: function == reach.entry.function,
        };
        for (attribute, statement) in &body.attributes {
            if attribute.name == "unroll"
                && attribute.arguments.is_empty()
                && let StmtKind::Loop(parts) = &body[*statement].kind
                && let Some(bound) = bounds.varying_bound(parts)
                && reach.runs(function) == Liveness::Sure
                && bounds.is_kept(bound)
            {
                let diagnostic = report.at(
                    attribute.span,
                    "this loop cannot be unrolled: its passes are not known when compiling",
                );
                diagnostic
                    .help("write `[loop]`, or give the most passes, as in `[unroll(8)]`")
                    .related(
                        body.site(bound).span(),
                        "this is only known when the shader runs",
                    );
                show_path(diagnostic, shader, reach, function);
            }
        }
    }
}

struct Bounds<'a> {
    model: &'a Model,
    body: &'a Body,
    is_entry: bool,
}

impl Bounds<'_> {
    /// What a counter that starts at a constant is compared with.
    fn varying_bound(&self, parts: &Loop) -> Option<ExprId> {
        let body = self.body;
        let ExprKind::Binary {
            operator,
            left,
            right,
        } = body[body.tested(parts.condition?)?].kind
        else {
            return None;
        };
        let StmtKind::Define(defined) = &body[parts.start?].kind else {
            return None;
        };
        let counter = body[defined]
            .iter()
            .find(|definition| body.root_variable(left) == Some(definition.variable))?;
        let is_counted =
            operator.compare(0, 0).is_some() && body[counter.initializer?].value.is_constant();
        (is_counted && !self.may_leave(parts.body) && self.surely_varies(right, DEEPEST))
            .then_some(right)
    }

    /// A jump may give it a most number of passes.
    fn may_leave(&self, statement: StmtId) -> bool {
        let inside = self.body[statement].tokens;
        let mut jumps = self
            .body
            .stmts()
            .filter(|other| matches!(other.kind, StmtKind::Break | StmtKind::Return(_)));
        jumps.any(|jump| inside.contains(jump.tokens.first))
    }

    /// Other operators, such as `&` and `%`, may bound it well enough for the optimizer.
    fn surely_varies(&self, expr: ExprId, depth: usize) -> bool {
        let Some(depth) = depth.checked_sub(1) else {
            return false;
        };
        match self.body[expr].kind {
            ExprKind::Variable(id) => match self.model[id].value {
                Value::Varying => self.body[expr].ty.scalar() != Some(Scalar::Bool),
                Value::Parameter => self.is_entry && !self.is_written(id),
                _ => self
                    .only_value(id)
                    .is_some_and(|value| self.surely_varies(value, depth)),
            },
            ExprKind::Field { base: part, .. }
            | ExprKind::Swizzle { base: part, .. }
            | ExprKind::Cast { operand: part, .. }
            | ExprKind::Convert(part) => {
                let is_narrow = self.body[part]
                    .ty
                    .scalar()
                    .is_some_and(|scalar| scalar == Scalar::Bool || scalar.bits() < 32);
                !is_narrow && self.surely_varies(part, depth)
            }
            ExprKind::Binary {
                operator: Kind::Plus | Kind::Minus,
                left,
                right,
            } => self.body[right].value.is_constant() && self.surely_varies(left, depth),
            _ => false,
        }
    }

    fn is_written(&self, id: VariableId) -> bool {
        self.body
            .writes
            .iter()
            .any(|write| self.body.root_variable(write.target) == Some(id))
    }

    fn only_value(&self, local: VariableId) -> Option<ExprId> {
        let definition = self
            .body
            .definitions
            .iter()
            .find(|definition| definition.variable == local)?;
        definition.initializer.filter(|_| !self.is_written(local))
    }

    fn is_kept(&self, expr: ExprId) -> bool {
        let guard = Summary::of(self.model, self.body).guard_at(expr);
        guard == Guard::Kept || guard == Guard::Parameter && self.is_entry
    }
}

fn check_rivals(context: &Context<'_>, body: &Body, report: &mut Report) {
    if !context.dialect.target.is_shader_model_6() {
        return;
    }
    for of_loop in body.attributes.chunk_by(|(_, one), (_, next)| one == next) {
        let named = |name: &str| {
            of_loop
                .iter()
                .map(|(attribute, _)| attribute)
                .find(|attribute| attribute.name == name)
        };
        if let (Some(unroll), Some(rival)) = (named("unroll"), named("loop").or(named("fastopt"))) {
            report
                .at(
                    unroll.span,
                    format!("`unroll` cannot stand with `{}`", rival.name),
                )
                .help("keep one of them");
        }
    }
}
