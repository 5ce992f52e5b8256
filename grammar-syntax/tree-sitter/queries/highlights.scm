; Where two patterns capture the same text, the later one wins.

(comment) @comment

["%learn" "%budget" "%goal" "%feature" "%rules" "%notation" "%type" "%use"] @keyword.directive
[(class) (notation) (feature) (rule)] @constant.builtin
(number) @number

["?" "*"] @keyword
[">" "<"] @punctuation.special
["/" "\\" "=" ":"] @operator
"," @punctuation.delimiter
["(" ")"] @punctuation.bracket

(assignment (word) @function)
(quoted) @string
(sense) @number

(constant) @type
[(variable) (generic)] @variable.parameter
(wildcard) @variable.builtin
(meaning) @string.special
