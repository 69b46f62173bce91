//! `#include`, and how the preprocessor asks for a file.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::directives::Directive;
use super::{Failure, Kind, LexedFile, Malformed, RawToken, Run, Token};
use crate::dialect::Compiler;
use crate::source::{FileId, Limit, Premise, Span};
use crate::tables::directives::DirectiveKind;
use crate::tables::extensions::{self, Tags};

/// Each costs a search of every folder, and by then nothing after them is checked.
const MOST_MISSING_INCLUDES: usize = 100;

/// Whether a directive of this name is `#include` or a variant, such as `#include_with_pragmas`.
pub fn is_include(directive: &str) -> bool {
    DirectiveKind::named(directive) == Some(DirectiveKind::Include)
}

pub struct IncludeRequest<'a> {
    pub path: &'a str,
    pub angled: bool,
    /// The file with the directive, then the files that included it.
    pub includers: &'a [&'a Path],
}

pub enum Included {
    File {
        file: Arc<LexedFile>,
        wrong_case: bool,
    },
    Missing {
        nearest: Option<String>,
    },
    /// It comes with an engine or is generated, so its absence is no mistake.
    Expected,
    Unreadable(String),
    /// The workspace is still being searched.
    Pending,
}

pub trait Includes {
    fn include(&self, request: &IncludeRequest<'_>) -> Included;

    /// The file that a path names, as far as the includer alone decides that.
    fn header_of(&self, includer: &LexedFile, path: &str, angled: bool) -> Option<Arc<LexedFile>> {
        match self.include(&IncludeRequest {
            path,
            angled,
            includers: &[&includer.path],
        }) {
            Included::File { file, .. } => Some(file),
            _ => None,
        }
    }
}

/// The path that an include directive spells out, whether it is angled, and its range with the quotes.
/// `line` starts at the word `include`.
pub fn included_path<'a>(
    file: &'a LexedFile,
    line: &[RawToken],
) -> Option<(&'a str, bool, Range<u32>)> {
    let [word, first, ..] = line else {
        return None;
    };
    if !is_include(&word.name) {
        return None;
    }
    // The text is read, not the tokens: a backslash or `//` in a path means nothing.
    let rest = file.text[first.start as usize..].lines().next()?;
    let angled = rest.starts_with('<');
    let close = if angled { '>' } else { '"' };
    let (path, _) = rest.strip_prefix(['"', '<'])?.split_once(close)?;
    let end = first.start + path.len() as u32 + 2;
    Some((path, angled, first.start..end))
}

/// What stands between the quotes or angle brackets.
struct HeaderName {
    path: String,
    angled: bool,
}

