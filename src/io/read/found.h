// What a reader found in place of one grid.
#pragma once

#include "grid/grid.h"
#include "io/span.h"

enum {
    CAUSE_SIZE = 160,
    SHORTEST_DAMAGED = 20, // A shorter run of cells is not taken for a damaged puzzle.
    NEARLY_WHOLE = 60,     // A longer one is not taken for an identifier.
    CELLS_4X4 = 16,
    CELLS_16X16 = 256,
    PENCILMARK_CHARS = CELLS * DIGITS
};

typedef enum { FOUND_NOTHING, FOUND_DAMAGE, FOUND_CLUES, FOUND_PENCILMARKS } FoundKind;

typedef struct {
    FoundKind kind;
    union {
        char clues[CELLS];
        uint16_t pencilmarks[CELLS];
        char cause[CAUSE_SIZE];
    };
} Found;

// Each of these returns the kind.
__attribute__((format(printf, 2, 3))) FoundKind found_damage(Found *found, const char *format, ...);
FoundKind found_candidates(Found *found, const uint16_t candidates[CELLS], bool are_pencilmarks);
// Names a wrong number of cells, as another size of puzzle where it is one.
FoundKind found_wrong_count(Found *found, size_t cells);

static inline FoundKind found_clues(Found *found, const char clues[CELLS]) {
    memcpy(found->clues, clues, CELLS);
    return found->kind = FOUND_CLUES;
}

static inline bool is_sound(const Found *found) { return found->kind > FOUND_DAMAGE; }
bool is_full_grid(const Found *found);

// Whether `grid` is full and keeps most of the puzzle's clues, as even a wrong solution does.
bool could_be_solution(const Found *grid, const Found *puzzle);

// A stray character for a message: 'a' or \xNN.
const char *show_char(char c, char shown[8]);
