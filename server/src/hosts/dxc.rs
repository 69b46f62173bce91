//! The headers that come with DXC.

use super::{Host, Include};
use crate::dialect::Language;

const HEADER_FOLDERS: &[&str] = &["vk/", "dx/"];
const HEADER_END: &str = ".h";

pub(super) struct Dxc;

impl Host for Dxc {
    fn language(&self) -> Language {
        Language::Hlsl
    }

    fn supplies(&self, include: &Include<'_>) -> bool {
        let is_in = |folder: &&str| include.path.starts_with(folder);
        include.language == self.language()
            && include.path.ends_with(HEADER_END)
            && HEADER_FOLDERS.iter().any(is_in)
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::problems;

    #[test]
    fn only_its_own_headers_may_be_absent() {
        let count = |path: &str| {
            let main = "float4 main() : SV_Target { return 1; }";
            problems(&format!("#include \"{path}\"\n{main}")).len()
        };
        assert_eq!(count("vk/khr/cooperative_matrix.h"), 0);
        assert_eq!(count("dx/linalg.h"), 0);
        assert_eq!(count("gl/linalg.h"), 1);
        assert_eq!(count("dx/mine.hlsli"), 1);
    }

    #[test]
    fn glslang_does_not_have_them() {
        let found = problems("#version 450\n#include \"vk/spirv.h\"\nvoid main() {}");
        assert_eq!(found, ["2 error[unknown-include] \"vk/spirv.h\""]);
    }
}
