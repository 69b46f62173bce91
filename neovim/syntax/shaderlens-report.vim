if exists('b:current_syntax')
  finish
endif

syntax match shaderlensHeading /^\S.*/
syntax match shaderlensCode /`[^`]*`/
syntax keyword shaderlensWaste padding unused

highlight default link shaderlensHeading Title
highlight default link shaderlensCode Identifier
highlight default link shaderlensWaste WarningMsg

let b:current_syntax = 'shaderlens-report'
