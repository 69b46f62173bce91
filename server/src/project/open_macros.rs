//! Chooses values for the macros that nobody defines, so that a program avoids `#error` and has the names that it uses.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Project;
use super::index::key;
use super::lacks::{Lack, Skipped, lacks_of, skipped_declarations, skipped_includes, trouble};
use super::settings::Settings;
use super::survey::Source;
use super::switch_states::SwitchStates;
use crate::dialect::Target;
use crate::preprocess::switches::{MacroValue, Setting, Switch, Switches, Way, Ways};
use crate::preprocess::{Arm, Includes};
use crate::source::{Doubts, FileId, Name, Span};
use crate::unit::Unit;

/// For one program.
const MOST_ANALYSES: usize = 24;
const MOST_PLACES_FOR_A_NAME: usize = 4;
/// A branch that gives what was lacking may have a few mistakes of its own.
const TOLERATED_MISTAKES: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Assumed {
    pub name: Name,
    /// `None` if it is not known.
    pub value: Option<String>,
    pub reason: Reason,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    AvoidsError,
    Declares(Name),
    /// Nothing says that anyone builds this configuration.
    IncludesHeader,
    InBuild,
    InHostCode,
}

/// What was chosen for a program. An editor keeps it from one edit to the next.
#[derive(Clone, Default)]
pub(super) struct Solution {
    pub assumed: Vec<Assumed>,
    /// Whether it lacked anything, so that news of the workspace may help.
    pub has_lacked: bool,
    given_up: FxHashSet<Lack>,
    /// Those of the text that is not compiled. They spare a half-typed name the search.
    skipped_names: Arc<OnceLock<FxHashSet<Name>>>,
}

impl Solution {
    pub fn applied_to(&self, planned: &Target) -> Target {
        with_assumed(planned, &self.assumed)
    }
}

fn with_assumed(planned: &Target, assumed: &[Assumed]) -> Target {
    let mut target = planned.clone();
    for one in assumed {
        target.assume_macro(one.name, one.value.as_deref());
        if one.reason == Reason::IncludesHeader {
            target.host.doubts |= Doubts::UNSEEN_INCLUDER;
        }
    }
    target
}

pub(super) struct Solver<'a> {
    pub project: &'a Project,
    pub settings: &'a Settings,
    pub planned: &'a Target,
    pub includes: &'a dyn Includes,
    /// The header that was asked about, if it is not the shader itself.
    pub header: Option<&'a Path>,
    pub analyze: &'a dyn Fn(Target) -> Arc<Unit>,
}

#[derive(Clone)]
struct Attempt {
    unit: Arc<Unit>,
    assumed: Vec<Assumed>,
    lacks: Vec<Lack>,
    trouble: usize,
}

impl Attempt {
    fn is_better_than(&self, other: &Attempt) -> bool {
        let gives_any = other.lacks.iter().any(|lack| !self.lacks.contains(lack));
        match (
            self.lacks.contains(&Lack::Focus),
            other.lacks.contains(&Lack::Focus),
        ) {
            (true, _) => false,
            (false, true) => true,
            _ => gives_any && self.trouble <= other.trouble + TOLERATED_MISTAKES,
        }
    }
}

