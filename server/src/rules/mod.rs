//! Diagnostics. A rule is one file with its stable name, its documentation, its checks, its wording and its fixes.
//!
//! An error is what the reference compiler rejects for the target, a warning compiles but is probably
//! wrong, and a hint is worth knowing. When the model cannot tell, a rule says nothing.

mod context;
mod diagnostic;
mod fixes;
mod invented;
mod pairs;
mod report;
mod rule;
mod run;
mod settings;
mod support;
mod suppression;
#[cfg(test)]
pub mod tests;

use std::sync::LazyLock;

use context::{Context, Shader};
pub use diagnostic::{Diagnostic, InBranch, Level};
pub use fixes::{
    Fix, FixKind, OtherBranches, apply_fixes, call_arguments, extension_fix, include_fix,
};
pub use invented::Invented;
pub use pairs::{Pair, diagnose_pair, shown_among};
pub use report::Report;
use rule::Hook;
pub use rule::Rule;
pub use run::{as_shown, diagnose, diagnose_all, errors_in_chunks, finish};
pub use settings::{DeviceProfile, Limits, RuleSettings};
pub use suppression::silencing_fix;

pub use crate::source::wording::{counted, listed};

/// Declares each rule's module, in the folder of its topic, and lists the rules.
macro_rules! rules {
    ($($topic:ident { $($rule:ident)* })*) => {
        $(pub mod $topic { $(pub mod $rule;)* })*

        static RULES: &[&Rule] = &[$($(&$topic::$rule::RULE,)*)*];
    };
}

// A failure goes to the first rule that reports it, so the special ones stand above the general.
rules! {
    setup {
        compiler
        config
        inactive_branch
        partly_checked
    }
    text {
        engine_header
        error_directive
        include_case
        limit
        macro_redefinition
        preprocessor
        syntax
        unknown_extension
        unknown_include
    }
    names {
        redefinition
        reserved_name
        undefined_function
        unknown_function
        unknown_member
        unknown_name
        unknown_type
        unused_variable
    }
    declarations {
        declaration
        template_arguments
    }
    textures {
        texture_coordinate
        texture_format
        texture_method
        texture_sampler
        texture_offset
        texture_template
    }
    expressions {
        access
        argument
        condition
        constant_expression
        constructor
        conversion
        dynamic_index
        index
        no_overload
        operands
        read_only
        swizzle
        truncation
    }
    statements {
        control_flow
        recursion
        return_value
        unroll
    }
    unset {
        missing_return
        stale_output
        unset_output
        unset_value
    }
    threads {
        divergent_barrier
        divergent_derivative
        non_uniform_index
        shared_race
        workgroup_limit
    }
    numbers {
        constant_comparison
        constant_range
        crossed_bounds
        division_by_zero
        index_range
        integer_division
        math_domain
        shift_range
        widened_type
    }
    slips {
        assignment_condition
        attribute
        comma_value
        dangling_else
        effect_syntax
        empty_body
        ignored_initializer
        loop_variable
        missing_case
        precedence
        shifted_literal
        unreachable_code
        unsequenced
        unused_result
    }
    interface {
        entry_point
        flat
        location_overlap
        payload_access
        semantic
        stage_interface
        vulkan_rules
    }
    bindings { packoffset register_class register_overlap resource_choice root_signature }
    engines { effect_state property_type shader_lab unknown_entry }
    links { host_layout payload_mismatch stage_mismatch uniform_mismatch unread_output }
    target {
        spirv_capability
        spirv_name
        spirv_version
        stage
        target_floor
        unavailable
    }
}

/// Sorted by name.
pub fn all() -> &'static [&'static Rule] {
    static SORTED: LazyLock<Vec<&Rule>> = LazyLock::new(|| {
        let mut rules = RULES.to_vec();
        rules.sort_by_key(|rule| rule.name);
        rules
    });
    &SORTED
}

pub fn named(name: &str) -> Option<&'static Rule> {
    RULES.iter().copied().find(|rule| rule.name == name)
}
