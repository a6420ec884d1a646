#include "text/json_scanner.h"

#define ESCAPE_LETTERS "\"\\/bfnrt"
#define ESCAPED_BYTES "\"\\/\b\f\n\r\t"

enum { UNICODE_ESCAPE_SIZE = sizeof "\\u00e9" - 1 };

static JsonToken refuse(JsonScanner *scanner, const char *error) {
    scanner->error = error;
    return TOKEN_BAD;
}

static JsonToken refuse_token(JsonScanner *scanner) {
    static const char *const errors[] = {
        [EXPECT_VALUE] = "a value is expected",     [EXPECT_FIRST_ELEMENT] = "a value is expected",
        [EXPECT_FIRST_KEY] = "a key is expected",   [EXPECT_KEY] = "a key is expected",
        [EXPECT_COLON] = "a colon is expected",     [EXPECT_COMMA] = "a comma or a closing bracket is expected",
        [EXPECT_NOTHING] = "text follows the value"};
    return refuse(scanner, errors[scanner->expectation]);
}

static JsonToken accept(JsonScanner *scanner, JsonToken token, const char *end, JsonExpectation next) {
    scanner->token = (Span){scanner->rest.start, end};
    scanner->rest.start = end;
    scanner->expectation = next == EXPECT_COMMA && !scanner->depth ? EXPECT_NOTHING : next;
    return token;
}

// ---- Strings

// The four digits of the \u escape at `at`, or -1.
static int code_unit(const char *at) {
    int unit = 0;
    for (const char *c = at + 2; c < at + UNICODE_ESCAPE_SIZE; c++) {
        if (!is_one_of(*c, "0123456789abcdefABCDEF")) return -1;
        unit = 16 * unit + (is_digit(*c) ? *c - '0' : (*c | ' ') - 'a' + 10);
    }
    return unit;
}

static JsonToken scan_string(JsonScanner *scanner, JsonToken token, JsonExpectation next) {
    Span rest = {scanner->rest.start + 1 + scanner->checked, scanner->rest.end};
    while ((rest.start = find_control_or(rest, '"', '\\')) < rest.end && *rest.start == '\\') {
        size_t size = starts_with(rest, "\\u") ? UNICODE_ESCAPE_SIZE : 2;
        if (span_size(rest) < size) break;
        if (size == 2 ? !is_one_of(rest.start[1], ESCAPE_LETTERS) : code_unit(rest.start) < 0)
            return refuse(scanner, "a string has a bad escape");
        rest.start += size;
    }
    bool is_cut = !span_size(rest) || *rest.start == '\\';
    scanner->checked = is_cut ? (size_t)(rest.start - scanner->rest.start - 1) : 0;
    if (is_cut) return TOKEN_CUT;
    if (*rest.start == '"') return accept(scanner, token, rest.start + 1, next);
    return refuse(scanner,
                  is_line_end(*rest.start) ? "the line ends within a string" : "a string holds a control character");
}

static char *add_utf8(char *out, unsigned point) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    *out++ = (char)(leads[more] | point >> 6 * more);
    while (more--) *out++ = (char)(0x80 | (point >> 6 * more & 0x3f));
    return out;
}

static unsigned take_code_point(Span *rest) {
    enum { HIGH = 0xd800, LOW = 0xdc00, HALF_BITS = 10, REPLACEMENT = 0xfffd };
    unsigned unit = (unsigned)code_unit(rest->start);
    rest->start += UNICODE_ESCAPE_SIZE;
    if (unit < HIGH || unit >= LOW + (1 << HALF_BITS)) return unit;
    unsigned low = unit < LOW && starts_with(*rest, "\\u") ? (unsigned)code_unit(rest->start) : 0;
    if (low >> HALF_BITS != LOW >> HALF_BITS) return REPLACEMENT;
    rest->start += UNICODE_ESCAPE_SIZE;
    return 0x10000 + ((unit - HIGH) << HALF_BITS | (low - LOW));
}

