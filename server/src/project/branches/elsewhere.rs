//! Whether a file that a configuration does not read may declare a name for it.

use std::cell::{OnceCell, RefCell};
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::foreign::is_foreign_switch;
use super::sight::{Explorer, Sight};
use crate::preprocess::{Includes, Kind, LexedFile, RawToken};
use crate::project::lacks::{MOST_SKIPPED_HEADERS, skipped_includes, with_its_includes};
use crate::source::{FileId, Name};
use crate::unit::{Unit, may_declare};

pub(super) struct Elsewhere<'a> {
    explorer: Explorer<'a>,
    sight: &'a Sight,
    unit: &'a Unit,
    /// `None` if one of them is absent, and so may declare anything.
    skipped_headers: OnceCell<Option<Vec<Arc<LexedFile>>>>,
    known: RefCell<FxHashMap<Name, bool>>,
}

impl<'a> Elsewhere<'a> {
    pub fn new(explorer: Explorer<'a>, sight: &'a Sight, unit: &'a Unit) -> Elsewhere<'a> {
        Elsewhere {
            explorer,
            sight,
            unit,
            skipped_headers: OnceCell::new(),
            known: RefCell::default(),
        }
    }

    /// In a header that is skipped or only a stand-in, or in what another shader puts before the file.
    pub fn may_declare(&self, name: Name) -> bool {
        let search = || {
            let Some(headers) = self
                .skipped_headers
                .get_or_init(|| self.find_skipped_headers())
            else {
                return true;
            };
            headers.iter().any(|header| self.declares(header, name))
                || self.reads_a_stand_in()
                || self.may_come_from_an_includer(name)
        };
        *self.known.borrow_mut().entry(name).or_insert_with(search)
    }

    /// A header with nothing but comments is there for a host to replace.
    fn reads_a_stand_in(&self) -> bool {
        let mut on_disk = self.unit.files().filter(|file| file.path.is_absolute());
        on_disk.any(|file| file.tokens.is_empty())
    }

    /// Other than those for C++ or for another platform.
    fn find_skipped_headers(&self) -> Option<Vec<Arc<LexedFile>>> {
        let includes = self.explorer.resolver(self.sight);
        let mut budget = MOST_SKIPPED_HEADERS;
        let mut headers: Vec<Arc<LexedFile>> = Vec::new();
        for (place, path, angled) in skipped_includes(self.unit) {
            let file = self.unit.file(place.branch.file);
            let around = file.arms().at(file, place.offset).into_iter();
            let steps = around.flat_map(|arm| file.arms().outward(arm));
            if steps
                .flat_map(|step| step.switches(file))
                .any(is_foreign_switch)
            {
                continue;
            }
            let header = includes.header_of(file, path, angled)?;
            headers.extend(with_its_includes(
                self.unit,
                &includes,
                Some(header),
                &mut budget,
            ));
        }
        Some(headers)
    }

    fn may_come_from_an_includer(&self, name: Name) -> bool {
        let project = self.explorer.project;
        let is_included = self.sight.id != FileId::ROOT
            || project
                .readers_by_name(&self.sight.file().path)
                .next()
                .is_some();
        if !is_included {
            return false;
        }
        let declares_it = |path: &Path| {
            self.unit.preprocessor().id_of(path).is_none()
                && project.files.may_hold(path, name)
                && project
                    .files
                    .read(path)
                    .is_ok_and(|file| self.declares(&file, name))
        };
        project
            .index()
            .is_some_and(|index| index.shaders().any(|(path, _)| declares_it(path)))
    }

    fn declares(&self, file: &LexedFile, name: Name) -> bool {
        file.has_word(name)
            && outside_functions(file).any(|text| may_declare(self.unit.language(), text, name))
    }
}

/// The stretches of a file that lie outside its functions' bodies.
fn outside_functions(file: &LexedFile) -> impl Iterator<Item = &[RawToken]> {
    let mut depth = 0;
    let mut previous = Kind::End;
    let mut is_block = false;
    file.tokens.split(move |token| {
        // In `cbuffer Scene : register(b0) {`, the members are global names.
        is_block = token.name == "register"
            || is_block && !matches!(previous, Kind::OpenBrace | Kind::Semicolon);
        let opens_body = token.kind == Kind::OpenBrace
            && (depth > 0 || previous == Kind::CloseParen && !is_block);
        depth += i32::from(opens_body) - i32::from(token.kind == Kind::CloseBrace && depth > 0);
        previous = token.kind;
        depth > 0
    })
}
