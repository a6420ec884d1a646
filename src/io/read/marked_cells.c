#include "io/read/marked_cells.h"

#include "io/read/parser.h"

enum { SHORTEST_ROW = 9 };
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
size_t read_marked_cells(Span text, uint8_t is_clue[CELLS]) {
    Buffer plain = {0}, marked = {0};
    buffer_add_span(&plain, text);
    buffer_add_span(&marked, text);
    turn_marks_into_clues(&marked);
    size_t count = parse(&plain, is_clue);
    if (count != 1 || !memchr(is_clue, 1, CELLS)) count = parse(&marked, is_clue);
    buffer_free(&plain);
    buffer_free(&marked);
    return count;
}
