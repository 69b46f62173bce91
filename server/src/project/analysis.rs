//! Decides how a file is analysed: alone, as its includer sees it, or as several programs.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::includes::Resolver;
use super::infer::{Evidence, Suffix, suffix_of};
use super::settings::Settings;
use super::{Project, engines, programs};
use crate::assembly;
use crate::preprocess::{IncludeRequest, Included, Includes, LexedFile};
use crate::rules::{self, Diagnostic, Level};
use crate::source::{FileId, Limit, Name, SourceFile, Span};
use crate::target::{Language, Target};
use crate::unit::{Purpose, Unit};

/// How many includers are tried for a header before the best so far is taken.
const MOST_CONTEXTS: usize = 12;

/// What the user picked for one file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    pub entry: Option<Name>,
    /// The file from which a header is seen.
    pub context: Option<PathBuf>,
    pub variant: Option<String>,
    /// The editor's opinion.
    pub language: Option<Language>,
    pub is_assembly: bool,
}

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
        if let Mode::Edit { earlier, .. } = self { earlier } else { None }
    }
}

/// A diagnostic with the files that its spans refer to.
#[derive(Clone, Debug)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    pub files: Arc<[Arc<LexedFile>]>,
}

impl Finding {
    pub fn file(&self, span: Span) -> &Arc<LexedFile> {
        &self.files[span.file.index()]
    }
}

#[derive(Clone)]
struct Program {
    unit: Arc<Unit>,
    /// Where its own text is, if that is not the whole file.
    text: OwnText,
}

type OwnText = Option<Vec<Range<usize>>>;

/// A file's programs before they are analysed.
struct Plan {
    programs: Vec<(Arc<LexedFile>, Target, OwnText)>,
    settings: Settings,
    assumptions: Vec<String>,
    is_header: bool,
}

pub struct Analysis {
    pub file: Arc<LexedFile>,
    pub is_assembly: bool,
    pub is_header: bool,
    /// The file from which this header is seen.
    pub context: Option<PathBuf>,
    /// What was assumed and why, in sentences.
    pub assumptions: Vec<String>,
    pub settings: Settings,
    programs: Vec<Program>,
    choices: Choices,
    generations: [u64; 2],
}

impl Project {
    fn plan(&self, file: &Arc<LexedFile>, choices: &Choices) -> Plan {
        let (mut settings, evidence) =
            (self.settings_for(file, choices.variant.as_deref()), Evidence::of(file));
        let mut target = settings.target.clone();
        let (language, reason) = settings.language.map_or_else(
            || evidence.language(&file.path, choices.language),
            |language| (language, "the settings or flags say so"),
        );
        target.language = language;
        target.entry = choices.entry.or(target.entry);
        // A profile on the command line or in the file's own comment makes it a shader, whatever it lacks.
        let is_named_shader = language == Language::Hlsl
            && self.options().flags.iter().any(|flag| flag.starts_with("-T"))
            && !matches!(suffix_of(&file.path), Some(Suffix::Header(_) | Suffix::Shared));
        let is_header = !is_named_shader && evidence.is_header(&file.path, file);
        let mut assumptions = vec![format!("{language}, because {reason}.")];
        assumptions.extend(evidence.complete(&file.path, &mut target));
        let mut sections = programs::sections(file, language, target.stage.is_some());
        if sections.len() > Limit::Programs.most() {
            let diagnostic = rules::limit::passed(Span::default(), Limit::Programs);
            settings.faults.push(Finding { diagnostic, files: Arc::new([file.clone()]) });
            sections.clear();
        }
        let program = |section: programs::Section| {
            let part = |parts: &Vec<Range<usize>>| {
                Arc::new(LexedFile::of_parts(SourceFile::new(&file.path, file.text.as_str()), parts))
            };
            let (root, mut target) =
                (section.parts.as_ref().map_or_else(|| file.clone(), part), target.clone());
            target.stage = section.stage.or(target.stage);
            target.fragment = section.is_fragment;
            section.define.inspect(|name| target.define(name, "1"));
            let engine = engines::adapt(&root, &evidence, &mut target).map(String::from);
            assumptions.extend(engine.filter(|sentence| !assumptions.contains(sentence)));
            (root, target, section.parts)
        };
        let programs: Vec<_> = sections.into_iter().map(program).collect();
        assumptions.extend(
            (programs.len() > 1)
                .then(|| format!("It holds {} programs, and each is checked on its own.", programs.len())),
        );
        Plan { programs, settings, assumptions, is_header }
    }

