//! The user's functions. An entry point also shows what it needs from the GPU.

use crate::ide::doc::Doc;
use crate::ide::meaning::Reader;
use crate::ide::report::{Report, ShowPath};
use crate::reflect;
use crate::sema::{FunctionId, Heading};

impl Reader<'_> {
    pub(super) fn describe_function(&self, id: FunctionId, show_path: ShowPath<'_>) -> Doc {
        let function = &self.model[id];
        let heading = match function.template {
            Some(template) => self.heading_of(self.model[template].declaration).into(),
            None => Heading::of_function(self.model, id, self.unit.language()).to_string(),
        };
        let mut comment = self.comment(function.declaration);
        if comment.is_empty() {
            // It may stand at the prototype.
            comment = self.comment(function.span);
        }
        let doc = self.code(heading).quoted(comment);
        let mut entries = reflect::entry_points(self.unit).into_iter();
        match entries.find(|entry| entry.function == id) {
            Some(entry) => doc.figure(&Report::of_entry(self.unit, entry, show_path).text()),
            None => doc,
        }
    }
}
