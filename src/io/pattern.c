#include "io/pattern.h"

#include "io/bytes/source.h"
#include "io/fail.h"
#include "io/read/parser.h"
#include "text/span.h"

enum { LARGEST_FILE = 1 << 20, SHORTEST_ROW = 9 };
#define MARKS "xX*#"

static void turn_marks_into_clues(Buffer *text) {
    for (char *line = text->data, *end; line < text->data + text->size; line = end + 1) {
        for (end = line; end < text->data + text->size && *end != '\n' && *end != '\r';) end++;
        if (end - line < SHORTEST_ROW || !consists_of((Span){line, end}, MARKS ".0_-+|,; \t\"")) continue;
        for (char *c = line; c < end; c++)
            if (is_one_of(*c, MARKS)) *c = '1';
    }
}

// Returns how many records the text has, or 0 if the first is no puzzle.
static size_t parse(Buffer *text, uint8_t is_clue[CELLS]) {
    Records records = {0};
    Parser *parser = parser_new(&(ReadOptions){.refuses_pencilmarks = true}, NULL);
    buffer_room(text, SLOT);
    parser_feed(parser, text->data, text->size, INPUT_ENDS, &records);
    size_t count = records_special_count(&records) ? 0 : records.count;
    for (int cell = 0; cell < CELLS && count; cell++) is_clue[cell] = records_slot(&records, 0)[cell] > '0';
    parser_free(parser);
    records_free(&records);
    return count;
}

// Puzzles may write their blanks with the same marks, so those mean clues only where there are no others.
void read_pattern(const char *argument, uint8_t is_clue[CELLS]) {
    Buffer text = source_read_all(argument, LARGEST_FILE), marked = {0};
    buffer_add(&marked, text.data, text.size);
    turn_marks_into_clues(&marked);
    size_t count = parse(&text, is_clue);
    if (count != 1 || !memchr(is_clue, 1, CELLS)) count = parse(&marked, is_clue);
    if (count > 1) fail("%s holds %zu puzzles or patterns, where --pattern takes one", argument, count);
    if (!count) fail("%s is no pattern: that has 81 cells, with x or a digit for a clue and . for a blank", argument);
    buffer_free(&text);
    buffer_free(&marked);
}
