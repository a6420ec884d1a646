#include "cli/misfit.h"

#include "corpus/audit.h"

void describe_clash(Buffer *out, const uint16_t grid[CELLS], const uint8_t cells[2]) {
    buffer_print(out, "r%dc%d and r%dc%d are both %d", CELL_NAME(cells[0]), CELL_NAME(cells[1]),
                 digit_in(grid[cells[0]]));
}

bool describe_misfit(Buffer *out, const uint16_t puzzle[CELLS], const char *stated) {
    uint16_t solution[CELLS];
    uint8_t cells[2];
    record_read(LANEDOKU_TEXT, (const uint8_t *)stated, solution);
    lanedoku_fit fit = judge_solution(puzzle, solution, cells);
    if (fit == LANEDOKU_FIT_CLASHES) describe_clash(out, solution, cells);
    else if (fit == LANEDOKU_FIT_INCOMPLETE) buffer_print(out, "r%dc%d is blank", CELL_NAME(cells[0]));
    else if (fit)
        buffer_print(out, "it has %d at r%dc%d, which the puzzle does not allow", digit_in(solution[cells[0]]),
                     CELL_NAME(cells[0]));
    return fit;
}
