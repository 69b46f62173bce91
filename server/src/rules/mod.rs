//! Diagnostics. Each rule has a file with its stable name, its documentation, its wording and its fixes.
//!
//! An error is what the reference compiler rejects for the target, a warning compiles but is probably
//! wrong, and a hint is worth knowing. When the model cannot tell, a rule says nothing.

mod diagnostic;
mod dispatch;
mod edits;
mod forbidden;
mod layout_qualifiers;
mod neighbours;
mod suppression;
#[cfg(test)]
mod tests;

use std::cell::{Cell, OnceCell};

pub use diagnostic::{Diagnostic, Fix, Level, Rule};
pub use edits::{apply_fixes, call_arguments, extension_fix};
pub use suppression::silencing_fix;
pub use target_floor::{DeviceProfile, Floor};

use crate::reflect::{Reach, entry_points};
use crate::sema::{Model, Type};
use crate::source::{FileId, Limit};
use crate::tables::modes::Modes;
use crate::unit::Unit;

macro_rules! rules {
    ($($module:ident)*) => {
        $(pub mod $module;)*
        static RULES: &[&Rule] = &[$(&$module::RULE),*];
    };
}

/// Declares the rule of a file: name, default level, explanation, and a wrong and a right example.
macro_rules! rule {
    ($name:literal, $level:ident, $explanation:literal $(, $wrong:literal, $right:literal)?) => {
        pub static RULE: super::Rule = super::Rule {
            name: $name,
            level: super::Level::$level,
            explanation: $explanation,
            examples: &[$($wrong, $right)?],
        };
    };
}

rules! {
    compiler condition config constant_expression constructor control_flow conversion declaration dynamic_index
    engine_header entry_point error_directive flat include_case index limit location_overlap macro_redefinition
    no_overload operands packoffset preprocessor read_only recursion redefinition register_class register_overlap
    reserved_name return_value semantic spirv_capability spirv_name stage stage_interface swizzle syntax
    target_floor template_arguments texture_coordinate texture_format texture_method texture_offset texture_sampler
    texture_template truncation unavailable undefined_function unknown_extension unknown_function unknown_include
    unknown_member unknown_name unknown_type unused_variable vulkan_rules
}

/// By name.
pub fn all() -> &'static [&'static Rule] {
    RULES
}

pub fn named(name: &str) -> Option<&'static Rule> {
    RULES.iter().copied().find(|rule| rule.name == name)
}

/// What the user has said about the rules.
#[derive(Clone, Debug)]
pub struct RuleSettings {
    /// The last for a rule counts.
    pub levels: Vec<(&'static Rule, Level)>,
    /// The modes whose unused variables are reported.
    pub unused: Modes,
    pub floor: Floor,
}

impl Default for RuleSettings {
    fn default() -> RuleSettings {
        RuleSettings {
            levels: Vec::new(),
            unused: Modes::LOCAL | Modes::PRIVATE,
            floor: Floor::default(),
        }
    }
}

impl RuleSettings {
    fn stated_level(&self, rule: &Rule) -> Option<Level> {
        self.levels
            .iter()
            .rfind(|(stated, _)| stated.name == rule.name)
            .map(|&(_, level)| level)
    }

    fn is_on(&self, rule: &Rule) -> bool {
        self.stated_level(rule).unwrap_or(rule.level) != Level::Off
    }

    /// Regrades a diagnostic as the user asked. Returns false if its rule is off.
    pub fn grade(&self, diagnostic: &mut Diagnostic) -> bool {
        diagnostic.level = self
            .stated_level(diagnostic.rule)
            .unwrap_or(diagnostic.level);
        diagnostic.level != Level::Off
    }
}

/// How many declarations all suggestions together may look at, so that many errors in a large shader stay quick.
const HELP_BUDGET: usize = 1_000_000;

pub struct Context<'a> {
    unit: &'a Unit,
    model: &'a Model,
    settings: &'a RuleSettings,
    reaches: OnceCell<Vec<Reach<'a>>>,
    mentions: OnceCell<Vec<spirv_name::Mention>>,
    /// What is left of `HELP_BUDGET`.
    budget: Cell<usize>,
}

impl<'a> Context<'a> {
    fn reaches(&self) -> &[Reach<'a>] {
        self.reaches.get_or_init(|| {
            entry_points(self.unit)
                .into_iter()
                .map(|entry| Reach::of(self.unit, entry))
                .collect()
        })
    }

    fn mentions(&self) -> &[spirv_name::Mention] {
        self.mentions
            .get_or_init(|| spirv_name::mentions(self.unit))
    }

