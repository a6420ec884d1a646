#include "io/layouts/json_scanner.h"

#include <ctype.h>

#include "grid/encoding.h"
#include "io/read/options.h"

enum { LONGEST_ROW_STRING = 9 };

void json_scanner_reset(JsonScanner *scanner) { *scanner = (JsonScanner){.unescaped = scanner->unescaped}; }

static JsonToken refuse(JsonScanner *scanner, const char *error) {
    scanner->error = error;
    return TOKEN_BAD;
}

static JsonToken refuse_token(JsonScanner *scanner) {
    static const char *const errors[] = {[EXPECT_VALUE] = "a value is expected",
                                         [EXPECT_FIRST_ELEMENT] = "a value is expected",
                                         [EXPECT_ELEMENT] = "a value is expected",
                                         [EXPECT_FIRST_KEY] = "a key is expected",
                                         [EXPECT_KEY] = "a key is expected",
                                         [EXPECT_COLON] = "a colon is expected",
                                         [EXPECT_COMMA] = "a comma or a closing bracket is expected",
                                         [EXPECT_NOTHING] = "text follows the value"};
    return refuse(scanner, errors[scanner->expectation]);
}

static JsonToken end_value(JsonScanner *scanner, JsonToken token) {
    scanner->expectation = scanner->depth ? EXPECT_COMMA : EXPECT_NOTHING;
    return token;
}

// ---- Strings

// The first quote, backslash or control character, or `end`.
static const char *find_special(const char *at, const char *end, char quote) {
    for (; end - at >= 16; at += 16) {
        Bytes16 bytes;
        uint64_t halves[2];
        memcpy(&bytes, at, sizeof bytes);
        SignedBytes16 found = (bytes == (uint8_t)quote) | (bytes == '\\') | (bytes < ' ');
        memcpy(halves, &found, sizeof halves);
        _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the first byte must be the lowest");
        if (halves[0]) return at + __builtin_ctzll(halves[0]) / 8;
        if (halves[1]) return at + 8 + __builtin_ctzll(halves[1]) / 8;
    }
    while (at < end && *at != quote && *at != '\\' && (uint8_t)*at >= ' ') at++;
    return at;
}

// Each half of a surrogate pair is encoded apart. No cell and no usual name lies past U+FFFF.
static void add_utf8(Buffer *out, unsigned point) {
    if (point >= 0x800) buffer_add_char(out, (char)(0xe0 | point >> 12));
    if (point >= 0x80) buffer_add_char(out, (char)(point >= 0x800 ? 0x80 | (point >> 6 & 0x3f) : 0xc0 | point >> 6));
    buffer_add_char(out, (char)(point >= 0x80 ? 0x80 | (point & 0x3f) : point));
}

// Returns the size of the escape at `at`, 0 if the text ends within it, or -1 if it is bad.
static int add_escape(Buffer *out, const char *at, const char *end) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    if (end - at < 2) return 0;
    if (at[1] != 'u') {
        if (!is_one_of(at[1], letters)) return -1;
        buffer_add_char(out, meanings[strchr(letters, at[1]) - letters]);
        return 2;
    }
    unsigned point = 0;
    for (const char *c = at + 2; c < at + 6; c++) {
        if (c == end) return 0;
        if (!isxdigit((unsigned char)*c)) return -1;
        point = 16 * point + (unsigned)(is_digit(*c) ? *c - '0' : (*c | ' ') - 'a' + 10);
    }
    // The second half of a surrogate pair replaces the first, which was written as three bytes.
    const uint8_t *first = out->size >= 3 ? (const uint8_t *)out->data + out->size - 3 : NULL;
    if (point >> 10 == 0xdc00 >> 10 && first && first[0] == 0xed && first[1] >> 4 == 0xa) {
        point = 0x10000 + ((first[1] & 15U) << 16 | (first[2] & 63U) << 10 | (point & 0x3ff));
        out->size -= 3;
        buffer_add_char(out, (char)(0xf0 | point >> 18));
        for (int shift = 12; shift >= 0; shift -= 6) buffer_add_char(out, (char)(0x80 | (point >> shift & 63)));
    } else add_utf8(out, point);
    return 6;
}

static JsonToken scan_string(JsonScanner *scanner, Span *rest, bool is_cut) {
    char quote = *rest->start;
    const char *start = rest->start + 1, *at = find_special(start, rest->end, quote);
    scanner->text = (Span){start, at};
    if (at < rest->end && *at == '\\') {
        Buffer *out = &scanner->unescaped;
        out->size = 0;
        buffer_add(out, start, (size_t)(at - start));
        while (at < rest->end && *at == '\\') {
            int size = add_escape(out, at, rest->end);
            if (size < 0) return refuse(scanner, "a string has a bad escape");
            start = size ? at + size : rest->end;
            at = find_special(start, rest->end, quote);
            buffer_add(out, start, (size_t)(at - start));
        }
        scanner->text = buffer_span(out);
    }
    if (at == rest->end) return is_cut ? TOKEN_TEXT_ENDS : refuse(scanner, "the line ends within a string");
    if (*at != quote) return refuse(scanner, "a string holds a control character");
    rest->start = at + 1;
    return TOKEN_STRING;
}

