//! The other configurations that the project declares: variants, the build's commands, and an engine's keywords.

use std::cell::OnceCell;
use std::sync::Arc;

use super::sight::{Explorer, Sight};
use super::{Change, Configuration, Definition, finding};
use crate::dialect::Target;
use crate::hosts::{self, Permuted};
use crate::project::branches::mistake_of;
use crate::project::diagnostics::point_at_include;
use crate::project::settings::Settings;
use crate::project::{Analysis, Choices, FileDiagnostic, Mode, news_among};
use crate::rules::{self, Diagnostic, Level};
use crate::source::{FileId, Limit, Name};
use crate::unit::{Purpose, Unit};

/// A message can name so many.
const FEW_CHANGES: usize = 2;

/// One program in one such configuration.
pub(super) struct Declared {
    pub configuration: Configuration,
    pub unit: Arc<Unit>,
    pub variant: Option<String>,
    settings: Arc<Settings>,
    /// It goes on from a message.
    circumstance: String,
    /// From where it can be narrowed down, if its host has changed many macros at once.
    broad_from: Option<Sight>,
}

impl Declared {
    /// All errors and warnings. A header's are only its own.
    fn findings(&self) -> Vec<FileDiagnostic> {
        let unit = &self.unit;
        let mut all = rules::diagnose(unit, &self.settings.rules);
        all.retain(|found| {
            found.level <= Level::Warning
                && (unit.focus() == FileId::ROOT || found.span.file == unit.focus())
        });
        let place = |mut found: Diagnostic| {
            point_at_include(unit, &mut found);
            finding(
                unit,
                &self.settings,
                found,
                &self.circumstance,
                &self.configuration,
            )
        };
        all.into_iter().filter_map(place).collect()
    }
}

impl Explorer<'_> {
    pub fn variants(&self, analysis: &Analysis) -> Vec<Declared> {
        let settings = &analysis.settings;
        let others = settings
            .variants
            .iter()
            .filter(|&name| Some(name) != settings.variant.as_ref());
        let mut all: Vec<Declared> = Vec::new();
        for name in others.take_while(|_| !(self.is_stale)()) {
            let choices = Choices {
                variant: Some(name.clone()),
                context: analysis.context.clone(),
                configuration: Configuration::default(),
                ..analysis.choices.clone()
            };
            let is_editors = analysis
                .units()
                .any(|unit| unit.preprocessor().focus.is_some());
            let mode = if is_editors { Mode::Query } else { Mode::Check };
            let other = self.project.analyze(analysis.file.clone(), &choices, mode);
            for (program, active) in other.programs.iter().zip(analysis.units()) {
                all.push(Declared {
                    configuration: Configuration::between(active.target(), program.unit.target()),
                    unit: program.unit.clone(),
                    variant: Some(name.clone()),
                    settings: other.settings.clone(),
                    circumstance: format!("in the variant `{name}`"),
                    broad_from: None,
                });
            }
        }
        all
    }

    /// By the build or by the shader's own pragmas.
    pub fn permutations(&self, active: &Unit, settings: &Arc<Settings>) -> Vec<Declared> {
        let root = active.file(FileId::ROOT);
        let mut listed = self
            .project
            .builds_for(settings)
            .map(|builds| builds.others_for(&root.path, active.language()))
            .unwrap_or_default();
        listed.extend(
            hosts::permutations(active)
                .into_iter()
                .map(|defines| (defines, None)),
        );
        if listed.is_empty() {
            return Vec::new();
        }
        let sight = Sight::of(active, settings);

        let mut all: Vec<Declared> = Vec::new();
        for (defines, source) in listed {
            let configuration = changes_that_matter(active, settings, defines);
            let is_known = configuration.is_active_one()
                || all.iter().any(|known| known.configuration == configuration);
            if is_known || all.len() == Limit::Configurations.most() || (self.is_stale)() {
                continue;
            }
            let Some(mut one) = self.permutation(&sight, configuration) else {
                continue;
            };
            match source {
                Some(source) => {
                    one.circumstance += &format!(", as at {}", self.project.display_source(&source))
                }
                None => {
                    one.broad_from =
                        (one.configuration.changes.len() > FEW_CHANGES).then(|| sight.clone())
                }
            }
            all.push(one);
        }
        all
    }

    /// `None` if it does not get to the file.
    fn permutation(&self, sight: &Sight, configuration: Configuration) -> Option<Declared> {
        let focus = &sight.file().path;
        let purpose = if sight.state.focus.is_some() {
            Purpose::Query(focus)
        } else {
            Purpose::Check
        };
        let unit = self.analyze(sight, &configuration, purpose);
        (unit.file(unit.focus()).path == *focus).then(|| Declared {
            circumstance: format!("when {}", configuration.in_words()),
            configuration,
            unit: Arc::new(unit),
            variant: None,
            settings: sight.settings.clone(),
            broad_from: None,
        })
    }

    /// What they find and the active configuration does not, each with as few changes as show it.
    pub fn news_of(&self, declared: &[Declared], analysis: &Analysis) -> Vec<FileDiagnostic> {
        let active: OnceCell<Vec<FileDiagnostic>> = OnceCell::new();
        let mut all: Vec<FileDiagnostic> = Vec::new();
        for one in declared {
            let mut found = one.findings();
            if let Some(sight) = one.broad_from.as_ref().filter(|_| !found.is_empty()) {
                found = news_among(
                    news_among(found, &all),
                    active.get_or_init(|| analysis.diagnostics()),
                );
                found = self.narrowed(sight, &one.configuration, found);
            }
            all.append(&mut found);
        }
        all
    }

    /// Tries each half of the changes alone.
    fn narrowed(
        &self,
        sight: &Sight,
        broad: &Configuration,
        mut left: Vec<FileDiagnostic>,
    ) -> Vec<FileDiagnostic> {
        let mut narrow: Vec<FileDiagnostic> = Vec::new();
        let (first, second) = broad.changes.split_at(broad.changes.len() / 2);
        for half in [first, second] {
            if first.is_empty() || left.is_empty() || (self.is_stale)() {
                break;
            }
            let Some(one) = self.permutation(sight, Configuration::of(half.into())) else {
                continue;
            };
            let mut again = one.findings();
            again.retain(|found| {
                left.iter()
                    .any(|known| mistake_of(known) == mistake_of(found))
            });
            left = news_among(left, &again);
            narrow.extend(self.narrowed(sight, &one.configuration, again));
        }
        [narrow, left].concat()
    }
}

/// What the user states stands, and a macro that no file names changes nothing.
fn changes_that_matter(
    active: &Unit,
    settings: &Settings,
    defines: Vec<Permuted>,
) -> Configuration {
    let mut changes: Vec<Change> = Vec::new();
    for Permuted {
        name,
        value,
        is_pinned,
    } in defines
    {
        let name = Name::new(&name);
        let mut files = active.files_with_ids();
        let is_named = files.any(|(id, file)| id != FileId::GENERATED && file.has_word(name));
        if is_named && !settings.stated_macros.contains(&name) {
            let value = value.map_or(Definition::Undefined, Definition::Text);
            changes.push(Change {
                name,
                value,
                is_pinned,
            });
        }
    }
    let mut other = Target::clone(active.target());
    Configuration::of(changes).apply_to(&mut other);
    let mut difference = Configuration::between(active.target(), &other);
    for change in &mut difference.changes {
        change.is_pinned = other.prologue.pinned.contains(&change.name);
    }
    difference
}
