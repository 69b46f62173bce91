//! Arguments that name something of SPIR-V's or a stage, and the words of SPIR-V assembly.

use super::place::ends_statement;
use super::{About, Item, Place, ranking};
use crate::assembly;
use crate::dialect::{Feature, STAGES};
use crate::ide::Sort;
use crate::preprocess::{Kind, RawToken};
use crate::tables::spirv::{self, SpirvName};
use crate::tables::words::Grammar;

/// How many tokens back the word that takes an argument is looked for.
const FARTHEST_OWNER: usize = 32;

impl Place<'_> {
    /// Outside quotes, where picking a name writes its number.
    pub fn spirv_operands(&self) -> Option<Vec<Item>> {
        let item = |known: &SpirvName| Item {
            text: Some(as_operand(known)),
            ..item_of(known)
        };
        Some(current_names(self.spirv_kind()?).map(item).collect())
    }

    /// In the quotes of `vk::ext_extension("` or `shader("`.
    pub fn in_string(&self) -> Option<Vec<Item>> {
        if !self.reader.file.text[..self.range().start as usize].ends_with('"') {
            return None;
        }
        if let Some(kind) = self.spirv_kind() {
            return Some(current_names(kind).map(item_of).collect());
        }
        if self.argument_owner()? != "shader" {
            return None;
        }
        let names = STAGES.iter().map(|stage| stage.hlsl);
        Some(
            names
                .map(|name| Item::plain(name, Sort::Constant))
                .collect(),
        )
    }

    fn spirv_kind(&self) -> Option<spirv::Kind> {
        let owner = self.argument_owner()?;
        let namespace = self.spirv_namespace()?;
        let mut rows = spirv::NAMING_ATTRIBUTES.iter();
        let &(_, kind) = rows.find(|(name, _)| name.strip_prefix(namespace) == Some(owner))?;
        Some(kind)
    }

    /// What the words of inline SPIR-V start with. `None` where they are ordinary names, as `id` mostly is.
    fn spirv_namespace(&self) -> Option<&'static str> {
        if self.allows(Feature::BracketAttributes) {
            return Some("vk::");
        }
        let above: &[RawToken] = &self.reader.file.tokens[..self.index];
        let statement = above.rsplit(ends_statement).next()?;
        let is_in_qualifier = statement
            .iter()
            .any(|token| self.parses_as(token, Grammar::SpirvList));
        is_in_qualifier.then_some("")
    }

    /// The word whose first argument the cursor is at: `ext_capability` before `(`, or `id` before `=`.
    /// A plural, as in `capabilities = [`, owns all of its list.
    fn argument_owner(&self) -> Option<&'static str> {
        let above: &[RawToken] = &self.reader.file.tokens[..self.index];
        let previous = above.last()?;
        let mut backwards = above.iter().rev().take(FARTHEST_OWNER);
        let owner = backwards.find(|token| !may_precede_argument(token.kind))?;
        // A quote that is not closed yet is a stray token.
        let is_first = matches!(previous.kind, Kind::OpenParen | Kind::Assign | Kind::Stray);
        let is_in_list = owner.name.ends_with('s') && owner.end <= previous.start;
        (is_first || is_in_list).then(|| owner.name.as_str())
    }
}

fn may_precede_argument(kind: Kind) -> bool {
    use Kind::{Assign, Comma, Number, OpenBracket, OpenParen, Stray, String};
    matches!(
        kind,
        OpenParen | OpenBracket | Assign | Comma | Number | String | Stray
    )
}

/// `above` is the text before the word being typed.
pub(super) fn in_assembly(above: &str, typed: &str) -> Option<Vec<Item>> {
    // A stand-in word shows what belongs here. It is lost if it stands in a comment.
    let probe = format!("{above}x");
    let stand_in = assembly::words(&probe).pop()?;
    if stand_in.span.end as usize != probe.len() {
        return None;
    }
    let names = current_names(stand_in.kind.unwrap_or(spirv::Kind::Opcode));
    let fitting = names.filter(|known| ranking::fits(typed, known.name));
    Some(fitting.map(item_of).collect())
}

/// Without those that have been renamed.
fn current_names(kind: spirv::Kind) -> impl Iterator<Item = &'static SpirvName> {
    spirv::of_kind(kind).filter(|known| known.successor.is_none())
}

fn item_of(known: &SpirvName) -> Item {
    Item {
        detail: known.number.map(|number| number.to_string()),
        ..Item::builtin(known.name, Sort::Constant, About::Spirv(*known))
    }
}

fn as_operand(known: &SpirvName) -> String {
    match known.number {
        Some(number) => format!("/* {} */ {number}", known.name),
        None => format!("\"{}\"", known.name),
    }
}
