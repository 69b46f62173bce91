//! Tries a rename on a copy of the project, in each shader that compiles an edited file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::difference::{Difference, Pair};
use super::file_and_line;
use crate::ide::references::Sought;
use crate::ide::{Location, View};
use crate::preprocess::{LexedFile, RawToken};
use crate::project::{Analysis, Choices, Mode, Project};
use crate::source::{FileId, Name};
use crate::unit::Unit;

pub(super) struct Trial<'a> {
    view: View<'a>,
    sought: &'a Sought,
    new: Name,
    /// By real path, the new text of each.
    edited: BTreeMap<&'a Path, String>,
    /// Whether each file that was looked at has a word that could clash.
    involved: FxHashMap<PathBuf, bool>,
}

impl<'a> Trial<'a> {
    /// The edits are in the order of their places.
    pub fn new(view: View<'a>, sought: &'a Sought, new: Name, edits: &'a [Location]) -> Trial<'a> {
        let mut edited = BTreeMap::new();
        for of_file in edits.chunk_by(|one, next| one.file.real_path() == next.file.real_path()) {
            let file = &of_file[0].file;
            edited.insert(file.real_path(), renamed_text(file, of_file, new));
        }
        Trial {
            view,
            sought,
            new,
            edited,
            involved: FxHashMap::default(),
        }
    }

    /// Refuses, with the place, if any name would resolve otherwise than it does.
    pub fn run(mut self) -> Result<(), String> {
        let project = self.view.project;
        let copy = project.copy();
        let mut tried: FxHashSet<BTreeSet<PathBuf>> = FxHashSet::default();
        for shader in self.shaders() {
            if (self.view.is_cancelled)() {
                break;
            }
            // Shaders that have the names in the same files would all say the same.
            if self
                .involved_files(&shader.path)
                .is_none_or(|files| tried.insert(files))
            {
                self.try_in(&copy, shader)?;
            }
        }
        // A macro's new name might make us invent other configurations than its old one.
        if self.sought.meaning.is_macro() {
            return Ok(());
        }
        for path in self
            .edited
            .keys()
            .take_while(|_| !(self.view.is_cancelled)())
        {
            self.try_other_arms(&copy, path)?;
        }
        Ok(())
    }

    /// The one in which the rename began comes first.
    fn shaders(&self) -> Vec<Arc<LexedFile>> {
        let project = self.view.project;
        let own = self
            .view
            .analysis
            .context
            .as_ref()
            .unwrap_or(&self.view.analysis.file.path);
        let mut others: BTreeSet<PathBuf> = BTreeSet::new();
        for &path in self.edited.keys() {
            others.extend(project.names_of(path));
            others.extend(project.readers_of(path));
        }
        others.remove(own);
        project
            .files
            .read(own)
            .into_iter()
            .chain(project.shaders_among(others))
            .collect()
    }

    /// Those of the shader's files that could make it differ from another. `None` if its files are not known.
    fn involved_files(&mut self, shader: &Path) -> Option<BTreeSet<PathBuf>> {
        let project = self.view.project;
        let index = project.index()?;
        let mut files: BTreeSet<PathBuf> = BTreeSet::new();
        for root in project
            .preludes_of(shader)
            .iter()
            .map(PathBuf::as_path)
            .chain([shader])
        {
            files.insert(root.into());
            files.extend(index.included_by(root)?.into_iter().map(Path::to_owned));
        }
        files.retain(|file| self.is_involved(file));
        Some(files)
    }

    fn is_involved(&mut self, path: &Path) -> bool {
        if let Some(&known) = self.involved.get(path) {
            return known;
        }
        let is_involved = self.edited.contains_key(path) || self.has_either_name(path);
        self.involved.insert(path.into(), is_involved);
        is_involved
    }

    /// From another file, only a macro can reach a local.
    fn has_either_name(&self, path: &Path) -> bool {
        let files = &self.view.project.files;
        let names = [self.sought.name, self.new];
        // This spares most files from being lexed and kept.
        let is_spelled = |text: String| names.iter().any(|name| text.contains(name.as_str()));
        if !files.peek(path).is_some_and(is_spelled) {
            return false;
        }
        let has_name = |tokens: &[RawToken]| tokens.iter().any(|token| names.contains(&token.name));
        files.read(path).is_ok_and(|file| {
            if self.sought.is_private {
                file.directives().any(has_name)
            } else {
                has_name(&file.tokens)
            }
        })
    }

    fn try_in(&self, copy: &Project, shader: Arc<LexedFile>) -> Result<(), String> {
        let before: Vec<Analysis> = self.view.project.in_each_variant(shader.clone()).collect();
        self.edit(copy, before.iter().flat_map(Analysis::units));
        let renamed = copy.files.open_file(&shader.path).unwrap_or(shader);
        for (before, after) in before.iter().zip(copy.in_each_variant(renamed)) {
            self.compare(before, before.units().zip(after.units()))?;
        }
        Ok(())
    }

    /// In the configurations that light the arms of an edited file.
    fn try_other_arms(&self, copy: &Project, path: &Path) -> Result<(), String> {
        let View {
            project,
            is_cancelled,
            ..
        } = self.view;
        let Ok(file) = project.files.read(path) else {
            return Ok(());
        };
        if file.arms().iter().len() == 0 {
            return Ok(());
        }
        let before = project.analyze(file.clone(), &Choices::default(), Mode::Query);
        let old_units = project.units_of_all_arms(&before, is_cancelled);
        self.edit(copy, old_units.iter().copied());
        let choices = Choices {
            context: before.context.clone(),
            ..Choices::default()
        };
        let after = copy.analyze(
            copy.files.open_file(path).unwrap_or(file),
            &choices,
            Mode::Query,
        );
        let new_units = copy.units_of_all_arms(&after, is_cancelled);
        let pairs = old_units.into_iter().zip(new_units);
        self.compare(
            &before,
            pairs.filter(|(old, new)| old.target() == new.target()),
        )
    }

    /// Makes the edits in the copy, under each name by which these units have read an edited file.
    fn edit<'u>(&self, copy: &Project, units: impl Iterator<Item = &'u Unit>) {
        for file in units.flat_map(Unit::files) {
            if let Some(text) = self.edited.get(file.real_path()) {
                copy.files.set_open(file.with_text(text.as_str()));
            }
        }
    }

