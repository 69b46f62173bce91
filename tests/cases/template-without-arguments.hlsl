// dxc: -T ps_6_6 -E main
template <typename T> struct Box { T value; Box copy() { Box twin = { value }; return twin; } };
struct Crate : Box<float> { float inner() { Box base = { 1 }; return base.value; } };
template <typename T = float> struct Tin { T value; };
float4 main() : SV_Target {
    Box<float> full = { 1 };
    Tin usual = { 1 };
    Box empty; // error: template-arguments
    return full.copy().value;
}
