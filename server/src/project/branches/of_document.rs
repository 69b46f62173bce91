//! The other configurations of one analysed file, for an editor. Each is worked out when first needed.

use std::cell::Cell;
use std::sync::{Mutex, OnceLock};

use rustc_hash::FxHashSet;

use super::covering::{Covering, Lit};
use super::declared::Declared;
use super::lighting::Lighting;
use super::sight::{Explorer, Sight};
use super::{Configuration, Findings, is_reported, news_among};
use crate::preprocess::{Arm, Kind, RawToken, code_lines};
use crate::project::{Analysis, FileDiagnostic, Project, lock};
use crate::sema::Referent;
use crate::source::{Limit, Name};
use crate::unit::{SharedHeaders, Unit};

#[derive(Default)]
pub(in crate::project) struct BranchCache {
    /// Held while `all` is made, so that two requests do not do the same work.
    working: Mutex<()>,
    all: OnceLock<Branches>,
    findings: OnceLock<Vec<FileDiagnostic>>,
    /// For each arm of the file, the least configuration that lights it.
    alone: OnceLock<Vec<OnceLock<Option<Alone>>>>,
}

/// Together with the active configuration, they light each arm that can be.
struct Branches {
    declared: Vec<Declared>,
    invented: Vec<(Sight, Vec<Lit>)>,
    covering: Covering,
}

struct Alone {
    configuration: Configuration,
    unit: Unit,
}

/// How to make a dimmed arm the active one.
pub enum Activation {
    Variant(String),
    Macros(Configuration),
}

impl Branches {
    fn of(explorer: Explorer<'_>, analysis: &Analysis) -> Branches {
        let mut declared = explorer.variants(analysis);
        for unit in analysis.units() {
            declared.extend(explorer.permutations(unit, &analysis.settings));
        }
        let mut covering = Covering::default();
        for unit in analysis
            .units()
            .chain(declared.iter().map(|one| &*one.unit))
        {
            covering.compiled.extend(&unit.active_arms_in_focus());
        }
        let mut invented: Vec<(Sight, Vec<Lit>)> = Vec::new();
        for unit in analysis.units().filter(|unit| !unit.preprocessor().aborted) {
            let sight = Sight::of(unit, &analysis.settings);
            let mut all: Vec<Lit> = Vec::new();
            covering.extend(explorer, &sight, &mut |lit| all.push(lit));
            invented.push((sight, all));
        }
        Branches {
            declared,
            invented,
            covering,
        }
    }

    fn lit(&self) -> impl Iterator<Item = &Lit> {
        self.invented.iter().flat_map(|(_, all)| all)
    }

    fn units(&self) -> impl Iterator<Item = &Unit> {
        self.declared
            .iter()
            .map(|one| &*one.unit)
            .chain(self.lit().map(|lit| &lit.unit))
    }

    fn findings(&self, explorer: Explorer<'_>, analysis: &Analysis) -> Vec<FileDiagnostic> {
        let mut findings = Findings::default();
        findings
            .diagnostics
            .extend(explorer.news_of(&self.declared, analysis));
        for (sight, all) in &self.invented {
            findings
                .diagnostics
                .extend(all.iter().flat_map(|lit| explorer.findings_of(sight, lit)));
        }
        if let Some((sight, _)) = self.invented.first() {
            findings.note_limit(&self.covering, sight);
        }
        findings.diagnostics
    }
}

impl Analysis {
    /// `None` until `Project::branch_findings` has had its time.
    pub fn known_branch_findings(&self) -> Option<&[FileDiagnostic]> {
        self.branches.findings.get().map(Vec::as_slice)
    }

    /// The innermost arm that holds the offset, with its position among the file's, if no program compiles it.
    fn dimmed_arm_at(&self, offset: u32) -> Option<(&Unit, &Arm, usize)> {
        let unit = self.unit_at(offset)?;
        let file = unit.file(unit.focus());
        let arm = file.arms().at(file, offset)?;
        let position = self.file.arms().count_before(arm.start);
        let is_own = self
            .file
            .arms()
            .iter()
            .nth(position)
            .is_some_and(|own| own.start == arm.start);
        (is_own && !compiles(unit, arm)).then_some((unit, arm, position))
    }
}

fn compiles(unit: &Unit, arm: &Arm) -> bool {
    let mut active = unit.notes().flat_map(|notes| &notes.arms);
    active.any(|directive| directive.file == unit.focus() && directive.start == arm.start)
}