    fn compare<'u>(
        &self,
        analysis: &Analysis,
        units: impl Iterator<Item = (&'u Unit, &'u Unit)>,
    ) -> Result<(), String> {
        for (before, after) in units {
            let pair = Pair {
                before,
                after,
                old: self.sought.name,
                new: self.new,
            };
            if let Some(difference) = pair.first_difference(&analysis.settings.rules) {
                return Err(self.refusal(analysis, difference));
            }
        }
        Ok(())
    }

    fn refusal(&self, analysis: &Analysis, Difference { place, what }: Difference) -> String {
        let project = self.view.project;
        let mut message = format!("after the rename, {what}");
        let Some(place) = place else {
            return message;
        };
        message += &format!(" at {}", file_and_line(self.view, &place));
        if let Some(unit) = analysis.units().next()
            && unit.file(FileId::ROOT).path != place.file.path
        {
            message += &format!(
                ", as {} compiles it",
                project.display(&unit.file(FileId::ROOT).path)
            );
        }
        if let Some(variant) = &analysis.settings.variant {
            message += &format!(", in variant {variant}");
        }
        message
    }
}

fn renamed_text(file: &LexedFile, edits: &[Location], new: Name) -> String {
    let mut text = String::with_capacity(file.text.len());
    let mut copied = 0;
    for edit in edits {
        text += &file.text[copied..edit.range.start as usize];
        text += &new;
        copied = edit.range.end as usize;
    }
    text + &file.text[copied..]
}
