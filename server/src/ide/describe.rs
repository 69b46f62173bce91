//! The user's own declarations in words: their text, comment, value, storage, binding and layout.

use super::doc::Doc;
use super::knowledge;
use super::meaning::{Meaning, Reader};
use super::report::{Report, Reporter, is_writable};
use crate::dialect::Stage;
use crate::preprocess::{Kind, Macro, Token, spell};
use crate::project::is_flags_comment;
use crate::reflect::layout::{self, Block};
use crate::reflect::{self, Reach, Resource, VariableModes};
use crate::sema::{
    FunctionId, Heading, Referent, StructId, Symbol, Type, Value, VariableId, VariableKind,
};
use crate::source::{FileId, Span};
use crate::tables::numeric::Scalar;
use crate::tables::words::Qualifiers;
use crate::tables::{semantics, variables};

/// Longer text is cut, so that a hover stays readable.
const LONGEST_CODE: usize = 1_200;

fn shortened(mut text: String) -> String {
    if let Some((cut, _)) = text.char_indices().nth(LONGEST_CODE) {
        text.replace_range(cut.., " …");
    }
    text
}

impl Reader<'_> {
    /// The stage that the code at this offset runs in, if there is only one.
    pub fn stage_at(&self, offset: u32) -> Option<Stage> {
        let target = self.unit.target();
        if target.stated.stage.is_some() || self.unit.dialect().is_glsl() {
            return target.assumed_stage();
        }
        let (entries, function) = (
            reflect::entry_points(self.unit),
            self.function_at(offset).map(|(id, _)| id),
        );
        entries
            .iter()
            .find(|entry| Some(entry.function) == function)
            .or(entries.first().filter(|_| entries.len() == 1))
            .map_or(target.guessed.stage, |entry| entry.stage)
    }

    /// `at` is the word that has this meaning.
    pub fn describe(
        &self,
        meaning: &Meaning,
        at: Span,
        display: &dyn Fn(&std::path::Path) -> String,
    ) -> Doc {
        let (language, dialect, text) = (
            self.unit.language(),
            self.unit.dialect(),
            self.unit.text(at),
        );
        let referent = match meaning {
            Meaning::Code(referent) => referent,
            Meaning::Macro(definition, call) => return self.describe_macro(definition, *call),
            Meaning::BuiltinVariable(entry) => {
                return knowledge::variable(
                    entry,
                    variables::row_for(entry, dialect, false),
                    dialect.target.spirv_version(),
                );
            }
            Meaning::Textual(span) => {
                return Doc::code(
                    language,
                    shortened(self.file.line(self.file.line_of(span.start)).trim().into()),
                )
                .quoted(self.comment(*span));
            }
        };
        match referent {
            Referent::Symbol(Symbol::Variable(id)) => self.describe_variable(*id),
            Referent::Symbol(Symbol::Function(id)) => self.describe_function(*id, display),
            Referent::Symbol(Symbol::Type(ty, span)) => self.describe_type(*ty, *span),
            Referent::Symbol(Symbol::Namespace(id)) => Doc::code(
                language,
                format!("namespace {}", self.unit.text(self.model[*id].span)),
            )
            .quoted(self.comment(self.model[*id].span)),
            Referent::Symbol(Symbol::Template(id)) => self.source_of(self.model[*id].declaration),
            Referent::BuiltinType(ty) => {
                Doc::code(language, ty.spell(language)).then(self.type_knowledge(*ty))
            }
            Referent::Call(call) if call.resolved => {
                knowledge::call(call, dialect, self.stage_at(at.start))
            }
            Referent::Call(call) => knowledge::builtin(
                call.builtin,
                call.bindings
                    .object
                    .map(Type::Object)
                    .filter(|_| !dialect.is_glsl()),
                dialect,
            ),
            Referent::Builtin(builtin) => {
                let method = self
                    .word_at(at.start)
                    .filter(|&word| at.start < at.end && self.follows(word, Kind::Dot));
                knowledge::builtin(builtin, method.map(|word| self.receiver(word - 1)), dialect)
            }
            Referent::Swizzle { base, result } => {
                Doc::code(language, result.declare(text, language)).text(format!(
                    "The {} `{text}` of a `{}`.",
                    if text.len() == 1 {
                        "component"
                    } else {
                        "components"
                    },
                    base.spell(language)
                ))
            }
            Referent::Length => {
                Doc::code(language, format!("int {text}")).text("The number of elements.")
            }
            Referent::Word(word) => knowledge::word(word),
            Referent::Semantic => self.describe_semantic(at),
            Referent::Register => self.describe_register(at),
            Referent::Unknown => Doc::code(language, text)
                .text("It depends on a template's arguments, or on code that is not here."),
        }
    }

    fn source_of(&self, declaration: Span) -> Doc {
        Doc::code(
            self.unit.language(),
            shortened(self.unit.text(declaration).replace('\r', "")),
        )
        .quoted(self.comment(declaration))
    }

    /// The comments right above a declaration, or else the one after it on its line.
    pub fn comment(&self, declaration: Span) -> String {
        let file = self.unit.file(declaration.file);
        let (mut line, next) = (
            file.line_of(declaration.start),
            file.comments
                .partition_point(|comment| comment.start < declaration.start),
        );
        let text = |comment: &std::ops::Range<u32>| {
            &file.text[comment.start as usize..comment.end as usize]
        };
        let trailing = file
            .comments
            .get(next)
            .filter(|comment| file.line_of(comment.start) == line);
        let is_above = |comment: &&std::ops::Range<u32>| {
            let first = file.line_of(comment.start);
            let stands_alone = file.text[file.line_start(first) as usize..comment.start as usize]
                .trim()
                .is_empty();
            stands_alone && file.line_of(comment.end) + 1 == std::mem::replace(&mut line, first)
        };
        let mut comments: Vec<&str> = file.comments[..next]
            .iter()
            .rev()
            .take_while(is_above)
            .map(text)
            .collect();
        comments.reverse();
        comments.extend(trailing.filter(|_| comments.is_empty()).map(text));
        let lines = comments
            .iter()
            .flat_map(|comment| comment.trim_end_matches("*/").lines())
            .map(|line| line.trim().trim_start_matches(['/', '*', '!', '<']).trim());
        let is_prose = |line: &&str| {
            line.contains(char::is_alphanumeric)
                && !line.contains("shaderlens")
                && !is_flags_comment(line)
        };
        shortened(lines.filter(is_prose).collect::<Vec<&str>>().join("\n"))
    }

    fn describe_macro(&self, definition: &Macro, call: Span) -> Doc {
        let language = self.unit.language();
        let (body, origin) = (
            self.unit.preprocessor().spell(&definition.body),
            if definition.span.file == FileId::GENERATED {
                "Defined by the flags or settings."
            } else {
                ""
            },
        );
        let doc = Doc::code(
            language,
            shortened(
                format!("#define {} {body}", definition.heading())
                    .trim_end()
                    .into(),
            ),
        )
        .text(origin)
        .quoted(self.comment(definition.span));
        let produced: Vec<(&Token, &str)> = self
            .unit
            .tokens_with_text()
            .skip_while(|(token, _)| !call.contains(token.span))
            .take_while(|(token, _)| call.contains(token.span))
            .collect();
        match spell(produced) {
            expansion if expansion.is_empty() || expansion == body => doc,
            expansion => doc
                .text("Expands to:")
                .more_code(language, shortened(expansion)),
        }
    }

    fn type_knowledge(&self, ty: Type) -> Doc {
        match ty.innermost() {
            Type::Numeric(numeric) => knowledge::numeric(numeric, self.unit.language()),
            Type::Object(object) => knowledge::object(object.kind),
            _ => Doc::default(),
        }
    }

    fn describe_type(&self, ty: Type, span: Span) -> Doc {
        let (language, name) = (self.unit.language(), self.unit.text(span));
        let id = match ty {
            Type::Struct(_, name) if span.file == FileId::GENERATED => {
                return variables::table(language)
                    .get(name)
                    .map_or(Doc::default(), |entry| {
                        knowledge::variable(
                            entry,
                            &entry.rows()[0],
                            self.unit.target().spirv_version(),
                        )
                    });
            }
            Type::Struct(id, _) if self.model[id].span == span => id,
            Type::Enum(scope, ..) if self.model[scope].span == span => {
                return self.source_of(self.model[scope].extents.last().copied().unwrap_or(span));
            }
            Type::Unknown => return Doc::code(language, format!("typename {name}")),
            _ => {
                return Doc::code(language, format!("typedef {}", ty.declare(name, language)))
                    .quoted(self.comment(span));
            }
        };
        let record = &self.model[id];
        let Some(block) = self.block_of(id) else {
            return self.source_of(record.declaration);
        };
        let heading = self
            .unit
            .text(record.declaration)
            .split('{')
            .next()
            .unwrap_or("")
            .trim();
        Doc::code(language, heading)
            .quoted(self.comment(record.declaration))
            .then(self.block_map(&block))
    }

    /// The first buffer whose own members are this struct's.
    fn block_of(&self, id: StructId) -> Option<Block> {
        let last = self.model[id].fields.last()?;
        layout::blocks(self.unit).into_iter().find(|block| {
            block
                .layout
                .members
                .last()
                .is_some_and(|member| member.variable == *last)
        })
    }

    fn block_map(&self, block: &Block) -> Doc {
        let report = Reporter {
            unit: self.unit,
            display: &|_| String::new(),
        }
        .block(block, true);
        let padding: u64 = report.members.iter().map(|member| member.padding).sum();
        let binding = block
            .variable
            .filter(|&id| self.model[id].kind == VariableKind::Block)
            .and_then(|id| self.binding(id));
        Doc::default()
            .facts([
                Some(format!("{} bytes, {padding} of them padding", report.size)),
                Some(report.rule.into()),
                binding,
            ])
            .figure(report.row_map())
    }

    fn binding(&self, id: VariableId) -> Option<String> {
        let resource = Resource::of(self.unit, id)?;
        let has_sets = self
            .unit
            .target()
            .stated
            .api
            .is_none_or(|api| api == crate::dialect::Api::Vulkan);
        let binding = resource
            .binding
            .filter(|_| has_sets || self.unit.dialect().is_glsl())
            .map(|binding| {
                if has_sets {
                    format!("set {}, binding {binding}", resource.set)
                } else {
                    format!("binding {binding}")
                }
            });
        let parts: Vec<String> = resource
            .register()
            .map(|register| format!("`{register}`"))
            .into_iter()
            .chain(binding)
            .collect();
        (!parts.is_empty()).then(|| format!("Bound at {}", parts.join("; in Vulkan ")))
    }

    fn placement(&self, id: VariableId) -> Option<String> {
        let variable = &self.model[id];
        let may_be_placed = matches!(variable.kind, VariableKind::Field(_))
            || variable.mode == crate::tables::modes::Modes::UNIFORM_BUFFER
            || variable.block.is_some();
        may_be_placed
            .then(|| layout::blocks(self.unit))?
            .iter()
            .find_map(|block| {
                let placed = block
                    .flattened()
                    .into_iter()
                    .find(|placed| placed.member.variable == id)?;
                let layout = &placed.member.layout;
                let stride = layout
                    .array_stride
                    .map_or(String::new(), |stride| format!(", stride {stride}"));
                let padding = if placed.padding > 0 {
                    format!(", then {} bytes of padding", placed.padding)
                } else {
                    String::new()
                };
                Some(format!(
                    "Offset {}, size {}{stride}{padding} in `{}` ({})",
                    placed.offset,
                    layout.size,
                    block.name,
                    block.rule.name()
                ))
            })
    }

    fn describe_variable(&self, id: VariableId) -> Doc {
        let (unit, variable, language) = (self.unit, &self.model[id], self.unit.language());
        let mode = VariableModes::of(unit).get(id);
        let storage = Doc::default().facts(mode.row().into_iter().flat_map(|row| {
            let access = if is_writable(unit, id) {
                "writable"
            } else {
                "read-only"
            };
            [
                reflect::storage_class(unit, mode).map(|class| format!("Storage class `{class}`")),
                Some(format!("`{}`", row.nir)),
                Some(access.into()),
            ]
        }));
        if let Some((entry, row)) = variable.builtin {
            return knowledge::variable(entry, row, unit.target().spirv_version()).then(storage);
        }
        let plain = [
            (Qualifiers::STATIC, "static"),
            (Qualifiers::CONST, "const"),
            (
                Qualifiers::empty(),
                crate::sema::passing(variable.qualifiers).keyword().trim(),
            ),
        ];
        let plain = plain
            .into_iter()
            .filter(|(qualifier, word)| {
                !unit.dialect().is_glsl()
                    && !word.is_empty()
                    && variable.qualifiers.contains(*qualifier)
            })
            .map(|(_, word)| word);
        let words = plain.chain(
            variable
                .details()
                .words
                .iter()
                .map(|(_, word)| word.name.as_str())
                .filter(|word| *word != "layout"),
        );
        let value = match (variable.value, variable.ty.numeric()) {
            (Value::Int(value), Some(numeric)) if numeric.scalar == Scalar::Bool => {
                format!(" = {}", value != 0)
            }
            (Value::Int(value), _) => format!(" = {value}"),
            (Value::Float(value), _) => format!(" = {:?}", value as f32),
            (value @ Value::Ints(_), Some(numeric)) => format!(
                " = {}({})",
                numeric.spell(language),
                value
                    .ints(numeric.shape.components().into())
                    .into_iter()
                    .flatten()
                    .map(|int| int.to_string())
                    .collect::<Vec<String>>()
                    .join(", ")
            ),
            _ => String::new(),
        };
        let semantic = variable
            .details()
            .semantic
            .map_or(String::new(), |(_, name)| format!(" : {name}"));
        let code = format!(
            "{}{}{semantic}{value}",
            words.map(|word| format!("{word} ")).collect::<String>(),
            variable.ty.declare(&variable.name, language)
        );
        let content = variable
            .ty
            .innermost()
            .as_object()
            .map_or(variable.ty.innermost(), |object| object.element)
            .as_struct();
        let block = content
            .filter(|_| Resource::of(unit, id).is_some())
            .and_then(|_| {
                layout::blocks(unit)
                    .into_iter()
                    .find(|block| block.variable == Some(id))
            });
        let comment = if variable.kind == VariableKind::Parameter {
            String::new()
        } else {
            self.comment(variable.declaration)
        };
        Doc::code(language, code)
            .quoted(comment)
            .facts([self.placement(id), self.binding(id)])
            .then(storage)
            .then(if variable.ty.innermost().as_object().is_some() {
                self.type_knowledge(variable.ty)
            } else {
                Doc::default()
            })
            .then(block.map_or(Doc::default(), |block| self.block_map(&block)))
    }

    fn describe_function(
        &self,
        id: FunctionId,
        display: &dyn Fn(&std::path::Path) -> String,
    ) -> Doc {
        let (function, language) = (&self.model[id], self.unit.language());
        let heading = match function.template {
            Some(template) => self
                .unit
                .text(self.model[template].declaration)
                .split('{')
                .next()
                .unwrap_or("")
                .trim()
                .into(),
            None => Heading::of_function(self.model, id, language).to_string(),
        };
        let comments = [function.declaration, function.span].map(|span| self.comment(span));
        let doc = Doc::code(language, heading).quoted(
            comments
                .into_iter()
                .find(|comment| !comment.is_empty())
                .unwrap_or_default(),
        );
        let Some(entry) = reflect::entry_points(self.unit)
            .into_iter()
            .find(|entry| entry.function == id)
        else {
            return doc;
        };
        let mut report = Report::default();
        Reporter {
            unit: self.unit,
            display,
        }
        .add(&mut report, &[Reach::of(self.unit, entry)]);
        report.resources.retain(|resource| resource.used);
        report.blocks.retain(|block| block.used);
        doc.figure(report.text())
    }

    fn describe_semantic(&self, at: Span) -> Doc {
        let name = self.unit.text(at);
        let place = reflect::entry_points(self.unit)
            .into_iter()
            .find_map(|entry| {
                let varying = reflect::varyings(self.model, entry.function, entry.stage?)
                    .into_iter()
                    .find(|varying| varying.semantic.is_some_and(|(span, _)| span == at))?;
                Some((entry.stage?, varying.output))
            });
        let own = || {
            Doc::code(self.unit.language(), name).text("A semantic of your own: it links an output to the next stage's input, or an input to a vertex attribute.")
        };
        semantics::find(name).map_or_else(own, |known| knowledge::semantic(known, place))
    }

    fn describe_register(&self, at: Span) -> Doc {
        let text = self.unit.text(at);
        let class = text
            .chars()
            .next()
            .and_then(crate::tables::objects::RegisterClass::of)
            .filter(|_| text[1..].parse::<u32>().is_ok());
        let sentence = match class {
            Some(class) => format!(
                "Slot {} of the `{}` registers ({}), which hold {}.",
                &text[1..],
                class.letter(),
                class.name(),
                class.holds()
            ),
            None if text.starts_with("space") => {
                "A register space, with slots of its own. In Vulkan it is the descriptor set."
                    .into()
            }
            None => "Binds a resource to a slot, and optionally a space.".into(),
        };
        Doc::code(self.unit.language(), text).text(sentence)
    }
}
