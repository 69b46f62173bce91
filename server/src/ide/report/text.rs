//! The report of `inspect` for people: aligned columns under plain headings.

use std::fmt::Write;

use super::{BlockReport, EntryReport, Place, Report, Requirement, VaryingReport};
use crate::reflect::layout::ROW;
use crate::rules::{counted, listed};

/// Pads each column to its widest cell, and leaves out columns that are empty.
fn table<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<[String; N]> = rows.into_iter().collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        row.iter()
            .zip(widths)
            .filter(|(_, width)| *width > 0)
            .map(|(cell, width)| format!("  {cell:width$}"))
            .collect::<String>()
    };
    rows.iter()
        .map(|row| format!("{}\n", line(row).trim_end()))
        .collect()
}

fn section(text: &mut String, heading: &str, body: &str) {
    if !body.is_empty() {
        let _ = write!(
            text,
            "{}{heading}\n{body}",
            if text.is_empty() { "" } else { "\n" }
        );
    }
}

fn shown(place: &Place) -> String {
    format!("{}:{}", place.file, place.line)
}

fn or_empty<T>(value: Option<T>, show: impl FnOnce(T) -> String) -> String {
    value.map(show).unwrap_or_default()
}

impl EntryReport {
    /// One line: "fragment · shader model 6.0 · 3 resources · Float64".
    pub fn summary(&self) -> String {
        let notable = self
            .capabilities
            .iter()
            .filter(|name| *name != "Shader")
            .cloned()
            .collect::<Vec<String>>()
            .join(", ");
        let size = self.workgroup_size.map(|size| {
            size.map(|axis| axis.map_or("?".into(), |axis| axis.to_string()))
                .join("×")
        });
        let shared = self
            .shared_bytes
            .filter(|&bytes| bytes > 0)
            .map(|bytes| format!("{bytes} shared bytes"));
        let parts = [
            self.stage.map(String::from),
            Some(self.minimum.name.clone()),
            size,
            shared,
            Some(counted(self.resources.len(), "resource")),
            Some(notable),
        ];
        parts
            .into_iter()
            .flatten()
            .filter(|part| !part.is_empty())
            .collect::<Vec<String>>()
            .join(" · ")
    }

    fn text(&self) -> String {
        let mut text = format!("  {}\n", self.summary());
        if !self.minimum.cause.is_empty() {
            let _ = writeln!(
                text,
                "  {} is set by {} at {}",
                self.minimum.name,
                self.minimum.cause,
                shown(&self.minimum.place)
            );
        }
        let row = |direction: &str, varying: &VaryingReport| {
            let location = or_empty(varying.location, |location| format!("location {location}"));
            [
                direction.into(),
                varying.ty.clone(),
                varying.name.into(),
                varying.semantic.unwrap_or("").into(),
                location,
                or_empty(varying.built_in, |name| format!("BuiltIn {name}")),
            ]
        };
        text + &table(
            self.inputs
                .iter()
                .map(|input| row("in", input))
                .chain(self.outputs.iter().map(|output| row("out", output))),
        )
    }
}

impl BlockReport {
    fn heading(&self) -> String {
        format!(
            "Layout of {} ({}, {} bytes)",
            self.name, self.rule, self.size
        )
    }

    fn text(&self) -> String {
        table(self.members.iter().map(|member| {
            let notes = [
                member.array_stride.map(|stride| format!("stride {stride}")),
                member.matrix_stride.map(|stride| {
                    format!(
                        "{} {stride} apart",
                        if member.row_major == Some(true) {
                            "rows"
                        } else {
                            "columns"
                        }
                    )
                }),
                (member.padding > 0).then(|| format!("then {} bytes of padding", member.padding)),
            ];
            let name = format!("{}{}", "  ".repeat(member.depth), member.name);
            [
                format!("{:>4}", member.offset),
                name,
                member.ty.clone(),
                format!("{} B", member.size),
                notes
                    .into_iter()
                    .flatten()
                    .collect::<Vec<String>>()
                    .join(", "),
            ]
        }))
    }

    /// A picture of its 16-byte rows, with a cell for every four bytes and dots for padding.
    pub fn row_map(&self) -> String {
        const MOST_ROWS: u64 = 12;
        const CELL: usize = 9;
        let owner = |byte: u64| {
            self.members.iter().rposition(|member| {
                (member.offset..member.offset.saturating_add(member.size)).contains(&byte)
            })
        };
        let is_padding = |index: usize, byte: u64| {
            let member = &self.members[index];
            let has_members = self
                .members
                .get(index + 1)
                .is_some_and(|next| next.depth > member.depth);
            has_members
                && byte
                    < member
                        .offset
                        .saturating_add(member.array_stride.unwrap_or(member.size))
        };
        let rows = self.size.div_ceil(ROW);
        let mut text = String::new();
        for row in 0..rows.min(MOST_ROWS) {
            let cells: Vec<Option<usize>> = (0..4)
                .map(|cell| row * ROW + cell * 4)
                .map(|byte| owner(byte).filter(|&index| !is_padding(index, byte)))
                .collect();
            let _ = write!(text, "{:>4} ", row * ROW);
            for run in cells.chunk_by(|one, other| one == other) {
                let width = run.len() * CELL - 1;
                let _ = write!(
                    text,
                    "│{:width$.width$}",
                    run[0].map_or("·".repeat(width), |index| self.members[index].name.into())
                );
            }
            text += "│\n";
        }
        text + &or_empty(Some(rows).filter(|&rows| rows > MOST_ROWS), |rows| {
            format!("     and {} more rows\n", rows - MOST_ROWS)
        })
    }
}

impl Report {
    /// What an engine's headers declare and the shader does not use is left out.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for entry in &self.entry_points {
            section(
                &mut text,
                &format!("Entry point {} ({})", entry.name, shown(&entry.place)),
                &entry.text(),
            );
        }
        if self.entry_points.is_empty() {
            text += "No entry point was found, so capabilities are not known.\n";
        }
        let requirements = |list: &[Requirement]| {
            table(list.iter().map(|need| {
                [
                    need.name.clone(),
                    need.cause.clone(),
                    shown(&need.place),
                    listed(&need.vulkan, "or"),
                ]
            }))
        };
        section(&mut text, "Capabilities", &requirements(&self.capabilities));
        section(&mut text, "Extensions", &requirements(&self.extensions));
        let is_shown = |used: bool, place: &Place| {
            used || self
                .entry_points
                .first()
                .is_none_or(|entry| entry.place.file == place.file)
        };
        let resources = self
            .resources
            .iter()
            .filter(|resource| is_shown(resource.used, &resource.place))
            .map(|resource| {
                let register = or_empty(resource.register.as_ref(), |register| {
                    format!(
                        "{register}{}",
                        or_empty(resource.space.filter(|&space| space > 0), |space| format!(
                            ", space{space}"
                        ))
                    )
                });
                let binding = or_empty(resource.set.zip(resource.binding), |(set, binding)| {
                    format!("set {set}, binding {binding}")
                });
                let unused = if resource.used || self.entry_points.is_empty() {
                    ""
                } else {
                    "unused"
                };
                [
                    resource.name.into(),
                    resource.ty.clone(),
                    register,
                    binding,
                    resource.descriptor_in_words.clone(),
                    unused.into(),
                ]
            });
        section(&mut text, "Resources", &table(resources));
        self.blocks
            .iter()
            .filter(|block| is_shown(block.used, &block.place))
            .for_each(|block| section(&mut text, &block.heading(), &block.text()));
        text
    }
}
