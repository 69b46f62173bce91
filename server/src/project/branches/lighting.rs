//! Invents configurations that light a file's arms. It reads only directives.

use rustc_hash::FxHashMap;

use super::foreign::{CPP_MACRO, is_foreign_switch};
use super::sight::Sight;
use super::{Change, Configuration, Definition};
use crate::preprocess::switches::{MacroValue, Setting, Switch, Switches, Way, Ways, given};
use crate::preprocess::{Arm, Kind, LexedFile, RawToken, is_include, lines};
use crate::project::switch_states::SwitchStates;
use crate::source::Name;

/// How freely macros are set. Each is for the arms that those before it have left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Approach {
    /// Only those that must change.
    Sparing,
    /// All that an arm's directives test, since the shader may change them on the way there.
    Explicit,
    /// Also those that choose a platform, a compiler or a language.
    Foreign,
}

impl Approach {
    pub const ALL: [Approach; 3] = [Approach::Sparing, Approach::Explicit, Approach::Foreign];
}

pub(super) struct Lighting<'a> {
    sight: &'a Sight,
    file: &'a LexedFile,
    states: SwitchStates<'a>,
}

impl<'a> Lighting<'a> {
    pub fn new(sight: &'a Sight) -> Lighting<'a> {
        Lighting {
            sight,
            file: sight.file(),
            states: sight.states(),
        }
    }

    /// One for as many of the arms as agree, which it takes from `waiting`. It also takes those that none can light.
    pub fn for_many(&self, waiting: &mut Vec<&Arm>, approach: Approach) -> Configuration {
        let mut settled: FxHashMap<Name, MacroValue> = FxHashMap::default();
        let mut settings: Vec<Setting> = Vec::new();
        waiting.retain(|arm| {
            let Some(way) = self.way_beside(arm, &settled, approach) else {
                return !settled.is_empty()
                    && self
                        .way_beside(arm, &FxHashMap::default(), approach)
                        .is_some();
            };
            for (step, name) in self.switches_of(arm) {
                if settled.contains_key(&name) {
                    continue;
                }
                let changed = given(&way, name);
                let value = changed.unwrap_or_else(|| self.value_at(name, step.start));
                settled.insert(name, value);
                let is_restated = approach == Approach::Explicit
                    && value != MacroValue::Other
                    && !self.decides_active_arm(arm, name)
                    && !is_foreign_switch(name);
                if changed.is_some() || is_restated {
                    settings.push(Setting { name, value });
                }
            }
            false
        });
        self.configuration(&settings, true)
    }

    /// Those that flags may bring about, the least first.
    pub fn by_flags(&self, arm: &Arm) -> Vec<Configuration> {
        let without_own = |name: Name, offset: u32| {
            let value = self.value_at(name, offset);
            let is_defined_by_text = value != MacroValue::Undefined && self.states.is_own(name);
            let is_free =
                !is_defined_by_text && !self.states.is_predefined(name) && name != CPP_MACRO;
            Switch { value, is_free }
        };
        let if_open = |name: Name| Switch {
            is_free: !self.states.is_own(name) && !self.states.is_compilers(name),
            value: self.states.value(name),
        };
        let with_own = self.ways(arm, &|name, offset| self.free_switch(name, offset));
        let indirect = with_own
            .iter()
            .take(1)
            .flat_map(|way| self.states.indirect(way, &if_open));
        let mut ways: Ways = indirect.chain(self.ways(arm, &without_own)).collect();
        ways.retain(|way| !way.is_empty());
        ways.dedup();
        ways.iter()
            .map(|way| self.configuration(way, false))
            .collect()
    }

    /// The least, also where that overrules a `#define` or the compiler.
    pub fn by_pinning(&self, arm: &Arm) -> Option<Configuration> {
        let ways = self.ways(arm, &|name, offset| self.free_switch(name, offset));
        let way = ways.iter().find(|way| !way.is_empty())?;
        Some(self.configuration(way, true))
    }

    /// For an arm that no macro of a shader's lights, such as `#if 0`.
    pub fn by_force(&self, arm: &Arm) -> Configuration {
        let path = self.file.arms().path_to(arm);
        let closed = path.take_while(|&(step, wanted)| !(wanted && self.sight.is_active(step)));
        let forced = closed.map(|(step, wanted)| (step.start, wanted)).collect();
        Configuration {
            changes: Vec::new(),
            forced,
        }
    }

    fn way_beside(
        &self,
        arm: &Arm,
        settled: &FxHashMap<Name, MacroValue>,
        approach: Approach,
    ) -> Option<Way> {
        let state = |name: Name, offset: u32| match settled.get(&name) {
            Some(&value) => Switch {
                value,
                is_free: false,
            },
            None => {
                let switch = self.free_switch(name, offset);
                let is_allowed = approach == Approach::Foreign || !is_foreign_switch(name);
                Switch {
                    is_free: switch.is_free && is_allowed,
                    ..switch
                }
            }
        };
        // What was set for another arm may have closed one that is active around this one.
        let is_still_active = |around: &Arm| {
            let is_unchanged = |(step, name): (&Arm, Name)| {
                settled
                    .get(&name)
                    .is_none_or(|&value| value == self.value_at(name, step.start))
            };
            self.sight.is_active(around) && self.switches_of(around).all(is_unchanged)
        };
        let switches = Switches {
            file: self.file,
            state: &state,
        };
        switches
            .ways_to_reach(arm, &is_still_active)
            .into_iter()
            .next()
    }

    fn ways(&self, arm: &Arm, state: &dyn Fn(Name, u32) -> Switch) -> Ways {
        Switches {
            file: self.file,
            state,
        }
        .ways_to_reach(arm, &|around| self.sight.is_active(around))
    }

    fn free_switch(&self, name: Name, offset: u32) -> Switch {
        Switch {
            value: self.value_at(name, offset),
            is_free: name != CPP_MACRO,
        }
    }

    fn value_at(&self, name: Name, offset: u32) -> MacroValue {
        self.states.value_at(name, self.sight.id, offset)
    }

    /// The macros that decide whether the arm is compiled, each with the arm that tests it.
    fn switches_of<'b>(&'b self, arm: &'b Arm) -> impl Iterator<Item = (&'b Arm, Name)> {
        let path = self.file.arms().path_to(arm);
        path.flat_map(|(step, _)| step.switches(self.file).map(move |name| (step, name)))
    }

