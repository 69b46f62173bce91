//! The table of scalar types.

use crate::dialect::{Language, Stem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Float,
    Signed,
    Unsigned,
    Bool,
}

pub struct ScalarRow {
    pub scalar: Scalar,
    pub class: Class,
    /// In a buffer. `half` and the minimum-precision types take 32 bits unless 16-bit types are enabled.
    pub bits: u8,
    /// Its name, or empty where the language lacks it.
    pub hlsl: &'static str,
    pub glsl: &'static str,
    /// What goes before `vec`, `mat`, `sampler` and `image`.
    pub glsl_prefix: &'static str,
    /// What arithmetic on it needs.
    pub capability: &'static str,
    hlsl_gate: &'static str,
    glsl_gate: &'static str,
}

impl ScalarRow {
    pub fn name(&self, language: Language) -> &'static str {
        language.pick(self.hlsl, self.glsl)
    }

    pub fn exists_in(&self, language: Language) -> bool {
        !self.name(language).is_empty()
    }

    pub(super) fn gate(&self, language: Language) -> &'static str {
        language.pick(self.hlsl_gate, self.glsl_gate)
    }
}

macro_rules! scalars {
    ($($scalar:ident $class:ident $bits:literal $hlsl:literal $glsl:literal $prefix:literal $capability:literal
       $hlsl_gate:literal $glsl_gate:expr;)*) => {
        /// In the order of HLSL's usual arithmetic conversions: of two operands, the later type wins.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Scalar { $($scalar),* }

        pub const SCALARS: &[ScalarRow] = &[$(ScalarRow {
            scalar: Scalar::$scalar, class: Class::$class, bits: $bits, hlsl: $hlsl, glsl: $glsl,
            glsl_prefix: $prefix, capability: $capability, hlsl_gate: $hlsl_gate, glsl_gate: $glsl_gate,
        }),*];
    };
}

// Where GLSL has the sized types.
const INT8: &str = "\
    GL_EXT_shader_explicit_arithmetic_types_int8 GL_EXT_shader_explicit_arithmetic_types \
                    GL_EXT_shader_8bit_storage GL_NV_gpu_shader5";
const INT16: &str = "\
    GL_EXT_shader_explicit_arithmetic_types_int16 GL_EXT_shader_explicit_arithmetic_types \
                     GL_EXT_shader_16bit_storage GL_AMD_gpu_shader_int16 GL_NV_gpu_shader5";
const INT32: &str = "\
    GL_EXT_shader_explicit_arithmetic_types_int32 GL_EXT_shader_explicit_arithmetic_types \
                     GL_NV_gpu_shader5";
const INT64: &str = "\
    GL_EXT_shader_explicit_arithmetic_types_int64 GL_EXT_shader_explicit_arithmetic_types \
                     GL_ARB_gpu_shader_int64 GL_NV_gpu_shader5";
const FLOAT16: &str = "\
    GL_EXT_shader_explicit_arithmetic_types_float16 GL_EXT_shader_explicit_arithmetic_types \
                       GL_EXT_shader_16bit_storage GL_AMD_gpu_shader_half_float GL_NV_gpu_shader5";
const FLOAT32: &str = "\
    GL_EXT_shader_explicit_arithmetic_types_float32 GL_EXT_shader_explicit_arithmetic_types \
                       GL_NV_gpu_shader5";
const FLOAT64: &str = "\
    GL_EXT_shader_explicit_arithmetic_types_float64 GL_EXT_shader_explicit_arithmetic_types \
                       GL_NV_gpu_shader5";

