//! Asks each shader that compiles a text whether a fix of that text is right for it too.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::index::key;
use super::{Analysis, FileDiagnostic, Project};
use crate::preprocess::{LexedFile, included_path};
use crate::rules::{self, Diagnostic, Fix, FixKind, OtherBranches, Rule, RuleSettings};
use crate::source::{FileId, Span};
use crate::unit::{Compiled, Unit};

/// The worst of several counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Agrees,
    Unknown,
    Disagrees,
}

/// A fix that one shader offers.
pub struct Proposal {
    pub file: Arc<LexedFile>,
    pub fix: Fix,
    rule: &'static Rule,
    marked: Span,
}

impl Proposal {
    pub fn new(placed: &FileDiagnostic, fix: &Fix) -> Proposal {
        Proposal {
            file: placed.marked_file().clone(),
            fix: fix.clone(),
            rule: placed.diagnostic.own_rule(),
            marked: placed.diagnostic.span,
        }
    }

    /// The same for the proposals of several shaders that mend one mistake.
    pub fn mistake(&self) -> (PathBuf, u32, u32, &'static str) {
        (
            self.file.real_path().into(),
            self.marked.start,
            self.marked.end,
            self.rule.name,
        )
    }
}

pub struct Proposals<'a> {
    all: &'a [Proposal],
    /// By real path.
    by_file: BTreeMap<&'a Path, OfFile>,
}

#[derive(Default)]
struct OfFile {
    /// In `Proposals::all`.
    positions: Vec<usize>,
    /// The names of the files through which it may be included.
    leading_names: FxHashSet<String>,
}

impl<'a> Proposals<'a> {
    pub fn new(project: &Project, all: &'a [Proposal]) -> Proposals<'a> {
        let mut by_file: BTreeMap<&Path, OfFile> = BTreeMap::new();
        for (position, proposal) in all.iter().enumerate() {
            by_file
                .entry(proposal.file.real_path())
                .or_default()
                .positions
                .push(position);
        }
        if let Some(index) = project.index() {
            for (path, of_file) in &mut by_file {
                of_file.leading_names = index.keys_leading_to(path);
            }
        }
        Proposals { all, by_file }
    }

    /// What the programs of this analysis say, where that is not `Agrees`. Each comes with the proposal's position.
    pub fn objections(&self, analysis: &Analysis) -> Vec<(usize, Verdict)> {
        let mut found = Vec::new();
        for unit in analysis.units() {
            let witness = Witness::new(unit, &analysis.settings.rules);
            for (path, of_file) in &self.by_file {
                let copies = witness.copies_of(path);
                if copies.is_empty() && witness.may_include_any(&of_file.leading_names) {
                    found.extend(
                        of_file
                            .positions
                            .iter()
                            .map(|&position| (position, Verdict::Unknown)),
                    );
                }
                for &position in &of_file.positions {
                    let verdicts = copies
                        .iter()
                        .map(|&file| witness.verdict(file, &self.all[position]));
                    found.extend(verdicts.map(|verdict| (position, verdict)));
                }
            }
        }
        found.retain(|&(_, verdict)| verdict != Verdict::Agrees);
        found
    }
}

/// One program, with what is worked out of it when a proposal first needs it.
struct Witness<'a> {
    unit: &'a Unit,
    settings: &'a RuleSettings,
    diagnostics: OnceCell<Vec<Diagnostic>>,
    compiled: OnceCell<Compiled>,
    other_branches: OnceCell<OtherBranches<'a>>,
    unread_names: OnceCell<Vec<String>>,
}

impl<'a> Witness<'a> {
    fn new(unit: &'a Unit, settings: &'a RuleSettings) -> Witness<'a> {
        Witness {
            unit,
            settings,
            diagnostics: OnceCell::new(),
            compiled: OnceCell::new(),
            other_branches: OnceCell::new(),
            unread_names: OnceCell::new(),
        }
    }

    /// It may read a file through several links.
    fn copies_of(&self, real_path: &Path) -> Vec<FileId> {
        let files = self.unit.files_with_ids();
        files
            .filter_map(|(id, file)| (file.real_path() == real_path).then_some(id))
            .collect()
    }

    /// Whether an include that it skipped, or could not follow, has one of these names.
    fn may_include_any(&self, names: &FxHashSet<String>) -> bool {
        let unread = self.unread_names.get_or_init(|| unread_names(self.unit));
        unread.iter().any(|name| names.contains(name))
    }

    fn verdict(&self, file: FileId, proposal: &Proposal) -> Verdict {
        let marked = Span {
            file,
            ..proposal.marked
        };
        let compiled = self.compiled.get_or_init(|| Compiled::of(self.unit));
        let times = compiled.times(marked);
        let Some(own) = self.diagnostic_at(marked, proposal.rule) else {
            return match times {
                0 => Verdict::Agrees,
                _ if self.unit.doubts().is_empty() => Verdict::Disagrees,
                _ => Verdict::Unknown,
            };
        };
        if proposal.fix.kind != FixKind::Safe {
            return Verdict::Agrees;
        }
        let is_offered = own.fixes.iter().any(|fix| fix.has_edits_of(&proposal.fix));
        let other_branches = self
            .other_branches
            .get_or_init(|| OtherBranches::of(self.unit));
        // A macro that repeats its argument, or a second `#include`, may put the text where it has other types.
        if !is_offered || times > 1 || other_branches.may_change_types_at(marked) {
            return Verdict::Disagrees;
        }
        Verdict::Agrees
    }

    fn diagnostic_at(&self, span: Span, rule: &'static Rule) -> Option<&Diagnostic> {
        let all = self
            .diagnostics
            .get_or_init(|| rules::diagnose_all(self.unit, self.settings));
        let from_there = &all[all.partition_point(|diagnostic| diagnostic.span < span)..];
        let mut there = from_there
            .iter()
            .take_while(|diagnostic| diagnostic.span == span);
        there.find(|diagnostic| diagnostic.rule == rule)
    }
}

fn unread_names(unit: &Unit) -> Vec<String> {
    let includes = unit.notes().flat_map(|notes| &notes.includes);
    let followed: FxHashSet<(FileId, u32)> =
        includes.map(|(span, _)| (span.file, span.start)).collect();
    let mut names = Vec::new();
    for (id, file) in unit.files_with_ids() {
        for (path, _, range) in file
            .directives()
            .filter_map(|line| included_path(file, line))
        {
            if !followed.contains(&(id, range.start)) {
                names.push(key(path));
            }
        }
    }
    names
}
