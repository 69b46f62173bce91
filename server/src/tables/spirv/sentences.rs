//! What each capability and extension lets a shader do.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Kind, SpirvName};
use crate::tables::table::{Columns, data};

static SENTENCES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let mut sentences = FxHashMap::default();
    for line in data!("spirv/sentences.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let mut columns = Columns::of(line);
        let names = columns.take().split_whitespace();
        let sentence = columns.take();
        sentences.extend(names.map(|name| (name, sentence)));
    }
    sentences
});

impl SpirvName {
    pub fn sentence(&self) -> Option<&'static str> {
        if !matches!(self.kind, Kind::Capability | Kind::Extension) {
            return None;
        }
        SENTENCES
            .get(self.name)
            .or_else(|| SENTENCES.get(self.successor?))
            .copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::spirv;

    #[test]
    fn all_that_vulkan_takes_has_a_sentence() {
        let named = [Kind::Capability, Kind::Extension]
            .into_iter()
            .flat_map(spirv::of_kind);
        let lacking =
            named.filter(|known| known.vulkan().next().is_some() && known.sentence().is_none());
        assert_eq!(Vec::from_iter(lacking.map(|known| known.name)), [""; 0]);
    }

    #[test]
    fn each_sentence_is_of_a_name_that_exists() {
        let unknown = SENTENCES
            .keys()
            .filter(|name| spirv::named(name).next().is_none());
        assert_eq!(Vec::from_iter(unknown.copied()), [""; 0]);
    }
}
