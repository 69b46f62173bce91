//! What the rules see of two stages, whose spans are in the files of two units.

use super::run::hooks;
use super::{Diagnostic, Hook, Report, RuleSettings, suppression};
use crate::preprocess::FileSet;
use crate::reflect::boundary::Link;
use crate::source::{FileId, Span};

/// Its diagnostics have the consumer's files, and then the producer's.
pub struct Pair<'a> {
    pub link: Link<'a>,
    /// Why the two are taken to run together. It goes on from "paired with it".
    pub reason: &'a str,
}

impl Pair<'_> {
    pub fn files(&self) -> FileSet {
        let Link {
            producer, consumer, ..
        } = self.link;
        let theirs = producer
            .files
            .iter()
            .map(|(id, file)| (id.of_partner(), file));
        consumer.files.iter().chain(theirs).collect()
    }

    pub(super) fn in_producer(&self, span: Span) -> Span {
        if span.file == FileId::GENERATED {
            return span;
        }
        Span {
            file: span.file.of_partner(),
            ..span
        }
    }

    /// "the vertex shader"
    pub(super) fn producer(&self) -> String {
        let face = self.link.producer;
        format!("the {} shader", face.stage.name(face.dialect.language()))
    }

    /// Points at the other end: at `place` if there is one, and else at the producer's entry point.
    pub(super) fn show_producer(&self, diagnostic: &mut Diagnostic, place: Option<(Span, String)>) {
        let Link {
            producer, consumer, ..
        } = self.link;
        if diagnostic.span.file != consumer.span.file {
            diagnostic.related(consumer.span, "read by this entry point");
        }
        let (span, what) = place.unwrap_or_else(|| (producer.span, self.producer()));
        diagnostic.related(
            self.in_producer(span),
            format!("{what}; the stages are paired {}", self.reason),
        );
    }
}

pub fn diagnose_pair(pair: &Pair<'_>) -> Vec<Diagnostic> {
    let mut all = Vec::new();
    for (rule, hook) in hooks().filter(|_| pair.link.is_sure()) {
        if let Hook::Pair(check) = hook {
            let mut report = Report::certain(rule);
            check(pair, &mut report);
            all.extend(report.finish());
        }
    }
    all
}

/// Graded as the user asked, and without those that a comment silences or that lie in no file.
pub fn shown_among(
    files: &FileSet,
    settings: &RuleSettings,
    mut all: Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    all.retain_mut(|diagnostic| {
        diagnostic.span.file != FileId::GENERATED && settings.grade(diagnostic)
    });
    suppression::drop_silenced(&|id| &files[id], &mut all);
    all
}
