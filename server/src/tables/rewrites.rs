//! How a call of one language's function is written in the other, with the same result.

use super::builtins::Builtin;
use super::signature::Signature;
use super::table::{Columns, Entry, Row, table_for_each_language};
use crate::dialect::Language;

/// In an entry's rows and its sentence, this stands for the function's counterpart.
pub const COUNTERPART: &str = "@";
/// In a row, this stands for the type of the call.
pub const RESULT: &str = "result";

/// The calls that a row is for. Its lowering is the text to write.
pub struct RewriteRow(pub Signature);

impl Row for RewriteRow {
    type Tags = Tags;

    fn parse(columns: Columns, language: Language) -> RewriteRow {
        RewriteRow(Signature::parse(columns, language))
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug)]
    pub struct Tags: u8 {
        /// An overload of the counterpart that has the same types gives the same result.
        const Same = 1;
    }
}

/// Its name is a list of the functions that it is for.
pub type Rewrite = Entry<RewriteRow>;

table_for_each_language!(pub fn table -> RewriteRow = "rewrites.txt");

pub fn of(function: &Builtin) -> Option<&'static Rewrite> {
    let is_for_it = |entry: &&Rewrite| entry.name.split(' ').any(|name| function.name == name);
    table(function.language).iter().find(is_for_it)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Name;
    use crate::tables::{builtins, variables};

    #[test]
    fn each_pair_of_counterparts_has_an_entry() {
        let mut lacking = Vec::new();
        for language in Language::BOTH {
            let other = language.other();
            for function in builtins::functions(language).iter() {
                let counterpart = Name::new(function.counterpart);
                let has_pair = builtins::functions(other).get(counterpart).is_some()
                    || variables::table(other).get(counterpart).is_some();
                let is_shared = builtins::functions(other).get(function.name).is_some();
                if has_pair && !is_shared && !function.name.contains("::") && of(function).is_none()
                {
                    lacking.push(function.name);
                }
            }
        }
        assert!(lacking.is_empty(), "{lacking:?}");
    }

    #[test]
    fn each_name_is_a_function_with_one_entry_that_says_something() {
        for language in Language::BOTH {
            for entry in table(language).iter() {
                assert!(
                    entry.has(Tags::Same) || !entry.rows().is_empty() || !entry.summary.is_empty()
                );
                for name in entry.name.split(' ') {
                    let function = builtins::functions(language)
                        .get(Name::new(name))
                        .expect(name);
                    assert!(std::ptr::eq(of(function).unwrap(), entry), "{name}");
                }
            }
        }
    }
}
