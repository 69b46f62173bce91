//! From a signature's lowering column to the SPIR-V instructions of one call.

mod atomics;
mod image;

use std::fmt;

use image::{ImageCall, ImageOperation};

use super::numeric::{Class, Scalar};
use super::objects::ObjectKind;
use super::signature::Signature;
use crate::dialect::{Dialect, Stage};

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

const EXTENDED_PREFIX: &str = "OpExtInst ";

impl fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.extended {
            formatter.write_str(EXTENDED_PREFIX)?;
        }
        formatter.write_str(&self.name)?;
        if !self.operands.is_empty() {
            write!(formatter, " {}", self.operands)?;
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Lowering {
    pub instructions: Vec<Instruction>,
    pub capabilities: Vec<&'static str>,
}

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
    for written in signature.lowering.split(" + ") {
        let Some(step) = Step::read(spirv.choose(written), call.scalar) else {
            continue;
        };
        if let Some(operation) = ImageOperation::named(step.name) {
            let image_call = ImageCall::new(signature, call, dialect, stage);
            image_call.lower(operation, step.operands, &mut lowering);
        } else {
            atomics::add_capability(step.name, call.scalar, &mut lowering.capabilities);
            lowering.instructions.push(step.instruction());
        }
    }
    lowering
}

/// One instruction of the column, as the row writes it.
struct Step {
    name: &'static str,
    extended: bool,
    operands: &'static str,
}

impl Step {
    /// `None` where this scalar type needs no instruction.
    fn read(written: &'static str, scalar: Option<Scalar>) -> Option<Step> {
        let of_other_set = written.strip_prefix(EXTENDED_PREFIX);
        let text = of_other_set.unwrap_or(written);
        let (choices, operands) = text.split_once(' ').unwrap_or((text, ""));
        let name = choice_for(scalar.map_or(Class::Float, Scalar::class), choices);
        if matches!(name, "" | "-") {
            return None;
        }
        Some(Step {
            name,
            extended: of_other_set.is_some() || !name.starts_with("Op"),
            operands,
        })
    }

    fn instruction(&self) -> Instruction {
        Instruction {
            name: self.name.into(),
            extended: self.extended,
            operands: self.operands.into(),
        }
    }
}

/// `FMin/SMin/UMin` is in the order of `Class`. The last choice also serves the classes after it.
fn choice_for(class: Class, choices: &str) -> &str {
    let up_to_class = choices.split('/').take(class as usize + 1);
    up_to_class.last().unwrap_or(choices)
}
