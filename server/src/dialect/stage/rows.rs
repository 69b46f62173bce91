//! The table of stages.

use super::Stage;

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
    /// Those of its names that make a file a shader of this stage, as its suffix.
    pub file_suffixes: &'static [&'static str],
    /// Those of its names that mean other things too, and so say nothing inside a file's name.
    pub everyday_words: &'static [&'static str],
    /// Other stages use its builtins too: `gl_Position` in a geometry shader, a workgroup size in a mesh shader.
    pub shares_builtins: bool,
    /// The HLSL attributes that its entry point must have.
    pub required_attributes: &'static [&'static str],
    /// The GLSL layouts that it must state. Each is a direction, and the words of which one will do.
    pub required_layouts: &'static [(&'static str, &'static [&'static str])],
    /// An HLSL attribute that shows the stage. Of several on one function, the earliest stage's counts.
    pub telling_attribute: Option<&'static str>,
    /// The macro that glslang defines.
    pub glsl_macro: &'static str,
    /// The value of DXC's `__SHADER_STAGE_*` macro.
    pub dxc_number: u8,
    pub capability: &'static str,
    /// The first shader model that has it, as major and minor.
    pub shader_model: (u8, u8),
    /// Where GLSL has it, as a gate.
    pub glsl_gate: &'static str,
    /// The versions below which no extension brings it, as a gate.
    pub glsl_floor: &'static str,
}

impl StageRow {
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let main_names = [self.name, self.hlsl, self.suffix, self.profile];
        let all = main_names.into_iter().chain(self.aliases.iter().copied());
        all.filter(|name| !name.is_empty())
    }

    pub(super) fn has_name(&self, word: &str) -> bool {
        self.names().any(|name| name.eq_ignore_ascii_case(word))
    }
}

/// What a row leaves out. Each gives its own stage and names.
const USUAL: StageRow = StageRow {
    stage: Stage::Vertex,
    name: "",
    hlsl: "",
    suffix: "",
    profile: "",
    aliases: &[],
    file_suffixes: &[],
    everyday_words: &[],
    shares_builtins: false,
    required_attributes: &[],
    required_layouts: &[],
    telling_attribute: None,
    glsl_macro: "",
    // The number of a library, which holds the stages that have no profile.
    dxc_number: 6,
    capability: "Shader",
    shader_model: (6, 0),
    glsl_gate: "-",
    glsl_floor: "-",
};

const RAY_TRACING: StageRow = StageRow {
    capability: "RayTracingKHR",
    shader_model: (6, 3),
    glsl_gate: "460",
    ..USUAL
};

const MESH_SHADING: StageRow = StageRow {
    capability: "MeshShadingEXT",
    shader_model: (6, 5),
    glsl_gate: "GL_EXT_mesh_shader GL_NV_mesh_shader",
    glsl_floor: "450 es320",
    ..USUAL
};

const TESSELLATION: &str =
    "400 es320 GL_ARB_tessellation_shader GL_EXT_tessellation_shader GL_OES_tessellation_shader";

