// The sections of an .sdk file that hold a player's progress. They follow the puzzle, and are not puzzles themselves.
//
//     [Puzzle]      nine rows
//     [State]       nine rows, with the player's entries
//     [PencilMarks] nine rows, with lists of candidates between commas
#include "io/read/reader.h"

static Answer start(Reading *reading, void *state, const Line *line) {
    (void)state;
    const Notation *notation = &reading->notation;
    if (!reading->dialect.has_record || !(span_is(line->bare, "[State]") || span_is(line->bare, "[PencilMarks]")))
        return DECLINED;
    Span rest = text_from(reading, line->next), row;
    const char *end = line->next;
    for (int rows = 0; rows < notation->geometry->size; rows++) {
        if (!next_line(&rest, notation->text_goes_on, &row) && notation->text_goes_on) return NEEDS_MORE;
        bool is_whole_grid = span_size(row) >= (size_t)notation->geometry->cells && !span_find(row, ',');
        if (!span_size(row) || !consists_of(row, DIGIT_CHARACTERS "ABCDEFGHIJKLMNOP.,|_ ") || (is_whole_grid && rows))
            break;
        end = rest.start;
        if (is_whole_grid) break;
    }
    reading_pass_lead(reading, line->text.start);
    reading_pass(reading, end, SOURCE_TRAILER);
    return TAKEN;
}

const Reader SAVED_STATE_READER = {.layouts = LAYOUT(GRID), .start = start};