// ---- Numbers and words

static const char *skip_digits(const char *at, const char *end) {
    while (at < end && is_digit(*at)) at++;
    return at;
}

static bool is_number(Span word) {
    const char *at = word.start + starts_with(word, "-"), *end = skip_digits(at, word.end);
    if (end == at || (*at == '0' && end > at + 1)) return false;
    if (end < word.end && *end == '.') {
        at = end + 1;
        if ((end = skip_digits(at, word.end)) == at) return false;
    }
    if (end < word.end && (*end | ' ') == 'e') {
        at = end + 1 + (end + 1 < word.end && is_one_of(end[1], "+-"));
        if ((end = skip_digits(at, word.end)) == at) return false;
    }
    return end == word.end;
}

static bool is_word(Span text, const char *word) { return span_size(text) == strlen(word) && starts_with(text, word); }

static JsonToken scan_word(JsonScanner *scanner, Span *rest, bool is_cut) {
    Span word = {rest->start, rest->start};
    while (word.end < rest->end &&
           (is_digit(*word.end) || isalpha((unsigned char)*word.end) || is_one_of(*word.end, ".+-")))
        word.end++;
    if (is_cut && word.end == rest->end) return TOKEN_TEXT_ENDS;
    JsonToken token;
    if (is_number(word) || is_word(word, "Infinity") || is_word(word, "-Infinity")) token = TOKEN_NUMBER;
    else if (is_word(word, "null") || is_word(word, "NaN") || (!scanner->is_strict && is_word(word, "None")))
        token = TOKEN_NULL;
    else if (is_word(word, "true") || is_word(word, "false")) token = TOKEN_BOOLEAN;
    else return refuse_token(scanner);
    scanner->text = word;
    rest->start = word.end;
    return end_value(scanner, token);
}

// ---- The grammar

static JsonToken scan_value(JsonScanner *scanner, Span *rest, bool is_cut) {
    char c = *rest->start;
    if (c == '{' || c == '[') {
        if (scanner->depth == NESTING_LIMIT) return TOKEN_TOO_DEEP;
        rest->start++;
        scanner->depth++;
        scanner->objects = scanner->objects << 1 | (c == '{');
        scanner->is_strict |= c == '{';
        scanner->expectation = c == '{' ? EXPECT_FIRST_KEY : EXPECT_FIRST_ELEMENT;
        return c == '{' ? TOKEN_OBJECT : TOKEN_ARRAY;
    }
    if (c != '"' && (c != '\'' || scanner->is_strict)) return scan_word(scanner, rest, is_cut);
    JsonToken token = scan_string(scanner, rest, is_cut);
    if (token != TOKEN_STRING) return token;
    scanner->is_strict |= c == '"' && span_size(scanner->text) > LONGEST_ROW_STRING;
    return end_value(scanner, token);
}

static JsonToken scan_key(JsonScanner *scanner, Span *rest, bool is_cut) {
    if (*rest->start != '"') return refuse_token(scanner);
    JsonToken token = scan_string(scanner, rest, is_cut);
    if (token != TOKEN_STRING) return token;
    scanner->expectation = EXPECT_COLON;
    return TOKEN_KEY;
}

static bool may_close(const JsonScanner *scanner, char c) {
    JsonExpectation expectation = scanner->expectation;
    if (c != (scanner->objects & 1 ? '}' : ']')) return false;
    return expectation == EXPECT_COMMA || expectation == EXPECT_FIRST_KEY || expectation == EXPECT_FIRST_ELEMENT ||
           (expectation == EXPECT_ELEMENT && !scanner->is_strict);
}

JsonToken json_next(JsonScanner *scanner, Span *rest, bool is_cut) {
    for (; rest->start < rest->end; rest->start++) {
        char c = *rest->start;
        JsonExpectation expectation = scanner->expectation;
        if (c == ' ' || c == '\t') continue;
        if (c == ',' && expectation == EXPECT_COMMA)
            scanner->expectation = scanner->objects & 1 ? EXPECT_KEY : EXPECT_ELEMENT;
        else if (c == ':' && expectation == EXPECT_COLON) scanner->expectation = EXPECT_VALUE;
        else if (may_close(scanner, c)) {
            rest->start++;
            scanner->depth--;
            scanner->objects >>= 1;
            return end_value(scanner, TOKEN_END);
        } else if (!scanner->is_strict && !is_cut && (c == '#' || starts_with(*rest, "//"))) {
            rest->start = rest->end;
            break;
        } else if (expectation <= EXPECT_ELEMENT) return scan_value(scanner, rest, is_cut);
        else if (expectation <= EXPECT_KEY) return scan_key(scanner, rest, is_cut);
        else if (scanner->is_strict || expectation != EXPECT_NOTHING || (c != ',' && c != ';'))
            return refuse_token(scanner);
    }
    return TOKEN_TEXT_ENDS;
}

JsonToken json_next_in_text(JsonScanner *scanner, Span *rest) {
    JsonToken token;
    while ((token = json_next(scanner, rest, false)) == TOKEN_BAD && span_size(*rest) &&
           is_one_of(*rest->start, "\r\n"))
        rest->start++;
    return token;
}
