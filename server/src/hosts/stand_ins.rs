//! The headers that we have written in place of an engine's. They hold its names and signatures, and none of its code.

use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use super::{ALL, Include};
use crate::preprocess::LexedFile;
use crate::source::SourceFile;

/// No real path starts so.
const FOLDER: &str = "<built in>/";

struct StandIn {
    name: &'static str,
    text: &'static str,
    file: OnceLock<Arc<LexedFile>>,
}

static STAND_INS: LazyLock<Vec<StandIn>> = LazyLock::new(|| {
    let all = ALL.iter().flat_map(|host| host.stand_ins());
    all.map(|&(name, text)| StandIn {
        name,
        text,
        file: OnceLock::new(),
    })
    .collect()
});

fn named(name: &str) -> Option<Arc<LexedFile>> {
    let stand_in = STAND_INS
        .iter()
        .find(|stand_in| stand_in.name.eq_ignore_ascii_case(name))?;
    let lex = || {
        LexedFile::new(SourceFile::new(
            [FOLDER, stand_in.name].concat(),
            stand_in.text,
        ))
    };
    Some(stand_in.file.get_or_init(|| Arc::new(lex())).clone())
}

pub fn stand_in_for(include: &Include<'_>) -> Option<Arc<LexedFile>> {
    named(include.path.rsplit('/').next()?)
}

/// By the path that it has as a file.
pub fn stand_in_at(path: &Path) -> Option<Arc<LexedFile>> {
    named(path.to_str()?.strip_prefix(FOLDER)?)
}
