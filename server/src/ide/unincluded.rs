//! The workspace's headers that a shader could include, and the names that each would bring.

use std::path::PathBuf;

use super::{Sort, View};
use crate::project::{Export, Exports, Stamp, shared_depth};
use crate::sema::ScopeId;
use crate::source::Name;
use crate::unit::Unit;

pub(super) struct Header {
    /// As an `#include` in this file would have it.
    pub path: String,
    pub names: Vec<(Name, Sort)>,
}

/// Gives the headers one at a time, the nearest first.
pub(super) struct Unincluded<'a> {
    view: View<'a>,
    unit: &'a Unit,
    /// The nearest is last.
    waiting: Vec<(PathBuf, Stamp)>,
    /// How much more of files that were never read may be.
    bytes_left: u64,
    pub has_skipped_some: bool,
}

impl<'a> Unincluded<'a> {
    pub fn new(view: View<'a>, unit: &'a Unit, most_new_bytes: u64) -> Unincluded<'a> {
        let own = &view.analysis.file.path;
        let mut waiting: Vec<(PathBuf, Stamp)> = Vec::new();
        if let Some(index) = view.project.index() {
            // Including one of these would close a circle.
            let includers = index.includers_of(own);
            for (path, stamp) in index.shaders() {
                if unit.preprocessor().id_of(path).is_none() && !includers.contains(&path) {
                    waiting.push((path.into(), stamp));
                }
            }
        }
        waiting.reverse();
        waiting.sort_by_cached_key(|(path, _)| shared_depth(path, own));
        Unincluded {
            view,
            unit,
            waiting,
            bytes_left: most_new_bytes,
            has_skipped_some: false,
        }
    }

    /// The next that has a wanted name, with only those names.
    pub fn next_with(&mut self, is_wanted: &dyn Fn(&str) -> bool) -> Option<Header> {
        let project = self.view.project;
        while let Some((path, stamp)) = self.waiting.pop() {
            let exports = match project.known_exports(&path, stamp) {
                Some(known) => known,
                None if self.may_read(stamp) => project.read_exports(&path, stamp),
                None => continue,
            };
            let wanted = exports
                .names
                .iter()
                .filter(|&&(name, _)| is_wanted(&name) && !self.has(name));
            let names: Vec<(Name, Sort)> = wanted
                .map(|&(name, export)| (name, sort_of(export)))
                .collect();
            if !names.is_empty()
                && self.suits(&exports)
                && let Some(path) = project.include_path(self.view.analysis, self.unit, &path)
            {
                return Some(Header { path, names });
            }
        }
        None
    }

    fn may_read(&mut self, stamp: Stamp) -> bool {
        let may_read = self.bytes_left > 0 && !(self.view.is_cancelled)();
        self.bytes_left = self
            .bytes_left
            .saturating_sub(stamp.map_or(0, |(_, bytes)| bytes));
        self.has_skipped_some |= !may_read;
        may_read
    }

    fn has(&self, name: Name) -> bool {
        self.unit.model().member(ScopeId::GLOBAL, name).is_some()
            || self.unit.preprocessor().macros.get(&name).is_some()
    }

    /// Not if it would declare a variable or a type again, as another sample's copy of a header does.
    fn suits(&self, exports: &Exports) -> bool {
        let clashes = |&(name, export): &(Name, Export)| {
            matches!(export, Export::Variable | Export::Type) && self.has(name)
        };
        exports
            .language
            .is_none_or(|language| language == self.unit.language())
            && !exports.names.iter().any(clashes)
    }
}

fn sort_of(export: Export) -> Sort {
    match export {
        Export::Variable => Sort::Variable,
        Export::Function => Sort::Function,
        Export::Type => Sort::Struct,
        Export::Namespace => Sort::Namespace,
        Export::Macro => Sort::Macro,
    }
}
