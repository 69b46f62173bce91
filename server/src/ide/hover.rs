//! Hover: which token is asked about, and who describes it.

use std::ops::Range;

use super::doc::Doc;
use super::meaning::Reader;
use super::{View, branches, knowledge, navigate, root_signature, shader_lab, status, uniformity};
use crate::dialect::Feature;
use crate::preprocess::{Kind, is_include, predefined};
use crate::sema::Symbol;
use crate::source::{FileId, Name};
use crate::tables::builtins::Tags;
use crate::tables::directives::{DEFINED, DirectiveKind};
use crate::tables::extensions;
use crate::{assembly, reflect};

/// The text that is described, and its description.
type Hover = (Range<u32>, Doc);

pub fn hover(view: View<'_>, offset: u32) -> Option<Hover> {
    let file = &view.analysis.file;
    if view.analysis.is_assembly {
        return in_assembly(&file.text, offset);
    }
    let found = root_signature::hover(file, offset)
        .or_else(|| in_shader(view, offset))
        .or_else(|| shader_lab::hover(view, offset));
    let is_on_code = found.as_ref().is_some_and(|(range, _)| range.start > 0);
    if file.line_of(offset) > 0 || is_on_code || view.analysis.is_of_host() {
        return found;
    }
    // The first line also says how the file was understood.
    let first_line = 0..file.line(0).len() as u32;
    let (range, mut doc) = found.unwrap_or((first_line, Doc::default()));
    for assumption in status::assumptions(view) {
        doc = doc.quoted(assumption);
    }
    Some((range, doc))
}

fn in_assembly(text: &str, offset: u32) -> Option<Hover> {
    let mut words = assembly::words(text).into_iter();
    let word = words.find(|word| word.span.touches(FileId::ROOT, offset))?;
    let doc = knowledge::spirv_name(&word.resolve()?);
    Some((word.span.start..word.span.end, doc))
}

fn in_shader(view: View<'_>, offset: u32) -> Option<Hover> {
    let reader = Reader::of(view.unit_at(offset)?);
    let index = reader.file.token_at(offset)?;
    if is_include(directive_name(reader, index)) {
        let (range, target) = navigate::include_at(view, reader, offset)?;
        let path = view.project.display(&target.path);
        return Some((range, Doc::default().quoted(path)));
    }
    let token = &reader.file.tokens[index];
    let doc = match token.kind {
        Kind::Word => word(view, reader, index)?,
        Kind::Number | Kind::String => spirv_mention(reader, index)?,
        Kind::OpenBracket => subscript(reader, token.start)?,
        _ => return None,
    };
    Some((token.start..token.end, doc))
}

/// Empty for a token outside any directive.
fn directive_name(reader: Reader<'_>, index: usize) -> &'static str {
    match reader.directive_at(index) {
        Some([name, ..]) => name.name.as_str(),
        _ => "",
    }
}

fn word(view: View<'_>, reader: Reader<'_>, index: usize) -> Option<Doc> {
    let name = reader.file.tokens[index].name;
    let directive = directive_name(reader, index);
    if directive == "extension" {
        return extensions::table().get(name).map(knowledge::extension);
    }
    let names_directive = reader
        .before(index, 1)
        .is_some_and(|before| before.starts_directive());
    if names_directive || directive == "version" {
        return None;
    }
    if name != DEFINED && DirectiveKind::named(directive).is_some_and(DirectiveKind::starts_branch)
    {
        return Some(branches::describe_switch(view, reader, index));
    }
    let Some(meaning) = reader.meaning(index) else {
        return preprocessor_word(reader, name, directive);
    };
    let mut doc = reader.describe(&meaning, reader.span(index), &|path| {
        view.project.display(path)
    });
    if let Some(Symbol::Variable(id)) = meaning.symbol() {
        doc = doc.then(uniformity::describe(reader.unit, id, reader.span(index)));
    }
    if may_name_spirv(reader, index)
        && let Some(mentioned) = spirv_mention(reader, index)
    {
        return Some(doc.then(mentioned));
    }
    Some(doc)
}

/// A word that no shader declares, but that the preprocessor knows or asks for.
fn preprocessor_word(reader: Reader<'_>, name: Name, directive: &str) -> Option<Doc> {
    let language = reader.unit.language();
    if name == DEFINED {
        return Some(Doc::code(language, DEFINED).text("Whether a macro is defined."));
    }
    if let Some(value) = predefined(name, reader.unit.dialect()) {
        let definition = format!("#define {name} {value}");
        return Some(Doc::code(language, definition).text("Defined by the compiler."));
    }
    if DirectiveKind::named(directive).is_some_and(DirectiveKind::names_macros) {
        return Some(Doc::code(language, name.as_str()).text("This macro is not defined here."));
    }
    None
}

/// A qualifier may name something of SPIR-V's anywhere in its list, and an attribute only at the start.
fn may_name_spirv(reader: Reader<'_>, index: usize) -> bool {
    reader.unit.dialect().allows(Feature::LayoutQualifiers)
        || reader.follows(index, Kind::OpenParen)
}

/// What the token stands for in inline SPIR-V.
fn spirv_mention(reader: Reader<'_>, index: usize) -> Option<Doc> {
    let span = reader.span(index);
    let mentions = reflect::mentions(reader.unit);
    let mention = mentions
        .iter()
        .find(|mention| mention.span.contains(span))?;
    Some(knowledge::spirv_name(&mention.resolve()?))
}

/// The `[` of a texture's or a buffer's subscript, which starts at this offset.
fn subscript(reader: Reader<'_>, offset: u32) -> Option<Doc> {
    let (_, function) = reader.function_at(offset)?;
    let body = function.body.as_ref()?;
    let mut around = Vec::new();
    for call in &body.calls {
        let span = body.span(body[call.expr].tokens);
        if call.has_tag(Tags::Subscript) && span.start < offset && offset < span.end {
            around.push((span.start, call));
        }
    }
    let (_, innermost) = around.into_iter().max_by_key(|&(start, _)| start)?;
    let stage = reader.stage_at(offset);
    Some(knowledge::call(
        innermost.builtin()?,
        reader.unit.dialect(),
        stage,
    ))
}
