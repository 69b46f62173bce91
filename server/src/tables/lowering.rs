//! From a signature's lowering column to the SPIR-V instructions of one call.

use std::fmt;

use super::numeric::{Class, Scalar};
use super::objects::{ObjectKind, Traits};
use super::signature::{Role, Signature};
use crate::dialect::{Dialect, Stage, Version};

/// What is known of a call besides its signature.
#[derive(Clone, Copy)]
pub struct CallFacts {
    /// The scalar type of `T`, or else of the object's texels.
    pub scalar: Option<Scalar>,
    pub object: Option<&'static ObjectKind>,
    pub arguments: usize,
    pub constant_offsets: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// An opcode such as `OpDot`, or an extended instruction such as `FAbs`.
    pub name: String,
    pub extended: bool,
    pub operands: String,
}

impl fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = if self.extended { "OpExtInst " } else { "" };
        let space = if self.operands.is_empty() { "" } else { " " };
        write!(formatter, "{prefix}{}{space}{}", self.name, self.operands)
    }
}

#[derive(Default)]
pub struct Lowering {
    pub instructions: Vec<Instruction>,
    pub capabilities: Vec<&'static str>,
}

/// In the order of their bits, which is the order that a disassembler prints.
const IMAGE_OPERANDS: [&str; 10] = [
    "Bias",
    "Lod",
    "Grad",
    "ConstOffset",
    "Offset",
    "ConstOffsets",
    "Sample",
    "MinLod",
    "SignExtend",
    "ZeroExtend",
];
const IMAGE_INSTRUCTIONS: [&str; 7] = [
    "OpImageSample",
    "OpImageSampleProj",
    "OpImageGather",
    "OpImageGatherQCOM",
    "OpImageFetch",
    "OpImageRead",
    "OpImageWrite",
];

pub fn lower(
    signature: &Signature,
    call: CallFacts,
    dialect: &Dialect,
    stage: Option<Stage>,
) -> Lowering {
    let spirv = dialect.target.spirv_version();
    let mut lowering = Lowering {
        instructions: Vec::new(),
        capabilities: signature.capabilities.at(spirv).collect(),
    };
    for step in signature
        .lowering
        .split(" + ")
        .filter(|step| !step.is_empty())
    {
        let step = for_version(step, spirv);
        let (extended, step) = step
            .strip_prefix("OpExtInst ")
            .map_or((false, step), |rest| (true, rest));
        let (choices, operands) = step.split_once(' ').unwrap_or((step, ""));
        let choices: Vec<&str> = choices.split('/').collect();
        let name = choices
            [(call.scalar.map_or(Class::Float, Scalar::class) as usize).min(choices.len() - 1)];
        let instruction = if IMAGE_INSTRUCTIONS.contains(&name) {
            let roles: Vec<Role> = signature
                .parameters_for(call.object)
                .take(call.arguments)
                .map(|p| p.role)
                .collect();
            let image = ImageCall {
                call,
                roles,
                dialect,
                stage,
            };
            image.instruction(name, operands, &mut lowering.capabilities)
        } else {
            Instruction {
                name: name.into(),
                extended: extended || !name.starts_with("Op"),
                operands: operands.into(),
            }
        };
        // Atomics on vectors of halves need only their own capability, whatever the image's type.
        let is_packed = signature.capabilities.0.contains("AtomicFloat16Vector");
        lowering
            .capabilities
            .extend(atomic_capability(name, call).filter(|_| !is_packed));
        if name != "-" {
            lowering.instructions.push(instruction);
        }
    }
    lowering
}

/// Chooses in `OpDemoteToHelperInvocation @1.6/ OpKill`.
fn for_version(step: &str, spirv: Version) -> &str {
    let Some((newer, (since, older))) = step
        .split_once(" @")
        .and_then(|(newer, rest)| Some((newer, rest.split_once("/ ")?)))
    else {
        return step;
    };
    if Version::parse(since).is_some_and(|since| spirv >= since) {
        newer
    } else {
        older
    }
}

