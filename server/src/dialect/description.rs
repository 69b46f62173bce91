//! The form in which a language family is described.

use std::sync::OnceLock;

use super::feature::FeatureSet;
use super::{Api, Compiler, Dialect, Feature, Gate};

pub struct Description {
    /// A feature without a row is never allowed.
    pub(super) features: &'static [(Feature, When)],
    pub spelling: Spelling,
    pub habits: Habits,
    /// The `Gated` rows, parsed on first use and indexed by feature.
    pub(super) gates: OnceLock<Vec<Option<GatedFeature>>>,
}

/// When a family allows a feature.
pub(super) enum When {
    Always,
    /// Where this gate is open. The phrase names the feature in a message that says what it needs.
    Gated {
        gate: &'static str,
        phrase: &'static str,
    },
    /// With any of these extensions.
    With(&'static [&'static str]),
    If(fn(&Dialect) -> bool),
}

pub struct GatedFeature {
    pub gate: Gate,
    pub phrase: &'static str,
}

/// The words of a family that code needs by their meaning.
pub struct Spelling {
    pub swizzle_sets: &'static [&'static str],
    /// The start of the names that only builtins may have.
    pub reserved_prefix: Option<&'static str>,
    /// The namespaces whose members the tables spell out in full.
    pub builtin_namespaces: &'static [&'static str],
    /// The functions that are entry points unless flags name another, the usual one first.
    pub entry_points: &'static [&'static str],
    /// What makes a variable a constant expression.
    pub constant: &'static str,
    /// What marks an index as non-uniform.
    pub non_uniform: &'static str,
    /// How a texture is usually read.
    pub sampling: &'static str,
    /// What waits for the whole workgroup.
    pub group_barrier: &'static str,

    /// `mat3` for `mat3x3`: a square matrix has a short name.
    pub has_square_names: bool,
    /// Every scalar type has matrices, and not only the usual floats.
    pub has_matrices_of_all_scalars: bool,
    /// An object's element type follows its name, as in `Texture2D<float>`.
    pub shows_elements: bool,
    /// The smallest size of a vector or a matrix.
    pub smallest_size: u8,
    /// The name of a vector type of this size.
    pub vector: fn(Stem<'_>, size: &str) -> String,
    pub matrix: fn(Stem<'_>, rows: &str, columns: &str) -> String,
}

/// The two forms in which a scalar type starts the name of a vector or a matrix.
#[derive(Clone, Copy)]
pub struct Stem<'a> {
    /// As in `uint3`.
    pub scalar: &'a str,
    /// As in `uvec3`.
    pub prefix: &'a str,
}

/// How the family's reference compiler goes about its work.
pub struct Habits {
    pub compiler: Compiler,
    pub usual_api: Api,
    /// It drops dead code and unused globals before it checks stages and bindings, and before it writes SPIR-V.
    pub drops_dead_code: bool,
    /// It inlines and folds first, so an argument that must be constant need not be a constant expression.
    pub folds_arguments: bool,
    /// It knows every builtin in every target, so an overload that the target lacks can still be chosen.
    pub declares_all_builtins: bool,
    /// In a stage without derivatives, a plain lookup samples mip level 0.
    pub falls_back_to_level_zero: bool,
    /// From SPIR-V 1.4 it marks integer texels with `SignExtend` or `ZeroExtend`.
    pub marks_sign_of_texels: bool,
    /// An index into a matrix gives a column, not a row.
    pub indexes_columns: bool,
    /// It drops the initializer of a uniform or of shared memory.
    pub ignores_initializers: bool,
}

impl Spelling {
    /// Whether only a builtin may have this name.
    pub fn reserves(&self, name: &str) -> bool {
        self.reserved_prefix
            .is_some_and(|prefix| name.starts_with(prefix))
    }
}

impl Description {
    /// `None` for a feature that does not depend on a version or an extension.
    pub fn gated(&self, feature: Feature) -> Option<&GatedFeature> {
        let gates = self.gates.get_or_init(|| self.parse_gates());
        gates.get(feature as usize)?.as_ref()
    }

    fn parse_gates(&self) -> Vec<Option<GatedFeature>> {
        let mut gates = Vec::new();
        gates.resize_with(FeatureSet::CAPACITY, || None);
        for (feature, when) in self.features {
            if let When::Gated { gate, phrase } = *when {
                let gate = Gate::parse(gate);
                gates[*feature as usize] = Some(GatedFeature { gate, phrase });
            }
        }
        gates
    }

    pub(super) fn features_of(&self, dialect: &Dialect) -> FeatureSet {
        let mut allowed = FeatureSet::default();
        for (feature, when) in self.features {
            let holds = match when {
                When::Always => true,
                When::Gated { .. } => self
                    .gated(*feature)
                    .is_some_and(|gated| gated.gate.is_open(dialect)),
                When::With(extensions) => extensions.iter().any(|name| dialect.enables(name)),
                When::If(test) => test(dialect),
            };
            if holds {
                allowed.insert(*feature);
            }
        }
        allowed
    }
}

pub(super) const fn gated(phrase: &'static str, gate: &'static str) -> When {
    When::Gated { gate, phrase }
}
