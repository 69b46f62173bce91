//! How large Direct3D lets a buffer be that an entry point uses.

use crate::reflect::layout::{self, Block};
use crate::reflect::{Liveness, Reach};
use crate::rules::{Report, Shader};
use crate::tables::objects::{RegisterClass, Traits};

const MOST_CONSTANT_BYTES: u64 = 65_536;
const MOST_ELEMENT_BYTES: u64 = 2_048;

pub(super) fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    if !shader.dialect.target.is_validated() {
        return;
    }
    for (&id, &liveness) in &reach.globals {
        let variable = &shader.model[id];
        let is_limited = variable.ty.innermost().as_object().is_some_and(|object| {
            object.kind.is(Traits::Structured)
                || object.kind.register == Some(RegisterClass::ConstantBuffer)
        });
        if is_limited
            && !variable.is_doubtful()
            && let Some(block) = layout::block_of(shader.unit, id)
            && let Some((message, help)) = excess(&block)
        {
            report
                .at(block.span, message)
                .help(help)
                .error_if(liveness == Liveness::Sure);
        }
    }
}

fn excess(block: &Block) -> Option<(String, &'static str)> {
    let name = block.name;
    if let Some(stride) = block.stride {
        return (stride > MOST_ELEMENT_BYTES).then(|| (
            format!("an element of `{name}` takes {stride} bytes, and can take at most {MOST_ELEMENT_BYTES}"),
            "move its arrays to buffers of their own, or use a `ByteAddressBuffer`",
        ));
    }
    let bytes = block.layout.end_of_members();
    (bytes > MOST_CONSTANT_BYTES).then(|| (
        format!("`{name}` takes {bytes} bytes, and a constant buffer can take at most {MOST_CONSTANT_BYTES}"),
        "each element of an array takes at least 16 bytes here; use a `StructuredBuffer`",
    ))
}
