use super::{Guard, UseKind, can_complete, uses};
use crate::fixture::Fixture;
use crate::sema::{FunctionId, Model};

/// The statements are the body of a function with the parameter `given`.
fn with_function<T>(statements: &str, read: impl Fn(&Model, FunctionId) -> T) -> T {
    let text =
        format!("float uniformly; void run() {{}}\nvoid last(float given) {{ {statements} }}");
    let analysis = Fixture::new(&text).analyze();
    let model = analysis.units().next().unwrap().model();
    read(model, FunctionId(model.functions.len() as u32 - 1))
}

#[test]
fn a_call_is_as_sure_as_the_least_sure_condition_around_it() {
    for (statements, wanted) in [
        ("run();", Guard::Kept),
        ("if (uniformly > 0) run();", Guard::Kept),
        ("if (given > 0) run();", Guard::Parameter),
        ("if (1 > 2) run();", Guard::Dead),
        ("if (1 < 2) {} else run();", Guard::Dead),
        ("if (false) { if (uniformly > 0) run(); }", Guard::Dead),
    ] {
        let guard = with_function(statements, |model, function| {
            let mut all = uses(model, function).iter();
            all.find(|used| matches!(used.kind, UseKind::Call(_)))
                .unwrap()
                .guard
        });
        assert_eq!(guard, wanted, "{statements}");
    }
}

#[test]
fn control_reaches_the_end_only_where_no_compiler_could_rule_that_out() {
    for (statements, wanted) in [
        ("run();", true),
        ("return;", false),
        ("if (given > 0) return;", true),
        ("if (given > 0) return; else return;", false),
        ("if (true) return;", false),
        ("if (given > 0 || true) return;", false),
        ("while (given > 0) return;", true),
        ("for (;;) {}", false),
    ] {
        let completes = with_function(statements, |model, function| {
            let body = model[function].body.as_ref().unwrap();
            can_complete(body, body.root.unwrap())
        });
        assert_eq!(completes, wanted, "{statements}");
    }
}
