//! Expands a row of a builtin table into calls.

use crate::dialect::{Gate, Language, Stage};
use crate::sema::{Bindings, Type};
use crate::tables::builtins::{Builtin, SUBSCRIPT, SUBSCRIPT_STORE, Tags};
use crate::tables::numeric::{Class, Scalar, Shape};
use crate::tables::objects::{self, Element, ObjectKind, Traits};
use crate::tables::signature::{Constraint, Parameter, Passing, Pattern, ShapeClass, Signature};

/// The element types to try for a GLSL `vector`, which the tables leave untyped.
const LONG_VECTOR_ELEMENTS: [&str; 8] = [
    "float",
    "int",
    "uint",
    "bool",
    "double",
    "float16_t",
    "int16_t",
    "uint16_t",
];

/// How the names start of parameters that the compilers want constant, though the tables do not demand it.
const CONSTANT_PARAMETERS: [&str; 9] = [
    "scope",
    "execution",
    "payload",
    "callable",
    "attributeLocation",
    "committed",
    "mode",
    "memory",
    "semantics",
];

/// One call, with all that it needs on one line. `@` stands for the probe's own name.
#[derive(Clone)]
pub struct Probe {
    pub builtin: &'static Builtin,
    pub row: &'static Signature,
    pub object: Option<&'static ObjectKind>,
    pub scalar: Option<Scalar>,
    /// The table does not say whether these types are right, so the compiler may refuse them.
    pub is_guess: bool,
    pub declarations: String,
    pub statement: String,
    /// HLSL that fills the arguments and keeps the results, so that the optimizer leaves the call.
    pub before: String,
    pub after: String,
}

/// At least one call for each scalar type, each number of arguments and each object that the row admits.
pub fn probes(builtin: &'static Builtin, row: &'static Signature) -> Vec<Probe> {
    let language = builtin.language;
    let is_usable = |kind: &&ObjectKind| row.admits(kind) && can_declare(kind, row);
    let kinds: Vec<&'static ObjectKind> = objects::all(language).iter().filter(is_usable).collect();
    // These must be in `main`, or have a result with template arguments.
    let is_written_by_hand =
        builtin.name.contains("InvocationInterlock") || builtin.name.starts_with("createTensor");
    if is_written_by_hand || row.object.is_some() && kinds.is_empty() {
        return Vec::new();
    }
    let scalars = [0, 1].map(|variable| {
        row.constraints[variable]
            .as_ref()
            .map_or(Vec::new(), tried_scalars)
    });
    let is_long = row
        .parameters
        .iter()
        .any(|p| matches!(p.ty.pattern, Pattern::Kind(kind) if kind.name == "vector"));
    let optional = row
        .parameters
        .iter()
        .filter(|parameter| parameter.optional)
        .count();
    let guesses = if is_long {
        LONG_VECTOR_ELEMENTS.len()
    } else {
        0
    };
    let count = [
        kinds.len(),
        scalars[0].len(),
        scalars[1].len(),
        optional + 1,
        guesses,
    ]
    .into_iter()
    .max()
    .unwrap();
    let instance = |index: usize| {
        let kind = cycle(&kinds, index);
        let bindings = Bindings {
            scalars: [cycle(&scalars[0], index), cycle(&scalars[1], index)],
            shapes: [0, 1].map(|variable| {
                row.constraints[variable]
                    .as_ref()
                    .map(|to| shape(to, builtin, row))
            }),
            sizes: [Some(3), Some(2), Some(4)],
            object: kind.and_then(|kind| object_type(kind).as_object()),
            template_argument: None,
        };
        let long_vector = is_long.then(|| {
            format!(
                "vector<{}, 5>",
                cycle(&LONG_VECTOR_ELEMENTS, index).unwrap()
            )
        });
        let mut probe = Probe {
            builtin,
            row,
            object: kind,
            scalar: bindings.scalars[0],
            is_guess: is_long,
            declarations: String::new(),
            statement: String::new(),
            before: String::new(),
            after: String::new(),
        };
        probe
            .write(&bindings, index % (optional + 1), long_vector.as_deref())
            .map(|()| probe)
    };
    (0..count).filter_map(instance).collect()
}

