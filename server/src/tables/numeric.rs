//! Scalars, vectors and matrices, and their names in both languages. `float3` and `vec3` are one type.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::dialect::Gate;
use crate::dialect::{Language, Stem};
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
    PackedI8 Unsigned 32 "int8_t4_packed" "" "" "" "" "";
    PackedU8 Unsigned 32 "uint8_t4_packed" "" "" "" "" "";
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

    /// A float of 16 bits or fewer that is no half.
    pub fn is_narrow_float(self) -> bool {
        (Scalar::E2M1..=Scalar::BF16).contains(&self)
    }

    /// Four packed bytes are a `uint` to all but overloading.
    pub fn unpacked(self) -> Scalar {
        match self {
            Scalar::PackedI8 | Scalar::PackedU8 => Scalar::U32,
            other => other,
        }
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
        match language.pick(row.hlsl, row.glsl) {
            "" => language.other().pick(row.hlsl, row.glsl),
            own => own,
        }
    }

    pub fn stem(self, language: Language) -> Stem<'static> {
        Stem {
            scalar: self.name(language),
            prefix: self.concrete().row().glsl_prefix,
        }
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

    /// A scalar, a vector, or a matrix of one row or one column.
    pub fn is_line(self) -> bool {
        !matches!(
            self,
            Shape::Matrix {
                rows: 2..,
                columns: 2..
            }
        )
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
        spell(self.scalar.stem(language), self.shape, language)
    }
}

const DIGITS: [&str; 5] = ["0", "1", "2", "3", "4"];

fn spell(stem: Stem<'_>, shape: Shape, language: Language) -> String {
    let spelling = &language.description().spelling;
    match shape {
        Shape::Scalar => stem.scalar.into(),
        Shape::Vector(size @ 5..) => format!("vector<{}, {size}>", stem.scalar),
        Shape::Vector(size) => (spelling.vector)(stem, DIGITS[usize::from(size)]),
        Shape::Matrix { rows, columns } => {
            let mut name = spell_matrix(stem, rows, columns, language);
            if rows == columns && spelling.has_square_names {
                name.truncate(name.len() - "xN".len());
            }
            name
        }
    }
}

/// With both of its sizes.
fn spell_matrix(stem: Stem<'_>, rows: u8, columns: u8, language: Language) -> String {
    let matrix = language.description().spelling.matrix;
    matrix(
        stem,
        DIGITS[usize::from(rows)],
        DIGITS[usize::from(columns)],
    )
}

#[derive(Clone, Copy, Debug)]
pub struct NumericName {
    pub numeric: Numeric,
    pub gate: &'static Gate,
    /// What to use where only FXC and Cg have it, as a phrase, or empty.
    pub successor: &'static str,
}

type Names = FxHashMap<Name, NumericName>;

pub fn names(language: Language) -> &'static Names {
    static HLSL: LazyLock<Names> = LazyLock::new(|| all_names(Language::Hlsl));
    static GLSL: LazyLock<Names> = LazyLock::new(|| all_names(Language::Glsl));
    language.pick::<&LazyLock<Names>>(&HLSL, &GLSL)
}

pub fn named(language: Language, name: Name) -> Option<NumericName> {
    names(language).get(&name).copied()
}

fn all_names(language: Language) -> Names {
    let mut names = Names::default();
    for row in SCALARS {
        let stem = Stem {
            scalar: language.pick(row.hlsl, row.glsl),
            prefix: row.glsl_prefix,
        };
        if !stem.scalar.is_empty() {
            add_family(
                &mut names,
                language,
                stem,
                row.scalar,
                language.pick(row.hlsl_gate, row.glsl_gate),
            );
        }
    }
    for &(of_language, name, prefix, scalar, gate) in ALIASES {
        if of_language == language {
            add_family(
                &mut names,
                language,
                Stem {
                    scalar: name,
                    prefix,
                },
                scalar,
                gate,
            );
        }
    }
    names
}

/// Adds a scalar type with its vectors and matrices.
fn add_family(names: &mut Names, language: Language, stem: Stem<'_>, scalar: Scalar, gate: &str) {
    static TWO_SIZES: LazyLock<Gate> = LazyLock::new(|| Gate::parse("120 es300"));
    let spelling = &language.description().spelling;
    let gate: &'static Gate = Box::leak(Box::new(Gate::parse(gate)));
    let successor = if gate.legacy {
        format!("`{}`", scalar.name(language)).leak()
    } else {
        ""
    };
    let mut add = |text: String, shape: Shape, gate: &'static Gate| {
        let numeric = scalar.with(shape);
        names.insert(
            Name::new(&text),
            NumericName {
                numeric,
                gate,
                successor,
            },
        );
    };
    add(stem.scalar.into(), Shape::Scalar, gate);
    let sizes = spelling.smallest_size..=4;
    for size in sizes.clone() {
        let shape = Shape::Vector(size.into());
        add(spell(stem, shape, language), shape, gate);
    }
    if !language.pick(
        true,
        matches!(scalar, Scalar::F16 | Scalar::F32 | Scalar::F64),
    ) {
        return;
    }
    // GLSL's `mat3x3` came later than its `mat3`.
    let long_gate = if spelling.has_square_names && stem.prefix.is_empty() {
        &*TWO_SIZES
    } else {
        gate
    };
    for rows in sizes.clone() {
        for columns in sizes.clone() {
            let shape = Shape::Matrix { rows, columns };
            add(
                spell_matrix(stem, rows, columns, language),
                shape,
                long_gate,
            );
            if rows == columns && spelling.has_square_names {
                add(spell(stem, shape, language), shape, gate);
            }
        }
    }
}
