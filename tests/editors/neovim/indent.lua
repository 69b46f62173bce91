local t = require("harness")

local samples = {
  hlsl = [==[
struct Input
{
    float4 position : SV_Position; // {
    UNITY_VERTEX_OUTPUT_STEREO
    float2 uv : TEXCOORD0;
};
cbuffer Scene : register(b0) {
    float4 tint;
}
static const float weights[] = {
    0.25,
    0.75,
};
template <typename T>
T Twice(T value) { return 2 * value; }

[RootSignature("(")]
[numthreads(8, 8, 1)]
float4 main(Input input,
            uint id : ID) : SV_Target
{
    float sum = 1 +
        2;
    [unroll]
    for (int i = 0; i < 2; i++)
        if (i > 0)
            sum += i;
#if FAST
    if (sum > 0) {
#else
    if (sum > 1) {
#endif
        discard;
    } else {
        sum = 0;
    }
    switch (id)
    {
        case 0:
            break;
        default:
            sum = id > 1 ? 1 : 0;
    }
    return sum;
}]==],
  frag = [[
#version 450
layout(set = 0, binding = 0)
uniform Scene {
    vec4 tint;
} scene;
layout(location = 0) out vec4 colour;
void main()
{
    if (true)
        colour = scene.tint;
    else
        colour = vec4(
            0
        );
}]],
}

for suffix, sample in pairs(samples) do
  t.test("gg=G indents a ." .. suffix, function()
    t.open("flat." .. suffix, (sample:gsub("\n +", "\n")))
    vim.bo.shiftwidth, vim.bo.expandtab = 4, true
    vim.cmd("silent normal gg=G")
    t.contains(t.text(), sample)
  end)
end
