//! Where a variable lives. The modes are a bit set, so that a rule can ask for several in one mask.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modes: u32 {
        const INPUT = 1;
        const OUTPUT = 1 << 1;
        const PRIVATE = 1 << 2;
        const LOCAL = 1 << 3;
        const PARAMETER = 1 << 4;
        const UNIFORM = 1 << 5;
        const UNIFORM_BUFFER = 1 << 6;
        const STORAGE_BUFFER = 1 << 7;
        const PUSH_CONSTANT = 1 << 8;
        const IMAGE = 1 << 9;
        const SYSTEM_VALUE = 1 << 10;
        const SHARED = 1 << 11;
        const TASK_PAYLOAD = 1 << 12;
        const RAY_PAYLOAD = 1 << 13;
        const RAY_PAYLOAD_IN = 1 << 14;
        const CALLABLE_DATA = 1 << 15;
        const CALLABLE_DATA_IN = 1 << 16;
        const HIT_ATTRIBUTE = 1 << 17;
        const SHADER_RECORD = 1 << 18;
        const PHYSICAL_BUFFER = 1 << 19;
    }
}

pub struct ModeRow {
    pub mode: Modes,
    /// In settings and in JSON.
    pub name: &'static str,
    pub storage_class: &'static str,
    /// Mesa's name today.
    pub nir: &'static str,
    /// Mesa's earlier names.
    pub former_nir: &'static [&'static str],
    pub writable: bool,
    pub summary: &'static str,
}

impl ModeRow {
    fn has_name(&self, name: &str) -> bool {
        self.name == name || self.nir == name || self.former_nir.contains(&name)
    }
}

impl Modes {
    /// The row of a single mode.
    pub fn row(self) -> Option<&'static ModeRow> {
        MODES.iter().find(|row| row.mode == self)
    }

    /// By our name or by Mesa's, which may stand for several modes.
    pub fn named(name: &str) -> Option<Modes> {
        if matches!(name, "all" | "nir_var_all") {
            return Some(Modes::all());
        }
        let rows = MODES.iter().filter(|row| row.has_name(name));
        rows.map(|row| row.mode).reduce(Modes::union)
    }
}

