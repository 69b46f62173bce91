use super::*;

const WHOLE: &str = "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT | DENY_HULL_SHADER_ROOT_ACCESS), \
    CBV(b0, space = 1, flags = DATA_STATIC), RootConstants(num32BitConstants = 3, b10), \
    DescriptorTable(SRV(t1, numDescriptors = 8), UAV(u1, numDescriptors = unbounded), \
    visibility = SHADER_VISIBILITY_PIXEL), StaticSampler(s2, mipLODBias = -0.5f, filter = FILTER_ANISOTROPIC)";

fn bindings(text: &str) -> Result<Bindings, Mistake> {
    Bindings::of(&parse(text)?)
}

#[test]
fn each_clause_binds_its_registers() {
    let show = |binding: &Binding| {
        format!(
            "{}{} space{}",
            binding.class.letter(),
            binding.registers.start,
            binding.space
        )
    };
    let bound = Vec::from_iter(bindings(WHOLE).unwrap().all.iter().map(show));
    assert_eq!(
        bound,
        [
            "b0 space1",
            "b10 space0",
            "t1 space0",
            "u1 space0",
            "s2 space0"
        ]
    );
}

#[test]
fn a_mistake_is_marked_at_its_word() {
    for (text, marked, message) in [
        ("CBV(b0) SRV(t0)", "SRV", "expected `,`"),
        ("CBV(t0)", "t0", "takes a `b` register"),
        ("CBV(b0, spaec = 1)", "spaec", "`space`"),
        (
            "RootConstants(b0)",
            "RootConstants",
            "needs `num32BitConstants`",
        ),
        (
            "SRV(t1), DescriptorTable(SRV(t0, numDescriptors = 2))",
            "SRV",
            "binds `t1` twice",
        ),
    ] {
        let mistake = bindings(text).unwrap_err();
        assert_eq!(&text[mistake.range], marked);
        assert!(mistake.message.contains(message), "{}", mistake.message);
    }
}

#[test]
fn a_text_past_the_limit_is_refused() {
    let mistake = parse(&" ".repeat(70_000)).unwrap_err();
    assert!(mistake.message.contains("root signature"), "{mistake:?}");
}

#[test]
fn damaged_signatures_are_marked_within_their_text() {
    let mut random = fastrand::Rng::with_seed(19);
    for _ in 0..3_000 {
        let damaged = crate::fixture::damaged(WHOLE, "(),=|-. é9tb", &mut random);
        crate::fuzzing::root_signature(damaged.as_bytes());
    }
}
