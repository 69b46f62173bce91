use crate::preprocess::Kind;
use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Body, Expr, ExprId, ExprKind};
use crate::tables::numeric::Scalar;

pub static RULE: Rule = Rule {
    name: "shifted-literal",
    level: Level::Warning,
    explanation: "A literal without a suffix is shifted by a variable. It has 32 bits, whatever the result is used \
        as, so `uint64_t mask = 1 << n` is wrong from bit 31 on. That is a warning. Where the result \
        stays at 32 bits it is a hint, for the warning that DXC prints.",
    examples: &[
        "// dxc: -T cs_6_6 -E main
RWStructuredBuffer<uint64_t> masks;
[numthreads(64, 1, 1)]
void main(uint lane : SV_GroupIndex) { masks[lane] = 1 << lane; }",
        "// dxc: -T cs_6_6 -E main
RWStructuredBuffer<uint64_t> masks;
[numthreads(64, 1, 1)]
void main(uint lane : SV_GroupIndex) { masks[lane] = 1ull << lane; }",
    ],
    hooks: &[Hook::Body(check)],
};

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    if !context.dialect.target.is_shader_model_6() {
        return;
    }
    // What uses a shift comes after it, so the widened ones are reported first.
    let mut widened: Vec<ExprId> = Vec::new();
    for (_, expr) in body.exprs().rev() {
        if let ExprKind::Convert(operand) = expr.kind
            && expr
                .ty
                .scalar()
                .is_some_and(|scalar| scalar.is_integer() && scalar.bits() == 64)
            && let Some(literal) = shifted_literal(body, &body[operand])
            && body[operand]
                .ty
                .scalar()
                .is_some_and(|scalar| scalar.bits() == 32)
        {
            widened.push(literal);
            report
                .at(
                    body.site(literal),
                    "this literal is shifted as 32 bits, and only then widened to 64",
                )
                .help("bits past 31 are lost on the GPU; give it the suffix `ull`");
        }
        if let Some(literal) =
            shifted_literal(body, expr).filter(|literal| !widened.contains(literal))
        {
            report
                .at(
                    body.site(literal),
                    "this literal has no type of its own, and DXC warns where it is shifted",
                )
                .help("it is shifted as 32 bits; say so with the suffix `u`")
                .level = Level::Hint;
        }
    }
}

fn shifted_literal(body: &Body, expr: &Expr) -> Option<ExprId> {
    let ExprKind::Binary {
        operator: Kind::ShiftLeft | Kind::ShiftRight,
        left,
        right,
    } = expr.kind
    else {
        return None;
    };
    let [number, count] = [left, right].map(|operand| body.unconverted(operand));
    let is_literal = |operand: ExprId| body[operand].ty.scalar().map(Scalar::is_literal);
    (is_literal(number)? && !is_literal(count)?).then_some(number)
}
