// glslang:
#version 330 core
uniform sampler2D scene;
uniform vec2 stride;
in vec2 uv;
out vec4 result;

void main() {
    vec3 streak; // has no starting value
    for (int tap = 0; tap < 6; ++tap) {
        vec3 seen = texture(scene, uv + stride * float(tap)).rgb;
        streak += seen; // warning: unset-value (adds to an undefined value)
    }
    result = vec4(streak / 6.0, 1.0);
}
