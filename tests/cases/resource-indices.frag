// glslang: -V -S frag
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D images[];
layout(binding = 1) uniform sampler nearest;
layout(binding = 2) buffer Tints { vec4 tint; } tints[];
layout(location = 0) in Varyings { vec2 uv; flat int id; } varyings;
layout(location = 0) out vec4 color;
void main() {
    color = tints[varyings.id].tint; // warning: non-uniform-index
    color += texture(nonuniformEXT(sampler2D(images[varyings.id], nearest)), varyings.uv);
    nonuniformEXT int marked = varyings.id;
    color += texture(sampler2D(images[marked], nearest), varyings.uv);
}
