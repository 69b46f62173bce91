if exists('b:current_syntax')
  finish
endif

runtime! syntax/hlsl.vim
syntax keyword shaderlabKeyword Shader Properties SubShader Pass Tags Name LOD Fallback UsePass
syntax keyword shaderlabKeyword Blend BlendOp ColorMask Cull Stencil ZTest ZWrite
syntax keyword shaderlabProgram CGPROGRAM CGINCLUDE ENDCG HLSLPROGRAM HLSLINCLUDE ENDHLSL

highlight default link shaderlabKeyword Keyword
highlight default link shaderlabProgram PreProc

let b:current_syntax = 'shaderlab'
