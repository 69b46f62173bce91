#ifndef UNITY_INSTANCING_INCLUDED
#define UNITY_INSTANCING_INCLUDED
#include "HLSLSupport.cginc"

#if defined(INSTANCING_ON) || defined(PROCEDURAL_INSTANCING_ON) || defined(STEREO_INSTANCING_ON) \
    || defined(UNITY_INSTANCING_ENABLED) || defined(UNITY_PROCEDURAL_INSTANCING_ENABLED) || defined(UNITY_STEREO_INSTANCING_ENABLED)
#define UNITY_VERTEX_INPUT_INSTANCE_ID uint instanceID : SV_InstanceID;
#else
// Declares the instance's number among a stage's inputs.
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#endif
// Makes the instance's own values current. It comes first in a stage.
#define UNITY_SETUP_INSTANCE_ID(input)
// Hands the instance's number to the next stage.
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#define UNITY_GET_INSTANCE_ID(input) 0
#if defined(STEREO_INSTANCING_ON) || defined(UNITY_STEREO_INSTANCING_ENABLED)
#define UNITY_VERTEX_OUTPUT_STEREO uint stereoTargetEyeIndex : SV_RenderTargetArrayIndex;
#elif defined(STEREO_MULTIVIEW_ON) || defined(UNITY_STEREO_MULTIVIEW_ENABLED)
#define UNITY_VERTEX_OUTPUT_STEREO float stereoTargetEyeIndex : BLENDWEIGHT0;
#else
// Declares the eye among a stage's outputs.
#define UNITY_VERTEX_OUTPUT_STEREO
#endif
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(input, output)
// Makes the eye current in a stage after the vertex shader.
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)

// Opens the properties of which each instance has its own.
#define UNITY_INSTANCING_BUFFER_START(buffer) CBUFFER_START(buffer)
#define UNITY_INSTANCING_BUFFER_END(buffer) CBUFFER_END
// Declares a property of which each instance has its own.
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
// The current instance's value of a property.
#define UNITY_ACCESS_INSTANCED_PROP(buffer, name) name

#endif
