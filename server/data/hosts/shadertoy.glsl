uniform vec3 iResolution, iChannelResolution[4]; uniform vec4 iMouse, iDate; uniform int iFrame;
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform __any iChannel0, iChannel1, iChannel2, iChannel3;