/// In the order of `Stage`.
pub const STAGES: &[StageRow] = &[
    StageRow {
        stage: Stage::Vertex,
        name: "vertex",
        hlsl: "vertex",
        suffix: "vert",
        profile: "vs",
        aliases: &["vsh"],
        file_suffixes: &["vert", "vs", "vsh"],
        shares_builtins: true,
        glsl_macro: "GL_VERTEX_SHADER",
        dxc_number: 1,
        ..USUAL
    },
    StageRow {
        stage: Stage::TessControl,
        name: "tess_control",
        hlsl: "hull",
        suffix: "tesc",
        profile: "hs",
        aliases: &["tcs", "tesscontrol"],
        file_suffixes: &["tesc", "tcs"],
        glsl_macro: "GL_TESSELLATION_CONTROL_SHADER",
        dxc_number: 3,
        capability: "Tessellation",
        glsl_gate: TESSELLATION,
        required_attributes: &["patchconstantfunc", "outputtopology", "outputcontrolpoints"],
        required_layouts: &[("out", &["vertices"])],
        telling_attribute: Some("patchconstantfunc"),
        ..USUAL
    },
    StageRow {
        stage: Stage::TessEvaluation,
        required_layouts: &[("in", &["triangles", "quads", "isolines"])],
        name: "tess_evaluation",
        hlsl: "domain",
        suffix: "tese",
        profile: "ds",
        aliases: &["tes", "tesseval"],
        file_suffixes: &["tese", "tes"],
        everyday_words: &["domain"],
        glsl_macro: "GL_TESSELLATION_EVALUATION_SHADER",
        dxc_number: 4,
        capability: "Tessellation",
        glsl_gate: TESSELLATION,
        telling_attribute: Some("domain"),
        ..USUAL
    },
    StageRow {
        stage: Stage::Geometry,
        name: "geometry",
        hlsl: "geometry",
        suffix: "geom",
        profile: "gs",
        aliases: &["gsh"],
        file_suffixes: &["geom", "gs", "gsh"],
        everyday_words: &["geometry"],
        glsl_macro: "GL_GEOMETRY_SHADER",
        dxc_number: 2,
        capability: "Geometry",
        glsl_gate: "150 es320 GL_EXT_geometry_shader GL_OES_geometry_shader",
        required_attributes: &["maxvertexcount"],
        required_layouts: &[
            (
                "in",
                &[
                    "triangles",
                    "points",
                    "lines",
                    "lines_adjacency",
                    "triangles_adjacency",
                ],
            ),
            ("out", &["triangle_strip", "points", "line_strip"]),
            ("out", &["max_vertices"]),
        ],
        telling_attribute: Some("maxvertexcount"),
        ..USUAL
    },
    StageRow {
        stage: Stage::Fragment,
        name: "fragment",
        hlsl: "pixel",
        suffix: "frag",
        profile: "ps",
        aliases: &["fs", "fsh"],
        file_suffixes: &["frag", "fs", "fsh"],
        shares_builtins: true,
        glsl_macro: "GL_FRAGMENT_SHADER",
        dxc_number: 0,
        ..USUAL
    },
    StageRow {
        stage: Stage::Compute,
        name: "compute",
        hlsl: "compute",
        suffix: "comp",
        profile: "cs",
        aliases: &["csh", "kernel"],
        file_suffixes: &["comp", "csh"],
        everyday_words: &["kernel"],
        shares_builtins: true,
        glsl_macro: "GL_COMPUTE_SHADER",
        dxc_number: 5,
        glsl_gate: "430 es310 GL_ARB_compute_shader",
        required_attributes: &["numthreads"],
        ..USUAL
    },
    StageRow {
        stage: Stage::Task,
        name: "task",
        hlsl: "amplification",
        suffix: "task",
        profile: "as",
        file_suffixes: &["task"],
        everyday_words: &["task", "as"],
        glsl_macro: "GL_TASK_SHADER_EXT",
        dxc_number: 14,
        required_attributes: &["numthreads"],
        ..MESH_SHADING
    },
    StageRow {
        stage: Stage::Mesh,
        name: "mesh",
        hlsl: "mesh",
        suffix: "mesh",
        profile: "ms",
        file_suffixes: &["mesh"],
        everyday_words: &["mesh", "ms"],
        glsl_macro: "GL_MESH_SHADER_EXT",
        dxc_number: 13,
        required_attributes: &["numthreads", "outputtopology"],
        required_layouts: &[
            ("out", &["triangles", "points", "lines"]),
            ("out", &["max_vertices"]),
            ("out", &["max_primitives"]),
        ],
        ..MESH_SHADING
    },
    StageRow {
        stage: Stage::RayGeneration,
        name: "raygen",
        hlsl: "raygeneration",
        suffix: "rgen",
        file_suffixes: &["rgen"],
        glsl_macro: "GL_RAY_GENERATION_SHADER_EXT",
        ..RAY_TRACING
    },
    StageRow {
        stage: Stage::Intersection,
        name: "intersection",
        hlsl: "intersection",
        suffix: "rint",
        aliases: &["intersect"],
        file_suffixes: &["rint"],
        everyday_words: &["intersection", "intersect"],
        glsl_macro: "GL_INTERSECTION_SHADER_EXT",
        ..RAY_TRACING
    },
    StageRow {
        stage: Stage::AnyHit,
        name: "any_hit",
        hlsl: "anyhit",
        suffix: "rahit",
        file_suffixes: &["rahit"],
        glsl_macro: "GL_ANY_HIT_SHADER_EXT",
        ..RAY_TRACING
    },
    StageRow {
        stage: Stage::ClosestHit,
        name: "closest_hit",
        hlsl: "closesthit",
        suffix: "rchit",
        aliases: &["closest"],
        file_suffixes: &["rchit"],
        everyday_words: &["closest"],
        glsl_macro: "GL_CLOSEST_HIT_SHADER_EXT",
        ..RAY_TRACING
    },
    StageRow {
        stage: Stage::Miss,
        name: "miss",
        hlsl: "miss",
        suffix: "rmiss",
        file_suffixes: &["rmiss"],
        everyday_words: &["miss"],
        glsl_macro: "GL_MISS_SHADER_EXT",
        ..RAY_TRACING
    },
    StageRow {
        stage: Stage::Callable,
        name: "callable",
        hlsl: "callable",
        suffix: "rcall",
        file_suffixes: &["rcall"],
        glsl_macro: "GL_CALLABLE_SHADER_EXT",
        ..RAY_TRACING
    },
    StageRow {
        stage: Stage::Node,
        name: "node",
        hlsl: "node",
        suffix: "node",
        everyday_words: &["node"],
        shader_model: (6, 8),
        telling_attribute: Some("NodeLaunch"),
        ..USUAL
    },
];
