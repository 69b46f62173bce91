//! Links to the page of a builtin, a type or an extension.

use crate::dialect::{Gate, Language};
use crate::ide::doc::Link;
use crate::tables::{Head, pages};

const GLSL_SPECIFICATION: &str =
    "https://registry.khronos.org/OpenGL/specs/gl/GLSLangSpec.4.60.html#built-in-functions";
const HLSL_REFERENCE: &str =
    "https://learn.microsoft.com/en-us/windows/win32/direct3dhlsl/dx-graphics-hlsl-reference";
const HLSL_FOR_VULKAN: &str =
    "https://github.com/microsoft/DirectXShaderCompiler/blob/main/docs/SPIR-V.rst";
pub const SEMANTICS: &str =
    "https://learn.microsoft.com/en-us/windows/win32/direct3dhlsl/dx-graphics-hlsl-semantics";

/// Its own, or that of the extension which brings it.
pub fn page(head: &Head, gate: &Gate) -> Option<Link> {
    let is_core = gate.desktop.is_some() || gate.extensions.is_empty();
    let own = || pages::find(head.language, &head.name);
    let of_extension = || {
        gate.extensions
            .iter()
            .find_map(|name| pages::find(head.language, name))
    };
    let page = if is_core {
        own()
    } else {
        of_extension().or_else(own)
    }?;
    Some(Link::new(page.title, page.address))
}

/// A function that has no page is at least in its language's reference.
pub fn page_or_reference(head: &Head, gate: &Gate) -> Link {
    page(head, gate).unwrap_or_else(|| match head.language {
        Language::Hlsl if gate.vulkan_only => Link::new("HLSL for Vulkan", HLSL_FOR_VULKAN),
        Language::Hlsl => Link::new("HLSL reference", HLSL_REFERENCE),
        Language::Glsl => Link::new("GLSL specification", GLSL_SPECIFICATION),
    })
}
