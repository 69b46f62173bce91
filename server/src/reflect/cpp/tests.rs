use crate::fixture::damaged;
use crate::fuzzing::host_structs;

const HEADER: &str = "#define COUNT 2
namespace game { constexpr int LIGHTS = COUNT * (1 + 1);
enum class Mode : uint8_t { Off, On };
struct alignas(16) Vec3 { float x, y, z; Vec3() : x(0) {} float length() const; };
using float3 = Vec3; typedef struct { unsigned short a[3]; } Shorts;
struct Last { public: static const int N = 1; Mode mode; float3 at; Shorts s; union { double d; char c; };
    alignas(8) float weights[LIGHTS][N] = {}; }; }";

/// The members of the last struct with their offsets, and its size.
fn last(text: &str) -> String {
    let host = host_structs(text.as_bytes()).pop().unwrap();
    let members = host
        .members
        .iter()
        .map(|member| format!("{}@{} ", member.name, member.offset));
    members
        .chain([host
            .extent
            .map_or("?".into(), |extent| extent.size.to_string())])
        .collect()
}

#[test]
fn members_lie_by_their_own_types() {
    assert_eq!(last(HEADER), "mode@0 at@16 s@32 weights@48 64");
}

#[test]
fn what_takes_more_of_the_language_is_unknown() {
    for (text, known) in [
        ("struct S { int a; glm::vec3 b; int c; };", "a@0 ?"),
        ("struct S { int a; int b : 3; };", "a@0 ?"),
        ("struct S { int a; long b; };", "a@0 ?"),
        ("struct S { int a; float *b; };", "a@0 ?"),
        ("struct S { int a; PAD(3); int b; };", "a@0 ?"),
        ("struct B { int a; }; struct S : B { int b; };", "?"),
        ("struct S { int a; virtual void f(); };", "?"),
        ("#pragma pack(1)\nstruct S { char a; int b; };", "?"),
    ] {
        assert_eq!(last(text), known, "{text}");
    }
}

#[test]
fn damaged_headers_keep_members_within_their_structs() {
    let mut random = fastrand::Rng::with_seed(19);
    for _ in 0..2_000 {
        crate::fuzzing::cpp(damaged(HEADER, "{}()[];:,=*<9é ", &mut random).as_bytes());
    }
}
