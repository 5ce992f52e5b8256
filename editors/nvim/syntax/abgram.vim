if exists('b:current_syntax')
  finish
endif

" Where two items start in the same column, the later definition wins.
syntax case match
syntax sync minlines=50

" Phrases. Words are matched whole, so that the # of C# starts nothing.
syntax match abgramWord /[^[:space:]()<>:"@]\+/ contained
syntax match abgramBadWord /#[^[:space:]()<>:"@]*/ contained
syntax match abgramMark /[<>]/ contained
syntax match abgramSense /@[^[:space:][:punct:]]\+/ contained
syntax match abgramQuoted /"\%([^"\\]\|\\.\)*"\=/ contained contains=abgramEscape
syntax match abgramEscape /\\\%(["\\/bfnrt]\|u\x\{4}\)/ contained
syntax region abgramBracket matchgroup=abgramDelimiter start=/(/ end=/)/ contained
      \ contains=@abgramPhrase,abgramBracketType
syntax cluster abgramPhrase
      \ contains=abgramWord,abgramBadWord,abgramMark,abgramSense,abgramQuoted,abgramBracket,abgramComment

" Types.
syntax match abgramConstant /[^[:space:]()<>:"@/\\,=[\]#][^[:space:]()<>:"@/\\,=[\]]*\%(\[[^[\]()"]*\]\)*/ contained
syntax match abgramConstant /"\%([^"\\]\|\\.\)*"\=/ contained
syntax match abgramVariable /\%(x\d\+\|_\)[^[:space:]()/\\,]\@!/ contained
syntax match abgramVariable /?[^[:space:]()<>:"@/\\,=[\]{]\+/ contained
syntax region abgramMeaning start=/{/ end=/}/ contained
syntax match abgramSlash /[/\\]/ contained
syntax region abgramTypeBracket matchgroup=abgramDelimiter start=/(/ end=/)/ contained
      \ contains=@abgramType
syntax region abgramLineType matchgroup=abgramDelimiter start=/:/ end=/$/ contained
      \ contains=@abgramType,abgramMeaning
syntax region abgramBracketType matchgroup=abgramDelimiter start=/:/ end=/\ze)/ contained
      \ contains=@abgramType
syntax cluster abgramType
      \ contains=abgramConstant,abgramVariable,abgramSlash,abgramTypeBracket,abgramComment

" Statements.
syntax region abgramSample start=/\S/ end=/$/ contained contains=@abgramPhrase,abgramLineType

let s:word = '\%([^[:space:]()<>:"@#][^[:space:]()<>:"@]*\|"\%([^"\\]\|\\.\)*"\)\%(@[^[:space:][:punct:]]\+\)\='
execute 'syntax region abgramAssignment start=/\ze' . s:word . '\%(,\s\+' . s:word . '\)*\s*:/ end=/$/'
      \ 'contained contains=abgramAssigned,abgramQuoted,abgramSense,abgramLineType'
unlet s:word
syntax match abgramAssigned /\%(\%(,\s\)\@![^[:space:]()<>:"@]\)\+/ contained

syntax region abgramCheck matchgroup=abgramCheckSign start=/[?*]/ end=/$/ contained
      \ contains=@abgramPhrase,abgramLineType

syntax region abgramDirective matchgroup=abgramBadKeyword start=/%\S*/ end=/$/ contained
      \ contains=abgramComment
syntax region abgramDirective matchgroup=abgramKeyword start=/%\%(learn\|budget\|notation\|use\)\>/ end=/$/
      \ contained contains=abgramSetting,abgramQuoted,abgramComment
syntax region abgramDirective matchgroup=abgramKeyword start=/%\%(goal\|type\)\>/ end=/$/
      \ contained contains=@abgramType
syntax region abgramDirective matchgroup=abgramKeyword start=/%feature\>/ end=/$/
      \ contained contains=abgramFeature,abgramComment
syntax region abgramDirective matchgroup=abgramKeyword start=/%rules\>/ end=/$/
      \ contained contains=abgramRule,abgramComment
syntax match abgramFeature /[^[:space:],=#]\+/ contained
syntax keyword abgramRule contained application composition crossed raising substitution
syntax match abgramSetting contained
      \ /\s\@1<=\%(rigid\|\%(\d\+\|least\)-valued\|optimal\|minimal\%(-lex\)\=\|lambek\|ccg\|\d\+\)\S\@!/

syntax match abgramComment /^\s*#.*\|\s\@1<=#\%(\s.*\)\=$/ contains=@Spell

" A line and the deeper lines after it. Its end closes any bracket left open, so a typo
" never colours the rest of the file.
syntax region abgramBlock start=/^\z(\s*\)\ze[^[:space:]#]/ end=/\n\%(\z1\s\|\s*\%(#\|$\)\)\@!/ keepend
      \ contains=abgramSample,abgramAssignment,abgramCheck,abgramDirective,abgramComment,abgramBlock

highlight default link abgramAssigned Function
highlight default link abgramBadKeyword Error
highlight default link abgramBadWord Error
highlight default link abgramCheckSign Special
highlight default link abgramComment Comment
highlight default link abgramConstant Type
highlight default link abgramDelimiter Delimiter
highlight default link abgramEscape SpecialChar
highlight default link abgramFeature Constant
highlight default link abgramKeyword PreProc
highlight default link abgramMark Special
highlight default link abgramMeaning String
highlight default link abgramQuoted String
highlight default link abgramRule Constant
highlight default link abgramSense Number
highlight default link abgramSetting Constant
highlight default link abgramSlash Operator
highlight default link abgramVariable Identifier

let b:current_syntax = 'abgram'
