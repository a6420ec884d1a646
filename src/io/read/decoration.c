#include "io/read/decoration.h"

// The fence around a block of Markdown, with the name of its language.
enum { LONGEST_FENCE = 16 };

// A spreadsheet writes errors such as #N/A into cells, and a table may head its index column with #.
bool is_comment(Span line) {
    static const char *const others[] = {"#N/A",  "#VALUE!", "#DIV/0!", "#REF!", "#NAME?",
                                         "#NUM!", "#NULL!",  "#,",      "#;"};
    if (!starts_with(line, "#")) return starts_with(line, "```") && span_size(line) <= LONGEST_FENCE;
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++)
        if (starts_with(line, others[i])) return false;
    return true;
}

unsigned box_character(Span text) {
    if (span_size(text) < 3 || (!starts_with(text, "\xe2\x94") && !starts_with(text, "\xe2\x95"))) return 0;
    return 0x2500 + (text.start[1] & 1U) * 64 + (text.start[2] & 63U);
}

bool is_rule(Span line) {
    int dashes = 0, dots = 0, box_characters = 0;
    bool has_spaces = false;
    for (const char *c = line.start; c < line.end; c++) {
        if (box_character((Span){c, line.end})) {
            box_characters++;
            c += 2;
        } else if (!is_one_of(*c, "-=+|!*.:' \t")) return false;
        else {
            dashes += is_one_of(*c, "-=+");
            dots += *c == '.';
            has_spaces |= *c == ' ' || *c == '.';
        }
    }
    // The bars of a blank row are box-drawing characters too, but there are at most ten.
    return (dashes >= 3 && dashes > dots) || box_characters > (has_spaces ? 10 : 2);
}

Span in_ascii(Span line, char *copy) {
    static const char *const dots[] = {"\xc2\xb7",     "\xe2\x80\xa2", "\xe2\x80\x93",
                                       "\xe2\x80\x94", "\xe2\x96\xa1", "\xe2\x8b\x85"};
    static const unsigned bars[] = {0x2502, 0x2503, 0x2506, 0x2507, 0x250a, 0x250b, 0x254e, 0x254f, 0x2551};
    char *end = copy;
    for (size_t size; span_size(line); line.start += size) {
        char c = *line.start;
        size = 1;
        if (c & 0x80 && box_character(line)) {
            size = 3;
            c = '+';
            for (size_t i = 0; i < sizeof bars / sizeof bars[0]; i++)
                if (bars[i] == box_character(line)) c = '|';
        }
        for (size_t i = 0; c & 0x80 && i < sizeof dots / sizeof dots[0]; i++)
            if (starts_with(line, dots[i])) {
                size = strlen(dots[i]);
                c = '.';
            }
        *end++ = c;
    }
    return (Span){copy, end};
}
