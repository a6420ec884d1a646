// A line of HoDoKu's library format:
//
//     :technique:digits:cells:deleted candidates:eliminations:placements:
//
// A + among the cells marks a digit that the player placed. A deleted candidate is three digits: its value, its row and
// its column. With any of those, the line is a grid of pencilmarks.
#include "grid/encoding.h"
#include "io/read/cell_list.h"
#include "io/read/fields.h"
#include "io/read/reader.h"

static bool read_cells(Span field, char cells[CELLS]) {
    if (span_size(field) - count_char(field, '+') != CELLS) return false;
    for (int cell = 0; field.start < field.end; field.start++)
        if (*field.start != '+') cells[cell++] = *field.start;
    return text_is_valid(cells);
}

static void delete_candidates(Found *found, Span deleted) {
    uint16_t candidates[CELLS];
    record_read(LANEDOKU_TEXT, (const uint8_t *)found->clues, candidates);
    for (Span word; next_word(&deleted, &word);) {
        if (span_size(word) != 3 || !consists_of(word, "123456789")) {
            found_damage(found, "a deleted candidate of this HoDoKu line is not three digits");
            return;
        }
        candidates[9 * (word.start[1] - '1') + word.start[2] - '1'] &= (uint16_t) ~(1U << (word.start[0] - '1'));
    }
    found_candidates(found, candidates, true);
}

static Answer start(Reading *reading, void *state, const Line *line) {
    enum { CELLS_FIELD = 3, DELETED_FIELD = 4 };
    (void)state;
    Span cells, deleted;
    Found found = {.kind = FOUND_CLUES};
    if (!starts_with(line->bare, ":") || !find_field(line->bare, ':', CELLS_FIELD, &cells) ||
        !read_cells(cells, found.clues))
        return DECLINED;
    if (find_field(line->bare, ':', DELETED_FIELD, &deleted) && span_size(deleted)) delete_candidates(&found, deleted);
    reading_add(reading, &(Record){line->number, &found, .origin = FROM_LINE, .source = line->source});
    return TAKEN;
}

const Reader HODOKU_READER = {.layouts = LAYOUT(LINE), .start = start};
