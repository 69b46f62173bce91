//! What a typed body holds.

use super::{Access, Body, Callee, ExprKind, Model, Type};
use crate::fixture::Fixture;
use crate::unit::Unit;

fn body_of<'a>(model: &'a Model, name: &str) -> Option<&'a Body> {
    let mut functions = model.functions.iter();
    functions.find_map(|function| function.body.as_deref().filter(|_| function.name == name))
}

fn with_main<T>(text: &str, read: impl Fn(&Unit, &Body) -> T) -> T {
    let analysis = Fixture::new(text).analyze();
    let unit = analysis.units().next().unwrap();
    read(unit, body_of(unit.model(), "main").unwrap())
}

/// Each expression of `main` as `text: type`, with `as` for a conversion and `= n` for a constant.
fn typed(text: &str) -> Vec<String> {
    with_main(text, |unit, body| {
        let shown = body.exprs().map(|(_, expr)| {
            let written = unit.text(body.span(expr.tokens));
            let link = if matches!(expr.kind, ExprKind::Convert(_)) {
                " as"
            } else {
                ":"
            };
            let value = expr.value.int().map(|int| format!(" = {int}"));
            format!(
                "{written}{link} {}{}",
                expr.ty.spell(unit.language()),
                value.unwrap_or_default()
            )
        });
        shown.collect()
    })
}

#[test]
fn a_conversion_that_the_text_leaves_implicit_is_an_expression() {
    assert_eq!(
        typed("#version 450\nin vec2 uv; flat in int n; void main() { uv.x * n; }"),
        [
            "uv: vec2",
            "uv.x: float",
            "n: int",
            "n as float",
            "uv.x * n: float"
        ]
    );
}

#[test]
fn a_constant_keeps_its_value() {
    let all = typed("#version 450\nconst int TAPS = 4; void main() { TAPS * 2 + 1; }");
    assert_eq!(all.last().unwrap(), "TAPS * 2 + 1: int = 9");
}

#[test]
fn a_call_names_the_overload_that_it_takes() {
    let text = "float pick(float x) { return 0; } float pick(uint x) { return 1; }
        float main(uint id : ID) : SV_Target { return pick(id); }";
    let parameter = with_main(text, |unit, body| {
        let Callee::Function(callee) = body.calls[0].callee else {
            panic!("`pick` is no builtin");
        };
        let model = unit.model();
        model[model[callee].parameters[0]].ty.spell(unit.language())
    });
    assert_eq!(parameter, "uint");
}

#[test]
fn writing_a_part_writes_the_variable() {
    let text = "void main() { float2 a, b; float c; a.x = c; b[1] += 1; }";
    let accesses = with_main(text, |_, body| {
        let variables = body
            .exprs()
            .filter(|(_, expr)| matches!(expr.kind, ExprKind::Variable(_)));
        variables.map(|(_, expr)| expr.access).collect::<Vec<_>>()
    });
    assert_eq!(accesses, [Access::Write, Access::Read, Access::ReadWrite]);
}

#[test]
fn the_parts_of_a_hole_keep_their_types() {
    let types = with_main("void main(float2 uv : UV) { missing(uv.x); }", |_, body| {
        body.exprs()
            .map(|(_, expr)| expr.ty != Type::Unknown)
            .collect::<Vec<_>>()
    });
    assert_eq!(types, [true, true, false]);
}

#[test]
fn a_method_of_a_template_gets_a_body_once_it_is_called() {
    let text = "template <typename T> struct Box { T held; T get() { return held; } T twice() { return held * 2; } };
        float main() : SV_Target { Box<float> box; box.held = 1; return box.get(); }";
    let is_checked_as_float = |name: &str| {
        with_main(text, |unit, _| {
            let functions = unit.model().functions.iter();
            let mut bodies = functions
                .filter(|function| function.name == name)
                .flat_map(|function| &function.body);
            bodies.any(|body| body.origin.instantiated_at.is_some())
        })
    };
    assert!(is_checked_as_float("get"));
    assert!(!is_checked_as_float("twice"));
}
