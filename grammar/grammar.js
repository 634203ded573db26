/**
 * @file Directives of LLVM's FileCheck and lit, in comments of any language or in bare text.
 *
 * Everything is line-local. FileCheck finds the end of a block before it reads the inside, so
 * src/scanner.c looks ahead to pick the kind of each block, and a half-typed one gets a node of
 * its own instead of sending the parser into error recovery.
 */

/// <reference types="tree-sitter-cli/dsl" />

const name = /\$?[A-Za-z_][A-Za-z0-9_]*/;
const restOfLine = token(prec(-1, /[^\r\n]+/));

module.exports = grammar({
  name: 'filecheck',

  extras: () => [/[ \t]/],

  // In the order of `enum Token` in src/scanner.c.
  externals: ($) => [
    $.prefix,
    $._run_keyword,
    $._condition_keyword,
    $._comment_keyword,
    $._prose,
    $.text,
    $._regex_open,
    $._block_regex,
    $._capture_open,
    $._capture_regex,
    $._use_open,
    $._numeric_open,
    $._line_open,
    $._unclosed_open,
    $._unbalanced_open,
    $.malformed_block,
    $._error_recovery,
  ],

  rules: {
    source_file: ($) => seq(repeat(seq(optional($._line), /[\r\n]/)), optional($._line)),

    _line: ($) => choice($._entry, seq(repeat1($._prose), optional($._entry))),

    _entry: ($) => choice($.directive, $.run_line, $.condition_line, $.comment_line),

    // FileCheck's directives

    directive: ($) =>
      seq(
        $.prefix,
        optional($.suffix),
        choice(
          seq(':', optional($.pattern)),
          seq($.modifier, ':', optional(alias(restOfLine, $.literal_pattern))),
        ),
      ),

    suffix: () => /-(NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-[0-9]+)/,

    modifier: () => /\{[^}\r\n]*\}/,

    comment_line: ($) =>
      seq(alias($._comment_keyword, $.keyword), ':', optional(alias(restOfLine, $.comment))),

    pattern: ($) => choice($._broken_block, seq(repeat1($._piece), optional($._broken_block))),

    _piece: ($) =>
      choice(
        $.text,
        $.regex_block,
        $.capture,
        $.use,
        $.numeric_block,
        $.line_block,
        $.malformed_block,
      ),

    regex_block: ($) =>
      seq(alias($._regex_open, '{{'), optional(alias($._block_regex, $.regex)), '}}'),

    capture: ($) =>
      seq(
        alias($._capture_open, '[['),
        $._definition,
        optional(alias($._capture_regex, $.regex)),
        ']]',
      ),

    use: ($) => seq(alias($._use_open, '[['), $.variable, ']]'),

    _definition: ($) => seq(alias($.variable, $.definition), ':'),

    variable: () => name,

    // A block with no end takes the rest of its line. Its name is kept, for navigation.
    _broken_block: ($) => choice($.unclosed_block, $.unbalanced_block),

    unclosed_block: ($) => seq($._unclosed_open, optional($._broken_name), optional(restOfLine)),

    unbalanced_block: ($) =>
      seq($._unbalanced_open, optional($._broken_name), optional(restOfLine)),

    _broken_name: ($) => seq(optional('#'), choice($._definition, $.variable)),

    // Numbers

    numeric_block: ($) =>
      seq(
        alias($._numeric_open, '[['),
        '#',
        optional(seq($.format, ',')),
        optional($._definition),
        optional(seq(optional('=='), $._expression)),
        ']]',
      ),

    line_block: ($) =>
      seq(
        alias($._line_open, '[['),
        choice($.pseudo_variable, alias($._line_offset, $.binary_expression)),
        ']]',
      ),

    _line_offset: ($) => seq($.pseudo_variable, $.operator, $.number),

    format: () => /%#?(\.[0-9]+)?[udxX]?/,

    _expression: ($) => choice($._operand, $.binary_expression),

    binary_expression: ($) => seq($._expression, $.operator, $._operand),

    _operand: ($) =>
      choice(
        $.variable,
        $.pseudo_variable,
        $.number,
        $.call_expression,
        $.parenthesized_expression,
      ),

    call_expression: ($) =>
      seq(alias($.variable, $.function), '(', $._expression, repeat(seq(',', $._expression)), ')'),

    parenthesized_expression: ($) => seq('(', $._expression, ')'),

    operator: () => /[+-]/,

    pseudo_variable: () => /@[A-Za-z_][A-Za-z0-9_]*/,

    number: () => /-?[0-9][0-9A-Za-z]*/,

    // lit's directives

    run_line: ($) => seq(alias($._run_keyword, $.keyword), ':', optional($.command)),

    command: ($) => repeat1(choice($.substitution, $.flag, $.shell_operator, $._shell_word)),

    substitution: () =>
      token(choice(/%[/:]?[A-Za-z_][A-Za-z0-9_]*/, /%\{[^}\s]*\}/, /%\(line[^)\s]*\)/, /%[%{}]/)),

    flag: () => token(prec(1, /--?[A-Za-z][A-Za-z0-9_-]*/)),

    shell_operator: () => /[|&;<>\\]+/,

    _shell_word: () => token(choice(/[^\s%|&;<>\\]+/, '%')),

    condition_line: ($) =>
      seq(alias($._condition_keyword, $.keyword), ':', optional(alias(restOfLine, $.condition))),
  },
});
