//! What a builtin does besides giving a result. It follows from the instructions of its row.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug)]
    pub struct Effects: u8 {
        const READS_IMAGE = 1;
        const WRITES_IMAGE = 1 << 1;
        const READS_OR_WRITES_MEMORY = 1 << 2;
        const ATOMIC = 1 << 3;
        /// It may have a result, but does more than compute that.
        const CHANGES_STATE = 1 << 4;
    }
}

/// The start of an instruction's name, and what such instructions do.
const EFFECTS: &[(&str, Effects)] = &[
    ("OpImageRead", Effects::READS_IMAGE),
    ("OpImageWrite", Effects::WRITES_IMAGE),
    ("OpLoad", Effects::READS_OR_WRITES_MEMORY),
    ("OpStore", Effects::READS_OR_WRITES_MEMORY),
    ("OpAtomic", Effects::ATOMIC.union(Effects::CHANGES_STATE)),
    ("OpRayQueryProceed", Effects::CHANGES_STATE),
    ("OpReportIntersection", Effects::CHANGES_STATE),
];

impl Effects {
    pub(super) fn of(lowering: &str) -> Effects {
        let mut all = Effects::empty();
        for &(instruction, effects) in EFFECTS {
            if lowering.contains(instruction) {
                all |= effects;
            }
        }
        all
    }
}
