#include "io/layouts/grid_template.h"

#include "grid/encoding.h"

enum { LONGEST_LINE = 48, MOST_BARS = 4 };

static bool is_cell(char c) { return is_digit(c) || c == '.'; }

// Nine cells between commas, or among spaces and a few bars.
static bool is_plain_row(Span line) {
    int cells = 0;
    for (const char *c = line.start; c < line.end; c++) cells += is_cell(*c);
    if (cells != 9) return false;
    if (!span_find(line, ',')) return consists_of(line, "0123456789. |") && count_char(line, '|') <= MOST_BARS;
    for (size_t i = 0; i < span_size(line); i++)
        if (i % 2 ? line.start[i] != ',' : !is_cell(line.start[i])) return false;
    return span_size(line) == strlen("1,2,3,4,5,6,7,8,9");
}

static bool is_plain_rule(Span line) {
    return span_find(line, '+') && count_char(line, '-') >= 3 && consists_of(line, "-+| ");
}

bool template_learn(GridTemplate *template, const char *text, const char *end) {
    uint16_t places[CELLS];
    int cells = 0, lines = 0, first_row = 0;
    const char *at = text;
    for (; cells < CELLS; lines++) {
        const char *feed = span_find((Span){at, end - at > LONGEST_LINE ? at + LONGEST_LINE : end}, '\n');
        if (!feed || feed - text >= LARGEST_TEMPLATE) return false;
        Span line = {at, feed - (feed > at && feed[-1] == '\r')};
        at = feed + 1;
        if (!span_size(line) ? !cells : cells % 27 == 0 && is_plain_rule(line)) continue;
        if (!is_plain_row(line)) return false;
        if (!cells) first_row = lines;
        for (const char *c = line.start; c < line.end; c++)
            if (is_cell(*c)) places[cells++] = (uint16_t)(c - text);
    }
    template->size = (size_t)(at - text);
    template->lines = lines;
    template->first_row = first_row;
    memcpy(template->places, places, sizeof places);
    memcpy(template->bytes, text, template->size);
    memset(template->mask, UINT8_MAX, template->size);
    for (int cell = 0; cell < CELLS; cell++) template->mask[places[cell]] = 0;
    return true;
}

bool template_read(const GridTemplate *template, const char *text, const char *end, char cells[CELLS]) {
    size_t size = template->size;
    if (!size || (size_t)(end - text) < size) return false;
    uint8_t differences = 0;
    for (size_t i = 0; i < size; i++) differences |= ((uint8_t)text[i] ^ template->bytes[i]) & template->mask[i];
    if (differences) return false;
    char gathered[CELLS];
#pragma GCC unroll 9
    for (int cell = 0; cell < CELLS; cell++) gathered[cell] = text[template->places[cell]];
    memcpy(cells, gathered, CELLS);
    return text_is_valid(cells) && memcmp(cells, "123456789", 9) != 0 && memcmp(cells + 1, "12345678", 8) != 0;
}