fn cycle<T: Copy>(choices: &[T], index: usize) -> Option<T> {
    choices.get(index % choices.len().max(1)).copied()
}

/// HLSL's `half` and minimum-precision types are other names for types that are tried.
fn tried_scalars(constraint: &Constraint) -> Vec<Scalar> {
    constraint
        .scalars
        .iter()
        .copied()
        .filter(|scalar| scalar.native_16_bit() == *scalar)
        .collect()
}

fn shape(constraint: &Constraint, builtin: &Builtin, row: &Signature) -> Shape {
    // An earlier row takes the scalars, if there is one for them.
    match constraint.shapes {
        ShapeClass::Scalar => Shape::Scalar,
        ShapeClass::Matrix | ShapeClass::Square => Shape::Matrix {
            rows: 3,
            columns: 3,
        },
        _ if builtin.name == "AddUint64"
            || row
                .parameters
                .iter()
                .any(|p| p.passing == Passing::Reference) =>
        {
            Shape::Vector(2)
        }
        _ => Shape::Vector(4),
    }
}

/// Objects that only an entry point's parameters or a template can give are left to `tests/probes`.
fn can_declare(kind: &ObjectKind, row: &Signature) -> bool {
    if kind.head.language == Language::Hlsl {
        let is_resource = kind.register.is_some() || kind.descriptor.is_some();
        return !kind.gate.legacy && (is_resource || kind.name == "RayQuery");
    }
    let api_suits = if row.gate.opengl_only {
        !kind.gate.vulkan_only
    } else {
        !kind.gate.opengl_only
    };
    api_suits && !kind.gate.documented && !kind.is(Traits::Arithmetic | Traits::External)
}

fn object_type(kind: &'static ObjectKind) -> Type {
    if kind.element == Element::Required && !kind.is(Traits::Feedback | Traits::Local) {
        Type::object(kind, Scalar::F32.with(Shape::Vector(4)).into())
    } else {
        Type::plain_object(kind)
    }
}

impl Probe {
    fn is_glsl(&self) -> bool {
        self.builtin.language == Language::Glsl
    }

    pub fn label(&self) -> String {
        let position = self
            .builtin
            .rows()
            .iter()
            .position(|row| std::ptr::eq(row, self.row))
            .unwrap();
        let object = self.object.map_or("", |kind| kind.name.as_str());
        let scalar = self
            .scalar
            .map_or("", |scalar| scalar.name(self.builtin.language));
        format!(
            "{} row {} ({object} {scalar} {})",
            self.builtin.name,
            position + 1,
            self.statement
        )
    }

