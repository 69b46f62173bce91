//! Puts a report together from a file's units.

use std::path::Path;

use super::{Place, Report};
use crate::reflect::{self, EntryPoint, Reach};
use crate::sema::Type;
use crate::source::{FileId, Span};
use crate::unit::Unit;

/// How a path is shown.
pub type ShowPath<'a> = &'a dyn Fn(&Path) -> String;

/// Makes the parts of a report for one unit.
pub struct Reporter<'a> {
    pub(super) unit: &'a Unit,
    show_path: ShowPath<'a>,
}

impl Report {
    /// Of all of a file's units together.
    pub fn of<'a>(units: impl Iterator<Item = &'a Unit>, show_path: ShowPath<'_>) -> Report {
        let mut report = Report::default();
        for unit in units {
            let reporter = Reporter { unit, show_path };
            let entries = reflect::entry_points(unit).into_iter();
            let reaches: Vec<Reach<'_>> = entries.map(|entry| Reach::of(unit, entry)).collect();
            reporter.add_needs(&mut report, &reaches);
            report.variables.extend(reporter.variables());
            report.calls.extend(reporter.calls(&reaches));
        }
        report.calls.sort_by_key(|call| (call.line, call.column));
        report.calls.dedup();
        report
    }

    /// Only what one entry point needs and uses.
    pub fn of_entry(unit: &Unit, entry: EntryPoint, show_path: ShowPath<'_>) -> Report {
        let mut report = Report::default();
        let reporter = Reporter { unit, show_path };
        reporter.add_needs(&mut report, &[Reach::of(unit, entry)]);
        report.resources.retain(|resource| resource.used);
        report.blocks.retain(|block| block.used);
        report
    }
}

impl<'a> Reporter<'a> {
    /// For parts whose places will not be shown.
    pub fn without_paths(unit: &'a Unit) -> Reporter<'a> {
        Reporter {
            unit,
            show_path: &|_| String::new(),
        }
    }

    /// Adds these entry points, and the unit's resources and buffers.
    fn add_needs(&self, report: &mut Report, reaches: &[Reach<'_>]) {
        report.language = self.unit.language().id();
        let resources = reflect::resources(self.unit);
        for reach in reaches {
            self.add_entry(report, reach, &resources);
        }
        self.add_resources(report, &resources, reaches);
        self.add_blocks(report, reaches);
    }

    /// What is written nowhere is placed at the start of the shader.
    pub(super) fn place(&self, mut span: Span) -> Place {
        if span.file == FileId::GENERATED {
            span = Span::default();
        }
        Place {
            file: (self.show_path)(&self.unit.file(span.file).path),
            line: self.unit.line(span),
        }
    }

    pub(super) fn spell(&self, ty: Type) -> String {
        ty.spell(self.unit.language())
    }
}
