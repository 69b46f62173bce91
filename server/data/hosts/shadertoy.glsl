precision highp float;
precision highp int;
precision mediump sampler3D;
#define HW_PERFORMANCE 1
// The size of the image in pixels. `z` is a pixel's aspect ratio.
uniform vec3 iResolution;
// The seconds since the shader started.
uniform float iTime;
// The seconds that the last frame took.
uniform float iTimeDelta;
uniform float iFrameRate, iSampleRate;
// The number of this frame.
uniform int iFrame;
// The pixel under the mouse while a button is down, and the one that was clicked.
uniform vec4 iMouse;
// The year, the month, the day, and the seconds since midnight.
uniform vec4 iDate;
// An input: a 2D texture, a volume or a cube.
uniform __any iChannel0, iChannel1, iChannel2, iChannel3;
// The size of each input in pixels.
uniform vec3 iChannelResolution[4];
// The seconds that each input has played.
uniform float iChannelTime[4];
