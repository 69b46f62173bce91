if exists('b:current_syntax')
  finish
endif

syntax match spirvNumber /\v-?<%(0x\x+|\d+%(\.\d+)?%(e[-+]?\d+)?)>/
syntax match spirvOpcode /\<Op\u\w*/
syntax match spirvId /%[[:alnum:]_.]\+/
syntax region spirvString start=/"/ skip=/\\./ end=/"/
syntax match spirvComment /;.*/

highlight default link spirvNumber Number
highlight default link spirvOpcode Statement
highlight default link spirvId Identifier
highlight default link spirvString String
highlight default link spirvComment Comment

let b:current_syntax = 'spirv'
