//! What a builtin does besides giving a result. It follows from the instructions of its row.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug)]
    pub struct Effects: u16 {
        const READS_IMAGE = 1;
        const WRITES_IMAGE = 1 << 1;
        const READS_OR_WRITES_MEMORY = 1 << 2;
        const ATOMIC = 1 << 3;
        /// It may have a result, but does more than compute that.
        const CHANGES_STATE = 1 << 4;
        /// For other threads, of whatever scope.
        const WAITS = 1 << 5;
        const EMITS_VERTEX = 1 << 6;
        /// Nothing after it runs.
        const ENDS = 1 << 7;
        /// It compares the pixels of a quad.
        const DERIVES = 1 << 8;
        /// It derives too, unless it is given a level or gradients.
        const SAMPLES = 1 << 9;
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
    ("OpControlBarrier", Effects::WAITS),
    ("OpEmitVertex", Effects::EMITS_VERTEX),
    ("OpEmitStreamVertex", Effects::EMITS_VERTEX),
    ("OpIgnoreIntersection", Effects::ENDS),
    ("OpTerminateRay", Effects::ENDS),
    ("OpDPd", Effects::DERIVES),
    ("OpFwidth", Effects::DERIVES),
    ("OpImageQueryLod", Effects::DERIVES),
    ("OpImageSample", Effects::SAMPLES),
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
