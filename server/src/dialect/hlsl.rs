//! HLSL as DXC takes it, with what FXC and Cg take besides.

use std::sync::OnceLock;

use super::description::When::{Always, If};
use super::description::{When, gated};
use super::{Api, Compiler, Description, Dialect, Feature, Habits, Spelling};

pub(super) static DESCRIPTION: Description = Description {
    features: FEATURES,
    spelling: Spelling {
        non_uniform: "NonUniformResourceIndex",
        sampling: "image.Sample(sampler, uv)",
        group_barrier: "GroupMemoryBarrierWithGroupSync",
        swizzle_sets: &["xyzw", "rgba"],
        reserved_prefix: None,
        builtin_namespaces: &["vk", "dx", "dx::HitObject", "std"],
        entry_points: &["main"],
        constant: "static const",
        has_square_names: false,
        has_matrices_of_all_scalars: true,
        shows_elements: true,
        smallest_size: 1,
        vector: |stem, size| [stem.scalar, size].concat(),
        matrix: |stem, rows, columns| [stem.scalar, rows, "x", columns].concat(),
    },
    habits: Habits {
        compiler: Compiler::Dxc,
        usual_api: Api::Direct3D,
        drops_dead_code: true,
        folds_arguments: true,
        declares_all_builtins: true,
        falls_back_to_level_zero: false,
        marks_sign_of_texels: false,
        indexes_columns: false,
        ignores_initializers: true,
    },
    gates: OnceLock::new(),
};

const FEATURES: &[(Feature, When)] = &[
    (Feature::AggregateConversion, Always),
    (Feature::AnyMainSignature, Always),
    (Feature::ArraysOfArrays, Always),
    (Feature::AssignableResults, Always),
    (Feature::AssigningResources, Always),
    (Feature::AtomicsOnLocals, Always),
    (Feature::BracketAttributes, Always),
    (Feature::BracketsBeforeNames, If(may_be_fxc)),
    (Feature::ChoiceOfAggregates, If(may_be_fxc)),
    (Feature::ChoiceOfOpaques, Always),
    (Feature::ComponentwiseOperators, Always),
    (Feature::ContextualKeywords, Always),
    (Feature::ConversionByLayout, If(may_be_before_2021)),
    (Feature::CppMembers, If(may_have_cpp_members)),
    (Feature::DefaultArguments, Always),
    (Feature::DefaultPrecisions, Always),
    (Feature::DefaultTexels, If(may_be_fxc)),
    (Feature::DefaultsInAnyOrder, If(may_be_fxc)),
    (Feature::DefiningReservedMacros, Always),
    (Feature::DirectionsOnVariables, If(may_be_fxc)),
    (Feature::EmptyArrays, Always),
    (Feature::EmptyStructs, Always),
    (Feature::Enums, gated("an enum", "hlsl2017")),
    (Feature::FallingOffTheEnd, If(is_2016)),
    (Feature::FieldInitializers, If(may_be_fxc)),
    (Feature::FileMacroIsString, Always),
    (Feature::FineOverloads, Always),
    (Feature::FlatLists, Always),
    (Feature::FlattenedArguments, Always),
    (Feature::FloatCaseLabels, If(may_be_fxc)),
    (Feature::FloatSuffix, Always),
    (Feature::FloatSuffixOnInteger, If(may_be_fxc)),
    (Feature::FloatsInConditions, If(may_be_fxc)),
    (Feature::FunctionalCasts, Always),
    (Feature::GlobalQualifiersOnLocals, If(may_be_fxc)),
    (Feature::ImplicitReshaping, Always),
    (Feature::InOutGlobals, Always),
    (Feature::IntegerOperators, Always),
    (Feature::JumpsPastInitializers, If(may_be_fxc)),
    (Feature::KeywordsAsNames, If(may_be_fxc)),
    (Feature::LazyConstantChoice, Always),
    (Feature::LengthProperty, Always),
    (Feature::ListsAsValues, If(may_be_cg)),
    (
        Feature::LongVectors,
        gated("a vector of more than four components", "sm6.9"),
    ),
    (Feature::LoopVariableOutlivesLoop, If(may_be_before_2021)),
    (Feature::LooseOutArguments, Always),
    (Feature::MatrixAmongArguments, Always),
    (Feature::MatrixSwizzles, Always),
    (Feature::Methods, Always),
    (Feature::NameInOwnInitializer, Always),
    (Feature::NamedEntryPoints, Always),
    (Feature::Narrowing, Always),
    (Feature::NumbersAsAnyScalar, Always),
    (Feature::OpaqueMembers, Always),
    (Feature::OpaqueVariables, Always),
    (Feature::OversizedLiterals, Always),
    (Feature::Promotion, Always),
    (Feature::RankedOverloads, Always),
    (Feature::RankedSpreading, If(may_be_fxc)),
    (Feature::RedefiningBuiltins, Always),
    (Feature::RedefiningMacros, Always),
    (Feature::RepeatedDefaults, If(may_be_fxc)),
    (Feature::ResizedOutArguments, If(may_be_fxc)),
    (Feature::ScalarSwizzles, Always),
    (Feature::Semantics, Always),
    (Feature::SeparateCompilation, If(may_be_library)),
    (Feature::SeparateFunctionNames, If(may_be_fxc)),
    (Feature::ShaderModels, Always),
    (Feature::ShadowingLoopVariables, Always),
    (Feature::SharedInitializers, Always),
    (Feature::SharingStructNames, Always),
    (Feature::SignedToUnsigned, Always),
    (Feature::SpreadingConstructors, If(may_be_cg)),
    (Feature::StatementsBeforeFirstCase, Always),
    (Feature::Templates, gated("a template", "hlsl2021")),
    (Feature::TextAfterDirectives, Always),
    (Feature::TypeKeywords, Always),
    (Feature::TypedSamplers, If(is_reshade)),
    (Feature::UniformInitializers, Always),
    (Feature::UninitializedConstants, Always),
    (Feature::UntypedSamplers, Always),
    (Feature::VariadicParameters, If(may_be_fxc)),
    (Feature::VaryingGlobalConstants, Always),
    (Feature::VaryingGlobalInitializers, Always),
    (Feature::VaryingLocalConstants, Always),
    (Feature::VectorLogic, If(may_be_before_2021)),
    (Feature::WritingUniforms, If(is_backward_compatible)),
];

/// Only shader model 6 rules FXC out.
fn may_be_fxc(dialect: &Dialect) -> bool {
    !dialect.target.is_shader_model_6()
}

fn may_be_cg(dialect: &Dialect) -> bool {
    dialect.target.host.takes_cg
}

fn is_reshade(dialect: &Dialect) -> bool {
    dialect.target.host.takes_reshade
}

/// DXC's default is 2021.
fn may_be_before_2021(dialect: &Dialect) -> bool {
    match dialect.stated().hlsl_version {
        Some(year) => year < 2021,
        None => may_be_fxc(dialect),
    }
}

/// The versions after 2021 are still being written.
fn may_have_cpp_members(dialect: &Dialect) -> bool {
    may_be_fxc(dialect) || dialect.stated().hlsl_version > Some(2021)
}

fn is_2016(dialect: &Dialect) -> bool {
    dialect.stated().hlsl_version == Some(2016)
}

fn is_backward_compatible(dialect: &Dialect) -> bool {
    dialect.stated().backward_compatible || is_2016(dialect) || may_be_cg(dialect)
}

fn may_be_library(dialect: &Dialect) -> bool {
    dialect.stated().library || dialect.stated().compiler.is_none()
}
