// glslang: -V -S frag
#version 450
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform Draw { int taps; };
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int kind;
layout(location = 0) out vec4 color;
float edge(float x) {
    return fwidth(x); // hint: divergent-derivative
}
void main() {
    color = texture(image, uv);
    for (int i = 0; i < taps; ++i) color += texture(image, uv * float(i));
    if (color.r > 0.5) color += textureLod(image, uv, 0.0) + edge(uv.x);
    for (vec2 at = uv; color.g < 1.0; at *= 0.5) {
        color += texture(image, at); // hint: divergent-derivative
    }
    color += texture(image, uv.yx);
    if (uv.x > 0.5) discard;
    color += dFdx(uv.y); // hint: divergent-derivative
}
