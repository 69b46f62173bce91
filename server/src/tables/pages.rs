//! Where the makers of a builtin or an extension describe it.

use std::sync::LazyLock;

use super::table::data;
use crate::dialect::Language;

pub struct Page {
    /// Of its site.
    pub title: &'static str,
    pub address: String,
}

/// Each site's word in the table, its title, and the start of its addresses.
const SITES: &[(&str, &str, &str)] = &[
    (
        "windows",
        "HLSL reference",
        "https://learn.microsoft.com/en-us/windows/win32/",
    ),
    (
        "directx",
        "DirectX specification",
        "https://microsoft.github.io/DirectX-Specs/d3d/",
    ),
    (
        "opengl",
        "GLSL reference",
        "https://registry.khronos.org/OpenGL-Refpages/gl4/html/",
    ),
    (
        "glsl",
        "Extension",
        "https://github.com/KhronosGroup/GLSL/blob/main/extensions/",
    ),
    (
        "registry",
        "Extension",
        "https://registry.khronos.org/OpenGL/extensions/",
    ),
];

pub fn find(language: Language, name: &str) -> Option<Page> {
    static LINES: LazyLock<Vec<&str>> =
        LazyLock::new(|| data!("pages.txt").lines().skip(1).collect());
    let key = format!("{}\t{name}\t", language.id());
    let line = LINES.get(LINES.partition_point(|line| **line < *key))?;
    let (site, page) = line.strip_prefix(&key)?.split_once('\t')?;
    let &(_, title, start) = SITES.iter().find(|row| row.0 == site)?;
    Some(Page {
        title,
        address: format!("{start}{page}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_found() {
        for line in data!("pages.txt").lines().skip(1) {
            let columns: Vec<&str> = line.split('\t').collect();
            let language = Language::BOTH
                .into_iter()
                .find(|language| language.id() == columns[0]);
            assert!(
                find(language.unwrap(), columns[1])
                    .unwrap()
                    .address
                    .ends_with(columns[3])
            );
        }
        assert!(find(Language::Hlsl, "mu").is_none());
    }
}
