//! The records as C++ or as Rust.

use super::HostLanguage;
use super::records::{Field, HostType, Record, Records, bytes_of};
use crate::tables::numeric::Scalar;

/// Those that a shader may use as names. They get an underscore.
const KEYWORDS: &str = "and as async await auto box catch char class const_cast crate default delete dyn enum explicit fn \
    friend gen impl let long loop macro match mod move mut namespace new not operator or override priv private protected pub \
    public ref register self Self short signed super template this throw trait try type typeof union unsafe unsigned use \
    using virtual where xor yield final abstract become";

pub(super) fn write(records: &Records, notes: &[String], language: HostLanguage) -> String {
    let heading = language.pick(
        "#pragma once\n\n#include <cstddef>\n#include <cstdint>\n",
        "",
    );
    let mut parts: Vec<String> = Vec::from_iter((!heading.is_empty()).then(|| heading.into()));
    parts.extend(notes.iter().map(|note| format!("// {note}\n")));
    let writer = Writer { records, language };
    parts.extend(records.all.iter().map(|record| writer.record(record)));
    parts.join("\n")
}

fn identifier(name: &str) -> String {
    let is_taken = KEYWORDS.split_whitespace().any(|keyword| keyword == name);
    format!("{name}{}", if is_taken { "_" } else { "" })
}

struct Writer<'a> {
    records: &'a Records,
    language: HostLanguage,
}

impl Writer<'_> {
    fn record(&self, record: &Record) -> String {
        let name = identifier(&record.name);
        let note = record
            .note
            .as_ref()
            .map_or(String::new(), |note| format!("// {note}\n"));
        if record.size == 0 {
            return note;
        }
        let fields: String = self
            .with_padding(record)
            .iter()
            .map(|field| self.field(field))
            .collect();
        let definition = match (self.language, record.is_packed) {
            (HostLanguage::Cpp, false) => format!("struct {name} {{\n{fields}}};\n"),
            (HostLanguage::Cpp, true) => {
                format!("#pragma pack(push, 1)\nstruct {name} {{\n{fields}}};\n#pragma pack(pop)\n")
            }
            (HostLanguage::Rust, is_packed) => {
                let packed = if is_packed { ", packed" } else { "" };
                let allowed = "#[allow(non_camel_case_types, non_snake_case)]";
                format!(
                    "#[repr(C{packed})]\n#[derive(Clone, Copy)]\n{allowed}\npub struct {name} {{\n{fields}}}\n"
                )
            }
        };
        [note, definition, self.assertions(&name, record)].concat()
    }

    fn with_padding(&self, record: &Record) -> Vec<Field> {
        let mut all: Vec<Field> = Vec::new();
        let mut end = 0;
        for next in record.fields.iter().map(Some).chain([None]) {
            let start = next.map_or(record.size, |field| field.offset);
            if start > end {
                let bytes = HostType::Array(Box::new(HostType::Scalar(Scalar::U8)), start - end);
                all.push(Field {
                    name: format!("_padding_at_{end}"),
                    offset: end,
                    ty: bytes,
                });
            }
            end = next.map_or(start, |field| {
                start.saturating_add(self.records.size_of(&field.ty))
            });
            all.extend(next.cloned());
        }
        all
    }

    fn field(&self, field: &Field) -> String {
        let mut lengths: Vec<u64> = Vec::new();
        let mut element = &field.ty;
        while let HostType::Array(inner, length) = element {
            lengths.push(*length);
            element = inner;
        }
        let element = match element {
            HostType::Record(position) => identifier(&self.records.all[*position].name),
            HostType::Scalar(scalar) => self.scalar(*scalar),
            HostType::Array(..) => String::new(),
        };

        let name = identifier(&field.name);
        if self.language == HostLanguage::Cpp {
            let brackets: String = lengths.iter().map(|length| format!("[{length}]")).collect();
            return format!("    {element} {name}{brackets};\n");
        }
        let ty = lengths
            .iter()
            .rev()
            .fold(element, |inner, length| format!("[{inner}; {length}]"));
        format!("    pub {name}: {ty},\n")
    }

    /// A `bool` is 32 bits on the GPU, and neither language has a half.
    fn scalar(&self, scalar: Scalar) -> String {
        let bits = 8 * bytes_of(scalar);
        match (scalar.is_float(), bits) {
            (true, 32) => self.language.pick("float", "f32").into(),
            (true, 64) => self.language.pick("double", "f64").into(),
            _ if scalar.is_integer() && !scalar.is_unsigned() => self
                .language
                .pick(format!("int{bits}_t"), format!("i{bits}")),
            _ => self
                .language
                .pick(format!("uint{bits}_t"), format!("u{bits}")),
        }
    }

    fn assertions(&self, name: &str, record: &Record) -> String {
        let offset = |field: &Field| {
            let function = self.language.pick("offsetof", "core::mem::offset_of!");
            format!(
                "{function}({name}, {}) == {}",
                identifier(&field.name),
                field.offset
            )
        };
        let size = self
            .language
            .pick(format!("sizeof({name})"), format!("size_of::<{name}>()"));
        let claims = record
            .fields
            .iter()
            .map(offset)
            .chain([format!("{size} == {}", record.size)]);
        let assert = self.language.pick("static_assert", "const _: () = assert!");
        claims
            .map(|claim| format!("{assert}({claim});\n"))
            .collect()
    }
}
