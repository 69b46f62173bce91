//! The search for a symbol in the whole workspace.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::{Outline, declared, nested};
use crate::ide::Sort;
use crate::preprocess::LexedFile;
use crate::project::{Project, Stamp, lock};
use crate::source::{Encoding, Position, SourceFile};

const MOST_SYMBOLS: usize = 500;

#[derive(Clone, Debug)]
pub struct WorkspaceSymbol {
    pub name: String,
    pub sort: Sort,
    pub container: Option<String>,
    pub start: Position,
    pub end: Position,
}

/// Each file's symbols, read when first searched and kept until the file changes.
#[derive(Default)]
pub struct SymbolCache(Mutex<FxHashMap<PathBuf, Kept>>);

struct Kept {
    stamp: Stamp,
    symbols: Arc<[WorkspaceSymbol]>,
}

impl SymbolCache {
    /// The symbols that have the query's letters in order, the closest first.
    pub fn search(
        &self,
        project: &Project,
        query: &str,
        encoding: Encoding,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Vec<(PathBuf, WorkspaceSymbol)> {
        let mut found: Vec<(PathBuf, WorkspaceSymbol)> = Vec::new();
        for (path, stamp) in shaders(project) {
            if is_cancelled() {
                break;
            }
            let Some(symbols) = self.symbols_of(project, &path, stamp, encoding) else {
                continue;
            };
            for symbol in symbols.iter() {
                if has_letters_in_order(&symbol.name, query) {
                    found.push((path.clone(), symbol.clone()));
                }
            }
        }
        let query = query.to_lowercase();
        found.sort_by_cached_key(|(_, symbol)| {
            let position = symbol.name.to_lowercase().find(&query);
            (position.unwrap_or(usize::MAX), symbol.name.len())
        });
        found.truncate(MOST_SYMBOLS);
        found
    }

    fn symbols_of(
        &self,
        project: &Project,
        path: &Path,
        stamp: Stamp,
        encoding: Encoding,
    ) -> Option<Arc<[WorkspaceSymbol]>> {
        if let Some(kept) = lock(&self.0).get(path)
            && stamp.is_some()
            && kept.stamp == stamp
        {
            return Some(kept.symbols.clone());
        }
        let symbols: Arc<[WorkspaceSymbol]> = read_symbols(project, path, encoding)?.into();
        let kept = Kept {
            stamp,
            symbols: symbols.clone(),
        };
        lock(&self.0).insert(path.into(), kept);
        Some(symbols)
    }
}

/// The open files come first. They have no stamp, and so are read each time.
fn shaders(project: &Project) -> Vec<(PathBuf, Stamp)> {
    let open: Vec<PathBuf> = project.files.open_paths();
    let mut all: Vec<(PathBuf, Stamp)> = open.iter().map(|path| (path.clone(), None)).collect();
    let Some(index) = project.index() else {
        return all;
    };
    for (path, stamp) in index.shaders() {
        if !open.iter().any(|other| other == path) {
            all.push((path.to_owned(), stamp));
        }
    }
    all
}

fn read_symbols(
    project: &Project,
    path: &Path,
    encoding: Encoding,
) -> Option<Vec<WorkspaceSymbol>> {
    let source = SourceFile::new(path, project.files.peek(path)?);
    let file = Arc::new(LexedFile::new(source));
    let units = project.outline(&file);
    let mut flat: Vec<Outline> = units.iter().flat_map(declared::in_code).collect();
    flat.extend(declared::macros(&file));

    let top = nested(flat);
    let mut waiting: Vec<(&Outline, Option<&str>)> = top.iter().map(|one| (one, None)).collect();
    let mut all: Vec<WorkspaceSymbol> = Vec::new();
    while let Some((symbol, container)) = waiting.pop() {
        for child in &symbol.children {
            waiting.push((child, Some(&symbol.name)));
        }
        all.push(WorkspaceSymbol {
            name: symbol.name.clone(),
            sort: symbol.sort,
            container: container.map(String::from),
            start: file.position(symbol.name_range.start, encoding),
            end: file.position(symbol.name_range.end, encoding),
        });
    }
    Some(all)
}

fn has_letters_in_order(name: &str, query: &str) -> bool {
    let mut rest = name.chars();
    let mut wanted = query.chars();
    wanted.all(|wanted| rest.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
}
