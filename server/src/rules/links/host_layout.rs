use crate::reflect::cpp::{HostMember, HostStruct};
use crate::reflect::layout::{SharedMember, SharedStruct};
use crate::rules::{Diagnostic, Fix, Level, Rule};
use crate::source::{FileId, Name, Span};

pub static RULE: Rule = Rule {
    name: "host-layout",
    level: Level::Warning,
    explanation: "In a header that both C++ and shaders include, a member of a buffer lies at one offset for the GPU \
        and at another for C++. The host then writes bytes that the shader reads as something else. Where the \
        types of the C++ side cannot be known, nothing is reported.",
    examples: &[],
    hooks: &[],
};

const PAD_BYTES: u64 = 4;
/// More is rather a wrong type than lacking padding.
const MOST_PADS: u64 = 3;

/// The first member that differs, since the rest follow from it. The host's spans are in the same file.
pub fn find(gpu: &SharedStruct, host: &HostStruct) -> Option<Diagnostic> {
    for member in &gpu.members {
        if let Some(theirs) = host
            .members
            .iter()
            .find(|theirs| theirs.name == member.name)
            && let Some(diagnostic) = difference(gpu, member, theirs)
        {
            return Some(diagnostic);
        }
    }

    let (stride, size) = gpu
        .stride
        .zip(host.extent.map(|extent| extent.size))
        .filter(|(stride, size)| stride != size)?;
    let mut diagnostic = RULE.at(
        gpu.span,
        format!(
            "the elements lie {stride} bytes apart {}, and C++ gives `{}` {size} bytes",
            place(gpu),
            gpu.name
        ),
    );
    diagnostic.help(format!(
        "pad the struct to {} bytes with members at its end",
        stride.max(size)
    ));
    Some(diagnostic)
}

fn place(gpu: &SharedStruct) -> String {
    format!("in `{}` ({})", gpu.buffer, gpu.rule.name())
}

fn difference(
    gpu: &SharedStruct,
    member: &SharedMember,
    theirs: &HostMember,
) -> Option<Diagnostic> {
    let name = member.name;
    let (message, help) = match member.stride.zip(theirs.stride) {
        _ if member.offset != theirs.offset => (
            format!(
                "`{name}` lies at offset {} {}, and at {} in C++",
                member.offset,
                place(gpu),
                theirs.offset
            ),
            "add members that pad it to the same offset on both sides, or reorder them",
        ),
        Some((own, host)) if own != host => (
            format!(
                "the elements of `{name}` lie {own} bytes apart {}, and {host} in C++",
                place(gpu)
            ),
            "use elements that fill their stride, such as vectors of four",
        ),
        _ if member.is_padded_matrix && theirs.size < member.size => (
            format!(
                "`{name}` takes {} bytes {}, and {} in C++",
                member.size,
                place(gpu),
                theirs.size
            ),
            "the GPU pads each of its rows or columns: use a matrix that has four components in each",
        ),
        _ => return None,
    };
    let mut diagnostic = RULE.at(member.span, message);
    diagnostic.help(help).fix(padding_fix(gpu, member, theirs));
    if theirs.span.start != member.span.start {
        diagnostic.related(
            Span {
                file: FileId::ROOT,
                ..theirs.span
            },
            "as C++ declares it",
        );
    }
    Some(diagnostic)
}

/// Scalars, since the GPU would give each element of an array a row.
fn padding_fix(gpu: &SharedStruct, member: &SharedMember, theirs: &HostMember) -> Option<Fix> {
    let bytes = member
        .offset
        .checked_sub(theirs.offset)
        .filter(|bytes| bytes.is_multiple_of(PAD_BYTES))?;
    let count = Some(bytes / PAD_BYTES).filter(|count| (1..=MOST_PADS).contains(count))?;
    let start = Span {
        file: FileId::ROOT,
        ..theirs.statement?
    };

    let file = &gpu.file;
    let before =
        &file.text[file.line_start(file.line_of(start.start)) as usize..start.start as usize];
    let gap = if before.trim().is_empty() {
        [file.line_break(), before].concat()
    } else {
        " ".into()
    };
    let names = (0..)
        .map(|number| format!("pad{number}"))
        .filter(|name| !file.has_word(Name::new(name)));
    let text: String = names
        .take(count as usize)
        .map(|name| format!("float {name};{gap}"))
        .collect();
    Some(Fix::new(format!("Add {bytes} bytes of padding"), start, text).harmless())
}
