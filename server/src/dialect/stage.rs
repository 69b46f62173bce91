//! Pipeline stages and the names that each tool gives them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Stage {
    Vertex,
    TessControl,
    TessEvaluation,
    Geometry,
    Fragment,
    Compute,
    Task,
    Mesh,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
    Node,
}

pub struct StageRow {
    pub stage: Stage,
    /// In JSON and in GLSL messages.
    pub name: &'static str,
    /// As in `[shader("pixel")]`, and in HLSL messages.
    pub hlsl: &'static str,
    /// glslang's file suffix, and the word in a gate.
    pub suffix: &'static str,
    /// The start of a DXC profile, where there is one.
    pub profile: &'static str,
    /// Other words for it in file names, entry point names and pragmas.
    pub aliases: &'static [&'static str],
    /// The macro that glslang defines.
    pub glsl_macro: &'static str,
    /// The value of DXC's `__SHADER_STAGE_*` macro.
    pub dxc_number: u8,
    pub capability: &'static str,
    /// The first shader model that has it, as major and minor.
    pub shader_model: (u8, u8),
    /// Where GLSL has it, as a gate.
    pub glsl_gate: &'static str,
}

macro_rules! stages {
    ($($stage:ident $name:literal $hlsl:literal $suffix:literal $profile:literal $aliases:tt $glsl_macro:literal
       $dxc_number:literal $capability:literal $shader_model:tt $glsl_gate:literal;)*) => {
        &[$(StageRow {
            stage: Stage::$stage, name: $name, hlsl: $hlsl, suffix: $suffix, profile: $profile, aliases: &$aliases,
            glsl_macro: $glsl_macro, dxc_number: $dxc_number, capability: $capability,
            shader_model: $shader_model, glsl_gate: $glsl_gate,
        }),*]
    };
}

pub const STAGES: &[StageRow] = stages! {
    Vertex "vertex" "vertex" "vert" "vs" ["vsh"] "GL_VERTEX_SHADER" 1 "Shader" (6, 0) "-";
    TessControl "tess_control" "hull" "tesc" "hs" ["tcs", "tesscontrol"] "GL_TESSELLATION_CONTROL_SHADER" 3 "Tessellation" (6, 0)
        "400 es320 GL_ARB_tessellation_shader GL_EXT_tessellation_shader GL_OES_tessellation_shader";
    TessEvaluation "tess_evaluation" "domain" "tese" "ds" ["tes", "tesseval"] "GL_TESSELLATION_EVALUATION_SHADER" 4 "Tessellation" (6, 0)
        "400 es320 GL_ARB_tessellation_shader GL_EXT_tessellation_shader GL_OES_tessellation_shader";
    Geometry "geometry" "geometry" "geom" "gs" ["gsh"] "GL_GEOMETRY_SHADER" 2 "Geometry" (6, 0)
        "150 es320 GL_EXT_geometry_shader GL_OES_geometry_shader";
    Fragment "fragment" "pixel" "frag" "ps" ["fs", "fsh"] "GL_FRAGMENT_SHADER" 0 "Shader" (6, 0) "-";
    Compute "compute" "compute" "comp" "cs" ["csh", "kernel"] "GL_COMPUTE_SHADER" 5 "Shader" (6, 0) "430 es310 GL_ARB_compute_shader";
    Task "task" "amplification" "task" "as" [] "GL_TASK_SHADER_EXT" 14 "MeshShadingEXT" (6, 5) "GL_EXT_mesh_shader GL_NV_mesh_shader";
    Mesh "mesh" "mesh" "mesh" "ms" [] "GL_MESH_SHADER_EXT" 13 "MeshShadingEXT" (6, 5) "GL_EXT_mesh_shader GL_NV_mesh_shader";
    RayGeneration "raygen" "raygeneration" "rgen" "" [] "GL_RAY_GENERATION_SHADER_EXT" 6 "RayTracingKHR" (6, 3) "460";
    Intersection "intersection" "intersection" "rint" "" ["intersect"] "GL_INTERSECTION_SHADER_EXT" 6 "RayTracingKHR" (6, 3) "460";
    AnyHit "any_hit" "anyhit" "rahit" "" [] "GL_ANY_HIT_SHADER_EXT" 6 "RayTracingKHR" (6, 3) "460";
    ClosestHit "closest_hit" "closesthit" "rchit" "" ["closest"] "GL_CLOSEST_HIT_SHADER_EXT" 6 "RayTracingKHR" (6, 3) "460";
    Miss "miss" "miss" "rmiss" "" [] "GL_MISS_SHADER_EXT" 6 "RayTracingKHR" (6, 3) "460";
    Callable "callable" "callable" "rcall" "" [] "GL_CALLABLE_SHADER_EXT" 6 "RayTracingKHR" (6, 3) "460";
    Node "node" "node" "node" "" [] "" 6 "Shader" (6, 8) "-";
};

impl Stage {
    pub fn row(self) -> &'static StageRow {
        &STAGES[self as usize]
    }

    /// By any of its names, in any case.
    pub fn named(word: &str) -> Option<Stage> {
        let names = |row: &'static StageRow| {
            [row.name, row.hlsl, row.suffix, row.profile]
                .into_iter()
                .chain(row.aliases.iter().copied())
        };
        let matches = |name: &str| !name.is_empty() && name.eq_ignore_ascii_case(word);
        STAGES
            .iter()
            .find(|row| names(row).any(matches))
            .map(|row| row.stage)
    }

    pub fn name(self, language: super::Language) -> &'static str {
        match language {
            super::Language::Hlsl => self.row().hlsl,
            super::Language::Glsl => self.row().name,
        }
    }

    pub fn has_workgroups(self) -> bool {
        matches!(
            self,
            Stage::Compute | Stage::Task | Stage::Mesh | Stage::Node
        )
    }

    pub fn traces_rays(self) -> bool {
        (Stage::RayGeneration..=Stage::Callable).contains(&self)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageSet(u16);

impl StageSet {
    pub const ALL: StageSet = StageSet((1 << STAGES.len()) - 1);

    pub fn contains(self, stage: Stage) -> bool {
        self.0 & 1 << stage as u16 != 0
    }

    pub fn with(self, stage: Stage) -> StageSet {
        StageSet(self.0 | 1 << stage as u16)
    }

    pub fn union(self, other: StageSet) -> StageSet {
        StageSet(self.0 | other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Stage> {
        STAGES
            .iter()
            .map(|row| row.stage)
            .filter(move |&stage| self.contains(stage))
    }
}
