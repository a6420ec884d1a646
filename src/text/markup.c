#include "text/markup.h"

enum { LONGEST_TAG = 200, LONGEST_FENCE = 16, LONGEST_RULE = 1024 };

// The code point of a character of two or three bytes that starts the text, or 0.
static unsigned wide_character(Span text, int *size) {
    const uint8_t *bytes = (const uint8_t *)text.start;
    *size = *bytes >> 5 == 6 ? 2 : *bytes >> 4 == 14 ? 3 : 0;
    if (!*size || span_size(text) < (size_t)*size) return 0;
    return *size == 2 ? (bytes[0] & 31U) << 6 | (bytes[1] & 63U)
                      : (bytes[0] & 15U) << 12 | (bytes[1] & 63U) << 6 | (bytes[2] & 63U);
}

static char ascii_of(unsigned point) {
    static const struct {
        unsigned first, last;
        char ascii;
    } ranges[] = {{0xa0, 0xa0, ' '},     {0xa6, 0xa6, '|'},     {0xb7, 0xb7, '.'},     {0x2002, 0x200a, ' '},
                  {0x2010, 0x2015, '-'}, {0x2018, 0x201d, ' '}, {0x2022, 0x2022, '.'}, {0x2192, 0x2192, ':'},
                  {0x2212, 0x2212, '-'}, {0x22c5, 0x22c5, '.'}, {0x2502, 0x2503, '|'}, {0x2506, 0x2507, '|'},
                  {0x250a, 0x250b, '|'}, {0x254e, 0x254f, '|'}, {0x2551, 0x2551, '|'}, {0x2500, 0x257f, '='},
                  {0x25a1, 0x25a1, '.'}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (point >= ranges[i].first && point <= ranges[i].last) return ranges[i].ascii;
    return 0;
}

static const char *after_tag(Span text) {
    bool is_tag = span_size(text) > 2 && (is_letter(text.start[1]) || is_one_of(text.start[1], "/?"));
    const char *close = is_tag ? span_find(span_start(text, LONGEST_TAG), '>') : NULL;
    return close ? close + 1 : NULL;
}

// The arguments of \begin name an environment and its columns. Those of other commands hold cells.
static const char *after_command(Span text) {
    Span name = {text.start + 1, text.start + 1};
    while (name.end < text.end && is_letter(*name.end)) name.end++;
    bool drops_arguments =
        span_is_any(name, (const char *const[]){"begin", "end", "color", "textcolor", "cline", NULL});
    for (int left = span_is(name, "begin") ? 2 : 1; drops_arguments && left; left--) {
        Span rest = {name.end, text.end};
        const char *close = starts_with(rest, "{") ? span_find(span_start(rest, LONGEST_TAG), '}') : NULL;
        if (close) name.end = close + 1;
    }
    return name.end;
}

// Takes one character, tag or command from the text. Returns what stands for it, or -1 for nothing.
static int take_markup(Span *text) {
    const char *start = text->start, *after;
    int size;
    char c = *start, ascii;
    if (c == '<' && !starts_with(*text, "<NA>") && (after = after_tag(*text))) {
        text->start = after;
        bool closes = start[1] == '/' || after[-2] == '/';
        return closes && starts_with(*text, "<") && !starts_with(*text, "</") ? ',' : -1;
    }
    if (c == '\\' && !starts_with(*text, "\\\\")) {
        bool is_blank = starts_with(*text, "\\cdot");
        text->start = after_command(*text);
        // In a quoted JSON string, \n parts the rows.
        return is_blank ? '.' : span_is((Span){start, text->start}, "\\n") ? ' ' : -1;
    }
    if (starts_with(*text, "&nbsp;") || starts_with(*text, "&#160;")) {
        text->start += strlen("&nbsp;");
        return ' ';
    }
    if (c & 0x80 && (ascii = ascii_of(wide_character(*text, &size)))) {
        text->start += size;
        return ascii;
    }
    text->start += c == '\\' ? 2 : 1;
    if (c == '\\' && !span_size(trimmed(*text))) return ' ';
    if (is_one_of(c, "\\&")) return ',';
    return c == '!' ? '|' : is_one_of(c, "[]{}()<>\"'`$/\f\v\xa0") ? ' ' : (uint8_t)c;
}

Span without_markup(Span line, char *copy) {
    char *end = copy;
    while (span_size(line)) {
        char c = *line.start;
        bool is_plain = is_digit(c) || c == ' ' || c == '.' || c == ',' || is_letter(c);
        int plain = is_plain ? *line.start++ : take_markup(&line);
        if (plain >= 0) *end++ = (char)plain;
    }
    return (Span){copy, end};
}

Span without_bold(Span text, char *copy) {
    char *end = copy;
    while (span_size(text))
        if (starts_with(text, "**")) text.start += 2;
        else *end++ = *text.start++;
    return (Span){copy, end};
}

// A spreadsheet writes errors such as #N/A into cells.
bool is_comment(Span line) {
    static const char *const errors[] = {"#N/A", "#VALUE!", "#DIV/0!", "#REF!", "#NAME?", "#NUM!", "#NULL!"};
    if (!starts_with(line, "#")) return starts_with(line, "```") && span_size(line) <= LONGEST_FENCE;
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        if (starts_with(line, errors[i])) return false;
    return true;
}

// A frame may have dots at its corners, as in .-------.-------., but a line with more dots than dashes is cells.
bool is_rule(Span line) {
    char copy[LONGEST_RULE];
    if (span_size(line) > sizeof copy || !span_size(line) || is_digit(*line.start)) return false;
    Span plain = without_markup(line, copy);
    size_t dots = count_char(plain, '.');
    return consists_of(plain, "-=+|*.:~_,; \t") && (!dots || count_char(plain, '-') + count_char(plain, '=') > dots);
}

const char *find_control_byte(Span text) {
    for (const char *at; (at = find_control_or(text, 0, 0)) < text.end; text.start = at + 1)
        if (*at < '\t' || *at > '\r') return at;
    return NULL;
}