    pub fn gates(&self) -> impl Iterator<Item = &'static Gate> + use<> {
        let fixed = self
            .row
            .parameters
            .iter()
            .filter_map(|parameter| match parameter.ty.pattern {
                Pattern::Kind(kind) => Some(kind),
                _ => None,
            });
        std::iter::once(&self.row.gate).chain(fixed.chain(self.object).map(|kind| &kind.gate))
    }

    pub fn stage(&self) -> Stage {
        let stages = self.row.gate.stages(None);
        let preferred = [Stage::Fragment, Stage::Compute]
            .into_iter()
            .find(|&stage| stages.contains(stage));
        preferred.or(stages.iter().next()).unwrap()
    }

    /// The tables admit these, since SPIR-V or FXC has them, and the pinned DXC cannot write them as DXIL.
    pub fn lacks_dxil(&self) -> bool {
        match self.builtin.name.as_str() {
            "printf" => true,
            "dst" => self.scalar.is_some_and(Scalar::is_integer),
            _ => {
                self.row.gate.vulkan_only
                    || self.row.lowering.starts_with("OpDot") && self.scalar == Some(Scalar::F64)
            }
        }
    }

    pub fn has_16_bit_types(&self) -> bool {
        self.declarations.contains("16_t") || self.row.gate.sixteen_bit
    }

    fn write(
        &mut self,
        bindings: &Bindings,
        left_out: usize,
        long_vector: Option<&str>,
    ) -> Option<()> {
        let row = self.row;
        let name = self.builtin.name;
        let parameters: Vec<&Parameter> = row.parameters_for(self.object).collect();
        let required = parameters
            .iter()
            .filter(|parameter| !parameter.optional)
            .count();
        let mut arguments = Vec::new();
        for (position, parameter) in parameters.iter().enumerate() {
            if position < required.max(parameters.len().saturating_sub(left_out)) {
                arguments.push(self.argument(
                    parameter,
                    &format!("@_{position}"),
                    bindings,
                    long_vector,
                )?);
            }
        }
        let is_method = !self.is_glsl() && row.object.is_some() && row.object_position().is_none();
        let receiver = if is_method {
            self.declare_object(self.object?, "@_object")?
        } else {
            String::new()
        };
        let call = match name.as_str() {
            SUBSCRIPT | SUBSCRIPT_STORE => format!("{receiver}[{}]", arguments[0]),
            member if is_method && self.builtin.has(Tags::DoubleSubscript) => {
                format!("{receiver}.{member}[{}]", arguments.join("]["))
            }
            _ if is_method => format!("{receiver}.{name}({})", arguments.join(", ")),
            _ => format!("{name}({})", arguments.join(", ")),
        };
        let result = bindings.resolve(row.result);
        let value = result
            .numeric()
            .map(|_| self.declare_value(result, "@_result", true));
        self.statement += &match value {
            Some(value) if name == SUBSCRIPT_STORE => format!("{call} = {value};"),
            Some(value) => format!("{value} = {call};"),
            None => format!("{call};"),
        };
        Some(())
    }

    fn argument(
        &mut self,
        parameter: &Parameter,
        name: &str,
        bindings: &Bindings,
        long_vector: Option<&str>,
    ) -> Option<String> {
        let ty = bindings.resolve(parameter.ty);
        let language = self.builtin.language;
        let is_constant = parameter.passing == Passing::Constant
            || CONSTANT_PARAMETERS
                .iter()
                .any(|start| parameter.name.starts_with(start));
        match (parameter.ty.pattern, long_vector) {
            (Pattern::Any | Pattern::Kind(_), Some(vector)) => {
                self.declarations += &format!("{vector} {name}; ")
            }
            (Pattern::Object, _) => return self.declare_object(self.object?, name),
            (Pattern::Kind(kind), _) => return self.declare_object(kind, name),
            (Pattern::Any, _) if parameter.name == "format" => return Some("\"text\"".into()),
            (Pattern::Any, _) if self.is_glsl() || self.builtin.name == "DispatchMesh" => {
                return None;
            }
            (Pattern::Any, _) if parameter.name == "value" => {
                return Some(self.declare_value(Scalar::U32.into(), name, false));
            }
            (Pattern::Any, _) => self.statement += &format!("Payload {name} = (Payload)0; "),
            (Pattern::Struct(ty), _) if self.is_glsl() => {
                self.declarations += &format!("{ty} {name}; ")
            }
            (Pattern::Struct(ty), _) => self.statement += &format!("{ty} {name} = ({ty})0; "),
            _ if is_constant => return constant(self.builtin, parameter, ty),
            _ if parameter.passing == Passing::Reference => {
                return Some(self.declare_memory(ty, name));
            }
            _ if parameter.passing == Passing::Input && self.is_glsl() => {
                let is_explicit = self.builtin.name.ends_with("AMD");
                let qualifier = if is_explicit {
                    "__explicitInterpAMD"
                } else {
                    "flat"
                };
                self.declarations += &format!("{qualifier} in {}; ", ty.declare(name, language));
            }
            _ if parameter.passing == Passing::Input => {
                self.declarations += &format!("static {}; ", ty.declare(name, language));
                self.before += &format!("{name} = varying; ");
            }
            _ => return Some(self.declare_value(ty, name, parameter.passing.writes())),
        }
        Some(name.into())
    }

    fn declare_value(&mut self, ty: Type, name: &str, is_written: bool) -> String {
        let language = self.builtin.language;
        let storage = if self.is_glsl() { "" } else { "static " };
        self.declarations += &format!(
            "{storage}{}; ",
            ty.declare(name, language).replace("[]", "[2]")
        );
        // DXC converts between an integer and a float of another width in two steps, which need more capabilities.
        let (read, write) = if ty.scalar().is_some_and(Scalar::is_float) {
            ("asfloat", "float")
        } else {
            ("asuint", "uint")
        };
        self.before += &format!(
            "{name} = ({}){read}(source[{}]); ",
            ty.spell(language),
            self.before.len()
        );
        if is_written {
            self.after += &format!("sink[0] += asuint(({write}){name}); ");
        }
        name.into()
    }

    fn declare_memory(&mut self, ty: Type, name: &str) -> String {
        let ty = ty.spell(self.builtin.language);
        self.declarations += &if self.is_glsl() {
            format!("layout(binding = 0) buffer {name}_block {{ {ty} {name}[1]; }}; ")
        } else {
            format!("RWStructuredBuffer<{ty}> {name}; ")
        };
        format!("{name}[0]")
    }

    fn declare_object(&mut self, kind: &'static ObjectKind, name: &str) -> Option<String> {
        let ty = kind.name;
        if kind.is(Traits::Arithmetic) || ty.starts_with("tensor") || kind.gate.documented {
            return None;
        }
        if kind.is(Traits::Local) {
            let flags = if self.is_glsl() {
                ""
            } else {
                "<RAY_FLAG_NONE>"
            };
            self.statement += &format!("{ty}{flags} {name}; ");
        } else if ty.ends_with("attachmentEXT") {
            self.declarations += &format!("layout(location = __LINE__) tileImageEXT {ty} {name}; ");
        } else if self.is_glsl() {
            self.declarations += &format!(
                "layout(binding = 0{}) uniform {ty} {name}; ",
                glsl_layout(kind, self.row)
            );
        } else {
            let element = match kind.element {
                Element::None => "",
                _ if kind.is(Traits::Feedback) => "<SAMPLER_FEEDBACK_MIN_MIP>",
                _ if self.builtin.name == "GatherRaw" => "<uint>",
                _ => "<float4>",
            };
            let attribute = if kind.is(Traits::Subpass) {
                "[[vk::input_attachment_index(0)]] "
            } else {
                ""
            };
            self.declarations += &format!("{attribute}{ty}{element} {name}; ");
        }
        Some(name.into())
    }
}

