#include "io/layouts/json_entries.h"

// A byte holds the low halves of two cells' characters, 40 apart. The half of '.' is 14, which is no digit.
enum { HALF = CELLS / 2, PACKED_CLUES = HALF + 1, PACKED_DOT = '.' & 15 };

void entries_add(Buffer *entries, const Found *found) {
    if (found->kind == FOUND_CLUES) {
        char *restrict packed = buffer_extend(entries, 1 + PACKED_CLUES);
        *packed++ = ENTRY_CLUES;
        for (int i = 0; i < HALF; i++) packed[i] = (char)((found->clues[i] & 15) | (found->clues[HALF + i] & 15) << 4);
        packed[HALF] = found->clues[CELLS - 1];
    } else if (found->kind == FOUND_PENCILMARKS) {
        entries_add_kind(entries, ENTRY_PENCILMARKS);
        buffer_add(entries, found->pencilmarks, sizeof found->pencilmarks);
    } else {
        entries_add_kind(entries, ENTRY_CAUSE);
        buffer_add(entries, found->cause, strlen(found->cause) + 1);
    }
}

void entries_add_cell_count(Buffer *entries, uint64_t count) {
    entries_add_kind(entries, ENTRY_CELL_COUNT);
    buffer_add(entries, &count, sizeof count);
}

static size_t entry_size(const char *entry) {
    switch (*entry) {
    case ENTRY_CLUES: return 1 + PACKED_CLUES;
    case ENTRY_PENCILMARKS: return 1 + sizeof(uint16_t[CELLS]);
    case ENTRY_CAUSE: return 1 + strlen(entry + 1) + 1;
    case ENTRY_CELL_COUNT: return 1 + sizeof(uint64_t);
    default: return 1;
    }
}

static char unpack_cell(uint8_t half) { return (char)(half == PACKED_DOT ? '.' : '0' + half); }

static void unpack_clues(const uint8_t *restrict packed, Found *restrict found) {
    for (int i = 0; i < HALF; i++) found->clues[i] = unpack_cell(packed[i] & 15);
    for (int i = 0; i < HALF; i++) found->clues[HALF + i] = unpack_cell(packed[i] >> 4);
    found->clues[CELLS - 1] = (char)packed[HALF];
    found->kind = FOUND_CLUES;
}

void entry_read(const char *entry, Found *found) {
    uint64_t count;
    switch (*entry) {
    case ENTRY_CLUES: unpack_clues((const uint8_t *)entry + 1, found); break;
    case ENTRY_PENCILMARKS:
        memcpy(found->pencilmarks, entry + 1, sizeof found->pencilmarks);
        found->kind = FOUND_PENCILMARKS;
        break;
    case ENTRY_CELL_COUNT:
        memcpy(&count, entry + 1, sizeof count);
        found_wrong_count(found, count);
        break;
    case ENTRY_CAUSE: found_damage(found, "%s", entry + 1); break;
    case ENTRY_EMPTY_STRING:
    case ENTRY_OTHER_STRING: found_damage(found, "the string does not hold a puzzle"); break;
    case ENTRY_OTHER_OBJECT: found_damage(found, "the object has no puzzle field"); break;
    default: found_damage(found, "the value is not a puzzle");
    }
}

bool entries_next_record(Span *rest, Found *puzzle, Found *solution) {
    entry_read(rest->start, puzzle);
    rest->start += entry_size(rest->start);
    if (!span_size(*rest) || *rest->start != ENTRY_SOLUTION) return false;
    const char *entry = rest->start + 1;
    if (*entry == ENTRY_NULL || *entry == ENTRY_EMPTY_STRING) solution->kind = FOUND_NOTHING;
    else entry_read(entry, solution);
    rest->start = entry + entry_size(entry);
    return true;
}

// The puzzles move to the end of their new room first, so that the merge never overwrites one that it still needs.
void entries_pair(Buffer *entries, size_t start, Span solutions, uint64_t count) {
    size_t size = entries->size - start, more = span_size(solutions) + count;
    buffer_extend(entries, more);
    char *to = entries->data + start;
    const char *from = memmove(to + more, to, size);
    while (span_size(solutions)) {
        size_t puzzle_size = entry_size(from), solution_size = entry_size(solutions.start);
        memmove(to, from, puzzle_size);
        to[puzzle_size] = ENTRY_SOLUTION;
        memcpy(to + puzzle_size + 1, solutions.start, solution_size);
        from += puzzle_size;
        to += puzzle_size + 1 + solution_size;
        solutions.start += solution_size;
    }
}
