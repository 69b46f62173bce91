//! What one tree adds to a model, so that another shader's model can take it over without a second check.
//!
//! A contribution asks about some topics and settles others. It holds in any model where the same contributions were
//! the last to settle what it asked about. Those held there too, so all that it can reach through them is the same.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU64;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::model::{Change, Effort};
use super::symbols::Instance;
use super::{
    Body, Callee, Function, FunctionId, Model, Scope, Struct, Template, Variable, VariableKind,
};
use crate::source::{Growth, Name};
use crate::syntax::{Tree, is_operator_name};

const USUAL_TOPICS: usize = 200;

#[derive(Hash)]
pub(super) enum Topic<'a> {
    /// What it means in the global scope, or as a builtin.
    Name(Name),
    Instance(&'a Instance),
    /// An instance gets it from the first tree that calls it.
    BodyOf(FunctionId),
    /// The rare changes that may concern any tree. Each asks about it.
    Everything,
}

/// Two topics that have the same one count as one, which only makes a contribution hold less often.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TopicKey(u64);

impl Topic<'_> {
    fn key(&self) -> TopicKey {
        TopicKey(FxBuildHasher.hash_one(self))
    }
}

/// Odd if no other model takes the contribution over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ContributionId(NonZeroU64);

impl ContributionId {
    fn fresh(reuse: Reuse) -> ContributionId {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let number =
            2 * MADE.fetch_add(1, Ordering::Relaxed) + u64::from(reuse == Reuse::IfItHolds);
        ContributionId(NonZeroU64::MIN.saturating_add(number))
    }

    fn is_reused(self) -> bool {
        self.0.get().is_multiple_of(2)
    }
}

/// Whether other models may take a contribution over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reuse {
    #[default]
    IfItHolds,
    Never,
}

/// A topic that was asked about, with what had settled it.
type Premise = (TopicKey, Option<ContributionId>);

/// Of the tree that is being checked.
#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    pub changes: Vec<Change>,
    /// Besides the words of `trees`.
    asked: Vec<TopicKey>,
    /// Its own, and those of the templates that it uses.
    trees: Vec<Arc<Tree>>,
    reuse: Reuse,
}

#[derive(Debug)]
pub struct Contribution {
    id: ContributionId,
    /// `None` if it holds nowhere else.
    premises: Option<Vec<Premise>>,
    settled: Vec<TopicKey>,
    changes: Vec<Change>,
    effort: Effort,
    variables: Growth<Variable>,
    functions: Growth<Function>,
    structs: Growth<Struct>,
    scopes: Growth<Scope>,
    templates: Growth<Template>,
}

impl Contribution {
    pub fn may_hold_elsewhere(&self) -> bool {
        self.premises.is_some()
    }

    fn amended_topics(&self) -> impl Iterator<Item = TopicKey> {
        let functions = self.functions.amended.iter();
        let of_functions = functions.map(|(id, function)| match function.is_instance {
            true => Topic::BodyOf(FunctionId(*id)),
            false => Topic::Everything,
        });
        // A parameter is only amended together with its function.
        let variables = self
            .variables
            .amended
            .iter()
            .filter(|(_, variable)| variable.kind != VariableKind::Parameter);
        let others = variables.count()
            + self.structs.amended.len()
            + self.scopes.amended.len()
            + self.templates.amended.len();
        let all = of_functions.chain((others > 0).then_some(Topic::Everything));
        all.map(|topic| topic.key())
    }
}

/// Recording. It costs nothing outside `record`.
impl Model {
    /// `check` adds the tree to the model. All trees of a model are recorded or taken over, or none is.
    pub fn record<T>(
        &mut self,
        tree: &Arc<Tree>,
        reuse: Reuse,
        check: impl FnOnce(&mut Model) -> T,
    ) -> (T, Contribution) {
        let effort_before = self.effort;
        self.begin(tree, reuse);
        let result = check(self);
        let mut journal = self.journal.take().unwrap_or_default();
        let mut settled = topics_changed_by(&journal, tree);
        let mut contribution = Contribution {
            id: ContributionId::fresh(Reuse::Never),
            premises: None,
            settled: Vec::new(),
            changes: std::mem::take(&mut journal.changes),
            effort: self.effort.since(effort_before),
            variables: self.variables.end(),
            functions: self.functions.end(),
            structs: self.structs.end(),
            scopes: self.scopes.end(),
            templates: self.templates.end(),
        };
        settled.extend(contribution.amended_topics());
        if journal.reuse == Reuse::IfItHolds && self.effort.is_within_limits() {
            journal.asked.extend(&settled);
            contribution.premises = self.premises_of(&journal);
        }
        if contribution.may_hold_elsewhere() {
            contribution.id = ContributionId::fresh(Reuse::IfItHolds);
        }
        contribution.settled = Vec::from_iter(settled);
        self.settle(&contribution);
        (result, contribution)
    }

