#include "text/found.h"

#include <stdarg.h>
#include <stdio.h>

const char *show_char(char c, char shown[8]) {
    snprintf(shown, 8, c >= ' ' && c <= '~' ? "'%c'" : "\\x%02x", (unsigned char)c);
    return shown;
}

FoundKind found_damage(Found *found, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found->cause, sizeof found->cause, format, arguments);
    va_end(arguments);
    found->is_full = found->is_short = false;
    return found->kind = FOUND_DAMAGE;
}

FoundKind found_wrong_count(const Notation *notation, Found *found, size_t cells) {
    int wanted = notation->geometry->cells;
    for (size_t size = SMALLEST_SIZE; size <= LARGEST_SIZE; size++)
        if (cells == size * size)
            return found_damage(found, "%zu cells, not %d; a %zux%zu puzzle needs --size %zu", cells, wanted, size,
                                size, size);
    if (wanted == CELLS && cells > (size_t)CELLS * (DIGITS - 1) && cells < (size_t)CELLS * (DIGITS + 1))
        return found_damage(found, "%zu characters, where pencilmarks have 729", cells);
    return found_damage(found, "%zu cell%s, not %d", cells, cells == 1 ? "" : "s", wanted);
}

FoundKind found_variant(Found *found, Span where) {
    static const char cause[] = "this text is a variant, with rules of its own";
    memcpy(found->cause, cause, sizeof cause);
    found->where = where;
    found->is_full = false;
    return found->kind = FOUND_RULE;
}

FoundKind found_piece(const Notation *notation, Found *found, Span where, size_t cells) {
    found->where = where;
    found_wrong_count(notation, found, cells);
    return found->kind = FOUND_PIECE;
}

bool could_be_solution(const Notation *notation, const Found *grid, const Found *puzzle) {
    if (!grid->is_full || puzzle->is_full) return false;
    if (grid->kind != FOUND_CLUES || puzzle->kind != FOUND_CLUES) return true;
    int clues = 0, kept = 0;
    for (int cell = 0; cell < notation->geometry->cells; cell++) {
        clues += puzzle->values[cell] != 0;
        kept += puzzle->values[cell] == grid->values[cell];
    }
    return 2 * kept >= clues;
}
