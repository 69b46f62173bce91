attribute vec3 position, normal; attribute vec2 uv, uv1, uv2, uv3; attribute vec4 tangent, skinIndex, skinWeight;
attribute mat4 instanceMatrix; attribute vec3 instanceColor; attribute __any color;