    fn begin(&mut self, tree: &Arc<Tree>, reuse: Reuse) {
        let seed = FxBuildHasher.hash_one(tree.tokens[0].span) as u32;
        self.variables.begin(seed);
        self.functions.begin(seed);
        self.structs.begin(seed);
        self.scopes.begin(seed);
        self.templates.begin(seed);
        self.journal = Some(Box::new(Journal {
            reuse,
            ..Journal::default()
        }));
        self.ask_about(Topic::Everything);
        self.ask_about_words_of(tree);
    }

    pub(super) fn ask_about(&mut self, topic: Topic<'_>) {
        if let Some(journal) = &mut self.journal {
            journal.asked.push(topic.key());
        }
    }

    pub(super) fn ask_about_all_names(&mut self) {
        if let Some(journal) = &mut self.journal {
            journal.reuse = Reuse::Never;
        }
    }

    pub(super) fn ask_about_words_of(&mut self, tree: &Arc<Tree>) {
        if let Some(journal) = &mut self.journal
            && !journal.trees.iter().any(|seen| Arc::ptr_eq(seen, tree))
        {
            journal.trees.push(tree.clone());
        }
    }

    pub(super) fn ask_about_callees_of(&mut self, body: &Body) {
        if self.journal.is_none() {
            return;
        }
        for call in &body.calls {
            if let Callee::Function(id) = call.callee
                && self[id].is_instance
            {
                self.ask_about(Topic::BodyOf(id));
            }
        }
    }

    /// `None` if one of them holds only in this model.
    fn premises_of(&self, journal: &Journal) -> Option<Vec<Premise>> {
        let mut asked = FxHashSet::with_capacity_and_hasher(USUAL_TOPICS, FxBuildHasher);
        asked.extend(&journal.asked);
        for token in journal.trees.iter().flat_map(|tree| &tree.tokens) {
            if token.name != Name::empty() {
                asked.insert(Topic::Name(token.name).key());
            }
        }
        let with_answer = |topic: TopicKey| (topic, self.settled_by.get(&topic).copied());
        let mut premises = Vec::from_iter(asked.into_iter().map(with_answer));
        // Those that were settled are the likeliest to differ.
        premises.sort_unstable_by_key(|(_, by)| by.is_none());
        let mut settlers = premises.iter().filter_map(|&(_, by)| by);
        settlers.all(ContributionId::is_reused).then_some(premises)
    }

    fn settle(&mut self, contribution: &Contribution) {
        for &topic in &contribution.settled {
            self.settled_by.insert(topic, contribution.id);
        }
    }
}

fn topics_changed_by(journal: &Journal, tree: &Tree) -> FxHashSet<TopicKey> {
    let of_sema = journal.changes.iter().filter_map(topic_of);
    let of_parser = tree.type_names().map(Topic::Name);
    of_sema.chain(of_parser).map(|topic| topic.key()).collect()
}

/// `None` if the check of a later tree does not see the change.
fn topic_of(change: &Change) -> Option<Topic<'_>> {
    match change {
        // No word names it where it is used.
        Change::GlobalName(name, _) if is_operator_name(name) => Some(Topic::Everything),
        Change::GlobalName(name, _) | Change::Builtin(name, _) | Change::Doubt(name, _) => {
            Some(Topic::Name(*name))
        }
        Change::Instance(instance, _) => Some(Topic::Instance(instance)),
        Change::Global(_) | Change::Marked(_) | Change::CalledBeforeDefined(_) => None,
        Change::StageLayout(_) | Change::VertexBlock(_) | Change::RelaxesFloats(_) => {
            Some(Topic::Everything)
        }
    }
}

/// Taking over.
impl Model {
    /// Whether a check of the contribution's tree, in the same dialect, would give it again here.
    pub fn would_get(&self, contribution: &Contribution) -> bool {
        let Some(premises) = &contribution.premises else {
            return false;
        };
        premises
            .iter()
            .all(|(topic, by)| self.settled_by.get(topic) == by.as_ref())
            && self.effort.plus(contribution.effort).is_within_limits()
            && self.variables.has_room_for(&contribution.variables)
            && self.functions.has_room_for(&contribution.functions)
            && self.structs.has_room_for(&contribution.structs)
            && self.scopes.has_room_for(&contribution.scopes)
            && self.templates.has_room_for(&contribution.templates)
    }

    /// For one that it `would_get`.
    pub fn take_over(&mut self, contribution: &Contribution) {
        self.variables.grow_by(&contribution.variables);
        self.functions.grow_by(&contribution.functions);
        self.structs.grow_by(&contribution.structs);
        self.scopes.grow_by(&contribution.scopes);
        self.templates.grow_by(&contribution.templates);
        for change in &contribution.changes {
            self.change(change.clone());
        }
        self.effort = self.effort.plus(contribution.effort);
        self.settle(contribution);
    }
}