Span json_unescape(Span inside, char *copy) {
    char *out = copy;
    while (span_size(inside)) {
        const char *escape = span_find(inside, '\\');
        size_t plain = escape ? (size_t)(escape - inside.start) : span_size(inside);
        memcpy(out, inside.start, plain);
        out += plain;
        inside.start += plain;
        if (!escape) break;
        if (escape[1] == 'u') out = add_utf8(out, take_code_point(&inside));
        else {
            static const char letters[] = ESCAPE_LETTERS;
            *out++ = ESCAPED_BYTES[strchr(letters, escape[1]) - letters];
            inside.start += 2;
        }
    }
    return (Span){copy, out};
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

static bool is_word(Span text, const char *word) { return spans_are_equal(text, span_of(word)); }

static JsonToken scan_word(JsonScanner *scanner) {
    enum { LONGEST_WORD = 4096 };
    Span rest = span_start(scanner->rest, LONGEST_WORD), word = {rest.start, skip_digits(rest.start, rest.end)};
    while (word.end < rest.end &&
           (is_digit(*word.end) || is_letter(*word.end) || *word.end == '.' || *word.end == '-' || *word.end == '+'))
        word.end++;
    if (scanner->text_goes_on && word.end == scanner->rest.end) return TOKEN_CUT;
    JsonToken token;
    if (is_number(word) || is_word(word, "Infinity") || is_word(word, "-Infinity")) token = TOKEN_NUMBER;
    else if (is_word(word, "null") || is_word(word, "NaN")) token = TOKEN_NULL;
    else if (is_word(word, "true") || is_word(word, "false")) token = TOKEN_BOOLEAN;
    else return refuse_token(scanner);
    return accept(scanner, token, word.end, EXPECT_COMMA);
}

// ---- The grammar

static JsonToken scan_value(JsonScanner *scanner) {
    char c = *scanner->rest.start;
    if (c == '"') return scan_string(scanner, TOKEN_STRING, EXPECT_COMMA);
    if (c != '{' && c != '[') return scan_word(scanner);
    if (scanner->depth == NESTING_LIMIT) return TOKEN_TOO_DEEP;
    scanner->depth++;
    scanner->objects = scanner->objects << 1 | (c == '{');
    return accept(scanner, c == '{' ? TOKEN_OBJECT : TOKEN_ARRAY, scanner->rest.start + 1,
                  c == '{' ? EXPECT_FIRST_KEY : EXPECT_FIRST_ELEMENT);
}

static bool may_close(const JsonScanner *scanner, char c) {
    JsonExpectation expectation = scanner->expectation;
    return c == (scanner->objects & 1 ? '}' : ']') &&
           (expectation == EXPECT_COMMA || expectation == EXPECT_FIRST_KEY || expectation == EXPECT_FIRST_ELEMENT);
}

JsonToken json_next(JsonScanner *scanner) {
    for (Span *rest = &scanner->rest; span_size(*rest); rest->start++) {
        char c = *rest->start;
        JsonExpectation expectation = scanner->expectation;
        if (c == ' ' || c == '\t' || is_line_end(c)) continue;
        if (c == ',' && expectation == EXPECT_COMMA)
            scanner->expectation = scanner->objects & 1 ? EXPECT_KEY : EXPECT_VALUE;
        else if (c == ':' && expectation == EXPECT_COLON) scanner->expectation = EXPECT_VALUE;
        else if (may_close(scanner, c)) {
            scanner->depth--;
            scanner->objects >>= 1;
            return accept(scanner, TOKEN_END, rest->start + 1, EXPECT_COMMA);
        } else if (expectation <= EXPECT_FIRST_ELEMENT) return scan_value(scanner);
        else if (expectation <= EXPECT_KEY && c == '"') return scan_string(scanner, TOKEN_KEY, EXPECT_COLON);
        else return refuse_token(scanner);
    }
    return TOKEN_CUT;
}
