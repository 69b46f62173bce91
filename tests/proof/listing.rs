//! Reads the compilers' disassembly.

use std::collections::{BTreeSet, HashMap};

use crate::tables::spirv::{self, Kind};

/// An instruction's result id, or nothing, and its words from the opcode on.
fn instructions(listing: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    listing.lines().map(|line| {
        let (result, rest) = line.split_once(" = ").unwrap_or(("", line));
        (result.trim(), rest.split_whitespace().collect())
    })
}

fn todays_name(kind: Kind, name: &str) -> &str {
    spirv::find(kind, name)
        .and_then(|known| known.successor)
        .unwrap_or(name)
}

/// The first operand of each `opcode`.
pub fn declared<'a>(listing: &'a str, opcode: &str) -> Vec<&'a str> {
    let matching = instructions(listing).filter(|(_, words)| words.first() == Some(&opcode));
    matching
        .map(|(_, words)| words[1].trim_matches('"'))
        .collect()
}

/// Compares by today's names, and leaves out `Shader`, which the other stages' capabilities imply.
pub fn capability_difference(stated: &[&str], listing: &str) -> Option<String> {
    let plain = |names: &[&str]| -> BTreeSet<String> {
        let names = names.iter().filter(|name| **name != "Shader");
        names
            .map(|name| todays_name(Kind::Capability, name).to_string())
            .collect()
    };
    let stated = plain(stated);
    let emitted = plain(&declared(listing, "OpCapability"));
    if stated == emitted {
        return None;
    }
    let lacking = &emitted - &stated;
    let added = &stated - &emitted;
    Some(format!("lacks {lacking:?}, adds {added:?}"))
}

/// The text of the function with this name, to which glslang adds a mark.
pub fn function<'a>(listing: &'a str, name: &str) -> Option<&'a str> {
    let start = ["", "_"]
        .iter()
        .find_map(|mark| listing.find(&format!("%{name}{mark} = OpFunction ")))?;
    listing[start..].split("OpFunctionEnd").next()
}

/// Whether the code has an instruction as `inspect` spells it. Image operands must be exactly the same.
pub fn has_instruction(code: &str, module: &str, stated: &str) -> bool {
    let stated: Vec<&str> = stated.split([' ', '|']).collect();
    let opcode = todays_name(Kind::Opcode, stated[0]);
    let operands = &stated[1..];
    if let ["BuiltIn", name] = operands {
        let is_it = |words: &[&str]| matches!(words, [.., "BuiltIn", found] if todays_name(Kind::BuiltIn, found) == *name);
        return instructions(module).any(|(_, words)| is_it(&words));
    }
    if operands == ["DebugPrintf"] {
        return module.contains("NonSemantic.DebugPrintf") && code.contains("OpExtInst");
    }
    let scope = if opcode.starts_with("OpExecutionMode") {
        module
    } else {
        code
    };
    instructions(scope).any(|(_, words)| {
        let Some((first, rest)) = words.split_first() else {
            return false;
        };
        let named = rest
            .iter()
            .filter(|word| word.starts_with(char::is_uppercase) && **word != "None");
        let named: Vec<&str> = named.flat_map(|word| word.split('|')).collect();
        let has_operands = if opcode.starts_with("OpImage") {
            named == operands
        } else {
            operands.iter().all(|operand| named.contains(operand))
        };
        todays_name(Kind::Opcode, first) == opcode && has_operands
    })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub offset: u64,
    pub array_stride: Option<u64>,
    pub matrix_stride: Option<u64>,
}

/// By member name, each from the start of its own struct. A runtime array goes by its element's name.
pub fn spirv_placements(listing: &str) -> HashMap<&str, Placement> {
    let mut names = Vec::new();
    let mut numbers = HashMap::new();
    let mut types = HashMap::new();
    let mut placements = HashMap::new();
    for (result, words) in instructions(listing) {
        match words[..] {
            ["OpMemberName", owner, index, name] => {
                names.push((owner, index, name.trim_matches('"')))
            }
            ["OpMemberDecorate", owner, index, what, number] => {
                numbers.insert((owner, index, what), number.parse::<u64>().ok());
            }
            ["OpDecorate", array, what, number] => {
                numbers.insert((array, "", what), number.parse().ok());
            }
            ["OpTypeRuntimeArray", element] => {
                let array_stride = numbers.get(&(result, "", "ArrayStride")).copied().flatten();
                placements.insert(
                    &element[1..],
                    Placement {
                        array_stride,
                        ..Placement::default()
                    },
                );
            }
            ["OpTypeStruct", ..] => {
                types.insert(result, words[1..].to_vec());
            }
            _ => {}
        }
    }
    for (owner, index, name) in names {
        let number = |key| numbers.get(&key).copied().flatten();
        let Some(offset) = number((owner, index, "Offset")) else {
            continue;
        };
        let array_stride = number((
            types[owner][index.parse::<usize>().unwrap()],
            "",
            "ArrayStride",
        ));
        let matrix_stride = number((owner, index, "MatrixStride"));
        placements.insert(
            name,
            Placement {
                offset,
                array_stride,
                matrix_stride,
            },
        );
    }
    placements
}

/// From the comments of a DXIL listing: each member's offset in its buffer, and each buffer's size.
pub fn dxil_offsets_and_sizes(listing: &str) -> HashMap<&str, u64> {
    let mut found = HashMap::new();
    let mut buffer = "";
    for line in listing.lines() {
        if let Some(name) = line
            .strip_prefix("; cbuffer ")
            .or(line.strip_prefix("; Resource bind info for "))
        {
            buffer = name.trim();
        }
        let Some((declaration, numbers)) = line.split_once("; Offset:") else {
            continue;
        };
        let name = declaration
            .split_whitespace()
            .last()
            .and_then(|word| word.split(['[', ';']).next());
        match numbers.split_once("Size:") {
            Some((_, size)) => found.insert(buffer, size.trim().parse().unwrap()),
            None => found.insert(name.unwrap(), numbers.trim().parse().unwrap()),
        };
    }
    found
}
