precision highp float;
precision highp int;
precision highp sampler3D; precision highp sampler2DArray;
precision highp sampler2DShadow; precision highp samplerCubeShadow; precision highp sampler2DArrayShadow;
precision highp isampler2D; precision highp isampler3D; precision highp isamplerCube; precision highp isampler2DArray;
precision highp usampler2D; precision highp usampler3D; precision highp usamplerCube; precision highp usampler2DArray;
#define HIGH_PRECISION
// From the world to the view.
uniform mat4 viewMatrix;
// The camera's position in the world.
uniform vec3 cameraPosition;
uniform bool isOrthographic;
