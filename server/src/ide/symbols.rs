//! The outline of a file, and the symbols of the workspace.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::meaning::sort_of;
use super::{Sort, View, editor_view};
use crate::preprocess::LexedFile;
use crate::project::{Project, Stamp, lock};
use crate::sema::{FunctionId, Heading, ScopeId, Symbol, VariableId, VariableKind};
use crate::source::{Encoding, Position, SourceFile, Span};
use crate::unit::Unit;

#[derive(Clone, Debug)]
pub struct Outline {
    pub name: String,
    pub sort: Sort,
    pub detail: String,
    pub whole: Range<u32>,
    pub name_range: Range<u32>,
    pub children: Vec<Outline>,
}

/// What the program declares in its file, in no order.
fn declared(unit: &Unit) -> Vec<Outline> {
    let (model, language, file) = (unit.model(), unit.language(), unit.focus());
    let mut all = Vec::new();
    let mut add = |name: &str, sort: Sort, detail: &dyn Fn() -> String, span: Span, whole: Span| {
        if span.file == file && !name.is_empty() {
            let whole = span.join(whole);
            all.push(Outline {
                name: name.into(),
                sort,
                detail: detail(),
                whole: whole.start..whole.end,
                name_range: span.start..span.end,
                children: Vec::new(),
            });
        }
    };
    for (function, id) in model.functions.iter().zip((0..).map(FunctionId)) {
        let detail = || Heading::of_function(model, id, language).to_string();
        add(
            &function.name,
            sort_of(model, Symbol::Function(id)),
            &detail,
            function.definition.unwrap_or(function.span),
            function.declaration,
        );
    }
    for (variable, id) in model.variables.iter().zip((0..).map(VariableId)) {
        let is_item = matches!(variable.ty, crate::sema::Type::Enum(..));
        if matches!(variable.kind, VariableKind::Global | VariableKind::Field(_))
            || variable.kind == VariableKind::Constant && is_item
        {
            add(
                &variable.name,
                sort_of(model, Symbol::Variable(id)),
                &|| variable.ty.spell(language),
                variable.span,
                variable.span,
            );
        }
    }
    model
        .structs
        .iter()
        .filter(|record| !record.name.contains('<'))
        .for_each(|record| {
            add(
                &record.name,
                Sort::Struct,
                &String::new,
                record.span,
                record.declaration,
            )
        });
    // A template's parameters are types too, in a scope without a name.
    let is_named = |scope: ScopeId| scope == ScopeId::GLOBAL || model[scope].name.is_some();
    for (&(_, name), &symbol) in model.symbols.iter().filter(|((scope, _), symbol)| {
        is_named(*scope)
            && matches!(
                sort_of(model, **symbol),
                Sort::Namespace | Sort::Enum | Sort::Type
            )
    }) {
        let (span, sort) = (model.span_of(symbol), sort_of(model, symbol));
        let extents = model
            .scope_of(symbol)
            .filter(|_| sort != Sort::Type)
            .map_or(vec![span], |scope| model[scope].extents.clone());
        extents.into_iter().for_each(|extent| {
            add(
                &name,
                sort,
                &String::new,
                if extent.contains(span) {
                    span
                } else {
                    extent.at_start()
                },
                extent,
            )
        });
    }
    all
}

fn defined_macros(file: &LexedFile) -> impl Iterator<Item = Outline> {
    file.directives()
        .filter(|line| line[0].name == "define" && line.len() > 1 && !line[1].name.is_empty())
        .map(|line| {
            let (whole, name_range) = (
                line[0].start..line[line.len() - 1].end,
                line[1].start..line[1].end,
            );
            Outline {
                name: line[1].name.to_string(),
                sort: Sort::Macro,
                detail: String::new(),
                whole,
                name_range,
                children: Vec::new(),
            }
        })
}

fn nested(mut all: Vec<Outline>) -> Vec<Outline> {
    const DEEPEST: usize = 16;
    all.sort_by(|one, other| {
        (one.whole.start, other.whole.end, &one.name).cmp(&(
            other.whole.start,
            one.whole.end,
            &other.name,
        ))
    });
    all.dedup_by(|later, first| later.name_range == first.name_range && later.name == first.name);
    let mut top: Vec<Outline> = Vec::new();
    for symbol in all {
        let holds = |parent: &Outline| {
            parent.whole.end >= symbol.whole.end
                && parent.whole != symbol.whole
                && matches!(parent.sort, Sort::Struct | Sort::Namespace | Sort::Enum)
        };
        let mut siblings = &mut top;
        for _ in 0..DEEPEST {
            if !siblings.last().is_some_and(holds) {
                break;
            }
            let last = siblings.len() - 1;
            siblings = &mut siblings[last].children;
        }
        siblings.push(symbol);
    }
    top
}

