//! Scalars, vectors and matrices, and their names in both languages. `float3` and `vec3` are one type.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::dialect::Gate;
use crate::dialect::Language;
use crate::source::Name;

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
    pub hlsl: &'static str,
    pub glsl: &'static str,
    /// What goes before `vec`, `mat`, `sampler` and `image`.
    pub glsl_prefix: &'static str,
    /// What arithmetic on it needs.
    pub capability: &'static str,
    hlsl_gate: &'static str,
    glsl_gate: &'static str,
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

const INT8: &str = "GL_EXT_shader_explicit_arithmetic_types_int8 GL_EXT_shader_explicit_arithmetic_types GL_EXT_shader_8bit_storage GL_NV_gpu_shader5";
const INT16: &str = "GL_EXT_shader_explicit_arithmetic_types_int16 GL_EXT_shader_explicit_arithmetic_types GL_EXT_shader_16bit_storage GL_AMD_gpu_shader_int16 GL_NV_gpu_shader5";
const INT32: &str = "GL_EXT_shader_explicit_arithmetic_types_int32 GL_EXT_shader_explicit_arithmetic_types GL_NV_gpu_shader5";
const INT64: &str = "GL_EXT_shader_explicit_arithmetic_types_int64 GL_EXT_shader_explicit_arithmetic_types GL_ARB_gpu_shader_int64 GL_NV_gpu_shader5";
const FLOAT16: &str = "GL_EXT_shader_explicit_arithmetic_types_float16 GL_EXT_shader_explicit_arithmetic_types GL_EXT_shader_16bit_storage GL_AMD_gpu_shader_half_float GL_NV_gpu_shader5";
const FLOAT32: &str = "GL_EXT_shader_explicit_arithmetic_types_float32 GL_EXT_shader_explicit_arithmetic_types GL_NV_gpu_shader5";
const FLOAT64: &str = "GL_EXT_shader_explicit_arithmetic_types_float64 GL_EXT_shader_explicit_arithmetic_types GL_NV_gpu_shader5";

scalars! {
    Bool Bool 32 "bool" "bool" "b" "" "" "";
    LiteralInt Signed 32 "" "" "" "" "" "";
    I8 Signed 8 "" "int8_t" "i8" "Int8" "" INT8;
    U8 Unsigned 8 "" "uint8_t" "u8" "Int8" "" INT8;
    Min12Int Signed 32 "min12int" "" "" "" "" "";
    Min16Int Signed 32 "min16int" "" "" "" "" "";
    Min16Uint Unsigned 32 "min16uint" "" "" "" "" "";
    I16 Signed 16 "int16_t" "int16_t" "i16" "Int16" "16bit sm6.2" INT16;
    U16 Unsigned 16 "uint16_t" "uint16_t" "u16" "Int16" "16bit sm6.2" INT16;
    I32 Signed 32 "int" "int" "i" "" "" "";
    U32 Unsigned 32 "uint" "uint" "u" "" "" "130 es300";
    I64 Signed 64 "int64_t" "int64_t" "i64" "Int64" "" INT64;
    U64 Unsigned 64 "uint64_t" "uint64_t" "u64" "Int64" "" INT64;
    LiteralFloat Float 32 "" "" "" "" "" "";
    E2M1 Float 4 "" "floate2m1_t" "fe2m1" "Float4EXT" "" "GL_EXT_float_e2m1";
    E2M3 Float 6 "" "floate2m3_t" "fe2m3" "Float6EXT" "" "GL_EXT_float_e2m3";
    E3M2 Float 6 "" "floate3m2_t" "fe3m2" "Float6EXT" "" "GL_EXT_float_e3m2";
    E8M0 Float 8 "" "floatue8m0_t" "fue8m0" "Float8UnsignedE8M0EXT" "" "GL_EXT_float_ue8m0";
    MxInt8 Float 8 "" "floatmxint8_t" "fmxint8" "MXInt8EXT" "" "GL_EXT_float_mxint8";
    E4M3 Float 8 "" "floate4m3_t" "fe4m3" "Float8EXT" "" "GL_EXT_float_e4m3";
    E5M2 Float 8 "" "floate5m2_t" "fe5m2" "Float8EXT" "" "GL_EXT_float_e5m2";
    BF16 Float 16 "" "bfloat16_t" "bf16" "BFloat16TypeKHR" "" "GL_EXT_bfloat16";
    Min10Float Float 32 "min10float" "" "" "" "" "";
    Min16Float Float 32 "min16float" "" "" "" "" "";
    F16 Float 16 "float16_t" "float16_t" "f16" "Float16" "16bit sm6.2" FLOAT16;
    Half Float 32 "half" "" "" "" "" "";
    F32 Float 32 "float" "float" "" "" "" "";
    F64 Float 64 "double" "double" "d" "Float64" "" "400 GL_ARB_gpu_shader_fp64 GL_ARB_vertex_attrib_64bit";
}