    /// Such as the file's guard, which must stay free to be defined.
    fn decides_active_arm(&self, arm: &Arm, name: Name) -> bool {
        let active = self
            .file
            .arms()
            .outward(arm)
            .find(|around| self.sight.is_active(around));
        active.is_some_and(|active| self.switches_of(active).any(|(_, other)| other == name))
    }

    fn configuration(&self, settings: &[Setting], is_pinned: bool) -> Configuration {
        let change = |&Setting { name, value }: &Setting| {
            let value = match value {
                MacroValue::Undefined => Definition::Undefined,
                MacroValue::Number(number) => Definition::Text(number.to_string()),
                MacroValue::Result(number) => Definition::Result(number),
                MacroValue::Other if self.states.is_used_in_code(name) => Definition::Unknown,
                MacroValue::Other => Definition::Text("1".into()),
            };
            let is_pinned =
                is_pinned && (self.states.is_own(name) || self.states.is_predefined(name));
            Change {
                name,
                value,
                is_pinned,
            }
        };
        Configuration::of(settings.iter().map(change).collect())
    }
}

/// It has something to check, and no `#error`.
pub(super) fn is_worth_lighting(file: &LexedFile, arm: &Arm) -> bool {
    let has_code = |line: &[RawToken]| match line {
        [hash, word, _, body @ ..] if hash.starts_directive() && word.name == "define" => {
            body.iter().any(|token| token.kind == Kind::Word)
        }
        [hash, word, ..] if hash.starts_directive() => is_include(&word.name),
        _ => true,
    };
    lines(arm.tokens(file)).any(has_code)
        && !file.arms().outward(arm).any(|around| around.is_refused)
}
