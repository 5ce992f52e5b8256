// Finds where statements start and end. It goes by the text alone, never by what the parser
// expects, so a broken statement is cut off at the same place as in the real parser.

#include <string.h>

#include "tree_sitter/alloc.h"
#include "tree_sitter/parser.h"

// In the order of `externals` in grammar.js.
typedef enum {
  SAMPLE_START,
  ASSIGNMENT_START,
  SIGN_START,
  STATEMENT_END,
  LINE_BREAK,
  COMMENT,
  OPEN,
  CLOSE,
  MEANING,
} Token;

// All zero between statements.
typedef struct {
  uint32_t in_statement;
  uint32_t indentation;
  int32_t open_brackets;
} Scanner;

enum { TAB_WIDTH = 8, BYTE_ORDER_MARK = 0xfeff };

static bool is_blank(int32_t c) {
  return c == ' ' || c == '\t' || c == '\v' || c == '\f' || c == 0x85 || c == 0xa0 || c == 0x1680 ||
         (c >= 0x2000 && c <= 0x200a) || c == 0x2028 || c == 0x2029 || c == 0x202f || c == 0x205f ||
         c == 0x3000 || c == BYTE_ORDER_MARK;
}

static bool is_one_of(int32_t c, const char *ascii) { return c > 0 && c < 128 && strchr(ascii, c); }

static bool at_line_end(TSLexer *lexer) {
  return lexer->eof(lexer) || lexer->lookahead == '\n' || lexer->lookahead == '\r';
}

static void advance(TSLexer *lexer) { lexer->advance(lexer, false); }

static void pass_line(TSLexer *lexer) {
  while (!at_line_end(lexer)) advance(lexer);
}

typedef struct {
  uint32_t characters;
  uint32_t columns;
} Blanks;

static Blanks pass_blanks(TSLexer *lexer, bool before_token) {
  Blanks blanks = {0, 0};
  for (; is_blank(lexer->lookahead); lexer->advance(lexer, before_token)) {
    blanks.characters++;
    if (lexer->lookahead == '\t') blanks.columns += TAB_WIDTH - blanks.columns % TAB_WIDTH;
    else if (lexer->lookahead != BYTE_ORDER_MARK) blanks.columns++;
  }
  return blanks;
}

// Looks past blank lines and comments. The end of the file counts as not indented.
static uint32_t next_indentation(TSLexer *lexer) {
  while (!lexer->eof(lexer)) {
    uint32_t columns = pass_blanks(lexer, false).columns;
    if (!at_line_end(lexer) && lexer->lookahead != '#') return columns;
    pass_line(lexer);
    advance(lexer);
  }
  return 0;
}

// Stops on the closing quote.
static void pass_quoted(TSLexer *lexer) {
  advance(lexer);
  while (!at_line_end(lexer) && lexer->lookahead != '"') {
    bool escapes = lexer->lookahead == '\\';
    advance(lexer);
    if (escapes && !at_line_end(lexer)) advance(lexer);
  }
}

// Whether words with commas between them lead up to a colon.
static bool is_assignment(TSLexer *lexer) {
  for (;;) {
    uint32_t length = 0;
    int32_t last = 0;
    while (!at_line_end(lexer) && !is_blank(lexer->lookahead) &&
           !is_one_of(lexer->lookahead, "()<>:")) {
      if (lexer->lookahead == '"') pass_quoted(lexer);
      if (at_line_end(lexer)) return false;
      last = lexer->lookahead;
      length++;
      advance(lexer);
    }
    pass_blanks(lexer, false);
    if (lexer->lookahead == ':') return true;
    if (last != ',' || length == 1 || lexer->lookahead == '#') return false;
  }
}

static bool found(TSLexer *lexer, Token token) {
  lexer->result_symbol = token;
  return true;
}

static bool scan_comment(TSLexer *lexer, Blanks before) {
  bool starts_line = lexer->get_column(lexer) == before.characters;
  advance(lexer);
  bool stands_free = before.characters > 0 && (is_blank(lexer->lookahead) || at_line_end(lexer));
  if (!starts_line && !stands_free) return false;
  pass_line(lexer);
  return found(lexer, COMMENT);
}

static bool scan_line_end(Scanner *scanner, TSLexer *lexer) {
  if (!scanner->in_statement && lexer->eof(lexer)) return false;
  advance(lexer);
  lexer->mark_end(lexer);
  if (!scanner->in_statement ||
      (scanner->open_brackets > 0 && next_indentation(lexer) > scanner->indentation)) {
    return found(lexer, LINE_BREAK);
  }
  *scanner = (Scanner){0};
  return found(lexer, STATEMENT_END);
}

// It goes on over more deeply indented lines, as a bracket does.
static bool scan_meaning(Scanner *scanner, TSLexer *lexer) {
  advance(lexer);
  while (lexer->lookahead != '}') {
    bool ends_line = at_line_end(lexer);
    if (lexer->lookahead == '{') return false;
    advance(lexer);
    if (ends_line && next_indentation(lexer) <= scanner->indentation) return false;
  }
  advance(lexer);
  return found(lexer, MEANING);
}

// The token is empty: it only tells the parser what follows.
static bool scan_start(Scanner *scanner, TSLexer *lexer, Blanks before) {
  *scanner = (Scanner){.in_statement = true, .indentation = before.columns};
  lexer->mark_end(lexer);
  if (is_one_of(lexer->lookahead, "?*%")) return found(lexer, SIGN_START);
  return found(lexer, is_assignment(lexer) ? ASSIGNMENT_START : SAMPLE_START);
}

bool tree_sitter_abgram_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
  Scanner *scanner = payload;
  Blanks before = pass_blanks(lexer, true);
  if (at_line_end(lexer)) return scan_line_end(scanner, lexer);
  if (lexer->lookahead == '#') return scan_comment(lexer, before);
  if (!scanner->in_statement) return scan_start(scanner, lexer, before);
  // Only the parser knows whether a brace follows a type, or starts a word.
  if (lexer->lookahead == '{' && valid[MEANING]) return scan_meaning(scanner, lexer);
  if (!is_one_of(lexer->lookahead, "()")) return false;
  bool opens = lexer->lookahead == '(';
  scanner->open_brackets += opens ? 1 : -1;
  advance(lexer);
  return found(lexer, opens ? OPEN : CLOSE);
}

void *tree_sitter_abgram_external_scanner_create(void) { return ts_calloc(1, sizeof(Scanner)); }

void tree_sitter_abgram_external_scanner_destroy(void *payload) { ts_free(payload); }

unsigned tree_sitter_abgram_external_scanner_serialize(void *payload, char *buffer) {
  memcpy(buffer, payload, sizeof(Scanner));
  return sizeof(Scanner);
}

void tree_sitter_abgram_external_scanner_deserialize(void *payload, const char *buffer,
                                                     unsigned length) {
  *(Scanner *)payload = (Scanner){0};
  if (length == sizeof(Scanner)) memcpy(payload, buffer, length);
}
