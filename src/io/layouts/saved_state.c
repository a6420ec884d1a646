// The sections of an .sdk file that hold a player's progress. They follow the puzzle, and are not puzzles themselves.
//
//     [Puzzle]      nine rows
//     [State]       nine rows, with the player's entries
//     [PencilMarks] nine rows, with lists of candidates between commas
#include "io/read/reader.h"

typedef struct {
    int rows_left;
} Section;

static Answer start(Reading *reading, void *state, const Line *line) {
    if (!reading->dialect.has_record || !(span_is(line->bare, "[State]") || span_is(line->bare, "[PencilMarks]")))
        return DECLINED;
    ((Section *)state)->rows_left = 9;
    return OPEN;
}

static Answer go_on(Reading *reading, void *state, const Line *line) {
    (void)reading;
    Section *section = state;
    if (!span_size(line->bare) || !consists_of(line->bare, "0123456789.,|_ ")) return DECLINED;
    bool is_whole_grid = span_size(line->bare) >= CELLS && !span_find(line->bare, ',');
    if (is_whole_grid && section->rows_left < 9) return DECLINED;
    return is_whole_grid || !--section->rows_left ? TAKEN : OPEN;
}

const Reader SAVED_STATE_READER = {
    .layouts = LAYOUT(GRID), .state_size = sizeof(Section), .start = start, .go_on = go_on};
