// How bright a linear colour looks.
float luminance(const in vec3 rgb);
// From linear to the renderer's output colour space.
vec4 linearToOutputTexel(vec4 value);
vec4 LinearTransferOETF(vec4 value);
// From sRGB to linear.
vec4 sRGBTransferEOTF(vec4 value);
// From linear to sRGB.
vec4 sRGBTransferOETF(vec4 value);
// The renderer's tone mapping, where `TONE_MAPPING` is defined.
vec3 toneMapping(vec3 color);
uniform float toneMappingExposure;
vec3 LinearToneMapping(vec3 color);
vec3 ReinhardToneMapping(vec3 color);
vec3 CineonToneMapping(vec3 color);
vec3 ACESFilmicToneMapping(vec3 color);
vec3 AgXToneMapping(vec3 color);
vec3 NeutralToneMapping(vec3 color);
