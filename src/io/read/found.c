#include "io/read/found.h"

#include <stdarg.h>
#include <stdio.h>

#include "grid/encoding.h"

const char *show_char(char c, char shown[8]) {
    snprintf(shown, 8, c >= ' ' && c <= '~' ? "'%c'" : "\\x%02x", (unsigned char)c);
    return shown;
}

FoundKind found_damage(Found *found, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found->cause, sizeof found->cause, format, arguments);
    va_end(arguments);
    return found->kind = FOUND_DAMAGE;
}

FoundKind found_wrong_count(Found *found, size_t cells) {
    for (size_t size = 4; size <= 16; size++)
        if (cells == size * size)
            return found_damage(found, "%zu cells, not 81; a %zux%zu puzzle needs --size %zu", cells, size, size, size);
    if (cells > PENCILMARK_CHARS - CELLS && cells < PENCILMARK_CHARS + CELLS)
        return found_damage(found, "%zu characters, where pencilmarks have 729", cells);
    return found_damage(found, "%zu cells, not 81", cells);
}

FoundKind found_candidates(Found *found, const uint16_t candidates[CELLS], bool are_pencilmarks) {
    if (are_pencilmarks) memcpy(found->pencilmarks, candidates, sizeof found->pencilmarks);
    else record_write(LANEDOKU_TEXT, candidates, (uint8_t *)found->clues);
    return found->kind = are_pencilmarks ? FOUND_PENCILMARKS : FOUND_CLUES;
}

bool is_full_grid(const Found *found) {
    return found->kind == FOUND_CLUES && cells_are_within((const uint8_t *)found->clues, 0, '1', '9');
}

bool could_be_solution(const Found *grid, const Found *puzzle) {
    if (!is_full_grid(grid) || is_full_grid(puzzle)) return false;
    if (puzzle->kind != FOUND_CLUES) return true;
    int kept = 0;
    for (int cell = 0; cell < CELLS; cell++) kept += puzzle->clues[cell] == grid->clues[cell];
    return 2 * kept >= count_clues(puzzle->clues);
}