    /// Whether one more diagnostic may search all declarations for its help.
    fn can_afford_search(&self) -> bool {
        let size =
            self.model.variables.len() + self.model.functions.len() + self.model.structs.len();
        let left = self.budget.get();
        self.budget
            .set(left.saturating_sub(size.max(HELP_BUDGET / 200)));
        left > 0
    }

    fn is_glsl(&self) -> bool {
        self.unit.dialect().is_glsl()
    }

    /// In backticks.
    fn ty(&self, ty: impl Into<Type>) -> String {
        format!("`{}`", ty.into().spell(self.unit.language()))
    }
}

type Check = fn(&Context<'_>, &mut Vec<Diagnostic>);

/// The rules that look at the whole shader. The others word what preprocessor, parser and checker report.
static CHECKS: &[(&Rule, Check)] = &[
    (&declaration::RULE, layout_qualifiers::check),
    (&dynamic_index::RULE, dynamic_index::check),
    (&entry_point::RULE, entry_point::check),
    (&flat::RULE, flat::check),
    (&limit::RULE, limit::check),
    (&location_overlap::RULE, location_overlap::check),
    (&packoffset::RULE, packoffset::check),
    (&recursion::RULE, recursion::check),
    (&register_class::RULE, register_class::check),
    (&register_overlap::RULE, register_overlap::check),
    (&semantic::RULE, semantic::check),
    (&spirv_capability::RULE, spirv_capability::check),
    (&spirv_name::RULE, spirv_name::check),
    (&stage::RULE, stage::check),
    (&stage_interface::RULE, stage_interface::check),
    (&target_floor::RULE, target_floor::check),
    (&texture_format::RULE, texture_format::check),
    (&unavailable::RULE, unavailable::check),
    (&undefined_function::RULE, undefined_function::check),
    (&unused_variable::RULE, unused_variable::check),
    (&vulkan_rules::RULE, vulkan_rules::check),
];

/// Every diagnostic of the shader and its headers, in the order of the text.
pub fn diagnose(unit: &Unit, settings: &RuleSettings) -> Vec<Diagnostic> {
    let context = Context {
        unit,
        model: unit.model(),
        settings,
        reaches: OnceCell::new(),
        mentions: OnceCell::new(),
        budget: Cell::new(HELP_BUDGET),
    };
    let mut all = dispatch::worded_failures(&context);
    if let Some(refusal) = all
        .iter()
        .position(|diagnostic| diagnostic.rule.name == limit::RULE.name)
    {
        return vec![all.swap_remove(refusal)];
    }
    // After a missing include any declaration may mean something else.
    for (_, check) in CHECKS
        .iter()
        .filter(|(rule, _)| settings.is_on(rule) && !unit.preprocessor().lacks_an_include())
    {
        check(&context, &mut all);
    }
    let marked: Vec<bool> = unit
        .files()
        .map(|file| !all.is_empty() && suppression::has_marks(file))
        .collect();
    all.retain_mut(|diagnostic| {
        let file = diagnostic.span.file;
        settings.grade(diagnostic)
            && !(marked[file.index()] && suppression::is_silenced(unit.file(file), diagnostic))
    });
    for diagnostic in all
        .iter_mut()
        .filter(|diagnostic| diagnostic.span.file == FileId::GENERATED)
    {
        diagnostic.message = format!("in the defines or preludes: {}", diagnostic.message);
        diagnostic.span = crate::source::Span::default();
        diagnostic.fixes.clear();
    }
    finish(all)
}

/// Orders the diagnostics, drops those that repeat, and cuts them off at the limit.
pub fn finish(mut all: Vec<Diagnostic>) -> Vec<Diagnostic> {
    all.sort_by_key(|diagnostic| (diagnostic.span, diagnostic.rule.name, diagnostic.level));
    all.dedup_by_key(|diagnostic| (diagnostic.span, diagnostic.rule.name));
    if all.len() > Limit::Diagnostics.most() {
        all.sort_by_key(|diagnostic| diagnostic.level);
        let first_dropped = all.drain(Limit::Diagnostics.most()..).next();
        all.extend(first_dropped.map(|dropped| Diagnostic {
            level: dropped.level,
            ..limit::passed(dropped.span, Limit::Diagnostics)
        }));
        all.sort_by_key(|diagnostic| diagnostic.span);
    }
    all
}

/// `a`, `a or b`, `a, b or c`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {last_word} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `1 argument`, `2 arguments`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
