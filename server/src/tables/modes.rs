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

macro_rules! modes {
    ($($mode:ident $name:literal $class:literal $nir:literal $former:tt $writable:literal $summary:literal;)*) => {
        &[$(ModeRow {
            mode: Modes::$mode, name: $name, storage_class: $class, nir: $nir, former_nir: &$former,
            writable: $writable, summary: $summary,
        }),*]
    };
}

pub const MODES: &[ModeRow] = modes! {
    INPUT "input" "Input" "nir_var_shader_in" [] false "A value that the previous stage hands to this one.";
    OUTPUT "output" "Output" "nir_var_shader_out" [] true "A value that this stage hands on.";
    PRIVATE "private" "Private" "nir_var_shader_temp" ["nir_var_global"] true "A global of which each invocation has its own copy.";
    LOCAL "local" "Function" "nir_var_function_temp" ["nir_var_local"] true "A variable of one function call.";
    PARAMETER "parameter" "Function" "nir_var_function_temp"
        ["nir_var_param", "nir_var_function_in", "nir_var_function_out", "nir_var_function_inout"] true "A function's copy of an argument.";
    UNIFORM "uniform" "UniformConstant" "nir_var_uniform" [] false "A texture, a sampler or a loose OpenGL uniform.";
    UNIFORM_BUFFER "uniform-buffer" "Uniform" "nir_var_mem_ubo" [] false "Constants that the host puts in a buffer.";
    STORAGE_BUFFER "storage-buffer" "StorageBuffer" "nir_var_mem_ssbo" ["nir_var_shader_storage"] true "A buffer that shaders may read and write.";
    PUSH_CONSTANT "push-constant" "PushConstant" "nir_var_mem_push_const" [] false "Constants that travel in the command buffer.";
    IMAGE "image" "UniformConstant" "nir_var_image" [] true "A texture whose texels shaders may write.";
    SYSTEM_VALUE "system-value" "Input" "nir_var_system_value" [] false "A value that the GPU supplies.";
    SHARED "shared" "Workgroup" "nir_var_mem_shared" ["nir_var_shared"] true "Memory that a workgroup shares.";
    TASK_PAYLOAD "task-payload" "TaskPayloadWorkgroupEXT" "nir_var_mem_task_payload" [] true "What a task shader writes and its mesh shaders read.";
    RAY_PAYLOAD "ray-payload" "RayPayloadKHR" "nir_var_shader_call_data_out" [] true "The payload of a ray that this shader traces.";
    RAY_PAYLOAD_IN "ray-payload-in" "IncomingRayPayloadKHR" "nir_var_shader_call_data_in" ["nir_var_shader_call_data"] true "The payload of the ray that invoked this shader.";
    CALLABLE_DATA "callable-data" "CallableDataKHR" "nir_var_shader_call_data_out" [] true "What this shader passes to a callable shader.";
    CALLABLE_DATA_IN "callable-data-in" "IncomingCallableDataKHR" "nir_var_shader_call_data_in" ["nir_var_shader_call_data"] true "What a callable shader was passed.";
    HIT_ATTRIBUTE "hit-attribute" "HitAttributeKHR" "nir_var_ray_hit_attrib" [] true "What an intersection shader writes and hit shaders read.";
    SHADER_RECORD "shader-record" "ShaderRecordBufferKHR" "nir_var_mem_constant" [] false "Constants in the shader binding table.";
    PHYSICAL_BUFFER "physical-buffer" "PhysicalStorageBuffer" "nir_var_mem_global" [] true "Buffer memory reached through an address.";
};

impl Modes {
    /// The row of a single mode.
    pub fn row(self) -> Option<&'static ModeRow> {
        MODES.iter().find(|row| row.mode == self)
    }

    /// By our name or by Mesa's, which may stand for several modes.
    pub fn named(name: &str) -> Option<Modes> {
        if name == "all" || name == "nir_var_all" {
            return Some(Modes::all());
        }
        let rows = MODES
            .iter()
            .filter(|row| row.name == name || row.nir == name || row.former_nir.contains(&name));
        rows.map(|row| row.mode).reduce(Modes::union)
    }
}