/// Further names: the language, the scalar's name, the GLSL prefix, the scalar and the gate.
const ALIASES: &[(Language, &str, &str, Scalar, &str)] = &[
    (Language::Hlsl, "dword", "", Scalar::U32, ""),
    (Language::Hlsl, "int32_t", "", Scalar::I32, "hlsl2018"),
    (Language::Hlsl, "uint32_t", "", Scalar::U32, "hlsl2018"),
    (Language::Hlsl, "float32_t", "", Scalar::F32, "hlsl2018"),
    (Language::Hlsl, "float64_t", "", Scalar::F64, "hlsl2018"),
    (Language::Hlsl, "int8_t4_packed", "", Scalar::U32, ""),
    (Language::Hlsl, "uint8_t4_packed", "", Scalar::U32, ""),
    (Language::Hlsl, "fixed", "", Scalar::Half, "legacy"),
    (Language::Glsl, "int32_t", "i32", Scalar::I32, INT32),
    (Language::Glsl, "uint32_t", "u32", Scalar::U32, INT32),
    (Language::Glsl, "float32_t", "f32", Scalar::F32, FLOAT32),
    (Language::Glsl, "float64_t", "f64", Scalar::F64, FLOAT64),
];

impl Scalar {
    pub fn row(self) -> &'static ScalarRow {
        &SCALARS[self as usize]
    }

    pub fn class(self) -> Class {
        self.row().class
    }

    pub fn bits(self) -> u8 {
        self.row().bits
    }

    pub fn is_float(self) -> bool {
        self.class() == Class::Float
    }

    pub fn is_integer(self) -> bool {
        matches!(self.class(), Class::Signed | Class::Unsigned)
    }

    pub fn is_literal(self) -> bool {
        matches!(self, Scalar::LiteralInt | Scalar::LiteralFloat)
    }

    /// One of the four types that need no extension or flag.
    pub fn is_plain(self) -> bool {
        matches!(self, Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F32)
    }

    /// What an HLSL literal becomes when nothing else decides.
    pub fn concrete(self) -> Scalar {
        match self {
            Scalar::LiteralInt => Scalar::I32,
            Scalar::LiteralFloat => Scalar::F32,
            other => other,
        }
    }

    /// What it is when HLSL's 16-bit types are enabled.
    pub fn native_16_bit(self) -> Scalar {
        match self {
            Scalar::Half | Scalar::Min16Float | Scalar::Min10Float => Scalar::F16,
            Scalar::Min16Int | Scalar::Min12Int => Scalar::I16,
            Scalar::Min16Uint => Scalar::U16,
            other => other,
        }
    }

    pub fn name(self, language: Language) -> &'static str {
        let row = self.concrete().row();
        let (own, other) = if language == Language::Hlsl {
            (row.hlsl, row.glsl)
        } else {
            (row.glsl, row.hlsl)
        };
        if own.is_empty() { other } else { own }
    }

    pub fn with(self, shape: Shape) -> Numeric {
        Numeric {
            scalar: self,
            shape,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Scalar,
    Vector(u16),
    /// `float3x4` and `mat4x3` both have three rows.
    Matrix {
        rows: u8,
        columns: u8,
    },
}

impl Shape {
    /// A scalar for one component.
    pub fn of(components: u16) -> Shape {
        if components == 1 {
            Shape::Scalar
        } else {
            Shape::Vector(components)
        }
    }

    pub fn components(self) -> u16 {
        match self {
            Shape::Scalar => 1,
            Shape::Vector(size) => size,
            Shape::Matrix { rows, columns } => u16::from(rows) * u16::from(columns),
        }
    }

    pub fn is_matrix(self) -> bool {
        matches!(self, Shape::Matrix { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeric {
    pub scalar: Scalar,
    pub shape: Shape,
}

impl Numeric {
    pub fn spell(self, language: Language) -> String {
        spell(
            self.shape,
            language,
            self.scalar.name(language),
            self.scalar.concrete().row().glsl_prefix,
        )
    }
}

fn spell(shape: Shape, language: Language, scalar: &str, prefix: &str) -> String {
    match (language, shape) {
        (_, Shape::Scalar) => scalar.into(),
        (_, Shape::Vector(size @ 5..)) => format!("vector<{scalar}, {size}>"),
        (Language::Hlsl, Shape::Vector(size)) => format!("{scalar}{size}"),
        (Language::Hlsl, Shape::Matrix { rows, columns }) => format!("{scalar}{rows}x{columns}"),
        (Language::Glsl, Shape::Vector(size)) => format!("{prefix}vec{size}"),
        (Language::Glsl, Shape::Matrix { rows, columns }) if rows == columns => {
            format!("{prefix}mat{rows}")
        }
        (Language::Glsl, Shape::Matrix { rows, columns }) => format!("{prefix}mat{columns}x{rows}"),
    }
}

#[derive(Clone, Copy, Debug)]
pub struct NumericName {
    pub numeric: Numeric,
    pub gate: &'static Gate,
}

pub fn names(language: Language) -> &'static FxHashMap<Name, NumericName> {
    static HLSL: LazyLock<FxHashMap<Name, NumericName>> =
        LazyLock::new(|| all_names(Language::Hlsl));
    static GLSL: LazyLock<FxHashMap<Name, NumericName>> =
        LazyLock::new(|| all_names(Language::Glsl));
    if language == Language::Hlsl {
        &HLSL
    } else {
        &GLSL
    }
}

pub fn named(language: Language, name: Name) -> Option<NumericName> {
    names(language).get(&name).copied()
}

fn all_names(language: Language) -> FxHashMap<Name, NumericName> {
    let hlsl = language == Language::Hlsl;
    let own = SCALARS.iter().map(|row| match hlsl {
        true => (row.hlsl, "", row.scalar, row.hlsl_gate),
        false => (row.glsl, row.glsl_prefix, row.scalar, row.glsl_gate),
    });
    let aliases = ALIASES
        .iter()
        .filter(|alias| alias.0 == language)
        .map(|alias| (alias.1, alias.2, alias.3, alias.4));
    let sizes = if hlsl { 1..=4u8 } else { 2..=4 };
    let mut names = FxHashMap::default();
    for (name, prefix, scalar, gate) in own.chain(aliases).filter(|row| !row.0.is_empty()) {
        let gate: &'static Gate = Box::leak(Box::new(Gate::parse(gate)));
        let mut add = |text: String, shape: Shape, gate: &'static Gate| {
            names.insert(
                Name::new(&text),
                NumericName {
                    numeric: scalar.with(shape),
                    gate,
                },
            );
        };
        add(name.into(), Shape::Scalar, gate);
        let has_matrices = hlsl || matches!(scalar, Scalar::F16 | Scalar::F32 | Scalar::F64);
        for rows in sizes.clone() {
            add(
                spell(Shape::Vector(rows.into()), language, name, prefix),
                Shape::Vector(rows.into()),
                gate,
            );
            for columns in sizes.clone().filter(|_| has_matrices) {
                let shape = Shape::Matrix { rows, columns };
                add(spell(shape, language, name, prefix), shape, gate);
                if !hlsl {
                    let gate = if prefix.is_empty() {
                        crate::dialect::gate::gate!("120 es300")
                    } else {
                        gate
                    };
                    add(format!("{prefix}mat{columns}x{rows}"), shape, gate);
                }
            }
        }
    }
    names
}
