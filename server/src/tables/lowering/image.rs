//! Image instructions. A row gives the base form, and the call's arguments decide the rest.

use super::{CallFacts, Instruction, Lowering};
use crate::dialect::{Dialect, Stage, Version};
use crate::tables::extensions;
use crate::tables::numeric::Scalar;
use crate::tables::objects::Traits;
use crate::tables::signature::{Role, Signature};

/// Each holds what follows `OpImage` in the base form.
#[derive(Clone, Copy)]
pub enum ImageOperation {
    /// Its name goes on to say whether it compares, and where the mip level comes from.
    Sample(&'static str),
    Gather,
    Other(&'static str),
}

impl ImageOperation {
    pub fn named(instruction: &'static str) -> Option<ImageOperation> {
        let base = instruction.strip_prefix("OpImage")?;
        match base {
            "Sample" | "SampleProj" => Some(ImageOperation::Sample(base)),
            "Gather" => Some(ImageOperation::Gather),
            "GatherQCOM" | "Fetch" | "Read" | "Write" => Some(ImageOperation::Other(base)),
            _ => None,
        }
    }
}

bitflags::bitflags! {
    /// By SPIR-V's names, and in the order that a disassembler prints.
    #[derive(Clone, Copy)]
    struct Operands: u16 {
        const Bias = 1;
        const Lod = 1 << 1;
        const Grad = 1 << 2;
        const ConstOffset = 1 << 3;
        const Offset = 1 << 4;
        const ConstOffsets = 1 << 5;
        const Sample = 1 << 6;
        const MinLod = 1 << 7;
        const SignExtend = 1 << 8;
        const ZeroExtend = 1 << 9;
    }
}

impl Operands {
    fn parse(text: &str) -> Operands {
        text.split('|').filter_map(Operands::from_name).collect()
    }

    fn spell(self) -> String {
        let names: Vec<&str> = self.iter_names().map(|(name, _)| name).collect();
        names.join("|")
    }
}

const FIRST_SPIRV_WITH_EXTEND_OPERANDS: Version = Version(1, 4);

pub struct ImageCall<'a> {
    call: CallFacts,
    /// Of the arguments that the call gives.
    roles: Vec<Role>,
    dialect: &'a Dialect,
    stage: Option<Stage>,
}

impl<'a> ImageCall<'a> {
    pub fn new(
        signature: &Signature,
        call: CallFacts,
        dialect: &'a Dialect,
        stage: Option<Stage>,
    ) -> ImageCall<'a> {
        let given = signature.parameters_for(call.object).take(call.arguments);
        ImageCall {
            call,
            roles: given.map(|parameter| parameter.role).collect(),
            dialect,
            stage,
        }
    }

    pub fn lower(&self, operation: ImageOperation, row_operands: &str, lowering: &mut Lowering) {
        let operands = Operands::parse(row_operands) | self.operands(operation);
        if self.has(Role::Residency) {
            lowering.capabilities.push("SparseResidency");
        }
        if operands.contains(Operands::MinLod) {
            lowering.capabilities.push("MinLod");
        }
        if operands.intersects(Operands::Offset | Operands::ConstOffsets) {
            lowering.capabilities.push("ImageGatherExtended");
        }
        lowering.instructions.push(Instruction {
            name: self.name(operation, operands),
            extended: false,
            operands: operands.spell(),
        });
    }

    fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    fn name(&self, operation: ImageOperation, operands: Operands) -> String {
        let is_sparse = self.has(Role::Residency);
        let is_explicit = operands.intersects(Operands::Lod | Operands::Grad);
        let sparse = if is_sparse { "Sparse" } else { "" };
        let depth = if self.compares() { "Dref" } else { "" };
        let level = if is_explicit { "Explicit" } else { "Implicit" };
        match operation {
            ImageOperation::Sample(base) => format!("OpImage{sparse}{base}{depth}{level}Lod"),
            ImageOperation::Gather => format!("OpImage{sparse}{depth}Gather"),
            ImageOperation::Other(base) => format!("OpImage{sparse}{base}"),
        }
    }

    fn compares(&self) -> bool {
        self.has(Role::Compare) || self.call.object.is_some_and(|kind| kind.is(Traits::Shadow))
    }

    fn operands(&self, operation: ImageOperation) -> Operands {
        let mut operands = self.sign_operand();
        for &role in &self.roles {
            operands |= self.operand_of(role);
        }
        let samples = matches!(operation, ImageOperation::Sample(_));
        if samples && !self.has(Role::Gradient) && self.falls_back_to_level_zero() {
            operands |= Operands::Lod;
        }
        operands
    }

    fn operand_of(&self, role: Role) -> Operands {
        match role {
            Role::Bias => Operands::Bias,
            Role::Lod => Operands::Lod,
            Role::Gradient => Operands::Grad,
            Role::Offset | Role::Offsets if !self.call.constant_offsets => Operands::Offset,
            Role::Offset => Operands::ConstOffset,
            Role::Offsets => Operands::ConstOffsets,
            Role::Sample => Operands::Sample,
            Role::MinLod => Operands::MinLod,
            _ => Operands::empty(),
        }
    }

    fn sign_operand(&self) -> Operands {
        let is_marked = self.dialect.habits().marks_sign_of_texels
            && self.dialect.target.spirv_version() >= FIRST_SPIRV_WITH_EXTEND_OPERANDS;
        match self.call.scalar {
            Some(Scalar::I32) if is_marked => Operands::SignExtend,
            Some(Scalar::U32) if is_marked => Operands::ZeroExtend,
            _ => Operands::empty(),
        }
    }

    fn falls_back_to_level_zero(&self) -> bool {
        self.dialect.habits().falls_back_to_level_zero
            && self.stage.is_some_and(|stage| !self.has_derivatives(stage))
    }

    fn has_derivatives(&self, stage: Stage) -> bool {
        if !stage.has_workgroups() {
            return stage == Stage::Fragment;
        }
        extensions::enables_any(self.dialect, extensions::Tags::Derivatives)
    }
}
