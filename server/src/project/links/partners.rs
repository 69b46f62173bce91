//! For an editor and for `inspect`: the stages that run with a shader, and the other ends of its varyings.

use std::path::Path;
use std::sync::Arc;

use super::Linker;
use super::pairing::{Supply, fits};
use crate::reflect::boundary::{Face, Link, Slot};
use crate::source::{Name, Span};

/// That one shader is shown in.
const MOST_PIPELINES: usize = 8;

/// One end of a varying.
#[derive(Clone)]
pub struct Partner {
    pub face: Arc<Face>,
    pub name: Name,
    pub span: Span,
}

impl Partner {
    fn of(face: &Arc<Face>, slot: &Slot) -> Partner {
        Partner {
            face: face.clone(),
            name: slot.name,
            span: slot.span,
        }
    }

    fn is(&self, other: &Partner) -> bool {
        Arc::ptr_eq(&self.face, &other.face) && self.span == other.span
    }
}

/// Those that fit, or else the one that comes closest.
fn likeliest(supply: Supply, consumer: &Face) -> Vec<Arc<Face>> {
    let (fitting, others): (Vec<Arc<Face>>, Vec<Arc<Face>>) = supply
        .alternatives
        .into_iter()
        .partition(|face| fits(face, consumer));
    if !fitting.is_empty() {
        return fitting;
    }
    Vec::from_iter(
        others
            .into_iter()
            .min_by_key(|face| Link::new(face, consumer).mistakes()),
    )
}

impl Linker<'_> {
    /// The faces that may run just before this one.
    pub fn producers_of(&self, face: &Arc<Face>) -> Vec<Arc<Face>> {
        let supplies = self
            .boundary(face.path())
            .map(|own| self.supplies(&own, face))
            .unwrap_or_default();
        supplies
            .into_iter()
            .flat_map(|supply| likeliest(supply, face))
            .collect()
    }

    fn consumers_of(&self, face: &Arc<Face>, also_nearby: bool) -> Vec<Arc<Face>> {
        let all = self
            .boundary(face.path())
            .map(|own| self.consumers(&own, face, also_nearby))
            .unwrap_or_default();
        let mut found = Vec::new();
        for (consumer, supply) in all {
            if likeliest(supply, &consumer)
                .iter()
                .any(|other| Arc::ptr_eq(other, face))
            {
                found.push(consumer);
            }
        }
        found
    }

    /// The shader's own inputs and outputs that are declared at this offset of a file.
    pub fn ends_at(&self, shader: &Path, file: &Path, offset: u32) -> Vec<Partner> {
        let mut ends = Vec::new();
        for face in self.faces_of(shader) {
            let is_there =
                |slot: &&Slot| slot.span.start == offset && face.file(slot.span).path == file;
            ends.extend(
                face.inputs
                    .iter()
                    .chain(&face.outputs)
                    .filter(is_there)
                    .map(|slot| Partner::of(&face, slot)),
            );
        }
        ends
    }

    /// The outputs that an input reads, and the inputs that read an output.
    pub fn other_ends(&self, end: &Partner) -> Vec<Partner> {
        let face = &end.face;
        let mut found = Vec::new();
        if face.inputs.iter().any(|input| input.span == end.span) {
            for producer in self.producers_of(face) {
                let joints = Link::new(&producer, face)
                    .joints
                    .into_iter()
                    .filter(|joint| joint.input.span == end.span);
                found
                    .extend(joints.filter_map(|joint| Some(Partner::of(&producer, joint.output?))));
            }
        }
        if face.outputs.iter().any(|output| output.span == end.span) {
            for consumer in self.consumers_of(face, true) {
                let mut joints = Link::new(face, &consumer).joints;
                joints.retain(|joint| joint.output.is_some_and(|output| output.span == end.span));
                found.extend(
                    joints
                        .iter()
                        .map(|joint| Partner::of(&consumer, joint.input)),
                );
            }
        }
        found
    }

    /// All that are joined to these ends, however indirectly, without the ends themselves.
    pub fn joined_ends(
        &self,
        ends: Vec<Partner>,
        is_followed: impl Fn(&Partner) -> bool,
    ) -> Vec<Partner> {
        let own = ends.len();
        let mut all = ends;
        let mut done = 0;
        while let Some(end) = all.get(done).cloned() {
            for other in self.other_ends(&end) {
                if is_followed(&other) && !all.iter().any(|known| known.is(&other)) {
                    all.push(other);
                }
            }
            done += 1;
        }
        all.split_off(own)
    }

    /// The shader's pipelines, each with its stages in order.
    pub fn pipelines(&self, shader: &Path) -> Vec<Vec<Arc<Face>>> {
        let mut all: Vec<Vec<Arc<Face>>> = Vec::new();
        for face in self
            .faces_of(shader)
            .into_iter()
            .filter(|face| !face.stage.traces_rays())
        {
            if all.iter().flatten().any(|shown| Arc::ptr_eq(shown, &face)) {
                continue;
            }
            let mut start = vec![face];
            while let Some(producer) = self.producers_of(&start[0]).into_iter().next() {
                start.insert(0, producer);
            }
            self.complete(start, &mut all);
        }
        all
    }

    fn complete(&self, start: Vec<Arc<Face>>, all: &mut Vec<Vec<Arc<Face>>>) {
        let Some(last) = start.last().filter(|_| all.len() < MOST_PIPELINES) else {
            return;
        };
        let consumers = self.consumers_of(last, false);
        if consumers.is_empty() && start.len() > 1 {
            return all.push(start);
        }
        for consumer in consumers {
            self.complete([start.as_slice(), &[consumer]].concat(), all);
        }
    }
}