pub fn outline(view: View<'_>) -> Vec<Outline> {
    let analysis = view.analysis;
    let Some(language) = analysis.units().next().map(Unit::language) else {
        return Vec::new();
    };
    let in_function = |span: &Span| {
        analysis.units().any(|unit| {
            unit.function_around(span.start)
                .is_some_and(|id| unit.model()[id].declaration.contains(*span))
        })
    };
    let inactive = analysis
        .inactive()
        .into_iter()
        .filter(|span| !in_function(span))
        .flat_map(|span| editor_view::declarations(&analysis.file.text, span.range(), language));
    nested(
        analysis
            .units()
            .flat_map(declared)
            .chain(inactive)
            .chain(defined_macros(&analysis.file))
            .collect(),
    )
}

#[derive(Clone, Debug)]
pub struct WorkspaceSymbol {
    pub name: String,
    pub sort: Sort,
    pub container: Option<String>,
    pub start: Position,
    pub end: Position,
}

type Known = (Stamp, Arc<Vec<WorkspaceSymbol>>);

/// Each file's symbols, read when first searched and kept until the file changes.
#[derive(Default)]
pub struct SymbolCache(Mutex<FxHashMap<PathBuf, Known>>);

fn symbols_of(
    project: &Project,
    file: &Arc<LexedFile>,
    encoding: Encoding,
) -> Vec<WorkspaceSymbol> {
    let mut waiting: Vec<(Outline, Option<String>)> = nested(
        project
            .outline(file)
            .iter()
            .flat_map(declared)
            .chain(defined_macros(file))
            .collect(),
    )
    .into_iter()
    .map(|symbol| (symbol, None))
    .collect();
    let mut all = Vec::new();
    while let Some((symbol, container)) = waiting.pop() {
        waiting.extend(
            symbol
                .children
                .into_iter()
                .map(|child| (child, Some(symbol.name.clone()))),
        );
        let (start, end) = (
            file.position(symbol.name_range.start, encoding),
            file.position(symbol.name_range.end, encoding),
        );
        all.push(WorkspaceSymbol {
            name: symbol.name,
            sort: symbol.sort,
            container,
            start,
            end,
        });
    }
    all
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
        const MOST_SYMBOLS: usize = 500;
        let (index, open) = (project.index(), project.files.open_paths());
        let on_disk = index
            .iter()
            .flat_map(|index| index.shaders())
            .filter(|(path, _)| !open.iter().any(|open| open == path));
        let matches = |symbol: &&WorkspaceSymbol| {
            let mut letters = symbol.name.chars();
            query
                .chars()
                .all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
        };
        let mut found = Vec::new();
        for (path, stamp) in open
            .iter()
            .map(|path| (path.as_path(), None))
            .chain(on_disk)
            .take_while(|_| !is_cancelled())
        {
            let known = lock(&self.0)
                .get(path)
                .filter(|known| stamp.is_some() && known.0 == stamp)
                .map(|known| known.1.clone());
            let read = || {
                project.files.peek(path).map(|text| {
                    Arc::new(symbols_of(
                        project,
                        &Arc::new(LexedFile::new(SourceFile::new(path, text))),
                        encoding,
                    ))
                })
            };
            let Some(symbols) = known.or_else(read) else {
                continue;
            };
            found.extend(
                symbols
                    .iter()
                    .filter(matches)
                    .map(|symbol| (path.to_owned(), symbol.clone())),
            );
            lock(&self.0).insert(path.into(), (stamp, symbols));
        }
        let lower = query.to_lowercase();
        found.sort_by_cached_key(|(_, symbol)| {
            (
                symbol
                    .name
                    .to_lowercase()
                    .find(&lower)
                    .unwrap_or(usize::MAX),
                symbol.name.len(),
            )
        });
        found.truncate(MOST_SYMBOLS);
        found
    }
}
