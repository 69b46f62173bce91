use crate::reflect::boundary::{Fault, Joint, Linking, Slot};
use crate::rules::{Hook, Level, Pair, Report, Rule};

pub static RULE: Rule = Rule {
    name: "stage-mismatch",
    level: Level::Warning,
    explanation: "A stage reads an input that the stage before it does not write, or declares it with another \
        type, location, order or interpolation. Each compiles alone. Then the pipeline fails to link, or the \
        GPU hands over other values than were meant. If the two never run together, list the real \
        `pipelines` in shaderlens.toml.",
    examples: &[],
    hooks: &[Hook::Pair(check)],
};

/// More have one cause: another partner, or one location that has pushed the rest along.
const MOST_FAULTS: usize = 8;

fn check(pair: &Pair<'_>, report: &mut Report) {
    let faulty: Vec<&Joint<'_>> = pair
        .link
        .joints
        .iter()
        .filter(|joint| joint.fault.is_some())
        .collect();
    if faulty.len() > MOST_FAULTS {
        return report_many(pair, faulty[0].input, faulty.len(), report);
    }
    for joint in faulty {
        match (joint.fault, joint.output) {
            (Some(Fault::Missing(meant)), _) => report_missing(pair, joint.input, meant, report),
            (Some(Fault::Location(namesake)), _) => {
                report_location(pair, joint.input, namesake, report)
            }
            (Some(fault), Some(output)) => report_difference(pair, joint, fault, output, report),
            _ => {}
        }
    }
}

fn report_many(pair: &Pair<'_>, first: &Slot, count: usize, report: &mut Report) {
    let message = format!(
        "{count} inputs differ from what {} writes, and `{}` is the first",
        pair.producer(),
        first.name
    );
    let diagnostic = report.at(first.span, message);
    diagnostic.help("`shaderlens inspect` shows both sides; if they never run together, list the real `pipelines`");
    pair.show_producer(diagnostic, None);
}

fn report_missing(pair: &Pair<'_>, input: &Slot, meant: Option<&Slot>, report: &mut Report) {
    let linking = pair.link.linking;
    let key = input.key(linking);
    let producer = pair.producer();
    let message = match linking {
        Linking::Names => format!("{producer} does not write {key}"),
        Linking::Locations => format!(
            "{producer} writes nothing at {key}, where `{}` is read",
            input.name
        ),
        Linking::Semantics => format!("{producer} writes no {key}, which `{}` reads", input.name),
    };
    let diagnostic = report.at(input.span, message);
    match meant {
        Some(output) => diagnostic.help(format!(
            "nothing reads its {}: if that is meant, make the two agree",
            output.key(linking)
        )),
        None => diagnostic.help("add the output there, or remove this input"),
    };
    pair.show_producer(
        diagnostic,
        meant.map(|output| (output.span, "nothing reads this output".into())),
    );
}

fn report_location(pair: &Pair<'_>, input: &Slot, namesake: &Slot, report: &mut Report) {
    let message = format!(
        "`{}` is read at {}, and {} writes it at {}",
        input.name,
        input.key(Linking::Locations),
        pair.producer(),
        namesake.key(Linking::Locations)
    );
    let diagnostic = report.at(input.span, message);
    if input.states_location {
        diagnostic.help("stages are joined by location, and not by name: give both the same");
    } else {
        diagnostic.help("for Vulkan, DXC numbers them in their order: declare both sides alike, or state `[[vk::location(N)]]`");
    }
    pair.show_producer(diagnostic, Some((namesake.span, "written here".into())));
}

fn report_difference(
    pair: &Pair<'_>,
    joint: &Joint<'_>,
    fault: Fault<'_>,
    output: &Slot,
    report: &mut Report,
) {
    let Joint { input, .. } = *joint;
    let name = input.name;
    let producer = pair.producer();
    let types = format!(
        "`{name}` is `{}` here, and {producer} writes `{}`",
        input.form.spelled, output.form.spelled
    );
    let interpolation = |slot: &Slot| slot.interpolation.unwrap_or("smooth");
    let (message, help) = match fault {
        Fault::Wider => (
            types,
            "before Vulkan 1.3 this needs `maintenance4`; give both the same type",
        ),
        Fault::Unwritten => (
            format!("{producer} declares `{}`, and never writes it", output.name),
            "write it there, or the GPU hands over garbage",
        ),
        Fault::Order(Some([given, taken])) => (
            format!("`{name}` is read from register {taken}, and {producer} writes it to {given}"),
            "Direct3D joins stages by register: list the outputs and the inputs alike, with the same order, types and interpolation",
        ),
        Fault::Order(None) => (
            format!("`{name}` has another place in the block than in {producer}"),
            "list the members of both blocks in the same order",
        ),
        Fault::Interpolation => (
            format!(
                "`{name}` is `{}` here, and `{}` in {producer}",
                interpolation(input),
                interpolation(output)
            ),
            "before GLSL 4.40, and in ES, the program only links if both say the same",
        ),
        _ => (types, "give both the same type"),
    };
    let diagnostic = report.at(input.span, message).help(help);
    if matches!(fault, Fault::Wider) {
        diagnostic.level = Level::Hint;
    }
    pair.show_producer(diagnostic, Some((output.span, "the output".into())));
}