impl Run<'_> {
    pub(super) fn include(&mut self, directive: &Directive<'_>) {
        let Some((header, span)) = self.header_of(directive) else {
            let failure = Malformed::Expected("a path in quotes or angle brackets");
            self.fail_given(Premise::WholeShader, directive.span, failure);
            self.state.note_unread_text();
            return;
        };
        if self.state.includes == 0 && self.lacks_include_extension(directive) {
            self.fail(directive.span, Malformed::IncludeNeedsExtension);
        }
        self.state.includes += 1;
        if let Some(limit) = self.passed_include_limit() {
            self.abort(span, limit);
            return;
        }
        if self.state.missing_includes < MOST_MISSING_INCLUDES {
            self.read_header(header, span);
        }
    }

    /// `__has_include(operand)`
    pub(super) fn has_include(&self, operand: &[Token]) -> bool {
        let Some(header) = self.header_from(operand) else {
            return false;
        };
        matches!(self.find_header(&header), Included::File { .. })
    }

    /// The header that a directive names, and where it does so.
    fn header_of(&mut self, directive: &Directive<'_>) -> Option<(HeaderName, Span)> {
        if let Some((path, angled, Range { start, end })) =
            included_path(directive.file, directive.line)
        {
            let file = directive.span.file;
            let path = path.to_owned();
            return Some((HeaderName { path, angled }, Span { file, start, end }));
        }
        let expanded = self.expand_list(&directive.operands);
        let header = self
            .header_from(&expanded)
            .or_else(|| self.bare_header(&directive.operands))?;
        let span = directive.operands[0].span.join(directive.span.at_end());
        Some((header, span))
    }

    fn header_from(&self, tokens: &[Token]) -> Option<HeaderName> {
        match tokens {
            [string] if string.kind == Kind::String => Some(HeaderName {
                path: self.text(string).trim_matches('"').to_owned(),
                angled: false,
            }),
            [open, inside @ .., close]
                if open.kind == Kind::Less && close.kind == Kind::Greater =>
            {
                Some(HeaderName {
                    path: self.spell(inside),
                    angled: true,
                })
            }
            _ => None,
        }
    }

    /// `#include common/light.glsl`, as some programs resolve it themselves before they compile.
    fn bare_header(&self, operands: &[Token]) -> Option<HeaderName> {
        let path = self.spell(operands);
        let is_path = path.contains('.') && !path.contains([' ', '"', '<', '(']);
        (is_path && self.state.dialect.stated().compiler.is_none()).then_some(HeaderName {
            path,
            angled: false,
        })
    }

    fn lacks_include_extension(&self, directive: &Directive<'_>) -> bool {
        let dialect = &self.state.dialect;
        let is_users = directive.span.file != FileId::GENERATED && dialect.version().is_some();
        is_users
            && dialect.stated().compiler == Some(Compiler::Glslang)
            && !extensions::enables_any(dialect, Tags::Includes)
    }

    fn passed_include_limit(&self) -> Option<Limit> {
        let counts = [
            (Limit::IncludeDepth, self.state.stack.len()),
            (Limit::Includes, self.state.includes),
            (Limit::Tokens, self.state.work),
        ];
        for (limit, count) in counts {
            if count > limit.most() {
                return Some(limit);
            }
        }
        None
    }

    fn find_header(&self, header: &HeaderName) -> Included {
        let mut includers = Vec::with_capacity(self.state.stack.len());
        for frame in self.state.stack.iter().rev() {
            if frame.id != FileId::GENERATED {
                includers.push(frame.file.path.as_path());
            }
        }
        self.includes.include(&IncludeRequest {
            path: &header.path,
            angled: header.angled,
            includers: &includers,
        })
    }

    fn read_header(&mut self, header: HeaderName, span: Span) {
        let found = self.find_header(&header);
        let path = header.path;
        // With one header missing, the macros that choose the next may be wrong.
        let premise = if self.is_in_conditional() {
            Premise::Declarations
        } else {
            Premise::OwnText
        };
        match found {
            Included::File { file, wrong_case } => {
                self.enter_header(file, wrong_case, span);
                return;
            }
            Included::Missing { nearest } => {
                self.state.missing_includes += 1;
                self.fail_given(premise, span, Failure::MissingInclude { path, nearest });
            }
            Included::Unreadable(reason) => {
                self.fail_given(premise, span, Failure::UnreadableInclude { path, reason });
            }
            // It only says that the rest is in doubt, which is news once.
            Included::Expected => {
                self.fail_given(
                    Premise::Declarations,
                    span,
                    Failure::AbsentEngineHeader(path),
                );
            }
            Included::Pending => {}
        }
        self.state.note_unread_text();
    }

    fn is_in_conditional(&self) -> bool {
        let frame = self.state.stack.last();
        frame.is_some_and(|frame| !frame.conditionals.is_empty())
    }

    fn enter_header(&mut self, file: Arc<LexedFile>, wrong_case: bool, span: Span) {
        let id = self.state.register(file, Some(span));
        self.out.notes.includes.push((span, id));
        if wrong_case {
            self.fail(span, Failure::IncludeCase(id));
        }
        if !self.state.files[id].once {
            self.state.enter(id);
        }
    }
}
