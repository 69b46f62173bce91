" Only what needs no analysis. The server's semantic tokens colour the names.
if exists('b:current_syntax')
  finish
endif

syntax keyword hlslStatement break case continue default discard do else for if return switch while
syntax keyword hlslStructure cbuffer class enum interface namespace struct tbuffer template typedef typename
syntax keyword hlslModifier centroid column_major const export extern globallycoherent groupshared in inline
syntax keyword hlslModifier inout nointerpolation noperspective out packoffset precise register row_major
syntax keyword hlslModifier snorm static uniform unorm volatile
syntax keyword hlslBoolean true false
syntax keyword hlslType void vector matrix SamplerState SamplerComparisonState
syntax match hlslType /\v<%(bool|u?int|half|float|double|min1[026]%(float|u?int))%(\d\d_t)?%([1-4]%(x[1-4])?)?>/
syntax match hlslType /\v<%(RW)?%(Texture%([123]D|Cube)%(MS)?%(Array)?|%(Structured|ByteAddress|Constant)?Buffer)>/
syntax match hlslNumber /\v\c<%(0x\x+|\d+\.?\d*%(e[-+]?\d+)?)[fhlu]*/
syntax match hlslDirective /^\s*#\s*\w\+/
syntax region hlslString start=/"/ skip=/\\./ end=/"/ oneline
syntax region hlslComment start=+/\*+ end=+\*/+ contains=@Spell
syntax match hlslComment +//.*+ contains=@Spell
syntax sync ccomment hlslComment

highlight default link hlslStatement Statement
highlight default link hlslStructure Structure
highlight default link hlslModifier StorageClass
highlight default link hlslBoolean Boolean
highlight default link hlslType Type
highlight default link hlslNumber Number
highlight default link hlslDirective PreProc
highlight default link hlslString String
highlight default link hlslComment Comment

let b:current_syntax = 'hlsl'