fn glsl_layout(kind: &ObjectKind, row: &Signature) -> &'static str {
    let result = Bindings::default().resolve(row.result).numeric();
    match kind.element {
        _ if kind.is(Traits::Subpass) => ", input_attachment_index = 0",
        _ if !kind.is(Traits::Storage) => "",
        _ if result == Some(Scalar::F16.with(Shape::Vector(2))) => ", rg16f",
        _ if result == Some(Scalar::F16.with(Shape::Vector(4))) => ", rgba16f",
        Element::Fixed(Scalar::I32) => ", r32i",
        Element::Fixed(Scalar::U32) => ", r32ui",
        Element::Fixed(Scalar::I64) => ", r64i",
        Element::Fixed(Scalar::U64) => ", r64ui",
        Element::Fixed(Scalar::F16) => ", rgba16f",
        _ => ", r32f",
    }
}

fn constant(builtin: &Builtin, parameter: &Parameter, ty: Type) -> Option<String> {
    let numeric = ty.innermost().numeric()?;
    let language = builtin.language;
    let value = match parameter.name {
        "alignment" => 4,
        // gl_StorageSemanticsBuffer and gl_SemanticsAcquireRelease.
        "storage" if builtin.name == "memoryBarrier" => 0x40,
        "semantics" if builtin.name == "memoryBarrier" => 8,
        name if name.starts_with("storage") || name.starts_with("sem") => 0,
        "payload" | "callable" => 0,
        _ => 1,
    };
    let one = match (language, numeric.scalar.class()) {
        (Language::Hlsl, _) => format!("({}){value}", numeric.spell(language)),
        (Language::Glsl, Class::Bool) => "true".into(),
        (Language::Glsl, _) => format!("{}({value})", numeric.spell(language)),
    };
    Some(match parameter.ty.array.flatten() {
        Some(length) => format!(
            "{}[]({})",
            numeric.spell(language),
            vec![one; length as usize].join(", ")
        ),
        None => one,
    })
}
