// The .abg language. Lines, indentation and comments are the business of src/scanner.c.

// Each of these is the inside of a character class.
const NOT_IN_WORD = String.raw`\p{White_Space}\x00-\x1f\x7f()<>:"@`;
const NOT_IN_NAME = String.raw`${NOT_IN_WORD}/\\,=\[\]`;
const NOT_FIRST = String.raw`#\ufeff`;

const FEATURES = String.raw`\[[^\[\]()"\r\n]*\]`;
const COMMALESS = `[^${NOT_IN_WORD},]`;

/** @type {(rule: RuleOrLiteral) => SeqRule} */
const commaSeparated = (rule) => seq(rule, repeat(seq(",", rule)));

/** @type {(rule: RuleOrLiteral) => SeqRule} */
const listed = (rule) => seq(rule, repeat(seq(optional(","), rule)));

module.exports = grammar({
  name: "abgram",

  externals: ($) => [
    $._sample_start,
    $._assignment_start,
    $._sign_start,
    $._statement_end,
    $._line_break,
    $.comment,
    "(",
    ")",
    $.meaning,
  ],

  extras: ($) => [/[\p{White_Space}\ufeff]/, $._line_break, $.comment],

  rules: {
    // An end without a statement lets error recovery stop there, sparing the next line.
    source_file: ($) => repeat(seq(optional($._statement), $._statement_end)),

    _statement: ($) =>
      choice(
        seq($._sample_start, $.sample),
        seq($._assignment_start, $.assignment),
        seq($._sign_start, choice($.check, $.starred, $.directive)),
      ),

    sample: ($) => $._phrase,
    check: ($) => seq("?", $._claim),
    starred: ($) => seq("*", $._claim),
    // Without a type before it, a brace is part of a word.
    _claim: ($) => choice($._phrase, seq($.annotation, $.meaning)),

    assignment: ($) =>
      seq(
        commaSeparated(field("word", alias($._assigned_word, $.word))),
        ":",
        commaSeparated(seq(field("type", $._type), optional($.meaning))),
      ),

    directive: ($) =>
      choice(
        seq("%learn", $.class),
        seq("%budget", $.number),
        seq("%goal", commaSeparated(field("type", $._type))),
        seq(
          "%feature",
          field("name", $.feature),
          "=",
          listed(field("value", $.feature)),
        ),
        seq("%rules", listed($.rule)),
        seq("%notation", $.notation),
        seq("%type", field("name", $.constant), "=", field("type", $._type)),
        seq("%use", field("path", $.quoted)),
      ),

    class: () => /rigid|([0-9]+|least)-valued|optimal|minimal(-lex)?/,
    number: () => /[0-9][0-9_]*/,
    feature: () => /[\p{Alphabetic}\p{M}\p{N}_+-]+/,
    rule: () => /application|composition|crossed|raising|substitution/,
    notation: () => /lambek|ccg/,

    _phrase: ($) => choice($._structure, $.annotation),
    annotation: ($) =>
      seq(field("phrase", $._structure), ":", field("type", $._type)),
    _structure: ($) => choice($._items, $.application),
    application: ($) =>
      choice(
        seq(field("functor", $._items), ">", field("argument", $._items)),
        seq(field("argument", $._items), "<", field("functor", $._items)),
      ),
    _items: ($) => choice($._item, $.sequence),
    sequence: ($) => seq($._item, repeat1($._item)),
    _item: ($) => choice($.word, $.group),
    group: ($) => seq("(", $._phrase, ")"),

    word: ($) => seq(choice($._bare, $.quoted), optional($.sense)),
    _bare: () => new RegExp(`[^${NOT_IN_WORD}${NOT_FIRST}][^${NOT_IN_WORD}]*`),
    // Here a comma at the end of a word separates it from the next.
    _assigned_word: ($) =>
      seq(choice($._assigned_bare, $.quoted), optional($.sense)),
    _assigned_bare: () =>
      new RegExp(`[^${NOT_IN_WORD}${NOT_FIRST}](,?${COMMALESS})*`),
    quoted: () => /"([^"\\\r\n]|\\["\\/bfnrt]|\\u[0-9A-Fa-f]{4})+"/,
    sense: () => token.immediate(/@[\p{Alphabetic}\p{N}\p{M}]+/),

    _type: ($) => choice($._member, $.chain),
    // How a chain groups depends on %notation, so it is left flat.
    chain: ($) => seq($._member, repeat1(seq(choice("/", "\\"), $._member))),
    _member: ($) =>
      choice(
        $.variable,
        $.generic,
        $.wildcard,
        $.constant,
        alias($.quoted, $.constant),
        $.type_group,
      ),
    type_group: ($) => seq("(", $._type, ")"),
    // Of two tokens that match the same text, the one defined first wins.
    variable: () => /x[0-9]+/,
    constant: () =>
      new RegExp(String.raw`\p{Alphabetic}[^${NOT_IN_NAME}]*(${FEATURES})*`),
    generic: () => /\?\p{Alphabetic}[\p{Alphabetic}\p{N}_']*/,
    wildcard: () => "_",
  },
});