fn atomic_capability(instruction: &str, call: CallFacts) -> Option<&'static str> {
    let operation = instruction.strip_prefix("OpAtomic")?;
    Some(match (operation, call.scalar?) {
        (_, Scalar::I64 | Scalar::U64) => "Int64Atomics",
        ("FAddEXT", Scalar::F16) => "AtomicFloat16AddEXT",
        ("FAddEXT", Scalar::F32) => "AtomicFloat32AddEXT",
        ("FAddEXT", Scalar::F64) => "AtomicFloat64AddEXT",
        ("FMinEXT" | "FMaxEXT", Scalar::F16) => "AtomicFloat16MinMaxEXT",
        ("FMinEXT" | "FMaxEXT", Scalar::F32) => "AtomicFloat32MinMaxEXT",
        ("FMinEXT" | "FMaxEXT", Scalar::F64) => "AtomicFloat64MinMaxEXT",
        _ => return None,
    })
}

struct ImageCall<'a> {
    call: CallFacts,
    roles: Vec<Role>,
    dialect: &'a Dialect,
    stage: Option<Stage>,
}

impl ImageCall<'_> {
    fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    /// glslang samples level 0 where there are no derivatives.
    fn lacks_derivatives(&self) -> bool {
        let in_groups = [
            "GL_KHR_compute_shader_derivatives",
            "GL_NV_compute_shader_derivatives",
        ];
        let enabled = || in_groups.iter().any(|name| self.dialect.enables(name));
        self.dialect.is_glsl()
            && self.stage.is_some_and(|stage| {
                stage != Stage::Fragment && !(stage.has_workgroups() && enabled())
            })
    }

    fn has_operand(&self, operand: &str, samples: bool) -> bool {
        let extends =
            self.dialect.is_glsl() && self.dialect.target.spirv_version() >= Version(1, 4);
        let scalar = self.call.scalar;
        let (constant, four) = (self.call.constant_offsets, self.has(Role::Offsets));
        match operand {
            "Bias" => self.has(Role::Bias),
            "Lod" => {
                self.has(Role::Lod)
                    || samples && !self.has(Role::Gradient) && self.lacks_derivatives()
            }
            "Grad" => self.has(Role::Gradient),
            "ConstOffset" => self.has(Role::Offset) && constant,
            "Offset" => (self.has(Role::Offset) || four) && !constant,
            "ConstOffsets" => four && constant,
            "Sample" => self.has(Role::Sample),
            "MinLod" => self.has(Role::MinLod),
            "SignExtend" => extends && scalar == Some(Scalar::I32),
            _ => extends && scalar == Some(Scalar::U32),
        }
    }

    fn instruction(
        &self,
        base: &str,
        given: &str,
        capabilities: &mut Vec<&'static str>,
    ) -> Instruction {
        let operation = &base["OpImage".len()..];
        let samples = operation.starts_with("Sample");
        let present = |operand: &&str| {
            given.split('|').any(|word| word == *operand) || self.has_operand(operand, samples)
        };
        let operands: Vec<&str> = IMAGE_OPERANDS.into_iter().filter(present).collect();
        let sparse = if self.has(Role::Residency) {
            "Sparse"
        } else {
            ""
        };
        let compares =
            self.has(Role::Compare) || self.call.object.is_some_and(|kind| kind.is(Traits::Shadow));
        let depth = if compares { "Dref" } else { "" };
        let level = if operands.contains(&"Lod") || operands.contains(&"Grad") {
            "ExplicitLod"
        } else {
            "ImplicitLod"
        };
        let name = match operation {
            _ if samples => format!("OpImage{sparse}{operation}{depth}{level}"),
            "Gather" => format!("OpImage{sparse}{depth}Gather"),
            _ => format!("OpImage{sparse}{operation}"),
        };
        capabilities.extend(self.has(Role::Residency).then_some("SparseResidency"));
        capabilities.extend(operands.contains(&"MinLod").then_some("MinLod"));
        let varies = operands.contains(&"Offset") || operands.contains(&"ConstOffsets");
        capabilities.extend(varies.then_some("ImageGatherExtended"));
        Instruction {
            name,
            extended: false,
            operands: operands.join("|"),
        }
    }
}
