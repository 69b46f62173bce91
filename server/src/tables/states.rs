//! The words that set the GPU's state beside a shader's code: ShaderLab's commands, and the states of ReShade's effects.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::rows_of;
use super::table::data;
use crate::source::nearest;
use crate::source::wording::listed;

/// More values than this are not listed in a message.
const MOST_LISTED: usize = 8;

/// The name of a set of words, as the table spells it.
pub type Class = &'static str;

#[derive(Debug)]
pub struct StateWord {
    pub name: &'static str,
    within: &'static str,
    /// How many values follow it.
    pub count: RangeInclusive<usize>,
    /// Of those of its values that are words.
    pub values: Option<Class>,
    /// Of the words in the braces that follow it.
    pub block: Option<Class>,
    pub summary: &'static str,
}

pub struct States(Vec<StateWord>);

pub static SHADER_LAB: LazyLock<States> =
    LazyLock::new(|| States::parse(data!("hosts/shader_lab.txt")));
pub static RESHADE: LazyLock<States> =
    LazyLock::new(|| States::parse(data!("hosts/reshade_states.txt")));

impl States {
    fn parse(text: &'static str) -> States {
        let mut all = Vec::new();
        for mut columns in rows_of(text) {
            let names = columns.take();
            let within = columns.take();
            let mut takes = columns.take().split_whitespace();
            let mut number = || {
                takes
                    .next()
                    .map_or(0, |word| word.parse().expect("a count"))
            };
            let count = number()..=number();
            let values = takes.next();
            let block = columns.take_optional();
            let summary = columns.take();
            all.extend(names.split(' ').map(|name| StateWord {
                name,
                within,
                count: count.clone(),
                values,
                block,
                summary,
            }));
        }
        States(all)
    }

    pub fn of_class(&self, class: Class) -> impl Iterator<Item = &StateWord> {
        self.0
            .iter()
            .filter(move |word| word.within.split(' ').any(|own| own == class))
    }

    /// In any case.
    pub fn find(&self, class: Class, name: &str) -> Option<&StateWord> {
        self.of_class(class)
            .find(|word| word.name.eq_ignore_ascii_case(name))
    }

    pub fn nearest(&self, classes: &[Class], name: &str) -> Option<&'static str> {
        nearest(
            name,
            classes
                .iter()
                .flat_map(|class| self.of_class(class))
                .map(|word| word.name),
        )
    }

    /// "`On` or `Off`"
    pub fn in_words(&self, class: Class) -> String {
        let mut names: Vec<String> = self
            .of_class(class)
            .map(|word| format!("`{}`", word.name))
            .collect();
        if names.len() > MOST_LISTED {
            names.truncate(MOST_LISTED);
            names.push("others".into());
        }
        listed(names, "or")
    }
}
