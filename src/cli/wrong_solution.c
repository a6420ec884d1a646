#include "cli/wrong_solution.h"

#include "corpus/audit.h"

int stated_solution(const Chunk *chunk, size_t index, const char **grid) {
    if (chunk_geometry(chunk)) {
        *grid = (const char *)general_solution(chunk_geometry(chunk), chunk_general(chunk, index));
        return chunk_general(chunk, index)->solution_state;
    }
    *grid = records_solution(&chunk->records, index);
    return !*grid ? SOLUTION_UNSTATED : text_is_valid(*grid) ? SOLUTION_READ : **grid;
}

static void add_cell(Buffer *out, const Chunk *chunk, int cell) {
    int size = chunk_geometry(chunk) ? chunk_geometry(chunk)->size : DIGITS;
    buffer_print(out, "r%dc%d", cell / size + 1, cell % size + 1);
}

static void add_value(Buffer *out, const Chunk *chunk, size_t index, int value) {
    write_symbol(out, chunk_geometry(chunk) ? chunk_general(chunk, index)->symbols : SYMBOLS_FROM_ONE, value);
}

static void describe_clash(Buffer *out, const Chunk *chunk, size_t index, const uint8_t cells[2], int value) {
    add_cell(out, chunk, cells[0]);
    buffer_add_text(out, " and ");
    add_cell(out, chunk, cells[1]);
    buffer_add_text(out, " are both ");
    add_value(out, chunk, index, value);
}

bool describe_clashing_clues(Buffer *out, const char *lead, const Chunk *chunk, size_t index) {
    const uint8_t *values = chunk_geometry(chunk) ? chunk_general(chunk, index)->bytes : NULL;
    uint16_t puzzle[CELLS];
    uint8_t cells[2];
    if (!values) chunk_candidates(chunk, index, puzzle);
    if (values ? !geometry_find_clash(chunk_geometry(chunk), values, values, cells) : !find_clash(puzzle, cells))
        return false;
    buffer_add_text(out, lead);
    describe_clash(out, chunk, index, cells, values ? values[cells[0]] : digit_in(puzzle[cells[0]]));
    return true;
}

static lanedoku_fit judge(const Chunk *chunk, size_t index, const uint8_t *stated, uint8_t cells[2]) {
    if (chunk_geometry(chunk))
        return geometry_judge_solution(chunk_geometry(chunk), chunk_general(chunk, index)->bytes, stated, cells);
    uint16_t puzzle[CELLS], solution[CELLS];
    chunk_candidates(chunk, index, puzzle);
    record_read(LANEDOKU_TEXT, stated, solution);
    return judge_solution(puzzle, solution, cells);
}

bool describe_wrong_solution(Buffer *out, const Chunk *chunk, size_t index, const char *stated) {
    uint8_t cells[2];
    lanedoku_fit fit = judge(chunk, index, (const uint8_t *)stated, cells);
    if (!fit) return false;
    int value = stated[cells[0]] - (chunk_geometry(chunk) ? 0 : '0');
    if (fit == LANEDOKU_FIT_CLASHES) describe_clash(out, chunk, index, cells, value);
    else if (fit == LANEDOKU_FIT_INCOMPLETE) {
        add_cell(out, chunk, cells[0]);
        buffer_print(out, " is blank");
    } else {
        buffer_add_text(out, "it has ");
        add_value(out, chunk, index, value);
        buffer_add_text(out, " at ");
        add_cell(out, chunk, cells[0]);
        buffer_print(out, ", which the puzzle does not allow");
    }
    return true;
}

void describe_unread_solution(Buffer *out, const Chunk *chunk, int state) {
    if (state == SOLUTION_UNREADABLE) buffer_print(out, "it is not a grid of %d cells", chunk_cells(chunk));
    else buffer_print(out, "it is missing");
}
