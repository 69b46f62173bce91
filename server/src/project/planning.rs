//! Decides how a file is analysed: alone, as its includer sees it, or as several programs.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::analysis::{Analysis, Choices, FileDiagnostic, OwnText, Program};
use super::includes::Resolver;
use super::infer::{Evidence, Suffix, suffix_of};
use super::settings::Settings;
use super::{Project, engines, programs};
use crate::dialect::{Language, Target};
use crate::preprocess::{IncludeRequest, Included, Includes, LexedFile};
use crate::rules::{self, Diagnostic, Level};
use crate::source::{Doubts, FileId, Limit, SourceFile, Span};
use crate::unit::{Purpose, Unit};

/// How many includers are tried for a header before the best so far is taken.
const MOST_CONTEXTS: usize = 12;

#[derive(Clone, Copy)]
pub enum Mode<'a> {
    Check,
    Query,
    /// All that still holds of the file's `earlier` analysis is reused. See `Purpose::Edit` for `is_stale`.
    Edit {
        earlier: Option<&'a Analysis>,
        is_stale: &'a dyn Fn() -> bool,
    },
}

impl<'a> Mode<'a> {
    fn earlier(self) -> Option<&'a Analysis> {
        if let Mode::Edit { earlier, .. } = self {
            earlier
        } else {
            None
        }
    }
}

/// A file's programs before they are analysed.
struct Plan {
    programs: Vec<(Arc<LexedFile>, Target, OwnText)>,
    settings: Settings,
    assumptions: Vec<String>,
    is_header: bool,
}

const HEADER_ALONE: &str =
    "A header that no shader here includes, so what an includer might supply is not reported.";

impl Project {
    fn plan(&self, file: &Arc<LexedFile>, choices: &Choices) -> Plan {
        let (mut settings, evidence) = (
            self.settings_for(file, choices.variant.as_deref()),
            Evidence::of(file),
        );
        let mut target = settings.target.clone();
        let (language, reason) = settings.language.map_or_else(
            || evidence.language(&file.path, choices.language),
            |language| (language, "the settings or flags say so"),
        );
        target.language = language;
        target.stated.entry = choices.entry.or(target.stated.entry);
        // A profile on the command line or in the file's own comment makes it a shader, whatever it lacks.
        let is_named_shader = language == Language::Hlsl
            && self
                .options()
                .flags
                .iter()
                .any(|flag| flag.starts_with("-T"))
            && !matches!(
                suffix_of(&file.path),
                Some(Suffix::Header(_) | Suffix::Shared)
            );
        let is_header = !is_named_shader && evidence.is_header(&file.path, file);
        let mut assumptions = vec![format!("{language}, because {reason}.")];
        assumptions.extend(evidence.complete(&file.path, &mut target));
        let mut sections = programs::sections(file, language, target.stated.stage.is_some());
        if sections.len() > Limit::Programs.most() {
            let diagnostic = rules::limit::passed(Span::default(), Limit::Programs);
            settings.faults.push(FileDiagnostic {
                diagnostic,
                files: Arc::new([file.clone()]),
            });
            sections.clear();
        }
        let program = |section: programs::Section| {
            let part = |parts: &Vec<Range<usize>>| {
                Arc::new(LexedFile::of_parts(
                    SourceFile::new(&file.path, file.text.as_str()),
                    parts,
                ))
            };
            let (root, mut target) = (
                section.parts.as_ref().map_or_else(|| file.clone(), part),
                target.clone(),
            );
            target.stated.stage = section.stage.or(target.stated.stage);
            target
                .host
                .doubts
                .set(Doubts::UNSEEN_INCLUDER, section.is_fragment);
            section.define.inspect(|name| target.define(name, "1"));
            let engine = engines::adapt(&root, &evidence, &mut target).map(String::from);
            assumptions.extend(engine.filter(|sentence| !assumptions.contains(sentence)));
            (root, target, section.parts)
        };
        let programs: Vec<_> = sections.into_iter().map(program).collect();
        assumptions.extend((programs.len() > 1).then(|| {
            format!(
                "It holds {} programs, and each is checked on its own.",
                programs.len()
            )
        }));
        Plan {
            programs,
            settings,
            assumptions,
            is_header,
        }
    }

