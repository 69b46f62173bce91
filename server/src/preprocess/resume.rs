//! A clone of the preprocessor can resume in a later version of a file that starts the same way.

use std::sync::Arc;

use super::boundary::{Boundary, may_start_a_chunk};
use super::state::Frame;
use super::{FileSet, LexedFile, Preprocessor};
use crate::source::FileId;

/// A landmark is due when the work since the last is one part in so many of all the work.
const GROWTH_PARTS: usize = 4;
/// Edits tend to lie just below the root's includes.
const GROWTH_PARTS_AFTER_INCLUDE: usize = 64;

/// Why the end of a chunk is worth a snapshot. Each costs memory in proportion to the model, so they are few.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    /// The shader has grown by a good part since the last.
    Growth,
    /// It is the closest yet above the last edit, where the next edit is likely to be.
    AboveEdit,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Landmarks {
    work_at_last: usize,
    edit: Option<Approach>,
}

#[derive(Clone, Copy, Debug)]
struct Approach {
    file: FileId,
    offset: u32,
    /// In bytes, from the closest landmark so far.
    distance: u32,
}

impl Preprocessor {
    /// Whether all that this state has read is the same in the `current` versions of its files.
    pub fn holds_for(&self, current: &FileSet) -> bool {
        for read in self.files.iter() {
            let now = &current[read.id];
            if Arc::ptr_eq(&read.file, now) {
                continue;
            }
            let Some(frame) = self.stack.iter().find(|frame| frame.id == read.id) else {
                return false;
            };
            if read.entries != 1 || !starts_alike(&read.file, now, frame.next) {
                return false;
            }
        }
        true
    }

    /// Goes on in the `current` versions of its files, for which it must hold.
    pub fn switch_to(&mut self, current: &FileSet) {
        for frame in &mut self.stack {
            let now = &current[frame.id];
            if !Arc::ptr_eq(&frame.file, now) {
                frame.file = now.as_compiled();
                self.files[frame.id].file = now.clone();
            }
        }
    }

    /// Asks for landmarks ever closer above this place.
    pub fn approach(&mut self, file: FileId, offset: u32) {
        self.landmarks.edit = Some(Approach {
            file,
            offset,
            distance: u32::MAX,
        });
    }

    /// For the chunk that ends here.
    pub(super) fn landmark(&mut self, boundary: &Boundary) -> Option<Landmark> {
        let frame = self.stack.last()?;
        let parts = if boundary.after_include && frame.id == FileId::ROOT {
            GROWTH_PARTS_AFTER_INCLUDE
        } else {
            GROWTH_PARTS
        };
        if self.work - self.landmarks.work_at_last >= self.work / parts {
            self.landmarks.work_at_last = self.work;
            return Some(Landmark::Growth);
        }
        let edit = self.landmarks.edit.as_mut()?;
        edit.distance = edit.closer_distance_from(frame)?;
        Some(Landmark::AboveEdit)
    }
}

impl Approach {
    /// `None` unless the edit lies ahead in the frame's file, at most half as far as before.
    fn closer_distance_from(&self, frame: &Frame) -> Option<u32> {
        if frame.id != self.file {
            return None;
        }
        let last_read = frame.file.tokens[..frame.next].last();
        self.offset
            .checked_sub(last_read.map_or(0, |token| token.end))
            .filter(|&distance| distance <= self.distance / 2)
    }
}

/// Whether both files have the same first `count` tokens, and a chunk may start after them.
fn starts_alike(old: &LexedFile, new: &LexedFile, count: usize) -> bool {
    let Some(last) = count.checked_sub(1) else {
        return true;
    };
    if old.reordered.is_some() || new.reordered.is_some() {
        return false;
    }
    // A macro's literals are read from the file, so none of them may have moved.
    let end = old.tokens[last].end as usize;
    new.tokens.get(last) == old.tokens.get(last)
        && new.text.as_bytes().get(..end) == old.text.as_bytes().get(..end)
        && new.tokens.get(count).is_none_or(may_start_a_chunk)
}