impl Project {
    /// `None` if `is_stale` cut the work short.
    fn exploring<T>(
        &self,
        is_stale: &dyn Fn() -> bool,
        work: impl FnOnce(Explorer<'_>) -> T,
    ) -> Option<T> {
        let was_cut = Cell::new(false);
        let is_stale = &|| {
            was_cut.set(was_cut.get() || is_stale());
            was_cut.get()
        };
        let result = work(Explorer {
            project: self,
            headers: &SharedHeaders::few(),
            is_stale,
        });
        (!was_cut.get()).then_some(result)
    }

    fn branches<'a>(
        &self,
        analysis: &'a Analysis,
        is_stale: &dyn Fn() -> bool,
    ) -> Option<&'a Branches> {
        let cache = &analysis.branches;
        let _working = lock(&cache.working);
        if let Some(known) = cache.all.get() {
            return Some(known);
        }
        let made = self.exploring(is_stale, |explorer| Branches::of(explorer, analysis))?;
        Some(cache.all.get_or_init(|| made))
    }

    /// What other configurations find, and the active one does not.
    pub fn branch_findings<'a>(
        &self,
        analysis: &'a Analysis,
        is_stale: &dyn Fn() -> bool,
    ) -> Option<&'a [FileDiagnostic]> {
        if let Some(known) = analysis.known_branch_findings() {
            return Some(known);
        }
        let mut found: Vec<FileDiagnostic> = Vec::new();
        if is_reported(&analysis.settings) {
            let branches = self.branches(analysis, is_stale)?;
            found = self.exploring(is_stale, |explorer| branches.findings(explorer, analysis))?;
        }
        if !found.is_empty() {
            found = news_among(found, &analysis.diagnostics());
        }
        Some(analysis.branches.findings.get_or_init(|| found))
    }

    /// The file's programs in the active configuration, and then in enough others to compile each arm.
    pub fn units_of_all_arms<'a>(
        &self,
        analysis: &'a Analysis,
        is_stale: &dyn Fn() -> bool,
    ) -> Vec<&'a Unit> {
        let others = self
            .branches(analysis, is_stale)
            .into_iter()
            .flat_map(Branches::units);
        analysis.units().chain(others).collect()
    }

    /// As `units_of_all_arms`, and more for the arms that name a word and that no macro lights, such as `#if 0`.
    pub fn units_that_name<'a>(
        &self,
        analysis: &'a Analysis,
        word: Name,
        is_stale: &dyn Fn() -> bool,
    ) -> Vec<&'a Unit> {
        let mut units = self.units_of_all_arms(analysis, is_stale);
        let uses = analysis
            .file
            .tokens
            .iter()
            .filter(|token| token.name == word);
        let mut compiled: FxHashSet<u32> = units
            .iter()
            .flat_map(|unit| unit.active_arms_in_focus())
            .collect();
        let in_arms = uses.filter_map(|token| {
            Some((token, analysis.file.arms().at(&analysis.file, token.start)?))
        });
        let most = units.len() + Limit::Configurations.most();
        for (token, arm) in in_arms {
            if units.len() < most
                && compiled.insert(arm.start)
                && let Some(alone) = self.alone(analysis, token.start)
            {
                compiled.extend(alone.unit.active_arms_in_focus());
                units.push(&alone.unit);
            }
        }
        units
    }

    /// The program that compiles the offset, in the active configuration if it does, and else in one that does.
    pub fn unit_lighting<'a>(
        &self,
        analysis: &'a Analysis,
        offset: u32,
        is_stale: &dyn Fn() -> bool,
    ) -> Option<&'a Unit> {
        let Some((active, arm, _)) = analysis.dimmed_arm_at(offset) else {
            return analysis.unit_at(offset);
        };
        let Some(Alone {
            unit,
            configuration,
        }) = self.alone(analysis, offset)
        else {
            return Some(active);
        };
        // A value that we have made up is not what the user asks about.
        let word = analysis
            .file
            .token_at(offset)
            .map(|index| analysis.file.tokens[index].name);
        if word.is_some_and(|word| configuration.changes(word)) {
            return Some(active);
        }
        if !lacks_another_arm(unit, arm) {
            return Some(unit);
        }
        let mut others = self.units_of_all_arms(analysis, is_stale).into_iter();
        Some(
            others
                .find(|other| compiles(other, arm) && !lacks_another_arm(other, arm))
                .unwrap_or(unit),
        )
    }

    /// For the dimmed arm at an offset. A variant that lights it goes before macros of our own choice.
    pub fn activation(
        &self,
        analysis: &Analysis,
        offset: u32,
        is_stale: &dyn Fn() -> bool,
    ) -> Option<Activation> {
        let (_, arm, _) = analysis.dimmed_arm_at(offset)?;
        if !analysis.settings.variants.is_empty() {
            let mut declared = self.branches(analysis, is_stale)?.declared.iter();
            if let Some(variant) =
                declared.find_map(|one| one.variant.as_ref().filter(|_| compiles(&one.unit, arm)))
            {
                return Some(Activation::Variant(variant.clone()));
            }
        }
        let configuration = &self.alone(analysis, offset)?.configuration;
        (!configuration.is_forced()).then(|| Activation::Macros(configuration.clone()))
    }

    fn alone<'a>(&self, analysis: &'a Analysis, offset: u32) -> Option<&'a Alone> {
        let (active, arm, position) = analysis.dimmed_arm_at(offset)?;
        let empty = || {
            analysis
                .file
                .arms()
                .iter()
                .map(|_| OnceLock::new())
                .collect()
        };
        let make = |explorer: Explorer<'_>| {
            let sight = Sight::of(active, &analysis.settings);
            let lighting = Lighting::new(&sight);
            let by_flags = lighting.by_flags(arm).into_iter().take(1);
            by_flags
                .chain(lighting.by_pinning(arm))
                .chain([lighting.by_force(arm)])
                .find_map(|configuration| {
                    let unit = explorer.outline(&sight, &configuration)?;
                    compiles(&unit, arm).then_some(Alone {
                        configuration,
                        unit,
                    })
                })
        };
        let slot = &analysis.branches.alone.get_or_init(empty)[position];
        slot.get_or_init(|| self.exploring(&|| false, make)?)
            .as_ref()
    }
}

/// Whether the arm uses a name that only text which is not compiled declares. It goes by the text, which may be half typed.
fn lacks_another_arm(unit: &Unit, arm: &Arm) -> bool {
    let is_missed = |word: &RawToken| {
        let span = word.span(unit.focus());
        let mut meanings = unit.occurrences_at(span);
        meanings.all(|meant| matches!(meant.referent, Referent::Unknown))
            && unit.macro_use_at(span).is_none()
            && !unit.is_inactive(word.start)
            && unit.skips_declaration_of(word.name)
    };
    let code = code_lines(arm.tokens(unit.file(unit.focus()))).flatten();
    code.filter(|token| token.kind == Kind::Word).any(is_missed)
}
