//! Macros, and what one call of them expands to.

use super::shortened;
use crate::ide::doc::Doc;
use crate::ide::meaning::Reader;
use crate::preprocess::{Macro, Token, spell};
use crate::source::{FileId, Span};

impl Reader<'_> {
    pub(in crate::ide) fn describe_macro(&self, definition: &Macro, call: Span) -> Doc {
        let body = self.unit.preprocessor().spell(&definition.body);
        let directive = format!("#define {} {body}", definition.heading());
        let mut doc = self.code(shortened(directive.trim_end()));
        if definition.span.file == FileId::GENERATED {
            doc = doc.text("Defined by the flags, the settings or the engine.");
        }
        doc = doc.quoted(self.comment(definition.span));

        let expansion = self.expansion(call);
        if expansion.is_empty() || expansion == body {
            return doc;
        }
        doc.text("Expands to:")
            .more_code(self.unit.language(), shortened(&expansion))
    }

    /// What the parser saw in place of the call.
    fn expansion(&self, call: Span) -> String {
        let tokens: Vec<(&Token, &str)> = self
            .unit
            .tokens_with_text()
            .skip_while(|(token, _)| !call.contains(token.span))
            .take_while(|(token, _)| call.contains(token.span))
            .collect();
        spell(tokens)
    }
}
