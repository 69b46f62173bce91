use crate::reflect::boundary::{Face, Link};
use crate::rules::{Diagnostic, Level, Rule, listed};

pub static RULE: Rule = Rule {
    name: "unread-output",
    level: Level::Hint,
    explanation: "No stage that is paired with this one reads the output. It costs a varying, and the work \
        to compute it.",
    examples: &[],
    hooks: &[],
};

/// `links` lead from the producer to each stage that is known to follow it.
pub fn find(producer: &Face, links: &[Link<'_>]) -> Vec<Diagnostic> {
    // An output that misses its input is already reported there.
    if links.is_empty()
        || links
            .iter()
            .any(|link| !link.is_sure() || link.mistakes() > 0)
    {
        return Vec::new();
    }

    let mut readers: Vec<String> = links
        .iter()
        .map(|link| name_of(link.consumer, producer))
        .collect();
    readers.dedup();
    let mut all = Vec::new();
    for output in producer.outputs.iter().filter(|output| !output.is_system) {
        let mut words = vec![output.name];
        words.extend(output.semantic);
        let may_read = |link: &Link<'_>| {
            link.reads(output)
                || link
                    .consumer
                    .may_also_declare(&words, producer, output.span)
        };
        if !links.iter().any(may_read) {
            all.push(RULE.at(
                output.span,
                format!(
                    "`{}` is not read by {}",
                    output.name,
                    listed(&readers, "or")
                ),
            ));
        }
    }
    all
}

fn name_of(consumer: &Face, producer: &Face) -> String {
    if consumer.path() == producer.path() {
        return format!(
            "the {} shader",
            consumer.stage.name(consumer.dialect.language())
        );
    }
    consumer
        .path()
        .file_name()
        .unwrap_or_default()
        .display()
        .to_string()
}
