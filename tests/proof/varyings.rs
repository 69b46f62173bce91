//! Whether two stages' varyings lie in the same registers, against the signatures that DXC writes.

use fastrand::Rng;

use super::assert_none;
use super::compilers::compile_all;
use super::product::Answer;
use crate::reflect::boundary::{Faces, Link};

const PAIRS: usize = 150;

/// The semantic, the register and the first component of each row of the listing's signature.
fn registers(listing: &str, heading: &str) -> Vec<(String, String, char)> {
    let table = listing.split_once(heading).unwrap().1.lines().skip(4);
    let rows = table
        .map(|line| Vec::from_iter(line.split_whitespace()))
        .take_while(|cells| cells.len() > 5);
    rows.map(|cells| {
        (
            [cells[1], cells[2]].concat(),
            cells[4].into(),
            cells[3].chars().next().unwrap(),
        )
    })
    .collect()
}

/// The pixel shader leaves some out, or has two of them swapped.
fn random_pair(random: &mut Rng) -> [String; 2] {
    let mut members = vec![String::from("float4 p : SV_Position;")];
    for letter in ['A', 'B', 'C', 'D'] {
        let mode = random
            .choice(["", "", "", "nointerpolation", "centroid", "noperspective"])
            .unwrap();
        let brackets = random.choice(["", "", "", "", "[2]"]).unwrap();
        members.push(format!(
            "{mode} float{} m{letter}{brackets} : {letter};",
            random.u8(1..=4)
        ));
    }
    random.shuffle(&mut members);
    let vertex = format!(
        "// dxc: -T vs_6_6 -E main\nstruct V {{ {} }};\nV main() {{ return (V)0; }}\n",
        members.concat()
    );
    if random.bool() {
        members.remove(random.usize(..5));
    } else {
        members.swap(random.usize(..5), random.usize(..5));
    }
    let pixel = format!(
        "// dxc: -T ps_6_6 -E main\nstruct P {{ {} }};\nfloat4 main(P p) : SV_Target {{ return 0; }}\n",
        members.concat()
    );
    [vertex, pixel]
}

#[test]
#[ignore = "needs the real compilers"]
fn stages_fit_when_dxc_packs_them_alike() {
    let mut random = Rng::with_seed(19);
    let shaders: Vec<String> = (0..PAIRS).flat_map(|_| random_pair(&mut random)).collect();
    let face = |shader: &str| Faces::of(Answer::of(shader).analysis.units()).all.remove(0);
    let mut disagreements = Vec::new();
    for (pair, compiled) in shaders.chunks(2).zip(compile_all(&shaders).chunks(2)) {
        let outputs = registers(&compiled[0].listing, "Output signature:");
        let inputs = registers(&compiled[1].listing, "Input signature:");
        let fits = inputs.iter().all(|input| outputs.contains(input));
        if fits != (Link::new(&face(&pair[0]), &face(&pair[1])).mistakes() == 0) {
            disagreements.push(format!("{}{outputs:?}\n{inputs:?}", pair.concat()));
        }
    }
    assert_none(&disagreements);
}
