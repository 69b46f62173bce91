//! Keywords, qualifiers, layout qualifiers and attributes.

use super::table::{Columns, Entry, Row, parse_flags, table_for_each_language};
use crate::dialect::{Capabilities, Dialect, Gate, Language, Stage};
use crate::source::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    Qualifier,
    /// An HLSL qualifier that may also be a name, such as `sample` and `line`.
    Modifier,
    Keyword,
    Reserved,
    Layout,
    LayoutWithValue,
    Format,
    Attribute,
}

impl WordKind {
    pub const QUALIFIERS: &[WordKind] = &[WordKind::Qualifier, WordKind::Modifier];
    pub const LAYOUTS: &[WordKind] = &[
        WordKind::Layout,
        WordKind::LayoutWithValue,
        WordKind::Format,
    ];

    fn parse(word: &str) -> WordKind {
        match word {
            "qualifier" => WordKind::Qualifier,
            "modifier" => WordKind::Modifier,
            "keyword" => WordKind::Keyword,
            "reserved" => WordKind::Reserved,
            "layout" => WordKind::Layout,
            "layout=" => WordKind::LayoutWithValue,
            "format" => WordKind::Format,
            "attribute" => WordKind::Attribute,
            _ => panic!("unknown kind of word `{word}`"),
        }
    }
}

bitflags::bitflags! {
    /// How a word parses. Unlike its tags, this says nothing of the declaration that it stands in.
    #[derive(Clone, Copy, Debug)]
    pub struct Grammar: u16 {
        /// It may end a declaration, as in `layout(std140) uniform;`
        const Alone = 1;
        /// Layout qualifiers follow in parentheses.
        const LayoutList = 1 << 1;
        /// SPIR-V's keys and operands may follow in parentheses.
        const SpirvList = 1 << 2;
        /// Names of types may follow in parentheses.
        const TypeList = 1 << 3;
        /// A type that takes template arguments, as in `vector<float, 3>`.
        const Template = 1 << 4;
        /// A statement that ends or demotes the invocation.
        const Terminates = 1 << 5;
        /// A `:` after it ends a label or starts a base.
        const OwnColon = 1 << 6;
        /// The row of an attribute that has several arguments.
        const Several = 1 << 7;
        /// The name after it is a new one.
        const Declares = 1 << 8;
    }
}

impl Grammar {
    pub const LISTS: Grammar = Grammar::LayoutList
        .union(Grammar::SpirvList)
        .union(Grammar::TypeList);
}

#[derive(Debug)]
pub struct WordRow {
    pub kind: WordKind,
    pub grammar: Grammar,
    pub gate: Gate,
    pub capabilities: Capabilities,
}

impl Row for WordRow {
    type Tags = Qualifiers;

    fn parse(mut columns: Columns, _: Language) -> WordRow {
        let first = columns.take();
        let (kind, grammar) = first.split_once(' ').unwrap_or((first, ""));
        WordRow {
            kind: WordKind::parse(kind),
            grammar: parse_flags(grammar),
            gate: Gate::parse(columns.take()),
            capabilities: Capabilities(columns.take()),
        }
    }
}

pub type Word = Entry<WordRow>;

table_for_each_language!(pub fn table -> WordRow = "words.txt");

impl Word {
    pub fn rows_of(
        &'static self,
        kinds: &'static [WordKind],
    ) -> impl Iterator<Item = &'static WordRow> + Clone {
        self.rows().iter().filter(|row| kinds.contains(&row.kind))
    }

    /// Of its rows of these kinds, the one that comes closest to existing here.
    pub fn closest_row(
        &'static self,
        kinds: &'static [WordKind],
        dialect: &Dialect,
        stage: Option<Stage>,
    ) -> Option<&'static WordRow> {
        self.rows_of(kinds)
            .min_by_key(|row| row.gate.obstacle_in(dialect, stage))
    }

    pub fn is(&'static self, kinds: &'static [WordKind]) -> bool {
        self.rows_of(kinds).next().is_some()
    }

    /// Whether it parses in any of these ways.
    pub fn parses_as(&self, grammar: Grammar) -> bool {
        self.rows()
            .iter()
            .any(|row| row.grammar.intersects(grammar))
    }
}

