//! Random buffer declarations. Every member has a name of its own, so that listings are easy to search.

use fastrand::Rng;

use crate::dialect::Language;
use crate::tables::numeric::{Scalar, Shape};

const FLOATS: [Scalar; 4] = [Scalar::F32, Scalar::F32, Scalar::F16, Scalar::F64];
const OTHERS: [Scalar; 7] = [
    Scalar::I32,
    Scalar::U32,
    Scalar::Bool,
    Scalar::I16,
    Scalar::U16,
    Scalar::I64,
    Scalar::U64,
];
/// Keeps an element within the 2048 bytes that a structured buffer allows.
const MOST_VECTORS: u32 = 60;
/// The rows between two members that have a `packoffset`: more than any member takes.
const PACKOFFSET_ROWS: usize = 128;

pub struct Generator {
    random: Rng,
    language: Language,
    names: usize,
    /// The structs that the members so far need.
    pub structs: String,
}

pub struct Members {
    declarations: Vec<String>,
    /// A `uint` among them, for the shader to read.
    pub key: String,
}

impl Members {
    pub fn text(&self) -> String {
        self.declarations
            .iter()
            .map(|declaration| format!("{declaration}; "))
            .collect()
    }

    /// In the reverse of their order in memory.
    pub fn text_with_packoffset(&self) -> String {
        let place = |(index, declaration): (usize, &String)| {
            let component = if declaration.ends_with(&self.key) {
                ["", ".y", ".z", ".w"][index % 4]
            } else {
                ""
            };
            let row = (self.declarations.len() - 1 - index) * PACKOFFSET_ROWS;
            format!("{declaration} : packoffset(c{row}{component}); ")
        };
        self.declarations.iter().enumerate().map(place).collect()
    }
}

impl Generator {
    pub fn new(seed: u64, language: Language) -> Generator {
        Generator {
            random: Rng::with_seed(seed),
            language,
            names: 0,
            structs: String::new(),
        }
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    pub fn block(&mut self) -> Members {
        loop {
            let before = self.structs.len();
            let (mut declarations, vectors) = self.members(0);
            if vectors <= MOST_VECTORS {
                let key = self.name("key");
                declarations.insert(
                    self.random.usize(..=declarations.len()),
                    format!("uint {key}"),
                );
                return Members { declarations, key };
            }
            self.structs.truncate(before);
        }
    }

    /// Also gives how many vectors they hold.
    fn members(&mut self, depth: u32) -> (Vec<String>, u32) {
        let count = self.random.usize(1..=if depth == 0 { 6 } else { 3 });
        let (declarations, vectors): (Vec<String>, Vec<u32>) =
            (0..count).map(|_| self.member(depth)).unzip();
        (declarations, vectors.iter().sum())
    }

    fn member(&mut self, depth: u32) -> (String, u32) {
        let (ty, mut vectors, has_order) = self.member_type(depth);
        let order = match (
            self.random
                .choice(["", "row_major", "column_major"])
                .unwrap(),
            self.language,
        ) {
            (order, Language::Glsl) if depth == 0 && has_order && !order.is_empty() => {
                format!("layout({order}) ")
            }
            (order, Language::Hlsl) if has_order => format!("{order} "),
            _ => String::new(),
        };
        let mut declaration = format!("{order}{ty} {}", self.name("m"));
        for _ in 0..self.random.choice([0, 0, 0, 0, 0, 1, 1, 2]).unwrap() {
            let length = self.random.u32(1..=3);
            declaration += &format!("[{length}]");
            vectors *= length;
        }
        (declaration, vectors)
    }

    /// The type, its vectors, and whether a matrix order may be stated for it.
    fn member_type(&mut self, depth: u32) -> (String, u32, bool) {
        let float = self.random.choice(FLOATS).unwrap();
        match self.random.u8(..10) {
            0..2 if depth < 2 => {
                let ((declarations, vectors), name) = (self.members(depth + 1), self.name("S"));
                self.structs += &format!("struct {name} {{ {}; }};\n", declarations.join("; "));
                (name, vectors, self.language == Language::Glsl)
            }
            2..4 => {
                let rows = self.random.u8(2..=4);
                let columns = self.random.u8(2..=4);
                (
                    float
                        .with(Shape::Matrix { rows, columns })
                        .spell(self.language),
                    rows.max(columns).into(),
                    true,
                )
            }
            _ => {
                let scalar = if self.random.bool() {
                    float
                } else {
                    self.random.choice(OTHERS).unwrap()
                };
                (
                    scalar
                        .with(Shape::of(self.random.u16(1..=4)))
                        .spell(self.language),
                    1,
                    false,
                )
            }
        }
    }
}