impl Solver<'_> {
    /// Mends one lack after another, since a step that makes it worse may lead to one that mends all.
    pub fn improve(&self, unit: Arc<Unit>, solution: &mut Solution) -> Arc<Unit> {
        let mut current = self.attempt(unit, solution.assumed.clone());
        solution.has_lacked |= !current.lacks.is_empty();
        let mut best = current.clone();
        let mut analyses = 0;
        while analyses < MOST_ANALYSES
            && let Some(choices) = self.next_choices(&current, solution)
        {
            analyses += choices.len();
            let tried = choices
                .into_iter()
                .map(|more| self.attempt_with(&current, more));
            let Some(next) =
                tried.min_by_key(|attempt| (attempt.lacks.contains(&Lack::Focus), attempt.trouble))
            else {
                break;
            };
            current = next;
            solution.skipped_names = Arc::default();
            if current.is_better_than(&best) {
                best = current.clone();
            }
        }
        if analyses > 0 {
            solution.given_up.extend(best.lacks);
            solution.skipped_names = Arc::default();
        }
        solution.assumed = best.assumed;
        best.unit
    }

    fn attempt(&self, unit: Arc<Unit>, assumed: Vec<Assumed>) -> Attempt {
        let lacks_header = self.header.is_some() && unit.preprocessor().focus.is_none();
        let lacks = lacks_header
            .then_some(Lack::Focus)
            .into_iter()
            .chain(lacks_of(&unit))
            .collect();
        Attempt {
            trouble: trouble(&unit),
            lacks,
            unit,
            assumed,
        }
    }

    fn attempt_with(&self, current: &Attempt, more: Vec<Assumed>) -> Attempt {
        let assumed = [current.assumed.clone(), more].concat();
        self.attempt(
            (self.analyze)(with_assumed(self.planned, &assumed)),
            assumed,
        )
    }

    /// The ways to mend the first lack that has any.
    fn next_choices(&self, current: &Attempt, solution: &Solution) -> Option<Vec<Vec<Assumed>>> {
        let search = Search {
            solver: self,
            unit: &current.unit,
            states: SwitchStates::new(current.unit.preprocessor(), &self.settings.stated_macros),
            skipped: OnceCell::new(),
        };
        let mut names: Vec<Name> = Vec::new();
        for &lack in current
            .lacks
            .iter()
            .filter(|lack| !solution.given_up.contains(lack))
        {
            let choices = match lack {
                Lack::Focus => search.including_header(),
                Lack::WayAround(span) => search.avoiding(span),
                Lack::Name(name) | Lack::Declaration(name) => {
                    names.extend(matches!(lack, Lack::Name(_)).then_some(name));
                    let known = solution
                        .skipped_names
                        .get_or_init(|| search.skipped().keys().copied().collect());
                    if known.contains(&name) {
                        search.declaring(name)
                    } else {
                        Vec::new()
                    }
                }
            };
            if !choices.is_empty() {
                return Some(choices);
            }
        }
        let supplied: Vec<Assumed> = names
            .into_iter()
            .filter_map(|name| search.supplied(name))
            .collect();
        (!supplied.is_empty()).then(|| with_empty_twin(supplied, &current.unit))
    }
}

/// A macro of unknown value cannot stand where only a qualifier or an attribute could, and an empty one can.
fn with_empty_twin(supplied: Vec<Assumed>, unit: &Unit) -> Vec<Vec<Assumed>> {
    let damaged: FxHashSet<Name> = unit
        .chunks()
        .flat_map(|chunk| chunk.tree.damaged_words())
        .collect();
    let mut twin = supplied.clone();
    for one in twin
        .iter_mut()
        .filter(|one| one.value.is_none() && damaged.contains(&one.name))
    {
        one.value = Some(String::new());
    }
    if twin == supplied {
        vec![supplied]
    } else {
        vec![supplied, twin]
    }
}

/// For the lacks of one attempt.
struct Search<'a> {
    solver: &'a Solver<'a>,
    unit: &'a Unit,
    states: SwitchStates<'a>,
    skipped: OnceCell<FxHashMap<Name, Vec<Skipped>>>,
}