    /// Analyses the plan's programs with `focus` in focus.
    fn run<'a>(
        &'a self,
        plan: &'a Plan,
        focus: &'a Path,
        mode: Mode<'a>,
    ) -> impl Iterator<Item = Program> + 'a {
        plan.programs.iter().map(move |(root, target, text)| {
            let resolver = Resolver {
                project: self,
                target,
                virtual_paths: &plan.settings.virtual_paths,
            };
            let alike = |program: &&Program| {
                **program.unit.target() == *target
                    && program.unit.file(FileId::ROOT).path == root.path
            };
            let start = |text: &Option<Vec<Range<usize>>>| {
                text.as_ref()
                    .and_then(|parts| parts.last())
                    .map(|part| part.start)
            };
            let before = mode.earlier().and_then(|earlier| {
                earlier
                    .programs
                    .iter()
                    .filter(alike)
                    .min_by_key(|program| start(&program.text) != start(text))
            });
            let purpose = match mode {
                Mode::Check if root.path == focus => Purpose::Check,
                Mode::Check | Mode::Query => Purpose::Query(focus),
                Mode::Edit { is_stale, .. } => Purpose::Edit { focus, is_stale },
            };
            let resumed =
                before.and_then(|before| self.resume(&before.unit, root, &resolver, purpose));
            Program {
                unit: resumed.unwrap_or_else(|| {
                    Arc::new(Unit::analyze(
                        root.clone(),
                        Arc::new(target.clone()),
                        &resolver,
                        purpose,
                    ))
                }),
                text: text.clone(),
            }
        })
    }

    fn resume(
        &self,
        unit: &Arc<Unit>,
        root: &Arc<LexedFile>,
        includes: &dyn Includes,
        purpose: Purpose<'_>,
    ) -> Option<Arc<Unit>> {
        let current = |(index, file): (usize, &Arc<LexedFile>)| match FileId(index as u16) {
            FileId::ROOT => Some(root.clone()),
            FileId::GENERATED => Some(file.clone()),
            _ => self.files.read(&file.path).ok(),
        };
        let current: Vec<Arc<LexedFile>> = unit
            .files()
            .enumerate()
            .map(current)
            .collect::<Option<_>>()?;
        let is_unchanged = unit
            .files()
            .zip(&current)
            .all(|(before, now)| Arc::ptr_eq(before, now));
        if is_unchanged {
            Some(unit.clone())
        } else {
            unit.updated(&current, includes, purpose).map(Arc::new)
        }
    }

    /// The shaders from which a header may be seen: those that are open first, then the nearest.
    pub fn contexts(&self, header: &Path) -> impl Iterator<Item = Arc<LexedFile>> {
        let mut paths: Vec<PathBuf> = self.index().map_or(Vec::new(), |index| {
            index
                .includers_of(header)
                .into_iter()
                .map(Path::to_owned)
                .collect()
        });
        paths.sort_by_key(|path| self.files.open_file(path).is_none());
        let may_stand_alone =
            |path: &PathBuf| !matches!(suffix_of(path), Some(Suffix::Header(_) | Suffix::Shared));
        paths
            .into_iter()
            .filter(may_stand_alone)
            .filter_map(|path| self.files.read(&path).ok())
            .filter(|file| self.stands_alone(file))
    }

    pub fn stands_alone(&self, file: &LexedFile) -> bool {
        !Evidence::of(file).is_header(&file.path, file)
    }

    /// The header as the first includer sees it that finds no error in it, or else the first that reaches it.
    fn in_context(
        &self,
        header: &Path,
        choices: &Choices,
        mode: Mode<'_>,
    ) -> Option<(Plan, Program)> {
        let seen_from = |root: Arc<LexedFile>| {
            let plan = self.plan(
                &root,
                &Choices {
                    variant: choices.variant.clone(),
                    ..Choices::default()
                },
            );
            let program = self
                .run(&plan, header, mode)
                .find(|program| program.unit.preprocessor().focus.is_some())?;
            Some((
                plan,
                Program {
                    text: None,
                    ..program
                },
            ))
        };
        let kept = choices
            .context
            .as_ref()
            .or(mode.earlier().and_then(|earlier| earlier.context.as_ref()));
        if let Some(found) = kept.and_then(|path| seen_from(self.files.read(path).ok()?)) {
            return Some(found);
        }
        let mut first = None;
        for (plan, program) in self
            .contexts(header)
            .take(MOST_CONTEXTS)
            .filter_map(seen_from)
        {
            let is_wrong = |diagnostic: &Diagnostic| {
                diagnostic.level == Level::Error && diagnostic.span.file == program.unit.focus()
            };
            if !program.unit.preprocessor().lacks_an_include()
                && !rules::diagnose(&program.unit, &plan.settings.rules)
                    .iter()
                    .any(is_wrong)
            {
                return Some((plan, program));
            }
            first.get_or_insert((plan, program));
        }
        first
    }

    pub fn analyze(&self, mut file: Arc<LexedFile>, choices: &Choices, mode: Mode<'_>) -> Analysis {
        let generations = self.generations();
        let earlier = mode
            .earlier()
            .filter(|earlier| earlier.holds_for(generations, choices));
        let mode = if let Mode::Edit { is_stale, .. } = mode {
            Mode::Edit { earlier, is_stale }
        } else {
            mode
        };
        let is_assembly = choices.is_assembly || suffix_of(&file.path) == Some(Suffix::Assembly);
        let mut plan = self.plan(&file, choices);
        let (is_header, mut context, mut programs) =
            (plan.is_header && !is_assembly, None, Vec::new());
        let was_alone =
            earlier.is_some_and(|earlier| earlier.is_header && earlier.context.is_none());
        let seen = (!is_assembly && (is_header && !was_alone || choices.context.is_some()))
            .then(|| self.in_context(&file.path, choices, mode))
            .flatten();
        if let Some((outer, program)) = seen {
            let includer = program.unit.file(FileId::ROOT).path.clone();
            plan.assumptions = std::iter::once(format!(
                "A header, seen from `{}`.",
                self.display(&includer)
            ))
            .chain(outer.assumptions)
            .collect();
            // The includer read the newest version, which may be newer than the one that was asked about.
            file = program.unit.file(program.unit.focus()).clone();
            (context, programs) = (Some(includer), vec![program]);
        } else if !is_assembly {
            if is_header {
                plan.programs
                    .iter_mut()
                    .for_each(|(_, target, _)| target.host.doubts |= Doubts::UNSEEN_INCLUDER);
                plan.assumptions.push(HEADER_ALONE.into());
            }
            programs = self.run(&plan, &file.path, mode).collect();
        }
        Analysis {
            file,
            is_assembly,
            is_header,
            context,
            assumptions: plan.assumptions,
            settings: plan.settings,
            programs,
            choices: choices.clone(),
            generations,
        }
    }

    /// The file's own declarations, without reading what it includes.
    pub fn outline(&self, file: &Arc<LexedFile>) -> Vec<Unit> {
        struct Nothing;

        impl Includes for Nothing {
            fn include(&self, _: &IncludeRequest<'_>) -> Included {
                Included::Pending
            }
        }

        let programs = self.plan(file, &Choices::default()).programs.into_iter();
        programs
            .map(|(root, target, _)| {
                Unit::analyze(root, Arc::new(target), &Nothing, Purpose::Check)
            })
            .collect()
    }
}
