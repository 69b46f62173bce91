//! The report of `inspect` for people: aligned columns under plain headings.

use std::fmt;

use super::{
    BlockReport, EntryReport, MemberReport, Place, Report, Requirement, ResourceReport,
    VaryingReport,
};
use crate::ide::doc::on_one_line;
use crate::ide::report::PipelineReport;
use crate::rules::{counted, listed};

impl Report {
    pub fn text(&self) -> String {
        let mut sections: Vec<String> = Vec::new();
        for entry in &self.entry_points {
            let heading = format!("Entry point {} ({})", entry.name, entry.place);
            sections.extend(section(&heading, &entry.text()));
        }
        if self.entry_points.is_empty() {
            sections.push("No entry point was found, so capabilities are not known.\n".into());
        }
        sections.extend(self.pipelines.iter().map(PipelineReport::text));
        sections.extend(section("Capabilities", &requirements(&self.capabilities)));
        sections.extend(section("Extensions", &requirements(&self.extensions)));
        sections.extend(section("Resources", &self.resource_table()));
        for block in &self.blocks {
            if block.used || self.is_own(&block.place) {
                sections.extend(block.section());
            }
        }
        for unknown in self
            .unknown_layouts
            .iter()
            .filter(|unknown| self.is_own(&unknown.place))
        {
            sections.extend(section(
                &format!("Layout of {} (not known)", unknown.name),
                &format!("  {}\n", unknown.reason),
            ));
        }
        let assumptions: String = self
            .assumptions
            .iter()
            .map(|sentence| format!("  {sentence}\n"))
            .collect();
        sections.extend(section("Assumptions", &assumptions));
        sections.join("\n")
    }

    /// What an engine's headers declare is shown only if the shader uses it.
    fn is_own(&self, place: &Place) -> bool {
        let first = self.entry_points.first();
        first.is_none_or(|entry| entry.place.file == place.file)
    }

    fn resource_table(&self) -> String {
        let mut rows = Vec::new();
        for resource in &self.resources {
            if !resource.used && !self.is_own(&resource.place) {
                continue;
            }
            let is_unused = !resource.used && !self.entry_points.is_empty();
            rows.push([
                resource.name.into(),
                resource.ty.clone(),
                resource.register_text(),
                resource.binding_text(),
                resource.kind.clone(),
                if is_unused { "unused" } else { "" }.into(),
            ]);
        }
        table(rows)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.file, self.line)
    }
}

impl EntryReport {
    /// One line: "fragment · shader model 6.0 · 3 resources · Float64".
    pub fn summary(&self) -> String {
        let shared_bytes = self.shared_bytes.unwrap_or(0);
        let mut notable = self.capabilities.clone();
        notable.retain(|name| name != "Shader");
        on_one_line([
            self.stage.map(String::from),
            Some(self.minimum.name.clone()),
            self.workgroup_size
                .map(|size| size.map(axis_text).join("×")),
            (shared_bytes > 0).then(|| format!("{shared_bytes} shared bytes")),
            Some(counted(self.resources.len(), "resource")),
            Some(notable.join(", ")),
        ])
    }

    fn text(&self) -> String {
        let mut text = format!("  {}\n", self.summary());
        let Requirement {
            name, cause, place, ..
        } = &self.minimum;
        if !cause.is_empty() {
            text += &format!("  {name} is set by {cause} at {place}\n");
        }
        let inputs = self.inputs.iter().map(|input| input.row("in"));
        let outputs = self.outputs.iter().map(|output| output.row("out"));
        text + &table(inputs.chain(outputs))
    }
}

fn axis_text(size: Option<i64>) -> String {
    size.map_or("?".into(), |size| size.to_string())
}

impl VaryingReport {
    fn row(&self, direction: &str) -> [String; 6] {
        let location = self.location.map(|location| format!("location {location}"));
        let built_in = self.built_in.map(|name| format!("BuiltIn {name}"));
        [
            direction.into(),
            self.ty.clone(),
            self.name.into(),
            self.semantic.unwrap_or_default().into(),
            location.unwrap_or_default(),
            built_in.unwrap_or_default(),
        ]
    }
}

fn requirements(needs: &[Requirement]) -> String {
    table(needs.iter().map(Requirement::row))
}

impl Requirement {
    fn row(&self) -> [String; 4] {
        [
            self.name.clone(),
            self.cause.clone(),
            self.place.to_string(),
            listed(&self.vulkan, "or"),
        ]
    }
}

impl ResourceReport {
    fn register_text(&self) -> String {
        let Some(register) = &self.register else {
            return String::new();
        };
        match self.space {
            None | Some(0) => register.clone(),
            Some(space) => format!("{register}, space{space}"),
        }
    }

    fn binding_text(&self) -> String {
        match (self.set, self.binding) {
            (Some(set), Some(binding)) => format!("set {set}, binding {binding}"),
            (None, Some(binding)) => format!("binding {binding}"),
            _ => String::new(),
        }
    }
}

impl BlockReport {
    fn section(&self) -> Option<String> {
        let stride = self
            .stride
            .map_or(String::new(), |stride| format!(", stride {stride}"));
        let heading = format!(
            "Layout of {} ({}, {} bytes{stride})",
            self.name, self.rule, self.size
        );
        section(&heading, &table(self.members.iter().map(MemberReport::row)))
    }
}

impl MemberReport {
    fn row(&self) -> [String; 5] {
        [
            format!("{:>4}", self.offset),
            "  ".repeat(self.depth) + self.name,
            self.ty.clone(),
            format!("{} B", self.size),
            self.notes().join(", "),
        ]
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(stride) = self.array_stride {
            notes.push(format!("stride {stride}"));
        }
        if let Some(stride) = self.matrix_stride {
            let lines = if self.row_major == Some(true) {
                "rows"
            } else {
                "columns"
            };
            notes.push(format!("{lines} {stride} apart"));
        }
        if self.padding > 0 {
            notes.push(format!("then {} bytes of padding", self.padding));
        }
        notes
    }
}

/// `None` if there is nothing to put under the heading.
fn section(heading: &str, body: &str) -> Option<String> {
    (!body.is_empty()).then(|| format!("{heading}\n{body}"))
}

/// Pads each column to its widest cell, and leaves out columns that are empty.
pub(super) fn table<Row: Into<Vec<String>>>(rows: impl IntoIterator<Item = Row>) -> String {
    let rows: Vec<Vec<String>> = rows.into_iter().map(Row::into).collect();
    let mut widths = vec![0; rows.first().map_or(0, Vec::len)];
    for row in &rows {
        for (cell, width) in row.iter().zip(&mut widths) {
            *width = cell.chars().count().max(*width);
        }
    }
    let mut text = String::new();
    for row in &rows {
        let mut line = String::new();
        for (cell, &width) in row.iter().zip(&widths) {
            if width > 0 {
                line += &format!("  {cell:width$}");
            }
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}
