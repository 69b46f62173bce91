//! The table of flags: which compiler has each, what follows it, and whether it matters.

use std::sync::LazyLock;

use crate::dialect::Compiler;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Values {
    /// This many words after it.
    Words(usize),
    /// Joined to it, with or without a `=`, or else the next word.
    One,
    /// Whatever is joined to it.
    Joined,
    /// A stage perhaps, and then numbers, each of which may follow a register's name.
    Numbers,
}

macro_rules! meanings {
    ($($variant:ident)*) => {
        /// What a flag changes in the target.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Meaning { $($variant,)* }

        const MEANINGS: &[(&str, Meaning)] = &[$((stringify!($variant), Meaning::$variant),)*];
    };
}

meanings!(
    Define DefineOrHlsl Undefine Include Preamble Profile Stage Language Entry SourceEntry HlslVersion GlslVersion
    Vulkan OpenGlSpirv Environment SpirvExtension SixteenBit RowMajor ColumnMajor BackwardCompatible SkipValidation
    GlLayout DxLayout ScalarLayout Shift BindRegister BindGlobals DefaultSpace LegacyMacros PayloadQualifiers
    NoPayloadQualifiers Relaxed MapBindings MapLocations OtherRootSignature MissingReturns
);

#[derive(Debug)]
pub struct FlagRow {
    pub compiler: Compiler,
    pub name: &'static str,
    pub(super) values: Values,
    /// `None` if it changes nothing that we check.
    pub meaning: Option<Meaning>,
    /// It names no file, and is passed on to the user's compiler as it is.
    pub is_kept: bool,
}

/// Panics at a malformed row: the file is compiled in, and tests read it.
pub(super) static ROWS: LazyLock<Vec<FlagRow>> = LazyLock::new(|| {
    let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/flags.txt"));
    let lines = text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.flat_map(parse_line).collect()
});

fn parse_line(line: &'static str) -> impl Iterator<Item = FlagRow> {
    let mut columns = line.split(" | ");
    let mut take = || columns.next().unwrap_or("-");
    let compiler = match take() {
        "dxc" => Compiler::Dxc,
        "glslang" => Compiler::Glslang,
        "glslc" => Compiler::Glslc,
        other => panic!("unknown compiler `{other}`"),
    };
    let names = take();
    let values = match take() {
        "-" => Values::Words(0),
        "apart" => Values::Words(1),
        "one" => Values::One,
        "joined" => Values::Joined,
        "numbers" => Values::Numbers,
        count => Values::Words(count.parse().expect("a number of values")),
    };
    let meaning = Some(take()).filter(|&word| word != "-").map(|word| {
        let known = MEANINGS.iter().find(|(name, _)| *name == word);
        known.expect("a meaning").1
    });
    let is_kept = take() == "kept";
    names.split(' ').map(move |name| FlagRow {
        compiler,
        name,
        values,
        meaning,
        is_kept,
    })
}

/// The row whose name is the word, or else the longest that starts it and takes a joined value.
pub(super) fn find(compiler: Compiler, word: &str) -> Option<&'static FlagRow> {
    let fits = |row: &&FlagRow| {
        row.compiler == compiler
            && match row.values {
                Values::One | Values::Joined => word.starts_with(row.name),
                Values::Words(_) | Values::Numbers => word == row.name,
            }
    };
    ROWS.iter().filter(fits).max_by_key(|row| row.name.len())
}
