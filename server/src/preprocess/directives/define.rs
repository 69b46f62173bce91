//! `#define` and `#undef`.

use std::sync::Arc;

use super::Directive;
use crate::dialect::Feature;
use crate::preprocess::macros::UNNAMED_REST;
use crate::preprocess::{Failure, Flags, Kind, Macro, Malformed, Run, Token};
use crate::source::{FileId, Name, Premise};
use crate::tables::directives::{DEFINED, EXTENSION_MACRO_PREFIX};

const MOST_PARAMETERS: usize = 1_024;

/// What stands before a macro's body.
struct Heading {
    parameters: Option<Vec<Name>>,
    variadic: bool,
    /// In tokens, with the name.
    length: usize,
}

impl Heading {
    /// `operands` start with the macro's name.
    fn parse(operands: &[Token]) -> Result<Heading, Malformed> {
        let opens_list = |token: &Token| {
            token.kind == Kind::OpenParen && !token.flags.contains(Flags::SPACE_BEFORE)
        };
        if !operands.get(1).is_some_and(opens_list) {
            return Ok(Heading {
                parameters: None,
                variadic: false,
                length: 1,
            });
        }
        let Some(close) = operands
            .iter()
            .position(|token| token.kind == Kind::CloseParen)
        else {
            return Err(Malformed::Expected("`)` after the parameters"));
        };
        let list = &operands[2..close];
        Ok(Heading {
            parameters: Some(parameter_names(list)?),
            variadic: list.last().is_some_and(|last| last.kind == Kind::Ellipsis),
            length: close + 1,
        })
    }
}

fn parameter_names(list: &[Token]) -> Result<Vec<Name>, Malformed> {
    let mut names = Vec::new();
    if list.is_empty() {
        return Ok(names);
    }
    for parameter in list.split(|token| token.kind == Kind::Comma) {
        let name = match parameter {
            [word] if word.kind == Kind::Word => word.name,
            [dots] if dots.kind == Kind::Ellipsis => Name::new(UNNAMED_REST),
            [word, dots] if word.kind == Kind::Word && dots.kind == Kind::Ellipsis => word.name,
            _ => return Err(Malformed::Expected("one name for each parameter")),
        };
        if names.len() <= MOST_PARAMETERS && names.contains(&name) {
            return Err(Malformed::Expected("another name for each parameter"));
        }
        names.push(name);
    }
    Ok(names)
}

impl Run<'_> {
    pub(super) fn define(&mut self, directive: Directive<'_>) {
        let Some(name) = self.expect_macro_name(&directive) else {
            return;
        };
        if self.is_pinned(&name) {
            return;
        }
        if name.is_word(DEFINED) {
            return self.fail(
                name.span,
                Malformed::Expected("another name than `defined`"),
            );
        }
        let heading = match Heading::parse(&directive.operands) {
            Ok(heading) => heading,
            Err(failure) => {
                self.fail(directive.span, failure);
                return;
            }
        };
        if heading.parameters.as_ref().map_or(0, Vec::len) > MOST_PARAMETERS {
            self.fail(name.span, Malformed::Expected("fewer parameters"));
            self.state.note_unread_text();
            return;
        }
        let mut body = directive.operands;
        body.drain(..heading.length);
        let definition = Arc::new(Macro {
            name: name.name,
            span: name.span,
            parameters: heading.parameters,
            variadic: heading.variadic,
            body,
        });
        self.note_macro(&name, name.span.at_start(), &definition);
        let earlier = self.state.set_macro(name.name, Some(definition.clone()));
        if name.span.file != FileId::GENERATED {
            self.check_definition(&definition, earlier);
        }
    }

    pub(super) fn undefine(&mut self, directive: &Directive<'_>) {
        let Some(name) = self.expect_macro_name(directive) else {
            return;
        };
        if self.is_pinned(&name) {
            return;
        }
        if let Some(definition) = self.state.set_macro(name.name, None) {
            self.note_macro(&name, name.span.at_start(), &definition);
        }
    }

    fn is_pinned(&self, name: &Token) -> bool {
        let pinned = &self.state.dialect.target.prologue.pinned;
        name.span.file != FileId::GENERATED && pinned.contains(&name.name)
    }

    fn check_definition(&mut self, definition: &Macro, earlier: Option<Arc<Macro>>) {
        if definition.name.starts_with(EXTENSION_MACRO_PREFIX)
            && !self.state.dialect.allows(Feature::DefiningReservedMacros)
        {
            self.fail(definition.span, Malformed::ReservedMacro(definition.name));
        }
        let Some(earlier) = earlier else {
            return;
        };
        if self.are_alike(&earlier, definition) {
            return;
        }
        // The prologue's definition may be only our guess at the host's.
        let premise = if earlier.span.file == FileId::GENERATED {
            Premise::AllMacros
        } else {
            Premise::Declarations
        };
        self.fail_given(premise, definition.span, Failure::Redefined(earlier));
    }

    fn are_alike(&self, one: &Macro, other: &Macro) -> bool {
        let one_body = one.body.iter().map(|token| self.text(token));
        let other_body = other.body.iter().map(|token| self.text(token));
        one.parameters == other.parameters && one_body.eq(other_body)
    }
}