impl Search<'_> {
    fn skipped(&self) -> &FxHashMap<Name, Vec<Skipped>> {
        let may_be_reached = |place: Skipped| !self.ways_to(place).is_empty();
        self.skipped
            .get_or_init(|| skipped_declarations(self.unit, self.solver.includes, may_be_reached))
    }

    /// Through the open macros that decide a shader's own, if no open macro does it directly.
    fn ways(&self, file: FileId, offset: u32, find: impl Fn(&Switches<'_>, &Arm) -> Ways) -> Ways {
        let file = self.unit.file(file);
        let Some(arm) = file.arms().at(file, offset) else {
            return Ways::new();
        };
        let if_open = |name: Name| self.states.if_open(name);
        let mut ways = find(
            &Switches {
                file,
                state: &|name, _| if_open(name),
            },
            arm,
        );
        ways.retain(|way| !way.is_empty());
        if !ways.is_empty() {
            return ways;
        }
        let if_open_or_own = |name: Name, _| {
            let switch = if_open(name);
            Switch {
                is_free: switch.is_free || self.states.is_own(name),
                ..switch
            }
        };
        let with_own = find(
            &Switches {
                file,
                state: &if_open_or_own,
            },
            arm,
        );
        let indirect = with_own
            .iter()
            .flat_map(|way| self.states.indirect(way, &if_open));
        indirect
            .filter(|way| !way.is_empty())
            .take(MOST_PLACES_FOR_A_NAME)
            .collect()
    }

    fn avoiding(&self, span: Span) -> Vec<Vec<Assumed>> {
        let ways = self.ways(span.file, span.start, |switches, arm| {
            switches.ways_to_avoid(arm)
        });
        self.assume_each(ways, span.file, span.start, Reason::AvoidsError)
    }

    fn declaring(&self, name: Name) -> Vec<Vec<Assumed>> {
        let places = self.skipped().get(&name).into_iter().flatten();
        self.reaching(places.copied(), Reason::Declares(name))
    }

    fn including_header(&self) -> Vec<Vec<Assumed>> {
        let (Some(header), Some(index)) = (self.solver.header, self.solver.project.index()) else {
            return Vec::new();
        };
        let leading = index.keys_leading_to(header);
        let includes = skipped_includes(self.unit).into_iter();
        self.reaching(
            includes
                .filter(|(_, path, _)| leading.contains(&key(path)))
                .map(|(place, ..)| place),
            Reason::IncludesHeader,
        )
    }

    fn ways_to(&self, Skipped { branch, offset }: Skipped) -> Ways {
        let file = self.unit.file(branch.file);
        let outermost = file.arms().iter().rfind(|arm| arm.start < branch.start);
        let is_active = |arm: &Arm| outermost.is_some_and(|skipped| arm.start < skipped.start);
        self.ways(branch.file, offset, |switches, arm| {
            switches.ways_to_reach(arm, &is_active)
        })
    }

    fn reaching(&self, places: impl Iterator<Item = Skipped>, reason: Reason) -> Vec<Vec<Assumed>> {
        let mut all: Vec<Vec<Assumed>> = Vec::new();
        for place in places {
            let is_new = |way: &Vec<Assumed>| !all.iter().any(|known| has_same_values(known, way));
            let new: Vec<Vec<Assumed>> = self
                .assume_each(self.ways_to(place), place.branch.file, place.offset, reason)
                .into_iter()
                .filter(is_new)
                .collect();
            all.extend(new);
            if all.len() >= MOST_PLACES_FOR_A_NAME {
                break;
            }
        }
        all
    }

    fn assume_each(
        &self,
        ways: Ways,
        file: FileId,
        offset: u32,
        reason: Reason,
    ) -> Vec<Vec<Assumed>> {
        let file = self.unit.file(file);
        let source = Source {
            file: file.path.as_path().into(),
            line: file.line_of(offset) + 1,
        };
        let assume = |Setting { name, value }: Setting| Assumed {
            name,
            value: match value {
                MacroValue::Number(number) => Some(number.to_string()),
                _ => self.any_value(name),
            },
            reason,
            source: source.clone(),
        };
        let sets_a_call = |way: &Way| {
            way.iter()
                .any(|setting| matches!(setting.value, MacroValue::Result(_)))
        };
        ways.into_iter()
            .filter(|way| !sets_a_call(way))
            .map(|way| way.into_iter().map(assume).collect())
            .collect()
    }

    /// The build's, or else 1 for a mere switch.
    fn any_value(&self, name: Name) -> Option<String> {
        match self.in_build(name) {
            Some(built) => built.value,
            None => (!self.states.is_used_in_code(name)).then(|| "1".into()),
        }
    }

    fn in_build(&self, name: Name) -> Option<Assumed> {
        let builds = self.solver.project.builds_for(self.solver.settings)?;
        let (define, source) = builds.definition_of(&name, &self.unit.file(FileId::ROOT).path)?;
        Some(Assumed {
            name,
            value: define.value.clone(),
            reason: Reason::InBuild,
            source: source.clone(),
        })
    }

    /// By a command for another shader, or by the host's code.
    fn supplied(&self, name: Name) -> Option<Assumed> {
        let found = self.in_build(name).or_else(|| {
            let source = self
                .solver
                .project
                .host_names()?
                .get(name.as_str())?
                .clone();
            Some(Assumed {
                name,
                value: None,
                reason: Reason::InHostCode,
                source,
            })
        });
        found.filter(|_| self.states.may_be_supplied(name))
    }
}

fn has_same_values(one: &[Assumed], other: &[Assumed]) -> bool {
    one.iter()
        .map(|assumed| (assumed.name, &assumed.value))
        .eq(other.iter().map(|assumed| (assumed.name, &assumed.value)))
}

impl Project {
    pub(super) fn describe_assumed(&self, assumed: &Assumed) -> String {
        let value = match assumed.value.as_deref() {
            Some("") => "empty".into(),
            Some(value) => format!("`{value}`"),
            None => "a macro of unknown value".into(),
        };
        let source = self.display_source(&assumed.source);
        let reason = match assumed.reason {
            Reason::AvoidsError => format!("that avoids {source}"),
            Reason::Declares(name) => format!("that declares `{name}` at {source}"),
            Reason::IncludesHeader => format!("that leads to this header at {source}"),
            Reason::InBuild => format!("the build defines it at {source}"),
            Reason::InHostCode => format!("the host's code names it at {source}"),
        };
        format!("`{}` is taken as {value}, because {reason}.", assumed.name)
    }
}