pub const MODES: &[ModeRow] = &[
    ModeRow {
        mode: Modes::INPUT,
        name: "input",
        storage_class: "Input",
        nir: "nir_var_shader_in",
        former_nir: &[],
        writable: false,
        summary: "A value that the previous stage hands to this one.",
    },
    ModeRow {
        mode: Modes::OUTPUT,
        name: "output",
        storage_class: "Output",
        nir: "nir_var_shader_out",
        former_nir: &[],
        writable: true,
        summary: "A value that this stage hands on.",
    },
    ModeRow {
        mode: Modes::PRIVATE,
        name: "private",
        storage_class: "Private",
        nir: "nir_var_shader_temp",
        former_nir: &["nir_var_global"],
        writable: true,
        summary: "A global of which each invocation has its own copy.",
    },
    ModeRow {
        mode: Modes::LOCAL,
        name: "local",
        storage_class: "Function",
        nir: "nir_var_function_temp",
        former_nir: &["nir_var_local"],
        writable: true,
        summary: "A variable of one function call.",
    },
    ModeRow {
        mode: Modes::PARAMETER,
        name: "parameter",
        storage_class: "Function",
        nir: "nir_var_function_temp",
        former_nir: &[
            "nir_var_param",
            "nir_var_function_in",
            "nir_var_function_out",
            "nir_var_function_inout",
        ],
        writable: true,
        summary: "A function's copy of an argument.",
    },
    ModeRow {
        mode: Modes::UNIFORM,
        name: "uniform",
        storage_class: "UniformConstant",
        nir: "nir_var_uniform",
        former_nir: &[],
        writable: false,
        summary: "A texture, a sampler or a loose OpenGL uniform.",
    },
    ModeRow {
        mode: Modes::UNIFORM_BUFFER,
        name: "uniform-buffer",
        storage_class: "Uniform",
        nir: "nir_var_mem_ubo",
        former_nir: &[],
        writable: false,
        summary: "Constants that the host puts in a buffer.",
    },
    ModeRow {
        mode: Modes::STORAGE_BUFFER,
        name: "storage-buffer",
        storage_class: "StorageBuffer",
        nir: "nir_var_mem_ssbo",
        former_nir: &["nir_var_shader_storage"],
        writable: true,
        summary: "A buffer that shaders may read and write.",
    },
    ModeRow {
        mode: Modes::PUSH_CONSTANT,
        name: "push-constant",
        storage_class: "PushConstant",
        nir: "nir_var_mem_push_const",
        former_nir: &[],
        writable: false,
        summary: "Constants that travel in the command buffer.",
    },
    ModeRow {
        mode: Modes::IMAGE,
        name: "image",
        storage_class: "UniformConstant",
        nir: "nir_var_image",
        former_nir: &[],
        writable: true,
        summary: "A texture whose texels shaders may write.",
    },
    ModeRow {
        mode: Modes::SYSTEM_VALUE,
        name: "system-value",
        storage_class: "Input",
        nir: "nir_var_system_value",
        former_nir: &[],
        writable: false,
        summary: "A value that the GPU supplies.",
    },
    ModeRow {
        mode: Modes::SHARED,
        name: "shared",
        storage_class: "Workgroup",
        nir: "nir_var_mem_shared",
        former_nir: &["nir_var_shared"],
        writable: true,
        summary: "Memory that a workgroup shares.",
    },
    ModeRow {
        mode: Modes::TASK_PAYLOAD,
        name: "task-payload",
        storage_class: "TaskPayloadWorkgroupEXT",
        nir: "nir_var_mem_task_payload",
        former_nir: &[],
        writable: true,
        summary: "What a task shader writes and its mesh shaders read.",
    },
    ModeRow {
        mode: Modes::RAY_PAYLOAD,
        name: "ray-payload",
        storage_class: "RayPayloadKHR",
        nir: "nir_var_shader_call_data_out",
        former_nir: &[],
        writable: true,
        summary: "The payload of a ray that this shader traces.",
    },
    ModeRow {
        mode: Modes::RAY_PAYLOAD_IN,
        name: "ray-payload-in",
        storage_class: "IncomingRayPayloadKHR",
        nir: "nir_var_shader_call_data_in",
        former_nir: &["nir_var_shader_call_data"],
        writable: true,
        summary: "The payload of the ray that invoked this shader.",
    },
    ModeRow {
        mode: Modes::CALLABLE_DATA,
        name: "callable-data",
        storage_class: "CallableDataKHR",
        nir: "nir_var_shader_call_data_out",
        former_nir: &[],
        writable: true,
        summary: "What this shader passes to a callable shader.",
    },
    ModeRow {
        mode: Modes::CALLABLE_DATA_IN,
        name: "callable-data-in",
        storage_class: "IncomingCallableDataKHR",
        nir: "nir_var_shader_call_data_in",
        former_nir: &["nir_var_shader_call_data"],
        writable: true,
        summary: "What a callable shader was passed.",
    },
    ModeRow {
        mode: Modes::HIT_ATTRIBUTE,
        name: "hit-attribute",
        storage_class: "HitAttributeKHR",
        nir: "nir_var_ray_hit_attrib",
        former_nir: &[],
        writable: true,
        summary: "What an intersection shader writes and hit shaders read.",
    },
    ModeRow {
        mode: Modes::SHADER_RECORD,
        name: "shader-record",
        storage_class: "ShaderRecordBufferKHR",
        nir: "nir_var_mem_constant",
        former_nir: &[],
        writable: false,
        summary: "Constants in the shader binding table.",
    },
    ModeRow {
        mode: Modes::PHYSICAL_BUFFER,
        name: "physical-buffer",
        storage_class: "PhysicalStorageBuffer",
        nir: "nir_var_mem_global",
        former_nir: &[],
        writable: true,
        summary: "Buffer memory reached through an address.",
    },
];
