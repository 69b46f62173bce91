//! The kinds of thing that SPIR-V names.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Capability,
    Extension,
    Opcode,
    ExtendedInstruction,
    BuiltIn,
    StorageClass,
    Decoration,
    ExecutionMode,
}

impl Kind {
    pub(super) fn parse(word: &str) -> Kind {
        match word {
            "capability" => Kind::Capability,
            "extension" => Kind::Extension,
            "opcode" => Kind::Opcode,
            "glsl450" => Kind::ExtendedInstruction,
            "builtin" => Kind::BuiltIn,
            "storage-class" => Kind::StorageClass,
            "decoration" => Kind::Decoration,
            "execution-mode" => Kind::ExecutionMode,
            _ => panic!("unknown kind of SPIR-V name `{word}`"),
        }
    }

    /// As a sentence has it.
    pub fn noun(self) -> &'static str {
        match self {
            Kind::Capability => "capability",
            Kind::Extension => "extension",
            Kind::Opcode => "instruction",
            Kind::ExtendedInstruction => "GLSL.std.450 instruction",
            Kind::BuiltIn => "BuiltIn",
            Kind::StorageClass => "storage class",
            Kind::Decoration => "decoration",
            Kind::ExecutionMode => "execution mode",
        }
    }
}

/// The attributes and GLSL keys whose first argument names something of SPIR-V's.
pub const NAMING_ATTRIBUTES: &[(&str, Kind)] = &[
    ("vk::ext_capability", Kind::Capability),
    ("vk::ext_extension", Kind::Extension),
    ("vk::ext_instruction", Kind::Opcode),
    ("vk::ext_decorate", Kind::Decoration),
    ("vk::ext_decorate_id", Kind::Decoration),
    ("vk::ext_decorate_string", Kind::Decoration),
    ("vk::ext_storage_class", Kind::StorageClass),
    ("vk::ext_builtin_input", Kind::BuiltIn),
    ("vk::ext_builtin_output", Kind::BuiltIn),
    ("vk::builtin", Kind::BuiltIn),
    ("vk::spvexecutionmode", Kind::ExecutionMode),
    ("capabilities", Kind::Capability),
    ("extensions", Kind::Extension),
    ("id", Kind::Opcode),
    ("spirv_decorate", Kind::Decoration),
    ("spirv_decorate_id", Kind::Decoration),
    ("spirv_decorate_string", Kind::Decoration),
    ("spirv_storage_class", Kind::StorageClass),
    ("spirv_execution_mode", Kind::ExecutionMode),
    ("spirv_execution_mode_id", Kind::ExecutionMode),
];

pub fn kind_named_by(attribute: &str) -> Option<Kind> {
    let &(_, kind) = NAMING_ATTRIBUTES
        .iter()
        .find(|&&(name, _)| name == attribute)?;
    Some(kind)
}

/// An instruction, the position of an operand after it, and the kind of name there.
pub const NAMING_OPERANDS: &[(&str, usize, Kind)] = &[
    ("OpCapability", 0, Kind::Capability),
    ("OpExtension", 0, Kind::Extension),
    ("OpExecutionMode", 1, Kind::ExecutionMode),
    ("OpExecutionModeId", 1, Kind::ExecutionMode),
    ("OpDecorate", 1, Kind::Decoration),
    ("OpMemberDecorate", 2, Kind::Decoration),
    ("OpTypePointer", 0, Kind::StorageClass),
    ("OpVariable", 1, Kind::StorageClass),
];
