//! Hover.

use std::ops::Range;

use super::doc::Doc;
use super::meaning::Reader;
use super::{View, knowledge, navigate};
use crate::assembly;
use crate::preprocess::{Kind, predefined};
use crate::reflect;
use crate::source::FileId;
use crate::tables::builtins::Tags;
use crate::tables::extensions;

pub fn hover(view: View<'_>, offset: u32) -> Option<(Range<u32>, Doc)> {
    let file = &view.analysis.file;
    if view.analysis.is_assembly {
        let word = assembly::words(&file.text)
            .into_iter()
            .find(|word| word.span.touches(FileId::ROOT, offset))?;
        return Some((
            word.span.start..word.span.end,
            knowledge::spirv_name(&word.resolve()?),
        ));
    }
    let found = view
        .analysis
        .unit_at(offset)
        .and_then(|unit| at_token(view, Reader::of(unit), offset));
    // The first line also says how the file was understood.
    let is_on_code = found.as_ref().is_some_and(|(range, _)| range.start > 0);
    if file.line_of(offset) > 0 || is_on_code {
        return found;
    }
    let (range, doc) = found.unwrap_or((0..file.line(0).len() as u32, Doc::default()));
    Some((
        range,
        super::status::assumptions(view)
            .into_iter()
            .fold(doc, Doc::quoted),
    ))
}

fn at_token(view: View<'_>, reader: Reader<'_>, offset: u32) -> Option<(Range<u32>, Doc)> {
    let (unit, index) = (reader.unit, reader.file.token_at(offset)?);
    let (token, span) = (&reader.file.tokens[index], reader.span(index));
    let directive = reader
        .directive_at(index)
        .and_then(|line| line.first())
        .map_or("", |word| word.name.as_str());
    if directive.starts_with("include") {
        let (range, target) = navigate::include_at(view, reader, offset)?;
        return Some((
            range,
            Doc::default().quoted(view.project.display(&target.path)),
        ));
    }
    let mention = || {
        reflect::mentions(unit)
            .into_iter()
            .find(|mention| mention.span.contains(span))?
            .resolve()
            .map(|known| knowledge::spirv_name(&known))
    };
    let doc = match token.kind {
        Kind::Number | Kind::String => mention()?,
        Kind::Word if directive == "extension" => {
            knowledge::extension(extensions::table().get(token.name)?)
        }
        Kind::Word
            if directive == "version"
                || reader.follows(index, Kind::Hash) && reader.before(index, 1)?.starts_line() =>
        {
            return None;
        }
        Kind::Word => match reader.meaning(index) {
            Some(meaning) => {
                let may_name_spirv =
                    unit.dialect().is_glsl() || reader.follows(index, Kind::OpenParen);
                let more = may_name_spirv.then(mention).flatten().unwrap_or_default();
                reader
                    .describe(&meaning, span, &|path| view.project.display(path))
                    .then(more)
            }
            None if token.name == "defined" => {
                Doc::code(unit.language(), "defined").text("Whether a macro is defined.")
            }
            None => match predefined(token.name, unit.dialect()) {
                Some(value) => {
                    Doc::code(unit.language(), format!("#define {} {value}", token.name))
                        .text("Defined by the compiler.")
                }
                None if ["if", "ifdef", "ifndef", "elif", "undef"].contains(&directive) => {
                    Doc::code(unit.language(), token.name.as_str())
                        .text("This macro is not defined here.")
                }
                None => return None,
            },
        },
        Kind::OpenBracket => subscript(reader, index)?,
        _ => return None,
    };
    Some((span.start..span.end, doc))
}

/// The `[` of a texture's or a buffer's subscript.
fn subscript(reader: Reader<'_>, index: usize) -> Option<Doc> {
    let start = reader.file.tokens[index].start;
    let (_, function) = reader.function_at(start)?;
    let body = function.body.as_ref()?;
    let subscripts = body
        .calls
        .iter()
        .filter(|call| call.has_tag(Tags::Subscript));
    let spanned = subscripts.map(|call| (body.span(body[call.expr].tokens), call));
    let around = spanned.filter(|(span, _)| span.start < start && start < span.end);
    let (_, innermost) = around.max_by_key(|(span, _)| span.start)?;
    let call = innermost.builtin()?;
    Some(knowledge::call(
        call,
        reader.unit.dialect(),
        reader.stage_at(start),
    ))
}
