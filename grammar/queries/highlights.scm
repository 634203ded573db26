[(prefix) (keyword)] @keyword
[(suffix) (modifier)] @keyword.modifier

[(text) (literal_pattern) (condition)] @string
(regex) @string.regexp
(comment) @comment

(definition) @variable.parameter
(variable) @variable
(pseudo_variable) @variable.builtin
(function) @function.builtin
(number) @number
(format) @string.special

(substitution) @constant.macro
(flag) @attribute

[(operator) (shell_operator) "=="] @operator
["[[" "]]" "{{" "}}" "#"] @punctuation.special
["(" ")"] @punctuation.bracket
[":" ","] @punctuation.delimiter
