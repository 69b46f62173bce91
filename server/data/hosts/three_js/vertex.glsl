// From the object to the world.
uniform mat4 modelMatrix;
// From the object to the view.
uniform mat4 modelViewMatrix;
// From the view to clip space.
uniform mat4 projectionMatrix;
// Takes normals from the object to the view.
uniform mat3 normalMatrix;
uniform sampler2D morphTexture;
// The vertex in the object's space.
in vec3 position;
in vec3 normal;
in vec2 uv, uv1, uv2, uv3;
in vec4 tangent, skinIndex, skinWeight;
// Of an `InstancedMesh`.
in mat4 instanceMatrix;
in vec3 instanceColor;
// It has three components or four, as the geometry has.
in __any color;
