use crate::rules::{Hook, Level, Pair, Report, Rule};

pub static RULE: Rule = Rule {
    name: "payload-mismatch",
    level: Level::Warning,
    explanation: "A hit or miss shader takes a payload that no shader which traces rays sends. Nothing checks \
        that when the pipeline is made, and the GPU reads the caller's bytes as the callee's type.",
    examples: &[],
    hooks: &[Hook::Pair(check)],
};

fn check(pair: &Pair<'_>, report: &mut Report) {
    let (Some(received), Some(sent)) = (pair.link.wrong_payload(), pair.link.producer.sent.first())
    else {
        return;
    };
    let own = &received.form.spelled;
    let message = if *own == sent.form.spelled {
        format!(
            "the payload `{own}` has other members in {}",
            pair.producer()
        )
    } else {
        format!(
            "this payload is `{own}`, and {} sends `{}`",
            pair.producer(),
            sent.form.spelled
        )
    };
    let diagnostic = report
        .at(received.span, message)
        .help("declare one struct in a header, and use it on both sides");
    pair.show_producer(diagnostic, Some((sent.span, "sent from here".into())));
}