    /// Analyses the plan's programs with `focus` in focus.
    fn run<'a>(
        &'a self,
        plan: &'a Plan,
        focus: &'a Path,
        mode: Mode<'a>,
    ) -> impl Iterator<Item = Program> + 'a {
        plan.programs.iter().map(move |(root, target, text)| {
            let resolver = Resolver { project: self, target, virtual_paths: &plan.settings.virtual_paths };
            let alike = |program: &&Program| {
                **program.unit.target() == *target && program.unit.file(FileId::ROOT).path == root.path
            };
            let start = |text: &Option<Vec<Range<usize>>>| {
                text.as_ref().and_then(|parts| parts.last()).map(|part| part.start)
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
            let resumed = before.and_then(|before| self.resume(&before.unit, root, &resolver, purpose));
            Program {
                unit: resumed.unwrap_or_else(|| {
                    Arc::new(Unit::analyze(root.clone(), Arc::new(target.clone()), &resolver, purpose))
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
        let current: Vec<Arc<LexedFile>> = unit.files().enumerate().map(current).collect::<Option<_>>()?;
        let is_unchanged = unit.files().zip(&current).all(|(before, now)| Arc::ptr_eq(before, now));
        if is_unchanged {
            Some(unit.clone())
        } else {
            unit.updated(&current, includes, purpose).map(Arc::new)
        }
    }

    /// The shaders from which a header may be seen: those that are open first, then the nearest.
    pub fn contexts(&self, header: &Path) -> impl Iterator<Item = Arc<LexedFile>> {
        let mut paths: Vec<PathBuf> = self
            .index()
            .map_or(Vec::new(), |index| index.includers_of(header).into_iter().map(Path::to_owned).collect());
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
    fn in_context(&self, header: &Path, choices: &Choices, mode: Mode<'_>) -> Option<(Plan, Program)> {
        let seen_from = |root: Arc<LexedFile>| {
            let plan = self.plan(&root, &Choices { variant: choices.variant.clone(), ..Choices::default() });
            let program =
                self.run(&plan, header, mode).find(|program| program.unit.preprocessor().focus.is_some())?;
            Some((plan, Program { text: None, ..program }))
        };
        let kept = choices.context.as_ref().or(mode.earlier().and_then(|earlier| earlier.context.as_ref()));
        if let Some(found) = kept.and_then(|path| seen_from(self.files.read(path).ok()?)) {
            return Some(found);
        }
        let mut first = None;
        for (plan, program) in self.contexts(header).take(MOST_CONTEXTS).filter_map(seen_from) {
            let is_wrong = |diagnostic: &Diagnostic| {
                diagnostic.level == Level::Error && diagnostic.span.file == program.unit.focus()
            };
            if !program.unit.preprocessor().lacks_an_include()
                && !rules::diagnose(&program.unit, &plan.settings.rules).iter().any(is_wrong)
            {
                return Some((plan, program));
            }
            first.get_or_insert((plan, program));
        }
        first
    }

    pub fn analyze(&self, mut file: Arc<LexedFile>, choices: &Choices, mode: Mode<'_>) -> Analysis {
        let generations = self.generations();
        let earlier = mode.earlier().filter(|earlier| earlier.holds_for(generations, choices));
        let mode =
            if let Mode::Edit { is_stale, .. } = mode { Mode::Edit { earlier, is_stale } } else { mode };
        let is_assembly = choices.is_assembly || suffix_of(&file.path) == Some(Suffix::Assembly);
        let mut plan = self.plan(&file, choices);
        let (is_header, mut context, mut programs) = (plan.is_header && !is_assembly, None, Vec::new());
        let was_alone = earlier.is_some_and(|earlier| earlier.is_header && earlier.context.is_none());
        let seen = (!is_assembly && (is_header && !was_alone || choices.context.is_some()))
            .then(|| self.in_context(&file.path, choices, mode))
            .flatten();
        if let Some((outer, program)) = seen {
            let includer = program.unit.file(FileId::ROOT).path.clone();
            plan.assumptions = std::iter::once(format!("A header, seen from `{}`.", self.display(&includer)))
                .chain(outer.assumptions)
                .collect();
            // The includer read the newest version, which may be newer than the one that was asked about.
            file = program.unit.file(program.unit.focus()).clone();
            (context, programs) = (Some(includer), vec![program]);
        } else if !is_assembly {
            if is_header {
                plan.programs.iter_mut().for_each(|(_, target, _)| target.fragment = true);
                plan.assumptions.push("A header that no shader here includes, so what an includer might supply is not reported.".into());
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

    /// The file that an include directive in `from` names, whether or not the directive is active.
    pub fn resolve_include(
        &self,
        analysis: &Analysis,
        unit: &Unit,
        path: &str,
        angled: bool,
    ) -> Option<Arc<LexedFile>> {
        let resolver = Resolver {
            project: self,
            target: unit.target(),
            virtual_paths: &analysis.settings.virtual_paths,
        };
        let includers = [analysis.file.path.as_path(), &unit.file(FileId::ROOT).path];
        if let Included::File { file, .. } =
            resolver.include(&IncludeRequest { path, angled, includers: &includers })
        {
            Some(file)
        } else {
            None
        }
    }

    /// The shaders and folders that may follow `folder` in an include's path, each with whether it is a folder.
    pub fn include_candidates(&self, analysis: &Analysis, unit: &Unit, folder: &str) -> Vec<(String, bool)> {
        let resolver = Resolver {
            project: self,
            target: unit.target(),
            virtual_paths: &analysis.settings.virtual_paths,
        };
        resolver.candidates(&IncludeRequest {
            path: folder,
            angled: false,
            includers: &[&analysis.file.path],
        })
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
            .map(|(root, target, _)| Unit::analyze(root, Arc::new(target), &Nothing, Purpose::Check))
            .collect()
    }
}

impl Analysis {
    pub fn units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.programs.iter().map(|program| &*program.unit)
    }

    /// The program in which this offset is active, or else one whose text holds it.
    pub fn unit_at(&self, offset: u32) -> Option<&Unit> {
        let holds = |program: &&Program| {
            program.text.as_ref().is_none_or(|parts| {
                parts.iter().any(|part| (part.start..=part.end).contains(&(offset as usize)))
            })
        };
        self.programs
            .iter()
            .filter(holds)
            .map(|program| &*program.unit)
            .min_by_key(|unit| unit.is_inactive(offset))
    }

    /// The text that no program compiles.
    pub fn inactive(&self) -> Vec<Span> {
        let mut all: Vec<Span> = self
            .units()
            .flat_map(|unit| unit.inactive())
            .filter(|span| self.unit_at(span.start).is_none_or(|unit| unit.is_inactive(span.start)))
            .collect();
        all.sort_unstable_by_key(|span| (span.start, span.end));
        all.dedup_by_key(|span| span.start);
        all
    }

    fn holds_for(&self, generations: [u64; 2], choices: &Choices) -> bool {
        let needs_index = || {
            self.is_header && self.context.is_none()
                || self.units().any(|unit| unit.preprocessor().lacks_an_include())
        };
        self.choices == *choices
            && self.generations[0] == generations[0]
            && (self.generations[1] == generations[1] || !needs_index())
    }

    /// Whether nothing that it was made from has changed.
    pub fn is_current(&self, project: &Project, choices: &Choices) -> bool {
        let others = self.units().flat_map(|unit| {
            unit.files()
                .enumerate()
                .filter(|(index, file)| *index != FileId::GENERATED.index() && file.path != self.file.path)
        });
        // A program that is part of a file has a copy of that file.
        let is_same = |file: &Arc<LexedFile>| {
            project.files.read(&file.path).is_ok_and(|now| Arc::ptr_eq(&now, file) || now.text == file.text)
        };
        self.holds_for(project.generations(), choices)
            && others.map(|(_, file)| file).chain([&self.file]).all(is_same)
    }

    pub fn reads(&self, path: &Path) -> bool {
        self.file.path == path || self.units().any(|unit| unit.preprocessor().id_of(path).is_some())
    }

    /// A shader's findings include those in its headers. A header's are only its own.
    pub fn findings(&self) -> Vec<Finding> {
        let mut all = self.settings.faults.clone();
        if self.is_assembly {
            let files: Arc<[Arc<LexedFile>]> = Arc::new([self.file.clone()]);
            let mut diagnostics = assembly::diagnose(&self.file);
            diagnostics.retain_mut(|diagnostic| self.settings.rules.grade(diagnostic));
            all.extend(
                rules::finish(diagnostics)
                    .into_iter()
                    .map(|diagnostic| Finding { diagnostic, files: files.clone() }),
            );
        }
        for (position, unit) in self.units().enumerate() {
            let files: Arc<[Arc<LexedFile>]> = unit.files().cloned().collect();
            for mut diagnostic in rules::diagnose(unit, &self.settings.rules)
                .into_iter()
                .filter(|diagnostic| self.context.is_none() || diagnostic.span.file == unit.focus())
            {
                let span = diagnostic.span;
                let is_same = |known: &Finding| {
                    known.diagnostic.rule.name == diagnostic.rule.name
                        && known.diagnostic.span.range() == span.range()
                        && known.file(known.diagnostic.span).path == unit.file(span.file).path
                };
                // What one program leaves unused, another may need.
                let is_partial = self.programs.len() > 1
                    && diagnostic.rule.name == rules::unused_variable::RULE.name
                    && self.programs[position].text.is_some();
                if is_partial || position > 0 && all.iter().any(is_same) {
                    continue;
                }
                if span.file != unit.focus() {
                    diagnostic.related.insert(
                        0,
                        (unit.seen_from(unit.focus(), span).unwrap_or_default(), "included here".into()),
                    );
                }
                all.push(Finding { diagnostic, files: files.clone() });
            }
        }
        all
    }
}