pub fn find(language: Language, name: Name, kinds: &'static [WordKind]) -> Option<&'static Word> {
    table(language).get(name).filter(|word| word.is(kinds))
}

/// Layout qualifiers and attributes are matched without regard to case.
pub fn find_ignoring_case(
    language: Language,
    name: Name,
    kinds: &'static [WordKind],
) -> Option<&'static Word> {
    let alike = || {
        table(language)
            .iter()
            .find(|word| word.name.eq_ignore_ascii_case(&name) && word.is(kinds))
    };
    find(language, name, kinds).or_else(alike)
}

bitflags::bitflags! {
    /// What a word says of a declaration: the tags of this table.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Qualifiers: u64 {
        const CONST = 1;
        const IN = 1 << 1;
        const OUT = 1 << 2;
        const UNIFORM = 1 << 3;
        const BUFFER = 1 << 4;
        const SHARED = 1 << 5;
        const STATIC = 1 << 6;
        const ATTRIBUTE = 1 << 7;
        const VARYING = 1 << 8;
        const FLAT = 1 << 9;
        const PATCH = 1 << 10;
        const SAMPLE = 1 << 11;
        const READ_ONLY = 1 << 12;
        const WRITE_ONLY = 1 << 13;
        const ROW_MAJOR = 1 << 14;
        const COLUMN_MAJOR = 1 << 15;
        const RAY_PAYLOAD = 1 << 16;
        const RAY_PAYLOAD_IN = 1 << 17;
        const HIT_ATTRIBUTE = 1 << 18;
        const CALLABLE = 1 << 19;
        const CALLABLE_IN = 1 << 20;
        const TASK_PAYLOAD = 1 << 21;
        const PER_VERTEX = 1 << 22;
        const PER_PRIMITIVE = 1 << 23;
        const PER_TASK = 1 << 24;
        const INDICES = 1 << 25;
        const PRECISION = 1 << 26;
        const NON_UNIFORM = 1 << 27;
        const SUBROUTINE = 1 << 28;
        const EXPORT = 1 << 29;
        /// Storage that we do not model, which a shader may write.
        const OTHER_STORAGE = 1 << 30;
        const SPIRV_INTRINSIC = 1 << 31;
        const INTERPOLATION = 1 << 32;
        const EXTERN = 1 << 33;
        /// So common, and so fully told by the other bits, that a declaration's details leave it out.
        const PLAIN = 1 << 34;

        // Of layout qualifiers and attributes.
        const PUSH_CONSTANT = 1 << 35;
        const SHADER_RECORD = 1 << 36;
        const SPECIALIZED = 1 << 37;
        const GROUP_SIZE = 1 << 38;
        /// Its argument names something, and is no value.
        const TAKES_NAME = 1 << 39;
        const FLOAT_TEXELS = 1 << 40;
        const SIGNED_TEXELS = 1 << 41;
        const UNSIGNED_TEXELS = 1 << 42;
        /// Its string is the name of a function.
        const NAMES_FUNCTION = 1 << 43;
        /// It says in SPIR-V's terms what a variable is, so no semantic need say it.
        const REPLACES_SEMANTIC = 1 << 44;

        /// A keyword that names a type.
        const TYPE = 1 << 45;
        const SIZE_OF = 1 << 46;

        // The statements that an attribute may stand before.
        const ON_LOOP = 1 << 47;
        const ON_IF = 1 << 48;
        const ON_SWITCH = 1 << 49;
        /// A precision that may be 16 bits or fewer.
        const RELAXED = 1 << 50;
        /// The pixel goes on as a helper, so derivatives stay valid.
        const DEMOTES = 1 << 51;
    }
}

impl Qualifiers {
    /// Storage that exists once for the shader, and so not inside a function.
    pub const PER_SHADER: Qualifiers = Qualifiers::IN
        .union(Qualifiers::OUT)
        .union(Qualifiers::UNIFORM)
        .union(Qualifiers::BUFFER)
        .union(Qualifiers::SHARED);
}
