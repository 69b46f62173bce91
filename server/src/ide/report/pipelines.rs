//! A pipeline's stages side by side, with their varyings joined.

use std::sync::Arc;

use serde::Serialize;

use super::text::table;
use super::{Place, ShowPath};
use crate::project::{Analysis, Linker, Project};
use crate::reflect::boundary::{Face, Fault, Link, Slot};
use crate::source::Span;

#[derive(Serialize)]
pub struct PipelineReport {
    pub stages: Vec<StageReport>,
    pub varyings: Vec<JointReport>,
}

#[derive(Serialize)]
pub struct StageReport {
    pub name: &'static str,
    pub stage: &'static str,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Serialize)]
pub struct JointReport {
    /// The position of the stage that writes it. The next one reads it.
    pub from: usize,
    /// Its location or semantic, if the stages go by that.
    pub key: Option<String>,
    pub output: Option<EndReport>,
    pub input: Option<EndReport>,
    /// What is wrong with it, in a few words.
    pub problem: Option<&'static str>,
}

#[derive(Serialize)]
pub struct EndReport {
    pub name: &'static str,
    #[serde(rename = "type")]
    pub ty: String,
    #[serde(flatten)]
    pub place: Place,
}

pub fn pipelines(
    project: &Project,
    analysis: &Analysis,
    show_path: ShowPath<'_>,
) -> Vec<PipelineReport> {
    let linker = Linker::new(project, &|| false);
    let all = linker.pipelines(&linker.adopt(analysis));
    all.iter()
        .map(|faces| PipelineReport::of(faces, show_path))
        .collect()
}

fn place(face: &Face, span: Span, show_path: ShowPath<'_>) -> Place {
    let file = face.file(span);
    Place {
        file: show_path(&file.path),
        line: file.line_of(span.start) + 1,
    }
}

fn in_words(fault: Fault<'_>) -> &'static str {
    match fault {
        Fault::Missing(_) | Fault::Unwritten => "not written",
        Fault::Type | Fault::Wider => "types differ",
        Fault::Location(_) => "locations differ",
        Fault::Order(_) => "out of order",
        Fault::Interpolation => "interpolation differs",
    }
}

impl PipelineReport {
    fn of(faces: &[Arc<Face>], show_path: ShowPath<'_>) -> PipelineReport {
        let stage = |face: &Arc<Face>| StageReport {
            name: face.entry.as_str(),
            stage: face.stage.row().name,
            place: place(face, face.span, show_path),
        };
        let mut report = PipelineReport {
            stages: faces.iter().map(stage).collect(),
            varyings: Vec::new(),
        };
        for (from, pair) in faces.windows(2).enumerate() {
            report.add_link(from, &Link::new(&pair[0], &pair[1]), show_path);
        }
        report
    }

    fn add_link(&mut self, from: usize, link: &Link<'_>, show_path: ShowPath<'_>) {
        let end = |face: &Face, slot: &Slot| EndReport {
            name: slot.name.as_str(),
            ty: slot.form.spelled.clone(),
            place: place(face, slot.span, show_path),
        };
        let key = |slot: &Slot| {
            Some(slot.key(link.linking).replace('`', "")).filter(|key| slot.name != key.as_str())
        };
        for joint in link
            .joints
            .iter()
            .filter(|joint| joint.output.is_some() || !joint.input.is_system)
        {
            self.varyings.push(JointReport {
                from,
                key: key(joint.input),
                output: joint.output.map(|output| end(link.producer, output)),
                input: Some(end(link.consumer, joint.input)),
                problem: joint.fault.map(in_words),
            });
        }
        for output in link
            .producer
            .outputs
            .iter()
            .filter(|output| !output.is_system && !link.reads(output))
        {
            self.varyings.push(JointReport {
                from,
                key: key(output),
                output: Some(end(link.producer, output)),
                input: None,
                problem: None,
            });
        }
    }

    /// Each stage has a column, and the arrows between them have their own.
    pub(super) fn text(&self) -> String {
        let width = 2 * self.stages.len();
        let mut heading = vec![String::new(); width];
        for (cell, stage) in heading.iter_mut().step_by(2).zip(&self.stages) {
            *cell = format!("{} ({})", stage.stage, stage.place);
        }

        let end = |end: &Option<EndReport>| {
            end.as_ref()
                .map_or("-".into(), |end| format!("{} {}", end.ty, end.name))
        };
        let row = |joint: &JointReport| {
            let mut cells = vec![String::new(); width];
            cells[2 * joint.from] = end(&joint.output);
            cells[2 * joint.from + 1] = joint
                .key
                .as_ref()
                .map_or("→".into(), |key| format!("→ {key} →"));
            cells[2 * joint.from + 2] = end(&joint.input);
            cells[width - 1] = joint.problem.unwrap_or_default().into();
            cells
        };
        format!(
            "Pipeline\n{}",
            table([heading].into_iter().chain(self.varyings.iter().map(row)))
        )
    }
}