scalars! {
    // scalar    class    bits HLSL              GLSL            prefix    capability              HLSL gate     GLSL gate
    Bool         Bool     32   "bool"            "bool"          "b"       ""                      ""            "";
    LiteralInt   Signed   32   ""                ""              ""        ""                      ""            "";
    I8           Signed   8    ""                "int8_t"        "i8"      "Int8"                  ""            INT8;
    U8           Unsigned 8    ""                "uint8_t"       "u8"      "Int8"                  ""            INT8;
    Min12Int     Signed   32   "min12int"        ""              ""        ""                      ""            "";
    Min16Int     Signed   32   "min16int"        ""              ""        ""                      ""            "";
    Min16Uint    Unsigned 32   "min16uint"       ""              ""        ""                      ""            "";
    I16          Signed   16   "int16_t"         "int16_t"       "i16"     "Int16"                 "16bit sm6.2" INT16;
    U16          Unsigned 16   "uint16_t"        "uint16_t"      "u16"     "Int16"                 "16bit sm6.2" INT16;
    PackedI8     Unsigned 32   "int8_t4_packed"  ""              ""        ""                      ""            "";
    PackedU8     Unsigned 32   "uint8_t4_packed" ""              ""        ""                      ""            "";
    I32          Signed   32   "int"             "int"           "i"       ""                      ""            "";
    U32          Unsigned 32   "uint"            "uint"          "u"       ""                      ""            "130 es300";
    I64          Signed   64   "int64_t"         "int64_t"       "i64"     "Int64"                 ""            INT64;
    U64          Unsigned 64   "uint64_t"        "uint64_t"      "u64"     "Int64"                 ""            INT64;
    LiteralFloat Float    32   ""                ""              ""        ""                      ""            "";
    E2M1         Float    4    ""                "floate2m1_t"   "fe2m1"   "Float4EXT"             ""            "GL_EXT_float_e2m1";
    E2M3         Float    6    ""                "floate2m3_t"   "fe2m3"   "Float6EXT"             ""            "GL_EXT_float_e2m3";
    E3M2         Float    6    ""                "floate3m2_t"   "fe3m2"   "Float6EXT"             ""            "GL_EXT_float_e3m2";
    E8M0         Float    8    ""                "floatue8m0_t"  "fue8m0"  "Float8UnsignedE8M0EXT" ""            "GL_EXT_float_ue8m0";
    MxInt8       Float    8    ""                "floatmxint8_t" "fmxint8" "MXInt8EXT"             ""            "GL_EXT_float_mxint8";
    E4M3         Float    8    ""                "floate4m3_t"   "fe4m3"   "Float8EXT"             ""            "GL_EXT_float_e4m3";
    E5M2         Float    8    ""                "floate5m2_t"   "fe5m2"   "Float8EXT"             ""            "GL_EXT_float_e5m2";
    BF16         Float    16   ""                "bfloat16_t"    "bf16"    "BFloat16TypeKHR"       ""            "GL_EXT_bfloat16";
    Min10Float   Float    32   "min10float"      ""              ""        ""                      ""            "";
    Min16Float   Float    32   "min16float"      ""              ""        ""                      ""            "";
    F16          Float    16   "float16_t"       "float16_t"     "f16"     "Float16"               "16bit sm6.2" FLOAT16;
    Half         Float    32   "half"            ""              ""        ""                      ""            "";
    F32          Float    32   "float"           "float"         ""        ""                      ""            "";
    F64          Float    64   "double"          "double"        "d"       "Float64"               ""            "400 GL_ARB_gpu_shader_fp64 GL_ARB_vertex_attrib_64bit";
}

/// A further name of a scalar type, with vectors and matrices of its own.
pub(super) struct Alias {
    pub stem: Stem<'static>,
    pub scalar: Scalar,
    pub gate: &'static str,
}

const fn alias(
    name: &'static str,
    prefix: &'static str,
    scalar: Scalar,
    gate: &'static str,
) -> Alias {
    let stem = Stem {
        scalar: name,
        prefix,
    };
    Alias { stem, scalar, gate }
}

const HLSL_ALIASES: &[Alias] = &[
    alias("dword", "", Scalar::U32, ""),
    alias("int32_t", "", Scalar::I32, "hlsl2018"),
    alias("uint32_t", "", Scalar::U32, "hlsl2018"),
    alias("float32_t", "", Scalar::F32, "hlsl2018"),
    alias("float64_t", "", Scalar::F64, "hlsl2018"),
    alias("fixed", "", Scalar::Half, "legacy"),
];

const GLSL_ALIASES: &[Alias] = &[
    alias("int32_t", "i32", Scalar::I32, INT32),
    alias("uint32_t", "u32", Scalar::U32, INT32),
    alias("float32_t", "f32", Scalar::F32, FLOAT32),
    alias("float64_t", "f64", Scalar::F64, FLOAT64),
];

pub(super) fn aliases(language: Language) -> &'static [Alias] {
    language.pick(HLSL_ALIASES, GLSL_ALIASES)
}
